"""Greedy and exhaustive searches over subsets of feature columns."""

from collections.abc import Callable
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

type Subset = tuple[int, ...]
type Loss = Callable[[Subset], float]


def training_rss(inputs: NDArray[np.float64], targets: NDArray[np.float64], kept: Subset) -> float:
    """Return the residual sum of squares of least squares on columns `kept` and an intercept."""
    design = np.column_stack([np.ones(len(targets)), inputs[:, list(kept)]])
    residuals = targets - design @ np.linalg.lstsq(design, targets)[0]
    return float(residuals @ residuals)


def forward_selection(loss: Loss, columns: int, size: int) -> Subset:
    """From the empty set, add the column that minimises `loss` until `size` are selected."""
    subset: Subset = ()
    while len(subset) < size:
        candidates = (tuple(sorted((*subset, j))) for j in range(columns) if j not in subset)
        subset = min(candidates, key=loss)
    return subset


def backward_elimination(loss: Loss, columns: int, size: int) -> Subset:
    """From all columns, remove the one whose removal minimises `loss` until `size` remain."""
    subset = tuple(range(columns))
    while len(subset) > size:
        subset = min(combinations(subset, len(subset) - 1), key=loss)
    return subset


def best_subset(loss: Loss, columns: int, size: int) -> Subset:
    """Return the subset of `size` columns that minimises `loss`, by exhaustive search."""
    return min(combinations(range(columns), size), key=loss)
