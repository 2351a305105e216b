"""Shows or reruns an experiment, and tests a learner's code. A session runs no other bank code."""

from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, Protocol

from rich.console import RenderableType

from mlquiz.bank.metadata import QuestionMetadata
from mlquiz.errors import MlquizError
from mlquiz.interactions.base import Grade, GradingContext, Interaction
from mlquiz.interactions.input_spec import InputSpec
from mlquiz.questions.variant import Evidence, Variant
from mlquiz.terminal.page import Frontend, Header, Page
from mlquiz.terminal.rendering.renderables import (
    BLANK,
    FAILURE,
    MUTED,
    SUCCESS,
    WARNING,
    SafeText,
    add_spacing,
)
from mlquiz.terminal.signals import allow_interrupt
from mlquiz.terminal.views.question import summarize_prompt
lazy from mlquiz.content.plain import render_plain_text
lazy from mlquiz.questions.experiment import Experiment
lazy from mlquiz.sessions.practice import QuestionAttempt
lazy from mlquiz.terminal.inputs.draft_files import archive_file, get_draft_path
lazy from mlquiz.terminal.inputs.editor import UNCHANGED_MESSAGE, edit_source
lazy from mlquiz.terminal.views.experiment import render_experiment
lazy from mlquiz.terminal.views.feedback import render_code_try

_CHECKED_EVIDENCE = (Evidence.COMPUTED, Evidence.TESTED)
_CONSENT_INPUT = InputSpec(
    "Run it?",
    "y to run it, n not to",
    legend=(("y", "run it"), ("n", "do not")),
    instant_keys=("y", "n"),
)
_CONSENT_WARNING = (
    "This runs Python from the question bank, and this system cannot confine it. The code could "
    "do anything that you can, so go on only if you trust the bank's author."
)


class CodeRunner(Protocol):
    def needs_consent(self, question: QuestionMetadata, /) -> bool: ...
    def rerun_experiment(
        self, question: QuestionMetadata, index: int, seed: int, /
    ) -> Experiment: ...
    def start_warm_up(self, question: QuestionMetadata, /) -> None: ...
    def create_context(self, question: QuestionMetadata, /) -> GradingContext: ...


class CodeServices(NamedTuple):
    load_experiment: Callable[[QuestionMetadata, int], Experiment | None]
    get_runner: Callable[[], CodeRunner]  # Slow to import, so it is created on first use.
    rng: Random
    is_trusted: bool


class CodeTry(NamedTuple):
    report: list[RenderableType]
    value: Any = None  # The response that holds the learner's source.
    grade: Grade | None = None  # None if nothing was run.

    @property
    def passed(self) -> bool:
        return bool(self.grade and self.grade.is_correct)


class CodeActionController:
    """Each action returns renderables to append to the page, also to report an error."""

    def __init__(self, frontend: Frontend, services: CodeServices) -> None:
        self._frontend, self._services = frontend, services
        self._trusted_files: set[str] = set()
        self._last_failures: dict[Path, str] = {}  # By draft file.

    def has_experiment(self, attempt: QuestionAttempt) -> bool:
        variant = attempt.variant
        if len(variant.parts) > 1:  # Its evidence is the weakest part's, which may have no check.
            return self._services.load_experiment(attempt.question, variant.index) is not None
        # The review of a coding exercise already lists its tests.
        return not variant.needs_executor and variant.evidence in _CHECKED_EVIDENCE

    def show_experiment(self, attempt: QuestionAttempt) -> list[RenderableType]:
        experiment = self._services.load_experiment(attempt.question, attempt.variant.index)
        return (
            render_experiment(experiment) if experiment else _render_error("It has no experiment.")
        )

    def rerun_experiment(self, attempt: QuestionAttempt) -> list[RenderableType]:
        seed = self._services.rng.randrange(1000, 1_000_000)
        try:
            runner = self._get_runner(attempt)
            with self._frontend.show_busy(f"Running it on seed {seed}..."), allow_interrupt():
                experiment = runner.rerun_experiment(attempt.question, attempt.variant.index, seed)
        except MlquizError as error:
            return _render_error(error.message, error.remedy)
        recorded = self._services.load_experiment(attempt.question, attempt.variant.index)
        comparison = _compare_verdicts(experiment, recorded) if recorded else None
        return render_experiment(experiment, f"Run just now, on seed {seed}", comparison)

    def start_warm_up(self, attempt: QuestionAttempt) -> None:
        self._services.get_runner().start_warm_up(attempt.question)

    def try_code(
        self, attempt: QuestionAttempt, interaction: Interaction[Any], previous_value: Any = None
    ) -> CodeTry:
        """Open the learner's draft in their editor, and grade what they save."""
        task, variant = interaction.get_code_task(), attempt.variant
        assert task
        original = task.listing.source
        path = get_draft_path(variant.id, variant.uid, original)
        try:
            runner = self._get_runner(attempt)
            context = runner.create_context(attempt.question)
            runner.start_warm_up(attempt.question)
            with self._frontend.release_terminal(), allow_interrupt():
                notes = [_summarize_task(variant, interaction), self._last_failures.pop(path, "")]
                source = edit_source(path, original, notes)
            if source.strip() == original.strip():
                return CodeTry(_render_error(UNCHANGED_MESSAGE))
            value = task.build_response(previous_value, source)
            with self._frontend.show_busy("Running your version..."), allow_interrupt():
                grade = interaction.grade_response(value, context)
            if grade.is_correct and path.exists():
                archive_file(path)
        except MlquizError as error:
            return CodeTry(_render_error(error.message, error.remedy))
        except OSError as error:
            return CodeTry(_render_error(f"{error.filename}: {error.strerror}"))
        if failure := next((result for result in grade.test_results if not result.passed), None):
            self._last_failures[path] = f"Your last try failed {failure.name}: {failure.message}"
        return CodeTry(render_code_try(task, source, grade), value, grade)

    def _get_runner(self, attempt: QuestionAttempt) -> CodeRunner:
        """Raises MlquizError if the code cannot be sandboxed and the learner does not consent."""
        runner, question = self._services.get_runner(), attempt.question
        is_trusted = self._services.is_trusted or question.file in self._trusted_files
        if not is_trusted and runner.needs_consent(question):
            body = [BLANK, SafeText((_CONSENT_WARNING, WARNING))]
            page = Page(Header(attempt.variant.topic), body, _CONSENT_INPUT, focus_index=1)
            if self._frontend.read_input(page).text.strip().lower() not in ("y", "yes"):
                raise MlquizError("Nothing was run.")
            self._trusted_files.add(question.file)
        return runner


def _summarize_task(variant: Variant, interaction: Interaction[Any]) -> str:
    if len(variant.parts) == 1:
        return summarize_prompt(variant)
    prompts = (part.prompt for part in variant.parts if part.interaction is interaction)
    return render_plain_text("\n\n".join((variant.stem, *prompts)))


def _compare_verdicts(actual: Experiment, recorded: Experiment) -> SafeText:
    if [side.holds for side in actual.sides] != [side.holds for side in recorded.sides]:
        causes = " Either this seed is a rare one, or the key is wrong."
        return SafeText(("✗ The verdict differs from the recorded one.", FAILURE), causes)
    note = " It uses no randomness." if recorded.seeds == 1 else ""
    return SafeText(("✓ The same verdict as recorded.", SUCCESS), (note, MUTED))


def _render_error(message: str, remedy: str = "") -> list[RenderableType]:
    return add_spacing(SafeText((f"{message}\n{remedy}".strip(), WARNING)))
