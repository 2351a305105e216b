"""Evaluates a claim on the versions of a listing, some of which may raise or time out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from mlquiz.execution.requests import CodeStep, ExecutionRequest, ExecutionResult, Executor
from mlquiz.questions.diagnostics import FieldDiagnostic, VerificationError
from mlquiz.questions.verifiers.claim import ClaimVerifier, RunsByCase, VerificationCase
from mlquiz.questions.verifiers.results import build_failure_diagnostic, describe_values

# With `fails_by: timeout`, the timeout is the larger of this and 10 times the fixed code's time.
MIN_TIMEOUT_SECONDS = 1.0


@dataclass(frozen=True)
class ListingVerifier(ClaimVerifier):
    """The first case is the buggy listing. The claim is expected to be true for the fixed one only.

    The last step of each case is its version of the listing.
    """

    setup: str
    fails_by: str

    def build_test_request(self, source: str, seeds: Sequence[int]) -> ExecutionRequest:
        """Build the request that evaluates the claim on `source`, a learner's listing."""
        case = self.spec.cases[0]
        steps = (*case.steps[:-1], CodeStep(("code",), source))
        return self._build_request(case._replace(steps=steps), frozenset(), seeds)

    def _has_plot(self, case_index: int) -> bool:
        return self.spec.cases[case_index].expected or (case_index == 0 and not self.fails_by)

    def _get_displayed_code(self) -> str:
        parts = (self.setup, "# The code in the question runs here.", self.spec.check)
        return "\n".join(part.strip() for part in parts if part.strip())

    def _build_request(
        self, case: VerificationCase, required_outputs: frozenset[str], seeds: Sequence[int]
    ) -> ExecutionRequest:
        return replace(super()._build_request(case, required_outputs, seeds), allow_nan=True)

    def _execute_cases(self, executor: Executor, seeds: Sequence[int]) -> RunsByCase:
        cases = self.spec.cases
        requests = [
            self._build_request(case, self._get_required_outputs(index), seeds)
            for index, case in enumerate(cases)
        ]
        fixed_index = next(index for index, case in enumerate(cases) if case.expected)
        fixed_runs = executor(requests[fixed_index])
        timeout = None
        if self.fails_by.lower() == "timeout":
            timeout = max(MIN_TIMEOUT_SECONDS, 10 * fixed_runs[0].seconds)
        runs_by_case = []
        for index, request in enumerate(requests):
            if index == fixed_index:
                runs_by_case.append(fixed_runs)
            else:
                runs = executor(replace(request, time_limit=timeout))
                runs_by_case.append([self._convert_expected_failure(index, run) for run in runs])
        return runs_by_case

    def _convert_expected_failure(self, case_index: int, run: ExecutionResult) -> ExecutionResult:
        """Convert the failure that `fails_by` names to a run whose claim is false."""
        case, failure = self.spec.cases[case_index], run.failure
        if failure is None:
            if case_index == 0 and self.fails_by:
                message = (
                    f"the code as shown does not fail by {self.fails_by}: on seed {run.seed} "
                    f"it terminates normally, with {describe_values(run.values)}"
                )
                remedy = "Remove `fails_by`, or change `setup` so that this failure occurs."
                raise VerificationError(
                    FieldDiagnostic(("fails_by",), "wrong-failure", message, remedy)
                )
            return run
        if self.fails_by.lower() == failure.rule == "timeout":
            symptom = "never finishes"
        elif self.fails_by.rpartition(".")[2] in failure.exceptions and any(
            frame.path == case.path for frame in failure.trace
        ):
            symptom = f"raises {failure.exceptions[0]}"
        else:
            return run
        if outputs := self._get_required_outputs(case_index):
            raise VerificationError(
                build_failure_diagnostic(run, case.label, case.path)._replace(
                    message=f"the text uses {min(outputs)}, but the code {case.label} {symptom}",
                    remedy=f"Use the value from the fixed code: <<fixed.{min(outputs)}>>.",
                )
            )
        return replace(run, failure=None, holds=False, values={"the code": symptom})
