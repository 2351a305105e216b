"""Adapts HTML from `mlquiz.content.html` so that an LMS displays it as written.

That HTML escapes every `<` and `>` outside a tag, so regular expressions can tokenize it.
"""

import re

_CODE_ELEMENT = r"<code>.*?</code>"
# TeX is read in escape pairs, so that the line break `\\[2pt]` is not a delimiter.
_INLINE_FORMULA = r"\\\((?:\\.|[^\\<])*?\\\)"
_DISPLAY_FORMULA = r"\\\[(?P<display_tex>(?:\\.|[^\\<])*?)\\\]"
_FORMULA = rf"{_INLINE_FORMULA}|{_DISPLAY_FORMULA}"

_DEFAULT_MOODLE_EMOTICONS = (
    *":-) :) :-D ;-) :-/ V-. :-P :-p B-) ^-) 8-) :o) :-( :( 8-. :-I :-X 8-o P-| 8-[".split(),
    *"(grr) xx-P |-. }-] (h) (heart) (y) (n) (martin)".split(),
    "( )",
)
# Moodle replaces these with a file URL and with the input of a numerical question.
_MOODLE_PLACEHOLDERS = ("@@PLUGINFILE@@", "_____")
_MOODLE_REPLACED_TEXT = re.compile(
    "|".join(map(re.escape, _DEFAULT_MOODLE_EMOTICONS + _MOODLE_PLACEHOLDERS))
)


def escape_moodle_filters(html: str) -> str:
    """Return equivalent HTML whose content none of Moodle's default text filters changes."""
    html = _escape_math_delimiters_in_code(html)
    html = _add_nolink_spans(html)
    html = _escape_braces_before_tags(html)
    return _escape_emoticons_and_placeholders(html)


def convert_display_math_for_canvas(html: str) -> str:
    r"""Delimit display formulas with `$$`: Canvas loads MathJax only for `$$` or `\(`."""
    return re.sub(
        rf"{_CODE_ELEMENT}|{_FORMULA}",
        lambda match: f"$${match['display_tex']}$$" if match["display_tex"] else match[0],
        html,
        flags=re.DOTALL,
    )


def wrap_canvas_feedback(html: str) -> str:
    """Add a wrapper with an attribute, which Canvas does not remove.

    Canvas unwraps feedback that is one bare paragraph, stores it as text and escapes it again.
    """
    return f'<div class="mlquiz-feedback">{html}</div>'


def _escape_math_delimiters_in_code(html: str) -> str:
    """The MathJax filter pairs delimiters across tags, including those inside `<code>`."""
    return re.sub(
        _CODE_ELEMENT,
        lambda code: re.sub(r"\\[][()]|\$\$", _escape_last_character, code[0]),
        html,
        flags=re.DOTALL,
    )


def _add_nolink_spans(html: str) -> str:
    """Disable the URL, activity name, H5P and media filters for every text node.

    Those filters resume at the first `</span>`, so one outer span is not enough. Each formula
    has its own span, because the MathJax filter nests another one inside it.
    """

    def wrap_text(match: re.Match[str]) -> str:
        is_linkable = not match["tag"] and re.search(r"\w", match[0])
        return f'<span class="nolink">{match[0]}</span>' if is_linkable else match[0]

    tokens = rf"(?P<tag><[^>]*>)|{_FORMULA}|(?:(?!\\[(\[])[^<])+"
    return re.sub(tokens, wrap_text, html, flags=re.DOTALL)


def _escape_braces_before_tags(html: str) -> str:
    """The MathJax filter escapes every `<` and `>` between a `{` and the next `}`."""
    return re.sub(r"\{(?=[^}<>]*[<>])", _escape_last_character, html)


def _escape_emoticons_and_placeholders(html: str) -> str:
    # Repeated, because the `;` of a new character reference can start the emoticon `;-)`.
    while _MOODLE_REPLACED_TEXT.search(html):
        html = _MOODLE_REPLACED_TEXT.sub(_escape_last_character, html)
    return html


def _escape_last_character(match: re.Match[str]) -> str:
    return f"{match[0][:-1]}&#{ord(match[0][-1])};"
