"""Formats superscripts and subscripts as plain text."""

_SUPERSCRIPTS = dict(zip("0123456789+-−=()ni ", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱ ", strict=True))
_SUBSCRIPTS = dict(zip("0123456789+-−=() ", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ ", strict=True))


def format_superscript(text: str, markdown: str = "") -> str:
    return _format_script("^", _SUPERSCRIPTS, text, markdown or text)


def format_subscript(text: str, markdown: str = "", operator: str = "_") -> str:
    return _format_script(operator, _SUBSCRIPTS, text, markdown or text)


def _format_script(operator: str, characters: dict[str, str], text: str, markdown: str) -> str:
    """Map `text` to Unicode `characters` if all exist; otherwise write `operator(markdown)`."""
    if all(character in characters for character in text):
        return "".join(characters[character] for character in text)
    return operator + (markdown if len(text) == 1 else f"({markdown})")
