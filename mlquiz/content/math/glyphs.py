"""Unicode tables for superscripts, subscripts, accents and styled letters in a terminal."""

import re
import unicodedata
from collections.abc import Iterator

SUPERSCRIPTS = dict(
    zip(
        "0123456789+−=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUW⊤⊺∘′″‴*†⋆",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁᵂᵀᵀ°′″‴*†*",
        strict=True,
    )
)
SUBSCRIPTS = dict(
    zip("0123456789+−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
)

# Maps each accent that math-core emits to its name and combining character.
ACCENTS = {
    mark: (name, combining)
    for marks, name, combining in (
        ("ˆ^\u0302", "hat", "\u0302"),
        ("¯‾_\u0304\u0305\u0332", "bar", "\u0304"),
        ("˜~\u0303", "tilde", "\u0303"),
        ("→\u20d7", "vec", "\u20d7"),
        ("˙\u0307", "dot", "\u0307"),
        ("¨\u0308", "ddot", "\u0308"),
        ("ˇ\u030c", "check", "\u030c"),
        ("˘\u0306", "breve", "\u0306"),
        ("´ˊ\u0301", "acute", "\u0301"),
        ("`ˋ\u0300", "grave", "\u0300"),
        ("˚\u030a", "ring", "\u030a"),
    )
    for mark in marks
}

# Substitutes homoglyphs with wider font support. Removes invisible operators and variation
# selectors.
PORTABLE_CHARACTERS = str.maketrans(
    {"∗": "*", "⋅": "·", "∣": "|", "∥": "‖", "⟂": "⊥", "∕": "/", "∶": ":", "⧵": "∖", "𝔼": "E"}
    | {"ℙ": "P", "⟶": "→", "⟵": "←", "⟹": "⇒", "⟸": "⇐", "⟺": "⇔", "ϵ": "ε", "𝟙": "𝟏"}
    | dict.fromkeys("\xa0\u2004\u2005\u2009\u205f", " ")
    | dict.fromkeys("\u2062\u2063\u200b\ufe00\ufe01", "")
)

_STYLED_LETTER = re.compile("([\U0001d400-\U0001d7ffℎℬℰℱℋℐℒℳℛ][\u0300-\u036f\u20d7]*)")


def is_calligraphic(letter: str) -> bool:
    return "SCRIPT CAPITAL" in unicodedata.name(letter, "")


def normalize_letter(letter: str) -> str:
    return unicodedata.normalize("NFKC", letter).translate(PORTABLE_CHARACTERS)


def iter_styled_runs(text: str, preserved_letters: str = "") -> Iterator[tuple[str, str]]:
    """Yield (text, style) runs, replacing mathematical alphabets, which few fonts support.

    Letters in `preserved_letters` are not replaced.
    """
    for index, run in enumerate(_STYLED_LETTER.split(text)):
        name = unicodedata.name(run[0], "") if index % 2 else ""
        if not name or run[0] in preserved_letters or "DOUBLE-STRUCK" in name or "FRAKTUR" in name:
            yield run, ""
        else:
            yield (
                normalize_letter(run),
                "bold" if "BOLD" in name else "italic" * is_calligraphic(run[0]),
            )


def find_ambiguous_letters(text: str) -> str:
    """Return the calligraphic letters whose plain form also occurs in `text`, as in `A ∈ 𝒜`."""
    capital_letters = set(re.findall(r"[A-Z](?![a-z]{2})", text))
    return "".join(
        letter
        for letter in set(text)
        if is_calligraphic(letter) and normalize_letter(letter) in capital_letters
    )
