"""On-disk cache of recomputable results. A stale, corrupt or untrusted entry is a cache miss.

Entries are pickles, and unpickling executes code. Other users may be able to write to a shared
MLQUIZ_HOME, so an entry is loaded only from a regular file that is private to the current user.
"""

import os
import pickle
import stat
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import IO, Any

lazy from platformdirs import user_cache_path

from mlquiz import __version__
from mlquiz.files import get_cache_directory

_HAS_POSIX_OWNERS = os.name == "posix"
_PACKAGE_DIRECTORY = Path(__file__).parent.parent


def compute_checksum(content: bytes) -> str:
    return f"{len(content)}-{zlib.crc32(content):08x}"


def load_entry(kind: str, name: str, stamp: object) -> Any:
    """Return the value stored under `kind` and `name` with an equal `stamp`, or None."""
    with (
        suppress(OSError),
        _locate_entry(kind, name, create_directories=False) as (path, directory_fd),
        _open_entry(path, directory_fd, "rb") as stream,
    ):
        if _is_trusted_file(stream.fileno()):
            header = _build_header(kind, name, stamp)
            if stream.readline(len(header)) == header:
                checksum_line, payload = stream.readline(), stream.read()
                if checksum_line == _build_checksum_line(payload):
                    return pickle.loads(payload)
    return None


def store_entry(kind: str, name: str, stamp: object, value: object) -> None:
    """Replace the entry atomically. Do nothing if the cache is not writable."""
    payload = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    with (
        suppress(OSError),
        _locate_entry(kind, name, create_directories=True) as (path, directory_fd),
    ):
        temporary_path = path.with_name(f".{os.urandom(8).hex()}.tmp")
        try:
            with _open_entry(temporary_path, directory_fd, "xb") as stream:
                stream.write(_build_header(kind, name, stamp) + _build_checksum_line(payload))
                stream.write(payload)
            os.replace(temporary_path, path, src_dir_fd=directory_fd, dst_dir_fd=directory_fd)
        except BaseException:
            with suppress(OSError):
                os.unlink(temporary_path, dir_fd=directory_fd)
            raise


@contextmanager
def _locate_entry(
    kind: str, name: str, *, create_directories: bool
) -> Iterator[tuple[Path, int | None]]:
    """Yield the entry's path, and the `dir_fd` that the path is relative to, if any."""
    filename = compute_checksum(os.fsencode(name))
    if not _HAS_POSIX_OWNERS:
        # Ownership cannot be checked, so MLQUIZ_HOME, which may be shared, is not used.
        directory = user_cache_path("mlquiz", appauthor=False) / kind
        if create_directories:
            directory.mkdir(parents=True, exist_ok=True)
        yield directory / filename, None
        return
    cache_directory = get_cache_directory()
    if create_directories:
        cache_directory.parent.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        directory_fd = None
        for directory in (cache_directory, Path(kind)):
            if create_directories:
                _create_directory(directory, directory_fd)
            flags = os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW
            directory_fd = os.open(directory, flags, dir_fd=directory_fd)
            stack.callback(os.close, directory_fd)
        yield Path(f"{os.geteuid()}-{filename}"), directory_fd


def _create_directory(path: Path, directory_fd: int | None) -> None:
    """Create `path` with its parent's mode and group, so that the same users can write to it."""
    parent_status = os.stat(path.parent, dir_fd=directory_fd)
    # Not chmod: by then another user could have renamed a private directory to `path`.
    previous_umask = os.umask(0)
    try:
        os.mkdir(path, stat.S_IMODE(parent_status.st_mode), dir_fd=directory_fd)
    except FileExistsError:
        return
    finally:
        os.umask(previous_umask)
    with suppress(OSError):  # The user need not be a member of that group.
        os.chown(path, -1, parent_status.st_gid, dir_fd=directory_fd, follow_symlinks=False)


def _open_entry(path: Path, directory_fd: int | None, mode: str) -> IO[bytes]:
    # Without O_NONBLOCK, opening a FIFO blocks until it has a writer.
    extra_flags = os.O_NOFOLLOW | os.O_NONBLOCK if _HAS_POSIX_OWNERS else 0

    def open_descriptor(filename: str, flags: int) -> int:
        return os.open(filename, flags | extra_flags, 0o600, dir_fd=directory_fd)

    return open(path, mode, opener=open_descriptor)


def _is_trusted_file(descriptor: int) -> bool:
    if not _HAS_POSIX_OWNERS:
        return True
    status = os.fstat(descriptor)
    return (
        stat.S_ISREG(status.st_mode)
        and status.st_uid == os.geteuid()
        and not status.st_mode & (stat.S_IRWXG | stat.S_IRWXO)
        and status.st_nlink == 1  # Another user can create a hard link to this user's file.
    )


def _build_header(kind: str, name: str, stamp: object) -> bytes:
    return f"{_compute_installation_stamp()} {kind} {name!a} {stamp!a}\n".encode()


def _build_checksum_line(payload: bytes) -> bytes:
    return f"{compute_checksum(payload)}\n".encode()


@cache
def _compute_installation_stamp() -> str:
    """Return a string that changes with Python's version and with any file in the package."""
    signatures = []
    directories = [str(_PACKAGE_DIRECTORY)]
    while directories:
        for entry in os.scandir(directories.pop()):
            if entry.is_file():
                status = entry.stat()
                signatures.append(f"{entry.path} {status.st_mtime_ns} {status.st_size}")
            elif entry.is_dir() and entry.name != "__pycache__":
                directories.append(entry.path)
    checksum = compute_checksum(os.fsencode("\n".join(sorted(signatures))))
    return f"{__version__} {sys.hexversion} {checksum}"
