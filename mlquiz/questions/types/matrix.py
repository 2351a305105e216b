"""The `matrix` type: a `numeric` question whose answer is a vector or a matrix."""

from collections.abc import Iterator
from decimal import ROUND_UP, Context, Decimal
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field, WithJsonSchema

from mlquiz.content.templates import NumberLiteral
from mlquiz.execution.requests import CodeStep
from mlquiz.interactions.base import ResponseFormatError
from mlquiz.interactions.matrix import MatrixDistractor, MatrixInteraction
from mlquiz.interactions.matrix_comparison import (
    Equivalence,
    compute_norm,
    compute_tolerances,
    flatten_rows,
    normalize_vector,
)
from mlquiz.interactions.matrix_parser import Rows, split_entries
from mlquiz.interactions.tolerance import Tolerance, infer_tolerance, parse_literal, parse_tolerance
from mlquiz.questions.diagnostics import FieldDiagnostic
from mlquiz.questions.fields import NonEmptyString, convert_to_lowercase
from mlquiz.questions.numeric_key import AnswerExpression
from mlquiz.questions.question import TemplateScope, VariantContent, render_field
from mlquiz.questions.types.numeric import NumericQuestion, NumericTrap
from mlquiz.questions.verifiers.base import VerificationResult
from mlquiz.questions.verifiers.matrix import MatrixExpression, MatrixRule, MatrixValue

_LITERAL_CHARACTERS = frozenset("0123456789.eE+-[],; \n")


def _convert_to_source(value: Any) -> Any:
    """Convert a YAML list of numbers or formulas to one Python expression."""
    if not isinstance(value, list):
        return value
    items = list(map(_convert_to_source, value))
    if not (items and all(isinstance(item, str) and item.strip() for item in items)):
        raise ValueError(
            "each entry must be a number or a formula, and no list may be empty\n"
            "Write a vector as [1, 2], and a matrix as [[1, 2], [3, 4]]."
        )
    return f"[{', '.join(item.strip() for item in items)}]"


def _parse_matrix_literal(source: str) -> MatrixValue | None:
    """Return None unless `source` is a rectangular array of number literals."""
    try:
        entries = split_entries(source)
    except ResponseFormatError:
        return None
    if any(parse_literal(entry) is None for entry in flatten_rows(entries)):
        return None
    return MatrixValue(normalize_vector(tuple(tuple(map(Decimal, row)) for row in entries)))


MatrixSource = Annotated[
    NonEmptyString,
    BeforeValidator(_convert_to_source),
    WithJsonSchema({"type": ["array", "string"]}),
]


class MatrixTrap(NumericTrap):
    """An incorrect answer that results from a common mistake."""

    value: MatrixSource = Field(description="A vector, a matrix or a formula.")


