"""Gram matrices of candidate kernels, and explicit feature maps of valid kernels."""

from collections.abc import Callable
from functools import reduce

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Floats = NDArray[np.float64]


def gram(kernel: Callable[[Floats, Floats], float], points: ArrayLike) -> Floats:
    """Return the matrix of `kernel` evaluated on every pair of rows of `points`."""
    rows = np.asarray(points, dtype=np.float64)
    return np.array([[kernel(x, z) for z in rows] for x in rows], dtype=np.float64)


def smallest_eigenvalue(matrix: Floats) -> float:
    """Return the least eigenvalue of the symmetric part: negative iff cᵀKc < 0 for some c."""
    return float(np.linalg.eigvalsh((matrix + matrix.T) / 2)[0])


def polynomial_features(point: ArrayLike, degree: int, shift: float) -> Floats:
    """Return features whose inner product is (x·z + shift) ** degree, for `shift` >= 0."""
    extended = np.append(np.asarray(point, dtype=np.float64), np.sqrt(shift))
    return np.asarray(reduce(np.kron, [extended] * degree), dtype=np.float64)
