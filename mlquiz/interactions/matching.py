"""Select a right-hand item for each left item."""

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
from mlquiz.interactions.input_spec import InputSpec
from mlquiz.interactions.lettered_items import (
    LetteredItems,
    build_letter_input_spec,
    check_response_text,
    prefix_markdown,
)
from mlquiz.interactions.option_matching import find_previous_indices

type Assignment = tuple[int, ...]  # An index into `right_texts` for each pair, in written order.

_ITEM_NUMBER = re.compile(r"([0-9]+)\s*[:=]?")


class MatchingPair(NamedTuple):
    left: str  # Markdown, as is `right`.
    right: str


@dataclass(frozen=True)
class MatchingInteraction(Interaction[Assignment]):
    kind: ClassVar[str] = "matching"

    pairs: tuple[MatchingPair, ...]  # Several may have the same `right`.
    distractors: tuple[str, ...] = ()  # Markdown.
    display_order: tuple[int, ...] = ()  # Indices into `right_texts`; empty unless shuffled.
    left_order: tuple[int, ...] = ()  # Indices into `pairs`; empty unless shuffled.

    @property
    def right_texts(self) -> list[str]:
        """Each right-hand text once, in written order, with the distractors last."""
        return list(dict.fromkeys([*(pair.right for pair in self.pairs), *self.distractors]))

    @property
    def displayed_items(self) -> list[tuple[str, str]]:
        """The letter and the Markdown of each right-hand item."""
        return self._items.list_displayed_items()

    @property
    def displayed_pairs(self) -> list[MatchingPair]:
        """The pairs in the order in which their left items are numbered, from 1."""
        return [self.pairs[index] for index in self._pair_indices]

    @property
    def _items(self) -> LetteredItems:
        return LetteredItems(self.right_texts, self.display_order)

    @property
    def _pair_indices(self) -> tuple[int, ...]:
        return self.left_order or tuple(range(len(self.pairs)))

    def get_input_spec(self, value: Assignment | None = None) -> InputSpec:
        count = len(self.pairs)
        return build_letter_input_spec(
            f"A letter for each of 1-{count} (repeats allowed).",
            f"{count} letters from {self._items.get_letter_range()}, one for each numbered item",
            self.summarize_response(value) if value else "",
        )

    def parse_response(self, text: str) -> Assignment:
        """Parse letters in display order (`b a c`), or numbered in any order (`2a 1b 3c`)."""
        check_response_text(text)
        count = len(self.pairs)
        message = f"Type {count} letters, one for each of 1-{count}."
        prefix, *fields = _ITEM_NUMBER.split(text)
        if fields:
            numbers = list(map(int, fields[::2]))
            if prefix.strip("([ ") or sorted(numbers) != list(range(1, count + 1)):
                raise ResponseFormatError(message)
            groups = sorted(zip(numbers, map(self._items.parse_letters, fields[1::2]), strict=True))
            indices = tuple(index for _, group in groups for index in group)
        else:
            indices = self._items.parse_letters(text)
        if len(indices) != count:
            raise ResponseFormatError(message)
        return tuple(index for _, index in sorted(zip(self._pair_indices, indices, strict=True)))

    def shuffle_options(self, rng: Random) -> Self:
        """Shuffle both columns, since pairs with the same `right` are often written together."""
        right_count, left_count = len(self.right_texts), len(self.pairs)
        while True:
            shuffled = replace(
                self,
                display_order=tuple(rng.sample(range(right_count), right_count)),
                left_order=tuple(rng.sample(range(left_count), left_count)),
            )
            is_aligned = all(
                pair.right == text
                for pair, (_, text) in zip(
                    shuffled.displayed_pairs, shuffled.displayed_items, strict=False
                )
            )
            # With two right-hand items, excluding the aligned display would itself reveal the key.
            if not is_aligned or right_count <= 2:
                return shuffled

    def grade_response(self, value: Assignment, context: GradingContext) -> Grade:
        key, items = self.get_correct_response(), self._items
        mistakes = tuple(
            prefix_markdown(
                f"Item {number} does not match {items.get_letter(value[index])}:",
                items.texts[value[index]],
            )
            for number, index in enumerate(self._pair_indices, start=1)
            if value[index] != key[index]
        )
        return Grade(1 - Fraction(len(mistakes), len(key)), mistakes)

    def get_correct_response(self) -> Assignment:
        right_texts = self.right_texts
        return tuple(right_texts.index(pair.right) for pair in self.pairs)

    def summarize_response(self, value: Assignment) -> str:
        return self._items.format_letters(value[index] for index in self._pair_indices)

    def get_random_guess_score(self) -> Fraction:
        return Fraction(1, len(self.right_texts))

    def has_same_key(self, previous: Self) -> bool:
        """Whether each left item is a previous one, and has the same right-hand item."""
        left_indices = find_previous_indices(
            [pair.left for pair in previous.pairs], [pair.left for pair in self.pairs]
        )
        right_indices = find_previous_indices(previous.right_texts, self.right_texts)
        previous_key = previous.get_correct_response()
        return all(
            index in left_indices and previous_key[left_indices[index]] == right_indices.get(right)
            for index, right in enumerate(self.get_correct_response())
        )

    def build_test_responses(self) -> TestResponses:
        key, right_count = self.get_correct_response(), len(self.right_texts)
        shifted = tuple((index + 1) % right_count for index in key)
        correct = self.summarize_response(key)
        numbered = ", ".join(f"{n}{letter}" for n, letter in enumerate(correct.split(), start=1))
        return TestResponses(
            ((correct,), (numbered,)),
            tuple((self.summarize_response(value),) for value in (shifted, shifted[:1] + key[1:])),
            ((f"{correct} a",), ("0",), (":unknown",)),
        )

    def build_prompt_blocks(self, value: Assignment | None) -> tuple[Block, ...]:
        pairs = enumerate(self.displayed_pairs, start=1)
        left_items = OptionList(tuple(OptionRow(str(number), pair.left) for number, pair in pairs))
        return left_items, self._items.build_option_list()

    def build_review_blocks(self, value: Assignment | None) -> tuple[Block, ...]:
        return self.build_prompt_blocks(value)

    def _build_key_list(self, value: Assignment) -> OptionList:
        """Return each left item for which `value` is incorrect, or all if `value` is empty."""
        key, items, rows = self.get_correct_response(), self._items, []
        for number, index in enumerate(self._pair_indices, start=1):
            if not value or value[index] != key[index]:
                left, right = self.pairs[index]
                letter = items.get_letter(key[index])
                prefix = f"Not {items.get_letter(value[index])}, but " if value else ""
                feedback = prefix_markdown(f"{prefix}{letter}:", right)
                rows.append(OptionRow(str(number), left, bool(value), not value, feedback))
        return OptionList(tuple(rows))

    def build_feedback_blocks(self, value: Assignment | None, grade: Grade) -> tuple[Block, ...]:
        return (self._build_key_list(value),) if value and not grade.is_correct else ()

    def build_solution_blocks(self) -> tuple[Block, ...]:
        return (*super().build_solution_blocks(), self._build_key_list(()))

    def serialize(self) -> JsonObject:
        return {
            "pairs": [{"left": left, "right": right} for left, right in self.pairs],
            "distractors": list(self.distractors),
        }

    def get_display_orders(self) -> dict[str, list[int]]:
        return {"order": list(self.display_order), "left_order": list(self.left_order)}

    @classmethod
    def deserialize(cls, data: JsonObject) -> Self:
        return cls(
            tuple(MatchingPair(pair["left"], pair["right"]) for pair in data["pairs"]),
            tuple(data["distractors"]),
            tuple(data.get("order", ())),
            tuple(data.get("left_order", ())),
        )

    def serialize_response(self, value: Assignment) -> Any:
        return list(value)

    def deserialize_response(self, data: Any) -> Assignment:
        return tuple(data)

    def serialize_key(self) -> JsonObject:
        correct_texts = {pair.right for pair in self.pairs}
        return {
            "answer": [{"left": left, "right": right} for left, right in self.displayed_pairs],
            "options": [
                {"label": letter, "text": text, "correct": text in correct_texts}
                for letter, text in self.displayed_items
            ],
        }
