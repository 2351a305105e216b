"""`mlquiz import`: another tool's questions as a bank."""

import os
import shlex
import subprocess
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from mlquiz.cli.help import create_app, format_examples
from mlquiz.cli.output_files import ForceOption, check_bank_suffix, check_output_path
from mlquiz.content.wording import pluralize_count
from mlquiz.errors import MlquizError, suggest_names
from mlquiz.file_formats import infer_format
from mlquiz.files import write_file_atomically
from mlquiz.importers import registry
lazy from mlquiz.content.sanitize import print_sanitized
lazy from mlquiz.importers.bank_builder import build_bank
lazy from mlquiz.importers.fields import make_slug
lazy from mlquiz.importers.source import COLUMN_ROLES, ColumnMappingError, Source

app = create_app()


class KeyStyle(StrEnum):
    LETTER = "letter"
    TEXT = "text"
    FROM_0 = "from-0"
    FROM_1 = "from-1"


def _validate_encoding(encoding: str | None) -> str | None:
    if encoding is not None:
        try:
            "a".encode(encoding)
        except LookupError, UnicodeError:
            message = f"'{encoding}' is not a text encoding such as utf-8, cp1251 or shift_jis"
            raise typer.BadParameter(message) from None
    return encoding


@app.command(
    epilog=format_examples(
        "import week3.gift -o week3.yaml",
        "import questions.xlsx -o svm.yaml --course ml101 --topic svm",
        "import q.csv -o q.yaml --column prompt=Pregunta --column answer=2",
        "import notes.txt --from anki -o notes.yaml",
    )
)
def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The questions to import.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="BANK", help="The YAML file to write.")
    ],
    format_name: Annotated[
        str | None,
        typer.Option(
            "--from",
            metavar="FORMAT",
            help=f"{', '.join(registry.READERS)}. Default: what the extension says.",
        ),
    ] = None,
    course: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Progress is kept under it. Default: FILE's name."),
    ] = None,
    topic: Annotated[
        str | None, typer.Option(metavar="NAME", help="Such as rl/td. Default: FILE's name.")
    ] = None,
    key: Annotated[
        KeyStyle | None,
        typer.Option(case_sensitive=False, help="How a table's keys name their options."),
    ] = None,
    column_arguments: Annotated[
        list[str] | None,
        typer.Option(
            "--column",
            metavar="ROLE=COLUMN",
            help="A table's column, by heading or by number from 1. Roles: prompt, answer, "
            "option, explanation, id, tags. Repeatable.",
        ),
    ] = None,
    encoding: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            callback=_validate_encoding,
            help="Such as cp1251. Default: UTF-8, UTF-16 with a BOM, or Windows-1252.",
        ),
    ] = None,
    force: ForceOption = False,
) -> None:
    """Make a bank from a spreadsheet, Moodle, GIFT, Aiken or Anki."""
    source = Source(file, file.read_bytes(), key, encoding, _parse_columns(column_arguments or []))
    reader_name = _resolve_format(file, format_name)
    for flag, value in (("--key", key), ("--column", column_arguments)):
        if value and reader_name != "table":
            raise typer.BadParameter("it applies only to tables", param_hint=flag)
    check_bank_suffix(output, "--output")
    check_output_path(output, force=force, input_paths=[file], is_bank=True)
    default_name = make_slug(file.name.partition(".")[0]) or "imported"
    course_slug = make_slug(course or "") or default_name
    topic_slug = "/".join(filter(None, map(make_slug, (topic or "").split("/")))) or default_name
    try:
        imported = build_bank(
            registry.load_reader(reader_name)(source), course_slug, topic_slug, output
        )
    except ColumnMappingError as error:
        options = {"-o": output, "--from": format_name, "--course": course, "--topic": topic}
        options |= {"--key": key, "--encoding": encoding}
        command = _format_command(file, options, error.suggested_columns, force)
        raise MlquizError(error.message, f"{error.remedy}\n  {command}") from None
    finally:  # An incorrect encoding can be the cause of a reader's error.
        for message in source.notices:
            print_sanitized(f"{file}: warning: {message}", sys.stderr)

    for diagnostic in imported.diagnostics:
        sheet = f"[{diagnostic.location.sheet}]" if diagnostic.location.sheet else ""
        line = f"{file}{sheet}:{diagnostic.location.line}: {diagnostic.kind}: {diagnostic.message}"
        print_sanitized(" ".join(line.split("\n")), sys.stderr)
    if not imported.questions:
        raise MlquizError(
            f"no question could be imported from {file}, read as {reader_name}",
            "Fix the problems listed above, or name another format with --from."
            if imported.diagnostics
            else "Check that it holds questions, or name another format with --from.",
        )
    write_file_atomically(output, imported.text.encode())
    type_counts = Counter(question["type"] for question in imported.questions).most_common()
    skipped_count = sum(diagnostic.kind == "skipped" for diagnostic in imported.diagnostics)
    summary = (
        f"Imported {pluralize_count(len(imported.questions), 'question')} "
        f"({', '.join(f'{count} {name}' for name, count in type_counts)}) into {output}"
        f"{f'; skipped {skipped_count}' if skipped_count else ''}.\n"
        f"Try it: mlquiz practice --bank {output}"
    )
    print_sanitized(summary)


def _parse_columns(arguments: list[str]) -> tuple[tuple[str, str], ...]:
    """Split each `--column` argument into its role and its heading or number."""
    columns: list[tuple[str, str]] = []
    for argument in arguments:
        role, _, selector = (part.strip() for part in argument.partition("="))
        role = role.lower()
        if not selector:
            problem = f"'{argument}' is not ROLE=COLUMN, as in prompt=Pregunta or prompt=1"
        elif role not in COLUMN_ROLES:
            problem = f"there is no role '{role}'. {suggest_names(role, COLUMN_ROLES)}"
        elif not selector.strip("0"):
            problem = f"columns count from 1, so '{argument}' selects none"
        elif role in ("prompt", "answer", "id") and role in dict(columns):
            problem = f"the role '{role}' takes only one column"
        else:
            columns.append((role, selector))
            continue
        raise typer.BadParameter(problem, param_hint="--column")
    return tuple(columns)


def _format_command(
    file: Path, options: Mapping[str, object], columns: Sequence[tuple[str, str]], force: bool
) -> str:
    """Return an import command with `columns`, quoted for this platform's shell."""
    arguments = ["mlquiz", "import", str(file)]
    for flag, value in options.items():
        arguments += [flag, str(value)] if value else []
    for role, selector in columns:
        arguments += ["--column", f"{role}={selector}"]
    arguments += ["--force"] if force else []
    return subprocess.list2cmdline(arguments) if os.name == "nt" else shlex.join(arguments)


def _resolve_format(file: Path, format_name: str | None) -> str:
    name = format_name.lower() if format_name else infer_format(file, registry.READERS)
    if name is None:
        message = f"the name {file.name} does not identify a format. "
        if file.suffix.lower() in (".apkg", ".colpkg"):
            message = "first export the deck from Anki as Notes in Plain Text. "
        raise typer.BadParameter(message + suggest_names("", registry.READERS), param_hint="--from")
    if name not in registry.READERS:
        message = f"there is no format '{name}'. {suggest_names(name, registry.READERS)}"
        raise typer.BadParameter(message, param_hint="--from")
    return name
