import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlquiz.content.spans import split_spans


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a $x$ b", [("math", "$x$")]),
        ("$a$$b$", [("math", "$a$"), ("math", "$b$")]),
        ("A miss costs $50 and a false alarm $5", []),
        ("$5-$10", []),
        ("$ x $", []),
        (r"\$x\$", []),
        (r"\\$x$", [("math", "$x$")]),
        (r"$\$5$", [("math", r"$\$5$")]),
        ("$a\nb$", [("math", "$a\nb$")]),
        ("$a\n\nb$", []),
        ("$a\r\n\r\nb$", []),
        ("$$\na\n$$", [("display", "$$\na\n$$")]),
        ("`$x$`", [("code", "`$x$`")]),
        ("$5 or `a$`", [("code", "`a$`")]),
        ("``a`b`` $x$", [("code", "``a`b``"), ("math", "$x$")]),
        ("` $x$", [("math", "$x$")]),
        ("```py\n$x$\n\n```\n$y$", [("code", "```py\n$x$\n\n```"), ("math", "$y$")]),
        ("```\r\n$x$\r\n```\r\n$y$", [("code", "```\r\n$x$\r\n```\r"), ("math", "$y$")]),
        ("~~~\n$x$", [("code", "~~~\n$x$")]),
        ("a `\n```\nb`\n```", [("code", "```\nb`\n```")]),
    ],
)
def test_split_spans_finds_formulas_and_code(text, expected):
    assert [span for span in split_spans(text) if span.kind != "prose"] == expected


@given(st.text("$`\\~ \nx1>"))
def test_split_spans_sources_concatenate_to_input(text):
    assert "".join(span.source for span in split_spans(text)) == text
