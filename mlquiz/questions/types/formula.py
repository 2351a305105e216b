"""The `formula` type: the learner types an expression in the declared variables."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Annotated, ClassVar

from pydantic import Field

from mlquiz.execution.requests import FieldPath
from mlquiz.expressions.errors import ExpressionError
from mlquiz.expressions.tex import convert_to_tex
from mlquiz.expressions.variables import UNSIZED, Variable
from mlquiz.interactions.base import ResponseFormatError
from mlquiz.interactions.formula import FormulaDistractor, FormulaInteraction, serialize_variable
from mlquiz.interactions.tolerance import Tolerance, parse_tolerance
from mlquiz.questions.diagnostics import FieldDiagnostic
from mlquiz.questions.field_roles import PythonRole
from mlquiz.questions.fields import NonEmptyString, NonEmptyTemplate, StrictModel, Text
from mlquiz.questions.formula_fields import VariableMap, validate_variables
from mlquiz.questions.question import Question, VariantContent, render_field
from mlquiz.questions.verifiers.base import VerificationResult, Verifier
lazy from mlquiz.expressions.parser import parse_expression
lazy from mlquiz.questions.verifiers.formula import FormulaVerifier, find_grading_errors

_DEFAULT_TOLERANCE = Tolerance(Decimal("0.0001"), is_percentage=True)


class FormulaTrap(StrictModel):
    """An incorrect formula that results from a common mistake."""

    value: NonEmptyString = Field(description="As a learner would type it.")
    why: NonEmptyTemplate


class FormulaQuestion(Question):
    exam_seconds: ClassVar[int] = 240
    is_slow_to_validate: ClassVar[bool] = True  # Parsing loads lark.

    variables: VariableMap = Field(description="By name. Each is a scalar unless it has a shape.")
    answer: NonEmptyString = Field(description="As a learner would type it.")
    traps: tuple[FormulaTrap, ...] = ()
    check: Annotated[Text, PythonRole()] = Field(
        "", description="Python that sets `result` from the variables by an independent method."
    )
    tolerance: Text = Field("", description="Of the check: absolute, or relative as in 0.01%.")
    settles: bool = True

    _is_verified: bool = False

    def _list_variables(self) -> tuple[Variable, ...]:
        return tuple(fields.build_variable(name) for name, fields in self.variables.items())

    def _build_interaction(self, result: VerificationResult | None = None) -> FormulaInteraction:
        """Without a required `result`, the feedback keeps its placeholders."""
        can_render = result is not None or not self.needs_result()
        values = self.get_template_values(result)
        distractors = tuple(
            FormulaDistractor(
                " ".join(trap.value.split()),
                render_field(trap.why, values) if can_render else trap.why,
            )
            for trap in self.traps
        )
        return FormulaInteraction(
            self._list_variables(), " ".join(self.answer.split()), distractors
        )

    def build_variant(self, index: int, result: VerificationResult | None) -> VariantContent:
        return self.build_content(self.get_template_values(result), self._build_interaction(result))

    def get_answer_signature(self) -> str:
        return "".join(self.answer.split())

    def is_checked(self) -> bool:
        return bool(self.check.strip())

    def is_settled(self, index: int) -> bool:
        return self.settles

    def needs_verifier(self) -> bool:
        return self.is_checked() or self.needs_result()

    def list_hash_inputs(self) -> list[object]:
        texts = [text.strip() for text in (self.answer, *(trap.value for trap in self.traps))]
        return [
            self.tolerance.strip(),
            texts,
            list(map(serialize_variable, self._list_variables())),
        ]

    def build_verifier(self) -> Verifier | None:
        if not self.needs_verifier():
            return None
        return FormulaVerifier(
            interaction=self._build_interaction(),
            parameters=self.given,
            check=self.check,
            tolerance=parse_tolerance(self.tolerance) or _DEFAULT_TOLERANCE,
            computed_placeholders=[item for _, item in self.iter_computed_placeholders()],
        )

    def mark_verified(self) -> Question:
        question = self.model_copy()
        question._is_verified = True
        return question

    def validate_fields(self) -> Iterator[FieldDiagnostic]:
        if self._is_verified:
            return
        if self.tolerance and parse_tolerance(self.tolerance) is None:
            message = f"'{self.tolerance[:40]}' is not a valid tolerance"
            remedy = "Write a number such as 0.005, or a percentage such as 0.01%."
            yield FieldDiagnostic(("tolerance",), "bad-value", message, remedy)
        interaction = self._build_interaction()
        errors = list(validate_variables(interaction.variables))
        errors = (
            errors or list(_find_key_errors(interaction)) or list(_find_trap_errors(interaction))
        )
        yield from errors
        if errors:
            return
        if not self.needs_verifier():  # Otherwise the verifier does it, and loading needs no numpy.
            yield from find_grading_errors(interaction)
        elif _is_same_formula(interaction, self.check):
            message = "the check repeats the formula of `answer`, so they agree even if it is wrong"
            remedy = "Compute `result` by another method: finite differences or a library."
            yield FieldDiagnostic(("check",), "same-route", message, remedy, "warning")


def _find_key_errors(interaction: FormulaInteraction) -> Iterator[FieldDiagnostic]:
    try:
        key = parse_expression(interaction.answer, interaction.variables)
    except ExpressionError as error:
        yield _build_unreadable_error(("answer",), interaction.answer, error.message)
        return
    if key.shape_error:
        message = f"the shapes in the answer do not fit: {key.shape_error}"
        remedy = "Correct it, or the shapes in `variables`. A vector is a column."
        yield FieldDiagnostic(("answer",), "bad-formula", message, remedy)
    elif key.shape == UNSIZED:
        message = "the size of I in the answer is unknown"
        yield FieldDiagnostic(("answer",), "bad-formula", message, "Write its size, as in I_d.")


def _find_trap_errors(interaction: FormulaInteraction) -> Iterator[FieldDiagnostic]:
    for index, (text, _) in enumerate(interaction.distractors):
        try:
            interaction.parse_response(text)
        except ResponseFormatError as error:
            yield _build_unreadable_error(("traps", index, "value"), text, error.message)


def _build_unreadable_error(path: FieldPath, text: str, reason: str) -> FieldDiagnostic:
    message = f"a learner who types '{text[:60]}' would be asked again"
    return FieldDiagnostic(path, "bad-formula", message, reason)


def _is_same_formula(interaction: FormulaInteraction, check: str) -> bool:
    """Whether `check` is one assignment of the answer, in numpy notation."""
    try:
        return (
            convert_to_tex(parse_expression(check, interaction.variables)) == interaction.answer_tex
        )
    except ExpressionError:
        return False
