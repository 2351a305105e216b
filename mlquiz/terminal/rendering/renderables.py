"""Basic renderables shared by all views."""

from dataclasses import dataclass
from functools import lru_cache

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.segment import Segment
from rich.text import Text

from mlquiz.content.images import NO_IMAGES, ImageMap
from mlquiz.content.sanitize import sanitize_text
from mlquiz.terminal.rendering.markdown import MarkdownView

type Row = list[Segment]
type TextSpan = str | tuple[str, str]  # Plain text, or plain text and its style.

# ANSI palette colors, which adapt to light and dark themes.
ACCENT, SUCCESS, FAILURE, WARNING, MUTED = "bold cyan", "bold green", "bold red", "yellow", "dim"
CORRECT_MARK, INCORRECT_MARK = ("✓", SUCCESS), ("✗", FAILURE)
MAX_WIDTH = 100  # The line length limit in a terminal, for readability.


class SafeText:
    """Plain text that is sanitized before it is measured, since transliteration can widen it."""

    def __init__(self, *parts: TextSpan, one_line: bool = False) -> None:
        self._parts = [(part, "") if isinstance(part, str) else part for part in parts]
        self._one_line = one_line

    def build_text(self, encoding: str) -> Text:
        return Text.assemble(
            *((sanitize_text(text, encoding), style) for text, style in self._parts)
        )

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        text = self.build_text(options.encoding)
        yield truncate_text(text, options.max_width) if self._one_line else text


BLANK = SafeText("")


def truncate_text(text: Text, width: int) -> Text:
    if text.cell_len > width:
        text.truncate(max(width - 3, 0), overflow="crop")
        text.append("..."[:width])
    return text


@dataclass(frozen=True, eq=False)
class HangingIndent:
    """Renders `content` after `prefix`, and indents continuation lines by the prefix width."""

    prefix: SafeText
    content: RenderableType

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        prefix = self.prefix.build_text(options.encoding)
        content_options = options.update_width(max(options.max_width - prefix.cell_len, 1))
        prefix_segments = list(prefix.render(console))
        for row in console.render_lines(self.content, content_options, pad=False) or [[]]:
            yield from (*prefix_segments, *row, Segment.line())
            prefix_segments = [Segment(" " * prefix.cell_len)]


@dataclass(frozen=True)
class TitleRule:
    """A horizontal rule whose title wraps, whereas `rich.rule.Rule` truncates it."""

    title: str

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        title_spans = [("── ", MUTED), (f"{self.title} ", ACCENT)] if self.title else []
        remaining_width = (
            options.max_width - SafeText(*title_spans).build_text(options.encoding).cell_len
        )
        yield SafeText(*title_spans, ("─" * remaining_width, MUTED))


class CachedRenderable:
    """Caches the rendered lines of `content` for the most recent console and width."""

    def __init__(self, content: RenderableType) -> None:
        self._content = content
        self._cache_key: tuple[Console, int] | None = None
        self._rows: list[Row] = []

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        if self._cache_key != (console, options.max_width):
            self._rows = console.render_lines(self._content, options, pad=False)
            self._cache_key = console, options.max_width
        for row in self._rows:
            yield from (*row, Segment.line())


def render_markdown(
    markdown: str, images: ImageMap = NO_IMAGES, is_compact: bool = False
) -> CachedRenderable:
    return _get_cached_view(MarkdownView(markdown, frozendict(images), is_compact))


@lru_cache(maxsize=64)
def _get_cached_view(view: MarkdownView) -> CachedRenderable:
    return CachedRenderable(view)


def render_heading(title: str) -> SafeText:
    return SafeText((title, "bold"))


def add_spacing(*blocks: RenderableType | None) -> list[RenderableType]:
    """Return the `blocks` that are not None, each preceded by a blank line."""
    return [renderable for block in blocks if block is not None for renderable in (BLANK, block)]


def print_renderables(console: Console, blocks: list[RenderableType]) -> None:
    width = min(console.width, MAX_WIDTH) if console.is_terminal else console.width
    console.print(Group(*blocks), width=width)
