"""Parses HTML, runs the normalization passes, and writes the tree as Markdown."""

import re
from typing import Any

from bs4 import BeautifulSoup
from bs4.element import PageElement, PreformattedString, Tag
from markdownify import MarkdownConverter

from mlquiz.importers.conversion import Conversion, escape_slots, escape_text
from mlquiz.importers.html import content
from mlquiz.importers.html.code import merge_adjacent_code, normalize_code
from mlquiz.importers.html.lists import normalize_lists
from mlquiz.importers.html.tables import normalize_tables
from mlquiz.importers.html.text import INDENT, normalize_text, replace_styles
from mlquiz.importers.html.tree import find_ancestor, is_line_boundary, iter_elements
from mlquiz.importers.model import UnsupportedQuestionError
from mlquiz.importers.superscripts import format_subscript, format_superscript

_BREAK = "\ufdd2"  # Represents <br> until it is known whether any text follows it.
# Where a bank's Markdown parses `*` as emphasis: the previous character, the text, the next one.
_EMPHASIS_CONTEXT = re.compile(
    r"""[\s(\[{"'“‘«—–/\-\ufdd2\ufdd3]?\uffff(?![*)\]},;])[^\uffff]+(?<![*\\])\uffff[^\w*\ufdd0]?"""
)
# For each element, the open elements that its start tag closes, and those that limit the search.
_IMPLIED_END_TAGS = {
    "li": (["li"], ["ol", "ul"]),
    "tr": (["tr"], ["table"]),
    **dict.fromkeys(("td", "th"), (["td", "th"], ["tr", "table"])),
}


def convert_html(source: str, conversion: Conversion) -> str:
    try:
        # Without a tag, Beautiful Soup warns that the text may be a URL or a file name.
        # It also collapses whitespace-only text, such as indentation, unless told otherwise.
        root = BeautifulSoup(
            f"<div>{source}</div>", "html.parser", preserve_whitespace_tags={"div", "pre"}
        )
        _normalize_tree(root)
        content.select_translations(root, conversion)
        content.replace_formulas(root, conversion)
        content.remove_inactive_text(root, conversion)
        content.resolve_media(root, conversion)
        replace_styles(root)
        normalize_code(root)
        normalize_tables(root, conversion)
        normalize_lists(root)
        normalize_text(root)
        merge_adjacent_code(root)
        markdown = _CONVERTER.convert_soup(root)
    except RecursionError:
        raise UnsupportedQuestionError("its HTML is nested too deeply") from None
    # Markdown keeps leading no-break spaces only after an entity.
    return re.sub(
        f"{INDENT}+",
        lambda match: "&nbsp;" + "\xa0" * (len(match[0]) - 1),
        _resolve_breaks(markdown),
    )


def _normalize_tree(root: Tag) -> None:
    """Remove comments, and apply the implied end tags that `html.parser` ignores."""
    for node in list(root.descendants):
        if isinstance(node, PreformattedString):
            node.extract()
    for element in iter_elements(root, *_IMPLIED_END_TAGS):
        closed_names, scope_names = _IMPLIED_END_TAGS[element.name]
        ancestor = find_ancestor(element, *closed_names, *scope_names)
        if ancestor and ancestor.name in closed_names:
            ancestor.insert_after(element, *element.next_siblings)


def _resolve_breaks(markdown: str) -> str:
    def resolve_break(match: re.Match[str]) -> str:
        whitespace = match[0]
        is_at_edge = match.start() == 0 or match.end() == len(markdown)
        if is_at_edge or whitespace.count(_BREAK) > 1 or "\n\n" in whitespace:
            return "\n\n"
        # Before a list item, a break only ends the previous item.
        return "\n" if "\n" in whitespace and match["item"] else "\\\n"

    pattern = rf"(?<!\s)\s*+{_BREAK}[\s{_BREAK}]*+(?=(?P<item>- |\d+\. )?)"
    return re.sub(pattern, resolve_break, markdown)


