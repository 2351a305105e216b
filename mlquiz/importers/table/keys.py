"""Resolves a table's keys to options: by letter, by text, or by a number from 0 or from 1."""

import re
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from mlquiz.errors import MlquizError
from mlquiz.importers.model import SourceLocation, UnsupportedQuestionError
from mlquiz.importers.moodle_answers import is_number

NUMERIC_STYLES = ("from-0", "from-1")
# The space after a label is optional, except in "a.b" and in a ratio such as "a:b".
LABELLED_OPTION = re.compile(r"\(?([A-Za-z])(?:[.):]\s+|\)|:(?![A-Za-z]$))(.+)", re.DOTALL)
_STYLE_DESCRIPTIONS = {
    "letter": "be an option's letter",
    "text": "be an option's text",
    "from-0": "count from 0",
    "from-1": "count from 1",
}
_KEY_SEPARATOR = re.compile(r"\s*(?:[,;|&]|\band\b)\s*|\s+")
_OPTION_PREFIX = re.compile(r"\b(?:option|choice|answer)[ _]?", re.IGNORECASE)


class Key(NamedTuple):
    location: SourceLocation
    text: str
    indexes_by_style: dict[str, frozenset[int]]  # Only the styles in which `text` is valid.

    def get_option_indexes(self, styles: Sequence[str]) -> frozenset[int]:
        for style in styles:
            if style in self.indexes_by_style:
                return self.indexes_by_style[style]
        if self.indexes_by_style:
            raise UnsupportedQuestionError(
                f"no key: '{self.text}' differs in style from the other keys; write its letter"
            )
        raise UnsupportedQuestionError(f"no key: '{self.text}' matches none of its options")


def parse_key(
    location: SourceLocation, text: str, options: Sequence[str], heading_index: int | None
) -> Key:
    """`heading_index` is the option whose heading equals `text`. It counts as a letter."""
    tokens = [
        token.strip("().[]")
        for token in _KEY_SEPARATOR.split(_OPTION_PREFIX.sub("", text))
        if token
    ]
    numbers = [int(float(token)) for token in tokens if re.fullmatch(r"[0-9]{1,2}(\.0+)?", token)]
    if len(numbers) < len(tokens) or heading_index is not None:
        numbers = []
    candidates = {
        "letter": _match_letters(text, tokens, options)
        if heading_index is None
        else [heading_index],
        "text": _match_text(text, options),
        "from-0": numbers,
        "from-1": [number - 1 for number in numbers],
    }
    indexes_by_style = {
        style: frozenset(indexes)
        for style, indexes in candidates.items()
        if indexes and all(0 <= index < len(options) and options[index] for index in indexes)
    }
    return Key(location, text, indexes_by_style)


def infer_styles(keys: Sequence[Key], path: Path) -> list[str]:
    """Return the styles that fit the whole column. Raise if they disagree about any row."""
    valid_keys = [key for key in keys if key.indexes_by_style]
    styles = _filter_styles(list(_STYLE_DESCRIPTIONS), valid_keys)
    if not styles:  # The column mixes styles, but its numbers must share one base.
        numeric_keys = [
            key for key in valid_keys if not key.indexes_by_style.keys() - NUMERIC_STYLES
        ]
        numeric_styles = _filter_styles(NUMERIC_STYLES, numeric_keys) if numeric_keys else []
        if numeric_keys and not numeric_styles:
            raise MlquizError(
                f"{path}: some keys can only count from 0, and others only from 1",
                "Specify the style with --key from-0 or --key from-1.",
            )
        styles = ["letter", "text", *numeric_styles]
    for key in valid_keys:
        valid_styles = [style for style in styles if style in key.indexes_by_style]
        if len({key.indexes_by_style[style] for style in valid_styles}) > 1:
            raise MlquizError(
                f"{path}, {key.location}: the key '{key.text}' is ambiguous: it may "
                + " or ".join(_STYLE_DESCRIPTIONS[style] for style in valid_styles),
                f"Specify the style with {' or '.join(f'--key {s}' for s in valid_styles)}.",
            )
    # A minority of numbers among other keys are more likely typing errors than indexes.
    numeric_count = sum(not key.indexes_by_style.keys().isdisjoint(NUMERIC_STYLES) for key in keys)
    if numeric_count * 2 <= len(keys):
        return [style for style in styles if style not in NUMERIC_STYLES]
    return styles


def get_explicit_styles(style: str, key: Key) -> list[str]:
    """Return the `--key` style, with fallbacks for a `key` that is clearly not a number."""
    if style == "text" or re.fullmatch(r"[\d\W]+", key.text):
        return [style]
    return [style, "letter", "text"]


def _filter_styles(styles: Sequence[str], keys: Sequence[Key]) -> list[str]:
    return [style for style in styles if all(style in key.indexes_by_style for key in keys)]


def _match_letters(text: str, tokens: list[str], options: Sequence[str]) -> list[int]:
    match = LABELLED_OPTION.fullmatch(text)
    if match and match[2][0] not in ",;":  # In "B) Paris", the letter and the text must agree.
        index = ord(match[1].lower()) - ord("a")
        return [index] if index in _match_text(match[2], options) else []
    if len(tokens) == 1 and tokens[0].isupper() and list(tokens[0]) == sorted(set(tokens[0])):
        tokens = list(tokens[0])
    if len(tokens) > 1 and _match_text(text, options) and not re.search("[;|]", text):
        return []  # An option's text is "A and B".
    if all(re.fullmatch("[A-Za-z]", token) for token in tokens):
        return [ord(token.lower()) - ord("a") for token in tokens]
    return []


def _match_text(text: str, options: Sequence[str]) -> list[int]:
    if text in options:
        return [options.index(text)]
    normalized_text = _normalize_option(text)
    indexes = [i for i, each in enumerate(options) if _normalize_option(each) == normalized_text]
    if len(indexes) == 1:
        return indexes
    parts = [part.strip() for part in re.split(r"[;|\n]", text)]
    return [options.index(part) for part in parts] if set(parts) <= set(options) else []


def _normalize_option(text: str) -> str | Decimal:
    if is_number(text):
        return Decimal(text)
    folded_text = " ".join(text.casefold().split())
    return {"t": "true", "f": "false"}.get(folded_text, folded_text)
