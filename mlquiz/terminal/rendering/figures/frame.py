"""The axes, tick values, labels and legend around a figure's cells."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from mlquiz.content.figure import Figure, format_number
from mlquiz.content.sanitize import has_unicode, sanitize_text
from mlquiz.content.wrapping import Line, Run, Word, pad_line, wrap_words

type Cells = Mapping[tuple[int, int], Run]  # By (row, column), with row 0 at the top.

FRAME_HEIGHT = 3  # The legend, the x axis and its tick values.


class Viewport(NamedTuple):
    width: int
    height: int
    encoding: str

    def select_glyphs(self, unicode_glyphs: str, ascii_glyphs: str) -> list[str]:
        return list(unicode_glyphs if has_unicode(self.encoding) else ascii_glyphs)

    def format_label(self, label: str, max_width: int | None = None) -> str:
        """Return `label` as one sanitized line, truncated to `max_width` or to the viewport."""
        text = " ".join(sanitize_text(label, self.encoding).split())
        max_width = max(max_width or self.width, 4)
        return text if cell_len(text) <= max_width else set_cell_size(text, max_width - 3) + "..."


class Axis(NamedTuple):
    """A linear axis whose ticks are round numbers at the centers of cells."""

    ticks: tuple[float, ...]
    cells_per_interval: int

    @classmethod
    def fit_values(cls, values: Sequence[float], cell_count: int, max_interval_count: int) -> Axis:
        low, high = min(values), max(values)
        if high - low <= max(1e-12 * abs(high), 1e-300):
            padding = abs(high) / 2 if abs(high) > 1e-290 else 1
            low, high = low - padding, high + padding
        max_interval_count = max(max_interval_count, 2)
        are_integers = all(float(value).is_integer() for value in values)
        for step in _iter_steps((high - low) / max_interval_count):
            first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
            if last - first <= max_interval_count and (step.is_integer() or not are_integers):
                break
        ticks = tuple(index * step for index in range(first, last + 1))
        return cls(ticks, max(1, (cell_count - 1) // (last - first)))

    @property
    def cell_count(self) -> int:
        return (len(self.ticks) - 1) * self.cells_per_interval + 1

    def normalize_value(self, value: float) -> float:
        """Return the position of `value`, from 0 at the first tick to 1 at the last."""
        return (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])

    def find_cell(self, value: float) -> int:
        return int(0.5 + self.normalize_value(value) * (self.cell_count - 1))

    def format_ticks(self) -> dict[int, str]:
        """Return each tick's value by its cell index."""
        tolerance = (self.ticks[1] - self.ticks[0]) / 1000
        for digit_count in range(4, 18):
            labels = [format_number(tick, digit_count) for tick in self.ticks]
            errors = (float(label) - tick for label, tick in zip(labels, self.ticks, strict=True))
            if max(map(abs, errors)) <= tolerance:
                break
        return {index * self.cells_per_interval: label for index, label in enumerate(labels)}

    @property
    def label_width(self) -> int:
        return max(map(len, self.format_ticks().values()))


def _iter_steps(min_step: float) -> Iterator[float]:
    for exponent in count(math.floor(math.log10(min_step))):
        yield from (float(f"{mantissa}e{exponent}") for mantissa in (1, 2, 2.5, 5))


def fit_x_axis(values: Sequence[float], column_count: int) -> Axis:
    """Return the axis with the most ticks whose values fit `column_count`."""
    for interval_count in range(10, 1, -1):
        axis = Axis.fit_values(values, column_count, interval_count)
        axis = Axis.fit_values(values, column_count - axis.label_width // 2, interval_count)
        if axis.cells_per_interval >= axis.label_width + 2:
            break
    return axis


def fit_y_axis(values: Sequence[float], viewport: Viewport) -> Axis:
    row_count = viewport.height - FRAME_HEIGHT
    return Axis.fit_values(values, row_count, row_count - 1)


def draw_legend(entries: Iterable[Run], viewport: Viewport) -> list[Line]:
    words = [Word((((viewport.format_label(text), style),),), 3) for text, style in entries if text]
    return wrap_words(words, viewport.width)


def draw_header(figure: Figure, entries: Iterable[Run], viewport: Viewport) -> list[Line]:
    """Return the y label, which stands above its axis, and the legend `entries`."""
    return draw_legend([(figure.y_label, "bold"), *entries], viewport)


def draw_rows(cells: Cells, y_axis: Axis, column_count: int, viewport: Viewport) -> Iterator[Line]:
    axis_line, tick = viewport.select_glyphs("│┤", "|+")
    labels, label_width = y_axis.format_ticks(), y_axis.label_width
    for row in range(y_axis.cell_count):
        label = labels.get(y_axis.cell_count - 1 - row, "")
        yield [
            (f"{label:>{label_width}} ", ""),
            (tick if label else axis_line, "dim"),
            *(cells.get((row, column), (" ", "")) for column in range(column_count)),
        ]


def draw_x_axis(
    labels: Mapping[int, str], name: str, margin: int, column_count: int, viewport: Viewport
) -> Iterator[Line]:
    """`labels` is by column, and `margin` is the width to the left of the y axis."""
    corner, rule, tick = viewport.select_glyphs("└─┬", "+-+")
    text, tick_columns = "", set()
    for column, label in labels.items():
        start = min(margin + 1 + column - cell_len(label) // 2, viewport.width - cell_len(label))
        if not text or start > cell_len(text):
            text += " " * (start - cell_len(text)) + label
            tick_columns.add(column)
    glyphs = "".join(tick if column in tick_columns else rule for column in range(column_count))
    name = viewport.format_label(name)
    is_beside = margin + column_count + 2 + cell_len(name) <= viewport.width
    yield [(" " * margin + corner + glyphs, "dim"), (f" {name}" * is_beside, "bold")]
    yield [(text, "")]
    if name and not is_beside:
        yield pad_line([(name, "bold")], viewport.width, "center")


def reserve_x_label(name: str, viewport: Viewport) -> Viewport:
    """Return what remains of `viewport` with `name` beside the x axis or, if long, below it."""
    name_width = cell_len(viewport.format_label(name))
    if name_width > viewport.width // 3:
        return viewport._replace(height=viewport.height - 1)
    return viewport._replace(width=viewport.width - name_width - 1)
