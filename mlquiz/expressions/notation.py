"""Rewrites TeX, numpy and Unicode notation as the plain notation that the lexer reads."""

import re
import unicodedata

from mlquiz.expressions.errors import ExpressionError
from mlquiz.expressions.names import FUNCTIONS
from mlquiz.expressions.variables import ACCENTS, GREEK_LETTERS

_SUPERSCRIPTS = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿᵏˣᶻʸᵗ]+")
_SUBSCRIPTS = re.compile("[₀-₉ₐ-ₜᵢⱼ]+")
_SYMBOLS = str.maketrans(
    dict.fromkeys("−–‐‑—", "-")
    | dict.fromkeys("’′´", "'")
    | dict.fromkeys("⋅∙•", "·")
    | dict.fromkeys("⊙∘○◦", "⊙")
    | dict.fromkeys("$`\u200b\ufeff\u2061\u2062", "")
    | {"∗": "*", "÷": "/", "⁄": "/", "∕": "/", "∥": "‖", "∣": "|", "ᵀ": "^⊤", "ˆ": "^", "←": "="}
    | {"√": " sqrt ", "½": " 0.5 ", "¼": " 0.25 ", "¾": " 0.75 ", "⟨": " dot(", "⟩": ")"}
    | {"∞": "inf", "ℓ": "l"}
)
_COMBINING_ACCENTS = str.maketrans({"\u0302": "_hat", "\u0304": "_bar", "\u0303": "_tilde"})
# The lexer reads ⧸ as the prefix operator `\frac`, and ⊤ as the exponent of a transpose.
_TEX_COMMANDS = (
    GREEK_LETTERS
    | {f"var{name}": GREEK_LETTERS[name] for name in ("epsilon", "phi", "theta")}
    | dict.fromkeys("left right big Big bigl bigr Bigl Bigr bigg Bigg biggl biggr".split(), "")
    | dict.fromkeys(("quad", "qquad", "displaystyle", ",", ";", ":", " "), " ")
    | dict.fromkeys(("!", "(", ")", "[", "]"), "")
    | dict.fromkeys(("top", "intercal", "T"), "⊤")
    | dict.fromkeys(("lVert", "rVert", "Vert", "|"), "‖")
    | dict.fromkeys(("lvert", "rvert", "vert"), "|")
    | dict.fromkeys(("frac", "dfrac", "tfrac"), "⧸")
    | {"cdot": "·", "times": "×", "ast": "*", "div": "/", "odot": "⊙", "circ": "⊙", "ell": "l"}
    | {"langle": "⟨", "rangle": "⟩", "{": "(", "}": ")", "prime": "'", "infty": "inf"}
    | {"leftarrow": "=", "gets": "="}
)
_FONT = re.compile(
    r"\\(?:math(?:bf|rm|sf|it|bb|cal)|boldsymbol|bm|vec|text|operatorname)"
    r"(?:\s*\{\s*(\\?\w+)\s*\}|\s+|(?=\\))"
)
_ACCENT = re.compile(rf"\\(?:wide)?({'|'.join(ACCENTS)})\s*(?:\{{\s*(\\?\w+)\s*\}}|(\\\w+|\w))")
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\b(?:np|numpy|torch|math|scipy)\.(?:linalg\.|special\.)?", ""),
        (r"_\{\s*(\w+)\s*\}", r"_\1"),
        (r"⧸\s*([^\W_])", r"⧸{\1}"),
        (r"(⧸\s*\{[^{}]*\})\s*([^\W_])", r"\1{\2}"),
        (r"(?<![A-Za-z])(sqrt|ln)(?=\d)", r"\1 "),
        (r"log_(2|10|e)(?!\d)", r"log\1 "),
        (r"\^\s*(?:\{\s*'\s*\}|')", "'"),
        (r"(?<![\w)\]}])<([^<>,]+),([^<>,]+)>", r" dot(\1,\2)"),
        (r":=|<-", "="),
    )
]


def normalize_notation(text: str) -> str:
    """Unknown TeX commands remain, for the lexer to report."""
    text = _FONT.sub(_remove_font, text)
    text = _ACCENT.sub(lambda match: f" {match[2] or match[3]}_{match[1]}", text)
    text = re.sub(r"\\([A-Za-z]+|.)", _replace_command, text)
    text = _SUPERSCRIPTS.sub(lambda match: f"^({unicodedata.normalize('NFKC', match[0])})", text)
    text = _SUBSCRIPTS.sub(lambda match: f"_{match[0]}", text.replace("^(−)ᵀ", "^(-⊤)"))
    text = unicodedata.normalize("NFKD", text.translate(_SYMBOLS))
    text = text.translate(_SYMBOLS).translate(_COMBINING_ACCENTS)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return " ".join(text.split())


def _replace_command(match: re.Match[str]) -> str:
    if match[1] in FUNCTIONS:
        return f" {match[1]}"
    is_left_division = match[1] == " " and match.string.count("\\") == 1  # As in `A \ b`.
    return match[0] if is_left_division else _TEX_COMMANDS.get(match[1], match[0])


def _remove_font(match: re.Match[str]) -> str:
    return f" {match[1]}" if match[1] else " "


def split_equation(text: str) -> tuple[str, str]:
    """Return the left-hand side of normalized `text`, which may be empty, and the expression."""
    left_side, _, expression = text.rpartition("=")
    if re.search(r"\b(?:axis|dim|ord|keepdims?)\s*=", text):
        raise ExpressionError("Keyword arguments are not supported. Use a matrix product.")
    if re.search(r"(?:sum|prod|∑) ?_", text):
        raise ExpressionError("Indices are not supported. Write a matrix product, or sum(v).")
    if "=" in left_side or left_side.endswith(("<", ">", "!")):
        raise ExpressionError("Type only the final expression, with no `=` or comparison.")
    return left_side.strip(), expression.strip()
