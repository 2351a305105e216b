"""In the child process: captures a submission's output, limits its time and formats its values."""

import io
import signal
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from copy import deepcopy
from types import FrameType, ModuleType
from typing import Any, NoReturn

import numpy as np

from mlquiz.execution.requests import Submission

STEP_FILENAME_PREFIX = "<step "
_KEPT_OUTPUT_LENGTH = 600  # At each end.
_KEPT_LINE_COUNT = 10  # At each end.
_MAX_VALUE_LENGTH = 700
_RETRY_SECONDS = 0.05


class SubmissionTimeout(BaseException):
    """Raised inside the submission, so that its line and its output can be reported."""


class OutputCapture(io.TextIOBase):
    """Keeps the start and the end of any amount of output."""

    def __init__(self) -> None:
        self.clear_output()

    def clear_output(self) -> None:
        self._head, self._tail, self._length = "", "", 0

    def write(self, text: str) -> int:
        head_length = max(_KEPT_OUTPUT_LENGTH - self._length, 0)
        self._head += text[:head_length]
        self._tail = (self._tail + text[head_length:][-_KEPT_OUTPUT_LENGTH:])[-_KEPT_OUTPUT_LENGTH:]
        self._length += len(text)
        return len(text)

    def get_output(self) -> str:
        head, tail = self._head, self._tail
        if len(lines := (head + tail).splitlines(keepends=True)) > 2 * _KEPT_LINE_COUNT:
            head, tail = "".join(lines[:_KEPT_LINE_COUNT]), "".join(lines[-_KEPT_LINE_COUNT:])
        if omitted := self._length - len(head) - len(tail):
            return f"{head.rstrip()}\n... {omitted:,} characters omitted ...\n{tail}".rstrip()
        return (head + tail).rstrip()


@contextmanager
def capture_output() -> Iterator[OutputCapture]:
    capture = OutputCapture()
    with redirect_stdout(capture), redirect_stderr(capture):
        yield capture


@contextmanager
def limit_time(submission: Submission) -> Iterator[list[SubmissionTimeout]]:
    """Raise SubmissionTimeout in bank or submitted code. The worker's timeout is the fallback.

    Yields the list of raised exceptions, since a bare `except` in the submission can catch them.
    """
    timeouts: list[SubmissionTimeout] = []

    def raise_timeout(signal_number: int, frame: FrameType | None) -> None:
        while frame:
            if frame.f_code.co_filename.startswith(STEP_FILENAME_PREFIX):
                timeouts.append(SubmissionTimeout(f"{submission.time_limit:.3g}"))
                raise timeouts[-1]
            frame = frame.f_back

    if sys.platform == "win32" or submission.time_limit is None:
        yield timeouts
        return
    # A mutant's limit is in processor time, so that a busy machine kills no mutant.
    timer, signal_number = (
        (signal.ITIMER_PROF, signal.SIGPROF)
        if submission.is_processor_time
        else (signal.ITIMER_REAL, signal.SIGALRM)
    )
    signal.signal(signal_number, raise_timeout)
    signal.setitimer(timer, submission.time_limit, _RETRY_SECONDS)
    try:
        yield timeouts
    finally:
        signal.setitimer(timer, 0)


def reject_input(*_: object) -> NoReturn:
    raise RuntimeError("input() cannot be used, since the tests supply the inputs")


def copy_value(value: Any) -> Any:
    """Return a copy that later in-place edits do not affect, if `value` can be copied."""
    try:
        return deepcopy(value)
    except Exception:  # For example, a generator or a tensor with a computation graph.
        if isinstance(value, dict):
            return {key: copy_value(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [copy_value(item) for item in value]
        return value.detach().clone() if hasattr(value, "detach") else value


def is_data(value: object) -> bool:
    """Modules, functions, classes and generators of random numbers are not displayed as inputs."""
    return not (
        isinstance(value, ModuleType | np.random.Generator | type) or hasattr(value, "__name__")
    )


def format_test_value(value: Any) -> str:
    text = f"<{type(value).__name__}>"
    options = np.printoptions(
        formatter={"float_kind": "{:.6g}".format}, threshold=40, linewidth=64, legacy="1.25"
    )
    with suppress(Exception, SubmissionTimeout), options:  # `repr` may be the submission's code.
        text = repr(value)
    return text if len(text) <= _MAX_VALUE_LENGTH else f"{text[:_MAX_VALUE_LENGTH]} ..."


def format_variables(variables: Mapping[str, Any]) -> str:
    return "\n".join(
        f"{name} = {format_test_value(value).replace('\n', '\n' + ' ' * (len(name) + 3))}"
        for name, value in variables.items()
    )
