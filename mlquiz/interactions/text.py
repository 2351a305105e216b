"""Type a word or a phrase."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, NamedTuple, Self

from mlquiz.content.blocks import Block, Mistake, MistakeList, PlainText, Tone
from mlquiz.interactions.base import (
    Grade,
    GradingContext,
    Interaction,
    JsonObject,
    ResponseFormatError,
    TestResponses,
)
from mlquiz.interactions.input_spec import COMMAND_PREFIX, SUBMIT_LEGEND, InputSpec

_MAX_LENGTH = 500
ASCII_PUNCTUATION = str.maketrans("‐‑‒–—−‘’ʼ“”", "------'''\"\"")
# NFKC alone would turn 10² into 102.
_EXPONENT_START = re.compile(r"(?<=\d)(?=[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻])")
WORD_SEPARATOR = re.compile(r"(?<=[^\W\d_])(?: ?- ?| )(?=[^\W\d_])")


class TextDistractor(NamedTuple):
    text: str
    feedback: str  # Markdown.


def normalize_text(text: str, is_case_sensitive: bool) -> str:
    """Unify Unicode forms, case and spaces, and treat a hyphen between letters as a space.

    A final `?` is dropped, since in a response it marks a guess.
    """
    text = unicodedata.normalize("NFKC", _EXPONENT_START.sub("^", text))
    text = "".join(character for character in text if unicodedata.category(character) != "Cf")
    text = " ".join(text.translate(ASCII_PUNCTUATION).split()).rstrip("? ")
    text = WORD_SEPARATOR.sub(" ", text)
    return text if is_case_sensitive else unicodedata.normalize("NFKC", text.casefold())


@dataclass(frozen=True)
class TextInteraction(Interaction[str]):
    kind: ClassVar[str] = "text"

    answers: tuple[str, ...]  # Plain text. Each is correct, and the first is displayed.
    distractors: tuple[TextDistractor, ...] = ()
    is_case_sensitive: bool = False

    def get_input_spec(self, value: str | None = None) -> InputSpec:
        return InputSpec(
            "Answer (case matters):" if self.is_case_sensitive else "Answer:",
            "a word or phrase",
            legend=(SUBMIT_LEGEND,),
            is_text=True,
            needs_command_prefix=True,
            allows_guess=True,
        )

    def parse_response(self, text: str) -> str:
        if len(text) > _MAX_LENGTH:
            raise ResponseFormatError(f"An answer has at most {_MAX_LENGTH} characters.")
        if text.startswith(COMMAND_PREFIX):
            raise ResponseFormatError(f"Only a command starts with `{COMMAND_PREFIX}`.")
        if not normalize_text(text, self.is_case_sensitive):
            raise ResponseFormatError("The answer is empty.")
        return text

    def _is_match(self, text: str, other: str) -> bool:
        first, second = (normalize_text(item, self.is_case_sensitive) for item in (text, other))
        return first == second

    def grade_response(self, value: str, context: GradingContext) -> Grade:
        if any(self._is_match(value, answer) for answer in self.answers):
            return Grade(Fraction(1))
        feedback = (why for text, why in self.distractors if self._is_match(value, text))
        return Grade(Fraction(0), tuple(feedback))

    def get_correct_response(self) -> str:
        return self.answers[0]

    def summarize_response(self, value: str) -> str:
        return value

    def has_same_key(self, previous: Self) -> bool:
        """Adding, removing or reordering synonyms changes no key while one of them remains."""
        return any(
            self.grade_response(text, GradingContext()).is_correct for text in previous.answers
        )

    def build_test_responses(self) -> TestResponses:
        incorrect = ["q", *(distractor.text for distractor in self.distractors)]
        return TestResponses(
            tuple((answer,) for answer in self.answers),
            tuple((text,) for text in incorrect if text not in self.answers),
            ((":unknown",),),
        )

    def build_solution_blocks(self) -> tuple[Block, ...]:
        answer = PlainText(((f"Answer: {' or '.join(self.answers)}", Tone.SUCCESS),))
        mistakes = tuple(Mistake(feedback, text) for text, feedback in self.distractors)
        return (answer, MistakeList(mistakes)) if mistakes else (answer,)

    def serialize(self) -> JsonObject:
        return {
            "answers": list(self.answers),
            "traps": [{"value": text, "why": feedback} for text, feedback in self.distractors],
            "case_sensitive": self.is_case_sensitive,
        }

    @classmethod
    def deserialize(cls, data: JsonObject) -> Self:
        distractors = tuple(TextDistractor(trap["value"], trap["why"]) for trap in data["traps"])
        return cls(tuple(data["answers"]), distractors, data["case_sensitive"])

    def serialize_key(self) -> JsonObject:
        return {"answer": list(self.answers)}
