"""Renders the texts of a variant as HTML."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from html import escape
from string import ascii_uppercase
from typing import NamedTuple

from mlquiz.content.figure import Figure
from mlquiz.content.html import MathFormat, escape_text, render_html
from mlquiz.content.images import PNG, Image, format_data_url
from mlquiz.content.sanitize import sanitize_text
lazy from mlquiz.content.figure_plot import render_figure_png
lazy from mlquiz.content.math.mathjax.support import find_mathjax_warnings


class TextRenderer(NamedTuple):
    math_format: MathFormat
    add_warning: Callable[[str], None]  # Reports a message with the variant's question id.
    image_urls: Mapping[str, str] = frozendict()  # By Markdown destination.

    def render_markdown(self, markdown: str, *, inline: bool = False) -> str:
        """Also report each construct that MathJax cannot render, if the target uses MathJax."""
        html = render_html(markdown, self.math_format, inline, self.image_urls)
        if self.math_format == "mathjax":
            for message in find_mathjax_warnings(html):
                self.add_warning(message)
        return html

    def render_inline(self, markdown: str) -> str:
        """Omit the <p> element if `markdown` is a single paragraph."""
        return self.render_markdown(markdown, inline=True)

    def render_plain(self, text: str) -> str:
        return escape_text(sanitize_text(text), self.math_format)

    def render_instruction(self, text: str) -> str:
        return f"<p><em>{self.render_plain(text)}</em></p>" if text else ""

    def render_figure(self, figure: Figure | None) -> str:
        return _render_figure(figure) if figure else ""


@lru_cache(maxsize=256)  # Plotting is slow, and the versions of a paper repeat each figure.
def _render_figure(figure: Figure) -> str:
    url = format_data_url(Image(PNG, render_figure_png(figure)))
    style = "width:28em;max-width:100%"
    return f'<p><img src="{url}" alt="{escape_html(figure.alt)}" style="{style}"/></p>'


def escape_html(text: str) -> str:
    """For an element that MathJax does not process."""
    return escape(sanitize_text(text))


def render_bullet_list(items: Iterable[str]) -> str:
    html = "".join(f"<li>{item}</li>" for item in items)
    return f"<ul>{html}</ul>" if html else ""


def render_ordered_list(items: Iterable[str], list_type: str, class_name: str = "items") -> str:
    html = "".join(f"<li>{item}</li>" for item in items)
    return f'<ol class="{class_name}" type="{list_type}">{html}</ol>'


def format_letter_label(index: int) -> str:
    """Return A to Z for the indices 0 to 25, and then AA, AB and so on."""
    quotient, remainder = divmod(index, len(ascii_uppercase))
    return (format_letter_label(quotient - 1) if quotient else "") + ascii_uppercase[remainder]
