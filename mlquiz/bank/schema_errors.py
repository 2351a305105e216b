"""Converts pydantic's validation errors to diagnostics."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, ValidationError

from mlquiz.bank.file_model import BANK_FORMAT
from mlquiz.errors import suggest_names
from mlquiz.execution.requests import FieldPath
from mlquiz.questions.diagnostics import FieldDiagnostic
from mlquiz.questions.field_roles import describe_fields

# The description of the expected type, and the remedy, by pydantic's error type.
_TYPE_ERRORS = {
    "string_type": ("text", "If it starts with [ or {, or contains `: `, put it in single quotes."),
    "bool_type": ("true or false", "Write `true` or `false`."),
    "bool_parsing": ("true or false", "Write `true` or `false`."),
    "int_type": ("an integer", "Write an integer."),
    "int_parsing": ("an integer", "Write an integer."),
    "list_type": ("a list", "Begin each item on its own line with `- `."),
    "tuple_type": ("a list", "Begin each item on its own line with `- `."),
    "dict_type": ("a mapping", "Write `name: value` pairs."),
    "model_type": ("a mapping", "Write its fields as `name: value`."),
}


def convert_validation_error(
    error: ValidationError, model: type[BaseModel]
) -> Iterator[FieldDiagnostic]:
    details = error.errors(include_url=False)
    suggested_paths: set[FieldPath] = set()
    for detail in details:
        if detail["type"] == "extra_forbidden":
            *parents, name = detail["loc"]
            valid_names = _list_field_names(model, tuple(parents))
            remedy = suggest_names(str(name), valid_names)
            suggested_paths |= {
                (*parents, field) for field in valid_names if f"mean {field}" in remedy
            }
            if detail["input"] == "":
                remedy = "If a comma split a text, put that text in quotes."
            yield FieldDiagnostic(
                detail["loc"], "unknown-field", f"there is no field `{name}` here", remedy
            )
    for detail in details:
        path = tuple(part for part in detail["loc"] if part != "[key]")
        if detail["type"] == "missing":
            if path not in suggested_paths:
                remedy = "Add it." if path[-1] != "with" else "Add it; `with: ''` deletes the text."
                yield FieldDiagnostic(
                    path, "missing-field", f"`{path[-1]}` is missing or empty", remedy
                )
        elif detail["type"] == "too_short" and detail["input"] and _has_invalid_item(path, details):
            continue
        elif detail["type"] != "extra_forbidden":
            yield FieldDiagnostic(path, "bad-value", *_describe_invalid_value(detail, path))


def _has_invalid_item(path: FieldPath, details: list[Any]) -> bool:
    """pydantic omits invalid items from a list's length, and then reports `too_short`."""
    return any(
        detail["loc"][: len(path)] == path and len(detail["loc"]) > len(path) for detail in details
    )


def _describe_invalid_value(detail: Any, path: FieldPath) -> tuple[str, str]:
    error_type, value, context = detail["type"], detail["input"], detail.get("ctx", {})
    field = next((part for part in reversed(path) if isinstance(part, str)), "it")
    name = f"`{field}`" if path and isinstance(path[-1], str) else f"each item of `{field}`"
    actual = f"'{value[:40]}'" if isinstance(value, str) else "a list"
    actual = "a mapping" if isinstance(value, dict) else actual
    if error_type in _TYPE_ERRORS:
        expected, remedy = _TYPE_ERRORS[error_type]
        if error_type == "model_type" and field == "options":
            remedy = "Write `- text: ...`, and `correct: true` under the correct option."
        return f"{name} must be {expected}, not {actual}", remedy
    if error_type == "value_error":
        message, _, remedy = str(context["error"]).partition("\n")
        return message, remedy
    if error_type == "literal_error":
        valid_values = filter(None, context["expected"].split("'")[1::2])
        return f"{name} cannot be {actual}", suggest_names(str(value), list(valid_values))
    if error_type == "string_pattern_mismatch" and value.strip():
        separator_note = ", with / between levels" if field == "topic" else ""
        return (
            f"{name} cannot be {actual}",
            f"Use letters, digits and hyphens{separator_note}; no spaces.",
        )
    if error_type == "string_pattern_mismatch":
        return f"{name} is empty", "Give it a value."
    if error_type == "too_short":
        return f"{name} needs at least {context['min_length']}", "Add more items."
    if field == "format":
        return f"this mlquiz reads format {BANK_FORMAT}, not {value}", "Upgrade mlquiz."
    return f"{name}: {detail['msg']}", "Correct it; `mlquiz schema` describes every field."


def _list_field_names(model: type[BaseModel], parent_path: FieldPath) -> list[str]:
    for part in parent_path:
        for field in describe_fields(model):
            if field.yaml_name == part:
                model = field.nested_models[0]
    return [field.yaml_name for field in describe_fields(model)]
