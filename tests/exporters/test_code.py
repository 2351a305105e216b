"""Exercises and listings with several bugs, which no LMS can grade."""

import re
from dataclasses import replace

import pytest

from mlquiz.execution.judging.suite_judge import SuiteJudge, WrongSolution
from mlquiz.interactions.bug_fix import BugFixInteraction
from mlquiz.interactions.bug_list import BugListInteraction
from mlquiz.interactions.code import CodeInteraction
from tests.exporters.support import export_variants, make_variant

JUDGE = SuiteJudge((), (), ("scipy",), (WrongSolution("hidden_mistake", "hidden_feedback"),))
CODE = CodeInteraction("shown_source", "hidden_solution", JUDGE)
LISTING = BugFixInteraction("shown_source\nb\nc", "python", (2, 3), "hidden_solution")
BUG_LIST = BugListInteraction(LISTING, ((2,), (3,)))


@pytest.mark.parametrize("interaction", [CODE, BUG_LIST])
@pytest.mark.parametrize(
    ("format_name", "essay_pattern"),
    [("gift", r" \{\n  ####"), ("moodle", 'type="essay"'), ("qti", "essay_question")],
)
def test_lms_export_is_essay_with_model_answer(format_name, essay_pattern, interaction):
    export = export_variants(format_name, make_variant(interaction))
    assert re.search(essay_pattern, export.text) and "exported as an essay" in export.warnings
    assert export.text.index("shown_source") < export.text.index("hidden_solution")


@pytest.mark.parametrize("interaction", [CODE, BUG_LIST])
def test_paper_omits_solution_that_key_contains(interaction):
    paper, key = map(
        bytes.decode, export_variants("html", make_variant(interaction)).files.values()
    )
    assert "shown_source" in paper and not re.search("hidden_", paper)
    assert "hidden_solution" in key
    assert ("Not allowed: scipy." in paper) is (interaction is CODE)


def test_paper_does_not_reveal_bug_count():
    without_bugs = BugListInteraction(replace(LISTING, bug_lines=(), fixed_source=None), ())
    exports = [export_variants("html", make_variant(each)) for each in (BUG_LIST, without_bugs)]
    (first_paper, first_key), (second_paper, second_key) = (each.files.values() for each in exports)
    assert first_paper == second_paper
    assert b"Lines 2, 3" in first_key and b"No line is wrong" in second_key
