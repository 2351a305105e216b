"""The base class of errors that are printed as a message instead of a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class MlquizError(Exception):
    """An error `message` with a suggested fix in `remedy`. The command exits with status 1."""

    def __init__(self, message: str, remedy: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.remedy = remedy


def suggest_names(invalid_name: str, valid_names: Iterable[str]) -> str:
    """Return a suggestion with the closest matches for `invalid_name`, or else `valid_names`."""
    names = sorted(set(valid_names))
    if matches := get_close_matches(invalid_name, names, 3, 0.8) or get_close_matches(
        invalid_name, names, 3
    ):
        return f"Did you mean {' or '.join(matches)}?"
    if not names:
        return "There are none to choose from."
    return f"Choose from: {', '.join(names[:40])}{', ...' if len(names) > 40 else '.'}"
