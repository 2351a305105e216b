"""Renders a line chart in braille or ASCII characters."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, pairwise

from rich.console import Console, ConsoleOptions, RenderResult
lazy from plotille import Canvas

from mlquiz.content.figure import format_number
from mlquiz.content.plot import Plot
from mlquiz.content.sanitize import has_unicode, sanitize_text
from mlquiz.content.wrapping import Line, Word, wrap_words
from mlquiz.terminal.rendering.code import iter_segments

type Point = tuple[float, float]

COLORS = ("cyan", "magenta", "green", "red", "blue")
MARKERS = "ox+*#@%&"
OVERLAP_MARKER = "="
_ROW_COUNT = 9
_MAX_WIDTH = 72
_MAX_MARKER_COUNT = 10


@dataclass(frozen=True)
class _Axis:
    low: float
    high: float
    is_logarithmic: bool

    @classmethod
    def fit_values(cls, values: Sequence[float]) -> _Axis:
        """Return an axis for `values`: logarithmic if half are below a tenth of the maximum."""
        sorted_values = sorted(set(values))
        low, high = sorted_values[0], sorted_values[-1]
        is_logarithmic = (
            low > 0
            and high >= 100 * low
            and sorted_values[(len(sorted_values) - 1) // 2] < high / 10
        )
        return cls(low, high, is_logarithmic and len(sorted_values) > 2)

    def normalize_value(self, value: float) -> float:
        """Return the position of `value` on the axis, from 0 to 1."""
        # Halve linear values, so that their difference cannot overflow.
        low, high, position = (
            math.log(number) if self.is_logarithmic else number / 2
            for number in (self.low, self.high, value)
        )
        return (position - low) / (high - low) if high > low else 0.5

    def format_labels(self) -> list[str]:
        """Return the start, middle and end labels, with enough digits to be distinct."""
        middle = (
            self.low**0.5 * self.high**0.5 if self.is_logarithmic else self.low / 2 + self.high / 2
        )
        if self.low == self.high:
            return ["", format_number(self.low, 4), ""]
        for digit_count in range(3, 18):
            labels = [format_number(value, digit_count) for value in (self.low, middle, self.high)]
            if len(set(labels)) == 3:
                break
        return labels


@dataclass(frozen=True)
class Chart:
    plot: Plot

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        return iter_segments(
            self._render_lines(min(options.max_width, _MAX_WIDTH), options.encoding)
        )

    def _render_lines(self, width: int, encoding: str) -> Iterator[Line]:
        raw_series = [
            list(zip(self.plot.x, y_values, strict=False)) for _, y_values in self.plot.series
        ]
        series = [
            sorted(point for point in points if all(map(math.isfinite, point)))
            for points in raw_series
        ]
        if not any(series):
            yield from wrap_words(_split_words("There are no finite values to plot."), width)
            return
        x_axis = _Axis.fit_values([x for points in series for x, _ in points])
        y_axis = _Axis.fit_values([y for points in series for _, y in points])
        use_unicode = has_unicode(encoding)
        axis_line, tick, corner, rule = "│┤└─" if use_unicode else "|++-"
        labels = dict(
            zip((_ROW_COUNT - 1, _ROW_COUNT // 2, 0), y_axis.format_labels(), strict=True)
        )
        margin = max(map(len, labels.values())) + 1
        column_count = max(2, width - margin - 1)
        scaled = [
            [(x_axis.normalize_value(x), y_axis.normalize_value(y)) for x, y in points]
            for points in series
        ]
        cells = draw_series(scaled, column_count, _ROW_COUNT, use_unicode)

        legend: list[Word] = []
        for (name, _), marker, color in zip(self.plot.series, cycle(MARKERS), cycle(COLORS)):
            legend += _split_words(sanitize_text(f"{marker} {name}", encoding), color)
        if any(text == OVERLAP_MARKER for text, _ in cells.values()):
            legend += _split_words(f"{OVERLAP_MARKER} overlap")
        if y_axis.is_logarithmic:
            legend += _split_words("(log scale)", "dim")
        if omitted_count := sum(map(len, raw_series)) - sum(map(len, series)):
            legend += _split_words(f"({omitted_count} not finite, left out)", "dim")
        yield from wrap_words(legend, width)
        for row in range(_ROW_COUNT):
            label = labels.get(row, "")
            axis = f"{label:>{margin - 1}} {tick if label else axis_line}"
            yield [
                (axis, "dim"),
                *(cells.get((row, column), (" ", "")) for column in range(column_count)),
            ]
        yield [(" " * margin + corner + rule * column_count, "dim")]
        yield [
            (
                _align_labels(x_axis.format_labels(), column_count).rjust(
                    margin + 1 + column_count
                ),
                "dim",
            )
        ]
        name = sanitize_text(self.plot.x_name, encoding) + " (log scale)" * x_axis.is_logarithmic
        for line in wrap_words(_split_words(name), width):
            yield [
                (
                    " "
                    * max(0, min(margin + 1 + (column_count - len(name)) // 2, width - len(name))),
                    "",
                ),
                *line,
            ]


def draw_series(
    series: Sequence[Sequence[Point]],
    column_count: int,
    row_count: int,
    use_unicode: bool,
    is_connected: bool = True,
) -> dict[tuple[int, int], tuple[str, str]]:
    """Map (row, column) to (character, style). Markers identify a series without color."""
    cells: dict[tuple[int, int], tuple[str, str]] = {}
    markers: dict[tuple[int, int], tuple[str, str]] = {}
    for points, marker, color in zip(series, cycle(MARKERS), cycle(COLORS)):
        # Each end of an axis maps to the center of a cell, aligned with its label.
        canvas_points = [
            (0.5 + x * (column_count - 1), 0.5 + y * (row_count - 1)) for x, y in points
        ]
        step = 1
        if is_connected:
            step = max(1, math.ceil(len(canvas_points) / _MAX_MARKER_COUNT))
            for position, dot in _iter_line_cells(canvas_points, column_count, row_count):
                cells[position] = (dot if use_unicode else ".", color)
        for x, y in canvas_points[::step] + canvas_points[-1:]:
            position, marker_run = (row_count - 1 - int(y), int(x)), (marker, f"bold {color}")
            markers[position] = (
                marker_run
                if markers.get(position, marker_run) == marker_run
                else (OVERLAP_MARKER, "bold")
            )
    return cells | markers


def _iter_line_cells(
    points: Sequence[Point], column_count: int, row_count: int
) -> Iterator[tuple[tuple[int, int], str]]:
    """Yield the (row, column) and the braille character of each cell on the line."""
    canvas = Canvas(column_count, row_count, xmin=0, ymin=0, xmax=column_count, ymax=row_count)
    # The canvas rounds to the nearest dot. Subtract half a dot to stay in the marker's cell.
    for (x0, y0), (x1, y1) in pairwise((x - 1 / 4, y - 1 / 8) for x, y in points):
        canvas.line(x0, y0, x1, y1)
    for row, dots in enumerate(canvas.plot(linesep="\n").split("\n")):
        yield from (((row, column), dot) for column, dot in enumerate(dots) if dot not in "\u2800 ")


def _split_words(text: str, style: str = "") -> list[Word]:
    return [
        Word((((part, style),),), gap=1 if index else 3, break_penalty=min(index, 1))
        for index, part in enumerate(text.split())
    ]


def _align_labels(labels: Sequence[str], column_count: int) -> str:
    start, middle, end = labels
    label_width = max(len(start), len(end))
    if 2 * label_width + len(middle) + 2 > column_count:
        return f"{start or middle} ".ljust(column_count - len(end)) + end
    return (
        start.ljust(label_width)
        + middle.center(column_count - 2 * label_width)
        + end.rjust(label_width)
    )
