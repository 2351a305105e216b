"""Write or think of an answer, reveal the model answer, and assess the result."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple, Self
lazy from difflib import SequenceMatcher

from mlquiz.content.blocks import (
    Block,
    BulletList,
    MarkdownText,
    OptionList,
    OptionRow,
    PlainText,
    Tone,
)
from mlquiz.interactions.base import (
    Grade,
    GradingContext,
    Interaction,
    JsonObject,
    ResponseFormatError,
    ResponseStep,
    TestResponses,
)
from mlquiz.interactions.input_spec import SUBMIT_LEGEND, InputSpec

_MIN_SIMILARITY = 0.8
_ASSESSMENTS = {"y": True, "yes": True, "n": False, "no": False}
_ASSESSMENT_INPUT = InputSpec(
    "Did you have it?",
    "y if you had it, n if not",
    legend=(("y", "yes"), ("n", "no")),
    instant_keys=("y", "n"),
    allows_guess=True,
)
_EXAM_INPUT = InputSpec(
    "Your answer:",
    "it on one line; you mark it after handing in",
    legend=(SUBMIT_LEGEND,),
    is_text=True,
    needs_command_prefix=True,
)
_DEFAULT_RUBRIC = ("Your answer agrees with the model answer.",)


def parse_assessment(text: str) -> bool:
    if text.lower() not in _ASSESSMENTS:
        raise ResponseFormatError
    return _ASSESSMENTS[text.lower()]


class SelfAssessment(NamedTuple):
    text: str  # Typed before the model answer was revealed; may be empty.
    is_recalled: bool | None = None  # None until the learner has assessed it.
    awarded_points: tuple[bool, ...] = ()  # In an exam, one for each rubric point marked so far.


@dataclass(frozen=True)
class SelfAssessedInteraction(Interaction[SelfAssessment]):
    kind: ClassVar[str] = "self_assessed"

    model_answer: str  # Markdown, as is each item of `rubric`.
    rubric: tuple[str, ...] = ()
    is_deferred: bool = False  # In an exam, it is marked point by point after submission.

    @property
    def marking_points(self) -> tuple[str, ...]:
        """Each has an equal share of the score."""
        return self.rubric or _DEFAULT_RUBRIC

    def remove_steps(self) -> Self:
        return replace(self, is_deferred=True)

    def get_input_spec(self, value: SelfAssessment | None = None) -> InputSpec:
        if self.is_deferred:
            return replace(_EXAM_INPUT, draft=value.text if value else "")
        return InputSpec(
            "Work out your answer first.",
            "anything to see the model answer",
            legend=(("enter", "show the answer"),),
            is_text=True,
            allows_empty=True,
        )

    def parse_response(self, text: str) -> SelfAssessment:
        if self.is_deferred and not text:
            raise ResponseFormatError("The answer is empty.")
        return SelfAssessment(text)

    def get_next_step(self, value: SelfAssessment) -> ResponseStep[SelfAssessment] | None:
        if value.is_recalled is not None or self.is_deferred:
            return None
        return ResponseStep(
            (), _ASSESSMENT_INPUT, lambda text: value._replace(is_recalled=parse_assessment(text))
        )

    def grade_response(self, value: SelfAssessment, context: GradingContext) -> Grade:
        if value.awarded_points:
            return Grade(Fraction(sum(value.awarded_points), len(self.marking_points)))
        return Grade(Fraction(bool(value.is_recalled)))

    def get_correct_response(self) -> SelfAssessment:
        return SelfAssessment("", is_recalled=True)

    def summarize_response(self, value: SelfAssessment) -> str:
        if self.is_deferred:
            return value.text
        return "had it" if value.is_recalled else "did not have it"

    def summarize_correct_response(self) -> str:
        return "the model answer"

    def has_same_key(self, previous: Self) -> bool:
        """A model answer has no machine-readable key, so only a small edit counts as rewording."""
        matcher = SequenceMatcher(None, previous.model_answer, self.model_answer, autojunk=False)
        return matcher.ratio() >= _MIN_SIMILARITY

    def build_test_responses(self) -> TestResponses:
        return TestResponses((("least squares", "y"), ("", "y")), (("", "n"),), (("", "z"),))

    def build_review_blocks(self, value: SelfAssessment | None) -> tuple[Block, ...]:
        blocks: list[Block] = [MarkdownText(self.model_answer, "Model answer")]
        if value and value.text:
            blocks.insert(0, PlainText((("Your answer: ", Tone.STRONG), (value.text, Tone.PLAIN))))
        if value and value.awarded_points:
            points = zip(self.marking_points, value.awarded_points, strict=False)
            rows = (
                OptionRow(str(number), point, is_selected=not is_awarded, is_correct=is_awarded)
                for number, (point, is_awarded) in enumerate(points, start=1)
            )
            blocks.append(OptionList(tuple(rows)))
        elif self.rubric:
            blocks.append(BulletList(self.rubric, "A full answer"))
        return tuple(blocks)

    def build_verdict(
        self, value: SelfAssessment | None, grade: Grade, qualifier: str
    ) -> PlainText:
        if self.is_deferred:
            if value is None:
                return PlainText((("○ Not answered.", Tone.WARNING),))
            symbol, tone = ("✓", Tone.SUCCESS) if grade.is_correct else ("✗", Tone.FAILURE)
            share = f"{sum(value.awarded_points)} of {len(self.marking_points)}"
            return PlainText(((f"{symbol} Self-marked: {share} on the rubric.", tone),))
        if grade.is_correct:
            return PlainText(((f"✓ You had it{qualifier}.", Tone.SUCCESS),))
        return PlainText((("✗ Not this time.", Tone.FAILURE),))

    def build_solution_blocks(self) -> tuple[Block, ...]:
        return ()  # The review blocks hold the model answer.

    def serialize(self) -> JsonObject:
        deferred = {"deferred": True} if self.is_deferred else {}
        return {"answer": self.model_answer, "points": list(self.rubric), **deferred}

    @classmethod
    def deserialize(cls, data: JsonObject) -> Self:
        return cls(data["answer"], tuple(data["points"]), data.get("deferred", False))

    def serialize_response(self, value: SelfAssessment) -> Any:
        points = {"points": list(value.awarded_points)} if value.awarded_points else {}
        return {"text": value.text, "recalled": value.is_recalled, **points}

    def deserialize_response(self, data: Any) -> SelfAssessment:
        return SelfAssessment(data["text"], data["recalled"], tuple(data.get("points", ())))

    def serialize_key(self) -> JsonObject:
        return {"answer": self.model_answer}
