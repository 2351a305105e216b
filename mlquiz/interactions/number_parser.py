"""Parses a typed number: exactly, unless it is an expression with an irrational value."""

import re
from fractions import Fraction

from mlquiz.interactions.base import ResponseFormatError
lazy from mlquiz.expressions.constants import MAX_EXPONENT, evaluate_constant
lazy from mlquiz.expressions.errors import ExpressionError
lazy from mlquiz.expressions.parser import parse_expression

_NUMBER = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:e(?P<exponent>[+-]?\d+))?")
# The comma of 16,000 is a decimal or a thousands separator, by locale. 0,125 is unambiguous.
_DIGIT_GROUPS = re.compile(r"[+-]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?")
_LETTER_TIMES = re.compile(r"(?<=[\d.]) ?[xX] ?(?=10 ?(?:\^|\*\*|[⁰¹²³⁴-⁹⁻]))")
_MAX_LENGTH = 100


def parse_number(text: str) -> Fraction:
    """Parse a decimal, a fraction, a percentage or an expression such as `sqrt(2)/2`.

    The first three may have a decimal comma, and do not load the grammar.
    """
    text = text.strip()
    if len(text) > _MAX_LENGTH:
        raise ResponseFormatError("That number is too long.")
    scale = 100 if text.endswith("%") else 1
    text = text.removesuffix("%")
    numerator, slash, denominator = text.lower().replace("−", "-").partition("/")
    divisor = _parse_decimal(denominator.strip()) if slash else Fraction(1)
    dividend = _parse_decimal(numerator.strip())
    if dividend is None or divisor is None:
        return _evaluate_expression(text, is_percentage=scale != 1) / scale
    if not divisor:
        raise ResponseFormatError("That divides by zero.")
    return dividend / divisor / scale


def _parse_decimal(text: str) -> Fraction | None:
    if _DIGIT_GROUPS.fullmatch(text):
        raise ResponseFormatError(
            "That comma could mean two things. Leave it out, or use a decimal point."
        )
    match = _NUMBER.fullmatch(text.replace(",", "."))
    if not match:
        return None
    if abs(int(match["exponent"] or 0)) > MAX_EXPONENT:
        raise ResponseFormatError(f"Keep the exponent within {MAX_EXPONENT}.")
    return Fraction(match[0])


def _evaluate_expression(text: str, is_percentage: bool) -> Fraction:
    if not text.strip():
        raise ResponseFormatError("Type a number, such as 0.25, 1/4, 25%, 2.5e-1 or sqrt(2)/2.")
    if re.fullmatch(r"[+-]?[\d.]+[eE]", text):
        raise ResponseFormatError(f"`{text}` has no exponent. For a product with e, write `*e`.")
    try:
        node = parse_expression(_LETTER_TIMES.sub("×", text))
    except ExpressionError as error:
        raise ResponseFormatError(error.message) from None
    if is_percentage and node.operator in ("add", "subtract") and not text.rstrip().endswith(")"):
        raise ResponseFormatError("It is unclear what the % applies to. Add brackets.")
    return evaluate_constant(node)
