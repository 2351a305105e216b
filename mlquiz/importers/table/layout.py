"""Finds the tables of a sheet, and assigns a role to each of their columns."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import mode
from typing import NamedTuple

from mlquiz.importers.table.cells import Row
from mlquiz.importers.table.headings import get_option_ordinal, get_role, normalize_heading

HEADER_SEARCH_ROW_COUNT = 30
OPTION_ROLES = ("option", "option_list", "distractor")
_UNIQUE_ROLES = ("prompt", "answer", "option_list", "id", "type", "tolerance")
_MMLU_OPTION_COUNT = 4

type ColumnArguments = Sequence[tuple[str, str]]  # Each `--column`, as (role, heading or number).
type Columns = dict[str, list[int]]  # Role to column indexes.


@dataclass
class Layout:
    header: Row | None
    width: int
    columns: Columns
    conflicts: Columns = field(default_factory=dict)  # Columns that compete for one role.

    def get_columns(self, *roles: str) -> list[int]:
        return [index for role in roles for index in self.columns.get(role, ())]

    def get_text(self, row: Row, *roles: str) -> str:
        """Join the non-empty cells of `row` that have one of `roles`, as paragraphs."""
        return "\n\n".join(filter(None, map(row.get_text, self.get_columns(*roles))))

    def get_column_name(self, index: int) -> str:
        return (self.header and self.header.get_text(index)) or f"column {index + 1}"

    def find_option_by_heading(self, key: str) -> int | None:
        """Return the index of the option whose heading equals a `key` such as "Option 2"."""
        name = normalize_heading(key)
        if not self.header or not re.fullmatch(r"[^\W\d]+\d+", name):
            return None
        headings = [normalize_heading(self.header.get_text(i)) for i in self.get_columns("option")]
        return headings.index(name) if name in headings else None


class Table(NamedTuple):
    layout: Layout
    rows: list[Row]


def find_headed_tables(rows: list[Row], arguments: ColumnArguments) -> list[Table]:
    """Return each header with the rows below it. A later header may reorder the columns."""
    tables: list[Table] = []
    for row_index, row in enumerate(rows):
        if not tables:
            if row_index >= HEADER_SEARCH_ROW_COUNT:
                break
            if layout := _parse_header(row, arguments):
                tables.append(Table(layout, []))
        # A question's options may be words such as "prompt" and "label".
        elif not is_question_text(tables[-1].layout.get_text(row, "prompt")) and (
            layout := _parse_header(row, arguments)
        ):
            if _list_headings(layout) != _list_headings(tables[-1].layout):
                tables.append(Table(layout, []))
        else:
            tables[-1].rows.append(row)
    return tables


def find_headerless_layout(
    rows: list[Row], arguments: ColumnArguments, allow_numeric_keys: bool
) -> Layout | None:
    if not arguments:
        return _match_mmlu_layout(rows, allow_numeric_keys)
    columns = resolve_arguments(None, arguments)
    if columns is None or not {"prompt", "answer"} <= columns.keys():
        return None
    required_width = max(index for indexes in columns.values() for index in indexes) + 1
    if required_width > max(row.field_count or row.width for row in rows):
        return None
    modal_width = mode([row.field_count for row in rows if len(row.cells) > 1] or [0])
    return Layout(None, max(modal_width, required_width), columns)


def is_question_text(text: str) -> bool:
    return text.endswith(("?", ":", "？")) or len(text.split()) > 3


def is_column_number(selector: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,5}", selector))


def find_columns(header: Row | None, selector: str) -> list[int]:
    """Return the columns that a heading or number selects. An exact heading takes precedence."""
    if is_column_number(selector):
        return [int(selector) - 1]
    headings = {index: cell.text for index, cell in header.cells.items()} if header else {}
    return [index for index in headings if headings[index] == selector] or [
        index for index in headings if _normalize_text(headings[index]) == _normalize_text(selector)
    ]


def resolve_arguments(header: Row | None, arguments: ColumnArguments) -> Columns | None:
    """Return None unless each argument selects exactly one column, and no two select the same."""
    columns: Columns = defaultdict(list)
    for role, selector in arguments:
        indexes = find_columns(header, selector)
        if len(indexes) != 1 or any(indexes[0] in each for each in columns.values()):
            return None
        columns[role] += indexes
    if len(columns.get("option", ())) == 1:
        columns["option_list"] = columns.pop("option")
    return dict(columns)


def build_layout(header: Row, explicit_columns: Columns) -> Layout:
    """Assign roles by heading, except for the roles and indexes in `explicit_columns`."""
    explicit_indexes = {index for indexes in explicit_columns.values() for index in indexes}
    explicit_roles = set(explicit_columns)
    if explicit_roles & {"option", "option_list"}:
        explicit_roles.update(OPTION_ROLES)
    columns: Columns = defaultdict(list)
    for index in sorted(header.cells.keys() - explicit_indexes):
        if (role := get_role(header.get_text(index))) and role not in explicit_roles:
            columns[role].append(index)
    conflicts = {role: columns[role] for role in _UNIQUE_ROLES if len(columns[role]) > 1}
    option_columns = columns["option"]
    ordinals = [get_option_ordinal(header.get_text(index)) for index in option_columns]
    if duplicates := [
        index
        for index, ordinal in zip(option_columns, ordinals, strict=True)
        if ordinal is not None and ordinals.count(ordinal) > 1
    ]:
        conflicts["option"] = duplicates
    else:
        columns["option"] = _order_option_columns(option_columns, ordinals)
    columns |= explicit_columns
    if not columns["answer"]:
        if fallback_role := next((role for role in ("label", "solution") if columns[role]), None):
            columns["answer"] = columns.pop(fallback_role)
            if len(columns["answer"]) > 1:
                conflicts["answer"] = columns["answer"]
        elif ordinals == [ord("a")]:  # The headings "Q" and "A".
            columns["answer"] = columns.pop("option")
    columns.pop("label", None)
    columns["difficulty"] = columns["difficulty"][:1]
    width = max(header.width, max(explicit_indexes, default=0) + 1)
    return Layout(header, width, {r: each for r, each in columns.items() if each}, conflicts)


def _list_headings(layout: Layout) -> list[str]:
    return [_normalize_text(layout.get_column_name(index)) for index in range(layout.width)]


def _normalize_text(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _parse_header(row: Row, arguments: ColumnArguments) -> Layout | None:
    if (explicit_columns := resolve_arguments(row, arguments)) is None:
        return None
    if row.field_count and any(max(each) >= row.field_count for each in explicit_columns.values()):
        return None
    # Column numbers do not distinguish a header from a question.
    if all(is_column_number(selector) for _, selector in arguments):
        roles = {index: role for index in row.cells if (role := get_role(row.get_text(index)))}
        prompt_columns = explicit_columns.get("prompt", roles)
        if len(roles) < 2 or not any(roles.get(index) == "prompt" for index in prompt_columns):
            return None
    layout = build_layout(row, explicit_columns)
    return layout if {"prompt", "answer"} <= layout.columns.keys() else None


def _order_option_columns(indexes: list[int], ordinals: list[int | None]) -> list[int]:
    """Sort by label. A label outside the sequence, such as "N" for a row number, is no option."""
    pairs = list(zip(ordinals, indexes, strict=True))
    labelled: dict[int, int] = {}
    for ordinal, index in sorted((o, index) for o, index in pairs if o is not None):
        if ordinal in (0, 1, ord("a")) or ordinal - 1 in labelled:
            labelled[ordinal] = index
    return [*labelled.values(), *(index for ordinal, index in pairs if ordinal is None)]


def _match_mmlu_layout(rows: list[Row], allow_numeric_keys: bool) -> Layout | None:
    """Match the prompt, the options and the key, in that order.

    An extra column would shift every key, so any evidence of another layout rejects this one.
    """
    key_pattern = re.compile(r"[A-Za-z]|[0-9]{1,2}" if allow_numeric_keys else "[A-Za-z]")
    wide_rows = [row for row in rows if len(row.cells) >= 4]
    keyed_rows = [row for row in wide_rows if key_pattern.fullmatch(row.get_text(row.width - 1))]
    # A first row without a key is a header with unrecognised headings.
    if len(keyed_rows) * 2 <= len(wide_rows) or keyed_rows[0] is not wide_rows[0]:
        return None
    key_column = mode(row.width for row in keyed_rows) - 1
    prompt_column = min(min(row.cells) for row in keyed_rows)
    option_columns = [*range(prompt_column + 1, key_column)]
    if len(option_columns) > 26:
        return None
    prompts, *options, keys = (
        [row.get_text(index) for row in keyed_rows]
        for index in range(prompt_column, key_column + 1)
    )
    question_counts = [sum(text.endswith("?") for text in texts) for texts in (prompts, *options)]
    # A key that names the last option proves that no extra column is among the options.
    last_labels = {chr(ord("a") + len(options) - 1), str(len(options))}
    if (
        (len(options) != _MMLU_OPTION_COUNT and last_labels.isdisjoint(map(str.lower, keys)))
        or sum(map(is_question_text, prompts)) * 2 <= len(prompts)  # Numbers, ids or topics.
        or max(question_counts) > question_counts[0]
        or any(all(re.fullmatch("[A-Ea-e]", text) for text in texts) for texts in options)
    ):
        return None
    columns = {"prompt": [prompt_column], "option": option_columns, "answer": [key_column]}
    return Layout(None, key_column + 1, columns)
