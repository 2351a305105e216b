"""Writes an Anki package whose notes, when imported again, update the existing ones."""

import json
import re
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from functools import partial
from itertools import count

import genanki

from mlquiz.exporters.anki_revisions import (
    NoteRevision,
    create_revision,
    resolve_revisions,
    store_revisions,
)
from mlquiz.exporters.archive import build_archive
from mlquiz.exporters.embedded_images import extract_images
from mlquiz.exporters.item import ExportItem, encode_items
from mlquiz.exporters.request import ExportRequest, ExportResult, compute_digest

# Anki updates a note only if its note type is unchanged: never alter this id or these fields.
_MODEL_ID = 1_730_214_657
_FIELDS = ("Name", "Front", "Back")
# Unix seconds. Anki replaces a student's template and style if they were edited before this time,
# so set it to the current time only when `_STYLE` or the template changes.
_MODEL_MODIFIED_AT = 1_730_214_657
_STYLE = """
.card { font: 18px/1.5 system-ui, sans-serif; text-align: left; max-width: 44em; margin: 1em auto; }
pre { overflow-x: auto; font-size: 15px; }
table { border-collapse: collapse; }
th, td { border: 1px solid #888; padding: 0.2em 0.6em; }
.evidence { font-size: 14px; opacity: 0.7; }
"""
# In a field, these would play a sound, run LaTeX or display a text input.
_DIRECTIVE = re.compile(r"\[(?=sound:|latex\]|\$\$?\]|anki:|\[type:)", re.IGNORECASE)


def export_questions(request: ExportRequest) -> ExportResult:
    result = ExportResult()
    template = {"name": "Card", "qfmt": "{{Front}}", "afmt": "{{FrontSide}}<hr id=answer>{{Back}}"}
    fields = [{"name": name} for name in _FIELDS]
    model = genanki.Model(_MODEL_ID, "mlquiz", fields, [template], _STYLE)
    decks: dict[str, genanki.Deck] = {}
    revisions = []
    media: dict[str, bytes] = {}
    encode_item = partial(_encode_item, media)
    for group, encodings in encode_items(request, result, encode_item):
        deck_name = group.topic_path.replace("/", "::")
        if deck_name not in decks:
            decks[deck_name] = genanki.Deck(int(compute_digest(deck_name)[:10], 16) + 2, deck_name)
        # A question cannot have changed after its bank file did.
        timestamp = request.timestamp
        bank_time = int(min(request.bank_times.get(group.uid, timestamp), timestamp))
        variant_indices = [variant.index for variant in group.variants]
        for item, note_fields in encodings:
            note = genanki.Note(
                model,
                note_fields,
                # Anki separates tags with whitespace.
                tags=["_".join(tag.split()) for tag in item.list_tags()],
                # The index in the group is stable if the question gains a twin or other draws.
                guid=genanki.guid_for(group.uid, variant_indices.index(item.variant.index)),
                # A random position in the queue of new cards separates a question from its twin.
                due=request.create_rng(item.variant.course, item.name).randrange(1, 1_000_000),
            )
            decks[deck_name].add_note(note)
            revisions.append(create_revision(note.guid, [*note.fields, *note.tags], bank_time))
    revisions = resolve_revisions(revisions, int(request.timestamp), request.output_path)
    package = _build_package(decks.values(), revisions, media, request.timestamp)
    result.files[request.output_path] = package
    result.save_state = partial(store_revisions, revisions, request.output_path)
    return result


def _build_package(
    decks: Iterable[genanki.Deck],
    revisions: list[NoteRevision],
    media: dict[str, bytes],
    timestamp: float,
) -> bytes:
    with closing(sqlite3.connect(":memory:")) as collection:
        ids = count(int(timestamp * 1000))
        genanki.Package(list(decks)).write_to_db(collection.cursor(), _MODEL_MODIFIED_AT, ids)
        note_ids = dict(collection.execute("SELECT guid, id FROM notes"))
        collection.executemany(
            "UPDATE notes SET mod = ? WHERE id = ?",
            [(revision.modified_at, note_ids[revision.guid]) for revision in revisions],
        )
        collection.commit()
        files = {"collection.anki2": collection.serialize()}
    # Each media file is stored under its index, which the file `media` maps to its name.
    files["media"] = json.dumps(dict(enumerate(media))).encode()
    files |= {str(index): content for index, content in enumerate(media.values())}
    return build_archive(files)


def _encode_item(media: dict[str, bytes], item: ExportItem) -> tuple[ExportItem, list[str]]:
    """Return `item` with its note fields, and add its images to `media` by file name."""
    item.report_dropped_marks("Anki")
    hints = "".join(
        f"<details><summary>Hint {number}</summary>{item.renderer.render_markdown(hint)}</details>"
        for number, hint in enumerate(item.hints, 1)
    )
    fields = [item.name]
    for side in item.render_question() + hints, item.render_answer() + item.render_evidence_label():
        html, images = extract_images(side, "")
        media.update(images)
        fields.append(_DIRECTIVE.sub("&#91;", html))
    return item, fields
