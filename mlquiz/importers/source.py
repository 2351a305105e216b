"""The file being imported, with the options that specify how to read it."""

import codecs
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

lazy from charset_normalizer import from_bytes

from mlquiz.errors import MlquizError

COLUMN_ROLES = ("prompt", "option", "answer", "explanation", "id", "tags")
# Codec name to display name, in order of precedence.
_ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Windows-1252"}
_BOMS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_ENCODING_SUGGESTION = "Save it again as UTF-8, or name its encoding, as in --encoding shift_jis."


class ColumnMappingError(MlquizError):
    """The columns need `--column`. The CLI prints a command with `suggested_columns`."""

    def __init__(self, message: str, suggested_columns: Sequence[tuple[str, str]]) -> None:
        super().__init__(
            message,
            "Assign the roles with --column ROLE=HEADING, or ROLE=NUMBER if there is no header.\n"
            f"The roles are {', '.join(COLUMN_ROLES)}.\n"
            "Check the roles in this command, then run it:",
        )
        self.suggested_columns = suggested_columns


@dataclass(frozen=True)
class Source:
    path: Path
    content: bytes
    key_style: str | None = None  # The value of `--key`.
    encoding: str | None = None  # The value of `--encoding`: the name of a text codec.
    columns: tuple[tuple[str, str], ...] = ()  # Each `--column`, as (role, heading or number).
    notices: list[str] = field(default_factory=list, init=False)  # Filled when `text` is read.

    @cached_property
    def text(self) -> str:
        """The decoded content, without a BOM and with LF line endings."""
        text = self._decode_as(self.encoding) if self.encoding else self._detect_and_decode()
        return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

    def _decode_as(self, encoding: str) -> str:
        try:
            return self.content.decode(encoding)
        except UnicodeError as error:
            raise MlquizError(
                f"{self.path} is not valid {encoding} text ({error})",
                "Pass another --encoding, or omit the option.",
            ) from None

    def _detect_and_decode(self) -> str:
        # The library's own ranking prefers Windows-1252 for short UTF-8 files with mathematical
        # symbols, and its default threshold rejects them. So only validity and precedence count.
        matches = from_bytes(
            self.content, cp_isolation=[*_ENCODINGS], threshold=100, preemptive_behaviour=False
        )
        match = min(matches, key=lambda match: [*_ENCODINGS].index(match.encoding), default=None)
        # A null character near the start indicates UTF-16 without a BOM, or UTF-32.
        if match is None or "\0" in str(match)[:4] or match.bom != self.content.startswith(_BOMS):
            raise MlquizError(
                f"{self.path} is not text in UTF-8, UTF-16 with a BOM or Windows-1252",
                _ENCODING_SUGGESTION,
            )
        if match.encoding != "utf_8":
            self.notices.append(
                f"decoded as {_ENCODINGS[match.encoding]}; if that is incorrect, pass --encoding"
            )
        return str(match)
