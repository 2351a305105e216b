"""Selects the full-screen or the line frontend."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console

from mlquiz.terminal.page import Frontend
from mlquiz.terminal.rendering.console import make_console
lazy from mlquiz.terminal.frontends.device import Terminal
lazy from mlquiz.terminal.frontends.full_screen import FullScreenFrontend
lazy from mlquiz.terminal.frontends.line import LineFrontend


def create_session_console(plain: bool) -> Console:
    return make_console(color_system=None) if plain else make_console()


@contextmanager
def open_frontend(console: Console, plain: bool) -> Iterator[Frontend]:
    supports_full_screen = console.is_terminal and not (
        console.is_dumb_terminal or console.legacy_windows
    )
    if supports_full_screen and not plain and os.isatty(0) and os.isatty(1):
        with Terminal(console) as terminal:
            yield FullScreenFrontend(terminal)
    else:
        yield LineFrontend(console)
