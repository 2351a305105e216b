"""Adapts a list of texts to a drop-down menu, which displays only plain text."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from mlquiz.exporters.interaction_html import list_matching_indices, list_right_texts
from mlquiz.exporters.item import ExportItem
from mlquiz.exporters.text_html import format_letter_label, render_ordered_list
from mlquiz.interactions.matching import MatchingInteraction

# No tag, character reference, formula or line break, and no longer than Moodle's column.
_PLAIN_HTML = re.compile(r"[^<>&\\\n]{1,255}")


class Menu(NamedTuple):
    entries: list[str]  # Plain text.
    legend: str = ""  # HTML for the stem, if `entries` are only labels.


class LmsMatching(NamedTuple):
    left_items: list[str]  # HTML.
    menu: Menu  # In display order.
    correct_indices: list[int]  # Into `menu.entries`, for each left item.


def build_menu(html_items: Sequence[str], list_type: str = "A") -> Menu:
    """`list_type` is "A" or "1". It applies if some item needs HTML, or if two look the same."""
    if all(map(_PLAIN_HTML.fullmatch, html_items)) and len(set(html_items)) == len(html_items):
        return Menu(list(html_items))
    labels = [
        format_letter_label(index) if list_type == "A" else str(index + 1)
        for index in range(len(html_items))
    ]
    return Menu(labels, render_ordered_list(html_items, list_type))


def build_matching(interaction: MatchingInteraction, item: ExportItem) -> LmsMatching:
    render = item.renderer.render_inline
    return LmsMatching(
        [render(pair.left) for pair in interaction.displayed_pairs],
        build_menu(list(map(render, list_right_texts(interaction)))),
        list_matching_indices(interaction),
    )


def list_menu_pairs(matching: LmsMatching) -> list[tuple[str, str]]:
    """Return (left HTML, menu entry) pairs as Moodle stores them: a distractor has no left."""
    entries, indices = matching.menu.entries, matching.correct_indices
    pairs = [
        (left, entries[index]) for left, index in zip(matching.left_items, indices, strict=True)
    ]
    return pairs + [("", entry) for index, entry in enumerate(entries) if index not in indices]
