"""History version 2: the JSON of events and variants.

This is a stored format. A new key must be optional on reading; any other change needs a new version
and a migration.
"""

import json
from base64 import b64decode, b64encode
from datetime import date
from fractions import Fraction
from typing import assert_never
lazy from hashlib import blake2b

from mlquiz.content.figure import Figure, Series
from mlquiz.content.images import Image
from mlquiz.execution.requests import Runtime
from mlquiz.history.events import (
    AnswerEvent,
    Event,
    ExamDateEvent,
    ExamSubmittedEvent,
    FlagEvent,
    PartRecord,
    UndoEvent,
)
from mlquiz.interactions.base import JsonObject
from mlquiz.questions.variant import Evidence, Part, Variant, VariantKind
lazy from mlquiz.file_formats import serialize_number
lazy from mlquiz.interactions.registry import INTERACTIONS

VERSION = 2
# What decoding raises for JSON that does not follow the schema.
DECODING_ERRORS = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


def format_json(data: JsonObject) -> str:
    return json.dumps(data, separators=(",", ":"))


def encode_card(data: JsonObject) -> tuple[str, str]:
    """Return the id and the canonical JSON of a serialized variant, which is stored as a card."""
    text = json.dumps(data, sort_keys=True, separators=(",", ":"))
    return blake2b(text.encode(), digest_size=10).hexdigest(), text


def serialize_event(event: Event) -> JsonObject:
    data = {"kind": event.kind, "id": event.id, "at": event.timestamp, "day": event.day}
    data["uid"] = event.uid
    match event:
        case AnswerEvent():
            return data | _serialize_answer(event)
        case UndoEvent():
            return data | {"answer": event.answer_id}
        case FlagEvent():
            return data | {"hidden": event.is_hidden, "note": event.note}
        case ExamDateEvent():
            return data | {"date": event.date}
        case ExamSubmittedEvent():
            return data | {
                "marking": event.scoring_scheme,
                "score": event.score,
                "out_of": serialize_number(event.max_score),
                "correct": event.correct_count,
                "seconds": event.seconds,
                "questions": event.question_uids,
            }
        case _:
            assert_never(event)


def _serialize_answer(answer: AnswerEvent) -> JsonObject:
    return {
        "key": answer.answer_hash,
        "card": answer.variant_id,
        "index": answer.variant_index,
        "correct": answer.is_correct,
        "order": answer.display_orders.get("order", []),
        "fix_order": answer.display_orders.get("fix_order", []),
        "reply": answer.response_summary,
        "guess": answer.is_guess,
        "confidence": answer.confidence,
        "mode": answer.mode,
        "score": answer.score,
        "out_of": serialize_number(answer.max_score),
        "seconds": answer.seconds,
        "hints": answer.hint_count,
        "parts": [
            {
                "response": part.response,
                "score": part.score,
                "out_of": serialize_number(part.max_score),
                "orders": part.display_orders,
            }
            for part in answer.parts
        ],
        "after": answer.previous_answer_id,
        "same_key_as": answer.equivalent_hash,
    }


def deserialize_event(data: JsonObject) -> Event:
    date.fromisoformat(data["day"])  # Days are compared as text, which would hide an invalid one.
    base = {"id": data["id"], "timestamp": data["at"], "day": data["day"]}
    base["uid"] = data.get("uid", "")
    match data["kind"]:
        case "answer":
            return _deserialize_answer(data, base)
        case "undo":
            return UndoEvent(**base, answer_id=data["answer"])
        case "flag":
            return FlagEvent(**base, is_hidden=data["hidden"], note=data.get("note", ""))
        case "exam_date":
            return ExamDateEvent(**base, date=data["date"])
        case "exam":
            return ExamSubmittedEvent(
                **base,
                scoring_scheme=data["marking"],
                score=data["score"],
                max_score=data["out_of"],
                correct_count=data["correct"],
                seconds=data["seconds"],
                question_uids=data["questions"],
            )
    raise ValueError(f"'{data['kind']}' is not a kind of event")


