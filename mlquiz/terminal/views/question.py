"""A variant as it is asked. Nothing here may depend on the key."""

from rich.console import RenderableType

from mlquiz.content.blocks import Block
from mlquiz.content.figure import Figure
from mlquiz.content.wording import format_marks, format_part_label
from mlquiz.questions.variant import Variant
from mlquiz.terminal.rendering.blocks import render_blocks, render_options
from mlquiz.terminal.rendering.renderables import (
    ACCENT,
    BLANK,
    MUTED,
    SafeText,
    add_spacing,
    render_markdown,
)
lazy from mlquiz.content.plain import render_plain_text
lazy from mlquiz.terminal.rendering.figures.view import FigureView


def render_stem(variant: Variant) -> list[RenderableType]:
    stem = render_markdown(variant.stem, variant.images) if variant.stem.strip() else None
    figure = _render_figure(variant.figure)
    return [*add_spacing(stem), *figure] if stem else add_spacing(*figure)


def render_part(
    variant: Variant, part_index: int, blocks: tuple[Block, ...]
) -> list[RenderableType]:
    """Return the prompt, its figure and `blocks`, after a blank line."""
    part, part_count = variant.parts[part_index], len(variant.parts)
    prompt, marks = render_markdown(part.prompt, variant.images), format_marks(part.max_score)
    lines: list[RenderableType] = [prompt]
    if part_count > 1:
        label = (format_part_label(part_index), ACCENT)
        lines.insert(
            0, SafeText(label, (f" [{marks}]  Part {part_index + 1} of {part_count}", MUTED))
        )
    elif part.max_score != 1:
        lines.append(SafeText((f"[{marks}]", MUTED)))
    return [BLANK, *lines, *_render_figure(part.figure), *render_blocks(blocks, variant.images)]


def render_question(
    variant: Variant, part_index: int, blocks: tuple[Block, ...]
) -> list[RenderableType]:
    """Return the body of a page that asks one part. Its figures shrink to fit the screen."""
    body = [*render_stem(variant), *render_part(variant, part_index, blocks)][1:]
    part = variant.parts[part_index]
    if not (figure_count := sum(map(bool, (variant.figure, part.figure)))):
        return body
    siblings = [item for item in body if not isinstance(item, FigureView)]
    siblings += render_options(part.interaction.get_input_spec(), "", variant.images)
    return [
        FigureView(item.figure, siblings, figure_count) if isinstance(item, FigureView) else item
        for item in body
    ]


def _render_figure(figure: Figure | None) -> list[RenderableType]:
    return [FigureView(figure)] if figure else []


def summarize_prompt(variant: Variant) -> str:
    """Return one line of plain text that identifies the question."""
    stem = variant.stem if len(variant.parts) > 1 else ""
    return render_plain_text(stem or variant.parts[0].prompt)
