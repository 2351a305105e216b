"""Detects scalars whose YAML value differs from the text that the author evidently intended."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import BaseModel

from mlquiz.bank.file_model import BankMetadata
from mlquiz.execution.requests import EXPRESSION_KINDS
from mlquiz.questions.diagnostics import FieldDiagnostic
from mlquiz.questions.field_roles import (
    FieldDescription,
    ListingRole,
    ParametersRole,
    ProseRole,
    PythonRole,
    describe_fields,
)
from mlquiz.questions.registry import QUESTION_TYPES

BACKSLASH_REMEDY = "Use single quotes or a `|` block, which have no escape sequences."
_COMMENT = re.compile(r"(?:[ \t]+|[ \t]*\n +(?=#(?:\d| of )))#(.*)")
_MIN_WRAPPED_WIDTH = 72  # A YAML emitter may have wrapped a line that is at least this long.
_ESCAPE_OR_DOLLARS = re.compile(r"\\(.)([A-Za-z]*)|(\$+)", re.DOTALL)
_BOOLEAN_OR_NUMBER = re.compile(r"(?i)true|false|[-+]?[\d.]+(?:e[-+]?\d+)?")
# TeX commands that start with \n, without that prefix. The first set can also start a line of text.
_AMBIGUOUS_N_COMMANDS = frozenset(
    "e eg ewline exists i mid olimits orm ot parallel sim subseteq".split()
)
_UNAMBIGUOUS_N_COMMANDS = frozenset("abla eq geq leq otin u".split())


@dataclass(frozen=True)
class FieldNames:
    """The YAML field names of some models, by role."""

    prose: frozenset[str] = frozenset()
    ambiguous_prose: frozenset[str] = frozenset()  # Not prose in at least one of the models.
    statements: frozenset[str] = frozenset()  # Code that is neither an expression nor a fragment.
    listings: frozenset[str] = frozenset()
    parameters: frozenset[str] = frozenset()
    optional_booleans: frozenset[str] = frozenset()


# Inside `given`, which `parse_parameter` parses without a model.
PARAMETER_FIELD_NAMES = FieldNames(prose=frozenset({"text"}), statements=frozenset({"code"}))


def _iter_nested_fields(models: Iterable[type[BaseModel]]) -> Iterator[FieldDescription]:
    for model in models:
        for field in describe_fields(model):
            yield field
            yield from _iter_nested_fields(field.nested_models)


@cache
def get_field_names(type_name: str) -> FieldNames:
    """Return the names for the question type `type_name`, or for every type if it is unknown."""
    model = QUESTION_TYPES.get(type_name)
    fields = list(
        _iter_nested_fields([BankMetadata, *([model] if model else QUESTION_TYPES.values())])
    )

    def select_names(role_type: type) -> frozenset[str]:
        return frozenset(field.yaml_name for field in fields if isinstance(field.role, role_type))

    prose = select_names(ProseRole)
    return FieldNames(
        prose=prose,
        ambiguous_prose=prose
        & {field.yaml_name for field in fields if not isinstance(field.role, ProseRole)},
        statements=frozenset(
            field.yaml_name
            for field in fields
            if (isinstance(field.role, PythonRole) and field.role.step_kind not in EXPRESSION_KINDS)
            or (isinstance(field.role, ListingRole) and not field.role.is_fragment)
        ),
        listings=select_names(ListingRole),
        parameters=select_names(ParametersRole),
        optional_booleans=frozenset(
            field.yaml_name for field in fields if field.is_optional_boolean
        ),
    )


def lint_scalar(event: Any, key: Any, text: str, names: FieldNames) -> FieldDiagnostic | None:
    """Lint the scalar `event`, which is the value of `key` in the document `text`."""
    style = event.style
    if style == "|":
        return _find_indented_field(event.value) if ": " in event.value else None
    if style == '"':
        source = text[event.start_mark.index : event.end_mark.index]
        is_code = key.value in names.statements
        return _find_tex_escape(source) if "\\" in source and not is_code else None
    if (
        event.start_mark.line != event.end_mark.line
        and names is not PARAMETER_FIELD_NAMES
        and (diagnostic := _find_folded_code(event, key, text, names))
    ):
        return diagnostic
    if style == ">":
        source = text[event.start_mark.index : event.end_mark.index]
        return _find_indented_field(source.partition("\n")[2])
    if not style and (comment := _COMMENT.match(text, event.end_mark.index)):
        return _find_truncated_text(event.value, comment[1], key.value, names)
    return None


def _find_truncated_text(
    value: str, comment: str, field_name: str, names: FieldNames
) -> FieldDiagnostic | None:
    """A plain scalar ends at ` #`. In prose or a listing, `comment` was intended as content."""
    is_text = not _BOOLEAN_OR_NUMBER.fullmatch(value)
    if field_name in names.prose:
        is_truncated = is_text or field_name not in names.ambiguous_prose
    elif names is PARAMETER_FIELD_NAMES:
        is_truncated = is_text and field_name not in names.statements and comment[:1].isalnum()
    else:
        is_truncated = field_name in names.listings
    if not is_truncated:
        return None
    return FieldDiagnostic(
        (),
        "cut-at-hash",
        f"YAML parses '#{comment[:40]}' as a comment, and removes it from the text",
        "Put the text in single quotes or in a `|` block, or move the comment to its own line.",
    )


def _find_tex_escape(source: str) -> FieldDiagnostic | None:
    r"""In double quotes, `\theta` is a tab followed by "heta"."""
    is_in_math = False
    for match in _ESCAPE_OR_DOLLARS.finditer(source):
        letter, suffix, dollars = match.groups()
        if dollars:
            is_in_math = not is_in_math
        elif (
            (letter in "abtvfreNLP" and (suffix or is_in_math))
            or (letter == "n" and suffix in _UNAMBIGUOUS_N_COMMANDS)
            or (letter == "n" and is_in_math and suffix in _AMBIGUOUS_N_COMMANDS)
            or (letter == "_" and is_in_math)
        ):
            message = f"in double quotes YAML parses the \\{letter} of {match[0]} as an escape"
            return FieldDiagnostic((), "yaml-escape", message, BACKSLASH_REMEDY)
    return None


@cache
def _compile_field_pattern(boolean_names: frozenset[str]) -> re.Pattern[str]:
    """Match a line that sets an optional field to a value that is unlikely in prose."""
    return re.compile(
        rf"(?im)^ *(?:(?:{'|'.join(sorted(boolean_names))}): +(?:true|false)"
        r"|tolerance: +[\d.]+%?|difficulty: +(?:easy|medium|hard)) *$"
    )


def _find_indented_field(block: str) -> FieldDiagnostic | None:
    """An over-indented field becomes a line of the preceding block scalar."""
    pattern = _compile_field_pattern(get_field_names("").optional_booleans)
    match = pattern.search(block, block.find("\n") + 1 or len(block))
    if match is None or "```" in block:
        return None
    return FieldDiagnostic(
        (),
        "swallowed-field",
        f"'{match[0].strip()}' is over-indented, so YAML parses it as part of this text",
        "Align it with the preceding field. If it is text, put it in backticks.",
    )


def _find_folded_code(event: Any, key: Any, text: str, names: FieldNames) -> FieldDiagnostic | None:
    """Outside a `|` block, YAML folds the lines of a multi-line scalar into one."""
    if not (key.value in names.statements or key.value in names.listings):
        return None
    start = event.start_mark
    if event.style == ">":
        is_folded = event.end_mark.line > start.line + 2
    elif key.value in names.listings and "\n" not in event.value:
        is_folded = start.column + text.find("\n", start.index) - start.index < _MIN_WRAPPED_WIDTH
    else:
        is_folded = not event.style and key.start_mark.line < start.line
    if not is_folded:
        return None
    return FieldDiagnostic(
        (),
        "joined-lines",
        f"YAML joins the lines of this `{key.value}` into one",
        f"Begin it with `{key.value}: |` to preserve the line breaks.",
    )
