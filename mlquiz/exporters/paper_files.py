"""Assigns each paper and each key to a file of its own."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from mlquiz.errors import MlquizError
from mlquiz.exporters.request import ExportRequest, ExportResult
from mlquiz.exporters.text_html import format_letter_label

_KEY_SUFFIX = ".key"
# A path such as /dev/stdout names a stream, even if that stream is redirected to a regular file.
_STREAM_DIRECTORY = re.compile(r"/dev(?:/fd)?|/proc/.+/fd")


class PaperVersion(NamedTuple):
    paper: bytes
    key: bytes


def add_paper_files(
    request: ExportRequest, result: ExportResult, versions: Sequence[PaperVersion]
) -> None:
    output_path = request.output_path
    if output_path.is_dir():
        raise MlquizError(f"{output_path} is a directory", "Name a file, such as exam.html.")
    if _is_stream(output_path):
        if len(versions) > 1:
            raise MlquizError(
                f"{output_path} is a pipe or a device, and each version needs a file of its own",
                "Name a file, or drop --versions.",
            )
        result.files[output_path] = versions[0].paper
        message = f"the key is not written; for it, export to a file with --seed {request.seed}"
        result.add_warning(f"{message}. This output is a pipe or a device", str(output_path))
        return
    for index, (paper, key) in enumerate(versions):
        stem = output_path.stem + (f"-{format_letter_label(index)}" if len(versions) > 1 else "")
        result.files[output_path.with_name(stem + output_path.suffix)] = paper
        result.files[output_path.with_name(stem + _KEY_SUFFIX + output_path.suffix)] = key
    result.note = f"Made with --seed {request.seed}. Do not hand out a {_KEY_SUFFIX} file."
    for path in _find_paper_files(output_path):
        if path not in result.files:
            message = "these files are not part of this export, and may be from an earlier one"
            result.add_warning(message, str(path))


def _is_stream(path: Path) -> bool:
    is_special_file = path.exists() and not path.is_file()
    return is_special_file or bool(_STREAM_DIRECTORY.fullmatch(path.parent.resolve().as_posix()))


def _find_paper_files(output_path: Path) -> list[Path]:
    """Return the existing files that an export to `output_path` writes for any version count."""
    stem, key_suffix, suffix = map(re.escape, (output_path.stem, _KEY_SUFFIX, output_path.suffix))
    pattern = re.compile(rf"{stem}(?:-[A-Z]{{1,3}})?(?:{key_suffix})?{suffix}")
    return sorted(path for path in output_path.parent.glob("*") if pattern.fullmatch(path.name))
