"""The export formats. A writer module is imported only when its format is used.

`writers/NAME.py` defines `export_questions`, which has the type `Writer`.
"""

from collections.abc import Callable
from importlib import import_module
from typing import cast

lazy from mlquiz.exporters.request import ExportRequest, ExportResult

type Writer = Callable[[ExportRequest], ExportResult]

# Format name to the file extensions that imply it.
WRITERS = {
    "gift": (".gift", ".gift.txt"),
    "moodle": (".xml",),
    "qti": (".zip",),
    "anki": (".apkg",),
    "html": (".html", ".htm"),
}
# These formats have versions, and a random default seed.
PAPER_FORMATS = ("html",)


def load_writer(format_name: str) -> Writer:
    return cast("Writer", import_module(f"mlquiz.exporters.writers.{format_name}").export_questions)
