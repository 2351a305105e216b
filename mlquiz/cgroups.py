"""Reads the CPU quota that Linux control groups (v1 and v2) impose on this process."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from math import ceil
from pathlib import Path, PurePosixPath

_PROC_DIRECTORY = Path("/proc/self")
# By file system type: the files that hold the quota and then the period, in microseconds.
_QUOTA_FILES = {"cgroup": ("cpu.cfs_quota_us", "cpu.cfs_period_us"), "cgroup2": ("cpu.max",)}


def read_cpu_quota() -> int | None:
    """Return the lowest quota of this cgroup and its ancestors, rounded up to CPUs, or None."""
    quotas = []
    with suppress(OSError, ValueError):  # Not Linux, or /proc is missing or has another format.
        for directory, filenames in _iter_cgroup_directories():
            with suppress(OSError, ValueError):  # No CPU controller here, or v2's quota of "max".
                content = b" ".join((directory / name).read_bytes() for name in filenames)
                quota, period = map(int, content.split())
                if quota > 0 and period > 0:  # In v1, a quota of -1 is unlimited.
                    quotas.append(ceil(quota / period))
    return min(quotas, default=None)


def _iter_cgroup_directories() -> Iterator[tuple[Path, tuple[str, ...]]]:
    """Yield the directory and quota filenames of this cgroup and of each mounted ancestor."""
    cgroup_paths = {}
    for line in _read_proc_lines("cgroup"):
        _, controllers, path = line.split(":", 2)
        if not controllers or "cpu" in controllers.split(","):
            cgroup_paths["cgroup" if controllers else "cgroup2"] = PurePosixPath(path)
    for line in _read_proc_lines("mountinfo"):
        mount_fields, _, filesystem_fields = line.partition(" - ")
        filesystem_type = filesystem_fields.partition(" ")[0]
        if cgroup_path := cgroup_paths.get(filesystem_type):
            # A container's mount has the container's own cgroup as its root.
            root, mount_point = map(_unescape_path, mount_fields.split(" ")[3:5])
            if cgroup_path.is_relative_to(root) and ".." not in cgroup_path.parts:
                relative_path = cgroup_path.relative_to(root)
                for ancestor in (relative_path, *relative_path.parents):
                    yield Path(mount_point, ancestor), _QUOTA_FILES[filesystem_type]


def _read_proc_lines(filename: str) -> list[str]:
    return [os.fsdecode(line) for line in (_PROC_DIRECTORY / filename).read_bytes().splitlines()]


def _unescape_path(field: str) -> str:
    """Decode the octal escapes that mountinfo uses for whitespace and backslashes."""
    return re.sub(r"\\([0-7]{3})", lambda match: chr(int(match[1], 8)), field)