class MatrixQuestion(NumericQuestion):
    exam_seconds: ClassVar[int] = 210

    answer: MatrixSource = Field(
        description="A vector, a list of rows, or a formula over the inputs and `solve`."
    )
    traps: tuple[MatrixTrap, ...] = ()
    up_to: Annotated[Equivalence, BeforeValidator(convert_to_lowercase)] = Field(
        "", description="Also accept the negated answer (sign), or any non-zero multiple (scale)."
    )

    def get_answer_signature(self) -> str:
        key = "".join(self.answer.split())
        if literal := _parse_matrix_literal(self.answer):
            key = ";".join(" ".join(str(item.normalize()) for item in row) for row in literal.rows)
        return f"{key}|{self.up_to}"

    def _build_expression(self, step: CodeStep) -> AnswerExpression:
        return MatrixExpression(step, _parse_matrix_literal(step.source))

    def _build_key_rule(self) -> MatrixRule:
        return MatrixRule(self._get_tolerance(), self.up_to)

    def _get_tolerance(self) -> Tolerance:
        """By default, the smallest non-zero tolerance that an entry of a literal implies."""
        if tolerance := parse_tolerance(self.tolerance):
            return tolerance
        literal = _parse_matrix_literal(self.answer)
        rows = literal.rows if literal else ()
        amounts = (infer_tolerance(entry).amount for entry in flatten_rows(rows))
        amount = min(filter(None, amounts), default=Decimal(0))
        if amount and self.up_to == "scale":
            amount = Context(prec=1, rounding=ROUND_UP).divide(amount, compute_norm(rows))
        return Tolerance(amount)

    def _format_key(self, key: Rows[Decimal]) -> Rows[str]:
        if _parse_matrix_literal(self.answer):
            return normalize_vector(split_entries(self.answer))
        tolerances = compute_tolerances(key, self._get_tolerance(), self.up_to)
        return tuple(
            tuple(map(Tolerance.format_key, map(Tolerance, amounts), row, strict=True))
            for row, amounts in zip(key, tolerances, strict=True)
        )

    def build_variant(self, index: int, result: VerificationResult | None) -> VariantContent:
        values = TemplateScope(self.given, index).get_values(result)
        key, *traps = (expression.get_value(values).rows for expression in self._list_expressions())
        key_texts = self._format_key(key)
        literals = [
            list(map(NumberLiteral, texts, map(float, row), strict=True))
            for texts, row in zip(key_texts, key, strict=True)
        ]
        values["answer"] = literals[0] if len(literals) == 1 else literals
        distractors = tuple(
            MatrixDistractor(rows, render_field(trap.why, values))
            for rows, trap in zip(traps, self.traps, strict=True)
        )
        unit = render_field(self.unit, values)
        interaction = MatrixInteraction(
            key, self._get_tolerance(), key_texts, distractors, unit, self.up_to
        )
        return self.build_content(values, interaction)

    def validate_fields(self) -> Iterator[FieldDiagnostic]:
        if diagnostics := list(self._find_malformed_literals()):
            yield from diagnostics
            return
        yield from super().validate_fields()
        if literal := _parse_matrix_literal(self.answer):
            yield from self._find_wide_tolerance(literal)

    def _find_malformed_literals(self) -> Iterator[FieldDiagnostic]:
        remedy = "Write a vector as [1, 2], and a matrix as [[1, 2], [3, 4]]."
        for step, _ in self._list_expressions():
            source = step.source.strip()
            if parse_literal(source) is not None:
                message = f"'{source[:40]}' is one number, not a vector or a matrix"
                yield FieldDiagnostic(step.path, "bad-value", message, "Use `type: numeric`.")
            elif _LITERAL_CHARACTERS.issuperset(source):
                try:
                    split_entries(source)
                except ResponseFormatError as error:
                    message = f"'{source[:40]}' is not a vector or a matrix. {error.message}"
                    yield FieldDiagnostic(step.path, "bad-value", message.rstrip("."), remedy)

    def validate_variants(self, result: VerificationResult) -> Iterator[FieldDiagnostic]:
        yield from super().validate_variants(result)
        answer = self._list_expressions()[0]
        if answer.literal is None and self.up_to == "scale":
            for values in result.values:
                if diagnostics := list(self._find_wide_tolerance(answer.get_value(values))):
                    yield from diagnostics
                    return

    def _find_wide_tolerance(self, key: MatrixValue) -> Iterator[FieldDiagnostic]:
        """Report a key that is within its tolerance of zero. With `up_to: scale` it is an error."""
        tolerance, entries = self._get_tolerance(), flatten_rows(key.rows)
        amounts = flatten_rows(compute_tolerances(key.rows, tolerance, self.up_to))
        if any(abs(entry) > amount for entry, amount in zip(entries, amounts, strict=True)):
            return
        remedy = "Reduce `tolerance`. A relative one needs a percent sign, as in 1%."
        if self.up_to == "scale" and not any(entries):
            message = "the key is zero, which `up_to: scale` never accepts"
            yield FieldDiagnostic(("answer",), "bad-value", message, "Remove `up_to`.")
        elif self.up_to == "scale":
            message = f"{tolerance} at unit length, {key} has no direction"
            yield FieldDiagnostic(("tolerance",), "bad-value", message, remedy)
        elif (
            any(entries) and not tolerance.is_percentage
        ):  # `NumericQuestion` reports a percentage.
            message = f"{tolerance}, even zero is accepted as {key}"
            yield FieldDiagnostic(("tolerance",), "wide-tolerance", message, remedy, "warning")
