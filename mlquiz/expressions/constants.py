"""Evaluates an expression without variables, exactly where it is rational, and without numpy."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

lazy from mlquiz.expressions.errors import ExpressionError
lazy from mlquiz.expressions.nodes import Node

MAX_EXPONENT = 400  # Of ten.
_MAX_MAGNITUDE = 10**MAX_EXPONENT
_MAX_EXACT_BITS = 10_000  # Above it, a power is computed in floating point.


def _raise_to_power(base: Fraction, exponent: Fraction) -> Fraction | float:
    bit_count = max(base.numerator.bit_length(), base.denominator.bit_length())
    if exponent.denominator == 1 and bit_count * abs(exponent) <= _MAX_EXACT_BITS:
        return base ** int(exponent)
    if not (result := math.pow(base, exponent)) and base:
        raise OverflowError
    return result


def _compute_factorial(value: Fraction) -> int | float:
    is_exact = value.denominator == 1 and value <= MAX_EXPONENT
    return math.factorial(int(value)) if is_exact else math.gamma(value + 1)


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(math, name) for name in "exp log log2 log10 sqrt".split()},
    **{name: getattr(math, name) for name in "sin cos tan sinh cosh tanh".split()},
    **dict.fromkeys(("abs", "norm", "norm_1", "norm_2", "norm_inf"), abs),
    **dict.fromkeys(("sum", "mean", "tr", "det", "diag", "transpose"), operator.pos),
    **dict.fromkeys(("multiply", "hadamard"), operator.mul),
    **dict.fromkeys(("power", "entry_power"), _raise_to_power),
    "add": operator.add,
    "subtract": operator.sub,
    "divide": operator.truediv,
    "negate": operator.neg,
    "factorial": _compute_factorial,
    "inv": lambda value: 1 / value,
    "max": lambda *values: max(values),
    "min": lambda *values: min(values),
    "sign": lambda value: (value > 0) - (value < 0),
    "relu": lambda value: max(value, 0),
    "sigmoid": lambda value: math.exp(min(value, 0)) / (1 + math.exp(-abs(value))),
    "softplus": lambda value: max(value, 0) + math.log1p(math.exp(-abs(value))),
}


def evaluate_constant(node: Node) -> Fraction:
    """Raise ExpressionError if the value is undefined or out of range."""
    if node.operator == "constant":
        return Fraction(getattr(math, node.text))
    if node.operator == "number":
        if abs(int(node.text.partition("e")[2] or 0)) > MAX_EXPONENT:
            raise ExpressionError(f"Keep the exponent within {MAX_EXPONENT}.")
        return Fraction(node.text)
    operands = [evaluate_constant(operand) for operand in node.operands]
    try:
        value = Fraction(_FUNCTIONS[node.operator](*operands))
        if abs(value) > _MAX_MAGNITUDE:
            raise OverflowError
    except ZeroDivisionError:
        raise ExpressionError("That divides by zero.") from None
    except OverflowError:
        raise ExpressionError("A number in that is too large or too small to compute.") from None
    except ValueError:
        raise ExpressionError(f"That {node.operator} has no real value.") from None
    return value


def reject_invalid_constants(node: Node) -> None:
    """Evaluate each largest subtree that has no variable, so that `9^9^9^9 x` is refused."""
    if all(item.operator not in ("name", "identity") for item in node.iter_nodes()):
        evaluate_constant(node)
        return
    for operand in node.operands:
        reject_invalid_constants(operand)
