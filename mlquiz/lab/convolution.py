"""Convolution and pooling of one image, with shape (channels, height, width)."""

from collections.abc import Callable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray

type Array = NDArray[np.float64]


def patches(
    image: ArrayLike, size: int, stride: int = 1, padding: int = 0, dilation: int = 1
) -> Array:
    """Return a square kernel's receptive fields: (rows, columns, channels, size, size)."""
    border = (padding, padding)
    padded = np.pad(np.asarray(image, dtype=float), [(0, 0), border, border])
    span = dilation * (size - 1) + 1
    windows = sliding_window_view(padded, (len(padded), span, span))[0]
    return np.asarray(windows[::stride, ::stride, :, ::dilation, ::dilation])


def conv2d(
    image: ArrayLike, kernels: ArrayLike, stride: int = 1, padding: int = 0, dilation: int = 1
) -> Array:
    """Cross-correlate `image` with `kernels` of shape (outputs, channels, size, size)."""
    weights = np.asarray(kernels, dtype=float)
    receptive_fields = patches(image, weights.shape[-1], stride, padding, dilation)
    return np.asarray(np.einsum("rcijk,oijk->orc", receptive_fields, weights))


def pool(image: ArrayLike, size: int, reduce: Callable[..., Array] = np.max) -> Array:
    """Apply `reduce` to each channel's non-overlapping `size` by `size` windows."""
    return reduce(patches(image, size, stride=size), axis=(3, 4)).transpose(2, 0, 1)
