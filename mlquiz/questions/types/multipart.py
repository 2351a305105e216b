"""The `multipart` type: a stem, and parts of other types that share its inputs.

A part is an ordinary question. It is used through a copy whose `given` includes the stem's inputs.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field, InstanceOf, WithJsonSchema

from mlquiz.content.templates import find_placeholders
from mlquiz.execution.requests import FieldPath, Values
from mlquiz.questions.diagnostics import FieldDiagnostic
from mlquiz.questions.field_roles import ProseRole, PythonRole, TemplateRole, list_field_values
from mlquiz.questions.fields import Text
from mlquiz.questions.hashing import compute_lock_hash
from mlquiz.questions.parts import bind_inputs, get_part_result, get_stem_values, locate_in_part
from mlquiz.questions.question import (
    Question,
    RenderedField,
    TemplateScope,
    VariantContent,
    render_field,
)
from mlquiz.questions.types.numeric import DRAWN_VARIANT_COUNT
from mlquiz.questions.variant import Evidence, Part, VariantKind
from mlquiz.questions.verifiers.base import VerificationResult, Verifier
lazy from mlquiz.execution.static_analysis import find_assigned_names, find_global_reads
lazy from mlquiz.questions.verifiers.multipart import MultipartVerifier

MAX_PART_COUNT = 26


class MultipartQuestion(Question):
    draw: Annotated[Text, PythonRole("draw")] = Field(
        "", description="Python that draws the random inputs of every part from rng."
    )
    # The loader converts each part to the model of its type.
    parts: tuple[Annotated[InstanceOf[Question], WithJsonSchema({})], ...] = Field(
        min_length=2, max_length=MAX_PART_COUNT, description="Questions without an `id`, in order."
    )

    # The parts, with the stem's inputs.

    def get_drawn_names(self) -> frozenset[str]:
        return (find_assigned_names(self.draw) or frozenset()) if self.draw else frozenset()

    def bind_part(self, part_index: int, stem_values: Values) -> Question:
        return bind_inputs(self.parts[part_index], self.given, stem_values)

    def _bind_parts(self, stem_values: Values) -> list[Question]:
        return [self.bind_part(index, stem_values) for index in range(len(self.parts))]

    def bind_part_with_stem(self, part_index: int, stem_values: Values) -> Question:
        """Add to the part's `context` each placeholder of a shared input that precedes it."""
        part = self.bind_part(part_index, stem_values)
        shared_names = self.given.keys() | self.get_drawn_names()
        placeholders = [
            f"<<{name}:{format_spec}>>" if format_spec else f"<<{name}>>"
            for question in (self, *self.parts[:part_index])
            for name, format_spec in find_placeholders(f"{question.context} {question.prompt}")
            if name in shared_names
        ]
        return part.model_copy(update={"context": " ".join([part.context, *placeholders])})

    def build_dummy_values(self) -> Values:
        """Return a distinct number for each drawn input, for use before any code is executed."""
        return {name: index for index, name in enumerate(sorted(self.get_drawn_names()), 7919)}

    def _iter_variant_parts(
        self, index: int, result: VerificationResult | None
    ) -> Iterator[tuple[Question, VerificationResult | None]]:
        parts = self._bind_parts(get_stem_values(result, index))
        judged_count = sum(part.has_judge() for part in parts)
        for part_index, part in enumerate(parts):
            part_result = get_part_result(result, index, part_index)
            # The lock has one count of mutants, which describes a part only if no other has any.
            if result and part_result and judged_count == 1:
                part_result = part_result._replace(mutants=result.mutants)
            yield part, part_result

    # Metadata.

    def get_answer_signature(self) -> str:
        return "\0".join(part.get_answer_signature() for part in self._bind_parts({}))

    def get_comparison_text(self) -> str:
        texts = (f"{part.prompt}\n{part.get_comparison_text()}" for part in self._bind_parts({}))
        return "\n".join([self.draw, *texts])

    def list_parts(self) -> Sequence[Question]:
        return self.parts

    def count_variants(self) -> int:
        return DRAWN_VARIANT_COUNT if self.draw else 1

    def get_variant_kind(self, index: int) -> VariantKind:
        return VariantKind.DRAW if self.draw else VariantKind.ORIGINAL

    def get_evidence(self, index: int, has_result: bool) -> Evidence:
        labels = (part.get_evidence(0, has_result) for part in self.parts)
        return max(labels, key=list(Evidence).index)

    def has_explanation(self) -> bool:
        return True  # Without one here, each part is required to have its own.

    # Variants.

    def build_variant(self, index: int, result: VerificationResult | None) -> VariantContent:
        values = TemplateScope(self.given, index).get_values(result)
        parts = [
            _merge_content(part.build_variant(0, part_result))
            for part, part_result in self._iter_variant_parts(index, result)
        ]
        hints = tuple(render_field(hint, values) for hint in self.hints)
        parts[0] = replace(parts[0], hints=(*hints, *parts[0].hints))
        return VariantContent(
            _join_paragraphs(render_field(self.context, values), render_field(self.prompt, values)),
            tuple(parts),
            render_field(self.explanation, values),
            self.build_figure(values),
        )

    def iter_image_fields(
        self, index: int, result: VerificationResult | None
    ) -> Iterator[RenderedField]:
        yield from super().iter_image_fields(index, result)
        for part_index, (part, part_result) in enumerate(self._iter_variant_parts(index, result)):
            for path, source, text in part.iter_image_fields(0, part_result):
                yield RenderedField(("parts", part_index, *path), source, text)

    def list_own_templates(self) -> list[tuple[FieldPath, str]]:
        return [(path, text) for path, text in super().list_own_templates() if path[0] != "parts"]

    # Validation.

    def validate_fields(self) -> Iterator[FieldDiagnostic]:
        total = sum(part.marks for part in self.parts)
        if "marks" in self.model_fields_set and self.marks != total:
            message = f"`marks` is {self.marks}, but the parts' marks add up to {total}"
            remedy = "Set `marks` on each part, and remove it here."
            yield FieldDiagnostic(("marks",), "bad-value", message, remedy)
        for name in sorted(self.given.keys() & self.get_drawn_names()):
            message = f"{name} is in `given`, and `draw` assigns to it"
            yield FieldDiagnostic(("given", name), "bad-value", message, "Rename one of them.")
        for index, part in enumerate(self.parts):
            for diagnostic in self._find_unsupported_fields(part):
                yield locate_in_part(diagnostic, index, ())

    def _find_unsupported_fields(self, part: Question) -> Iterator[FieldDiagnostic]:
        shared_names = self.given.keys() | self.get_drawn_names()
        if getattr(part, "draw", ""):
            message = "a part cannot have its own `draw`, since all parts share one"
            remedy = "Move this code to the `draw` beside `parts`."
            yield FieldDiagnostic(("draw",), "bad-part", message, remedy)
        if getattr(part, "twin", None) and (part.has_judge() or not part.is_checked()):
            message = "a part's `twin` is never displayed, and this one tests no claim"
            remedy = "Remove `twin`, or make this part a question of its own."
            yield FieldDiagnostic(("twin",), "bad-part", message, remedy)
        for name in sorted(part.given.keys() & shared_names):
            message = f"the stem already has an input {name}, which every part shares"
            yield FieldDiagnostic(("given", name), "bad-part", message, "Rename or remove it.")
        for path, text, role in list_field_values(part, ProseRole):
            names = {name for name, _ in find_placeholders(text)} & shared_names
            if names and not isinstance(role, TemplateRole):
                message = f"<<{min(names)}>> is not substituted in `{path[0]}`"
                remedy = "Write fixed text. A key that depends on the inputs needs a numeric part."
                yield FieldDiagnostic(path, "bad-part", message, remedy)
        if part.has_judge():
            yield from _find_shared_reads(part, shared_names)

    def list_validated_parts(self) -> Sequence[Question]:
        dummy_values = self.build_dummy_values()
        return [
            # A twin's text may differ from its statement's only in an input that the stem displays.
            self.bind_part_with_stem(index, dummy_values)
            if getattr(part, "twin", None)
            else self.bind_part(index, dummy_values)
            for index, part in enumerate(self.parts)
        ]

    # Verification.

    def is_checked(self) -> bool:
        return any(part.is_checked() for part in self.parts)

    def needs_verifier(self) -> bool:
        return self.needs_result() or any(part.needs_verifier() for part in self._bind_parts({}))

    def needs_result(self) -> bool:
        return (
            bool(self.draw)
            or super().needs_result()
            or any(part.needs_result() for part in self._bind_parts({}))
        )

    def list_hash_inputs(self) -> list[object]:
        return [[compute_lock_hash(part, "") for part in self.parts]]

    def build_verifier(self) -> Verifier | None:
        return MultipartVerifier(self) if self.needs_verifier() else None


def _find_shared_reads(part: Question, shared_names: set[str]) -> Iterator[FieldDiagnostic]:
    """A learner's code is judged without the stem's inputs, so no test may depend on them."""
    steps = [step for step in part.iter_code_steps() if step.kind != "input"]
    assigned_names = {
        name
        for step in steps
        if not step.is_expression
        for name in find_assigned_names(step.source) or ()
    }
    for step in steps:
        if names := find_global_reads(step) & shared_names - assigned_names:
            yield FieldDiagnostic(
                step.path,
                "bad-part",
                f"this code reads the stem's input {min(names)}, but a `{part.type}` part is "
                "judged without the stem's inputs",
                "Generate the test data in this part's own `setup`.",
            )
            return


def _merge_content(content: VariantContent) -> Part:
    (part,) = content.parts
    prompt = _join_paragraphs(content.stem, part.prompt)
    return replace(part, prompt=prompt, explanation=content.explanation)


def _join_paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))
