"""Converts imported text, with its maths, to a bank's Markdown."""

import html
import re
from collections.abc import Callable
from typing import Literal, assert_never

lazy from markdown_it import MarkdownIt

from mlquiz.content import spans
from mlquiz.content.sanitize import sanitize_text
from mlquiz.importers.conversion import (
    PLACEHOLDER,
    RECORDING,
    Conversion,
    abbreviate_text,
    describe_media,
    escape_slots,
    escape_text,
)
from mlquiz.importers.model import Markup, Text, UnsupportedQuestionError
lazy from mlquiz.importers.html.converter import convert_html

# `question` is a prompt or an option; `answer` is the model answer of an open question.
type TextRole = Literal["question", "answer", "feedback"]

_NONCHARACTERS = re.compile("[\ufdd0-\ufdef\ufeff\ufffe\uffff]")
_FORMULA = r"""
      (?P<slashes>\\\\?)\((?P<inline>(?:(?!(?<!\\)(?P=slashes)\().)+?)(?P=slashes)\)
    | (?P<slashes2>\\\\?)\[(?P<display>(?:(?!(?<!\\)(?P=slashes2)\[).)+?)(?P=slashes2)\]
    | \[\$\](?P<anki>(?:(?!\[\$\]).)+?)\[/\$\]
    | \[\$\$\](?P<anki_display>(?:(?!\[\$\$\]).)+?)\[/\$\$\]
    | \$\$(?P<dollars_display>(?:(?!\$\$).)+)\$\$
    | \[tex\](?P<moodle>(?:(?!\[tex\]).)+?)\[/tex\]
    | \[latex\](?P<document>(?:(?!\[latex\]).)+?)\[/latex\]
    | (?P<environment_display>
        \\begin\{(?P<name>(?:equation|align|gather|multline|eqnarray)\*?)\}
        (?:(?!\\begin\{(?P=name)\}).)+?\\end\{(?P=name)\})
    | \[sound:(?P<sound>[^\[\]\n]++)\]
"""
_ELEMENT_NAMES = """
    a abbr address anki-mathjax annotation article aside audio b bdi bdo big blockquote body br
    canvas caption center cite code col colgroup dd del details dfn div dl dt em embed figcaption
    figure font footer h[1-6] head header hr html i iframe img ins kbd label lang li mark math meta
    nobr nolink noscript object ol p picture pre q s samp script section small source span strike
    strong style sub summary sup svg table tbody td tex tfoot th thead tr track tt u ul var video
    wbr [ovw]:\\w+
"""
# Stricter than a browser, which parses the middle of "a<b and c>d" as a tag and hides it.
_TAG = (
    rf"</?(?:{'|'.join(_ELEMENT_NAMES.split())})"
    r"""(?:\s+(?=[^<>]*=|(?:controls|hidden|open|reversed|nowrap|border)\s*/?>|controls)"""
    r"""(?:"[^"]*"|'[^']*'|[^<>"'])*+|\s*/?)>"""
    r"|<!--(?:(?!<!--).)*?-->|<!doctype\s[^<>]*>|<!\[(?:if\s[^<>]*|endif)\]>"
)
_FLAGS = re.VERBOSE | re.DOTALL | re.IGNORECASE
_FORMULAS = re.compile(_FORMULA, _FLAGS)
_FORMULAS_IN_HTML = re.compile(
    rf"""(?P<verbatim><(?P<element>pre|code|tt|kbd|samp|script|style|math|tex|anki-mathjax)\b
        (?:(?!<(?P=element)\b).)*?</(?P=element)> | {_TAG}) | {_FORMULA}""",
    _FLAGS,
)
_TAGS = re.compile(_TAG, _FLAGS)
_TAG_OR_LESS_THAN = re.compile(rf"({_TAG})|<", _FLAGS)
_ENTITY = re.compile(r"&(?:[a-zA-Z][a-zA-Z0-9]{1,31}|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});")
_MARKDOWN_MEDIA = re.compile(r"!\[[^\[\]]*\][(\[]|@@PLUGINFILE@@")
# An escape would be shown literally in an indented code block.
_INDENTED_CODE_DOLLAR = re.compile(r"\n\n(?:(?: {4}|\t)[^\n$]*+\n)*+(?: {4}|\t)[^\n$]*+\$")
_TEX_IN_LITERAL_DOLLARS = re.compile(r"\\\$[^$\n]*?\\[a-zA-Z]{2}[^$\n]*+\$")
# The syntax of Moodle's "Multi-Language Content (v2)" filter.
_TRANSLATION = re.compile(r"\{mlang\s+([\w, -]+)\}((?:(?!\{mlang\b).)*+)\{mlang\}", re.DOTALL)
_TRANSLATIONS = re.compile(rf"{_TRANSLATION.pattern}(?:\s*{_TRANSLATION.pattern})*", re.DOTALL)


