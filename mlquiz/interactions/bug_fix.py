"""Name the incorrect line of a listing, if there is one, and then select or write its fix."""

import re
from dataclasses import dataclass, field, replace
from fractions import Fraction
from random import Random
from typing import Any, ClassVar, NamedTuple, Self

from mlquiz.content.blocks import Block, CodeListing, MarkdownText, PlainText, TextSpan, Tone
from mlquiz.execution.judging.results import MutantCounts
from mlquiz.interactions.base import (
    CodeTask,
    Grade,
    GradingContext,
    Interaction,
    JsonObject,
    ResponseFormatError,
    ResponseStep,
    TestResponses,
)
from mlquiz.interactions.choice import ChoiceInteraction
from mlquiz.interactions.input_spec import SUBMIT_LEGEND, InputSpec
lazy from mlquiz.content.diff import format_diff
lazy from mlquiz.execution.judging.judge import Judge
lazy from mlquiz.interactions.code_grading import build_test_blocks, grade_source
lazy from mlquiz.interactions.option_matching import MarkedOption, has_same_correct_options

NO_LINE = 0  # The line number that means "no line is wrong".
NO_BUG_TEXT = "No line is wrong"


class BugFixResponse(NamedTuple):
    line_number: int | None  # From 1, or NO_LINE. None if only `source` was submitted.
    fix_index: int | None = None  # An index into the choices of `fixes`.
    source: str | None = None  # The learner's own version of the listing.


