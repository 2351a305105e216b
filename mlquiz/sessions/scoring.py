"""Converts the grades of an exam to scores, under one of three schemes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from fractions import Fraction
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple, assert_never

from mlquiz.content.wording import format_score
from mlquiz.interactions.self_assessed import SelfAssessedInteraction
from mlquiz.questions.response import GradedPart, GradedResponse
from mlquiz.questions.variant import Part, Variant
lazy from mlquiz.sessions.topic_scores import TopicScore, count_by_topic

MAX_EXAM_MINUTES = 7 * 24 * 60
_PARTIAL_CREDIT_KINDS = ("bug_list", "matching", "self_assessed")
_CONFIDENCE_PENALTIES = {1: 0, 2: -2, 3: -6}


class ScoringScheme(StrEnum):
    PLAIN = "plain"
    NEGATIVE = "negative"
    CONFIDENCE = "confidence"

    def describe_rule(self, variants: Iterable[Variant]) -> str:
        rule = {
            ScoringScheme.PLAIN: "A right answer scores 1, and any other 0.",
            ScoringScheme.NEGATIVE: (
                "A right answer scores 1 and a blank 0. A wrong one costs enough that blind "
                "guessing averages 0."
            ),
            ScoringScheme.CONFIDENCE: (
                "At confidence 1, 2 or 3, a right answer scores 1, 2 or 3 and a wrong one "
                "0, -2 or -6."
            ),
        }[self]
        variants = list(variants)
        if any(variant.max_score != 1 for variant in variants):
            rule += " That is multiplied by the question's marks."
        if any(map(_allows_partial_credit, variants)):
            rule += " A partly right answer earns partial credit."
        return rule

    def get_max_score(self, item: Variant | Part) -> Fraction:
        return item.max_score * (3 if self is ScoringScheme.CONFIDENCE else 1)

    def compute_score(self, graded: GradedResponse) -> Fraction:
        return sum((part.score for part in self.score_parts(graded)), Fraction(0))

    def score_parts(self, graded: GradedResponse) -> tuple[ScoredPart, ...]:
        confidence = graded.response.confidence or 1
        return tuple(
            ScoredPart(
                part,
                part.part.max_score * self._scale_fraction(part, confidence),
                self.get_max_score(part.part),
            )
            for part in graded.parts
        )

    def _scale_fraction(self, graded: GradedPart, confidence: int) -> Fraction:
        """Each scheme is linear in the grade's fraction. A blank part scores 0."""
        if graded.value is None:
            return Fraction(0)
        fraction = graded.grade.fraction
        match self:
            case ScoringScheme.PLAIN:
                return fraction
            case ScoringScheme.NEGATIVE:
                guess_score = graded.part.interaction.get_random_guess_score()
                return fraction if fraction == 1 else (fraction - guess_score) / (1 - guess_score)
            case ScoringScheme.CONFIDENCE:
                return fraction * confidence + (1 - fraction) * _CONFIDENCE_PENALTIES[confidence]
            case _:
                assert_never(self)


class ScoredPart(NamedTuple):
    graded: GradedPart
    score: Fraction
    max_score: Fraction

    @property
    def is_self_marked(self) -> bool:
        part, value, _ = self.graded
        return value is not None and isinstance(part.interaction, SelfAssessedInteraction)


class ScoreTotal(NamedTuple):
    score: Fraction
    max_score: Fraction


class SectionScore(NamedTuple):
    title: str
    score: Fraction
    max_score: Fraction
    question_numbers: tuple[int, ...]
    self_marked: ScoreTotal | None  # Included in `score` and `max_score`.


class ScoredItem(NamedTuple):
    number: int  # From 1.
    graded: GradedResponse
    score: Fraction
    max_score: Fraction
    is_flagged: bool
    section: str = ""

    @property
    def is_partly_correct(self) -> bool:
        return self.graded.score > 0 and not self.graded.is_correct


@dataclass(frozen=True)
class ExamResult:
    scheme: ScoringScheme
    started_at: datetime
    seconds: float
    allowed_seconds: float | None
    is_timed_out: bool
    items: tuple[ScoredItem, ...]
    title: str = ""  # Plain text.
    instructions: str = ""  # Markdown.

    @property
    def section_scores(self) -> list[SectionScore]:
        """Empty for an exam without a blueprint."""
        sections = {
            title: list(items) for title, items in groupby(self.items, attrgetter("section"))
        }
        return [
            SectionScore(
                title,
                *_sum_scores(items),
                tuple(item.number for item in items),
                self.sum_self_marked(items),
            )
            for title, items in sections.items()
            if title
        ]

    def sum_self_marked(self, items: Iterable[ScoredItem]) -> ScoreTotal | None:
        """Return None if no part of `items` was self-marked."""
        parts = [
            part
            for item in items
            for part in self.scheme.score_parts(item.graded)
            if part.is_self_marked
        ]
        return _sum_scores(parts) if parts else None

    def describe_counts(self) -> str:
        partial_count = sum(item.is_partly_correct for item in self.items)
        partial = f"{partial_count} partly right, " if partial_count else ""
        wrong_count = self.answered_count - self.correct_count - partial_count
        blank_count = len(self.items) - self.answered_count
        return f"{self.correct_count} right, {partial}{wrong_count} wrong, {blank_count} unanswered"

    @property
    def score(self) -> float:
        return round(float(sum(item.score for item in self.items)), 9)

    @property
    def max_score(self) -> float:
        return float(sum(item.max_score for item in self.items))

    @property
    def correct_count(self) -> int:
        return sum(item.graded.is_correct for item in self.items)

    @property
    def answered_count(self) -> int:
        return sum(item.graded.is_answered for item in self.items)

    @property
    def topic_scores(self) -> tuple[TopicScore, ...]:
        return count_by_topic(item.graded for item in self.items)

    @property
    def items_to_review(self) -> tuple[ScoredItem, ...]:
        """The incorrect, blank and guessed items."""
        return tuple(item for item in self.items if not item.graded.is_recalled)

    @property
    def scoring_rule(self) -> str:
        return self.scheme.describe_rule(item.graded.variant for item in self.items)


def format_score_ratio(score: Fraction | float, max_score: Fraction | float) -> str:
    return f"{format_score(score)}/{format_score(max_score)}"


def describe_self_marked(total: ScoreTotal | None) -> str:
    """Return the label of a score that includes `total`."""
    return f"{format_score_ratio(*total)} self-marked" if total else ""


def _allows_partial_credit(variant: Variant) -> bool:
    return len(variant.parts) > 1 or variant.parts[0].interaction.kind in _PARTIAL_CREDIT_KINDS


def _sum_scores(items: Sequence[ScoredItem | ScoredPart]) -> ScoreTotal:
    return ScoreTotal(
        sum((item.score for item in items), Fraction(0)),
        sum((item.max_score for item in items), Fraction(0)),
    )
