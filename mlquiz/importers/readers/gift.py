"""Reads GIFT as Moodle does, but reports what Moodle would silently misread."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from inspect import cleandoc

from mlquiz.importers import gift_separators, moodle_answers
from mlquiz.importers.gift_escapes import mask_escapes, unmask_escapes
from mlquiz.importers.model import (
    Answer,
    ImportDiagnostic,
    ImportedQuestion,
    Markup,
    Open,
    SourceLocation,
    Text,
    TrueFalse,
    UnsupportedQuestionError,
    try_parse_question,
)
from mlquiz.importers.source import Source

_TITLE = re.compile(r"\s*::(.*?)::", re.DOTALL)
_MARKUP = re.compile(r"\s*\[(html|markdown|plain|moodle)\]", re.IGNORECASE)
_WEIGHT = re.compile(r"\s*%\s*([-+]?[0-9]+(?:[.,][0-9]*)?)\s*%")
_CATEGORY = re.compile(r"\s*\$CATEGORY\s*:(.*)", re.IGNORECASE)
_METADATA = re.compile(r"\[(id|tag):((?:\\\]|[^\]\n])+)\]", re.IGNORECASE)
_TRUE_FALSE = re.compile(r"(T|TRUE|F|FALSE)\s*(?:#([^#]*)(?:#(.*))?)?", re.IGNORECASE | re.DOTALL)
_CLOZE_FIELD = re.compile(r"\{[0-9]*:[A-Z_]+:")
_ORDERING_SETTINGS = re.compile(r">[0-9]*(?:[ \t]+\w+)*[ \t]*\n")


@dataclass
class _Paragraph:
    location: SourceLocation
    category_tags: tuple[str, ...]
    lines: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)


def read_questions(source: Source) -> Iterator[ImportedQuestion | ImportDiagnostic]:
    for paragraph in _join_answer_blocks(_split_paragraphs(source.text)):
        yield try_parse_question(paragraph.location, _parse_question, paragraph)


def _split_paragraphs(text: str) -> Iterator[_Paragraph]:
    """Split `text` at blank lines and `$CATEGORY` lines."""
    category_tags: tuple[str, ...] = ()
    paragraph = _Paragraph(SourceLocation(1), category_tags)
    for line_number, line in enumerate([*text.split("\n"), ""], 1):
        category = _CATEGORY.match(line)
        if line.lstrip().startswith("//"):
            paragraph.comments.append(line)
        elif line.strip() and not category:
            if not paragraph.lines:
                paragraph.location = SourceLocation(line_number)
            paragraph.lines.append(line.rstrip())
        else:
            if paragraph.lines:
                yield paragraph
            if category:
                category_tags = moodle_answers.parse_category_tags(category[1])
            paragraph = _Paragraph(SourceLocation(line_number), category_tags)


def _join_answer_blocks(paragraphs: Iterable[_Paragraph]) -> Iterator[_Paragraph]:
    """Join the paragraphs from an unclosed `{` to its `}`, unless a question starts between."""
    pending: list[_Paragraph] = []
    for paragraph in paragraphs:
        braces = _extract_braces(mask_escapes("\n".join(paragraph.lines)))
        if braces.startswith("{") or _TITLE.match(paragraph.lines[0]):
            yield from pending
            pending = []
        pending.append(paragraph)
        if braces.endswith("{") or (len(pending) > 1 and not braces):
            continue
        first, *continuations = pending
        for continuation in continuations:
            first.lines += ["", *continuation.lines]
            first.comments += continuation.comments
        yield first
        pending = []
    yield from pending


def _extract_braces(masked_text: str) -> str:
    return "".join(re.findall(r"[{}]", masked_text))


def _parse_question(paragraph: _Paragraph) -> ImportedQuestion:
    text = mask_escapes("\n".join(paragraph.lines))
    title = _TITLE.match(text)
    prefix, block, suffix = _split_at_answer_block(text[title.end() :] if title else text)
    # Punctuation after the answer block of a complete sentence does not make it a gap.
    is_complete = prefix.rstrip().endswith(("?", ".", "!")) and not re.search(r"\w", suffix)
    has_gap = suffix.strip() and not is_complete
    prompt = _parse_text(f"{prefix}_____{suffix}" if has_gap else prefix, "auto")
    answers, general_feedback = block.rsplit("####", 1) if "####" in block else (block, "")
    feedback = _parse_text(general_feedback, prompt.markup)
    is_essay = not answers.strip()
    warnings: list[str] = []
    answer = Open((feedback,)) if is_essay else _parse_answer(answers, prompt.markup, warnings)
    metadata = _METADATA.findall("\n".join(paragraph.comments))
    tags = [value for key, value in metadata if key.lower() == "tag"]
    return ImportedQuestion(
        paragraph.location,
        prompt,
        answer,
        explanation=() if is_essay else (feedback,),
        id=next((value for key, value in metadata if key.lower() == "id"), ""),
        name=unmask_escapes(title[1]) if title else "",
        tags=(*paragraph.category_tags, *tags),
        warnings=tuple(warnings),
    )


def _split_at_answer_block(masked_text: str) -> list[str]:
    """Return the text before, inside and after the braces."""
    braces = _extract_braces(masked_text)
    if _CLOZE_FIELD.search(masked_text):
        raise UnsupportedQuestionError("unsupported type: cloze")
    if not braces:
        raise UnsupportedQuestionError(
            "no key: it has no answers in braces; a blank line outside braces ends a question"
        )
    if braces in ("{", "}"):
        raise UnsupportedQuestionError(
            f"no key: unmatched '{braces}'; add the missing brace, or write \\{braces} in text"
        )
    if braces != "{}":
        raise UnsupportedQuestionError(
            "no key: it has more than one pair of braces; "
            "write \\{ and \\} in text, and leave a blank line between questions"
        )
    return re.split(r"[{}]", masked_text)


def _parse_answer(block: str, markup: Markup, warnings: list[str]) -> Answer:
    block = block.strip()
    if true_false := _TRUE_FALSE.fullmatch(block):
        return _parse_true_false(true_false, markup, warnings)
    if block.startswith("#"):
        answers = _parse_weighted_answers(block[1:].lstrip(), markup, warnings)
        return moodle_answers.build_numeric(
            [_split_tolerance(answer) for answer in answers], warnings
        )
    if _ORDERING_SETTINGS.match(block):
        raise UnsupportedQuestionError("unsupported type: ordering")
    if "~" in block:
        if block[0] not in "=~":
            raise UnsupportedQuestionError("no key: its first option starts with neither = nor ~")
        answers = _parse_weighted_answers(block, markup, warnings)
        # GIFT has no shuffle setting, so the options keep their order.
        return moodle_answers.build_choice(answers, "=" not in block, False, warnings)
    if "=" in block and "->" in block:
        raise UnsupportedQuestionError("unsupported type: matching")
    answers = _parse_weighted_answers(block, markup, warnings)
    # Moodle compares a short answer with the response as plain text.
    answers = [answer._replace(text=Text(answer.text.source)) for answer in answers]
    return moodle_answers.build_short_answer(answers, warnings)


def _parse_true_false(match: re.Match[str], markup: Markup, warnings: list[str]) -> TrueFalse:
    gift_separators.reject_separators_in_spans(match[0], "#")
    key, *feedback = match.groups("")
    if key in ("t", "f"):
        warnings.append(f"{{{key}}} is read as true/false; write {{={key}}} for a short answer")
    if_incorrect, if_correct = (_parse_text(text, markup) for text in feedback)
    if key[0] in "Tt":
        return TrueFalse(True, true_feedback=if_correct, false_feedback=if_incorrect)
    return TrueFalse(False, true_feedback=if_incorrect, false_feedback=if_correct)


def _parse_weighted_answers(
    block: str, markup: Markup, warnings: list[str]
) -> list[moodle_answers.ScoredAnswer]:
    # Moodle accepts `~=` as the marker of a correct option, and no marker on a single answer.
    block = block.replace("~=", "=") if block.startswith(("=", "~")) else f"={block}"
    gift_separators.reject_separators_in_spans(block, "=~#")
    gift_separators.check_answer_markers(block, warnings)
    entries = re.findall(r"([=~])([^=~]*)", block)
    gift_separators.check_feedback_markers([body for _, body in entries], warnings)
    answers = []
    for marker, body in entries:
        percent = Decimal(100 if marker == "=" else 0)
        if weight := _WEIGHT.match(body):
            percent, body = Decimal(weight[1].replace(",", ".")), body[weight.end() :]
        text, _, feedback = body.partition("#")
        answers.append(
            moodle_answers.ScoredAnswer(
                _parse_text(text, markup), percent, _parse_text(feedback, markup)
            )
        )
    return answers


def _split_tolerance(answer: moodle_answers.ScoredAnswer) -> moodle_answers.ScoredAnswer:
    value, _, tolerance = answer.text.source.partition(":")
    return answer._replace(text=Text(value), tolerance=tolerance)


def _parse_text(masked_text: str, markup: Markup) -> Text:
    """A prefix such as `[html]` overrides `markup`. Relative indentation is preserved."""
    if prefix := _MARKUP.match(masked_text):
        markup, masked_text = moodle_answers.MARKUPS[prefix[1].lower()], masked_text[prefix.end() :]
    return Text(unmask_escapes(cleandoc(masked_text).strip()), markup)
