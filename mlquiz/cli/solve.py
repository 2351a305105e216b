"""`mlquiz solve`."""

from pathlib import Path
from random import Random
from typing import Annotated
lazy from dataclasses import replace

import typer
lazy from rich.console import Console

from mlquiz.cli.help import create_app, format_examples
from mlquiz.cli.learner_state import open_learner_state
from mlquiz.cli.selection import (
    Banks,
    Difficulties,
    Tags,
    Topics,
    exclude_ungradable,
    find_one_question,
    format_bank_options,
    select_questions,
)
from mlquiz.cli.session_options import Trust
from mlquiz.errors import MlquizError
from mlquiz.terminal.signals import defer_signals
lazy from mlquiz.bank.catalog import Catalog
lazy from mlquiz.bank.metadata import QuestionMetadata
lazy from mlquiz.content.sanitize import print_sanitized
lazy from mlquiz.questions.response import GradedResponse, build_blank_response, grade_variant
lazy from mlquiz.questions.variant import Variant
lazy from mlquiz.scheduling.learner_state import LearnerState
lazy from mlquiz.sessions.practice import PracticeSession
lazy from mlquiz.sessions.recording import record_answer
lazy from mlquiz.terminal.controllers.solve import SolveController
lazy from mlquiz.terminal.inputs.draft_files import archive_file
lazy from mlquiz.terminal.rendering.console import make_console
lazy from mlquiz.terminal.rendering.renderables import BLANK, print_renderables
lazy from mlquiz.terminal.views.feedback import render_review
lazy from mlquiz.verification.interactive import InteractiveRunner

app = create_app()


@app.command(epilog=format_examples("solve write-softmax", "solve --topic attention"))
def solve(
    question_id: Annotated[
        str | None,
        typer.Argument(metavar="ID", help="An exercise. Default: the next one that is due."),
    ] = None,
    bank: Banks = None,
    topic: Topics = None,
    tag: Tags = None,
    difficulty: Difficulties = None,
    trust: Trust = False,
) -> None:
    """Write code in your own editor, tested at every save of ID.py."""
    catalog, questions = select_questions(
        bank, topic, None if question_id else ["code"], tag, difficulty
    )
    with open_learner_state() as learner, InteractiveRunner(catalog) as runner:
        question = _select_exercise(question_id, catalog, questions, learner)
        runner.require_consent(question, trust)
        context, variant = runner.create_context(question), catalog.load_variant(question, 0)
        runner.start_warm_up(question)
        path, console, start_time = Path(f"{question.id}.py"), make_console(), learner.clock()
        controller = SolveController(variant, path, context, console)
        with defer_signals() as signal_state:
            controller.show_question()
            was_solved = any(answer.is_correct for answer in learner.get_answers(question.uid))
            _prepare_file(controller, path, was_solved)
            if not controller.last_try:
                controller.watch_file()
        if graded := _get_final_response(controller, variant):
            seconds = (learner.clock() - start_time).total_seconds()
            record_answer(learner, question, catalog.load_variant, graded, "practice", seconds)
        # Printed before the worker is stopped, which takes up to 100 ms with PyTorch.
        if graded and (graded.is_correct or controller.has_given_up):
            _print_verdict(console, graded)
        else:
            outcome = "Recorded as a miss" if graded else "Nothing was recorded"
            command = f"mlquiz solve {question_id or question.id}{format_bank_options(bank)}"
            print_sanitized(f"\n{outcome}, and {path} is kept. To go on:\n{command}")
    signal_state.exit_if_signalled()
    if not (graded and graded.is_correct):
        raise typer.Exit(1)


def _select_exercise(
    question_id: str | None,
    catalog: Catalog,
    questions: list[QuestionMetadata],
    learner: LearnerState,
) -> QuestionMetadata:
    if question_id:
        question = find_one_question(question_id, questions, catalog.entries)
        if question.type != "code":
            raise MlquizError(
                f"{question.id} is a {question.type} question, not a coding exercise",
                "`mlquiz list --type code` lists the exercises.",
            )
        return question
    questions = exclude_ungradable(catalog, questions)
    session = PracticeSession(questions, catalog.load_variant, learner, Random())
    if attempt := session.get_next_attempt():
        return attempt.question
    print_sanitized("No coding exercise is due. `mlquiz solve ID` opens any of them.")
    raise typer.Exit


def _prepare_file(controller: SolveController, path: Path, was_solved: bool) -> None:
    """A file that passes is an earlier solution if `was_solved`, and otherwise a new one."""
    if path.exists() and path.stat().st_size:
        graded = controller.grade_file()
        if not (graded and graded.is_correct):
            print_sanitized(f"Going on with {path}.")
            if graded:
                controller.show_tests(graded, "As you left it")
            return
        if not was_solved:
            controller.last_try = graded
            return
        print_sanitized(f"Your earlier solution is now {archive_file(path)}.")
    controller.write_starter()


def _get_final_response(controller: SolveController, variant: Variant) -> GradedResponse | None:
    graded = controller.last_try
    if graded is None and controller.has_given_up:
        graded = grade_variant(variant, build_blank_response(variant))
    return graded and graded._replace(
        response=replace(graded.response, hint_count=controller.hint_count)
    )


def _print_verdict(console: Console, graded: GradedResponse) -> None:
    body, verdict_index = render_review(graded)
    print_renderables(console, [BLANK, *body[verdict_index + 1 :]])
