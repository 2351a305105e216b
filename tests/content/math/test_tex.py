from xml.etree.ElementTree import fromstring

import pytest

from mlquiz.content.math.tex import TexError, convert_to_mathml


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"\sum_{\substack{a\\b}}", "∑ab"),
        (r"\begin{split}a&=b\end{split}", "a=b"),
        (r"\begin{align}a&=b\label{x}\nonumber\end{align}", "a=b"),
        (r"\begin{alignat*}{1}a&=b\end{alignat*}", "a=b"),
        (r"a\tag{3}", "a(3)"),
        (r"\text{5\% of $x$}", "5% of x"),
        (r"\text{<script>}<\log x", "<script><log\u2061x"),
        ("50% x", "50%x"),
        (r"\require{cancel}\cancel{a}\color{#FFB882}{b}", "ab"),
        (r"\begin{aligned}[t]a\\[2pt]b\\ [c]\end{aligned}", "ab[c]"),
    ],
)
def test_convert_to_mathml_returns_xml_with_every_symbol(tex, expected):
    assert (
        "".join(fromstring(convert_to_mathml(tex, True)).itertext()).replace("\xa0", " ")
        == expected
    )


@pytest.mark.parametrize(
    ("tex", "expected_message", "expected_suggestion"),
    [
        (r"\alpah", r'unknown command "\alpah"', r"Did you mean \alpha"),
        (r"\Var(x)", r"\Var", r"\operatorname{Var}"),
        (r"\begin{pmatrx}a\end{pmatrx}", "pmatrx", "pmatrix"),
        (r"\frac{a}", "expected argument", "braces"),
        (r"\text{n_trees}", "text mode", r"\_"),
        (r"\def\a{{\a}}\a", "cannot define", "in full"),
        pytest.param("{" * 100_000, "too long", "Split", id="exceeds token limit"),
    ],
)
def test_convert_to_mathml_raises_error_with_cause_and_suggestion(
    tex, expected_message, expected_suggestion
):
    with pytest.raises(TexError) as exception_info:
        convert_to_mathml(tex, False)
    assert expected_message in exception_info.value.message
    assert expected_suggestion in exception_info.value.remedy
