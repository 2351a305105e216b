"""Moodle's answer model, shared by GIFT and Moodle XML: each answer has a percentage score."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from mlquiz.file_formats import VARIANT_CATEGORY_SUFFIX
from mlquiz.importers.model import (
    Choice,
    ImportedOption,
    Markup,
    Numeric,
    Open,
    ResponseFeedback,
    Text,
    UnsupportedQuestionError,
)
from mlquiz.interactions.tolerance import DECIMAL

MARKUPS: dict[str, Markup] = {
    "html": "html",
    "markdown": "markdown",
    "plain": "plain",
    "plain_text": "plain",
    "moodle": "auto",
    "moodle_auto_format": "auto",
}
_WILDCARD = re.compile(r"(?<!\\)\*")


class ScoredAnswer(NamedTuple):
    text: Text
    percent: Decimal
    feedback: Text
    tolerance: str = ""

    @property
    def has_full_credit(self) -> bool:
        return self.percent > Decimal("99.99")

    @property
    def is_catch_all(self) -> bool:
        return not self.text.source.strip("* \n")


class _Interval(NamedTuple):
    center: Decimal
    radius: Decimal

    def __str__(self) -> str:
        return f"{self.center} ± {self.radius}"


def is_number(text: str) -> bool:
    return bool(DECIMAL.fullmatch(text))


def parse_number(text: str, field_name: str) -> Decimal:
    literal = text.strip().replace("−", "-")
    if not is_number(literal):
        raise UnsupportedQuestionError(
            f"no key: the {field_name} '{literal}' is not a number such as 0.5"
        )
    return Decimal(literal)


def build_choice(
    answers: Sequence[ScoredAnswer], multiple: bool, shuffle: bool, warnings: list[str]
) -> Choice:
    options = tuple(
        ImportedOption(
            answer.text, answer.percent > 0 if multiple else answer.has_full_credit, answer.feedback
        )
        for answer in answers
    )
    correct_count = sum(option.correct for option in options)
    if not correct_count:
        raise UnsupportedQuestionError("no key: no option earns full marks")
    if multiple and len({answer.has_full_credit for answer in answers if answer.percent > 0}) > 1:
        raise UnsupportedQuestionError(
            "no key: several options may be selected, but one alone earns full marks"
        )
    if not multiple:
        if correct_count > 1:
            raise UnsupportedQuestionError(
                f"unsupported type: pick one, where any of {correct_count} options is correct"
            )
        _report_partial_credit(answers, warnings)
    return Choice(options, multiple, shuffle)


def build_short_answer(answers: Sequence[ScoredAnswer], warnings: list[str]) -> Open:
    correct = [answer for answer in answers if answer.has_full_credit and not answer.is_catch_all]
    if not correct:
        raise UnsupportedQuestionError("no key: no answer earns full marks")
    _report_partial_credit(answers, warnings)
    warnings.extend(
        f"the * in the answer '{answer.text.source}' is a wildcard in Moodle; check the answer"
        for answer in correct
        if _WILDCARD.search(answer.text.source)
    )
    return Open(
        tuple(Text(_format_pattern(answer)) for answer in correct),
        tuple(_build_response_feedback(answer, _format_pattern(answer)) for answer in answers),
    )


def build_numeric(answers: Sequence[ScoredAnswer], warnings: list[str]) -> Numeric | Open:
    correct = [answer for answer in answers if answer.has_full_credit]
    if not correct:
        raise UnsupportedQuestionError("no key: no answer earns full marks")
    _report_partial_credit(answers, warnings)
    widest = max(correct, key=lambda answer: _parse_interval(answer).radius)
    key, tolerance = _parse_interval(widest)
    intervals = [_parse_interval(answer) for answer in correct]
    if any(abs(center - key) + radius > tolerance for center, radius in intervals):
        warnings.append("several different numbers are correct, so it became an open question")
        return Open(
            tuple(Text(str(interval)) for interval in intervals), _build_numeric_feedback(answers)
        )
    # Moodle grades a response by the first answer that matches it.
    for answer in answers[: answers.index(widest)]:
        if not answer.has_full_credit and _overlaps_interval(answer, _Interval(key, tolerance)):
            warnings.append(
                f"the answer '{answer.text.source}' precedes and overlaps the key; "
                f"all of {key} ± {tolerance} now counts as correct"
            )
    traps: dict[Decimal, Text] = {}
    other_answers = []
    for answer in answers:
        if answer is widest or not answer.feedback.source.strip():
            continue
        value, radius = (key, tolerance) if answer.is_catch_all else _parse_interval(answer)
        if abs(value - key) > tolerance and value not in traps:
            traps[value] = answer.feedback
            if radius != tolerance:
                warnings.append(
                    f"the tolerance {radius} of the wrong answer {value} is dropped; "
                    f"its feedback is now shown within the key's tolerance, {tolerance}"
                )
        else:
            other_answers.append(answer)
    feedback = _build_numeric_feedback(other_answers)
    return Numeric(key, tolerance, tuple(traps.items()), widest.feedback, feedback)


def parse_category_tags(path: str) -> tuple[str, ...]:
    """Return the user-defined components of a category `path`. `//` is a slash within a name."""
    components = [component.strip() for component in path.replace("//", " ").split("/")]
    return tuple(
        component
        for component in components
        if not re.fullmatch(r"|\$\w+\$|top|Default for .*", component)
        and not component.endswith(VARIANT_CATEGORY_SUFFIX)
    )


def _format_pattern(answer: ScoredAnswer) -> str:
    """Remove the wildcards of `*text*`. Any other `*` is kept, as in `A*` and `a*b`."""
    enclosed = re.fullmatch(r"\*++(.*?[^\\])\*+", answer.text.source, re.DOTALL)
    return (enclosed[1] if enclosed else answer.text.source).replace("\\*", "*")


def _build_response_feedback(answer: ScoredAnswer, response: str) -> ResponseFeedback:
    condition = f"If you answered {'anything else' if answer.is_catch_all else response}"
    return ResponseFeedback(Text(condition), answer.feedback)


def _build_numeric_feedback(answers: Sequence[ScoredAnswer]) -> tuple[ResponseFeedback, ...]:
    return tuple(
        _build_response_feedback(
            answer, "" if answer.is_catch_all else str(_parse_interval(answer))
        )
        for answer in answers
        if answer.feedback.source.strip()
    )


def _overlaps_interval(answer: ScoredAnswer, interval: _Interval) -> bool:
    if answer.is_catch_all:
        return "*" in answer.text.source
    center, radius = _parse_interval(answer)
    return abs(center - interval.center) <= radius + interval.radius


def _parse_interval(answer: ScoredAnswer) -> _Interval:
    lower_text, separator, upper_text = answer.text.source.partition("..")
    if separator:
        lower, upper = parse_number(lower_text, "bound"), parse_number(upper_text, "bound")
        if lower > upper:
            raise UnsupportedQuestionError(f"no key: the range {lower}..{upper} is empty")
        return _Interval((lower + upper) / 2, (upper - lower) / 2)
    tolerance = parse_number(answer.tolerance.strip() or "0", "tolerance")
    return _Interval(parse_number(lower_text, "answer"), abs(tolerance))


def _report_partial_credit(answers: Sequence[ScoredAnswer], warnings: list[str]) -> None:
    if any(answer.percent > 0 and not answer.has_full_credit for answer in answers):
        warnings.append("an answer that earned part marks now counts as wrong")
    if any(answer.percent < 0 for answer in answers):
        warnings.append("the negative marks of a wrong answer are dropped")
