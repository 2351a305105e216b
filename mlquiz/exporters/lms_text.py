"""The spellings that an LMS needs, since it compares a short answer character by character."""

from itertools import product
from typing import NamedTuple

from mlquiz.exporters.item import EssayRequiredError, ExportItem
from mlquiz.interactions.base import GradingContext
from mlquiz.interactions.text import (
    ASCII_PUNCTUATION,
    WORD_SEPARATOR,
    TextInteraction,
    normalize_text,
)

_MAX_SEPARATOR_COUNT = 5


class ShortAnswer(NamedTuple):
    text: str
    is_correct: bool
    feedback: str = ""  # Markdown.

    @property
    def moodle_pattern(self) -> str:
        return self.text.replace("*", r"\*")  # An unescaped `*` matches any text.


def build_short_answers(interaction: TextInteraction, item: ExportItem) -> list[ShortAnswer]:
    """Correct answers come first, since Moodle uses the first match."""
    answers = [ShortAnswer(text, True) for text in interaction.answers]
    answers += [ShortAnswer(text, False, feedback) for text, feedback in interaction.distractors]
    spellings = dict.fromkeys(
        answer._replace(text=spelling)
        for answer in answers
        for form in _list_unicode_forms(answer.text, interaction.is_case_sensitive)
        for spelling in _list_spellings(form, item)
    )
    # Normalization can turn a word separator into a literal hyphen, as in `L₂-norm`.
    return [
        answer
        for answer in spellings
        if interaction.grade_response(answer.text, GradingContext()).is_correct == answer.is_correct
    ]


def _list_unicode_forms(text: str, is_case_sensitive: bool) -> list[str]:
    """An LMS equates neither `₂` with `2`, nor `ß` with `ss` when it ignores case."""
    forms = [text, normalize_text(text, is_case_sensitive=True)]
    if not is_case_sensitive and text.casefold() != text.lower():
        forms.append(normalize_text(text, is_case_sensitive=False))
    return forms


def require_case_insensitive(interaction: TextInteraction, target: str) -> None:
    if interaction.is_case_sensitive:
        raise EssayRequiredError(f"{target} cannot grade a case-sensitive answer")


def _list_spellings(text: str, item: ExportItem) -> list[str]:
    """Return `text`, then its ASCII-punctuation forms with a space or a hyphen between words."""
    first_word, *words = WORD_SEPARATOR.split(text.translate(ASCII_PUNCTUATION))
    if len(words) > _MAX_SEPARATOR_COUNT:
        item.add_warning("the LMS does not accept every mix of spaces and hyphens in this answer")
        return [text, *(separator.join([first_word, *words]) for separator in " -")]
    choices = product(*((f" {word}", f"-{word}") for word in words))
    return [text, *(first_word + "".join(choice) for choice in choices)]
