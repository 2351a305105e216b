"""The one tolerance rule, shared by the grader and the verifier, and how a key is displayed."""

import re
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

DECIMAL = re.compile(r"[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]{1,3})?")
# A computed key has floating-point error, and a lock stores 12 significant digits of it.
_RELATIVE_ROUNDING_ERROR = Fraction(1, 10**11)
_MAX_ROUNDING_ERROR = Fraction(1, 10**6)
_ROUNDING_ERROR_AT_ZERO = Fraction(1, 10**14)


def get_error_limit(key: Decimal, tolerance: Decimal) -> Fraction:
    """`tolerance` is absolute and inclusive. Zero allows rounding error only."""
    rounding_error = min(abs(Fraction(key)) * _RELATIVE_ROUNDING_ERROR, _MAX_ROUNDING_ERROR)
    return Fraction(tolerance) or rounding_error or _ROUNDING_ERROR_AT_ZERO


def is_within_tolerance(value: Fraction | Decimal, key: Decimal, tolerance: Decimal) -> bool:
    return abs(Fraction(value) - Fraction(key)) <= get_error_limit(key, tolerance)


def parse_literal(text: str) -> Decimal | None:
    """Return the number in `text`, or None if it is not a number literal."""
    return Decimal(text) if DECIMAL.fullmatch(text.strip()) else None


class Tolerance(NamedTuple):
    amount: Decimal
    is_percentage: bool = False

    def get_absolute(self, key: Decimal) -> Decimal:
        return abs(key) * self.amount / 100 if self.is_percentage else self.amount

    def is_accepted(self, key: Decimal, value: Decimal, multiplier: int = 1) -> bool:
        return is_within_tolerance(value, key, multiplier * self.get_absolute(key))

    def __str__(self) -> str:
        if not self.amount:
            return "exactly"
        return f"to within {_format_shortest(self.amount)}{'%' if self.is_percentage else ''}"

    def format_key(self, key: Decimal) -> str:
        """Round `key` to enough digits that the result is a correct response."""
        if absolute := self.get_absolute(key):
            exponent = min(absolute.adjusted() - 1, 0)
            if key.adjusted() - exponent < 20:
                key = key.quantize(Decimal(1).scaleb(exponent))
        return _format_shortest(key)


def parse_tolerance(text: str) -> Tolerance | None:
    """Return None unless `text` is a non-negative number or percentage."""
    amount = parse_literal(text.strip().removesuffix("%"))
    return None if amount is None or amount < 0 else Tolerance(amount, "%" in text)


def infer_tolerance(key: Decimal) -> Tolerance:
    """An integer, or a key of one or two digits, is exact; others allow half their last digit."""
    _, digits, exponent = key.as_tuple()
    if len(digits) <= 2 or exponent == 0:
        return Tolerance(Decimal(0))
    return Tolerance(Decimal(5).scaleb(int(exponent) - 1))


def _format_shortest(number: Decimal) -> str:
    number = number.normalize() + 0  # Adding zero converts -0 to 0.
    return format(number, "f" if -9 < number.adjusted() < 16 else "e")
