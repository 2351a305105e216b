"""The classic perceptron, run until it converges or its weights cycle."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray


@dataclass(frozen=True)
class PerceptronRun:
    weights: NDArray[np.float64]
    stopped: bool  # False means that the weights entered a cycle.


def run_perceptron(inputs: ArrayLike, labels: ArrayLike) -> PerceptronRun:
    """Iterate over the rows in order from zero weights, with labels of ±1 and no separate bias.

    `inputs` must be integers. The weights then stay in a finite set, so a run that does not
    converge must cycle, and this function always terminates.
    """
    signed_inputs = np.asarray(inputs, dtype=float) * np.asarray(labels)[:, None]
    if not np.array_equal(signed_inputs, signed_inputs.round()):
        raise ValueError("inputs must be integers for cycle detection")
    weights = np.zeros(signed_inputs.shape[1])
    visited_weights: set[bytes] = set()
    while weights.tobytes() not in visited_weights:
        visited_weights.add(weights.tobytes())
        if (signed_inputs @ weights > 0).all():
            return PerceptronRun(weights, stopped=True)
        for row in signed_inputs:
            if row @ weights <= 0:
                weights = weights + row
    return PerceptronRun(weights, stopped=False)
