"""Collects the response to one attempt in practice: its parts, steps, hints and code."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from mlquiz.content.blocks import MarkdownText
from mlquiz.interactions.base import Grade, ResponseFormatError, ResponseStep
from mlquiz.interactions.input_spec import EDITOR_REQUIRED_MESSAGE, InputSpec
from mlquiz.questions.response import Response, strip_guess_mark
from mlquiz.terminal.controllers.code_actions import CodeActionController
from mlquiz.terminal.controllers.viewer import get_viewer_actions, open_viewer
from mlquiz.terminal.inputs import actions
from mlquiz.terminal.inputs.actions import Action
from mlquiz.terminal.inputs.commands import COMMAND_PREFIX
from mlquiz.terminal.page import Frontend, Header, Page, UserInput
from mlquiz.terminal.rendering.blocks import render_blocks
from mlquiz.terminal.rendering.renderables import MUTED, WARNING, SafeText
from mlquiz.terminal.views.question import render_question
lazy from mlquiz.sessions.practice import QuestionAttempt

_STEP_ACTIONS = (actions.SKIP, actions.FLAG, actions.HELP, actions.QUIT)
_OFFER_INPUT = InputSpec(
    "Fix it yourself, or choose from a list?",
    "edit to open your editor, or an empty line for the list",
    legend=(("enter", "list fixes"),),
    allows_empty=True,
)


class _OptionsRequested(Exception):
    """The learner declined to write a fix."""


class ResponseReader:
    """`handle_action` receives every action that is not part of responding."""

    def __init__(
        self,
        attempt: QuestionAttempt,
        frontend: Frontend,
        code_actions: CodeActionController,
        handle_action: Callable[[UserInput, Page], None],
    ) -> None:
        self._attempt, self._frontend = attempt, frontend
        self._code_actions, self._handle_action = code_actions, handle_action
        self._is_guess, self._hint_count, self._part_index = False, 0, 0
        self.code_grades: dict[int, Grade] = {}  # By part index, if the response is tested code.

    def read_response(self, header: Header, page_actions: tuple[Action, ...]) -> Response:
        values = []
        for index in range(len(self._attempt.variant.parts)):
            self._part_index = index
            values.append(self._read_part(header, page_actions))
        return Response(tuple(values), self._is_guess, hint_count=self._hint_count)

    def _read_part(self, header: Header, page_actions: tuple[Action, ...]) -> Any:
        variant = self._attempt.variant
        part = variant.parts[self._part_index]
        interaction = part.interaction
        body = render_question(variant, self._part_index, interaction.build_prompt_blocks(None))
        page_actions = tuple(dict.fromkeys((*self._get_viewer_actions(), *page_actions)))
        page = Page(header, body, interaction.get_input_spec(), page_actions, images=variant.images)
        if page.input_spec.opens_editor:
            # In line mode, `edit` now means this question and not the previous one.
            others = (action for action in page_actions if action is not actions.EDIT)
            page = replace(page, actions=(actions.OPEN_EDITOR, actions.GIVE_UP, *others))
            self._frontend.show_page(page)
            self._code_actions.start_warm_up(self._attempt)
            if not self._frontend.is_full_screen:  # Line mode has no legend to name these.
                commands = "hint for a hint, or " * bool(part.hints) + "solution to give up"
                page = replace(page, status=SafeText((f"\nType {commands}.", MUTED)))
            return self._read_value(page, _reject_text, part.hints, edit=actions.OPEN_EDITOR)
        value = self._read_value(page, interaction.parse_response, part.hints)
        while step := interaction.get_next_step(value):
            blocks = (*interaction.build_review_blocks(value), *step.blocks)
            step_body = render_question(variant, self._part_index, blocks)
            page = Page(header, step_body, step.input_spec, _STEP_ACTIONS, focus_index=len(body))
            if interaction.get_code_task():
                value = self._read_fix(page, step, value)
            else:
                value = self._read_value(page, step.parse)
        return value

    def _get_viewer_actions(self) -> tuple[Action, ...]:
        return get_viewer_actions(self._attempt.variant, self._part_index)

    def _read_fix(self, page: Page, step: ResponseStep[Any], value: Any) -> Any:
        """Offer the editor before the step's options, which would give the fix away."""

        def parse_offer(text: str) -> Any:
            if not text:
                raise _OptionsRequested
            return step.parse(text)

        page = replace(page, actions=(actions.EDIT, *page.actions))
        try:
            offer = replace(page, input_spec=_OFFER_INPUT)
            return self._read_value(offer, parse_offer, edit=actions.EDIT, previous_value=value)
        except _OptionsRequested:
            page = page.append_body([])
            return self._read_value(page, step.parse, edit=actions.EDIT, previous_value=value)

    def _read_value(
        self,
        page: Page,
        parse: Callable[[str], Any],
        hints: Sequence[str] = (),
        edit: Action | None = None,
        previous_value: Any = None,
    ) -> Any:
        """Handle actions until the input parses, or the code written after `edit` passes."""
        # HINT outlasts the last hint, or the word `hint` would be submitted as a response.
        page = base_page = replace(page, actions=(*[actions.HINT] * bool(hints), *page.actions))
        hint_count, last_try = 0, None
        while True:
            user_input = self._frontend.read_input(page)
            action, text, _ = user_input
            page = replace(page, status=None)
            if self._frontend.is_full_screen:
                page = page.set_draft(text)
            if page.input_spec.opens_editor and not (action or text.strip()):
                action = edit
            if action is None:
                try:
                    return self._parse_text(text, page.input_spec, parse)
                except ResponseFormatError as error:
                    page = replace(page, status=SafeText((error.message, WARNING)))
            elif action is actions.HINT and hint_count == len(hints):
                self._frontend.show_notice("There are no more hints.")
            elif action is actions.HINT:
                hint_count, self._hint_count = hint_count + 1, self._hint_count + 1
                title = f"Hint {hint_count} of {len(hints)}"
                hint = render_blocks(
                    [MarkdownText(hints[hint_count - 1], title)], self._attempt.variant.images
                )
                page, base_page = page.append_body(hint), base_page.append_body(hint)
            elif action is actions.VIEW and self._get_viewer_actions():
                notice = open_viewer(self._attempt.variant, self._part_index, hints[:hint_count])
                self._frontend.show_notice(notice)
            elif action is edit:
                interaction = self._attempt.variant.parts[self._part_index].interaction
                code_try = self._code_actions.try_code(self._attempt, interaction, previous_value)
                last_try = code_try if code_try.grade else last_try
                if code_try.passed:
                    break
                page = base_page.append_body(code_try.report)
            elif action is actions.GIVE_UP:
                break
            else:
                self._handle_action(user_input, page)
        if last_try is None or last_try.grade is None:
            return None
        self.code_grades[self._part_index] = last_try.grade
        return last_try.value

    def _parse_text(self, line: str, spec: InputSpec, parse: Callable[[str], Any]) -> Any:
        text = line.strip()
        # An input that accepts any text would otherwise submit a mistyped command.
        if spec.allows_empty and text.startswith(COMMAND_PREFIX):
            raise ResponseFormatError(f"{text.split()[0]} is not a command here. :help lists them.")
        # The offer of an editor accepts the following step's response, with its guess mark.
        allows_guess = spec.allows_guess or spec is _OFFER_INPUT
        text, is_guess = strip_guess_mark(text) if allows_guess else (text, False)
        value = parse(text)
        self._is_guess |= is_guess
        return value


def _reject_text(text: str) -> None:
    raise ResponseFormatError(EDITOR_REQUIRED_MESSAGE)
