"""Prints messages, and diagnostics as text, JSON or GitHub annotations."""

import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from mlquiz.bank.diagnostics import Diagnostic, serialize_diagnostic
from mlquiz.content.sanitize import print_sanitized
from mlquiz.content.wording import pluralize_count


class OutputFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    GITHUB = "github"


BankPaths = Annotated[
    list[Path], typer.Argument(metavar="PATH", help="Bank files, or directories of them.")
]
FormatOption = Annotated[
    OutputFormat,
    typer.Option(
        "--format", case_sensitive=False, help="github annotates the lines of a pull request."
    ),
]
StrictOption = Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")]


def print_message(text: str, output_format: OutputFormat = OutputFormat.TEXT) -> None:
    """Print `text` to standard output, or to standard error if `output_format` is JSON."""
    stream = sys.stderr if output_format is OutputFormat.JSON else sys.stdout
    print_sanitized(text, stream)


def print_write_summary(text: str, file: Path) -> None:
    """Use standard error unless `file` is a regular file: it might be standard output."""
    stream = sys.stdout if file.is_file() else sys.stderr
    print_sanitized(text, stream)


def print_diagnostics(diagnostics: list[Diagnostic], output_format: OutputFormat) -> None:
    if output_format is OutputFormat.JSON:
        print(json.dumps(list(map(serialize_diagnostic, diagnostics)), indent=2))
    elif diagnostics:
        formatter = _format_annotation if output_format is OutputFormat.GITHUB else str
        print_message("\n".join(map(formatter, diagnostics)))


def summarize_diagnostics(diagnostics: list[Diagnostic]) -> str:
    if not diagnostics:
        return "no problems"
    error_count = sum(diagnostic.severity == "error" for diagnostic in diagnostics)
    warning_count = len(diagnostics) - error_count
    return f"{pluralize_count(error_count, 'error')}, {pluralize_count(warning_count, 'warning')}"


def exit_on_failure(diagnostics: list[Diagnostic], strict: bool) -> None:
    if any(strict or diagnostic.severity == "error" for diagnostic in diagnostics):
        raise typer.Exit(1)


def _format_annotation(diagnostic: Diagnostic) -> str:
    def escape_data(text: str) -> str:
        return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")

    def escape_property(text: str) -> str:
        return escape_data(text).replace(":", "%3A").replace(",", "%2C")

    file = Path(diagnostic.file)
    if file.is_relative_to(Path.cwd()):
        file = file.relative_to(Path.cwd())
    title = f"{diagnostic.rule} in {diagnostic.id}" if diagnostic.id else diagnostic.rule
    location = (
        f"file={escape_property(file.as_posix())},line={diagnostic.line},col={diagnostic.column}"
    )
    body = escape_data(f"{diagnostic.message}\n{diagnostic.remedy}")
    return f"::{diagnostic.severity} {location},title={escape_property(title)}::{body}"
