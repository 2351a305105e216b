"""Decides whether a response equals a key, by evaluating both at seeded points."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from mlquiz.expressions.errors import ExpressionError
from mlquiz.expressions.evaluation import Array, Estimate, Point, estimate_value
from mlquiz.expressions.nodes import Node, set_identity_size
from mlquiz.expressions.sampling import draw_point
from mlquiz.expressions.variables import Shape, Variable, is_square

RELATIVE_TOLERANCE = 1e-6
POINT_COUNT = 32  # Of the ordinary points, which `verify` also uses.
_WIDE_POINT_COUNT = 64
_MIN_AGREEMENT_COUNT = 30
_MAX_DRAW_COUNT = 1500


class Sample(NamedTuple):
    point: Point
    key: Estimate


class Counterexample(NamedTuple):
    point: Point
    expected: Array
    actual: Array


class ShapeMismatch(NamedTuple):
    expected: Shape
    actual: Shape


class InvalidShapes(NamedTuple):
    reason: str


type Difference = Counterexample | ShapeMismatch | InvalidShapes


def _is_well_conditioned(estimate: Estimate) -> bool:
    value, error = estimate
    return bool(np.isfinite(value).all() and error.max() <= 1e-7 * abs(value).max())


def _iter_samples(key: Node, variables: tuple[Variable, ...], is_wide: bool) -> Iterator[Sample]:
    for seed in range(_MAX_DRAW_COUNT):
        point = draw_point(variables, seed, is_wide)
        if _is_well_conditioned(estimate := estimate_value(key, point)):
            yield Sample(point, estimate)


@lru_cache(maxsize=32)
def draw_samples(key: Node, variables: tuple[Variable, ...]) -> tuple[Sample, ...]:
    """Return `POINT_COUNT` ordinary points, then the wide ones, at which `key` is reliable."""
    samples = tuple(islice(_iter_samples(key, variables, is_wide=False), POINT_COUNT))
    if len(samples) < POINT_COUNT:
        raise ExpressionError(
            f"The key is finite and well-conditioned at only {len(samples)} of "
            f"{_MAX_DRAW_COUNT} points, and {POINT_COUNT} are needed."
        )
    return *samples, *islice(_iter_samples(key, variables, is_wide=True), _WIDE_POINT_COUNT)


def _compare_estimates(key: Estimate, response: Estimate) -> bool | None:
    """Return whether they are equal, or None if the response's rounding error hides that."""
    if not np.isfinite(response.value).all():
        return None if np.isinf(response.error).any() else False
    with np.errstate(all="ignore"):
        excess = abs(response.value - key.value) - RELATIVE_TOLERANCE * abs(key.value) - key.error
    if (excess > response.error).any():
        return False
    # Equal values need only exclude a total loss of precision, as in (1e20 + x) - 1e20.
    max_relative_error = 1e-2 if (excess <= 0).all() else RELATIVE_TOLERANCE
    return (
        True if response.error.max() <= max_relative_error * (abs(key.value).max() or 1) else None
    )


def find_shape_difference(key: Node, response: Node) -> Difference | None:
    if response.shape_error:
        return InvalidShapes(response.shape_error)
    if is_square(key.shape):
        response = set_identity_size(response, key.shape[0])
    is_compatible = response.shape == key.shape or key.is_zero or response.is_zero
    return None if is_compatible else ShapeMismatch(key.shape, response.shape)


@lru_cache(maxsize=64)
def find_difference(
    key: Node, response: Node, variables: tuple[Variable, ...]
) -> Difference | None:
    """Return None if `response` is equivalent to `key` wherever `key` is defined."""
    if difference := find_shape_difference(key, response):
        return difference
    response = set_identity_size(response, key.shape[0])
    samples = draw_samples(key, variables)
    agreement_count, undecided = 0, None
    for point, expected in samples:
        actual = estimate_value(response, point)
        counterexample = Counterexample(point, expected.value, actual.value)
        is_equal = _compare_estimates(expected, actual)
        if is_equal is False:
            return _find_simple_counterexample(key, response, samples) or counterexample
        if is_equal:
            agreement_count += 1
        else:
            undecided = undecided or counterexample
    return None if agreement_count >= _MIN_AGREEMENT_COUNT else undecided


def _find_simple_counterexample(
    key: Node, response: Node, samples: tuple[Sample, ...]
) -> Counterexample | None:
    """Return one with few entries of two significant digits, which can be checked on paper.

    A verdict never depends on these points, since a rounded one may be a removable singularity.
    """
    for sample in sorted(samples, key=lambda item: sum(v.size for v in item.point.values())):
        if _compare_estimates(sample.key, estimate_value(response, sample.point)) is not False:
            continue
        point = {name: _round_entries(value) for name, value in sample.point.items()}
        expected, actual = estimate_value(key, point), estimate_value(response, point)
        if _is_well_conditioned(expected) and _compare_estimates(expected, actual) is False:
            return Counterexample(point, expected.value, actual.value)
    return None


def _round_entries(value: Array) -> Array:
    return np.array([float(f"{entry:.2g}") for entry in value.flat]).reshape(value.shape)
