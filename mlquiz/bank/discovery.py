"""Finds the bank files under the paths on the command line."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from mlquiz.errors import MlquizError

MAX_BYTES = 100 * 2**20
_PACKAGE_DIRECTORY = Path(__file__).resolve().parent.parent
# The banks are inside the package in a wheel, and next to it in a checkout.
BUNDLED_DIRECTORY = (
    _PACKAGE_DIRECTORY / "banks"
    if (_PACKAGE_DIRECTORY / "banks").is_dir()
    else _PACKAGE_DIRECTORY.parent / "banks"
)
_SUFFIXES = (".yaml", ".yml")
_SKIPPED_DIRECTORIES = ("node_modules", "site-packages", "__pycache__")
# Not compiled, since most runs need neither.
_BANK_FIELD = rb"""(?i)(?:course|questions)["']?\s*:"""
_TOP_LEVEL_FIELD = rb"""(?im)^(?:\xef\xbb\xbf)?["']?(sections|questions)["']?\s*:"""


def is_bundled(path: Path) -> bool:
    return path.resolve().is_relative_to(BUNDLED_DIRECTORY)


def get_lock_path(bank_path: Path) -> Path:
    return bank_path.with_suffix(".lock.json")


def read_lock(bank_path: Path) -> bytes:
    """Return the content of the lock, or empty bytes if it does not exist."""
    try:
        return get_lock_path(bank_path).read_bytes()
    except FileNotFoundError:
        return b""


def has_image_syntax(content: bytes, lock_content: bytes) -> bool:
    """Return False if no text of the bank, with any computed value, contains an image."""
    return b"![" in content.replace(b"\0", b"") or b"![" in lock_content


def read_banks(paths: Sequence[Path]) -> Iterator[tuple[Path, bytes]]:
    """Yield each bank file once, with its content. Raise if one of `paths` has no bank."""
    real_paths: set[str] = set()
    for path in paths:
        if not path.exists():
            raise MlquizError(f"{path} does not exist", "Name a bank file, or a directory of them.")
        has_bank = False
        for file in _iter_yaml_files(path) if path.is_dir() else [path]:
            with file.open("rb") as stream:
                content = stream.read(MAX_BYTES + 1 if _can_exceed_size_limit(file) else -1)
            # Skip other YAML in a directory. Keep UTF-16, so that its encoding is reported.
            if file is path or _is_bank(content) or b"\0" in content:
                has_bank = True
                if (real_path := os.path.realpath(file)) not in real_paths:
                    real_paths.add(real_path)
                    yield file, content
        if not has_bank:
            raise MlquizError(
                f"there is no question bank in {path}",
                "A bank is a .yaml file with `course`, `topic` and `questions`: try `mlquiz new`.",
            )


def _is_bank(content: bytes) -> bool:
    if b"\nquestions:" in content:
        return True
    if {name.lower() for name in re.findall(_TOP_LEVEL_FIELD, content)} == {b"sections"}:
        return False  # A blueprint, whose instructions may contain "questions:".
    return bool(re.search(_BANK_FIELD, content))


def _can_exceed_size_limit(file: Path) -> bool:
    return not file.is_file() or file.stat().st_size > MAX_BYTES


def _iter_yaml_files(directory: Path) -> Iterator[Path]:
    def raise_error(error: OSError) -> None:
        raise error

    for parent, subdirectories, file_names in os.walk(directory, onerror=raise_error):
        subdirectories[:] = sorted(
            name for name in subdirectories if name[0] != "." and name not in _SKIPPED_DIRECTORIES
        )
        for name in sorted(file_names):
            if name.lower().endswith(_SUFFIXES) and name[0] != ".":
                yield Path(parent, name)
