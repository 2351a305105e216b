"""Parses the answer of a row without options: a boolean, a number or a model answer."""

import re
from decimal import Decimal

from mlquiz.importers import moodle_answers
from mlquiz.importers.model import Answer, Numeric, Open, Text, TrueFalse, UnsupportedQuestionError
from mlquiz.interactions.tolerance import infer_tolerance

_DECIMAL_COMMA = re.compile(r"[-+]?\d+,\d+(?:[eE][-+]?\d+)?")
_BOOLEANS = {"true": True, "t": True, "false": False, "f": False}
_DECLARED_BOOLEANS = _BOOLEANS | {
    "yes": True,
    "y": True,
    "1": True,
    "no": False,
    "n": False,
    "0": False,
}
_AMBIGUOUS_GROUPING = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
# A thousands separator that cannot be a decimal separator: a space, or one that another follows.
_UNAMBIGUOUS_GROUPING = re.compile(
    r"[-+]?[1-9]\d{0,2}(?:(?P<space>[ \xa0\u202f'’])\d{3}(?:(?P=space)\d{3})*(?:[.,]\d+)?"
    r"|(?P<separator>[.,])\d{3}(?=[.,])(?:(?P=separator)\d{3})*"
    r"(?:(?!(?P=separator))[.,]\d+)?)"
)
_TO_ASCII = str.maketrans("０１２３４５６７８９．，－−", "0123456789.,--")
_FRACTION = re.compile(r"([-+]?\d{1,15}) ?/ ?([1-9]\d{0,14})")
_MAX_TYPED_DIGITS = 6  # A longer key is a formula's result, not a typed value.


def has_decimal_comma(text: str) -> bool:
    return bool(_DECIMAL_COMMA.fullmatch(_normalize_number(text)))


def parse_answer(
    key: str, tolerance: str, question_type: str, uses_decimal_comma: bool, warnings: list[str]
) -> Answer:
    """`uses_decimal_comma` is True if any key of the table has one. Then 1.500 is ambiguous."""
    if question_type == "open":
        return Open((Text(key, "typed"),))
    if question_type in ("choice", "multiple"):
        raise UnsupportedQuestionError("no key: its type is a choice, but it has no options")
    boolean = (_DECLARED_BOOLEANS if question_type == "true_false" else _BOOLEANS).get(key.lower())
    if boolean is not None:
        return TrueFalse(boolean)
    if question_type == "true_false":
        raise UnsupportedQuestionError(f"no key: '{key}' is neither true nor false")
    if re.fullmatch("[A-Ea-e]", key):
        raise UnsupportedQuestionError(
            f"no key: '{key}' looks like an option's letter, but it has no options"
        )
    normalized_key = _normalize_number(key)
    tolerance = _normalize_number(re.sub(r"^(?:±|\+/?-)|^[-–]$", "", tolerance).strip())
    is_declared_numeric = question_type == "numeric" or (tolerance and re.search(r"\d", key))
    if (
        is_declared_numeric
        or moodle_answers.is_number(normalized_key)
        or has_decimal_comma(normalized_key)
    ):
        return _parse_numeric(normalized_key, tolerance, uses_decimal_comma, warnings)
    return Open((Text(key, "typed"),))


def _parse_numeric(
    key: str, tolerance: str, uses_decimal_comma: bool, warnings: list[str]
) -> Numeric:
    if key.endswith("%"):
        percentage = _parse_decimal(key.strip("% "), "answer", uses_decimal_comma)
        raise UnsupportedQuestionError(
            f"no key: '{key}' may be {percentage} or {percentage / 100}; "
            "write the one to be typed, with no %"
        )
    if fraction := _FRACTION.fullmatch(key):
        value = Decimal(f"{int(fraction[1]) / int(fraction[2]):.15g}")
    else:
        value = _parse_decimal(key, "answer", uses_decimal_comma)
    if tolerance:
        amount = abs(_parse_decimal(tolerance.strip("% "), "tolerance", uses_decimal_comma))
        return Numeric(value, amount * abs(value) / 100 if tolerance.endswith("%") else amount)
    default_tolerance = infer_tolerance(value)
    is_strict = not default_tolerance.amount or len(value.as_tuple().digits) > _MAX_TYPED_DIGITS
    if is_strict and value != value.to_integral_value():
        warnings.append(f"it has no tolerance, so {value} must be typed {default_tolerance}")
    return Numeric(value, None)


def _normalize_number(text: str) -> str:
    text = text.translate(_TO_ASCII)
    match = _UNAMBIGUOUS_GROUPING.fullmatch(text)
    return text.replace(match["space"] or match["separator"], "") if match else text


def _parse_decimal(text: str, field_name: str, uses_decimal_comma: bool) -> Decimal:
    if _AMBIGUOUS_GROUPING.fullmatch(text) and (uses_decimal_comma or "," in text):
        as_integer, as_decimal = re.sub("[.,]", "", text), text.replace(",", ".")
        raise UnsupportedQuestionError(
            f"no key: the {field_name} '{text}' may be {as_integer} or {as_decimal}; "
            "write the table's numbers with a decimal point and no commas"
        )
    decimal_text = text.replace(",", ".") if has_decimal_comma(text) else text
    return moodle_answers.parse_number(decimal_text, field_name)
