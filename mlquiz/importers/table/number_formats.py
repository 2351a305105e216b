"""Converts a workbook's number to text. Its format adds meaning, but never rounds the value."""

import re
from fractions import Fraction
from functools import lru_cache
from math import isclose, isfinite

from mlquiz.importers.table.cells import Cell, build_error_cell

# A token of a spreadsheet format code. Colours, conditions and padding match no named group.
_TOKEN = re.compile(
    r"""
      "(?P<quoted>[^"]*)" | \\(?P<escaped>.) | \[\$(?P<currency>[^\]-]*)[^\]]*\]
    | \[[^\]]*\] | [_*].
    | (?P<digits>(?i:General)|@|\.?[0\#?](?:[0\#?.,/]|(?<=/)\d+|\\?[ ](?=[0\#?])|[Ee][+-])*)
    | (?P<percent>%) | (?P<separator>;) | (?P<character>.)
    """,
    re.VERBOSE | re.DOTALL,
)
_MAX_DENOMINATOR = 9999


def build_number_cell(value: float, format_code: str) -> Cell:
    """Keep a percent sign, a unit or currency, a fraction and leading zeros from `format_code`."""
    if not isfinite(value):
        return build_error_cell("#NUM!")
    sections = _parse_format_code(format_code)
    prefix, digits, suffix, is_percent = sections[0]
    bare_number = _format_decimal(value)
    if is_percent:
        return Cell(f"{_format_decimal(value * 100)}%")
    if not digits:  # Each section is a label, as in "TRUE";"TRUE";"FALSE".
        section_index = 0 if value > 0 else 1 if value < 0 else 2
        return Cell(sections[section_index % len(sections)][0].strip() or bare_number)
    if digits.endswith(","):  # The suffix is a scale, such as the M of 1.5M.
        return Cell(bare_number)
    magnitude = _format_decimal(abs(value))
    if "/" in digits:
        fraction = Fraction(abs(value)).limit_denominator(_MAX_DENOMINATOR)
        if isclose(fraction, abs(value), rel_tol=1e-12):
            magnitude = str(fraction)
    elif set(digits) == {"0"} and magnitude.isdigit():
        magnitude = magnitude.zfill(len(digits))
    text = f"{'-' if value < 0 else ''}{prefix.lstrip()}{magnitude}{suffix.rstrip()}"
    # A literal percent sign still tells the reader that the number is a percentage.
    return Cell(text, "" if text == bare_number or text.endswith("%") else bare_number)


def _format_decimal(value: float) -> str:
    """Use a spreadsheet's 15 significant digits, which hide binary rounding errors."""
    return f"{value:.15g}"


@lru_cache(maxsize=256)
def _parse_format_code(format_code: str) -> list[tuple[str, str, str, bool]]:
    """Return the prefix, digit placeholders, suffix and percent flag of each section."""
    sections = []
    prefix, digits, suffix, is_percent = "", "", "", False
    for token in _TOKEN.finditer(format_code):
        match token.lastgroup:
            case "separator":
                sections.append((prefix, digits, suffix, is_percent))
                prefix, digits, suffix, is_percent = "", "", "", False
            case "percent":
                is_percent = True
            case "digits":
                digits, suffix = digits + token[0], ""
            case str(group) if digits:
                suffix += token[group]
            case str(group):
                prefix += token[group]
    return [*sections, (prefix, digits, suffix, is_percent)]
