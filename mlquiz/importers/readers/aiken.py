"""Reads Aiken: a stem, options labelled `A.` or `A)`, and a line `ANSWER: B`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from string import ascii_uppercase
from typing import NamedTuple

from mlquiz.importers.model import (
    Choice,
    ImportDiagnostic,
    ImportedOption,
    ImportedQuestion,
    SourceLocation,
    Text,
    UnsupportedQuestionError,
    try_parse_question,
)
from mlquiz.importers.source import Source

# A lowercase label requires whitespace after it, which excludes "a.shape" and "e.g.".
_OPTION = re.compile(r"\s*([A-Z](?=[.)])|[a-z](?=[.)]\s))[.)](.*)")
_KEY = re.compile(r"\s*ANSWER\s*:(.*)", re.IGNORECASE)
_KEY_WITH_TEXT = re.compile(r"([A-Za-z])[\s.):-]+(.+)")
# Not part of Aiken, but common in real files.
_EXPLANATION = re.compile(r"\s*(?:explanation|feedback|rationale)\s*:", re.IGNORECASE)


class _Line(NamedTuple):
    number: int
    text: str
    starts_paragraph: bool
    label: str = ""  # The letter as written, if the line has the syntax of an option.
    option_text: str = ""


def read_questions(source: Source) -> list[ImportedQuestion | ImportDiagnostic]:
    results: list[ImportedQuestion | ImportDiagnostic] = []
    for lines, key_line in _split_at_keys(source.text):
        if results:
            line_count, is_ambiguous = _measure_explanation(lines, has_key=key_line is not None)
            explanation, lines = lines[:line_count], lines[line_count:]
            if explanation and isinstance(results[-1], ImportedQuestion):
                results[-1] = _add_explanation(results[-1], explanation, is_ambiguous)
        groups = _split_at_label_restarts(_clear_stem_labels(lines))
        last_group = groups.pop() if key_line else []
        results += [
            ImportDiagnostic(
                SourceLocation(group[0].number), "skipped", "no key: no ANSWER line follows it"
            )
            for group in groups
            if group
        ]
        if key_line:
            location = SourceLocation((last_group[0] if last_group else key_line).number)
            key = key_line.text.partition(":")[2].strip()
            results.append(try_parse_question(location, _parse_question, location, last_group, key))
    return results


def _split_at_keys(text: str) -> Iterator[tuple[list[_Line], _Line | None]]:
    """Yield each ANSWER line with the non-blank lines before it, then the remainder with None."""
    lines: list[_Line] = []
    follows_blank_line = False
    for line_number, line_text in enumerate(text.split("\n"), 1):
        line = _Line(line_number, line_text.rstrip(), follows_blank_line)
        follows_blank_line = not line.text
        if _KEY.match(line.text):
            yield lines, line
            lines = []
        elif option := _OPTION.match(line_text):
            lines.append(line._replace(label=option[1], option_text=option[2].strip()))
        elif line.text:
            lines.append(line)
    yield lines, None


def _measure_explanation(lines: list[_Line], has_key: bool) -> tuple[int, bool]:
    """Count the leading `lines` that explain the previous question; True if that is ambiguous.

    `lines` follow an ANSWER line, and `has_key` says whether another one follows them.
    """
    if not lines:
        return 0, False
    has_heading = bool(_EXPLANATION.match(lines[0].text))
    options_index = next(
        (
            index
            for index in range(1, len(lines) - 1)
            if lines[index].label in ("A", "a")
            and lines[index + 1].label not in ("A", "a")
            and not _EXPLANATION.match(lines[index - 1].text)
        ),
        None,
    )
    if options_index is None:
        if has_heading:
            return (1 if has_key else len(lines)), False
        return 0, False
    paragraph_indexes = [
        index
        for index in range(1, options_index)
        if lines[index].starts_paragraph and not _EXPLANATION.match(lines[index].text)
    ]
    if not has_heading:
        # Text that adjoins the ANSWER line, and that a blank line separates from the next stem.
        if paragraph_indexes and not lines[0].starts_paragraph:
            return paragraph_indexes[0], True
        return 0, False
    if paragraph_indexes:
        return paragraph_indexes[-1], len(paragraph_indexes) > 1
    # No blank line marks the boundary, so the stem is one line, as Aiken specifies.
    return options_index - 1, not _EXPLANATION.match(lines[options_index - 2].text)


def _add_explanation(
    question: ImportedQuestion, lines: list[_Line], is_ambiguous: bool = False
) -> ImportedQuestion:
    text = _join_lines(
        [line._replace(text=_EXPLANATION.sub("", line.text, count=1)) for line in lines[:1]]
        + lines[1:]
    )
    warnings = question.warnings
    if is_ambiguous:
        warnings += (
            f"the text from line {lines[0].number} to line {lines[-1].number} is read as its "
            "explanation; check that none of it belongs to the next question",
        )
    return replace(question, explanation=(*question.explanation, Text(text)), warnings=warnings)


def _join_lines(lines: list[_Line]) -> str:
    return "".join(
        ("\n\n" if line.starts_paragraph else "\n") + line.text for line in lines
    ).strip()


def _find_first_option(lines: list[_Line]) -> int | None:
    """Return the index of the last label A, since a stem may start with "A. Turing"."""
    return max(
        (index for index, line in enumerate(lines) if line.label in ("A", "a")), default=None
    )


def _clear_stem_labels(lines: list[_Line]) -> list[_Line]:
    """Treat labels in another letter case than the options' as a list inside the stem."""
    options_index = _find_first_option(lines) or 0
    return [
        line._replace(label="")
        if index < options_index and line.label.isupper() != lines[options_index].label.isupper()
        else line
        for index, line in enumerate(lines)
    ]


