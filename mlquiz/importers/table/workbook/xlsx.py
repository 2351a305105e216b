"""Reads .xlsx and .xlsm with openpyxl's streaming parser.

`load_workbook` does not suffice: it allocates every cell of a merged range, yields either a
formula or its cached value, and drops shapes and equations.
"""

import re
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from typing import Any, NamedTuple, cast, override

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments.comment_sheet import CommentSheet
from openpyxl.packaging.relationship import RelationshipList, get_dependents, get_rels_path
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import is_date_format
from openpyxl.utils.datetime import from_excel
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.xml.constants import COMMENTS_NS, REL_NS
from openpyxl.xml.functions import fromstring

from mlquiz.importers.table import cells
from mlquiz.importers.table.cells import Cell, Script, TextRun, TextStyle
from mlquiz.importers.table.number_formats import build_number_cell
from mlquiz.importers.table.workbook.sheet_builder import SheetBuilder

_TRUE_VALUES = ("1", "true")
_EAST_ASIAN_DATE_FORMAT_IDS = {*range(27, 37), *range(50, 59)}  # Unknown to openpyxl.
_RECALCULATION_FLAG = re.compile(rb'fullCalcOnLoad="(?:1|true)"')


class _CellFormat(NamedTuple):
    style: TextStyle
    fill: object
    format_code: str
    is_date: bool


class _FormulaAwareParser(WorkSheetParser):
    @override
    def parse_cell(self, element: Any) -> Any:
        return {**super().parse_cell(element), "formula": element.findtext(FORMULA_TAG)}


def read_xlsx_sheets(content: bytes) -> Iterator[SheetBuilder]:
    reader = ExcelReader(BytesIO(content), read_only=True, keep_links=False, rich_text=True)
    with reader.archive:
        reader.read()
        if not reader.wb.worksheets:
            raise ValueError("it has no worksheet, or is in the Strict Open XML format")
        for sheet, relationship in reader.parser.find_sheets():
            if "chartsheet" not in relationship.Type:
                builder = SheetBuilder(sheet.name, is_hidden=sheet.state != "visible")
                _SheetReader(reader, builder, relationship.target).read_sheet()
                yield builder


