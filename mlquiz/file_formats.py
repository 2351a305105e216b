"""Conventions that the readers and writers of files share."""

from collections.abc import Mapping
from pathlib import Path
from typing import SupportsFloat
lazy from decimal import Decimal

# Suffix of an exported category that holds the twins or variants of one question.
VARIANT_CATEGORY_SUFFIX = " (draw one)"


def infer_format(path: Path, extensions: Mapping[str, tuple[str, ...]]) -> str | None:
    """Return the first format name in `extensions` that matches the file name of `path`."""
    file_name = path.name.lower()
    return next(
        (name for name, suffixes in extensions.items() if file_name.endswith(suffixes)), None
    )


def format_decimal(value: Decimal) -> str:
    """Format `value` without an exponent, which some LMS parsers reject."""
    return format(value, "f")


def serialize_number(value: SupportsFloat) -> int | float:
    """Return a JSON number, which is an integer if `value` is whole."""
    number = float(value)
    return int(number) if number.is_integer() else number
