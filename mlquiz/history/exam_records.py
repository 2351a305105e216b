"""What the history stores of an exam that has not been submitted."""

from datetime import datetime
from typing import NamedTuple

from mlquiz.questions.response import Response
from mlquiz.questions.variant import Variant


class ExamQuestion(NamedTuple):
    variant: Variant  # Stored whole, so that the exam is independent of later edits to its bank.
    answer_hash: str
    equivalent_hash: str  # As in AnswerEvent.
    section: str = ""  # The title of its section, in an exam with a blueprint.


class ExamDefinition(NamedTuple):
    questions: tuple[ExamQuestion, ...]
    scoring_scheme: str
    started_at: datetime
    allowed_seconds: float | None
    title: str = ""  # Plain text.
    instructions: str = ""  # Markdown.


class SavedResponse(NamedTuple):
    response: Response
    answered_at: datetime
    previous_answer_id: str | None  # As in AnswerEvent.


class ReportTarget(NamedTuple):
    path: str  # Absolute.
    replaceable_checksum: str  # Of the file that `--force` allowed to be replaced, or "".


class ExamClosure(NamedTuple):
    """The clock's reading when the responses became final."""

    seconds: float
    is_timed_out: bool


class ExamState(NamedTuple):
    position: int
    flagged: frozenset[int]
    responses: dict[int, SavedResponse]  # By question index, as is `seconds`.
    seconds: dict[int, float]  # How long each question has been displayed.
    report: ReportTarget | None
    closure: ExamClosure | None = None  # Set before self-marking displays a model answer.
