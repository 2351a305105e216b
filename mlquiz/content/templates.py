"""Substitutes parameters and computed values for `<<name>>` and `<<name:.2f>>` placeholders."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import isfinite
from typing import NamedTuple

from mlquiz.content.spans import Kind, split_spans

_NAME = r"[^\W\d]\w*(?:\.[^\W\d]\w*)?"
_FORMAT = r"\+?,?(?:\.\d{1,2}[efg%]|[defg%])|,"
_PLACEHOLDER = re.compile(rf"\\<<|<<({_NAME})(?::({_FORMAT}))?>>")
_PLACEHOLDER_CANDIDATE = re.compile(rf"(?<!\\)<<(?:[^<>\n]{{1,60}}>>|{_NAME}(?::\S{{1,6}}?)?>)")
_EXPONENT = re.compile(r" ?(?:\^|\*\* ?[\d(]|[²³])")
_TRAILING_COMMAND = re.compile(r"\\[a-zA-Z]+$")


class Placeholder(NamedTuple):
    name: str
    format: str


@dataclass(frozen=True, slots=True)
class NumberLiteral:
    """A number that is displayed as its source `text`, unless a placeholder has a format."""

    text: str
    number: float


def find_placeholders(text: str) -> list[Placeholder]:
    if "<<" not in text:
        return []
    return [Placeholder(name, spec) for name, spec in _PLACEHOLDER.findall(text) if name]


def find_malformed_placeholders(text: str) -> Iterator[str]:
    """Yield each substring outside code that resembles a placeholder but has invalid syntax."""
    for span in split_spans(text):
        if span.kind != "code":
            yield from (
                candidate
                for candidate in _PLACEHOLDER_CANDIDATE.findall(span.source)
                if not _PLACEHOLDER.fullmatch(candidate)
            )


def render_template(text: str, values: Mapping[str, object]) -> str:
    """Return `text` with each placeholder whose name is in `values` substituted."""
    if "<<" not in text:
        return text
    return "".join(_render_span(span.source, span.kind, values) for span in split_spans(text))


def format_value(value: object, spec: str = "") -> str:
    """Return `value` as one line of plain text, with numbers in the format `spec`."""
    match value:
        case NumberLiteral():
            return format_value(value.number, spec) if spec else value.text
        case bool() | None:
            return str(value)
        case int() if spec in ("", "d", ",", ",d"):
            return format(value, spec)
        case int() | float():
            return _format_number(value, spec)
        case list():
            return f"[{', '.join(format_value(item, spec) for item in value)}]"
        case dict():
            entries = (f"{key}: {format_value(item, spec)}" for key, item in value.items())
            return f"{{{', '.join(entries)}}}"
    return str(value)


def parse_displayed_value(value: object, spec: str) -> object:
    """Return `value` rounded to the precision that the format `spec` displays."""
    if isinstance(value, list):
        return [parse_displayed_value(item, spec) for item in value]
    if isinstance(value, NumberLiteral):
        return parse_displayed_value(value.number, spec)
    if type(value) is not float and not (type(value) is int and spec[-1:] in ("e", "g")):
        return value
    formatted = format_value(value, spec).replace(",", "")
    return float(formatted.replace("%", "e-2")) if isfinite(value) else value


def _format_number(number: float, spec: str) -> str:
    if spec in ("", ","):
        spec += ".0f" if abs(number) < 1e15 and number == round(number) else ".6g"
    # The "z" option formats a negative number that rounds to zero as 0 instead of -0.
    return format(number, re.sub(r"^\+?", r"\g<0>z", spec.replace("d", ".0f")))


def _render_span(source: str, kind: Kind, values: Mapping[str, object]) -> str:
    def replace_placeholder(match: re.Match[str]) -> str:
        name, spec = match[1], match[2] or ""
        if name is None:
            return match[0] if kind == "prose" else "<<"  # Markdown removes the backslash.
        if name not in values:
            return match[0]
        text = format_replacement(values[name], spec, match)
        # Parenthesize a negative base: (-3)^2 differs from -3^2.
        return f"({text})" if text[:1] == "-" and _EXPONENT.match(source, match.end()) else text

    def format_replacement(value: object, spec: str, match: re.Match[str]) -> str:
        if kind == "code":
            return format_value(value, spec)
        if kind == "prose":
            return (
                f"${_format_tex(value, spec)}$" if _is_matrix(value) else format_value(value, spec)
            )
        preceding_text = source[max(0, match.start() - 30) : match.start()]
        if preceding_text.rstrip().endswith(("^", "_")) or _TRAILING_COMMAND.search(preceding_text):
            # Braces make the value one TeX argument: x^{12} instead of x^12.
            return f"{{{_format_tex(value, spec)}}}"
        return _format_tex(value, spec)

    return _PLACEHOLDER.sub(replace_placeholder, source)


def _is_matrix(value: object) -> bool:
    return (
        isinstance(value, list)
        and bool(value)
        and all(isinstance(row, list) and row and len(row) == len(value[0]) for row in value)
        and not any(isinstance(cell, list) for row in value for cell in row)
    )


def _format_tex(value: object, spec: str) -> str:
    if isinstance(value, list):
        if not _is_matrix(value):
            return f"[{', '.join(_format_tex(item, spec) for item in value)}]"
        rows = r" \\ ".join(" & ".join(_format_tex(cell, spec) for cell in row) for row in value)
        return rf"\begin{{bmatrix}} {rows} \end{{bmatrix}}"
    if isinstance(value, str):
        return value
    formatted = format_value(value, spec).replace("%", r"\%")
    if isinstance(value, dict):
        return rf"\{{{formatted[1:-1]}\}}"
    # In maths "1e-3" would read as a subtraction, and "1,000" as a list.
    return (
        rf"\text{{{formatted}}}"
        if re.search("[a-zA-Z]", formatted)
        else formatted.replace(",", "{,}")
    )
