"""Writes GIFT, with each text as HTML on one line, since Moodle trims every line it reads."""

from typing import NamedTuple

from mlquiz.exporters import moodle_rules
from mlquiz.exporters.checksum import CHECKSUM_MARKER, embed_checksum
from mlquiz.exporters.item import (
    EncoderTable,
    EssayRequiredError,
    ExportItem,
    PartList,
    require_essay,
)
from mlquiz.exporters.lms_essay import ESSAY_ENCODERS
from mlquiz.exporters.lms_html import escape_moodle_filters
from mlquiz.exporters.lms_matching import build_matching, list_menu_pairs
from mlquiz.exporters.lms_numeric import adapt_numeric_key, render_decimal_stem
from mlquiz.exporters.lms_options import LmsOptions, build_choice_options, build_line_options
from mlquiz.exporters.lms_text import build_short_answers, require_case_insensitive
from mlquiz.exporters.request import ExportRequest, ExportResult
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
from mlquiz.questions.option_references import has_option_reference

_ESCAPES = {ord(character): f"\\{character}" for character in "\\~=#{}:"} | {ord("\n"): "\\n"}


class _Encoding(NamedTuple):
    answers: list[str]  # The lines of the answer block.
    stem: str = ""  # Replaces the default.


def export_questions(request: ExportRequest) -> ExportResult:
    result = ExportResult()
    blocks = moodle_rules.encode_categories(request, result, "$CATEGORY: {}".format, _encode_item)
    text = "\n\n".join([f"// {CHECKSUM_MARKER}", *blocks]) + "\n"
    result.files[request.output_path] = embed_checksum(text.encode())
    return result


def _encode_item(item: ExportItem) -> str:
    answers, stem = item.encode_or_fall_back(_ENCODERS, _encode_essay)
    item.report_dropped_marks("GIFT")
    item.report_dropped_hints("GIFT")
    if feedback := item.render_general_feedback() if answers else item.render_answer():
        answers.append(f"####{_format_text(feedback)}")
    name = item.name
    id_labels = [f"[id:{name}]"] if len(name) <= moodle_rules.MAX_IDNUMBER_LENGTH else []
    labels = " ".join([*id_labels, *map(_format_tag_label, moodle_rules.normalize_tags(item))])
    block = "".join(f"\n  {answer}" for answer in answers)
    return f"// {labels}\n::{name}::{_format_text(stem or item.render_stem())} {{{block}\n}}"


def _format_tag_label(tag: str) -> str:
    # Moodle trims the space, which stops a final backslash from escaping the closing bracket.
    padding = " " if tag.endswith("\\") else ""
    return f"[tag:{tag.replace(']', '\\]')}{padding}]"


def _format_text(html: str) -> str:
    # The format prefix also stops a leading "%5%" or "[plain]" from being parsed as syntax.
    return f"[html]{escape_moodle_filters(html).translate(_ESCAPES)}"


def _format_feedback(markdown: str, item: ExportItem) -> str:
    html = item.renderer.render_inline(markdown)
    return f" #{_format_text(html)}" if html else ""


def _format_options(options: LmsOptions, item: ExportItem) -> list[str]:
    weights = moodle_rules.compute_weights(options)
    return [
        (f"~%{weight}%" if options.allows_multiple else "=" if option.is_correct else "~")
        + _format_text(option.html)
        + _format_feedback(option.feedback, item)
        for option, weight in zip(options.options, weights, strict=True)
    ]


def _encode_true_false(interaction: TrueFalseInteraction, item: ExportItem) -> _Encoding:
    return _Encoding(["TRUE" if interaction.answer else "FALSE"])


def _encode_choice(interaction: ChoiceInteraction, item: ExportItem) -> _Encoding:
    options = build_choice_options(interaction, item)
    if interaction.allows_shuffle:
        return _Encoding(_format_options(options, item))
    other_texts = [*item.prompt_texts, item.variant.explanation]
    other_texts += [choice.feedback for choice in interaction.choices]
    if not has_option_reference([choice.text for choice in interaction.choices], other_texts):
        item.add_warning("GIFT cannot turn shuffling off; do that in Moodle, or use --to moodle")
        return _Encoding(_format_options(options, item))
    item.add_warning("GIFT cannot turn shuffling off, so the stem lists these options")
    labels = [
        option._replace(html=f"Option {format_letter_label(index)}")
        for index, option in enumerate(options.options)
    ]
    return _Encoding(
        _format_options(options._replace(options=labels), item), item.render_question()
    )


def _encode_numeric(interaction: NumericInteraction, item: ExportItem) -> _Encoding:
    moodle_rules.check_key_range(interaction.correct_value)
    interaction = adapt_numeric_key(interaction, item)
    tolerance = format_decimal(interaction.tolerance)
    distractors = [
        f"=%0%{format_decimal(value)}:{tolerance}{_format_feedback(feedback, item)}"
        for value, feedback in interaction.distractors
    ]
    key = f"#{'=' if distractors else ''}{format_decimal(interaction.correct_value)}:{tolerance}"
    return _Encoding([key, *distractors], render_decimal_stem(interaction, item))


def _encode_text(interaction: TextInteraction, item: ExportItem) -> _Encoding:
    require_case_insensitive(interaction, "GIFT")
    lines = [
        f"=%{100 * answer.is_correct}%[plain]{answer.moodle_pattern.translate(_ESCAPES)}"
        + _format_feedback(answer.feedback, item)
        for answer in build_short_answers(interaction, item)
    ]
    if any("->" in line for line in lines):
        raise EssayRequiredError("GIFT parses an answer with `->` as a matching question")
    return _Encoding(lines)


def _encode_bug_fix(interaction: BugFixInteraction, item: ExportItem) -> _Encoding:
    return _Encoding(_format_options(build_line_options(interaction), item))


def _encode_matching(interaction: MatchingInteraction, item: ExportItem) -> _Encoding:
    matching = build_matching(interaction, item)
    lines = [
        f"={left and _format_text(left)} -> {entry.translate(_ESCAPES)}"
        for left, entry in list_menu_pairs(matching)
    ]
    return _Encoding(lines, item.render_stem() + matching.menu.legend)


def _encode_essay(item: ExportItem) -> _Encoding:
    return _Encoding([], item.render_question())  # An empty answer block is an essay.


def _encode_self_assessed(interaction: SelfAssessedInteraction, item: ExportItem) -> _Encoding:
    return _encode_essay(item)


_ENCODERS: EncoderTable[_Encoding] = {
    **ESSAY_ENCODERS,
    TrueFalseInteraction: _encode_true_false,
    ChoiceInteraction: _encode_choice,
    NumericInteraction: _encode_numeric,
    TextInteraction: _encode_text,
    BugFixInteraction: _encode_bug_fix,
    MatchingInteraction: _encode_matching,
    OrderingInteraction: require_essay("GIFT has no ordering type"),
    PartList: require_essay("GIFT has no question with several parts"),
    SelfAssessedInteraction: _encode_self_assessed,
}
