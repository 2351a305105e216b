"""Renders Markdown and formulas for the terminal."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from rich.console import Console, ConsoleOptions, RenderResult

from mlquiz.content import document
from mlquiz.content.document import Block, Blocks, Inline, Inlines
from mlquiz.content.images import NO_IMAGES, SVG, ImageMap
from mlquiz.content.markdown import parse_markdown
from mlquiz.content.plain import append_link_targets, describe_image
from mlquiz.content.sanitize import has_unicode, sanitize_text
from mlquiz.content.wrapping import (
    MAX_BREAK_PENALTY,
    Line,
    Run,
    Word,
    get_line_width,
    pad_line,
    wrap_words,
)
from mlquiz.terminal.rendering.code import CodeView, iter_segments
lazy from mlquiz.content.math.layout import lay_out_formula
lazy from mlquiz.content.math.tex import TexError
lazy from mlquiz.terminal.rendering.image import draw_image

_MIN_CONTENT_WIDTH = 8  # The width below which nested blocks are not indented.


@dataclass(frozen=True)
class MarkdownView:
    markdown: str
    images: ImageMap = NO_IMAGES
    is_compact: bool = False  # Draws images at half the height, as in a list of options.

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        has_color = console.color_system is not None and not console.no_color
        images = self.images if has_color and has_unicode(options.encoding) else NO_IMAGES
        image_height = max(console.height // 2 - 1, 8) // (1 + self.is_compact) if images else 0
        renderer = _MarkdownRenderer(options.max_width, options.encoding, images, image_height)
        return iter_segments(renderer.render_blocks(parse_markdown(self.markdown)))


@dataclass(frozen=True)
class _MarkdownRenderer:
    width: int
    encoding: str
    images: ImageMap  # Empty if the terminal cannot draw them.
    image_height: int

    def select_glyph(self, unicode_glyph: str, ascii_glyph: str) -> str:
        return unicode_glyph if has_unicode(self.encoding) else ascii_glyph

    def render_blocks(self, blocks: Blocks, separate_lists: bool = True) -> list[Line]:
        lines: list[Line] = []
        for block in blocks:
            if lines and (separate_lists or not isinstance(block, document.ListBlock)):
                lines.append([])
            lines += self.render_block(block)
        return lines

    def render_block(self, block: Block) -> Iterable[Line]:
        match block:
            case document.Paragraph():
                return self.render_paragraph(
                    _apply_bold(block.inlines) if block.heading_level else block.inlines
                )
            case document.CodeBlock():
                code = CodeView(block.source, block.language, numbered=False)
                return code.render_lines(self.width, self.encoding)
            case document.Quote():
                bar = (self.select_glyph("▎ ", "> "), "dim")
                return self.render_indented(block.blocks, bar, bar)
            case document.ListBlock():
                return self.render_list(block)
            case document.Table():
                return self.render_table(block)
        return [[(self.select_glyph("─", "-") * self.width, "dim")]]

    def render_indented(
        self, blocks: Blocks, first_prefix: Run, continuation_prefix: Run
    ) -> list[Line]:
        if self.width - len(first_prefix[0]) < _MIN_CONTENT_WIDTH:
            return [[first_prefix], *self.render_blocks(blocks)]
        inner_renderer = replace(self, width=self.width - len(first_prefix[0]))
        is_quote = first_prefix == continuation_prefix
        lines = inner_renderer.render_blocks(blocks, separate_lists=is_quote) or [[]]
        return [
            [continuation_prefix if index else first_prefix, *line]
            for index, line in enumerate(lines)
        ]

    def render_list(self, block: document.ListBlock) -> Iterator[Line]:
        digit_count = len(str((block.start or 0) + len(block.items) - 1))
        for item_number, item in enumerate(block.items, block.start or 0):
            marker = (
                self.select_glyph("• ", "* ")
                if block.start is None
                else f"{item_number:>{digit_count}}. "
            )
            yield from self.render_indented(item, (marker, ""), (" " * len(marker), ""))

    def render_table(self, table: document.Table) -> Iterator[Line]:
        header, *body = table.rows
        rows = [tuple(map(_apply_bold, header)), *body]
        preferred_widths = [
            max(
                (get_line_width(line) for cell in column for line in self.render_paragraph(cell)),
                default=0,
            )
            for column in zip(*rows, strict=True)
        ]
        widths = _allocate_widths(preferred_widths, self.width - 2 * (len(preferred_widths) - 1))
        if any(
            width < min(preferred_width, 12)
            for width, preferred_width in zip(widths, preferred_widths, strict=True)
        ):
            yield from self.render_records(rows)
            return
        for row_index, row in enumerate(rows):
            cells = [
                replace(
                    self, width=width if width < preferred_width else self.width
                ).render_paragraph(cell)
                for cell, width, preferred_width in zip(row, widths, preferred_widths, strict=True)
            ]
            for parts in zip_longest(*cells, fillvalue=()):
                aligned = map(pad_line, parts, widths, table.alignments, strict=True)
                yield [run for cell in aligned for run in (("  ", ""), *cell)][1:]
            if row_index == 0:
                yield [("  ".join(self.select_glyph("─", "-") * width for width in widths), "dim")]

    def render_records(self, rows: Sequence[Sequence[Inlines]]) -> Iterator[Line]:
        """Render a table that is too wide for columns as one `header: cell` line per cell."""
        header, *body = rows
        for index, row in enumerate(body or [[() for _ in header]]):
            if index:
                yield []
            for name, cell in zip(header, row, strict=True):
                yield from self.render_paragraph(
                    (*name, Inline("text", ": " if name else ""), *cell)
                )

    def render_paragraph(self, inlines: Inlines) -> list[Line]:
        lines: list[Line] = []
        words: list[Word] = []
        gap = 0
        for inline in append_link_targets(inlines):
            if inline.kind == "image":
                caption = Inline("text", describe_image(inline))
                image = self.images.get(inline.destination)
                if image and image.media_type != SVG:
                    lines += wrap_words(words, self.width)
                    lines += draw_image(image.content, self.width, self.image_height)
                    lines += self.render_paragraph((replace(caption, italic=True),))
                    words, gap = [], 0
                    continue
                inline = caption
            if inline.kind in ("break", "display"):
                lines += wrap_words(words, self.width)
                lines += self.render_display_math(inline) if inline.kind == "display" else []
                words, gap = [], 0
                continue
            for word in self.iter_words(inline):
                if word is None:
                    gap = 1
                elif word.break_penalty and not gap:
                    words.append(word)
                else:
                    words.append(
                        replace(word, gap=gap, break_penalty=0 if gap else MAX_BREAK_PENALTY)
                    )
                    gap = 0
        return lines + wrap_words(words, self.width)

    def render_display_math(self, inline: Inline) -> list[Line]:
        indent = 4 if self.width >= 60 else 2 if self.width >= 20 else 0
        available_width = self.width - indent
        words = self.lay_out_math(inline, available_width)
        return [
            [(" " * indent, ""), *line]
            for line in wrap_words(words, available_width, hanging_indent=2)
        ]

    def iter_words(self, inline: Inline) -> Iterator[Word | None]:
        """Yield the words of `inline`, and None for each space between words."""
        if inline.kind == "math":
            yield from self.lay_out_math(inline, self.width)
        elif inline.kind == "code":
            yield from self.split_verbatim(inline.text, f"cyan {_get_style(inline)}")
        else:
            text = sanitize_text(inline.text, self.encoding)
            for index, part in enumerate(re.split(r"[ \t\n]+", text)):
                if index:
                    yield None
                if part:
                    yield Word((((part, _get_style(inline)),),))

    def split_verbatim(self, text: str, style: str) -> list[Word]:
        """Split `text` into words, with spaces preserved and a penalty on line breaks."""
        matches = re.findall(r"(\s*)(\S+)", sanitize_text(text, self.encoding).rstrip())
        return [
            Word((((part, style),),), len(spaces), break_penalty=min(index, 1))
            for index, (spaces, part) in enumerate(matches)
        ]

    def lay_out_math(self, inline: Inline, width: int) -> list[Word]:
        try:
            # Reserve two columns for a hanging indent, or for a period after a matrix.
            words = lay_out_formula(inline.text, width - 2, has_unicode(self.encoding))
        except TexError:
            return self.split_verbatim(inline.delimited_tex, _get_style(inline))
        words = [word.apply_style(_get_style(inline)) for word in words]
        return [replace(word, gap=0, break_penalty=0) for word in words[:1]] + words[1:]


def _get_style(inline: Inline) -> str:
    style_flags = {"bold": inline.bold, "italic": inline.italic, "underline": inline.link}
    return " ".join(name for name, is_enabled in style_flags.items() if is_enabled)


def _apply_bold(inlines: Inlines) -> Inlines:
    return tuple(replace(inline, bold=True) for inline in inlines)


def _allocate_widths(preferred_widths: Sequence[int], available_width: int) -> list[int]:
    """Give narrow columns their preferred width, and divide the remainder among the others."""
    widths = list(preferred_widths)
    indexes = sorted(range(len(widths)), key=widths.__getitem__)
    for allocated_count, index in enumerate(indexes):
        widths[index] = min(widths[index], available_width // (len(widths) - allocated_count))
        available_width -= widths[index]
    return widths
