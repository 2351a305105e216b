"""Type a formula. Any expression that is equivalent to the key is correct."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, NamedTuple, Self

from mlquiz.content.blocks import (
    Block,
    DetailList,
    MarkdownText,
    Mistake,
    MistakeList,
    PlainText,
    Tone,
)
from mlquiz.expressions.alternatives import iter_alternative_readings
from mlquiz.expressions.errors import ExpressionError
from mlquiz.expressions.nodes import Node
from mlquiz.expressions.tex import convert_to_tex
from mlquiz.expressions.variables import (
    SCALAR,
    UNSIZED,
    Variable,
    describe_shape,
    format_name_tex,
)
from mlquiz.interactions.base import (
    Grade,
    GradingContext,
    Interaction,
    JsonObject,
    ResponseFormatError,
    TestResponses,
)
from mlquiz.interactions.input_spec import COMMAND_PREFIX, SUBMIT_LEGEND, InputSpec
lazy from mlquiz.expressions.equivalence import (
    Counterexample,
    Difference,
    InvalidShapes,
    ShapeMismatch,
    find_difference,
)
lazy from mlquiz.expressions.evaluation import Array
lazy from mlquiz.expressions.parser import parse_expression


class FormulaDistractor(NamedTuple):
    text: str
    feedback: str  # Markdown.


@dataclass(frozen=True)
class FormulaInteraction(Interaction[str]):
    """A response is the text as typed."""

    kind: ClassVar[str] = "formula"

    variables: tuple[Variable, ...]
    answer: str  # As a learner would type it.
    distractors: tuple[FormulaDistractor, ...] = ()

    @property
    def answer_tex(self) -> str:
        return convert_to_tex(self._parse_text(self.answer))

    def _parse_text(self, text: str) -> Node:
        try:
            return parse_expression(text, self.variables)
        except ExpressionError as error:
            raise ResponseFormatError(error.message) from None

    def _find_difference(self, key_text: str, text: str) -> Difference | None:
        return find_difference(self._parse_text(key_text), self._parse_text(text), self.variables)

    def get_input_spec(self, value: str | None = None) -> InputSpec:
        return InputSpec(
            "Formula:",
            "an expression in the variables",
            legend=(SUBMIT_LEGEND,),
            is_text=True,
            needs_command_prefix=True,
            allows_guess=True,
            build_preview=self.build_preview,
        )

    def build_preview(self, draft: str) -> Block:
        """Return `draft` as it is read, or why it is unreadable. It never uses the key."""
        try:
            return MarkdownText(f"Read as ${convert_to_tex(self._parse_text(draft))}$")
        except ResponseFormatError as error:
            return PlainText(((error.message, Tone.PLAIN),))

    def parse_response(self, text: str) -> str:
        if text.startswith(COMMAND_PREFIX):
            raise ResponseFormatError(f"Only a command starts with `{COMMAND_PREFIX}`.")
        response, key = self._parse_text(text), self._parse_text(self.answer)
        if 1 in key.shape and key.is_array and response.shape == key.shape[::-1]:
            raise ResponseFormatError(
                f"That is {describe_shape(response.shape)}. "
                f"Give the answer as {describe_shape(key.shape)}."
            )
        for alternative, remedy in iter_alternative_readings(response):
            is_alternative_correct = not find_difference(key, alternative, self.variables)
            if is_alternative_correct and find_difference(key, response, self.variables):
                raise ResponseFormatError(remedy)
        return text

    def grade_response(self, value: str, context: GradingContext) -> Grade:
        if self._find_difference(self.answer, value) is None:
            return Grade(Fraction(1))
        feedback = (why for text, why in self.distractors if self._is_same_mistake(text, value))
        return Grade(Fraction(0), tuple(feedback))

    def _is_same_mistake(self, trap_text: str, text: str) -> bool:
        trap, response = self._parse_text(trap_text), self._parse_text(text)
        if trap.shape_error or trap.shape == UNSIZED:
            return trap == response
        try:
            return find_difference(trap, response, self.variables) is None
        except ExpressionError:  # The trap is undefined on nearly the whole range.
            return trap == response

    def get_correct_response(self) -> str:
        return self.answer

    def summarize_response(self, value: str) -> str:
        return value

    def has_same_key(self, previous: Self) -> bool:
        if previous.answer == self.answer:
            return True
        try:
            return self._find_difference(self.answer, previous.answer) is None
        except ResponseFormatError:  # A variable was renamed.
            return False

    def build_test_responses(self) -> TestResponses:
        incorrect = [f"2 ({self.answer}) .+ 1.5", *(text for text, _ in self.distractors)]
        return TestResponses(
            ((self.answer,), (f"2 ({self.answer}) / 2",)),
            tuple((text,) for text in incorrect),
            (("(",), ("9^9^9^9",), (":unknown",)),
        )

    def build_prompt_blocks(self, value: str | None) -> tuple[Block, ...]:
        text = f"Variables: {'; '.join(map(_describe_variable, self.variables))}."
        if any(variable.dimensions for variable in self.variables):
            text += " Vectors are columns. `A^T B` is a matrix product, and `.*` is elementwise."
        return (MarkdownText(text),)

    def build_review_blocks(self, value: str | None) -> tuple[Block, ...]:
        return (MarkdownText(f"Variables: {'; '.join(map(_describe_variable, self.variables))}."),)

    def build_feedback_blocks(self, value: str | None, grade: Grade) -> tuple[Block, ...]:
        if value is None:
            return ()
        difference = () if grade.is_correct else self._iter_difference_blocks(value)
        return self.build_preview(value), *difference, *super().build_feedback_blocks(value, grade)

    def _iter_difference_blocks(self, text: str) -> Iterator[Block]:
        match self._find_difference(self.answer, text):
            case InvalidShapes(reason):
                yield PlainText(((f"The shapes do not fit: {reason}.", Tone.PLAIN),))
            case ShapeMismatch(expected, actual):
                message = (
                    f"Yours is {describe_shape(actual)}, "
                    f"but the answer is {describe_shape(expected)}."
                )
                yield PlainText(((message, Tone.PLAIN),))
            case Counterexample(point, expected_value, actual_value):
                nodes = (
                    *self._parse_text(self.answer).iter_nodes(),
                    *self._parse_text(text).iter_nodes(),
                )
                names = {node.text for node in nodes if node.operator == "name"}
                inputs = [(name, format_array(point[name], 6)) for name in point if name in names]
                for digit_count in (4, 9):
                    actual_text = format_array(actual_value, digit_count)
                    expected_text = format_array(expected_value, digit_count)
                    if actual_text != expected_text:
                        break
                rows = (*inputs, ("Yours", actual_text), ("Answer", expected_text))
                yield DetailList(rows, "They differ at this point")

    def build_solution_blocks(self) -> tuple[Block, ...]:
        answer = PlainText(((f"Answer: {self.answer}", Tone.SUCCESS),))
        mistakes = tuple(Mistake(feedback, text) for text, feedback in self.distractors)
        return (answer, MistakeList(mistakes)) if mistakes else (answer,)

    def serialize(self) -> JsonObject:
        return {
            "variables": list(map(serialize_variable, self.variables)),
            "answer": self.answer,
            "traps": [{"value": text, "why": feedback} for text, feedback in self.distractors],
        }

    @classmethod
    def deserialize(cls, data: JsonObject) -> Self:
        variables = tuple(
            Variable(
                item["name"],
                tuple(item["shape"]),
                item["range"] and tuple(item["range"]),
                item["symmetric"],
                item["positive_definite"],
            )
            for item in data["variables"]
        )
        distractors = tuple(FormulaDistractor(trap["value"], trap["why"]) for trap in data["traps"])
        return cls(variables, data["answer"], distractors)

    def serialize_key(self) -> JsonObject:
        return {"answer": self.answer, "variables": list(map(serialize_variable, self.variables))}


def serialize_variable(variable: Variable) -> JsonObject:
    return {
        "name": variable.name,
        "shape": list(variable.dimensions),
        "range": variable.bounds and list(variable.bounds),
        "symmetric": variable.is_symmetric,
        "positive_definite": variable.is_positive_definite,
    }


def format_array(value: Array, digit_count: int) -> str:
    """Return a scalar as a number, a vector as a list, and a matrix as a list of rows."""
    rows = [
        ", ".join(f"{entry + 0.0:.{digit_count}g}".replace("nan", "undefined") for entry in row)
        for row in value.tolist()
    ]
    if value.shape == SCALAR:
        return rows[0]
    return f"[{', '.join(rows)}]" if 1 in value.shape else f"[[{'], ['.join(rows)}]]"


def _describe_variable(variable: Variable) -> str:
    """Return Markdown with the name to type, the shape, and the sign if the range fixes it."""
    tex = format_name_tex(variable.name)
    name = f"${tex}$" if tex == variable.name else f"${tex}$ (`{variable.name}`)"
    properties = [" × ".join(map(str, variable.shape)) if variable.dimensions else "scalar"]
    if variable.is_positive_definite:
        properties.append("symmetric positive definite")
    elif variable.is_symmetric:
        properties.append("symmetric")
    elif variable.bounds and variable.bounds[0] >= 0:
        properties.append("positive")
    return f"{name}: {', '.join(properties)}"
