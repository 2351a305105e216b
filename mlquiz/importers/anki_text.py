"""The syntax of Anki's text files: headers, comments and delimited rows."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from mlquiz.errors import MlquizError
from mlquiz.importers.model import ImportDiagnostic, SourceLocation

CLOZE_DELETION = re.compile(r"\{\{c[0-9][0-9,]*::")
# In Anki's order of precedence.
_SEPARATORS = {"tab": "\t", "pipe": "|", "semicolon": ";", "colon": ":", "comma": ",", "space": " "}
_HEADER = re.compile(
    r"""\s*(?P<quote>")?\#\s*
    (?P<name>separator|html|tags|columns|notetype|deck|if\ matches|match\ scope
      |(?:guid|notetype|deck|tags)\ column)\s*:(?P<value>.*)""",
    re.IGNORECASE | re.VERBOSE,
)
# A spreadsheet pads each line with separators to the width of the table.
_PADDING = "\t|;, "
_SAMPLE_LINE_COUNT = 200


class Header(NamedTuple):
    value: str
    line_number: int


class Row(NamedTuple):
    location: SourceLocation
    cells: list[str]
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class AnkiText:
    headers: dict[str, Header]  # By lowercase name.
    separator: str
    column_labels: list[str]
    rows: list[Row]
    diagnostics: list[ImportDiagnostic]


def parse_anki_text(text: str, path: Path) -> AnkiText:
    lines = StringIO(text).readlines()
    headers = _extract_headers(lines)
    diagnostics: list[ImportDiagnostic] = []
    if "separator" in headers:
        separator = _parse_separator(headers["separator"], path)
        _reject_unused_separator(headers["separator"], lines, path)
    else:
        separator = _infer_separator(lines, diagnostics)
    rows = list(_split_rows(lines, separator, diagnostics))
    labels = (
        next(csv.reader([headers["columns"].value], delimiter=separator))
        if ("columns" in headers)
        else []
    )
    return AnkiText(headers, separator, labels, rows, diagnostics)


def _extract_headers(lines: list[str]) -> dict[str, Header]:
    """Return the headers that precede the first note, and blank their entries in `lines`."""
    headers = {}
    for index, line in enumerate(lines):
        # Anki also accepts `tags:` without `#` on the first line.
        if match := _HEADER.match(f"#{line}" if index == 0 and line.startswith("tags:") else line):
            name, value = match["name"].lower(), match["value"]
            if match["quote"]:
                value = value.replace('"', "", 1)
            unpadded = value.rstrip(_PADDING)
            if name == "separator" and not unpadded:
                unpadded = (value.strip(" ") or value)[:1]
            headers[name] = Header(unpadded, index + 1)
            lines[index] = "\n"
        elif not line.startswith("#") and re.search(r"[\t|;,]", line.strip(f"{_PADDING}\n")):
            break  # A line with a single cell, such as a title, does not end the headers.
    return headers


def _parse_separator(header: Header, path: Path) -> str:
    name = header.value.strip()
    separator = _SEPARATORS.get(name.lower(), name or header.value)
    if separator not in _SEPARATORS.values():
        raise MlquizError(
            f"{path}:{header.line_number}: '{name}' is not a separator that Anki uses",
            f"After #separator: write one of {', '.join(_SEPARATORS)}.",
        )
    return separator


def _count_split_rows(lines: list[str]) -> dict[str, int]:
    """For each separator name, count the sampled rows that have two or more non-empty cells."""
    sample = [line for line in lines[:_SAMPLE_LINE_COUNT] if not CLOZE_DELETION.search(line)]
    return {
        name: sum(
            len([cell for cell in row.cells if cell]) > 1
            for row in _split_rows(sample, separator, [])
        )
        for name, separator in _SEPARATORS.items()
        if name != "space"
    }


def _reject_unused_separator(header: Header, lines: list[str], path: Path) -> None:
    """Detect a file that a spreadsheet saved with another separator than `header` declares."""
    separator, split_counts = _parse_separator(header, path), _count_split_rows(lines)
    best_name = max(split_counts, key=split_counts.__getitem__)
    if split_counts[best_name] and not any(separator in line for line in lines):
        raise MlquizError(
            f"{path}:{header.line_number}: no row contains the declared separator {separator!r}",
            f"If the fields are separated by a {best_name}, write #separator:{best_name}.",
        )


def _infer_separator(lines: list[str], diagnostics: list[ImportDiagnostic]) -> str:
    """Return the separator that splits the most rows.

    Anki takes the first candidate that occurs at all, so one stray tab would decide.
    """
    split_counts = _count_split_rows(lines)
    best_name = max(split_counts, key=split_counts.__getitem__)
    plausible_names = [
        name for name, count in split_counts.items() if 2 * count >= split_counts[best_name]
    ]
    # Unlike the other candidates, a tab is rare in prose.
    if "tab" in plausible_names:
        return "\t"
    if len(plausible_names) > 1 and (best_name != plausible_names[0] or best_name == "colon"):
        message = (
            f"the separator may be {' or '.join(plausible_names)}, and {best_name} is used; "
            "set it with a first line such as #separator:comma"
        )
        diagnostics.append(ImportDiagnostic(SourceLocation(1), "warning", message))
    return _SEPARATORS[best_name]


def _split_rows(
    lines: list[str], separator: str, diagnostics: list[ImportDiagnostic]
) -> Iterator[Row]:
    """Yield the non-empty rows. A line that starts with `#` outside a quoted cell is a comment."""
    index = 0
    while index < len(lines):
        location, line_count = SourceLocation(index + 1), 1
        if lines[index].startswith("#"):
            if message := _check_comment(lines[index], separator):
                diagnostics.append(ImportDiagnostic(location, "warning", message))
        else:
            try:
                row, line_count = _read_row(lines, index, separator)
            except csv.Error as error:
                message = (
                    f"the row cannot be split into fields ({error}); "
                    'a field that starts with " must end with one, and double each " inside it'
                )
                diagnostics.append(ImportDiagnostic(location, "skipped", message))
            else:
                if any(row.cells):
                    yield row
        index += line_count


def _read_row(lines: list[str], start_index: int, separator: str) -> tuple[Row, int]:
    """Return the row that starts at `lines[start_index]`, and its line count."""
    remaining_lines = (lines[index] for index in range(start_index, len(lines)))
    reader = csv.reader(
        remaining_lines, delimiter=separator, strict=True, skipinitialspace=separator != " "
    )
    warnings: tuple[str, ...] = ()
    try:
        cells = next(reader)
    except csv.Error:
        if reader.line_num > 1 or lines[start_index].count('"') % 2:
            raise
        # Text follows a closing quotation mark. Anki removes the marks and keeps the text.
        cells = next(csv.reader([lines[start_index]], reader.dialect, strict=False))
        warnings = (
            'the quotation marks that start a field are removed; write """a"" b" for "a" b',
        )
    row = Row(SourceLocation(start_index + 1), [cell.strip() for cell in cells], warnings)
    return row, reader.line_num


def _check_comment(line: str, separator: str) -> str:
    """Return a warning if the comment `line` looks like a header or a note, and otherwise ""."""
    if header := _HEADER.match(line):
        return f"the header #{header['name']} is ignored, because it follows the first note"
    has_cells = separator in line.rstrip(f"{_PADDING}\n").lstrip(f"#{_PADDING}")
    if has_cells and (separator == "\t" or not re.match(r"#+ (?!of )", line)):
        return "a line that starts with # is a comment; if it is a note, quote its first field"
    return ""
