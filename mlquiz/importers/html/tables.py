"""Rewrites each table as a rectangular grid without spans, which Markdown can represent."""

from copy import copy

from bs4.element import Tag

from mlquiz.importers.conversion import Conversion
from mlquiz.importers.html.tree import (
    find_ancestor,
    get_integer_attribute,
    has_class,
    iter_elements,
    split_lines,
)
from mlquiz.importers.model import UnsupportedQuestionError

_MAX_CELL_COUNT = 10_000


def normalize_tables(root: Tag, conversion: Conversion) -> None:
    # Inner tables come first, so that an outer table sees their final form.
    for table in reversed(list(iter_elements(root, "table"))):
        for caption in table.find_all("caption", recursive=False):
            caption.name = "p"
            table.insert_before(caption)
        for cell in iter_elements(table, "td"):
            if has_class(cell, "gutter", "linenos"):
                cell.decompose()
                conversion.warnings.append("the line numbers of a code listing are dropped")
        rows = [row for row in iter_elements(table, "tr") if find_ancestor(row, "table") is table]
        rows.sort(key=lambda row: row.parent is not None and row.parent.name == "tfoot")
        cell_rows = [_get_cells(row) for row in rows]
        cell_count = sum(map(len, cell_rows))
        if cell_count > 1 and not table.find(["table", "pre", "ol", "ul"]):
            _rebuild_table(table, _expand_spans(cell_rows), conversion)
            continue
        if cell_count > 1:
            conversion.warnings.append(
                "a table contains a table, a list or a code listing, "
                "so its cells are written in sequence, row by row"
            )
        for element in (table, *rows, *(cell for cells in cell_rows for cell in cells)):
            element.name = "div"


def _get_cells(row: Tag) -> list[Tag]:
    return [cell for cell in iter_elements(row, "td", "th") if find_ancestor(cell, "tr") is row]


def _expand_spans(cell_rows: list[list[Tag]]) -> list[list[Tag]]:
    """Return the grid, with a copy of a spanning cell at each position that it covers."""
    grid: dict[tuple[int, int], Tag] = {}
    for row_index, cells in enumerate(cell_rows):
        column_index = 0
        for cell in cells:
            while (row_index, column_index) in grid:
                column_index += 1
            remaining_rows = len(cell_rows) - row_index
            row_span = get_integer_attribute(cell, "rowspan", 1) or remaining_rows
            row_span = max(1, min(row_span, remaining_rows))
            column_span = max(1, get_integer_attribute(cell, "colspan", 1))
            if len(cell_rows) * (column_index + column_span) > _MAX_CELL_COUNT:
                raise UnsupportedQuestionError(f"a table has more than {_MAX_CELL_COUNT} cells")
            for row in range(row_index, row_index + row_span):
                for column in range(column_index, column_index + column_span):
                    grid[row, column] = cell
    column_count = max(column for _, column in grid) + 1
    return [
        [copy(grid.get((row, column), Tag(name="td"))) for column in range(column_count)]
        for row in range(len(cell_rows))
    ]


def _rebuild_table(table: Tag, grid: list[list[Tag]], conversion: Conversion) -> None:
    rebuilt = Tag(name="table")
    for cells in grid:
        row = Tag(name="tr")
        for cell in cells:
            cell.attrs = {}
            lines = (line for line in split_lines(cell) if any(n.get_text().strip() for n in line))
            if len(list(lines)) > 1:
                conversion.warnings.append("a line break in a table cell is replaced by a space")
            row.append(cell)
        rebuilt.append(row)
    for row in iter_elements(table, "tr"):
        for cell in _get_cells(row):
            cell.decompose()
    # A browser shows text that is outside every cell above the table.
    for element in (table, *iter_elements(table, "tr")):
        element.name = "div"
    table.insert_after(rebuilt)
