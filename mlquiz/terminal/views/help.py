"""Lists the keys or the commands of a page."""

from collections.abc import Sequence

from rich.console import RenderableType

from mlquiz.terminal.inputs.commands import get_command_prefix
from mlquiz.terminal.inputs.key_handler import KeyHandler
from mlquiz.terminal.page import Page
from mlquiz.terminal.rendering.renderables import (
    ACCENT,
    BLANK,
    HangingIndent,
    SafeText,
    render_heading,
)

_GUESS_DESCRIPTION = "mark the answer as a guess, so that luck is not counted as knowledge"
_EDITING_KEYS = [
    ("← → home end", "move the cursor; with ctrl, ← and → move by a word"),
    ("ctrl-w u k", "delete a word, to the start, or to the end"),
]
_GLOBAL_KEYS = [
    ("up down", "scroll a line; so do j and k, except in a text input"),
    ("pgup pgdn", "scroll a page; space goes down"),
    ("home end", "go to the top or the bottom"),
    ("ctrl-c", "leave at once; every answer is kept"),
]


def render_key_help(page: Page, keys: KeyHandler) -> list[RenderableType]:
    spec = page.input_spec
    rows = [*spec.legend, *[("?", f"first, {_GUESS_DESCRIPTION}")] * spec.allows_guess]
    rows += [(name, action.description) for action, name in keys.bindings.items()]
    renderables = [render_heading("Keys here"), *_render_table(rows)]
    if spec.is_text:
        heading = render_heading("While typing (a command such as :q runs at Enter)")
        renderables += [BLANK, heading, *_render_table(_EDITING_KEYS)]
    return [*renderables, BLANK, render_heading("Anywhere"), *_render_table(_GLOBAL_KEYS)]


def render_command_help(page: Page) -> list[RenderableType]:
    guess = [("?", f"after a reply, {_GUESS_DESCRIPTION}")] * page.input_spec.allows_guess
    commands = [
        (
            f"{get_command_prefix(page)}{action.words[0]} {action.argument}".strip(),
            action.description,
        )
        for action in page.actions
        if action.words
    ]
    return _render_table(guess + commands)


def _render_table(rows: Sequence[tuple[str, str]]) -> list[RenderableType]:
    width = max([9, *(len(name) for name, _ in rows)]) + 2
    return [
        HangingIndent(SafeText((name.ljust(width), ACCENT)), SafeText(description))
        for name, description in rows
    ]
