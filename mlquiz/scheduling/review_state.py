"""The review state of a question: its answers folded through the FSRS memory model.

Days are date ordinals. FSRS receives study days instead of clock times, so that an evening and the
next morning are one day apart.
"""

from array import array
from collections import Counter
from collections.abc import Iterable
from datetime import UTC, date, datetime
from enum import IntEnum
from functools import cache
from typing import NamedTuple

lazy from fsrs import Card, Rating, Scheduler, State

from mlquiz.history.events import AnswerEvent
from mlquiz.questions.response import is_unsure_answer

TARGET_RETRIEVABILITY = 0.9
# The `lapse_day` of an answer with an invalid date. That lapse is recent until it is resolved.
UNKNOWN_LAPSE_DAY = date.max.toordinal()
# The FSRS forgetting curve is computed here, because a session ranks every question by it before
# the library is imported. A test compares it with the library's.
_DECAY = -0.1542
_FACTOR = 0.9 ** (1 / _DECAY) - 1


class LapseSeverity(IntEnum):
    NONE = 0
    CORRECT_GUESS = 1
    INCORRECT_GUESS = 2
    INCORRECT = 3
    CONFIDENT_INCORRECT = 4


class ReviewState(NamedTuple):
    stability: float  # Days until retrievability falls to 90%.
    difficulty: float
    last_day: int
    due_day: int
    timestamp: float  # Of the last answer, as are `answer_hash` and `variant_index`.
    answer_hash: str
    equivalent_hashes: tuple[str, ...]  # Earlier hashes of the same key.
    variant_index: int
    lapse_severity: int  # The LapseSeverity of the unresolved lapse.
    lapse_day: int
    packed_review_log: bytes  # One 32-bit ReviewLogEntry for each answer.

    def get_retrievability(self, day: int) -> float:
        return compute_retrievability(self.stability, day - self.last_day)

    def has_hash(self, answer_hash: str) -> bool:
        return answer_hash == self.answer_hash or answer_hash in self.equivalent_hashes


class ReviewLogEntry(NamedTuple):
    day: int
    is_correct: bool
    is_guess: bool
    confidence: int
    is_repeat: bool


def compute_retrievability(stability: float, elapsed_days: int) -> float:
    """Return the probability of a correct answer `elapsed_days` after the last review."""
    return float((1 + _FACTOR * elapsed_days / stability) ** _DECAY) if elapsed_days > 0 else 1.0


def simulate_review(
    state: ReviewState | None, is_recalled: bool, day: int
) -> tuple[float, float, int]:
    """Return the stability, difficulty and due day after a review on `day`."""
    review_time = _get_midnight(day)
    if state is None:
        card = Card(card_id=1, due=review_time)
    else:
        last_time = _get_midnight(min(state.last_day, day))
        card = Card(
            1, State.Review, None, state.stability, state.difficulty, review_time, last_time
        )
    rating = Rating.Good if is_recalled else Rating.Again
    card, _ = _get_scheduler().review_card(card, rating, review_time)
    assert card.stability is not None and card.difficulty is not None
    return card.stability, card.difficulty, card.due.toordinal() if is_recalled else day


def apply_answer(state: ReviewState | None, answer: AnswerEvent) -> ReviewState:
    day = date.fromisoformat(answer.day).toordinal()
    is_repeat = answer.mode == "repeat"
    entry = day << 5 | is_repeat << 4 | answer.confidence << 2 | answer.is_guess << 1
    review_log = state.packed_review_log if state else b""
    latest_day = max(array("I", review_log), default=0) >> 5
    is_backdated = day < latest_day - 1  # A change of time zone explains one day.
    review_log += array("I", [entry | answer.is_correct]).tobytes()

    equivalent_hashes = state.equivalent_hashes if state else ()
    if state and state.answer_hash != answer.answer_hash:
        if state.has_hash(answer.answer_hash) or state.has_hash(answer.equivalent_hash):
            equivalent_hashes = tuple(dict.fromkeys([*equivalent_hashes, state.answer_hash]))
        else:  # The key has changed, so the schedule restarts.
            state, equivalent_hashes = None, ()
    severity = _classify_lapse(answer)
    if state and not severity and state.last_day == day + 1:
        day += 1  # A change of time zone has moved the date back.
    # A correct retry in the same session does not resolve a lapse.
    lapse = (state.lapse_severity, state.lapse_day) if state and is_repeat else (0, 0)
    if severity:
        lapse = max(lapse[0], severity.value), UNKNOWN_LAPSE_DAY if is_backdated else day
    if state and state.last_day < latest_day <= day:
        # The last answer had a slow clock, so its day would overstate the elapsed time.
        state = state._replace(last_day=latest_day)
    stability, difficulty, due_day = simulate_review(state, not severity, day)
    return ReviewState(
        stability,
        difficulty,
        day,
        day + 1 if lapse[0] and not severity else due_day,
        answer.timestamp,
        answer.answer_hash,
        equivalent_hashes,
        answer.variant_index,
        *lapse,
        review_log,
    )


def _classify_lapse(answer: AnswerEvent) -> LapseSeverity:
    is_unsure = is_unsure_answer(answer.is_guess, answer.confidence, answer.hint_count)
    if answer.is_correct:
        return LapseSeverity.CORRECT_GUESS if is_unsure else LapseSeverity.NONE
    if is_unsure:
        return LapseSeverity.INCORRECT_GUESS
    return LapseSeverity.CONFIDENT_INCORRECT if answer.confidence == 3 else LapseSeverity.INCORRECT


def count_reviews(states: Iterable[ReviewState]) -> dict[ReviewLogEntry, int]:
    return {
        ReviewLogEntry(
            bits >> 5, bool(bits & 1), bool(bits & 2), bits >> 2 & 3, bool(bits & 16)
        ): count
        for bits, count in Counter(_join_review_logs(states)).items()
    }


def count_answers(states: Iterable[ReviewState]) -> tuple[int, int]:
    """Return the number of correct answers, and the number of all answers."""
    entries = _join_review_logs(states)
    return sum(bits & 1 for bits in entries), len(entries)


def _join_review_logs(states: Iterable[ReviewState]) -> array[int]:
    return array("I", b"".join(state.packed_review_log for state in states))


@cache
def _get_scheduler() -> Scheduler:
    # The session schedules its own retries, so FSRS needs no learning steps.
    return Scheduler(
        desired_retention=TARGET_RETRIEVABILITY,
        learning_steps=(),
        relearning_steps=(),
        enable_fuzzing=False,
    )


def _get_midnight(day: int) -> datetime:
    return datetime.fromordinal(day).replace(tzinfo=UTC)
