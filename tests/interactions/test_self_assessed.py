from contextlib import suppress

import pytest
from hypothesis import given

from mlquiz.interactions.base import ResponseFormatError
from mlquiz.interactions.self_assessed import SelfAssessedInteraction
from tests.interactions.grading import ANY_TEXT, grade_text, summarize_graded

OPEN = SelfAssessedInteraction("Because.")


@pytest.mark.parametrize(("text", "is_correct"), [("y", True), ("no", False)])
def test_self_assessed_grades_by_assessment_step(text, is_correct):
    assert grade_text(OPEN, "least squares", text).is_correct is is_correct


@pytest.mark.parametrize("text", ["maybe", ""])
def test_self_assessed_rejects_invalid_text(text):
    with pytest.raises(ResponseFormatError):
        grade_text(OPEN, "", text)


@given(ANY_TEXT)
def test_self_assessed_grades_or_rejects_any_text(text):
    with suppress(ResponseFormatError):
        assert all(summarize_graded(grade_text(OPEN, "", text)))


def test_self_assessed_does_not_count_correct_guess_as_recalled():
    assert grade_text(OPEN, "", "y").is_recalled
    graded = grade_text(OPEN, "", "y?")
    assert graded.is_correct and not graded.is_recalled