class _SheetReader:
    def __init__(self, reader: ExcelReader, builder: SheetBuilder, part_name: str) -> None:
        self._reader, self._builder, self._part_name = reader, builder, part_name
        self._get_format = cache(self._read_format)
        # A library that writes formulas caches a placeholder 0 and requests a recalculation.
        workbook_xml = reader.archive.read(reader.parser.workbook_part_name)
        self._has_placeholder_results = bool(_RECALCULATION_FLAG.search(workbook_xml))

    def read_sheet(self) -> None:
        builder, archive = self._builder, self._reader.archive
        with archive.open(self._part_name) as stream:
            shared_strings = self._reader.shared_strings
            parser: Any = _FormulaAwareParser(stream, shared_strings, True, rich_text=True)
            for row_number, parsed_cells in parser.parse():
                attributes = parser.row_dimensions.pop(str(row_number), {})
                if parsed_cells and _is_hidden(attributes, "ht"):
                    builder.hidden_rows.add(row_number - 1)
                for parsed_cell in parsed_cells:
                    self._add_cell(parsed_cell)
        for attributes in parser.column_dimensions.values():
            if _is_hidden(attributes, "width"):
                first, last = int(attributes["min"]), int(attributes["max"])
                builder.hidden_columns.append(range(first - 1, last))
        for merged_cell in parser.merged_cells.mergeCell if parser.merged_cells else ():
            builder.merged_ranges.append(_parse_range(merged_cell.ref))
        self._read_related_parts(parser.hyperlinks.hyperlink)

    def _add_cell(self, parsed_cell: dict[str, Any]) -> None:
        formula = parsed_cell["formula"]
        if parsed_cell["value"] is not None or formula is not None:
            row_index, column_index = parsed_cell["row"] - 1, parsed_cell["column"] - 1
            self._builder.add_cell(row_index, column_index, self._convert_cell(parsed_cell))
            if formula and formula.upper().startswith("HYPERLINK("):
                self._builder.add_hyperlink(row_index, column_index, f"={formula}")

    def _convert_cell(self, parsed_cell: dict[str, Any]) -> Cell:
        value, data_type = parsed_cell["value"], parsed_cell["data_type"]
        style, fill, format_code, is_date = self._get_format(parsed_cell["style_id"])
        if value is None:  # A formula whose result is the empty string has the type "str".
            return cells.EMPTY_CELL if data_type == "str" else cells.UNCACHED_FORMULA_CELL
        if data_type == "s":
            return cells.build_rich_text_cell(
                [
                    TextRun(unescape(run.text), _convert_font(run.font, fill))
                    if isinstance(run, TextBlock)
                    else TextRun(unescape(run), style)
                    for run in (value if isinstance(value, CellRichText | tuple) else [value])
                ]
            )
        if parsed_cell["formula"] is not None and value == 0 and self._has_placeholder_results:
            cell = cells.UNCACHED_FORMULA_CELL
        elif data_type == "e":
            cell = cells.build_error_cell(value)
        elif data_type == "b":
            cell = Cell(str(value))
        elif data_type == "d" or is_date:
            cell = cells.build_date_cell(self._format_date(value))
        else:
            cell = build_number_cell(value, format_code)
        return cells.apply_style(cell, style)

    def _format_date(self, value: Any) -> str:
        try:
            return str(from_excel(value, self._reader.wb.epoch))
        except OverflowError, ValueError, TypeError:  # Out of range, or already a date.
            return str(value)

    def _read_format(self, style_id: int) -> _CellFormat:
        worksheet: Any = self._reader.wb[self._builder.name]
        cell: Any = ReadOnlyCell(worksheet, 1, 1, None, style_id=style_id)
        format_code, fill = cell.number_format, repr(cell.fill)
        is_date = is_date_format(format_code)
        is_date |= cell.style_array.numFmtId in _EAST_ASIAN_DATE_FORMAT_IDS
        return _CellFormat(_convert_font(cell.font, fill), fill, format_code, is_date)

    def _read_related_parts(self, hyperlinks: list[Any]) -> None:
        builder, archive = self._builder, self._reader.archive
        relationships: Any = RelationshipList()
        part_name = get_rels_path(self._part_name)  # type: ignore[no-untyped-call]
        if part_name in self._reader.valid_files:
            relationships = get_dependents(archive, part_name)
        targets = {relationship.Id: relationship.Target for relationship in relationships}
        for hyperlink in hyperlinks:
            rows, columns = _parse_range(hyperlink.ref)
            target = targets.get(hyperlink.id) or hyperlink.location or ""
            builder.add_hyperlink(rows.start, columns.start, target)
        for relationship in relationships.find(COMMENTS_NS):
            tree: Any = fromstring(archive.read(relationship.target))
            comment_sheet: Any = CommentSheet.from_tree(tree)
            for reference, comment in comment_sheet.comments:
                builder.add_comment(_parse_range(reference)[0].start, comment.text)
        for relationship in relationships.find(f"{REL_NS}/drawing"):
            builder.drawing_rows += _iter_anchor_rows(fromstring(archive.read(relationship.target)))


def _iter_anchor_rows(drawing: Any) -> Iterator[range]:
    for anchor in drawing.iter("{*}twoCellAnchor", "{*}oneCellAnchor", "{*}absoluteAnchor"):
        if (first := anchor.findtext("{*}from/{*}row")) is None:
            yield range(0)
        else:
            stop = int(anchor.findtext("{*}to/{*}row", "0"))
            stop += int(anchor.findtext("{*}to/{*}rowOff", "0")) > 0
            yield range(int(first), max(stop, int(first) + 1))


def _convert_font(font: Any, fill: object) -> TextStyle:
    emphasis = (bool(font.b), bool(font.i), font.u, font.color and font.color.value, fill)
    script = cast("Script", font.vertAlign or "baseline")
    font_name = font.rFont if isinstance(font, InlineFont) else font.name
    return TextStyle(bool(font.strike), script, emphasis, font_name or "")


def _is_hidden(attributes: dict[str, str], size_attribute: str) -> bool:
    return attributes.get("hidden") in _TRUE_VALUES or attributes.get(size_attribute) == "0"


def _parse_range(reference: str) -> tuple[range, range]:
    first_column, first_row, last_column, last_row = CellRange(reference).bounds
    return range(first_row - 1, last_row), range(first_column - 1, last_column)
