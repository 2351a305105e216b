"""Compares a matrix with a key. The grader and the verifier share this rule."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Literal, NamedTuple

from mlquiz.interactions.matrix_parser import Rows, transpose_rows
from mlquiz.interactions.tolerance import Tolerance, get_error_limit

type Equivalence = Literal["", "sign", "scale"]
type Numbers = Rows[Fraction] | Rows[Decimal]

# Floating-point error in one entry is proportional to the largest, so a zero is rarely exact.
_RELATIVE_NOISE, _MAX_NOISE = Decimal("1e-12"), Decimal("1e-9")


def normalize_vector[Entry](rows: Rows[Entry]) -> Rows[Entry]:
    """Convert a column to a row."""
    return transpose_rows(rows) if len(rows[0]) == 1 else rows


def get_shape(rows: Rows[object]) -> tuple[int, int]:
    return len(rows), len(rows[0])


def flatten_rows[Entry](rows: Rows[Entry]) -> list[Entry]:
    return [entry for row in rows for entry in row]


def compute_norm(rows: Rows[Decimal]) -> Decimal:
    return sum((entry * entry for entry in flatten_rows(rows)), Decimal(0)).sqrt()


def get_noise_limit(key: Rows[Decimal]) -> Decimal:
    return min(max(map(abs, flatten_rows(key))) * _RELATIVE_NOISE, _MAX_NOISE)


def compute_tolerances(
    key: Rows[Decimal], tolerance: Tolerance, up_to: Equivalence
) -> Rows[Decimal]:
    """Return the absolute tolerance of each entry.

    With `up_to="scale"`, an absolute `tolerance` applies to the key at unit length, so that the
    verdict depends on the scale of neither the key nor the response.
    """
    scale = compute_norm(key) if up_to == "scale" and not tolerance.is_percentage else 1
    return tuple(tuple(scale * tolerance.get_absolute(entry) for entry in row) for row in key)


class MatrixKey(NamedTuple):
    rows: Rows[Decimal]  # A vector is one row.
    tolerances: Rows[Decimal]  # Absolute and inclusive.
    up_to: Equivalence = ""

    def has_same_shape(self, value: Numbers) -> bool:
        return get_shape(normalize_vector(_convert_rows(value))) == get_shape(self.rows)

    def is_accepted(self, value: Numbers) -> bool:
        if not self.has_same_shape(value):
            return False
        if self.up_to == "scale":
            return self._is_multiple(value)
        return not self.find_incorrect_indices(value)

    def find_incorrect_indices(self, value: Numbers) -> list[int]:
        """Return indices in row-major order, for the allowed sign that gives the fewest."""
        entries = list(self._iter_bounded_entries(value))
        candidates = (
            [i for i, (entry, low, high) in enumerate(entries) if not low <= sign * entry <= high]
            for sign in ((1, -1) if self.up_to else (1,))
        )
        return min(candidates, key=len)

    def _iter_bounded_entries(
        self, value: Numbers
    ) -> Iterator[tuple[Fraction, Fraction, Fraction]]:
        """Yield each entry of `value` with the lowest and highest number that is accepted."""
        noise_limit = Fraction(get_noise_limit(self.rows))
        for entry, key, tolerance in zip(
            flatten_rows(_convert_rows(value)),
            flatten_rows(self.rows),
            flatten_rows(self.tolerances),
            strict=True,
        ):
            limit = max(get_error_limit(key, tolerance), noise_limit)
            yield entry, Fraction(key) - limit, Fraction(key) + limit

    def _is_multiple(self, value: Numbers) -> bool:
        """Whether one non-zero factor brings every entry of `value` within its bounds."""
        factor_ranges = []
        for entry, low, high in self._iter_bounded_entries(value):
            if entry:
                factor_ranges.append(sorted((low / entry, high / entry)))
            elif not low <= 0 <= high:
                return False
        if not factor_ranges:
            return False
        lowest = max(low for low, _ in factor_ranges)
        highest = min(high for _, high in factor_ranges)
        return lowest <= highest and not lowest <= 0 <= highest


def _convert_rows(value: Numbers) -> Rows[Fraction]:
    return tuple(tuple(map(Fraction, row)) for row in value)
