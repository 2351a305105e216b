"""A Rich console that disables markup and sanitizes all output for its encoding."""

from collections.abc import Iterable
from typing import Any, override

from rich.console import Console, ConsoleOptions, RenderableType
from rich.segment import Segment
from rich.text import Span, Text

from mlquiz.content.sanitize import sanitize_text


def make_console(**rich_kwargs: Any) -> Console:
    default_options: dict[str, Any] = {"markup": False, "emoji": False, "highlight": False}
    return _SafeConsole(**default_options | rich_kwargs)


class _SafeConsole(Console):
    @override
    def render_str(self, text: str, **options: Any) -> Text:
        return super().render_str(sanitize_text(text, self.encoding), **options)

    @override
    def render(
        self, renderable: RenderableType, options: ConsoleOptions | None = None
    ) -> Iterable[Segment]:
        encoding = self.encoding
        # Sanitize before wrapping, since sanitizing can change the length.
        if isinstance(renderable, Text):
            renderable = _sanitize_rich_text(renderable, encoding)
        for segment in super().render(renderable, options):
            text = segment.text if segment.control else sanitize_text(segment.text, encoding)
            yield segment if text == segment.text else Segment(text, segment.style)


def _sanitize_rich_text(text: Text, encoding: str) -> Text:
    plain = text.plain
    if sanitize_text(plain, encoding) == plain:
        return text
    offsets = {min(offset, len(plain)) for span in text.spans for offset in (span.start, span.end)}
    new_offsets, parts, previous_offset = {0: 0}, [], 0
    for offset in sorted(offsets | {len(plain)}):
        parts.append(sanitize_text(plain[previous_offset:offset], encoding))
        new_offsets[offset], previous_offset = new_offsets[previous_offset] + len(parts[-1]), offset
    sanitized = text.blank_copy("".join(parts))
    end = len(sanitized)
    sanitized.spans = [
        Span(new_offsets.get(span.start, end), new_offsets.get(span.end, end), span.style)
        for span in text.spans
    ]
    return sanitized
