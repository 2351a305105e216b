"""Both frontends, reading scripted input instead of a terminal."""

import io
from contextlib import nullcontext

from mlquiz.terminal.frontends import line
from mlquiz.terminal.frontends.full_screen import FullScreenFrontend


class FakeTerminal:
    """Supplies `keys`, and writes each screen to the console's file."""

    size = (80, 40)
    enable_interrupt = release_control = nullcontext

    def __init__(self, console, keys):
        self.console, self._keys = console, list(keys)

    def draw_rows(self, rows, size):
        for row in rows:
            print("".join(segment.text for segment in row), file=self.console.file)

    def read_key(self, timeout):
        if not self._keys:
            raise EOFError
        return self._keys.pop(0)


def create_frontend(console, monkeypatch, user_input):
    """A string is input for line mode, and a list is keys for the full screen."""
    if isinstance(user_input, list):
        return FullScreenFrontend(FakeTerminal(console, user_input))
    monkeypatch.setattr(line, "read_stdin_line", io.BytesIO(user_input.encode()).readline)
    monkeypatch.setattr(line.os, "isatty", lambda descriptor: False)
    monkeypatch.setattr(line.sys, "stdin", io.TextIOWrapper(io.BytesIO(), "utf-8"))
    return line.LineFrontend(console)
