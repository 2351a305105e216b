"""The flow of a practice session in either frontend: ask, grade, explain."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from rich.console import RenderableType

from mlquiz.content.blocks import Block
from mlquiz.interactions.base import CodeTask, Interaction
from mlquiz.interactions.input_spec import InputSpec
from mlquiz.questions.response import GradedResponse
from mlquiz.questions.variant import Variant
from mlquiz.terminal.controllers.code_actions import CodeActionController, CodeServices
from mlquiz.terminal.controllers.response_reader import ResponseReader
from mlquiz.terminal.controllers.viewer import get_viewer_actions, open_viewer
from mlquiz.terminal.inputs import actions
from mlquiz.terminal.inputs.actions import Action
from mlquiz.terminal.inputs.commands import COMMAND_PREFIX
from mlquiz.terminal.page import Frontend, Header, Page, UserInput
from mlquiz.terminal.rendering.blocks import copy_options, render_blocks
from mlquiz.terminal.rendering.renderables import (
    CORRECT_MARK,
    INCORRECT_MARK,
    MUTED,
    WARNING,
    SafeText,
    add_spacing,
)
lazy from mlquiz.sessions.practice import PracticeSession, QuestionAttempt
lazy from mlquiz.terminal.views.feedback import render_review

_NOTE_INPUT = InputSpec(
    "Note, if any:", legend=(("enter", "flag and hide it"),), is_text=True, allows_empty=True
)


class _QuestionAborted(Exception):
    """The learner has left the current question, by skipping, flagging or undoing."""


class _SessionAborted(Exception):
    """The learner has quit."""


class _Answered(NamedTuple):
    attempt: QuestionAttempt
    graded: GradedResponse


class PracticeController:
    def __init__(
        self, session: PracticeSession, frontend: Frontend, services: CodeServices
    ) -> None:
        self._session, self._frontend = session, frontend
        self._code_actions = CodeActionController(frontend, services)
        self._answered: list[_Answered] = []

    def run_session(self) -> None:
        self._frontend.show_notice(self._session.introduction)
        with suppress(_SessionAborted, EOFError):
            while attempt := self._session.get_next_attempt():
                with suppress(_QuestionAborted):
                    self._run_attempt(attempt)

    def _run_attempt(self, attempt: QuestionAttempt) -> None:
        def handle_action(user_input: UserInput, page: Page) -> None:
            if user_input.action and not self._handle_common_action(user_input, attempt, page):
                output = self._run_review_action(user_input.action, self._answered[-1].attempt)
                if output:
                    self._frontend.show_page(Page(page.header, page.body).append_body(output))

        reader = ResponseReader(attempt, self._frontend, self._code_actions, handle_action)
        header = self._build_header(attempt.variant)
        response = reader.read_response(header, self._get_question_actions())
        graded = self._session.submit_response(response, reader.code_grades)
        self._answered.append(_Answered(attempt, graded))
        self._show_review(self._answered[-1])

    def _get_question_actions(self) -> tuple[Action, ...]:
        available: tuple[Action, ...]
        if self._frontend.is_full_screen:
            available = (actions.REVIEW_LAST, actions.UNDO) if self._answered else ()
        elif self._answered:
            # Line mode does not wait after a verdict, so it offers the review's actions here.
            review_actions = self._get_review_actions(self._answered[-1].attempt)
            available = (actions.UNDO, actions.FLAG_LAST, *review_actions)
        else:
            available = (actions.UNDO,)
        return (actions.SKIP, *available, actions.FLAG, actions.HELP, actions.QUIT)

    def _show_review(self, answered: _Answered) -> None:
        attempt, graded = answered
        hidden_block = self._find_block_to_hide(answered)
        notice = SafeText((attempt.notice, WARNING)) if attempt.notice else None
        body, verdict_index = render_review(
            graded, add_spacing(notice), hidden_block, shows_scores=True
        )
        review_actions = self._get_review_actions(attempt)
        reference = (actions.SHOW_REFERENCE,) if hidden_block else ()
        common = (actions.UNDO, actions.FLAG, actions.HELP, actions.QUIT)
        page = base_page = Page(
            self._build_header(attempt.variant, is_answered=True),
            body,
            actions=(actions.CONTINUE, *review_actions, *reference, *common),
            focus_index=verdict_index,
        )
        if not self._frontend.is_full_screen:
            self._frontend.show_page(replace(page, status=self._describe_commands(review_actions)))
            return
        while (user_input := self._frontend.read_input(page)).action is not actions.CONTINUE:
            if user_input.action and not self._handle_common_action(user_input, attempt, page):
                output = self._run_review_action(user_input.action, attempt)
                page = base_page.append_body(output) if output else page

    def _find_block_to_hide(self, answered: _Answered) -> Block | None:
        """Hide the reference fix from a learner who has seen no fix, so that they can try one."""
        task = _find_fix_task(answered.attempt.variant)
        has_own_fix = any(part.grade.test_results for part in answered.graded.parts)
        if not task or has_own_fix or not self._frontend.is_full_screen:
            return None
        is_in_feedback = any(
            task.reference in part.interaction.build_feedback_blocks(value, grade)
            for part, value, grade in answered.graded.parts
        )
        return task.reference if is_in_feedback else None

    def _describe_commands(self, review_actions: Sequence[Action]) -> SafeText | None:
        if not review_actions or not (upcoming := self._session.get_next_attempt()):
            return None
        needs_prefix = upcoming.variant.parts[0].interaction.get_input_spec().needs_command_prefix
        shadowed = get_viewer_actions(upcoming.variant, 0)
        available = (item for item in review_actions if item not in shadowed)
        words = ", ".join(COMMAND_PREFIX * needs_prefix + item.words[0] for item in available)
        text = f"For more on this one, type at the next prompt: {words}"
        return SafeText((text, MUTED)) if words else None

    def _get_review_actions(self, attempt: QuestionAttempt) -> tuple[Action, ...]:
        variant = attempt.variant
        edit = (actions.EDIT,) if _find_fix_task(variant) else ()
        experiment = (actions.SHOW_EXPERIMENT, actions.RERUN)
        has_experiment = self._code_actions.has_experiment(attempt)
        return (*edit, *experiment * has_experiment, *get_viewer_actions(variant, None))

    def _run_review_action(self, action: Action, attempt: QuestionAttempt) -> list[RenderableType]:
        if action is actions.VIEW:
            self._frontend.show_notice(open_viewer(attempt.variant, None))
            return []
        if action is actions.SHOW_EXPERIMENT:
            return self._code_actions.show_experiment(attempt)
        if action is actions.RERUN:
            return self._code_actions.rerun_experiment(attempt)
        interaction = next(
            filter(_get_fix_task, (part.interaction for part in attempt.variant.parts))
        )
        task = _get_fix_task(interaction)
        assert task
        reference = render_blocks([task.reference])
        if action is actions.SHOW_REFERENCE:
            return reference
        code_try = self._code_actions.try_code(attempt, interaction)
        return code_try.report + reference if code_try.passed else code_try.report

    def _handle_common_action(
        self, user_input: UserInput, attempt: QuestionAttempt, page: Page
    ) -> bool:
        """Return False if the action is not one that is common to question and review pages."""
        match user_input.action:
            case actions.QUIT:
                raise _SessionAborted
            case actions.SKIP:
                self._session.skip_attempt()
                self._frontend.show_notice("Skipped.")
                raise _QuestionAborted
            case actions.UNDO:
                if self._session.undo_answer():
                    self._answered.pop()
                    self._frontend.show_notice("Your answer is taken back.")
                    raise _QuestionAborted
                self._frontend.show_notice("There is no answer to take back.")
            case actions.REVIEW_LAST:
                self._show_review(self._answered[-1])
            case actions.FLAG:
                note = user_input.argument
                if self._frontend.is_full_screen and not note:
                    spec = copy_options(page.input_spec, _NOTE_INPUT)
                    note_page = replace(page, input_spec=spec, actions=(actions.CANCEL,))
                    cancel_action, note, _ = self._frontend.read_input(note_page)
                    if cancel_action:
                        return True
                self._flag_question(attempt, note)
                raise _QuestionAborted
            case actions.FLAG_LAST:
                last_attempt = self._answered[-1].attempt
                self._flag_question(last_attempt, user_input.argument)
                if last_attempt.question is attempt.question:
                    raise _QuestionAborted
            case _:
                return False
        return True

    def _flag_question(self, attempt: QuestionAttempt, note: str) -> None:
        self._session.flag_question(attempt, note.strip())
        self._frontend.show_notice("Flagged and hidden. `mlquiz flags` lists your flags.")

    def _build_header(self, variant: Variant, is_answered: bool = False) -> Header:
        count, length = self._session.answered_count, self._session.length
        correct_count = sum(answered.graded.is_correct for answered in self._answered)
        score = SafeText(
            CORRECT_MARK,
            (f" {correct_count}  ", MUTED),
            INCORRECT_MARK,
            (f" {count - correct_count}", MUTED),
        )
        position = f"{count if is_answered else count + 1}/{length}"
        return Header(variant.topic, position, score if count else None, count / length)


def _get_fix_task(interaction: Interaction[Any]) -> CodeTask[Any] | None:
    task = interaction.get_code_task()
    return task if task and task.is_fix else None


def _find_fix_task(variant: Variant) -> CodeTask[Any] | None:
    return next(filter(None, (_get_fix_task(part.interaction) for part in variant.parts)), None)
