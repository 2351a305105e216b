"""The `ordering` type: the learner puts steps in an order that respects their dependencies."""

import json
from collections.abc import Iterator
from typing import ClassVar
lazy from graphlib import CycleError, TopologicalSorter

from pydantic import Field

from mlquiz.errors import suggest_names
from mlquiz.interactions.ordering import OrderingDistractor, OrderingInteraction, OrderingStep
from mlquiz.questions.diagnostics import FieldDiagnostic
from mlquiz.questions.fields import NonEmptyTemplate, StrictModel, StringList, Template, Text
from mlquiz.questions.question import Question, VariantContent, render_field
from mlquiz.questions.types.item_lists import find_repeated_texts, validate_item_count
from mlquiz.questions.verifiers.base import VerificationResult


class StepFields(StrictModel):
    """A step of the correct answer."""

    text: NonEmptyTemplate
    id: Text = Field("", description="The name by which `after` refers to this step.")
    after: StringList = Field((), description="The ids of the steps that must precede this one.")


class DistractorFields(StrictModel):
    """A step that a correct answer leaves out."""

    text: NonEmptyTemplate
    why: Template = ""


class OrderingQuestion(Question):
    exam_seconds: ClassVar[int] = 120

    steps: tuple[StepFields, ...] = Field(
        min_length=2, description="With no `after`, only the written order is correct."
    )
    distractors: tuple[DistractorFields, ...] = ()

    def get_answer_signature(self) -> str:
        return json.dumps([[step.text.split(), step.id, sorted(step.after)] for step in self.steps])

    def get_comparison_text(self) -> str:
        return "\n".join(step.text for step in self.steps)

    def _get_indices_by_id(self) -> dict[str, int]:
        return {step.id: index for index, step in enumerate(self.steps) if step.id}

    def build_variant(self, index: int, result: VerificationResult | None) -> VariantContent:
        values, indices = self.get_template_values(), self._get_indices_by_id()
        steps = tuple(
            OrderingStep(
                render_field(step.text, values),
                tuple(sorted({indices[step_id] for step_id in step.after})),
            )
            for step in self.steps
        )
        distractors = tuple(
            OrderingDistractor(render_field(item.text, values), render_field(item.why, values))
            for item in self.distractors
        )
        return self.build_content(values, OrderingInteraction(steps, distractors))

    def validate_fields(self) -> Iterator[FieldDiagnostic]:
        values = self.get_template_values()
        yield from validate_item_count(("steps",), len(self.steps) + len(self.distractors))
        texts_by_field = {
            "steps": [step.text for step in self.steps],
            "distractors": [item.text for item in self.distractors],
        }
        yield from find_repeated_texts(
            ((name, index, "text"), render_field(text, values))
            for name, texts in texts_by_field.items()
            for index, text in enumerate(texts)
        )
        yield from list(self._validate_ids()) or self._find_cycle()

    def _validate_ids(self) -> Iterator[FieldDiagnostic]:
        indices = self._get_indices_by_id()
        for index, step in enumerate(self.steps):
            if step.id and indices[step.id] != index:
                message = f"steps {index + 1} and {indices[step.id] + 1} have the id '{step.id}'"
                yield FieldDiagnostic(("steps", index, "id"), "bad-value", message, "Rename one.")
            for step_id in step.after:
                if step_id not in indices:
                    message = f"`after` refers to '{step_id}', but no step has that id"
                    remedy = (
                        suggest_names(step_id, indices)
                        if indices
                        else "Add `id` to the step that must precede this one."
                    )
                    yield FieldDiagnostic(("steps", index, "after"), "bad-value", message, remedy)

    def _find_cycle(self) -> Iterator[FieldDiagnostic]:
        try:
            TopologicalSorter({step.id: step.after for step in self.steps if step.id}).prepare()
        except CycleError as error:
            step_ids = error.args[1][::-1]
            yield FieldDiagnostic(
                ("steps", self._get_indices_by_id()[step_ids[0]], "after"),
                "bad-value",
                f"`after` has a cycle, so no order is correct: {' after '.join(step_ids)}",
                "Remove one of these dependencies.",
            )
