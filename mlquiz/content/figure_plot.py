"""Plots a figure with matplotlib. The same figure always gives the same bytes."""

import warnings
from functools import lru_cache
from io import BytesIO
from itertools import cycle
from textwrap import fill
from typing import Any

from matplotlib import style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis, XAxis
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import MaxNLocator

from mlquiz.content.figure import Figure, format_cell_values, tabulate_bars
from mlquiz.content.sanitize import sanitize_text

# Applied over matplotlib's defaults, so that a user's matplotlibrc has no effect.
_STYLE: dict[str, Any] = {
    "text.parse_math": False,
    "font.size": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": "#e3e3e3",
    "legend.frameon": False,
}
_SIZE_INCHES = (6.0, 3.8)
_DOTS_PER_INCH = 120
# The Okabe-Ito palette. Markers, dashes and hatches also tell series apart in greyscale.
_COLORS = ("#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#000000")
_MARKERS = "os^DvPX*"
_LINE_STYLES = ("-", "--", "-.", ":")
_HATCHES = ("", "//", "..", "xx", "\\\\", "oo", "--", "++")
_MAX_MARKER_COUNT = 25  # On one line.
_MAX_TICK_COUNT = 20
_MAX_ANNOTATED_SIZE = 12  # The rows or columns of a heatmap that shows its values.


@lru_cache(maxsize=64)
def render_figure_png(figure: Figure) -> bytes:
    # A glyph that the font lacks is drawn as a box, which needs no warning on the terminal.
    with style.context(["default", _STYLE]), warnings.catch_warnings(action="ignore"):
        canvas = Canvas(figsize=_SIZE_INCHES, dpi=_DOTS_PER_INCH, layout="constrained")
        axes = canvas.add_subplot()
        if figure.kind == "heatmap":
            _plot_heatmap(canvas, axes, figure)
        else:
            plot_series = _plot_bars if figure.kind == "bar" else _plot_points
            handles = plot_series(axes, figure)
            if len(handles) > 1:
                # Explicit labels, since matplotlib omits an artist's that starts with "_".
                labels = [_format_label(series.label, 20) for series in figure.series]
                canvas.legend(handles, labels, loc="outside right upper")
        axes.set_xlabel(_format_label(figure.x_label, 50))
        axes.set_ylabel(_format_label(figure.y_label, 35))
        stream = BytesIO()
        canvas.savefig(stream, format="png", metadata={"Software": None})
    return stream.getvalue()


def _format_label(label: str, width: int) -> str:
    return fill(sanitize_text(label), width, max_lines=3, placeholder="…")


def _plot_points(axes: Axes, figure: Figure) -> list[Artist]:
    handles: list[Artist] = []
    styles = zip(figure.series, cycle(_COLORS), cycle(_MARKERS), cycle(_LINE_STYLES))
    for series, color, marker, line_style in styles:
        is_dense = len(series.y) > _MAX_MARKER_COUNT
        options: dict[str, Any] = (
            {"linestyle": line_style, "markevery": 0.1 if is_dense else 1, "markersize": 5}
            if figure.kind == "line"
            else {"linestyle": "none", "markersize": 4 if is_dense else 7, "alpha": 0.85}
        )
        handles += axes.plot(series.x, series.y, color=color, marker=marker, **options)
    if all(float(x).is_integer() for series in figure.series for x in series.x):
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    axes.grid()
    return handles


def _plot_bars(axes: Axes, figure: Figure) -> list[Artist]:
    categories = tabulate_bars(figure)
    bar_width = 0.8 / len(figure.series)
    handles: list[Artist] = []
    for index, color, hatch in zip(range(len(figure.series)), cycle(_COLORS), cycle(_HATCHES)):
        bars = [
            (position - 0.4 + (index + 0.5) * bar_width, height)
            for position, (_, heights) in enumerate(categories)
            if (height := heights[index]) is not None
        ]
        positions, values = zip(*bars, strict=True)
        handles.append(
            axes.bar(positions, values, bar_width, color=color, hatch=hatch, hatchcolor="white")[0]
        )
    _set_tick_names(axes.xaxis, [name for name, _ in categories])
    axes.axhline(0, color="black", linewidth=0.8)
    axes.grid(axis="y")
    return handles


def _plot_heatmap(canvas: Canvas, axes: Axes, figure: Figure) -> None:
    image = axes.imshow(figure.values, cmap="Blues", aspect="auto", interpolation="nearest")
    canvas.colorbar(image)
    column_names, row_names = figure.get_cell_names()
    _set_tick_names(axes.xaxis, column_names)
    _set_tick_names(axes.yaxis, row_names)
    axes.spines[:].set_visible(True)
    if max(len(column_names), len(row_names)) > _MAX_ANNOTATED_SIZE:
        return
    low, high = image.get_clim()
    texts = format_cell_values(figure)
    font_size = min(11, 440 / len(column_names) / max(len(text) for row in texts for text in row))
    for row_index, row in enumerate(figure.values):
        for column_index, value in enumerate(row):
            color = "white" if value > low + 0.6 * (high - low) else "black"
            text = texts[row_index][column_index]
            axes.text(
                column_index, row_index, text, ha="center", va="center", color=color, size=font_size
            )


def _set_tick_names(axis: Axis, names: list[str]) -> None:
    step = -(-len(names) // _MAX_TICK_COUNT)
    labels = [_format_label(name, 16) for name in names[::step]]
    label_width = max(len(line) for label in labels for line in label.split("\n"))
    is_crowded = isinstance(axis, XAxis) and (label_width + 1) * len(labels) > 60
    rotation: dict[str, Any] = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}
    axis.set_ticks(range(0, len(names), step), labels, **(rotation if is_crowded else {}))
