import json
from datetime import UTC, date, datetime, timedelta
from random import Random

import fsrs
import pytest

from mlquiz.history.events import AnswerEvent
from mlquiz.history.store import EventStore
from mlquiz.scheduling.learner_state import LearnerState
from mlquiz.scheduling.review_state import count_reviews
from mlquiz.scheduling.study_day import get_study_day
from tests.factories import make_metadata, record_answer, run_practice_session

[QUESTION] = make_metadata(1)


@pytest.mark.parametrize(
    ("timestamp", "day"),
    [
        ("2030-03-01T15:50-08:00", "2030-03-01"),
        ("2030-03-01T16:10-08:00", "2030-03-01"),  # Past midnight in UTC.
        ("2030-03-02T00:30+09:00", "2030-03-01"),
        ("2030-03-02T03:59+01:00", "2030-03-01"),
        ("2030-03-02T04:00+01:00", "2030-03-02"),
    ],
)
def test_get_study_day_rolls_over_at_04_00(timestamp, day):
    assert str(get_study_day(datetime.fromisoformat(timestamp))) == day


def test_review_log_keeps_study_days_after_time_zone_change(learner, clock):
    clock.now = datetime.fromisoformat("2030-03-02T09:00+09:00")
    record_answer(learner, QUESTION)
    clock.now = datetime.fromisoformat("2030-03-01T20:00-08:00")
    record_answer(learner, QUESTION)
    state = learner.get_review_states()[QUESTION.uid]
    assert [str(date.fromordinal(review.day)) for review in count_reviews([state])] == [
        "2030-03-02",
        "2030-03-01",
    ]
    assert date.fromordinal(state.due_day) == date(2030, 3, 4)


def test_review_state_matches_fsrs_library(learner, clock):
    scheduler = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    reference, rng = fsrs.Card(card_id=1), Random(0)
    for _ in range(25):
        is_correct = rng.random() < 0.7
        record_answer(learner, QUESTION, is_correct)
        rating = fsrs.Rating.Good if is_correct else fsrs.Rating.Again
        reference, _ = scheduler.review_card(reference, rating, clock.now)
        state = learner.get_review_states()[QUESTION.uid]
        assert state.stability == pytest.approx(reference.stability)
        assert state.due_day == (reference.due if is_correct else clock.now).toordinal()
        clock.advance_time(days=rng.randrange(12))
        expected = scheduler.get_card_retrievability(reference, clock.now)
        assert state.get_retrievability(clock.now.toordinal()) == pytest.approx(expected)


def test_review_state_counts_evening_and_next_morning_as_one_day_apart(learner, clock):
    clock.now = datetime(2030, 3, 1, 23, tzinfo=UTC)
    record_answer(learner, QUESTION)
    clock.advance_time(hours=8)
    record_answer(learner, QUESTION)
    assert learner.get_review_states()[QUESTION.uid].stability > 7


def test_get_review_states_is_independent_of_log_order(learner, clock):
    rng, bank = Random(1), make_metadata(4)
    for _ in range(60):
        answer = record_answer(learner, rng.choice(bank), rng.random() < 0.6)
        if rng.random() < 0.2:
            learner.undo_answer(answer)
        clock.advance_time(hours=9)
    events = [event for _, event in learner.store.iter_events()]
    rng.shuffle(events)
    with EventStore() as store:
        merged = LearnerState(store, clock)
        for event in events:
            store.add_events([event])
            merged.get_review_states()
        assert (
            merged.get_review_states()
            == learner.get_review_states()
            == LearnerState(store, clock).get_review_states()
        )


def test_learner_state_ignores_snapshot_of_another_log(learner, clock):
    record_answer(learner, QUESTION, is_correct=False)
    shared = record_answer(learner, QUESTION)
    with EventStore() as store:
        record_answer(LearnerState(store, clock), QUESTION)
        store.add_events([shared])
        restored = LearnerState(store, clock, learner.update_snapshot())
        assert (
            restored.get_review_states()
            == LearnerState(store, clock).get_review_states()
            != learner.get_review_states()
        )


def test_build_answer_event_shares_one_card_and_keeps_display_order(learner):
    displayed_texts = []
    for seed in range(5):
        [attempt] = run_practice_session(learner, [QUESTION], seed=seed)
        choices = attempt.variant.parts[0].interaction.displayed_choices
        displayed_texts.append([choice.text for choice in choices])
    [card] = learner.store.get_cards().values()
    options = json.loads(card)["parts"][0]["interaction"]["options"]
    assert len(set(map(tuple, displayed_texts))) > 1
    assert displayed_texts == [
        [options[index]["text"] for index in answer.display_orders["order"]]
        for answer in learner.store.get_events(AnswerEvent)
    ]


def test_exam_date_persists_until_it_passes_or_is_cleared(learner, clock):
    exam_date = learner.today + timedelta(days=2)
    learner.set_exam_date(exam_date)
    clock.advance_time(days=2)
    assert LearnerState(learner.store, clock).exam_date == exam_date
    clock.advance_time(days=1)
    assert learner.exam_date is None
    clock.advance_time(days=-9)  # A later setting overrides one with a greater timestamp.
    learner.set_exam_date(None)
    assert learner.exam_date is None
