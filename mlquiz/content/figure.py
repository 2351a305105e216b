"""The data of a question's figure."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

type FigureKind = Literal["line", "scatter", "bar", "heatmap"]


class Series(NamedTuple):
    label: str  # Plain text: the name of a `y`, or a value of `group`.
    x: tuple[float, ...] | tuple[str, ...]  # Text only in a bar chart.
    y: tuple[float, ...]


class Figure(NamedTuple):
    kind: FigureKind
    alt: str  # Plain text, as are the labels.
    series: tuple[Series, ...] = ()  # Empty for a heatmap.
    values: tuple[tuple[float, ...], ...] = ()  # A heatmap's rows, the top one first.
    x_label: str = ""
    y_label: str = ""
    column_names: tuple[str, ...] = ()  # Of a heatmap, from its `x`. Optional.
    row_names: tuple[str, ...] = ()  # Of a heatmap, from its `y`. Optional.

    def get_cell_names(self) -> tuple[list[str], list[str]]:
        """Return a heatmap's column and row names, which default to numbers from 1."""
        return (
            list(self.column_names or map(str, range(1, len(self.values[0]) + 1))),
            list(self.row_names or map(str, range(1, len(self.values) + 1))),
        )


def format_number(value: float, digit_count: int = 4) -> str:
    """Round `value` to `digit_count` significant digits, but keep the integer part below 1e6."""
    if 10**digit_count - 0.5 <= abs(value) < 1e6:
        return f"{value:.0f}"
    return (
        f"{value + 0.0:.{digit_count}g}".replace("e+0", "e").replace("e+", "e").replace("e-0", "e-")
    )


def format_cell_values(figure: Figure) -> list[list[str]]:
    return [[format_number(value, 3) for value in row] for row in figure.values]


def tabulate_bars(figure: Figure) -> list[tuple[str, list[float | None]]]:
    """Return each category's name and its height in each series. A repeated `x` has its own row."""
    rows: dict[tuple[float | str, int], list[float | None]] = {}
    for index, series in enumerate(figure.series):
        counts: Counter[float | str] = Counter()
        x_values: Sequence[float | str] = series.x
        for x, y in zip(x_values, series.y, strict=True):
            counts[x] += 1
            rows.setdefault((x, counts[x]), [None] * len(figure.series))[index] = y
    return [
        (x if isinstance(x, str) else format_number(x, 6), heights)
        for (x, _), heights in rows.items()
    ]
