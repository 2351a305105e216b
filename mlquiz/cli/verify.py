"""`mlquiz verify`."""

import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from mlquiz.cli.help import create_app, format_examples
from mlquiz.cli.output import (
    BankPaths,
    FormatOption,
    OutputFormat,
    StrictOption,
    exit_on_failure,
    print_diagnostics,
    print_message,
    summarize_diagnostics,
)
from mlquiz.content.sanitize import sanitize_text
from mlquiz.content.wording import pluralize_count
from mlquiz.errors import MlquizError
lazy from mlquiz.processes import get_cpu_count
lazy from mlquiz.questions.variant import Evidence
lazy from mlquiz.terminal.progress_bar import show_progress
lazy from mlquiz.terminal.rendering.console import make_console
lazy from mlquiz.terminal.views.verification import print_explanations
lazy from mlquiz.verification.banks import VerificationReport, VerificationRun, VerificationSettings
lazy from mlquiz.verification.consent import needs_consent

app = create_app()
_SLOWEST_COUNT = 3


@app.command(
    epilog=format_examples(
        "verify banks", "verify --explain week1.yaml", "verify --check --format github banks"
    )
)
def verify(
    paths: BankPaths,
    check: Annotated[
        bool, typer.Option("--check", help="For CI: rerun all, write nothing, fail on a bad lock.")
    ] = False,
    rerun_all: Annotated[
        bool, typer.Option("--all", help="Rerun unchanged questions too, and update the lock.")
    ] = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show each statement beside what was measured.")
    ] = False,
    seeds: Annotated[
        int,
        typer.Option(metavar="N", min=10, max=10_000, help="Seeds that random code must agree on."),
    ] = 10,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=256, help="Worker processes. Default: one per core."),
    ] = None,
    time_limit: Annotated[
        float,
        typer.Option(metavar="SECONDS", min=0.1, max=86_400, help="For one run of one check."),
    ] = 10,
    output_format: FormatOption = OutputFormat.TEXT,
    strict: StrictOption = False,
    trust: Annotated[
        bool, typer.Option("--trust", help="Run the code even if this system cannot confine it.")
    ] = False,
) -> None:
    """Validate banks, recompute their keys and write lock files."""
    verification = VerificationRun(
        paths, VerificationSettings(check, rerun_all, seeds, jobs or get_cpu_count(), time_limit)
    )
    if not verification.pending_paths:
        report = verification.verify_banks()
    else:
        if not trust:
            _ask_consent(verification.pending_paths)
        with show_progress("Verifying", len(verification.pending_paths)) as advance:
            report = verification.verify_banks(advance)
    if explain:
        print_explanations(
            make_console(stderr=output_format is OutputFormat.JSON), report.questions
        )
    print_diagnostics(report.diagnostics, output_format)
    print_message(_summarize_report(report), output_format)
    exit_on_failure(report.diagnostics, strict)


def _ask_consent(files: list[Path]) -> None:
    unsandboxed_paths = [str(file) for file in dict.fromkeys(files) if needs_consent(file)]
    if not unsandboxed_paths:
        return
    names = ", ".join(unsandboxed_paths[:3]) + (", ..." if len(unsandboxed_paths) > 3 else "")
    warning = f"this system cannot confine the code in {names}, which could use all your files"
    prompt = sanitize_text(f"Warning: {warning}. Run it?", sys.stderr.encoding)
    if not (sys.stdin.isatty() and typer.confirm(prompt, err=True)):
        raise MlquizError(warning, "Nothing was run. If you trust its author, add --trust.")


def _summarize_report(report: VerificationReport) -> str:
    lines = [f"Wrote {path}" for path in report.written_paths]
    if slowest := sorted(report.timings, reverse=True)[:_SLOWEST_COUNT]:
        timings = (f"{question_id} {seconds:.2f} s" for seconds, question_id in slowest)
        lines.append(f"Slowest: {', '.join(timings)}")
    counts = Counter(question.get_evidence() for question in report.questions)
    summary = pluralize_count(len(report.questions), "question")
    if counts:
        labels = (f"{counts[label]:,} {label.value}" for label in Evidence if counts[label])
        summary += f" ({', '.join(labels)})"
    result = summarize_diagnostics(report.diagnostics)
    return "\n".join([*lines, f"{summary}, {len(report.timings):,} run: {result}."])
