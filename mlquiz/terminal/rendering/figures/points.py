"""Draws a line or scatter figure."""

from collections.abc import Iterator
from itertools import cycle

from mlquiz.content.figure import Figure, format_number
from mlquiz.content.sanitize import has_unicode
from mlquiz.content.wrapping import Line, Run
from mlquiz.terminal.rendering.figures.frame import (
    Axis,
    Cells,
    Viewport,
    draw_header,
    draw_rows,
    draw_x_axis,
    fit_x_axis,
    fit_y_axis,
    reserve_x_label,
)
from mlquiz.terminal.rendering.plot import COLORS, MARKERS, OVERLAP_MARKER, draw_series

_MAX_ANNOTATED_COUNT = 10  # The points of a scatter figure that shows their coordinates.


def draw_points(figure: Figure, viewport: Viewport) -> Iterator[Line]:
    plot_area = reserve_x_label(figure.x_label, viewport)
    y_axis = fit_y_axis([y for series in figure.series for y in series.y], plot_area)
    margin = y_axis.label_width + 1
    # An empty first column keeps a marker off the y axis.
    x_axis = fit_x_axis(
        [x for series in figure.series for x in map(float, series.x)], plot_area.width - margin - 2
    )
    points = [
        [
            (x_axis.normalize_value(x), y_axis.normalize_value(y))
            for x, y in zip(map(float, series.x), series.y, strict=True)
        ]
        for series in figure.series
    ]
    cells = draw_series(
        points,
        x_axis.cell_count,
        y_axis.cell_count,
        has_unicode(viewport.encoding),
        is_connected=figure.kind == "line",
    )
    legend: list[Run] = [
        (f"{marker} {series.label}", color)
        for series, marker, color in zip(figure.series, cycle(MARKERS), cycle(COLORS))
        if len(figure.series) > 1
    ]
    if any(text == OVERLAP_MARKER for text, _ in cells.values()):
        legend.append((f"{OVERLAP_MARKER} overlap", ""))
    point_count = sum(map(len, points))
    if figure.kind == "scatter" and len(cells) < point_count:
        legend.append((f"({point_count:,} points; some share a cell)", "dim"))
    if figure.kind == "scatter" and point_count <= _MAX_ANNOTATED_COUNT:
        cells |= _annotate_points(figure, cells, x_axis, y_axis)
    yield from draw_header(figure, legend, viewport)
    shifted_cells = {(row, column + 1): run for (row, column), run in cells.items()}
    yield from draw_rows(shifted_cells, y_axis, x_axis.cell_count + 1, viewport)
    labels = {column + 1: label for column, label in x_axis.format_ticks().items()}
    yield from draw_x_axis(labels, figure.x_label, margin, x_axis.cell_count + 1, viewport)


def _annotate_points(figure: Figure, markers: Cells, x_axis: Axis, y_axis: Axis) -> Cells:
    """Return each point's coordinates beside its marker, since a row only approximates its y."""
    cells: dict[tuple[int, int], Run] = {}
    for series in figure.series:
        for x, y in dict.fromkeys(zip(map(float, series.x), series.y, strict=True)):
            row, column = y_axis.cell_count - 1 - y_axis.find_cell(y), x_axis.find_cell(x)
            text = f" ({format_number(x, 3)}, {format_number(y, 3)}) "
            for start in (column + 1, column - len(text)):
                runs = {(row, index): (glyph, "dim") for index, glyph in enumerate(text, start)}
                is_inside = 0 <= start <= x_axis.cell_count - len(text)
                if is_inside and runs.keys().isdisjoint({*markers, *cells}):
                    cells |= runs
                    break
    return cells
