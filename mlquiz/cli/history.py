"""`mlquiz history`: backs up and merges the event log."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from mlquiz.cli.help import create_app, format_examples
from mlquiz.cli.learner_state import open_learner_state
from mlquiz.cli.output import print_write_summary
from mlquiz.cli.output_files import ForceOption, check_output_path
from mlquiz.content.wording import pluralize_count
from mlquiz.files import get_history_path, write_file_atomically
lazy from mlquiz.history.store import EventStore
lazy from mlquiz.history.transfer import format_export, is_contained_in, parse_export

app = create_app(
    no_args_is_help=True,
    help="Back up your progress, or merge it between machines.",
    epilog=format_examples("history export laptop.jsonl", "history import laptop.jsonl"),
)

FileArgument = Annotated[Path, typer.Argument(metavar="FILE", help="A JSON Lines file.")]


@app.command("export", epilog=format_examples("history export laptop.jsonl"))
def export_history(file: FileArgument, force: ForceOption = False) -> None:
    """Write every answer, undo, flag and exam result to a file."""
    with EventStore(get_history_path() if get_history_path().exists() else None) as store:
        check_output_path(
            file,
            force=force,
            is_replaceable=partial(is_contained_in, store),
            reason=", and holds data that this history lacks (see `mlquiz history import`)",
        )
        content, counts = format_export(store)
        unfinished_count = len(store.get_exam_attempts())
    write_file_atomically(file, content)
    events, answers = (
        pluralize_count(counts.total(), "event"),
        pluralize_count(counts["answer"], "answer"),
    )
    summary = f"Wrote {events} ({answers}) to {file}."
    if unfinished_count:
        summary += (
            f"\nNot included: {pluralize_count(unfinished_count, 'unfinished exam')}. "
            "An exam's answers become events when you hand it in (`mlquiz exam --resume`)."
        )
    print_write_summary(summary, file)


@app.command("import", epilog=format_examples("history import laptop.jsonl"))
def import_history(file: FileArgument) -> None:
    """Merge an exported file into this history. Doing it twice changes nothing."""
    events, cards = parse_export(file.read_bytes(), file)
    with open_learner_state() as learner:
        added_count = learner.store.add_events(events, cards, "the import")
    added = pluralize_count(added_count, "event")
    print(f"Added {added}; already here: {len(events) - added_count:,}.")
