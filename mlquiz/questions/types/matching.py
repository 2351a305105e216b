"""The `matching` type: the learner selects a right-hand item for each left item."""

import json
from collections.abc import Iterator
from typing import ClassVar

from pydantic import Field

from mlquiz.execution.requests import FieldPath
from mlquiz.interactions.lettered_items import MAX_ITEM_COUNT
from mlquiz.interactions.matching import MatchingInteraction, MatchingPair
from mlquiz.questions.diagnostics import FieldDiagnostic
from mlquiz.questions.fields import NonEmptyTemplate, StrictModel
from mlquiz.questions.question import Question, VariantContent, render_field
from mlquiz.questions.types.item_lists import find_repeated_texts, validate_item_count
from mlquiz.questions.verifiers.base import VerificationResult


class PairFields(StrictModel):
    """A left item and its correct right-hand item."""

    left: NonEmptyTemplate
    right: NonEmptyTemplate = Field(description="Repeat a text to use it for several left items.")


class MatchingQuestion(Question):
    exam_seconds: ClassVar[int] = 90

    pairs: tuple[PairFields, ...] = Field(min_length=2, max_length=MAX_ITEM_COUNT)
    distractors: tuple[NonEmptyTemplate, ...] = Field(
        (), description="Right-hand items that match no left item."
    )

    def get_answer_signature(self) -> str:
        return json.dumps(sorted((pair.left.split(), pair.right.split()) for pair in self.pairs))

    def get_comparison_text(self) -> str:
        return "\n".join(f"{pair.left} {pair.right}" for pair in self.pairs)

    def _build_interaction(self) -> MatchingInteraction:
        values = self.get_template_values()
        return MatchingInteraction(
            tuple(
                MatchingPair(render_field(pair.left, values), render_field(pair.right, values))
                for pair in self.pairs
            ),
            tuple(render_field(text, values) for text in self.distractors),
        )

    def build_variant(self, index: int, result: VerificationResult | None) -> VariantContent:
        return self.build_content(self.get_template_values(), self._build_interaction())

    def validate_fields(self) -> Iterator[FieldDiagnostic]:
        interaction = self._build_interaction()
        pairs = list(enumerate(interaction.pairs))
        yield from validate_item_count(("distractors",), len(interaction.right_texts))
        yield from find_repeated_texts((("pairs", i, "left"), pair.left) for i, pair in pairs)
        paths: dict[str, FieldPath] = {pair.right: ("pairs", i, "right") for i, pair in pairs}
        yield from find_repeated_texts(
            [
                *((path, text) for text, path in paths.items()),
                *((("distractors", i), text) for i, text in enumerate(interaction.distractors)),
            ]
        )
        if len(interaction.right_texts) < 2:
            message = "there is only one right-hand item, so every response is correct"
            remedy = "Add `distractors`, or a pair with another `right`."
            yield FieldDiagnostic(("pairs",), "repeated-option", message, remedy)
