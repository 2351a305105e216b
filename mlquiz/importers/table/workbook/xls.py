"""Reads Excel 97-2003 workbooks with xlrd."""

from collections.abc import Iterator
from io import StringIO
from itertools import pairwise
from struct import unpack_from
from typing import Any

import xlrd

from mlquiz.importers.table import cells
from mlquiz.importers.table.cells import Cell, Script, TextRun, TextStyle
from mlquiz.importers.table.number_formats import build_number_cell
from mlquiz.importers.table.workbook.sheet_builder import SheetBuilder

_SCRIPTS: dict[int, Script] = {1: "superscript", 2: "subscript"}
_BOF, _EOF, _CONTINUE, _OBJ, _MSO_DRAWING = 0x809, 0x0A, 0x3C, 0x5D, 0xEC  # BIFF record types.
_CLIENT_ANCHOR_HEADER = b"\x00\x00\x10\xf0\x12\x00\x00\x00"
_BIFF8_OBJ_HEADER = b"\x15\x00\x12\x00"
# Groups, shapes, charts, text boxes and pictures, but not comments or drop-down lists.
_DRAWING_OBJECT_TYPES = {0, 1, 2, 3, 4, 5, 6, 8, 9, 30}


def read_xls_sheets(content: bytes, encoding: str | None) -> Iterator[SheetBuilder]:
    with xlrd.open_workbook(
        file_contents=content,
        logfile=StringIO(),
        encoding_override=encoding,
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
    ) as book:
        for sheet_index in range(book.nsheets):
            builder = _read_sheet(book, book.sheet_by_index(sheet_index))
            builder.drawing_rows += _iter_anchor_rows(book.mem, book._sh_abs_posn[sheet_index])
            book.unload_sheet(sheet_index)
            yield builder


def _read_sheet(book: Any, sheet: Any) -> SheetBuilder:
    builder = SheetBuilder(sheet.name, is_hidden=sheet.visibility != 0)
    for row_index in range(sheet.nrows):
        for column_index, value in enumerate(sheet.row_values(row_index)):
            if value != "":
                cell = _convert_cell(book, sheet, row_index, column_index)
                builder.add_cell(row_index, column_index, cell)
    builder.hidden_rows = {index for index, row in sheet.rowinfo_map.items() if row.hidden}
    builder.hidden_columns = [
        range(index, index + 1) for index, column in sheet.colinfo_map.items() if column.hidden
    ]
    builder.merged_ranges = [(range(*each[:2]), range(*each[2:])) for each in sheet.merged_cells]
    for (row_index, _), note in sheet.cell_note_map.items():
        builder.add_comment(row_index, note.text)
    for link in sheet.hyperlink_list:
        target = link.url_or_path or link.textmark or ""
        if isinstance(target, bytes):
            target = target.decode(errors="replace")
        builder.add_hyperlink(link.frowx, link.fcolx, target)
    return builder


def _convert_cell(book: Any, sheet: Any, row_index: int, column_index: int) -> Cell:
    source_cell = sheet.cell(row_index, column_index)
    value, cell_format = source_cell.value, book.xf_list[source_cell.xf_index]
    fill = cell_format.background.fill_pattern and cell_format.background.pattern_colour_index

    def get_style(font_index: int) -> TextStyle:
        font = book.font_list[font_index]
        emphasis = (font.weight, font.italic, font.underline_type, font.colour_index, fill)
        script = _SCRIPTS.get(font.escapement, "baseline")
        return TextStyle(bool(font.struck_out), script, emphasis, font.name)

    match source_cell.ctype:
        case xlrd.XL_CELL_TEXT:
            code_units = value.encode("utf-16-le")  # Run offsets count UTF-16 code units.
            font_changes = sheet.rich_text_runlist_map.get((row_index, column_index), [])
            boundaries = [(0, cell_format.font_index), *font_changes, (len(code_units) // 2, 0)]
            return cells.build_rich_text_cell(
                [
                    TextRun(code_units[2 * start : 2 * stop].decode("utf-16-le"), get_style(font))
                    for (start, font), (stop, _) in pairwise(boundaries)
                    if start < stop
                ]
            )
        case xlrd.XL_CELL_BOOLEAN:
            cell = Cell(str(bool(value)))
        case xlrd.XL_CELL_ERROR:
            cell = cells.build_error_cell(xlrd.error_text_from_code.get(value, "#VALUE!"))
        case xlrd.XL_CELL_DATE:
            cell = cells.build_date_cell(_format_date(value, book.datemode))
        case _:
            number_format = book.format_map.get(cell_format.format_key)
            cell = build_number_cell(value, (number_format and number_format.format_str) or "")
    return cells.apply_style(cell, get_style(cell_format.font_index))


def _format_date(serial_number: float, date_mode: int) -> str:
    try:
        date = xlrd.xldate_as_datetime(serial_number, date_mode)
    except OverflowError, ValueError:
        return str(serial_number)
    return str(date.time() if 0 <= serial_number < 1 else date)


def _iter_anchor_rows(stream: bytes, offset: int) -> Iterator[range]:
    """Yield the rows of each drawing in the sheet at `offset`. xlrd discards these records."""
    depth, anchor = 0, b""
    while True:
        record_type, size = unpack_from("<HH", stream, offset)
        record = stream[offset + 4 : offset + 4 + size]
        offset += 4 + size
        depth += (record_type == _BOF) - (record_type == _EOF)  # A chart is a nested substream.
        if depth <= 0:
            return
        if depth == 1 and record_type in (_MSO_DRAWING, _CONTINUE):
            anchor = record.partition(_CLIENT_ANCHOR_HEADER)[2] or anchor
        elif depth == 1 and record_type == _OBJ:
            if not record.startswith(_BIFF8_OBJ_HEADER):  # The older record holds its own anchor.
                anchor = record[8:]
            if len(anchor) >= 18 and unpack_from("<H", record, 4)[0] in _DRAWING_OBJECT_TYPES:
                first, last, last_offset = unpack_from("<6xH6xHH", anchor)
                yield range(first, max(last + (last_offset > 0), first + 1))
            anchor = b""
