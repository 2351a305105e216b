"""Converts an ImportedQuestion to the YAML fields of a bank's question."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from mlquiz.importers.labels import format_label
from mlquiz.importers.markup import convert_to_markdown
from mlquiz.importers.model import (
    Choice,
    ImportedQuestion,
    Numeric,
    Open,
    ResponseFeedback,
    Text,
    TrueFalse,
    UnsupportedQuestionError,
)

type Fields = dict[str, Any]
NO_MODEL_ANSWER = "The imported question had no model answer."
_MAX_MARKS = 1000
_LETTER_REFERENCE = re.compile(r"\b[A-Fa-f]\)? (?:and|or|nor|&) \(?[A-Fa-f]\b")


def make_slug(text: str, max_length: int = 60) -> str:
    """Return an empty string if `text` has no Latin letter or digit."""
    latin = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", text.casefold()))
    return re.sub(r"[^a-z0-9_.]+", "-", latin).strip("-_.")[:max_length].rstrip("-_.")


def build_fields(question: ImportedQuestion, warnings: list[str]) -> Fields:
    """Return every field except `id`, and append to `warnings` whatever is dropped."""
    if not (prompt := convert_to_markdown(question.prompt, warnings)):
        raise UnsupportedQuestionError("it has no question text")
    instructions = [convert_to_markdown(text, warnings) for text in question.instructions]
    explanation = [_convert_feedback(text, warnings) for text in question.explanation]
    response_feedback = list(question.response_feedback)
    match answer := question.answer:
        case TrueFalse():
            question_type, type_fields = "true_false", dict[str, Any](answer=answer.answer)
            response_feedback += [
                ResponseFeedback(Text("If you said true"), answer.true_feedback),
                ResponseFeedback(Text("If you said false"), answer.false_feedback),
            ]
        case Choice():
            question_type, type_fields = "choice", _build_choice_fields(answer, warnings)
        case Numeric():
            question_type, type_fields = "numeric", _build_numeric_fields(answer, warnings)
            explanation.append(_convert_feedback(answer.feedback, warnings))
            response_feedback += answer.response_feedback
        case Open():
            question_type, type_fields = "open", _build_open_fields(answer, warnings)
            response_feedback += answer.response_feedback
    for entry in response_feedback:
        if feedback := _convert_feedback(entry.feedback, warnings):
            explanation.append(
                _prepend_label(f"{convert_to_markdown(entry.condition, [])}:", feedback)
            )
    difficulty = question.difficulty.strip().lower()
    is_standard = difficulty in ("easy", "medium", "hard")
    tags = [*question.tags, f"difficulty {difficulty}" if difficulty and not is_standard else ""]
    optional_fields = {
        "explanation": _join_paragraphs(explanation),
        "tags": _convert_tags(tags, warnings),
        "difficulty": difficulty if is_standard else "",
        "source": " ".join(question.source.split()),
    }
    return {
        "type": question_type,
        "prompt": _join_paragraphs([prompt, *instructions]),
        **type_fields,
        **_build_marks_fields(question.marks, warnings),
        **_build_hints_fields(question.hints, warnings),
        **_omit_empty_fields(optional_fields),
    }


def _build_marks_fields(marks: Decimal, warnings: list[str]) -> Fields:
    rounded_marks = round(marks, 2) if 0 < marks <= _MAX_MARKS else Decimal(0)
    if not rounded_marks:
        warnings.append(
            f"its default mark of {marks} is dropped: it must be from 0.01 to {_MAX_MARKS}"
        )
        return {}
    if rounded_marks != marks:
        warnings.append(f"its default mark of {marks.normalize()} is rounded to {rounded_marks}")
    return {} if rounded_marks == 1 else {"marks": rounded_marks.normalize()}


def _build_hints_fields(hints: tuple[Text, ...], warnings: list[str]) -> Fields:
    texts = [text for hint in hints if (text := _convert_feedback(hint, warnings))]
    return _omit_empty_fields({"hints": texts})


def _convert_tags(tags: list[str], warnings: list[str]) -> tuple[str, ...]:
    warnings.extend(
        f"the tag '{tag}' is dropped, since it has no Latin letter or digit"
        for tag in tags
        if tag.strip() and not make_slug(tag)
    )
    return tuple(dict.fromkeys(filter(None, map(make_slug, tags))))


def _build_choice_fields(choice: Choice, warnings: list[str]) -> Fields:
    options: dict[str, Fields] = {}
    has_letter_reference = any(
        _LETTER_REFERENCE.search(option.text.source) for option in choice.options
    )
    labels = []
    for number, option in enumerate(choice.options, 1):
        text = convert_to_markdown(option.text, warnings)
        if text in options and option.correct != ("correct" in options[text]):
            raise UnsupportedQuestionError(
                "no key: two options read the same, and only one is marked correct"
            )
        if not text and option.correct:
            raise UnsupportedQuestionError("no key: the correct option is empty")
        if not text or text in options:
            if has_letter_reference:
                raise UnsupportedQuestionError(
                    "an option is empty or repeated, and another names options by letter"
                )
            warnings.append(f"option {number} is dropped, since it is empty or repeated")
            continue
        feedback = _convert_feedback(option.feedback, warnings)
        options[text] = _omit_empty_fields(
            {"text": text, "correct": option.correct, "why": feedback}
        )
        labels.append(format_label(number, choice.numbering))
    if not 2 <= len(options) <= 26:
        raise UnsupportedQuestionError(f"a choice needs 2 to 26 options, and it has {len(options)}")
    # mlquiz labels options with letters, so "1 and 2" needs the labels of the source.
    if choice.numbering != "A" and not choice.shuffle and _has_label_reference(options, labels):
        for label, fields in zip(labels, options.values(), strict=True):
            fields["text"] = _prepend_label(f"({label})", fields["text"])
    return {
        **_omit_empty_fields({"multiple": choice.multiple}),
        **({} if choice.shuffle and not has_letter_reference else {"shuffle": False}),
        "options": list(options.values()),
    }


def _has_label_reference(options: dict[str, Fields], labels: list[str]) -> bool:
    """Return whether an option contains two other options' labels, or names an option by label."""
    for own_label, (text, fields) in zip(labels, options.items(), strict=True):
        words = set(re.findall(r"\w+(?:\.\d+)?", text))
        named_labels = re.findall(
            r"(?i:option|answer|choice)s? \(?(\w+)", f"{text} {fields.get('why', '')}"
        )
        if len(words & set(labels) - {own_label}) > 1 or set(named_labels) & set(labels):
            return True
    return False


