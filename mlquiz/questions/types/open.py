"""The `open` type: learners assess their own response against a model answer."""

from typing import ClassVar

from pydantic import Field

from mlquiz.interactions.self_assessed import SelfAssessedInteraction
from mlquiz.questions.fields import NonEmptyTemplate
from mlquiz.questions.question import Question, VariantContent, render_field
from mlquiz.questions.verifiers.base import VerificationResult


class OpenQuestion(Question):
    exam_seconds: ClassVar[int] = 300
    is_self_assessed: ClassVar[bool] = True

    answer: NonEmptyTemplate = Field(description="A model answer.")
    points: tuple[NonEmptyTemplate, ...] = Field((), description="The items of the rubric.")

    def get_answer_signature(self) -> str:
        return " ".join(self.answer.split())

    def has_explanation(self) -> bool:
        return True  # The model answer is the explanation.

    def build_variant(self, index: int, result: VerificationResult | None) -> VariantContent:
        values = self.get_template_values()
        points = tuple(render_field(point, values) for point in self.points)
        interaction = SelfAssessedInteraction(render_field(self.answer, values), points)
        return self.build_content(values, interaction)
