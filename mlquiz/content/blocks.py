"""Blocks: what an interaction displays, described without Rich or HTML.

`terminal/rendering/blocks.py` and `exporters/block_html.py` each draw every block type.
"""

from enum import Enum, auto
from typing import NamedTuple


class Tone(Enum):
    PLAIN = auto()
    STRONG = auto()
    SUCCESS = auto()
    FAILURE = auto()
    WARNING = auto()


type TextSpan = tuple[str, Tone]


class PlainText(NamedTuple):
    """A paragraph that is never parsed as Markdown, so it may hold a learner's input."""

    spans: tuple[TextSpan, ...]


class MarkdownText(NamedTuple):
    markdown: str
    title: str = ""


class BulletList(NamedTuple):
    items: tuple[str, ...]  # Markdown.
    title: str = ""


class CodeListing(NamedTuple):
    source: str  # Verbatim, with no final line feed.
    language: str
    marked_lines: tuple[int, ...] = ()  # Line numbers, from 1.
    title: str = ""


class DetailList(NamedTuple):
    """Labelled verbatim text, such as the inputs and outputs of a test."""

    items: tuple[tuple[str, str], ...]
    title: str = ""


class OptionRow(NamedTuple):
    label: str
    markdown: str
    is_selected: bool = False
    is_correct: bool | None = None  # None while the key is hidden.
    feedback: str = ""  # Markdown.


class OptionList(NamedTuple):
    rows: tuple[OptionRow, ...]
    allows_multiple: bool = False

    def is_omitted(self, row: OptionRow) -> bool:
        """Whether `row` is a correct option that a multiple-selection response did not select."""
        has_selection = any(other.is_selected for other in self.rows)
        return self.allows_multiple and has_selection and bool(row.is_correct) > row.is_selected


class Mistake(NamedTuple):
    feedback: str  # Markdown.
    response: str = ""  # The incorrect response as plain text, unless it is the learner's own.


class MistakeList(NamedTuple):
    mistakes: tuple[Mistake, ...]


type Block = (
    PlainText | MarkdownText | BulletList | CodeListing | DetailList | OptionList | MistakeList
)
