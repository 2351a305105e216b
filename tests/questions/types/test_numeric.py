from decimal import Decimal

import pytest

from mlquiz.questions.types.numeric import NumericQuestion
from mlquiz.questions.verifiers.base import VerificationResult


def build_interaction(answer, result=None, **fields):
    question = NumericQuestion(id="q", type="numeric", prompt="P", answer=answer, **fields)
    return question.build_variant(0, result).parts[0].interaction


@pytest.mark.parametrize(
    ("answer", "tolerance", "precision"),
    [
        ("0.5", "0", "exactly"),
        ("0.025", "0", "exactly"),
        ("1200", "0", "exactly"),
        ("1e-3", "0", "exactly"),
        ("1.67", "0.005", "to within 0.005"),
        ("0.500", "0.0005", "to within 0.0005"),
        ("-12.5", "0.05", "to within 0.05"),
    ],
)
def test_literal_key_determines_default_tolerance(answer, tolerance, precision):
    interaction = build_interaction(answer)
    assert (interaction.tolerance, interaction.precision) == (Decimal(tolerance), precision)
    assert interaction.display_value == answer


def test_relative_tolerance_of_negative_key_is_positive():
    assert build_interaction("-2", tolerance="5%").tolerance == Decimal("0.1")


@pytest.mark.parametrize(
    ("key", "tolerance", "display_value"),
    [
        (2 / 3, "0.005", "0.6667"),
        (1234.5678, "1%", "1235"),
        (300.0, "0", "300"),
        (-1e-9, "0.1", "0"),
    ],
)
def test_computed_key_is_rounded_to_the_tolerance(key, tolerance, display_value):
    assert (
        build_interaction(
            "x", VerificationResult(1, [{"answer": key}]), tolerance=tolerance
        ).display_value
        == display_value
    )
