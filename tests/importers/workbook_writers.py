"""Writes the same sheet description as .xlsx, .xls and .ods. All indexes count from 0."""

import datetime
import struct
from dataclasses import dataclass, field
from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZipFile

import odfdo
import openpyxl
import xlwt
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.chart import BarChart
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

# Style name to its openpyxl, xlwt and OpenDocument forms.
STYLES = {
    "plain": ({}, "bold off", ""),
    "bold": ({"b": True}, "bold on", 'fo:font-weight="bold"'),
    "struck": ({"strike": True}, "struck_out on", 'style:text-line-through-style="solid"'),
    "symbol": ({"rFont": "Symbol"}, "name Symbol", 'style:font-name="Symbol"'),
    "super": (
        {"vertAlign": "superscript"},
        "escapement superscript",
        'style:text-position="33% 58%"',
    ),
    "sub": ({"vertAlign": "subscript"}, "escapement subscript", 'style:text-position="sub 58%"'),
}
PERCENT, MILLISECONDS, FRACTION = "0%", '0.0" ms"', "# ?/?"
ODS_NUMBER_STYLES = {
    MILLISECONDS: "<number:number/><number:text> ms</number:text>",
    FRACTION: "<number:fraction/>",
}


@dataclass
class CellSpec:
    value: object  # A list holds (text, style name) runs. "#DIV/0!" is an error value.
    style: str = "plain"
    number_format: str = "General"
    link: str = ""


@dataclass
class SheetSpec:
    rows: list | dict  # A dict is keyed by row index.
    is_hidden: bool = False
    hidden_rows: tuple = ()
    hidden_columns: tuple = ()
    merged_ranges: tuple = ()  # (first row, last row, column)
    drawing_rows: tuple = ()
    comments: dict = field(default_factory=dict)  # By row index. xlwt cannot write them.

    def iter_rows(self):
        rows = self.rows if isinstance(self.rows, dict) else dict(enumerate(self.rows))
        for row_index, row in rows.items():
            yield row_index, [v if isinstance(v, CellSpec) else CellSpec(v) for v in row]


def save_workbook(workbook):
    buffer = BytesIO()
    workbook.save(buffer)
    return buffer.getvalue()


def replace_in_archive(content, part_name, old, new):
    buffer = BytesIO()
    with ZipFile(BytesIO(content)) as original, ZipFile(buffer, "w") as copy:
        assert old.encode() in original.read(part_name)
        for name in original.namelist():
            part = original.read(name)
            copy.writestr(
                name, part.replace(old.encode(), new.encode()) if name == part_name else part
            )
    return buffer.getvalue()


def write_xlsx(*specs):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for spec in specs:
        sheet = workbook.create_sheet()
        sheet.sheet_state = "hidden" if spec.is_hidden else "visible"
        for row_index, row in spec.iter_rows():
            for column_index, cell_spec in enumerate(row):
                value = cell_spec.value
                if isinstance(value, list):
                    value = CellRichText(
                        [TextBlock(InlineFont(**STYLES[s][0]), t) for t, s in value]
                    )
                cell = sheet.cell(row_index + 1, column_index + 1, value)
                cell.font = Font(**STYLES[cell_spec.style][0])
                if cell_spec.number_format != "General":
                    cell.number_format = cell_spec.number_format
                if cell_spec.link:
                    cell.hyperlink = cell_spec.link
        for row_index in spec.hidden_rows:
            sheet.row_dimensions[row_index + 1].hidden = True
        for column_index in spec.hidden_columns:
            sheet.column_dimensions[get_column_letter(column_index + 1)].hidden = True
        for first, last, column in spec.merged_ranges:
            sheet.merge_cells(None, first + 1, column + 1, last + 1, column + 1)
        for row_index in spec.drawing_rows:
            sheet.add_chart(BarChart(), f"A{row_index + 1}")
        for row_index, text in spec.comments.items():
            sheet.cell(row_index + 1, 1).comment = openpyxl.comments.Comment(text, "")
    return save_workbook(workbook)


def write_xls(*specs):
    workbook = xlwt.Workbook()
    for sheet_index, spec in enumerate(specs):
        sheet = workbook.add_sheet(f"S{sheet_index}")
        sheet.visibility = int(spec.is_hidden)
        for row_index, row in spec.iter_rows():
            for column_index, cell in enumerate(row):
                is_date = isinstance(cell.value, datetime.date)
                number_format = "d-mmm" if is_date else cell.number_format
                style = xlwt.easyxf(f"font: {STYLES[cell.style][1]}", number_format)
                if isinstance(cell.value, list):
                    runs = [(text, xlwt.easyfont(STYLES[name][1])) for text, name in cell.value]
                    sheet.write_rich_text(row_index, column_index, runs, style)
                elif cell.value == "#DIV/0!":
                    sheet.row(row_index).set_cell_error(column_index, cell.value)
                elif cell.value is not None:
                    sheet.write(row_index, column_index, cell.value, style)
        for row_index in spec.hidden_rows:
            sheet.row(row_index).hidden = True
        for column_index in spec.hidden_columns:
            sheet.col(column_index).hidden = True
        sheet.merged_ranges.extend((*rows, column, column) for *rows, column in spec.merged_ranges)
        for row_index in spec.drawing_rows:
            sheet.insert_bitmap_data(build_bitmap(), row_index, 0)
    return save_workbook(workbook)