@dataclass(frozen=True)
class BugFixInteraction(Interaction[BugFixResponse]):
    kind: ClassVar[str] = "bug_fix"

    source: str  # Verbatim, with no final line feed.
    language: str
    bug_lines: tuple[int, ...] = ()  # Line numbers from 1. Any one of them is correct.
    fixed_source: str | None = None  # None if the listing has no bug.
    fixes: ChoiceInteraction | None = None  # Offered after a correct line.
    is_runnable: bool = False  # Whether a learner's own version can be tested.
    # Not stored, since an exam asks only for the line.
    judge: Judge | None = field(default=None, compare=False)
    mutants: MutantCounts | None = field(default=None, compare=False)

    @property
    def lines(self) -> list[str]:
        return self.source.split("\n")

    @property
    def correct_lines(self) -> tuple[int, ...]:
        return self.bug_lines or (NO_LINE,)

    def get_input_spec(self, value: BugFixResponse | None = None) -> InputSpec:
        line_count = len(self.lines)
        is_text = line_count > 9  # One key cannot tell line 1 from line 12.
        digits = () if is_text else tuple(map(str, range(1, line_count + 1)))
        return InputSpec(
            "Which line is wrong, if any?",
            f"a line number (1-{line_count}) or none",
            legend=((f"1-{line_count}", "line"), *[SUBMIT_LEGEND] * is_text, ("n", "none")),
            instant_keys=(*digits, "n"),
            is_text=is_text,
            allows_guess=True,
        )

    def parse_response(self, text: str) -> BugFixResponse:
        line_numbers = {str(number): number for number in range(1, len(self.lines) + 1)}
        line_numbers |= {"n": NO_LINE, "none": NO_LINE}
        words = [word for word in re.split(r"[\s,;()]+", text.lower()) if word not in ("", "line")]
        if len(words) != 1 or words[0] not in line_numbers:
            raise ResponseFormatError
        return BugFixResponse(line_numbers[words[0]])

    def get_next_step(self, value: BugFixResponse) -> ResponseStep[BugFixResponse] | None:
        fixes = self.fixes
        has_fix = value.fix_index is not None or value.source is not None
        if fixes is None or has_fix or value.line_number not in self.correct_lines:
            return None
        return ResponseStep(
            (PlainText((("✓ That is the line.", Tone.SUCCESS),)),),
            replace(fixes.get_input_spec(), prompt="Which change fixes it?"),
            lambda text: value._replace(fix_index=fixes.parse_response(text)[0]),
        )

    def remove_steps(self) -> Self:
        return replace(self, fixes=None)

    def get_code_task(self) -> CodeTask[BugFixResponse] | None:
        if not self.is_runnable:
            return None
        return CodeTask(
            CodeListing(self.source, self.language),
            next(iter(self._build_reference_blocks()), PlainText(self.describe_key(None))),
            lambda value, source: (value or BugFixResponse(None))._replace(source=source),
            self.mutants,
        )

    def shuffle_options(self, rng: Random) -> Self:
        return replace(self, fixes=self.fixes.shuffle_options(rng)) if self.fixes else self

    def grade_response(self, value: BugFixResponse, context: GradingContext) -> Grade:
        if value.source is not None:
            return grade_source(self.judge, value.source, context)
        if value.line_number not in self.correct_lines:
            return Grade(Fraction(0))
        if self.fixes is None:
            return Grade(Fraction(1))
        selection = () if value.fix_index is None else (value.fix_index,)
        return self.fixes.grade_response(selection, context)

    def get_correct_response(self) -> BugFixResponse:
        fix_index = self.fixes.get_correct_response()[0] if self.fixes else None
        return BugFixResponse(self.correct_lines[0], fix_index)

    def summarize_response(self, value: BugFixResponse) -> str:
        phrases = [] if value.line_number is None else [_format_line(value.line_number)]
        if value.source is not None:
            phrases.append("your own fix")
        elif self.fixes and value.fix_index is not None:
            phrases.append(f"fix {self.fixes.summarize_response((value.fix_index,))}")
        return ", ".join(phrases)

    def summarize_correct_response(self) -> str:
        lines = " or ".join(map(_format_line, self.correct_lines))
        return f"{lines}, fix {self.fixes.summarize_correct_response()}" if self.fixes else lines

    def get_random_guess_score(self) -> Fraction:
        line_score = Fraction(len(self.correct_lines), len(self.lines) + 1)
        return line_score * self.fixes.get_random_guess_score() if self.fixes else line_score

    def _list_marked_lines(self) -> list[MarkedOption]:
        return [(line, number in self.bug_lines) for number, line in enumerate(self.lines, 1)]

    def has_same_key(self, previous: Self) -> bool:
        if self.fixes and previous.fixes and not self.fixes.has_same_key(previous.fixes):
            return False
        return has_same_correct_options(previous._list_marked_lines(), self._list_marked_lines())

    def build_test_responses(self) -> TestResponses:
        inputs = {number: (str(number or "n"),) for number in range(len(self.lines) + 1)}
        correct = [inputs.pop(number) for number in self.correct_lines]
        incorrect: list[tuple[str, ...]] = [*inputs.values()]
        if self.fixes is None:
            return TestResponses(tuple(correct), tuple(incorrect), (("0",),))
        fixes = self.fixes.build_test_responses()
        return TestResponses(
            tuple(line + fix for line in correct for fix in fixes.correct),
            (*incorrect, *(correct[0] + fix for fix in fixes.incorrect)),
            (("0",), *(correct[0] + fix for fix in fixes.invalid)),
        )

    def build_prompt_blocks(self, value: BugFixResponse | None) -> tuple[Block, ...]:
        selected = (value.line_number,) if value and value.line_number else ()
        return (CodeListing(self.source, self.language, selected),)

    def build_review_blocks(self, value: BugFixResponse | None) -> tuple[Block, ...]:
        return (CodeListing(self.source, self.language, self.bug_lines),)

    def describe_key(self, value: BugFixResponse | None) -> tuple[TextSpan, ...]:
        if not self.bug_lines:
            return ((f" {NO_BUG_TEXT}.", Tone.STRONG),)
        if self.fixes and (value is None or value.fix_index is None):
            # The label of a fix means nothing to a learner who did not select one.
            return self.remove_steps().describe_key(value)
        return super().describe_key(value)

    def _build_reference_blocks(self) -> tuple[Block, ...]:
        if self.fixed_source is None:
            return ()
        return (MarkdownText(format_diff(self.source, self.fixed_source), "The reference fix"),)

    def build_feedback_blocks(
        self, value: BugFixResponse | None, grade: Grade
    ) -> tuple[Block, ...]:
        if self.fixes and value and value.fix_index is not None:
            return self.fixes.build_feedback_blocks((value.fix_index,), grade)
        blocks = build_test_blocks(grade, self.mutants)
        if value and value.source is not None:
            blocks += (MarkdownText(format_diff(self.source, value.source), "Your change"),)
        return (*blocks, *self._build_reference_blocks())

    def build_solution_blocks(self) -> tuple[Block, ...]:
        fixes = self.fixes.build_solution_blocks()[:1] if self.fixes else ()
        return (*super().build_solution_blocks(), *(fixes or self._build_reference_blocks()))

    def serialize(self) -> JsonObject:
        return {
            "code": self.source,
            "language": self.language,
            "bug_lines": list(self.bug_lines),
            "fixed": self.fixed_source,
            "fixes": self.fixes.serialize() if self.fixes else None,
            "runnable": self.is_runnable,
        }

    def get_display_orders(self) -> dict[str, list[int]]:
        return {"fix_order": list(self.fixes.display_order)} if self.fixes else {}

    @classmethod
    def deserialize(cls, data: JsonObject) -> Self:
        order = {"order": data.get("fix_order", ())}
        fixes = ChoiceInteraction.deserialize(data["fixes"] | order) if data["fixes"] else None
        bug_lines = tuple(data["bug_lines"])
        return cls(
            data["code"], data["language"], bug_lines, data["fixed"], fixes, data["runnable"]
        )

    def serialize_response(self, value: BugFixResponse) -> Any:
        return {"line": value.line_number, "fix": value.fix_index, "code": value.source}

    def deserialize_response(self, data: Any) -> BugFixResponse:
        return BugFixResponse(data["line"], data["fix"], data["code"])

    def serialize_key(self) -> JsonObject:
        solution = self.fixed_source or self.source
        return {"code": self.source, "answer": list(self.bug_lines), "solution": solution}


def _format_line(line_number: int) -> str:
    return "none" if line_number == NO_LINE else f"line {line_number}"
