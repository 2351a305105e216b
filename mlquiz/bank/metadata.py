"""The fields that selection and scheduling need, available without loading the question."""

from typing import NamedTuple


class QuestionMetadata(NamedTuple):
    uid: str  # "course/id", the key of the learner's history.
    course: str
    id: str
    topic: str
    type: str
    tags: tuple[str, ...]
    difficulty: str  # Empty if the field is omitted.
    evidence: str
    answer_hash: str  # Changes when the correct answer changes.
    variant_count: int  # 1, 2 with a twin, or the number of draws. 0 if it is unavailable.
    exam_seconds: int  # The time that it adds to an exam's default limit.
    is_self_assessed: bool  # Whether every part is.
    file: str  # The absolute path of the bank file.
    position: int  # The index of the question in that file.
    # The modules needed to grade a response, or None if grading one runs no code.
    grading_requires: tuple[str, ...] | None = None
    image_destinations: tuple[str, ...] = ()  # Of every variant.
