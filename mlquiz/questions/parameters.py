"""The inputs in a `given` field: parsing, display values and code steps."""

import keyword
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from mlquiz.content.templates import NumberLiteral
from mlquiz.execution.requests import CodeStep, FieldPath, Values
lazy from mlquiz.interactions.tolerance import DECIMAL

RESERVED_NAMES = frozenset({"np", "rng", "seed", "answer", "result"})
_CONSTANTS = {"true": True, "false": False, "null": None, "~": None, "": None}
_INTEGER = re.compile(r"[-+]?[0-9]{1,300}")
_PREFIXED_INTEGER = re.compile(r"0o[0-7]{1,200}|0x[0-9a-fA-F]{1,200}")
_NON_FINITE_NUMBER = re.compile(r"[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN)")


class QuotedString(str):
    """A quoted or block scalar, which is never converted to a number, a Boolean or null."""

    __slots__ = ()


class Parameter(NamedTuple):
    """An input: plain data, or a Python expression with its display text."""

    data: Any
    display_value: Any  # Replaces a placeholder. None if there is `code` and no `text`.
    code: str | None = None


type ParameterMap = Mapping[str, Parameter]


def _convert_value(value: Any) -> tuple[Any, Any]:
    """Return `value` with YAML 1.2 types, and a display value that keeps its spelling."""
    if isinstance(value, list):
        items = [_convert_value(item) for item in value]
        return [data for data, _ in items], [display_value for _, display_value in items]
    if isinstance(value, dict):
        entries = {key: _convert_value(item) for key, item in value.items()}
        return (
            {_convert_value(key)[0]: data for key, (data, _) in entries.items()},
            {str(key): display_value for key, (_, display_value) in entries.items()},
        )
    text = str(value)
    if isinstance(value, QuotedString):
        return text, text
    number: float
    if _INTEGER.fullmatch(text):
        number = int(text)
    elif DECIMAL.fullmatch(text):
        number = float(text)
    elif _PREFIXED_INTEGER.fullmatch(text):
        number = int(text, 0)
    elif _NON_FINITE_NUMBER.fullmatch(text):
        number = float(text.replace(".", ""))
    else:
        return _CONSTANTS.get(text.lower(), text), text
    return number, NumberLiteral(text, number)


def parse_parameter(value: Any) -> Parameter:
    if not (isinstance(value, dict) and "code" in value):
        return Parameter(*_convert_value(value))
    if unknown_keys := value.keys() - {"text", "code"}:
        raise ValueError(
            f"an input with `code` accepts only `text` in addition, not '{min(unknown_keys)}'\n"
            "If a comma split the value, put the value in single quotes."
        )
    if not all(isinstance(item, str) for item in value.values()):
        raise ValueError("`text` and `code` must be text\nPut each in single quotes.")
    return Parameter(None, str(value["text"]) if "text" in value else None, str(value["code"]))


def validate_parameter_name(name: Any) -> str:
    if not name.isidentifier() or keyword.iskeyword(name) or name in RESERVED_NAMES:
        raise ValueError(
            f"'{name}' is not a valid input name\n"
            "Use a Python identifier that is not a keyword or one of "
            f"{', '.join(sorted(RESERVED_NAMES))}."
        )
    return str(name)


def get_display_values(parameters: ParameterMap) -> Values:
    return {name: parameter.display_value for name, parameter in parameters.items()}


def get_input_data(parameters: ParameterMap) -> Values:
    """Return the inputs that are plain data. `iter_input_steps` yields the others."""
    return {
        name: parameter.data for name, parameter in parameters.items() if parameter.code is None
    }


def iter_input_steps(parameters: ParameterMap, path: FieldPath = ("given",)) -> Iterator[CodeStep]:
    for name, parameter in parameters.items():
        if parameter.code is not None:
            yield CodeStep((*path, name, "code"), parameter.code, "input", name)


def serialize_parameters(parameters: ParameterMap) -> list[list[str]]:
    """Return `parameters` as they appear in the input of a format-1 lock hash."""
    return [
        [name, _serialize_literal(parameter.data), _serialize_literal(parameter.display_value)]
        for name, parameter in parameters.items()
    ]


def _serialize_literal(value: object) -> str:
    """Return `value` in Python's literal syntax, independently of this package's class names."""
    match value:
        case None | bool() | int() | float():
            return str(value)
        case str():
            return str.__repr__(value)  # The built-in string literal, for a subclass too.
        case list():
            return f"[{', '.join(map(_serialize_literal, value))}]"
        case dict():
            entries = (": ".join(map(_serialize_literal, entry)) for entry in value.items())
            return f"{{{', '.join(entries)}}}"
        case NumberLiteral(text, number):
            # The prefix and the keywords are text of format 1. They do not follow a class rename.
            return f"AsTyped(text={_serialize_literal(text)}, number={number})"
    raise TypeError(f"lock format 1 cannot serialize a value of type {type(value).__name__}")
