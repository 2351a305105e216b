"""Queries on a Beautiful Soup tree that the normalization passes share."""

import re
from collections.abc import Iterator

from bs4.element import NavigableString, PageElement, Tag

BLOCK_NAMES = frozenset(
    """address article aside blockquote caption center dd details div dl dt figcaption figure footer
    h1 h2 h3 h4 h5 h6 header hr li ol p pre section summary table tbody td tfoot th thead tr ul
    """.split()
)


def iter_elements(root: Tag, *names: str) -> Iterator[Tag]:
    """Yield descendants in document order, except those that the caller removes meanwhile."""
    for element in list(root.descendants):
        # `decompose` clears the name. `Tag.decomposed` would search the whole subtree.
        if isinstance(element, Tag) and element.name and (not names or element.name in names):
            yield element


def find_ancestor(node: PageElement, *names: str) -> Tag | None:
    return next((parent for parent in node.parents if parent.name in names), None)


def replace_element(element: Tag, replacement: Tag | str) -> None:
    element.replace_with(replacement)
    element.decompose()


def is_block(node: PageElement | None) -> bool:
    return isinstance(node, Tag) and node.name in BLOCK_NAMES


def is_line_boundary(node: PageElement | None) -> bool:
    return is_block(node) or (isinstance(node, Tag) and node.name == "br")


def get_attribute(element: Tag, name: str) -> str:
    value = element.attrs.get(name, "")
    return (value if isinstance(value, str) else " ".join(value)).strip()


def has_class(element: Tag, *names: str) -> bool:
    return not set(names).isdisjoint(get_attribute(element, "class").split())


def get_integer_attribute(element: Tag, name: str, default: int) -> int:
    match = re.match(r"-?[0-9]{1,9}", get_attribute(element, name))
    return int(match[0]) if match else default


def get_style(element: Tag, property_pattern: str) -> str:
    """Return the last value, in lower case, of the inline CSS property that matches the pattern."""
    if "style" not in element.attrs:
        return ""
    pattern = rf"(?:^|;)\s*(?:{property_pattern})\s*:([^;!]*)"
    values = re.findall(pattern, get_attribute(element, "style").lower())
    return str(values[-1]).strip() if values else ""


def split_lines(root: Tag) -> list[list[PageElement]]:
    """Group the text nodes and <code> elements by rendered line.

    A <br> is the last node of its line. A <pre> or an <hr> is a line of its own.
    """
    lines: list[list[PageElement]] = [[]]

    def visit_node(node: PageElement) -> None:
        if is_block(node):
            lines.append([])
        if isinstance(node, Tag) and node.name not in ("code", "br", "pre", "hr"):
            for child in node.children:
                visit_node(child)
        else:
            lines[-1].append(node)
        if is_line_boundary(node):
            lines.append([])

    visit_node(root)
    # Whitespace between blocks is source formatting, and is not rendered.
    return [
        line
        for line in lines
        if any(not isinstance(node, NavigableString) or node.strip(" \t\n") for node in line)
    ]
