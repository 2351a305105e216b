"""Selects a workbook's reader by its content, and reports a corrupt or oversized file."""

import warnings
from collections.abc import Iterator
from io import BytesIO
from zipfile import ZipFile

from mlquiz.errors import MlquizError
from mlquiz.importers.source import Source
from mlquiz.importers.table.cells import Sheet
from mlquiz.importers.table.workbook.sheet_builder import SheetBuilder, WorkbookSizeError
lazy from mlquiz.importers.table.workbook.ods import read_ods_sheets
lazy from mlquiz.importers.table.workbook.xls import read_xls_sheets
lazy from mlquiz.importers.table.workbook.xlsx import read_xlsx_sheets

_ZIP_SIGNATURE, _OLE_SIGNATURE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MAX_XML_MEGABYTES = 100


def is_workbook(source: Source) -> bool:
    return source.content.startswith((_ZIP_SIGNATURE, _OLE_SIGNATURE))


def read_workbook_sheets(source: Source) -> list[Sheet]:
    try:
        # openpyxl warns about features that it could not write back.
        with warnings.catch_warnings(action="ignore"):
            return [builder.build_sheet() for builder in _select_reader(source)]
    except WorkbookSizeError as error:
        raise MlquizError(
            f"{source.path} is too large: {error}", "Copy the questions to a new workbook."
        ) from None
    except Exception as error:  # The libraries have no common exception type for corrupt input.
        raise MlquizError(
            f"{source.path} cannot be read as a workbook ({error})",
            "Save it again as an Excel Workbook (.xlsx) without a password, or as CSV.",
        ) from error


def _select_reader(source: Source) -> Iterator[SheetBuilder]:
    if source.content.startswith(_OLE_SIGNATURE):
        return read_xls_sheets(source.content, source.encoding)
    with ZipFile(BytesIO(source.content)) as archive:
        sizes = {member.filename: member.file_size for member in archive.infolist()}
    if sum(sizes[name] for name in sizes if name.endswith(".xml")) > _MAX_XML_MEGABYTES * 10**6:
        raise WorkbookSizeError(f"its uncompressed XML exceeds {_MAX_XML_MEGABYTES} MB")
    return (read_ods_sheets if "content.xml" in sizes else read_xlsx_sheets)(source.content)
