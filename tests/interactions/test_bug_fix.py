from contextlib import suppress
from dataclasses import replace
from types import SimpleNamespace

import pytest
from hypothesis import given

from mlquiz.interactions import base
from mlquiz.interactions.base import ResponseFormatError
from mlquiz.interactions.bug_fix import BugFixResponse
from tests.factories import make_bug
from tests.interactions.grading import ANY_TEXT, grade_text, summarize_graded


@pytest.mark.parametrize(
    ("line_pattern", "text", "is_correct"),
    [
        *[("-++-", text, True) for text in ("2", "3", "line 2")],
        *[("-++-", text, False) for text in ("1", "none")],
        *[("---", text, True) for text in ("none", "None", "n")],
        ("---", "3", False),
    ],
)
def test_bug_fix_grades_line_number(line_pattern, text, is_correct):
    assert grade_text(make_bug(line_pattern, ""), text).is_correct is is_correct


def test_bug_fix_requires_correct_fix_after_correct_line():
    interaction = make_bug()
    assert interaction.get_next_step(interaction.parse_response("2"))
    assert not interaction.get_next_step(interaction.parse_response("1"))
    assert not grade_text(interaction, "2").is_correct
    assert grade_text(interaction, "2", "b").is_recalled
    assert not grade_text(interaction, "2", "b?").is_recalled
    graded = grade_text(interaction, "2", "a")
    assert (graded.is_correct, graded.feedback) == (False, ["why 0"])
    assert summarize_graded(graded) == ("line 2, fix a", "line 2, fix b")


@pytest.mark.parametrize("passes", [True, False])
def test_bug_fix_grades_edited_source_by_test_results(passes):
    results = {"x = 1": (base.TestResult("first", True, ""), base.TestResult("last", passes, ""))}
    judge = SimpleNamespace(run_tests=lambda executor, source: executor(source))
    context = base.GradingContext(executor=results.__getitem__)
    interaction = replace(make_bug(), judge=judge)
    grade = interaction.grade_response(BugFixResponse(2, source="x = 1"), context)
    assert grade.test_results == results["x = 1"]
    assert grade.is_correct is passes


@pytest.mark.parametrize("text", ["0", "4", "-1", "1,2", "a", "line"])
def test_bug_fix_rejects_invalid_text(text):
    with pytest.raises(ResponseFormatError):
        grade_text(make_bug(), text)


@given(ANY_TEXT)
def test_bug_fix_grades_or_rejects_any_text(text):
    with suppress(ResponseFormatError):
        assert all(summarize_graded(grade_text(make_bug(), text)))
