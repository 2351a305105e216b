"""Reads and appends events, the variants that they refer to, and unfinished exams."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Self, cast

from mlquiz.history.database import Database
from mlquiz.history.events import AnswerEvent, Event, UndoEvent
from mlquiz.history.schema_v2 import (
    DECODING_ERRORS,
    deserialize_event,
    deserialize_variant,
    format_json,
    serialize_event,
)
from mlquiz.questions.variant import Variant

_BATCH_SIZE = 2000

type LogCursor = tuple[int, int]  # A row's `seq` and `mark`.
type Cards = Mapping[str, str]  # The JSON of each variant, by its id.
LOG_START: LogCursor = (0, 0)


class EventStore:
    """A write is on disk when its method returns."""

    def __init__(self, path: Path | None = None, check_integrity: bool = True) -> None:
        self.database = Database(path, check_integrity)
        self._fetch_rows = self.database.fetch_rows

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.database.connection.close()

    def add_events(
        self, events: Iterable[Event], cards: Cards | None = None, description: str = "the history"
    ) -> int:
        """Atomically add the events whose ids are new, and return their count."""
        with self.database.open_transaction(description) as connection:
            return _insert_events(connection, events, cards or {})

    def has_cursor(self, cursor: LogCursor) -> bool:
        query = "SELECT 1 FROM events WHERE seq = ? AND mark = ?"
        return cursor == LOG_START or bool(self._fetch_rows(query, *cursor))

    def iter_events(self, cursor: LogCursor = LOG_START) -> Iterator[tuple[LogCursor, Event]]:
        """Yield the events after `cursor` in log order, in batches so as not to block a writer."""
        query = "SELECT seq, mark, body FROM events WHERE seq > ? ORDER BY seq LIMIT ?"
        while rows := self._fetch_rows(query, cursor[0], _BATCH_SIZE):
            for sequence, mark, body in rows:
                cursor = sequence, mark
                yield cursor, self._decode_event(body)

    def get_event_ids(self) -> set[str]:
        return {event_id for (event_id,) in self._fetch_rows("SELECT id FROM events")}

    def get_events[Kind: Event](self, event_type: type[Kind]) -> list[Kind]:
        """Return the events of one type in timestamp order."""
        query = "SELECT body FROM events WHERE kind = ? ORDER BY at, seq"
        rows = self._fetch_rows(query, event_type.kind)
        return [cast(Kind, self._decode_event(body)) for (body,) in rows]

    def get_answers(
        self, uid: str, until: LogCursor | None = None
    ) -> tuple[list[AnswerEvent], set[str]]:
        """Return the answers to one question in log order, and the ids of those undone."""
        query = """SELECT body FROM events WHERE kind IN ('answer', 'undo') AND uid = ?
            AND seq <= coalesce(?, seq) ORDER BY seq"""
        rows = self._fetch_rows(query, uid, until and until[0])
        events = [self._decode_event(body) for (body,) in rows]
        undone_ids = {event.answer_id for event in events if isinstance(event, UndoEvent)}
        return [event for event in events if isinstance(event, AnswerEvent)], undone_ids

    def get_cards(self) -> dict[str, str]:
        return dict(self._fetch_rows("SELECT id, body FROM cards ORDER BY id"))

    def find_variant(self, variant_id: str) -> Variant | None:
        """Return None if the card is missing or invalid, as an edited export can leave it."""
        rows = self._fetch_rows("SELECT body FROM cards WHERE id = ?", variant_id)
        try:
            return deserialize_variant(json.loads(rows[0][0]))
        except DECODING_ERRORS:
            return None

    def get_exam_attempts(self) -> list[tuple[str, str, str]]:
        """Return the id, definition JSON and state JSON of each unfinished exam, newest first."""
        return self._fetch_rows("SELECT id, paper, state FROM drafts ORDER BY rowid DESC")

    def create_exam_attempt(self, attempt_id: str, definition: str, state: str) -> None:
        with self.database.open_transaction("the exam") as connection:
            connection.execute(
                "INSERT INTO drafts VALUES (?, ?, ?)", (attempt_id, definition, state)
            )

    def update_exam_attempt(self, attempt_id: str, *, expected_state: str, new_state: str) -> bool:
        """Compare and swap. Return False if the stored state differs from `expected_state`."""
        with self.database.open_transaction("that step of the exam") as connection:
            query = "UPDATE drafts SET state = ? WHERE id = ? AND state = ?"
            return bool(connection.execute(query, (new_state, attempt_id, expected_state)).rowcount)

    def finish_exam_attempt(
        self, attempt_id: str, expected_state: str, events: Iterable[Event], cards: Cards
    ) -> bool:
        """Atomically replace an attempt with its events. Returns as `update_exam_attempt`."""
        with self.database.open_transaction("the exam's result") as connection:
            query = "DELETE FROM drafts WHERE id = ? AND state = ?"
            if not connection.execute(query, (attempt_id, expected_state)).rowcount:
                return False
            _insert_events(connection, events, cards)
            return True

    def _decode_event(self, body: str) -> Event:
        try:
            return deserialize_event(json.loads(body))
        except DECODING_ERRORS:
            raise self.database.build_corruption_error("an entry cannot be read") from None


def _insert_events(connection: sqlite3.Connection, events: Iterable[Event], cards: Cards) -> int:
    connection.executemany("INSERT OR IGNORE INTO cards VALUES (?, ?)", cards.items())
    return connection.executemany(
        "INSERT OR IGNORE INTO events (id, kind, uid, at, body) VALUES (?, ?, ?, ?, ?)",
        (
            (event.id, event.kind, event.uid, event.timestamp, format_json(serialize_event(event)))
            for event in events
        ),
    ).rowcount
