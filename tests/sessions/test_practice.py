from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlquiz.history.events import AnswerEvent
from mlquiz.history.store import EventStore
from mlquiz.scheduling.learner_state import LearnerState
from mlquiz.sessions.practice import PracticeSession
from tests.factories import (
    Clock,
    load_variant,
    make_metadata,
    make_response,
    record_answer,
    run_practice_session,
)


def start_session(learner, bank, **options):
    return PracticeSession(bank, load_variant, learner, Random(0), **options)


def test_practice_session_asks_due_before_new_with_topics_interleaved(learner, clock):
    bank = make_metadata(60, topics=("a", "b", "c"))
    first = run_practice_session(learner, bank, limit=6)
    clock.advance_time(days=3)
    attempts = run_practice_session(learner, bank)
    assert [attempt.reason for attempt in attempts] == ["due"] * 6 + ["new"] * 14
    assert {attempt.question for attempt in attempts[:6]} == {attempt.question for attempt in first}
    for part in (attempts[:6], attempts[6:]):
        assert all(a.question.topic != b.question.topic for a, b in pairwise(part))


def test_practice_session_selects_lowest_retrievability_when_limit_is_1(learner, clock):
    bank = make_metadata(10)
    for question in bank:
        record_answer(learner, question, is_correct=question is not bank[7])
    clock.advance_time(days=5)
    assert run_practice_session(learner, bank, limit=1)[0].question is bank[7]


@pytest.mark.parametrize("variant_count", [2, 30])
@pytest.mark.parametrize("seed", range(4))
def test_practice_session_retries_lapse_with_another_variant(learner, variant_count, seed):
    outcomes = iter([False])
    attempts = run_practice_session(
        learner, make_metadata(9, variant_count=variant_count), lambda _: next(outcomes, True), seed
    )
    assert [
        n for n, attempt in enumerate(attempts) if attempt.question is attempts[0].question
    ] == [0, 5]
    assert attempts[5].reason == "retry" and attempts[5].variant.index != attempts[0].variant.index


def test_practice_session_retries_lapse_within_short_limit(learner):
    attempts = run_practice_session(
        learner, make_metadata(9), lambda attempt: attempt.reason == "retry", limit=4
    )
    assert len(attempts) == 4
    assert any(
        attempt.reason == "retry" and attempt.question is attempts[0].question
        for attempt in attempts
    )


def test_practice_session_ends_when_every_answer_is_incorrect(learner):
    assert len(run_practice_session(learner, make_metadata(2), lambda _: False)) == 6


def test_practice_session_selects_twin_side_independently_of_last_side(learner, clock):
    sides = []
    for day in range(200):
        sides += [
            attempt.variant.index
            for attempt in run_practice_session(
                learner, make_metadata(1, variant_count=2), seed=day
            )
        ]
        clock.advance_time(days=1)
    assert 80 < sum(a == b for a, b in pairwise(sides)) < 120
    assert 80 < sum(sides) < 120


def test_practice_session_retries_correct_guess(learner):
    session = start_session(learner, make_metadata(1))
    assert session.submit_response(
        make_response(session.get_next_attempt().variant, is_guess=True)
    ).is_correct
    assert session.get_next_attempt().reason == "retry"
    assert session.build_summary().guessed_count == 1
    assert start_session(learner, make_metadata(1)).get_next_attempt().reason == "due"


def test_practice_session_offers_weakest_questions_when_nothing_is_due(learner, clock):
    bank = make_metadata(3)
    run_practice_session(learner, bank)
    clock.advance_time(days=1)
    record_answer(learner, bank[0])
    record_answer(learner, bank[2])
    session = start_session(learner, bank, limit=1)
    assert "Nothing is due or new" in session.introduction
    assert (session.get_next_attempt().question, session.get_next_attempt().reason) == (
        bank[1],
        "ahead",
    )
    assert len(run_practice_session(learner, bank)) == 3


def test_practice_session_adds_not_due_questions_only_to_reach_limit(learner):
    bank = make_metadata(5)
    run_practice_session(learner, bank[:4])
    assert start_session(learner, bank).length == 1
    assert start_session(learner, bank, limit=3).length == 3


def test_mistakes_session_asks_recent_lapses_by_descending_confidence(learner, clock):
    old, correct_guess, incorrect_guess, incorrect, confident, resolved, _ = bank = make_metadata(7)
    record_answer(learner, old, is_correct=False)
    clock.advance_time(days=31)
    record_answer(learner, confident, is_correct=False, confidence=3)
    record_answer(learner, incorrect, is_correct=False)
    record_answer(learner, incorrect, mode="repeat")
    record_answer(learner, incorrect_guess, is_correct=False, is_guess=True)
    record_answer(learner, correct_guess, is_guess=True)
    record_answer(learner, resolved, is_correct=False)
    record_answer(learner, resolved)
    attempts = run_practice_session(learner, bank, mistakes_only=True)
    assert [attempt.question for attempt in attempts] == [
        confident,
        incorrect,
        incorrect_guess,
        correct_guess,
    ]
    next_session = start_session(learner, bank, mistakes_only=True)
    assert next_session.get_next_attempt() is None and "No mistakes" in next_session.introduction


