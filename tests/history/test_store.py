import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from mlquiz.analytics.learner import compute_statistics
from mlquiz.errors import MlquizError
from mlquiz.history.events import AnswerEvent, ExamSubmittedEvent
from mlquiz.history.store import EventStore
from mlquiz.history.transfer import parse_export
from mlquiz.scheduling.learner_state import LearnerState
from mlquiz.sessions.exam import load_unfinished_exams
from mlquiz.sessions.practice import PracticeSession
from tests.factories import Clock, load_variant, make_metadata, make_response, record_answer

FIXTURE_DIRECTORY = Path(__file__).parent
WRITER_SCRIPT = """
import sys
from pathlib import Path
from mlquiz.history.store import EventStore
from mlquiz.scheduling.learner_state import LearnerState
from tests.factories import Clock, make_metadata, record_answer

with EventStore(Path(sys.argv[1])) as store:
    for _ in range(int(sys.argv[2])):
        print(record_answer(LearnerState(store, Clock()), make_metadata(1)[0]).id, flush=True)
"""


def start_writer(path, count):
    command = [sys.executable, "-c", WRITER_SCRIPT, str(path), str(count)]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, cwd=FIXTURE_DIRECTORY.parent.parent
    )


def read_answer_ids(path):
    with EventStore(path) as store:
        return {answer.id for answer in store.get_events(AnswerEvent)}


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


def write_bytes_at(path, offset, content):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(content)


@pytest.fixture
def database(tmp_path):
    return Path(shutil.copy(FIXTURE_DIRECTORY / "version-1.sqlite3", tmp_path / "history.sqlite3"))


def test_event_store_opens_version_1_file_without_loss(database):
    """The fixtures represent files that users have. Never regenerate them."""
    with EventStore(database) as store:
        learner = LearnerState(store, Clock("2030-03-03T12:00+00:00"))
        events = [event for _, event in store.iter_events()]
        assert (events, store.get_cards()) == parse_export(
            (FIXTURE_DIRECTORY / "version-1.jsonl").read_bytes(), Path()
        )
        assert len(events) == 10
        total = compute_statistics(make_metadata(4), learner, load_variant).total
        assert (total.answered_count, total.correct_count, total.seen_count) == (5, 3, 3)
        assert learner.get_flags()["c/q3"].note == "Is θ fixed?"
        assert str(learner.exam_date) == "2030-06-01"
        assert [
            (exam.scoring_scheme, exam.score) for exam in store.get_events(ExamSubmittedEvent)
        ] == [("confidence", -3)]
        [exam] = load_unfinished_exams(learner)
        assert (exam.flagged, exam.unanswered, exam.is_expired) == ({1}, [2], True)
        assert exam.submit_exam().correct_count == 2


@pytest.mark.parametrize(
    ("corrupt_file", "message"),
    [
        (lambda path: path.write_bytes(b"not a database\n" * 100), "damaged"),
        (lambda path: path.write_bytes(b"x"), "damaged"),
        (lambda path: os.truncate(path, 10_000), "damaged"),
        (lambda path: write_bytes_at(path, 4096, b"\xff" * 4096), "damaged"),
        (lambda path: write_bytes_at(path, 100, b"\xff" * 3000), "damaged"),
        (lambda path: run_sql(path, "PRAGMA application_id = 7"), "not an mlquiz history"),
        (lambda path: run_sql(path, "DROP TABLE events"), "damaged"),
        (lambda path: run_sql(path, "UPDATE events SET body = '{' WHERE seq = 2"), "damaged"),
        (
            lambda path: run_sql(path, "UPDATE events SET body = replace(body, '-03-', 'x')"),
            "damaged",
        ),
        (lambda path: run_sql(path, "PRAGMA user_version = 3"), "newer mlquiz"),
    ],
)
@pytest.mark.parametrize("version", [1, 2])
def test_event_store_reports_corrupt_or_newer_file_without_modifying_it(
    database, corrupt_file, message, version
):
    shutil.copy(FIXTURE_DIRECTORY / f"version-{version}.sqlite3", database)
    corrupt_file(database)
    before = database.read_bytes()
    with pytest.raises(MlquizError, match=message), EventStore(database) as store:
        LearnerState(store, Clock()).get_review_states()
    assert database.read_bytes() == before
    assert [path.name for path in database.parent.iterdir()] == [database.name]


def test_submit_response_reports_full_disk_and_can_be_retried(tmp_path):
    with EventStore(tmp_path / "h") as store:
        session = PracticeSession(
            make_metadata(99), load_variant, LearnerState(store, Clock()), Random(0), 99
        )
        # SQLite raises this to the current page count.
        store.database.connection.execute("PRAGMA max_page_count = 1")
        with pytest.raises(MlquizError, match=r"could not save that answer.*full"):
            while attempt := session.get_next_attempt():
                session.submit_response(make_response(attempt.variant))
        assert len(read_answer_ids(tmp_path / "h")) == session.answered_count > 0
        store.database.connection.execute("PRAGMA max_page_count = 1000")
        assert session.get_next_attempt() is attempt
        session.submit_response(make_response(attempt.variant))
        assert len(read_answer_ids(tmp_path / "h")) == session.answered_count


def test_event_store_keeps_every_answer_of_concurrent_processes(tmp_path):
    writers = [start_writer(tmp_path / "h", 30) for _ in range(3)]
    acknowledged = {
        answer_id for writer in writers for answer_id in writer.communicate()[0].split()
    }
    assert len(acknowledged) == 90 and read_answer_ids(tmp_path / "h") == acknowledged


def test_learner_state_reads_answers_from_another_connection(tmp_path):
    with EventStore(tmp_path / "h") as first, EventStore(tmp_path / "h") as second:
        reader = LearnerState(first, Clock())
        assert not reader.get_review_states()
        record_answer(LearnerState(second, Clock()), make_metadata(1)[0])
        assert list(reader.get_review_states()) == ["c/q0"]


def test_event_store_keeps_acknowledged_answers_after_kill(tmp_path):
    rng, acknowledged = Random(0), set()
    for _ in range(int(os.environ.get("MLQUIZ_TEST_KILLS", 4))):
        with start_writer(tmp_path / "h", 10**6) as session:
            acknowledged.add(session.stdout.readline().strip())
            time.sleep(rng.uniform(0, 0.03))
            session.kill()
            acknowledged.update(session.stdout.read().split())
        assert read_answer_ids(tmp_path / "h") >= acknowledged


@pytest.mark.parametrize("file_name", ["new.sqlite3", "history.sqlite3"], ids=["new", "migrated"])
def test_event_store_enables_full_sync(database, file_name):
    with EventStore(database.with_name(file_name)) as store:
        assert store.database.fetch_rows("PRAGMA fullfsync") == [(1,)]
        assert store.database.fetch_rows("PRAGMA synchronous") == [(2,)]
