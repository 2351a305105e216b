"""Converts a graded response to the event that the history stores."""

from datetime import datetime

from mlquiz.bank.metadata import QuestionMetadata
from mlquiz.history.events import AnswerEvent, AnswerMode, PartRecord
from mlquiz.history.schema_v2 import encode_card, serialize_variant
from mlquiz.questions.response import GradedPart, GradedResponse, summarize_values
from mlquiz.scheduling.key_changes import VariantLoader
from mlquiz.scheduling.learner_state import LearnerState, get_event_time


def record_answer(
    learner: LearnerState,
    question: QuestionMetadata,
    load_variant: VariantLoader,
    graded: GradedResponse,
    mode: AnswerMode,
    seconds: float,
) -> AnswerEvent:
    event, cards = build_answer_event(
        graded,
        mode=mode,
        answered_at=learner.clock(),
        seconds=max(0.0, seconds),
        answer_hash=question.answer_hash,
        equivalent_hash=learner.get_equivalent_hash(question, load_variant),
        previous_answer_id=learner.get_last_answer_id(question.uid),
    )
    learner.store.add_events([event], cards, "that answer")
    return event


def build_answer_event(
    graded: GradedResponse,
    *,
    mode: AnswerMode,
    answered_at: datetime,
    seconds: float | None,
    answer_hash: str,
    equivalent_hash: str,
    previous_answer_id: str | None,
) -> tuple[AnswerEvent, dict[str, str]]:
    """Return the event, and the card to store with it."""
    variant, response = graded.variant, graded.response
    variant_id, card = encode_card(serialize_variant(variant))
    parts = tuple(map(_build_part_record, graded.parts))
    event = AnswerEvent(
        **get_event_time(answered_at),
        uid=variant.uid,
        answer_hash=answer_hash,
        equivalent_hash=equivalent_hash,
        variant_id=variant_id,
        variant_index=variant.index,
        is_correct=graded.is_correct,
        score=float(graded.score),
        max_score=float(variant.max_score),
        response_summary=summarize_values(variant, response),
        parts=parts,
        display_orders=parts[0].display_orders,
        is_guess=response.is_guess,
        confidence=response.confidence,
        hint_count=response.hint_count,
        seconds=None if seconds is None else round(seconds, 1),
        mode=mode,
        previous_answer_id=previous_answer_id,
    )
    return event, {variant_id: card}


def _build_part_record(graded: GradedPart) -> PartRecord:
    interaction = graded.part.interaction
    return PartRecord(
        None if graded.value is None else interaction.serialize_response(graded.value),
        float(graded.score),
        float(graded.part.max_score),
        {key: order for key, order in interaction.get_display_orders().items() if order},
    )
