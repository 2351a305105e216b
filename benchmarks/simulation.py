"""Simulates revising for an exam, with and without `--exam-date`.

The learner's memory is FSRS with its default weights, kept apart from the product's own state. The
planner's side runs the real practice session on a real history. This measures the plan against a
model of memory, and not against people. Exits with 1 if a target is missed.

    python benchmarks/simulation.py
"""

import argparse
import sys
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice
from random import Random
from statistics import mean

import fsrs

from mlquiz.bank.metadata import QuestionMetadata
from mlquiz.history.store import EventStore
from mlquiz.interactions.self_assessed import SelfAssessedInteraction, SelfAssessment
from mlquiz.questions.response import Response
from mlquiz.questions.variant import Evidence, Part, Variant, VariantKind
from mlquiz.scheduling.learner_state import LearnerState
from mlquiz.sessions.practice import PracticeSession

SCENARIOS = [(200, 14, 60), (400, 14, 60), (500, 30, 60), (150, 7, 80)]
FIRST_DAY = datetime(2030, 3, 1, 18, tzinfo=UTC)
NEW_PER_DAY = 20
MAX_RATIO_TO_DUE_FIRST = 0.6


class SimulatedLearner:
    """Answers correctly with the probability that FSRS gives, and learns from every answer."""

    def __init__(self, question_count, prior, seed):
        self.question_count, self.prior, self.rng = question_count, prior, Random(seed)
        self.model = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
        self.cards = {}
        self.now = FIRST_DAY
        self.answer_count = 0

    def get_retrievability(self, question):
        if question not in self.cards:
            return self.prior
        return self.model.get_card_retrievability(self.cards[question], self.now)

    def answer_question(self, question):
        is_correct = self.rng.random() < self.get_retrievability(question)
        card = self.cards.get(question) or fsrs.Card(card_id=question, due=self.now)
        rating = fsrs.Rating.Good if is_correct else fsrs.Rating.Again
        self.cards[question], _ = self.model.review_card(card, rating, self.now)
        self.answer_count += 1
        return is_correct

    def iter_days(self, count):
        """Yield once for each study day. The clock ends on the exam date."""
        for _ in range(count):
            yield
            self.now += timedelta(days=1)

    def compute_expected_misses(self):
        return sum(1 - self.get_retrievability(question) for question in range(self.question_count))


def run_due_first(learner, days, budget):
    """FSRS at 90% retention: what is due, longest overdue first, and then up to 20 new."""
    for _ in learner.iter_days(days):
        cards = learner.cards
        due = sorted(
            (card.due, question) for question, card in cards.items() if card.due <= learner.now
        )
        new = range(len(cards), learner.question_count)[:NEW_PER_DAY]
        for question in [*(question for _, question in due), *new][:budget]:
            learner.answer_question(question)


def run_round_robin(learner, days, budget):
    questions = cycle(range(learner.question_count))
    for _ in learner.iter_days(days):
        for question in islice(questions, budget):
            learner.answer_question(question)


def run_exam_plan(learner, days, budget):
    """`mlquiz practice --exam-date DATE -n BUDGET` each day; with no budget, without `-n`."""
    questions = [
        QuestionMetadata(
            f"sim/{n}", "sim", str(n), f"t{n % 10}", "open", (), "", "", "k", 1, 60, True, "", n
        )
        for n in range(learner.question_count)
    ]

    def load_variant(question, index):
        parts = (Part("", SelfAssessedInteraction("")),)
        kind, evidence = VariantKind.ORIGINAL, Evidence.REASONED
        return Variant("sim", question.id, question.topic, "", index, kind, evidence, "", parts)

    rng = Random(learner.rng.random())
    with EventStore() as store:
        learner_state = LearnerState(store, lambda: learner.now)
        learner_state.set_exam_date(learner_state.today + timedelta(days=days))
        for _ in learner.iter_days(days):
            session = PracticeSession(questions, load_variant, learner_state, rng, budget)
            while attempt := session.get_next_attempt():
                is_recalled = learner.answer_question(attempt.question.position)
                session.submit_response(Response((SelfAssessment("", is_recalled),)))


def evaluate_policy(policy, question_count, days, budget, prior, seed_count):
    """Return the mean expected misses on the exam date, and the mean answers per day."""
    learners = [SimulatedLearner(question_count, prior, seed) for seed in range(seed_count)]
    for learner in learners:
        policy(learner, days, budget)
    return mean(learner.compute_expected_misses() for learner in learners), mean(
        learner.answer_count for learner in learners
    ) / days


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument(
        "--prior",
        type=float,
        default=0.5,
        help="the probability of a correct answer to a new question",
    )
    options = parser.parse_args()

    print("| Questions, days, answers a day | Due first | Cycling | `--exam-date` ", end="")
    print("| Against due first | Against cycling | Without `-n` |")
    print("|---" * 7 + "|")
    meets_targets = True
    for question_count, days, budget in SCENARIOS:
        runs = [
            (run_due_first, budget),
            (run_round_robin, budget),
            (run_exam_plan, budget),
            (run_exam_plan, None),
        ]
        (due, _), (cycled, _), (planned, _), (unlimited, daily_count) = (
            evaluate_policy(policy, question_count, days, limit, options.prior, options.seeds)
            for policy, limit in runs
        )
        meets_targets &= planned <= MAX_RATIO_TO_DUE_FIRST * due and planned <= cycled
        print(
            f"| {question_count}, {days}, {budget} | {due:.1f} | {cycled:.1f} | {planned:.1f} "
            f"| {planned / due:.2f} | {planned / cycled:.2f} "
            f"| {unlimited:.1f} at {daily_count:.0f} a day |"
        )
    return 0 if meets_targets else 1


if __name__ == "__main__":
    sys.exit(main())
