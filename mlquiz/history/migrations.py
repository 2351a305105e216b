"""Upgrades the rows of a database. The caller holds the transaction and sets the version."""

import json
import sqlite3

from mlquiz.history import schema_v1, schema_v2
from mlquiz.history.schema_v2 import encode_card, format_json


def migrate_version_1(connection: sqlite3.Connection) -> None:
    """Raises one of `schema_v2.DECODING_ERRORS` if any row is invalid."""
    card_ids = {}
    cards = connection.execute("SELECT id, body FROM cards").fetchall()
    connection.execute("DELETE FROM cards")
    for old_id, body in cards:
        card_ids[old_id], text = encode_card(schema_v1.migrate_card(json.loads(body)))
        connection.execute("INSERT OR IGNORE INTO cards VALUES (?, ?)", (card_ids[old_id], text))

    for sequence, body in connection.execute("SELECT seq, body FROM events").fetchall():
        data = json.loads(body)
        schema_v2.deserialize_event(data)  # Raises if the event is invalid.
        if data.get("card") in card_ids:
            text = format_json(data | {"card": card_ids[data["card"]]})
            connection.execute("UPDATE events SET body = ? WHERE seq = ?", (text, sequence))

    for attempt_id, *texts in connection.execute("SELECT id, paper, state FROM drafts").fetchall():
        definition, state = schema_v1.migrate_exam(*map(json.loads, texts))
        connection.execute(
            "UPDATE drafts SET paper = ?, state = ? WHERE id = ?",
            (format_json(definition), format_json(state), attempt_id),
        )
