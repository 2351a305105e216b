"""Write Python that passes a question's tests."""

from dataclasses import dataclass
from typing import ClassVar, Self

from mlquiz.content.blocks import Block, CodeListing, PlainText, TextSpan, Tone
from mlquiz.execution.judging.results import (
    MutantCounts,
    deserialize_mutant_counts,
    serialize_mutant_counts,
)
from mlquiz.execution.judging.suite_judge import SuiteJudge
from mlquiz.interactions.base import (
    CodeTask,
    Grade,
    GradingContext,
    Interaction,
    JsonObject,
    ResponseFormatError,
    TestResponses,
)
from mlquiz.interactions.code_grading import build_test_blocks, grade_source
from mlquiz.interactions.input_spec import InputSpec


@dataclass(frozen=True)
class CodeInteraction(Interaction[str]):
    """The value of a response is its source code."""

    kind: ClassVar[str] = "code"
    needs_executor: ClassVar[bool] = True

    starter: str
    solution: str
    judge: SuiteJudge
    mutants: MutantCounts | None = None

    def get_input_spec(self, value: str | None = None) -> InputSpec:
        return InputSpec(
            "Write your solution in your editor.",
            "edit, or an empty line, to open it",
            allows_empty=True,
            opens_editor=True,
        )

    def parse_response(self, text: str) -> str:
        if not text.strip():
            raise ResponseFormatError("The code is empty.")
        return text

    def get_code_task(self) -> CodeTask[str]:
        return CodeTask(
            CodeListing(self.starter, "python"),
            CodeListing(self.solution, "python", title="The reference solution"),
            lambda value, source: source,
            self.mutants,
            is_fix=False,
        )

    def grade_response(self, value: str, context: GradingContext) -> Grade:
        return grade_source(self.judge, value, context)

    def get_correct_response(self) -> str:
        return self.solution

    def summarize_response(self, value: str) -> str:
        return "your code"

    def summarize_correct_response(self) -> str:
        return "code that passes every test"

    def has_same_key(self, previous: Self) -> bool:
        return True

    def build_test_responses(self) -> TestResponses:
        incorrect = [f"{self.starter}\npass", *(code for code, _ in self.judge.wrong_solutions)]
        return TestResponses(((self.solution,),), tuple((code,) for code in incorrect), (("",),))

    def build_prompt_blocks(self, value: str | None) -> tuple[Block, ...]:
        listing = CodeListing(value or self.starter, "python", title="Your code" if value else "")
        if not self.judge.forbid:
            return (listing,)
        names = ", ".join(self.judge.forbid)
        return PlainText((("Not allowed: ", Tone.STRONG), (names, Tone.PLAIN))), listing

    def build_review_blocks(self, value: str | None) -> tuple[Block, ...]:
        return self.build_prompt_blocks(value)

    def build_verdict(self, value: str | None, grade: Grade, qualifier: str) -> PlainText:
        if value is None or grade.is_correct:
            return super().build_verdict(value, grade, qualifier)
        return PlainText((("✗ Not solved.", Tone.FAILURE),))

    def describe_key(self, value: str | None) -> tuple[TextSpan, ...]:
        return ()

    def build_feedback_blocks(self, value: str | None, grade: Grade) -> tuple[Block, ...]:
        return (*build_test_blocks(grade, self.mutants), self.get_code_task().reference)

    def build_solution_blocks(self) -> tuple[Block, ...]:
        return (self.get_code_task().reference,)

    def serialize(self) -> JsonObject:
        return {
            "starter": self.starter,
            "solution": self.solution,
            "judge": self.judge.serialize(),
            "mutants": serialize_mutant_counts(self.mutants),
        }

    @classmethod
    def deserialize(cls, data: JsonObject) -> Self:
        judge = SuiteJudge.deserialize(data["judge"])
        return cls(
            data["starter"], data["solution"], judge, deserialize_mutant_counts(data["mutants"])
        )

    def serialize_key(self) -> JsonObject:
        return {"answer": self.solution, "starter": self.starter, "solution": self.solution}
