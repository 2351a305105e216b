"""Exhaustive search for the labellings that a hypothesis class realises on a set of points."""

from itertools import combinations, product

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import linprog

_SOLVED, _INFEASIBLE = 0, 2


def linearly_separable(points: ArrayLike, signs: ArrayLike) -> bool:
    """Return whether an affine hyperplane strictly separates `points` by their `signs` (±1)."""
    rows = np.asarray(points, dtype=float)
    signed_rows = np.column_stack([rows, np.ones(len(rows))]) * np.asarray(signs)[:, None]
    # Any strict separator can be scaled up until every margin is at least 1.
    solution = linprog(
        np.zeros(signed_rows.shape[1]),
        A_ub=-signed_rows,
        b_ub=-np.ones(len(rows)),
        bounds=(None, None),
    )
    if solution.status not in (_SOLVED, _INFEASIBLE):
        raise ArithmeticError(solution.message)
    return bool(solution.status == _SOLVED)


def count_linear_labellings(points: ArrayLike) -> int:
    """Count the labellings of `points` (one or more rows) that affine classifiers realise."""
    rows = np.asarray(points, dtype=float)
    # Negating a classifier flips every label, so fix the first label and double the count.
    remaining_signs = product((1, -1), repeat=len(rows) - 1)
    return 2 * sum(linearly_separable(rows, (1, *signs)) for signs in remaining_signs)


def count_labellings(predictions: ArrayLike) -> int:
    """Count the distinct rows of `predictions`, which has shape (hypotheses, points)."""
    return len({row.tobytes() for row in np.asarray(predictions, dtype=bool)})


def largest_shattered(predictions: ArrayLike) -> int:
    """Return the size of the largest set of points (columns) that the hypotheses (rows) shatter."""
    table = np.asarray(predictions, dtype=bool)
    columns = range(table.shape[1])
    size = 0
    # Every subset of a shattered set is shattered, so the first size to fail ends the search.
    while any(
        count_labellings(table[:, column_subset]) == 2 ** len(column_subset)
        for column_subset in combinations(columns, size + 1)
    ):
        size += 1
    return size
