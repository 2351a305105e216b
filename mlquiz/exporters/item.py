"""An item is one variant in an export. A writer encodes it with its table of encoders."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from mlquiz.content.html import MathFormat
from mlquiz.content.images import build_data_urls
from mlquiz.content.wording import format_marks, format_part_label
from mlquiz.exporters.interaction_html import INTERACTION_RENDERERS, InteractionHtml
from mlquiz.exporters.request import ExportRequest, ExportResult, VariantGroup
from mlquiz.exporters.text_html import TextRenderer
from mlquiz.questions.variant import Part, Variant

# By the class of `ExportItem.interaction`, which is the first argument of an encoder.
type EncoderTable[Encoding] = Mapping[type, Callable[[Any, ExportItem], Encoding]]


class UnsupportedVariantError(Exception):
    """The format cannot represent a variant. The message completes "left out, since"."""


class EssayRequiredError(UnsupportedVariantError):
    """No type of the LMS grades a variant as mlquiz does. The message completes "since"."""


class PartList(NamedTuple):
    """The interaction of an item with several parts. Each part is an item with no stem."""

    items: tuple[ExportItem, ...]

    def render_parts(self, render_body: Callable[[ExportItem], str]) -> str:
        """Return each part's heading and body. A part with an empty body is omitted."""
        return "".join(
            f'<div class="part">{item.render_part_heading()}{body}</div>'
            for item in self.items
            if (body := render_body(item))
        )


class ExportItem:
    def __init__(
        self,
        name: str,
        variant: Variant,
        result: ExportResult,
        math_format: MathFormat = "mathjax",
        part_label: str = "",
    ) -> None:
        self.name, self.variant, self._result = name, variant, result
        self.part_label = part_label  # Such as "(a)", if the item is one part of a question.
        self.renderer = TextRenderer(math_format, self.add_warning, build_data_urls(variant.images))
        self.interaction: Any
        self.hints: list[str]  # Markdown.
        if len(variant.parts) == 1:
            (part,) = variant.parts
            self.interaction, self.hints = part.interaction, list(part.hints)
            self.html = self._get_table_entry(INTERACTION_RENDERERS)(
                part.interaction, self.renderer
            )
            return
        items = tuple(self._create_part_item(*pair) for pair in enumerate(variant.parts))
        self.interaction = PartList(items)
        self.hints = [f"{item.part_label}\n\n{hint}" for item in items for hint in item.hints]
        self.html = _render_part_list(self.interaction)

    def _create_part_item(self, index: int, part: Part) -> ExportItem:
        variant = replace(
            self.variant,
            stem="",
            figure=None,
            parts=(part,),
            explanation=part.explanation,
            source="",
        )
        label = format_part_label(index)
        return ExportItem(self.name, variant, self._result, self.renderer.math_format, label)

    @property
    def prompt_texts(self) -> list[str]:
        return [self.variant.stem, *(part.prompt for part in self.variant.parts)]

    def _get_table_entry[Entry](self, table: Mapping[type, Entry]) -> Entry:
        if type(self.interaction) not in table:
            raise UnsupportedVariantError(f"this format has no {self.interaction.kind} response")
        return table[type(self.interaction)]

    def encode_interaction[Encoding](self, encoders: EncoderTable[Encoding]) -> Encoding:
        return self._get_table_entry(encoders)(self.interaction, self)

    def encode_or_fall_back[Encoding](
        self, encoders: EncoderTable[Encoding], encode_essay: Callable[[ExportItem], Encoding]
    ) -> Encoding:
        """Report and use `encode_essay` if the encoder raises EssayRequiredError."""
        try:
            return self.encode_interaction(encoders)
        except EssayRequiredError as error:
            self.add_warning(f"exported as an essay with a model answer, since {error}")
            return encode_essay(self)

    def add_warning(self, message: str) -> None:
        self._result.add_warning(message, self.variant.id)

    def report_dropped_marks(self, target: str) -> None:
        if self.variant.max_score != 1:
            self.add_warning(f"marks are dropped, since {target} cannot store them")

    def report_dropped_hints(self, target: str) -> None:
        if self.hints:
            self.add_warning(f"hints are dropped, since {target} has none")

    def list_tags(self) -> list[str]:
        return [*self.variant.tags, *filter(None, [self.variant.difficulty])]

    def render_part_heading(self) -> str:
        marks = f'<span class="marks">[{format_marks(self.variant.max_score)}]</span>'
        return f'<p class="part-label"><b>{self.part_label}</b> {marks}</p>'

    def render_stem(self, instruction: str = "") -> str:
        """Return all that precedes the response, or the first of several parts.

        `instruction` replaces the interaction's own.
        """
        renderer, variant = self.renderer, self.variant
        html = renderer.render_markdown(variant.stem) + renderer.render_figure(variant.figure)
        if len(variant.parts) == 1:
            (part,) = variant.parts
            html += renderer.render_markdown(part.prompt) + renderer.render_figure(part.figure)
        instruction = renderer.render_instruction(instruction or self.html.instruction)
        return html + self.html.body + instruction

    def render_question(self) -> str:
        """Return the stem and the options, for a target that has no input of this kind."""
        return self.render_stem() + self.html.options

    def render_key(self) -> str:
        return (f"<p><b>{self.html.key}</b></p>" if self.html.key else "") + self.html.key_details

    def render_model_answer(self) -> str:
        """Return what the grader of an essay needs."""
        return self.render_key() + self.html.model_answer + self.html.correction

    def render_general_feedback(self) -> str:
        """Return the feedback that does not depend on the response."""
        explanation = self.renderer.render_markdown(self.variant.explanation)
        html = self.html.model_answer + explanation + self.html.correction
        if isinstance(self.interaction, PartList):
            html = self.interaction.render_parts(ExportItem.render_general_feedback) + html
        return html + self._render_source()

    def render_feedback(self) -> str:
        """Return all feedback. That on each of several parts starts with its key."""
        if not isinstance(self.interaction, PartList):
            return self.render_general_feedback() + self.html.response_feedback
        parts = self.interaction.render_parts(ExportItem.render_answer)
        explanation = self.renderer.render_markdown(self.variant.explanation)
        return parts + explanation + self._render_source()

    def render_answer(self) -> str:
        """Return the key and all feedback, for a target that grades no response."""
        key = "" if isinstance(self.interaction, PartList) else self.render_key()
        return key + self.render_feedback()

    def render_evidence_label(self) -> str:
        evidence = self.variant.evidence
        return f'<p class="evidence">Key: {evidence.value} ({evidence.meaning}).</p>'

    def _render_source(self) -> str:
        source = self.variant.source
        return source and f"<p>Source: {self.renderer.render_plain(source)}</p>"


