"""Renders an experiment: the measurements of each verification case, its plots and its code."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.segment import Segment
from rich.styled import Styled

from mlquiz.content.plain import render_plain_text
from mlquiz.content.plot import Plot
from mlquiz.questions.experiment import Experiment, Measurement
from mlquiz.terminal.rendering.code import CodeSnippet, CodeView
from mlquiz.terminal.rendering.renderables import (
    ACCENT,
    BLANK,
    CORRECT_MARK,
    INCORRECT_MARK,
    MUTED,
    HangingIndent,
    SafeText,
    add_spacing,
    render_heading,
    render_markdown,
)
lazy from mlquiz.terminal.rendering.plot import Chart

_MIN_COLUMN_WIDTH = 24
_GUTTER_WIDTH = 3
_MAX_SERIES_COUNT = 5  # Per chart.


def render_experiment(
    experiment: Experiment, title: str = "The experiment", annotation: SafeText | None = None
) -> list[RenderableType]:
    seed_summary = f"  the same verdict on {experiment.seeds} runs" if experiment.seeds > 1 else ""
    claim = HangingIndent(SafeText(("Claim: ", "bold")), SafeText((experiment.claim, "cyan")))
    measurements = [
        _remove_plotted_values(measurement, experiment.claim) for measurement in experiment.sides
    ]
    shared_values = _find_shared_values(measurements)
    code = CodeView(experiment.code, "python", numbered=False)
    return add_spacing(
        Group(
            SafeText((title, ACCENT), (seed_summary, MUTED)),
            *[annotation] if annotation else [],
            claim,
        ),
        _ColumnLayout(
            [_render_measurement(measurement, shared_values) for measurement in measurements]
        ),
        *_render_plots(measurements),
        Group(render_heading("On every side"), *map(_render_value, shared_values))
        if shared_values
        else None,
        Group(render_heading("How it is measured"), code) if experiment.code.strip() else None,
    )


def _find_shared_values(measurements: Sequence[Measurement]) -> list[tuple[str, str]]:
    if len(measurements) < 2:
        return []
    first, *others = measurements
    return [entry for entry in first.values if all(entry in other.values for other in others)]


def _remove_plotted_values(measurement: Measurement, claim: str) -> Measurement:
    """Return `measurement` without the values that are plotted and not referenced by `claim`."""
    plotted_names = (
        {measurement.plot.x_name, *dict(measurement.plot.series)} if measurement.plot else set()
    )
    plotted_names -= set(re.findall(r"\w+", claim))
    return replace(
        measurement,
        values=tuple(entry for entry in measurement.values if entry[0] not in plotted_names),
    )


def _render_value(entry: tuple[str, str]) -> RenderableType:
    name, value = entry
    return CodeSnippet(f"{name} = {value}" if name.isidentifier() else f"{name}: {value}")


def _render_measurement(
    measurement: Measurement, shared_values: Sequence[tuple[str, str]]
) -> RenderableType:
    values = [_render_value(entry) for entry in measurement.values if entry not in shared_values]
    mark = CORRECT_MARK if measurement.holds else INCORRECT_MARK
    result = SafeText(
        mark, (" the claim holds" if measurement.holds else " the claim fails", mark[1])
    )
    return Group(Styled(render_markdown(measurement.label), "bold"), *values, result)


def _render_plots(measurements: Sequence[Measurement]) -> list[RenderableType]:
    plots = [
        (measurement.label, measurement.plot) for measurement in measurements if measurement.plot
    ]
    if not plots:
        return []
    if len(plots) == len(measurements) and (merged := _merge_plots(plots)):
        return [Chart(merged)]
    return [Group(render_markdown(label), Chart(plot)) for label, plot in plots]


def _merge_plots(plots: Sequence[tuple[str, Plot]]) -> Plot | None:
    """Return one plot of all cases, so that they share a scale, or None if they cannot merge."""
    first_plot = plots[0][1]
    if any(plot.x != first_plot.x for _, plot in plots):
        return None
    shared_series = [
        series for series in first_plot.series if all(series in plot.series for _, plot in plots)
    ]
    distinct_series = [
        (f"{name} ({render_plain_text(label)})", values)
        for label, plot in plots
        for name, values in plot.series
        if (name, values) not in shared_series
    ]
    exceeds_limit = (
        distinct_series and len(shared_series) + len(distinct_series) > _MAX_SERIES_COUNT
    )
    return None if exceeds_limit else replace(first_plot, series=(*shared_series, *distinct_series))


@dataclass(frozen=True, eq=False)
class _ColumnLayout:
    """Lays out `cells` in as many columns as fit the width, with a minimum of one."""

    cells: Sequence[RenderableType]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        available_width = options.max_width + _GUTTER_WIDTH
        column_count = max(
            1, min(len(self.cells), available_width // (_MIN_COLUMN_WIDTH + _GUTTER_WIDTH))
        )
        column_options = options.update_width(available_width // column_count - _GUTTER_WIDTH)
        for start_index in range(0, len(self.cells), column_count):
            if start_index:
                yield BLANK
            cells = self.cells[start_index : start_index + column_count]
            columns = [console.render_lines(cell, column_options, pad=False) for cell in cells]
            for *leading_rows, last_row in zip_longest(*columns, fillvalue=list[Segment]()):
                for row in leading_rows:
                    yield from Segment.adjust_line_length(row, available_width // column_count)
                yield from (*last_row, Segment.line())
