"""Reads single key presses on any platform."""

import asyncio
from collections import deque
from contextlib import AbstractContextManager

from prompt_toolkit.input import create_input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from mlquiz.terminal.inputs.key_handler import PastedText

_KEY_NAMES = {"c-m": "enter", "c-j": "enter", "c-h": "backspace", "c-i": "tab"}


class Keyboard:
    def __init__(self) -> None:
        self._input = create_input()
        self._loop = asyncio.new_event_loop()
        self._pending_keys: deque[str] = deque()

    def enter_raw_mode(self) -> AbstractContextManager[None]:
        return self._input.raw_mode()

    def enter_cooked_mode(self) -> AbstractContextManager[None]:
        return self._input.cooked_mode()

    def read_key(self, timeout: float) -> str | None:
        """Return a character, a name such as `enter` or `c-c`, or None after `timeout` seconds."""
        if not self._pending_keys:
            self._loop.run_until_complete(self._wait_for_input(timeout))
            # Only a pause after it distinguishes Escape from the start of an escape sequence.
            presses = self._input.read_keys() or self._input.flush_keys()
            self._pending_keys.extend(map(_get_key_name, presses))
        if self._pending_keys:
            return self._pending_keys.popleft()
        if self._input.closed:
            raise EOFError
        return None

    def close_loop(self) -> None:
        self._loop.close()

    async def _wait_for_input(self, timeout: float) -> None:
        is_ready = asyncio.Event()
        timer = self._loop.call_later(timeout, is_ready.set)
        with self._input.attach(is_ready.set):
            await is_ready.wait()
        timer.cancel()


def _get_key_name(press: KeyPress) -> str:
    if press.key == Keys.BracketedPaste:
        return PastedText(press.data)
    name = press.key.value if isinstance(press.key, Keys) else press.key
    return _KEY_NAMES.get(name, name)
