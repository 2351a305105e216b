"""`mlquiz flags`: the questions that were hidden during practice."""

import json
from collections.abc import Collection
from typing import Annotated

import typer

from mlquiz.cli.help import create_app, format_examples
from mlquiz.cli.learner_state import open_learner_state
from mlquiz.content.sanitize import print_sanitized
from mlquiz.errors import MlquizError, suggest_names

app = create_app()


@app.command(epilog=format_examples("flags", "flags --clear rss-from-table"))
def flags(
    clear: Annotated[
        list[str] | None,
        typer.Option("--clear", metavar="ID", help="Unflag this question; repeatable."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the flags as JSON.")] = False,
) -> None:
    """List the questions that you flagged, or unflag one."""
    with open_learner_state(create=False) as learner:
        cleared = sorted({_find_flagged_uid(name, learner.get_flags()) for name in clear or ()})
        for uid in cleared:
            learner.set_flag(uid, is_hidden=False)
        remaining = sorted(learner.get_flags().items())

    if as_json:
        rows = [{"question": uid, "day": flag.day, "note": flag.note} for uid, flag in remaining]
        print(json.dumps(rows, indent=2))
        return
    if cleared:
        lines = [f"{uid} is back in practice." for uid in cleared]
    elif remaining:
        lines = [f"{flag.day}  {uid}  {flag.note}".rstrip() for uid, flag in remaining]
        lines += ["", "`mlquiz show ID` prints one; `mlquiz flags --clear ID` brings it back."]
    else:
        lines = ["No question is flagged. A flag, set during practice, hides a question from it."]
    print_sanitized("\n".join(lines))


def _find_flagged_uid(name: str, flagged_uids: Collection[str]) -> str:
    if name in flagged_uids:
        return name
    matches = [uid for uid in flagged_uids if uid.partition("/")[2] == name]
    if not matches:
        raise MlquizError(
            f"no flagged question has the id '{name}'", suggest_names(name, flagged_uids)
        )
    if len(matches) > 1:
        raise MlquizError(
            f"'{name}' is flagged in several courses", f"Name one of {', '.join(sorted(matches))}."
        )
    return matches[0]
