"""The fields of every question, and the methods that a question type implements."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from mlquiz.content.figure import Figure
from mlquiz.content.templates import Placeholder, find_placeholders, render_template
from mlquiz.execution.requests import CodeStep, FieldPath, Values
from mlquiz.interactions.base import Interaction
from mlquiz.questions.field_roles import (
    ParametersRole,
    PythonRole,
    TemplateRole,
    list_field_values,
)
from mlquiz.questions.fields import (
    Marks,
    NonEmptyTemplate,
    Parameters,
    Prose,
    Slug,
    StrictModel,
    StringList,
    Template,
    convert_to_lowercase,
)
from mlquiz.questions.figure_fields import FigureError, FigureFields
from mlquiz.questions.parameters import ParameterMap, get_display_values, iter_input_steps
from mlquiz.questions.variant import Evidence, Part, VariantKind
from mlquiz.questions.verifiers.base import VerificationResult, Verifier
lazy from mlquiz.questions.diagnostics import FieldDiagnostic


class TemplateScope(NamedTuple):
    """The sources of placeholder values: inputs, and the outputs of one verification case."""

    parameters: ParameterMap
    case_index: int = 0

    def get_values(self, result: VerificationResult | None = None) -> Values:
        display_values = get_display_values(self.parameters)
        if result is None:
            return display_values
        # An input with `code` and no `text` has a value only if a figure needs it.
        texts = {name: value for name, value in display_values.items() if value is not None}
        return display_values | result.values[self.case_index] | texts


class TemplateField(NamedTuple):
    path: FieldPath
    text: str
    scope: TemplateScope


class RenderedField(NamedTuple):
    path: FieldPath
    source: str
    text: str  # `source` with its placeholders substituted.


class VariantContent(NamedTuple):
    """The fields of a `Variant` that depend on the question type."""

    stem: str
    parts: tuple[Part, ...]
    explanation: str
    figure: Figure | None = None

    @property
    def question_text(self) -> str:
        """The stem, the prompts and the data of the figures, for comparing two variants."""
        figures = (self.figure, *(part.figure for part in self.parts))
        data = (str((figure.series, figure.values)) for figure in figures if figure)
        return "\n".join([self.stem, *(part.prompt for part in self.parts), *data])


class Question(StrictModel):
    """A type implements the abstract methods. A type with code also overrides `build_verifier`."""

    exam_seconds: ClassVar[int] = 60  # The time that one question adds to an exam's default limit.
    is_self_assessed: ClassVar[bool] = False
    is_slow_to_validate: ClassVar[bool] = False  # Whether `mark_verified` has an effect.
    runs_learner_code: ClassVar[bool] = False  # Whether it cannot be answered without a worker.

    id: Slug = Field(description="Unique in the course. Progress is keyed by it, so keep it.")
    type: str
    prompt: NonEmptyTemplate = Field(description="Markdown with $TeX$ and <<placeholders>>.")
    explanation: Template = Field("", description="Shown after the answer.")
    context: Template = Field("", description="A stem shown first; share it with a YAML anchor.")
    marks: Marks = Field(
        Decimal(1), description="The maximum score.", json_schema_extra={"default": 1}
    )
    hints: tuple[NonEmptyTemplate, ...] = Field((), description="Shown one at a time, on request.")
    given: Parameters
    figure: FigureFields | None = None
    tags: StringList = ()
    difficulty: Annotated[
        Literal["", "easy", "medium", "hard"], BeforeValidator(convert_to_lowercase)
    ] = ""
    source: Prose = Field("", description="The source of the question or of its answer.")

    @abstractmethod
    def get_answer_signature(self) -> str:
        """Return text that changes only if the correct answer changes. Its hash is stored."""

    @abstractmethod
    def build_variant(self, index: int, result: VerificationResult | None) -> VariantContent:
        """Build variant `index`. `result` is None unless the lock has a current entry."""

    def count_variants(self) -> int:
        return 1

    def get_variant_kind(self, index: int) -> VariantKind:
        return VariantKind.TWIN if index else VariantKind.ORIGINAL

    def list_parts(self) -> Sequence[Question]:
        """Return the questions that each take one response."""
        return (self,)

    def get_figure_names(self) -> frozenset[str]:
        references = self.figure.list_references() if self.figure else ()
        return frozenset(name for _, name in references)

    def build_figure(self, values: Mapping[str, object]) -> Figure | None:
        with suppress(FigureError):  # Validation reports it.
            return self.figure.build_figure(values) if self.figure else None
        return None

    def has_drawable_figures(self, result: VerificationResult) -> bool:
        """Return whether each variant has a `Figure` for each `figure` field."""
        expected_count = sum(
            item.figure is not None for item in self.list_parts() if item is not self
        ) + (self.figure is not None)
        for index in range(self.count_variants() if expected_count else 0):
            content = self.build_variant(index, result)
            figures = [content.figure, *(part.figure for part in content.parts)]
            if sum(figure is not None for figure in figures) < expected_count:
                return False
        return True

    def build_content(
        self,
        values: Mapping[str, object],
        interaction: Interaction[Any],
        prompt: str | None = None,
        explanation: str | None = None,
    ) -> VariantContent:
        """Build a one-part variant. `prompt` and `explanation` override the question's own."""
        part = Part(
            render_field(self.prompt if prompt is None else prompt, values),
            interaction,
            Fraction(self.marks),
            tuple(render_field(hint, values) for hint in self.hints),
            self.build_figure(values),
        )
        explanation = self.explanation if explanation is None else explanation
        return VariantContent(
            render_field(self.context, values), (part,), render_field(explanation, values)
        )

    # Validation.

    def validate_fields(self) -> Iterator[FieldDiagnostic]:
        """Yield the type-specific diagnostics that need no code execution."""
        return iter(())

    def mark_verified(self) -> Question:
        """Return a copy whose `validate_fields` omits the slow checks that `verify` has passed."""
        return self

    def validate_variants(self, result: VerificationResult) -> Iterator[FieldDiagnostic]:
        """Yield the type-specific diagnostics that need the computed values in `result`."""
        return iter(())

    def get_drawn_names(self) -> frozenset[str]:
        """Return the names that `draw` defines for the value of `parts`."""
        return frozenset()

    def list_validated_parts(self) -> Sequence[Question]:
        """Return the value of `parts`, prepared to be validated as separate questions."""
        return ()

    def get_comparison_text(self) -> str:
        """Return the content other than `prompt` and `context` that duplicate detection uses."""
        return ""

    def has_explanation(self) -> bool:
        return bool(self.explanation.strip())

    # Placeholders and code, derived from the field annotations.

    def get_parameters(self) -> ParameterMap:
        return self.given

    def get_template_values(self, result: VerificationResult | None = None) -> Values:
        """Return the placeholder values of a type that has one verification case, or none."""
        return TemplateScope(self.given).get_values(result)

    def list_template_scopes(self, path: FieldPath) -> Sequence[TemplateScope]:
        """Return each scope in which the template at `path` is rendered."""
        return [TemplateScope(self.get_parameters())]

    def list_variant_scopes(self, path: FieldPath, index: int) -> Sequence[TemplateScope]:
        """As `list_template_scopes`, with the values of draw `index` if there are draws."""
        scopes = self.list_template_scopes(path)
        if self.get_variant_kind(index) is VariantKind.DRAW:
            return [scope._replace(case_index=index) for scope in scopes]
        return scopes

    def get_scope_values(self, scope: TemplateScope, result: VerificationResult | None) -> Values:
        return scope.get_values(result)

    def list_own_templates(self) -> list[tuple[FieldPath, str]]:
        """Return the templates outside `parts`."""
        return [(path, text) for path, text, _ in list_field_values(self, TemplateRole)]

    def iter_image_fields(
        self, index: int, result: VerificationResult | None
    ) -> Iterator[RenderedField]:
        """Yield each text of variant `index`, or of its twin, that can contain an image."""
        for path, source in self.list_own_templates():
            if "![" in source or "<<" in source:
                for scope in self.list_variant_scopes(path, index):
                    if "![" in (text := render_field(source, self.get_scope_values(scope, result))):
                        yield RenderedField(path, source, text)

    def iter_template_fields(self) -> Iterator[TemplateField]:
        """Yield the templates that can hold a placeholder or TeX, once for each scope."""
        for path, text in self.list_own_templates():
            if "<<" in text or "$" in text or "\\" in text:
                for scope in self.list_template_scopes(path):
                    yield TemplateField(path, text, scope)

    def resolve_placeholder(self, name: str, case_index: int) -> tuple[str, int] | None:
        """Return the variable and the case that compute `name`, or None if the type supplies it."""
        return name, case_index

    def iter_computed_placeholders(self) -> Iterator[tuple[int, Placeholder]]:
        """Yield the case index and the variable of each placeholder that code must compute."""
        for _, text, (parameters, case_index) in self.iter_template_fields():
            for name, format_spec in find_placeholders(text):
                if name not in parameters and (
                    source := self.resolve_placeholder(name, case_index)
                ):
                    yield source[1], Placeholder(source[0], format_spec)
        for name in sorted(self.get_figure_names()):
            for parameters, case_index in self.list_template_scopes(("figure",)):
                is_known = name in parameters and parameters[name].display_value is not None
                if not is_known and (source := self.resolve_placeholder(name, case_index)):
                    yield source[1], Placeholder(source[0], "")

    def iter_code_steps(self) -> Iterator[CodeStep]:
        """Yield all Python in the question, in no particular order."""
        for path, parameters, _ in list_field_values(self, ParametersRole):
            yield from iter_input_steps(parameters, path)
        for path, source, role in list_field_values(self, PythonRole):
            yield CodeStep(path, source, role.step_kind)

    def get_all_source(self) -> str:
        """Return the Python of the question and of its parts."""
        parts = [part for part in self.list_parts() if part is not self]
        return "\n".join(step.source for item in (self, *parts) for step in item.iter_code_steps())

    # Verification.

    def build_verifier(self) -> Verifier | None:
        """Return the verifier if `needs_verifier` is true, and None otherwise."""
        return None

    def needs_verifier(self) -> bool:
        """Return whether `verify` has code to execute for this question."""
        return self.is_checked()

    def is_checked(self) -> bool:
        """Return whether the verifier tests the key. It might only compute displayed values."""
        return False

    def is_settled(self, index: int) -> bool:
        """Return whether a passed check proves the key of variant `index`."""
        return False

    def has_judge(self) -> bool:
        """Return whether a learner's code can be tested."""
        return False

    def get_evidence(self, index: int, has_result: bool) -> Evidence:
        if not self.is_checked():
            return Evidence.REASONED
        if not has_result:
            return Evidence.UNVERIFIED
        return Evidence.COMPUTED if self.is_settled(index) else Evidence.TESTED

    def needs_result(self) -> bool:
        """Return whether `build_variant` requires a `VerificationResult`."""
        return any(self.iter_computed_placeholders())

    def list_hash_inputs(self) -> list[object]:
        """Return the type-specific JSON values in the lock hash. They are a stored format."""
        return []


def render_field(text: str, values: Mapping[str, object]) -> str:
    return render_template(text, values).strip()
