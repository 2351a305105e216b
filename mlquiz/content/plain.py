"""Renders Markdown as one line of Unicode text, for lists, titles and searches."""

from collections.abc import Iterator
from itertools import groupby

from mlquiz.content.document import (
    Blocks,
    CodeBlock,
    Inline,
    Inlines,
    ListBlock,
    Paragraph,
    Quote,
    Table,
)
from mlquiz.content.markdown import parse_markdown
lazy from mlquiz.content.math.layout import format_formula_line
lazy from mlquiz.content.math.tex import TexError


def render_plain_text(markdown: str) -> str:
    return " ".join(" ".join(_render_blocks(parse_markdown(markdown))).split())


def describe_image(inline: Inline) -> str:
    """Return the plain text that replaces an image where it is not displayed."""
    return f"[image: {render_plain_text(inline.text) or inline.destination}]"


def append_link_targets(inlines: Inlines) -> Iterator[Inline]:
    """Yield `inlines`, adding each link's URL after its text unless the two are equal."""
    for link, group in groupby(inlines, lambda inline: inline.link):
        parts = list(group)
        yield from parts
        if link and "".join(part.text for part in parts) not in (link, link[len("mailto:") :]):
            yield Inline("text", f" ({link})")


def _render_blocks(blocks: Blocks) -> Iterator[str]:
    for block in blocks:
        match block:
            case Paragraph():
                yield _render_inlines(block.inlines)
            case CodeBlock():
                yield block.source
            case Quote():
                yield from _render_blocks(block.blocks)
            case ListBlock():
                for index, item in enumerate(block.items):
                    yield "•" if block.start is None else f"{block.start + index}."
                    yield from _render_blocks(item)
            case Table():
                yield "; ".join(" | ".join(map(_render_inlines, row)) for row in block.rows)


def _render_inlines(inlines: Inlines) -> str:
    return "".join(map(_render_inline, append_link_targets(inlines)))


def _render_inline(inline: Inline) -> str:
    if inline.kind == "image":
        return describe_image(inline)
    if inline.kind not in ("math", "display"):
        return inline.text or " "
    try:
        line = format_formula_line(inline.text)
    except TexError:
        return inline.delimited_tex
    return f" {line} " if inline.kind == "display" else line
