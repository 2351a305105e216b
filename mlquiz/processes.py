"""Distributes the parsing of bank files over a process pool."""

import os
import signal
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
lazy from concurrent.futures import ProcessPoolExecutor
lazy from multiprocessing import get_context, parent_process
lazy from threading import Thread

lazy from mlquiz.cgroups import read_cpu_quota

type FileTask[Result] = Callable[[Path, bytes], Result]
BYTES_PER_PROCESS = 2**20  # Input per additional process. Less does not repay its start-up time.
# "fork" avoids importing every module again, but is unsafe on macOS.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"


def get_cpu_count() -> int:
    """Return the number of CPUs that the affinity mask and the cgroup quota allow."""
    cpu_count = os.process_cpu_count() or 1
    return min(cpu_count, read_cpu_quota() or cpu_count)


def map_with_cache[Result](
    files: Iterable[tuple[Path, bytes]],
    load_cached: FileTask[Result | None],
    job: FileTask[Result],
) -> list[Result]:
    """Return, for each (path, content) in order, the result of `load_cached` or else of `job`."""
    results, uncached_files = [], []
    for file in files:
        results.append(load_cached(*file))
        if results[-1] is None:
            uncached_files.append(file)
    computed_results = iter(map_in_processes(job, uncached_files))
    return [next(computed_results) if result is None else result for result in results]


def map_in_processes[Result](
    job: FileTask[Result], files: Sequence[tuple[Path, bytes]]
) -> list[Result]:
    total_bytes = sum(len(content) for _, content in files)
    worker_count = min(len(files), 1 + total_bytes // BYTES_PER_PROCESS)
    if worker_count > 1:  # Small inputs skip reading the cgroup files.
        worker_count = min(worker_count, get_cpu_count())
    if worker_count < 2:
        return [job(*file) for file in files]
    pool = ProcessPoolExecutor(worker_count, get_context(START_METHOD), _initialize_worker)
    try:
        return list(pool.map(job, *zip(*files, strict=True)))
    finally:
        pool.shutdown(cancel_futures=True)


def _initialize_worker() -> None:
    """Ignore SIGINT, which the parent process handles, and exit when the parent terminates."""

    def exit_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=exit_with_parent, daemon=True).start()
