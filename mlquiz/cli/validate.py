"""`mlquiz validate`."""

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
from mlquiz.content.wording import pluralize_count
lazy from mlquiz.bank.validation import validate_paths

app = create_app()


@app.command(epilog=format_examples("validate banks", "validate --strict week1.yaml"))
def validate(
    paths: BankPaths, output_format: FormatOption = OutputFormat.TEXT, strict: StrictOption = False
) -> None:
    """Check banks for mistakes, without running their code."""
    diagnostics, file_count, question_count = validate_paths(paths)
    print_diagnostics(diagnostics, output_format)
    print_message(
        f"{pluralize_count(question_count, 'question')} in {pluralize_count(file_count, 'file')}: "
        f"{summarize_diagnostics(diagnostics)}.",
        output_format,
    )
    exit_on_failure(diagnostics, strict)
