"""Determines whether executing a bank's code requires the user's consent."""

from pathlib import Path

from mlquiz.bank.discovery import is_bundled
lazy from mlquiz.execution import sandbox


def needs_consent(bank_path: Path) -> bool:
    return not is_bundled(bank_path) and not sandbox.is_available()
