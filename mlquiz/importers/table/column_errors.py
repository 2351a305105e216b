"""Errors for unrecognised or ambiguous headings, with the `--column` arguments to try."""

import re
from pathlib import Path
from statistics import mode
from textwrap import shorten

from mlquiz.errors import MlquizError
from mlquiz.importers.source import COLUMN_ROLES, ColumnMappingError, Source
from mlquiz.importers.table.cells import Row
from mlquiz.importers.table.layout import (
    HEADER_SEARCH_ROW_COUNT,
    OPTION_ROLES,
    Columns,
    Table,
    build_layout,
    find_columns,
    is_column_number,
    is_question_text,
    resolve_arguments,
)

_MAX_LISTED_COLUMNS = 40
_SHORT_KEY = re.compile(r"[A-Za-z]|[0-9]{1,2}")


def build_unrecognized_error(source: Source, rows: list[Row]) -> MlquizError:
    rows = [row for row in rows[:HEADER_SEARCH_ROW_COUNT] if len(row.cells) > 1]
    if not rows:
        return MlquizError(
            f"{source.path} has no row with two or more columns",
            "Separate the cells with commas, semicolons, tabs or bars.",
        )
    modal_cell_count = mode(len(row.cells) for row in rows)
    rows = rows[next(i for i, row in enumerate(rows) if len(row.cells) >= modal_cell_count) :]
    first_row = rows[0]
    has_header = not any(is_question_text(cell.text) for cell in first_row.cells.values())
    columns = build_layout(first_row, resolve_arguments(first_row, source.columns) or {}).columns
    has_header |= "prompt" in columns and not source.columns
    if not has_header:
        columns = resolve_arguments(None, source.columns) or {}
    columns = {role: each for role, each in columns.items() if max(each) < first_row.width}
    message = _format_message(source.path, first_row, _describe_problem(source, first_row))
    if has_header and "prompt" in columns and "option" in columns and "answer" not in columns:
        assigned_indexes = {index for indexes in columns.values() for index in indexes}
        if first_row.cells.keys() <= assigned_indexes:
            return MlquizError(
                message, "Add an answer column: bold, colour or a symbol does not mark a key."
            )
    columns = _complete_columns(columns, first_row, rows[has_header:])
    return ColumnMappingError(message, _build_arguments(columns, first_row, has_header))


def build_conflict_error(source: Source, table: Table, header: Row) -> MlquizError:
    role, indexes = next(iter(table.layout.conflicts.items()))
    names = " and ".join(f"'{header.get_text(index)}'" for index in indexes)
    problem = f"the columns {names} have the same role ({role.removesuffix('_list')})"
    message = _format_message(source.path, header, problem)
    if role.removesuffix("_list") not in COLUMN_ROLES:
        return MlquizError(message, "Rename or remove all but one of them.")
    columns = resolve_arguments(header, source.columns) or {}
    for role, indexes in table.layout.conflicts.items():
        indexes = [i for i in indexes if any(i in row.cells for row in table.rows)] or indexes
        if role == "answer" and len(indexes) > 1 and not table.layout.get_columns(*OPTION_ROLES):
            # Beside another key column, "answers" is the list of options.
            columns["option"] = [i for i in indexes if header.get_text(i).lower() == "answers"][:1]
            indexes = [index for index in indexes if index not in columns["option"]]
        columns[role] = table.layout.get_columns(role) if role == "option" else indexes[:1]
    return ColumnMappingError(message, _build_arguments(columns, header, has_header=True))


def _describe_problem(source: Source, row: Row) -> str:
    selected_indexes: list[int] = []
    for role, selector in source.columns:
        indexes = [index for index in find_columns(row, selector) if index < row.width]
        if len(indexes) != 1:
            return f"--column {role}={selector} matches {len(indexes)} columns"
        if indexes[0] in selected_indexes:
            return f"column {indexes[0] + 1} is selected twice by --column"
        selected_indexes += indexes
    return "no header row has both a prompt column and an answer column"


def _format_message(path: Path, row: Row, problem: str) -> str:
    lines = [
        f"  {index + 1}: {shorten(row.get_text(index), 60, placeholder='...')}"
        for index in sorted(row.cells)[:_MAX_LISTED_COLUMNS]
    ]
    return "\n".join([f"{path}, {row.location}: {problem}. The columns are:", *lines])


def _complete_columns(columns: Columns, first_row: Row, rows: list[Row]) -> Columns:
    """Fill the missing roles of the example command. The import itself never uses these."""
    assigned_indexes = {index for indexes in columns.values() for index in indexes}
    texts = {
        index: [row.get_text(index) for row in rows]
        for index in sorted(first_row.cells.keys() - assigned_indexes)
    }
    if "prompt" not in columns and texts:
        index = max(texts, key=lambda i: sum(text.endswith(("?", "？")) for text in texts[i]))
        if not any(text.endswith(("?", "？")) for text in texts[index]):
            index = max(texts, key=lambda i: any(not text.isdigit() for text in texts[i]))
        columns["prompt"] = [index]
    prompt_column = columns.get("prompt", [-1])[0]
    candidates = [index for index in texts if index > prompt_column]
    if "answer" not in columns and candidates:
        key_columns = [i for i in candidates if all(map(_SHORT_KEY.fullmatch, texts[i]))]
        columns["answer"] = key_columns[-1:] or candidates[-1 if len(candidates) > 2 else 0 :][:1]
    if "answer" in columns and columns.keys().isdisjoint(OPTION_ROLES):
        columns["option"] = [index for index in candidates if index < columns["answer"][0]]
    return columns


def _build_arguments(columns: Columns, row: Row, has_header: bool) -> list[tuple[str, str]]:
    arguments = []
    for role in COLUMN_ROLES:
        for index in [*columns.get(role, []), *columns.get(f"{role}_list", [])]:
            heading = row.get_text(index)
            is_selectable = (
                has_header
                and heading.isprintable()
                and not is_column_number(heading)
                and find_columns(row, heading) == [index]
            )
            arguments.append((role, heading if is_selectable else str(index + 1)))
    return arguments
