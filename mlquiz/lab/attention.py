"""Single-head attention and positional encodings. Rows are tokens."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import softmax

type Array = NDArray[np.float64]

WAVELENGTH_BASE = 10_000.0


def attend(
    queries: ArrayLike, keys: ArrayLike, values: ArrayLike, allowed: ArrayLike = True
) -> Array:
    """Scaled dot-product attention; query i attends to key j where `allowed[i, j]` is true."""
    scores = np.inner(queries, keys) / np.sqrt(np.shape(keys)[-1])
    weights = softmax(np.where(allowed, scores, -np.inf), axis=-1)
    return np.asarray(weights @ np.asarray(values))


def rotate(vector: ArrayLike, position: int) -> Array:
    """Apply the rotary embedding: rotate each coordinate pair by `position` times its frequency."""
    pairs = np.reshape(vector, (-1, 2))
    frequencies = WAVELENGTH_BASE ** (-np.arange(len(pairs)) / len(pairs))
    rotated = (pairs[:, 0] + 1j * pairs[:, 1]) * np.exp(1j * position * frequencies)
    return np.column_stack([rotated.real, rotated.imag]).ravel()


def sinusoid(position: int, width: int) -> Array:
    """Return the sinusoidal encoding of `position`: a sine and a cosine per frequency."""
    return rotate(np.tile([0.0, 1.0], width // 2), -position)
