"""Applies the rules that every workbook format shares. All indexes count from 0."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from mlquiz.importers.model import ImportDiagnostic, SourceLocation
from mlquiz.importers.table.cells import DRAWING_DESCRIPTION, EMPTY_CELL, Cell, Row, Sheet, is_empty

MAX_CELL_COUNT = 1_000_000


class WorkbookSizeError(Exception):
    """The workbook exceeds a size limit."""


class SheetBuilder:
    """Stores only non-empty cells, so memory does not depend on the sheet's dimensions."""

    def __init__(self, name: str, *, is_hidden: bool) -> None:
        self.name = name
        self.is_hidden = is_hidden
        self.cell_count = 0
        self.hidden_rows: set[int] = set()
        self.hidden_columns: list[range] = []
        self.merged_ranges: list[tuple[range, range]] = []  # Rows, then columns.
        self.drawing_rows: list[range] = []  # Empty for a drawing that is not anchored to a cell.
        self._cells: defaultdict[int, dict[int, Cell]] = defaultdict(dict)
        self._warnings: list[tuple[int, str]] = []

    def add_cell(self, row_index: int, column_index: int, cell: Cell) -> None:
        if is_empty(cell):
            return
        self.cell_count += 1
        if self.cell_count > MAX_CELL_COUNT:
            raise WorkbookSizeError(f"a sheet has more than {MAX_CELL_COUNT:,} non-empty cells")
        self._cells[row_index][column_index] = cell

    def add_comment(self, row_index: int, text: str) -> None:
        self._warnings.append((row_index, f"a comment is not imported: {' '.join(text.split())}"))

    def add_hyperlink(self, row_index: int, column_index: int, target: str) -> None:
        """Call this after `add_cell`: a target that the cell's text contains is not lost."""
        cell = self._cells.get(row_index, {}).get(column_index, EMPTY_CELL)
        if target.removesuffix("/") not in cell.text:
            self._warnings.append((row_index, f"a hyperlink is not imported: {target}"))

    def build_sheet(self) -> Sheet:
        if self.is_hidden:
            message = "this sheet is hidden, and is not imported"
            return Sheet([], diagnostics=[self._build_warning(0, message)] if self._cells else [])
        row_indexes = sorted(self._cells)
        self._fill_merged_ranges(row_indexes)
        anchor_rows = {rows.start for rows in self.drawing_rows if rows}
        rows = [
            Row(
                SourceLocation(index + 1, self.name),
                cells,
                is_hidden=index in self.hidden_rows,
                has_drawing=index in anchor_rows,
            )
            for index in row_indexes
            if (cells := self._cells[index])
        ]
        warnings = dict.fromkeys([*self._warnings, *self._iter_drawing_warnings(row_indexes)])
        return Sheet(rows, self.hidden_columns, [self._build_warning(*each) for each in warnings])

    def _fill_merged_ranges(self, row_indexes: list[int]) -> None:
        """Copy a merged cell, such as a topic, to each of its rows, and drop the covered cells."""
        for rows, columns in self.merged_ranges:
            merged_cell = self._cells.get(rows.start, {}).get(columns.start, EMPTY_CELL)
            for row_index in _select_indexes(row_indexes, rows):
                cells = self._cells[row_index]
                for column_index in [index for index in cells if index in columns]:
                    del cells[column_index]
                if (cells or row_index == rows.start) and not is_empty(merged_cell):
                    cells[columns.start] = merged_cell

    def _iter_drawing_warnings(self, row_indexes: list[int]) -> Iterator[tuple[int, str]]:
        for rows in self.drawing_rows:
            if not rows or rows.start not in self._cells:
                yield rows.start, f"{DRAWING_DESCRIPTION} on this sheet is not imported"
            for row_index in _select_indexes(row_indexes, rows[1:]):
                yield row_index, f"{DRAWING_DESCRIPTION} overlaps this row, and is not imported"

    def _build_warning(self, row_index: int, message: str) -> ImportDiagnostic:
        return ImportDiagnostic(SourceLocation(row_index + 1, self.name), "warning", message)


def _select_indexes(sorted_indexes: list[int], bounds: range) -> list[int]:
    start, stop = (bisect_left(sorted_indexes, bound) for bound in (bounds.start, bounds.stop))
    return sorted_indexes[start:stop]
