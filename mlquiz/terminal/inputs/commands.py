"""Recognises a whole line as a command, in line mode and in a full-screen text input."""

import re

from mlquiz.interactions.input_spec import COMMAND_PREFIX as COMMAND_PREFIX
from mlquiz.terminal.page import Page, UserInput

_COMMAND = re.compile(r"(!!?|\S+)\s*(.*)", re.DOTALL)


def parse_command(line: str, page: Page, accepts_keys: bool = False) -> UserInput | None:
    """Return None if `line` may be a response. With `accepts_keys`, a key is a command too."""
    text = line.strip()
    if page.input_spec.needs_command_prefix and not text.startswith(COMMAND_PREFIX):
        return None
    match = _COMMAND.fullmatch(text.removeprefix(COMMAND_PREFIX).lstrip())
    if match is None:
        return None
    word, argument = match[1].lower(), match[2]
    # On the full screen, a written answer may start with a command word, as in "flag outliers".
    if accepts_keys and page.input_spec.allows_empty and argument and text[0].isalpha():
        return None
    for action in page.actions:
        is_key = accepts_keys and len(word) == 1 and word in action.keys
        takes_argument = action.argument or "!" in action.words
        if (is_key or word in action.words) and (takes_argument or not argument):
            return UserInput(action, argument=argument)
    return None


def get_command_prefix(page: Page) -> str:
    return COMMAND_PREFIX if page.input_spec.needs_command_prefix else ""
