"""Renders source code with highlighting, line numbers and wrapping, without cropping."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from rich.console import Console, ConsoleOptions, RenderResult
from rich.segment import Segment
from rich.style import Style

from mlquiz.content.sanitize import has_unicode, sanitize_text
from mlquiz.content.wrapping import MAX_BREAK_PENALTY, Line, Word, get_line_width, wrap_words
lazy from mlquiz.content.highlight import CodeToken, highlight_source

# ANSI palette colors, except yellow, white and blue, which have low contrast in some themes.
_STYLES = {
    "comment": "dim italic",
    "keyword": "magenta",
    "string": "green",
    "number": "cyan",
    "definition": "bold",
    "builtin": "cyan",
    "inserted": "green",
    "deleted": "red",
}
_AFTER_OPENING_BRACKET = re.compile(r"(?<=[(\[])(?![)\]])")


@dataclass(frozen=True)
class CodeView:
    source: str
    language: str
    numbered: bool = True
    # Maps a one-based line number to a gutter character.
    marks: Mapping[int, str] = field(default_factory=dict)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        return iter_segments(self.render_lines(options.max_width, options.encoding))

    def render_lines(self, width: int, encoding: str) -> Iterator[Line]:
        token_lines = highlight_source(sanitize_text(self.source, encoding), self.language)
        bar, continuation_bar = ("│", "┆") if has_unicode(encoding) else ("|", ":")
        digit_count = len(str(len(token_lines)))
        for line_number, tokens in enumerate(token_lines, 1):
            mark = (
                sanitize_text(self.marks.get(line_number, " "), encoding)[:1] + " "
                if self.marks
                else ""
            )
            label = f"{line_number:>{digit_count}} " if self.numbered else ""
            gutter = [(mark, "bold"), (f"{label}{bar} ", "bold" if mark.strip() else "dim")]
            continuation_gutter = [(f"{continuation_bar} ".rjust(get_line_width(gutter)), "dim")]
            for index, line in enumerate(_wrap_tokens(tokens, width - get_line_width(gutter))):
                yield (continuation_gutter if index else gutter) + line


@dataclass(frozen=True)
class CodeSnippet:
    """Python source without a gutter, wrapped at spaces, commas and opening brackets."""

    source: str

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for line in sanitize_text(self.source, options.encoding).split("\n"):
            yield from iter_segments(_wrap_tokens([(line, "")], options.max_width))


def iter_segments(lines: Iterable[Line]) -> Iterator[Segment]:
    for line in lines:
        runs = [run for run in line if run[0]]
        while runs and not runs[-1][0].strip():
            runs.pop()
        for text, style in runs:
            yield Segment(text, Style.parse(style) if style else None)
        yield Segment.line()


def _wrap_tokens(tokens: Sequence[CodeToken], width: int) -> list[Line]:
    runs = [(text, _STYLES.get(role, "")) for text, role in tokens]
    if get_line_width(runs) <= width:
        return [runs]
    words: list[Word] = []
    gap, last_character = 0, ""
    for text, style in runs:
        starts_comment = style == _STYLES["comment"]
        for index, part in enumerate(text.split(" ")):
            gap += index > 0
            for fragment in filter(None, _AFTER_OPENING_BRACKET.split(part)):
                break_penalty = (
                    1 if gap else 2 if last_character in ("(", "[", ",") else MAX_BREAK_PENALTY
                )
                break_penalty = 0 if starts_comment and index == 0 else break_penalty
                words.append(Word((((fragment, style),),), gap, break_penalty))
                gap, last_character = 0, fragment[-1]
    indent = min(words[0].gap, width // 2) if words else 0
    lines = wrap_words(words, width - indent, hanging_indent=4 if width - indent > 30 else 2)
    return [[(" " * indent, ""), *line] for line in lines] or [[]]
