"""Verifies a numeric key: `solve` and `check`, executed separately, must give the same number."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from mlquiz.content.templates import Placeholder, format_value, parse_displayed_value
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
from mlquiz.questions.numeric_key import AnswerExpression, KeyRule, find_close_traps
from mlquiz.questions.parameters import (
    ParameterMap,
    get_display_values,
    get_input_data,
    iter_input_steps,
)
from mlquiz.questions.verifiers import results
from mlquiz.questions.verifiers.base import VerificationResult, Verifier
from mlquiz.questions.verifiers.results import describe_values, raise_diagnostics

MAX_DRAWS_PER_VARIANT = 10


@dataclass(frozen=True)
class NumericVerifier(Verifier):
    parameters: ParameterMap
    draw: str
    solve: str
    check: str
    expressions: Sequence[AnswerExpression]  # The key, then each trap.
    rule: KeyRule[Any]
    variant_count: int
    computed_placeholders: Sequence[Placeholder]
    prompt_placeholders: Sequence[Placeholder]  # Those that are displayed before the response.
    plot: PlotFields | None
    figure_names: frozenset[str] = frozenset()  # An input may exist only for the figure.
    has_shared_draw: bool = False  # Whether the executor supplies the draw of a part's stem.

    def verify_answer(self, executor: Executor, seed_count: int) -> VerificationResult:
        if self.draw:
            solve_runs = self._draw_variants(executor, max(self.variant_count, seed_count))
            seeds = [run.seed for run in solve_runs]
        else:
            seeds = list(range(seed_count))
            solve_runs = self._execute_solve(executor, seeds)
            raise_diagnostics(self._find_close_traps(solve_runs[0]))
            raise_diagnostics(self._find_seed_dependence(solve_runs))
        check_runs = self._execute_check(executor, seeds)
        raise_diagnostics(
            [*self._find_unused_inputs(check_runs), *self._find_mismatch(solve_runs, check_runs)]
        )
        if not self.draw:
            raise_diagnostics(self._find_rounding_errors(executor, solve_runs[:1]).values())
        values = [
            self._merge_values(solve_run, check_runs[index] if check_runs else None)
            for index, solve_run in enumerate(solve_runs[: self.variant_count])
        ]
        if self.plot and not all(results.build_plot(self.plot, variant) for variant in values):
            raise VerificationError(results.INVALID_PLOT)
        passed_count = self.variant_count if self.draw else results.count_passed_seeds(check_runs)
        return VerificationResult(passed_count, values, frozenset(solve_runs[0].drawn_inputs))

    def is_result_complete(self, result: VerificationResult) -> bool:
        numeric_outputs = self._get_numeric_outputs()
        names = {*numeric_outputs, *self._get_plotted_names(), *self._get_placeholder_names()}
        return len(result.values) == self.variant_count and all(
            names <= values.keys()
            and all(self.rule.is_valid_output(values[name]) for name in numeric_outputs)
            for values in result.values
        )

    def compare_results(
        self, stored: VerificationResult, recomputed: VerificationResult
    ) -> Iterator[str]:
        for old, new in zip(stored.values, recomputed.values, strict=True):
            for name in self._get_numeric_outputs():
                if not self.rule.is_accepted(
                    self.rule.convert_output(new[name]), self.rule.convert_output(old[name])
                ):
                    yield (
                        f"the lock has {name} = {old[name]} for a variant, "
                        f"but the recomputed value is {new[name]}"
                    )
            for placeholder in self.computed_placeholders:
                yield from results.describe_drift(placeholder, old, new)
            # A stored key is valid only for the inputs from which it was computed.
            for name in recomputed.drawn_names & new.keys():
                if not results.is_same_input(old.get(name), new[name]):
                    yield f"the lock has the input {name} = {old.get(name)}, not {new[name]}"

    def build_experiment(self, index: int, result: VerificationResult) -> Experiment:
        return self._assemble_experiment(result.values[index], result.seed_count)

    def rerun_experiment(self, executor: Executor, index: int, seed: int) -> Experiment:
        solve_run = self._execute_solve(executor, [seed])[0]
        check_run = self._execute_check(executor, [seed])[0]
        return self._assemble_experiment(self._merge_values(solve_run, check_run), 1)

    def _assemble_experiment(self, values: Values, seed_count: int) -> Experiment:
        key = self._get_key(values)
        displayed_values = {
            name: value
            for name, value in values.items()
            if name.isidentifier() and name not in ("answer", "result")
        } | {"answer": self.rule.serialize_key(key), "result": values["result"]}
        measurement = Measurement(
            "By hand (answer) and by this code (result)",
            self.rule.is_accepted(key, self.rule.convert_output(values["result"])),
            results.format_values(self.parameters, displayed_values),
            results.build_plot(self.plot, values),
        )
        claim = self.rule.format_claim(key)
        return Experiment(self.check.strip(), claim, (measurement,), seed_count)

    def _get_key(self, values: Values) -> Any:
        return self.expressions[0].get_value(values)

    def _get_plotted_names(self) -> set[str]:
        return set(self.plot.variable_names) if self.plot else set()

    def _get_placeholder_names(self) -> frozenset[str]:
        return frozenset(placeholder.name for placeholder in self.computed_placeholders)

    def _list_expression_steps(self) -> list[CodeStep]:
        return [step for step, literal in self.expressions if literal is None]

    def _get_numeric_outputs(self) -> set[str]:
        """Return the names of the outputs that must be finite numbers."""
        names = {step.name for step in self._list_expression_steps()}
        return names | {"result"} if self.check else names

    def _execute_steps(
        self,
        executor: Executor,
        steps: Sequence[CodeStep],
        required_outputs: set[str],
        seeds: Sequence[int],
    ) -> list[ExecutionResult]:
        draw_steps = [CodeStep(("draw",), self.draw, "draw")] if self.draw else []
        request = ExecutionRequest(
            (*iter_input_steps(self.parameters), *draw_steps, *steps),
            get_input_data(self.parameters),
            frozenset(required_outputs),
            seeds,
            optional_outputs=self._get_placeholder_names(),
        )
        return executor(request)

    def _execute_solve(self, executor: Executor, seeds: Sequence[int]) -> list[ExecutionResult]:
        expression_steps = self._list_expression_steps()
        if not (self.draw or self.solve or expression_steps or self.computed_placeholders):
            return [ExecutionResult(seeds[0])]
        steps = [CodeStep(("solve",), self.solve), *expression_steps]
        runs = self._execute_steps(executor, steps, set(), seeds)
        for run in runs:
            _require_success(run, "the solution", ("answer",))
            for step in expression_steps:
                _require_valid_output(self.rule, run, step.name, step.path)
        return runs

    def _execute_check(self, executor: Executor, seeds: Sequence[int]) -> list[ExecutionResult]:
        if not self.check:
            return []
        outputs = {"result", *self._get_plotted_names()}
        runs = self._execute_steps(executor, [CodeStep(("check",), self.check)], outputs, seeds)
        for run in runs:
            _require_success(run, "the check", ("check",))
            _require_valid_output(self.rule, run, "result", ("check",))
        return runs

    def _merge_values(
        self, solve_run: ExecutionResult, check_run: ExecutionResult | None
    ) -> Values:
        """Return the drawn inputs that were read, the outputs of `solve`, and those of `check`."""
        read_names = {*solve_run.read_inputs, *(check_run.read_inputs if check_run else ())}
        values = {
            name: value for name, value in solve_run.drawn_inputs.items() if name in read_names
        } | solve_run.values
        for name, value in check_run.values.items() if check_run else ():
            if name == "result" or name not in values:
                values[name] = value
        if missing_names := self._get_placeholder_names() - values.keys():
            message = f"a placeholder needs {min(missing_names)}, which the code never sets"
            raise VerificationError(
                FieldDiagnostic(("prompt",), "bad-value", message, "Set it in `draw` or `solve`.")
            )
        return values

    def _draw_variants(self, executor: Executor, count: int) -> list[ExecutionResult]:
        """Return `count` runs of `solve`, replacing draws with a close trap or a rounding error."""
        accepted_runs: list[ExecutionResult] = []
        rejections: list[FieldDiagnostic] = []
        draw_count, max_draw_count = 0, count * MAX_DRAWS_PER_VARIANT
        while len(accepted_runs) < count:
            batch_size = max(count - len(accepted_runs), draw_count // 2) + 4
            seeds = range(draw_count, min(max_draw_count, draw_count + batch_size))
            runs = self._execute_solve(executor, seeds)
            if len(runs) < len(seeds):
                raise _build_constant_answer_error(self.rule, self._get_key(runs[0].values))
            errors_by_seed = self._find_rounding_errors(executor, runs)
            errors_by_seed |= {
                run.seed: diagnostic for run in runs for diagnostic in self._find_close_traps(run)
            }
            accepted_runs += [run for run in runs if run.seed not in errors_by_seed]
            rejections += errors_by_seed.values()
            draw_count = seeds.stop
            if draw_count == max_draw_count and len(accepted_runs) < count:
                message = (
                    f"only {len(accepted_runs)} of {max_draw_count} draws are usable: "
                    f"{rejections[-1].message}"
                )
                raise VerificationError(rejections[-1]._replace(message=message))
        keys = [self._get_key(run.values) for run in accepted_runs[: self.variant_count]]
        if not self.rule.find_distinct_keys(keys, multiplier=2):
            raise _build_constant_answer_error(self.rule, keys[0])
        return accepted_runs[:count]

    def _find_rounding_errors(
        self, executor: Executor, solve_runs: Sequence[ExecutionResult]
    ) -> dict[int, FieldDiagnostic]:
        """Return, by seed, the runs whose key changes if the inputs are rounded as displayed."""
        rounded_inputs = {
            run.seed: inputs for run in solve_runs if (inputs := self._get_rounded_inputs(run))
        }
        key_step, key_literal = self.expressions[0]
        if not rounded_inputs or not (key_literal is None or self.check):
            return {}
        steps = [CodeStep(("solve",), self.solve), key_step]
        if key_literal is not None:
            steps = [CodeStep(("check",), self.check), key_step._replace(source="result")]
        steps.insert(0, _build_override_step(rounded_inputs))
        keys = {run.seed: self._get_key(run.values) for run in solve_runs}
        diagnostics = {}
        for run in self._execute_steps(executor, steps, set(), list(rounded_inputs)):
            value: Any = run.values.get(key_step.name)
            if self.rule.is_valid_output(value) and not self.rule.is_accepted(
                keys[run.seed], self.rule.convert_output(value)
            ):
                diagnostics[run.seed] = FieldDiagnostic(
                    ("prompt",),
                    "rounded-input",
                    f"the key is {keys[run.seed]} ({self.rule}), but the prompt shows "
                    f"{describe_values(rounded_inputs[run.seed])}, which gives {value}",
                    "Round the input itself, or show more of its digits.",
                )
        return diagnostics

    def _get_rounded_inputs(self, solve_run: ExecutionResult) -> Values:
        """Return the displayed value of each input that no placeholder displays exactly."""
        drawn_inputs = solve_run.drawn_inputs
        display_values = get_display_values(self.parameters) | drawn_inputs
        exact_values = get_input_data(self.parameters) | drawn_inputs
        displayed: dict[str, list[object]] = {}
        for name, format_spec in self.prompt_placeholders:
            if name in exact_values:
                is_verbatim = not format_spec and name not in drawn_inputs
                displayed.setdefault(name, []).append(
                    exact_values[name]
                    if is_verbatim
                    else parse_displayed_value(display_values[name], format_spec)
                )
        return {
            name: values[0]
            for name, values in displayed.items()
            if exact_values[name] not in values
        }

    def _find_close_traps(self, solve_run: ExecutionResult) -> Iterator[FieldDiagnostic]:
        multiplier = 2 if self.draw or self.has_shared_draw else 1
        return find_close_traps(self.expressions, solve_run.values, self.rule, multiplier)

    def _find_seed_dependence(
        self, solve_runs: Sequence[ExecutionResult]
    ) -> Iterator[FieldDiagnostic]:
        keys = [self._get_key(run.values) for run in solve_runs]
        if extremes := self.rule.find_distinct_keys(keys):
            message = f"the key depends on the seed: it ranges from {extremes[0]} to {extremes[1]}"
            remedy = "Move the randomness to `draw`."
            yield FieldDiagnostic(("answer",), "seed-dependent", message, remedy)

    def _find_unused_inputs(
        self, check_runs: Sequence[ExecutionResult]
    ) -> Iterator[FieldDiagnostic]:
        if not check_runs:
            return
        read_names = {name for run in check_runs for name in run.read_inputs}
        yield from results.find_unused_inputs(self.parameters, read_names | self.figure_names)
        if not read_names:
            result_text = format_value(check_runs[0].values["result"])
            message = f"the check reads no input, and gives {result_text}"
            remedy = "Compute `result` from the inputs."
            yield FieldDiagnostic(("check",), "ignores-inputs", message, remedy)

    def _find_mismatch(
        self, solve_runs: Sequence[ExecutionResult], check_runs: Sequence[ExecutionResult]
    ) -> Iterator[FieldDiagnostic]:
        pairs = [
            (solve_runs[index if self.draw else 0], check_run)
            for index, check_run in enumerate(check_runs)
        ]
        mismatches = [
            (solve_run, check_run)
            for solve_run, check_run in pairs
            if not self.rule.is_accepted(
                self._get_key(solve_run.values),
                self.rule.convert_output(check_run.values["result"]),
            )
        ]
        if not mismatches:
            return
        solve_run, check_run = mismatches[0]
        message = (
            f"the key is {self._get_key(solve_run.values)} ({self.rule}), "
            f"but the check gives {check_run.values['result']}"
        )
        if self.draw:
            message += (
                f" for {describe_values(solve_run.drawn_inputs)}; "
                f"{len(mismatches)} of {len(pairs)} draws differ"
            )
        elif match_count := len(pairs) - len(mismatches):
            message += f" on seed {check_run.seed}, and agrees on {match_count} other seeds"
            remedy = "Use more samples, or compute `result` exactly."
            yield FieldDiagnostic(("check",), "seed-dependent", message, remedy)
            return
        remedy = "Correct `answer`, or the check. If the key is only rounded, set a `tolerance`."
        yield FieldDiagnostic(("answer",), "wrong-key", message, remedy)


def _build_constant_answer_error[Key](rule: KeyRule[Key], key: Key) -> VerificationError:
    key_text = format_value(rule.serialize_key(key))
    message = f"one response, about {key_text}, is correct for every draw"
    remedy = "Draw from `rng` an input that the answer depends on, or use `given`."
    return VerificationError(FieldDiagnostic(("draw",), "constant-answer", message, remedy))


def _build_override_step(inputs_by_seed: dict[int, Values]) -> CodeStep:
    """Build a step that assigns `inputs_by_seed[seed]`, converting to an array where one was."""
    source = (
        f"for _name, _value in {inputs_by_seed!r}[seed].items():\n"
        "    globals()[_name] = np.array(_value) if isinstance(eval(_name), np.ndarray) else _value"
    )
    return CodeStep(("prompt",), source)


def _require_success(run: ExecutionResult, label: str, path: FieldPath) -> None:
    if run.failure:
        raise VerificationError(results.build_failure_diagnostic(run, label, path))


def _require_valid_output(
    key_rule: KeyRule[Any], run: ExecutionResult, name: str, path: FieldPath
) -> None:
    value = run.values[name]
    if not key_rule.is_valid_output(value):
        expected = key_rule.output_description
        rule = "nan" if value == "nan" else "bad-value"
        message = f"{name} is {format_value(value)[:80]} on seed {run.seed}, not a {expected}"
        remedy = f"Make it one {expected} for every input that can be drawn."
        raise VerificationError(FieldDiagnostic(path, rule, message, remedy))
