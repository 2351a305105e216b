"""A question with its key, feedback and evidence, as `show` prints it."""

from collections.abc import Sequence

from rich.console import RenderableType

from mlquiz.content.blocks import BulletList
from mlquiz.content.wording import format_marks
from mlquiz.questions.variant import Variant, VariantKind
from mlquiz.terminal.rendering.blocks import render_blocks
from mlquiz.terminal.rendering.renderables import (
    MUTED,
    SafeText,
    TitleRule,
    add_spacing,
    render_heading,
)
from mlquiz.terminal.views.feedback import render_evidence, render_explanation
from mlquiz.terminal.views.question import render_part, render_stem


def render_question_detail(variants: Sequence[Variant], variant_count: int) -> list[RenderableType]:
    """`variants` holds one variant, followed by its twin if it has one."""
    first, *twins = variants
    labels = [first.topic, first.type, first.difficulty, *(f"#{tag}" for tag in first.tags)]
    if len(first.parts) > 1:
        labels.append(format_marks(first.max_score))
    if first.kind is VariantKind.DRAW:
        labels.append(f"one of {variant_count} variants (--variant {first.index})")
    body: list[RenderableType] = [
        TitleRule(first.uid),
        SafeText(("  ".join(filter(None, labels)), MUTED)),
    ]
    renderables = [*body, *_render_solution(first)]
    for twin in twins:
        if twin.evidence is not first.evidence:
            renderables += add_spacing(render_evidence(first))
        renderables += [*add_spacing(render_heading("Its twin")), *_render_solution(twin)]
    return renderables + add_spacing(render_evidence(variants[-1]))


def _render_solution(variant: Variant) -> list[RenderableType]:
    renderables = render_stem(variant)
    for index, part in enumerate(variant.parts):
        renderables += render_part(variant, index, part.interaction.build_review_blocks(None))
        renderables += render_blocks(
            [BulletList(part.hints, "Hints")] if part.hints else [], variant.images
        )
        renderables += render_blocks(part.interaction.build_solution_blocks(), variant.images)
        renderables += add_spacing(render_explanation(variant, part))
    return renderables + add_spacing(render_explanation(variant))
