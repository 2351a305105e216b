"""A reworded key keeps a question's schedule, and a changed key resets it."""

import shutil
from pathlib import Path
from random import Random

import pytest

from mlquiz.bank.catalog import open_catalog
from mlquiz.history.transfer import parse_export
from mlquiz.questions.response import Response
from mlquiz.scheduling.learner_state import LearnerState
from mlquiz.scheduling.queues import build_review_queues
from mlquiz.scheduling.review_state import simulate_review
from mlquiz.sessions.exam import start_exam
from mlquiz.sessions.practice import PracticeSession

# A bank with every type, and a version 1 history of it.
GOLDEN_DIRECTORY = Path(__file__).parents[1] / "golden" / "format-1"
HINGE, SQUARED = "      - {text: hinge los, correct: true}\n", "      - {text: squared error}\n"
# Each edit is a question id and the replacements in the bank.
REWORDINGS = {
    "choice typo": ("shuffled-choice", {"hinge los": "hinge loss"}),
    "choice reordered": ("shuffled-choice", {HINGE: "", SQUARED: SQUARED + HINGE}),
    "choice two typos": (
        "shuffled-choice",
        {"hinge los": "hinge loss", "log loss": "logistic loss"},
    ),
    "choice same position": ("ordered-choice", {"All of the above": "Every one"}),
    "numeric": ("literal-number", {"answer: 1.50": "answer: 1.501\n    tolerance: 0.01"}),
    "code_bug": ("bug-that-raises", {"'[count - 1]'": "'[-1]'"}),
    "true_false": (
        "unchecked-statement",
        {"answer: false": "answer: FALSE", "used for": "reused for"},
    ),
    "open": ("open-question", {"is optimistic": "is too optimistic"}),
}
KEY_CHANGES = {
    "choice": ("shuffled-choice", {"los, correct: true": "los", "error}": "error, correct: true}"}),
    "choice swapped texts": (
        "shuffled-choice",
        {"hinge los,": "squared error,", "squared error}": "hinge los}"},
    ),
    "choice typo and key": (
        "shuffled-choice",
        {"los, correct: true": "loss", "error}": "error, correct: true}"},
    ),
    "numeric": ("literal-number", {"answer: 1.50": "answer: 2.50"}),
    "code_bug": (
        "bug-that-raises",
        {"'[count]', with: '[count - 1]'": "'len(scores)', with: 'len(scores) - 1'"},
    ),
    "true_false": ("unchecked-statement", {"answer: false": "answer: true"}),
    "open": ("open-question", {"Training error is optimistic.": "To save memory."}),
}
EDITS = [pytest.param(*edit, True, id=f"reworded {name}") for name, edit in REWORDINGS.items()] + [
    pytest.param(*edit, False, id=f"changed {name}") for name, edit in KEY_CHANGES.items()
]


def load_question(path, question_id):
    catalog = open_catalog([path])
    [question] = (entry for entry in catalog.entries if entry.id == question_id)
    return question, catalog.load_variant


def answer_correctly(learner, question, load_variant, mode):
    def build_response(variant):
        return Response(tuple(part.interaction.get_correct_response() for part in variant.parts))

    if mode == "exam" and not question.is_self_assessed:
        exam = start_exam([question], load_variant, learner, Random(0))
        exam.save_response(build_response(exam.variants[0]))
        exam.submit_exam()
    else:
        session = PracticeSession([question], load_variant, learner, Random(0))
        session.submit_response(build_response(session.get_next_attempt().variant))


@pytest.mark.parametrize(("question_id", "replacements", "keeps_schedule"), EDITS)
@pytest.mark.parametrize(
    ("first_mode", "last_mode"),
    [("practice", "exam"), ("exam", "practice"), ("version 1", "practice"), ("version 1", "exam")],
)
def test_schedule_resets_only_when_key_changes(
    learner, clock, tmp_path, question_id, replacements, keeps_schedule, first_mode, last_mode
):
    path = Path(shutil.copy(GOLDEN_DIRECTORY / "bank.yaml", tmp_path))
    question, load_variant = load_question(path, question_id)
    if first_mode == "version 1":
        export = GOLDEN_DIRECTORY / "history.jsonl"
        learner.store.add_events(*parse_export(export.read_bytes(), export))
        learner.set_flag(question.uid, False)
    else:
        answer_correctly(learner, question, load_variant, first_mode)
    text = path.read_text(encoding="utf-8")
    for old, new in replacements.items():
        assert text.count(old) == 1
        text = text.replace(old, new)
    path.write_text(text, encoding="utf-8")
    question, load_variant = load_question(path, question_id)
    clock.advance_time(days=2)

    assert build_review_queues([question], learner, load_variant).changed == (
        [] if keeps_schedule else [question]
    )
    answer_correctly(learner, question, load_variant, last_mode)
    queues = build_review_queues([question], learner, load_variant)
    assert queues.not_due == [question]
    assert queues.states == LearnerState(learner.store, clock).get_review_states()
    first_review = simulate_review(None, True, queues.today)
    assert (queues.states[question.uid][:2] != first_review[:2]) is keeps_schedule
