"""Tests of the console and of the Markdown, code and chart renderables."""

import io
import math
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len
from rich.panel import Panel
from rich.text import Text

from mlquiz.content.plot import Plot
from mlquiz.terminal.rendering.code import CodeSnippet, CodeView
from mlquiz.terminal.rendering.console import make_console
from mlquiz.terminal.rendering.markdown import MarkdownView
from mlquiz.terminal.rendering.plot import Chart


def render_lines(renderable, width=40, encoding="utf-8", **options):
    file = io.TextIOWrapper(io.BytesIO(), encoding)
    make_console(file=file, width=width, **options).print(renderable, crop=False)
    file.seek(0)
    return file.read().splitlines()


def render_within_width(renderable, width, encoding="utf-8"):
    lines = render_lines(renderable, width, encoding)
    assert all(cell_len(line) <= width for line in lines)
    return lines


@pytest.mark.parametrize("renderable_type", [str, Text, MarkdownView])
def test_console_prints_markup_and_control_characters_literally(renderable_type):
    assert render_lines(renderable_type("[/] x[i] :smile: \x1b[2J")) == [
        "[/] x[i] :smile: \\x1b[2J"
    ]
    assert render_lines(renderable_type("θ θ θ"), 11, "cp1252")[-1] == "theta"


def test_console_preserves_styles_after_transliteration():
    text = Text.assemble("θ ", ("λ", "bold"))
    lines = render_lines(text, encoding="ascii", force_terminal=True, color_system="standard")
    assert lines == ["theta \x1b[1mlambda\x1b[0m"]


def test_console_sanitizes_nested_renderables():
    assert "\x1b" not in "".join(render_lines(Panel(Text("\x1b]0;a"), title=Text("\x1b[2J"))))


@pytest.mark.parametrize(
    ("markdown", "width", "expected"),
    [
        (
            r"Let $A=\begin{bmatrix}1&2\\3&4\end{bmatrix}$. Why?",
            40,
            ["Let A = ⎡1  2⎤. Why?", "        ⎣3  4⎦"],
        ),
        ("Suppose that ($a+b=c$).", 20, ["Suppose that", "(a + b = c)."]),
        ("So $$x^2$$ it is.", 40, ["So", "  x²", "it is."]),
        (r"Bad $\alpah + 1$.", 40, [r"Bad $\alpah + 1$."]),
        ("a\n\n- one two three\n  - b", 12, ["a", "", "• one two", "  three", "  • b"]),
        ("a|b\n-|-:\n$x|y$|10", 40, ["a       b", "─────  ──", "x | y  10"]),
        ("first|second\n-|-\nabcdefgh|ijklmnop", 16, ["first: abcdefgh", "second: ijklmnop"]),
        ("`a  b` is `' '`", 40, ["a  b is ' '"]),
        ("```\nif a:\n\tb\n```", 40, ["│ if a:", "│     b"]),
    ],
)
def test_markdown_view_lays_out_blocks_and_formulas(markdown, width, expected):
    assert render_within_width(MarkdownView(markdown), width) == expected


FRAGMENTS = [
    "x", "xxxxxxxxxxxxx", "中", " ", "\n", "\n\n", "- ", "> ", "`", "```", "**", "|", "\n-|-\n",
    "$x+x$", r"$\begin{pmatrix}x&x\\x&x\end{pmatrix}$", r"$$x&=x+x+x+x\\&=x$$", "θ", "\t",
]  # fmt: skip


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@given(fragments=st.lists(st.sampled_from(FRAGMENTS), max_size=30), width=st.integers(12, 50))
def test_markdown_view_preserves_text_within_width(fragments, width, encoding):
    # Text after an opening fence is the language name, which is not rendered.
    markdown = "".join(fragments).replace("```", "```\n")
    text = "".join(render_within_width(MarkdownView(markdown), width, encoding))
    assert text.count("x") >= markdown.replace("pmatrix", "").count("x")


def test_code_view_renders_line_numbers_marks_and_hanging_indent():
    code = CodeView("def f():\n    return aaaa + bbbb  # why", "python", marks={2: ">"})
    assert render_within_width(code, 26) == [
        "  1 │ def f():",
        "> 2 │     return aaaa +",
        "    ┆       bbbb  # why",
    ]


def test_code_snippet_wraps_after_opening_bracket():
    value = CodeSnippet("model = DecisionTreeClassifier(random_state=0)")
    assert render_within_width(value, 37) == [
        "model = DecisionTreeClassifier(",
        "    random_state=0)",
    ]


@given(st.text("ab(,'# \t\n中\x1b"), st.integers(12, 40))
def test_code_view_preserves_source_within_width(source, width):
    lines = render_within_width(CodeView(source, "python"), width)
    assert sum("│" in line for line in lines) == source.count("\n") + 1
    assert not Counter("".join(source.replace("\x1b", "").split())) - Counter("".join(lines))


def test_chart_distinguishes_series_by_marker():
    plot = Plot("λ", (0.01, 0.1, 1, 10, 100), (("up", (0, 1, 2, 3, 4)), ("down", (4, 3, 2, 1, 0))))
    legend, top, *_, bottom, _, ticks, name = render_within_width(Chart(plot), 40, "ascii")
    assert legend == "o up   x down   = overlap"
    assert (top[:4], top[-1], bottom[:4], bottom[-1]) == ("4 +x", "o", "0 +o", "x")
    assert ticks.split() == ["0.01", "1", "100"]
    assert name.strip() == "lambda (log scale)"


def test_chart_reports_omitted_non_finite_values():
    plot = Plot("n", (1, 2, 3), (("loss", (1, math.inf, math.nan)),))
    assert "(2 not finite, left out)" in render_lines(Chart(plot))[0]


@given(st.lists(st.tuples(st.floats(), st.floats()), max_size=20), st.integers(40, 100))
def test_chart_fits_width_for_any_points(points, width):
    plot = Plot("x", tuple(x for x, _ in points), (("y", tuple(y for _, y in points)),))
    assert render_within_width(Chart(plot), width)
