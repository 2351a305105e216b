"""Splits CSV, TSV and similar text into rows."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from itertools import islice
from statistics import mode

from mlquiz.errors import MlquizError
from mlquiz.importers.model import SourceLocation
from mlquiz.importers.source import Source
from mlquiz.importers.table.cells import Row, Sheet, build_text_cell
from mlquiz.importers.table.layout import HEADER_SEARCH_ROW_COUNT, find_headed_tables

# In order of precedence: where `;` is the delimiter, every row may also have a decimal comma.
_DELIMITERS = "\t;,|"
_DELIMITER_DECLARATION = re.compile(r'"?sep=(.)"?$', re.IGNORECASE | re.MULTILINE)


def read_delimited_sheet(source: Source) -> Sheet:
    text = source.text
    if declaration := _DELIMITER_DECLARATION.match(text):
        text, delimiter = text[declaration.end() :], declaration[1]
    else:
        delimiter = max(_DELIMITERS, key=lambda delimiter: _score_delimiter(source, delimiter))
    return Sheet(list(_iter_rows(source, text, delimiter, is_strict=True)))


def _score_delimiter(source: Source, delimiter: str) -> tuple[int, float]:
    """Rank by the width of the header, then by the fraction of rows with equal field counts."""
    all_rows = _iter_rows(source, source.text, delimiter, is_strict=False)
    rows = list(islice(all_rows, HEADER_SEARCH_ROW_COUNT))
    if tables := find_headed_tables(rows, source.columns):
        return tables[0].layout.width, 1
    field_counts = [row.field_count for row in rows if row.field_count > 1]
    return 0, field_counts.count(mode(field_counts)) / len(rows) if field_counts else 0


def _iter_rows(source: Source, text: str, delimiter: str, *, is_strict: bool) -> Iterator[Row]:
    """With `is_strict`, an unbalanced quote is an error, since it would absorb later rows."""
    reader = csv.reader(
        StringIO(text), delimiter=delimiter, strict=is_strict, skipinitialspace=delimiter != " "
    )
    line_number = 1
    try:
        for fields in reader:
            cells = {i: build_text_cell(field) for i, field in enumerate(fields) if field.strip()}
            if cells:
                yield Row(SourceLocation(line_number), cells, len(fields))
            line_number = reader.line_num + 1
    except csv.Error as error:
        if is_strict:
            raise MlquizError(
                f"{source.path}:{line_number}: this row cannot be split into cells ({error})",
                'A cell that starts with " must end with one, and have each " inside it doubled.',
            ) from None
