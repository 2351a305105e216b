"""A thread-safe pool of worker processes, which are started on demand."""

import os
import pickle
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Self

import mlquiz
from mlquiz.errors import MlquizError
from mlquiz.execution import sandbox
from mlquiz.execution.requests import (
    FILE_SETUP,
    CodeStep,
    ExecutionRequest,
    ExecutionResult,
    Executor,
)
from mlquiz.processes import START_METHOD

DEFAULT_TIMEOUT_SECONDS = 10.0
_INHERITED_VARIABLES = ("SYSTEMROOT", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
_THREADED_LIBRARIES = ("OMP", "OPENBLAS", "MKL", "BLIS")


def _build_worker_environment() -> dict[str, str]:
    """Exclude the user's environment variables, except those required to load the libraries."""
    package_parent = str(Path(mlquiz.__file__).parent.parent)
    return {
        **{name: os.environ[name] for name in _INHERITED_VARIABLES if name in os.environ},
        **{f"{library}_NUM_THREADS": "1" for library in _THREADED_LIBRARIES},
        "VECLIB_MAXIMUM_THREADS": "1",
        "JOBLIB_MULTIPROCESSING": "0",
        "LOKY_MAX_CPU_COUNT": "1",
        "PYTHONHASHSEED": "0",
        "PYTHONPATH": os.pathsep.join([*sandbox.list_package_directories(), package_parent]),
        "PATH": os.defpath,
    }


class _WorkerProcess:
    def __init__(self, time_limit: float) -> None:
        mode = "sandboxed" if sandbox.is_available() else "unsandboxed"
        self._stderr_file = tempfile.TemporaryFile()  # noqa: SIM115
        self._process = subprocess.Popen(
            [
                sys.executable,
                "-P",
                "-m",
                "mlquiz.execution.worker",
                START_METHOD,
                mode,
                str(time_limit),
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._stderr_file,
            env=_build_worker_environment(),
            cwd=Path(sys.executable).anchor,
            start_new_session=True,  # No controlling terminal, so Ctrl-C sends it no SIGINT.
        )

    def run_request(self, request: ExecutionRequest) -> list[ExecutionResult]:
        request_stream, response_stream = self._process.stdin, self._process.stdout
        assert request_stream and response_stream
        try:
            pickle.dump(request, request_stream)
            request_stream.flush()
            results: list[ExecutionResult] = pickle.load(response_stream)
        except OSError, EOFError, pickle.UnpicklingError:
            self._stderr_file.seek(0)
            stderr_lines = self._stderr_file.read().decode(errors="replace").split("\n")
            error_lines = [line for line in stderr_lines if line[:1].isalpha() and "Error" in line]
            reason = error_lines[0] if error_lines else "it was killed"
            raise MlquizError(
                f"a worker process terminated: {reason}",
                "Check that numpy and scikit-learn are importable, and that memory is available.",
            ) from None
        return results

    def kill_process_group(self) -> None:
        with suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
        with suppress(OSError), self._stderr_file, self._process:
            pass  # Popen.__exit__ closes the pipes and waits for the process.


class WorkerPool:
    def __init__(self, time_limit: float = DEFAULT_TIMEOUT_SECONDS) -> None:
        self._time_limit = time_limit
        self._idle_workers: SimpleQueue[_WorkerProcess] = SimpleQueue()
        self._workers: list[_WorkerProcess] = []
        self._is_closed = False

    def create_executor(self, setup: str) -> Executor:
        """Return an executor that prepends a bank's `setup` code to each request."""
        setup_step = CodeStep(FILE_SETUP, setup, "setup")
        return lambda request: self._run_request(
            replace(request, steps=(setup_step, *request.steps))
        )

    def _run_request(self, request: ExecutionRequest) -> list[ExecutionResult]:
        if self._is_closed:
            raise MlquizError("verification was cancelled: the worker pool is closed")
        try:
            worker = self._idle_workers.get_nowait()
        except Empty:
            worker = _WorkerProcess(self._time_limit)
            self._workers.append(worker)
        results = worker.run_request(request)
        self._idle_workers.put(worker)
        return results

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._is_closed = True
        while self._workers:
            self._workers.pop().kill_process_group()
