"""The questions of a set of banks. A file is parsed only if its cache entry is stale."""

import pickle
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from mlquiz.bank import cache
from mlquiz.bank.discovery import read_banks, read_lock
from mlquiz.bank.metadata import QuestionMetadata
from mlquiz.errors import MlquizError
from mlquiz.processes import map_with_cache
lazy from mlquiz.bank.image_files import describe_image_error, read_image
lazy from mlquiz.bank.indexing import index_file
lazy from mlquiz.bank.loaded_question import LoadedQuestion
lazy from mlquiz.content.images import ImageError
lazy from mlquiz.questions.experiment import Experiment
lazy from mlquiz.questions.variant import Variant

# Questions per cache entry, so that the time to load one does not depend on the file's size.
_PAGE_SIZE = 50


@dataclass
class _IndexedFile:
    path: Path
    checksum: str
    title: str
    entries: list[QuestionMetadata]
    pages: list[list[bytes]] | None = None  # Pickled questions, if this process indexed the file.


class Catalog:
    def __init__(self, files: Sequence[_IndexedFile]) -> None:
        self._image_errors: dict[str, str] = {}  # By uid.
        self.entries = [
            self._validate_images(entry) if entry.image_destinations else entry
            for file in files
            for entry in file.entries
        ]
        self._load_page = lru_cache(maxsize=2)(_load_cached_page)
        self._files = {str(file.path.absolute()): file for file in files}

    def _validate_images(self, entry: QuestionMetadata) -> QuestionMetadata:
        """Return `entry`, with no variants if one of its images cannot be used."""
        for destination in entry.image_destinations:
            try:
                read_image(Path(entry.file).parent, destination)
            except ImageError as error:
                self._image_errors[entry.uid] = describe_image_error(destination, error)
                return entry._replace(variant_count=0)
        return entry

    def get_path(self, entry: QuestionMetadata) -> Path:
        return self._files[entry.file].path

    def get_title(self, entry: QuestionMetadata) -> str:
        return self._files[entry.file].title

    def load_question(self, entry: QuestionMetadata) -> LoadedQuestion:
        file = self._files[entry.file]
        page_index, offset = divmod(entry.position, _PAGE_SIZE)
        if file.pages is None and (page := self._load_page(entry.file, page_index, file.checksum)):
            pickled = page[offset]
        else:
            pickled = (file.pages or _rebuild_pages(file))[page_index][offset]
        question: LoadedQuestion = pickle.loads(pickled)
        return question

    def load_variant(self, entry: QuestionMetadata, index: int) -> Variant:
        return self.load_question(entry).build_variant(index)

    def load_variants(self, entry: QuestionMetadata) -> list[Variant]:
        question = self.load_question(entry)
        return [question.build_variant(index) for index in range(entry.variant_count)]

    def load_experiment(self, entry: QuestionMetadata, index: int) -> Experiment | None:
        return self.load_question(entry).build_experiment(index)

    def describe_unavailable(self, entries: Sequence[QuestionMetadata]) -> str:
        lines = [
            f"{entry.id} in {self.get_path(entry)} is left out, since {reason}"
            for entry in entries
            if (reason := self._image_errors.get(entry.uid))
        ]
        if unverified := [entry for entry in entries if entry.uid not in self._image_errors]:
            lines.append(self._describe_unverified(unverified))
        return "\n".join(lines)

    def _describe_unverified(self, entries: Sequence[QuestionMetadata]) -> str:
        paths = dict.fromkeys(str(self.get_path(entry)) for entry in entries)
        arguments = [f'"{path}"' if " " in path else path for path in paths]
        subject = "1 question is" if len(entries) == 1 else f"{len(entries)} questions are"
        return f"{subject} left out until you run: mlquiz verify {' '.join(arguments)}"


def open_catalog(paths: Sequence[Path]) -> Catalog:
    catalog = Catalog(map_with_cache(read_banks(paths), _load_cached_index, _build_index))
    if len({entry.uid for entry in catalog.entries}) < len(catalog.entries):
        entries_by_uid: dict[str, QuestionMetadata] = {}
        for entry in catalog.entries:
            if (first_entry := entries_by_uid.setdefault(entry.uid, entry)) is not entry:
                raise MlquizError(
                    f"the id {entry.id} is in {catalog.get_path(first_entry)} "
                    f"and {catalog.get_path(entry)}",
                    "Give one of them another id, or its file another course.",
                )
    return catalog


def _compute_checksum(content: bytes, lock_content: bytes) -> str:
    # An edit can preserve a file's size and modification time, so neither is used.
    return f"{cache.compute_checksum(content)} {cache.compute_checksum(lock_content)}"


def _load_cached_index(path: Path, content: bytes) -> _IndexedFile | None:
    checksum = _compute_checksum(content, read_lock(path))
    title_and_entries = cache.load_entry("entries", str(path.absolute()), checksum)
    return _IndexedFile(path, checksum, *title_and_entries) if title_and_entries else None


def _build_index(path: Path, content: bytes) -> _IndexedFile:
    lock_content = read_lock(path)
    title, entries, questions = index_file(path, content, lock_content)
    cache_key, checksum = str(path.absolute()), _compute_checksum(content, lock_content)
    pages = [
        questions[start : start + _PAGE_SIZE] for start in range(0, len(questions), _PAGE_SIZE)
    ]
    for page_index, page in enumerate(pages):
        cache.store_entry("items", f"{cache_key} {page_index}", checksum, page)
    cache.store_entry("entries", cache_key, checksum, (title, entries))
    return _IndexedFile(path, checksum, title, entries, pages)


def _rebuild_pages(file: _IndexedFile) -> list[list[bytes]]:
    rebuilt = _build_index(file.path, file.path.read_bytes())
    if rebuilt.checksum != file.checksum or rebuilt.pages is None:
        raise MlquizError(f"{file.path} changed while it was in use", "Run the command again.")
    file.pages = rebuilt.pages
    return file.pages


def _load_cached_page(cache_key: str, page_index: int, checksum: str) -> list[bytes] | None:
    page: list[bytes] | None = cache.load_entry("items", f"{cache_key} {page_index}", checksum)
    return page
