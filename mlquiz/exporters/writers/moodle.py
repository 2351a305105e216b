"""Writes Moodle XML."""

import re
from base64 import b64encode
from decimal import Decimal
from xml.etree.ElementTree import Element
from xml.sax.saxutils import unescape

from mlquiz.content.wording import format_score
from mlquiz.exporters import moodle_rules
from mlquiz.exporters.checksum import CHECKSUM_MARKER, embed_checksum
from mlquiz.exporters.embedded_images import extract_images
from mlquiz.exporters.item import EncoderTable, EssayRequiredError, ExportItem, PartList
from mlquiz.exporters.lms_essay import ESSAY_ENCODERS
from mlquiz.exporters.lms_html import escape_moodle_filters
from mlquiz.exporters.lms_matching import build_matching, list_menu_pairs
from mlquiz.exporters.lms_numeric import adapt_numeric_key, render_decimal_stem
from mlquiz.exporters.lms_options import LmsOptions, build_choice_options, build_line_options
from mlquiz.exporters.lms_text import build_short_answers
from mlquiz.exporters.request import ExportRequest, ExportResult
from mlquiz.exporters.writers.moodle_cloze import encode_cloze
from mlquiz.exporters.xml_builder import add_element, serialize_xml
from mlquiz.file_formats import format_decimal
from mlquiz.interactions.bug_fix import BugFixInteraction
from mlquiz.interactions.bug_list import BugListInteraction
from mlquiz.interactions.choice import ChoiceInteraction
from mlquiz.interactions.code import CodeInteraction
from mlquiz.interactions.matching import MatchingInteraction
from mlquiz.interactions.numeric import NumericInteraction
from mlquiz.interactions.ordering import OrderingInteraction
from mlquiz.interactions.self_assessed import SelfAssessedInteraction
from mlquiz.interactions.text import TextInteraction
from mlquiz.interactions.true_false import TrueFalseInteraction

_ORDERING_SETTINGS = {
    "layouttype": "VERTICAL",
    "selecttype": "ALL",
    "gradingtype": "ALL_OR_NOTHING",
    "showgrading": "HIDE",
    "numberingstyle": "none",
    "shownumcorrect": "0",
}


def export_questions(request: ExportRequest) -> ExportResult:
    result, quiz = ExportResult(), Element("quiz")
    quiz.extend(moodle_rules.encode_categories(request, result, _encode_category, _encode_item))
    xml = _convert_text_to_cdata(serialize_xml(quiz, CHECKSUM_MARKER))
    result.files[request.output_path] = embed_checksum(xml.encode())
    return result


def _convert_text_to_cdata(xml: str) -> str:
    """Use CDATA in each `<text>` with an entity: Moodle drops whitespace between two entities."""

    def format_cdata(match: re.Match[str]) -> str:
        content = unescape(match[0]).replace("]]>", "]]]]><![CDATA[>")
        return f"<![CDATA[{content}]]>"

    return re.sub(r"(?<=<text>)[^<&]*&[^<]*", format_cdata, xml)


def _encode_category(path: str) -> Element:
    question = Element("question", type="category")
    add_element(question, "category/text", path)
    return question


def _encode_item(item: ExportItem) -> Element:
    question = item.encode_or_fall_back(_ENCODERS, _encode_essay)
    if tags := moodle_rules.normalize_tags(item):
        tags_element = add_element(question, "tags")
        for tag in tags:
            add_element(tags_element, "tag/text", tag)
    return question


def _create_question(question_type: str, item: ExportItem, stem: str = "") -> Element:
    """Return a question that Moodle grades. `stem` replaces the default."""
    text = escape_moodle_filters(stem or item.render_stem())
    return _build_question(question_type, item, text, item.render_general_feedback())


def _build_question(
    question_type: str, item: ExportItem, escaped_text: str, feedback_html: str
) -> Element:
    """Return a question with the elements that all types share."""
    question = Element("question", type=question_type)
    add_element(question, "name/text", item.name)
    _set_html(add_element(question, "questiontext"), escaped_text)
    _add_html(question, "generalfeedback", feedback_html)
    add_element(question, "defaultgrade", format_score(item.variant.max_score))
    if len(item.name) <= moodle_rules.MAX_IDNUMBER_LENGTH:
        add_element(question, "idnumber", item.name)
    if question_type == "essay":
        item.report_dropped_hints("Moodle's essay type")
    else:
        for hint in item.hints:
            _add_html(question, "hint", item.renderer.render_markdown(hint))
    return question


def _add_answer(question: Element, text: str, weight: str, feedback_html: str = "") -> Element:
    answer = add_element(question, "answer", fraction=weight)
    add_element(answer, "text", text)
    _add_html(answer, "feedback", feedback_html)
    return answer


def _add_html(parent: Element, tag: str, html: str, **attributes: str) -> Element:
    element = add_element(parent, tag, **attributes)
    _set_html(element, escape_moodle_filters(html))
    return element


