"""The rule with which `NumericVerifier` converts and compares vectors and matrices."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import combinations
from typing import Any, ClassVar, NamedTuple

from mlquiz.execution.requests import Values
from mlquiz.interactions.matrix import convert_to_lists, format_matrix
from mlquiz.interactions.matrix_comparison import (
    Equivalence,
    MatrixKey,
    compute_tolerances,
    get_noise_limit,
    normalize_vector,
)
from mlquiz.interactions.matrix_parser import MAX_ENTRY_COUNT, Rows
from mlquiz.interactions.tolerance import Tolerance
from mlquiz.questions.numeric_key import (
    AnswerExpression,
    KeyRule,
    convert_to_decimal,
    is_finite_number,
)


class MatrixValue(NamedTuple):
    rows: Rows[Decimal]  # A vector is one row.

    def __str__(self) -> str:
        return format_matrix(self.rows)


def convert_to_matrix(output: list[Any]) -> MatrixValue:
    """Convert a computed value. An entry that is only floating-point error becomes zero."""
    rows = tuple(tuple(map(convert_to_decimal, row)) for row in _list_rows(output))
    noise_limit = get_noise_limit(rows)
    rows = tuple(
        tuple(entry if abs(entry) > noise_limit else Decimal(0) for entry in row) for row in rows
    )
    return MatrixValue(normalize_vector(rows))


def _list_rows(output: list[Any]) -> list[Any]:
    return output if all(isinstance(row, list) for row in output) else [output]


class MatrixExpression(AnswerExpression):
    def get_value(self, values: Values) -> Any:
        return self.literal or convert_to_matrix(values[self.step.name])


@dataclass(frozen=True)
class MatrixRule(KeyRule[MatrixValue]):
    output_description: ClassVar[str] = (
        f"vector or matrix of at most {MAX_ENTRY_COUNT} finite numbers"
    )

    tolerance: Tolerance
    up_to: Equivalence

    def __str__(self) -> str:
        return f"{self.tolerance}, up to {self.up_to}" if self.up_to else str(self.tolerance)

    def is_valid_output(self, output: Any) -> bool:
        rows = _list_rows(output) if isinstance(output, list) else []
        return 0 < sum(map(len, rows)) <= MAX_ENTRY_COUNT and all(
            len(row) == len(rows[0]) and all(map(is_finite_number, row)) for row in rows
        )

    def convert_output(self, output: Any) -> MatrixValue:
        return convert_to_matrix(output)

    def serialize_key(self, key: MatrixValue) -> object:
        return convert_to_lists(key.rows)

    def is_accepted(self, key: MatrixValue, value: MatrixValue, multiplier: int = 1) -> bool:
        tolerance = self.tolerance._replace(amount=multiplier * self.tolerance.amount)
        tolerances = compute_tolerances(key.rows, tolerance, self.up_to)
        return key == value or MatrixKey(key.rows, tolerances, self.up_to).is_accepted(value.rows)

    def find_distinct_keys(
        self, keys: Sequence[MatrixValue], multiplier: int = 1
    ) -> tuple[MatrixValue, MatrixValue] | None:
        pairs = combinations(dict.fromkeys(keys), 2)
        return next((pair for pair in pairs if not self.is_accepted(*pair, multiplier)), None)

    def format_claim(self, key: MatrixValue) -> str:
        return f"result == answer  # Each entry, {self}."
