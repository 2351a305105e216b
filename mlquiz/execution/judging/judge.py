"""The interface of a judge, and the parts that both kinds share."""

import sys
from abc import abstractmethod
from collections.abc import Sequence
from typing import Protocol

from mlquiz.execution.judging.results import TestResult
from mlquiz.execution.requests import (
    CodeStep,
    ExecutionFailure,
    ExecutionResult,
    Executor,
    FieldPath,
    Submission,
)

# A learner's code is judged on the seeds on which `verify` tests wrong solutions and mutants.
JUDGE_SEEDS = range(10)
LEARNER_TIME_LIMIT = 5.0  # Seconds for each seed.
LEARNER_PATH: FieldPath = ("submission",)
_FALLBACK_DELAY_SECONDS = 1.0


class Judge(Protocol):
    @abstractmethod
    def execute_source(
        self, executor: Executor, source: str, submission: Submission, seeds: Sequence[int]
    ) -> list[ExecutionResult]:
        """Return one result for each seed that ran. `holds` is true if the source passed on it."""

    @abstractmethod
    def run_tests(self, executor: Executor, source: str) -> tuple[TestResult, ...]:
        """Judge a learner's source, and describe each failure."""


def build_learner_submission() -> Submission:
    return Submission(LEARNER_PATH, LEARNER_TIME_LIMIT, collects_details=True)


def get_worker_time_limit(submission: Submission) -> float | None:
    """The worker kills a submission that its own timer cannot interrupt. Windows has no timer."""
    if submission.time_limit is None or sys.platform == "win32":
        return submission.time_limit
    return None if submission.is_processor_time else submission.time_limit + _FALLBACK_DELAY_SECONDS


def build_source_step(source: str, submission: Submission) -> CodeStep:
    return CodeStep(submission.path, source)


def describe_failure(failure: ExecutionFailure) -> tuple[str, tuple[tuple[str, str], ...]]:
    """Return a message for the learner, and the traceback lines of their own code."""
    frames = [frame for frame in failure.trace if frame.path == LEARNER_PATH]
    message = failure.message
    if failure.rule == "timeout":
        message = (
            f"It did not finish within {LEARNER_TIME_LIMIT:.0f} seconds. Look for an endless loop."
        )
    elif "MemoryError" in failure.exceptions:
        message += " (the code may use 2 GiB of memory)"
    elif frames:
        message = f"Line {frames[-1].line}: {message}"
    elif failure.trace:
        message += " (in the hidden check)"
    traceback = "\n".join(f"line {frame.line}: {frame.source}" for frame in dict.fromkeys(frames))
    return message, (("Traceback", traceback),) if traceback else ()
