"""Static validation of banks: each file separately, then duplicates across the files."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from mlquiz.bank import cache
from mlquiz.bank.diagnostics import Diagnostic, sort_diagnostics
from mlquiz.bank.discovery import has_image_syntax, read_banks, read_lock
from mlquiz.bank.duplicates import FileSummary, QuestionSummary, compute_signature, find_duplicates
from mlquiz.bank.loader import Bank, load_file, load_text
from mlquiz.processes import FileTask, map_in_processes, map_with_cache
lazy from mlquiz.bank.image_references import validate_images
lazy from mlquiz.bank.lock import parse_lock

type _FileResult = tuple[list[Diagnostic], FileSummary]


class ValidationReport(NamedTuple):
    diagnostics: list[Diagnostic]
    file_count: int
    question_count: int


def validate_bank(bank: Bank) -> list[Diagnostic]:
    return _merge_results([_summarize_bank(bank)]).diagnostics


def validate_text(text: str, path: Path) -> list[Diagnostic]:
    return validate_bank(load_text(text, path))


def validate_paths(paths: Sequence[Path]) -> ValidationReport:
    """Parse only the files whose cache entry is stale."""
    files = list(read_banks(paths))
    report = _merge_results(_map_banks_with_cache(files, _summarize_file))
    image_errors = [error for file in files for error in _validate_image_files(*file)]
    return report._replace(diagnostics=sort_diagnostics([*report.diagnostics, *image_errors]))


def _validate_image_files(path: Path, content: bytes) -> Iterable[Diagnostic]:
    """The result depends on other files than the bank, so it is never cached."""
    lock_content = read_lock(path)
    if not has_image_syntax(content, lock_content):
        return ()
    bank, lock = load_file(path, content), parse_lock(lock_content, path)
    setup = bank.metadata.setup if bank.metadata else ""
    results = {
        index: lock.get_current_result(question, setup)
        for index, question in bank.questions.items()
    }
    return validate_images(bank, results)


def load_paths(paths: Sequence[Path], use_cache: bool) -> tuple[list[Bank], ValidationReport]:
    """Return the banks under `paths`, and the report of `validate_paths` except for images."""
    if use_cache:
        files = _map_banks_with_cache(read_banks(paths), _load_and_summarize_file)
    else:
        files = map_in_processes(_load_and_summarize_file, list(read_banks(paths)))
    return [bank for bank, _ in files], _merge_results(result for _, result in files)


def _summarize_bank(bank: Bank) -> _FileResult:
    file, locations, summaries = str(bank.path), bank.question_locations, []
    for index, question_id in enumerate(bank.ids):
        question = bank.questions.get(index)
        line, column = locations[index] if index < len(locations) else (1, 1)
        signature = compute_signature(question) if question else None
        summaries.append(QuestionSummary(file, line, column, question_id, signature))
    return bank.diagnostics, FileSummary(bank.course, summaries)


def _merge_results(results: Iterable[_FileResult]) -> ValidationReport:
    diagnostics: list[Diagnostic] = []
    summaries = []
    for file_diagnostics, summary in results:
        diagnostics += file_diagnostics
        summaries.append(summary)
    diagnostics += find_duplicates(summaries)
    question_count = sum(len(summary.questions) for summary in summaries)
    return ValidationReport(sort_diagnostics(diagnostics), len(summaries), question_count)


def _summarize_file(path: Path, content: bytes) -> _FileResult:
    return _summarize_bank(load_file(path, content))


def _load_and_summarize_file(path: Path, content: bytes) -> tuple[Bank, _FileResult]:
    bank = load_file(path, content)
    return bank, _summarize_bank(bank)


def _map_banks_with_cache[Result](
    files: Iterable[tuple[Path, bytes]], job: FileTask[Result]
) -> list[Result]:
    return map_with_cache(
        files, partial(_load_cached_result, job), partial(_run_and_cache_job, job)
    )


def _load_cached_result[Result](job: FileTask[Result], path: Path, content: bytes) -> Result | None:
    result: Result | None = cache.load_entry(*_build_cache_key(job, path, content))
    return result


def _run_and_cache_job[Result](job: FileTask[Result], path: Path, content: bytes) -> Result:
    result = job(path, content)
    cache.store_entry(*_build_cache_key(job, path, content), result)
    return result


def _build_cache_key(job: FileTask[object], path: Path, content: bytes) -> tuple[str, str, object]:
    name = f"{path.absolute()} {job.__name__}"
    return "checks", name, (str(path), cache.compute_checksum(content))
