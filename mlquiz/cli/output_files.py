"""The overwrite rule of every command that writes a file named by the user.

An existing file is replaced only with `--force`, or if the command can show that nothing in it
would be lost. A lock, the history and the command's own inputs are never replaced, and a bank is
replaced only by a bank.
"""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated
lazy from tempfile import TemporaryFile

import typer

from mlquiz.errors import MlquizError
from mlquiz.files import get_history_path

ForceOption = Annotated[
    bool, typer.Option("--force", help="Replace the output file even if its content would be lost.")
]
_BANK_SUFFIXES = (".yaml", ".yml")


def check_bank_suffix(path: Path, parameter: str) -> None:
    if path.suffix.lower() not in _BANK_SUFFIXES:
        raise typer.BadParameter("a bank's name ends in .yaml or .yml", param_hint=parameter)


def check_output_path(
    path: Path,
    *,
    force: bool,
    is_replaceable: Callable[[bytes], bool] = lambda content: False,
    reason: str = "",
    input_paths: Iterable[Path] = (),
    is_bank: bool = False,
) -> None:
    """Raise MlquizError unless `path` may be written. Nothing is created.

    `is_replaceable` says whether existing content can be replaced without loss, and `reason`
    completes the error message when it cannot.
    """
    protected_suffixes = (".lock.json", *(() if is_bank else _BANK_SUFFIXES))
    if any(name.lower().endswith(protected_suffixes) for name in (path.name, path.resolve().name)):
        raise MlquizError(f"{path} is the name of a bank or its lock", "Choose another name.")
    if _is_same_file(path, get_history_path()):
        raise MlquizError(f"{path} is the history database", "Choose another name.")
    if path.is_file() and any(_is_same_file(path, input_path) for input_path in input_paths):
        raise MlquizError(f"{path} is an input of this command", "Choose another name.")
    _check_writable(path)
    if force or not path.is_file() or not path.stat().st_size:
        return
    if not is_replaceable(path.read_bytes()):
        raise MlquizError(
            f"{path} already exists{reason}", "Choose another name, or add --force to replace it."
        )


def _is_same_file(path: Path, other: Path) -> bool:
    if path.exists() and other.exists():
        return path.samefile(other)
    return path.resolve() == other.resolve()


def _check_writable(path: Path) -> None:
    remedy = "Choose a file in a directory that exists and is writable."
    if path.is_dir():
        raise MlquizError(f"{path} is a directory", remedy)
    if path.exists() and not os.access(path, os.W_OK):
        raise MlquizError(f"{path} is read-only", remedy)
    if path.is_file() or not path.exists():  # A device or a pipe is written in place.
        try:
            TemporaryFile(dir=path.resolve().parent).close()
        except OSError as error:
            raise MlquizError(f"{path} cannot be written: {error.strerror}", remedy) from None
