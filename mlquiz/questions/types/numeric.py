"""The `numeric` type: the learner computes a number from fixed or randomly drawn inputs."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Annotated, Any, ClassVar

from pydantic import Field

from mlquiz.content.templates import NumberLiteral, find_placeholders
from mlquiz.execution.requests import CodeStep
from mlquiz.interactions.numeric import NumericDistractor, NumericInteraction
from mlquiz.questions.field_roles import PythonRole
from mlquiz.questions.fields import (
    NonEmptyString,
    NonEmptyTemplate,
    PlotFields,
    StrictModel,
    Template,
    Text,
)
from mlquiz.questions.numeric_key import AnswerExpression, KeyRule, NumberRule, find_close_traps
from mlquiz.questions.question import Question, TemplateScope, VariantContent, render_field
from mlquiz.questions.variant import VariantKind
from mlquiz.questions.verifiers.base import VerificationResult, Verifier
lazy from mlquiz.execution.static_analysis import has_xor_operator, is_same_computation
lazy from mlquiz.interactions.tolerance import (
    Tolerance,
    infer_tolerance,
    parse_literal,
    parse_tolerance,
)
lazy from mlquiz.questions.diagnostics import FieldDiagnostic
lazy from mlquiz.questions.verifiers.numeric import NumericVerifier

DRAWN_VARIANT_COUNT = 30
_AMBIGUOUS_NUMBER = r"[-+]?\d[\d.]*(,\d+)+(\.\d+)?|[-+]?[\d.]+ ?%"


class NumericTrap(StrictModel):
    """An incorrect answer that results from a common mistake."""

    value: NonEmptyString = Field(description="A number or a formula.")
    why: NonEmptyTemplate


class NumericQuestion(Question):
    exam_seconds: ClassVar[int] = 150

    answer: NonEmptyString = Field(
        description="A number, or a formula over the inputs and `solve`."
    )
    tolerance: Text = Field("", description="Absolute, as in 0.005, or relative, as in 1%.")
    unit: Template = Field("", description="Shown beside the input, and optional in the response.")
    traps: tuple[NumericTrap, ...] = ()
    draw: Annotated[Text, PythonRole("draw")] = Field(
        "", description="Python that draws random inputs from rng."
    )
    solve: Annotated[Text, PythonRole(allows_fixed_seed=True)] = Field(
        "", description="The steps of the manual solution, in Python."
    )
    check: Annotated[Text, PythonRole()] = Field(
        "", description="Python that sets `result` by an independent method."
    )
    settles: bool = True
    plot: PlotFields | None = None

    def get_answer_signature(self) -> str:
        literal = parse_literal(self.answer)
        return "".join(self.answer.split()) if literal is None else str(literal.normalize())

    def get_comparison_text(self) -> str:
        return self.draw

    def count_variants(self) -> int:
        return DRAWN_VARIANT_COUNT if self.draw else 1

    def get_variant_kind(self, index: int) -> VariantKind:
        return VariantKind.DRAW if self.draw else VariantKind.ORIGINAL

    def is_checked(self) -> bool:
        return bool(self.check.strip())

    def is_settled(self, index: int) -> bool:
        return self.settles

    def needs_verifier(self) -> bool:
        return self.is_checked() or self.needs_result()

    def needs_result(self) -> bool:
        return (
            bool(self.draw)
            or any(literal is None for _, literal in self._list_expressions())
            or super().needs_result()
        )

    def resolve_placeholder(self, name: str, case_index: int) -> tuple[str, int] | None:
        return None if name == "answer" else (name, case_index)

    def _list_expressions(self) -> list[AnswerExpression]:
        """Return the key, then each trap. The step names are stored in the lock."""
        steps = [CodeStep(("answer",), self.answer, "value", "answer")]
        for index, trap in enumerate(self.traps):
            path = ("traps", index, "value")
            steps.append(CodeStep(path, trap.value, "value", f"trap {index + 1}"))
        return [self._build_expression(step) for step in steps]

    def _build_expression(self, step: CodeStep) -> AnswerExpression:
        return AnswerExpression(step, parse_literal(step.source))

    def _build_key_rule(self) -> KeyRule[Any]:
        return NumberRule(self._get_tolerance())

    def _get_tolerance(self) -> Tolerance:
        return parse_tolerance(self.tolerance) or infer_tolerance(
            parse_literal(self.answer) or Decimal()
        )

    def iter_code_steps(self) -> Iterator[CodeStep]:
        yield from super().iter_code_steps()
        yield from (step for step, literal in self._list_expressions() if literal is None)

    def list_hash_inputs(self) -> list[object]:
        sources = [step.source.strip() for step, _ in self._list_expressions()]
        return [self.tolerance.strip(), sources]

    def build_verifier(self) -> Verifier | None:
        if not self.needs_verifier():
            return None
        return NumericVerifier(
            parameters=self.given,
            draw=self.draw,
            solve=self.solve,
            check=self.check,
            expressions=self._list_expressions(),
            rule=self._build_key_rule(),
            variant_count=self.count_variants(),
            computed_placeholders=[
                placeholder for _, placeholder in self.iter_computed_placeholders()
            ],
            prompt_placeholders=[*find_placeholders(self.context), *find_placeholders(self.prompt)],
            plot=self.plot,
            figure_names=self.get_figure_names(),
        )

    def build_variant(self, index: int, result: VerificationResult | None) -> VariantContent:
        values = TemplateScope(self.given, index).get_values(result)
        tolerance = self._get_tolerance()
        answer, *trap_expressions = self._list_expressions()
        key = answer.get_value(values)
        key_text = tolerance.format_key(key) if answer.literal is None else self.answer.strip()
        values["answer"] = NumberLiteral(key_text, float(key))
        distractors = tuple(
            NumericDistractor(expression.get_value(values), render_field(trap.why, values))
            for expression, trap in zip(trap_expressions, self.traps, strict=True)
        )
        unit = render_field(self.unit, values)
        interaction = NumericInteraction(
            key, tolerance.get_absolute(key), key_text, str(tolerance), distractors, unit
        )
        return self.build_content(values, interaction)

    def validate_fields(self) -> Iterator[FieldDiagnostic]:
        expressions = self._list_expressions()
        for step, _ in expressions:
            source = step.source.strip()
            if re.fullmatch(_AMBIGUOUS_NUMBER, source):
                remedy = "Write a plain number with a decimal point and no separators, as in 0.25."
                yield FieldDiagnostic(step.path, "bad-value", f"'{source}' is ambiguous", remedy)
                return
            if has_xor_operator(source):
                message = f"in Python the ^ of '{source}' is exclusive or, not exponentiation"
                yield FieldDiagnostic(step.path, "bad-value", message, "Write a power with **.")
        if self.tolerance and parse_tolerance(self.tolerance) is None:
            message = f"'{self.tolerance}' is not a valid tolerance"
            remedy = "Write a number such as 0.005, or a percentage such as 1%."
            yield FieldDiagnostic(("tolerance",), "bad-value", message, remedy)
        elif expressions[0].literal is None and not self.tolerance:
            message = "a formula needs a tolerance"
            remedy = "Add `tolerance`, such as 0.005 or 1%, or 0 for an exact answer."
            yield FieldDiagnostic(("answer",), "missing-tolerance", message, remedy)
        elif self.traps and not self.needs_result():
            yield from find_close_traps(expressions, {}, self._build_key_rule(), multiplier=1)
        if self.is_checked() and not (self.given or self.draw):
            yield FieldDiagnostic(
                ("check",),
                "ignores-inputs",
                "the check has no inputs, so it does not depend on the numbers in the prompt",
                "Put those numbers in `given`, show them with <<placeholders>>, and read them.",
            )
        if self.plot and not self.is_checked():
            remedy = "Add `check`, or remove `plot`."
            yield FieldDiagnostic(("plot",), "bad-plot", "a plot needs a check", remedy)
        yield from self._find_weak_checks()

    def _find_weak_checks(self) -> Iterator[FieldDiagnostic]:
        """Warn of settings with which an incorrect key or an incorrect response would pass."""
        key, tolerance = parse_literal(self.answer), parse_tolerance(self.tolerance)
        if tolerance and key != 0 and (key or tolerance.is_percentage):
            magnitude = abs(key or Decimal(1))
            if tolerance.get_absolute(magnitude) >= magnitude:
                message = f"{tolerance}, even 0 is accepted as {self.answer.strip()}"
                remedy = "Reduce `tolerance`. A relative one needs a percent sign, as in 1%."
                yield FieldDiagnostic(("tolerance",), "wide-tolerance", message, remedy, "warning")
        is_computed = self._list_expressions()[0].literal is None
        if is_computed and self.check and is_same_computation(self.solve, self.answer, self.check):
            message = "the check repeats the formula of `answer`, so they agree even if it is wrong"
            remedy = "Compute `result` by another method: a library, enumeration or simulation."
            yield FieldDiagnostic(("check",), "same-route", message, remedy, "warning")

    def validate_variants(self, result: VerificationResult) -> Iterator[FieldDiagnostic]:
        keys_by_text: dict[str, Any] = {}
        for index, values in enumerate(result.values):
            key = self._list_expressions()[0].get_value(values)
            text = self.build_variant(index, result).question_text
            first_key = keys_by_text.setdefault(text, key)
            if not self._build_key_rule().is_accepted(first_key, key):
                yield FieldDiagnostic(
                    ("prompt",),
                    "hidden-input",
                    f"two draws have the same text, with the keys {first_key} and {key}",
                    "Show every input that the answer depends on, with enough digits.",
                )
                return
