from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from mlquiz.errors import MlquizError
from mlquiz.files import get_history_path
from mlquiz.history.events import AnswerEvent, ExamSubmittedEvent
from mlquiz.history.store import EventStore
from mlquiz.interactions.bug_fix import BugFixResponse
from mlquiz.questions.response import Response
from mlquiz.sessions.exam import load_unfinished_exams, start_exam
from mlquiz.sessions.sampling import sample_exam_questions
from mlquiz.sessions.scoring import ScoringScheme
from tests.factories import (
    load_variant,
    make_bug,
    make_metadata,
    make_numeric,
    make_response,
    make_variant,
    run_practice_session,
)

BANK = make_metadata(30, topics=("a", "b", "c"), variant_count=2)


def start_test_exam(learner, seed=1, count=4, **options):
    return start_exam(BANK, load_variant, learner, Random(seed), count, **options)


def answer_question(exam, index, is_correct=True, **fields):
    exam.set_position(index)
    return exam.save_response(make_response(exam.variants[index], is_correct, **fields))


def test_sample_exam_questions_balances_topics_of_unbalanced_bank():
    bank = make_metadata(100, topics=["big"] * 47 + ["small", "tiny", "tiny"])
    sample = sample_exam_questions(bank, 12, Random(0))
    assert Counter(question.topic for question in sample) == {"big": 6, "tiny": 4, "small": 2}
    assert len(set(sample)) == 12
    assert sorted(sample_exam_questions(bank, 10**30, Random(0))) == sorted(bank)


@pytest.mark.parametrize("seed", range(5))
def test_sample_exam_questions_covers_every_root_topic_first(seed):
    bank = make_metadata(60, topics=("rl/a", "rl/b", "rl/c", "rl/d", "kernels", "trees"))
    root_topics = {
        question.topic.split("/")[0] for question in sample_exam_questions(bank, 3, Random(seed))
    }
    assert root_topics == {"rl", "kernels", "trees"}


def test_start_exam_excludes_self_assessed_questions(learner):
    with pytest.raises(MlquizError, match="self-graded"):
        start_exam(make_metadata(3, is_self_assessed=True), load_variant, learner, Random(0))


def test_start_exam_depends_on_seed_and_not_on_history(learner):
    first = start_test_exam(learner, count=10).variants
    run_practice_session(learner, BANK, is_correct=lambda attempt: attempt.question.topic == "a")
    learner.set_flag(f"c/{first[0].id}", True)
    assert start_test_exam(learner, count=10).variants == first
    assert start_exam(BANK[::-1], load_variant, learner, Random(1), 10).variants == first
    assert start_test_exam(learner, seed=2, count=10).variants != first
    assert {variant.index for variant in first} == {0, 1}


def test_load_unfinished_exams_restores_every_step(learner):
    exam = start_test_exam(learner, scheme=ScoringScheme.CONFIDENCE, is_timed=True)
    answer_question(exam, 0, is_correct=False, confidence=3)
    answer_question(exam, 0, confidence=2)
    answer_question(exam, 1)
    exam.save_response(None)
    answer_question(exam, 2, is_correct=False, confidence=3)
    exam.toggle_flag()
    exam.set_position(99)
    [resumed] = load_unfinished_exams(learner)
    assert resumed.variants == exam.variants
    assert (resumed.position, resumed.flagged, resumed.unanswered) == (3, {2}, [1, 3])
    assert resumed.remaining_seconds == 4 * 30
    assert not learner.get_review_states()
    result = resumed.submit_exam()
    assert [item.score for item in result.items] == [2, 0, -6, 0]
    assert (result.score, result.max_score, result.correct_count, result.answered_count) == (
        -4,
        12,
        1,
        2,
    )
    assert [item.number for item in result.items_to_review] == [2, 3, 4]
    assert [sum(column) for column in list(zip(*result.topic_scores, strict=True))[1:]] == [1, 4]


