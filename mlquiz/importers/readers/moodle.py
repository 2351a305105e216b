"""Reads Moodle XML."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from xml.etree.ElementTree import Element, tostring

from mlquiz.errors import MlquizError
from mlquiz.importers import moodle_answers
from mlquiz.importers.conversion import IMAGE, describe_media
from mlquiz.importers.markup import convert_to_markdown
from mlquiz.importers.model import (
    NO_TEXT,
    ImportDiagnostic,
    ImportedQuestion,
    Markup,
    Numeric,
    Open,
    ResponseFeedback,
    SourceLocation,
    Text,
    TrueFalse,
    UnsupportedQuestionError,
    try_parse_question,
)
from mlquiz.importers.source import Source
from mlquiz.importers.xml_parser import parse_xml

_NUMBERINGS = {"123": "1", "iii": "i", "IIII": "I"}
_COMBINED_FEEDBACK_CONDITIONS = {
    "correctfeedback": "If you were correct",
    "partiallycorrectfeedback": "If you were partly correct",
    "incorrectfeedback": "If you were wrong",
}
# Moodle's question editor prefills the combined feedback with these sentences.
_DEFAULT_COMBINED_FEEDBACK = re.compile(
    r"(?:<[^<>]*>|\s)*Your answer is (?:partially |in)?correct\.(?:<[^<>]*>|\s)*"
)
_ESSAY_CONSTRAINTS = {
    "minwordlimit": "minimum word count",
    "maxwordlimit": "maximum word count",
    "attachmentsrequired": "number of required attachments",
}
_FALSE_LABEL = re.compile(r"fa[lu].*|f|no|non|nein|0", re.IGNORECASE)


def read_questions(source: Source) -> Iterator[ImportedQuestion | ImportDiagnostic]:
    root, line_numbers = parse_xml(source)
    if root.tag != "quiz":
        raise MlquizError(
            f"{source.path} is not Moodle XML: its root element is <{root.tag}>, not <quiz>",
            "In Moodle's question bank, choose Export and then Moodle XML format.",
        )
    category_tags: tuple[str, ...] = ()
    for element in root.iter("question"):
        location = SourceLocation(line_numbers[element])
        if _get_question_type(element) != "category":
            yield try_parse_question(location, _parse_question, location, element, category_tags)
            continue
        path = element.findtext("category/text", "")
        category_tags = moodle_answers.parse_category_tags(_select_translation(path))
        if category_tags and element.findtext("info/text", "").strip():
            message = f"the description of the category '{category_tags[-1]}' is dropped"
            yield ImportDiagnostic(location, "warning", message)


def _get_question_type(element: Element) -> str:
    return element.get("type", "").strip().lower()


def _parse_question(
    location: SourceLocation, element: Element, category_tags: tuple[str, ...]
) -> ImportedQuestion:
    question_type = _get_question_type(element)
    if question_type == "description":
        raise UnsupportedQuestionError(
            "unsupported type: description; copy its text into any question that depends on it"
        )
    if question_type not in _PARSERS:
        raise UnsupportedQuestionError(f"unsupported type: {question_type or 'none given'}")
    image_name = element.findtext("image", "").strip()
    if image_name or element.findtext("image_base64", "").strip():
        raise UnsupportedQuestionError(f"it depends on {describe_media(image_name, IMAGE)}")
    prompt = _parse_text(element.find("questiontext"), "html")
    warnings: list[str] = []
    if _parse_boolean(element, "hidden", default=False):
        warnings.append("it is a draft or hidden in Moodle; delete it if it is not ready for use")
    tag_elements = [*element.iterfind("tags/tag/text"), *element.iterfind("coursetags/tag/text")]
    hint_elements = [*element.iterfind("hint"), *element.iterfind("hint/hintcontent")]
    common_fields = ImportedQuestion(
        location,
        prompt,
        Open(()),
        explanation=(_parse_text(element.find("generalfeedback"), prompt.markup),),
        id=element.findtext("idnumber", ""),
        name=_select_translation(element.findtext("name/text", "")),
        tags=(*category_tags, *(_select_translation(tag.text or "") for tag in tag_elements)),
        marks=_parse_marks(element, warnings),
        hints=tuple(_parse_text(hint, prompt.markup) for hint in hint_elements),
    )
    question = _PARSERS[question_type](element, common_fields, warnings)
    return replace(question, warnings=tuple(warnings))


def _parse_marks(element: Element, warnings: list[str]) -> Decimal:
    literal = element.findtext("defaultgrade", "").strip() or "1"
    if moodle_answers.is_number(literal):
        return Decimal(literal)
    warnings.append(f"its default mark of {literal} is dropped: it is not a number")
    return Decimal(1)


def _parse_true_false(
    element: Element, question: ImportedQuestion, warnings: list[str]
) -> ImportedQuestion:
    answers = _parse_answers(element, question.prompt.markup)
    if len(answers) != 2:
        raise UnsupportedQuestionError(f"no key: it has {len(answers)} answers instead of 2")
    labels = [convert_to_markdown(answer.text, []) for answer in answers]
    match [label.lower() for label in labels]:
        case ["true", "false"]:
            true_answer, false_answer = answers
        case ["false", "true"]:
            false_answer, true_answer = answers
        case [first, second] if second != "true" and not _FALSE_LABEL.fullmatch(first):
            # Old exports have translated labels, which Moodle reads by position.
            true_answer, false_answer = answers
            warnings.append(
                f"by position, '{labels[0]}' is read as true and '{labels[1]}' as false"
            )
        case _:
            raise UnsupportedQuestionError(
                f"no key: Moodle would read '{labels[0]}' as true and '{labels[1]}' as false "
                "by position; rename the answers to 'true' and 'false'"
            )
    if true_answer.has_full_credit == false_answer.has_full_credit:
        raise UnsupportedQuestionError("no key: exactly one of true and false must earn full marks")
    answer = TrueFalse(true_answer.has_full_credit, true_answer.feedback, false_answer.feedback)
    return replace(question, answer=answer)


def _parse_multiple_choice(
    element: Element, question: ImportedQuestion, warnings: list[str]
) -> ImportedQuestion:
    markup = question.prompt.markup
    choice = moodle_answers.build_choice(
        _parse_answers(element, markup),
        not _parse_boolean(element, "single", default=True),
        _parse_boolean(element, "shuffleanswers", default=False),
        warnings,
    )
    numbering = _NUMBERINGS.get(element.findtext("answernumbering", "").strip(), "A")
    combined_feedback = tuple(
        ResponseFeedback(Text(condition), feedback)
        for name, condition in _COMBINED_FEEDBACK_CONDITIONS.items()
        if (feedback := _parse_text(element.find(name), markup)).source
        and not _DEFAULT_COMBINED_FEEDBACK.fullmatch(feedback.source)
    )
    answer = replace(choice, numbering=numbering)
    return replace(question, answer=answer, response_feedback=combined_feedback)


def _parse_numerical(
    element: Element, question: ImportedQuestion, warnings: list[str]
) -> ImportedQuestion:
    markup = question.prompt.markup
    instructions = [_parse_text(element.find("instructions"), markup)]
    base_unit = ""
    for unit in element.iterfind("units/unit"):
        if not (name := unit.findtext("unit_name", "").strip()):
            continue
        multiplier = unit.findtext("multiplier", "").strip() or "1"
        if not base_unit and moodle_answers.is_number(multiplier) and Decimal(multiplier) == 1:
            base_unit = " ".join(name.split())
        else:
            warnings.append(f"the alternative unit '{name}' is dropped")
    answer = moodle_answers.build_numeric(_parse_answers(element, markup), warnings)
    if isinstance(answer, Numeric):
        answer = replace(answer, unit=base_unit)
    elif base_unit:  # An open question has no `unit` field.
        instructions.append(Text(f"Give the answer in {base_unit}."))
    return replace(question, answer=answer, instructions=tuple(instructions))


def _parse_short_answer(
    element: Element, question: ImportedQuestion, warnings: list[str]
) -> ImportedQuestion:
    answer = moodle_answers.build_short_answer(
        _parse_answers(element, question.prompt.markup), warnings
    )
    is_case_sensitive = _parse_boolean(element, "usecase", default=False)
    note = Text("The answer is case-sensitive." if is_case_sensitive else "")
    return replace(question, answer=answer, explanation=(*question.explanation, note))


def _parse_essay(
    element: Element, question: ImportedQuestion, warnings: list[str]
) -> ImportedQuestion:
    for name, description in _ESSAY_CONSTRAINTS.items():
        if (value := element.findtext(name, "").strip()) not in ("", "0"):
            warnings.append(f"its {description} ({value}) is dropped")
    (feedback,) = question.explanation
    grader_info = _parse_text(element.find("graderinfo"), question.prompt.markup)
    # An editor saves an empty field as `<p><br></p>`.
    has_grader_info = re.sub(r"</?(?:p|br)\b[^<>]*>|&nbsp;|\s", "", grader_info.source)
    model_answer = grader_info if has_grader_info else feedback
    # mlquiz's own export repeats the model answer as the first elements of the feedback.
    if model_answer.source == feedback.source or model_answer.source.endswith(">"):
        feedback = feedback._replace(source=feedback.source.removeprefix(model_answer.source))
    template = _parse_text(element.find("responsetemplate"), question.prompt.markup)
    return replace(
        question, answer=Open((model_answer,)), explanation=(feedback,), instructions=(template,)
    )


_PARSERS = {
    "truefalse": _parse_true_false,
    "multichoice": _parse_multiple_choice,
    "numerical": _parse_numerical,
    "shortanswer": _parse_short_answer,
    "essay": _parse_essay,
}


def _parse_answers(element: Element, markup: Markup) -> list[moodle_answers.ScoredAnswer]:
    return [
        moodle_answers.ScoredAnswer(
            _parse_text(answer, markup),
            _parse_percent(answer),
            _parse_text(answer.find("feedback"), markup),
            answer.findtext("tolerance", ""),
        )
        for answer in element.iterfind("answer")
    ]


def _parse_percent(answer: Element) -> Decimal:
    # The deprecated <fraction> element ranges from 0 to 1, and overrides the attribute.
    if fraction := answer.findtext("fraction", "").strip():
        return moodle_answers.parse_number(fraction, "fraction") * 100
    return moodle_answers.parse_number(answer.get("fraction", "0"), "fraction")


def _parse_boolean(element: Element, name: str, *, default: bool) -> bool:
    literal = element.findtext(name)
    return default if literal is None else literal.strip().lower() not in ("false", "0", "")


def _parse_text(parent: Element | None, default_markup: Markup) -> Text:
    if parent is None:
        return NO_TEXT
    format_name = parent.get("format", "").strip().lower()
    markup = moodle_answers.MARKUPS.get(format_name, "html") if format_name else default_markup
    if (text := parent.find("text")) is None:
        # A handwritten file may omit the <text> wrapper.
        return Text((parent.text or "").strip(), markup)
    if not len(text):
        return Text((text.text or "").strip(), markup)
    # HTML that is embedded as XML elements, without CDATA.
    try:
        serialized = tostring(text, encoding="unicode")
    except RecursionError:
        raise UnsupportedQuestionError("its text is nested too deeply") from None
    return Text(serialized.partition(">")[2].rpartition("</text>")[0].strip(), "html")


def _select_translation(name: str) -> str:
    """Reduce a multilingual question name, category path or tag to one language."""
    if not re.search(r"multilang|\{mlang", name):
        return name
    try:
        # A category path doubles the slash of a closing tag.
        return convert_to_markdown(Text(name.replace("<//", "</"), "html"), []).replace("\\", "")
    except UnsupportedQuestionError:
        return name
