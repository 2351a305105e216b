"""The `text` type: the learner types a word or a phrase."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field, WithJsonSchema

from mlquiz.interactions.base import GradingContext, ResponseFormatError
from mlquiz.interactions.text import TextDistractor, TextInteraction, normalize_text
from mlquiz.questions.diagnostics import FieldDiagnostic
from mlquiz.questions.fields import NonEmptyTemplate, Prose, StrictModel
from mlquiz.questions.question import Question, VariantContent, render_field
from mlquiz.questions.verifiers.base import VerificationResult


def _wrap_in_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


class TextTrap(StrictModel):
    """An incorrect answer that learners often give."""

    value: Prose
    why: NonEmptyTemplate


class TextQuestion(Question):
    answer: Annotated[
        tuple[Prose, ...],
        BeforeValidator(_wrap_in_list),
        WithJsonSchema({"type": ["array", "string", "number", "boolean"]}),
    ] = Field(min_length=1, description="The correct text, or a list of every correct wording.")
    traps: tuple[TextTrap, ...] = ()
    case_sensitive: bool = False

    exam_seconds: ClassVar[int] = 60

    def get_answer_signature(self) -> str:
        return "\n".join(
            sorted({normalize_text(text, self.case_sensitive) for text in self.answer})
        )

    def _build_interaction(self) -> TextInteraction:
        values = self.get_template_values()
        return TextInteraction(
            tuple(" ".join(text.split()) for text in self.answer),
            tuple(
                TextDistractor(trap.value.strip(), render_field(trap.why, values))
                for trap in self.traps
            ),
            self.case_sensitive,
        )

    def build_variant(self, index: int, result: VerificationResult | None) -> VariantContent:
        return self.build_content(self.get_template_values(), self._build_interaction())

    def validate_fields(self) -> Iterator[FieldDiagnostic]:
        interaction = self._build_interaction()
        for index, text in enumerate(interaction.answers):
            try:
                interaction.parse_response(text)
            except ResponseFormatError as error:
                message = f"a learner cannot type the answer '{text[:40]}'. {error.message}"
                yield FieldDiagnostic(("answer", index), "bad-value", message, "Reword the answer.")
        for index, (text, _) in enumerate(interaction.distractors):
            if interaction.grade_response(text, GradingContext()).is_correct:
                message = f"the trap '{text}' is graded as a correct answer"
                remedy = "Remove it, or set `case_sensitive: true` if only its case differs."
                yield FieldDiagnostic(("traps", index), "trap-too-close", message, remedy)
