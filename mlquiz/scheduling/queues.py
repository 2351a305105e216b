"""Sorts questions into review queues, and plans which of them a session asks."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from random import Random
from typing import Literal, NamedTuple

from mlquiz.bank.metadata import QuestionMetadata
from mlquiz.content.wording import format_days_ahead, pluralize_count
from mlquiz.scheduling.interleaving import interleave_batches, interleave_topics
from mlquiz.scheduling.key_changes import VariantLoader
from mlquiz.scheduling.learner_state import LearnerState
from mlquiz.scheduling.review_state import ReviewState

SESSION_LENGTH = 20
RECENT_DAYS = 30
_MAX_SESSION_LENGTH = 40
_NEW_QUESTIONS_PER_SESSION = 10

type SelectionReason = Literal["due", "new", "retry", "changed", "mistake", "ahead", "refresh"]
type PlannedQuestion = tuple[QuestionMetadata, SelectionReason]


@dataclass(frozen=True)
class ReviewQueues:
    """Each question that is not hidden by a flag is in exactly one queue."""

    today: int
    states: dict[str, ReviewState]
    changed: list[QuestionMetadata]  # The key has changed since the last answer.
    due: list[QuestionMetadata]
    new: list[QuestionMetadata]
    not_due: list[QuestionMetadata]
    hidden_count: int

    def sort_weakest_first(self, questions: Iterable[QuestionMetadata]) -> list[QuestionMetadata]:
        def get_strength(question: QuestionMetadata) -> float:
            state = self.states[question.uid]
            # Retrievability is monotonic in this ratio. The extra day orders today's answers.
            return (state.last_day - self.today - 1) / state.stability

        return sorted(questions, key=get_strength)

    def get_mistakes(self) -> list[QuestionMetadata]:
        """Return the recent unresolved lapses, by descending severity and then recency."""
        lapses = [
            (-state.lapse_severity, -state.timestamp, question)
            for question in chain(self.due, self.not_due)
            if (state := self.states[question.uid]).lapse_severity
            and self.today - state.lapse_day <= RECENT_DAYS
        ]
        return [question for _, _, question in sorted(lapses)]

    def describe_backlog(self) -> str:
        due_count = len(self.changed) + len(self.due)
        unseen = f" Not yet seen: {len(self.new):,}." if self.new else ""
        if due_count:
            return f"Still due today: {pluralize_count(due_count, 'question')}.{unseen}"
        if not self.not_due:
            return unseen.strip()
        delays = [self.states[question.uid].due_day - self.today for question in self.not_due]
        count = pluralize_count(delays.count(min(delays)), "question")
        return f"Next due: {count} {format_days_ahead(min(delays))}.{unseen}"


class SessionPlan(NamedTuple):
    introduction: str
    questions: Iterator[PlannedQuestion]  # By priority. Those past `length` replace skipped ones.
    available_count: int  # How many `questions` yields.
    length: int  # How many to ask if the learner gives no limit.
    targets_exam_date: bool = False


def build_review_queues(
    questions: Sequence[QuestionMetadata], learner: LearnerState, load_variant: VariantLoader
) -> ReviewQueues:
    flags, states, today = learner.get_flags(), learner.get_review_states(), learner.today
    visible = [question for question in questions if question.uid not in flags]
    queues = ReviewQueues(today.toordinal(), states, [], [], [], [], len(questions) - len(visible))
    for question in visible:
        state = states.get(question.uid)
        if state is None:
            queues.new.append(question)
        elif not (
            state.has_hash(question.answer_hash)
            or learner.get_equivalent_hash(question, load_variant)
        ):
            queues.changed.append(question)
        elif state.due_day <= queues.today:
            queues.due.append(question)
        else:
            queues.not_due.append(question)
    return queues


def build_daily_plan(queues: ReviewQueues, rng: Random, limit: int | None) -> SessionPlan:
    """Plan changed, due and new questions; others only to reach `limit`, or if there are none."""
    due_count, new_count = len(queues.changed) + len(queues.due), len(queues.new)
    # With a fixed length, reviews would fill every session within days, and exclude new questions.
    length = max(due_count + _NEW_QUESTIONS_PER_SESSION, SESSION_LENGTH)
    length = limit or min(length, _MAX_SESSION_LENGTH)
    ahead = queues.not_due if limit or not due_count + new_count else []

    def iter_weakest(questions: list[QuestionMetadata]) -> Iterator[QuestionMetadata]:
        return interleave_batches(queues.sort_weakest_first(questions), length, rng)

    def iter_questions() -> Iterator[PlannedQuestion]:
        yield from attach_reason(interleave_topics(queues.changed, rng), "changed")
        yield from attach_reason(iter_weakest(queues.due), "due")
        yield from attach_reason(interleave_topics(queues.new, rng), "new")
        yield from attach_reason(iter_weakest(ahead), "ahead")

    if due_count + new_count:
        counts = [f"{due_count:,} due for review"] if due_count else []
        counts += [f"{new_count:,} not yet seen"] if new_count else []
        message = f"Questions: {', '.join(counts)}."
    elif ahead:
        message = (
            "Nothing is due or new, so here are the questions that you are likeliest to forget."
        )
    else:
        message = "Every one of these questions is flagged. `mlquiz flags` lists and clears flags."
    return SessionPlan(message, iter_questions(), due_count + new_count + len(ahead), length)


def build_mistakes_plan(queues: ReviewQueues) -> SessionPlan:
    mistakes = queues.get_mistakes()
    if mistakes:
        order = ", the most confident first" * (len(mistakes) > 1)
        message = f"{pluralize_count(len(mistakes), 'recent mistake')} to put right{order}."
    else:
        message = f"No mistakes from the last {RECENT_DAYS} days are left to put right."
    return SessionPlan(message, attach_reason(mistakes, "mistake"), len(mistakes), SESSION_LENGTH)


def attach_reason(
    questions: Iterable[QuestionMetadata], reason: SelectionReason
) -> Iterator[PlannedQuestion]:
    return ((question, reason) for question in questions)
