"""The flow of an exam in either frontend. It shows no verdict before submission."""

import re
from contextlib import suppress
from dataclasses import replace

from mlquiz.errors import MlquizError
from mlquiz.interactions.base import ResponseFormatError
from mlquiz.interactions.input_spec import EDITOR_REQUIRED_MESSAGE, InputSpec
from mlquiz.questions.response import (
    Response,
    build_blank_response,
    strip_guess_mark,
)
from mlquiz.questions.variant import Variant
from mlquiz.sessions.exam import ExamAttempt, PartAddress
from mlquiz.sessions.scoring import ScoringScheme
from mlquiz.terminal.controllers import viewer
from mlquiz.terminal.inputs import actions
from mlquiz.terminal.inputs.actions import Action
from mlquiz.terminal.page import (
    DeadlineExceededError,
    Frontend,
    Header,
    Page,
    UserInput,
)
from mlquiz.terminal.rendering.blocks import copy_options
from mlquiz.terminal.rendering.renderables import WARNING, SafeText
from mlquiz.terminal.signals import allow_interrupt
from mlquiz.terminal.views.exam import (
    describe_deadline,
    render_completion_status,
    render_cover,
    render_overview,
    render_section_line,
)
from mlquiz.terminal.views.exam_status import build_exam_header, render_part_status
from mlquiz.terminal.views.question import render_question, summarize_prompt
lazy from mlquiz.terminal.controllers.self_marking import SelfMarkingController
lazy from mlquiz.terminal.inputs.draft_files import get_draft_path
lazy from mlquiz.terminal.inputs.editor import UNCHANGED_MESSAGE, edit_source

_OVERVIEW_INPUT = InputSpec(
    "Hand in? Or go to question",
    "y to hand in, or a question's number",
    legend=(("enter", "go"),),
    draft_keys="0123456789abcdefg",
    allows_empty=True,
)
_CONFIDENCE_INPUT = InputSpec(
    "How sure are you?",
    "1 (unsure), 2 (fairly sure) or 3 (sure)",
    legend=(("1", "unsure +1/0"), ("2", "fairly sure +2/-2"), ("3", "sure +3/-6")),
    instant_keys=("1", "2", "3"),
)
_LABEL_PUNCTUATION = re.compile(r"[\s().]")


class _SubmitRequested(Exception):
    pass


class _PauseRequested(Exception):
    pass