def convert_to_markdown(text: Text, warnings: list[str], role: TextRole = "question") -> str:
    """Convert `text`, and append to `warnings` whatever is dropped.

    Raise UnsupportedQuestionError if a text with this `role` depends on an image or other media.
    """
    if not text.source.strip():
        return ""
    conversion = Conversion(warnings, links_remote_media=role != "question")
    source = _NONCHARACTERS.sub("", text.source.replace("\r\n", "\n").replace("\r", "\n"))
    if text.markup != "typed":
        source = _select_translations(source, warnings)
    markdown = _convert_markup(source, text.markup, conversion)
    if text.markup in ("html", "auto", "plain") and _TEX_IN_LITERAL_DOLLARS.search(markdown):
        warnings.append("TeX between single dollars is kept as text; for maths, write \\( and \\)")
    markdown = sanitize_text(
        _NONCHARACTERS.sub("", conversion.expand_placeholders(markdown))
    ).strip()
    for media in conversion.omitted_media:
        # A recording beside a written answer is its pronunciation.
        if role != "feedback" and not (role == "answer" and media == RECORDING and markdown):
            raise UnsupportedQuestionError(f"it depends on {media}")
        warnings.append(f"{media} in its {role} is dropped")
    return markdown


def _convert_markup(source: str, markup: Markup, conversion: Conversion) -> str:
    match markup:
        case "auto" if _TAGS.search(_FORMULAS.sub("", source)) or _ENTITY.search(source):
            return _convert_html(f'<div style="white-space: pre-wrap">{source}</div>', conversion)
        case "auto" | "plain":
            return _escape_lines(_extract_formulas(source, conversion), conversion)
        case "typed":
            return _escape_lines(_extract_code_and_formulas(source, conversion), conversion)
        case "markdown":
            return _convert_markdown(source, conversion)
        case "html":
            return _convert_html(source, conversion)
    assert_never(markup)


def _select_translations(source: str, warnings: list[str]) -> str:
    def select_translation(group: re.Match[str]) -> str:
        translations = _TRANSLATION.findall(group[0])
        english = (pair for pair in translations if re.search(r"\b(?:en|other)\b", pair[0]))
        language, content = next(english, translations[0])
        if len(translations) > 1:
            warnings.append(f"of its translations, only '{language}' is kept")
        return str(content)

    return _TRANSLATIONS.sub(select_translation, source)


def _convert_markdown(source: str, conversion: Conversion) -> str:
    prose = _extract_code_and_formulas(source, conversion)
    if any(pattern.search(prose) for pattern in (_TAGS, _MARKDOWN_MEDIA, _INDENTED_CODE_DOLLAR)):
        return _convert_elements(MarkdownIt().enable("table").render(prose), conversion)
    return re.sub(r"\\.|<(?=<)|\$", lambda match: match[0].rjust(2, "\\"), prose)


def _convert_html(source: str, conversion: Conversion) -> str:
    def extract_formula(match: re.Match[str]) -> str:
        # Delimiters on opposite sides of an image or a table cell do not enclose a formula.
        if match["verbatim"] or re.search(r"<(?:img|td|li)\b[^<>]*>", match[0], re.IGNORECASE):
            return match[0]
        return _replace_formula(match, conversion, _strip_tags)

    return _convert_elements(_FORMULAS_IN_HTML.sub(extract_formula, source), conversion)


def _convert_elements(source: str, conversion: Conversion) -> str:
    return convert_html(_TAG_OR_LESS_THAN.sub(lambda match: match[1] or "&lt;", source), conversion)


