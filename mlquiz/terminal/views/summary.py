"""The summary that is printed after a practice session."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult

from mlquiz.questions.variant import Variant
from mlquiz.terminal.rendering.renderables import (
    ACCENT,
    INCORRECT_MARK,
    MUTED,
    HangingIndent,
    SafeText,
    add_spacing,
    render_heading,
)
from mlquiz.terminal.views.question import summarize_prompt
lazy from mlquiz.sessions.practice import PracticeSummary
lazy from mlquiz.sessions.topic_scores import TopicScore

_MAX_BAR_WIDTH = 20


def render_summary(summary: PracticeSummary, bank_options: str) -> list[RenderableType]:
    """`bank_options` is appended to each suggested command, so that it opens the same banks."""
    details = [f"{summary.guessed_count} guessed"] if summary.guessed_count else []
    details += [f"{summary.skipped_count} skipped"] if summary.skipped_count else []
    score = f"{summary.correct_count} of {summary.answered_count} correct"
    title = f"Summary: {score if summary.answered_count else 'no answers'}"
    suggestion = (
        f"`mlquiz show ID{bank_options}` explains one; "
        f"`mlquiz practice --mistakes{bank_options}` drills them."
    )
    missed = [*map(_render_missed, summary.missed), SafeText((suggestion, MUTED))]
    return add_spacing(
        SafeText((title, ACCENT), f" ({', '.join(details)})" if details else ""),
        TopicScoreChart(summary.topic_scores) if summary.topic_scores else None,
        Group(render_heading("Missed"), *missed) if summary.missed else None,
        SafeText(summary.backlog) if summary.backlog else None,
    )


def _render_missed(variant: Variant) -> RenderableType:
    prompt = SafeText((summarize_prompt(variant), MUTED), one_line=True)
    return HangingIndent(SafeText(INCORRECT_MARK, " "), Group(SafeText(variant.id), prompt))


@dataclass(frozen=True, eq=False)
class TopicScoreChart:
    scores: Sequence[TopicScore]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        topic_width = max(len(score.topic) for score in self.scores) + 2
        counts = [f"{score.correct_count}/{score.question_count}" for score in self.scores]
        count_width = max(map(len, counts))
        bar_width = max(0, min(_MAX_BAR_WIDTH, options.max_width - topic_width - count_width - 2))
        for score, count in zip(self.scores, counts, strict=True):
            filled = round(bar_width * score.correct_count / score.question_count)
            bar = ("█" * filled, "green"), ("░" * (bar_width - filled), MUTED)
            yield SafeText(score.topic.ljust(topic_width), count.rjust(count_width), "  ", *bar)