class ExamController:
    def __init__(self, exam: ExamAttempt, frontend: Frontend) -> None:
        self._exam, self._frontend = exam, frontend
        self._part_index = 0

    @property
    def _variant(self) -> Variant:
        return self._exam.variants[self._exam.position]

    @property
    def _response(self) -> Response:
        return self._exam.get_response(self._exam.position) or build_blank_response(self._variant)

    @property
    def _is_last_part(self) -> bool:
        return self._part_index == len(self._variant.parts) - 1

    @property
    def _address(self) -> PartAddress:
        return PartAddress(self._exam.position, self._part_index)

    def run_exam(self) -> bool:
        """Return True if the exam is to be submitted, and False if it is paused."""
        if not (self._exam.is_closed or self._collect_responses()):
            return False
        return SelfMarkingController(self._exam, self._frontend).run_marking()

    def _collect_responses(self) -> bool:
        """Return False if the exam is paused."""
        exam = self._exam
        try:
            if exam.is_expired:
                return True
            if exam.title:
                self._show_cover()
            if None in self._response.values:
                self._move_to_question(exam.position)
            elif exam.unanswered:
                self._move_to_question(self._find_next_unanswered() or exam.unanswered[0])
            while not exam.is_expired:
                self._ask_part()
        except _PauseRequested:
            return False
        except EOFError:
            # End of input submits in line mode. On the full screen it means a closed terminal.
            return not self._frontend.is_full_screen
        except _SubmitRequested, DeadlineExceededError:
            pass
        return True

    def _show_cover(self) -> None:
        exam = self._exam
        header = Header(exam.title, get_remaining_seconds=lambda: exam.remaining_seconds)
        pause = actions.PAUSE._replace(keys=("p", *actions.FINISH.keys))
        page = Page(header, render_cover(exam), actions=(actions.PROCEED, pause))
        if not self._frontend.is_full_screen:
            self._frontend.show_page(page)
        elif self._frontend.read_input(page).action is pause:
            raise _PauseRequested

    def _ask_part(self) -> None:
        """Read input until the learner answers the current part or leaves it."""
        page = self._build_page()
        saved_draft = page.input_spec.draft
        while True:
            user_input = self._read_before_deadline(page, saved_draft)
            action, text, _ = user_input
            if page.input_spec.opens_editor and action in (None, actions.OPEN_EDITOR):
                self._edit_code(page, text)
                return
            # On the full screen, an edited draft becomes the response when the learner leaves.
            is_leaving = action not in (None, actions.CLEAR, actions.TOGGLE_FLAG, actions.VIEW)
            has_edited_draft = self._frontend.is_full_screen and is_leaving and text != saved_draft
            status = None
            try:
                if has_edited_draft and not text:
                    self._clear_part()
                elif action is None or has_edited_draft:
                    user_input = self._save_response(self._parse_response(text), page) or user_input
            except ResponseFormatError as error:
                status = SafeText((error.message, WARNING))
            else:
                if user_input.action is actions.VIEW:
                    self._frontend.show_notice(viewer.open_viewer(self._variant, self._part_index))
                elif user_input.action is actions.TOGGLE_FLAG:
                    self._exam.toggle_flag()
                else:
                    self._handle_action(user_input)
                    return
            page = replace(
                page, header=build_exam_header(self._exam), status=status or self._build_status()
            )
            page = page.set_draft(text) if self._frontend.is_full_screen else page

    def _edit_code(self, page: Page, text: str) -> None:
        """Save the learner's code without running it."""
        exam, variant = self._exam, self._variant
        task = variant.parts[self._part_index].interaction.get_code_task()
        assert task
        starter = task.listing.source
        path = get_draft_path(variant.id, exam.id, variant.uid, str(self._part_index))

        def save_source(source: str) -> None:
            """Each save is stored at once, so it is graded even if the session is killed."""
            is_blank = source.strip() in ("", starter.strip())
            value = None if is_blank else task.build_response(None, source)
            if value != self._response.values[self._part_index]:
                exam.save_response(self._build_response(value, is_guess=False))

        try:
            if text.strip():
                raise ResponseFormatError(EDITOR_REQUIRED_MESSAGE)
            with self._frontend.release_terminal(), allow_interrupt():
                notes = [summarize_prompt(variant), describe_deadline(exam)]
                source = edit_source(path, starter, notes, lambda: exam.is_expired, save_source)
            if source.strip() in ("", starter.strip()):
                raise MlquizError(UNCHANGED_MESSAGE)
        except MlquizError as error:
            self._frontend.show_notice(" ".join(f"{error.message} {error.remedy}".split()))
            return
        except OSError as error:
            self._frontend.show_notice(f"{error.filename}: {error.strerror}")
            return
        response = self._build_response(task.build_response(None, source), is_guess=False)
        if exam.is_expired:
            if response.values != self._response.values:  # Unchanged code keeps its confidence.
                exam.save_draft_at_deadline(response)
        elif user_input := self._save_response(response, page):
            self._handle_action(user_input)
        elif not self._frontend.is_full_screen:
            self._move_forward()

    def _build_page(self) -> Page:
        interaction = self._variant.parts[self._part_index].interaction
        value = self._response.values[self._part_index]
        body = render_question(
            self._variant, self._part_index, interaction.build_prompt_blocks(value)
        )
        spec = interaction.get_input_spec(value)
        return Page(
            build_exam_header(self._exam),
            [*render_section_line(self._exam, self._exam.position), *body],
            spec,
            (
                *[actions.OPEN_EDITOR] * spec.opens_editor,
                *self._get_actions(value is not None),
                *viewer.get_viewer_actions(self._variant, self._part_index),
            ),
            status=self._build_status(),
            images=self._variant.images,
        )

    def _read_before_deadline(self, page: Page, saved_draft: str) -> UserInput:
        """At the deadline, a draft that parses is saved as the response."""
        try:
            return self._frontend.read_input(page)
        except DeadlineExceededError as error:
            if error.draft not in ("", saved_draft):
                with suppress(ResponseFormatError):
                    self._exam.save_draft_at_deadline(self._parse_response(error.draft))
            raise

    def _parse_response(self, text: str) -> Response:
        interaction = self._variant.parts[self._part_index].interaction
        allows_guess = interaction.get_input_spec().allows_guess
        text, is_guess = strip_guess_mark(text) if allows_guess else (text.strip(), False)
        value = interaction.parse_response(text)
        return self._build_response(value, is_guess)

    def _build_response(self, value: object, is_guess: bool) -> Response:
        """Return the saved response with the current part replaced."""
        is_guess |= self._part_index > 0 and self._response.is_guess
        # The confidence is asked again only after the last part.
        confidence = 0 if self._is_last_part else self._response.confidence
        return Response(self._replace_value(value), is_guess, confidence)

    def _replace_value(self, value: object) -> tuple[object, ...]:
        values = self._response.values
        return (*values[: self._part_index], value, *values[self._part_index + 1 :])

    def _clear_part(self) -> None:
        self._exam.save_response(replace(self._response, values=self._replace_value(None)))

    def _save_response(self, response: Response, page: Page) -> UserInput | None:
        """Save `response`, then ask for a confidence. Return an action chosen in its place."""
        exam = self._exam
        if not exam.save_response(response):
            raise DeadlineExceededError
        if exam.scheme is not ScoringScheme.CONFIDENCE or not self._is_last_part:
            return None
        return self._ask_confidence(page)

    def _ask_confidence(self, page: Page) -> UserInput | None:
        """Return an action that is chosen instead of a confidence."""
        if self._frontend.is_full_screen:
            page = self._build_page()
            spec = copy_options(page.input_spec, _CONFIDENCE_INPUT)
            page = replace(page, input_spec=spec, actions=(actions.FINISH,))
        else:
            page = replace(
                page, input_spec=_CONFIDENCE_INPUT, actions=(actions.SUBMIT,), status=None
            )
        while not (user_input := self._frontend.read_input(page)).action:
            if user_input.text.strip() in _CONFIDENCE_INPUT.instant_keys:
                self._exam.save_response(replace(self._response, confidence=int(user_input.text)))
                return None
        return user_input

    def _handle_action(self, user_input: UserInput) -> None:
        match user_input.action:
            case actions.NEXT if self._is_confidence_missing():
                self._handle_action(self._ask_confidence(self._build_page()) or UserInput(None))
            case None | actions.NEXT:
                self._move_forward()
            case actions.PREVIOUS:
                addresses = list(self._exam.part_labels)
                self._move_to_part(addresses[max(0, addresses.index(self._address) - 1)])
            case actions.GO_TO:
                self._move_to_label(user_input.argument)
            case actions.CLEAR:
                self._clear_part()
            case actions.OVERVIEW | actions.FINISH:
                self._show_overview()
            case actions.SUBMIT:
                raise _SubmitRequested
            case actions.PAUSE:
                raise _PauseRequested

    def _is_confidence_missing(self) -> bool:
        """Whether the question has a response but, as its last part is blank, no confidence."""
        response = self._exam.get_response(self._exam.position)
        if response is None or self._exam.scheme is not ScoringScheme.CONFIDENCE:
            return False
        return self._is_last_part and response.values[-1] is None and not response.confidence

    def _move_to_part(self, address: PartAddress) -> None:
        self._exam.set_position(address.question_index)
        self._part_index = address.part_index

    def _move_to_question(self, index: int) -> None:
        """Open its first blank part, or else its first part."""
        blank = (address for address in self._exam.blank_parts if address.question_index == index)
        self._move_to_part(next(blank, PartAddress(index, 0)))

    def _move_forward(self) -> None:
        exam = self._exam
        if not self._is_last_part:
            self._part_index += 1
        elif not self._frontend.is_full_screen:
            if (index := self._find_next_unanswered()) is None:
                raise _SubmitRequested  # Line mode reads no confirmation line.
            self._move_to_question(index)
        elif exam.position + 1 < len(exam.variants):
            self._move_to_part(PartAddress(exam.position + 1, 0))
        else:
            self._show_overview()

    def _move_to_label(self, text: str) -> bool:
        """`text` is a question's number, and optionally a part's letter: 3, 3b or 3(b)."""
        exam, name = self._exam, _LABEL_PUNCTUATION.sub("", text.lower())
        for address, label in exam.part_labels.items():
            if name in (str(address.question_index + 1), _LABEL_PUNCTUATION.sub("", label)):
                self._move_to_part(address)
                return True
        message = f"The questions are numbered 1 to {len(exam.variants)}."
        prefix = f"{re.sub(r'\D', '', name)}("
        if labels := [label for label in exam.part_labels.values() if label.startswith(prefix)]:
            message = f"That question has the parts {labels[0]} to {labels[-1]}."
        self._frontend.show_notice(message)
        return False

    def _find_next_unanswered(self) -> int | None:
        return next((index for index in self._exam.unanswered if index > self._exam.position), None)

    def _show_overview(self) -> None:
        exam = self._exam
        page = Page(
            build_exam_header(self._exam)._replace(title="Overview", position=""),
            render_overview(exam),
            _OVERVIEW_INPUT,
            (actions.CONFIRM_SUBMIT, actions.RETURN, actions.CONFIRM_PAUSE, actions.HELP),
            status=render_completion_status(exam),
        )
        if not self._frontend.is_full_screen:
            self._frontend.show_page(page)
            return
        while (user_input := self._frontend.read_input(page)).action is not actions.RETURN:
            if user_input.action:
                is_submit = user_input.action is actions.CONFIRM_SUBMIT
                raise _SubmitRequested if is_submit else _PauseRequested
            if not user_input.text:
                self._move_to_question([*exam.unanswered, *sorted(exam.flagged), exam.position][0])
                return
            if self._move_to_label(user_input.text):
                return

    def _get_actions(self, is_answered: bool) -> tuple[Action, ...]:
        if not self._frontend.is_full_screen:
            others = (
                actions.PREVIOUS,
                actions.GO_TO,
                actions.CLEAR,
                actions.OVERVIEW,
                actions.PAUSE,
            )
            return (actions.NEXT, actions.TOGGLE_FLAG, *others, actions.HELP, actions.SUBMIT)
        others = (actions.TOGGLE_FLAG, actions.OVERVIEW, actions.GO_TO, actions.PAUSE, actions.HELP)
        return (
            actions.PREVIOUS,
            actions.NEXT,
            *[actions.CLEAR] * is_answered,
            *others,
            actions.FINISH,
        )

    def _build_status(self) -> SafeText | None:
        is_final_prompt = self._is_last_part and self._find_next_unanswered() is None
        is_full_screen = self._frontend.is_full_screen
        return render_part_status(self._exam, self._address, is_full_screen, is_final_prompt)