def _deserialize_answer(data: JsonObject, base: JsonObject) -> AnswerEvent:
    """The defaults give the meaning of an answer that has only the keys of version 1."""
    return AnswerEvent(
        **base,
        answer_hash=data["key"],
        equivalent_hash=data.get("same_key_as", ""),
        variant_id=data["card"],
        variant_index=data["index"],
        is_correct=data["correct"],
        score=data.get("score", float(data["correct"])),
        max_score=data.get("out_of", 1),
        response_summary=data.get("reply", ""),
        parts=tuple(
            PartRecord(part["response"], part["score"], part["out_of"], part["orders"])
            for part in data.get("parts", ())
        ),
        display_orders={key: data[key] for key in ("order", "fix_order") if data.get(key)},
        is_guess=data.get("guess", False),
        confidence=data.get("confidence", 0),
        hint_count=data.get("hints", 0),
        seconds=data.get("seconds"),
        mode=data.get("mode", "practice"),
        previous_answer_id=data.get("after"),
    )


def serialize_variant(variant: Variant, with_orders: bool = False) -> JsonObject:
    """Without display orders, every shuffle of a variant has the same JSON.

    An unfinished exam has the orders, and also the images, so that it needs no file of the bank.
    """
    images = {
        destination: {"type": image.media_type, "base64": b64encode(image.content).decode()}
        for destination, image in (variant.images.items() if with_orders else ())
    }
    runtime = {"setup": variant.runtime.setup, "requires": list(variant.runtime.requires)}
    return {
        "course": variant.course,
        "id": variant.id,
        "topic": variant.topic,
        "type": variant.type,
        "index": variant.index,
        "kind": variant.kind.value,
        "evidence": variant.evidence.value,
        "context": variant.stem,
        "parts": [
            {
                "prompt": part.prompt,
                "marks": str(part.max_score),
                "hints": list(part.hints),
                "interaction": {
                    "kind": part.interaction.kind,
                    **part.interaction.serialize(),
                    **(part.interaction.get_display_orders() if with_orders else {}),
                },
                **({"figure": serialize_figure(part.figure)} if part.figure else {}),
                **({"explanation": part.explanation} if part.explanation else {}),
            }
            for part in variant.parts
        ],
        "explanation": variant.explanation,
        "tags": list(variant.tags),
        "difficulty": variant.difficulty,
        "source": variant.source,
        **(runtime if variant.needs_executor else {}),
        **({"figure": serialize_figure(variant.figure)} if variant.figure else {}),
        **({"images": images} if images else {}),
    }


def serialize_figure(figure: Figure) -> JsonObject:
    return {
        "kind": figure.kind,
        "alt": figure.alt,
        "x_label": figure.x_label,
        "y_label": figure.y_label,
        "series": [{"label": label, "x": list(x), "y": list(y)} for label, x, y in figure.series],
        "values": list(map(list, figure.values)),
        "columns": list(figure.column_names),
        "rows": list(figure.row_names),
    }


def _deserialize_figure(data: JsonObject | None) -> Figure | None:
    if data is None:
        return None
    return Figure(
        data["kind"],
        data["alt"],
        tuple(Series(item["label"], tuple(item["x"]), tuple(item["y"])) for item in data["series"]),
        tuple(map(tuple, data["values"])),
        data["x_label"],
        data["y_label"],
        tuple(data["columns"]),
        tuple(data["rows"]),
    )


def deserialize_variant(data: JsonObject) -> Variant:
    return Variant(
        course=data["course"],
        id=data["id"],
        topic=data["topic"],
        type=data["type"],
        index=data["index"],
        kind=VariantKind(data["kind"]),
        evidence=Evidence(data["evidence"]),
        stem=data["context"],
        parts=tuple(
            Part(
                part["prompt"],
                INTERACTIONS[part["interaction"]["kind"]]().deserialize(part["interaction"]),
                Fraction(part["marks"]),
                tuple(part["hints"]),
                _deserialize_figure(part.get("figure")),
                part.get("explanation", ""),
            )
            for part in data["parts"]
        ),
        explanation=data["explanation"],
        tags=tuple(data["tags"]),
        difficulty=data["difficulty"],
        source=data["source"],
        runtime=Runtime(data.get("setup", ""), tuple(data.get("requires", ()))),
        figure=_deserialize_figure(data.get("figure")),
        images=frozendict(
            (destination, Image(image["type"], b64decode(image["base64"], validate=True)))
            for destination, image in data.get("images", {}).items()
        ),
    )
