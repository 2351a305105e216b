"""Validates the JSON of an imported event: its types, and the ranges that scheduling relies on."""

from datetime import date
from functools import cache
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from pydantic import AfterValidator, Field, TypeAdapter, ValidationError

from mlquiz.interactions.base import JsonObject

_STUDY_YEARS = range(1970, 3000)
_MAX_SECONDS = len(_STUDY_YEARS) * 365 * 86400


def _validate_date(text: str) -> str:
    if date.fromisoformat(text).isoformat() != text:
        raise ValueError("it must be written as YYYY-MM-DD")
    return text


def _validate_year(text: str) -> str:
    if int(text[:4]) not in _STUDY_YEARS:
        raise ValueError(f"the year must be from {_STUDY_YEARS[0]} to {_STUDY_YEARS[-1]}")
    return text


type _Date = Annotated[str, AfterValidator(_validate_date)]
type _Seconds = Annotated[float, Field(ge=0, lt=_MAX_SECONDS)]
type _Score = Annotated[float, Field(allow_inf_nan=False)]
type _MaxScore = Annotated[float, Field(gt=0, allow_inf_nan=False)]
type _Count = Annotated[int, Field(ge=0)]


class _Event(TypedDict):
    id: Annotated[str, Field(min_length=1)]
    at: _Seconds
    day: Annotated[_Date, AfterValidator(_validate_year)]
    kind: str


class _QuestionEvent(_Event):
    uid: Annotated[str, Field(pattern="/")]


class _Part(TypedDict):
    response: Any
    score: _Score
    out_of: _MaxScore
    orders: dict[str, list[int]]


class _Answer(_QuestionEvent):
    key: str
    card: str
    index: _Count
    correct: bool
    order: NotRequired[list[int]]
    fix_order: NotRequired[list[int]]
    reply: NotRequired[str]
    guess: NotRequired[bool]
    confidence: NotRequired[Annotated[int, Field(ge=0, le=3)]]
    mode: NotRequired[Literal["practice", "repeat", "exam"]]
    score: NotRequired[_Score]
    out_of: NotRequired[_MaxScore]
    seconds: NotRequired[_Seconds | None]
    hints: NotRequired[_Count]
    parts: NotRequired[list[_Part]]
    after: NotRequired[str | None]
    same_key_as: NotRequired[str]


class _Undo(_QuestionEvent):
    answer: str


class _Flag(_QuestionEvent):
    hidden: bool
    note: NotRequired[str]


class _ExamDate(_Event):
    date: _Date | None


class _Exam(_Event):
    marking: str
    score: _Score
    out_of: _MaxScore
    correct: _Count
    seconds: _Seconds
    questions: list[str]


_SCHEMAS = {"answer": _Answer, "undo": _Undo, "flag": _Flag, "exam_date": _ExamDate, "exam": _Exam}


@cache
def _get_adapter(kind: str) -> TypeAdapter[JsonObject]:
    if kind not in _SCHEMAS:
        raise ValueError(f"'{kind}' is not a kind of history entry")
    return TypeAdapter(_SCHEMAS[kind])


def validate_event(kind: str, line: str) -> JsonObject:
    """Return the event's JSON object, or raise a ValueError that names the invalid key."""
    try:
        data = _get_adapter(kind).validate_json(line, strict=True)
    except ValidationError as error:
        detail = error.errors()[0]
        key = "".join(f"`{name}`: " for name in detail["loc"][:1])
        raise ValueError(f"{key}{detail['msg'].lower()}") from None
    if data.get("score", 0) > data.get("out_of", 1):
        raise ValueError("`score` cannot exceed `out_of`")
    if kind == "exam" and data["correct"] > len(data["questions"]):
        raise ValueError("`correct` cannot exceed the number of `questions`")
    return data
