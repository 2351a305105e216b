"""A learner's response to a variant, and its grades."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from mlquiz.interactions.base import Grade, GradingContext
from mlquiz.questions.variant import Part, Variant

NO_SERVICES = GradingContext()


@dataclass(frozen=True)
class Response:
    values: tuple[Any, ...]  # The interaction's value for each part, or None if it is blank.
    is_guess: bool = False
    confidence: int = 0  # 1 to 3, or 0 if it was not asked for.
    hint_count: int = 0

    @property
    def is_unsure(self) -> bool:
        return is_unsure_answer(self.is_guess, self.confidence, self.hint_count)

    @property
    def qualifier(self) -> str:
        """What a correct verdict adds, if the answer does not count as recalled."""
        return ", with a hint" if self.hint_count else ", but a guess" if self.is_unsure else ""


class GradedPart(NamedTuple):
    part: Part
    value: Any  # None if the part is blank.
    grade: Grade

    @property
    def score(self) -> Fraction:
        return self.part.max_score * self.grade.fraction


class GradedResponse(NamedTuple):
    variant: Variant
    response: Response
    parts: tuple[GradedPart, ...]

    @property
    def score(self) -> Fraction:
        return sum((part.score for part in self.parts), Fraction(0))

    @property
    def is_answered(self) -> bool:
        return any(part.value is not None for part in self.parts)

    @property
    def is_correct(self) -> bool:
        return all(part.grade.is_correct for part in self.parts)

    @property
    def is_recalled(self) -> bool:
        return self.is_correct and not self.response.is_unsure

    @property
    def feedback(self) -> list[str]:
        return [text for part in self.parts for text in part.grade.feedback]


def is_unsure_answer(is_guess: bool, confidence: int, hint_count: int) -> bool:
    """Whether an answer is scheduled as a lapse even if it is correct."""
    return is_guess or confidence == 1 or hint_count > 0


def strip_guess_mark(text: str) -> tuple[str, bool]:
    """Return `text` without surrounding space or a trailing `?`, and whether it had that mark."""
    stripped = text.strip()
    return stripped.rstrip("? \t"), stripped.endswith("?")


def build_blank_response(variant: Variant) -> Response:
    return Response((None,) * len(variant.parts))


def grade_variant(
    variant: Variant,
    response: Response,
    context: GradingContext = NO_SERVICES,
    known_grades: Mapping[int, Grade] = frozendict(),
) -> GradedResponse:
    """Pass the result on. `known_grades`, by part index, saves running tested code again."""

    def grade_part(index: int, part: Part, value: Any) -> Grade:
        if value is None:
            return Grade(Fraction(0))
        return known_grades.get(index) or part.interaction.grade_response(value, context)

    parts = tuple(
        GradedPart(part, value, grade_part(index, part, value))
        for index, (part, value) in enumerate(zip(variant.parts, response.values, strict=True))
    )
    return GradedResponse(variant, response, parts)


def summarize_values(variant: Variant, response: Response) -> str:
    return "; ".join(
        "blank" if value is None else part.interaction.summarize_response(value)
        for part, value in zip(variant.parts, response.values, strict=True)
    )


def summarize_key(variant: Variant) -> str:
    return "; ".join(part.interaction.summarize_correct_response() for part in variant.parts)
