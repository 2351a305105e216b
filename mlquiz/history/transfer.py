"""The log as JSON Lines, for backups and for merging machines."""

import json
from collections import Counter
from pathlib import Path

from mlquiz.errors import MlquizError
from mlquiz.files import decode_text
from mlquiz.history.events import AnswerEvent, Event
from mlquiz.history.schema_v1 import migrate_card
from mlquiz.history.schema_v2 import (
    DECODING_ERRORS,
    VERSION,
    deserialize_event,
    encode_card,
    format_json,
    serialize_event,
)
from mlquiz.history.store import EventStore
from mlquiz.interactions.base import JsonObject
lazy from mlquiz.history.event_validation import validate_event

_HEADER_KIND = "mlquiz-history"


def format_export(store: EventStore) -> tuple[bytes, Counter[str]]:
    """Return the file's content, and the number of events of each kind in it."""
    counts: Counter[str] = Counter()
    events = []
    for _, event in store.iter_events():
        counts[event.kind] += 1
        events.append(format_json(serialize_event(event)))
    # Cards are read last, so that an answer recorded concurrently is not exported without its card.
    cards = [
        f'{{"kind":"card","id":"{card_id}","card":{card}}}'
        for card_id, card in store.get_cards().items()
    ]
    header = format_json({"kind": _HEADER_KIND, "version": VERSION})
    return "\n".join([header, *cards, *events, ""]).encode(), counts


def is_contained_in(store: EventStore, content: bytes) -> bool:
    """Whether `content` is an export of which `store` holds every event."""
    try:
        events, _ = parse_export(content, Path())
    except MlquizError:
        return False
    return store.get_event_ids() >= {event.id for event in events}


def parse_export(content: bytes, path: Path) -> tuple[list[Event], dict[str, str]]:
    """Return the validated events and cards of an export, migrated to the current version."""
    if content.startswith(b"SQLite format 3"):
        raise _build_import_error(f"{path}: this is a database, not an export of one")
    text = decode_text(content, path)
    if not text.strip():
        raise _build_import_error(f"{path}: the file is empty")
    events: list[Event] = []
    cards: dict[str, str] = {}
    migrated_ids: dict[str, str] = {}
    version = 1
    for line_number, line in enumerate(map(str.strip, text.split("\n")), start=1):
        if not line:
            continue
        try:
            data = _parse_line(line)
            if data["kind"] == _HEADER_KIND:
                version = _parse_version(data.get("version"), f"{path}:{line_number}")
            elif data["kind"] == "card":
                card_id, card = _parse_card(data, version)
                cards[card_id], migrated_ids[data["id"]] = card, card_id
            else:
                events.append(deserialize_event(validate_event(data["kind"], line)))
        except ValueError as error:
            raise _build_import_error(f"{path}:{line_number}: {error}") from None
    for event in events:
        if isinstance(event, AnswerEvent):
            event.variant_id = migrated_ids.get(event.variant_id, event.variant_id)
    return events, cards


def _parse_line(line: str) -> JsonObject:
    try:
        data = json.loads(line)
    except ValueError, RecursionError:
        raise ValueError("the line is not JSON, or has been cut short") from None
    if not isinstance(data, dict) or not isinstance(data.get("kind"), str):
        raise ValueError("the line is not a history entry, which is an object with a `kind`")
    return data


def _parse_version(version: object, location: str) -> int:
    if not isinstance(version, int) or version < 1:
        raise ValueError("`version` is not a format number")
    if version > VERSION:
        raise MlquizError(
            f"{location}: this export is from a newer mlquiz "
            f"(format {version}; this one reads {VERSION})",
            "Nothing was imported. Upgrade mlquiz, and try again.",
        )
    return version


def _parse_card(data: JsonObject, version: int) -> tuple[str, str]:
    card_id, text = encode_card(data.get("card", {}))
    if card_id != data.get("id"):
        raise ValueError("the card does not match its `id`, so one of them has been altered")
    if version == VERSION:
        return card_id, text
    try:
        return encode_card(migrate_card(data["card"]))
    except DECODING_ERRORS:
        raise ValueError(f"the card is not of format {version}; check the first line") from None


def _build_import_error(message: str) -> MlquizError:
    return MlquizError(
        message, "Nothing was imported. Make the file again with `mlquiz history export`."
    )
