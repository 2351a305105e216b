"""Normalizes code: every multi-line listing becomes a <pre>, and adjacent tokens one <code>."""

import re
from itertools import groupby
from textwrap import dedent

from bs4.element import NavigableString, PageElement, Tag

from mlquiz.importers.conversion import PLACEHOLDER
from mlquiz.importers.html.tree import (
    find_ancestor,
    get_attribute,
    get_style,
    is_block,
    is_line_boundary,
    iter_elements,
    split_lines,
)
from mlquiz.importers.superscripts import format_subscript, format_superscript

_MONOSPACE_FONT = re.compile(r"mono(?:space)?\b|courier|consol|menlo|monaco", re.IGNORECASE)


def normalize_code(root: Tag) -> None:
    for element in iter_elements(root):
        if element.name in ("pre", "code", "kbd", "samp", "tt") or _is_monospace(element):
            _flatten_code(element)
    if any(iter_elements(root, "code")):
        _merge_code_lines(root)


def _is_monospace(element: Tag) -> bool:
    """Detect code pasted from an editor, which is marked only by its font."""
    font = get_style(element, "font-family") or get_attribute(element, "face")
    return (
        element.name in ("div", "p", "span", "font")
        and bool(_MONOSPACE_FONT.search(font))
        and not PLACEHOLDER.search(element.get_text())
        and not element.find(["table", "ol", "ul", "a"])
    )


def _flatten_code(element: Tag) -> None:
    """Reduce `element` to a <pre> or a <code> that contains one text node."""
    classes = [get_attribute(each, "class") for each in (element, *iter_elements(element, "code"))]
    has_line_tags = any(map(is_line_boundary, element.descendants))
    is_preformatted = element.name == "pre" or get_style(element, "white-space").startswith("pre")
    text = _extract_text(element, keeps_newlines=is_preformatted or not has_line_tags)
    for child in list(element.children):
        child.decompose()
    element.attrs = {"class": " ".join(classes)}
    is_listing = element.name == "pre" or (
        "\n" in text.strip() and (has_line_tags or is_preformatted)
    )
    if not is_listing and is_block(element):
        element.name = "div"
        element.append(Tag(name="code"))
        element = next(iter_elements(element))
    elif not is_listing and has_line_tags:
        if text.startswith("\n"):
            element.insert_before(Tag(name="br"))
        if text.endswith("\n") and text.strip():
            element.insert_after(Tag(name="br"))
        text = text.strip("\n")
    element.name = "pre" if is_listing else "code"
    element.string = text


def _extract_text(root: Tag, *, keeps_newlines: bool) -> str:
    pieces: list[str] = []

    def append_newline() -> None:
        if pieces and not pieces[-1].endswith("\n"):
            pieces.append("\n")

    def visit_node(node: PageElement) -> None:
        if not isinstance(node, Tag):
            text = str(node)
            if not text.strip(" \t\n") and any(
                map(is_block, (node.previous_sibling, node.next_sibling))
            ):
                return
            if not keeps_newlines:
                is_line_start = not pieces or pieces[-1].endswith("\n")
                text = re.sub(
                    r"\n[ \t\n]*", " ", re.sub(r"^\n[ \t\n]*", " " * (not is_line_start), text)
                )
            if text:
                pieces.append(text)
        elif node.name == "br":
            pieces.append("\n")
        elif node.name in ("sup", "sub"):
            pieces.append(
                (format_superscript if node.name == "sup" else format_subscript)(node.get_text())
            )
        else:
            if is_block(node):
                append_newline()
            for child in node.children:
                visit_node(child)
            if is_block(node):
                append_newline()

    for child in root.children:
        visit_node(child)
    return "".join(pieces)


def _merge_code_lines(root: Tag) -> None:
    """Merge consecutive lines that contain only <code> elements into one <pre>."""
    for (is_code, _), group in groupby(split_lines(root), key=_classify_line):
        lines = list(group)
        if not is_code:
            continue
        indexes = [index for index, line in enumerate(lines) if any(map(_is_code, line))]
        if not indexes:
            continue
        lines = lines[indexes[0] : indexes[-1] + 1]
        source = "\n".join("".join(map(_get_line_text, line)).rstrip() for line in lines)
        if "\n" not in source.strip():
            continue
        nodes = [node for line in lines for node in line]
        listing = next(node for node in nodes if isinstance(node, Tag) and _is_code(node))
        listing.name, listing.string = "pre", dedent(source.replace("\xa0", " "))
        for node in nodes:
            if node is not listing:
                node.extract()


def _classify_line(line: list[PageElement]) -> tuple[bool, int]:
    """Return whether `line` is code or blank, and the identity of its list item or cell."""
    is_code = all(
        node.name in ("code", "br") if isinstance(node, Tag) else not str(node).strip()
        for node in line
    )
    return is_code, id(find_ancestor(line[0], "li", "td", "th", "blockquote"))


def _is_code(node: PageElement | None) -> bool:
    return isinstance(node, Tag) and node.name == "code"


def _get_line_text(node: PageElement) -> str:
    if isinstance(node, NavigableString):
        # A browser collapses these characters, and removes them at the start of a line.
        has_previous_token = _is_code(node.previous_sibling) or "\n" not in node
        return re.sub(r"\n[ \t\n]*", " " * has_previous_token, node)
    return node.get_text()


def merge_adjacent_code(root: Tag) -> None:
    """Join <code> siblings, whose Markdown delimiters would otherwise form one backtick run."""
    for element in iter_elements(root, "code"):
        while isinstance(sibling := element.next_sibling, Tag) and _is_code(sibling):
            element.string = element.get_text() + sibling.get_text()
            sibling.decompose()
