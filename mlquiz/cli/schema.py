"""`mlquiz schema`."""

import json

from mlquiz.cli.help import create_app, format_examples
lazy from mlquiz.bank.schema import build_bank_schema

app = create_app()


@app.command(epilog=format_examples("schema > bank.schema.json"))
def schema() -> None:
    """Print the JSON Schema of a bank, for completion in an editor."""
    print(json.dumps(build_bank_schema(), indent=2))
