"""The `choice` type: the learner selects one option, or several."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from pydantic import Field

from mlquiz.content.templates import render_template
from mlquiz.execution.requests import ExecutionResult, FieldPath
from mlquiz.interactions.choice import Choice, ChoiceInteraction
from mlquiz.questions.claim_fields import QuestionWithClaim
from mlquiz.questions.fields import NonEmptyTemplate, Parameters, StrictModel, Template
from mlquiz.questions.question import TemplateScope, VariantContent, render_field
from mlquiz.questions.verifiers.base import VerificationResult, Verifier
lazy from mlquiz.questions.diagnostics import FieldDiagnostic
lazy from mlquiz.questions.option_references import has_option_reference
lazy from mlquiz.questions.verifiers.claim import (
    ClaimVerifier,
    VerificationCase,
    build_parameter_case,
)
lazy from mlquiz.questions.verifiers.results import describe_values


class ChoiceOption(StrictModel):
    text: NonEmptyTemplate
    correct: bool = False
    why: Template = Field("", description="Why this option is correct or incorrect.")
    given: Parameters


class ChoiceQuestion(QuestionWithClaim):
    exam_seconds: ClassVar[int] = 75

    options: tuple[ChoiceOption, ...] = Field(min_length=2, max_length=26)
    multiple: bool = Field(False, description="The learner selects every correct option.")
    shuffle: bool = Field(True, description="Disabled by a reference such as 'All of the above'.")

    def _list_option_texts(self) -> list[str]:
        """Return the option texts with the inputs substituted, and no computed values."""
        return [
            " ".join(
                render_template(option.text, self._get_option_scope(index).get_values()).split()
            )
            if "<<" in option.text
            else option.text.strip()
            for index, option in enumerate(self.options)
        ]

    def get_answer_signature(self) -> str:
        pairs = zip(self._list_option_texts(), self.options, strict=True)
        return "\n".join(sorted(text for text, option in pairs if option.correct))

    def get_comparison_text(self) -> str:
        return "\n".join(sorted(self._list_option_texts()))

    def has_explanation(self) -> bool:
        return super().has_explanation() or any(option.why.strip() for option in self.options)

    def _get_option_scope(self, index: int) -> TemplateScope:
        return TemplateScope(self.given | self.options[index].given, index)

    def _get_question_scope(self) -> TemplateScope:
        """Text outside `options` uses the computed values of the first correct option."""
        indices = (index for index, option in enumerate(self.options) if option.correct)
        return TemplateScope(self.given, next(indices, 0))

    def list_template_scopes(self, path: FieldPath) -> Sequence[TemplateScope]:
        if path[0] == "options":
            return [self._get_option_scope(int(path[1]))]
        return [self._get_question_scope()]

    def _build_choices(self, result: VerificationResult | None) -> tuple[Choice, ...]:
        choices = []
        for index, option in enumerate(self.options):
            values = self._get_option_scope(index).get_values(result)
            text, feedback = render_field(option.text, values), render_field(option.why, values)
            choices.append(Choice(text, option.correct, feedback))
        return tuple(choices)

    def build_variant(self, index: int, result: VerificationResult | None) -> VariantContent:
        choices = self._build_choices(result)
        other_texts = [self.context, self.prompt, self.explanation, *self.hints]
        allows_shuffle = self.shuffle and not has_option_reference(
            [choice.text for choice in choices],
            [*other_texts, *(choice.feedback for choice in choices)],
        )
        interaction = ChoiceInteraction(choices, self.multiple, allows_shuffle)
        return self.build_content(self._get_question_scope().get_values(result), interaction)

    def validate_fields(self) -> Iterator[FieldDiagnostic]:
        yield from super().validate_fields()
        correct_count = sum(option.correct for option in self.options)
        if correct_count == 0:
            remedy = "Add `correct: true` to the correct option."
            yield FieldDiagnostic(("options",), "no-correct-option", "no option is correct", remedy)
        elif correct_count > 1 and not self.multiple:
            yield FieldDiagnostic(
                ("options",),
                "several-correct-options",
                f"{correct_count} options are correct, but the learner can select only one",
                "Add `multiple: true` to the question, or leave one option correct.",
            )
        elif correct_count == len(self.options) and self.is_checked():
            yield FieldDiagnostic(
                ("options",),
                "cannot-fail",
                "every option is correct, so no case shows that the claim can be false",
                "Add an incorrect option.",
            )
        texts = self._list_option_texts()
        if len(set(texts)) < len(texts) and not self.needs_result():
            yield from _find_duplicate_options(texts)

    def validate_variants(self, result: VerificationResult) -> Iterator[FieldDiagnostic]:
        return _find_duplicate_options([choice.text for choice in self._build_choices(result)])

    def list_cases(self) -> Sequence[VerificationCase]:
        return [
            build_parameter_case(
                f"option {index + 1}", ("options", index), option.correct, self.given, option.given
            )
            for index, option in enumerate(self.options)
        ]

    def list_hash_inputs(self) -> list[object]:
        return [*super().list_hash_inputs(), self._list_option_texts(), self.multiple]

    def build_verifier(self) -> Verifier | None:
        if not self.needs_verifier():
            return None
        return ClaimVerifier(
            self.build_claim_spec(),
            self._describe_mismatches,
            lambda _: list(enumerate(self._list_option_texts())),
        )

    def _describe_mismatches(
        self, case_indices: Sequence[int], runs: Sequence[ExecutionResult]
    ) -> Iterator[FieldDiagnostic]:
        for index in case_indices:
            label = "correct" if self.options[index].correct else "incorrect"
            yield FieldDiagnostic(
                ("options", index),
                "wrong-key",
                f"option {index + 1} is marked {label}, but the claim is {runs[index].holds} "
                f"for it with {describe_values(runs[index].values)}",
                "Correct the key, or this option's `given`, or the check.",
            )


def _find_duplicate_options(texts: list[str]) -> Iterator[FieldDiagnostic]:
    for index, text in enumerate(texts):
        if (first_index := texts.index(text)) < index:
            message = f"options {first_index + 1} and {index + 1} have the same text: {text[:80]}"
            remedy = "Change or remove one."
            yield FieldDiagnostic(("options", index), "repeated-option", message, remedy)
