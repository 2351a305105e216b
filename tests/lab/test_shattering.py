from math import comb

import numpy as np
import pytest

from mlquiz.lab.shattering import (
    count_labellings,
    count_linear_labellings,
    largest_shattered,
    linearly_separable,
)

SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]


@pytest.mark.parametrize(
    ("points", "signs", "expected"),
    [
        (SQUARE, [-1, -1, -1, 1], True),
        (SQUARE, [-1, 1, 1, -1], False),
        (SQUARE, [1, 1, 1, 1], True),
        ([[5], [6]], [1, -1], True),
        ([[5], [5]], [1, -1], False),
        ([[0, 0], [1, 1], [2, 2]], [1, -1, 1], False),
    ],
)
def test_linearly_separable_classifies_known_configurations(points, signs, expected):
    assert linearly_separable(points, signs) is expected


@pytest.mark.parametrize(("n", "d"), [(1, 2), (3, 1), (3, 2), (4, 2), (6, 2), (6, 3)])
def test_count_linear_labellings_matches_cover_theorem(n, d):
    points = np.random.default_rng(0).normal(size=(n, d))
    assert count_linear_labellings(points) == 2 * sum(comb(n - 1, i) for i in range(d + 1))


@pytest.mark.parametrize("max_size", range(6))
def test_count_labellings_attains_sauer_bound_for_bounded_subsets(max_size):
    table = [row for row in np.ndindex((2,) * 5) if sum(row) <= max_size]
    assert largest_shattered(table) == max_size
    assert count_labellings(table + table) == sum(comb(5, i) for i in range(max_size + 1))


def test_largest_shattered_requires_only_one_shattered_subset():
    assert largest_shattered([[0, *corner] for corner in SQUARE]) == 2