def test_undo_answer_reopens_attempt_and_only_appends_to_log(learner):
    session = start_session(learner, make_metadata(2))
    assert not session.undo_answer()
    mistyped = session.get_next_attempt()
    session.submit_response(make_response(mistyped.variant, is_correct=False))
    following = session.get_next_attempt()
    assert session.undo_answer()
    assert (session.get_next_attempt(), session.answered_count, session.length) == (mistyped, 0, 2)
    assert not learner.get_review_states() and len(learner.store.get_events(AnswerEvent)) == 1
    session.submit_response(make_response(mistyped.variant))
    assert session.get_next_attempt() is following
    assert session.build_summary().missed == ()


def test_flag_question_hides_question_until_flag_is_cleared(learner):
    bank = make_metadata(1)
    session = start_session(learner, bank)
    attempt = session.get_next_attempt()
    session.submit_response(make_response(attempt.variant, is_correct=False))
    session.flag_question(attempt, "Ambiguous")
    assert session.get_next_attempt() is None
    assert learner.get_flags()["c/q0"].note == "Ambiguous"
    assert (
        start_session(learner, bank).get_next_attempt() is None
        and "flagged" in start_session(learner, bank).introduction
    )
    learner.set_flag("c/q0", False)
    assert start_session(learner, bank).get_next_attempt().question is bank[0]


def test_skip_attempt_records_nothing_and_keeps_session_length(learner):
    session = start_session(learner, make_metadata(5), limit=2)
    skipped = session.get_next_attempt()
    session.skip_attempt()
    assert session.get_next_attempt().question is not skipped.question
    assert (session.length, session.build_summary().skipped_count, learner.get_review_states()) == (
        2,
        1,
        {},
    )


def test_practice_session_asks_changed_key_first_with_notice_and_resets_schedule(learner, clock):
    bank = make_metadata(5)
    for _ in range(4):
        record_answer(learner, bank[3])
        clock.advance_time(days=10)
    bank[3] = bank[3]._replace(answer_hash="corrected")
    attempts = run_practice_session(learner, bank)
    assert attempts[0].question is bank[3] and "changed" in attempts[0].notice
    assert not any(attempt.notice for attempt in attempts[1:] + run_practice_session(learner, bank))
    assert (
        learner.get_review_states()["c/q3"].due_day == learner.get_review_states()["c/q0"].due_day
    )


def test_practice_session_keeps_history_of_moved_question(learner):
    run_practice_session(learner, make_metadata(1))
    moved = make_metadata(1)[0]._replace(topic="elsewhere", file="other.yaml", position=9)
    assert start_session(learner, [moved]).get_next_attempt().reason == "ahead"


@given(
    st.lists(st.sampled_from(["correct", "incorrect", "skip", "undo", "flag"]), max_size=30),
    st.none() | st.integers(1, 12),
    st.booleans(),
)
def test_practice_session_matches_log_after_any_action_sequence(actions, limit, has_exam_date):
    with EventStore() as store:
        learner = LearnerState(store, Clock())
        learner.set_exam_date(learner.today if has_exam_date else None)
        session = start_session(learner, make_metadata(6, variant_count=2), limit=limit)
        for action in actions:
            attempt = session.get_next_attempt()
            assert (attempt is None) == (session.answered_count == session.length)
            if action == "undo":
                session.undo_answer()
            elif attempt and action == "skip":
                session.skip_attempt()
            elif attempt and action == "flag":
                session.flag_question(attempt)
            elif attempt:
                session.submit_response(make_response(attempt.variant, action == "correct"))
            logged_count = sum(
                len(state.packed_review_log) // 4 for state in learner.get_review_states().values()
            )
            assert logged_count == session.answered_count <= session.length <= (limit or 18)
        assert learner.get_review_states() == LearnerState(store, Clock()).get_review_states()


@pytest.mark.parametrize(
    ("due_count", "expected_counts"), [(25, (25, 10)), (35, (35, 5)), (60, (40, 0))]
)
def test_practice_session_grows_to_include_new_questions(
    learner, clock, due_count, expected_counts
):
    bank = make_metadata(100)
    run_practice_session(learner, bank, limit=due_count)
    clock.advance_time(days=3)
    reasons = [attempt.reason for attempt in run_practice_session(learner, bank)]
    assert (reasons.count("due"), reasons.count("new")) == expected_counts
