"""Renders Markdown and code as HTML with inline styles and no external resources."""

import re
from collections.abc import Mapping
from html import escape
from itertools import groupby
from operator import attrgetter
from typing import Literal, NamedTuple

from mlquiz.content.document import (
    Block,
    Blocks,
    CodeBlock,
    Inline,
    Inlines,
    ListBlock,
    Paragraph,
    Quote,
    Table,
)
from mlquiz.content.highlight import highlight_source
from mlquiz.content.markdown import parse_markdown
from mlquiz.content.math.tex import TexError, convert_to_mathml
from mlquiz.content.plain import describe_image, render_plain_text
from mlquiz.content.sanitize import sanitize_text
lazy from mlquiz.content.math.mathjax.translation import translate_for_mathjax

type MathFormat = Literal["mathml", "mathjax"]

_CODE_STYLES = {
    "comment": "color:#59636e;font-style:italic",
    "keyword": "color:#8231b8;font-weight:bold",
    "string": "color:#116329",
    "number": "color:#0550ae",
    "definition": "font-weight:bold",
    "builtin": "color:#0b6674",
    "inserted": "color:#116329",
    "deleted": "color:#b3151f",
}
# An explicit background color keeps code legible in a dark theme.
_PRE_STYLE = "text-align:left;white-space:pre-wrap;background:#f6f8fa;color:#1f2328;padding:.5em"
_CELL_STYLE = "border:1px solid #999;padding:.2em .6em"
# CSS for each <menclose> notation, since browsers do not render that element.
_ENCLOSURE_STYLES = {
    "box": "border:1px solid;padding:.2em",
    "updiagonalstrike": "background:linear-gradient(to top left,#0000 46%,currentcolor,#0000 54%)",
}
# Chromium draws the combining arrow of \vec to the left of its letter, and a spacing one above it.
_VECTOR_ARROW_REPLACEMENT = (
    '<mo stretchy="false">\u20d7',
    '<mo stretchy="false" style="font-size:70%">→',
)


class _Options(NamedTuple):
    maths: MathFormat
    image_urls: Mapping[str, str]


def render_html(
    markdown: str,
    maths: MathFormat = "mathml",
    inline: bool = False,
    image_urls: Mapping[str, str] = frozendict(),
) -> str:
    """Return `markdown` as HTML. If `inline` is true, omit the <p> of a single paragraph.

    `image_urls` maps an image's destination to its URL. Any other image becomes its alt text.
    """
    options = _Options(maths, image_urls)
    return _render_blocks(parse_markdown(markdown), options, omit_paragraph_tag=inline)


def render_image_html(url: str, alt: str) -> str:
    """Return an <img> element. `alt` is plain text."""
    return f'<img src="{escape(url)}" alt="{escape(sanitize_text(alt))}" style="max-width:100%"/>'


def render_code_html(source: str, language: str, numbered: bool = False) -> str:
    lines = highlight_source(source, language)
    digit_count = len(str(len(lines)))
    rows = []
    for line_number, line in enumerate(lines, 1):
        gutter = (
            f'<span style="color:#59636e;user-select:none">{line_number:>{digit_count}}  </span>'
        )
        rows.append(
            gutter * numbered + "".join(_render_code_token(text, role) for text, role in line)
        )
    code = "\n".join(rows)
    return f'<pre style="{_PRE_STYLE}"><code>{code}</code></pre>'


def _render_code_token(text: str, role: str) -> str:
    text = escape(text, quote=False)
    return f'<span style="{_CODE_STYLES[role]}">{text}</span>' if role else text


def _render_blocks(blocks: Blocks, options: _Options, omit_paragraph_tag: bool = False) -> str:
    match blocks:
        case [Paragraph(inlines, heading_level=0)] if omit_paragraph_tag:
            return _render_inlines(inlines, options)
    return "\n".join(_render_block(block, options) for block in blocks)


def _render_block(block: Block, options: _Options) -> str:
    match block:
        case Paragraph():
            tag = f"h{block.heading_level}" if block.heading_level else "p"
            return f"<{tag}>{_render_inlines(block.inlines, options)}</{tag}>"
        case CodeBlock():
            return render_code_html(block.source, block.language)
        case Quote():
            return f"<blockquote>{_render_blocks(block.blocks, options)}</blockquote>"
        case ListBlock():
            items = "".join(
                f"<li>{_render_blocks(item, options, omit_paragraph_tag=True)}</li>"
                for item in block.items
            )
            if block.start is None:
                return f"<ul>{items}</ul>"
            return f'<ol start="{block.start}">{items}</ol>'
        case Table():
            return _render_table(block, options)
    return "<hr/>"


def _render_table(table: Table, options: _Options) -> str:
    rows = []
    for index, row in enumerate(table.rows):
        tag = "td" if index else "th"
        cells = (
            f'<{tag} style="{_CELL_STYLE};text-align:{alignment}">'
            f"{_render_inlines(cell, options)}</{tag}>"
            for cell, alignment in zip(row, table.alignments, strict=True)
        )
        rows.append(f"<tr>{''.join(cells)}</tr>")
    return f'<table style="border-collapse:collapse">{"".join(rows)}</table>'


def _render_inlines(inlines: Inlines, options: _Options) -> str:
    parts = []
    for (bold, italic, link), group in groupby(inlines, attrgetter("bold", "italic", "link")):
        html = "".join(_render_inline(inline, options) for inline in group)
        html = f"<em>{html}</em>" if italic else html
        html = f"<strong>{html}</strong>" if bold else html
        parts.append(f'<a href="{escape(link)}">{html}</a>' if link else html)
    return "".join(parts)


def _render_inline(inline: Inline, options: _Options) -> str:
    if inline.kind == "break":
        return "<br/>"
    if inline.kind == "image":
        if (url := options.image_urls.get(inline.destination)) is None:
            return escape_text(describe_image(inline), options.maths)
        return render_image_html(url, render_plain_text(inline.text))
    if inline.kind == "code":
        return f"<code>{escape(inline.text, quote=False)}</code>"
    if inline.kind == "text":
        return escape_text(inline.text, options.maths)
    is_display = inline.kind == "display"
    try:
        mathml = convert_to_mathml(inline.text, is_display)
    except TexError:
        return escape_text(inline.delimited_tex, options.maths)
    if options.maths == "mathjax":
        tex = escape(translate_for_mathjax(inline.text), quote=False)
        return rf"\[{tex}\]" if is_display else rf"\({tex}\)"
    for notation, style in _ENCLOSURE_STYLES.items():
        tag = f'<menclose notation="{notation}"'
        mathml = mathml.replace(tag, f'{tag} style="{style}"')
    return mathml.replace(*_VECTOR_ARROW_REPLACEMENT)


def escape_text(text: str, maths: MathFormat) -> str:
    """Return HTML that displays `text` literally, even where MathJax processes the page."""
    html = escape(text, quote=False)
    # MathJax matches a delimiter only within one element, so a <span> disables it.
    if maths == "mathjax":
        return re.sub(r"\\(?=[(\[\\$]|begin|(?:eq)?ref)|\$(?=\$)", r"<span>\g<0></span>", html)
    return html
