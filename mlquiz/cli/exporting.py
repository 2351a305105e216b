"""`mlquiz export`: the selected questions for an LMS, for Anki or on paper."""

import sys
import time
from functools import partial
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from mlquiz.cli.help import create_app, format_examples
from mlquiz.cli.output import print_write_summary
from mlquiz.cli.output_files import ForceOption, check_output_path
from mlquiz.cli.selection import (
    Banks,
    BlueprintOption,
    Difficulties,
    Tags,
    Topics,
    Types,
    refuse_blueprint_conflicts,
    select_questions,
)
from mlquiz.content.wording import pluralize_count
from mlquiz.errors import MlquizError, suggest_names
from mlquiz.exporters import registry
from mlquiz.file_formats import infer_format
from mlquiz.files import write_file_atomically
lazy from mlquiz.content.sanitize import print_sanitized, sanitize_text
lazy from mlquiz.exporters.checksum import has_valid_checksum
lazy from mlquiz.exporters.request import ExportRequest, ExportResult, PaperLayout, PaperSection
lazy from mlquiz.exporters.variant_selection import select_variant_groups
lazy from mlquiz.questions.variant import Evidence
lazy from mlquiz.sessions.blueprint import (
    Blueprint,
    SelectedSection,
    load_blueprint,
    select_sections,
)
lazy from mlquiz.sessions.sampling import sample_exam_questions
lazy from mlquiz.sessions.scoring import ScoringScheme

app = create_app()

_DEFAULT_VARIANT_COUNT = 5
_MAX_LISTED_FILES = 6


@app.command(
    "export",
    epilog=format_examples(
        "export --to moodle -o quiz.xml --bank week3.yaml",
        "export --to anki -o rl.apkg --topic rl",
        "export --to html -o exam.html -n 20 --versions 3 --seed 7",
        "export -o final.html --blueprint course-final",
    ),
)
def export_questions(
    output_path: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The file to write.")
    ],
    format_name: Annotated[
        str | None,
        typer.Option(
            "--to",
            metavar="FORMAT",
            help=f"{', '.join(registry.WRITERS)}. Default: what the extension says.",
        ),
    ] = None,
    question_count: Annotated[
        int | None,
        typer.Option(
            "-n", metavar="N", min=1, help="Pick this many questions, balanced as in an exam."
        ),
    ] = None,
    variant_count: Annotated[
        int | None,
        typer.Option(
            "--variants",
            metavar="N",
            min=1,
            help="How many variants of each drawn question. Default: 5.",
        ),
    ] = None,
    version_count: Annotated[
        int,
        typer.Option(
            "--versions", metavar="N", min=1, max=1000, help="For html: how many different papers."
        ),
    ] = 1,
    seed: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="Fixes every random choice. Default: 0, but fresh for a paper."
        ),
    ] = None,
    title: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Heads a paper or a Canvas quiz.")
    ] = None,
    blueprint_name: BlueprintOption = None,
    force: ForceOption = False,
    bank: Banks = None,
    topic: Topics = None,
    question_type: Types = None,
    tag: Tags = None,
    difficulty: Difficulties = None,
) -> None:
    """Write questions for Moodle, Canvas, Anki or a printed paper."""
    format_name = _resolve_format(output_path, format_name)
    is_paper = format_name in registry.PAPER_FORMATS
    if version_count > 1 and not is_paper:
        message = f"it applies only to --to {' or '.join(registry.PAPER_FORMATS)}"
        raise typer.BadParameter(message, param_hint="--versions")
    if seed is None:
        # With a fixed default, students could reproduce a paper from a public bank.
        seed = Random().randrange(10**6) if is_paper else 0
    blueprint = None
    if blueprint_name is not None:
        filters = {"--topic": topic, "--type": question_type, "--tag": tag}
        refuse_blueprint_conflicts({**filters, "--difficulty": difficulty, "-n": question_count})
        blueprint = load_blueprint(blueprint_name)
    catalog, entries = select_questions(bank, topic, question_type, tag, difficulty)
    layout = PaperLayout()
    if blueprint:
        sections = select_sections(blueprint, entries, Random(seed), catalog.entries)
        entries = [entry for section in sections for entry in section.questions]
        layout, title = _build_layout(blueprint, sections), title or blueprint.title
    if question_count:
        entries = sample_exam_questions(entries, question_count, Random(seed))
        if not entries:
            raise MlquizError("-n picks no open questions, and there are no others", "Drop -n.")
    titles = {catalog.get_title(entry) for entry in entries}
    courses = ", ".join(sorted({entry.course for entry in entries}))
    variant_count = variant_count or max(_DEFAULT_VARIANT_COUNT, version_count)
    request = ExportRequest(
        sanitize_text(title or (titles.pop() if len(titles) == 1 else "") or f"{courses} quiz"),
        select_variant_groups(catalog, entries, variant_count, seed),
        output_path,
        seed,
        version_count,
        time.time(),
        bank_times={entry.uid: catalog.get_path(entry).stat().st_mtime for entry in entries},
        layout=layout,
    )
    result = registry.load_writer(format_name)(request)
    input_paths = {*(bank or ()), *map(catalog.get_path, catalog.entries)}
    _write_files(result, input_paths | ({blueprint.path} if blueprint else set()), force)
    if blueprint and not is_paper:
        message = "only a paper has the sections, instructions, time and marking of a blueprint"
        result.add_warning(message, blueprint.path.name)

    for entry in entries:
        if entry.evidence == Evidence.UNVERIFIED:
            result.add_warning(
                "these keys may be wrong, since their checks have failed or not been run; "
                "run `mlquiz verify` before you use the export",
                entry.id,
            )
    warnings = result.format_warnings()
    if question_count and len(entries) < question_count:
        warnings.append(
            f"-n asks for {question_count} questions, but only {len(entries)} can be picked"
        )
    for warning in warnings:
        print_sanitized(f"warning: {warning}", sys.stderr)
    _print_summary(result, len(entries) - len(result.skipped_uids))


