import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from mlquiz.errors import MlquizError
from mlquiz.history.events import AnswerEvent
from mlquiz.history.store import EventStore
from mlquiz.history.transfer import format_export, parse_export
from mlquiz.scheduling.learner_state import LearnerState
from mlquiz.sessions.exam import load_unfinished_exams
from tests.factories import Clock

VERSION_1_PATH = Path(__file__).with_name("version-1.sqlite3")
# Pauses after the rows are migrated and before the commit, until a line arrives on stdin.
MIGRATION_SCRIPT = """
import sys
from pathlib import Path
from mlquiz.history import database

migrate_version_1 = database.migrate_version_1
upgrade_schema = database.Database._upgrade_schema

def migrate_and_pause(connection):
    migrate_version_1(connection)
    # Exceeding the page cache writes uncommitted pages to the database file.
    connection.execute("PRAGMA cache_size = 1")
    connection.execute("INSERT INTO cards VALUES ('padding', zeroblob(1000000))")
    connection.execute("DELETE FROM cards WHERE id = 'padding'")
    print("migrated", flush=True)
    input()

def pause_and_upgrade(self):
    print("version 1", flush=True)
    input()
    upgrade_schema(self)

database.migrate_version_1 = migrate_and_pause
database.Database._upgrade_schema = pause_and_upgrade
database.Database(Path(sys.argv[1]), check_integrity=True)
"""


@pytest.fixture
def database(tmp_path):
    return Path(shutil.copy(VERSION_1_PATH, tmp_path / "history.sqlite3"))


def start_migration(path):
    """Return a process that has read the version, and waits for a line before it migrates."""
    command = [sys.executable, "-c", MIGRATION_SCRIPT, path]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    assert process.stdout.readline() == "version 1\n"
    return process


def assert_complete(store):
    path = VERSION_1_PATH.with_suffix(".jsonl")
    assert parse_export(format_export(store)[0], path) == parse_export(path.read_bytes(), path)
    assert all(store.find_variant(answer.variant_id) for answer in store.get_events(AnswerEvent))
    assert load_unfinished_exams(LearnerState(store, Clock()))[0].unanswered == [2]


def test_migration_runs_once_and_derives_scores(database):
    with EventStore(database) as store:
        assert store.database.fetch_rows("PRAGMA user_version") == [(2,)]
    content = database.read_bytes()
    with EventStore(database) as store:
        assert_complete(store)
        answers = store.get_events(AnswerEvent)
    assert [answer.score for answer in answers] == [0, 1, 1, 1, 1, 0]
    assert {(answer.seconds, answer.hint_count, answer.parts) for answer in answers} == {
        (None, 0, ())
    }
    assert database.read_bytes() == content


def test_migration_leaves_file_unchanged_when_last_row_fails(database):
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE drafts SET state = '{}'")
    content = database.read_bytes()
    with pytest.raises(MlquizError, match="an entry cannot be read"):
        EventStore(database)
    assert database.read_bytes() == content


def test_migration_rolls_back_to_version_1_after_kill(database):
    with start_migration(database) as process:
        print(file=process.stdin, flush=True)
        assert process.stdout.readline() == "migrated\n"
        process.kill()
    assert database.read_bytes() != VERSION_1_PATH.read_bytes()
    with closing(sqlite3.connect(database)) as connection:  # Any reader rolls the journal back.
        assert connection.execute("PRAGMA user_version").fetchall() == [(1,)]
    assert database.read_bytes() == VERSION_1_PATH.read_bytes()
    with EventStore(database) as store:
        assert_complete(store)


def test_migration_runs_in_only_one_of_two_concurrent_processes(database):
    with start_migration(database) as first, start_migration(database) as second:
        for process in (first, second):
            print("\n", file=process.stdin, flush=True)
        outputs = sorted(process.communicate()[0] for process in (first, second))
    assert (outputs, first.returncode, second.returncode) == (["", "migrated\n"], 0, 0)
    with EventStore(database) as store:
        assert_complete(store)


def test_migration_of_read_only_file_allows_reads_and_refuses_writes(database, monkeypatch):
    database.chmod(0o444)
    if os.access(database, os.W_OK):  # Root ignores the file mode.
        monkeypatch.setattr(os, "access", lambda path, mode: path != database)
    with EventStore(database) as store:
        assert_complete(store)
        with pytest.raises(MlquizError, match=r"could not save the flag.*readonly"):
            LearnerState(store, Clock()).set_flag("c/q0", True)
    assert database.read_bytes() == VERSION_1_PATH.read_bytes()
