"""The cells, rows and sheets that every table format is read into."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from string import ascii_letters
from typing import Literal, NamedTuple

from mlquiz.importers.model import ImportDiagnostic, SourceLocation
from mlquiz.importers.superscripts import format_subscript, format_superscript

type Script = Literal["baseline", "superscript", "subscript"]

DRAWING_DESCRIPTION = "an image, shape or equation"
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_EXPORTED_DATE = re.compile(rf"\d\d?-{_MONTH}|{_MONTH}-\d\d")  # A typed 1/2, as Excel exports it.
_ERROR_VALUE = re.compile(r"#(?:NAME\?|N/A|(?:DIV/0|VALUE|REF|NUM|NULL|ERROR|SPILL|CALC)!)")
# The Symbol font draws Greek letters at the ASCII letters, and other signs at these code points.
_SYMBOL_FONT_LETTERS = str.maketrans(
    ascii_letters, "αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ"
)
_SYMBOL_FONT_SIGN = re.compile(r'["$\'@\\^\xa1-\xff\uf020-\uf0ff]')
_RETYPE_SUGGESTION = "format that cell as text and type it again"


class TextStyle(NamedTuple):
    is_struck: bool = False
    script: Script = "baseline"
    emphasis: Hashable = None  # Bold, italic, underline and colours. Only compared for equality.
    font_name: str = ""


class TextRun(NamedTuple):
    text: str
    style: TextStyle


class Cell(NamedTuple):
    text: str = ""  # Stripped, and without struck-through text.
    number: str = ""  # The bare value, if a number format adds to it, as in "5 ms" or "1/3".
    error: str = ""  # Why `text` is not what the author entered, with the remedy.
    struck_text: str = ""
    emphases: frozenset[Hashable] = frozenset()  # Each distinct `TextStyle.emphasis`.


EMPTY_CELL = Cell()
UNCACHED_FORMULA_CELL = Cell(
    error="a formula has no cached value; recalculate the workbook in a spreadsheet and save it"
)


class Row(NamedTuple):
    location: SourceLocation
    cells: dict[int, Cell]  # The non-empty cells, by column index. There is at least one.
    field_count: int = 0  # Of a delimited row, with its empty fields. 0 in a workbook.
    is_hidden: bool = False
    has_drawing: bool = False  # The top edge of a drawing is in this row.

    @property
    def width(self) -> int:
        return max(self.cells) + 1

    def get_cell(self, column_index: int) -> Cell:
        return self.cells.get(column_index, EMPTY_CELL)

    def get_text(self, column_index: int) -> str:
        return self.get_cell(column_index).text


@dataclass
class Sheet:
    rows: list[Row]
    hidden_columns: Sequence[range] = ()
    diagnostics: list[ImportDiagnostic] = field(default_factory=list)


def build_text_cell(text: str) -> Cell:
    """Build a cell, recognising the dates and error values that a spreadsheet exports as text."""
    text = text.strip()
    if _EXPORTED_DATE.fullmatch(text):
        return build_date_cell(text)
    return build_error_cell(text) if _ERROR_VALUE.fullmatch(text) else Cell(text)


def build_date_cell(text: str) -> Cell:
    text = text.replace("T", " ").removesuffix(" 00:00:00")
    error = f"the spreadsheet converted a value into a date or time ({text}); {_RETYPE_SUGGESTION}"
    return Cell(text, error=error)


def build_error_cell(error_value: str) -> Cell:
    return Cell(error=f"the spreadsheet shows the error {error_value}; {_RETYPE_SUGGESTION}")


def build_rich_text_cell(runs: Sequence[TextRun]) -> Cell:
    """Remove struck-through runs, and convert superscripts and subscripts to plain text."""
    live_runs = [_decode_symbol_font(run) for run in runs if not run.style.is_struck]
    if any(_is_symbol_font(run) and _SYMBOL_FONT_SIGN.search(run.text) for run in live_runs):
        return Cell(error="a cell has a sign in the Symbol font; type it again in another font")
    segments = []
    for script, group in groupby(live_runs, key=lambda run: run.style.script):
        text = "".join(run.text for run in group)
        if script != "baseline" and text.strip():
            text = format_superscript(text) if script == "superscript" else format_subscript(text)
        segments.append(text)
    return build_text_cell("".join(segments))._replace(
        struck_text=" ".join(" ".join(run.text for run in runs if run.style.is_struck).split()),
        emphases=frozenset(run.style.emphasis for run in live_runs if run.text.strip()),
    )


def _is_symbol_font(run: TextRun) -> bool:
    return run.style.font_name.lower() == "symbol"


def _decode_symbol_font(run: TextRun) -> TextRun:
    return (
        run._replace(text=run.text.translate(_SYMBOL_FONT_LETTERS)) if _is_symbol_font(run) else run
    )


def apply_style(cell: Cell, style: TextStyle) -> Cell:
    """Apply a whole-cell `style` to a number, boolean, date or error."""
    if style.is_struck:
        return Cell(struck_text=cell.text)
    return cell._replace(emphases=frozenset({style.emphasis}))


def is_empty(cell: Cell) -> bool:
    return not (cell.text or cell.error or cell.struck_text)
