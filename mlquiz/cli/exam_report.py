"""The file of `exam --report`: approved before the exam starts, and written when it ends."""

from itertools import count
from pathlib import Path
lazy from hashlib import sha256

import typer

from mlquiz.cli.output_files import check_output_path
from mlquiz.errors import MlquizError
from mlquiz.files import write_file_atomically
lazy from mlquiz.exporters.report import REPORT_FORMATTERS
lazy from mlquiz.history.exam_records import ReportTarget
lazy from mlquiz.sessions.scoring import ExamResult


def create_report_target(path: Path, force: bool) -> ReportTarget:
    path = path.expanduser()
    try:
        if path.suffix.lower() not in REPORT_FORMATTERS:
            raise MlquizError(f"{path} names no report format", "End the name with .json or .html.")
        check_output_path(path, force=force)
    except MlquizError as error:
        raise typer.BadParameter(
            f"{error.message}. {error.remedy}", param_hint="--report"
        ) from None
    checksum = _compute_checksum(path.read_bytes()) if path.is_file() else ""
    return ReportTarget(str(path.absolute()), checksum)


def check_report_directory(target: ReportTarget) -> None:
    """For a resumed exam, whose report directory may have been removed since it started."""
    try:
        check_output_path(Path(target.path), force=True)
    except MlquizError as error:
        remedy = "Name another file for this exam's report: mlquiz exam --resume --report FILE"
        raise MlquizError(error.message, remedy) from None


def write_report(result: ExamResult, target: ReportTarget) -> str:
    """Return a message that names the file. One written since the approval is not replaced."""
    path, note = Path(target.path), ""
    content = REPORT_FORMATTERS[path.suffix.lower()](result).encode("utf-8", "replace")
    try:
        check_output_path(
            path,
            force=False,
            is_replaceable=lambda old: _compute_checksum(old) == target.replaceable_checksum,
        )
    except MlquizError as error:
        alternatives = (Path(target.path).with_stem(f"{path.stem}-{n}") for n in count(2))
        path, note = (
            next(name for name in alternatives if not name.exists()),
            f", since {error.message}",
        )
    write_file_atomically(path, content)
    is_nearby = path.is_relative_to(Path.cwd())
    return f"The report is in {path.relative_to(Path.cwd()) if is_nearby else path}{note}"


def _compute_checksum(content: bytes) -> str:
    return sha256(content).hexdigest()
