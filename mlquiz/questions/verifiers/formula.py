"""Verifies a formula: at each grading point, `check` must compute the value of `answer`."""

import keyword
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

lazy import numpy as np

from mlquiz.content.templates import Placeholder, format_value
from mlquiz.execution.requests import CodeStep, ExecutionRequest, ExecutionResult, Executor, Values
from mlquiz.expressions.errors import ExpressionError
from mlquiz.expressions.variables import Variable, describe_shape, list_size_names
from mlquiz.interactions.base import GradingContext
from mlquiz.interactions.formula import FormulaInteraction, format_array
from mlquiz.interactions.tolerance import Tolerance
from mlquiz.questions.diagnostics import FieldDiagnostic, VerificationError
from mlquiz.questions.experiment import Experiment, Measurement
from mlquiz.questions.parameters import ParameterMap, get_input_data, iter_input_steps
from mlquiz.questions.verifiers import results
from mlquiz.questions.verifiers.base import VerificationResult, Verifier
lazy from mlquiz.expressions.equivalence import POINT_COUNT, Sample, draw_samples
lazy from mlquiz.expressions.evaluation import Array
lazy from mlquiz.expressions.parser import parse_expression


def _list_samples(interaction: FormulaInteraction) -> Sequence[Sample]:
    key = parse_expression(interaction.answer, interaction.variables)
    return draw_samples(key, interaction.variables)[:POINT_COUNT]


def find_grading_errors(interaction: FormulaInteraction) -> Iterator[FieldDiagnostic]:
    """Report a key that has too few usable points, and each trap that equals the key."""
    try:
        _list_samples(interaction)
    except ExpressionError as error:
        message = error.message[0].lower() + error.message[1:-1]
        remedy = "Give the variables a `range` in which it is defined, or simplify it."
        yield FieldDiagnostic(("answer",), "bad-formula", message, remedy)
        return
    for index, (text, _) in enumerate(interaction.distractors):
        if interaction.grade_response(text, GradingContext()).is_correct:
            message = f"the trap '{text[:60]}' is equivalent to the answer"
            remedy = "Remove it, or widen a `range` to where they differ."
            yield FieldDiagnostic(("traps", index), "trap-too-close", message, remedy)


