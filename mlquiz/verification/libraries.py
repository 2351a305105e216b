"""The versions of the numerical libraries, on which the results in a lock depend."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
lazy from importlib.metadata import version

from mlquiz.questions.diagnostics import FieldDiagnostic

_LIBRARY_NAMES = ("numpy", "scikit-learn", "scipy")


@cache
def get_installed_versions() -> dict[str, str]:
    return {name: version(name) for name in _LIBRARY_NAMES}


def annotate_version_change(
    diagnostic: FieldDiagnostic, locked_versions: Mapping[str, str], bank_path: Path
) -> FieldDiagnostic:
    """Attribute the failure of a locked question to the libraries whose versions changed, if any.

    The question passed with `locked_versions`, so `wrong-key` is reported as `wrong-lock`.
    """
    installed_versions = get_installed_versions()
    changed_names = [
        name
        for name, installed in installed_versions.items()
        if locked_versions.get(name, installed) != installed
    ]
    if not changed_names:
        return diagnostic
    locked = ", ".join(f"{name} {locked_versions[name]}" for name in changed_names)
    installed = ", ".join(f"{name} {installed_versions[name]}" for name in changed_names)
    requirements = " ".join(f"{name}=={locked_versions[name]}" for name in changed_names)
    update = f"run `mlquiz verify --all {bank_path}`, and review the lock's diff"
    if diagnostic.rule != "wrong-lock":
        update = f"adapt the question's code to them, {update}"
    return diagnostic._replace(
        rule="wrong-lock" if diagnostic.rule == "wrong-key" else diagnostic.rule,
        message=(
            f"the lock was computed with {locked}, and the installed {installed} "
            "gives a different result\n"
            "A library upgrade can change random streams, rounding and APIs, "
            "so the key may still be correct.\n"
            f"With the installed versions: {diagnostic.message}"
        ),
        remedy=(
            f"To reproduce the lock, install {requirements}. "
            f"To keep the installed versions, {update}."
        ),
    )
