"""Select one option, or exactly the correct ones."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random
from typing import Any, ClassVar, NamedTuple, Self

from mlquiz.content.blocks import Block, OptionList, OptionRow
from mlquiz.interactions.base import (
    Grade,
    GradingContext,
    Interaction,
    JsonObject,
    ResponseFormatError,
    TestResponses,
)
from mlquiz.interactions.input_spec import SUBMIT_LEGEND, InputSpec
lazy from mlquiz.interactions.option_matching import has_same_correct_options

type Selection = tuple[int, ...]  # Ascending indices into `choices`, whatever the display order.

_LETTERS = "abcdefghijklmnoprtvwxyz"  # Excludes q, s and u, which are commands.


class Choice(NamedTuple):
    text: str  # Markdown, as is `feedback`.
    is_correct: bool
    feedback: str = ""


@dataclass(frozen=True)
class ChoiceInteraction(Interaction[Selection]):
    kind: ClassVar[str] = "choice"

    choices: tuple[Choice, ...]
    allows_multiple: bool = False  # If False, any one correct choice is a correct response.
    allows_shuffle: bool = False  # False if the order matters, as with "All of the above".
    display_order: tuple[int, ...] = ()  # Indices into `choices`; empty unless shuffled.
    has_written_order: bool = True  # History version 1 did not store the order in the bank.

    @property
    def displayed_choices(self) -> list[Choice]:
        return [self.choices[index] for index in self._get_indices_by_label().values()]

    def _get_indices_by_label(self) -> dict[str, int]:
        count = len(self.choices)
        labels = _LETTERS if count <= len(_LETTERS) else map(str, range(1, count + 1))
        return dict(zip(labels, self.display_order or range(count), strict=False))

    def _build_option_list(self, value: Selection | None, shows_key: bool) -> OptionList:
        rows = []
        for label, index in self._get_indices_by_label().items():
            text, is_correct, feedback = self.choices[index]
            key = (is_correct, feedback) if shows_key else (None, "")
            rows.append(OptionRow(label, text, index in (value or ()), *key))
        return OptionList(tuple(rows), self.allows_multiple)

    def get_input_spec(self, value: Selection | None = None) -> InputSpec:
        options = self._build_option_list(value, shows_key=False)
        labels = tuple(row.label for row in options.rows)
        label_range = f"{labels[0]}-{labels[-1]}"
        spec = InputSpec(
            "Pick all that apply." if self.allows_multiple else "Pick one.",
            f"{'one or more' if self.allows_multiple else 'one'} of {label_range}",
            options=options,
            allows_guess=True,
        )
        if labels[0].isdigit():
            return replace(spec, legend=((label_range, "pick"), SUBMIT_LEGEND), is_text=True)
        if not self.allows_multiple:
            return replace(spec, legend=((label_range, "pick"),), instant_keys=labels)
        draft = " ".join(row.label for row in options.rows if row.is_selected)
        legend = ((label_range, "tick"), SUBMIT_LEGEND)
        return replace(spec, legend=legend, toggle_keys=labels, draft=draft)

    def parse_response(self, text: str) -> Selection:
        indices = self._get_indices_by_label()
        labels = [word for word in re.split(r"[\s,;()]+", text.lower()) if word not in ("", "and")]
        if "a" in indices:
            labels = list("".join(labels))
        # "bad" selects three options; a repeated letter, as in "dad", is a typing error.
        is_repeated = len(set(labels)) < len(labels)
        has_too_many = len(labels) > 1 and not self.allows_multiple
        if not labels or is_repeated or has_too_many or not indices.keys() >= set(labels):
            raise ResponseFormatError
        return tuple(sorted(indices[label] for label in labels))

    def shuffle_options(self, rng: Random) -> Self:
        if not self.allows_shuffle:
            return self
        count = len(self.choices)
        return replace(self, display_order=tuple(rng.sample(range(count), count)))

    def _get_correct_indices(self) -> Selection:
        return tuple(index for index, choice in enumerate(self.choices) if choice.is_correct)

    def grade_response(self, value: Selection, context: GradingContext) -> Grade:
        selected, correct = set(value), set(self._get_correct_indices())
        mistakes = selected ^ correct if self.allows_multiple else selected - correct
        displayed = self._get_indices_by_label().values()
        feedback = (self.choices[index].feedback for index in displayed if index in mistakes)
        return Grade(Fraction(bool(selected) and not mistakes), tuple(filter(None, feedback)))

    def get_correct_response(self) -> Selection:
        return self._get_correct_indices()[: None if self.allows_multiple else 1]

    def summarize_response(self, value: Selection) -> str:
        labels = (label for label, index in self._get_indices_by_label().items() if index in value)
        return (", " if self.allows_multiple else " or ").join(labels)

    def summarize_correct_response(self) -> str:
        return self.summarize_response(self._get_correct_indices())

    def get_random_guess_score(self) -> Fraction:
        if self.allows_multiple:
            return Fraction(1, 2 ** len(self.choices) - 1)  # One of the non-empty subsets.
        return Fraction(len(self._get_correct_indices()), len(self.choices))

    def has_same_key(self, previous: Self) -> bool:
        return has_same_correct_options(
            [choice[:2] for choice in previous.choices],
            [choice[:2] for choice in self.choices],
            previous.has_written_order,
        )

    def build_test_responses(self) -> TestResponses:
        correct = self.get_correct_response()
        incorrect: list[Selection]
        incorrect = [(index,) for index, choice in enumerate(self.choices) if not choice.is_correct]
        if self.allows_multiple:
            incorrect = [correct + extra for extra in incorrect] + [correct[1:]]

        def format_input(value: Selection) -> tuple[str]:
            return (self.summarize_response(value).replace(",", ""),)

        return TestResponses(
            (format_input(correct),), tuple(map(format_input, filter(None, incorrect))), (("0",),)
        )

    def build_feedback_blocks(self, value: Selection | None, grade: Grade) -> tuple[Block, ...]:
        return (self._build_option_list(value, shows_key=True),)

    def build_solution_blocks(self) -> tuple[Block, ...]:
        return (self._build_option_list(None, shows_key=True), *super().build_solution_blocks())

    def serialize(self) -> JsonObject:
        return {
            "options": [
                {"text": choice.text, "correct": choice.is_correct, "why": choice.feedback}
                for choice in self.choices
            ],
            "multiple": self.allows_multiple,
            "shuffle": self.allows_shuffle,
            "written_order": self.has_written_order,
        }

    def get_display_orders(self) -> dict[str, list[int]]:
        return {"order": list(self.display_order)}

    @classmethod
    def deserialize(cls, data: JsonObject) -> Self:
        choices = tuple(
            Choice(item["text"], item["correct"], item["why"]) for item in data["options"]
        )
        order = tuple(data.get("order", ()))
        return cls(choices, data["multiple"], data["shuffle"], order, data["written_order"])

    def serialize_response(self, value: Selection) -> Any:
        return list(value)

    def deserialize_response(self, data: Any) -> Selection:
        return tuple(data)

    def serialize_key(self) -> JsonObject:
        rows = self._build_option_list(None, shows_key=True).rows
        return {
            "answer": [row.markdown for row in rows if row.is_correct],
            "options": [
                {"label": row.label, "text": row.markdown, "correct": row.is_correct}
                for row in rows
            ],
        }
