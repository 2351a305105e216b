"""Name every incorrect line of a listing that may have several bugs."""

import re
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from math import comb
from typing import Any, ClassVar, NamedTuple, Self

from mlquiz.content.blocks import Block, CodeListing, TextSpan
from mlquiz.interactions.base import (
    CodeTask,
    Grade,
    GradingContext,
    Interaction,
    JsonObject,
    ResponseFormatError,
    TestResponses,
)
from mlquiz.interactions.bug_fix import NO_LINE, BugFixInteraction, BugFixResponse
from mlquiz.interactions.input_spec import SUBMIT_LEGEND, InputSpec


class BugListResponse(NamedTuple):
    line_numbers: tuple[int, ...]  # Ascending, from 1. Empty means that no line is wrong.
    source: str | None = None  # The learner's own version of the listing.


@dataclass(frozen=True)
class BugListInteraction(Interaction[BugListResponse]):
    """Scores (bugs found - incorrect lines) / bugs, and at least 0."""

    kind: ClassVar[str] = "bug_list"

    listing: BugFixInteraction  # Its `bug_lines` is the union of `bugs`.
    bugs: tuple[tuple[int, ...], ...]  # For each bug, the line numbers that identify it.

    def get_input_spec(self, value: BugListResponse | None = None) -> InputSpec:
        return InputSpec(
            "Which lines are wrong, if any?",
            f"line numbers (1-{len(self.listing.lines)}), as in 2 5, or none",
            legend=(("2 5", "lines"), ("n", "none"), SUBMIT_LEGEND),
            is_text=True,
            allows_guess=True,
        )

    def parse_response(self, text: str) -> BugListResponse:
        words = re.split(r"[\s,;()]+", text.lower())
        words = [word for word in words if word not in ("", "line", "lines", "and")]
        numbers = {self.listing.parse_response(word).line_number or NO_LINE for word in words}
        if not numbers or (NO_LINE in numbers and len(numbers) > 1):
            raise ResponseFormatError
        return BugListResponse(tuple(sorted(numbers - {NO_LINE})))

    def get_code_task(self) -> CodeTask[BugListResponse] | None:
        if (task := self.listing.get_code_task()) is None:
            return None
        return CodeTask(
            task.listing,
            task.reference,
            lambda value, source: (value or BugListResponse(()))._replace(source=source),
            task.mutants,
        )

    def grade_response(self, value: BugListResponse, context: GradingContext) -> Grade:
        if value.source is not None:
            return self.listing.grade_response(BugFixResponse(None, source=value.source), context)
        selected = set(value.line_numbers)
        return Grade(self._compute_fraction(selected, len(selected - {*self.listing.bug_lines})))

    def _compute_fraction(self, selected: set[int], incorrect_count: int) -> Fraction:
        if not self.bugs:
            return Fraction(not incorrect_count)
        found_count = sum(not selected.isdisjoint(lines) for lines in self.bugs)
        return Fraction(max(found_count - incorrect_count, 0), len(self.bugs))

    def get_correct_response(self) -> BugListResponse:
        return BugListResponse(tuple(sorted({lines[0] for lines in self.bugs})))

    def summarize_response(self, value: BugListResponse) -> str:
        if value.source is not None:
            return "your own fix"
        numbers = ", ".join(map(str, value.line_numbers))
        return f"line{'s' * (len(value.line_numbers) > 1)} {numbers}" if numbers else "none"

    def summarize_correct_response(self) -> str:
        bugs = (" or ".join(map(str, lines)) for lines in sorted(self.bugs))
        return f"lines {', '.join(bugs)}" if self.bugs else "none"

    def get_random_guess_score(self) -> Fraction:
        """Every subset of the lines is equally likely, so the bugs are enumerated by subset."""
        line_count, bug_count = len(self.listing.lines), len(self.bugs)
        other_count = line_count - len(self.listing.bug_lines)
        if not bug_count:
            return Fraction(1, 2**line_count)
        # `fixes` do not share lines, so each bug is found independently.
        total = Fraction(0)
        for found_count in range(1, bug_count + 1):
            for found in combinations(self.bugs, found_count):
                selection_count = 1
                for lines in found:
                    selection_count *= 2 ** len(lines) - 1
                total += selection_count * sum(
                    comb(other_count, wrong) * Fraction(found_count - wrong, bug_count)
                    for wrong in range(found_count)
                )
        return total / (1 << line_count)

    def has_same_key(self, previous: Self) -> bool:
        return self.listing.has_same_key(previous.listing)

    def build_test_responses(self) -> TestResponses:
        correct = self.get_correct_response().line_numbers
        others = {*range(1, len(self.listing.lines) + 1)} - {*self.listing.bug_lines}
        incorrect = [(*correct, number) for number in sorted(others)[:1]]
        incorrect += [correct[1:], ()] if correct else []

        def format_input(numbers: tuple[int, ...]) -> tuple[str]:
            return (" ".join(map(str, numbers)) or "none",)

        return TestResponses(
            (format_input(correct),), tuple(map(format_input, incorrect)), (("0",),)
        )

    def build_prompt_blocks(self, value: BugListResponse | None) -> tuple[Block, ...]:
        selected = value.line_numbers if value else ()
        return (CodeListing(self.listing.source, self.listing.language, selected),)

    def build_review_blocks(self, value: BugListResponse | None) -> tuple[Block, ...]:
        return self.listing.build_review_blocks(None)

    def describe_key(self, value: BugListResponse | None) -> tuple[TextSpan, ...]:
        return super().describe_key(value) if self.bugs else self.listing.describe_key(None)

    def build_feedback_blocks(
        self, value: BugListResponse | None, grade: Grade
    ) -> tuple[Block, ...]:
        own_fix = value and BugFixResponse(None, source=value.source)
        return self.listing.build_feedback_blocks(own_fix, grade)

    def build_solution_blocks(self) -> tuple[Block, ...]:
        return (*super().build_solution_blocks(), *self.listing.build_solution_blocks()[1:])

    def serialize(self) -> JsonObject:
        return {"listing": self.listing.serialize(), "bugs": [list(lines) for lines in self.bugs]}

    @classmethod
    def deserialize(cls, data: JsonObject) -> Self:
        return cls(BugFixInteraction.deserialize(data["listing"]), tuple(map(tuple, data["bugs"])))

    def serialize_response(self, value: BugListResponse) -> Any:
        return {"lines": list(value.line_numbers), "code": value.source}

    def deserialize_response(self, data: Any) -> BugListResponse:
        return BugListResponse(tuple(data["lines"]), data["code"])

    def serialize_key(self) -> JsonObject:
        return self.listing.serialize_key()
