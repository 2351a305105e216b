"""A practice session: selects each question, and grades and records each response."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from mlquiz.bank.metadata import QuestionMetadata
from mlquiz.history.events import AnswerEvent, AnswerMode
from mlquiz.interactions.base import Grade
from mlquiz.questions.response import GradedResponse, Response, grade_variant
from mlquiz.questions.variant import Variant
from mlquiz.scheduling.key_changes import VariantLoader
from mlquiz.scheduling.learner_state import LearnerState
from mlquiz.scheduling.queues import (
    SelectionReason,
    SessionPlan,
    build_daily_plan,
    build_mistakes_plan,
    build_review_queues,
)
lazy from mlquiz.scheduling.exam_plan import build_exam_plan, estimate_workload
lazy from mlquiz.sessions.recording import record_answer
lazy from mlquiz.sessions.topic_scores import TopicScore, count_by_topic

_RETRY_GAP = 4  # Other answers between a lapse and its retry.
_MAX_RETRIES = 2
_KEY_CHANGED_NOTICE = "The answer to this question has been changed since you last saw it."


class QuestionAttempt(NamedTuple):
    question: QuestionMetadata
    variant: Variant
    reason: SelectionReason

    @property
    def notice(self) -> str:
        return _KEY_CHANGED_NOTICE if self.reason == "changed" else ""


class PracticeSummary(NamedTuple):
    answered_count: int
    correct_count: int
    guessed_count: int  # Correct, but a guess or with a hint.
    skipped_count: int
    topic_scores: tuple[TopicScore, ...]
    missed: tuple[Variant, ...]  # The last variant that was missed, for each question.
    backlog: str


class _PendingRetry(NamedTuple):
    attempt: QuestionAttempt
    due_at_count: int  # It is due when this many answers have been given.


class _CompletedAttempt(NamedTuple):
    attempt: QuestionAttempt
    graded: GradedResponse
    event: AnswerEvent


class PracticeSession:
    def __init__(
        self,
        questions: Sequence[QuestionMetadata],
        load_variant: VariantLoader,
        learner: LearnerState,
        rng: Random,
        limit: int | None = None,
        mistakes_only: bool = False,
    ) -> None:
        self._questions, self._load_variant = questions, load_variant
        self._learner, self._rng, self._limit = learner, rng, limit
        self._queues = build_review_queues(questions, learner, load_variant)
        self._plan = self._build_plan(mistakes_only)
        self.introduction = self._plan.introduction
        self._unasked_count = self._plan.available_count
        self._open_attempts: list[QuestionAttempt] = []  # A stack, which an undo pushes onto.
        self._retries: list[_PendingRetry] = []
        self._completed: list[_CompletedAttempt] = []
        self._skipped_count = 0
        self._presented_at = learner.clock()

    @property
    def answered_count(self) -> int:
        return len(self._completed)

    @property
    def length(self) -> int:
        """How many answers the session will have if there are no more lapses."""
        committed = self.answered_count + len(self._open_attempts) + len(self._retries)
        if self._limit:
            return min(self._limit, committed + self._unasked_count)
        return committed + self._count_remaining_slots()

    def get_next_attempt(self) -> QuestionAttempt | None:
        """Return the attempt to present, and start timing it. None ends the session."""
        if self.answered_count >= self.length:
            return None
        if not self._open_attempts:
            attempt = self._start_retry() if self._is_retry_due() else self._start_planned_attempt()
            self._open_attempts.append(attempt)
        self._presented_at = self._learner.clock()
        return self._open_attempts[-1]

    def submit_response(
        self, response: Response, known_grades: Mapping[int, Grade] = frozendict()
    ) -> GradedResponse:
        attempt, learner = self._open_attempts[-1], self._learner
        question = attempt.question
        graded = grade_variant(attempt.variant, response, known_grades=known_grades)
        mode: AnswerMode = "repeat" if attempt.reason == "retry" else "practice"
        seconds = learner.clock().timestamp() - self._presented_at.timestamp()
        event = record_answer(learner, question, self._load_variant, graded, mode, seconds)
        self._completed.append(_CompletedAttempt(self._open_attempts.pop(), graded, event))
        # Writing the same code again minutes after reading its solution would test copying.
        needs_retry = not (graded.is_recalled or attempt.variant.needs_executor)
        if needs_retry and self._count_answers(question) <= _MAX_RETRIES:
            self._retries.append(_PendingRetry(attempt, self.answered_count + _RETRY_GAP))
        return graded

    def skip_attempt(self) -> None:
        self._open_attempts.pop()
        self._skipped_count += 1

    def undo_answer(self) -> bool:
        """Undo the last answer and reopen its attempt. Return False if there is none."""
        if not self._completed:
            return False
        self._learner.undo_answer(self._completed[-1].event)
        attempt = self._completed.pop().attempt
        self._remove_pending(attempt.question)
        self._open_attempts.append(attempt)
        return True

    def flag_question(self, attempt: QuestionAttempt, note: str = "") -> None:
        self._learner.set_flag(attempt.question.uid, True, note)
        self._remove_pending(attempt.question)

    def build_summary(self) -> PracticeSummary:
        responses = [completed.graded for completed in self._completed]
        missed = {
            graded.variant.uid: graded.variant for graded in responses if not graded.is_correct
        }
        return PracticeSummary(
            answered_count=self.answered_count,
            correct_count=sum(graded.is_correct for graded in responses),
            guessed_count=sum(graded.is_correct and not graded.is_recalled for graded in responses),
            skipped_count=self._skipped_count,
            topic_scores=count_by_topic(responses),
            missed=tuple(missed.values()),
            backlog=self._describe_backlog(),
        )

    def _build_plan(self, mistakes_only: bool) -> SessionPlan:
        if mistakes_only:
            return build_mistakes_plan(self._queues)
        exam_date = self._learner.exam_date
        if exam_date and self._queues.hidden_count < len(self._questions):
            return build_exam_plan(self._queues, exam_date.toordinal(), self._rng, self._limit)
        return build_daily_plan(self._queues, self._rng, self._limit)

    def _describe_backlog(self) -> str:
        queues = build_review_queues(self._questions, self._learner, self._load_variant)
        if exam_date := self._learner.exam_date:
            return str(estimate_workload(queues, exam_date.toordinal()))
        return queues.describe_backlog()

    def _count_remaining_slots(self) -> int:
        """Return how many more questions the session will take from its plan."""
        if self._limit:
            return self._unasked_count
        attempts = self._open_attempts + [completed.attempt for completed in self._completed]
        planned_count = sum(attempt.reason != "retry" for attempt in attempts)
        return max(0, min(self._unasked_count, self._plan.length - planned_count))

    def _is_retry_due(self) -> bool:
        if not self._retries or not self._count_remaining_slots():
            return bool(self._retries)
        if self._limit and self._plan.targets_exam_date:
            return False  # With a fixed number of answers, a review tomorrow gains more.
        due_at_count = self._retries[0].due_at_count
        is_last_chance = self.length - self.answered_count <= len(self._retries)
        is_latest_answer = due_at_count == self.answered_count + _RETRY_GAP
        return due_at_count <= self.answered_count or (is_last_chance and not is_latest_answer)

    def _start_planned_attempt(self) -> QuestionAttempt:
        question, reason = next(self._plan.questions)
        self._unasked_count -= 1
        state = self._queues.states.get(question.uid)
        # A twin's side is random: alternating sides would be predictable.
        excluded_index = state.variant_index if state and question.variant_count > 2 else None
        return self._start_attempt(question, reason, excluded_index)

    def _start_retry(self) -> QuestionAttempt:
        question, variant, _ = self._retries.pop(0).attempt
        is_random = question.variant_count == 2 and self._count_answers(question) > 1
        return self._start_attempt(question, "retry", None if is_random else variant.index)

    def _start_attempt(
        self, question: QuestionMetadata, reason: SelectionReason, excluded_index: int | None
    ) -> QuestionAttempt:
        indices = [index for index in range(question.variant_count) if index != excluded_index]
        variant = self._load_variant(question, self._rng.choice(indices or [0]))
        return QuestionAttempt(question, variant.shuffle_options(self._rng), reason)

    def _count_answers(self, question: QuestionMetadata) -> int:
        return sum(completed.attempt.question is question for completed in self._completed)

    def _remove_pending(self, question: QuestionMetadata) -> None:
        self._open_attempts = [
            item for item in self._open_attempts if item.question is not question
        ]
        self._retries = [item for item in self._retries if item.attempt.question is not question]
