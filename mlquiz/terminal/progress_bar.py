"""Reports the progress of a long-running task on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

lazy from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

lazy from mlquiz.terminal.rendering.console import make_console

_LOG_INTERVAL_SECONDS = 10


@contextmanager
def show_progress(title: str, total: int) -> Iterator[Callable[[], None]]:
    """Yield a callback for each completed step: it updates a bar, or logs if there is no TTY."""
    if not sys.stderr.isatty():
        yield _create_progress_logger(title, total)
        return
    columns = title, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    with Progress(*columns, console=make_console(stderr=True), transient=True) as bar:
        task = bar.add_task(title, total=total)
        yield lambda: bar.advance(task)


def _create_progress_logger(title: str, total: int) -> Callable[[], None]:
    completed_count, last_log_time = 0, time.monotonic()

    def record_step() -> None:
        nonlocal completed_count, last_log_time
        completed_count += 1
        if time.monotonic() - last_log_time >= _LOG_INTERVAL_SECONDS:
            last_log_time = time.monotonic()
            print(f"{title}: {completed_count} of {total}", file=sys.stderr, flush=True)

    return record_step
