"""The fields of a blueprint file."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from mlquiz.interactions.tolerance import parse_literal
from mlquiz.questions.fields import (
    NonEmptyString,
    StrictModel,
    StringList,
    Text,
    convert_to_lowercase,
)
from mlquiz.sessions.scoring import MAX_EXAM_MINUTES

MAX_SECTIONS = 100
MAX_COUNT = 100_000
FILTER_FIELDS = ("topic", "type", "tag", "difficulty")  # In the order of `filter_questions`.


def _parse_minutes(value: Any) -> float:
    minutes = parse_literal(str(value))
    if minutes is None or not 0 < float(minutes) <= MAX_EXAM_MINUTES:
        raise ValueError(
            f"`minutes` must be above 0 and at most {MAX_EXAM_MINUTES}, not '{value!s:.40}'\n"
            "Write it like 90 or 7.5, or remove it for no time limit."
        )
    return float(minutes)


def _parse_count(value: Any) -> int:
    count = parse_literal(str(value))
    if count is None or not 1 <= count <= MAX_COUNT or count != int(count):
        raise ValueError(
            f"`count` must be an integer from 1 to {MAX_COUNT}, not '{value!s:.40}'\n"
            "Write the number of questions to sample, such as 5."
        )
    return int(count)


def _collapse_whitespace(value: Any) -> Any:
    return " ".join(value.split()) if isinstance(value, str) else value


_Title = Annotated[NonEmptyString, BeforeValidator(_collapse_whitespace)]


class SectionFields(StrictModel):
    title: _Title
    ids: StringList = ()
    count: Annotated[int, BeforeValidator(_parse_count)] = 0
    topic: StringList = ()
    type: StringList = ()
    tag: StringList = ()
    difficulty: StringList = ()

    @model_validator(mode="after")
    def _validate_selection(self) -> Self:
        if not (self.ids or self.count):
            raise ValueError(
                f"section '{self.title}' has neither `ids` nor `count`\n"
                "List its questions in `ids`, or give the number to sample in `count`."
            )
        for name in ("count", *FILTER_FIELDS):
            if self.ids and getattr(self, name):
                raise ValueError(
                    f"section '{self.title}' has both `ids` and `{name}`\n"
                    f"Remove `{name}`, or replace `ids` by a `count` of questions to sample."
                )
        return self


class BlueprintFields(StrictModel):
    title: _Title = ""
    instructions: Text = ""
    minutes: Annotated[float | None, BeforeValidator(_parse_minutes)] = None
    marking: Annotated[
        Literal["plain", "negative", "confidence"], BeforeValidator(convert_to_lowercase)
    ] = "plain"
    sections: tuple[SectionFields, ...] = Field(min_length=1)