@dataclass(frozen=True)
class FormulaVerifier(Verifier):
    """The seed of a run is the index of its point."""

    interaction: FormulaInteraction
    parameters: ParameterMap
    check: str
    tolerance: Tolerance
    computed_placeholders: Sequence[Placeholder]

    def verify_answer(self, executor: Executor, seed_count: int) -> VerificationResult:
        results.raise_diagnostics(find_grading_errors(self.interaction))
        samples = _list_samples(self.interaction)
        runs = self._execute_check(executor, samples, range(len(samples)))
        if self.check.strip():
            results.raise_diagnostics(self._find_weak_check(samples, runs))
            results.raise_diagnostics(self._find_mismatch(samples, runs))
        for name, _ in self.computed_placeholders:
            if any(run.values[name] != runs[0].values[name] for run in runs):
                message = f"<<{name}>> has a different value at each point"
                remedy = "Display only values that do not depend on `variables`."
                raise VerificationError(FieldDiagnostic(("check",), "bad-slot", message, remedy))
        index = min(range(len(runs)), key=lambda i: sum(v.size for v in samples[i].point.values()))
        return VerificationResult(len(runs), [self._collect_values(samples[index], runs[index])])

    def is_result_complete(self, result: VerificationResult) -> bool:
        names = {"answer", *self._get_output_names()}
        return len(result.values) == 1 and names <= result.values[0].keys()

    def compare_results(
        self, stored: VerificationResult, recomputed: VerificationResult
    ) -> Iterator[str]:
        for placeholder in (Placeholder("answer", ""), *self.computed_placeholders):
            yield from results.describe_drift(placeholder, stored.values[0], recomputed.values[0])

    def build_experiment(self, index: int, result: VerificationResult) -> Experiment:
        return self._assemble_experiment(result.values[0], True, result.seed_count)

    def rerun_experiment(self, executor: Executor, index: int, seed: int) -> Experiment:
        samples = _list_samples(self.interaction)
        sample = samples[seed % len(samples)]
        [run] = self._execute_check(executor, samples, [seed])
        is_equal = self._is_accepted(sample, _convert_result(run), _get_min_scale(samples))
        return self._assemble_experiment(self._collect_values(sample, run), is_equal, 1)

    def _assemble_experiment(self, values: Values, is_equal: bool, point_count: int) -> Experiment:
        label = "The formula (answer) and this code (result), at one point"
        measurement = Measurement(label, is_equal, results.format_values({}, values))
        limit = f"{self.tolerance.amount:g}"
        if self.tolerance.is_percentage:
            limit = f"{float(self.tolerance.amount) / 100:g} * np.max(abs(answer))"
        claim = f"np.max(abs(result - answer)) <= {limit}"
        return Experiment(self.check.strip(), claim, (measurement,), point_count)

    def _get_output_names(self) -> frozenset[str]:
        names = frozenset(placeholder.name for placeholder in self.computed_placeholders)
        return names | {"result"} if self.check.strip() else names

    def _list_inputs(self, sample: Sample) -> Values:
        """Return the point by Python name. A vector is a flat list, and a size is an integer."""
        size_names = list_size_names(self.interaction.variables)
        inputs = {}
        for name, dimensions, *_ in (*map(Variable, size_names), *self.interaction.variables):
            value = sample.point[name]
            data = value.reshape(value.shape[: len(dimensions)]).tolist()
            inputs[name + "_" * keyword.iskeyword(name)] = int(data) if name in size_names else data
        return inputs

    def _collect_values(self, sample: Sample, run: ExecutionResult) -> Values:
        inputs = self._list_inputs(sample)
        shown = {name: inputs[name] for name in inputs if name in run.read_inputs}
        shown["answer"] = sample.key.value.squeeze().tolist()
        if "result" in run.values:
            shown["result"] = run.values["result"]
        placeholders = {name: run.values[name] for name, _ in self.computed_placeholders}
        return {name: _round_numbers(data) for name, data in shown.items()} | placeholders

    def _execute_check(
        self, executor: Executor, samples: Sequence[Sample], seeds: Sequence[int]
    ) -> list[ExecutionResult]:
        points = [self._list_inputs(sample) for sample in samples]
        steps = list(iter_input_steps(self.parameters))
        for name, data in points[0].items():
            source = f"{[point[name] for point in points]}[seed % {len(points)}]"
            source = f"np.array({source})" if isinstance(data, list) else source
            steps.append(CodeStep(("variables",), source, "input", name))
        steps.append(CodeStep(("check",), self.check))
        inputs = get_input_data(self.parameters)
        runs = executor(ExecutionRequest(tuple(steps), inputs, self._get_output_names(), seeds))
        for run in runs:
            if run.failure:
                raise VerificationError(
                    results.build_failure_diagnostic(run, "the check", ("check",))
                )
        return runs

    def _is_accepted(self, sample: Sample, result: Array, min_scale: float) -> bool:
        key = sample.key.value
        if result.size == key.size and 1 in key.shape and result.ndim < 2:
            result = result.reshape(key.shape)
        is_zero_key = parse_expression(self.interaction.answer, self.interaction.variables).is_zero
        if result.shape != key.shape and not is_zero_key:
            return False
        limit = float(self.tolerance.amount)
        if self.tolerance.is_percentage:
            limit *= max(abs(key).max(), min_scale) / 100
        return bool(
            abs(result - key).max() <= limit + 1e-11 * abs(key).max() + sample.key.error.max()
        )

    def _find_weak_check(
        self, samples: Sequence[Sample], runs: Sequence[ExecutionResult]
    ) -> Iterator[FieldDiagnostic]:
        if not self._list_inputs(samples[0]).keys() & set(runs[0].read_inputs):
            message = "the check reads none of the variables"
            remedy = "Compute `result` from them, and do not assign to them first."
            yield FieldDiagnostic(("check",), "ignores-inputs", message, remedy)
        min_scale = _get_min_scale(samples)
        if any(sample.key.value.any() for sample in samples) and all(
            self._is_accepted(sample, 1.5 * sample.key.value, min_scale) for sample in samples
        ):
            message = f"{self.tolerance}, the check accepts even 1.5 times the answer"
            remedy = "Reduce `tolerance`. A relative one needs a percent sign, as in 0.01%."
            yield FieldDiagnostic(("tolerance",), "cannot-fail", message, remedy)

    def _find_mismatch(
        self, samples: Sequence[Sample], runs: Sequence[ExecutionResult]
    ) -> Iterator[FieldDiagnostic]:
        min_scale = _get_min_scale(samples)
        mismatches = [
            run
            for run in runs
            if not self._is_accepted(samples[run.seed], _convert_result(run), min_scale)
        ]
        if not mismatches:
            return
        sample, result = samples[mismatches[0].seed], _convert_result(mismatches[0])
        key = sample.key.value
        if result.squeeze().shape == key.squeeze().shape:
            key_text = format_array(key, 8)[:200]
            result_text = format_array(np.atleast_2d(result), 8)[:200]
        else:
            key_text, result_text = (
                describe_shape((key.shape[0], key.shape[1])),
                f"shape {result.shape}",
            )
        inputs = results.describe_values(_round_numbers(self._list_inputs(sample)))
        message = (
            f"the key is {key_text} ({self.tolerance}), but the check gives {result_text} "
            f"for {inputs}; {len(mismatches)} of {len(runs)} points differ"
        )
        remedy = "Correct `answer`, or the check. If the check is approximate, set a `tolerance`."
        yield FieldDiagnostic(("answer",), "wrong-key", message, remedy)


def _get_min_scale(samples: Sequence[Sample]) -> float:
    """Near a root of the key, a relative tolerance applies to 1% of its typical magnitude."""
    magnitudes = [abs(sample.key.value).max() for sample in samples if sample.key.value.any()]
    return float(np.median(magnitudes)) / 100 if magnitudes else 1.0


def _convert_result(run: ExecutionResult) -> Array:
    value = run.values["result"]
    try:
        result = np.array(value)
    except ValueError:  # It is ragged.
        result = np.array(None)
    if result.dtype.kind not in "iuf" or not result.size:
        text = format_value(value)[:80]
        message = f"result is {text} at point {run.seed}, not a finite number or array"
        remedy = "Correct the check, or give the variables a `range` in which it is defined."
        rule = "nan" if "nan" in text else "bad-value"
        raise VerificationError(FieldDiagnostic(("check",), rule, message, remedy))
    return result.astype(float)


def _round_numbers(data: Any) -> Any:
    """Keep six digits, which do not depend on the platform's rounding."""
    if isinstance(data, dict):
        return {name: _round_numbers(item) for name, item in data.items()}
    if isinstance(data, list):
        return list(map(_round_numbers, data))
    return float(f"{data:.6g}") + 0.0 if isinstance(data, float) else data
