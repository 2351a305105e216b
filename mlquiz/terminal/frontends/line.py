"""Line mode: one input per line, for pipes, screen readers and simple terminals."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from queue import Empty, SimpleQueue
from threading import Thread

from rich.console import Console, RenderableType

from mlquiz.terminal.inputs.actions import HELP
from mlquiz.terminal.inputs.commands import get_command_prefix, parse_command
from mlquiz.terminal.page import DeadlineExceededError, Header, Page, UserInput, format_duration
from mlquiz.terminal.rendering.blocks import render_options
from mlquiz.terminal.rendering.renderables import (
    BLANK,
    MUTED,
    WARNING,
    SafeText,
    TextSpan,
    TitleRule,
    print_renderables,
)
from mlquiz.terminal.signals import raise_if_signalled
lazy from mlquiz.terminal.views.help import render_command_help

# The interval at which signals and the wall clock, which runs during system sleep, are polled.
_POLL_SECONDS = 0.1
_WARNING_SECONDS = 60


class LineFrontend:
    is_full_screen = False

    def __init__(self, console: Console) -> None:
        self._console = console
        self._printed_body: Sequence[RenderableType] = ()
        self._announced_prefix: str | None = None
        self._is_interactive = os.isatty(0)
        # Of the reader thread, which stays blocked on stdin after a deadline.
        self._pending_lines: SimpleQueue[bytes] | None = None

    def show_notice(self, message: str) -> None:
        self._print_items(SafeText((message, WARNING)))

    def show_page(self, page: Page) -> None:
        if page.body is not self._printed_body:
            self._printed_body, header = page.body, page.header
            title = TitleRule(f"{header.position}  {header.title}".strip())
            heading: list[RenderableType] = [BLANK, title, BLANK] if page.focus_index == 0 else []
            options = render_options(page.input_spec, page.input_spec.draft, page.images)
            self._print_items(*heading, *page.body[page.focus_index :], *options)
        if page.status:
            self._print_items(page.status)

    def read_input(self, page: Page) -> UserInput:
        is_new_body = page.body is not self._printed_body
        self.show_page(replace(page, status=None))
        self._print_items(*[BLANK] * is_new_body, *[page.status] if page.status else [])
        if self._announced_prefix != get_command_prefix(page):
            self._announced_prefix = get_command_prefix(page)
            self._print_items(_render_command_summary(page))
        while True:
            self._print_items(_render_prompt(page))
            line = self._read_line(page.header)
            user_input = parse_command(line, page) or UserInput(None, line)
            if user_input.action is not HELP:
                return user_input
            self._print_items(*render_command_help(page))

    @contextmanager
    def show_busy(self, message: str) -> Iterator[None]:
        self.show_notice(message)
        yield

    def release_terminal(self) -> AbstractContextManager[None]:
        return nullcontext()

    def _print_items(self, *renderables: RenderableType) -> None:
        print_renderables(self._console, list(renderables))

    def _read_line(self, header: Header) -> str:
        self._console.print("> ", end="")  # Rich flushes, so a pipe receives this before the read.
        line = b""
        try:
            line = self._wait_for_line(header)
        finally:
            text = line.decode(sys.stdin.encoding, "replace").strip("\ufeff\r\n") if line else ""
            if not (self._is_interactive and line):
                self._print_items(SafeText(text))  # No terminal has echoed it.
        if line:
            return text
        if self._is_interactive and not os.isatty(0):
            raise KeyboardInterrupt  # The terminal was closed, which must not submit an exam.
        raise EOFError

    def _wait_for_line(self, header: Header) -> bytes:
        lines: SimpleQueue[bytes] = self._pending_lines or SimpleQueue()
        if self._pending_lines is None:
            self._pending_lines = lines
            Thread(target=lambda: lines.put(read_stdin_line()), daemon=True).start()
        previous_seconds = 0.0
        while (seconds := header.get_remaining_seconds()) != 0:
            if seconds and seconds <= _WARNING_SECONDS < previous_seconds:
                self.show_notice("One minute left.")
            previous_seconds = seconds or 0.0
            try:
                line = lines.get(timeout=_POLL_SECONDS)
                self._pending_lines = None
                return line
            except Empty:
                continue
            finally:
                raise_if_signalled()  # Also at end of input, since Ctrl-C ends a whole pipeline.
        raise DeadlineExceededError


def read_stdin_line() -> bytes:
    """Unbuffered, so that a thread blocked here holds no lock when Python exits."""
    try:
        with open(0, "rb", buffering=0, closefd=False) as stdin:
            return stdin.readline()
    except OSError:
        return b""


def _render_prompt(page: Page) -> SafeText:
    spec = page.input_spec
    spans: list[TextSpan] = [(spec.prompt, "bold"), f" Type {spec.help_text}."]
    if (seconds := page.header.get_remaining_seconds()) is not None:
        spans.append((f" {format_duration(seconds)} left.", WARNING))
    return SafeText(*spans)


def _render_command_summary(page: Page) -> SafeText:
    prefix = get_command_prefix(page)
    commands = ", ".join(
        f"{prefix}{action.words[0]} {action.label}"
        for action in page.actions
        if action.words and len(action.words[0]) == 1
    )
    scope = "Here a command starts with a colon" if prefix else "Commands"
    return SafeText((f"{scope}: {commands}, or {prefix}help for more.", MUTED))
