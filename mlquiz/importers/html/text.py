"""Normalizes inline styles and whitespace in prose."""

import re

from bs4.element import NavigableString, Tag

from mlquiz.importers.html.tree import (
    find_ancestor,
    get_style,
    is_block,
    is_line_boundary,
    iter_elements,
    split_lines,
)

INDENT = "\ufdd3"  # One column of indentation. markdownify would strip any whitespace character.
_ELEMENT_BY_STYLE = (
    ("vertical-align", "super", "sup"),
    ("vertical-align", "sub", "sub"),
    ("font-weight", "bold|[6-9]00", "b"),
    ("font-style", "italic", "i"),
    ("text-decoration(?:-line)?", "underline", "u"),
)
# markdownify converts these as inline elements, or to syntax that a bank does not have.
_GENERIC_BLOCK_NAMES = "address aside center dd details dt figure footer header summary"


def replace_styles(root: Tag) -> None:
    """Express the inline CSS that carries meaning as elements."""
    for element in iter_elements(root, "span", "b"):
        if element.name == "b":
            # Google Docs wraps a whole selection in <b style="font-weight:normal">.
            if get_style(element, "font-weight") == "normal":
                element.name = "span"
            continue
        for property_pattern, value_pattern, name in _ELEMENT_BY_STYLE:
            if re.fullmatch(value_pattern, get_style(element, property_pattern)):
                element.wrap(Tag(name=name))
                break
    for element in iter_elements(root, *_GENERIC_BLOCK_NAMES.split()):
        element.name = "div"


def normalize_text(root: Tag) -> None:
    for element in iter_elements(root):
        if get_style(element, "white-space").startswith("pre"):
            _preserve_whitespace(element)
    # Escaping depends on adjacent characters, so text that is split by spans is joined first.
    for element in iter_elements(root, "span", "font", "nolink", "lang"):
        element.unwrap()
    root.smooth()
    for line in split_lines(root):
        first = line[0]
        if not isinstance(first, NavigableString) or find_ancestor(first, "td", "th"):
            continue
        indentation = re.match(r"[ \t\n]*+(\xa0[\xa0 ]++|[\u2002\u2003]++)", first)
        if indentation and any(node.get_text().strip() for node in line):
            width = len(indentation[1].replace("\u2003", "    ").replace("\u2002", "  "))
            first.replace_with(INDENT * width + first[indentation.end() :])


def _preserve_whitespace(element: Tag) -> None:
    """Replace newlines with <br>, and indentation with no-break spaces."""
    for node in list(element.descendants):
        if not isinstance(node, NavigableString) or find_ancestor(node, "pre", "code"):
            continue
        text = str(node)
        before, after = node.previous_sibling, node.next_sibling
        # A newline beside a tag that already breaks the line is source formatting.
        if is_line_boundary(before) or (before is None and is_block(node.parent)):
            text = text.lstrip("\n")
        if is_line_boundary(after) or (after is None and is_block(node.parent)):
            text = text.rstrip(" \t\n")
        replacements: list[Tag | str] = []
        for line in text.split("\n"):
            indented = re.sub(r"^(?:\t|[ \t]{2})[ \t]*", _replace_indentation, line)
            replacements += [Tag(name="br"), indented]
        node.replace_with(*replacements[1:])


def _replace_indentation(match: re.Match[str]) -> str:
    return "\xa0" * len(match[0].expandtabs(4))
