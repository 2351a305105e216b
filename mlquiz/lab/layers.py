"""Forward passes of common layers. Rows are examples, and no layer has a learned gain or shift."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import log_softmax

type Array = NDArray[np.float64]


def relu(x: ArrayLike) -> Array:
    return np.asarray(np.maximum(x, 0.0))


def cross_entropy(logits: ArrayLike, labels: ArrayLike) -> float:
    """Return the mean negative log-likelihood of `labels` under softmax(`logits`), in nats."""
    log_probabilities = log_softmax(np.asarray(logits, dtype=float), axis=1)
    rows = np.arange(len(log_probabilities))
    return float(-log_probabilities[rows, np.asarray(labels)].mean())


def rms_norm(x: ArrayLike) -> Array:
    """Scale the last axis to a root mean square of 1. No epsilon, so invariances are exact."""
    values = np.asarray(x, dtype=float)
    return np.asarray(values / np.sqrt((values**2).mean(axis=-1, keepdims=True)))


def layer_norm(x: ArrayLike) -> Array:
    """Standardise each example over its features."""
    values = np.asarray(x, dtype=float)
    return rms_norm(values - values.mean(axis=-1, keepdims=True))


def batch_norm(x: ArrayLike) -> Array:
    """Standardise each feature over the batch, as in training mode."""
    return layer_norm(np.transpose(x)).T
