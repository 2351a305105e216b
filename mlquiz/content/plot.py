"""The data of a line chart."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Plot:
    x_name: str
    x: tuple[float, ...]
    series: tuple[tuple[str, tuple[float, ...]], ...]  # The name and y values of each line.
