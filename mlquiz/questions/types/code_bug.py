"""The `code_bug` type: the learner identifies the incorrect line of a listing, and its fix."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Annotated, ClassVar, NamedTuple

from pydantic import BeforeValidator, Field

from mlquiz.execution.requests import CodeStep, ExecutionResult, FieldPath, Values
from mlquiz.interactions.bug_fix import BugFixInteraction
from mlquiz.interactions.choice import Choice, ChoiceInteraction
from mlquiz.questions.claim_fields import QuestionWithClaim
from mlquiz.questions.edits import EquivalentEdit, Fix, WrongFix
from mlquiz.questions.field_roles import ListingRole, PythonRole
from mlquiz.questions.fields import (
    NonEmptyString,
    StrictModel,
    Template,
    Text,
    convert_to_lowercase,
)
from mlquiz.questions.question import TemplateScope, VariantContent, render_field
from mlquiz.questions.verifiers.base import VerificationResult, Verifier
lazy from mlquiz.content.diff import find_changed_lines, format_diff
lazy from mlquiz.execution.judging.claim_judge import ClaimJudge
lazy from mlquiz.interactions.bug_list import BugListInteraction
lazy from mlquiz.questions.diagnostics import FieldDiagnostic
lazy from mlquiz.questions.verifiers.claim import ClaimSpec, VerificationCase
lazy from mlquiz.questions.verifiers.listing import ListingVerifier
lazy from mlquiz.questions.verifiers.results import describe_values

# The case indices. The first two are also the variant indices.
BUGGY, FIXED, FIRST_WRONG_FIX = 0, 1, 2
_CASE_BY_PREFIX = {"buggy": BUGGY, "fixed": FIXED}


class _Version(NamedTuple):
    label: str
    step: CodeStep
    is_correct: bool


class FixedTwin(StrictModel):
    """A variant that shows the fixed code. Its key is that no line is incorrect."""

    explanation: Template = ""


class CodeBugQuestion(QuestionWithClaim):
    exam_seconds: ClassVar[int] = 150

    code: Annotated[NonEmptyString, ListingRole()]
    language: Annotated[NonEmptyString, BeforeValidator(convert_to_lowercase)] = "python"
    fix: Fix | None = Field(None, description="The fix of the only bug.")
    fixes: tuple[Fix, ...] = Field(
        (), max_length=8, description="One fix for each of several bugs."
    )
    other_fixes: tuple[Fix, ...] = Field((), description="Valid alternatives to `fix`.")
    equivalent: tuple[EquivalentEdit, ...] = Field((), description="Mutants that change nothing.")
    wrong_fixes: tuple[WrongFix, ...] = Field((), max_length=25)
    twin: FixedTwin | None = None
    setup: Annotated[Text, PythonRole("setup")] = Field(
        "", description="Hidden Python that runs before the code."
    )
    fails_by: Text = Field("", description="timeout, or the exception that the code raises.")
    settles: bool = True

    @property
    def _all_fixes(self) -> tuple[Fix, ...]:
        return (self.fix,) if self.fix else self.fixes

    def _apply_fixes(self, fixes: Sequence[Fix]) -> str:
        return reduce(lambda code, fix: fix.apply_edit(code), fixes, self.code)

    def _list_versions(self) -> list[_Version]:
        """Return the listing of each case, in the order of the lock's values."""
        fixed = self._apply_fixes(self._all_fixes)
        versions: list[tuple[str, FieldPath, str, bool]] = [
            ("as shown", ("code",), self.code, False),
            ("fixed", ("fix" if self.fix else "fixes",), fixed, True),
        ]
        for name, label, edits, source in (
            ("wrong_fixes", "wrong fix", self.wrong_fixes, self.code),
            ("other_fixes", "other fix", self.other_fixes, self.code),
            ("equivalent", "equivalent edit", self.equivalent, fixed),
        ):
            versions += [
                (
                    f"{label} {index + 1}",
                    (name, index),
                    edit.apply_edit(source),
                    name != "wrong_fixes",
                )
                for index, edit in enumerate(edits)
            ]
        for index in range(len(self.fixes)):
            source = self._apply_fixes(self.fixes[:index] + self.fixes[index + 1 :])
            versions.append(
                (f"the code with only bug {index + 1}", ("fixes", index), source, False)
            )
        return [
            _Version(label, CodeStep(path, source.strip("\n")), is_correct)
            for label, path, source, is_correct in versions
        ]

    def get_answer_signature(self) -> str:
        return "\n".join(f"{fix.replace.strip()} -> {fix.with_.strip()}" for fix in self._all_fixes)

    def get_comparison_text(self) -> str:
        return self.code

    def count_variants(self) -> int:
        return 2 if self.twin else 1

    def has_explanation(self) -> bool:
        return super().has_explanation() and not (self.twin and not self.twin.explanation.strip())

    def iter_code_steps(self) -> Iterator[CodeStep]:
        yield from super().iter_code_steps()
        if self.is_checked():  # An unchecked listing may be a fragment, or have a syntax error.
            yield from (version.step for version in self._list_versions())

    def list_template_scopes(self, path: FieldPath) -> Sequence[TemplateScope]:
        if path[0] == "wrong_fixes":
            return [TemplateScope(self.given, FIRST_WRONG_FIX + int(path[1]))]
        if path[0] in ("twin", "equivalent"):
            return [TemplateScope(self.given, FIXED)]
        if self.twin and path[0] not in FixedTwin.model_fields:
            return [TemplateScope(self.given, BUGGY), TemplateScope(self.given, FIXED)]
        return [TemplateScope(self.given, BUGGY)]

    def resolve_placeholder(self, name: str, case_index: int) -> tuple[str, int]:
        prefix, _, variable = name.partition(".")
        if variable and prefix in _CASE_BY_PREFIX:
            return variable, _CASE_BY_PREFIX[prefix]
        return name, case_index

    def _get_placeholder_values(self, result: VerificationResult | None, case_index: int) -> Values:
        if result is None:
            return self.get_template_values()
        return TemplateScope(self.given, case_index).get_values(result) | {
            f"{prefix}.{name}": value
            for prefix, index in _CASE_BY_PREFIX.items()
            for name, value in result.values[index].items()
        }

    def get_scope_values(self, scope: TemplateScope, result: VerificationResult | None) -> Values:
        return self._get_placeholder_values(result, scope.case_index)

    def _find_bug_lines(self, fixes: Sequence[Fix]) -> tuple[int, ...]:
        """Return the line numbers that any of `fixes` changes."""
        code = self.code.strip("\n")
        edited = (fix.apply_edit(self.code).strip("\n") for fix in fixes)
        return tuple(sorted({line + 1 for new in edited for line in find_changed_lines(code, new)}))

    def build_variant(self, index: int, result: VerificationResult | None) -> VariantContent:
        sources = [version.step.source for version in self._list_versions()]
        is_twin = index == FIXED and self.twin is not None
        interaction = BugFixInteraction(
            sources[index],
            self.language,
            bug_lines=() if is_twin else self._find_bug_lines(self._all_fixes + self.other_fixes),
            fixed_source=None if is_twin else sources[FIXED],
            fixes=None if is_twin else self._build_fix_choices(sources, result),
            is_runnable=self.is_checked(),
            judge=self._build_judge() if self.is_checked() else None,
            mutants=result.mutants if result else None,
        )
        bugs = () if is_twin else tuple(self._find_bug_lines([fix]) for fix in self.fixes)
        return self.build_content(
            self._get_placeholder_values(result, index),
            BugListInteraction(interaction, bugs) if self.fixes else interaction,
            explanation=self.twin.explanation if self.twin and is_twin else None,
        )

    def _build_fix_choices(
        self, sources: Sequence[str], result: VerificationResult | None
    ) -> ChoiceInteraction | None:
        if not self.wrong_fixes:
            return None
        choices = [Choice(format_diff(sources[BUGGY], sources[FIXED]), True)]
        for case_index, fix in enumerate(self.wrong_fixes, start=FIRST_WRONG_FIX):
            feedback = render_field(fix.why, self._get_placeholder_values(result, case_index))
            choices.append(
                Choice(format_diff(sources[BUGGY], sources[case_index]), False, feedback)
            )
        return ChoiceInteraction(tuple(choices), allows_shuffle=True)

    def _build_judge(self) -> ClaimJudge:
        fixed_source = self._apply_fixes(self._all_fixes).strip("\n")
        return ClaimJudge(self.setup, self.check, self.claim, fixed_source)

    def has_judge(self) -> bool:
        return self.is_checked()

    def build_claim_spec(self) -> ClaimSpec:
        """`given` is only displayed: a learner's fix is judged without it."""
        return super().build_claim_spec()._replace(shared_parameters={})

    def is_settled(self, index: int) -> bool:
        # A failing input proves that a bug exists. Passing inputs do not prove that none exists.
        return self.settles and index == BUGGY

    def validate_fields(self) -> Iterator[FieldDiagnostic]:
        yield from super().validate_fields()
        if self.is_checked() and self.language != "python":
            remedy = "Remove the claim: the question is then labelled `reasoned`."
            yield FieldDiagnostic(("language",), "bad-value", "only Python can be checked", remedy)
        if self.fails_by and not self.fails_by.replace(".", "").isidentifier():
            message = f"'{self.fails_by}' is not a valid value of `fails_by`"
            remedy = "Write `timeout`, or an exception's name such as `ValueError`."
            yield FieldDiagnostic(("fails_by",), "bad-value", message, remedy)
        yield from self._validate_fix_fields() or self._validate_edits()

    def _validate_fix_fields(self) -> list[FieldDiagnostic]:
        if not self._all_fixes:
            remedy = "Add it, or `fixes` if there are several bugs."
            return [FieldDiagnostic(("fix",), "missing-field", "`fix` is missing or empty", remedy)]
        if len(self.fixes) == 1:
            remedy = "Use `fix` for one bug."
            return [FieldDiagnostic(("fixes",), "bad-value", "`fixes` needs at least 2", remedy)]
        return [
            FieldDiagnostic(
                (name,),
                "bad-value",
                f"`{name}` is for a listing with one bug, and this one has `fixes`",
                f"Remove `{name}`, or make one question for each bug.",
            )
            for name in ("fix", "wrong_fixes", "other_fixes")
            if self.fixes and getattr(self, name)
        ]

    def _validate_edits(self) -> Iterator[FieldDiagnostic]:
        edits: dict[FieldPath, Fix] = {("fix",): self.fix} if self.fix else {}
        for name in ("fixes", "wrong_fixes", "other_fixes"):
            edits |= {(name, index): edit for index, edit in enumerate(getattr(self, name))}
        seen = [_normalize_listing(self.code)]
        for path, edit in edits.items():
            mismatches = list(edit.validate_target(self.code, path, "the code"))
            edited = _normalize_listing(edit.apply_edit(self.code))
            if not mismatches and edited in seen:
                duplicate = "the code as shown" if edited == seen[0] else "an earlier fix"
                message = f"this fix gives the same code as {duplicate}"
                yield FieldDiagnostic(
                    path, "fix-mismatch", message, "Change `with`, or remove the fix."
                )
            yield from mismatches
            seen.append(edited)
        for index, fix in enumerate(self.fixes):
            earlier = self.fixes[:index]
            is_shared = {*self._find_bug_lines([fix])} & {*self._find_bug_lines(earlier)}
            if is_shared or self._apply_fixes(earlier).count(fix.replace) != self.code.count(
                fix.replace
            ):
                message = "this fix overlaps an earlier one, so a line could not identify one bug"
                yield FieldDiagnostic(
                    ("fixes", index), "fix-mismatch", message, "Put each bug on its own line."
                )
        for index, edit in enumerate(self.equivalent):
            fixed = self._apply_fixes(self._all_fixes)
            yield from edit.validate_target(fixed, ("equivalent", index), "the fixed code")

    def list_cases(self) -> Sequence[VerificationCase]:
        setup_steps = [CodeStep(("setup",), self.setup, "setup")] if self.setup else []
        return [
            VerificationCase(label, step.path, is_correct, {}, (*setup_steps, step))
            for label, step, is_correct in self._list_versions()
        ]

    def list_hash_inputs(self) -> list[object]:
        return [*super().list_hash_inputs(), self.fails_by]

    def build_verifier(self) -> Verifier | None:
        if not self.needs_verifier():
            return None
        return ListingVerifier(
            self.build_claim_spec(),
            self._describe_mismatches,
            _list_displayed_cases,
            self._build_judge(),
            self.fails_by,
        )

    def _describe_mismatches(
        self, case_indices: Sequence[int], runs: Sequence[ExecutionResult]
    ) -> Iterator[FieldDiagnostic]:
        versions = self._list_versions()
        for index in case_indices:
            label, step, is_correct = versions[index]
            if index == FIXED:
                rule, summary = "wrong-key", "the fixed code fails the claim"
                remedy = "Correct the fix, or the claim if it tests the wrong property."
            elif index == BUGGY:
                rule, summary = "cannot-fail", "the code as shown passes the claim"
                remedy = "Claim a property that the bug violates, on data that triggers the bug."
            elif is_correct:
                rule, summary = "wrong-key", f"{label} fails the claim"
                remedy = "Remove it if it is incorrect. Otherwise make the claim accept it."
            else:
                rule, summary = "cannot-fail", f"{label} passes the claim"
                remedy = (
                    "If this code is correct, change the edit. Otherwise make the claim stricter."
                )
            message = f"{summary}, with {describe_values(runs[index].values)}"
            yield FieldDiagnostic(step.path, rule, message, remedy)


def _normalize_listing(source: str) -> list[str]:
    return [line.rstrip() for line in source.split("\n") if line.strip()]


def _list_displayed_cases(variant_index: int) -> Sequence[tuple[int, str]]:
    if variant_index == FIXED:
        return [(FIXED, "As shown"), (BUGGY, "Its twin, with a bug")]
    return [(BUGGY, "As shown"), (FIXED, "Fixed")]
