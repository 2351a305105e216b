"""Say whether a statement is true."""

from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, Self

from mlquiz.interactions.base import (
    Grade,
    GradingContext,
    Interaction,
    JsonObject,
    ResponseFormatError,
    TestResponses,
)
from mlquiz.interactions.input_spec import InputSpec

_VALUES = {"t": True, "true": True, "f": False, "false": False}


@dataclass(frozen=True)
class TrueFalseInteraction(Interaction[bool]):
    kind: ClassVar[str] = "true_false"

    answer: bool

    def get_input_spec(self, value: bool | None = None) -> InputSpec:
        return InputSpec(
            "True or false?",
            "t or f",
            legend=(("t", "true"), ("f", "false")),
            instant_keys=("t", "f"),
            allows_guess=True,
        )

    def parse_response(self, text: str) -> bool:
        value = _VALUES.get(text.lower().strip(" ,;()"))
        if value is None:
            raise ResponseFormatError
        return value

    def grade_response(self, value: bool, context: GradingContext) -> Grade:
        return Grade(Fraction(value == self.answer))

    def get_correct_response(self) -> bool:
        return self.answer

    def summarize_response(self, value: bool) -> str:
        return str(value)

    def get_random_guess_score(self) -> Fraction:
        return Fraction(1, 2)

    def build_test_responses(self) -> TestResponses:
        correct, incorrect = ("t", "f") if self.answer else ("f", "t")
        return TestResponses(((correct,),), ((incorrect,),), (("z",),))

    def serialize(self) -> JsonObject:
        return {"answer": self.answer}

    @classmethod
    def deserialize(cls, data: JsonObject) -> Self:
        return cls(data["answer"])

    def serialize_key(self) -> JsonObject:
        return {"answer": self.answer}
