"""Where mlquiz stores its files, and how it decodes and replaces a file."""

import os
from pathlib import Path

lazy from platformdirs import user_cache_path, user_data_path

from mlquiz.errors import MlquizError


def get_data_directory() -> Path:
    """The directory may not exist yet."""
    if home := os.environ.get("MLQUIZ_HOME"):
        return Path(home).expanduser()
    return user_data_path("mlquiz", appauthor=False)


def get_history_path() -> Path:
    return get_data_directory() / "history.sqlite3"


def get_cache_directory() -> Path:
    """The directory may not exist yet, and holds only data that can be rebuilt."""
    if os.environ.get("MLQUIZ_HOME"):
        return get_data_directory() / "cache"
    return user_cache_path("mlquiz", appauthor=False)


def decode_text(content: bytes, path: Path) -> str:
    """Decode UTF-8 with an optional BOM, and convert every line ending to a line feed."""
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line_number = content.count(b"\n", 0, error.start) + 1
        raise MlquizError(
            f"{path} is not UTF-8 text (line {line_number})",
            "Save it again with the UTF-8 encoding.",
        ) from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_file_atomically(path: Path, content: bytes) -> None:
    """Replace `path`, so that a crash, power loss or a full disk leaves the old file intact."""
    if path.exists() and not path.is_file():
        path.write_bytes(content)  # A device or a pipe must not be replaced by a rename.
        return
    target = path.resolve()
    temporary_path = target.with_name(f".mlquiz-{os.urandom(8).hex()}.tmp")
    try:
        with temporary_path.open("xb") as stream:
            if target.exists():
                temporary_path.chmod(target.stat().st_mode)
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        temporary_path.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        if temporary_path.exists():
            temporary_path.unlink()
