"""Lays a page out as screen rows: a header, a scrolling body, the input and the legend."""

from collections.abc import Sequence
from itertools import pairwise

from rich.console import Console, RenderableType
from rich.segment import Segment
from rich.text import Text

from mlquiz.interactions.input_spec import COMMAND_PREFIX, InputSpec
from mlquiz.terminal.inputs.key_handler import KeyHandler
from mlquiz.terminal.page import Header, Page, QuestionStatus, format_duration
from mlquiz.terminal.rendering.blocks import render_block, render_options
from mlquiz.terminal.rendering.renderables import (
    ACCENT,
    FAILURE,
    MAX_WIDTH,
    MUTED,
    WARNING,
    Row,
    SafeText,
    TextSpan,
    truncate_text,
)

_WARNING_SECONDS = 60
_NARROW_COLUMNS = 60  # At this width or less, there are no margins and no program name.
_MAX_INPUT_ROWS = 3
_MAX_PREVIEW_ROWS = 3


class ScreenLayout:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._width = 0
        self._row_cache: dict[int, tuple[RenderableType, list[Row]]] = {}
        self._requested_top: int | None = None  # None scrolls to the page's focus.
        self._top = 0
        self.body_height = 1
        self.rows_below = 0

    def scroll_rows(self, offset: int) -> None:
        self._requested_top = max(0, self._top + offset)

    def reset_scroll(self) -> None:
        self._requested_top = None

    def build_rows(
        self, page: Page, keys: KeyHandler, status: SafeText | None, size: tuple[int, int]
    ) -> list[Row]:
        columns, height = size
        margin = 1 if columns > _NARROW_COLUMNS else 0
        # The last column stays empty, since some terminals scroll when it is written to.
        width = max(min(columns - max(2 * margin, 1), MAX_WIDTH), 1)
        if width != self._width:
            self._width, self._row_cache = width, {}
        header = self._build_header(page.header)
        status_rows = self._render_rows(status) if status else []
        footer = list(status_rows)
        if page.input_spec.prompt:
            footer += self._render_rows(self._build_input_line(page.input_spec, keys))
        footer += self._build_preview(page.input_spec, keys.editor.text.rstrip("? "), status_rows)
        footer += self._build_legend(keys.get_legend())
        self.body_height = max(height - len(header) - len(footer) - 1, 1)
        body = self._build_body(page, keys)
        padding: list[Row] = [[]] * (self.body_height - len(body))
        rows = [*header, *body, *padding, self._build_scroll_rule(), *footer]
        indent = Segment(" " * max(margin, (columns - width) // 2 if margin else 0))
        return [
            Segment.adjust_line_length([indent, *row], max(columns - 1, 1))
            for row in rows[-height:]
        ]

    def _render_rows(self, renderable: RenderableType) -> list[Row]:
        options = self._console.options.update_width(self._width)
        return self._console.render_lines(renderable, options, pad=False)

    def _build_text(self, *spans: TextSpan) -> Text:
        return SafeText(*spans).build_text(self._console.encoding)

    def _render_row(self, text: Text) -> Row:
        return list(text.render(self._console))

    def _build_body(self, page: Page, keys: KeyHandler) -> list[Row]:
        renderables = [*page.body, *render_options(page.input_spec, keys.draft, page.images)]
        self._row_cache = {
            id(item): self._row_cache.get(id(item)) or (item, self._render_rows(item))
            for item in renderables
        }
        groups = [self._row_cache[id(item)][1] for item in renderables]
        rows = [row for group in groups for row in group]
        top = self._requested_top
        if top is None:
            top = sum(map(len, groups[: page.focus_index]))
        if len(rows) < self.body_height:
            rows.insert(0, [])
        self._top = top = max(0, min(top, len(rows) - self.body_height))
        self.rows_below = max(0, len(rows) - top - self.body_height)
        return rows[top : top + self.body_height]

    def _build_header(self, header: Header) -> list[Row]:
        right = self._build_text((header.position, "bold"))
        if header.score:
            right += Text("  ") + header.score.build_text(self._console.encoding)
        if (seconds := header.get_remaining_seconds()) is not None:
            style = f"{FAILURE} reverse" if seconds <= _WARNING_SECONDS else ACCENT
            right += self._build_text("  ", (f"{format_duration(seconds)} left", style))
        name: list[TextSpan] = [("mlquiz", ACCENT), "  "] if self._width > _NARROW_COLUMNS else []
        title_width = max(self._width - right.cell_len - 2, 0)
        left = truncate_text(self._build_text(*name, header.title), title_width)
        gap = Text(" " * (self._width - left.cell_len - right.cell_len))
        progress_bar = self._build_text(*self._build_progress_bar(header))
        return [self._render_row(left + gap + right), self._render_row(progress_bar)]

    def _build_progress_bar(self, header: Header) -> list[TextSpan]:
        count = len(header.statuses)
        if not 0 < 3 * count - 1 <= self._width:
            filled = round(header.completed_fraction * self._width)
            return [("━" * filled, "cyan"), ("─" * (self._width - filled), MUTED)]
        edges = [(self._width + 1) * index // count for index in range(count + 1)]
        segments = (
            _build_status_segment(status, end - start - 1)
            for status, (start, end) in zip(header.statuses, pairwise(edges), strict=True)
        )
        return [span for segment in segments for span in (" ", *segment)][1:]

    def _build_scroll_rule(self) -> Row:
        counts = [f"↑ {self._top} above"] if self._top else []
        counts += [f"↓ {self.rows_below} more"] if self.rows_below else []
        style = f"bold {WARNING}" if self.rows_below else MUTED
        label = (
            self._build_text((f" {'  '.join(counts)} ", style), ("──", MUTED)) if counts else Text()
        )
        return self._render_row(
            self._build_text(("─" * (self._width - label.cell_len), MUTED)) + label
        )

    def _build_input_line(self, spec: InputSpec, keys: KeyHandler) -> SafeText:
        spans: list[TextSpan] = [(spec.prompt, "bold")]
        if spec.is_text or spec.draft_keys or spec.toggle_keys:
            # A long draft scrolls horizontally, so that the question stays visible.
            visible_length = max((_MAX_INPUT_ROWS - 1) * self._width, 2)
            text, cursor = keys.editor.text, keys.editor.cursor_index
            start = max(0, min(cursor - visible_length // 2, len(text) - visible_length))
            end = start + visible_length
            spans = [
                (spec.prompt.rstrip(".:"), "bold"),
                (" › ", ACCENT),
                "…" * bool(start) + text[start:cursor],
                (text[cursor], "reverse") if cursor < len(text) else ("_", ACCENT),
                text[cursor + 1 : end] + "…" * (end < len(text)),
            ]
        if (command := keys.get_pending_command()) and command.action:
            spans.append(
                (f"  (enter: {command.action.label or command.action.description})", WARNING)
            )
        elif spec.unit:
            spans.append((f" {spec.unit}", MUTED))
        if keys.is_guess:
            spans.append(("  (a guess)", WARNING))
        return SafeText(*spans)

    def _build_preview(self, spec: InputSpec, text: str, status_rows: list[Row]) -> list[Row]:
        """An empty preview keeps its row, so that the input does not move when typing starts."""
        if spec.build_preview is None:
            return []
        if not text or text.startswith(COMMAND_PREFIX):
            return [[]]
        rows = self._render_rows(render_block(spec.build_preview(text)))
        if _get_text(rows) == _get_text(status_rows):  # The response was rejected for this reason.
            return [[]]
        if len(rows) > _MAX_PREVIEW_ROWS:
            return [self._render_row(self._build_text("…")), *rows[1 - _MAX_PREVIEW_ROWS :]]
        return rows

    def _build_legend(self, legend: Sequence[tuple[str, str]]) -> list[Row]:
        """Wrap between entries, never between a key and its label."""
        lines: list[Text] = []
        for key, label in legend:
            entry = self._build_text((key, ACCENT), " ", (label, MUTED))
            if lines and lines[-1].cell_len + 2 + entry.cell_len <= self._width:
                lines[-1] += Text("  ") + entry
            else:
                lines.append(entry)
        return [self._render_row(line) for line in lines]


def _get_text(rows: Sequence[Row]) -> str:
    return "".join(segment.text for row in rows for segment in row)


def _build_status_segment(status: QuestionStatus, width: int) -> list[TextSpan]:
    """Each state has its own character, so the bar is legible without colour."""
    line, style = ("━", "cyan") if status.is_answered else ("─", MUTED)
    marks = [("●", ACCENT)] * status.is_current + [("!", f"bold {WARNING}")] * status.is_flagged
    left_width = (width - len(marks)) // 2
    return [(line * left_width, style), *marks, (line * (width - len(marks) - left_width), style)]
