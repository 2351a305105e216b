"""Reads CSV, TSV and workbooks that have one question in each row."""

from collections.abc import Iterator
from itertools import takewhile
from statistics import mode

from mlquiz.importers.model import (
    ImportDiagnostic,
    ImportedQuestion,
    UnsupportedQuestionError,
    try_parse_question,
)
from mlquiz.importers.source import Source
from mlquiz.importers.table.answers import has_decimal_comma
from mlquiz.importers.table.cells import DRAWING_DESCRIPTION, Row, Sheet
from mlquiz.importers.table.column_errors import build_conflict_error, build_unrecognized_error
from mlquiz.importers.table.delimited import read_delimited_sheet
from mlquiz.importers.table.keys import NUMERIC_STYLES, Key, get_explicit_styles, infer_styles
from mlquiz.importers.table.layout import (
    OPTION_ROLES,
    Layout,
    Table,
    find_headed_tables,
    find_headerless_layout,
)
from mlquiz.importers.table.questions import build_question, parse_row
from mlquiz.importers.table.workbook.loader import is_workbook, read_workbook_sheets


def read_questions(source: Source) -> Iterator[ImportedQuestion | ImportDiagnostic]:
    sheets = read_workbook_sheets(source) if is_workbook(source) else [read_delimited_sheet(source)]
    for sheet in sheets:
        yield from sheet.diagnostics
    if not (sheets := [sheet for sheet in sheets if sheet.rows]):
        return
    for sheet, tables in zip(sheets, _find_tables(sheets, source), strict=True):
        if not tables:
            message = "this sheet has no recognised header, and is not imported"
            yield ImportDiagnostic(sheet.rows[0].location, "warning", message)
            continue
        yield from _check_rows_above_header(sheet, tables[0].layout)
        for table in tables:
            if table.layout.header and table.layout.conflicts:
                raise build_conflict_error(source, table, table.layout.header)
            location = (table.layout.header or table.rows[0]).location
            if table is not tables[0]:
                yield ImportDiagnostic(location, "warning", "this row is read as a new header")
            for message in _iter_layout_warnings(table, sheet):
                yield ImportDiagnostic(location, "warning", message)
            yield from _read_table(table, source)


def _find_tables(sheets: list[Sheet], source: Source) -> list[list[Table]]:
    """Return the tables of each sheet."""
    tables = [find_headed_tables(sheet.rows, source.columns) for sheet in sheets]
    if not any(tables):  # Beside a sheet with a header, one without is more likely to hold notes.
        allow_numeric_keys = source.key_style is not None
        for sheet, sheet_tables in zip(sheets, tables, strict=True):
            if layout := find_headerless_layout(sheet.rows, source.columns, allow_numeric_keys):
                sheet_tables.append(Table(layout, sheet.rows))
    if not any(tables):
        raise build_unrecognized_error(source, max((sheet.rows for sheet in sheets), key=len))
    return tables


def _check_rows_above_header(sheet: Sheet, layout: Layout) -> Iterator[ImportDiagnostic]:
    """Report the questions above the header, and the drawings on it or on a title row."""
    if not (header := layout.header):
        return
    for row in takewhile(lambda row: row.location.line <= header.location.line, sheet.rows):
        if row is not header and layout.get_text(row, "prompt") and layout.get_text(row, "answer"):
            yield ImportDiagnostic(row.location, "skipped", "the row is above the header")
        elif row.has_drawing:
            message = f"{DRAWING_DESCRIPTION} on this sheet is not imported"
            yield ImportDiagnostic(row.location, "warning", message)


def _iter_layout_warnings(table: Table, sheet: Sheet) -> Iterator[str]:
    layout, rows = table
    if not layout.header:
        roles = "; ".join(
            f"{role.removesuffix('_list')} {', '.join(str(index + 1) for index in indexes)}"
            for role, indexes in layout.columns.items()
        )
        yield f"no header row, so every row is read as a question, with the columns: {roles}"
    used_columns = set(layout.get_columns(*layout.columns))
    # In delimited text, a cell beyond the last column causes its row to be skipped.
    filled_columns = {
        index for row in rows for index in row.cells if index < layout.width or not row.field_count
    }
    if ignored_columns := sorted(filled_columns - used_columns):
        yield f"columns not imported: {', '.join(map(layout.get_column_name, ignored_columns))}"
    if hidden_columns := [
        index
        for index in sorted(used_columns & filled_columns)
        if any(index in columns for columns in sheet.hidden_columns)
    ]:
        yield f"hidden columns imported: {', '.join(map(layout.get_column_name, hidden_columns))}"
    if row := next((row for row in rows if _has_emphasis(row, layout)), None):
        yield f"bold, italic, underline and colour are not imported, as in {row.location}"


def _has_emphasis(row: Row, layout: Layout) -> bool:
    """Return True if formatting distinguishes a part of a cell, or one option from the others."""
    option_cells = map(row.get_cell, layout.get_columns(*OPTION_ROLES))
    return len({emphasis for cell in option_cells for emphasis in cell.emphases}) > 1 or any(
        len(cell.emphases) > 1 for cell in row.cells.values()
    )


def _read_table(table: Table, source: Source) -> Iterator[ImportedQuestion | ImportDiagnostic]:
    layout, rows = table
    modal_field_count = mode(row.field_count for row in (layout.header, *rows) if row)
    parsed_rows = []
    for row in rows:
        try:
            parsed_rows.append(parse_row(row, layout, max(layout.width, modal_field_count)))
        except UnsupportedQuestionError as error:
            yield ImportDiagnostic(row.location, "skipped", str(error))
    choice_keys = [parsed_row.key for parsed_row in parsed_rows if parsed_row.options]
    other_keys = [parsed_row.key for parsed_row in parsed_rows if not parsed_row.options]
    styles = [] if source.key_style else infer_styles(choice_keys, source.path)
    yield from _report_numeric_style(choice_keys, styles)
    if {key.text for key in other_keys} == {"0", "1"} and "type" not in layout.columns:
        message = "keys 0 and 1 are read as numbers; if they are booleans, write true and false"
        yield ImportDiagnostic(other_keys[0].location, "warning", message)
    uses_decimal_comma = any(has_decimal_comma(key.text) for key in other_keys)
    for parsed_row in parsed_rows:
        if source.key_style:
            styles = get_explicit_styles(source.key_style, parsed_row.key)
        location = parsed_row.row.location
        yield try_parse_question(
            location, build_question, parsed_row, layout, styles, uses_decimal_comma
        )


def _report_numeric_style(keys: list[Key], styles: list[str]) -> Iterator[ImportDiagnostic]:
    for style in filter(styles.__contains__, NUMERIC_STYLES):
        if key := next((key for key in keys if key.indexes_by_style.keys() == {style}), None):
            message = f"the key '{key.text}' shows that keys count {style.replace('-', ' ')}"
            yield ImportDiagnostic(key.location, "warning", f"{message}; if not, pass --key")
