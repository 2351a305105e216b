"""`version-2.*` represent files that users have. Never regenerate them to make a test pass."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

from mlquiz.history.events import AnswerEvent, Event
from mlquiz.history.exam_records import ReportTarget
from mlquiz.history.schema_v2 import encode_card, serialize_variant
from mlquiz.history.store import EventStore
from mlquiz.history.transfer import format_export, parse_export
from mlquiz.interactions.bug_fix import BugFixResponse
from mlquiz.questions.response import Response, grade_variant
from mlquiz.scheduling.learner_state import LearnerState
from mlquiz.sessions.exam import load_unfinished_exams
from mlquiz.sessions.practice import PracticeSession
from tests.factories import Clock, make_bug, make_metadata, make_variant

EXPORT_PATH = Path(__file__).with_name("version-2.jsonl")
EXPORT = EXPORT_PATH.read_text(encoding="utf-8").encode()


@pytest.fixture
def stored_learner(tmp_path):
    path = shutil.copy(EXPORT_PATH.with_suffix(".sqlite3"), tmp_path)
    with EventStore(Path(path)) as store:
        yield LearnerState(store, Clock("2030-03-03T12:00+00:00"))


def test_version_2_database_and_export_hold_same_events_of_every_kind(stored_learner):
    store = stored_learner.store
    events = [event for _, event in store.iter_events()]
    assert (events, store.get_cards()) == parse_export(EXPORT, EXPORT_PATH)
    assert len(events) == 13
    assert set(map(type, events)) == set(Event.__value__.__args__)
    assert stored_learner.get_flags()["c/q4"].note == "Is θ fixed?"
    assert str(stored_learner.exam_date) == "2030-06-01"
    assert [answer.mode for answer in stored_learner.get_answers("c/q0")] == ["practice", "exam"]
    assert stored_learner.get_review_states()["c/q3"].equivalent_hashes == ("k",)


def test_version_2_export_imports_and_exports_without_loss(learner):
    learner.store.add_events(*parse_export(EXPORT, EXPORT_PATH))
    assert format_export(learner.store)[0] == EXPORT


def test_version_2_responses_of_every_interaction_regrade_to_stored_scores(stored_learner):
    store, kinds = stored_learner.store, set()
    answers = store.get_events(AnswerEvent)[:6]
    for answer in answers:
        variant = store.find_variant(answer.variant_id)
        assert encode_card(serialize_variant(variant))[0] == answer.variant_id
        values = tuple(
            part.interaction.deserialize_response(record.response)
            for part, record in zip(variant.parts, answer.parts, strict=True)
        )
        assert grade_variant(variant, Response(values)).score == answer.score
        kinds |= {part.interaction.kind for part in variant.parts}
    assert kinds == {"true_false", "choice", "numeric", "bug_fix", "self_assessed"}
    assert [(item.score, item.max_score, item.seconds, item.hint_count) for item in answers] == [
        (1, 1, 10, 1),
        (2, 2, 11, 0),
        (1, 1, 12, 0),
        (1, 1, 13, 0),
        (0, 1, 14, 0),
        (1.5, 2, 15, 0),
    ]


def test_version_2_unfinished_exam_resumes_with_its_state(stored_learner):
    [exam] = load_unfinished_exams(stored_learner)
    indices = {variant.id: index for index, variant in enumerate(exam.variants)}
    assert (exam.position, exam.flagged) == (4, {indices["q0"]})
    assert set(exam.unanswered) == {indices["q0"], indices["q5"]}  # q5 has one blank part.
    assert (exam.scheme, exam.allowed_seconds) == ("negative", 600)
    assert exam.report == ReportTarget("/reports/exam.html", "")
    scores = {item.graded.variant.id: item.score for item in exam.submit_exam().items}
    assert scores == {"q0": 0, "q1": 2, "q2": 1, "q3": 1, "q5": 1.5}


def test_export_holds_structured_response_score_duration_and_hint_count(learner, clock):
    variant = make_variant(make_bug(), id="q0")
    session = PracticeSession(make_metadata(1), lambda *_: variant, learner, Random(0))
    session.get_next_attempt()
    clock.advance_time(seconds=12.5)
    session.submit_response(Response((BugFixResponse(2, 1),), hint_count=2))
    answer = json.loads(format_export(learner.store)[0].splitlines()[-1])
    assert [answer[key] for key in ("score", "out_of", "seconds", "hints")] == [1, 1, 12.5, 2]
    assert [part["response"] for part in answer["parts"]] == [{"line": 2, "fix": 1, "code": None}]
    assert learner.get_review_states()["c/q0"].due_day == learner.today.toordinal()
