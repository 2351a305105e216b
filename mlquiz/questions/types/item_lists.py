"""Validation that the item lists of `ordering` and `matching` share."""

from collections.abc import Iterable, Iterator

from mlquiz.execution.requests import FieldPath
from mlquiz.interactions.lettered_items import MAX_ITEM_COUNT
from mlquiz.questions.diagnostics import FieldDiagnostic


def find_repeated_texts(items: Iterable[tuple[FieldPath, str]]) -> Iterator[FieldDiagnostic]:
    """Report each text that a learner could not distinguish from an earlier one."""
    seen_texts = set()
    for path, text in items:
        # Spacing is significant in code, which takes several lines.
        normalized = text if "\n" in text else " ".join(text.split())
        if normalized in seen_texts:
            message = f"two items have the same text: {normalized[:80]}"
            yield FieldDiagnostic(path, "repeated-option", message, "Change or remove one.")
        seen_texts.add(normalized)


def validate_item_count(path: FieldPath, item_count: int) -> Iterator[FieldDiagnostic]:
    if item_count > MAX_ITEM_COUNT:
        message = f"there are {item_count} items with the distractors, and {MAX_ITEM_COUNT} letters"
        yield FieldDiagnostic(path, "bad-value", message, "Split the question, or remove items.")
