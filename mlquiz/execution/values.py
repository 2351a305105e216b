"""Converts values computed by bank code to JSON-compatible data for the lock."""

import sys
from decimal import Decimal
from math import isfinite
from numbers import Integral, Real
from typing import Any

from numpy import asarray, bool_, generic, isnan, ndarray

MAX_ITEMS = 2000


class SerializationError(Exception):
    """A value exceeds the size limit, or has an unsupported type."""


def convert_tensor(value: Any) -> Any:
    """Return a PyTorch tensor as an array, and any other value unchanged."""
    torch = sys.modules.get("torch")
    if torch is None or not isinstance(value, torch.Tensor):
        return value
    return (value.float() if value.dtype is torch.bfloat16 else value).numpy(force=True)


def serialize_value(value: Any, digits: int, max_items: int = MAX_ITEMS) -> Any:
    """Round floats to `digits` significant digits, to exclude floating-point error from locks."""
    remaining_items = max_items

    def convert_item(item: Any) -> Any:
        nonlocal remaining_items
        remaining_items -= 1
        item = convert_tensor(item)
        if remaining_items < 0 or (isinstance(item, ndarray) and item.size > max_items):
            raise SerializationError(f"it has more than {max_items} items")
        if isinstance(item, ndarray | generic):
            item = item.tolist()
        if item is None or isinstance(item, bool):
            return item
        if isinstance(item, str):
            remaining_items -= len(item) // 10
            return str(item) if remaining_items >= 0 else convert_item(None)
        if isinstance(item, Integral) and abs(int(item)) < 10**300:
            return int(item)
        if isinstance(item, Real | Decimal) and not isinstance(item, Integral):
            number = float(item)
            return float(f"{number:.{digits}g}") + 0.0 if isfinite(number) else str(number)
        if isinstance(item, dict):
            return {str(convert_item(key)): convert_item(entry) for key, entry in item.items()}
        if isinstance(item, set | frozenset):
            return sorted(map(convert_item, item), key=str)
        if isinstance(item, list | tuple | range):
            return [convert_item(entry) for entry in item]
        raise SerializationError(f"type {type(item).__name__} is not supported")

    return convert_item(value)


def is_boolean(value: object) -> bool:
    value = convert_tensor(value)
    is_scalar_array = isinstance(value, ndarray) and value.shape == () and value.dtype == bool
    return is_scalar_array or isinstance(value, bool | bool_)


def has_nan(value: Any, max_depth: int = 4) -> bool:
    value = convert_tensor(value)
    if isinstance(value, ndarray | generic):
        if value.dtype.kind != "O":
            return value.dtype.kind in "fc" and bool(isnan(asarray(value)).any())
        value = value.tolist()
    if isinstance(value, float | complex):
        return value != value
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple | set) and max_depth:
        return any(has_nan(item, max_depth - 1) for item in value)
    return False
