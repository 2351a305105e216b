"""Distinguishes a changed key from a reworded one. Both change a question's answer hash."""

from collections.abc import Callable, Sequence

from mlquiz.bank.metadata import QuestionMetadata
from mlquiz.history.events import AnswerEvent
from mlquiz.history.store import EventStore
from mlquiz.questions.variant import Variant

type VariantLoader = Callable[[QuestionMetadata, int], Variant]


def find_equivalent_hash(
    question: QuestionMetadata,
    answers: Sequence[AnswerEvent],
    store: EventStore,
    load_variant: VariantLoader,
) -> str:
    """Return the hash of the last of `answers` if it is outdated by wording alone, or else ""."""
    if not answers or answers[-1].answer_hash == question.answer_hash:
        return ""
    previous_hash = answers[-1].answer_hash
    variant_ids = {
        answer.variant_index: answer.variant_id
        for answer in answers
        if answer.answer_hash == previous_hash and answer.variant_index < question.variant_count
    }
    is_equivalent = variant_ids and all(
        _has_same_key(store.find_variant(variant_id), load_variant(question, index))
        for index, variant_id in variant_ids.items()
    )
    return previous_hash if is_equivalent else ""


def _has_same_key(previous: Variant | None, current: Variant) -> bool:
    if previous is None or len(previous.parts) != len(current.parts):
        return False
    return all(
        old.interaction.kind == new.interaction.kind
        and new.interaction.has_same_key(old.interaction)
        for old, new in zip(previous.parts, current.parts, strict=True)
    )
