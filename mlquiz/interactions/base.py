"""The interface of an interaction: one kind of response, together with one variant's key.

An interaction is a frozen dataclass that subclasses `Interaction`, implements its abstract methods
and is listed in `registry.py`. It imports neither Rich nor XML.
"""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any, ClassVar, NamedTuple, Protocol, Self

from mlquiz.content.blocks import (
    Block,
    CodeListing,
    Mistake,
    MistakeList,
    PlainText,
    TextSpan,
    Tone,
)
from mlquiz.errors import MlquizError
from mlquiz.execution.judging.results import MutantCounts, TestResult
from mlquiz.execution.requests import Executor
from mlquiz.interactions.input_spec import InputSpec

type JsonObject = dict[str, Any]


class ResponseFormatError(MlquizError):
    """The text is neither correct nor incorrect. A session asks again, with no penalty."""

    def __init__(self, message: str = "That is not one of the answers.") -> None:
        super().__init__(message)


@dataclass(frozen=True)
class Grade:
    fraction: Fraction  # From 0 to 1.
    feedback: tuple[str, ...] = ()  # The author's Markdown on the mistakes in this response.
    test_results: tuple[TestResult, ...] = ()

    @property
    def is_correct(self) -> bool:
        return self.fraction == 1


class GradingContext(NamedTuple):
    """The services that a grader may use."""

    executor: Executor | None = None  # Runs code in the sandbox, after the bank file's setup.


class ResponseStep[Value](NamedTuple):
    """A further input that completes a response."""

    blocks: tuple[Block, ...]
    input_spec: InputSpec
    parse: Callable[[str], Value]


class CodeTask[Value](NamedTuple):
    """Source code that the learner may edit, and have tested as their response."""

    listing: CodeListing
    reference: Block  # Displays the author's version.
    # Combines the response so far, if there is one, with the edited source.
    build_response: Callable[[Value | None, str], Value]
    mutants: MutantCounts | None
    is_fix: bool = True  # False if the listing is a starter to complete.


class TestResponses(NamedTuple):
    """Each response is the text typed at each step. An invalid one fails at its last step."""

    correct: tuple[tuple[str, ...], ...]
    incorrect: tuple[tuple[str, ...], ...]
    invalid: tuple[tuple[str, ...], ...]


class Interaction[Value](Protocol):
    """`Value` is a parsed response. Where it is optional, None means that there is no response."""

    kind: ClassVar[str]  # Stored in the history, so it must never change.
    needs_executor: ClassVar[bool] = False  # Whether every response is graded by running code.

    # Input.

    @abstractmethod
    def get_input_spec(self, value: Value | None = None) -> InputSpec:
        """`value` is an earlier response to display as selected."""

    @abstractmethod
    def parse_response(self, text: str) -> Value:
        """Parse stripped text without its guess mark, or raise ResponseFormatError."""

    def get_next_step(self, value: Value) -> ResponseStep[Value] | None:
        """Return None if `value` is a complete response."""
        return None

    def remove_steps(self) -> Self:
        """Return the form used in exams, where a further step must not reveal a verdict."""
        return self

    def get_code_task(self) -> CodeTask[Value] | None:
        return None

    def shuffle_options(self, rng: Random) -> Self:
        return self

    # Grading.

    @abstractmethod
    def grade_response(self, value: Value, context: GradingContext) -> Grade: ...

    @abstractmethod
    def get_correct_response(self) -> Value: ...

    @abstractmethod
    def summarize_response(self, value: Value) -> str:
        """Return short plain text."""

    def summarize_correct_response(self) -> str:
        return self.summarize_response(self.get_correct_response())

    def get_random_guess_score(self) -> Fraction:
        """Return the mean `Grade.fraction` of a uniformly random response."""
        return Fraction(0)

    def has_same_key(self, previous: Self) -> bool:
        """Whether what was correct for `previous`, an earlier version, is still correct."""
        return self.grade_response(previous.get_correct_response(), GradingContext()).is_correct

    @abstractmethod
    def build_test_responses(self) -> TestResponses: ...

    # Display.

    def build_prompt_blocks(self, value: Value | None) -> tuple[Block, ...]:
        """Return what follows the prompt while it is asked. It must not depend on the key."""
        return ()

    def build_review_blocks(self, value: Value | None) -> tuple[Block, ...]:
        """Return what follows the prompt once the key may be shown."""
        return ()

    def describe_key(self, value: Value | None) -> tuple[TextSpan, ...]:
        key = self.summarize_correct_response()
        return (" The answer is ", Tone.PLAIN), (key, Tone.STRONG), (".", Tone.PLAIN)

    def build_verdict(self, value: Value | None, grade: Grade, qualifier: str) -> PlainText:
        """`qualifier`, such as ", but a guess", is appended to a correct verdict."""
        verdict: tuple[TextSpan, ...]
        if value is None:
            verdict = (("○ Not answered.", Tone.WARNING),)
        elif grade.is_correct:
            verdict = ((f"✓ Correct{qualifier}.", Tone.SUCCESS),)
        else:
            label = f"✗ Partly right ({grade.fraction})." if grade.fraction else "✗ Wrong."
            summary = f" You said {self.summarize_response(value)}."
            verdict = (label, Tone.FAILURE), (summary, Tone.PLAIN)
        return PlainText((*verdict, *self.describe_key(value)))

    def build_feedback_blocks(self, value: Value | None, grade: Grade) -> tuple[Block, ...]:
        """Return what follows the verdict."""
        return (MistakeList(tuple(map(Mistake, grade.feedback))),) if grade.feedback else ()

    def build_solution_blocks(self) -> tuple[Block, ...]:
        """Return the key and all feedback, which follow the review blocks for any reader."""
        return (PlainText(((f"Answer: {self.summarize_correct_response()}", Tone.SUCCESS),)),)

    # Serialization. The JSON is part of the history format or of a command's output.

    @abstractmethod
    def serialize(self) -> JsonObject:
        """Return everything but `kind` and the display orders."""

    def get_display_orders(self) -> dict[str, list[int]]:
        """Return each permutation that `shuffle_options` chose, by its JSON key."""
        return {}

    @classmethod
    @abstractmethod
    def deserialize(cls, data: JsonObject) -> Self:
        """`data` is the result of `serialize`, optionally merged with the display orders."""

    def serialize_response(self, value: Value) -> Any:
        """The default suits a `Value` that is a JSON scalar."""
        return value

    def deserialize_response(self, data: Any) -> Value:
        value: Value = data
        return value

    @abstractmethod
    def serialize_key(self) -> JsonObject:
        """Return `answer` and the related keys of `list --json` and `exam --report`."""
