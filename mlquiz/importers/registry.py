"""The import formats. A reader module is imported only when its format is used.

`readers/NAME.py` defines `read_questions`, which has the type `Reader`.
"""

from collections.abc import Callable, Iterable
from importlib import import_module
from typing import cast

lazy from mlquiz.importers.model import ImportDiagnostic, ImportedQuestion
lazy from mlquiz.importers.source import Source

type Reader = Callable[[Source], Iterable[ImportedQuestion | ImportDiagnostic]]

# Format name to the file extensions that imply it.
READERS = {
    "gift": (".gift", ".gift.txt"),
    "moodle": (".xml",),
    "aiken": (".aiken", ".aiken.txt"),
    "table": (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods"),
    "anki": (".anki.txt",),
}


def load_reader(format_name: str) -> Reader:
    return cast("Reader", import_module(f"mlquiz.importers.readers.{format_name}").read_questions)
