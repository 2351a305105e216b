"""Configures the terminal for a full-screen session, and restores its state on exit."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Self
lazy import termios
lazy import tty

from rich.console import Console
from rich.control import Control
from rich.segment import Segments

from mlquiz.terminal.rendering.renderables import Row
from mlquiz.terminal.signals import raise_if_signalled
lazy from mlquiz.terminal.inputs.keyboard import Keyboard


class Terminal:
    def __init__(self, console: Console) -> None:
        self.console = console
        self._exit_stack = ExitStack()
        self._keyboard: Keyboard | None = None
        self._is_raw_mode = False
        self._previous_rows: list[Row] = []
        self._previous_size = (0, 0)

    def __enter__(self) -> Self:
        self._configure_terminal()
        return self

    def __exit__(self, *exception_info: object) -> None:
        self._restore_terminal()
        if self._keyboard:
            self._keyboard.close_loop()

    @property
    def size(self) -> tuple[int, int]:
        """The terminal's (width, height). COLUMNS and LINES are ignored: a resize outdates them."""
        try:
            width, height = os.get_terminal_size(self.console.file.fileno())
        except OSError:
            raise EOFError from None
        return width or 80, height or 24

    def draw_rows(self, rows: list[Row], size: tuple[int, int]) -> None:
        """Write the `rows` that differ from the previous frame, in a single call."""
        if size != self._previous_size:
            self._previous_rows = []
        segments = [] if self._previous_rows else [Control.clear().segment]
        for row_index, row in enumerate(rows):
            if row_index >= len(self._previous_rows) or row != self._previous_rows[row_index]:
                segments += [Control.move_to(0, row_index).segment, *row]
        self._previous_rows, self._previous_size = rows, size
        if segments:
            try:
                self.console.print(Segments(segments), end="", crop=False)
            except OSError:
                raise EOFError from None

    def read_key(self, timeout: float) -> str | None:
        """Return the next key, or None after `timeout`. Raises EOFError on a closed terminal."""
        if self._keyboard is None:
            # Deferred until after the first frame, since it imports prompt_toolkit.
            self._keyboard = Keyboard()
        if not self._is_raw_mode:
            self._exit_stack.enter_context(self._keyboard.enter_raw_mode())
            self._is_raw_mode = True
        raise_if_signalled()
        return self._keyboard.read_key(timeout)

    def invalidate_screen(self) -> None:
        self._previous_rows = []

    @contextmanager
    def release_control(self) -> Iterator[None]:
        """Restore the terminal state for the duration of the block, for use by another program."""
        self._restore_terminal()
        try:
            yield
        finally:
            self._configure_terminal()

    @contextmanager
    def enable_interrupt(self) -> Iterator[None]:
        """Enter cooked mode, so that Ctrl-C raises SIGINT in a block that reads no keys."""
        if self._keyboard is None:
            yield
            return
        with self._keyboard.enter_cooked_mode(), _disable_echo():
            yield

    def suspend_process(self) -> None:
        if sys.platform != "win32":
            with self.release_control():
                os.killpg(os.getpgrp(), signal.SIGTSTP)

    def _configure_terminal(self) -> None:
        self._exit_stack.enter_context(_disable_echo())
        self._exit_stack.callback(self._set_full_screen, False)
        self._set_full_screen(True)
        self.invalidate_screen()

    def _restore_terminal(self) -> None:
        self._is_raw_mode = False
        self._exit_stack.close()

    def _set_full_screen(self, is_enabled: bool) -> None:
        with suppress(OSError):  # Writes fail if the terminal is closed.
            # Bracketed paste mode delimits pasted text, so that it is not handled as key presses.
            self.console.file.write("\x1b[?2004h" if is_enabled else "\x1b[?2004l")
            self.console.set_alt_screen(is_enabled)
            self.console.show_cursor(not is_enabled)


@contextmanager
def _disable_echo() -> Iterator[None]:
    """Disable the echo of buffered input. Windows does not echo it by default."""
    if sys.platform == "win32":
        yield
        return
    saved_attributes = None
    try:
        with suppress(termios.error):
            saved_attributes = termios.tcgetattr(sys.stdin)
            # The default, TCSAFLUSH, discards buffered input.
            tty.setcbreak(sys.stdin, termios.TCSANOW)
        yield
    finally:
        if saved_attributes:
            with suppress(termios.error):
                termios.tcsetattr(sys.stdin, termios.TCSANOW, saved_attributes)
