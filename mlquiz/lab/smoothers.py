"""Exact bias and variance of linear smoothers: models whose fitted values are `smoother @ y`."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray


@dataclass(frozen=True)
class Errors:
    """Expectations over the noise, averaged over the training inputs."""

    squared_bias: float
    variance: float
    training: float
    test: float  # With independently resampled targets at the same inputs.


def polynomial_smoother(x: ArrayLike, degree: int) -> NDArray[np.float64]:
    """Return the hat matrix of unpenalised least squares on 1, x, ..., x**degree."""
    design = np.vander(np.asarray(x, dtype=float), degree + 1)
    return np.asarray(design @ np.linalg.pinv(design), dtype=np.float64)


def neighbour_smoother(x: ArrayLike, k: int) -> NDArray[np.float64]:
    """Return the smoother matrix of 1-D k-NN regression. Ties resolve to the lower index."""
    inputs = np.asarray(x, dtype=float)
    neighbour_indices = np.argsort(np.abs(inputs[:, None] - inputs), axis=1, kind="stable")[:, :k]
    smoother = np.zeros((len(inputs), len(inputs)))
    np.put_along_axis(smoother, neighbour_indices, 1 / k, axis=1)
    return smoother


def expected_errors(smoother: ArrayLike, signal: ArrayLike, noise_variance: float) -> Errors:
    """Return the errors when targets are `signal` plus uncorrelated noise of mean zero."""
    weights, true_values = np.asarray(smoother, dtype=float), np.asarray(signal, dtype=float)
    n = len(true_values)
    squared_bias = float(np.mean((weights @ true_values - true_values) ** 2))
    variance = noise_variance * float(np.sum(weights**2)) / n
    residual_variance = noise_variance * float(np.sum((np.eye(n) - weights) ** 2)) / n
    return Errors(
        squared_bias=squared_bias,
        variance=variance,
        training=squared_bias + residual_variance,
        test=squared_bias + variance + noise_variance,
    )
