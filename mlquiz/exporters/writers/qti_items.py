"""Encodes one variant as a QTI 1.2 item for Canvas."""

from decimal import Decimal
from xml.etree.ElementTree import Element

from mlquiz.content.wording import format_score
from mlquiz.exporters.item import (
    EncoderTable,
    ExportItem,
    PartList,
    UnsupportedVariantError,
    require_essay,
)
from mlquiz.exporters.lms_essay import ESSAY_ENCODERS
from mlquiz.exporters.lms_html import convert_display_math_for_canvas, wrap_canvas_feedback
from mlquiz.exporters.lms_matching import build_matching, build_menu
from mlquiz.exporters.lms_numeric import adapt_numeric_key, render_decimal_stem
from mlquiz.exporters.lms_options import (
    LmsOption,
    LmsOptions,
    build_choice_options,
    build_line_options,
)
from mlquiz.exporters.lms_text import build_short_answers, require_case_insensitive
from mlquiz.exporters.request import compute_digest
from mlquiz.exporters.writers.qti_blanks import Blank, build_blanks
from mlquiz.exporters.xml_builder import add_element
from mlquiz.file_formats import format_decimal
from mlquiz.interactions.bug_fix import BugFixInteraction
from mlquiz.interactions.choice import ChoiceInteraction
from mlquiz.interactions.matching import MatchingInteraction
from mlquiz.interactions.numeric import NumericInteraction
from mlquiz.interactions.ordering import OrderingInteraction
from mlquiz.interactions.self_assessed import SelfAssessedInteraction
from mlquiz.interactions.text import TextInteraction
from mlquiz.interactions.true_false import TrueFalseInteraction

_RESPONSE_ID = "response1"
_RESOLUTION = Decimal("0.0001")  # Canvas stores four decimal places.


