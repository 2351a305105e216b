"""Verifies a key with a claim that must be true in some cases and false in the others."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mlquiz.content.templates import Placeholder
from mlquiz.execution.requests import (
    CodeStep,
    ExecutionRequest,
    ExecutionResult,
    Executor,
    FieldPath,
    Values,
)
from mlquiz.questions.diagnostics import FieldDiagnostic, VerificationError
from mlquiz.questions.experiment import Experiment, Measurement
from mlquiz.questions.fields import PlotFields
from mlquiz.questions.parameters import ParameterMap, get_input_data, iter_input_steps
from mlquiz.questions.verifiers import results
from mlquiz.questions.verifiers.base import VerificationResult, Verifier

type RunsByCase = list[list[ExecutionResult]]  # For each case, the result on each seed.


class VerificationCase(NamedTuple):
    """A statement or its twin, an option, or one version of a listing."""

    label: str
    path: FieldPath
    expected: bool  # The value of the claim that the key implies. It is never sent to a worker.
    parameters: ParameterMap
    steps: tuple[CodeStep, ...]  # Executed before the check.


def build_parameter_case(
    label: str, path: FieldPath, expected: bool, shared: ParameterMap, overrides: ParameterMap
) -> VerificationCase:
    """Build a case whose inputs are `shared`, updated with `overrides` from `path`."""
    inherited = {name: parameter for name, parameter in shared.items() if name not in overrides}
    steps = (*iter_input_steps(inherited), *iter_input_steps(overrides, (*path, "given")))
    return VerificationCase(label, path, expected, {**shared, **overrides}, steps)


class ClaimSpec(NamedTuple):
    check: str
    claim: str
    plot: PlotFields | None
    shared_parameters: ParameterMap
    cases: Sequence[VerificationCase]
    placeholders: Sequence[tuple[int, Placeholder]]  # Each with its case index.
    figure_names: frozenset[str] = frozenset()  # A shared input may exist only for the figure.


@dataclass(frozen=True)
class ClaimVerifier(Verifier):
    spec: ClaimSpec
    # Receives the indices of the cases that contradict the key, and the first run of every case.
    describe_mismatches: Callable[
        [Sequence[int], Sequence[ExecutionResult]], Iterator[FieldDiagnostic]
    ]
    # Receives a variant index, and returns the index and label of each case to display.
    list_displayed_cases: Callable[[int], Sequence[tuple[int, str]]]

    def verify_answer(self, executor: Executor, seed_count: int) -> VerificationResult:
        runs_by_case = self._evaluate_claim(executor, range(seed_count))
        first_runs = [runs[0] for runs in runs_by_case]
        seed_diagnostics = list(self._find_seed_dependence(runs_by_case))
        diagnostics = [*self._find_unused_inputs(runs_by_case), *seed_diagnostics]
        mismatches = [
            index
            for index, case in enumerate(self.spec.cases)
            if first_runs[index].holds != case.expected
        ]
        if mismatches and not seed_diagnostics:
            diagnostics += self.describe_mismatches(mismatches, first_runs)
        plot = self.spec.plot
        for index, run in enumerate(first_runs):
            is_plotted = plot and plot.x in self._get_required_outputs(index)
            if is_plotted and not results.build_plot(plot, run.values):
                diagnostics.append(results.INVALID_PLOT)
        results.raise_diagnostics(diagnostics)
        return VerificationResult(
            max(map(results.count_passed_seeds, runs_by_case)), [run.values for run in first_runs]
        )

    def is_result_complete(self, result: VerificationResult) -> bool:
        return len(result.values) == len(self.spec.cases) and all(
            self._get_required_outputs(index) <= values.keys()
            for index, values in enumerate(result.values)
        )

    def compare_results(
        self, stored: VerificationResult, recomputed: VerificationResult
    ) -> Iterator[str]:
        for index, placeholder in self.spec.placeholders:
            yield from results.describe_drift(
                placeholder, stored.values[index], recomputed.values[index]
            )

    def build_experiment(self, index: int, result: VerificationResult) -> Experiment:
        claim_values = [case.expected for case in self.spec.cases]
        return self._assemble_experiment(index, claim_values, result.values, result.seed_count)

    def rerun_experiment(self, executor: Executor, index: int, seed: int) -> Experiment:
        runs = [case_runs[0] for case_runs in self._evaluate_claim(executor, [seed])]
        claim_values = [bool(run.holds) for run in runs]
        return self._assemble_experiment(index, claim_values, [run.values for run in runs], 1)

    def _has_plot(self, case_index: int) -> bool:
        return True

    def _get_required_outputs(self, case_index: int) -> frozenset[str]:
        names = [name for index, (name, _) in self.spec.placeholders if index == case_index]
        if self.spec.plot and self._has_plot(case_index):
            names += self.spec.plot.variable_names
        return frozenset(names)

    def _build_request(
        self, case: VerificationCase, required_outputs: frozenset[str], seeds: Sequence[int]
    ) -> ExecutionRequest:
        check = [CodeStep(("check",), self.spec.check)] if self.spec.check else []
        steps = (*case.steps, *check, CodeStep(("claim",), self.spec.claim, "claim"))
        return ExecutionRequest(steps, get_input_data(case.parameters), required_outputs, seeds)

    def _execute_cases(self, executor: Executor, seeds: Sequence[int]) -> RunsByCase:
        return [
            executor(self._build_request(case, self._get_required_outputs(index), seeds))
            for index, case in enumerate(self.spec.cases)
        ]

    def _evaluate_claim(self, executor: Executor, seeds: Sequence[int]) -> RunsByCase:
        """Execute every case. Raise `VerificationError` if a run gives the claim no value."""
        runs_by_case = self._execute_cases(executor, seeds)
        for case, runs in zip(self.spec.cases, runs_by_case, strict=True):
            for run in runs:
                if run.failure:
                    raise VerificationError(
                        results.build_failure_diagnostic(run, case.label, ("claim",))
                    )
        return runs_by_case

    def _find_unused_inputs(self, runs_by_case: RunsByCase) -> Iterator[FieldDiagnostic]:
        read_names = {name for runs in runs_by_case for run in runs for name in run.read_inputs}
        shared = self.spec.shared_parameters
        yield from results.find_unused_inputs(shared, read_names | self.spec.figure_names)
        for case in self.spec.cases:
            yield from results.find_unused_inputs(
                case.parameters, {*read_names, *shared}, case.path
            )

    def _find_seed_dependence(self, runs_by_case: RunsByCase) -> Iterator[FieldDiagnostic]:
        for case, runs in zip(self.spec.cases, runs_by_case, strict=True):
            mismatches = [run for run in runs if run.holds != case.expected]
            if 0 < len(mismatches) < len(runs):
                example = mismatches[0]
                yield FieldDiagnostic(
                    ("claim",),
                    "seed-dependent",
                    f"the claim depends on the seed ({case.label}): on {len(mismatches)} of "
                    f"{len(runs)} seeds it is {example.holds}, as on seed {example.seed} "
                    f"with {results.describe_values(example.values)}",
                    "Increase the effect size or the sample size, or change the question.",
                )

    def _get_displayed_code(self) -> str:
        return self.spec.check.strip()

    def _assemble_experiment(
        self, index: int, claim_values: Sequence[bool], values: Sequence[Values], seed_count: int
    ) -> Experiment:
        measurements = tuple(
            Measurement(
                label,
                claim_values[case_index],
                results.format_values(self.spec.cases[case_index].parameters, values[case_index]),
                results.build_plot(self.spec.plot, values[case_index]),
            )
            for case_index, label in self.list_displayed_cases(index)
        )
        claim = self.spec.claim.strip()
        return Experiment(self._get_displayed_code(), claim, measurements, seed_count)
