"""Verifies each part of a question with the part's own verifier, once for each shared draw."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property

from mlquiz.content.templates import find_placeholders
from mlquiz.content.wording import format_part_label
from mlquiz.execution.judging.results import MutantCounts
from mlquiz.execution.requests import (
    STEM_PREFIX,
    CodeStep,
    ExecutionRequest,
    ExecutionResult,
    Executor,
    StemInputs,
    Values,
)
from mlquiz.questions.diagnostics import FieldDiagnostic, VerificationError
from mlquiz.questions.experiment import Experiment
from mlquiz.questions.parameters import get_input_data, iter_input_steps
from mlquiz.questions.parts import (
    get_part_result,
    get_stem_values,
    locate_in_part,
    serialize_part_result,
)
from mlquiz.questions.question import Question
from mlquiz.questions.types.numeric import NumericQuestion
from mlquiz.questions.validation import validate_content, validate_result
from mlquiz.questions.verifiers import results
from mlquiz.questions.verifiers.base import DEFAULT_SEED_COUNT, VerificationResult, Verifier
from mlquiz.questions.verifiers.mutants import MutationReport
from mlquiz.questions.verifiers.numeric import MAX_DRAWS_PER_VARIANT, NumericVerifier
lazy from mlquiz.questions.types.multipart import MultipartQuestion

# An error with one of these rules makes a draw unusable. It does not contradict a key.
_REJECTION_RULES = ("trap-too-close", "rounded-input", "repeated-")


class MultipartVerifier(Verifier):
    def __init__(self, question: MultipartQuestion) -> None:
        self._question = question
        self._read_names: set[str] = set()  # The inputs that any executed code has read.

    @cached_property
    def _verifiers(self) -> dict[int, Verifier]:
        """The verifier of each part that has one, by part index."""
        question, verifiers = self._question, {}
        for index, part in enumerate(question.parts):
            if part.has_judge():  # Its text may display the stem's inputs; its code reads none.
                verifier = question.bind_part(index, question.build_dummy_values()).build_verifier()
            elif isinstance(part, NumericQuestion):  # It tests the rounding of displayed inputs.
                verifier = question.bind_part_with_stem(index, {}).build_verifier()
            else:
                verifier = question.bind_part(index, {}).build_verifier()
            if isinstance(verifier, NumericVerifier):
                verifier = replace(verifier, has_shared_draw=bool(question.draw))
            if verifier:
                verifiers[index] = verifier
        return verifiers

    @cached_property
    def _displayed_names(self) -> frozenset[str]:
        """The variables that the stem's code must compute for placeholders and figures."""
        question = self._question
        names = {name for _, (name, _) in question.iter_computed_placeholders()}
        stem_names = question.get_drawn_names() | question.given.keys()
        for index in range(len(question.parts)):
            placeholders = question.bind_part(index, {}).iter_computed_placeholders()
            names |= {name for _, (name, _) in placeholders} & stem_names
        return frozenset(names)

    # Execution.

    def _list_stem_steps(self) -> list[CodeStep]:
        draw = self._question.draw
        draw_steps = [CodeStep(("draw",), draw, "draw")] if draw else []
        return [*iter_input_steps(self._question.given), *draw_steps]

    def _execute_stem(self, executor: Executor, seeds: range) -> list[ExecutionResult]:
        if not (self._question.draw or self._displayed_names):
            return [ExecutionResult(seeds[0])]
        inputs, steps = get_input_data(self._question.given), tuple(self._list_stem_steps())
        runs = executor(ExecutionRequest(steps, inputs, self._displayed_names, seeds))
        for run in runs:
            if run.failure:
                path = ("draw",) if self._question.draw else ("prompt",)
                raise VerificationError(results.build_failure_diagnostic(run, "the stem", path))
            self._read_names.update(run.read_inputs)
        return runs

    def _wrap_executor(self, executor: Executor, part_index: int, draw_seed: int) -> Executor:
        """Return an executor that defines the stem's inputs, as drawn with `draw_seed`."""
        question = self._question
        if question.parts[part_index].has_judge():
            return executor
        stem_steps = self._list_stem_steps()
        stem = StemInputs(get_input_data(question.given), draw_seed if question.draw else None)

        def execute_request(request: ExecutionRequest) -> list[ExecutionResult]:
            # What remains of the request's own inputs overrides the stem's, as a twin's input does.
            steps = (
                *(step._replace(path=(*STEM_PREFIX, *step.path)) for step in stem_steps),
                *(step for step in request.steps if step not in stem_steps),
            )
            inputs = {
                name: value
                for name, value in request.inputs.items()
                if name not in stem.data or stem.data[name] is not value
            }
            runs = executor(replace(request, steps=steps, inputs=inputs, stem=stem))
            self._read_names.update(name for run in runs for name in run.read_inputs)
            # One part need not read every shared input. `_find_unused_inputs` tests all together.
            return [
                replace(run, read_inputs=[*run.read_inputs, *question.given])
                if run.read_inputs
                else run
                for run in runs
            ]

        return execute_request

    @contextmanager
    def _locate_errors(self, part_index: int, stem_run: ExecutionResult) -> Iterator[None]:
        try:
            yield
        except VerificationError as error:
            suffix = ""
            if stem_run.drawn_inputs and not self._question.parts[part_index].has_judge():
                suffix = f"\nThe draw has {results.describe_values(stem_run.drawn_inputs)}."
            diagnostics = [
                locate_in_part(diagnostic, part_index, self._question.given)._replace(
                    message=diagnostic.message + suffix
                )
                for diagnostic in error.diagnostics
            ]
            raise VerificationError(*diagnostics) from None

    # Verification.

    def verify_answer(self, executor: Executor, seed_count: int) -> VerificationResult:
        question = self._question
        judge_results = {}
        for index, verifier in self._verifiers.items():
            if question.parts[index].has_judge():
                with self._locate_errors(index, ExecutionResult(0)):
                    judge_results[index] = verifier.verify_answer(executor, seed_count)
        if question.draw:
            count = max(question.count_variants(), seed_count)
            values = self._draw_variants(executor, count, judge_results)
        else:
            stem_run = self._execute_stem(executor, range(1))[0]
            values = [self._verify_variant(executor, stem_run, seed_count, judge_results)]
        for index, judge_result in judge_results.items():
            values[0] |= serialize_part_result(index, judge_result)
        result = VerificationResult(len(values), values)
        results.raise_diagnostics(self._find_unused_inputs())
        if question.draw:
            results.raise_diagnostics(self._compare_variants(result))
            return result
        part_results = (get_part_result(result, 0, index) for index in self._verifiers)
        seed_counts = (part_result.seed_count for part_result in part_results if part_result)
        return result._replace(seed_count=max(seed_counts, default=1))

    def _draw_variants(
        self, executor: Executor, count: int, judge_results: dict[int, VerificationResult]
    ) -> list[Values]:
        """Verify `count` draws that every part can use, and return those that become variants."""
        variants: list[Values] = []
        max_draw_count = count * MAX_DRAWS_PER_VARIANT
        for start in range(0, max_draw_count, count):
            stem_runs = self._execute_stem(executor, range(start, start + count))
            if len(stem_runs) < count:
                raise VerificationError(_describe_constant_answer("`draw` uses no randomness"))
            for run in stem_runs:
                try:
                    variants.append(
                        self._verify_variant(executor, run, DEFAULT_SEED_COUNT, judge_results)
                    )
                except VerificationError as error:
                    rejection = error.diagnostics[0]
                    if not all(
                        item.rule.startswith(_REJECTION_RULES) for item in error.diagnostics
                    ):
                        raise
                if len(variants) == count:
                    return variants[: self._question.count_variants()]
        message = f"only {len(variants)} of {max_draw_count} draws are usable: {rejection.message}"
        raise VerificationError(rejection._replace(message=message))

    def _verify_variant(
        self,
        executor: Executor,
        stem_run: ExecutionResult,
        seed_count: int,
        judge_results: dict[int, VerificationResult],
    ) -> Values:
        """Return the variant's mapping in the lock. Report the errors of every part together."""
        part_values: Values = {}
        diagnostics: list[FieldDiagnostic] = []
        for index in range(len(self._question.parts)):
            try:
                with self._locate_errors(index, stem_run):
                    result = judge_results.get(index)
                    if result is None and (verifier := self._verifiers.get(index)):
                        part_executor = self._wrap_executor(executor, index, stem_run.seed)
                        result = verifier.verify_answer(part_executor, seed_count)
                        part_values |= serialize_part_result(index, result)
                    part = self._question.bind_part_with_stem(index, stem_run.values)
                    results.raise_diagnostics(_validate_bound_part(part, result))
            except VerificationError as error:
                diagnostics += error.diagnostics
        # A contradicted key is an error even in a draw that another part cannot use.
        results.raise_diagnostics(
            [item for item in diagnostics if not item.rule.startswith(_REJECTION_RULES)]
            or diagnostics
        )
        drawn = {
            name: value for name, value in stem_run.drawn_inputs.items() if name in self._read_names
        }
        return drawn | stem_run.values | part_values

    def _find_unused_inputs(self) -> Iterator[FieldDiagnostic]:
        question, used_names = self._question, set(self._read_names)
        if not question.is_checked():
            return
        if not all(part.is_checked() and not part.has_judge() for part in question.parts):
            # A part with no check can depend on an input that is only displayed.
            for item in (question, *question.parts):
                for _, text in item.list_own_templates():
                    used_names |= {name for name, _ in find_placeholders(text)}
        for item in (question, *question.parts):
            used_names |= item.get_figure_names()
        yield from results.find_unused_inputs(question.given, used_names)

    def _compare_variants(self, result: VerificationResult) -> Iterator[FieldDiagnostic]:
        """A computed key must be determined by what is displayed, and one must vary."""
        question = self._question
        variants = [question.build_variant(index, result) for index in range(len(result.values))]
        is_key_varying = []
        for part_index, part in enumerate(question.parts):
            if not isinstance(part, NumericQuestion):
                continue
            keys = [variant.parts[part_index].interaction for variant in variants]
            is_key_varying.append(not all(key.has_same_key(keys[0]) for key in keys))
            displays = [
                (
                    variant.stem,
                    variant.figure,
                    [(item.prompt, item.figure) for item in variant.parts[: part_index + 1]],
                )
                for variant in variants
            ]
            for display, key in zip(displays, keys, strict=True):
                if not (first_key := keys[displays.index(display)]).has_same_key(key):
                    yield FieldDiagnostic(
                        ("parts", part_index, "prompt"),
                        "hidden-input",
                        "two draws have the same text, with the keys "
                        f"{first_key.summarize_correct_response()} and "
                        f"{key.summarize_correct_response()}",
                        "Show every input that the answer depends on, with enough digits.",
                    )
                    break
        if is_key_varying and not any(is_key_varying):
            yield _describe_constant_answer("the same responses are correct for every draw")

    def run_mutation_tests(self, executor: Executor) -> MutationReport | None:
        reports = {
            index: report
            for index, verifier in self._verifiers.items()
            if (report := verifier.run_mutation_tests(executor))
        }
        if not reports:
            return None
        counts = map(sum, zip(*(report.counts for report in reports.values()), strict=True))
        diagnostics = [
            locate_in_part(diagnostic, index, ())
            for index, report in reports.items()
            for diagnostic in report.diagnostics
        ]
        return MutationReport(MutantCounts(*counts), diagnostics)

    # Stored results.

    def _get_part_result(
        self, result: VerificationResult, index: int, part_index: int
    ) -> VerificationResult | None:
        is_shared = self._question.parts[part_index].has_judge()
        return get_part_result(result, index, part_index, is_shared)

    def is_result_complete(self, result: VerificationResult) -> bool:
        question = self._question
        if len(result.values) != question.count_variants():
            return False
        for index, values in enumerate(result.values):
            if not self._displayed_names <= values.keys():
                return False
            for part_index, verifier in self._verifiers.items():
                part_result = self._get_part_result(result, index, part_index)
                if not (part_result and verifier.is_result_complete(part_result)):
                    return False
        return True

    def compare_results(
        self, stored: VerificationResult, recomputed: VerificationResult
    ) -> Iterator[str]:
        for index, old in enumerate(stored.values):
            for name, value in get_stem_values(recomputed, index).items():
                # An input that is neither displayed nor in `stored` is tested by the parts' keys.
                if name in old and not results.is_same_input(old[name], value):
                    yield f"the lock has the input {name} = {old[name]}, not {value}"
            for part_index, verifier in self._verifiers.items():
                old_result, new_result = (
                    self._get_part_result(result, index, part_index)
                    for result in (stored, recomputed)
                )
                assert old_result and new_result
                for difference in verifier.compare_results(old_result, new_result):
                    yield f"in part {format_part_label(part_index)}, {difference}"

    # Experiments.

    def _iter_checked_verifiers(self) -> Iterator[tuple[int, Verifier]]:
        parts = self._question.parts
        return (item for item in self._verifiers.items() if parts[item[0]].is_checked())

    def build_experiment(self, index: int, result: VerificationResult) -> Experiment:
        experiments = {}
        for part_index, verifier in self._iter_checked_verifiers():
            part_result = self._get_part_result(result, index, part_index)
            assert part_result
            experiments[part_index] = verifier.build_experiment(0, part_result)
        return self._merge_experiments(
            experiments, get_stem_values(result, index), result.seed_count
        )

    def rerun_experiment(self, executor: Executor, index: int, seed: int) -> Experiment:
        stem_run = self._execute_stem(executor, range(seed, seed + 1))[0]
        experiments = {
            part_index: verifier.rerun_experiment(
                self._wrap_executor(executor, part_index, seed), 0, seed
            )
            for part_index, verifier in self._iter_checked_verifiers()
        }
        return self._merge_experiments(experiments, stem_run.values, 1)

    def _merge_experiments(
        self, experiments: dict[int, Experiment], stem_values: Values, seed_count: int
    ) -> Experiment:
        stem_texts = dict(results.format_values({}, stem_values))
        sources, claims, sides = [], [], []
        for part_index, experiment in experiments.items():
            label = format_part_label(part_index)
            shared = {} if self._question.parts[part_index].has_judge() else stem_texts
            sources.append(f"# Part {label}\n{experiment.code}".strip())
            claims.append(f"{experiment.claim}  # {label}")
            sides += [
                replace(
                    side,
                    label=f"{label} {side.label}",
                    values=tuple((shared | dict(side.values)).items()),
                )
                for side in experiment.sides
            ]
        return Experiment("\n\n".join(sources), "\n".join(claims), tuple(sides), seed_count)


def _validate_bound_part(
    part: Question, result: VerificationResult | None
) -> list[FieldDiagnostic]:
    diagnostics = validate_content(part)
    errors = [diagnostic for diagnostic in diagnostics if diagnostic.severity == "error"]
    return errors or (validate_result(part, result) if result else [])


def _describe_constant_answer(message: str) -> FieldDiagnostic:
    remedy = "Draw from `rng` an input that an answer depends on, or use `given`."
    return FieldDiagnostic(("draw",), "constant-answer", message, remedy)