def _build_numeric_fields(numeric: Numeric, warnings: list[str]) -> Fields:
    fields: Fields = {"answer": numeric.correct_value}
    if numeric.tolerance is not None:
        fields["tolerance"] = numeric.tolerance.normalize() or Decimal(0)
    traps = [
        {"value": value, "why": feedback}
        for value, text in numeric.traps
        if (feedback := _convert_feedback(text, warnings))
    ]
    return fields | _omit_empty_fields({"unit": numeric.unit, "traps": traps})


def _build_open_fields(question: Open, warnings: list[str]) -> Fields:
    texts = (convert_to_markdown(text, warnings, "answer") for text in question.answers)
    answers = dict.fromkeys(filter(None, texts))
    if not answers:
        warnings.append("it has no model answer; write one in its `answer` field")
    return {"answer": " *or* ".join(answers) or NO_MODEL_ANSWER}


def _convert_feedback(text: Text, warnings: list[str]) -> str:
    return convert_to_markdown(text, warnings, "feedback")


def _prepend_label(label: str, markdown: str) -> str:
    """A fence, table, list, quotation or heading must start on a line of its own."""
    starts_block = "\n" in markdown and re.match(r"```|~~~|[|>#]|- |\d+\. ", markdown)
    return label + ("\n\n" if starts_block else " ") + markdown


def _join_paragraphs(paragraphs: Iterable[str]) -> str:
    return "\n\n".join(filter(None, paragraphs))


def _omit_empty_fields(fields: Fields) -> Fields:
    return {name: value for name, value in fields.items() if value}
