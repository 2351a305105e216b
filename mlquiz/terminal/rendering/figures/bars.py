"""Draws horizontal bars with their values or, if those need too many rows, vertical bars."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice

from rich.cells import cell_len

from mlquiz.content.figure import Figure, format_number, tabulate_bars
from mlquiz.content.wrapping import Line, Run, pad_line
from mlquiz.terminal.rendering.figures.frame import (
    FRAME_HEIGHT,
    Axis,
    Viewport,
    draw_header,
    draw_legend,
    draw_rows,
    draw_x_axis,
    fit_x_axis,
    fit_y_axis,
    reserve_x_label,
)
from mlquiz.terminal.rendering.plot import COLORS

type _Categories = Sequence[tuple[str, Sequence[float | None]]]


def draw_bars(figure: Figure, viewport: Viewport) -> list[Line]:
    categories = [
        (viewport.format_label(name, viewport.width // 3), heights)
        for name, heights in tabulate_bars(figure)
    ]
    glyphs = viewport.select_glyphs("█░▓#=%o@", "#=%o@x*&")
    runs = list(zip(cycle(glyphs), islice(cycle(COLORS), len(figure.series))))
    legend = [
        (f"{glyph * 2} {series.label}", color)
        for series, (glyph, color) in zip(figure.series, runs, strict=True)
        if len(runs) > 1
    ]
    values = [y for series in figure.series for y in series.y]
    if len(values) > viewport.height - FRAME_HEIGHT and (
        columns := list(_draw_vertical(figure, categories, runs, viewport))
    ):
        return [*draw_header(figure, legend, viewport), *columns]
    header = draw_legend([(figure.x_label, "bold"), *legend], viewport)
    return [*header, *_draw_horizontal(figure, categories, runs, viewport)]


def _list_axis_values(figure: Figure) -> list[float]:
    values = [y for series in figure.series for y in series.y]
    return [0, *values] if any(values) else [0, 1]


def _find_bar_cells(axis: Axis, height: float) -> range:
    """Return the cells from next to zero up to `height`."""
    zero_cell, end_cell = axis.find_cell(0), axis.find_cell(height)
    return range(zero_cell + 1, end_cell + 1) if height > 0 else range(end_cell, zero_cell)


def _draw_horizontal(
    figure: Figure, categories: _Categories, fills: Sequence[Run], viewport: Viewport
) -> Iterator[Line]:
    values = _list_axis_values(figure)
    margin = max(cell_len(name) for name, _ in categories) + 1
    value_width = max(len(format_number(value)) for value in values) + 1
    width = min(reserve_x_label(figure.y_label, viewport).width, viewport.width - value_width)
    axis = fit_x_axis(values, width - margin - 1)
    zero_cell, zero_line = axis.find_cell(0), viewport.select_glyphs("│", "|")[0]
    for name, heights in categories:
        for height, fill in zip(heights, fills, strict=True):
            if height is None:
                continue
            bar_cells = _find_bar_cells(axis, height)
            runs = [
                fill if cell in bar_cells else (zero_line if cell == zero_cell else " ", "dim")
                for cell in range(max(bar_cells.stop, zero_cell + 1))
            ]
            label = pad_line([(name, "")], margin - 1, "right")
            yield [*label, ("  ", ""), *runs, (f" {format_number(height)}", "")]
            name = ""
    axis_lines = draw_x_axis(axis.format_ticks(), figure.y_label, margin, axis.cell_count, viewport)
    (rule, style), *name_runs = next(axis_lines)
    # The zero line replaces the y axis, so the rule has no corner.
    yield [(" " * (margin + 1) + rule[margin + 1 :], style), *name_runs]
    yield from axis_lines


def _draw_vertical(
    figure: Figure, categories: _Categories, fills: Sequence[Run], viewport: Viewport
) -> Iterator[Line]:
    """Yield nothing if the bars or their names do not fit the width."""
    plot_area = reserve_x_label(figure.x_label, viewport)
    axis = fit_y_axis(_list_axis_values(figure), plot_area)
    margin = axis.label_width + 1
    category_width = (plot_area.width - margin - 1) // len(categories)
    gap = int(len(fills) > 1 or category_width > 1)
    bar_width = min((category_width - gap) // len(fills), 6)
    has_names = isinstance(figure.series[0].x[0], str)
    name_width = max(cell_len(name) for name, _ in categories)
    if bar_width < 1 or (has_names and name_width >= category_width):
        return
    column_count = category_width * len(categories)
    top_row, zero_line = axis.cell_count - 1, (viewport.select_glyphs("─", "-")[0], "dim")
    cells = {(top_row - axis.find_cell(0), column): zero_line for column in range(column_count)}
    labels = {}
    for index, (name, heights) in enumerate(categories):
        start = index * category_width + (category_width - bar_width * len(fills) + 1) // 2
        labels[start + bar_width * len(fills) // 2] = name
        for height, fill in zip(heights, fills, strict=True):
            # A bar also fills the row of zero, so that a small one differs from an absent one.
            bar_cells = [axis.find_cell(0), *_find_bar_cells(axis, height)] if height else []
            columns = range(start, start + bar_width)
            cells |= {(top_row - cell, column): fill for cell in bar_cells for column in columns}
            start += bar_width
    yield from draw_rows(cells, axis, column_count, viewport)
    yield from draw_x_axis(labels, figure.x_label, margin, column_count, viewport)
