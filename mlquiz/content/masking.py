"""Masks formulas and inline code, so that their `|` and `*` are not parsed as Markdown."""

import re
from collections.abc import Iterator
from dataclasses import replace

from mlquiz.content.document import Inline
from mlquiz.content.sanitize import sanitize_text
from mlquiz.content.spans import Span, split_spans

# Sanitized text has no control characters, and no HTML entity decodes to these two.
MASK_START, MASK_END = "\x01", "\x02"
_MASK = re.compile(f"{MASK_START}(\\d+){MASK_END}")
_FENCE = re.compile(r"```+[^`\n]*(?:\n|$)")
_DEFAULT_STYLE = Inline("text")


class MaskedText:
    def __init__(self, sanitized_text: str) -> None:
        self._masked_spans: list[tuple[Span, bool]] = []
        parts = []
        line_start = ""  # The first character of the current line, or "".
        for span in split_spans(sanitized_text):
            if span.kind == "prose" or (span.kind == "code" and _is_fenced(span, line_start)):
                parts.append(span.source)
            else:
                parts.append(f"{MASK_START}{len(self._masked_spans)}{MASK_END}")
                self._masked_spans.append((span, line_start == ">"))
            _, newline, last_line = parts[-1].rpartition("\n")
            if newline or not line_start:
                line_start = last_line.lstrip()[:1] or last_line[:1]
        self.text = "".join(parts)

    def unmask_inlines(self, text: str, base_style: Inline = _DEFAULT_STYLE) -> Iterator[Inline]:
        """Yield `text` as inlines with each mask restored, in the style of `base_style`."""
        for index, part in enumerate(_MASK.split(text)):
            if index % 2:
                yield _convert_span(*self._masked_spans[int(part)], base_style)
            elif part:
                yield replace(base_style, text=sanitize_text(part))

    def unmask_source(self, text: str) -> str:
        return sanitize_text(
            _MASK.sub(lambda match: self._masked_spans[int(match[1])][0].source, text)
        )


def _is_fenced(span: Span, line_start: str) -> bool:
    return span.source[0] != "`" or (not line_start and bool(_FENCE.match(span.source)))


def _convert_span(span: Span, is_in_blockquote: bool, base_style: Inline) -> Inline:
    text = span.source.strip("`") if span.kind == "code" else span.tex
    if is_in_blockquote:
        text = re.sub(r"\n[ \t>]*", "\n", text)
    if span.kind != "code":
        return replace(base_style, kind="display" if span.kind == "display" else "math", text=text)
    text = text.replace("\n", " ")
    is_padded = text[0] == text[-1] == " " and text.strip()
    return replace(base_style, kind="code", text=text[1:-1] if is_padded else text)
