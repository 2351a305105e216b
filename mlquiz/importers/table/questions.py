"""Converts one row of a table into a question."""

import re
from typing import NamedTuple

from mlquiz.importers.model import (
    Answer,
    Choice,
    ImportedOption,
    ImportedQuestion,
    Text,
    TrueFalse,
    UnsupportedQuestionError,
)
from mlquiz.importers.table.answers import parse_answer
from mlquiz.importers.table.cells import DRAWING_DESCRIPTION, Row
from mlquiz.importers.table.keys import Key, parse_key
from mlquiz.importers.table.layout import OPTION_ROLES, Layout
from mlquiz.importers.table.options import read_options

_ESSENTIAL_ROLES = ("context", "prompt", "answer", "tolerance", "image", *OPTION_ROLES)
_TYPE_PATTERNS = {
    "true_false": r"tf|true(?:or)?false|bool(?:ean)?|yesno",
    "choice": r"mcq?|(?:multi(?:ple)?|single)?choice",
    "multiple": r"ma|mr|multi(?:ple)?(?:select|answers?|response)|checkbox",
    "numeric": r"num(?:ber|eric(?:al)?)?",
    "open": r"open|essay|short(?:answer)?|sa|text|flashcard",
    "unsupported": r"match(?:ing)?|order(?:ing)?|cloze",
}
_TYPE = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _TYPE_PATTERNS.items()))
_TRUE_FALSE_PROMPT = re.compile(r"\btrue(?: or |/)false\b", re.IGNORECASE)


class ParsedRow(NamedTuple):
    row: Row
    options: list[str]
    key: Key


def parse_row(row: Row, layout: Layout, expected_field_count: int) -> ParsedRow:
    if row.is_hidden:
        raise UnsupportedQuestionError("the row is hidden")
    if row.has_drawing:
        raise UnsupportedQuestionError(f"it depends on {DRAWING_DESCRIPTION} over its row")
    (key_column,) = layout.get_columns("answer")
    # An unquoted delimiter shifts the key to the right, possibly into an empty column.
    if row.field_count and (
        row.width > layout.width
        or (row.field_count > expected_field_count and row.width > key_column + 1)
    ):
        raise UnsupportedQuestionError(
            "it has more cells than the table has columns; quote cells that contain the delimiter"
        )
    for index in layout.get_columns(*_ESSENTIAL_ROLES):
        if error := row.get_cell(index).error:
            raise UnsupportedQuestionError(error)
    for role in ("prompt", "answer"):
        cell = row.get_cell(layout.columns[role][0])
        if cell.struck_text and not cell.text:
            raise UnsupportedQuestionError(f"its {role} is struck through")
    if not layout.get_text(row, "prompt"):
        raise UnsupportedQuestionError("it has no question text")
    if layout.get_text(row, "image"):
        raise UnsupportedQuestionError("it depends on an image")
    if not (key_text := row.get_text(key_column)):
        suffix = "" if row.field_count else ", and bold or colour does not mark a key"
        raise UnsupportedQuestionError(f"no key: its answer cell is empty{suffix}")
    options = read_options(row, layout)
    key = parse_key(row.location, key_text, options, layout.find_option_by_heading(key_text))
    return ParsedRow(row, options, key)


def build_question(
    parsed_row: ParsedRow, layout: Layout, key_styles: list[str], uses_decimal_comma: bool
) -> ImportedQuestion:
    row, options, key = parsed_row
    question_type = _parse_type(layout.get_text(row, "type"))
    distractors = [text for i in layout.get_columns("distractor") if (text := row.get_text(i))]
    warnings = _build_cell_warnings(row, layout)
    if options:
        answer = _build_choice(options, key.get_option_indexes(key_styles), question_type)
        if distractors:
            warnings.append("it has options, so its distractor columns are not imported")
    elif distractors:
        # The source defines no order, and its column order would always put the key first.
        options = sorted(
            [key.text, *distractors],
            key=lambda text: ("of the above" in text.lower(), text.casefold()),
        )
        answer = _build_choice(options, frozenset({options.index(key.text)}), question_type)
    else:
        answer = _read_answer(row, layout, question_type, uses_decimal_comma, warnings)
    return ImportedQuestion(
        row.location,
        Text(layout.get_text(row, "context", "prompt"), "typed"),
        answer,
        explanation=tuple(
            Text(row.get_text(index), "typed")
            for index in layout.get_columns("solution", "explanation")
        ),
        id=layout.get_text(row, "id"),
        tags=tuple(re.split(r"[,;|/\n]", layout.get_text(row, "tags"))),
        difficulty=layout.get_text(row, "difficulty"),
        source=layout.get_text(row, "source"),
        warnings=tuple(warnings),
    )


def _parse_type(text: str) -> str:
    """Return a key of `_TYPE_PATTERNS`, or "" if `text` names no known type."""
    match = _TYPE.fullmatch(re.sub(r"[\W_]", "", text.lower()))
    if match and match.lastgroup == "unsupported":
        raise UnsupportedQuestionError(f"unsupported type: {text}")
    return (match and match.lastgroup) or ""


def _build_cell_warnings(row: Row, layout: Layout) -> list[str]:
    warnings = []
    for index in layout.get_columns(*layout.columns):
        cell = row.get_cell(index)
        if cell.struck_text:
            warnings.append(f"struck-through text is not imported: {cell.struck_text}")
        if cell.error and not cell.text:
            warnings.append(f"'{layout.get_column_name(index)}' is not imported: {cell.error}")
    return warnings


def _read_answer(
    row: Row, layout: Layout, question_type: str, uses_decimal_comma: bool, warnings: list[str]
) -> Answer:
    key_cell = row.get_cell(layout.columns["answer"][0])
    key = key_cell.text
    if key_cell.number and question_type != "open":
        key = key_cell.number
        warnings.append(f"the answer displayed as '{key_cell.text}' is imported as {key}")
    prompt = layout.get_text(row, "prompt")
    if not question_type and key in ("0", "1") and _TRUE_FALSE_PROMPT.match(prompt):
        raise UnsupportedQuestionError(
            f"no key: '{key}' may be a boolean or an option's index; write true or false"
        )
    tolerance_cells = map(row.get_cell, layout.get_columns("tolerance"))
    tolerance = next((cell.number or cell.text for cell in tolerance_cells), "")
    return parse_answer(key, tolerance, question_type, uses_decimal_comma, warnings)


def _build_choice(
    options: list[str], correct_indexes: frozenset[int], question_type: str
) -> Answer:
    is_boolean = sorted(map(str.lower, options)) == ["false", "true"]
    if is_boolean and question_type != "choice" and len(correct_indexes) == 1:
        return TrueFalse(options[min(correct_indexes)].lower() == "true")
    return Choice(
        tuple(
            ImportedOption(Text(text, "typed"), index in correct_indexes)
            for index, text in enumerate(options)
        ),
        multiple=len(correct_indexes) > 1 or question_type == "multiple",
        shuffle=False,  # An option may refer to others by position, in any language.
    )
