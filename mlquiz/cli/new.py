"""`mlquiz new`."""

from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from mlquiz.cli.help import create_app, format_examples
from mlquiz.cli.output import print_message
from mlquiz.cli.output_files import ForceOption, check_bank_suffix, check_output_path
from mlquiz.files import write_file_atomically

app = create_app()


@app.command(epilog=format_examples("new banks/week1.yaml"))
def new(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The bank to create.")],
    force: ForceOption = False,
) -> None:
    """Write a commented starter bank, with a question of each type."""
    check_bank_suffix(file, "FILE")
    file.parent.mkdir(parents=True, exist_ok=True)
    check_output_path(file, force=force, is_bank=True)
    write_file_atomically(file, files("mlquiz.bank").joinpath("starter.yaml").read_bytes())
    print_message(f"Wrote {file}. Next:\n  mlquiz verify {file}\n  mlquiz practice --bank {file}")
