from contextlib import suppress

import pytest
from hypothesis import given

from mlquiz.interactions.base import ResponseFormatError
from mlquiz.interactions.true_false import TrueFalseInteraction
from tests.interactions.grading import ANY_TEXT, grade_text, summarize_graded


@pytest.mark.parametrize("key", [True, False])
@pytest.mark.parametrize(
    ("text", "value"),
    [*[(text, True) for text in ("t", "T", "True", " true\r")], ("f", False), ("FALSE", False)],
)
def test_true_false_grades_letter_or_word_in_any_case(key, text, value):
    assert grade_text(TrueFalseInteraction(key), text).is_correct is (value == key)


@pytest.mark.parametrize("text", ["", "a", "tf", "t f", "1"])
def test_true_false_rejects_invalid_text(text):
    with pytest.raises(ResponseFormatError):
        grade_text(TrueFalseInteraction(True), text)


@given(ANY_TEXT)
def test_true_false_grades_or_rejects_any_text(text):
    with suppress(ResponseFormatError):
        assert all(summarize_graded(grade_text(TrueFalseInteraction(True), text)))


def test_true_false_does_not_count_correct_guess_as_recalled():
    assert grade_text(TrueFalseInteraction(True), "t").is_recalled
    graded = grade_text(TrueFalseInteraction(True), "t?")
    assert graded.is_correct and not graded.is_recalled
