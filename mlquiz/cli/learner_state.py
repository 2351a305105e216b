"""Opens the learner's history, with a cached snapshot that avoids replaying it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from mlquiz.cli.clock import get_current_time
from mlquiz.errors import MlquizError
from mlquiz.files import get_history_path
lazy from mlquiz.bank import cache
lazy from mlquiz.history.store import EventStore
lazy from mlquiz.scheduling.learner_state import LearnerState

ExamDateOption = Annotated[
    str | None,
    typer.Option(
        "--exam-date",
        metavar="DATE",
        help="Plan for an exam on this day (YYYY-MM-DD). It is remembered; `none` clears it.",
    ),
]


@contextmanager
def open_learner_state(create: bool = True) -> Iterator[LearnerState]:
    """If `create` is False and there is no history file, use an in-memory store."""
    path = get_history_path()
    if not create and not path.exists():
        with EventStore() as store:
            yield LearnerState(store, get_current_time)
        return

    # Another release of the library may schedule differently.
    fsrs = find_spec("fsrs")
    fsrs_signature = _get_file_signature(Path(fsrs.origin)) if fsrs and fsrs.origin else None
    cache_entry = cache.load_entry("progress", str(path), fsrs_signature)
    checked_signature, snapshot = cache_entry or (None, None)
    # The integrity check reads the whole file, so it is skipped if the file is unmodified.
    is_modified = checked_signature is None or checked_signature != _get_file_signature(path)
    with EventStore(path, check_integrity=is_modified) as store:
        learner = LearnerState(store, get_current_time, snapshot)
        yield learner
        with suppress(MlquizError):  # Events are committed; the next start reports the error.
            signature = _get_file_signature(path)
            if signature != checked_signature:
                cache.store_entry(
                    "progress", str(path), fsrs_signature, (signature, learner.update_snapshot())
                )


def save_exam_date(learner: LearnerState, text: str | None) -> None:
    if text is None:
        return
    if text.strip().lower() == "none":
        learner.set_exam_date(None)
        return
    try:
        day = date.fromisoformat(text.strip())
    except ValueError:
        message = f"'{text}' is not a date. Write it as YYYY-MM-DD, or `none` to clear it."
        raise typer.BadParameter(message, param_hint="--exam-date") from None
    if day < learner.today:
        raise typer.BadParameter(f"{day} has passed.", param_hint="--exam-date")
    learner.set_exam_date(day)


def _get_file_signature(path: Path) -> tuple[int, int, int] | None:
    try:
        file_status = path.stat()
    except OSError:
        return None
    return file_status.st_size, file_status.st_mtime_ns, file_status.st_ctime_ns
