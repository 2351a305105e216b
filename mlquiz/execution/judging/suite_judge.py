"""Judges a solution of a `code` question by its tests."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self
lazy import ast
lazy import warnings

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
    ExecutionFailure,
    ExecutionRequest,
    ExecutionResult,
    Executor,
    Submission,
    TestRun,
    TracebackFrame,
)
lazy from mlquiz.execution.judging.forbidden_names import find_forbidden_use

_ALWAYS_FORBIDDEN = ("mlquiz",)  # `mlquiz.lab` has reference implementations.


class TestSpec(NamedTuple):
    """A test has either `call` and `expected`, or `claim`."""

    name: str
    setup: str
    call: str
    expected: str
    claim: str
    tolerance: tuple[float, float] | None  # Absolute and relative. None selects the default.


class WrongSolution(NamedTuple):
    source: str
    feedback: str  # Markdown.


@dataclass(frozen=True)
class SuiteJudge(Judge):
    tests: tuple[TestSpec, ...]
    exported_names: tuple[str, ...]  # The names that the tests take from the submission.
    forbid: tuple[str, ...] = ()
    wrong_solutions: tuple[WrongSolution, ...] = ()

    def execute_source(
        self, executor: Executor, source: str, submission: Submission, seeds: Sequence[int]
    ) -> list[ExecutionResult]:
        if failure := self._check_forbidden_names(source, submission):
            return [ExecutionResult(seeds[0], failure=failure)]
        steps = [build_source_step(source, submission), *self._iter_test_steps()]
        if submission.collects_details:
            steps += [
                CodeStep(("wrong_solutions", index), wrong.source)
                for index, wrong in enumerate(self.wrong_solutions)
            ]
        tolerances = tuple(test.tolerance for test in self.tests)
        request = ExecutionRequest(
            tuple(steps),
            seeds=seeds,
            time_limit=get_worker_time_limit(submission),
            submission=submission._replace(
                tolerances=tolerances, exported_names=self.exported_names
            ),
        )
        return executor(request)

    def _iter_test_steps(self) -> Iterator[CodeStep]:
        for index, test in enumerate(self.tests):
            steps = (
                CodeStep(("tests", index, "setup"), test.setup),
                CodeStep(("tests", index, "call"), test.call, "value"),
                CodeStep(("tests", index, "expected"), test.expected, "value"),
                CodeStep(("tests", index, "claim"), test.claim, "claim"),
            )
            yield from (step for step in steps if step.source.strip())

    def _check_forbidden_names(
        self, source: str, submission: Submission
    ) -> ExecutionFailure | None:
        try:
            with warnings.catch_warnings(action="ignore"):
                use = find_forbidden_use(ast.parse(source), (*self.forbid, *_ALWAYS_FORBIDDEN))
        except SyntaxError, ValueError, RecursionError, MemoryError:
            return None  # The worker reports it when it compiles the source.
        if use is None:
            return None
        line_number, name = use
        frame = TracebackFrame(
            submission.path, line_number, source.split("\n")[line_number - 1].strip()
        )
        return ExecutionFailure("crash", f"`{name}` is not allowed in this exercise", (), (frame,))

    def run_tests(self, executor: Executor, source: str) -> tuple[TestResult, ...]:
        runs = self.execute_source(executor, source, build_learner_submission(), JUDGE_SEEDS)
        results = [self._summarize_test(index, runs) for index in range(len(self.tests))]
        for run in runs:
            if run.wrong_solution_index is not None:
                index = next(index for index, test in enumerate(run.tests) if test.reason)
                feedback = self.wrong_solutions[run.wrong_solution_index].feedback
                results[index] = results[index]._replace(feedback=feedback)
        return tuple(results)

    def _summarize_test(self, index: int, runs: Sequence[ExecutionResult]) -> TestResult:
        """A test passes only if it passed on every seed."""
        spec = self.tests[index]
        for run in runs:
            if index < len(run.tests) and run.tests[index].reason:
                return _describe_test(spec, run.tests[index])
            if run.failure:  # The process failed as a whole.
                return TestResult(spec.name, False, *describe_failure(run.failure))
        if len(runs) < len(JUDGE_SEEDS) or any(index >= len(run.tests) for run in runs):
            return TestResult(
                spec.name, False, "It was not completed, since another test timed out."
            )
        return TestResult(spec.name, True)

    def serialize(self) -> dict[str, Any]:
        return {
            "tests": [
                {
                    "name": test.name,
                    "setup": test.setup,
                    "call": test.call,
                    "expected": test.expected,
                    "claim": test.claim,
                    "tolerance": test.tolerance and list(test.tolerance),
                }
                for test in self.tests
            ],
            "names": list(self.exported_names),
            "forbid": list(self.forbid),
            "wrong_solutions": [{"code": code, "why": why} for code, why in self.wrong_solutions],
        }

    @classmethod
    def deserialize(cls, data: dict[str, Any]) -> Self:
        tests = tuple(
            TestSpec(
                test["name"],
                test["setup"],
                test["call"],
                test["expected"],
                test["claim"],
                test["tolerance"] and tuple(test["tolerance"]),
            )
            for test in data["tests"]
        )
        wrong = tuple(WrongSolution(item["code"], item["why"]) for item in data["wrong_solutions"])
        return cls(tests, tuple(data["names"]), tuple(data["forbid"]), wrong)


def _describe_test(spec: TestSpec, run: TestRun) -> TestResult:
    message, traceback = describe_failure(run.failure) if run.failure else (run.reason, ())
    details = (
        ("Inputs", run.inputs),
        ("Claim", spec.claim.strip()) if spec.claim else ("Call", spec.call.strip()),
        ("Compared", run.operands),
        ("Expected", run.expected),
        ("Actual", run.actual),
        *traceback,
        ("Output", run.output),
    )
    return TestResult(spec.name, False, message, tuple(item for item in details if item[1]))