@pytest.mark.parametrize("interaction", [make_numeric("0.10", "0.005", [("2", "No.")]), make_bug()])
def test_load_unfinished_exams_restores_each_interaction(learner, interaction):
    exam = start_exam(make_metadata(1), lambda *_: make_variant(interaction), learner, Random(0))
    assert load_unfinished_exams(learner)[0].variants == exam.variants


def test_start_exam_removes_fix_step_that_reveals_correct_line(learner):
    exam = start_exam(make_metadata(1), lambda *_: make_variant(make_bug()), learner, Random(0))
    assert exam.variants[0].parts[0].interaction.get_next_step(BugFixResponse(2)) is None
    exam.save_response(Response((BugFixResponse(2),)))
    assert exam.submit_exam().score == 1


def test_exam_attempt_expires_by_wall_clock(learner, clock):
    exam = start_test_exam(learner, minutes=10)
    clock.advance_time(minutes=8)
    assert exam.remaining_seconds == 120
    assert answer_question(exam, 0)
    clock.advance_time(minutes=2)
    assert not answer_question(exam, 1) and not answer_question(exam, 0, is_correct=False)
    clock.advance_time(days=3)
    result = load_unfinished_exams(learner)[0].submit_exam()
    assert (result.is_timed_out, result.seconds, result.score) == (True, 600, 1)
    assert [answer.day for answer in learner.store.get_events(AnswerEvent)] == ["2030-03-01"]


def test_submit_exam_records_events_once(learner):
    exam = start_test_exam(learner)
    answer_question(exam, 0)
    answer_question(exam, 1, is_correct=False)
    concurrent_attempt = load_unfinished_exams(learner)[0]
    assert exam.submit_exam() is exam.submit_exam()
    with pytest.raises(MlquizError, match="another terminal"):
        concurrent_attempt.submit_exam()
    assert [answer.is_correct for answer in learner.store.get_events(AnswerEvent)] == [True, False]
    assert [event.score for event in learner.store.get_events(ExamSubmittedEvent)] == [1]
    assert not load_unfinished_exams(learner)


def test_save_response_refuses_state_changed_by_another_process(learner):
    exam = start_test_exam(learner)
    concurrent_attempt = load_unfinished_exams(learner)[0]
    answer_question(exam, 0)
    with pytest.raises(MlquizError, match="another terminal"):
        answer_question(concurrent_attempt, 1)
    assert load_unfinished_exams(learner)[0].unanswered == [1, 2, 3]


def test_submit_exam_keeps_attempt_when_transaction_fails(learner):
    def load_large_variant(question, index):
        return replace(load_variant(question, index), explanation="x" * 9000)

    exam = start_exam(BANK, load_large_variant, learner, Random(0), 2)
    answer_question(exam, 0)
    learner.store.database.connection.execute(
        "CREATE TEMP TRIGGER refuse BEFORE INSERT ON events WHEN new.kind = 'exam' "
        "BEGIN SELECT raise(ABORT, 'no'); END"
    )
    with pytest.raises(MlquizError):
        exam.submit_exam()
    assert not learner.get_review_states() and not learner.store.get_cards()
    assert load_unfinished_exams(learner)[0].unanswered == [1]


def test_submit_exam_records_display_seconds_of_each_question(learner, clock):
    exam = start_test_exam(learner)
    for index, seconds in ((0, 5), (1, 7), (0, 11)):
        exam.set_position(index)
        clock.advance_time(seconds=seconds)
        answer_question(exam, index)
    clock.advance_time(hours=1)  # The exam is paused.
    load_unfinished_exams(learner)[0].submit_exam()
    assert {answer.uid: answer.seconds for answer in learner.store.get_events(AnswerEvent)} == {
        exam.variants[0].uid: 16,
        exam.variants[1].uid: 7,
    }


def test_exam_accepts_only_confidence_from_1_to_3(mlquiz, write_bank):
    bank = write_bank("- {id: q, type: true_false, prompt: A claim., answer: true}\n")
    arguments = ("--bank", bank, "--marking", "confidence")
    mlquiz("exam", *arguments, input="t\n4\n 3 \ny\n")
    with EventStore(get_history_path()) as store:
        assert [answer.confidence for answer in store.get_events(AnswerEvent)] == [3]