class QtiItem:
    """Builds an <item>. `stem` and `feedback` replace the default stem and general feedback."""

    def __init__(
        self, question_type: str, item: ExportItem, stem: str = "", feedback: str = ""
    ) -> None:
        identifier = create_identifier("item", item.variant.course, item.name)
        self.element = Element("item", ident=identifier, title=item.name)
        self.allows_shuffle = True
        metadata = add_element(self.element, "itemmetadata/qtimetadata")
        points = format_score(item.variant.max_score)
        for label, entry in (("question_type", question_type), ("points_possible", points)):
            field = add_element(metadata, "qtimetadatafield")
            add_element(field, "fieldlabel", label)
            add_element(field, "fieldentry", entry)
        self._presentation = add_element(self.element, "presentation")
        _add_material(self._presentation, stem or item.render_stem())
        self._processing = add_element(self.element, "resprocessing")
        score = {"varname": "SCORE", "vartype": "Decimal", "maxvalue": "100", "minvalue": "0"}
        add_element(self._processing, "outcomes/decvar", **score)
        if feedback := feedback or item.render_general_feedback():
            add_element(self.add_feedback_rule("general_fb", feedback), "other")

    def add_text_input(self, **attributes: str) -> None:
        response = self._add_response("response_str", "Single")
        text_input = add_element(response, "render_fib", **attributes)
        add_element(text_input, "response_label", ident="answer1")

    def add_options(self, options: LmsOptions, item: ExportItem, text_type: str) -> None:
        cardinality = "Multiple" if options.allows_multiple else "Single"
        choices = add_element(self._add_response("response_lid", cardinality), "render_choice")
        options_by_id = {
            create_identifier("choice", self.element.get("ident"), index): option
            for index, option in enumerate(options.options)
        }
        for option_id, option in options_by_id.items():
            label = add_element(choices, "response_label", ident=option_id)
            _add_material(label, option.html, text_type)
            if option.feedback:
                feedback = item.renderer.render_markdown(option.feedback)
                _add_equality(self.add_feedback_rule(f"{option_id}_fb", feedback), option_id)
        if options.allows_multiple:
            conjunction = add_element(self.add_scoring_rule(), "and")
            for option_id, option in options_by_id.items():
                parent = conjunction if option.is_correct else add_element(conjunction, "not")
                _add_equality(parent, option_id)
            return
        for option_id, option in options_by_id.items():
            if option.is_correct:
                _add_equality(self.add_scoring_rule(), option_id)

    def add_blanks(self, blanks: list[Blank], *, shares_entries: bool = False) -> None:
        """Add inputs that each earn an equal share. Those of a matching have `shares_entries`."""
        for index, blank in enumerate(blanks):
            response_id = f"response_{index + 1 if shares_entries else blank.name}"
            response = add_element(self._presentation, "response_lid", ident=response_id)
            add_element(response, "material/mattext", blank.name, texttype="text/plain")
            choices = add_element(response, "render_choice")
            scope = self.element.get("ident"), "" if shares_entries else blank.name
            entry_ids = [create_identifier("choice", *scope, entry) for entry in blank.entries]
            for entry_id, entry in zip(entry_ids, blank.entries, strict=True):
                label = add_element(choices, "response_label", ident=entry_id)
                add_element(label, "material/mattext", entry, texttype="text/plain")
            rule = self.add_rule(is_final=False)
            correct_id = entry_ids[blank.correct_index]
            add_element(rule, "conditionvar/varequal", correct_id, respident=response_id)
            add_element(rule, "setvar", f"{100 / len(blanks):.2f}", action="Add", varname="SCORE")

    def add_rule(self, *, is_final: bool) -> Element:
        attributes = {"continue": "No" if is_final else "Yes"}
        return add_element(self._processing, "respcondition", **attributes)

    def add_scoring_rule(self) -> Element:
        """Add a rule that awards full marks, and return the parent element of its condition."""
        rule = self.add_rule(is_final=True)
        condition = add_element(rule, "conditionvar")
        add_element(rule, "setvar", "100", action="Set", varname="SCORE")
        return condition

    def add_feedback_rule(self, feedback_id: str, html: str) -> Element:
        """Add a rule that displays `html`, and return the parent element of its condition."""
        rule = self.add_rule(is_final=False)
        condition = add_element(rule, "conditionvar")
        add_element(rule, "displayfeedback", feedbacktype="Response", linkrefid=feedback_id)
        feedback = add_element(self.element, "itemfeedback", ident=feedback_id)
        _add_material(add_element(feedback, "flow_mat"), wrap_canvas_feedback(html))
        return condition

    def _add_response(self, tag: str, cardinality: str) -> Element:
        return add_element(self._presentation, tag, ident=_RESPONSE_ID, rcardinality=cardinality)


def encode_item(item: ExportItem) -> QtiItem:
    qti_item = item.encode_or_fall_back(_ENCODERS, _encode_essay)
    item.report_dropped_hints("a Canvas quiz")
    return qti_item


def create_identifier(prefix: str, *values: object) -> str:
    return f"{prefix}_{compute_digest(*values)[:24]}"


def _add_equality(parent: Element, value: str) -> None:
    add_element(parent, "varequal", value, respident=_RESPONSE_ID)


def _add_material(parent: Element, text: str, text_type: str = "text/html") -> None:
    text = convert_display_math_for_canvas(text)
    add_element(parent, "material/mattext", text, texttype=text_type)


def _encode_options(options: LmsOptions, item: ExportItem) -> QtiItem:
    is_multiple = options.allows_multiple
    if not is_multiple and options.correct_count > 1:
        item.add_warning("more than one option earns the mark; check that Canvas kept them all")
    if not options.allows_shuffle:
        item.add_warning("Canvas shuffles a whole quiz or none of it; keep shuffling off for these")
    question_type = "multiple_answers_question" if is_multiple else "multiple_choice_question"
    qti_item = QtiItem(question_type, item)
    qti_item.allows_shuffle = options.allows_shuffle
    qti_item.add_options(options, item, "text/html")
    return qti_item


def _encode_true_false(interaction: TrueFalseInteraction, item: ExportItem) -> QtiItem:
    options = [LmsOption(str(value), value == interaction.answer) for value in (True, False)]
    qti_item = QtiItem("true_false_question", item)
    qti_item.add_options(LmsOptions(options), item, "text/plain")
    return qti_item


