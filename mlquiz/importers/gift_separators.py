"""Detects an unescaped `=`, `~` or `#` that is part of a GIFT answer's text.

Moodle splits the answer there without an error. A separator that is almost certainly text raises
`UnsupportedQuestionError`; an ambiguous one adds a warning. All arguments have masked escapes.
"""

import re
from collections.abc import Sequence

from mlquiz.importers.gift_escapes import FORMULA, unmask_escapes
from mlquiz.importers.model import UnsupportedQuestionError

_CODE_OR_HTML = re.compile(
    r"""`[^`\n]+` | <(code|pre)\b(?:(?!<\1\b).)*?</\1> | &\#x?[0-9a-fA-F]+;
    | <[a-z]+\s+[a-z-]+[=\ufde2]["'][^<>]*>""",
    re.VERBOSE | re.DOTALL,
)
_NUMBER_SIGN_AS_WORD = re.compile(r"(?<=\s)#(?= of\b)")
# A marker that starts a line, or any separator before a markup prefix such as `[html]`.
_UNAMBIGUOUS_SEPARATOR = re.compile(r"\n[ \t]*[=~]|[=~#%]\[(?:html|markdown|plain|moodle)\]")
_EXCERPT_RADIUS = 15


def reject_separators_in_spans(block: str, separators: str) -> None:
    """Reject any of `separators` inside a formula, code or HTML, and the `#` of "the # of"."""
    for span in (*FORMULA.finditer(block), *_CODE_OR_HTML.finditer(block)):
        if _UNAMBIGUOUS_SEPARATOR.search(span[0]):
            continue  # The span's delimiters belong to different texts.
        if separator := re.search(f"[{separators}]", span[0]):
            raise _build_error(block, span.start() + separator.start())
    if separator := _NUMBER_SIGN_AS_WORD.search(block):
        raise _build_error(block, separator.start())


def check_answer_markers(block: str, warnings: list[str]) -> None:
    """Compare the layout of each `=` and `~` with that of the marker which starts `block`."""
    indexes = [marker.start() for marker in re.finditer("[=~]", block)]
    line_starts = {marker.end() - 1 for marker in re.finditer(r"(?m)^[ \t]*[=~]", block)}
    inline = [index for index in indexes if index not in line_starts]
    if 0 < len(inline) < len(line_starts):
        raise _build_error(block, inline[0])
    # As in "k=3".
    attached = [index for index in inline if not block[index - 1].isspace()]
    if attached and len(attached) < len(indexes) - 1:
        raise _build_error(block, attached[0])
    # As in "e ~ N(0, 1)".
    padded = [index for index in inline if block[index + 1 : index + 2].isspace()]
    if padded and not block[1].isspace():
        if len(padded) < len(indexes) - 1 or any(block[index] == "=" for index in padded):
            raise _build_error(block, padded[0])
        warnings.append(_format_warning(block, padded[0], "another answer"))
    elif "~" not in block and (ambiguous := attached or padded):
        warnings.append(_format_warning(block, ambiguous[0], "another answer"))


def check_feedback_markers(answers: Sequence[str], warnings: list[str]) -> None:
    """Warn of a `#` in `answers` that may be text, as in "C#" or "layer #2"."""
    all_have_feedback = all("#" in answer for answer in answers) and len(answers) > 1
    for answer in answers:
        text, separator, feedback = answer.rstrip().partition("#")
        continues_phrase = text[-1:] == " " and re.match(r" ?[a-z0-9].*(?<![.!?])$", feedback)
        if separator and (
            "#" in feedback
            or re.search(r"\b[CF]#(?!\S)", answer)
            or (continues_phrase and not all_have_feedback)
        ):
            warnings.append(_format_warning(answer, len(text), "feedback"))


def _build_error(block: str, index: int) -> UnsupportedQuestionError:
    return UnsupportedQuestionError(
        f"no key: an unescaped {block[index]} inside an answer splits it at "
        f"'{_get_excerpt(block, index)}'; write \\{block[index]} for the character, "
        "and put each answer on its own line"
    )


def _format_warning(block: str, index: int, interpretation: str) -> str:
    return (
        f"the {block[index]} in '{_get_excerpt(block, index)}' starts {interpretation}; "
        f"write \\{block[index]} if it is part of the text"
    )


def _get_excerpt(block: str, index: int) -> str:
    excerpt = block[max(index - _EXCERPT_RADIUS, 0) : index + _EXCERPT_RADIUS + 1]
    return " ".join(unmask_escapes(excerpt).split())
