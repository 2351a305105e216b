"""Encodes a question with several parts as the text of a Moodle cloze question."""

import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from itertools import combinations
from math import lcm
from typing import NamedTuple

from mlquiz.exporters import moodle_rules
from mlquiz.exporters.embedded_images import has_image
from mlquiz.exporters.item import (
    EncoderTable,
    EssayRequiredError,
    ExportItem,
    PartList,
    UnsupportedVariantError,
    require_essay,
)
from mlquiz.exporters.lms_essay import ESSAY_ENCODERS
from mlquiz.exporters.lms_html import escape_moodle_filters
from mlquiz.exporters.lms_matching import build_matching
from mlquiz.exporters.lms_numeric import adapt_numeric_key, render_decimal_stem
from mlquiz.exporters.lms_options import LmsOptions, build_choice_options, build_line_options
from mlquiz.exporters.lms_text import build_short_answers
from mlquiz.exporters.text_html import format_letter_label
from mlquiz.file_formats import format_decimal
from mlquiz.interactions.bug_fix import BugFixInteraction
from mlquiz.interactions.choice import ChoiceInteraction
from mlquiz.interactions.matching import MatchingInteraction
from mlquiz.interactions.numeric import NumericInteraction
from mlquiz.interactions.ordering import OrderingInteraction
from mlquiz.interactions.self_assessed import SelfAssessedInteraction
from mlquiz.interactions.text import TextInteraction
from mlquiz.interactions.true_false import TrueFalseInteraction

_MAX_COMBINED_OPTIONS = 6  # Their non-empty subsets make a menu of 63 entries.
_MAX_TOTAL_WEIGHT = 99_999  # Moodle stores a default mark with five digits before the point.
_CHARACTER_REFERENCES = {ord(character): f"&#{ord(character)};" for character in "&#~{}\\=%<>"}
# The start of a gap, or of the marker with which Moodle replaces one.
_GAP_START = re.compile(r"\{(?=\d*:[A-Z]|#\d)")


class _Gap(NamedTuple):
    gap_type: str
    answers: list[str]  # Results of `_format_answer`.
    label: str = ""  # HTML.


class _Encoding(NamedTuple):
    stem: str
    gaps: list[_Gap]  # They have equal shares of the part's marks.
    extra_feedback: str = ""  # What the gaps cannot hold.


class Cloze(NamedTuple):
    text: str  # Already escaped for Moodle's filters.
    general_feedback: str


def encode_cloze(parts: PartList, item: ExportItem) -> Cloze:
    """Raise EssayRequiredError unless Moodle grades every part as mlquiz does."""
    encodings = {part: part.encode_interaction(_ENCODERS) for part in parts.items}
    shares = {part: part.variant.max_score / len(encodings[part].gaps) for part in parts.items}
    scale = _compute_weight_scale(shares.values(), item)
    text = _escape_html(item.render_stem())
    for part, encoding in encodings.items():
        text += _escape_html(part.render_part_heading() + encoding.stem)
        for gap_type, answers, label in encoding.gaps:
            gap = f"{{{shares[part] * scale}:{gap_type}:{'~'.join(answers)}}}"
            text += f'<div style="margin-bottom:1em">{_escape_html(label)} {gap}</div>'
    extra_feedback = parts.render_parts(lambda part: encodings[part].extra_feedback)
    return Cloze(text, item.render_general_feedback() + extra_feedback)


def _compute_weight_scale(shares: Iterable[Fraction], item: ExportItem) -> int:
    """A weight is an integer, and Moodle sets the default mark to the sum of the weights."""
    scale = lcm(*(share.denominator for share in shares))
    if scale * item.variant.max_score > _MAX_TOTAL_WEIGHT:
        raise EssayRequiredError("the marks of the parts have no small integer ratio")
    if scale > 1:
        item.add_warning(
            f"a cloze question has integer weights, so Moodle's default mark is {scale} times "
            "the marks; set the mark in the quiz"
        )
    return scale


def _escape_html(html: str) -> str:
    return escape_moodle_filters(_GAP_START.sub("&#123;", html))


def _escape_answer(text: str) -> str:
    r"""Moodle decodes character references, and then replaces `\}` and `\#`."""
    return re.sub(r"\\(?=[}#])", r"\\\\", text).translate(_CHARACTER_REFERENCES)


def _format_answer(escaped_text: str, is_correct: bool, feedback_html: str = "") -> str:
    """A gap has no files, so `_get_image_feedback` carries feedback that has an image."""
    answer = f"{'=' if is_correct else '%0%'}{escaped_text}"
    if not feedback_html or has_image(feedback_html):
        return answer
    return f"{answer}#{_escape_answer(escape_moodle_filters(feedback_html))}"


def _get_image_feedback(item: ExportItem) -> str:
    return item.html.response_feedback if has_image(item.html.response_feedback) else ""


