"""Errors and warnings that are located by field path. `bank` maps the path to a line and column."""

from typing import Literal, NamedTuple

lazy from mlquiz.execution.requests import FieldPath, TracebackFrame

type Severity = Literal["error", "warning"]


class FieldDiagnostic(NamedTuple):
    path: FieldPath
    rule: str
    message: str
    remedy: str
    severity: Severity = "error"
    line: int = 0  # Within the field's text, from 1. With 0, the location is the field's name.
    trace: tuple[TracebackFrame, ...] = ()


class VerificationError(Exception):
    """A question failed verification."""

    def __init__(self, *diagnostics: FieldDiagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics
