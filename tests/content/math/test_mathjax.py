from html import escape
from pathlib import Path

import pytest

from mlquiz.content.math import tex
from mlquiz.content.math.mathjax.support import find_mathjax_warnings, load_command_table
from mlquiz.content.math.mathjax.translation import translate_for_mathjax


def find_formula_warnings(formula):
    return find_mathjax_warnings(rf"<p>\({escape(translate_for_mathjax(formula))}\)</p>")


@pytest.mark.parametrize(
    "formula",
    [
        r"\frac{1}{n} \sum_{i=1}^n (y_i - w^\top x_i)^2 < \sqrt[3]{\epsilon}",
        r"\left\| \hat y \right\|_2 \text{ if } \operatorname*{arg\,max}_a Q",
        r"\begin{cases} 1 & x \ge 0 \\[2pt] 0 & \text{otherwise} \end{cases}",
        r"\begin{smallmatrix} a \end{smallmatrix} \Rightarrow \big[ \not= \Re",
    ],
)
def test_translate_for_mathjax_keeps_portable_tex(formula):
    assert translate_for_mathjax(formula) == formula
    assert find_formula_warnings(formula) == []


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (
            r"\argmin_{\bm w \in \R^d}",
            r"\operatorname*{arg\,min}_{\boldsymbol{w} \in \mathbb{R}^d}",
        ),
        (r"a \coloneqq \llbracket x", r"a \mathrel{:=} \mathopen{[\![} x"),
        (r"x_\R \hat\bm\mu y_\sin", r"x_{\mathbb{R}} \hat{\boldsymbol{\mu}} y_{\sin}"),
        (r"\bra\phi x", r"\langle \phi\vert x"),
        (r"\ket{a}b", r"\vert a\rangle b"),
        (r"\set{x|y}", r"\{\,x\mid y\,\}"),
        (r"\xmapsto[a]{b}", r"\mathrel{\underset{a}{\overset{b}{\mapsto}}}"),
        (r"\mathbf{x\theta}", r"\mathbf{x{\boldsymbol{\theta}}}"),
        (r"\text{5\% of n\_a}", r"{\text{5}\%\text{ of n}\_\text{a}}"),
        (r"\text{in $\R$.}", r"{\text{in }{\mathbb{R}}\text{.}}"),
        (r"\text{caf\'e \textbf{x}}", "{\\text{cafe\u0301 }\\textbf{x}}"),
        (r"a\tag{1}", r"a{\hspace{2em}\text{(1)}}"),
        ("50% 5€", r"50\% 5\text{€}"),
        (r"a\\ [b]", r"\begin{gathered}a\\{} [b]\end{gathered}"),
        (r"\begin{dcases}a\end{dcases}", r"\begin{cases}\displaystyle a\end{cases}"),
        (r"\left⟨x\right\rang", r"\left\langle x\right\rangle"),
        (r"\left\llbracket x\right)", r"\left[\!\left[ x\right)\right."),
        (r"\left⦃x\right)", r"\left.⦃x\right)"),
        (r"{\color{red}ab}c", r"{{\color{red}{ab}}}c"),
        (r"\textcolor{Apricot}{a}b", r"{\color{#FFB882}{a}}b"),
    ],
)
def test_translate_for_mathjax_rewrites_unportable_tex(formula, expected):
    assert translate_for_mathjax(formula) == expected
    assert find_formula_warnings(formula) == []


def test_command_table_expansions_use_only_supported_commands():
    for template in load_command_table().expansions.values():
        assert find_mathjax_warnings(rf"\({template}\)") == []


def test_command_table_expands_no_supported_command_to_other_tex():
    table = load_command_table()
    for command in table.supported & table.expansions.keys():
        assert command in table.expansions[command]


def test_command_table_symbols_are_known_to_the_parser():
    names = Path(tex.__file__).with_name("tex_commands.txt").read_text("utf-8").split()
    symbols = {symbol[1:] for symbol in load_command_table().symbols if symbol[1:].isalpha()}
    assert symbols <= {*names, *tex._MACROS}


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (r"\eqref{a}", r"\eqref"),
        (r"x^\futurecommand", r"\futurecommand"),
        (r"\begin{future}a\end{future}", r"\begin{future}"),
        pytest.param("x" * 6000, "5120 characters", id="long"),
        pytest.param("{" * 700 + "x" + "}" * 700, "could not be translated", id="deep"),
        (r"\substack &", "could not be translated"),
        (r"\hat \operatorname*,\limits", "could not be translated"),
    ],
)
def test_find_mathjax_warnings_reports_unsupported_construct(formula, expected):
    (message,) = find_formula_warnings(formula)
    assert expected in message


def test_find_mathjax_warnings_checks_only_formulas():
    html = r"\a <code>\(\b\)</code> <span>\</span>(\c\) \[x \\[1em] \d\] \(\e\)"
    assert [message.split()[3] for message in find_mathjax_warnings(html)] == [r"\d", r"\e"]
