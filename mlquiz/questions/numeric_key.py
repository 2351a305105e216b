"""The `answer` and the `traps` values of a numeric question."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, ClassVar, NamedTuple, Protocol

from mlquiz.execution.requests import CodeStep, Values
lazy from mlquiz.interactions.tolerance import Tolerance
lazy from mlquiz.questions.diagnostics import FieldDiagnostic


def convert_to_decimal(number: float) -> Decimal:
    return Decimal(str(number))


def is_finite_number(value: object) -> bool:
    return type(value) is int or (type(value) is float and math.isfinite(value))


class KeyRule[Key](Protocol):
    """Converts and compares the keys of one question: numbers, or matrices."""

    output_description: ClassVar[str]

    def is_valid_output(self, output: Any) -> bool: ...

    def convert_output(self, output: Any) -> Key: ...

    def serialize_key(self, key: Key) -> object:
        """The inverse of `convert_output`."""

    def is_accepted(self, key: Key, value: Key, multiplier: int = 1) -> bool: ...

    def find_distinct_keys(
        self, keys: Sequence[Key], multiplier: int = 1
    ) -> tuple[Key, Key] | None:
        """Return two of `keys` that differ by more than `multiplier` tolerances, if any do."""

    def format_claim(self, key: Key) -> str:
        """Return the comparison of `result` with `answer`, for display."""


@dataclass(frozen=True)
class NumberRule(KeyRule[Decimal]):
    output_description: ClassVar[str] = "finite number"

    tolerance: Tolerance

    def __str__(self) -> str:
        return str(self.tolerance)

    def is_valid_output(self, output: Any) -> bool:
        return is_finite_number(output)

    def convert_output(self, output: Any) -> Decimal:
        return convert_to_decimal(output)

    def serialize_key(self, key: Decimal) -> float:
        return float(key)

    def is_accepted(self, key: Decimal, value: Decimal, multiplier: int = 1) -> bool:
        return self.tolerance.is_accepted(key, value, multiplier)

    def find_distinct_keys(
        self, keys: Sequence[Decimal], multiplier: int = 1
    ) -> tuple[Decimal, Decimal] | None:
        low, high = min(keys), max(keys)
        return None if self.is_accepted(high, low, multiplier) else (low, high)

    def format_claim(self, key: Decimal) -> str:
        if not self.tolerance.amount:
            return "result == answer"
        return f"abs(result - answer) <= {self.tolerance.get_absolute(key):.3g}"


class AnswerExpression(NamedTuple):
    """A literal key or, if `literal` is None, an expression that a worker evaluates."""

    step: CodeStep
    literal: Any

    def get_value(self, values: Values) -> Any:
        return convert_to_decimal(values[self.step.name]) if self.literal is None else self.literal


def find_close_traps(
    expressions: Sequence[AnswerExpression], values: Values, rule: KeyRule[Any], multiplier: int
) -> Iterator[FieldDiagnostic]:
    """Report each trap within `multiplier` tolerances of the key, which is `expressions[0]`."""
    key = expressions[0].get_value(values)
    for trap in expressions[1:]:
        if rule.is_accepted(key, trap.get_value(values), multiplier):
            yield FieldDiagnostic(
                trap.step.path,
                "trap-too-close",
                f"the trap {trap.get_value(values)} is too close to the key {key}",
                "Choose inputs for which this mistake gives another number, or remove the trap.",
            )