def _build_layout(blueprint: Blueprint, sections: list[SelectedSection]) -> PaperLayout:
    return PaperLayout(
        tuple(
            PaperSection(title, frozenset(question.uid for question in questions))
            for title, questions in sections
        ),
        blueprint.instructions,
        blueprint.minutes,
        ScoringScheme(blueprint.marking),
    )


def _resolve_format(output_path: Path, format_name: str | None) -> str:
    name = format_name.lower() if format_name else infer_format(output_path, registry.WRITERS)
    if name not in registry.WRITERS:
        message = f"there is no format '{name}'" if name else "say which format to write"
        suggestion = suggest_names(name or "", registry.WRITERS)
        raise typer.BadParameter(f"{message}. {suggestion}", param_hint="--to")
    return name


def _write_files(result: ExportResult, input_paths: set[Path], force: bool) -> None:
    """Change nothing unless every file may be written."""
    paths_by_target: dict[Path, Path] = {}
    for path, content in result.files.items():
        other_path = paths_by_target.setdefault(path.resolve(), path)
        if other_path != path:
            raise MlquizError(f"{other_path} and {path} are the same file", "Remove the link.")
        check_output_path(
            path,
            force=force,
            is_replaceable=partial(_is_replaceable, content),
            reason=", and may hold edits, a paper or a key that cannot be exported again",
            input_paths=input_paths,
        )
    result.save_state()
    for path, content in result.files.items():
        write_file_atomically(path, content)


def _is_replaceable(new_content: bytes, old_content: bytes) -> bool:
    return old_content == new_content or has_valid_checksum(old_content)


def _print_summary(result: ExportResult, question_count: int) -> None:
    paths = list(result.files)
    names = list(map(str, paths))
    if len(names) > _MAX_LISTED_FILES:
        names[2:-2] = ["..."]
    summary = f"Exported {pluralize_count(question_count, 'question')} to {', '.join(names)}."
    print_write_summary(f"{summary} {result.note}".rstrip(), paths[0])
