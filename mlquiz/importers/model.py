"""The intermediate representation that readers produce, before text conversion."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple

# `auto` is HTML if it contains a tag, and otherwise plain; both keep their line breaks.
# `typed` is plain text with `$maths$` and code in backticks, as entered in a spreadsheet.
type Markup = Literal["plain", "typed", "markdown", "html", "auto"]


class SourceLocation(NamedTuple):
    line: int  # The row number, in a spreadsheet.
    sheet: str = ""

    def __str__(self) -> str:
        return f"row {self.line} of {self.sheet}" if self.sheet else f"line {self.line}"


class Text(NamedTuple):
    source: str = ""
    markup: Markup = "plain"


NO_TEXT = Text()


@dataclass(frozen=True)
class TrueFalse:
    answer: bool
    true_feedback: Text = NO_TEXT  # Feedback for the response "true".
    false_feedback: Text = NO_TEXT


@dataclass(frozen=True)
class ImportedOption:
    text: Text
    correct: bool
    feedback: Text = NO_TEXT


@dataclass(frozen=True)
class Choice:
    options: tuple[ImportedOption, ...]
    multiple: bool = False
    shuffle: bool = False
    numbering: str = "A"  # The label of the first option in the source: A, 1, i or I.


@dataclass(frozen=True)
class ResponseFeedback:
    """Feedback that the source shows only for some responses. It joins the explanation."""

    condition: Text  # Such as "If you answered 5 ± 1".
    feedback: Text


@dataclass(frozen=True)
class Numeric:
    correct_value: Decimal
    tolerance: Decimal | None  # Absolute. None selects the bank's default.
    traps: tuple[tuple[Decimal, Text], ...] = ()
    feedback: Text = NO_TEXT
    response_feedback: tuple[ResponseFeedback, ...] = ()
    unit: str = ""  # Plain text.


@dataclass(frozen=True)
class Open:
    answers: tuple[Text, ...]  # Each one is correct. An essay may have none.
    response_feedback: tuple[ResponseFeedback, ...] = ()


type Answer = TrueFalse | Choice | Numeric | Open


@dataclass(frozen=True)
class ImportedQuestion:
    location: SourceLocation
    prompt: Text
    answer: Answer
    explanation: tuple[Text, ...] = ()  # Paragraphs.
    id: str = ""
    name: str = ""
    tags: tuple[str, ...] = ()
    difficulty: str = ""
    source: str = ""
    warnings: tuple[str, ...] = ()
    instructions: tuple[Text, ...] = ()  # Paragraphs that follow the prompt.
    response_feedback: tuple[ResponseFeedback, ...] = ()
    marks: Decimal = Decimal(1)
    hints: tuple[Text, ...] = ()


@dataclass(frozen=True)
class ImportDiagnostic:
    location: SourceLocation
    kind: Literal["skipped", "warning"]
    message: str


class UnsupportedQuestionError(Exception):
    """One question cannot be imported. It is skipped, and the import continues."""


def try_parse_question[**Arguments](
    location: SourceLocation,
    parse_question: Callable[Arguments, ImportedQuestion],
    *args: Arguments.args,
    **kwargs: Arguments.kwargs,
) -> ImportedQuestion | ImportDiagnostic:
    """Call `parse_question`, and convert an UnsupportedQuestionError to a diagnostic."""
    try:
        return parse_question(*args, **kwargs)
    except UnsupportedQuestionError as error:
        return ImportDiagnostic(location, "skipped", str(error))
