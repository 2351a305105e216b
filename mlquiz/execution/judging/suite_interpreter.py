"""In the child process: runs the tests of a `code` question on a submission."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

import numpy as np
from numpy.random import default_rng

from mlquiz.execution.interpreter import OPERAND_GUARD_NAME, Interpreter, InvalidResultError
from mlquiz.execution.judging.capture import (
    OutputCapture,
    SubmissionTimeout,
    capture_output,
    copy_value,
    format_test_value,
    format_variables,
    is_data,
    limit_time,
    reject_input,
)
from mlquiz.execution.judging.comparison import ValueTolerance, find_difference
from mlquiz.execution.requests import ExecutionRequest, Submission
from mlquiz.execution.static_analysis import find_read_names
from mlquiz.execution.values import has_nan, is_boolean

_MODULE_NAME = "solution"  # Not `__main__`, so that a learner's own test block is skipped.
_WRONG_SOLUTION_SECONDS = 0.5


@dataclass
class _TestRun:
    reason: str = ""  # Empty if the test passed.
    failure: list[Any] | None = None  # The serialized exception, if there was one.
    inputs: dict[str, Any] = field(default_factory=dict)
    values: dict[str, Any] = field(default_factory=dict)  # `expected`, `actual` or `operands`.
    output: str = ""

    @property
    def is_timeout(self) -> bool:
        return self.failure is not None and self.failure[0] == "timeout"


class SuiteInterpreter(Interpreter):
    """The submission has its own module, and the tests see only its `exported_names`."""

    def __init__(self, request: ExecutionRequest) -> None:
        super().__init__(request)
        assert request.submission
        self._submission: Submission = request.submission
        self._step_indices = {step.path: index for index, step in enumerate(request.steps)}
        self._explained_tests: set[int] = set()
        self._has_timed_out = False
        self._setup_data: dict[str, Any] = {}

    def run_steps(self, namespace: dict[str, Any], inputs: object, result: dict[str, Any]) -> None:
        submission, seed = self._submission, result["seed"]
        self.has_used_entropy = True  # A submission may be random even if the tests are not.
        for index, step in enumerate(self.request.steps):
            if step.kind == "setup":
                self.execute_step(index, namespace)
        self._setup_data = {
            name: value
            for name, value in namespace.items()
            if is_data(value) and not name.startswith("__")
        }
        runs = self._run_tests(submission, namespace, seed)
        self._has_timed_out = runs[-1].is_timeout
        result["holds"] = not any(run.reason for run in runs)
        if submission.collects_details and not (result["holds"] or self._explained_tests):
            result["wrong_solution_index"] = self._find_wrong_solution(runs, namespace, seed)
        result["tests"] = [self._serialize_run(index, run) for index, run in enumerate(runs)]

    def collect_outputs(self, namespace: dict[str, Any], values: dict[str, Any]) -> None:
        """The tests have namespaces of their own, and no outputs."""

    def is_finished(self, result: dict[str, Any]) -> bool:
        if "failure" in result or self._has_timed_out:
            return True
        return not (result["holds"] or self._submission.collects_details)

    def _run_tests(self, submission: Submission, bank: dict[str, Any], seed: int) -> list[_TestRun]:
        """The list ends early after a timeout, or after any failure if no details are needed."""
        runs = []
        with capture_output() as output, limit_time(submission) as timeouts:
            for run in self._iter_runs(submission, bank, seed, output):
                if timeouts and not run.is_timeout:
                    self._record_error(run, timeouts[0])
                runs.append(run)
                if run.is_timeout or (run.reason and not submission.collects_details):
                    break
        return runs

    def _iter_runs(
        self, submission: Submission, bank: dict[str, Any], seed: int, output: OutputCapture
    ) -> Iterator[_TestRun]:
        try:
            exports = self._load_submission(submission)
        except BaseException as error:
            run = _TestRun(output=output.get_output())
            self._record_error(run, error)
            yield from [run] * len(submission.tolerances)
            return
        for test_index in range(len(submission.tolerances)):
            run = _TestRun()
            # Each test has its own data and random stream, which no earlier test can modify.
            bank.update({name: copy_value(value) for name, value in self._setup_data.items()})
            bank["rng"] = default_rng([seed, 1, test_index])
            self.seed_global_generators(seed)
            try:
                self._run_test(test_index, bank, exports, run)
            except BaseException as error:
                self._record_error(run, error)
            run.output = output.get_output()
            output.clear_output()
            yield run

    def _record_error(self, run: _TestRun, error: BaseException) -> None:
        run.failure = self.serialize_failure(error)
        run.reason = run.failure[1]

    def _load_submission(self, submission: Submission) -> dict[str, Any]:
        module = sys.modules[_MODULE_NAME] = ModuleType(_MODULE_NAME)
        vars(module).update(np=np, input=reject_input)
        self.execute_step(self._step_indices[submission.path], vars(module))
        for name in submission.exported_names:
            if name not in vars(module):
                raise InvalidResultError("crash", f"the code does not define `{name}`")
        return {name: vars(module)[name] for name in submission.exported_names}

    def _run_test(
        self, test_index: int, bank: dict[str, Any], exports: dict[str, Any], run: _TestRun
    ) -> None:
        setup, expected, call, claim = (
            self._step_indices.get(("tests", test_index, name))
            for name in ("setup", "expected", "call", "claim")
        )
        namespace = bank | exports
        if setup is not None:
            self.execute_step(setup, namespace)
        subject = call if claim is None else claim
        assert subject is not None
        if self._submission.collects_details and test_index not in self._explained_tests:
            run.inputs = {
                name: copy_value(namespace[name])
                for name in find_read_names(self.request.steps[subject].source)
                if name in namespace and is_data(namespace[name])
            }
        if expected is None:
            self._test_claim(subject, namespace, run)
            return
        # `expected` cannot reach the submission by name, and `call` cannot modify its value.
        own_names = {name: value for name, value in namespace.items() if name not in exports}
        run.values["expected"] = copy_value(eval(self.compile_step(expected), bank | own_names))
        run.values["actual"] = eval(self.compile_step(subject), namespace)
        run.reason = self._compare_values(test_index, run.values["actual"], run.values["expected"])

    def _compare_values(self, test_index: int, actual: Any, expected: Any) -> str:
        tolerance = self._submission.tolerances[test_index]
        return find_difference(actual, expected, tolerance and ValueTolerance(*tolerance)) or ""

    def _test_claim(self, step_index: int, namespace: dict[str, Any], run: _TestRun) -> None:
        operands = run.values["operands"] = []

        def record_operand(operand: Any) -> Any:
            operands.append(operand)
            if has_nan(operand):
                raise InvalidResultError("nan", "the claim compares a NaN")
            return operand

        namespace[OPERAND_GUARD_NAME] = record_operand
        verdict = eval(self.compile_step(step_index), namespace)
        if not is_boolean(verdict):
            preview = " ".join(format_test_value(verdict).split())[:80]
            raise InvalidResultError("not-boolean", f"the claim is {preview}, not True or False")
        run.reason = "" if verdict else "the claim is false"

    def _find_wrong_solution(
        self, runs: list[_TestRun], bank: dict[str, Any], seed: int
    ) -> int | None:
        """Return the index of a wrong solution that behaves as the submission did in `runs`."""
        if runs[-1].is_timeout:
            return None
        for path in self._step_indices:
            if path[0] == "wrong_solutions" and path != self._submission.path:
                submission = self._submission._replace(
                    path=path, time_limit=_WRONG_SOLUTION_SECONDS
                )
                others = self._run_tests(submission, bank, seed)
                pairs = enumerate(zip(runs, others, strict=False))
                if len(others) == len(runs) and all(
                    self._is_same_run(i, *pair) for i, pair in pairs
                ):
                    return int(path[1])
        return None

    def _is_same_run(self, test_index: int, run: _TestRun, other: _TestRun) -> bool:
        if not (run.reason and other.reason):
            return run.reason == other.reason
        if (run.failure or other.failure) and run.reason != other.reason:
            return False
        try:
            return not self._compare_values(test_index, run.values, other.values)
        except Exception, SubmissionTimeout:  # The values may be the submission's own objects.
            return False

    def _serialize_run(self, test_index: int, run: _TestRun) -> dict[str, Any]:
        """Only the first failure of each test is described in full."""
        data: dict[str, Any] = {"reason": run.reason, "failure": run.failure}
        if (
            run.reason
            and self._submission.collects_details
            and test_index not in self._explained_tests
        ):
            self._explained_tests.add(test_index)
            data |= {"inputs": format_variables(run.inputs), "output": run.output}
            data["operands"] = "\n".join(
                map(format_test_value, run.values.get("operands", [])[-4:])
            )
            for name in run.values.keys() & {"expected", "actual"}:
                data[name] = format_test_value(run.values[name])
        return data
