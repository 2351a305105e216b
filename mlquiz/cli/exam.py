"""`mlquiz exam`."""

from pathlib import Path
from random import Random
from typing import Annotated, Literal

import typer

from mlquiz.cli.help import create_app, format_examples
from mlquiz.cli.learner_state import open_learner_state
from mlquiz.cli.output_files import ForceOption
from mlquiz.cli.selection import (
    Banks,
    BlueprintOption,
    Difficulties,
    Tags,
    Topics,
    Types,
    exclude_ungradable,
    refuse_blueprint_conflicts,
    select_blueprint_questions,
    select_questions,
)
from mlquiz.cli.session_options import Plain, Seed, Trust
from mlquiz.errors import MlquizError
from mlquiz.terminal.signals import SignalState, defer_signals
lazy from mlquiz.cli.exam_report import check_report_directory, create_report_target, write_report
lazy from mlquiz.content.sanitize import print_sanitized
lazy from mlquiz.execution.pool import WorkerPool
lazy from mlquiz.history.exam_records import ReportTarget
lazy from mlquiz.sessions.blueprint import load_blueprint
lazy from mlquiz.sessions.exam import (
    ExamAttempt,
    ExamSettings,
    create_exam,
    load_unfinished_exams,
    start_exam,
)
lazy from mlquiz.sessions.scoring import MAX_EXAM_MINUTES, ExamResult, ScoringScheme
lazy from mlquiz.terminal.controllers.exam import ExamController
lazy from mlquiz.terminal.frontends.factory import create_session_console, open_frontend
lazy from mlquiz.terminal.rendering.renderables import (
    WARNING,
    SafeText,
    add_spacing,
    print_renderables,
)
lazy from mlquiz.terminal.views.exam import describe_rules, render_paused_notice, render_result

app = create_app()


def _check_minutes(minutes: float | None) -> float | None:
    if minutes is not None and not 0 < minutes <= MAX_EXAM_MINUTES:
        raise typer.BadParameter(f"give a number above 0, and at most {MAX_EXAM_MINUTES} (a week).")
    return minutes


@app.command(
    epilog=format_examples(
        "exam --timed",
        "exam --topic rl -n 10 --minutes 15 --marking negative",
        "exam --blueprint course-final",
        "exam --resume --report review.html",
    )
)
def exam(
    bank: Banks = None,
    topic: Topics = None,
    question_type: Types = None,
    tag: Tags = None,
    difficulty: Difficulties = None,
    blueprint_name: BlueprintOption = None,
    timed: Annotated[
        bool, typer.Option("--timed", help="Set a time limit that suits the questions.")
    ] = False,
    minutes: Annotated[
        float | None,
        typer.Option(
            "--minutes",
            metavar="N",
            callback=_check_minutes,
            help="Set this time limit, such as 7.5.",
        ),
    ] = None,
    question_count: Annotated[
        int | None, typer.Option("-n", min=1, metavar="N", help="How many questions. Default: 20.")
    ] = None,
    seed: Seed = None,
    marking: Annotated[
        Literal["plain", "negative", "confidence"] | None,
        typer.Option(
            "--marking",
            case_sensitive=False,
            help="What a wrong answer costs. Default: the blueprint's, or plain.",
        ),
    ] = None,
    resume: Annotated[
        bool,
        typer.Option("--resume", help="Resume the latest unfinished exam, with its own settings."),
    ] = False,
    report: Annotated[
        Path | None,
        typer.Option(
            "--report",
            metavar="FILE",
            help="Also write the result to a .json or .html file.",
        ),
    ] = None,
    force: ForceOption = False,
    plain: Plain = False,
    trust: Trust = False,
) -> None:
    """Sit a mock exam, with no feedback until you hand in."""
    if blueprint_name is not None:
        if resume:
            message = "a resumed exam keeps its own blueprint. Remove --blueprint or --resume."
            raise typer.BadParameter(message, param_hint="--blueprint")
        filters = {"--topic": topic, "--type": question_type, "--tag": tag}
        refuse_blueprint_conflicts({**filters, "--difficulty": difficulty, "-n": question_count})
    blueprint = None if blueprint_name is None else load_blueprint(blueprint_name)
    target = create_report_target(report, force) if report else None
    with open_learner_state(create=not resume) as learner:
        unfinished = load_unfinished_exams(learner)
        if resume:
            attempt = _resume_latest(unfinished, target)
            notice = f"Resuming the exam of {attempt.started_at:%d %b, %H:%M}."
            notice += "" if attempt.is_closed else f" {describe_rules(attempt)}"
        elif blueprint:
            rng = Random(seed)
            catalog, sections = select_blueprint_questions(blueprint, bank, rng, not trust)
            settings = ExamSettings(
                ScoringScheme(marking or blueprint.marking),
                timed,
                minutes or (None if timed else blueprint.minutes),
                target,
                blueprint.title,
                blueprint.instructions,
            )
            attempt = create_exam(sections, catalog.load_variant, learner, rng, settings)
            notice = describe_rules(attempt)
        else:
            catalog, questions = select_questions(bank, topic, question_type, tag, difficulty)
            questions = exclude_ungradable(catalog, questions, requires_sandbox=not trust)
            scheme, rng = ScoringScheme(marking or "plain"), Random(seed)
            attempt = start_exam(
                questions,
                catalog.load_variant,
                learner,
                rng,
                question_count,
                scheme,
                timed,
                minutes,
                target,
                includes_self_assessed=bool(question_type),  # Such a type is named explicitly.
            )
            notice = describe_rules(attempt)
        signal_state = _run_attempt(attempt, notice, unfinished, plain)
    signal_state.exit_if_signalled()


