"""The `figure` field: the names of the values to draw, and their conversion to a `Figure`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from mlquiz.content.figure import Figure, Series
from mlquiz.content.templates import NumberLiteral, format_value, render_template
from mlquiz.questions.fields import (
    NonEmptyTemplate,
    StrictModel,
    StringList,
    Template,
    Text,
    convert_to_lowercase,
)
lazy from mlquiz.content.plain import render_plain_text
lazy from mlquiz.questions.diagnostics import FieldDiagnostic

MAX_POINT_COUNT = 2000
MAX_SERIES_COUNT = 8
_MAX_MAGNITUDE = 1e100  # An axis range must not overflow.


class FigureError(Exception):
    """The values cannot be drawn."""

    def __init__(self, field_name: str, message: str, remedy: str) -> None:
        super().__init__(message)
        self.diagnostic = FieldDiagnostic(("figure", field_name), "bad-figure", message, remedy)


class FigureFields(StrictModel):
    """A chart of inputs or computed values, displayed after the prompt."""

    kind: Annotated[
        Literal["line", "scatter", "bar", "heatmap"], BeforeValidator(convert_to_lowercase)
    ]
    alt: NonEmptyTemplate = Field(description="Replaces the figure where it cannot be drawn.")
    x: Text = Field("", description="The name of the x values, or of a heatmap's column names.")
    y: StringList = Field((), description="The name of each series, or of a heatmap's row names.")
    group: Text = Field("", description="The name of a list that assigns each point to a series.")
    values: Text = Field("", description="The name of a heatmap's matrix.")
    x_label: Template = ""
    y_label: Template = ""

    def list_references(self) -> list[tuple[str, str]]:
        """Return the field name and the variable name of each reference."""
        pairs = [("x", self.x), *(("y", name) for name in self.y)]
        pairs += [("group", self.group), ("values", self.values)]
        return [(field_name, name) for field_name, name in pairs if name]

    def validate_fields(self) -> Iterator[FieldDiagnostic]:
        is_heatmap = self.kind == "heatmap"
        for name in ("values",) if is_heatmap else ("x", "y"):
            if not getattr(self, name):
                message = f"a {self.kind} figure needs `{name}`"
                remedy = "Set it to the name of an input or of a computed value."
                yield FieldDiagnostic(("figure",), "missing-field", message, remedy)
        if getattr(self, name := "group" if is_heatmap else "values"):
            yield FigureError(
                name, f"a {self.kind} figure has no `{name}`", "Remove it."
            ).diagnostic
        max_count = 1 if is_heatmap or self.group else MAX_SERIES_COUNT
        if len(self.y) > max_count:
            message = f"`y` has {len(self.y)} names, and this figure allows {max_count}"
            remedy = "Remove some. A heatmap, or a figure with `group`, takes one."
            yield FigureError("y", message, remedy).diagnostic

    def build_figure(self, values: Mapping[str, object]) -> Figure:
        """Raise `FigureError` unless `values` has drawable data for each reference."""
        alt, x_label, y_label = (
            render_plain_text(render_template(text, values))
            for text in (self.alt, self.x_label, self.y_label)
        )
        lists = {
            name: _require_list(field_name, name, values.get(name))
            for field_name, name in self.list_references()
        }
        if self.kind == "heatmap":
            rows = self._build_rows(lists[self.values])
            columns = _format_names("x", self.x, lists, len(rows[0]))
            row_names = _format_names("y", "".join(self.y), lists, len(rows))
            return Figure("heatmap", alt, (), rows, x_label, y_label, columns, row_names)
        y_label = y_label or (self.y[0] if len(self.y) == 1 else "")
        return Figure(self.kind, alt, self._build_series(lists), (), x_label or self.x, y_label)

    def _build_rows(self, rows: Sequence[object]) -> tuple[tuple[float, ...], ...]:
        matrix = tuple(
            _convert_numbers(
                "values", self.values, _require_list("values", f"a row of {self.values}", row)
            )
            for row in rows
        )
        if any(len(row) != len(matrix[0]) for row in matrix):
            message = f"the rows of {self.values} have different lengths"
            raise FigureError("values", message, "Give every row the same number of entries.")
        _require_list("values", self.values, [entry for row in matrix for entry in row])
        return matrix

    def _build_series(self, lists: Mapping[str, Sequence[object]]) -> tuple[Series, ...]:
        items = lists[self.x]
        x: tuple[float, ...] | tuple[str, ...]
        if self.kind == "bar" and any(isinstance(item, str) for item in items):
            x = _format_names("x", self.x, lists, len(items))
        else:
            x = _convert_numbers("x", self.x, items)
        series = []
        for name in self.y:
            _require_length("y", name, lists[name], len(x))
            series.append(Series(name, x, _convert_numbers("y", name, lists[name])))
        if not self.group:
            return tuple(series)
        labels = _format_names("group", self.group, lists, len(x))
        if len(set(labels)) > MAX_SERIES_COUNT:
            message = f"{self.group} has {len(set(labels))} distinct values"
            raise FigureError("group", message, f"Use at most {MAX_SERIES_COUNT} groups.")

        def select_items[Item](points: tuple[Item, ...], label: str) -> tuple[Item, ...]:
            return tuple(item for item, other in zip(points, labels, strict=True) if other == label)

        return tuple(
            Series(label, select_items(x, label), select_items(series[0].y, label))  # type: ignore[arg-type]
            for label in sorted(set(labels), key=lambda label: (len(label), label))
        )


def _require_list(field_name: str, name: str, value: object) -> Sequence[object]:
    if not (isinstance(value, list) and value):
        message = f"{name} is {format_value(value)[:40]}, not a list with at least one item"
        raise FigureError(field_name, message, "Name a list or an array; a heatmap takes a matrix.")
    if len(value) > MAX_POINT_COUNT:
        message = f"{name} has {len(value):,} items"
        raise FigureError(field_name, message, f"Use at most {MAX_POINT_COUNT:,}.")
    return value


def _require_length(field_name: str, name: str, items: Sequence[object], length: int) -> None:
    if len(items) != length:
        message = f"{name} has length {len(items)}, but the figure needs length {length}"
        raise FigureError(field_name, message, "Give it one item for each point, row or column.")


def _convert_numbers(field_name: str, name: str, items: Sequence[object]) -> tuple[float, ...]:
    numbers = []
    for item in items:
        number = item.number if isinstance(item, NumberLiteral) else item
        if not (isinstance(number, int | float) and abs(number) < _MAX_MAGNITUDE):
            message = f"{name} contains {format_value(item)[:40]}, which cannot be drawn"
            remedy = "Use numbers of magnitude below 1e100. Only a bar figure's `x` may be text."
            raise FigureError(field_name, message, remedy)
        numbers.append(float(number))
    return tuple(numbers)


def _format_names(
    field_name: str, name: str, lists: Mapping[str, Sequence[object]], length: int
) -> tuple[str, ...]:
    if not name:
        return ()
    _require_length(field_name, name, lists[name], length)
    return tuple(" ".join(format_value(item).split()) for item in lists[name])
