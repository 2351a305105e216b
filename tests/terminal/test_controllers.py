"""A variant with two parts, through both controllers and both frontends."""

import io
from dataclasses import replace
from fractions import Fraction
from functools import partial
from random import Random

import pytest

from mlquiz.history.events import AnswerEvent
from mlquiz.questions.variant import Part
from mlquiz.sessions.exam import load_unfinished_exams, start_exam
from mlquiz.sessions.practice import PracticeSession
from mlquiz.sessions.scoring import ScoringScheme
from mlquiz.terminal.controllers.code_actions import CodeServices
from mlquiz.terminal.controllers.exam import ExamController
from mlquiz.terminal.controllers.practice import PracticeController
from mlquiz.terminal.rendering.console import make_console
from tests.factories import make_choice, make_metadata, make_numeric, make_variant
from tests.terminal.fakes import create_frontend

PARTS = (
    Part("Select the first.", make_choice("+-")),
    Part("Type seven.", make_numeric("7"), Fraction(3), ("It follows six.",)),
)


def load_two_part_variant(question, index):
    return replace(make_variant(id=question.id, stem="The shared stem."), parts=PARTS)


@pytest.fixture
def console():
    return make_console(file=io.StringIO(), width=80)


@pytest.fixture
def make_frontend(console, monkeypatch):
    return partial(create_frontend, console, monkeypatch)


def run_practice(learner, frontend):
    session = PracticeSession(make_metadata(1), load_two_part_variant, learner, Random(0), 1)
    services = CodeServices(lambda question, index: None, None, Random(0), False)
    PracticeController(session, frontend, services).run_session()
    return list(learner.store.get_events(AnswerEvent))


def start_two_part_exam(learner, scheme="plain"):
    questions = make_metadata(1)
    return start_exam(
        questions, load_two_part_variant, learner, Random(0), 1, ScoringScheme(scheme)
    )


@pytest.mark.parametrize("user_input", ["b\nhint\n7\n", ["b", "f2", "7", "enter"]])
def test_practice_records_one_answer_with_score_of_each_part(
    learner, console, make_frontend, user_input
):
    [answer] = run_practice(learner, make_frontend(user_input))
    assert (answer.score, answer.max_score, answer.is_correct) == (3, 4, False)
    assert ([part.score for part in answer.parts], answer.hint_count) == ([0, 3], 1)
    questions, _, review = console.file.getvalue().partition("✗ Wrong. You said b.")
    assert questions.index("Part 1 of 2") < questions.index("Part 2 of 2")
    assert all(text in questions for text in ("The shared stem.", "[3 marks]", "It follows six."))
    assert "✓ Correct. The answer is 7." in review


@pytest.mark.parametrize("user_input", ["a\ns\n", "a\nq\n", ["a", "s", "enter"], ["a"]])
def test_practice_records_nothing_if_second_part_is_unanswered(
    learner, console, make_frontend, user_input
):
    assert run_practice(learner, make_frontend(user_input)) == []
    assert "Part 2 of 2" in console.file.getvalue()


@pytest.mark.parametrize(
    ("scheme", "user_input", "expected_score"),
    [
        ("plain", "a\n7\n", 4),
        ("plain", "s\n7\n", 3),
        ("plain", "b\nback\na\ns\n", 1),
        ("negative", "b\n7\n", 2),
        ("confidence", "a\n7\n3\n", 12),
        ("plain", ["a", "7", "enter", "y"], 4),
        ("plain", ["b", "7", "left", "left", "a", "tab", "y"], 4),
        ("plain", ["a", "left", "x", "tab", "7", "tab", "y"], 3),
        ("confidence", ["b", "7", "enter", "3", "escape", "left", "a", "tab", "y"], 12),
    ],
)
def test_exam_adds_scores_of_parts(
    learner, console, make_frontend, scheme, user_input, expected_score
):
    exam = start_two_part_exam(learner, scheme)
    assert ExamController(exam, make_frontend(user_input)).run_exam()
    assert exam.submit_exam().score == expected_score
    assert not any(text in console.file.getvalue() for text in ("Correct", "Wrong", "follows six"))


def test_resumed_exam_opens_first_blank_part(learner, make_frontend):
    assert not ExamController(start_two_part_exam(learner), make_frontend("a\npause\n")).run_exam()
    [exam] = load_unfinished_exams(learner)
    assert ExamController(exam, make_frontend("7\n")).run_exam()
    assert exam.submit_exam().score == 4
