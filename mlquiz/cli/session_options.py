"""The options that the commands for answering questions share."""

from typing import Annotated

import typer

Seed = Annotated[
    int | None, typer.Option("--seed", metavar="N", help="Makes every random choice repeatable.")
]
Trust = Annotated[
    bool, typer.Option("--trust", help="Run code even if this system cannot confine it.")
]
Plain = Annotated[
    bool,
    typer.Option("--plain", help="Read one response per line, with no colour and no full screen."),
]
