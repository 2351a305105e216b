"""The Markdown syntax tree, which is rendered to the terminal, to HTML and to plain text."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Inline:
    kind: Literal["text", "code", "math", "display", "break", "image"]
    text: str = ""  # TeX source if `kind` is "math" or "display"; for an image, its alt text.
    bold: bool = False
    italic: bool = False
    link: str = ""
    destination: str = ""  # Of an image, whose `text` is Markdown.

    @property
    def delimited_tex(self) -> str:
        """The TeX with its dollar delimiters, which is displayed if parsing fails."""
        delimiter = "$$" if self.kind == "display" else "$"
        return delimiter + self.text + delimiter


type Inlines = tuple[Inline, ...]


@dataclass(frozen=True)
class Paragraph:
    inlines: Inlines
    heading_level: int = 0  # 1 to 6 for a heading, otherwise 0.


@dataclass(frozen=True)
class CodeBlock:
    source: str
    language: str


@dataclass(frozen=True)
class Quote:
    blocks: Blocks


@dataclass(frozen=True)
class ListBlock:
    items: tuple[Blocks, ...]
    start: int | None  # The first item's number; None for a bullet list.


@dataclass(frozen=True)
class Table:
    rows: tuple[tuple[Inlines, ...], ...]  # Row 0 is the header.
    alignments: tuple[str, ...]  # "left", "right" or "center" for each column.


@dataclass(frozen=True)
class ThematicBreak:
    pass


type Block = Paragraph | CodeBlock | Quote | ListBlock | Table | ThematicBreak
type Blocks = tuple[Block, ...]


def iter_inlines(blocks: Blocks) -> Iterator[Inline]:
    for block in blocks:
        match block:
            case Paragraph():
                yield from block.inlines
            case Quote():
                yield from iter_inlines(block.blocks)
            case ListBlock():
                for item in block.items:
                    yield from iter_inlines(item)
            case Table():
                yield from (inline for row in block.rows for cell in row for inline in cell)