def _set_html(element: Element, escaped_html: str) -> None:
    """Moodle has a separate file area for each text, so an image goes with the text that has it."""
    html, files = extract_images(escaped_html, "@@PLUGINFILE@@/")
    element.set("format", "html")
    add_element(element, "text", html)
    for name, content in files.items():
        encoded = b64encode(content).decode()
        add_element(element, "file", encoded, name=name, path="/", encoding="base64")


def _encode_options(options: LmsOptions, item: ExportItem, numbering: str) -> Element:
    question = _create_question("multichoice", item)
    add_element(question, "single", "false" if options.allows_multiple else "true")
    add_element(question, "shuffleanswers", "true" if options.allows_shuffle else "false")
    add_element(question, "answernumbering", numbering)
    for option, weight in zip(options.options, moodle_rules.compute_weights(options), strict=True):
        answer = _add_html(question, "answer", option.html, fraction=weight)
        _add_html(answer, "feedback", item.renderer.render_inline(option.feedback))
    return question


def _encode_true_false(interaction: TrueFalseInteraction, item: ExportItem) -> Element:
    question = _create_question("truefalse", item)
    for text, value in (("true", True), ("false", False)):
        _add_answer(question, text, "100" if value == interaction.answer else "0")
    return question


def _encode_choice(interaction: ChoiceInteraction, item: ExportItem) -> Element:
    return _encode_options(build_choice_options(interaction, item), item, "ABCD")


def _encode_numeric(interaction: NumericInteraction, item: ExportItem) -> Element:
    moodle_rules.check_key_range(interaction.correct_value)
    interaction = adapt_numeric_key(interaction, item)
    question = _create_question("numerical", item, render_decimal_stem(interaction, item))

    def add_number(value: Decimal, weight: str, feedback_html: str = "") -> None:
        answer = _add_answer(question, format_decimal(value), weight, feedback_html)
        add_element(answer, "tolerance", format_decimal(interaction.tolerance))

    # Moodle uses the first answer that matches, so the key precedes the distractors.
    add_number(interaction.correct_value, "100")
    for value, feedback in interaction.distractors:
        add_number(value, "0", item.renderer.render_inline(feedback))
    return question


def _encode_text(interaction: TextInteraction, item: ExportItem) -> Element:
    question = _create_question("shortanswer", item)
    add_element(question, "usecase", "1" if interaction.is_case_sensitive else "0")
    for answer in build_short_answers(interaction, item):
        feedback = item.renderer.render_inline(answer.feedback)
        _add_answer(question, answer.moodle_pattern, "100" if answer.is_correct else "0", feedback)
    return question


def _encode_bug_fix(interaction: BugFixInteraction, item: ExportItem) -> Element:
    return _encode_options(build_line_options(interaction), item, "none")


def _encode_matching(interaction: MatchingInteraction, item: ExportItem) -> Element:
    matching = build_matching(interaction, item)
    question = _create_question("matching", item, item.render_stem() + matching.menu.legend)
    add_element(question, "shuffleanswers", "false")  # Of the left items. A menu always shuffles.
    for left, entry in list_menu_pairs(matching):
        add_element(_add_html(question, "subquestion", left), "answer/text", entry)
    return question


def _encode_ordering(interaction: OrderingInteraction, item: ExportItem) -> Element:
    if interaction.distractors or not interaction.has_unique_order:
        raise EssayRequiredError("Moodle's ordering type has one valid order and no distractor")
    question = _create_question("ordering", item)
    for tag, text in _ORDERING_SETTINGS.items():
        add_element(question, tag, text)
    for index in interaction.correct_order:
        _add_html(question, "answer", item.renderer.render_inline(interaction.steps[index].text))
    return question


def _encode_parts(parts: PartList, item: ExportItem) -> Element:
    return _build_question("cloze", item, *encode_cloze(parts, item))


def _encode_essay(item: ExportItem) -> Element:
    text = escape_moodle_filters(item.render_question())
    question = _build_question("essay", item, text, item.render_answer())
    is_code = isinstance(item.interaction, CodeInteraction | BugListInteraction)
    add_element(question, "responseformat", "monospaced" if is_code else "editor")
    _add_html(question, "graderinfo", item.render_model_answer())
    return question


def _encode_self_assessed(interaction: SelfAssessedInteraction, item: ExportItem) -> Element:
    return _encode_essay(item)


_ENCODERS: EncoderTable[Element] = {
    **ESSAY_ENCODERS,
    TrueFalseInteraction: _encode_true_false,
    ChoiceInteraction: _encode_choice,
    NumericInteraction: _encode_numeric,
    TextInteraction: _encode_text,
    BugFixInteraction: _encode_bug_fix,
    MatchingInteraction: _encode_matching,
    OrderingInteraction: _encode_ordering,
    PartList: _encode_parts,
    SelfAssessedInteraction: _encode_self_assessed,
}