def _resume_latest(unfinished: list[ExamAttempt], target: ReportTarget | None) -> ExamAttempt:
    """Remove the newest attempt from `unfinished`, and return it."""
    if not unfinished:
        raise MlquizError("there is no unfinished exam", "Start one with `mlquiz exam`.")
    attempt = unfinished.pop(0)
    if target:
        attempt.set_report(target)
    elif attempt.report:
        check_report_directory(attempt.report)
    return attempt


def _describe_unfinished(unfinished: list[ExamAttempt], condition: str = "") -> str:
    if not unfinished:
        return ""
    others = f" (and {len(unfinished) - 1} more)" if len(unfinished) > 1 else ""
    return (
        f"Your unfinished exam of {unfinished[0].started_at:%d %b, %H:%M}{others} is kept: "
        f"`mlquiz exam --resume` opens it{condition}."
    )


def _submit_attempt(attempt: ExamAttempt) -> ExamResult:
    """If code cannot be tested, nothing is recorded, and the exam can be resumed."""
    if not attempt.has_code_responses:
        return attempt.submit_exam()
    print_sanitized("Testing your code...")
    with WorkerPool() as pool:
        try:
            return attempt.submit_exam(pool.create_executor)
        except MlquizError as error:
            remedy = f"{error.remedy} The exam is saved: `mlquiz exam --resume` opens it."
            raise MlquizError(error.message, remedy) from None


def _run_attempt(
    attempt: ExamAttempt, notice: str, unfinished: list[ExamAttempt], plain: bool
) -> SignalState:
    console, is_submitted = create_session_console(plain), False
    with defer_signals() as signal_state, open_frontend(console, plain) as frontend:
        reminder = _describe_unfinished(unfinished, " once this one is handed in")
        frontend.show_notice(f"{notice} {reminder}".strip())
        is_submitted = ExamController(attempt, frontend).run_exam()
    if not is_submitted:
        print_renderables(console, add_spacing(render_paused_notice(attempt)))
        return signal_state
    result = _submit_attempt(attempt)
    try:
        report_notice = write_report(result, attempt.report) if attempt.report else ""
    finally:  # The result is printed even if the report cannot be written.
        print_renderables(console, render_result(result))
    if report_notice:
        print_sanitized(f"\n{report_notice}")  # Not wrapped, so that a long path can be copied.
    if reminder := _describe_unfinished(unfinished):
        print_renderables(console, add_spacing(SafeText((reminder, WARNING))))
    return signal_state
