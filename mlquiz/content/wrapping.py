"""Wraps words into lines. A word, such as a matrix, may span several lines."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rich.cells import cell_len, chop_cells

type Run = tuple[str, str]  # Text and a Rich style.
type Line = list[Run]
MAX_BREAK_PENALTY = 99


@dataclass(frozen=True)
class Word:
    lines: tuple[tuple[Run, ...], ...]
    gap: int = 0  # The number of preceding spaces.
    # The cost of a line break before the word, from 0 to MAX_BREAK_PENALTY.
    break_penalty: int = 0
    baseline: int = 0  # The index of the line that aligns with adjacent words.

    @cached_property
    def width(self) -> int:
        return max(map(get_line_width, self.lines))

    def apply_style(self, style: str) -> Word:
        if not style:
            return self
        lines = tuple(
            tuple((text, f"{run_style} {style}") for text, run_style in line) for line in self.lines
        )
        return replace(self, lines=lines)


def get_line_width(line: Sequence[Run]) -> int:
    return sum(cell_len(text) for text, _ in line)


def pad_line(line: Sequence[Run], width: int, alignment: str = "left") -> Line:
    padding = width - get_line_width(line)
    left_padding = {"left": 0, "right": padding, "center": padding // 2}[alignment]
    return [(" " * left_padding, ""), *line, (" " * (padding - left_padding), "")]


def wrap_words(words: Sequence[Word], width: int, hanging_indent: int = 0) -> list[Line]:
    """Wrap `words` to `width` without cropping, and indent continuation lines."""
    hanging_indent = hanging_indent if width > 4 * hanging_indent else 0
    rows: list[list[Word]] = [[]]
    row_width = 0
    chunks = (
        [words]
        if _measure_words(words) <= width
        else _split_chunks(words, max(2, width - hanging_indent))
    )
    for chunk in filter(None, chunks):
        first_word, chunk_width = chunk[0], _measure_words(chunk)
        if rows[-1] and row_width + first_word.gap + chunk_width > width:
            rows.append([])
        if not rows[-1]:
            first_word, row_width = (
                replace(first_word, gap=hanging_indent if len(rows) > 1 else 0),
                0,
            )
        rows[-1] += [first_word, *chunk[1:]]
        row_width += first_word.gap + chunk_width
    return [list(line) for row in rows if row for line in join_horizontally(row).lines]


def join_horizontally(words: Sequence[Word]) -> Word:
    ascent = max((word.baseline for word in words), default=0)
    descent = max((len(word.lines) - word.baseline for word in words), default=1)
    lines: list[Line] = [[] for _ in range(ascent + descent)]
    line_widths = [0] * len(lines)
    column = 0
    for word in words:
        column += word.gap
        for index, part in enumerate(word.lines, ascent - word.baseline):
            lines[index] += [(" " * (column - line_widths[index]), ""), *part]
            line_widths[index] = column + get_line_width(part)
        column += word.width
    return Word(tuple(map(tuple, lines)), baseline=ascent)


def _measure_words(words: Sequence[Word]) -> int:
    return sum(word.gap + word.width for word in words) - (words[0].gap if words else 0)


def _split_chunks(words: Sequence[Word], width: int) -> Iterator[Sequence[Word]]:
    """Split `words` at the lowest break penalty, recursively, until each chunk fits `width`."""
    if len(words) == 1:
        yield from ([part] for part in _split_long_word(words[0], width))
        return
    min_penalty = min(word.break_penalty for word in words[1:])
    start_indexes = [
        index for index, word in enumerate(words) if index == 0 or word.break_penalty == min_penalty
    ]
    for start, end in zip(start_indexes, [*start_indexes[1:], len(words)], strict=True):
        part = words[start:end]
        if _measure_words(part) <= width:
            yield part
        else:
            yield from _split_chunks(part, width)


def _split_long_word(word: Word, width: int) -> Iterator[Word]:
    if word.width <= width or len(word.lines) > 1:
        yield word
        return
    gap = word.gap
    for text, style in word.lines[0]:
        for fragment in chop_cells(text, width):
            yield Word((((fragment, style),),), gap)
            gap = 0
