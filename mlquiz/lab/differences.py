"""Derivatives by central differences, for gradient checking."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray


def numerical_gradient(
    function: Callable[[NDArray[np.float64]], ArrayLike], at: ArrayLike, step: float = 1e-6
) -> NDArray[np.float64]:
    """Return the Jacobian of `function` at the point `at`, with the output axes first."""
    point = np.array(at, dtype=float)
    perturbations = step * np.eye(point.size).reshape(point.size, *point.shape)
    differences = [
        np.asarray(function(point + perturbation)) - np.asarray(function(point - perturbation))
        for perturbation in perturbations
    ]
    jacobian = np.stack(differences, axis=-1) / (2 * step)
    return np.asarray(jacobian.reshape(jacobian.shape[:-1] + point.shape), dtype=float)