def _encode_choice(interaction: ChoiceInteraction, item: ExportItem) -> QtiItem:
    return _encode_options(build_choice_options(interaction, item), item)


def _encode_numeric(interaction: NumericInteraction, item: ExportItem) -> QtiItem:
    interaction = adapt_numeric_key(interaction, item)
    key, tolerance = interaction.correct_value, interaction.tolerance
    if 0 < abs(key) < _RESOLUTION:
        raise UnsupportedVariantError("Canvas would round a key this small to 0")
    rounding_error = abs(key - round(key / _RESOLUTION) * _RESOLUTION)
    if 0 < tolerance < _RESOLUTION or rounding_error > tolerance:
        item.add_warning("Canvas keeps four decimal places; check the key after importing")
    # Canvas has no incorrect numeric answers, so the general feedback lists the distractors.
    stem = render_decimal_stem(interaction, item)
    qti_item = QtiItem("numerical_question", item, stem, item.render_feedback())
    qti_item.add_text_input(fibtype="Decimal")
    disjunction = add_element(qti_item.add_scoring_rule(), "or")
    _add_equality(disjunction, format_decimal(key))
    interval = add_element(disjunction, "and")
    add_element(interval, "vargte", format_decimal(key - tolerance), respident=_RESPONSE_ID)
    add_element(interval, "varlte", format_decimal(key + tolerance), respident=_RESPONSE_ID)
    return qti_item


def _encode_text(interaction: TextInteraction, item: ExportItem) -> QtiItem:
    require_case_insensitive(interaction, "Canvas")
    # Canvas has no incorrect short answers, so the general feedback lists the distractors.
    qti_item = QtiItem("short_answer_question", item, feedback=item.render_feedback())
    qti_item.add_text_input()
    condition = qti_item.add_scoring_rule()
    for answer in build_short_answers(interaction, item):
        if answer.is_correct:
            _add_equality(condition, answer.text)
    return qti_item


def _encode_bug_fix(interaction: BugFixInteraction, item: ExportItem) -> QtiItem:
    return _encode_options(build_line_options(interaction), item)


def _encode_matching(interaction: MatchingInteraction, item: ExportItem) -> QtiItem:
    left_items, menu, correct_indices = build_matching(interaction, item)
    left_menu = build_menu(left_items, "1")  # Canvas edits the left items as plain text too.
    stem = item.render_stem() + left_menu.legend + menu.legend
    qti_item = QtiItem("matching_question", item, stem)
    blanks = [
        Blank(left, menu.entries, index)
        for left, index in zip(left_menu.entries, correct_indices, strict=True)
    ]
    qti_item.add_blanks(blanks, shares_entries=True)
    return qti_item


def _encode_parts(parts: PartList, item: ExportItem) -> QtiItem:
    question_type, stem, blanks = build_blanks(parts, item)
    qti_item = QtiItem(question_type, item, stem, item.render_feedback())
    qti_item.add_blanks(blanks)
    return qti_item


def _encode_self_assessed(interaction: SelfAssessedInteraction, item: ExportItem) -> QtiItem:
    return _encode_essay(item)


def _encode_essay(item: ExportItem) -> QtiItem:
    qti_item = QtiItem("essay_question", item, item.render_question(), item.render_answer())
    qti_item.add_text_input()
    add_element(qti_item.add_rule(is_final=True), "conditionvar/other")
    return qti_item


_ENCODERS: EncoderTable[QtiItem] = {
    **ESSAY_ENCODERS,
    TrueFalseInteraction: _encode_true_false,
    ChoiceInteraction: _encode_choice,
    NumericInteraction: _encode_numeric,
    TextInteraction: _encode_text,
    BugFixInteraction: _encode_bug_fix,
    MatchingInteraction: _encode_matching,
    OrderingInteraction: require_essay("a classic Canvas quiz has no ordering type"),
    PartList: _encode_parts,
    SelfAssessedInteraction: _encode_self_assessed,
}
