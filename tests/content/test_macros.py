"""Tests of macro validation and expansion."""

import pytest

from mlquiz.content.macros import MacroError, expand_macros, find_macro_errors

MACROS = {
    "E": r"\mathbb{E}",
    "norm": r"\lVert #1 \rVert",
    "inner": r"\langle#1,#2\rangle",
    "sq": r"\norm{#1}^2",
    "N": "n+1",
    "same": " #1 ",
    "twice": "#1#1",
    "apply": "#1{#1}",
}


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        (r"$\E[x]$ and $$\E$$", r"$\mathbb{E}[x]$ and $$\mathbb{E}$$"),
        (r"$\norm{\norm{x}}$", r"$\lVert \lVert x \rVert \rVert$"),
        (r"$\inner a {b_{1}}c$", r"$\langle a,b_{1}\rangle c$"),
        (r"$\sq{\{x\}}$", r"$\lVert \{x\} \rVert^2$"),
        (r"$\norm<<x:.2f>>$", r"$\lVert <<x:.2f>> \rVert$"),
        (r"$x^\N \hat\E \frac1\N$", r"$x^{n+1} \hat{\mathbb{E}} \frac{1}{n+1}$"),
        (r"$\same{x}$ $\same{}$", "$x$ ${}$"),
    ],
)
def test_expand_macros_substitutes_definitions_in_formulas(markdown, expected):
    assert expand_macros(markdown, MACROS) == expected


@pytest.mark.parametrize(
    "markdown", [r"C:\E", r"`$\E$`", "```\n$\\E$\n```", r"$\Ex \normal$", r"$a \\E$", r"\$\E\$"]
)
def test_expand_macros_leaves_prose_code_and_other_commands_unchanged(markdown):
    assert expand_macros(markdown, MACROS) == markdown


@pytest.mark.parametrize(
    ("tex", "message"),
    [
        (r"\norm", "argument 1"),
        (r"{\inner{a}}", "argument 2"),
        (r"\norm{x", "no closing brace"),
        (r"\twice{" * 30 + "x" + "}" * 30, "more than 50,000"),
        (r"\apply\apply", "more than 50,000"),
    ],
)
def test_expand_macros_rejects_missing_argument_and_unbounded_expansion(tex, message):
    with pytest.raises(MacroError, match=message):
        expand_macros(f"${tex}$", MACROS)


def test_expand_macros_rejects_recursion_that_was_not_validated():
    with pytest.raises(MacroError, match="recursive"):
        expand_macros(r"$\a$", {"a": r"x\a"})


@pytest.mark.parametrize(
    ("macros", "message"),
    [
        ({"a": r"\b", "b": r"\a"}, "recursive"),
        ({r"\E": "x"}, "letters"),
        ({"a": "}{"}, "unbalanced"),
        ({"a": "$x$"}, "stray $"),
        ({"a": "#0"}, "stray #"),
        ({"a": "\beta"}, "control character"),
    ],
)
def test_find_macro_errors_reports_invalid_definition(macros, message):
    [(name, error)] = find_macro_errors(MACROS | macros)
    assert name in macros
    assert message in error.message
