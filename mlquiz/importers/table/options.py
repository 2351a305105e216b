"""Reads a row's options, from one column each or from a single cell."""

import ast
import re
from string import ascii_lowercase

from mlquiz.importers.model import UnsupportedQuestionError
from mlquiz.importers.table.cells import Row
from mlquiz.importers.table.keys import LABELLED_OPTION
from mlquiz.importers.table.layout import Layout

# In a list literal, a backslash belongs to TeX (`\theta`) unless it starts one of these escapes.
_BACKSLASH = re.compile(r"""(\\[\\'"]|\\u[0-9a-fA-F]{4}|\\n(?![a-z]))|\\""")
_STRING_LITERAL = r"""(?:'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+")"""
_NUMPY_ARRAY = re.compile(rf"\[\s*(?:{_STRING_LITERAL}\s*)++\]")  # It has no commas.
_SEPARATOR_BEFORE_LABEL = re.compile(r"[\s,;|]++(?=\(?[A-Za-z][.):]\s)")


def read_options(row: Row, layout: Layout) -> list[str]:
    """An empty option keeps its index, since keys refer to indexes."""
    options = _clean_options([row.get_text(index) for index in layout.get_columns("option")])
    if not (text := layout.get_text(row, "option_list")):
        return options
    listed_options = _clean_options(_parse_list_literal(text) or _split_option_list(text))
    if options and options != listed_options:
        raise UnsupportedQuestionError(
            "its option columns and its option list differ; select one with --column option=HEADING"
        )
    return listed_options


def _clean_options(options: list[str]) -> list[str]:
    """Remove the trailing empty options and the labels."""
    while options and not options[-1]:
        options.pop()
    return _strip_labels(options) or options


def _strip_labels(options: list[str]) -> list[str]:
    """Return an empty list unless `options` are labelled a, b, c in order."""
    matches = [LABELLED_OPTION.fullmatch(option) for option in options]
    if len(options) <= len(ascii_lowercase) and all(
        not option or (match and match[1].lower() == letter)
        for option, match, letter in zip(options, matches, ascii_lowercase, strict=False)
    ):
        return [match[2] if match else "" for match in matches]
    return []


def _parse_list_literal(text: str) -> list[str]:
    if not text.startswith("["):
        return []
    literal = _BACKSLASH.sub(lambda match: match[1] or "\\\\", text)
    if _NUMPY_ARRAY.fullmatch(literal):
        literal = f"[{','.join(re.findall(_STRING_LITERAL, literal))}]"
    try:
        node = ast.parse(literal, mode="eval").body
        return [_format_element(item) for item in node.elts] if isinstance(node, ast.List) else []
    except SyntaxError, ValueError, TypeError, RecursionError, MemoryError:
        return []


def _format_element(node: ast.expr) -> str:
    value = ast.literal_eval(node)
    return value.strip() if isinstance(value, str) else ast.unparse(node)


def _split_option_list(text: str) -> list[str]:
    if len(_strip_labels(labelled_options := _SEPARATOR_BEFORE_LABEL.split(text))) > 1:
        return labelled_options
    if "\n" in text:
        return [line.strip() for line in text.split("\n") if line.strip()]
    splits = [[part.strip() for part in text.split(mark)] for mark in "|;" if mark in text]
    valid_splits = [parts for parts in splits if parts[0] and all(map(_is_balanced, parts))]
    if len(valid_splits) != 1:
        raise UnsupportedQuestionError(
            "its option separator is ambiguous; put each option on its own line in the cell"
        )
    return valid_splits[0]


def _is_balanced(text: str) -> bool:
    """Return False if a split fell inside brackets or a formula, as at the bar of P(x|y)."""
    opening_count, closing_count = (sum(map(text.count, marks)) for marks in ("([{", ")]}"))
    dollar_count = text.count("$") - bool(re.fullmatch(r"\$[\d.,]+", text))
    return opening_count <= closing_count and dollar_count % 2 == 0
