"""The renderable of a figure: its drawing, its alt text, or both."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult

from mlquiz.content.figure import Figure
from mlquiz.terminal.rendering.code import iter_segments
from mlquiz.terminal.rendering.renderables import MUTED, SafeText
lazy from mlquiz.terminal.rendering.figures.bars import draw_bars
lazy from mlquiz.terminal.rendering.figures.frame import Viewport
lazy from mlquiz.terminal.rendering.figures.heatmap import draw_heatmap
lazy from mlquiz.terminal.rendering.figures.points import draw_points

# The header, the rule, the input, a legend of two rows, and an exam's opening notice of three.
_SCREEN_ROW_COUNT = 9
_MIN_HEIGHT, _DEFAULT_HEIGHT, _MAX_HEIGHT = 9, 14, 20
_MIN_WIDTH, _MAX_WIDTH = 30, 76


@dataclass(frozen=True, eq=False)
class FigureView:
    figure: Figure
    # On the full screen, the `figure_count` figures of a page share the rows that these leave.
    siblings: Sequence[RenderableType] = ()
    figure_count: int = 1

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        # `--plain`, a pipe and a dumb terminal have no color system, and may feed a screen reader.
        is_drawn = console.color_system is not None and options.max_width >= _MIN_WIDTH
        if not (is_drawn and console.is_alt_screen):
            yield SafeText(("Figure: ", MUTED), self.figure.alt)
        if is_drawn:
            width = min(options.max_width, _MAX_WIDTH)
            viewport = Viewport(width, self._get_height(console, options), options.encoding)
            draw = {"bar": draw_bars, "heatmap": draw_heatmap}.get(self.figure.kind, draw_points)
            yield from iter_segments(draw(self.figure, viewport))

    def _get_height(self, console: Console, options: ConsoleOptions) -> int:
        if not (self.siblings and console.is_alt_screen):
            return _DEFAULT_HEIGHT
        row_count = len(console.render_lines(Group(*self.siblings), options, pad=False))
        height = (console.height - _SCREEN_ROW_COUNT - row_count) // self.figure_count
        return min(max(height, _MIN_HEIGHT), _MAX_HEIGHT)
