"""Formats the help of every command."""

from typing import Any

import typer


def create_app(add_completion: bool = False, **settings: Any) -> typer.Typer:
    """Use plain-text help: Rich panels mark each flag `<bool>` and narrow the help column."""
    return typer.Typer(add_completion=add_completion, rich_markup_mode=None, **settings)


def format_examples(*commands: str) -> str:
    # The backspace keeps the lines from being rewrapped, so that each can be copied whole.
    return "\n".join(["\b", "Examples:", *(f"  mlquiz {command}" for command in commands)])
