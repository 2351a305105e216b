"""The SQLite file: its tables, version, durability settings and error messages."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from mlquiz.errors import MlquizError
from mlquiz.history.schema_v2 import DECODING_ERRORS, VERSION
lazy from mlquiz.history.migrations import migrate_version_1

BUSY_TIMEOUT_SECONDS = 60  # Another process may be importing or migrating a long history.
_APPLICATION_ID = int.from_bytes(b"mlqz")
_CREATE_STATEMENTS = (
    # `mark` distinguishes this row from the row with the same `seq` in another copy of the log.
    """CREATE TABLE events (
        seq INTEGER PRIMARY KEY, mark INTEGER NOT NULL DEFAULT (random()), id TEXT NOT NULL UNIQUE,
        kind TEXT NOT NULL, uid TEXT NOT NULL, at REAL NOT NULL, body TEXT NOT NULL)""",
    "CREATE INDEX events_by_question ON events (kind, uid)",
    "CREATE TABLE cards (id TEXT PRIMARY KEY, body TEXT NOT NULL)",
    "CREATE TABLE drafts (id TEXT PRIMARY KEY, paper TEXT NOT NULL, state TEXT NOT NULL)",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)
_PERMISSION_REMEDY = "Check its permissions, or set MLQUIZ_HOME to a writable directory."
_REMEDIES = {
    sqlite3.SQLITE_FULL: "Free some disk space and try again.",
    sqlite3.SQLITE_IOERR: "The disk may be full or over its quota; free some space and try again.",
    sqlite3.SQLITE_BUSY: "Another program has it locked; close that and try again.",
    sqlite3.SQLITE_CANTOPEN: _PERMISSION_REMEDY,
    sqlite3.SQLITE_READONLY: _PERMISSION_REMEDY,
    sqlite3.SQLITE_PERM: _PERMISSION_REMEDY,
}


class Database:
    """Uses SQLite's rollback journal.

    A write-ahead log fails on a network drive, and opening and closing a corrupt file would copy
    the log into it.
    """

    def __init__(self, path: Path | None, check_integrity: bool) -> None:
        """Without `path`, the database is in memory. `check_integrity` reads the whole file."""
        self.path = path
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
        with self._translate_errors("cannot open the history"):
            self.connection = _open_connection(path)
        try:
            self._prepare_schema(check_integrity)
        except BaseException:
            self.connection.close()
            raise

    def fetch_rows(self, query: str, *parameters: object) -> list[Any]:
        with self._translate_errors("cannot read the history"):
            return self.connection.execute(query, parameters).fetchall()

    @contextmanager
    def open_transaction(self, description: str) -> Iterator[sqlite3.Connection]:
        """The transaction is on disk when the block ends. `description` names it in an error."""
        with self._translate_errors(f"could not save {description}"), self.connection:
            self.connection.execute("BEGIN IMMEDIATE")
            yield self.connection

    def build_corruption_error(self, detail: object) -> MlquizError:
        return MlquizError(
            f"the history in {self.path} is damaged ({detail})",
            "It has not been modified. Restore a backup, or move the file away to start a new "
            "history; `mlquiz history import` restores an export.",
        )

    def _prepare_schema(self, check_integrity: bool) -> None:
        self.fetch_rows("PRAGMA synchronous = FULL")
        # On macOS, fsync leaves data in the drive's cache.
        self.fetch_rows("PRAGMA fullfsync = ON")
        if self._is_empty():
            with self.open_transaction("a new history") as connection:
                if self._is_empty():  # Another process may have created the tables meanwhile.
                    for statement in _CREATE_STATEMENTS:
                        connection.execute(statement)
        version = self._get_version()
        if check_integrity or version < VERSION:
            [(result,)] = self.fetch_rows("PRAGMA quick_check(1)")
            if result != "ok":
                raise self.build_corruption_error(result.splitlines()[-1])
        if version < VERSION:
            self._upgrade_schema()
        # Truncating the journal is synced and deleting it is not, so a commit survives power loss.
        self.fetch_rows("PRAGMA journal_mode = TRUNCATE")

    def _get_version(self) -> int:
        query = "SELECT * FROM pragma_application_id, pragma_user_version"
        [(application_id, version)] = self.fetch_rows(query)
        if application_id != _APPLICATION_ID or version < 1:
            raise self.build_corruption_error("it is not an mlquiz history")
        if version > VERSION:
            raise MlquizError(
                f"the history in {self.path} is from a newer mlquiz "
                f"(format {version}; this one reads {VERSION})",
                "It has not been modified. Upgrade mlquiz to open it.",
            )
        return int(version)

    def _upgrade_schema(self) -> None:
        """Migrate in one transaction. A read-only file is migrated in memory, for reading."""
        assert self.path
        is_read_only = not all(os.access(path, os.W_OK) for path in (self.path, self.path.parent))
        if is_read_only:
            with closing(self.connection) as source:
                self.connection = _open_connection(None)
                source.backup(self.connection)
        with self.open_transaction("the upgraded history") as connection:
            if self._get_version() == 1:  # Another process may have migrated it meanwhile.
                try:
                    migrate_version_1(connection)
                except DECODING_ERRORS:
                    raise self.build_corruption_error("an entry cannot be read") from None
                connection.execute(f"PRAGMA user_version = {VERSION}")
        if is_read_only:
            self.fetch_rows("PRAGMA query_only = ON")

    def _is_empty(self) -> bool:
        query = "SELECT * FROM pragma_page_count, pragma_user_version"
        [(page_count, version)] = self.fetch_rows(query)
        if page_count > 1 or version:
            return False
        # SQLite treats a file of one byte as empty, and would overwrite it.
        return self.path is None or self.path.stat().st_size == 0

    @contextmanager
    def _translate_errors(self, summary: str) -> Iterator[None]:
        try:
            yield
        except UnicodeDecodeError:
            raise self.build_corruption_error("its tables cannot be read") from None
        except sqlite3.DatabaseError as error:
            remedy = _REMEDIES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
            if remedy is None:
                raise self.build_corruption_error(error) from None
            raise MlquizError(
                f"{summary} in {self.path}: {error}", f"{remedy} What was saved before is safe."
            ) from None


def _open_connection(path: Path | None) -> sqlite3.Connection:
    return sqlite3.connect(path or ":memory:", timeout=BUSY_TIMEOUT_SECONDS, isolation_level=None)
