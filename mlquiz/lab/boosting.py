"""Gradient boosting, vectorised over samples for estimating its bias and variance."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def boosted_stumps(targets: ArrayLike, rounds: int, rate: float) -> NDArray[np.float64]:
    """Squared-error fits after 0, 1, ..., `rounds` stumps, indexed by round, sample and input.

    Each row of `targets` is one sample, observed at distinct, increasing values of a single input.
    """
    samples = np.asarray(targets, dtype=float)
    input_count = samples.shape[1]
    left_sizes = np.arange(1, input_count)
    fits = [np.repeat(samples.mean(axis=1, keepdims=True), input_count, axis=1)]
    for _ in range(rounds):
        # The residuals sum to zero, so the right leaf's sum is the negative of the left leaf's.
        left_sums = (samples - fits[-1]).cumsum(axis=1)[:, :-1]
        best_split = (left_sums**2 / (left_sizes * (input_count - left_sizes))).argmax(
            axis=1, keepdims=True
        )
        left_sum, left_size = (
            np.take_along_axis(left_sums, best_split, axis=1),
            left_sizes[best_split],
        )
        stump = np.where(
            np.arange(input_count) < left_size,
            left_sum / left_size,
            -left_sum / (input_count - left_size),
        )
        fits.append(fits[-1] + rate * stump)
    return np.stack(fits)
