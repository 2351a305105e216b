"""Full-screen mode: single keys, line editing, scrolling, resizing and a live clock."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace

from mlquiz.interactions.input_spec import InputSpec
from mlquiz.terminal.frontends.device import Terminal
from mlquiz.terminal.frontends.screen_layout import ScreenLayout
from mlquiz.terminal.inputs.actions import HELP, Action
from mlquiz.terminal.inputs.key_handler import KeyHandler, PastedText
from mlquiz.terminal.page import DeadlineExceededError, Page, UserInput
from mlquiz.terminal.rendering.blocks import copy_options
from mlquiz.terminal.rendering.renderables import WARNING, SafeText
from mlquiz.terminal.views.help import render_key_help

_POLL_SECONDS = 0.1  # The interval at which the clock and the terminal size are polled.
_CLOSE_HELP = Action("back", "close this page", ("escape", "enter", "h", "f1", "q"))
_BUSY_INPUT = InputSpec(legend=(("ctrl-c", "stop the session"),))


class FullScreenFrontend:
    is_full_screen = True

    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self._layout = ScreenLayout(terminal.console)
        self._page: Page | None = None
        self._notices: list[str] = []

    def show_notice(self, message: str) -> None:
        self._notices.append(message)

    def show_page(self, page: Page) -> None:
        self._set_page(page)
        self._draw_page(page, KeyHandler(page), page.status)

    def read_input(self, page: Page) -> UserInput:
        self._set_page(page)
        keys = KeyHandler(page)
        try:
            return self._process_keys(page, keys)
        except DeadlineExceededError:
            raise DeadlineExceededError(keys.draft) from None

    def _process_keys(self, page: Page, keys: KeyHandler) -> UserInput:
        status = SafeText((" ".join(self._notices), WARNING)) if self._notices else page.status
        self._notices.clear()
        spec = page.input_spec
        while True:
            key = self._read_key(page, keys, status)
            result = keys.handle_key(key)
            # The preview of an edited draft replaces the error in the rejected one.
            status = None if spec.build_preview and keys.draft != spec.draft else page.status
            if result is True:
                continue
            # Scrolling yields to a response key, but takes the space bar from an action.
            if (result is False or result.action) and self._handle_view_key(key):
                continue
            if result is False:
                if spec.help_text and not spec.allows_empty:
                    status = SafeText((f"Type {spec.help_text}.", WARNING))
            elif result.action is HELP:
                self.read_input(
                    Page(page.header, render_key_help(page, keys), actions=(_CLOSE_HELP,))
                )
                self._set_page(page)
                keys.set_draft(result.text)
            else:
                return result

    @contextmanager
    def show_busy(self, message: str) -> Iterator[None]:
        if self._page:
            spec = copy_options(self._page.input_spec, _BUSY_INPUT)
            status = SafeText((message, WARNING))
            self.show_page(replace(self._page, input_spec=spec, actions=(), status=status))
        with self._terminal.enable_interrupt():
            yield

    def release_terminal(self) -> AbstractContextManager[None]:
        return self._terminal.release_control()

    def _set_page(self, page: Page) -> None:
        if self._page is None or page.body != self._page.body:
            self._layout.reset_scroll()
        self._page = page

    def _draw_page(self, page: Page, keys: KeyHandler, status: SafeText | None) -> None:
        size = self._terminal.size
        self._terminal.draw_rows(self._layout.build_rows(page, keys, status, size), size)

    def _read_key(self, page: Page, keys: KeyHandler, status: SafeText | None) -> str:
        get_remaining_seconds = page.header.get_remaining_seconds
        drawn_state = None
        while (seconds := get_remaining_seconds()) != 0:
            state = self._terminal.size, None if seconds is None else int(seconds)
            if state != drawn_state:
                self._draw_page(page, keys, status)
                drawn_state = state
            key = self._terminal.read_key(_POLL_SECONDS)
            if key == "c-c" and not isinstance(key, PastedText):
                raise KeyboardInterrupt
            if key is not None and get_remaining_seconds() != 0:  # The system may have slept.
                return key
        raise DeadlineExceededError

    def _handle_view_key(self, key: str) -> bool:
        layout = self._layout
        page_height, unbounded = max(layout.body_height - 1, 1), 10**9
        offsets = {"up": -1, "k": -1, "down": 1, "j": 1, "home": -unbounded, "end": unbounded}
        offsets |= {"pageup": -page_height, "pagedown": page_height}
        if isinstance(key, PastedText):
            return False
        if key in offsets or (key == " " and layout.rows_below):
            layout.scroll_rows(offsets.get(key, page_height))
        elif key == "c-l":
            self._terminal.invalidate_screen()
        elif key == "c-z":
            self._terminal.suspend_process()
        else:
            return False
        return True
