"""The flow of `solve`: test a file at every save, until it passes or the learner stops."""

from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread

from rich.console import Console, RenderableType

from mlquiz.content.blocks import DetailList, MarkdownText
from mlquiz.errors import MlquizError
from mlquiz.files import decode_text
from mlquiz.interactions.base import GradingContext
from mlquiz.interactions.code_grading import build_test_blocks
from mlquiz.questions.response import GradedResponse, Response, grade_variant
from mlquiz.questions.variant import Variant
from mlquiz.terminal.controllers.viewer import get_viewer_actions, open_viewer
from mlquiz.terminal.frontends.line import read_stdin_line
from mlquiz.terminal.inputs import actions
from mlquiz.terminal.inputs.commands import parse_command
from mlquiz.terminal.page import Header, Page
from mlquiz.terminal.rendering.blocks import render_blocks
from mlquiz.terminal.rendering.renderables import (
    BLANK,
    MUTED,
    WARNING,
    SafeText,
    TitleRule,
    add_spacing,
    print_renderables,
)
from mlquiz.terminal.signals import allow_interrupt, raise_if_signalled
from mlquiz.terminal.views.question import render_question

_POLL_SECONDS = 0.003
_ACTIONS = (actions.HINT, actions.GIVE_UP, actions.QUIT)

type _FileState = tuple[int, int, int] | None


class SolveController:
    """`last_try` stays valid if a signal interrupts `watch_file`."""

    def __init__(
        self, variant: Variant, path: Path, context: GradingContext, console: Console
    ) -> None:
        self._variant, self._path, self._context, self._console = variant, path, context, console
        (self._part,) = variant.parts
        task = self._part.interaction.get_code_task()
        assert task
        self._task, self._try_count = task, 0
        self._viewer_actions = get_viewer_actions(variant, 0)
        self.hint_count = 0
        self.last_try: GradedResponse | None = None
        self.has_given_up = False

    def write_starter(self) -> None:
        """The file is absent or empty. Append mode cannot overwrite a concurrent save."""
        with self._path.open("a", encoding="utf-8") as stream:
            stream.write(f"{self._task.listing.source}\n")

    def grade_file(self) -> GradedResponse | None:
        """Return None if the file is blank or still the starter."""
        source = decode_text(self._path.read_bytes(), self._path)
        if source.strip() in ("", self._task.listing.source.strip()):
            return None
        response = Response((self._task.build_response(None, source),))
        with allow_interrupt():
            return grade_variant(self._variant, response, self._context)

    def show_question(self) -> None:
        blocks = self._part.interaction.build_prompt_blocks(None)
        self._print_items(
            TitleRule(self._variant.id), BLANK, *render_question(self._variant, 0, blocks), BLANK
        )

    def show_tests(self, graded: GradedResponse, title: str) -> None:
        blocks = build_test_blocks(graded.parts[0].grade, self._task.mutants)
        # The details come first, so that they cannot scroll the summary off the screen.
        ordered = sorted(blocks, key=lambda block: not isinstance(block, DetailList))
        self._print_items(BLANK, TitleRule(title), *render_blocks(ordered), BLANK)

    def watch_file(self) -> None:
        lines: SimpleQueue[bytes] = SimpleQueue()
        Thread(target=_forward_lines, args=(lines,), daemon=True).start()
        tested_state = previous_state = self._get_file_state()
        self._show_instructions()
        while not (self.last_try and self.last_try.is_correct):
            raise_if_signalled()
            state = self._get_file_state()
            # A state that two polls agree on is not in the middle of a save.
            if state and state == previous_state and state != tested_state:
                tested_state = state
                self._test_save()
                continue
            previous_state = state
            try:
                line = lines.get(timeout=_POLL_SECONDS)
            except Empty:
                continue
            if not self._run_command(line.decode(errors="replace")):
                return

    def _get_file_state(self) -> _FileState:
        try:
            status = self._path.stat()
        except OSError:  # Some editors rename the file while they save it.
            return None
        return status.st_mtime_ns, status.st_size, status.st_ino

    def _test_save(self) -> None:
        try:
            graded = self.grade_file()
        except MlquizError as error:
            self._show_warning(f"{error.message}\n{error.remedy}")
            return
        except OSError as error:
            self._show_warning(f"{self._path}: {error.strerror}")
            return
        if graded:
            self.last_try, self._try_count = graded, self._try_count + 1
            if not graded.is_correct:
                self.show_tests(graded, f"Try {self._try_count}")
                self._show_instructions()

    def _run_command(self, line: str) -> bool:
        """Return False if the command ends the attempt."""
        command = parse_command(
            line, Page(Header(""), (), actions=(*_ACTIONS, *self._viewer_actions))
        )
        hints = self._part.hints
        if command is None:
            self._show_instructions()
        elif command.action is actions.VIEW:
            self._show_warning(open_viewer(self._variant, 0, hints[: self.hint_count]))
        elif command.action is not actions.HINT:
            self.has_given_up = command.action is actions.GIVE_UP
            return False
        elif self.hint_count == len(hints):
            self._show_warning("There are no more hints.")
        else:
            self.hint_count += 1
            title = f"Hint {self.hint_count} of {len(hints)}"
            hint = MarkdownText(hints[self.hint_count - 1], title)
            self._print_items(*render_blocks([hint], self._variant.images))
        return True

    def _show_instructions(self) -> None:
        hint = "hint, " * (self.hint_count < len(self._part.hints))
        view = "view, " * bool(self._viewer_actions)
        text = f"Save {self._path} to test it. Or type {hint}{view}solution or q."
        self._print_items(SafeText((text, MUTED)))

    def _show_warning(self, message: str) -> None:
        self._print_items(*add_spacing(SafeText((message.strip(), WARNING))))

    def _print_items(self, *renderables: RenderableType) -> None:
        print_renderables(self._console, list(renderables))


def _forward_lines(lines: SimpleQueue[bytes]) -> None:
    """The end of input is not forwarded, so a file is watched without a terminal too."""
    while line := read_stdin_line():
        lines.put(line)
