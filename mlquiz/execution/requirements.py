"""Checks that the modules in a file's `requires` are installed."""

from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec


def find_missing_modules(names: Iterable[str]) -> list[str]:
    return [name for name in names if not _is_installed(name)]


@cache
def _is_installed(name: str) -> bool:
    """`name` has no dot, so nothing is imported."""
    try:
        return find_spec(name) is not None
    except ValueError:  # A loaded module without a spec, such as `__main__`.
        return True


def describe_installation(names: Iterable[str]) -> str:
    names = list(names)
    if names == ["torch"]:
        return (
            "Install mlquiz with its `torch` extra, or run `pip install torch` in its environment."
        )
    return f"Install {', '.join(names)} in mlquiz's environment."
