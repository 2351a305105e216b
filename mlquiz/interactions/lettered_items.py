"""The lettered list from which an `ordering` or `matching` response is typed."""

import re
from collections.abc import Iterable, Sequence
from string import ascii_lowercase
from typing import NamedTuple

from mlquiz.content.blocks import OptionList, OptionRow
from mlquiz.interactions.base import ResponseFormatError
from mlquiz.interactions.input_spec import COMMAND_PREFIX, SUBMIT_LEGEND, InputSpec

MAX_ITEM_COUNT = len(ascii_lowercase)
_MAX_RESPONSE_LENGTH = 500
_SEPARATOR = re.compile(r"[\s,;.()\[\]>→–-]+")


class LetteredItems(NamedTuple):
    texts: Sequence[str]  # Markdown, in written order.
    display_order: Sequence[int]  # Indices into `texts`; empty unless shuffled.

    def get_indices_by_letter(self) -> dict[str, int]:
        indices = self.display_order or range(len(self.texts))
        return dict(zip(ascii_lowercase, indices, strict=False))

    def get_letter(self, index: int) -> str:
        return ascii_lowercase[self.display_order.index(index) if self.display_order else index]

    def get_letter_range(self) -> str:
        return f"a-{ascii_lowercase[len(self.texts) - 1]}"

    def list_displayed_items(self) -> list[tuple[str, str]]:
        indices = self.get_indices_by_letter()
        return [(letter, self.texts[index]) for letter, index in indices.items()]

    def build_option_list(self) -> OptionList:
        return OptionList(tuple(OptionRow(*item) for item in self.list_displayed_items()))

    def format_letters(self, indices: Iterable[int]) -> str:
        return " ".join(map(self.get_letter, indices))

    def parse_letters(self, text: str) -> tuple[int, ...]:
        """Return the index in `texts` of each letter. Separators are optional."""
        check_response_text(text)
        indices = self.get_indices_by_letter()
        letters = _SEPARATOR.sub("", text.lower())
        if not letters or not indices.keys() >= set(letters):
            raise ResponseFormatError(f"Use only the letters {self.get_letter_range()}.")
        return tuple(indices[letter] for letter in letters)


def check_response_text(text: str) -> None:
    if len(text) > _MAX_RESPONSE_LENGTH:
        raise ResponseFormatError(f"An answer has at most {_MAX_RESPONSE_LENGTH} characters.")
    if text.startswith(COMMAND_PREFIX):
        raise ResponseFormatError(f"Only a command starts with `{COMMAND_PREFIX}`.")


def build_letter_input_spec(prompt: str, help_text: str, draft: str) -> InputSpec:
    return InputSpec(
        prompt,
        help_text,
        legend=(SUBMIT_LEGEND,),
        is_text=True,
        needs_command_prefix=True,
        allows_guess=True,
        draft=draft,
    )


def prefix_markdown(prefix: str, markdown: str) -> str:
    """Multiline `markdown` starts a new paragraph, since it may begin with a code fence."""
    return f"{prefix}\n\n{markdown}" if "\n" in markdown else f"{prefix} {markdown}"