class _Converter(MarkdownConverter):
    """markdownify calls `convert_NAME` for each element, with its children already converted."""

    def escape(self, text: str, parent_tags: set[str]) -> str:
        escaped = escape_text(re.sub(r"\s+", " ", text))
        return re.sub(r"(?<!\\)\|", r"\\|", escaped) if "table" in parent_tags else escaped

    def convert_br(self, el: Any, text: str, parent_tags: set[str]) -> str:
        return f" {text}" if "_inline" in parent_tags else _BREAK + text

    def convert_li(self, el: Any, text: str, parent_tags: set[str]) -> str:
        # Breaks are resolved first, so that the lines after them are indented.
        return str(super().convert_li(el, _resolve_breaks(text), parent_tags))  # type: ignore[misc]

    def convert_blockquote(self, el: Any, text: str, parent_tags: set[str]) -> str:
        lines = _resolve_breaks(text)
        return str(super().convert_blockquote(el, lines, parent_tags))  # type: ignore[misc]

    def convert_pre(self, el: Any, text: str, parent_tags: set[str]) -> str:
        lines = el.get_text().replace("\xa0", " ").split("\n")
        if not (source := "\n".join(line.rstrip() for line in lines).strip("\n")):
            return ""
        classes = " ".join(el.get_attribute_list("class"))
        language = re.search(r"\blang(?:uage)?-([\w+#-]+)", classes)
        fence = _get_code_delimiter(source, min_length=3)
        return f"\n\n{fence}{language[1] if language else ''}\n{escape_slots(source)}\n{fence}\n\n"

    def convert_code(self, el: Any, text: str, parent_tags: set[str]) -> str:
        source = re.sub(r"\n[ \t\n]*|\xa0", " ", el.get_text())
        if not (code := source.strip()):
            return source[:1]
        delimiter = _get_code_delimiter(code, min_length=1)
        padding = " " * ("`" in code)
        markdown = f"{delimiter}{padding}{escape_slots(code)}{padding}{delimiter}"
        return " " * source[0].isspace() + markdown + " " * source[-1].isspace()

    def convert_b(self, el: Any, text: str, parent_tags: set[str]) -> str:
        return _add_emphasis("**", el, text)

    def convert_em(self, el: Any, text: str, parent_tags: set[str]) -> str:
        return _add_emphasis("*", el, text)

    convert_strong = convert_mark = convert_b
    convert_i = convert_u = convert_em

    def convert_sup(self, el: Any, text: str, parent_tags: set[str]) -> str:
        return text.replace(
            text.strip(), format_superscript(el.get_text().strip(), text.strip()), 1
        )

    def convert_sub(self, el: Any, text: str, parent_tags: set[str]) -> str:
        return text.replace(
            text.strip(), format_subscript(el.get_text().strip(), text.strip(), "\\_"), 1
        )


_CONVERTER = _Converter(bullets="-", heading_style="atx", table_infer_header=True, autolinks=False)


def _get_code_delimiter(code: str, min_length: int) -> str:
    return "`" * max([min_length, *(len(run) + 1 for run in re.findall("`+", code))])


def _add_emphasis(delimiter: str, element: Tag, text: str) -> str:
    """Omit the delimiters inside a word or across lines, where they would be shown literally."""
    inner = text.strip(f" \n{_BREAK}{INDENT}")
    start = text.find(inner)
    prefix, suffix = text[:start], text[start + len(inner) :]
    before = _get_adjacent_text(element, "previous_sibling")[-1:] + prefix
    after = suffix + _get_adjacent_text(element, "next_sibling")[:1]
    # U+FFFF marks the position of the element, and no input contains it.
    context = f"{before[-1:]}\uffff{element.get_text().strip()}\uffff{after[:1]}"
    if "\n" in inner or _BREAK in inner or not _EMPHASIS_CONTEXT.fullmatch(context):
        return text
    return f"{prefix}{delimiter}{inner}{delimiter}{suffix}"


def _get_adjacent_text(element: Tag, direction: str) -> str:
    while getattr(element, direction) is None and element.parent:
        if element.parent.name not in ("b", "strong", "i", "em", "u", "mark"):
            break
        element = element.parent
    sibling: PageElement | None = getattr(element, direction)
    return "" if sibling is None or is_line_boundary(sibling) else sibling.get_text()
