"""Errors and warnings that are located by file, line and column."""

from collections.abc import Iterable
from typing import NamedTuple

lazy from mlquiz.questions.diagnostics import Severity


class Diagnostic(NamedTuple):
    file: str
    line: int
    column: int
    id: str | None  # The question's id. None outside a question, or if it has no id.
    rule: str
    severity: Severity
    message: str
    remedy: str

    def __str__(self) -> str:
        prefix = "warning: " if self.severity == "warning" else ""
        suffix = f" [{self.id}]" if self.id else ""
        summary, *details = self.message.split("\n")
        heading = f"{self.file}:{self.line}:{self.column}: {self.rule}: {prefix}{summary}{suffix}"
        return "\n    ".join([heading, *details, self.remedy])


def serialize_diagnostic(diagnostic: Diagnostic) -> dict[str, object]:
    """Return one object of `--format json`. Its keys are a released format."""
    return {
        "file": diagnostic.file,
        "line": diagnostic.line,
        "column": diagnostic.column,
        "id": diagnostic.id,
        "rule": diagnostic.rule,
        "severity": diagnostic.severity,
        "message": diagnostic.message,
        "remedy": diagnostic.remedy,
    }


def sort_diagnostics(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Remove duplicates, and sort by location."""
    return sorted(
        dict.fromkeys(diagnostics),
        key=lambda diagnostic: (diagnostic.file, diagnostic.line, diagnostic.column),
    )
