"""The events of the log. An event is never updated or deleted: a later one overrides it.

These names are not the stored format: `schema_v2.py` maps each field to its JSON key.
"""

import os
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, NamedTuple

# `repeat` is a retry of a question that was missed earlier in the same session.
type AnswerMode = Literal["practice", "repeat", "exam"]


def generate_event_id() -> str:
    """Return an id that is unique across machines, so that two logs can be merged."""
    return os.urandom(12).hex()


class PartRecord(NamedTuple):
    response: Any  # From `Interaction.serialize_response`; None if the part was blank.
    score: float
    max_score: float
    display_orders: dict[str, list[int]]


@dataclass(slots=True, kw_only=True)
class BaseEvent:
    id: str = field(default_factory=generate_event_id)
    timestamp: float  # Seconds since 1970, UTC, by the clock of the recording machine.
    day: str  # The study day in the learner's time zone, as YYYY-MM-DD.
    uid: str = ""  # `course/id`, if the event concerns a question.


@dataclass(slots=True, kw_only=True)
class AnswerEvent(BaseEvent):
    kind: ClassVar[str] = "answer"

    answer_hash: str  # `QuestionMetadata.answer_hash` at the time.
    equivalent_hash: str = ""  # The previous answer's hash, if it differs only by wording.
    variant_id: str  # The hash of the variant's JSON, which is stored once.
    variant_index: int
    is_correct: bool
    score: float
    max_score: float = 1
    response_summary: str = ""
    parts: tuple[PartRecord, ...] = ()  # Empty for an answer migrated from version 1.
    display_orders: dict[str, list[int]] = field(default_factory=dict)  # Of the first part.
    is_guess: bool = False
    confidence: int = 0  # 1 to 3, or 0 if it was not asked for.
    hint_count: int = 0
    seconds: float | None = None  # None for an answer migrated from version 1.
    mode: AnswerMode = "practice"
    # The latest answer to this question when this one was given: "" if none, None if unknown.
    previous_answer_id: str | None = None


@dataclass(slots=True, kw_only=True)
class UndoEvent(BaseEvent):
    kind: ClassVar[str] = "undo"

    answer_id: str


@dataclass(slots=True, kw_only=True)
class FlagEvent(BaseEvent):
    kind: ClassVar[str] = "flag"

    is_hidden: bool  # False clears the flag.
    note: str = ""


@dataclass(slots=True, kw_only=True)
class ExamDateEvent(BaseEvent):
    kind: ClassVar[str] = "exam_date"

    date: str | None  # None clears the date.


@dataclass(slots=True, kw_only=True)
class ExamSubmittedEvent(BaseEvent):
    """The totals of an exam. Each of its answers is an AnswerEvent."""

    kind: ClassVar[str] = "exam"

    scoring_scheme: str
    score: float
    max_score: float
    correct_count: int
    seconds: float
    question_uids: list[str]


type Event = AnswerEvent | UndoEvent | FlagEvent | ExamDateEvent | ExamSubmittedEvent
