"""Preserves the labels of ordered lists, to which options may refer."""

from bs4.element import Tag

from mlquiz.importers.html.tree import (
    get_attribute,
    get_integer_attribute,
    get_style,
    iter_elements,
)
from mlquiz.importers.labels import format_label

_NUMBERING_BY_CSS_STYLE = {
    "decimal": "1",
    **dict.fromkeys(("lower-alpha", "lower-latin"), "a"),
    **dict.fromkeys(("upper-alpha", "upper-latin"), "A"),
    "lower-roman": "i",
    "upper-roman": "I",
    "lower-greek": "α",
}


def normalize_lists(root: Tag) -> None:
    """Rewrite as labelled paragraphs each list that is not numbered n, n + 1, and so on."""
    for element in iter_elements(root, "ol", "ul"):
        # Editors write a sublist as a sibling of its item.
        parent, item = element.parent, element.find_previous_sibling("li")
        if parent and parent.name in ("ol", "ul") and item:
            item.append(element)
    for element in iter_elements(root, "ol"):
        items = [item for item in element.children if isinstance(item, Tag) and item.name == "li"]
        numbers = _get_item_numbers(element, items)
        css_style = get_style(element, "list-style(?:-type)?")
        numbering = _NUMBERING_BY_CSS_STYLE.get(css_style, get_attribute(element, "type") or "1")
        start = numbers[0] if numbers else 1
        # markdownify omits an empty item, which would renumber the following ones.
        used_numbers = [
            number for number, item in zip(numbers, items, strict=True) if item.get_text().strip()
        ]
        is_consecutive = used_numbers == list(range(start, start + len(used_numbers)))
        if numbering == "1" and start >= 0 and is_consecutive:
            element["start"] = str(start)
            continue
        element.name = "div"
        for item, number in zip(items, numbers, strict=True):
            item.name = "div"
            first_child = next((child for child in item.children if str(child).strip()), None)
            is_paragraph = isinstance(first_child, Tag) and first_child.name in ("p", "div")
            target = first_child if isinstance(first_child, Tag) and is_paragraph else item
            target.insert(0, f"({format_label(number, numbering)}) ")


def _get_item_numbers(element: Tag, items: list[Tag]) -> list[int]:
    step = -1 if element.has_attr("reversed") else 1
    number = get_integer_attribute(element, "start", len(items) if step < 0 else 1) - step
    return [number := get_integer_attribute(item, "value", number + step) for item in items]
