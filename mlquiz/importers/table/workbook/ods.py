"""Reads OpenDocument spreadsheets with odfdo, without expanding repeated empty cells."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from io import BytesIO

from odfdo import Document, Element

from mlquiz.importers.table import cells
from mlquiz.importers.table.cells import Cell, TextRun
from mlquiz.importers.table.number_formats import build_number_cell
from mlquiz.importers.table.workbook.ods_styles import StyleResolver
from mlquiz.importers.table.workbook.sheet_builder import SheetBuilder

# Rows and columns may be nested in groups. A drawing may contain a table of its own.
_DESCENDANTS = "descendant::{}[count(ancestor::table:table) = 1]"
_WHITESPACE_ELEMENTS = {"text:s": " ", "text:tab": "\t", "text:line-break": "\n"}
_MAX_SPACE_COUNT = 1000
_LINE_BREAK = TextRun("\n", cells.TextStyle())


def read_ods_sheets(content: bytes) -> Iterator[SheetBuilder]:
    document = Document(BytesIO(content))
    styles = StyleResolver(document)
    for table in document.body.get_elements("table:table"):
        attributes = table.attributes
        properties = styles.get_properties("table", attributes.get("table:style-name", ""))
        is_hidden = properties.get("table:display") == "false"
        builder = SheetBuilder(attributes.get("table:name", "Sheet"), is_hidden=is_hidden)
        _SheetReader(builder, styles).read_sheet(table)
        yield builder


class _SheetReader:
    def __init__(self, builder: SheetBuilder, styles: StyleResolver) -> None:
        self._builder, self._styles = builder, styles
        self._column_stops: list[int] = []
        self._column_style_names: list[str] = []

    def read_sheet(self, table: Element) -> None:
        column_elements = table.get_elements(_DESCENDANTS.format("table:table-column"))
        for _, attributes, columns in _iter_repeated(column_elements, "columns"):
            self._column_stops.append(columns.stop)
            self._column_style_names.append(attributes.get("table:default-cell-style-name", ""))
            if _is_hidden(attributes):
                self._builder.hidden_columns.append(columns)
        self._column_style_names.append("")  # For cells beyond the last declared column.
        if table.get_elements("table:shapes/*"):
            self._builder.drawing_rows.append(range(0))
        row_elements = table.get_elements(_DESCENDANTS.format("table:table-row"))
        for row, row_attributes, rows in _iter_repeated(row_elements, "rows"):
            previous_cell_count = self._builder.cell_count
            row_style_name = row_attributes.get("table:default-cell-style-name", "")
            for element, attributes, columns in _iter_repeated(row.children, "columns"):
                self._read_cell(element, attributes, row_style_name, rows, columns)
            if _is_hidden(row_attributes) and self._builder.cell_count > previous_cell_count:
                self._builder.hidden_rows.update(rows)

    def _read_cell(
        self,
        element: Element,
        attributes: dict[str, str],
        row_style_name: str,
        rows: range,
        columns: range,
    ) -> None:
        builder = self._builder
        row_span = int(attributes.get("table:number-rows-spanned", 1))
        column_span = int(attributes.get("table:number-columns-spanned", 1))
        if row_span * column_span > 1:
            merged_rows = range(rows.start, rows.start + row_span)
            merged_columns = range(columns.start, columns.start + column_span)
            builder.merged_ranges.append((merged_rows, merged_columns))
        paragraphs = self._read_children(element, rows.start)
        if not (paragraphs or "office:value-type" in attributes or "table:formula" in attributes):
            return
        column_style_name = self._column_style_names[
            bisect_right(self._column_stops, columns.start)
        ]
        style_name = attributes.get("table:style-name") or row_style_name or column_style_name
        targets: list[str] = []
        runs = []
        for paragraph in paragraphs:
            runs += [*self._iter_runs(paragraph, (style_name,), targets), _LINE_BREAK]
        if not cells.is_empty(cell := self._convert_cell(attributes, runs, style_name)):
            for row_index in rows:
                for column_index in columns:
                    builder.add_cell(row_index, column_index, cell)
        if (formula := attributes.get("table:formula", "")).startswith("of:=HYPERLINK("):
            targets.append(formula.removeprefix("of:"))
        for target in targets:
            builder.add_hyperlink(rows.start, columns.start, target)

    def _read_children(self, element: Element, row_index: int) -> list[Element]:
        """Record the cell's comments and drawings, and return its paragraphs."""
        paragraphs = []
        for child in element.children:
            if (tag := child.tag) in ("text:p", "text:h"):
                paragraphs.append(child)
            elif tag == "office:annotation":
                lines = [line.inner_text for line in child.get_elements("text:p")]
                self._builder.add_comment(row_index, " ".join(lines))
            elif tag.startswith("draw:"):
                end_row = re.search(r"\d+$", child.attributes.get("table:end-cell-address", ""))
                stop = max(int(end_row[0]) if end_row else 0, row_index + 1)
                self._builder.drawing_rows.append(range(row_index, stop))
        return paragraphs

    def _iter_runs(
        self, element: Element, style_names: tuple[str, ...], link_targets: list[str]
    ) -> Iterator[TextRun]:
        style = self._styles.get_text_style(style_names)
        yield TextRun(element.text or "", style)
        for child in element.children:
            tag, attributes = child.tag, child.attributes
            if tag in _WHITESPACE_ELEMENTS:
                count = min(int(attributes.get("text:c", 1)), _MAX_SPACE_COUNT)
                yield TextRun(_WHITESPACE_ELEMENTS[tag] * count, style)
            elif tag.startswith("text:"):
                if tag == "text:a":
                    link_targets.append(attributes.get("xlink:href", ""))
                child_style_names = (*style_names, attributes.get("text:style-name", ""))
                yield from self._iter_runs(child, child_style_names, link_targets)
            yield TextRun(child.tail or "", style)

    def _convert_cell(
        self, attributes: dict[str, str], runs: list[TextRun], style_name: str
    ) -> Cell:
        value_type = attributes.get("office:value-type")
        display_text = "".join(run.text for run in runs).strip()
        if attributes.get("calcext:value-type") == "error":
            cell = cells.build_error_cell(display_text)
        elif "table:formula" in attributes and not value_type and not runs:
            cell = cells.UNCACHED_FORMULA_CELL
        elif value_type == "boolean":
            cell = Cell(str(attributes.get("office:boolean-value") in ("true", "1")))
        elif value_type in ("date", "time"):
            cell = cells.build_date_cell(attributes.get("office:date-value", display_text))
        elif value_type == "percentage":
            cell = build_number_cell(float(attributes["office:value"]), "0%")
        elif value_type in ("float", "currency"):
            format_code = self._styles.get_format_code(style_name)
            if not format_code and display_text and not re.search(r"\d", display_text):
                cell = Cell(display_text)  # The number format consists of labels.
            else:
                cell = build_number_cell(float(attributes["office:value"]), format_code)
        elif runs:
            return cells.build_rich_text_cell([run for run in runs if run.text])
        else:
            cell = cells.build_text_cell(attributes.get("office:string-value", ""))
        return cells.apply_style(cell, self._styles.get_text_style((style_name,)))


def _iter_repeated(
    elements: list[Element], axis: str
) -> Iterator[tuple[Element, dict[str, str], range]]:
    """Yield each element with its attributes and the indexes that its repetitions occupy."""
    start = 0
    for element in elements:
        attributes = element.attributes
        stop = start + int(attributes.get(f"table:number-{axis}-repeated", 1))
        yield element, attributes, range(start, stop)
        start = stop


def _is_hidden(attributes: dict[str, str]) -> bool:
    return attributes.get("table:visibility", "visible") != "visible"
