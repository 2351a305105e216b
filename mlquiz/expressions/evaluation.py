"""Evaluates an expression at a point. Every value is a 2-D array, and a scalar is 1 × 1."""

import math
from collections.abc import Callable, Mapping
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mlquiz.expressions.nodes import Node

type Array = NDArray[np.float64]
type Point = Mapping[str, Array]  # The value of each variable and size name.

# About 10,000 times the rounding error of one operation.
_NOISE = 1e-12


def _multiply_arrays(left: Array, right: Array) -> Array:
    return left * right if 1 in (left.size, right.size) else left @ right


def _raise_entries(base: Array, exponent: Array) -> Array:
    """An exponent within rounding error of an integer is that integer, for a negative base."""
    rounded = np.round(exponent)
    is_integer = (abs(exponent - rounded) < 1e-9) & (base < 0)
    return np.asarray(base ** np.where(is_integer, rounded, exponent))


def _raise_matrix(base: Array, exponent: Array) -> Array:
    if base.size == 1:
        return _raise_entries(base, exponent)
    if abs(value := exponent.item()) < 1e6 and abs(value - round(value)) < 1e-9:
        return np.linalg.matrix_power(base, round(value))
    eigenvalues, eigenvectors = np.linalg.eig(base)
    result = (eigenvectors * eigenvalues.astype(complex) ** value) @ np.linalg.inv(eigenvectors)
    is_real = abs(result.imag).max() <= 1e-9 * abs(result).max()
    return np.asarray(result.real if is_real else base * np.nan)


def _compute_softmax(value: Array) -> Array:
    """A matrix is normalized by rows."""
    axis = 0 if value.shape[1] == 1 else 1
    weights = np.exp(value - value.max(axis=axis, keepdims=True))
    return np.asarray(weights / weights.sum(axis=axis, keepdims=True))


def _compute_factorial(value: float) -> float:
    return math.gamma(value + 1) if value > -1 else math.nan


def _build_norm(order: float) -> Callable[[Array], Any]:
    return lambda value: np.linalg.norm(value.ravel() if 1 in value.shape else value, order)


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(np, name) for name in "exp log log2 log10 sqrt abs sign sum mean".split()},
    **{name: getattr(np, name) for name in "sin cos tan sinh cosh tanh".split()},
    **{name: getattr(np, name) for name in "add subtract divide transpose".split()},
    "negate": np.negative,
    "multiply": _multiply_arrays,
    "hadamard": np.multiply,
    "power": _raise_matrix,
    "entry_power": _raise_entries,
    "inv": np.linalg.inv,
    "det": np.linalg.det,
    "tr": np.trace,
    "diag": lambda value: np.diagflat(value) if 1 in value.shape else np.diag(value)[:, None],
    "norm": np.linalg.norm,
    "norm_1": _build_norm(1),
    "norm_2": _build_norm(2),
    "norm_inf": _build_norm(np.inf),
    "max": lambda value, other=None: value.max() if other is None else np.maximum(value, other),
    "min": lambda value, other=None: value.min() if other is None else np.minimum(value, other),
    "relu": lambda value: np.maximum(value, 0),
    "sigmoid": lambda value: 1 / (1 + np.exp(-value)),
    "softplus": lambda value: np.logaddexp(0, value),
    "softmax": _compute_softmax,
    "factorial": np.vectorize(_compute_factorial, otypes=[float]),
}


class Estimate(NamedTuple):
    value: Array
    error: Array  # A generous bound on each entry's rounding error. Infinite if there is none.


def _evaluate_node(node: Node, point: Point, perturb: Callable[[Array], Array]) -> Array:
    match node.operator:
        case "name":
            return point[node.text]
        case "number":
            return np.array([[float(node.text)]])
        case "constant":
            return np.array([[getattr(math, node.text)]])
        case "identity":
            size = node.shape[0]
            return np.eye(size if isinstance(size, int) else int(point[size].item()))
    operands = [_evaluate_node(operand, point, perturb) for operand in node.operands]
    return perturb(np.atleast_2d(_FUNCTIONS[node.operator](*operands)))


def _evaluate_with_noise(node: Node, point: Point, noise: float) -> Array | None:
    """Scale each intermediate entry by about `1 ± noise`. Return None on overflow or underflow."""
    rng = Random(0) if noise else None

    def perturb_entries(value: Array) -> Array:
        if rng is None:
            return value
        factors = [1 + noise * rng.uniform(-1, 1) for _ in range(value.size)]
        return value * np.array(factors).reshape(value.shape)

    try:
        with np.errstate(over="raise", under="raise", divide="ignore", invalid="ignore"):
            return _evaluate_node(node, point, perturb_entries)
    except FloatingPointError, OverflowError:
        return None
    except np.linalg.LinAlgError:
        return np.array([[np.nan]])


def estimate_value(node: Node, point: Point) -> Estimate:
    """`node` must have a valid shape. Where it is undefined, the value is not finite."""
    value = _evaluate_with_noise(node, point, 0)
    if value is None:
        return Estimate(np.array([[np.inf]]), np.array([[np.inf]]))
    perturbed = [_evaluate_with_noise(node, point, noise) for noise in (_NOISE, -_NOISE)]
    finite = [item for item in perturbed if item is not None and np.isfinite(item).all()]
    if not np.isfinite(value).all():
        # If a perturbed value is finite, rounding caused it, as in log(1 - sigmoid(40)).
        return Estimate(value, np.full(value.shape, np.inf if finite else 0.0))
    with np.errstate(all="ignore"):
        return Estimate(value, np.max([0 * value, *(abs(item - value) for item in finite)], axis=0))
