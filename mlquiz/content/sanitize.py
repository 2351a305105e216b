"""Escapes control characters and transliterates characters that an encoding lacks."""

import re
import sys
import unicodedata
from functools import cache
from typing import TextIO

# Control characters except tab and line feed; line separators; bidi controls; lone surrogates.
_UNSAFE_CHARACTER = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)
# Consecutive superscripts or subscripts form one match, so 10⁻³ becomes 10^-3 even if the encoding
# has ³.
_NOT_ASCII = re.compile(
    r"(?P<superscript>[²³¹ʰ-ʸˡ-ˣᴬ-ᵡᶜ-ᶿ⁰-ⁿ]+)|(?P<subscript>[ᵢ-ᵪ₀-ₜⱼ]+)|[^\x00-\x7f]"
)

# Each entry is a character followed by its transliteration.
_TRANSLITERATION_ENTRIES = """
    −- –- —-- ‐- ‘' ’' “" ”" …... ⋯... ⋮: ⋱... ′' ″'' ‴''' ·* ⋅* ∙* •* ∗* ⋆* ×x ÷/ ⁄/ ±+/- ∓-/+
    ≤<= ⩽<= ≥>= ⩾>= ≠!= ≈~= ≃~= ≅~= ∼~ ≡== ≔:= ≜:= ≪<< ≫>> ≺< ≻> ⪯<= ⪰>= ∝propto
    →-> ⟶--> ←<- ⟵<-- ↔<-> ⇒=> ⟹==> ⇐<== ⟸<== ⇔<=> ⟺<=> ↦|-> ↑^ ↓v
    ∈in ∉notin ∋contains ⊂subset ⊆subseteq ⊃supset ⊇supseteq ∪union ∩intersect ∖\\ ∅{}
    ∀forall ∃exists ¬not ∧and ∨or ⊤T ⊺T ⊥_|_ ⟂_|_ ⫫_||_ ∣| ∥|| ‖|| ∘o ⊙(.) ⊗(x) ⊕(+)
    ∑sum ∏prod ∫int ∬iint ⋃Union ⋂Intersect ∂partial ∇grad ∞inf √sqrt ∛cbrt °deg †dagger
    ⟨< ⟩> ⌊floor( ⌋) ⌈ceil( ⌉) ✓+ ✔+ ✗x ✘x ▶> ▸> ›> ◀< ‹< ●* ○o █# ▓# ▒: ░. ─- ━= │| ┃| ßss
    ŷy_hat ŶY_hat ȳy_bar ȲY_bar ỹy_tilde ŵw_hat \u0302_hat \u0303_tilde \u0304_bar \u20d7_vec
    \u0338[not]
"""
_TRANSLITERATIONS = {entry[0]: entry[1:] for entry in _TRANSLITERATION_ENTRIES.split()}


def sanitize_text(text: str, encoding: str | None = "utf-8") -> str:
    """Escape control characters in `text`, and transliterate those missing from `encoding`."""
    text = _UNSAFE_CHARACTER.sub(
        lambda match: _escape_character(match[0]), text.replace("\r\n", "\n")
    )
    if text.isascii() or has_unicode(encoding):
        return text
    return _NOT_ASCII.sub(lambda match: _replace_unencodable(match, encoding or "ascii"), text)


def has_unicode(encoding: str | None) -> bool:
    return (encoding or "utf-8").lower().startswith("utf")


@cache
def _convert_to_ascii(character: str) -> str:
    """Return the ASCII transliteration of `character`."""
    if character.isascii():
        return character
    if character in _TRANSLITERATIONS:
        return _TRANSLITERATIONS[character]
    name = unicodedata.name(character, "")
    decomposition = unicodedata.normalize("NFKD", character)
    if decomposition != character and "\u0338" in decomposition:
        return "!" + _convert_to_ascii(decomposition[0])
    if decomposition != character:
        return "".join(
            _convert_to_ascii(part) for part in decomposition if not unicodedata.combining(part)
        )
    if greek_match := re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (?:FINAL )?(\w+)", name):
        letter = greek_match[2].replace("LAMDA", "LAMBDA")
        return letter.lower() if greek_match[1] == "SMALL" else letter.title()
    if name.startswith("BOX DRAWINGS"):
        return "+"
    if name.startswith(("VARIATION SELECTOR", "ZERO WIDTH")):
        return ""
    if name and unicodedata.category(character) in ("Sm", "Mn"):
        return f"[{name.lower().removeprefix('combining ')}]"
    return _escape_character(character)


def _replace_unencodable(match: re.Match[str], encoding: str) -> str:
    original, text = match[0], match.string
    if all(character.encode(encoding, "ignore") for character in original):
        return original
    transliteration = "".join(map(_convert_to_ascii, original))
    if match.lastgroup:
        return ("^" if match["superscript"] else "_") + transliteration
    previous_character = text[match.start() - 1 : match.start()]
    next_character = text[match.end() : match.end() + 1]
    if (
        len(transliteration) > 1
        and transliteration.isalpha()
        and not transliteration.isupper()
        and original != "ß"
    ):
        # Separate a name from adjacent letters and digits: "2 pi r".
        return (
            " " * (previous_character.isascii() and previous_character.isalnum())
            + transliteration
            + " " * _is_letter(next_character)
        )
    return transliteration


def _is_letter(character: str) -> bool:
    return character.isalpha() and unicodedata.category(character) != "Lm"


def _escape_character(character: str) -> str:
    return character.encode("unicode_escape").decode("ascii")


def print_sanitized(text: str, stream: TextIO | None = None) -> None:
    """Print `text`, sanitized for the encoding of `stream` (default: standard output)."""
    stream = stream or sys.stdout
    print(sanitize_text(text, stream.encoding), file=stream)
