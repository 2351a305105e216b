from contextlib import suppress

import pytest
from hypothesis import given

from mlquiz.interactions.base import ResponseFormatError
from mlquiz.terminal.inputs import actions
from tests.factories import make_choice
from tests.interactions.grading import ANY_TEXT, grade_text, summarize_graded

SINGLE = make_choice("-+--")
MULTIPLE = make_choice("+-+-", allows_multiple=True)


@pytest.mark.parametrize(
    ("interaction", "text", "is_correct"),
    [
        *[(SINGLE, text, True) for text in ("b", "B", "(b)")],
        (SINGLE, "a", False),
        *[(MULTIPLE, text, True) for text in ("ac", "ca", "a c", "A, C", "a and c")],
        *[(MULTIPLE, text, False) for text in ("a", "abc", "bd")],
    ],
)
def test_choice_grades_selected_labels(interaction, text, is_correct):
    assert grade_text(interaction, text).is_correct is is_correct


def test_choice_gives_feedback_of_each_mistake():
    assert grade_text(SINGLE, "c").feedback == ["why 2"]
    graded = grade_text(MULTIPLE, "ab")
    assert (summarize_graded(graded), graded.feedback) == (("a, b", "a, c"), ["why 1", "why 2"])


@pytest.mark.parametrize("count", [2, 23, 24, 60])
def test_choice_labels_select_each_option_and_are_not_commands(count):
    interaction = make_choice("+" * count)
    labels = [row.label for row in interaction.get_input_spec().options.rows]
    assert list(map(interaction.parse_response, labels)) == [(index,) for index in range(count)]
    for action in (actions.SKIP, actions.QUIT, actions.UNDO, actions.FLAG):
        assert set(labels).isdisjoint(action.words)


@pytest.mark.parametrize("text", ["e", "ab", "a,b", "2", "banana"])
def test_single_choice_rejects_unknown_or_multiple_labels(text):
    with pytest.raises(ResponseFormatError):
        grade_text(SINGLE, text)


@pytest.mark.parametrize("text", ["", ",", "az", "dad"])
def test_choice_rejects_invalid_text(text):
    with pytest.raises(ResponseFormatError):
        grade_text(MULTIPLE, text)


@given(ANY_TEXT)
def test_choice_grades_or_rejects_any_text(text):
    with suppress(ResponseFormatError):
        assert all(summarize_graded(grade_text(MULTIPLE, text)))


def test_choice_does_not_count_correct_guess_as_recalled():
    assert grade_text(MULTIPLE, "ac ").is_recalled
    graded = grade_text(MULTIPLE, "ac ?")
    assert graded.is_correct and not graded.is_recalled