def _render_part_list(parts: PartList) -> InteractionHtml:
    return InteractionHtml(
        options=parts.render_parts(ExportItem.render_question),
        key_details=parts.render_parts(ExportItem.render_model_answer),
    )


def require_essay(reason: str) -> Callable[[Any, ExportItem], Any]:
    """Return an encoder that always raises EssayRequiredError with `reason`."""

    def raise_error(interaction: Any, item: ExportItem) -> Any:
        raise EssayRequiredError(reason)

    return raise_error


def encode_groups[Encoding](
    request: ExportRequest, result: ExportResult, encode_group: Callable[[VariantGroup], Encoding]
) -> list[tuple[VariantGroup, Encoding]]:
    """Skip and report each group for which `encode_group` raises UnsupportedVariantError."""
    encodings = []
    for group in request.groups:
        try:
            encodings.append((group, encode_group(group)))
        except UnsupportedVariantError as error:
            result.skipped_uids.add(group.uid)
            result.add_warning(f"left out, since {error}", group.first.id)
    return encodings


def encode_items[Encoding](
    request: ExportRequest, result: ExportResult, encode_item: Callable[[ExportItem], Encoding]
) -> list[tuple[VariantGroup, list[Encoding]]]:
    """Encode every variant of each supported group, in the order of their names."""

    def encode_group(group: VariantGroup) -> list[Encoding]:
        return [
            encode_item(ExportItem(name, request.shuffle_options(variant), result))
            for name, variant in group.list_named_variants()
        ]

    return encode_groups(request, result, encode_group)
