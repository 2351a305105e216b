"""Seeded random expressions: identities keep a verdict correct, and corruptions never do."""

from contextlib import suppress
from random import Random

import pytest

from mlquiz.content.math.tex import convert_to_mathml
from mlquiz.expressions.equivalence import find_difference
from mlquiz.expressions.parser import parse_expression
from mlquiz.expressions.variables import Variable
from mlquiz.interactions.base import GradingContext, ResponseFormatError
from mlquiz.interactions.formula import FormulaInteraction
from mlquiz.interactions.number_parser import parse_number

VARIABLES = (
    *map(Variable, "abc"),
    *(Variable(name, ("d",)) for name in "uvw"),
    *(Variable(name, ("d", "d")) for name in "ABC"),
    Variable("X", ("n", "d")),
)
LEAVES = {"scalar": "abc", "vector": "uvw", "matrix": "ABC"}
# By the kind of the result: the kinds of the operands, then forms that are identically equal.
IDENTITIES = {
    "scalar": [
        ("scalar scalar", "{0} + 2{1}", "{1} + {0} + {1}", "{0} - (-2){1}"),
        ("scalar scalar", "{0}({1} + 1)", "{1}*{0} + {0}"),
        ("scalar scalar", "max({0}, {1} + 1)", "({0} + {1} + 1 + |{0} - {1} - 1|)/2"),
        ("scalar", "({0} + 1)^2", "{0}² + 2{0} + 1", "(1 + {0})**2"),
        ("scalar", "1/(1 + {0}^2)", r"\frac{{1}}{{{0}^2+1}}", "(1 + {0}^2)^-1"),
        ("scalar", "sigmoid(sin{0})", "(1 + tanh(sin{0}/2))/2", "1 - σ(-sin{0})"),
        ("scalar", "log(2 + {0}^2)", "2 ln(sqrt({0}^2 + 2))", "ln(2) + log(1 + {0}^2/2)"),
        ("vector vector", "{0}^T {1}", "{1}'{0}", "tr({0}{1}^T)", "sum({0} .* {1})"),
        ("vector", "||{0}||^2", "{0}^T{0}", "{0}·{0}"),
        ("matrix matrix", "tr({0}{1})", "tr({1}{0})", "sum({0}^T ⊙ {1})"),
    ],
    "vector": [
        ("vector vector", "{0} + 2{1}", "2({1} + {0}/2)"),
        ("scalar vector", "{0}{1}", "{1}*{0}", "({0} I){1}"),
        ("matrix vector", "{0}{1}", "({1}^T {0}^T)^T", "{0} @ {1}"),
        ("vector", "X^T X {0}", "X'(X{0})", "((X{0})^T X)^T"),
    ],
    "matrix": [
        ("matrix matrix", "{0}{1}", "({1}^T{0}^T)^T"),
        ("matrix matrix", "{0}({1} + I)", "{0}{1} + {0}"),
        ("vector vector", "{0}{1}^T", "({1}{0}')'", "outer({0}, {1})"),
        ("matrix", "inv({0}^T{0} + I)", "(I + {0}^T{0})^-T"),
    ],
}
# Each changes any expression that is not zero. `{1}` is a variable of the same shape.
CORRUPTIONS = (
    "-{0}",
    "1.0001{0}",
    "{0} + {1}",
    "{0} - {1}/10",
    "sign(a){0}",
    "{0}n/d",
    "{0} log(a)",
)
FUZZ_FRAGMENTS = (
    "a b u v A X I T d e pi 0 1 2 9 .5 1e9 1e400 + - * / ^ ^ ** @ .* ./ .^ .+ ' ! ( ( ) ) [ ] { } "
    r"| || , = _ _1 _F ² ᵀ √ · % ^T ^-1 .T .dot .sum() \frac \hat \ $ exp log inv det tr diag max "
    "norm sum softmax sigmoid eye solve outer pow dot sqrt é 😀 \x00"
).split(" ")


def draw_equal_pair(rng, kind, depth):
    if depth == 0:
        return (f"({rng.choice(LEAVES[kind])})",) * 2
    operand_kinds, *forms = rng.choice(IDENTITIES[kind])
    pairs = [draw_equal_pair(rng, item, rng.randrange(depth)) for item in operand_kinds.split()]
    return tuple(
        f"({form.format(*operands)})"
        for form, operands in zip(rng.sample(forms, 2), zip(*pairs, strict=True), strict=True)
    )


def is_equivalent(key, text):
    nodes = (parse_expression(item, VARIABLES) for item in (key, text))
    return find_difference(*nodes, VARIABLES) is None


@pytest.mark.parametrize("seed", range(60))
def test_find_difference_accepts_identities_and_rejects_corruptions(seed):
    rng = Random(seed)
    kind = rng.choice(list(LEAVES))
    key, rewritten = draw_equal_pair(rng, kind, 3)
    assert is_equivalent(key, rewritten)
    for corruption in rng.sample(CORRUPTIONS, 3):
        corrupted = corruption.format(rewritten, rng.choice(LEAVES[kind]))
        assert not is_equivalent(key, corrupted), corrupted


@pytest.mark.parametrize("seed", range(4))
def test_formula_grades_or_rejects_any_token_sequence(seed):
    rng = Random(seed)
    graded_count = 0
    for _ in range(2500):
        text = rng.choice(("", " ")).join(rng.choices(FUZZ_FRAGMENTS, k=rng.randint(1, 6)))
        with suppress(ResponseFormatError):
            parse_number(text)
        interaction = FormulaInteraction(VARIABLES, rng.choice("auA"))
        with suppress(ResponseFormatError):
            grade = interaction.grade_response(interaction.parse_response(text), GradingContext())
            reading, *_ = interaction.build_feedback_blocks(text, grade)
            convert_to_mathml(reading.markdown.split("$")[1])
            graded_count += 1
    assert graded_count > 50
