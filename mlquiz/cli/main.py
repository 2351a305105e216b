"""The `mlquiz` command and its one error boundary."""

import codecs
import gc
import io
import locale
import os
import sys
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from mlquiz import __version__
from mlquiz.cli.help import create_app, format_examples
from mlquiz.errors import MlquizError
lazy from mlquiz.content.sanitize import print_sanitized

# The module of each command. It defines a Typer named `app`, and is imported on first use.
COMMANDS = {
    "practice": "practice",
    "exam": "exam",
    "solve": "solve",
    "stats": "stats",
    "topics": "topics",
    "list": "listing",
    "show": "show",
    "grade": "grade",
    "flags": "flags",
    "history": "history",
    "new": "new",
    "validate": "validate",
    "verify": "verify",
    "schema": "schema",
    "import": "importing",
    "export": "exporting",
}


class LazyCommands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            # Typer suggests similar names from the keys of `commands`.
            self.commands = dict.fromkeys(COMMANDS, self)
            return None
        command = typer.main.get_command(import_module(f"mlquiz.cli.{COMMANDS[cmd_name]}").app)
        command.name = cmd_name
        return command


app = create_app(
    add_completion=True,
    cls=LazyCommands,
    name="mlquiz",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=format_examples("practice --topic rl", "exam --timed", "verify banks"),
)


def _print_version(is_requested: bool) -> None:
    if is_requested:
        print(f"mlquiz {__version__}")
        raise typer.Exit


@app.callback()
def _define_global_options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Practise machine-learning fundamentals, with keys checked by computation."""


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = _get_terminal_encoding() if stream.isatty() else None
            stream.reconfigure(encoding=encoding, errors="replace")
    try:
        try:
            app(prog_name="mlquiz")
        finally:
            gc.freeze()  # Skips garbage collection at interpreter shutdown.
            sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes stdout again at shutdown, which would print a second error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except MlquizError as error:
        _exit_with_error(error.message, error.remedy)
    except OSError as error:
        location = f"{error.filename}: " if error.filename else ""
        _exit_with_error(f"{location}{error.strerror or error}", "")


def _get_terminal_encoding() -> str | None:
    """Python writes UTF-8 in every locale, which a Latin-1 terminal would garble."""
    if sys.platform == "win32" or os.environ.get("PYTHONIOENCODING"):
        return None
    encoding = codecs.lookup(locale.getencoding()).name
    return None if encoding == "ascii" else encoding  # ASCII means that no locale was set up.


def _exit_with_error(message: str, remedy: str) -> None:
    print_sanitized(f"error: {message}\n{remedy}".rstrip(), sys.stderr)
    sys.exit(1)
