"""Plans sessions for an exam date: covers every question, and maximises recall on that day."""

from collections.abc import Iterator
from itertools import chain, islice
from math import ceil
from random import Random
from typing import NamedTuple

from mlquiz.bank.metadata import QuestionMetadata
from mlquiz.content.wording import format_days_ahead, pluralize_count
from mlquiz.scheduling.interleaving import interleave_topics
from mlquiz.scheduling.queues import (
    SESSION_LENGTH,
    PlannedQuestion,
    ReviewQueues,
    SessionPlan,
    attach_reason,
)
from mlquiz.scheduling.review_state import (
    TARGET_RETRIEVABILITY,
    ReviewState,
    compute_retrievability,
    simulate_review,
)

_COVERAGE_FRACTION = 1 / 3  # New questions are introduced in this fraction of the remaining days.
_DEFERRAL_WEIGHT = 0.4  # Discounts a review by the gain that it would still have later.
_ANSWERS_PER_NEW_QUESTION = 3  # The first answer and two reviews.
# Valuing a review takes four FSRS steps. So only the last slots of a long session are assigned by
# value, each among a few of the questions with the lowest retrievability.
_MAX_VALUED_SLOTS = 100
_CANDIDATES_PER_SLOT = 4


class DailyWorkload(NamedTuple):
    days_to_exam: int
    answers_per_day: int  # Today included.
    answers_today: int

    @property
    def remaining_today(self) -> int:
        return max(0, self.answers_per_day - self.answers_today)

    def __str__(self) -> str:
        exam = f"The exam is {format_days_ahead(self.days_to_exam)}"
        if not self.answers_per_day:
            return f"{exam}, and everything is on course for it."
        progress = f" Done today: {self.answers_today:,}." if self.answers_today else ""
        return (
            f"{exam}. Seeing and refreshing everything takes about "
            f"{pluralize_count(self.answers_per_day, 'answer')} a day, besides repeats.{progress}"
        )


def estimate_workload(queues: ReviewQueues, exam_day: int) -> DailyWorkload:
    days = max(1, exam_day - queues.today)
    required = (len(queues.new) + len(queues.changed)) * min(_ANSWERS_PER_NEW_QUESTION, days)
    answers_today = 0
    for question in chain(queues.due, queues.not_due):
        state = queues.states[question.uid]
        is_answered_today = state.last_day >= queues.today
        answers_today += is_answered_today
        if state.get_retrievability(exam_day) < TARGET_RETRIEVABILITY:
            # One review multiplies stability by about three.
            review_count = 1 if 3 * state.stability >= days / 2 else 2
            required += min(review_count, days - is_answered_today)
    answers_per_day = ceil((required + answers_today) / days)
    return DailyWorkload(exam_day - queues.today, answers_per_day, answers_today)


def build_exam_plan(
    queues: ReviewQueues, exam_day: int, rng: Random, limit: int | None
) -> SessionPlan:
    workload = estimate_workload(queues, exam_day)
    length = limit or max(workload.remaining_today, SESSION_LENGTH)
    reviewable: list[QuestionMetadata] = []
    answered_today: list[QuestionMetadata] = []
    for question in chain(queues.due, queues.not_due):
        is_reviewable = queues.states[question.uid].last_day < queues.today
        (reviewable if is_reviewable else answered_today).append(question)

    def iter_questions() -> Iterator[PlannedQuestion]:
        yield from attach_reason(interleave_topics(queues.changed, rng), "changed")
        slot_count = max(0, length - len(queues.changed))
        new = interleave_topics(queues.new, rng)
        new_quota = ceil(len(queues.new) / max(1, int(workload.days_to_exam * _COVERAGE_FRACTION)))
        # New questions get at least half the slots, or a distant exam would repeat a small set.
        introduced = list(islice(new, min(slot_count, max(new_quota, slot_count // 2))))
        slot_count -= len(introduced)
        reviews = _rank_reviews(reviewable, queues, exam_day, slot_count)
        selected = interleave_topics(introduced + reviews[:slot_count], rng)
        reserve = chain(new, reviews[slot_count:], queues.sort_weakest_first(answered_today))
        for question in chain(selected, reserve):
            yield question, "refresh" if question.uid in queues.states else "new"

    available_count = len(queues.changed) + len(queues.new) + len(reviewable) + len(answered_today)
    return SessionPlan(str(workload), iter_questions(), available_count, length, True)


def _rank_reviews(
    questions: list[QuestionMetadata], queues: ReviewQueues, exam_day: int, slot_count: int
) -> list[QuestionMetadata]:
    states = queues.states
    ranked = sorted(questions, key=lambda item: states[item.uid].get_retrievability(exam_day))
    if slot_count < len(ranked):
        start = max(0, slot_count - _MAX_VALUED_SLOTS)
        candidates = slice(start, start + (slot_count - start) * _CANDIDATES_PER_SLOT)
        ranked[candidates] = sorted(
            ranked[candidates],
            key=lambda item: -_estimate_review_value(states[item.uid], queues.today, exam_day),
        )
    return ranked


def _estimate_review_value(state: ReviewState, today: int, exam_day: int) -> float:
    midpoint = (today + exam_day + 1) // 2
    deferred_gain = _estimate_gain(state, midpoint, exam_day) if midpoint < exam_day else 0.0
    return _estimate_gain(state, today, exam_day) - _DEFERRAL_WEIGHT * deferred_gain


def _estimate_gain(state: ReviewState, day: int, exam_day: int) -> float:
    """Return the expected increase in retrievability on `exam_day` from a review on `day`."""
    probability = state.get_retrievability(day)
    if_correct, if_incorrect = (
        compute_retrievability(simulate_review(state, is_recalled, day)[0], exam_day - day)
        for is_recalled in (True, False)
    )
    expected = probability * if_correct + (1 - probability) * if_incorrect
    return expected - state.get_retrievability(exam_day)