def _split_at_label_restarts(lines: list[_Line]) -> list[list[_Line]]:
    """Split where the labels restart at A, which indicates a missing ANSWER line."""
    groups, start_index, end_index, expected_label = [], 0, None, "B"
    for index, line in enumerate(lines):
        if line.label.upper() == "A" and end_index is not None:
            groups.append(lines[start_index:end_index])
            start_index, end_index, expected_label = end_index, None, "B"
        elif line.label.upper() == expected_label and index > start_index:
            end_index, expected_label = index + 1, chr(ord(expected_label) + 1)
    return [*groups, lines[start_index:]]


def _parse_question(location: SourceLocation, lines: list[_Line], key: str) -> ImportedQuestion:
    options_index = _find_first_option(lines)
    if options_index is None:
        raise UnsupportedQuestionError("it has no option labelled 'A.' or 'A)'")
    explanation_index = next(
        (
            index
            for index in range(options_index, len(lines))
            if _EXPLANATION.match(lines[index].text)
        ),
        len(lines),
    )
    stem, option_lines = lines[:options_index], lines[options_index:explanation_index]
    options = _parse_options(option_lines)
    correct_labels = _parse_key(key, options)
    choice = Choice(
        tuple(
            ImportedOption(Text(text), label in correct_labels) for label, text in options.items()
        ),
        multiple=len(correct_labels) > 1,
        shuffle=False,  # Aiken has no shuffle setting.
    )
    warnings = []
    if any(line.starts_paragraph for line in stem[1:]):
        warnings.append(
            f"its stem spans a blank line, from line {stem[0].number} to line {stem[-1].number}; "
            "remove any title or heading from it"
        )
    if not option_lines[-1].label and not any("\n" in text for text in [*options.values()][:-1]):
        warnings.append(f"line {option_lines[-1].number} is read as part of the last option")
    question = ImportedQuestion(location, Text(_join_lines(stem)), choice, warnings=tuple(warnings))
    explanation = lines[explanation_index:]
    return _add_explanation(question, explanation) if explanation else question


def _parse_options(lines: list[_Line]) -> dict[str, str]:
    """Map each uppercase label to its text. An unlabelled line continues the previous option."""
    options: dict[str, str] = {}
    for line in lines:
        if not line.label:
            options[next(reversed(options))] += f"\n{line.text}"
        elif ascii_uppercase.index(line.label.upper()) == len(options):
            options[line.label.upper()] = line.option_text
        else:
            raise UnsupportedQuestionError(
                f"no key: the label {line.label} on line {line.number} is out of order"
            )
    return options


def _parse_key(key: str, options: dict[str, str]) -> set[str]:
    """Return the labels that `key` names: `B`, `A, C`, `A and C`, or `B. text of option B`."""
    if match := _KEY_WITH_TEXT.fullmatch(key):
        label = match[1].upper()
        if options.get(label) in (match[2], match[2].removeprefix("(").removesuffix(")")):
            return {label}
    labels = set(re.findall(r"[^\s,;.()&]+", key.upper())) - {"AND"}
    if not labels or not labels <= options.keys():
        raise UnsupportedQuestionError(f"no key: '{key}' is not the letter of an option")
    return labels