def _format_options(options: LmsOptions, item: ExportItem) -> list[str]:
    return [
        _format_answer(
            _escape_answer(escape_moodle_filters(html)),
            is_correct,
            item.renderer.render_inline(feedback),
        )
        for html, is_correct, feedback in options.options
    ]


def _encode_true_false(interaction: TrueFalseInteraction, item: ExportItem) -> _Encoding:
    answers = [_format_answer(str(value), value == interaction.answer) for value in (True, False)]
    return _Encoding(item.render_stem(), [_Gap("MULTICHOICE_V", answers)])


def _encode_choice(interaction: ChoiceInteraction, item: ExportItem) -> _Encoding:
    if interaction.allows_multiple:
        return _encode_combinations(interaction, item)
    options = build_choice_options(interaction, item)
    # The options are labelled and never shuffled again, since feedback may refer to a label.
    is_listed = has_image(item.html.options)
    labelled_options = [
        option._replace(html=format_letter_label(index) + ("" if is_listed else f". {option.html}"))
        for index, option in enumerate(options.options)
    ]
    answers = _format_options(options._replace(options=labelled_options), item)
    stem = item.render_question() if is_listed else item.render_stem()
    return _Encoding(stem, [_Gap("MULTICHOICE_V", answers)], _get_image_feedback(item))


def _encode_combinations(interaction: ChoiceInteraction, item: ExportItem) -> _Encoding:
    """Offer every subset in a menu, since Moodle's check boxes give part marks."""
    choices = interaction.displayed_choices
    if len(choices) > _MAX_COMBINED_OPTIONS:
        raise EssayRequiredError(
            f"a cloze gap cannot grade a selection from over {_MAX_COMBINED_OPTIONS} options "
            "as all or nothing"
        )
    correct_indices = tuple(index for index, choice in enumerate(choices) if choice.is_correct)
    answers = [
        _format_answer(", ".join(map(format_letter_label, indices)), indices == correct_indices)
        for size in range(1, len(choices) + 1)
        for indices in combinations(range(len(choices)), size)
    ]
    gap = _Gap("MULTICHOICE", answers)
    return _Encoding(item.render_question(), [gap], item.html.response_feedback)


def _encode_numeric(interaction: NumericInteraction, item: ExportItem) -> _Encoding:
    try:
        moodle_rules.check_key_range(interaction.correct_value)
    except UnsupportedVariantError as error:
        raise EssayRequiredError(str(error)) from None
    interaction = adapt_numeric_key(interaction, item)

    def format_number(value: Decimal, is_correct: bool, feedback: str = "") -> str:
        interval = f"{format_decimal(value)}:{format_decimal(interaction.tolerance)}"
        return _format_answer(interval, is_correct, item.renderer.render_inline(feedback))

    answers = [format_number(interaction.correct_value, True)]
    answers += [format_number(value, False, why) for value, why in interaction.distractors]
    stem = render_decimal_stem(interaction, item)
    return _Encoding(stem, [_Gap("NUMERICAL", answers)], _get_image_feedback(item))


def _encode_text(interaction: TextInteraction, item: ExportItem) -> _Encoding:
    answers = [
        _format_answer(
            _escape_answer(answer.moodle_pattern),
            answer.is_correct,
            item.renderer.render_inline(answer.feedback),
        )
        for answer in build_short_answers(interaction, item)
    ]
    gap = _Gap("SHORTANSWER_C" if interaction.is_case_sensitive else "SHORTANSWER", answers)
    return _Encoding(item.render_stem(), [gap], _get_image_feedback(item))


def _encode_bug_fix(interaction: BugFixInteraction, item: ExportItem) -> _Encoding:
    answers = _format_options(build_line_options(interaction), item)
    return _Encoding(item.render_stem(), [_Gap("MULTICHOICE_V", answers)])


def _encode_matching(interaction: MatchingInteraction, item: ExportItem) -> _Encoding:
    left_items, menu, correct_indices = build_matching(interaction, item)
    entries = [_escape_answer(escape_moodle_filters(entry)) for entry in menu.entries]
    gaps = [
        _Gap(
            "MULTICHOICE",
            [_format_answer(entry, index == correct_index) for index, entry in enumerate(entries)],
            left,
        )
        for left, correct_index in zip(left_items, correct_indices, strict=True)
    ]
    return _Encoding(item.render_stem() + menu.legend, gaps)


_ENCODERS: EncoderTable[_Encoding] = {
    **ESSAY_ENCODERS,
    TrueFalseInteraction: _encode_true_false,
    ChoiceInteraction: _encode_choice,
    NumericInteraction: _encode_numeric,
    TextInteraction: _encode_text,
    BugFixInteraction: _encode_bug_fix,
    MatchingInteraction: _encode_matching,
    OrderingInteraction: require_essay("a cloze question cannot hold an ordering"),
    SelfAssessedInteraction: require_essay("a cloze question cannot hold an open part"),
}
