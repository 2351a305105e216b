"""Draws content blocks as HTML, with MathML for formulas."""

from collections.abc import Mapping
from html import escape
from typing import assert_never

from mlquiz.content.blocks import (
    Block,
    BulletList,
    CodeListing,
    DetailList,
    MarkdownText,
    MistakeList,
    OptionList,
    OptionRow,
    PlainText,
    Tone,
)
from mlquiz.content.html import render_code_html, render_html
from mlquiz.content.sanitize import sanitize_text


def render_block_html(block: Block, image_urls: Mapping[str, str] = frozendict()) -> str:
    match block:
        case PlainText():
            spans = (
                escape_text(text) if tone is Tone.PLAIN else f"<b>{escape_text(text)}</b>"
                for text, tone in block.spans
            )
            return f"<p>{''.join(spans)}</p>"
        case MarkdownText():
            return _render_title(block.title) + render_html(block.markdown, image_urls=image_urls)
        case BulletList():
            items = (
                f"<li>{render_html(item, inline=True, image_urls=image_urls)}</li>"
                for item in block.items
            )
            return f"{_render_title(block.title)}<ul>{''.join(items)}</ul>"
        case CodeListing():
            listing = render_code_html(block.source, block.language, numbered=True)
            return _render_title(block.title) + listing
        case DetailList():
            details = (
                f"<dt>{escape_text(label)}</dt><dd><pre>{escape_text(text)}</pre></dd>"
                for label, text in block.items
            )
            return f"{_render_title(block.title)}<dl>{''.join(details)}</dl>"
        case OptionList():
            rows = (_render_option(row, block, image_urls) for row in block.rows)
            return f'<ul class="options">{"".join(rows)}</ul>'
        case MistakeList():
            return "".join(
                f"<div>✗ {escape_text(response)} "
                f"{render_html(feedback, inline=True, image_urls=image_urls)}</div>"
                for feedback, response in block.mistakes
            )
        case _:
            assert_never(block)


def escape_text(text: str) -> str:
    return escape(sanitize_text(text))


def _render_title(title: str) -> str:
    return f"<h4>{escape_text(title)}</h4>" if title else ""


def _render_option(row: OptionRow, options: OptionList, image_urls: Mapping[str, str]) -> str:
    mark = "✓" if row.is_correct else "✗" if row.is_selected else ""
    html = render_html(row.markdown, inline=True, image_urls=image_urls)
    if options.is_omitted(row):
        html += " <em>(you left this one out)</em>"
    if row.feedback:
        feedback = render_html(row.feedback, inline=True, image_urls=image_urls)
        html += f'<div class="why">{feedback}</div>'
    return f'<li><span class="mark">{mark}</span>{row.label}) {html}</li>'
