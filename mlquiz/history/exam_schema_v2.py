"""History version 2: the JSON of unfinished exams. The rules of `schema_v2.py` apply."""

from datetime import datetime

from mlquiz.history.exam_records import (
    ExamClosure,
    ExamDefinition,
    ExamQuestion,
    ExamState,
    ReportTarget,
    SavedResponse,
)
from mlquiz.history.schema_v2 import deserialize_variant, serialize_variant
from mlquiz.interactions.base import JsonObject
from mlquiz.questions.response import Response
from mlquiz.questions.variant import Variant


def serialize_exam_definition(definition: ExamDefinition) -> JsonObject:
    return {
        "questions": [
            {
                "card": serialize_variant(question.variant, with_orders=True),
                "key": question.answer_hash,
                "same_key_as": question.equivalent_hash,
                "section": question.section,
            }
            for question in definition.questions
        ],
        "marking": definition.scoring_scheme,
        "started": definition.started_at.isoformat(),
        "allowed": definition.allowed_seconds,
        "title": definition.title,
        "instructions": definition.instructions,
    }


def deserialize_exam_definition(data: JsonObject) -> ExamDefinition:
    questions = tuple(
        ExamQuestion(
            deserialize_variant(item["card"]),
            item["key"],
            item["same_key_as"],
            item.get("section", ""),
        )
        for item in data["questions"]
    )
    started_at = datetime.fromisoformat(data["started"])
    return ExamDefinition(
        questions,
        data["marking"],
        started_at,
        data["allowed"],
        data.get("title", ""),
        data.get("instructions", ""),
    )


def serialize_exam_state(state: ExamState, definition: ExamDefinition) -> JsonObject:
    report, closure = state.report, state.closure
    return {
        "position": state.position,
        "flagged": sorted(state.flagged),
        "responses": {
            str(index): _serialize_saved_response(saved, definition.questions[index].variant)
            for index, saved in state.responses.items()
        },
        "seconds": {str(index): seconds for index, seconds in state.seconds.items()},
        "report": report and {"path": report.path, "replaces": report.replaceable_checksum},
        "closed": closure and {"seconds": closure.seconds, "timed_out": closure.is_timed_out},
    }


def deserialize_exam_state(data: JsonObject, definition: ExamDefinition) -> ExamState:
    report, closure = data["report"], data.get("closed")
    return ExamState(
        data["position"],
        frozenset(data["flagged"]),
        {
            int(index): _deserialize_saved_response(item, definition.questions[int(index)].variant)
            for index, item in data["responses"].items()
        },
        {int(index): seconds for index, seconds in data["seconds"].items()},
        report and ReportTarget(report["path"], report["replaces"]),
        closure and ExamClosure(closure["seconds"], closure["timed_out"]),
    )


def _serialize_saved_response(saved: SavedResponse, variant: Variant) -> JsonObject:
    return {
        "parts": [
            None if value is None else part.interaction.serialize_response(value)
            for part, value in zip(variant.parts, saved.response.values, strict=True)
        ],
        "guess": saved.response.is_guess,
        "confidence": saved.response.confidence,
        "at": saved.answered_at.isoformat(),
        "after": saved.previous_answer_id,
    }


def _deserialize_saved_response(data: JsonObject, variant: Variant) -> SavedResponse:
    values = tuple(
        None if value is None else part.interaction.deserialize_response(value)
        for part, value in zip(variant.parts, data["parts"], strict=True)
    )
    response = Response(values, data["guess"], data["confidence"])
    return SavedResponse(response, datetime.fromisoformat(data["at"]), data["after"])
