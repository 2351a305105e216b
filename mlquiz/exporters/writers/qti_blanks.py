"""Encodes a question with several parts as one Canvas question with several blanks.

Canvas gives each blank an equal share, and a question has either menus or text inputs.
"""

import re
from typing import NamedTuple

from mlquiz.exporters.item import EssayRequiredError, ExportItem, PartList
from mlquiz.exporters.lms_text import build_short_answers
from mlquiz.exporters.text_html import format_letter_label
from mlquiz.interactions.choice import ChoiceInteraction
from mlquiz.interactions.text import TextInteraction
from mlquiz.interactions.true_false import TrueFalseInteraction

_MENUS, _TEXT_INPUTS = "multiple_dropdowns_question", "fill_in_multiple_blanks_question"
_ESSAY_REASON = (
    "Canvas grades several parts only if they have equal marks, and are all pick-one or all text"
)
_BLANK_NAME_START = re.compile(r"(?<=\[)(?=part_[a-z]+\])")


class Blank(NamedTuple):
    name: str  # Plain text, as are the entries.
    entries: list[str]  # The menu, or every correct spelling for a text input.
    correct_index: int


def build_blanks(parts: PartList, item: ExportItem) -> tuple[str, str, list[Blank]]:
    """Return the question type, the stem and the blanks, or raise EssayRequiredError."""
    encodings = {part: _encode_part(part) for part in parts.items}
    kinds = {(encodings[part][0], part.variant.max_score) for part in parts.items}
    if len(kinds) > 1:
        raise EssayRequiredError(_ESSAY_REASON)
    ((question_type, _),) = kinds
    stem = _escape_blank_names(item.render_stem()) + parts.render_parts(
        lambda part: f"{_escape_blank_names(part.render_question())}<p>[{_get_name(part)}]</p>"
    )
    return question_type, stem, [blank for _, blank in encodings.values()]


def _get_name(part: ExportItem) -> str:
    return f"part_{part.part_label.strip('()')}"


def _escape_blank_names(html: str) -> str:
    """Canvas replaces the name of a blank in brackets wherever it occurs, as in `x[part_a]`."""
    return _BLANK_NAME_START.sub("<span></span>", html)


def _encode_part(part: ExportItem) -> tuple[str, Blank]:
    name = _get_name(part)
    match interaction := part.interaction:
        case TrueFalseInteraction():
            return _MENUS, Blank(name, ["True", "False"], int(not interaction.answer))
        case ChoiceInteraction(allows_multiple=False):
            flags = [choice.is_correct for choice in interaction.displayed_choices]
            if sum(flags) == 1:
                labels = list(map(format_letter_label, range(len(flags))))
                return _MENUS, Blank(name, labels, flags.index(True))
        case TextInteraction(is_case_sensitive=False):
            answers = build_short_answers(interaction, part)
            spellings = [answer.text for answer in answers if answer.is_correct]
            return _TEXT_INPUTS, Blank(name, spellings, 0)
    raise EssayRequiredError(_ESSAY_REASON)
