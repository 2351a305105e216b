"""Moodle's categories and limits, which apply to both Moodle XML and GIFT."""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal

from mlquiz.exporters.item import ExportItem, UnsupportedVariantError, encode_items
from mlquiz.exporters.lms_options import LmsOptions
from mlquiz.exporters.request import ExportRequest, ExportResult
from mlquiz.file_formats import VARIANT_CATEGORY_SUFFIX

MAX_IDNUMBER_LENGTH = 100
_MAX_TAG_LENGTH = 50
# Moodle accepts only certain percentages, and the positive ones of a question must sum to 100.
_EQUAL_WEIGHTS = ("100", "50", "33.33333", "25", "20", "16.66667", "14.28571", "12.5", "11.11111")
_MAX_CORRECT_OPTIONS = 20
# Moodle adds 1e-28 to every tolerance, and stores a tolerance in 255 characters.
_MIN_KEY, _MAX_KEY = Decimal("1e-24"), Decimal("1e200")


def encode_categories[Entry](
    request: ExportRequest,
    result: ExportResult,
    encode_category: Callable[[str], Entry],
    encode_item: Callable[[ExportItem], Entry],
) -> Iterator[Entry]:
    """Yield each encoded item, preceded by its encoded category path wherever that changes."""
    previous_path = ""
    for group, entries in encode_items(request, result, encode_item):
        path = f"$course$/top/{group.topic_path}"
        if len(entries) > 1:
            path += f"/{group.first.id}{VARIANT_CATEGORY_SUFFIX}"
        if path != previous_path:
            yield encode_category(path)
        yield from entries
        previous_path = path


def check_key_range(key: Decimal) -> None:
    if key and not _MIN_KEY <= abs(key) <= _MAX_KEY:
        raise UnsupportedVariantError(
            "Moodle cannot grade a key below 1e-24 or above 1e200 in size"
        )


def normalize_tags(item: ExportItem) -> list[str]:
    """Return the tags of `item` as Moodle stores them, and report any change."""
    tags = [
        " ".join(re.sub(r"[<>`\x00-\x1f\x7f-\x9f]", " ", tag).split())[:_MAX_TAG_LENGTH]
        for tag in item.list_tags()
    ]
    if tags != item.list_tags():
        item.add_warning("a tag was changed: Moodle allows 50 characters, and no <, > or `")
    return list(filter(None, tags))


def compute_weights(options: LmsOptions) -> list[str]:
    """Return percentages. Among several, an incorrect option has -100, so selecting all earns 0."""
    if not options.allows_multiple:
        return ["100" if option.is_correct else "0" for option in options.options]
    count = options.correct_count
    if count > _MAX_CORRECT_OPTIONS:
        raise UnsupportedVariantError("Moodle cannot share marks among over 20 right options")
    if count <= len(_EQUAL_WEIGHTS):
        weights = [_EQUAL_WEIGHTS[count - 1]] * count
    else:
        weights = ["10"] * (_MAX_CORRECT_OPTIONS - count)
        weights += ["5"] * (2 * count - _MAX_CORRECT_OPTIONS)
    return [weights.pop() if option.is_correct else "-100" for option in options.options]
