import math
import re
import unicodedata
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlquiz.content.math.layout import format_formula_line, lay_out_formula
from mlquiz.content.wrapping import get_line_width, wrap_words


def render_formula(tex, width=80, use_unicode=True):
    lines = wrap_words(lay_out_formula(tex, width, use_unicode), width)
    assert all(get_line_width(line) <= width for line in lines)
    return ["".join(text for text, _ in line).rstrip() for line in lines]


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"\lVert y-Xw\rVert^2+\frac{\sigma^2}{\tau^2}\|w\|^2", "‖y − Xw‖² + (σ²/τ²)‖w‖²"),
        (r"\frac{a+b}{c+d}", "(a + b)/(c + d)"),
        (r"\frac12 x - \frac1{2n}", "(1/2)x − 1/(2n)"),
        (r"\frac{P(B|A)P(A)}{P(B)}", "P(B | A)P(A)/P(B)"),
        (r"\frac1{p(1-p)} + \frac1{\sigma(2\pi)^d}", "1/(p(1 − p)) + 1/(σ(2π)ᵈ)"),
        (r"\frac{\log x}{2} + \log\frac ab", "(log x)/2 + log(a/b)"),
        (r"\frac{\partial L}{\partial w_i}.", "∂L/∂wᵢ."),
        (r"\frac{e^\theta}{2}", "(e^θ)/2"),
        (r"e^{-x^2} + e^{-x}", "e^(−x²) + e⁻ˣ"),
        (r"{x^2}^3 + {(a+b)^q}^2", "(x²)³ + ((a + b)^q)²"),
        (r"\sigma_y^2 + x_b y + x_\text{train}", "σ²_y + x_b y + x_train"),
        (r"x^\top A^{-1} x^{(i)}", "xᵀA⁻¹x⁽ⁱ⁾"),
        (r"Q^*(s',a) = -f''(x)", "Q*(s′, a) = −f″(x)"),
        (r"\hat y + \bar x^2 + \overline{AB}", "ŷ + x̄² + bar(AB)"),
        (r"\sqrt2 x + \sqrt{a+b} + \sqrt[n]{x}", "(√2)x + √(a + b) + root(n, x)"),
        (r"\sum_{i=1}^n x_i + \sum_{\substack{i<j\\j>0}} y", "∑ᵢ₌₁ⁿ xᵢ + ∑_(i<j,j>0) y"),
        (r"\arg\max_\theta \sin^2 x \log -y", "arg max_θ sin² x log −y"),
        (r"\begin{cases}\log(x) & \max_a y\end{cases}", "{log(x), maxₐ y}"),
        (r"w^* x", "w* x"),
        (r"\binom nk p^k", "C(n, k)pᵏ"),
        (r"|-a||b| - E[|X| | Y]", "|−a||b| − E[|X| | Y]"),
        (r"||w||_1 + D(p\|q)", "‖w‖₁ + D(p ‖ q)"),
        (r"10,000 + f(1{,}500) + [0,100]", "10,000 + f(1,500) + [0, 100]"),
        (r"\mathbf{x} \in \mathbb{R}^d, \mathcal{N}(0,1)", "x ∈ ℝᵈ, N(0, 1)"),
        (r"A \in \mathcal{A}", "A ∈ 𝒜"),
        (r"\begin{bmatrix}1&2\\3&4\end{bmatrix}^\top", "[1, 2; 3, 4]ᵀ"),
        (r"\underbrace{a+b}_{c} d", "(a + b) [← c] d"),
    ],
)
def test_format_formula_line_renders_unicode(tex, expected):
    assert format_formula_line(tex) == expected


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"\|w\|^2 \le \frac{\sigma^2}{2\tau}", "||w||^2 <= sigma^2/(2 tau)"),
        (r"\theta^\top x_{ij} \in \mathbb{R}", "theta^T x_(ij) in R"),
        (r"\hat y - \sqrt{\alpha\beta}", "hat(y) - sqrt(alpha beta)"),
        (r"\neg a, A \in \mathcal{A}", "not a, A in cal(A)"),
    ],
)
def test_format_formula_line_renders_ascii(tex, expected):
    assert format_formula_line(tex, use_unicode=False) == expected


def test_lay_out_formula_converts_bold_letters_to_style():
    assert ("θ", "bold") in lay_out_formula(r"\boldsymbol\theta", 80)[0].lines[0]


