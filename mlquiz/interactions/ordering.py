"""Put steps in order, and leave out the distractors."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from math import perm
from random import Random
from typing import Any, ClassVar, NamedTuple, Self

from mlquiz.content.blocks import Block, OptionList, OptionRow, PlainText, TextSpan, Tone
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
    prefix_markdown,
)
from mlquiz.interactions.option_matching import find_previous_indices
from mlquiz.interactions.partial_order import (
    Dependencies,
    count_valid_orders,
    find_ancestors,
    sort_topologically,
)

type Order = tuple[int, ...]  # Indices into the steps followed by the distractors.


class OrderingStep(NamedTuple):
    text: str  # Markdown.
    after: tuple[int, ...] = ()  # The indices of the steps that must precede it.


class OrderingDistractor(NamedTuple):
    text: str  # Markdown, as is `feedback`.
    feedback: str = ""


@dataclass(frozen=True)
class OrderingInteraction(Interaction[Order]):
    kind: ClassVar[str] = "ordering"

    steps: tuple[OrderingStep, ...]  # Two or more. With no `after`, only this order is correct.
    distractors: tuple[OrderingDistractor, ...] = ()
    display_order: Order = ()  # Empty unless shuffled.

    @property
    def _items(self) -> LetteredItems:
        texts = [text for text, _ in (*self.steps, *self.distractors)]
        return LetteredItems(texts, self.display_order)

    @property
    def _dependencies(self) -> Dependencies:
        if any(step.after for step in self.steps):
            return [step.after for step in self.steps]
        return [(), *((index,) for index in range(len(self.steps) - 1))]

    @property
    def displayed_items(self) -> list[tuple[str, str]]:
        """The letter and the Markdown of each step and distractor."""
        return self._items.list_displayed_items()

    @property
    def correct_order(self) -> Order:
        return sort_topologically(self._dependencies)

    @property
    def has_unique_order(self) -> bool:
        dependencies = self._dependencies
        return all(first in dependencies[second] for first, second in pairwise(self.correct_order))

    def get_input_spec(self, value: Order | None = None) -> InputSpec:
        return build_letter_input_spec(
            "Letters in order, omitting any wrong step.",
            f"letters from {self._items.get_letter_range()} in order, each at most once",
            self.summarize_response(value or ()),
        )

    def parse_response(self, text: str) -> Order:
        order = self._items.parse_letters(text)
        for index in order:
            if order.count(index) > 1:
                raise ResponseFormatError(f"Step {self._items.get_letter(index)} is repeated.")
        return order

    def shuffle_options(self, rng: Random) -> Self:
        """Never display a correct order, unless that would reveal it: two steps have one other."""
        count = len(self._items.texts)
        while True:  # At least half of all orders violate a dependency.
            order = tuple(rng.sample(range(count), count))
            if len(self.steps) == 2 or self._find_violation(order):
                return replace(self, display_order=order)

    def _find_violation(self, order: Sequence[int]) -> tuple[int, int] | None:
        """Return the first step in `order` that precedes a dependency, and that dependency."""
        dependencies = self._dependencies
        steps = [index for index in order if index < len(self.steps)]
        for position, index in enumerate(steps):
            for later_index in steps[position + 1 :]:
                if later_index in dependencies[index]:
                    return index, later_index
        return None

    def _describe_mistakes(self, order: Order) -> Iterator[str]:
        items, step_count = self._items, len(self.steps)
        for index in order:
            if index >= step_count:
                message = f"Step {items.get_letter(index)} does not belong."
                feedback = self.distractors[index - step_count].feedback
                yield prefix_markdown(message, feedback).strip()
        if missing := [index for index in self.correct_order if index not in order]:
            message = f"Step {items.get_letter(missing[0])} is missing"
            message += f", and {len(missing) - 1} more:" if missing[1:] else ":"
            yield prefix_markdown(message, items.texts[missing[0]])
        if violation := self._find_violation(order):
            letter, required_letter = map(items.get_letter, violation)
            message = f"Step {letter} must come after step {required_letter}:"
            yield prefix_markdown(message, items.texts[violation[1]])

    def grade_response(self, value: Order, context: GradingContext) -> Grade:
        mistakes = tuple(self._describe_mistakes(value))
        return Grade(Fraction(not mistakes), mistakes)

    def get_correct_response(self) -> Order:
        return self.correct_order

    def summarize_response(self, value: Order) -> str:
        return self._items.format_letters(value)

    def get_random_guess_score(self) -> Fraction:
        """A guess is a random sequence of as many different items as there are steps."""
        sequence_count = perm(len(self._items.texts), len(self.steps))
        return Fraction(count_valid_orders(self._dependencies), sequence_count)

    def has_same_key(self, previous: Self) -> bool:
        """Whether every order that was correct for `previous` is still correct."""
        previous_indices = find_previous_indices(previous._items.texts, self._items.texts)
        step_indices = {previous_indices.get(index) for index in range(len(self.steps))}
        if step_indices != set(range(len(previous.steps))):
            return False
        previous_ancestors = find_ancestors(previous._dependencies)
        return all(
            previous_indices[parent] in previous_ancestors[previous_indices[index]]
            for index, parents in enumerate(self._dependencies)
            for parent in parents
        )

    def build_test_responses(self) -> TestResponses:
        order = self.correct_order
        incorrect = [order[::-1], order[:-1]]
        incorrect += [(*order, index) for index in range(len(order), len(self._items.texts))]
        return TestResponses(
            ((self.summarize_response(order),),),
            tuple((self.summarize_response(value),) for value in incorrect),
            (("a a",), ("1 2",), (":unknown",)),
        )

    def build_prompt_blocks(self, value: Order | None) -> tuple[Block, ...]:
        return (self._items.build_option_list(),)

    def build_review_blocks(self, value: Order | None) -> tuple[Block, ...]:
        return self.build_prompt_blocks(value)

    def describe_key(self, value: Order | None) -> tuple[TextSpan, ...]:
        if self.has_unique_order:
            return super().describe_key(value)
        is_correct = value is not None and not any(self._describe_mistakes(value))
        key = self.summarize_response(value if value and is_correct else self.correct_order)
        return (" One correct order is ", Tone.PLAIN), (key, Tone.STRONG), (".", Tone.PLAIN)

    def build_solution_blocks(self) -> tuple[Block, ...]:
        items = self._items
        rows = tuple(
            OptionRow(items.get_letter(index), text, True, False, feedback)
            for index, (text, feedback) in enumerate(self.distractors, start=len(self.steps))
        )
        note = "" if self.has_unique_order else " (one of several correct orders)"
        key = (f"Answer: {self.summarize_correct_response()}", Tone.SUCCESS)
        answer = PlainText((key, (note, Tone.PLAIN)))
        return (answer, OptionList(rows)) if rows else (answer,)

    def serialize(self) -> JsonObject:
        return {
            "steps": [{"text": text, "after": list(after)} for text, after in self.steps],
            "distractors": [{"text": text, "why": why} for text, why in self.distractors],
        }

    def get_display_orders(self) -> dict[str, list[int]]:
        return {"order": list(self.display_order)}

    @classmethod
    def deserialize(cls, data: JsonObject) -> Self:
        return cls(
            tuple(OrderingStep(step["text"], tuple(step["after"])) for step in data["steps"]),
            tuple(OrderingDistractor(item["text"], item["why"]) for item in data["distractors"]),
            tuple(data.get("order", ())),
        )

    def serialize_response(self, value: Order) -> Any:
        return list(value)

    def deserialize_response(self, data: Any) -> Order:
        return tuple(data)

    def serialize_key(self) -> JsonObject:
        items = self._items
        return {
            "answer": [self.steps[index].text for index in self.correct_order],
            "options": [
                {"label": letter, "text": items.texts[index], "correct": index < len(self.steps)}
                for letter, index in items.get_indices_by_letter().items()
            ],
        }
