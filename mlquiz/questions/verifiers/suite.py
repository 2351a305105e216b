"""Verifies the judge of a `code` question: correct solutions must pass, and wrong ones fail."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mlquiz.execution.judging.judge import JUDGE_SEEDS, LEARNER_TIME_LIMIT
from mlquiz.execution.judging.suite_judge import SuiteJudge
from mlquiz.execution.requests import CodeStep, ExecutionResult, Executor, Submission, Values
from mlquiz.questions.diagnostics import FieldDiagnostic
from mlquiz.questions.experiment import Experiment, Measurement
from mlquiz.questions.verifiers.base import DEFAULT_SEED_COUNT, VerificationResult, Verifier
from mlquiz.questions.verifiers.results import build_failure_diagnostic, raise_diagnostics
lazy from mlquiz.questions.verifiers.mutants import MutationReport, run_mutants

_FAILED_TEST_KEY = "fails"


class SolutionCase(NamedTuple):
    label: str
    step: CodeStep
    should_pass: bool


@dataclass(frozen=True)
class SuiteVerifier(Verifier):
    judge: SuiteJudge
    cases: Sequence[SolutionCase]  # The reference solution is first.

    def verify_answer(self, executor: Executor, seed_count: int) -> VerificationResult:
        diagnostics, values = [], []
        for case in self.cases:
            seeds = range(seed_count) if case.should_pass else JUDGE_SEEDS
            failed_run = self._find_failed_run(executor, case, seeds)
            values.append(self._summarize_run(failed_run))
            if case.should_pass and failed_run:
                diagnostics.append(self._describe_rejection(case, failed_run))
                if case is self.cases[0]:
                    break  # The other results mean nothing until the tests accept the solution.
            elif not (case.should_pass or failed_run):
                message = f"{case.label} passes every test"
                remedy = "Add a test that it fails. If it is correct, it is not a wrong solution."
                diagnostics.append(FieldDiagnostic(case.step.path, "cannot-fail", message, remedy))
        raise_diagnostics(diagnostics)
        return VerificationResult(DEFAULT_SEED_COUNT, values)

    def _find_failed_run(
        self, executor: Executor, case: SolutionCase, seeds: Sequence[int]
    ) -> ExecutionResult | None:
        # With any other time limit, a slow case could get another verdict than a learner's copy.
        submission = Submission(case.step.path, LEARNER_TIME_LIMIT, is_processor_time=True)
        runs = self.judge.execute_source(executor, case.step.source, submission, seeds)
        return next((run for run in runs if not run.holds), None)

    def _summarize_run(self, failed_run: ExecutionResult | None) -> Values:
        """A run stops at its first failed test."""
        if failed_run is None:
            return {}
        tests = failed_run.tests
        return {_FAILED_TEST_KEY: self.judge.tests[len(tests) - 1].name if tests else "every test"}

    def _describe_rejection(self, case: SolutionCase, run: ExecutionResult) -> FieldDiagnostic:
        test = run.tests[-1] if run.tests else None
        failure = test.failure if test else run.failure
        is_in_solution = failure and any(frame.path == case.step.path for frame in failure.trace)
        test_path = ("tests", len(run.tests) - 1) if test else case.step.path
        if failure and not is_in_solution and failure.rule != "nan":
            return build_failure_diagnostic(
                ExecutionResult(run.seed, failure=failure), case.label, test_path
            )
        subject = (
            f"the test '{self._summarize_run(run)[_FAILED_TEST_KEY]}'" if test else "the tests"
        )
        reason = failure.message if failure else test and test.reason
        return FieldDiagnostic(
            case.step.path,
            "wrong-key",
            f"{case.label} fails {subject} on seed {run.seed}: {reason}",
            "Correct the code, or the test if it rejects a correct solution.",
            trace=failure.trace if failure else (),
        )

    def run_mutation_tests(self, executor: Executor) -> MutationReport:
        equivalent = (case.step.source for case in self.cases if case.step.path[0] == "equivalent")
        return run_mutants(self.judge, executor, self.cases[0].step, equivalent)

    def is_result_complete(self, result: VerificationResult) -> bool:
        return len(result.values) == len(self.cases)

    def compare_results(
        self, stored: VerificationResult, recomputed: VerificationResult
    ) -> Iterator[str]:
        return iter(())  # No stored value is part of a key or of the question's text.

    def build_experiment(self, index: int, result: VerificationResult) -> Experiment:
        measurements = tuple(
            Measurement(case.label.capitalize(), not values, tuple(values.items()))
            for case, values in zip(self.cases, result.values, strict=True)
            if case.step.path[0] != "equivalent"
        )
        code = "\n\n".join(
            "\n".join(filter(None, [f"# {name}", setup.strip(), claim.strip(), call.strip()]))
            + (f"\n# should equal\n{expected.strip()}" if expected else "")
            for name, setup, call, expected, claim, _ in self.judge.tests
        )
        return Experiment(code, "every test passes", measurements, result.seed_count)

    def rerun_experiment(self, executor: Executor, index: int, seed: int) -> Experiment:
        """One seed might not expose a wrong solution, so this uses as many as the judge does."""
        seeds = range(seed, seed + len(JUDGE_SEEDS))
        values = [
            self._summarize_run(self._find_failed_run(executor, case, seeds)) for case in self.cases
        ]
        return self.build_experiment(index, VerificationResult(len(seeds), values))
