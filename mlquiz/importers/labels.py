"""The labels of list items and options."""

from string import ascii_lowercase

_ALPHABETS = {"a": ascii_lowercase, "α": "αβγδεζηθικλμνξοπρστυφχψω"}
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


def format_label(number: int, numbering: str) -> str:
    """Format `number` in the system whose first label is `numbering`: 1, a, A, i, I or α."""
    alphabet = _ALPHABETS.get(numbering.lower(), "")
    if 0 < number <= len(alphabet):
        label = alphabet[number - 1]
    elif numbering in ("i", "I") and 0 < number < 40:
        label = "x" * (number // 10) + _ROMAN_UNITS[number % 10]
    else:
        return str(number)
    return label.upper() if numbering.isupper() else label
