"""`mlquiz grade`: grades a response without recording it."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer

from mlquiz.cli.help import create_app, format_examples
from mlquiz.cli.selection import Banks, check_variant_index, find_one_question, select_questions
from mlquiz.cli.session_options import Trust
from mlquiz.content.wording import format_part_label, pluralize_count
from mlquiz.errors import MlquizError
from mlquiz.file_formats import serialize_number
from mlquiz.files import decode_text
lazy from mlquiz.bank.catalog import Catalog
lazy from mlquiz.bank.metadata import QuestionMetadata
lazy from mlquiz.content.sanitize import print_sanitized
lazy from mlquiz.interactions.base import ResponseFormatError
lazy from mlquiz.interactions.self_assessed import SelfAssessedInteraction, SelfAssessment
lazy from mlquiz.questions.response import GradedResponse, Response, grade_variant, strip_guess_mark
lazy from mlquiz.questions.variant import Part, Variant
lazy from mlquiz.terminal.rendering.console import make_console
lazy from mlquiz.terminal.rendering.renderables import print_renderables
lazy from mlquiz.terminal.views.feedback import render_grade
lazy from mlquiz.verification.interactive import InteractiveRunner

app = create_app()

_EXIT_INCORRECT, _EXIT_NOT_GRADED = 1, 2


@app.command(
    epilog=format_examples(
        "grade ridge-on-singular-design true",
        "grade screening-recall 3/4 --variant 7 --bank week1.yaml --json",
        "grade two-part-exercise 0.5 true --bank week1.yaml",
        "grade write-softmax --file softmax.py",
    ),
    # A negative number is a response, although it starts like an option.
    context_settings={"ignore_unknown_options": True},
)
def grade(
    question_id: Annotated[str, typer.Argument(metavar="ID", help="An id, or course/id.")],
    texts: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="RESPONSE", help="One for each part. Letters name options in written order."
        ),
    ] = None,
    files: Annotated[
        list[Path] | None,
        typer.Option(
            "--file",
            metavar="FILE",
            help="Test this code: a solution, or a whole fixed listing. One for each code part.",
        ),
    ] = None,
    variant_index: Annotated[
        int, typer.Option("--variant", metavar="N", min=0, help="Which twin or draw, from 0.")
    ] = 0,
    bank: Banks = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    trust: Trust = False,
) -> None:
    """Grade a response without recording it. Exits with 0 for full marks, 1 for less, else 2."""
    if not (texts or files):
        raise typer.BadParameter("give either a RESPONSE or --file")
    if unknown := next((text for text in texts or () if text.startswith("--")), None):
        raise typer.BadParameter(f"there is no option {unknown}")
    try:
        catalog, question = _find_question(question_id, bank)
        variant = catalog.load_variant(question, check_variant_index(question, variant_index))
        if texts:
            variant = variant.remove_steps()
        response = _build_response(variant, texts or [], files or [])
        if files:
            with InteractiveRunner(catalog) as runner:
                runner.require_consent(question, trust)
                graded = grade_variant(variant, response, runner.create_context(question))
        else:
            graded = grade_variant(variant, response)
    except MlquizError as error:
        _exit_not_graded(f"{error.message}\n{error.remedy}")
    except OSError as error:
        _exit_not_graded(f"{error.filename}: {error.strerror}")
    if as_json:
        print(json.dumps(_serialize_grade(graded), indent=2))
    else:
        print_renderables(make_console(), render_grade(graded))
    if not graded.is_correct:
        raise typer.Exit(_EXIT_INCORRECT)


def _exit_not_graded(message: str) -> NoReturn:
    """Other commands exit with 1 on an error, which here would mean an incorrect response."""
    print_sanitized(f"error: {message}".rstrip(), sys.stderr)
    raise typer.Exit(_EXIT_NOT_GRADED)


def _find_question(question_id: str, bank: list[Path] | None) -> tuple[Catalog, QuestionMetadata]:
    catalog, available = select_questions(bank, None, None, None, None)
    question = find_one_question(question_id, available, catalog.entries)
    if question.is_self_assessed:
        raise MlquizError(
            f"{question.id} is self-assessed, so it cannot be graded",
            f"`mlquiz show {question.id}` prints its model answer.",
        )
    return catalog, question


def _build_response(variant: Variant, texts: list[str], files: list[Path]) -> Response:
    """Assign `files` to the parts that take code, and `texts` to the others, both in order."""
    is_multipart = len(variant.parts) > 1
    if files and not is_multipart and texts:
        raise typer.BadParameter("give either a RESPONSE or --file")
    # Alone, a `code_bug` takes either a line number or a file.
    takes_file = [
        part.interaction.needs_executor
        or bool(files and not is_multipart and part.interaction.get_code_task())
        for part in variant.parts
    ]
    file_count = sum(takes_file)
    if files and not file_count:
        raise MlquizError(
            f"{variant.id} has no tests for code", "Give a RESPONSE instead of --file."
        )
    if len(files) != file_count:
        subject = pluralize_count(file_count, "part") + " of " if is_multipart else ""
        raise MlquizError(
            f"the response to {subject}{variant.id} is code",
            "Give one --file for each such part." if is_multipart else "Give it with --file.",
        )
    if len(texts) != len(variant.parts) - file_count:
        expected = pluralize_count(len(variant.parts) - file_count, "response")
        raise MlquizError(
            f"{variant.id} takes {expected}, not {len(texts)}",
            "Put a response that has spaces in quotes."
            + (" For a blank part, give ''." if is_multipart else ""),
        )
    remaining_texts, remaining_files = iter(texts), iter(files)
    values = []
    for index, part in enumerate(variant.parts):
        if takes_file[index]:
            values.append(_read_source(part, next(remaining_files)))
        else:
            label = format_part_label(index) if is_multipart else ""
            values.append(_parse_text(part, next(remaining_texts), label))
    return Response(tuple(values))


def _parse_text(part: Part, text: str, part_label: str) -> Any:
    """`part_label` is empty in a question with one part, whose response cannot be blank."""
    interaction, prefix = part.interaction, f"in part {part_label}, " if part_label else ""
    if part_label and not text.strip():
        return None
    if isinstance(interaction, SelfAssessedInteraction):
        if (assessment := text.strip().lower()) not in ("y", "yes", "n", "no"):
            raise MlquizError(
                f"part {part_label} is self-assessed, so its text cannot be graded",
                "Give y for full marks, or n for none.",
            )
        return SelfAssessment("", is_recalled=assessment[0] == "y")
    try:
        return interaction.parse_response(strip_guess_mark(text)[0])
    except ResponseFormatError as error:
        message = f"{prefix}'{text[:80]}' cannot be read. {error.message}"
        raise MlquizError(message, f"Give {interaction.get_input_spec().help_text}.") from None


def _read_source(part: Part, file: Path) -> Any:
    task = part.interaction.get_code_task()
    assert task is not None
    return task.build_response(None, decode_text(file.read_bytes(), file))


def _serialize_grade(graded: GradedResponse) -> dict[str, Any]:
    return {
        "score": serialize_number(graded.score),
        "out_of": serialize_number(graded.variant.max_score),
        "feedback": graded.feedback,
        "tests": [
            {
                "name": result.name,
                "passed": result.passed,
                "message": result.message,
                "details": {label.lower(): text for label, text in result.details},
            }
            for part in graded.parts
            for result in part.grade.test_results
        ],
    }
