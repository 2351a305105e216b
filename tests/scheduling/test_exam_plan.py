from collections import defaultdict
from datetime import timedelta
from random import Random

import pytest

from benchmarks import simulation
from mlquiz.sessions.practice import PracticeSession
from tests.factories import load_variant, make_metadata, record_answer, run_practice_session


def schedule_exam(learner, days):
    learner.set_exam_date(learner.today + timedelta(days=days))


def test_exam_plan_introduces_and_reviews_every_question_within_12_days(learner, clock):
    bank = make_metadata(200, topics=("a", "b", "c"))
    schedule_exam(learner, 12)
    exam_day = learner.exam_date.toordinal()
    introduction = PracticeSession(bank, load_variant, learner, Random(0)).introduction
    assert "in 12 days" in introduction and "50 answers a day" in introduction
    days = defaultdict(set)
    for day in range(12):
        attempts = run_practice_session(learner, bank, seed=day)
        assert len(attempts) <= 50
        for attempt in attempts:
            days[attempt.question].add(day)
        clock.advance_time(days=1)
    assert all(len(days[question]) >= 2 for question in bank)
    assert (
        min(state.get_retrievability(exam_day) for state in learner.get_review_states().values())
        >= 0.9
    )


def test_exam_plan_selects_highest_retrievability_gain_when_limit_is_1(learner, clock):
    strong, weak = bank = make_metadata(2)
    record_answer(learner, strong)
    clock.advance_time(days=3)
    record_answer(learner, strong)
    record_answer(learner, weak)
    clock.advance_time(days=1)
    schedule_exam(learner, 3)
    assert run_practice_session(learner, bank, limit=1)[0].question is weak


@pytest.mark.parametrize("days", [0, 1, 3000])
def test_exam_plan_covers_bank_for_near_or_distant_exam(learner, clock, days):
    bank = make_metadata(40)
    schedule_exam(learner, days)
    for _ in range(3 if days > 1 else 1):
        run_practice_session(learner, bank)
        clock.advance_time(days=1)
    assert len(learner.get_review_states()) == 40


@pytest.mark.parametrize("scenario", simulation.SCENARIOS)
def test_exam_plan_outperforms_both_baselines_in_simulation(scenario):
    due_first, round_robin, planned = (
        simulation.evaluate_policy(policy, *scenario, prior=0.5, seed_count=3)[0]
        for policy in (
            simulation.run_due_first,
            simulation.run_round_robin,
            simulation.run_exam_plan,
        )
    )
    assert planned <= 0.6 * due_first
    assert planned <= round_robin
