"""The YAML fields that configure a `ClaimVerifier`."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import Field

from mlquiz.questions.field_roles import PythonRole
from mlquiz.questions.fields import PlotFields, Text
from mlquiz.questions.parameters import serialize_parameters
from mlquiz.questions.question import Question
lazy from mlquiz.questions.diagnostics import FieldDiagnostic
lazy from mlquiz.questions.verifiers.claim import ClaimSpec, VerificationCase


class QuestionWithClaim(Question):
    check: Annotated[Text, PythonRole()] = Field(
        "", description="Python that computes measurements. np, rng and seed are predefined."
    )
    claim: Annotated[Text, PythonRole("claim")] = Field(
        "", description="The statement, as a Boolean expression over the check's variables."
    )
    settles: bool = Field(False, description="The check is a proof, witness or counterexample.")
    plot: PlotFields | None = None

    @abstractmethod
    def list_cases(self) -> Sequence[VerificationCase]:
        """Return the cases on which the claim is evaluated, in the order of the lock's values."""

    def build_claim_spec(self) -> ClaimSpec:
        return ClaimSpec(
            self.check,
            self.claim,
            self.plot,
            self.get_parameters(),
            self.list_cases(),
            tuple(self.iter_computed_placeholders()),
            self.get_figure_names(),
        )

    def is_checked(self) -> bool:
        return bool(self.claim.strip())

    def is_settled(self, index: int) -> bool:
        return self.settles

    def validate_fields(self) -> Iterator[FieldDiagnostic]:
        if self.is_checked():
            return
        for name in ("check", "plot", "settles"):
            if getattr(self, name) and name in self.model_fields_set:
                yield FieldDiagnostic(
                    (name,),
                    "missing-claim",
                    f"`{name}` has no effect without a `claim`",
                    f"Add the claim that the check should test, or remove `{name}`.",
                )

    def list_hash_inputs(self) -> list[object]:
        cases = self.list_cases()
        return [[[case.expected, serialize_parameters(case.parameters)] for case in cases]]
