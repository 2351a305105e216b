"""Compares the value of a test's `call` with its `expected` value. It never broadcasts."""

import reprlib
from collections.abc import Mapping, Set
from numbers import Integral, Number
from typing import Any, NamedTuple

import numpy as np

from mlquiz.execution.values import convert_tensor


class ValueTolerance(NamedTuple):
    absolute: float = 0.0
    relative: float = 0.0


_DOUBLE_TOLERANCE, _SINGLE_TOLERANCE = 1e-6, 1e-4
_ROUNDING_ERROR = 1e-12
# Without a limit, a mask value such as -1e9 would hide an error in every other entry.
_MAX_DOUBLE_SCALE, _MAX_SINGLE_SCALE = 1000.0, 100.0
_SEQUENCES = (list, tuple, range)


def find_difference(
    actual: Any, expected: Any, tolerance: ValueTolerance | None = None, path: str = "the result"
) -> str | None:
    """Describe the first difference, or return None if `actual` matches `expected`."""
    actual, expected = convert_tensor(actual), convert_tensor(expected)
    if isinstance(expected, np.ndarray | np.generic) and expected.dtype.kind not in "biufc":
        expected = expected.tolist()
    if tolerance is None and isinstance(actual, Integral) and isinstance(expected, Integral):
        # As floats, two integers above 2**53 could compare equal.
        return None if int(actual) == int(expected) else f"{path} is {actual}, not {expected}"
    if isinstance(expected, np.ndarray | np.generic | Number):
        return _compare_numbers(actual, np.asarray(_convert_numbers(expected)), tolerance, path)
    if isinstance(expected, Mapping):
        if not isinstance(actual, Mapping):
            return _describe_type(actual, "a dict", path)
        if actual.keys() != expected.keys():
            return f"{path} has the keys {reprlib.repr(list(actual))}, not {list(expected)}"
        pairs = [(key, actual[key], value) for key, value in expected.items()]
    elif isinstance(expected, _SEQUENCES):
        is_array = isinstance(actual, np.ndarray) and actual.ndim > 0
        if not (is_array or isinstance(actual, _SEQUENCES)):
            return _describe_type(actual, f"a sequence of length {len(expected)}", path)
        if len(actual) != len(expected):
            return f"{path} has length {len(actual)}, not {len(expected)}"
        pairs = [(index, actual[index], value) for index, value in enumerate(expected)]
    else:
        expected_type = Set if isinstance(expected, Set) else type(expected)
        if not isinstance(actual, expected_type):
            return _describe_type(actual, f"of type {type(expected).__name__}", path)
        return None if expected == actual else f"{path} differs from the expected value"
    differences = (find_difference(a, e, tolerance, f"{path}[{key!r}]") for key, a, e in pairs)
    return next(filter(None, differences), None)


def _convert_numbers(value: Any) -> Any:
    """Convert the tensors and exact numbers in nested sequences to what NumPy can stack."""
    if isinstance(value, _SEQUENCES):
        return [_convert_numbers(item) for item in value]
    if isinstance(value, np.ndarray) and value.dtype.kind == "O":
        return _convert_numbers(value.tolist())
    if isinstance(value, Number) and np.asarray(value).dtype.kind == "O":
        return float(value)  # type: ignore[arg-type]
    return convert_tensor(value)


def _compare_numbers(
    actual: Any, expected: np.ndarray, tolerance: ValueTolerance | None, path: str
) -> str | None:
    description = f"an array of shape {expected.shape}" if expected.ndim else "a number"
    try:
        array = np.asarray(_convert_numbers(actual))
    except ValueError, TypeError, OverflowError:
        return f"{path} is a ragged sequence, not {description}"
    if array.dtype.kind not in "biufc":
        return _describe_type(actual, description, path)
    if array.shape != expected.shape:
        shape = f"has shape {array.shape}" if array.ndim else "is a single number"
        return f"{path} {shape}, but should be {description}"
    is_close = _compare_entries(array, expected, tolerance)
    if is_close.all():
        return None
    index = tuple(np.argwhere(~is_close)[0].tolist()) if expected.ndim else ()
    location = f"{path}[{', '.join(map(str, index))}]" if index else path
    count = f" ({(~is_close).sum()} of {is_close.size} entries differ)" if index else ""
    actual_text, expected_text = (_format_entry(side[index].item()) for side in (array, expected))
    return f"{location} is {actual_text}, not {expected_text}{count}"


def _format_entry(value: complex) -> str:
    return str(value) if isinstance(value, int) else f"{value:.8g}"


def _compare_entries(
    actual: np.ndarray, expected: np.ndarray, tolerance: ValueTolerance | None
) -> np.ndarray:
    """Return a Boolean array that is true where the entries match."""
    absolute, relative = tolerance or _get_default_tolerance(expected)
    # Even a tolerance of 0 allows rounding error. A percentage applies to any nonzero entry.
    limits = np.where(expected == 0, max(absolute, _ROUNDING_ERROR), absolute)
    if tolerance is not None:
        relative = max(relative, _ROUNDING_ERROR)
    return np.asarray(np.isclose(actual, expected, relative, limits, equal_nan=True))


def _get_default_tolerance(expected: np.ndarray) -> ValueTolerance:
    if expected.dtype.kind in "biu":
        return ValueTolerance(1e-9)
    # An entry that cancels to nearly 0 has the rounding error of the largest entry.
    scale = float(np.abs(expected[np.isfinite(expected)]).max(initial=0))
    if expected.dtype in (np.float16, np.float32):
        scale = min(max(scale, 1), _MAX_SINGLE_SCALE)
        return ValueTolerance(_SINGLE_TOLERANCE / 10 * scale, _SINGLE_TOLERANCE)
    scale = min(scale, _MAX_DOUBLE_SCALE)
    return ValueTolerance(_DOUBLE_TOLERANCE / 1000 * scale + _ROUNDING_ERROR, _DOUBLE_TOLERANCE)


def _describe_type(actual: Any, expectation: str, path: str) -> str:
    found = "None" if actual is None else f"of type {type(actual).__name__}"
    return f"{path} is {found}, but should be {expectation}"