def build_bitmap():
    """Return a BMP file with one 24-bit pixel."""
    return struct.pack("<2sI4xIIiiHH28x", b"BM", 58, 54, 40, 1, 1, 1, 24)


def write_ods(*specs):
    styles = '<style:style style:name="hidden" style:family="table">'
    styles += '<style:table-properties table:display="false"/></style:style>'
    for name, (*_, properties) in STYLES.items():
        for family in ("text", "table-cell"):
            styles += f'<style:style style:name="{name}" style:family="{family}">'
            styles += f"<style:text-properties {properties}/></style:style>"
    for index, elements in enumerate(ODS_NUMBER_STYLES.values()):
        styles += f'<number:number-style style:name="N{index}">{elements}</number:number-style>'
        styles += f'<style:style style:name="number{index}" style:family="table-cell" '
        styles += f'style:data-style-name="N{index}"/>'
    document = odfdo.Document("spreadsheet")
    document.body.clear()
    automatic_styles = document.content.get_element("//office:automatic-styles")
    automatic_styles.extend(odfdo.Element.from_tag(f"<text:p>{styles}</text:p>").children)
    for sheet_index, spec in enumerate(specs):
        document.body.append(odfdo.Element.from_tag(format_ods_table(spec, f"S{sheet_index}")))
    return save_workbook(document)


def format_ods_table(spec, name):
    def format_visibility(is_hidden):
        return f'table:visibility="{"collapse" if is_hidden else "visible"}"'

    xml = f'<table:table table:name="{name}" table:style-name="{"hidden" * spec.is_hidden}">'
    for column_index in range(8):
        xml += f"<table:table-column {format_visibility(column_index in spec.hidden_columns)}/>"
    padding = '<table:table-cell table:number-columns-repeated="16000"/>'
    empty_rows = '<table:table-row table:number-rows-repeated="{}">{}</table:table-row>'
    next_index = 0
    for row_index, row in spec.iter_rows():
        if row_index > next_index:
            xml += empty_rows.format(row_index - next_index, padding)
        next_index = row_index + 1
        xml += f"<table:table-row {format_visibility(row_index in spec.hidden_rows)}>"
        xml += "".join(format_ods_cell(spec, cell, row_index, i) for i, cell in enumerate(row))
        xml += f"{padding}</table:table-row>"
    return f"{xml}{empty_rows.format(1_000_000, padding)}</table:table>"


def format_ods_cell(spec, cell, row_index, column_index):
    value, style, attributes, content = cell.value, cell.style, "", ""
    if cell.number_format in ODS_NUMBER_STYLES:
        style = f"number{[*ODS_NUMBER_STYLES].index(cell.number_format)}"
    match value:
        case bool():
            attributes = f'office:value-type="boolean" office:boolean-value="{str(value).lower()}"'
        case int() | float():
            value_type = "percentage" if cell.number_format == PERCENT else "float"
            attributes = f'office:value-type="{value_type}" office:value="{value}"'
        case datetime.date():
            attributes = f'office:value-type="date" office:date-value="{value}"'
        case list():
            spans = (f'<text:span text:style-name="{s}">{t}</text:span>' for t, s in value)
            content = f"<text:p>{''.join(spans)}</text:p>"
        case str() if value.startswith("="):
            attributes = f'table:formula="of:{value}"'
        case str() if cell.link:
            content = f'<text:p><text:a xlink:href="{cell.link}">{value}</text:a></text:p>'
        case str():
            text = escape(value).replace("    ", '<text:s text:c="4"/>')
            content = "".join(f"<text:p>{line}</text:p>" for line in text.split("\n"))
    for first, last, column in spec.merged_ranges:
        if (first, column) == (row_index, column_index):
            attributes += f' table:number-rows-spanned="{last - first + 1}"'
    if column_index == 0 and row_index in spec.drawing_rows:
        content += "<draw:frame><draw:object/></draw:frame>"
    if column_index == 0 and (comment := spec.comments.get(row_index)):
        content = f"<office:annotation><text:p>{comment}</text:p></office:annotation>{content}"
    return f'<table:table-cell table:style-name="{style}" {attributes}>{content}</table:table-cell>'
