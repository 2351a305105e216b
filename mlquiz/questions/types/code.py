"""The `code` type: the learner writes Python, and tests judge it."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field, WithJsonSchema

from mlquiz.execution.requests import CodeStep
from mlquiz.interactions.tolerance import parse_tolerance
from mlquiz.questions.diagnostics import FieldDiagnostic
from mlquiz.questions.edits import EquivalentEdit, WrongFix
from mlquiz.questions.field_roles import ListingRole, PythonRole
from mlquiz.questions.fields import NonEmptyString, Prose, StrictModel, StringList, Text
from mlquiz.questions.parameters import QuotedString
from mlquiz.questions.question import Question, VariantContent, render_field
from mlquiz.questions.verifiers.base import VerificationResult, Verifier
lazy from mlquiz.execution.judging.suite_judge import SuiteJudge, TestSpec, WrongSolution
lazy from mlquiz.execution.static_analysis import find_defined_names, find_read_names
lazy from mlquiz.interactions.code import CodeInteraction
lazy from mlquiz.questions.verifiers.suite import SolutionCase, SuiteVerifier


def _format_list_as_python(value: Any) -> Any:
    """YAML parses the Python expression `[1, 'a']` as a list."""
    if not isinstance(value, list):
        return value
    items = (
        repr(str(item)) if isinstance(item, QuotedString) else _format_list_as_python(item)
        for item in value
    )
    return f"[{', '.join(map(str, items))}]"


Source = Annotated[NonEmptyString, ListingRole()]
Expression = Annotated[
    Text,
    PythonRole("value"),
    BeforeValidator(_format_list_as_python),
    WithJsonSchema({"type": ["string", "number", "boolean", "array"]}),
]


class CodeTest(StrictModel):
    """Has either `call` and `expected`, or `claim`."""

    name: Annotated[Prose, Field(pattern=r"\S")]
    setup: Annotated[Text, PythonRole()] = Field("", description="Draws the inputs from rng.")
    call: Expression = Field("", description="An expression that calls the learner's code.")
    expected: Expression = Field("", description="Its value, by another route than `solution`.")
    claim: Annotated[Text, PythonRole("claim")] = Field("", description="A Boolean expression.")
    tolerance: Text = Field("", description="Absolute, as in 0.001, or relative, as in 1%.")

    def build_spec(self) -> TestSpec:
        limits = None
        if tolerance := parse_tolerance(self.tolerance):
            amount = float(tolerance.amount)
            limits = (0.0, amount / 100) if tolerance.is_percentage else (amount, 0.0)
        return TestSpec(self.name.strip(), self.setup, self.call, self.expected, self.claim, limits)


class CodeQuestion(Question):
    exam_seconds: ClassVar[int] = 600
    runs_learner_code: ClassVar[bool] = True

    starter: Source = Field(description="The code that the learner starts from.")
    solution: Source = Field(description="The reference solution.")
    tests: tuple[CodeTest, ...] = Field(min_length=1)
    wrong_solutions: tuple[WrongFix, ...] = Field((), description="Edits of `solution` that fail.")
    other_solutions: tuple[Source, ...] = Field((), description="Whole solutions that pass.")
    forbid: StringList = Field((), description="Modules and dotted names that may not be used.")
    equivalent: tuple[EquivalentEdit, ...] = Field((), description="Mutants that change nothing.")

    def get_answer_signature(self) -> str:
        return ""  # Many programs are correct, so editing the reference changes no key.

    def get_comparison_text(self) -> str:
        return self.starter

    def is_checked(self) -> bool:
        return True

    def has_judge(self) -> bool:
        return True

    def _list_cases(self) -> list[SolutionCase]:
        cases = [
            SolutionCase("the solution", CodeStep(("solution",), self.solution), True),
            SolutionCase("the starter", CodeStep(("starter",), self.starter), False),
        ]
        for index, source in enumerate(self.other_solutions):
            step = CodeStep(("other_solutions", index), source)
            cases.append(SolutionCase(f"other solution {index + 1}", step, True))
        for name, label, edits in (
            ("wrong_solutions", "wrong solution", self.wrong_solutions),
            ("equivalent", "equivalent edit", self.equivalent),
        ):
            for index, edit in enumerate(edits):
                step = CodeStep((name, index), edit.apply_edit(self.solution))
                cases.append(SolutionCase(f"{label} {index + 1}", step, name == "equivalent"))
        return cases

    def iter_code_steps(self) -> Iterator[CodeStep]:
        yield from super().iter_code_steps()
        yield CodeStep(("solution",), self.solution)
        for index, source in enumerate(self.other_solutions):
            yield CodeStep(("other_solutions", index), source)

    def list_hash_inputs(self) -> list[object]:
        edits = [[edit.replace, edit.with_] for edit in (*self.wrong_solutions, *self.equivalent)]
        tests = [[test.name, test.tolerance, bool(test.claim)] for test in self.tests]
        return [self.starter.strip(), list(self.forbid), tests, edits, len(self.equivalent)]

    def _find_exported_names(self) -> tuple[str, ...]:
        """Return the names that the tests take from a submission.

        A helper that only the solution defines is not one, even if the tests use the same name.
        """
        read_names = {
            name
            for test in self.tests
            for source in (test.setup, test.call, test.claim)
            for name in find_read_names(source)
        }
        names = [name for name in find_defined_names(self.solution) if name in read_names]
        starter_names = find_defined_names(self.starter)
        return tuple([name for name in names if name in starter_names] or names)

    def _build_judge(self) -> SuiteJudge:
        values = self.get_template_values()
        wrong_solutions = tuple(
            WrongSolution(edit.apply_edit(self.solution), render_field(edit.why, values))
            for edit in self.wrong_solutions
        )
        tests = tuple(test.build_spec() for test in self.tests)
        return SuiteJudge(tests, self._find_exported_names(), self.forbid, wrong_solutions)

    def build_verifier(self) -> Verifier:
        return SuiteVerifier(self._build_judge(), self._list_cases())

    def build_variant(self, index: int, result: VerificationResult | None) -> VariantContent:
        interaction = CodeInteraction(
            self.starter.strip("\n"),
            self.solution.strip("\n"),
            self._build_judge(),
            result.mutants if result else None,
        )
        return self.build_content(self.get_template_values(), interaction)

    def validate_fields(self) -> Iterator[FieldDiagnostic]:
        for name in ("wrong_solutions", "equivalent"):
            for index, edit in enumerate(getattr(self, name)):
                yield from edit.validate_target(self.solution, (name, index), "the solution")
        for name in self.forbid:
            if not all(map(str.isidentifier, name.split("."))):
                message = f"'{name}' is not a module or a dotted name"
                remedy = "Write it like `sklearn` or `numpy.linalg.solve`."
                yield FieldDiagnostic(("forbid",), "bad-value", message, remedy)
        for _, placeholder in self.iter_computed_placeholders():
            message = f"a `code` question computes no value for <<{placeholder.name}>>"
            yield FieldDiagnostic(("prompt",), "unknown-slot", message, r"Write the value, or \<<.")
        for index in range(len(self.tests)):
            yield from self._validate_test(index)

    def _validate_test(self, index: int) -> Iterator[FieldDiagnostic]:
        test, path = self.tests[index], ("tests", index)
        if bool(test.call) != bool(test.expected) or bool(test.call) == bool(test.claim):
            rule = "bad-value" if test.claim else "missing-field"
            message = "a test needs either `call` and `expected`, or `claim`"
            yield FieldDiagnostic(path, rule, message, "Use exactly one of those two forms.")
        if test.tolerance and (test.claim or parse_tolerance(test.tolerance) is None):
            message = f"'{test.tolerance}' is not a tolerance for `expected`"
            remedy = "Write it like 0.001 or like 1%. A `claim` states its own tolerance."
            yield FieldDiagnostic((*path, "tolerance"), "bad-value", message, remedy)
        if test.name in (other.name for other in self.tests[:index]):
            message = f"two tests are named '{test.name}'"
            yield FieldDiagnostic((*path, "name"), "bad-value", message, "Rename one of them.")
