"""Type a number."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple, Self

from mlquiz.content.blocks import Block, Mistake, MistakeList, PlainText, Tone
from mlquiz.interactions.base import (
    Grade,
    GradingContext,
    Interaction,
    JsonObject,
    ResponseFormatError,
    TestResponses,
)
from mlquiz.interactions.input_spec import SUBMIT_LEGEND, InputSpec
lazy from mlquiz.interactions.number_parser import parse_number
lazy from mlquiz.interactions.tolerance import is_within_tolerance


class NumericDistractor(NamedTuple):
    value: Decimal
    feedback: str  # Markdown.


class NumericResponse(NamedTuple):
    text: str  # As typed.
    number: Fraction


@dataclass(frozen=True)
class NumericInteraction(Interaction[NumericResponse]):
    kind: ClassVar[str] = "numeric"

    correct_value: Decimal
    tolerance: Decimal  # Absolute and inclusive. Zero means exact.
    display_value: str  # `correct_value`, rounded for display.
    precision: str  # "exactly", "to within 0.005" or "to within 1%".
    distractors: tuple[NumericDistractor, ...] = ()
    unit: str = ""  # Plain text.

    @property
    def instruction(self) -> str:
        """The precision and unit, as they complete the sentence "Answer ..."."""
        if not self.unit:
            return self.precision
        # Beside the unit %, "to within 1%" would read as one percentage point.
        return f"in {self.unit}, {self.precision}{' of the value' * self.precision.endswith('%')}"

    def get_input_spec(self, value: NumericResponse | None = None) -> InputSpec:
        return InputSpec(
            f"Answer {self.instruction}.",
            "a number",
            legend=(SUBMIT_LEGEND,),
            is_text=True,
            unit=self.unit,
            allows_guess=True,
        )

    def parse_response(self, text: str) -> NumericResponse:
        number_text = text.removesuffix(self.unit)
        if self.unit and number_text.endswith("%"):
            raise ResponseFormatError(f"Type a number in {self.unit}.")
        return NumericResponse(text, parse_number(number_text))

    def grade_response(self, value: NumericResponse, context: GradingContext) -> Grade:
        if is_within_tolerance(value.number, self.correct_value, self.tolerance):
            return Grade(Fraction(1))
        feedback = (
            distractor.feedback
            for distractor in self.distractors
            if is_within_tolerance(value.number, distractor.value, self.tolerance)
        )
        return Grade(Fraction(0), tuple(filter(None, feedback)))

    def get_correct_response(self) -> NumericResponse:
        separator = "" if self.unit in ("", "%", "°") else " "
        text = f"{self.display_value}{separator}{self.unit}"
        return NumericResponse(text, Fraction(self.correct_value))

    def summarize_response(self, value: NumericResponse) -> str:
        return value.text

    def build_test_responses(self) -> TestResponses:
        correct = dict.fromkeys([self.display_value, self.summarize_correct_response()])
        outside = self.correct_value + 3 * self.tolerance + abs(self.correct_value) / 100 + 1
        incorrect = [outside, *(distractor.value for distractor in self.distractors)]
        return TestResponses(
            tuple((text,) for text in correct),
            tuple((str(number),) for number in incorrect),
            (("squash",), ("1/0",)),
        )

    def build_solution_blocks(self) -> tuple[Block, ...]:
        key = (f"Answer: {self.summarize_correct_response()}", Tone.SUCCESS)
        answer = PlainText((key, (f" ({self.precision})", Tone.PLAIN)))
        mistakes = tuple(
            Mistake(feedback, f"{float(value):.6g}") for value, feedback in self.distractors
        )
        return (answer, MistakeList(mistakes)) if mistakes else (answer,)

    def serialize(self) -> JsonObject:
        return {
            "answer": str(self.correct_value),
            "tolerance": str(self.tolerance),
            "shown": self.display_value,
            "precision": self.precision,
            "traps": [{"value": str(value), "why": why} for value, why in self.distractors],
            "unit": self.unit,
        }

    @classmethod
    def deserialize(cls, data: JsonObject) -> Self:
        return cls(
            Decimal(data["answer"]),
            Decimal(data["tolerance"]),
            data["shown"],
            data["precision"],
            tuple(NumericDistractor(Decimal(trap["value"]), trap["why"]) for trap in data["traps"]),
            data["unit"],
        )

    def serialize_response(self, value: NumericResponse) -> Any:
        return value.text

    def deserialize_response(self, data: Any) -> NumericResponse:
        return self.parse_response(data)

    def serialize_key(self) -> JsonObject:
        return {
            "answer": float(self.correct_value),
            "tolerance": float(self.tolerance),
            "unit": self.unit or None,
        }
