"""Draws the seeded points at which expressions are compared."""

import math
from collections.abc import Sequence
from functools import lru_cache
from random import Random

import numpy as np

from mlquiz.expressions.evaluation import Array, Point
from mlquiz.expressions.variables import Variable, list_size_names

_DEFAULT_BOUNDS = (-2.0, 2.0)
_DEFAULT_EIGENVALUE_BOUNDS = (0.3, 3.0)
# In a wide point, each scalar without a range is scaled by one of these.
_SCALAR_SCALES = (0.05, 1, 3, 6, 12)
_ARRAY_SCALES = (0.1, 1, 3)


@lru_cache(maxsize=1024)
def draw_point(variables: tuple[Variable, ...], seed: int, is_wide: bool = False) -> Point:
    """A wide point also has small and large values, and values near the ends of a range."""
    rng = Random(2 * seed + is_wide)
    sizes = _draw_sizes(variables, rng)
    point = {name: np.array([[float(size)]]) for name, size in sizes.items()}
    for variable in variables:
        if variable.name not in sizes:
            rows, columns = (
                size if isinstance(size, int) else sizes[size] for size in variable.shape
            )
            point[variable.name] = _draw_value(variable, (rows, columns), rng, is_wide)
    return point


def _draw_sizes(variables: Sequence[Variable], rng: Random) -> dict[str, int]:
    """Sizes differ from each other unless their declared ranges prevent it."""
    names = list_size_names(variables)
    bounds_by_name = {variable.name: variable.bounds for variable in variables}
    sizes: dict[str, int] = {}
    for name in names:
        lower, upper = bounds_by_name.get(name) or (2, 4 + len(names))
        candidates = range(math.ceil(lower), math.floor(upper) + 1)
        unused = [size for size in candidates if size not in sizes.values()]
        sizes[name] = rng.choice(unused or candidates)
    return sizes


def _draw_value(variable: Variable, shape: tuple[int, int], rng: Random, is_wide: bool) -> Array:
    def draw_entries(bounds: tuple[float, float], count: int) -> Array:
        fractions = np.array([rng.random() for _ in range(count)])
        if is_wide and variable.bounds:
            fractions = np.sin(fractions * np.pi / 2) ** 2
        return bounds[0] + (bounds[1] - bounds[0]) * fractions

    entry_count = shape[0] * shape[1]
    if variable.is_positive_definite:
        basis = np.linalg.qr(draw_entries(_DEFAULT_BOUNDS, entry_count).reshape(shape)).Q
        eigenvalues = draw_entries(variable.bounds or _DEFAULT_EIGENVALUE_BOUNDS, shape[0])
        value = (basis * eigenvalues) @ basis.T
    else:
        value = draw_entries(variable.bounds or _DEFAULT_BOUNDS, entry_count).reshape(shape)
        if is_wide and not variable.bounds:
            value *= rng.choice(_ARRAY_SCALES if variable.dimensions else _SCALAR_SCALES)
    if variable.is_symmetric or variable.is_positive_definite:
        value = np.triu(value) + np.triu(value, 1).T
    return np.asarray(value)
