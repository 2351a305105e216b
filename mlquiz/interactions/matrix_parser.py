"""Parses a typed vector or matrix, with no knowledge of the key's shape."""

import re
from fractions import Fraction
from itertools import pairwise

from mlquiz.content.wording import pluralize_count
from mlquiz.interactions.base import ResponseFormatError
from mlquiz.interactions.number_parser import parse_number

type Rows[Entry] = tuple[tuple[Entry, ...], ...]

MAX_ENTRY_COUNT = 144
_MAX_LENGTH = 4000
_CLOSING_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_ARRAY_CALL = re.compile(r"\A(?:np\.|numpy\.)?array\((\[.*\])\)")
_TRANSPOSE = re.compile(r"(?<=[\])]) ?(?:\^ ?T|\^\{T\}|\.T|['ᵀ⊤])\Z")
# A factor has no sum, so that `1+2[3, 4]` is not read as a multiple.
_SCALED_MATRIX = re.compile(
    r"(?P<sign>-?)(?P<factor>[^][,;+-]*)(?P<matrix>\[.*\]) ?(?P<divisor>/[^][,;+-]+)?"
)
_LEADING_ZERO = re.compile(r"0[0-9]")
_SIGNED_TERM = re.compile(r"[-+].")
_OPERATORS = tuple("+-*/^×·")


def parse_matrix(text: str, unit: str = "") -> Rows[Fraction]:
    """`unit` may follow the matrix or any entry."""
    text = _ARRAY_CALL.sub(r"\1", _normalize_text(text).removesuffix(unit).strip())
    text, transpose_count = _TRANSPOSE.subn("", text)
    factor = Fraction(1)
    if match := _SCALED_MATRIX.fullmatch(text):
        text = match["matrix"]
        factor = _parse_entry(match["factor"].strip().rstrip("*·× ") or "1", "")
        factor *= _parse_entry(f"{match['sign']}1{match['divisor'] or ''}", "")
    rows = tuple(
        tuple(factor * _parse_entry(entry, unit) for entry in row) for row in split_entries(text)
    )
    return transpose_rows(rows) if transpose_count else rows


def transpose_rows[Entry](rows: Rows[Entry]) -> Rows[Entry]:
    return tuple(zip(*rows, strict=True))


def split_entries(text: str) -> Rows[str]:
    """Return rows of equal length. Commas separate entries, or spaces in a row without commas."""
    text = _remove_brackets(_normalize_text(text))
    row_texts = _split_outside_brackets(text, ";")
    if len(row_texts) == 1:
        groups = [group for group in _split_outside_brackets(text, ", ") if group]
        if groups and all(_remove_brackets(group) != group for group in groups):
            row_texts = groups
    rows = tuple(_split_row(_remove_brackets(row_text)) for row_text in row_texts)
    for number, row in enumerate(rows, start=1):
        if not all(row):
            raise ResponseFormatError(f"Row {number} has an empty entry.")
        if len(row) != len(rows[0]):
            raise ResponseFormatError(
                f"The rows differ in length: row 1 has {pluralize_count(len(rows[0]), 'number')}, "
                f"and row {number} has {len(row)}."
            )
    if len(rows) * len(rows[0]) > MAX_ENTRY_COUNT:
        raise ResponseFormatError(f"A matrix has at most {MAX_ENTRY_COUNT} entries.")
    return rows


def _normalize_text(text: str) -> str:
    """Convert line breaks to row separators, unless punctuation already separates the rows."""
    if len(text) > _MAX_LENGTH:
        raise ResponseFormatError(f"An answer has at most {_MAX_LENGTH} characters.")
    lines = (" ".join(line.split()) for line in text.replace("−", "-").splitlines())
    text = "\n".join(filter(None, lines))
    return re.sub(r"(?<=[^][,;])\n(?=[^][,;])", ";", text).replace("\n", " ")


def _split_outside_brackets(text: str, separators: str) -> list[str]:
    """Return stripped fields. A final separator is ignored."""
    fields, expected_brackets = [""], []
    for character in text:
        if character in _CLOSING_BRACKETS:
            expected_brackets.append(_CLOSING_BRACKETS[character])
        elif character in expected_brackets[-1:]:
            expected_brackets.pop()
        elif character in _CLOSING_BRACKETS.values():
            raise ResponseFormatError(f"The bracket {character} has no opening bracket.")
        if character in separators and not expected_brackets:
            fields.append("")
        else:
            fields[-1] += character
    if expected_brackets:
        raise ResponseFormatError(f"A closing {expected_brackets[-1]} is missing.")
    fields = [field.strip() for field in fields]
    return fields if fields[-1] or len(fields) == 1 else fields[:-1]


def _remove_brackets(text: str) -> str:
    """Remove one pair of brackets, if it encloses all of `text`."""
    if text[-1:] != _CLOSING_BRACKETS.get(text[:1]):
        return text
    depth = 0
    for character in text[:-1]:
        depth += (character in _CLOSING_BRACKETS) - (character in _CLOSING_BRACKETS.values())
        if not depth:
            return text
    return text[1:-1].strip()


def _split_row(text: str) -> tuple[str, ...]:
    entries = _split_outside_brackets(text, ",")
    if len(entries) == 1 and not text.endswith(","):
        entries = _split_outside_brackets(text, " ")
        if any(entry.endswith(_OPERATORS) or entry[:1] in _OPERATORS[2:] for entry in entries):
            raise ResponseFormatError(
                "Spaces separate entries here. Remove those around an operator, or use commas."
            )
    elif any(_LEADING_ZERO.match(entry) for entry in entries):
        raise ResponseFormatError("A comma separates entries. Write 1000 or 0.05 without one.")
    for entry in entries:
        if any(
            left[-1] not in _OPERATORS and _SIGNED_TERM.match(right)
            for left, right in pairwise(_split_outside_brackets(entry, " "))
        ):
            raise ResponseFormatError(
                f"'{entry[:30]}' could be one entry or two. Separate all entries with commas, "
                "and rows with semicolons."
            )
    return tuple(entries)


def _parse_entry(text: str, unit: str) -> Fraction:
    number_text = text.removesuffix(unit)
    if unit and number_text.endswith("%"):
        raise ResponseFormatError(f"Type the entries in {unit}.")
    # Alone, `(1,2)` may be read with a decimal comma.
    if "," in text and not any(character.isalpha() for character in text):
        raise ResponseFormatError(f"'{text[:30]}' is not one entry. Write rows as in 1 2; 3 4.")
    try:
        return parse_number(number_text)
    except ResponseFormatError as error:
        raise ResponseFormatError(f"In the entry '{text[:30]}': {error.message}") from None
