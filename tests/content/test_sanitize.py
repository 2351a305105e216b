import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlquiz.content.sanitize import sanitize_text


@pytest.mark.parametrize(
    ("text", "encoding", "expected"),
    [
        ("θ ≤ 1\n\tx", "utf-8", "θ ≤ 1\n\tx"),
        ("a\r\nb\rc", "utf-8", "a\nb\\rc"),
        ("\x1b[2J\x9b\x07", "utf-8", "\\x1b[2J\\x9b\\x07"),
        ("a\u202eb\ud800", "UTF-8", "a\\u202eb\\ud800"),
        ("θ ≤ λ", "cp1252", "theta <= lambda"),
        ("2πr", "ascii", "2 pi r"),
        ("10⁻³ xᵢ", "ascii", "10^-3 x_i"),
        ("10⁻³", "cp1252", "10^-3"),
        ("x² é", "cp1252", "x² é"),
        ("café", "ascii", "cafe"),
        ("y − ŷ", "ascii", "y - y_hat"),
        ("x̄ ≢ 中", "ascii", "x_bar !== \\u4e2d"),
    ],
)
def test_sanitize_text_escapes_and_transliterates(text, encoding, expected):
    assert sanitize_text(text, encoding) == expected


@given(st.text(st.characters()), st.sampled_from(["utf-8", "ascii", "cp1252", "cp437"]))
def test_sanitize_text_is_encodable_without_control_characters(text, encoding):
    sanitized = sanitize_text(text, encoding)
    assert sanitized.encode(encoding).decode(encoding) == sanitized
    assert {character for character in sanitized if unicodedata.category(character) == "Cc"} <= {
        "\n",
        "\t",
    }
    assert sanitize_text(sanitized, encoding) == sanitized
