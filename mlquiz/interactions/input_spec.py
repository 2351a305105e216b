"""How a response is entered, described without reference to a frontend."""

from collections.abc import Callable
from dataclasses import dataclass

from mlquiz.content.blocks import Block, OptionList

COMMAND_PREFIX = ":"
EDITOR_REQUIRED_MESSAGE = "The answer is code, which is written in your editor."
SUBMIT_LEGEND = ("enter", "answer")


@dataclass(frozen=True)
class InputSpec:
    """Line mode reads a line of text whatever the keys are; the full screen uses every field."""

    prompt: str = ""
    help_text: str = ""  # Completes the sentence "Type ...".
    legend: tuple[tuple[str, str], ...] = ()  # Each key and its meaning.
    options: OptionList | None = None  # Displayed after the question.
    instant_keys: tuple[str, ...] = ()  # Each is a whole response, if the draft is empty.
    toggle_keys: tuple[str, ...] = ()  # Each selects or deselects the option with that label.
    draft_keys: str = ""  # Only these characters are text; other keys stay commands.
    is_text: bool = False  # Every printable character is text, and a command is a whole line.
    needs_command_prefix: bool = False  # A command starts with `:`, since `q` may be a response.
    opens_editor: bool = False  # The response is code, which Enter opens in an external editor.
    unit: str = ""  # Displayed after the input.
    allows_empty: bool = False
    allows_guess: bool = False
    draft: str = ""  # The initial text.
    # Returns what the full screen displays below the input for a draft that is not empty.
    build_preview: Callable[[str], Block] | None = None
