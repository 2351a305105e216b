"""Draws content blocks and the options of an input."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import assert_never

from rich.console import Group, RenderableType
from rich.styled import Styled

from mlquiz.content.blocks import (
    Block,
    BulletList,
    CodeListing,
    DetailList,
    MarkdownText,
    Mistake,
    MistakeList,
    OptionList,
    OptionRow,
    PlainText,
    Tone,
)
from mlquiz.content.images import NO_IMAGES, ImageMap
from mlquiz.interactions.input_spec import InputSpec
from mlquiz.terminal.rendering.code import CodeSnippet, CodeView
from mlquiz.terminal.rendering.renderables import (
    ACCENT,
    CORRECT_MARK,
    FAILURE,
    INCORRECT_MARK,
    MUTED,
    SUCCESS,
    WARNING,
    HangingIndent,
    SafeText,
    add_spacing,
    render_heading,
    render_markdown,
)

_TONE_STYLES = {
    Tone.PLAIN: "",
    Tone.STRONG: "bold",
    Tone.SUCCESS: SUCCESS,
    Tone.FAILURE: FAILURE,
    Tone.WARNING: f"bold {WARNING}",
}


def render_blocks(blocks: Iterable[Block], images: ImageMap = NO_IMAGES) -> list[RenderableType]:
    """Return each block after a blank line."""
    return add_spacing(*(render_block(block, frozendict(images)) for block in blocks))


# The screen layout caches rows by the identity of a renderable, so equal blocks share one.
@lru_cache(maxsize=16, typed=True)
def render_block(block: Block, images: ImageMap = NO_IMAGES) -> RenderableType:
    match block:
        case PlainText():
            return SafeText(*((text, _TONE_STYLES[tone]) for text, tone in block.spans))
        case MarkdownText():
            return _add_title(block.title, [render_markdown(block.markdown, images)])
        case BulletList():
            bullet = SafeText(("• ", ACCENT))
            items = (HangingIndent(bullet, render_markdown(item, images)) for item in block.items)
            return _add_title(block.title, items)
        case CodeListing():
            marks = dict.fromkeys(block.marked_lines, "›")
            return _add_title(block.title, [CodeView(block.source, block.language, marks=marks)])
        case DetailList():
            width = max(len(label) for label, _ in block.items) + 2
            rows = (
                HangingIndent(SafeText((label.ljust(width), ACCENT)), CodeSnippet(text))
                for label, text in block.items
            )
            return _add_title(block.title, rows)
        case OptionList():
            return _render_option_list(block, images)
        case MistakeList():
            return Group(*(_render_mistake(mistake, images) for mistake in block.mistakes))
        case _:
            assert_never(block)


def apply_draft(spec: InputSpec, draft: str) -> OptionList | None:
    """Return the options of `spec`, with the toggled labels in `draft` as the selection."""
    if spec.options is None or not spec.toggle_keys:
        return spec.options
    labels = draft.rstrip("?").split()
    rows = tuple(row._replace(is_selected=row.label in labels) for row in spec.options.rows)
    return spec.options._replace(rows=rows)


def copy_options(source: InputSpec, target: InputSpec) -> InputSpec:
    """Return `target` with the options of `source`, so that they stay visible at a second input."""
    return replace(target, options=apply_draft(source, source.draft))


def render_options(
    spec: InputSpec, draft: str, images: ImageMap = NO_IMAGES
) -> list[RenderableType]:
    options = apply_draft(spec, draft)
    return render_blocks([options] if options else [], images)


def _add_title(title: str, renderables: Iterable[RenderableType]) -> RenderableType:
    return Group(*[render_heading(title)] * bool(title), *renderables)


def _render_mistake(mistake: Mistake, images: ImageMap) -> RenderableType:
    prefix = SafeText(INCORRECT_MARK, f" {mistake.response}  " if mistake.response else " ")
    return HangingIndent(prefix, render_markdown(mistake.feedback, images))


def _render_option_list(options: OptionList, images: ImageMap) -> RenderableType:
    rows = [
        _render_ungraded_option(row, options, images)
        if row.is_correct is None
        else _render_graded_option(row, options, images)
        for row in options.rows
    ]
    is_multiline = any("\n" in row.markdown.strip() for row in options.rows)
    return Group(*(add_spacing(*rows)[1:] if is_multiline else rows))


def _render_ungraded_option(
    row: OptionRow, options: OptionList, images: ImageMap
) -> RenderableType:
    mark = ("› " if row.is_selected else "  ", ACCENT)
    if options.allows_multiple:
        mark = ("[x] ", ACCENT) if row.is_selected else ("[ ] ", MUTED)
    prefix = SafeText(mark, (f"{row.label})", ACCENT), " ")
    return HangingIndent(prefix, render_markdown(row.markdown, images, is_compact=True))


def _render_graded_option(row: OptionRow, options: OptionList, images: ImageMap) -> RenderableType:
    mark, style = (
        CORRECT_MARK if row.is_correct else INCORRECT_MARK if row.is_selected else (" ", "")
    )
    lines: list[RenderableType] = [render_markdown(row.markdown, images, is_compact=True)]
    if options.is_omitted(row):
        lines.append(SafeText(("You left this one out.", WARNING)))
    if row.feedback:
        lines.append(Styled(render_markdown(row.feedback, images), "italic" if style else MUTED))
    prefix = SafeText((mark, style), " ", (f"{row.label})", style or MUTED), " ")
    return HangingIndent(prefix, Group(*lines))
