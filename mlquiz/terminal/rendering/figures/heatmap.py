"""Draws a heatmap as shaded cells, with their values if those fit."""

from collections.abc import Iterator, Sequence
from itertools import batched
from math import ceil
from statistics import fmean

from rich.cells import cell_len

from mlquiz.content.figure import Figure, format_cell_values, format_number
from mlquiz.content.wrapping import Line, Run, pad_line
from mlquiz.terminal.rendering.figures.frame import (
    FRAME_HEIGHT,
    Viewport,
    draw_header,
    draw_x_axis,
)

_MIN_ROW_LIMIT = 12  # Up to this many rows scroll instead of being averaged.


def draw_heatmap(figure: Figure, viewport: Viewport) -> Iterator[Line]:
    column_names, row_names = (
        [viewport.format_label(name, viewport.width // 4) for name in names]
        for names in figure.get_cell_names()
    )
    margin = max(map(cell_len, row_names)) + 1
    texts = format_cell_values(figure)
    text_width = max(len(text) for row in texts for text in row)
    name_width = max(map(cell_len, column_names)) + 1
    available_width = viewport.width - margin - 1
    row_step = ceil(len(row_names) / max(viewport.height - FRAME_HEIGHT, _MIN_ROW_LIMIT))
    column_step = ceil(len(column_names) / available_width)
    values = _compute_block_means(figure.values, row_step, column_step)
    max_cell_width = available_width // len(values[0])
    shows_values = row_step == column_step == 1 and text_width + 1 <= max_cell_width
    cell_width = min(max_cell_width, max(text_width + 5, name_width) if shows_values else 3)
    if figure.column_names and column_step == 1:
        cell_width = min(max_cell_width, max(cell_width, name_width))
        if cell_width > 6:
            column_names = [viewport.format_label(name, cell_width - 1) for name in column_names]

    shades = "".join(viewport.select_glyphs("·░▒▓█", ".:*#@"))
    low, high = min(map(min, values)), max(map(max, values))
    legend: list[Run] = [(f"{format_number(low, 3)} {shades} {format_number(high, 3)}", "")]
    if row_step * column_step > 1:
        legend.append((f"(means of {row_step} by {column_step} cells)", "dim"))
    yield from draw_header(figure, legend, viewport)
    for name, row, row_texts in zip(row_names[::row_step], values, texts, strict=False):
        line = [*pad_line([(name, "")], margin - 1, "right"), (" ", "")]
        line.append((viewport.select_glyphs("┤", "|")[0], "dim"))
        for value, text in zip(row, row_texts, strict=False):
            fraction = (value - low) / (high - low) if high > low else 0.5
            shade = shades[min(int(fraction * len(shades)), len(shades) - 1)]
            if not shows_values:
                line.append((shade * cell_width, "cyan"))
                continue
            shade_width = min(max(cell_width - text_width - 2, 0), 2)
            runs = [(shade * shade_width, "cyan"), (" " + text.rjust(text_width), "")]
            line += pad_line(runs, cell_width, "center")
        yield line
    labels = {
        index * cell_width + cell_width // 2: name
        for index, name in enumerate(column_names[::column_step])
    }
    yield from draw_x_axis(labels, figure.x_label, margin, cell_width * len(values[0]), viewport)


def _compute_block_means(
    values: Sequence[Sequence[float]], row_step: int, column_step: int
) -> list[list[float]]:
    return [
        [
            fmean(value for row in rows for value in row[start : start + column_step])
            for start in range(0, len(values[0]), column_step)
        ]
        for rows in batched(values, row_step, strict=False)
    ]