@pytest.mark.parametrize(
    ("tex", "width", "expected"),
    [
        (r"A=\begin{bmatrix}1&-2\\30&4\end{bmatrix}^{-1}", 80, ["A = ⎡ 1  −2⎤⁻¹", "    ⎣30   4⎦"]),
        (
            r"\begin{bmatrix}1000&2000&3000\\4000&5000&6000\end{bmatrix}",
            17,
            ["[1000, 2000,", "3000;", "4000, 5000, 6000]"],
        ),
        (r"\left(\begin{array}{c|c}1&2\\3&4\end{array}\right)", 80, ["⎛1 | 2⎞", "⎝3 | 4⎠"]),
        (
            r"\begin{cases}-x&\text{if }x<0\\0&\text{else}\end{cases}",
            80,
            ["⎧ −x  if x < 0", "⎩ 0   else"],
        ),
        (r"ab&=c\\&=d\\&+e", 80, ["ab = c", "   = d", "   + e"]),
        (r"\underbrace{a+b}_{c}=d", 80, ["(a + b) = d", "└──┬──┘", "   c"]),
        (r"f(a, b) = g(a + b) + h(a + b)", 22, ["f(a, b)", "= g(a + b) + h(a + b)"]),
    ],
)
def test_lay_out_formula_renders_multiple_lines(tex, width, expected):
    assert render_formula(tex, width) == expected


# These characters occur in no function name that the layout emits, such as "hat" or "sqrt".
SYMBOLS = "fjkwxyzABXY0123456789"
TEMPLATES = [
    "@+@", "@ @", "@=@", "@,@", "@|@", "-@", "{@}^{@}", "{@}_{@}", "{@}_{@}^{@}", "{@}'", "(@)",
    r"\frac{@}{@}", r"\sqrt{@}", r"\sqrt[{@}]{w}", r"\|@\|", r"\left|@\right|", r"\hat{@}",
    r"\overline{@}", r"\mathbf{@}", r"\binom{@}{@}", r"\sum_{@}^{@} @", r"\log @", r"\boxed{@}",
    r"\underbrace{@}_{@}", r"\overbrace{@}^{@}", r"\overset{@}{@}", r"\xrightarrow[{@}]{@}",
    r"\begin{pmatrix}@&@\\@\end{pmatrix}", r"\begin{cases}@&@\\@&@\end{cases}",
    r"\begin{aligned}@&=@\\&+@\end{aligned}", r"\prescript{@}{@}{@}",
]  # fmt: skip


def build_template_strategy(templates, argument_strategy):
    def fill_template(template):
        fragments = template.split("@")
        return st.tuples(*[argument_strategy] * (len(fragments) - 1)).map(
            lambda arguments: "".join(map("".join, zip(fragments, [*arguments, ""], strict=True)))
        )

    return st.sampled_from(templates).flatmap(fill_template)


def build_formula_strategy(symbols, templates):
    return st.recursive(
        st.sampled_from(symbols),
        lambda children: build_template_strategy(templates, children),
        max_leaves=25,
    )


def count_symbols(text):
    text = unicodedata.normalize("NFKD", re.sub(r"\\(begin|end)\{\w+\}|\\[a-z]+", "", text))
    return Counter(symbol for symbol in text if symbol in SYMBOLS + "+=")


@pytest.mark.parametrize("use_unicode", [True, False])
@pytest.mark.parametrize("width", [14, 40, 200])
@given(tex=build_formula_strategy("fjkwxzAB01456789", TEMPLATES))
def test_lay_out_formula_preserves_symbols_within_width(tex, width, use_unicode):
    text = "\n".join(render_formula(tex, width, use_unicode))
    assert not count_symbols(tex) - count_symbols(text)
    assert "\\" not in text
    assert use_unicode or text.isascii()


@st.composite
def generate_expression(draw, depth=3):
    """Generate the TeX of one factor, and its numeric value."""
    if depth == 0 or draw(st.integers(0, 4)) == 0:
        return draw(st.sampled_from([("x", 1.3), ("y", 0.7), ("z", 1.9)]))
    (a, a_value), (b, b_value), (c, c_value) = (
        draw(generate_expression(depth - 1)) for _ in range(3)
    )
    choices = [
        (rf"\frac{{{a}+{b}}}{{{c}}}", (a_value + b_value) / c_value),
        (rf"\frac{{{a}}}{{{b} {c}}}", a_value / (b_value * c_value)),
        (rf"\frac{{{a} {b}}}{{{c}+x}}", a_value * b_value / (c_value + 1.3)),
        (rf"\frac{{{a}}}{{{b}}}", a_value / b_value),
        (rf"({a}+{b} {c})", a_value + b_value * c_value),
        (rf"\sqrt{{{a} {b}}}", math.sqrt(a_value * b_value)),
        (rf"({a}+{b})^2", (a_value + b_value) ** 2),
        (rf"x^{{\frac{{{a}}}{{{a}+{b}}}}}", 1.3 ** (a_value / (a_value + b_value))),
    ]
    return draw(st.sampled_from(choices))


@given(generate_expression())
def test_format_formula_line_preserves_numeric_value(case):
    tex, value = case
    line = format_formula_line(tex, use_unicode=False).replace(" ", "").replace("^", "**")
    python_expression = re.sub(r"(?<=[xyz2)])(?=[xyzs(])", "*", line)
    assert eval(
        python_expression, {"x": 1.3, "y": 0.7, "z": 1.9, "sqrt": math.sqrt}
    ) == pytest.approx(value)
