import subprocess
import sys
from fractions import Fraction

import pytest

from mlquiz.interactions.base import ResponseFormatError
from mlquiz.interactions.number_parser import parse_number


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *[(text, 250000) for text in ("2.5×10^5", "2.5x10^5", "2.5 * 10**5", "2.5·10⁵")],
        *[(text, Fraction(1, 4)) for text in ("1/4*2-1/4", "2^-2", r"\frac{1}{4}", "(20+5)%")],
        ("0.1+0.2", Fraction(3, 10)),
        ("1/2/3", Fraction(1, 6)),
        ("-2^2", -4),
        ("2^3^2", 512),
        ("5!/(2!3!)", 10),
    ],
)
def test_parse_number_evaluates_rational_expression_exactly(text, expected):
    assert parse_number(text) == expected


@pytest.mark.parametrize("text", ["sqrt(2)/2", "√2/2", "cos(pi/4)", "2^(-1/2)", "e^(-ln(2)/2)"])
def test_parse_number_evaluates_irrational_expression(text):
    assert float(parse_number(text)) == pytest.approx(0.5**0.5, rel=1e-14)


@pytest.mark.parametrize(
    "text", ["9^9^9^9", "1 1/2", "1/2pi", "sqrt(-1)", "16,000*2", "1+2%", "2.5e", "I", "0^-1"]
)
def test_parse_number_rejects_ambiguous_or_undefined_expression(text):
    with pytest.raises(ResponseFormatError):
        parse_number(text)


@pytest.mark.parametrize(("text", "expected"), [("-1,5/3e2%", "[]"), ("sqrt(2)", "['lark']")])
def test_parse_number_imports_only_required_libraries(text, expected):
    source = (
        "import sys; from mlquiz.interactions.number_parser import parse_number; "
        f"parse_number({text!r}); print(sorted({{'lark', 'numpy'}} & sys.modules.keys()))"
    )
    assert subprocess.check_output([sys.executable, "-c", source], text=True).strip() == expected
