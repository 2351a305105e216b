"""Converts the key presses on one page to a user input."""

import re

from mlquiz.terminal.inputs.actions import Action
from mlquiz.terminal.inputs.commands import COMMAND_PREFIX, parse_command
from mlquiz.terminal.inputs.line_editor import LineEditor
from mlquiz.terminal.page import Page, UserInput

_KEY_NAMES = {"escape": "esc", "left": "←", "right": "→", "delete": "del", "f1": "F1", "f2": "F2"}


class PastedText(str):
    """Text that arrived as one paste. It is never interpreted as keys."""

    __slots__ = ()


class KeyHandler:
    def __init__(self, page: Page) -> None:
        self._page, self._spec = page, page.input_spec
        self.set_draft(self._spec.draft)
        # Each action, and the name under which the legend shows how to invoke it.
        self.bindings: dict[Action, str] = {}
        for action in page.actions:
            if name := next(filter(None, map(self._format_binding, action.keys)), None):
                self.bindings[action] = name

    @property
    def draft(self) -> str:
        """The unsubmitted text, with its guess mark."""
        return self.editor.text and self._append_guess_mark(self.editor.text)

    def set_draft(self, draft: str) -> None:
        self.editor = LineEditor(draft.removesuffix("?") if self._spec.allows_guess else draft)
        self.is_guess = self.editor.text != draft

    def _format_binding(self, key: str) -> str | None:
        if self._spec.is_text and len(key) == 1:
            return COMMAND_PREFIX + key
        if self._is_response_key(key):
            return None
        return _KEY_NAMES.get(key, key.replace("c-", "ctrl-"))

    def _is_response_key(self, key: str) -> bool:
        spec = self._spec
        return key in (*spec.instant_keys, *spec.toggle_keys, *spec.draft_keys)

    def _is_text_key(self, key: str) -> bool:
        if key == " " and not self.editor.text:
            return False  # It scrolls, since a leading space has no meaning.
        is_character = len(key) == 1 and key.isprintable()
        return is_character and (self._spec.is_text or key in self._spec.draft_keys)

    def get_legend(self) -> list[tuple[str, str]]:
        guess = [("?", "guess")] if self._spec.allows_guess else []
        actions = [(name, action.label) for action, name in self.bindings.items()]
        return [*self._spec.legend, *guess, *actions]

    def get_pending_command(self) -> UserInput | None:
        """Return the command that Enter would run."""
        if not self._spec.is_text:
            return None
        return parse_command(self.editor.text, self._page, accepts_keys=True)

    def handle_key(self, key: str) -> UserInput | bool:
        """Return the input that `key` completes; otherwise, whether `key` had an effect.

        A response takes precedence: an action never gets a key that could be part of one.
        """
        spec, editor = self._spec, self.editor
        if isinstance(key, PastedText):
            if spec.is_text:
                editor.insert_text(re.sub(r"\s+", " ", key.rstrip("\r\n")))
            return spec.is_text
        name = key.lower()
        if name in spec.instant_keys and not editor.text:
            return UserInput(None, self._append_guess_mark(name))
        if name == "?" and spec.allows_guess and not (spec.is_text and editor.text):
            self.is_guess = not self.is_guess
        elif name == "enter" and (editor.text or spec.allows_empty):
            text = self._append_guess_mark(editor.text)
            return self.get_pending_command() or UserInput(None, text)
        elif name in spec.toggle_keys:
            selected = set(editor.text.split()) ^ {name}
            self.editor = LineEditor(" ".join(filter(selected.__contains__, spec.toggle_keys)))
        elif spec.toggle_keys and editor.text and name in ("backspace", "c-u"):
            self.editor = LineEditor(editor.text[:-1].rstrip() if name == "backspace" else "")
        elif self._is_text_key(key):
            editor.insert_text(key)
        elif spec.toggle_keys or not editor.apply_key(name):
            action = next((action for action in self._page.actions if name in action.keys), None)
            return UserInput(action, self.draft) if action else False
        return True

    def _append_guess_mark(self, text: str) -> str:
        return f"{text}?" if self.is_guess else text
