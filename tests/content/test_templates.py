import pytest

from mlquiz.content.templates import NumberLiteral, parse_displayed_value, render_template

MATRIX = r"\begin{bmatrix} 1 & 2 \\ 3 & 4 \end{bmatrix}"


@pytest.mark.parametrize(
    ("text", "value", "expected"),
    [
        ("<<x>>", 0.1 + 0.2, "0.3"),
        ("<<x>>", 1234567.0, "1234567"),
        ("<<x:.2f>>", -0.001, "0.00"),
        ("<<x:.0%>>", 0.143, "14%"),
        ("<<x:+d>>", 3, "+3"),
        ("<<x:,>>", 16000, "16,000"),
        ("<<x:.1f>>", [1, 2.25], "[1.0, 2.2]"),
        ("<<x:.1f>>", "words", "words"),
        ("<<x>>", NumberLiteral("1.10", 1.1), "1.10"),
        ("<<x>>", [[1, 2], [3, 4]], f"${MATRIX}$"),
        ("$A = <<x>>$", [[1, 2], [3, 4]], f"$A = {MATRIX}$"),
        ("`<<x>>`", [[1, 2], [3, 4]], "`[[1, 2], [3, 4]]`"),
        ("<<x>>", [[1], [2, 3]], "[[1], [2, 3]]"),
        ("$a^<<x>>$", 12, "$a^{12}$"),
        (r"$2\times<<x>>$", "n", r"$2\times{n}$"),
        ("$<<x:.0%>>$", 0.5, r"$50\%$"),
        ("$<<x>>$", NumberLiteral("1e-3", 0.001), r"$\text{1e-3}$"),
        (r"\<<x>> `\<<x>>`", 1, r"\<<x>> `<<x>>`"),
        ("<<x>>", "<<x>>", "<<x>>"),
        ("$<<x>>^2$, <<x>>², `<<x>> ** 2`", -3, "$(-3)^2$, (-3)², `(-3) ** 2`"),
        ("**<<x>>** and $<<x>> + 1$", -3, "**-3** and $-3 + 1$"),
        ("$<<x>>^2$", 3, "$3^2$"),
    ],
)
def test_render_template_formats_value_for_context(text, value, expected):
    assert render_template(text, {"x": value}) == expected


@pytest.mark.parametrize(
    ("value", "spec", "expected"),
    [
        (1 / 3, "", 0.333333),
        (0.126, ".0%", 0.13),
        ([[1234.56, 7]], ",.1f", [[1234.6, 7]]),
        (1234, ".1e", 1200),
        (NumberLiteral("0.26", 0.26), ".1f", 0.3),
        ("words", ".1f", "words"),
    ],
)
def test_parse_displayed_value_rounds_to_format_precision(value, spec, expected):
    assert parse_displayed_value(value, spec) == expected
