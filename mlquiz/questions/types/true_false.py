"""The `true_false` type: a statement, and an optional twin with the opposite key."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from pydantic import Field

from mlquiz.execution.requests import ExecutionResult, FieldPath
from mlquiz.interactions.true_false import TrueFalseInteraction
from mlquiz.questions.claim_fields import QuestionWithClaim
from mlquiz.questions.fields import Parameters, StrictModel, Template
from mlquiz.questions.question import TemplateScope, VariantContent
from mlquiz.questions.verifiers.base import VerificationResult, Verifier
lazy from mlquiz.questions.diagnostics import FieldDiagnostic
lazy from mlquiz.questions.verifiers.claim import (
    ClaimVerifier,
    VerificationCase,
    build_parameter_case,
)
lazy from mlquiz.questions.verifiers.results import describe_values


class StatementTwin(StrictModel):
    """The statement with one change that negates the answer."""

    given: Parameters
    prompt: Template = ""
    explanation: Template = ""


class TrueFalseQuestion(QuestionWithClaim):
    exam_seconds: ClassVar[int] = 45

    answer: bool
    twin: StatementTwin | None = Field(None, description="Required if there is a claim.")

    def get_answer_signature(self) -> str:
        return "true" if self.answer else "false"

    def count_variants(self) -> int:
        return 2 if self.twin else 1

    def _get_variant_scope(self, index: int) -> TemplateScope:
        twin = self.twin if index else None
        return TemplateScope(self.given | twin.given if twin else self.given, index)

    def list_template_scopes(self, path: FieldPath) -> Sequence[TemplateScope]:
        if path[0] == "twin":
            return [self._get_variant_scope(1)]
        is_inherited = self.twin and not getattr(self.twin, str(path[0]), None)
        return [self._get_variant_scope(index) for index in range(2 if is_inherited else 1)]

    def build_variant(self, index: int, result: VerificationResult | None) -> VariantContent:
        twin = self.twin if index else None
        return self.build_content(
            self._get_variant_scope(index).get_values(result),
            TrueFalseInteraction(self.answer != bool(twin)),
            (twin and twin.prompt) or None,
            (twin and twin.explanation) or None,
        )

    def validate_fields(self) -> Iterator[FieldDiagnostic]:
        yield from super().validate_fields()
        if self.is_checked() and not (self.twin and self.twin.given):
            yield FieldDiagnostic(
                ("twin",) if self.twin else ("claim",),
                "cannot-fail",
                "no case shows that the claim can have the opposite value",
                "Add a `twin` whose `given` changes an input so that the answer is negated.",
            )
        elif self.twin and not self.needs_result():
            yield from self.validate_variants(None)

    def validate_variants(self, result: VerificationResult | None) -> Iterator[FieldDiagnostic]:
        statement, twin = (self.build_variant(index, result) for index in (0, 1))
        if statement.question_text.split() == twin.question_text.split():
            prompt = statement.parts[0].prompt
            yield FieldDiagnostic(
                ("twin",),
                "same-twin",
                f"the twin has the opposite key but the same text: {prompt[:80]}",
                "Show the changed input with a <<placeholder>>, or give the twin its own `prompt`.",
            )

    def list_cases(self) -> Sequence[VerificationCase]:
        cases = [build_parameter_case("the statement", (), self.answer, self.given, {})]
        if self.twin:
            cases.append(
                build_parameter_case(
                    "the twin", ("twin",), not self.answer, self.given, self.twin.given
                )
            )
        return cases

    def list_hash_inputs(self) -> list[object]:
        return [*super().list_hash_inputs(), self.twin.prompt.strip() if self.twin else None]

    def build_verifier(self) -> Verifier | None:
        if not self.needs_verifier():
            return None
        return ClaimVerifier(
            self.build_claim_spec(),
            self._describe_mismatches,
            lambda index: [(index, "This statement"), (1 - index, "Its twin")],
        )

    def _describe_mismatches(
        self, case_indices: Sequence[int], runs: Sequence[ExecutionResult]
    ) -> Iterator[FieldDiagnostic]:
        statement_run, twin_run = runs
        if 0 in case_indices:
            yield FieldDiagnostic(
                ("answer",),
                "wrong-key",
                f"the key is {self.get_answer_signature()}, but the claim is "
                f"{statement_run.holds} with {describe_values(statement_run.values)}",
                "Correct the key, or the check if it does not measure the statement.",
            )
        if statement_run.holds == twin_run.holds:
            yield FieldDiagnostic(
                ("twin",),
                "cannot-fail",
                f"the claim is {twin_run.holds} for the twin too, "
                f"with {describe_values(twin_run.values)}",
                "Change an input that determines the answer, or make the claim depend on it.",
            )
