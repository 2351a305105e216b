"""Reads Anki's "Notes in Plain Text" export. Each card of a note becomes an open question."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from statistics import multimode

from mlquiz.errors import MlquizError
from mlquiz.importers.anki_text import CLOZE_DELETION, AnkiText, Header, Row, parse_anki_text
from mlquiz.importers.model import (
    ImportDiagnostic,
    ImportedQuestion,
    Markup,
    Open,
    Text,
)
from mlquiz.importers.source import Source

_MARKUPS: dict[str, Markup] = {"true": "html", "false": "plain", "": "auto"}
_METADATA_NAMES = ("guid", "notetype", "deck", "tags")
_FIELD_NAMES = ("front", "back", "add reverse")
_HEADING_ROWS = (["front", "back"], ["question", "answer"])
# Anki appends `+` or a hash to the name of a duplicate note type.
_STOCK_NOTETYPE = re.compile(
    r"basic(?: \((?:(?P<reversed>and reversed card)|(?P<optional>optional reversed card)"
    r"|type in the answer)\))?(?:\++|-[0-9a-f]+)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class _Layout:
    markup: Markup
    column_indexes: dict[str, int]  # By metadata name or field name.
    defaults: dict[str, str]  # The values of the notetype, deck and tags headers.
    column_count: int


@dataclass(frozen=True)
class _Note:
    question: str
    answer: str
    extra_fields: list[str]
    has_reverse_card: bool
    guid: str
    notetype: str
    tags: tuple[str, ...]


def read_questions(source: Source) -> Iterator[ImportedQuestion | ImportDiagnostic]:
    if source.content.startswith(b"PK\x03\x04"):
        raise MlquizError(
            f"{source.path} is a package, not a text export",
            "In Anki, choose File, Export, and Notes in Plain Text.",
        )
    document = _remove_heading_row(parse_anki_text(source.text, source.path))
    layout = _build_layout(document, source.path)
    yield from document.diagnostics
    reported_notetypes = {""}
    for row in document.rows:
        note = _parse_note(row, layout)
        if reason := _get_skip_reason(note):
            yield ImportDiagnostic(row.location, "skipped", reason)
            continue
        warnings = list(row.warnings)
        if note.notetype not in reported_notetypes and not _STOCK_NOTETYPE.fullmatch(note.notetype):
            reported_notetypes.add(note.notetype)
            warnings.append(
                f"the file has no card templates for the note type '{note.notetype}', "
                "so each of its notes is read as one card, with a front and a back"
            )
        if any(row.cells[layout.column_count :]):
            warnings.append(
                f"the row has {len(row.cells)} fields where {layout.column_count} are expected; "
                f"quote a field that contains {document.separator!r}"
            )
        yield from _build_questions(note, row._replace(warnings=tuple(warnings)), layout.markup)


def _remove_heading_row(document: AnkiText) -> AnkiText:
    """Use a first row such as `Front,Back` as the column labels."""
    first_cells = document.rows[0].cells if document.rows else []
    if len(document.rows) < 2 or [cell.lower() for cell in first_cells[:2]] not in _HEADING_ROWS:
        return document
    labels = document.column_labels or first_cells
    return replace(document, column_labels=labels, rows=document.rows[1:])


def _build_layout(document: AnkiText, path: Path) -> _Layout:
    headers = document.headers
    html = headers.get("html", Header("", 0))
    if (markup := _MARKUPS.get(html.value.strip().lower())) is None:
        raise MlquizError(
            f"{path}:{html.line_number}: '{html.value}' is not a value of #html",
            "Write #html:true or #html:false.",
        )
    column_indexes = {
        name: column_number - 1
        for name in _METADATA_NAMES
        if (header := headers.get(f"{name} column"))
        and (column_number := _parse_column_number(header, path))
    }
    for index, label in enumerate(label.strip().lower() for label in document.column_labels):
        if label in (*_METADATA_NAMES, *_FIELD_NAMES) and index not in column_indexes.values():
            column_indexes.setdefault(label, index)
    column_count = max(
        2,
        len(document.column_labels),
        min(multimode(len(row.cells) for row in document.rows), default=0),
        *(index + 1 for index in column_indexes.values()),
    )
    defaults = {name: headers[name].value.strip() for name in _METADATA_NAMES if name in headers}
    return _Layout(markup, column_indexes, defaults, column_count)


def _parse_column_number(header: Header, path: Path) -> int:
    """Columns are numbered from 1, and 0 means that there is no such column."""
    if not re.fullmatch(r"[0-9]{1,4}", header.value.strip()):
        raise MlquizError(
            f"{path}:{header.line_number}: '{header.value}' is not a column number",
            "Write the number of the column, counting from 1.",
        )
    return int(header.value)


def _parse_note(row: Row, layout: _Layout) -> _Note:
    cells = dict(enumerate(row.cells))
    values = {name: cells.get(index, "") for name, index in layout.column_indexes.items()}
    fields = [cell for index, cell in cells.items() if index not in layout.column_indexes.values()]
    notetype = values.get("notetype") or layout.defaults.get("notetype", "")
    stock_notetype = _STOCK_NOTETYPE.fullmatch(notetype)
    # The columns that no header names are assigned by position, as in Anki.
    positional_names = ["front", "back"]
    if stock_notetype and stock_notetype["optional"]:
        positional_names.append("add reverse")
    if stock_notetype and "notetype" not in values and len(cells) == layout.column_count:
        positional_names.append("tags")
    for name in positional_names:
        if name not in values:
            values[name] = fields.pop(0) if fields else ""
    deck = values.get("deck") or layout.defaults.get("deck", "")
    tags = f"{layout.defaults.get('tags', '')} {values.get('tags', '')}".split()
    return _Note(
        values["front"],
        values["back"],
        fields,
        bool(values.get("add reverse") or (stock_notetype and stock_notetype["reversed"])),
        values.get("guid", ""),
        notetype,
        (*deck.split("::"), *tags),
    )


def _get_skip_reason(note: _Note) -> str:
    """Return why `note` cannot be imported, or "" if it can."""
    if any(CLOZE_DELETION.search(field) for field in (note.question, note.answer)):
        return "unsupported type: cloze"
    if not note.answer:
        return "no key: the note has no second field"
    return ""


def _build_questions(note: _Note, row: Row, markup: Markup) -> Iterator[ImportedQuestion]:
    question_text, answer_text = Text(note.question, markup), Text(note.answer, markup)
    question = ImportedQuestion(
        row.location,
        question_text,
        Open((answer_text,)),
        explanation=tuple(Text(field, markup) for field in note.extra_fields),
        # A guid is hashed because an id cannot hold its punctuation or letter case.
        id=f"note-{sha256(note.guid.encode()).hexdigest()[:10]}" if note.guid else "",
        tags=note.tags,
        warnings=row.warnings,
    )
    yield question
    if note.has_reverse_card:
        reverse_id = f"{question.id}-reverse" if question.id else ""
        yield replace(
            question, prompt=answer_text, answer=Open((question_text,)), id=reverse_id, warnings=()
        )
