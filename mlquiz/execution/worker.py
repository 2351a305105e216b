"""A long-lived process that reads requests from stdin and runs each in a new child process.

It never executes bank code or reads a bank, so a child inherits no answer key and no state.
"""

import json
import multiprocessing
import os
import pickle
import select
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from typing import Any

from mlquiz.execution.child import READY_MESSAGE, execute_request
from mlquiz.execution.preload import preload_imports
from mlquiz.execution.requests import (
    ExecutionFailure,
    ExecutionRequest,
    ExecutionResult,
    TracebackFrame,
)
from mlquiz.execution.sandbox import Sandbox

STARTUP_TIMEOUT_SECONDS = 120
MAX_LINE_BYTES = 2**24


class _LineReader:
    """Reads lines from a child's socket, with a timeout per line."""

    def __init__(self, connection: socket.socket, request_descriptor: int) -> None:
        self._connection = connection
        # Requests are sequential, so `request_descriptor` becomes readable only at EOF, when the
        # parent process has exited. On Windows, select() accepts only sockets.
        self._sources: list[Any] = [connection]
        if sys.platform != "win32":
            self._sources.append(request_descriptor)
        self._buffer = b""

    def read_line(self, timeout: float) -> bytes:
        """Raise TimeoutError after `timeout` seconds, and EOFError if the connection is lost."""
        deadline = time.monotonic() + timeout
        while b"\n" not in self._buffer:
            try:
                remaining_seconds = max(deadline - time.monotonic(), 0)
                readable = select.select(self._sources, [], [], remaining_seconds)[0]
                chunk = self._connection.recv(2**16) if self._connection in readable else b""
            except OSError as error:  # Includes ETIMEDOUT, which is not the code's timeout.
                raise EOFError(f"the connection failed: {error}") from error
            if not readable or time.monotonic() > deadline + 1:
                raise TimeoutError(f"no response within {timeout:.3g} s")
            if readable != [self._connection]:
                sys.exit(1)
            if not chunk:
                raise EOFError("the connection was closed")
            if len(self._buffer) > MAX_LINE_BYTES:
                raise EOFError(f"the output exceeds {MAX_LINE_BYTES} bytes")
            self._buffer += chunk
        line, _, self._buffer = self._buffer.partition(b"\n")
        return line


class Worker:
    def __init__(self, start_method: str, is_sandboxed: bool, timeout: float) -> None:
        self._context: Any = multiprocessing.get_context(start_method)
        self._uses_fork = start_method == "fork"
        self._sandbox = Sandbox() if is_sandboxed else None
        self._timeout = timeout
        self._request_stream = os.fdopen(os.dup(0), "rb")
        self._response_stream = os.fdopen(os.dup(1), "wb")
        null_descriptor = os.open(os.devnull, os.O_RDWR)
        os.dup2(null_descriptor, 0)
        os.dup2(null_descriptor, 1)

    def serve_requests(self) -> None:
        while self._request_stream.peek(1):
            request = pickle.load(self._request_stream)
            pickle.dump(self._run_request(request), self._response_stream)
            self._response_stream.flush()

    def _run_request(self, request: ExecutionRequest) -> list[ExecutionResult]:
        with ExitStack() as cleanup:
            try:
                child, reader = self._start_child(request, cleanup)
            except (OSError, EOFError) as error:
                # Never "timeout", even for a TimeoutError: that would satisfy `fails_by: timeout`.
                failure = ExecutionFailure("exit", f"the process failed to start: {error}")
                return [ExecutionResult(request.seeds[0], failure=failure)]
            return list(self._read_results(request, reader, child))

    def _start_child(
        self, request: ExecutionRequest, cleanup: ExitStack
    ) -> tuple[Any, _LineReader]:
        """Start a process for `request`, and wait until it is ready. `cleanup` kills it."""
        connection, child_connection = socket.socketpair()
        cleanup.enter_context(connection)
        descriptors = []
        with child_connection:
            if self._uses_fork:
                preload_imports(request)
                streams = (self._request_stream, self._response_stream, connection)
                descriptors = [stream.fileno() for stream in streams]
            child = self._context.Process(
                target=execute_request,
                args=(request, child_connection, descriptors, self._sandbox, not self._uses_fork),
            )
            child.start()
            cleanup.callback(_kill_process, child)
        reader = _LineReader(connection, self._request_stream.fileno())
        if (line := reader.read_line(STARTUP_TIMEOUT_SECONDS)) != READY_MESSAGE:
            raise ConnectionError(f"expected {READY_MESSAGE!r}, received {line[:80]!r}")
        return child, reader

    def _read_results(
        self, request: ExecutionRequest, reader: _LineReader, child: Any
    ) -> Iterator[ExecutionResult]:
        timeout = min(request.time_limit or self._timeout, self._timeout)
        for seed in request.seeds:
            try:
                line = reader.read_line(timeout)
                if not line and seed != request.seeds[0]:
                    return
                yield _parse_result(line)
            except TimeoutError:
                message = f"the code timed out after {timeout:.3g} s"
                yield ExecutionResult(seed, failure=ExecutionFailure("timeout", message))
                return
            except (EOFError, ValueError, TypeError, KeyError, AttributeError) as error:
                child.join(1)
                message = f"the process exited with status {child.exitcode} and no result"
                if child.exitcode is None:
                    message = f"the process returned no valid result: {error}"
                yield ExecutionResult(seed, failure=ExecutionFailure("exit", message))
                return


def _kill_process(process: Any) -> None:
    with suppress(OSError):  # Windows denies access to a process that is already exiting.
        process.kill()


def _parse_result(line: bytes) -> ExecutionResult:
    """Parse one result. Bank code can write `line`, so the format is JSON and not pickle."""
    fields = json.loads(line)
    if failure := fields.pop("failure", None):
        rule, message, exceptions, trace = failure
        frames = tuple(
            TracebackFrame(tuple(path), int(line_number), str(source))
            for path, line_number, source in trace
        )
        fields["failure"] = ExecutionFailure(rule, str(message), tuple(exceptions), frames)
    return ExecutionResult(**fields)


if __name__ == "__main__":
    Worker(sys.argv[1], sys.argv[2] == "sandboxed", float(sys.argv[3])).serve_requests()
    os._exit(0)  # Skips interpreter shutdown, which with scikit-learn is slower than most checks.
