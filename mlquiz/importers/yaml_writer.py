"""Serializes a bank as readable YAML: plain scalars where they are safe, and no escapes."""

import re
from decimal import Decimal

from mlquiz.file_formats import format_decimal
from mlquiz.importers.fields import Fields

_PLAIN_SCALAR = re.compile(r"(?:[^\W\d_]|[$(])(?:[^:#\n\t]|:(?=\S))*(?<!\s)")
_KEYWORDS = {"true", "false", "yes", "no", "on", "off", "y", "n", "null"}
_MAX_INLINE_LENGTH = 72


def format_header(course: str, topic: str) -> str:
    return f"course: {_format_scalar(course)}\ntopic: {_format_scalar(topic)}\n\nquestions:\n"


def format_question(fields: Fields) -> str:
    return _format_list_item(fields, "  ")


def _format_list_item(item: Fields | str, indent: str) -> str:
    if isinstance(item, str):
        return f"{indent}-{_format_value(item, indent)}"
    field_indent = f"{indent}  "
    lines = "".join(
        f"{field_indent}{name}:{_format_value(value, field_indent)}" for name, value in item.items()
    )
    return f"{indent}- {lines.lstrip()}"


def _format_value(value: object, indent: str) -> str:
    if isinstance(value, bool):
        return " true\n" if value else " false\n"
    if isinstance(value, Decimal):
        return f" {format_decimal(value) if abs(value.adjusted()) < 16 else value}\n"
    if isinstance(value, tuple):
        return f" [{', '.join(map(_format_scalar, value))}]\n"
    if isinstance(value, list):
        return "\n" + "".join(_format_list_item(item, f"{indent}  ") for item in value)
    text = str(value)
    is_short = "\n" not in text and len(text) <= _MAX_INLINE_LENGTH
    if is_short and (_is_plain_scalar(text) or "'" not in text):
        return f" {_format_scalar(text)}\n"
    return " |\n" + "".join(f"{indent}  {line}\n" if line else "\n" for line in text.split("\n"))


def _format_scalar(text: str) -> str:
    return text if _is_plain_scalar(text) else f"'{text}'"


def _is_plain_scalar(text: str) -> bool:
    return bool(_PLAIN_SCALAR.fullmatch(text)) and text.lower() not in _KEYWORDS