def _escape_lines(source: str, conversion: Conversion) -> str:
    """Escape `source` as literal text that keeps its line breaks and indentation."""

    def separate_fence(match: re.Match[str]) -> str:
        if re.match(r"\s*(```|~~~)[^`]*\n", conversion.fragments[int(match[2])]):
            return f"\n\n\ufdd0{match[2]}\ufdd1\n\n"
        return match[0]

    escaped = escape_text(re.sub(r"\n\s*\n", "\n\n", source.strip()))
    return re.sub(rf"(\\\n)?{PLACEHOLDER.pattern}(\\\n)?", separate_fence, escaped)


def _extract_code_and_formulas(source: str, conversion: Conversion) -> str:
    """Replace Markdown code and `$maths$` with placeholders, and then all other formulas."""
    pieces = []
    end = 0
    for span in spans.split_spans(source):
        start, end = end, end + len(span.source)
        before, after = source[max(0, start - 1) : start], source[end : end + 3]
        if span.kind == "code":
            pieces.append(conversion.add_placeholder(escape_slots(span.source)))
        elif span.kind == "prose" or (before, span.tex[:1]) == ("[", "]"):  # Anki's [$]x[/$].
            pieces.append(span.source)
        elif span.kind == "math" and _has_literal_dollars(span.tex, before, after):
            conversion.warnings.append(
                f"the dollars in {abbreviate_text(span.source)} are kept as text; "
                "for maths, write \\( and \\)"
            )
            pieces.append(span.source)
        else:
            is_display = span.kind == "display"
            pieces.append(
                conversion.add_formula(span.tex, is_display=is_display, source=span.source)
            )
    return _extract_formulas("".join(pieces), conversion)


def _has_literal_dollars(content: str, before: str, after: str) -> bool:
    """Detect `$DIR/$FILE`, `${a}${b}` and `df$x + df$y`, where a dollar adjoins an identifier."""
    if re.search(r"^_|\^|\\[a-zA-Z]{2}", content):
        return False
    return bool(
        content.endswith("/")
        or re.match(r"[a-zA-Z0-9]", before)
        or re.match(r"(?!(?:th|s)\b)[a-zA-Z_]", after)
        or (after.startswith(("(", "{")) and not content[-1].isalnum())
    )


def _extract_formulas(source: str, conversion: Conversion) -> str:
    return _FORMULAS.sub(lambda match: _replace_formula(match, conversion), source)


def _replace_formula(
    match: re.Match[str], conversion: Conversion, decode: Callable[[str], str] = str
) -> str:
    group_name = match.lastgroup or ""
    content = conversion.expand_placeholders(decode(match[group_name]))
    if group_name == "sound":
        conversion.omitted_media.append(describe_media(content, RECORDING))
        return ""
    if group_name == "document":
        return _convert_latex_block(content, conversion)
    source = conversion.expand_placeholders(decode(match[0]))
    return conversion.add_formula(content, is_display=group_name.endswith("display"), source=source)


def _convert_latex_block(latex: str, conversion: Conversion) -> str:
    """Convert the content of Anki's `[latex]`, which is in text mode."""
    latex = re.sub(r"\\(?:begin|end)\{(display)?math\}", lambda m: "$$" if m[1] else "$", latex)
    latex = re.sub(r"(?<![\\$])\$([^$]+)\$(?!\$)", r"\\(\1\\)", latex)
    prose = " ".join(_extract_formulas(latex, conversion).split())
    if command := re.search(r"\\[a-zA-Z]+", prose):
        conversion.warnings.append(f"{command[0]} in a [latex] block is kept as literal text")
    prose = re.sub(r"\\([%&#_$])", r"\1", prose)
    return conversion.add_placeholder(conversion.expand_placeholders(escape_text(prose)))


def _strip_tags(source: str) -> str:
    """Remove the line breaks, colours and other tags that editors insert into a formula."""
    for pattern, replacement in (
        (r"<(?:br|/?div|/?p|/?pre)(?:\s[^<>]*=[^<>]*|\s*/?)>", "\n"),
        (r"<sup>([^<>]*)</sup>", r"^{\1}"),
        (r"<sub>([^<>]*)</sub>", r"_{\1}"),
    ):
        source = re.sub(pattern, replacement, source, flags=re.IGNORECASE)
    # `html.unescape` alone would decode the `&not` of `a&notin`, which has no semicolon.
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), _TAGS.sub("", source))
