"""Stores when each exported Anki note last changed.

Anki replaces a note's fields and tags if the imported note has a later modification time than the
student's copy. An unchanged note must therefore keep its time from one export to the next.
"""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from mlquiz.errors import MlquizError
from mlquiz.files import get_data_directory

_FILE_NAME = "anki-revisions.sqlite3"
_SCHEMA = """
CREATE TABLE IF NOT EXISTS revisions (
    guid TEXT PRIMARY KEY, content_hash TEXT NOT NULL, modified_at INTEGER NOT NULL
)
"""
_UPSERT = """
INSERT INTO revisions VALUES (?, ?, ?)
ON CONFLICT (guid) DO UPDATE
SET content_hash = excluded.content_hash, modified_at = excluded.modified_at
WHERE modified_at < excluded.modified_at
"""


class NoteRevision(NamedTuple):
    guid: str
    content_hash: str
    modified_at: int  # Unix seconds.


def create_revision(guid: str, content: Sequence[str], modified_at: int) -> NoteRevision:
    """`content` is the fields of a note, followed by its tags."""
    return NoteRevision(guid, sha256(json.dumps(content).encode()).hexdigest(), modified_at)


def resolve_revisions(
    revisions: Iterable[NoteRevision], export_time: int, package_path: Path
) -> list[NoteRevision]:
    """Return `revisions` with the modification times to export. Nothing is stored.

    A note keeps its own `modified_at` only if neither the store nor the earlier package at
    `package_path`, which may come from another computer, has a revision of it.
    """
    known_revisions = [*_read_package_revisions(package_path), *_read_stored_revisions()]
    known_revisions.sort(key=lambda revision: revision.modified_at)
    latest_revisions = {revision.guid: revision for revision in known_revisions}

    def resolve_revision(revision: NoteRevision) -> NoteRevision:
        latest = latest_revisions.get(revision.guid, revision)
        if latest.content_hash == revision.content_hash:
            return latest
        # Anki compares whole seconds, so a change always advances `modified_at` by at least 1.
        return revision._replace(modified_at=max(export_time, latest.modified_at + 1))

    return list(map(resolve_revision, revisions))


def store_revisions(revisions: Iterable[NoteRevision], package_path: Path) -> None:
    """Also store the revisions of the package at `package_path`, which is about to be replaced."""
    get_data_directory().mkdir(parents=True, exist_ok=True)
    with _open_store() as database:
        database.executemany(_UPSERT, [*_read_package_revisions(package_path), *revisions])


def _read_package_revisions(path: Path) -> list[NoteRevision]:
    """Return an empty list if `path` is not an Anki package."""
    if not path.is_file():
        return []
    try:
        with ZipFile(path) as archive, closing(sqlite3.connect(":memory:")) as collection:
            collection.deserialize(archive.read("collection.anki2"))
            rows = collection.execute("SELECT guid, flds, tags, mod FROM notes").fetchall()
    except BadZipFile, KeyError, OSError, sqlite3.Error, zlib.error:
        return []
    return [
        create_revision(guid, [*fields.split("\x1f"), *tags.split()], modified_at)
        for guid, fields, tags, modified_at in rows
    ]


def _read_stored_revisions() -> list[NoteRevision]:
    if not (get_data_directory() / _FILE_NAME).exists():
        return []
    with _open_store() as database:
        rows = database.execute("SELECT guid, content_hash, modified_at FROM revisions")
        return [NoteRevision(*row) for row in rows]


@contextmanager
def _open_store() -> Iterator[sqlite3.Connection]:
    path = get_data_directory() / _FILE_NAME
    try:
        with closing(sqlite3.connect(path)) as database, database:
            database.execute(_SCHEMA)
            yield database
    except sqlite3.Error as error:
        raise MlquizError(
            f"cannot update the Anki note revisions in {path}: {error}",
            "Make the file writable, or delete it if it is corrupt.",
        ) from None
