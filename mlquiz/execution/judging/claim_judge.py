"""Judges a version of a `code_bug` listing by the question's hidden check and claim."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from mlquiz.content.templates import format_value
from mlquiz.execution.judging.judge import (
    JUDGE_SEEDS,
    Judge,
    build_learner_submission,
    build_source_step,
    describe_failure,
    get_worker_time_limit,
)
from mlquiz.execution.judging.results import TestResult
from mlquiz.execution.requests import (
    CodeStep,
    ExecutionRequest,
    ExecutionResult,
    Executor,
    Submission,
    Values,
)
lazy from mlquiz.execution.static_analysis import find_assigned_names, find_unbound_names


@dataclass(frozen=True)
class ClaimJudge(Judge):
    setup: str
    check: str
    claim: str
    fixed_source: str

    def execute_source(
        self, executor: Executor, source: str, submission: Submission, seeds: Sequence[int]
    ) -> list[ExecutionResult]:
        runs = self._execute_listing(executor, source, submission, seeds)
        # `not error > 1` holds for a NaN, which passes only where the fixed listing has one too.
        for index, run in enumerate(runs):
            nan_names = _find_nan_names(run.values)
            if (
                run.holds
                and nan_names
                and nan_names - _find_nan_names(self._get_reference(executor, run))
            ):
                return [*runs[:index], replace(run, holds=False)]
        return runs

    def _execute_listing(
        self, executor: Executor, source: str, submission: Submission, seeds: Sequence[int]
    ) -> list[ExecutionResult]:
        steps = (
            CodeStep(("setup",), self.setup, "setup"),
            build_source_step(source, submission),
            CodeStep(("check",), self.check),
            CodeStep(("claim",), self.claim, "claim"),
        )
        check_names = find_assigned_names(self.check) or frozenset()
        hidden_names = check_names - find_unbound_names(self.fixed_source)
        request = ExecutionRequest(
            steps,
            seeds=seeds,
            allow_nan=True,
            time_limit=get_worker_time_limit(submission),
            submission=submission._replace(hidden_names=hidden_names),
        )
        return executor(request)

    def _get_reference(self, executor: Executor, run: ExecutionResult) -> Values:
        """Return the claim's variables for the fixed listing, on the seed of `run`."""
        return self._execute_listing(executor, self.fixed_source, Submission(("fix",)), [run.seed])[
            0
        ].values

    def run_tests(self, executor: Executor, source: str) -> tuple[TestResult, ...]:
        claim = " ".join(self.claim.split())
        runs = self.execute_source(executor, source, build_learner_submission(), JUDGE_SEEDS)
        run = next((run for run in runs if not run.holds), None)
        if run is None:
            values = _format_values(runs[0].values, ", ")
            return (
                TestResult(claim, True, f"It holds, with {values}." if values else "It holds."),
            )
        captured = run.tests[0] if run.tests else None
        details = [("Inputs", captured.inputs if captured else "")]
        if run.failure:
            message, traceback = describe_failure(run.failure)
            details += traceback
        else:
            has_nan = _find_nan_names(run.values)
            message = f"It runs, but {'gives a NaN' if has_nan else 'this claim is false'}."
            details.append(("Expected", _format_values(self._get_reference(executor, run), "\n")))
            details.append(("Actual", _format_values(run.values, "\n")))
        details.append(("Output", captured.output if captured else ""))
        return (TestResult(claim, False, message, tuple(item for item in details if item[1])),)


def _format_values(values: Values, separator: str) -> str:
    return separator.join(f"{name} = {format_value(value)}" for name, value in values.items())


def _find_nan_names(values: Values) -> set[str]:
    """A NaN is serialized as the string `nan`."""
    return {name for name, value in values.items() if "'nan'" in repr(value)}
