"""Edits one line of text with the usual readline keys."""

from functools import cached_property

lazy from prompt_toolkit.buffer import Buffer
lazy from prompt_toolkit.document import Document

_MAX_LENGTH = 2000
_DELETION_KEYS = ("backspace", "delete", "c-d")


class LineEditor:
    """prompt_toolkit is imported at the first edit, so that it does not delay the first screen."""

    def __init__(self, text: str = "") -> None:
        self.text, self.cursor_index = text, len(text)

    @cached_property
    def _buffer(self) -> Buffer:
        return Buffer(document=Document(self.text, self.cursor_index))

    def insert_text(self, text: str) -> None:
        text = text if self.cursor_index else text.lstrip()
        self._buffer.insert_text(text[: _MAX_LENGTH - len(self.text)])
        self._read_buffer()

    def apply_key(self, key: str) -> bool:
        """Return whether `key` changed the text or moved the cursor."""
        if not self.text:
            return False
        buffer, previous = self._buffer, (self.text, self.cursor_index)
        document = buffer.document
        match key:
            case "left" | "c-b":
                buffer.cursor_left()
            case "right" | "c-f":
                buffer.cursor_right()
            case "c-left":
                buffer.cursor_position += document.find_previous_word_beginning() or 0
            case "c-right":
                buffer.cursor_position += document.find_next_word_ending() or 0
            case "home" | "c-a":
                buffer.cursor_position = 0
            case "end" | "c-e":
                buffer.cursor_position = len(self.text)
            case "backspace":
                buffer.delete_before_cursor()
            case "delete" | "c-d":
                buffer.delete()
            case "c-w":
                buffer.delete_before_cursor(-(document.find_start_of_previous_word(WORD=True) or 0))
            case "c-u":
                buffer.delete_before_cursor(self.cursor_index)
            case "c-k":
                buffer.delete(len(self.text))
        self._read_buffer()
        # Deleting past either end of a draft must not reach an action that has the same key.
        return previous != (self.text, self.cursor_index) or key in _DELETION_KEYS

    def _read_buffer(self) -> None:
        self.text, self.cursor_index = self._buffer.text, self._buffer.cursor_position
