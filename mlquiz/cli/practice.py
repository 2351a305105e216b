"""`mlquiz practice`."""

from contextlib import ExitStack
from functools import cache
from random import Random
from typing import Annotated

import typer

from mlquiz.cli.help import create_app, format_examples
from mlquiz.cli.learner_state import ExamDateOption, open_learner_state, save_exam_date
from mlquiz.cli.selection import (
    Banks,
    Difficulties,
    Tags,
    Topics,
    Types,
    exclude_ungradable,
    format_bank_options,
    select_questions,
)
from mlquiz.cli.session_options import Plain, Seed
from mlquiz.terminal.signals import defer_signals
lazy from mlquiz.sessions.practice import PracticeSession
lazy from mlquiz.terminal.controllers.code_actions import CodeServices
lazy from mlquiz.terminal.controllers.practice import PracticeController
lazy from mlquiz.terminal.frontends.factory import create_session_console, open_frontend
lazy from mlquiz.terminal.rendering.renderables import SafeText, print_renderables
lazy from mlquiz.terminal.views.summary import render_summary
lazy from mlquiz.verification.interactive import InteractiveRunner

app = create_app()


@app.command(
    epilog=format_examples(
        "practice",
        "practice --topic rl -n 10",
        "practice --mistakes",
        "practice --exam-date 2030-06-14",
    )
)
def practice(
    bank: Banks = None,
    topic: Topics = None,
    question_type: Types = None,
    tag: Tags = None,
    difficulty: Difficulties = None,
    answer_limit: Annotated[
        int | None,
        typer.Option("-n", min=1, metavar="N", help="Stop after N answers, repeats included."),
    ] = None,
    seed: Seed = None,
    mistakes: Annotated[
        bool, typer.Option("--mistakes", help="Drill recent errors, confident ones first.")
    ] = False,
    exam_date: ExamDateOption = None,
    plain: Plain = False,
    trust: Annotated[
        bool,
        typer.Option("--trust", help="Do not ask before running unconfined code."),
    ] = False,
) -> None:
    """Answer questions, due ones first, and see each one explained."""
    catalog, questions = select_questions(bank, topic, question_type, tag, difficulty)
    questions = exclude_ungradable(catalog, questions)
    console = create_session_console(plain)
    with open_learner_state() as learner, ExitStack() as exit_stack:

        @cache
        def get_runner() -> InteractiveRunner:
            return exit_stack.enter_context(InteractiveRunner(catalog))

        save_exam_date(learner, exam_date)
        session = PracticeSession(
            questions, catalog.load_variant, learner, Random(seed), answer_limit, mistakes
        )
        if not session.get_next_attempt():
            print_renderables(console, [SafeText(session.introduction)])
            return
        services = CodeServices(catalog.load_experiment, get_runner, Random(seed), trust)
        with defer_signals() as signal_state, open_frontend(console, plain) as frontend:
            PracticeController(session, frontend, services).run_session()
        print_renderables(
            console, render_summary(session.build_summary(), format_bank_options(bank))
        )
    signal_state.exit_if_signalled()
