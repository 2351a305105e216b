import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlquiz.content.commonmark import parse_blocks, parse_line
from mlquiz.content.document import CodeBlock, Inline, ListBlock, Paragraph, Table
from mlquiz.content.markdown import escape_markdown, parse_markdown
from mlquiz.content.masking import MaskedText
from mlquiz.content.plain import render_plain_text
from mlquiz.content.spans import split_spans

FRAGMENTS = [
    *"*_`$\\<>[]()!#-+=|~&;:. \t\nab1é", "\n\n", "**", "<<", "    ", "```", "&lt;", "1. ", "- ",
    "http://a", "](http://a)", "---", "a@b.c",
]  # fmt: skip
markdown_strategy = st.lists(st.sampled_from(FRAGMENTS), max_size=14).map("".join)


@pytest.mark.parametrize(
    "text",
    [
        "w*x*y", "x**2 + y**2", "V* and Q*", "(a+b)*(c+d)*e", "a * b * c", "x[*] and y[*]",
        "__init__", "n_a and n_b_", "f(*args, **kwargs)", "a<b and c>d", "<b>x</b>", "x[i]", "[/]",
        "X[:100:2]", "f[i](x)", "[a]: b", ":smile:", "$50 and $5", r"C:\new", "R&D", "1.", "1) a",
        "- 1", "> 0", "# of trees", "+", "*", "---", "```", "010", "[a](javascript:b)",
        r"$\alpah$", "a | b",
    ],
)  # fmt: skip
def test_render_plain_text_preserves_literal_text(text):
    assert render_plain_text(text) == render_plain_text(text + "\n") == text


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        (r"\$x\$ \<<n>>", "$x$ <<n>>"),
        ("*k*-means, (**not** _this_)", "k-means, (not this)"),
        ("$a$*$b$*$c$", "a*b*c"),
        ("`a*b*` `` ` ``", "a*b* `"),
        ("[a](https://b.c) <https://d.e>", "a (https://b.c) https://d.e"),
        ("![a plot](https://b.c)", "[image: a plot] (https://b.c)"),
        ("&#27;&#x202e;\x1b\x01", "\ufffd\\u202e\\x1b\\x01"),
        ("a\n\n- b\n- $x^2$", "a • b • x²"),
        ("> c\n> $$a\n> b$$", "c ab"),
        ("a|b\n-|-\nP(x|y)|z", "a|b -|- P(x|y)|z"),
    ],
)
def test_render_plain_text_converts_markup(markdown, expected):
    assert render_plain_text(markdown) == expected


@pytest.mark.parametrize("marker", ["-", "+", "*", "1.", "1)", ">", "#", "=\n", "-\n"])
def test_parse_markdown_keeps_marker_on_continuation_line(marker):
    (paragraph,) = parse_markdown(f"It is a\n{marker} b.")
    assert "".join(inline.text for inline in paragraph.inlines) == f"It is a {marker.strip()} b."


@pytest.mark.parametrize(
    "text",
    ["Do:\n- a", "**Do:**\n1. a", "Do\n- a\n- b", "Do\n1. a\n\n2. b", "Do\n\n- a", "- a\n- b"],
)
def test_parse_markdown_recognizes_list(text):
    assert isinstance(parse_markdown(text)[-1], ListBlock)


def test_parse_markdown_applies_emphasis_to_formula():
    assert parse_markdown("**$x$**") == (Paragraph((Inline("math", "x", bold=True),)),)


def test_parse_markdown_ignores_cell_separator_in_formula_or_code():
    (table,) = parse_markdown("a|b\n-|-:\n$P(x|y)$|`p|q`")
    assert isinstance(table, Table)
    assert table.rows[1] == ((Inline("math", "P(x|y)"),), (Inline("code", "p|q"),))


def test_parse_markdown_preserves_code_block_source():
    (items,) = parse_markdown("3. ```sh\n     $a$ `b`\n   ```")
    assert items == ListBlock(((CodeBlock("  $a$ `b`", "sh"),),), start=3)


@pytest.mark.parametrize(
    "text", ["> " * 500 + "end\nb", "*a " * 500 + "end" + " a*" * 500 + "\n- b"]
)
def test_render_plain_text_preserves_deeply_nested_text(text):
    assert "end" in render_plain_text(text)


@pytest.mark.parametrize(
    "text",
    ["It is 5% (or -1), i.e. a < b & c!", "x[i] = w*x + n_trees * 2", "-1", "0.5", "#1", "a\n\nb"],
)
def test_escape_markdown_returns_plain_prose_unchanged(text):
    assert escape_markdown(text) == text


@settings(max_examples=1000)
@given(markdown_strategy)
def test_escape_markdown_round_trips_through_parser(text):
    escaped = escape_markdown(text)
    assert all(span.kind == "prose" for span in split_spans(escaped))
    assert "<<" not in escaped.replace("\\<", "")
    inlines = [
        inline for block in parse_markdown(escaped) for inline in (*block.inlines, Inline("break"))
    ]
    assert not any(inline.bold or inline.italic or inline.link for inline in inlines)
    rendered = "".join("\n" if inline.kind == "break" else inline.text for inline in inlines)
    assert get_nonblank_lines(rendered) == get_nonblank_lines(text)


def get_nonblank_lines(text):
    return [line.strip() for line in text.split("\n") if line.strip()]


@settings(max_examples=500)
@given(markdown_strategy)
def test_parse_markdown_fast_path_equals_full_parser(text):
    def flatten_styles(blocks):
        return [
            [
                (character, inline.kind, inline.bold, inline.italic)
                for inline in block.inlines
                for character in inline.text
            ]
            if isinstance(block, Paragraph)
            else block
            for block in blocks
        ]

    masked = MaskedText(f"a{text}a")
    parser = parse_blocks if "\n" in masked.text else parse_line
    assert flatten_styles(parse_markdown(f"a{text}a")) == flatten_styles(
        parser(masked.text, masked)
    )


def test_markdown_view_imports_no_parser_for_plain_prose():
    program = (
        "import sys; from mlquiz.terminal.rendering.console import make_console\n"
        "from mlquiz.terminal.rendering.markdown import MarkdownView\n"
        "make_console().print(MarkdownView('Is $x_i^*$ in `a_b`?\\nSay.\\n\\nWhy?'))\n"
        "sys.exit(any(name in sys.modules for name in ('markdown_it', 'pygments')))"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == 0
