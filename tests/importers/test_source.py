import random
from pathlib import Path

import pytest

from mlquiz.errors import MlquizError
from mlquiz.importers.source import Source


@pytest.mark.parametrize(
    ("encoding", "display_name"),
    [("utf-8", None), ("utf-8-sig", None), ("utf-16", "UTF-16"), ("cp1252", "Windows-1252")],
)
@pytest.mark.parametrize("text", ["é", "Is naïve Bayes’ rule linear?", "½?,±1", "“x”,µ²×³ – €5"])
def test_text_decodes_short_file_and_reports_encoding(text, encoding, display_name):
    source = Source(Path("input"), f"{text}\r\nx\ry".encode(encoding))
    assert source.text == f"{text}\nx\ny"
    assert [notice.split(";")[0] for notice in source.notices] == (
        [f"decoded as {display_name}"] if display_name else []
    )


def test_text_never_decodes_valid_utf8_as_windows_1252():
    rng = random.Random(1)
    tokens = ["a ", "Bayes ", "x,", "?\n", *"∑√≤αλ∇ᵀ−éв是"]
    for _ in range(300):
        text = "".join(rng.choices(tokens, k=rng.randint(0, 12)))
        assert Source(Path("input"), text.encode()).text == text


def test_text_detects_windows_1252_from_last_byte_of_long_file():
    text = "question,answer\n" * 5000 + "é"
    assert Source(Path("input"), text.encode("cp1252")).text == text


@pytest.mark.parametrize(
    "content",
    [
        "q,a".encode("utf-16-le"),
        "q,a".encode("utf-32"),
        "qé".encode("utf-16")[:-1],
        b"\xef\xbb\xbfna\xefve",
        "損失、".encode("shift_jis"),
    ],
)
def test_text_rejects_other_encodings_and_suggests_option(content):
    with pytest.raises(MlquizError, match="not text in UTF-8") as error:
        _ = Source(Path("input"), content).text
    assert "--encoding" in error.value.remedy


@pytest.mark.parametrize("encoding", ["cp1251", "utf-16-le", "utf-8"])
def test_text_uses_explicit_encoding_without_notice(encoding):
    source = Source(Path("input"), "потеря".encode(encoding), encoding=encoding)
    assert (source.text, source.notices) == ("потеря", [])


def test_text_rejects_content_invalid_in_explicit_encoding():
    with pytest.raises(MlquizError, match="not valid utf-8"):
        _ = Source(Path("input"), b"na\xefve", encoding="utf-8").text
