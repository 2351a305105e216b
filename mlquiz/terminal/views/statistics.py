"""Renders `mlquiz stats`. Bar segments use distinct characters, so color is not required."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from itertools import accumulate, pairwise

from rich.console import Console, Group, RenderableType
from rich.text import Text

from mlquiz.analytics.learner import AccuracyCount, LearnerStatistics, Recommendation
from mlquiz.content.plot import Plot
from mlquiz.content.sanitize import has_unicode, sanitize_text
from mlquiz.content.wording import format_score, pluralize_count
lazy from mlquiz.terminal.rendering.plot import Chart

_MIN_SAMPLE_SIZE = 20  # The minimum answer count for a percentage.
_MAX_BAR_WIDTH = 24
_MIN_BAR_WIDTH = 8
_MAX_POINT_COUNT = 30
_MAX_EXAM_COUNT = 5
_MAX_UNSTARTED_TOPIC_COUNT = 12
_STYLES = ("green", "yellow", "dim")

# A label, the sizes of up to three bar segments, and the text after the bar.
type BarRow = tuple[str, Sequence[float], str]


def format_accuracy(correct_count: int, answered_count: int) -> str:
    """Format the accuracy as a count or a percentage, with a precision suited to the sample."""
    if answered_count < _MIN_SAMPLE_SIZE:
        return f"{correct_count} of {answered_count}"
    step, prefix = (5, "~") if answered_count < 5 * _MIN_SAMPLE_SIZE else (1, "")
    percent = step * round(100 * correct_count / answered_count / step)
    if 0 < correct_count < answered_count:  # Never round a mixed result to 0% or 100%.
        percent = min(max(percent, step), 100 - step)
    return f"{prefix}{percent}%"


class StatisticsView:
    def __init__(
        self,
        console: Console,
        stats: LearnerStatistics,
        format_command: Callable[[Recommendation], str],
    ) -> None:
        self._console, self._stats, self._format_command = console, stats, format_command
        self._bar_glyphs = "█▒·" if has_unicode(console.encoding) else "#=."

    def print_report(self) -> None:
        self._console.print(Group(*self._render_summary()))
        sections = {
            "Topics": self._render_topics(),
            "Last 7 days": self._render_last_week(),
            "Trend": self._render_trend(),
            "Falling due": self._render_forecast(),
            "How often you are right": self._render_calibration(),
            "Past exams": self._render_exams(),
        }
        for title, section in sections.items():
            if lines := list(section):
                self._console.print(Group(Text(), Text(title, "bold"), *lines))
        if self._stats.recommendations:
            self._console.print(Group(Text(), Text("What next", "bold")))
        for recommendation in self._stats.recommendations:
            self._console.print(self._build_text(recommendation.reason))
            # `soft_wrap` inserts no line breaks, so that the command can be copied.
            self._console.print(
                self._build_text(f"  {self._format_command(recommendation)}", "cyan"),
                soft_wrap=True,
            )

    def _render_summary(self) -> Iterator[Text]:
        stats, total = self._stats, self._stats.total
        if total.answered_count:
            yield Text(
                f"Seen {total.seen_count:,} "
                f"of {pluralize_count(total.question_count, 'question')}; "
                f"mastered {total.mastered_count:,}.",
                "bold",
            )
            streak = f" Streak: {stats.streak_days:,} days." if stats.streak_days > 1 else ""
            accuracy = format_accuracy(total.correct_count, total.answered_count)
            yield Text(
                f"{pluralize_count(total.answered_count, 'answer')}, {accuracy} right.{streak}"
            )
        else:
            yield Text(
                f"No answers yet. {pluralize_count(total.question_count, 'question')} to go.",
                "bold",
            )
        if stats.workload:
            yield Text(str(stats.workload))
        if stats.flagged_count:
            yield Text(f"Hidden by a flag: {stats.flagged_count:,} (see mlquiz flags).")

    def _render_topics(self) -> Iterator[Text]:
        unstarted = [row for row in self._stats.topics if not row.seen_count]
        started = [row for row in self._stats.topics if row.seen_count]
        if started:
            yield self._render_legend("mastered", "seen", "not seen")
            yield from self._render_bars(
                [
                    (
                        row.topic,
                        (
                            row.mastered_count,
                            row.seen_count - row.mastered_count,
                            row.question_count - row.seen_count,
                        ),
                        f"{row.seen_count}/{row.question_count} seen\t"
                        f"{format_accuracy(row.correct_count, row.answered_count)} right",
                    )
                    for row in started
                ]
            )
        if unstarted:
            names = ", ".join(row.topic for row in unstarted[:_MAX_UNSTARTED_TOPIC_COUNT])
            omitted_count = len(unstarted) - _MAX_UNSTARTED_TOPIC_COUNT
            suffix = f" and {omitted_count:,} more" if omitted_count > 0 else ""
            yield self._build_text(f"Not started: {names}{suffix}.")

    def _render_last_week(self) -> Iterator[Text]:
        counts_by_day = {counts.label: counts for counts in self._stats.days}
        days = [self._stats.today - timedelta(days=days_ago) for days_ago in range(6, -1, -1)]
        rows: list[BarRow] = [
            (
                self._format_day(day),
                (counts.correct_count, counts.answered_count - counts.correct_count),
                f"{counts.correct_count} of {counts.answered_count}",
            )
            for day in days
            if (counts := counts_by_day.get(day.isoformat()))
        ]
        if rows:
            yield self._render_legend("right at first try", "wrong")
            yield from self._render_bars(rows, is_proportional=True)

    def _render_trend(self) -> Iterator[RenderableType]:
        points = _merge_days(self._stats.days)
        if len(points) < 3:
            return
        today = self._stats.today
        days = tuple(float((date.fromisoformat(point.label) - today).days) for point in points)
        rates = tuple(
            float(round(100 * point.correct_count / point.answered_count)) for point in points
        )
        yield Chart(Plot("days from today", days, (("% right at first try", rates),)))

    def _render_forecast(self) -> Iterator[Text]:
        if self._stats.workload:  # The exam plan ignores due dates.
            return
        rows: list[BarRow] = [
            (
                self._format_day(self._stats.today + timedelta(days=days_ahead)),
                (count,),
                f"{count:,}",
            )
            for days_ahead, count in enumerate(self._stats.forecast)
            if count
        ]
        if rows:
            yield from self._render_bars(rows, is_proportional=True)
        elif self._stats.total.seen_count:
            yield Text("Nothing in the next 7 days.")

    def _render_calibration(self) -> Iterator[Text]:
        calibration = self._stats.calibration
        if all(counts.label == "not marked" for counts in calibration):
            if calibration:
                yield Text("Mark guesses with ? to see how well you judge yourself.", "dim")
            return
        yield from self._render_bars(
            [
                (
                    counts.label,
                    (counts.correct_count, 0, counts.answered_count - counts.correct_count),
                    format_accuracy(counts.correct_count, counts.answered_count),
                )
                for counts in calibration
            ]
        )
        if any(counts.label.startswith("confidence") for counts in calibration):
            yield Text("Confidence 2 pays if you are over 67% sure, and 3 over 80%.", "dim")

    def _render_exams(self) -> Iterator[Text]:
        yield from self._render_bars(
            [
                (
                    exam.day,
                    (max(0, exam.score), 0, exam.max_score - max(0, exam.score)),
                    f"{format_score(exam.score)}/{format_score(exam.max_score)}"
                    f"\t{exam.scoring_scheme}\t{max(1, round(exam.seconds / 60)):,} min",
                )
                for exam in self._stats.exams[-_MAX_EXAM_COUNT:]
            ]
        )

    def _render_bars(self, rows: Sequence[BarRow], is_proportional: bool = False) -> Iterator[Text]:
        """Render a bar per row, with tab-separated values in columns after it.

        If the console is too narrow, each label is on the line above its bar.
        """
        if not rows:
            return
        labels = [self._build_text(label) for label, _, _ in rows]
        value_texts = _align_columns([self._build_text(row[2]).plain.split("\t") for row in rows])
        label_width = max(label.cell_len for label in labels) + 1
        available_width = self._console.width - max(map(len, value_texts)) - 1
        is_stacked = available_width - label_width < _MIN_BAR_WIDTH
        width = max(1, min(_MAX_BAR_WIDTH, available_width - (2 if is_stacked else label_width)))
        max_total = max(sum(segments) for _, segments, _ in rows)
        for label, (_, segments, _), value_text in zip(labels, rows, value_texts, strict=True):
            if is_stacked:
                yield label
                label = Text("  ")
            else:
                label.pad_right(label_width - label.cell_len)
            length = max(1, round(width * sum(segments) / max_total)) if is_proportional else width
            yield Text.assemble(
                label, self._render_bar(segments, length), " " * (width - length + 1), value_text
            )

    def _render_bar(self, segments: Sequence[float], length: int) -> Text:
        offsets = [
            round(length * offset / sum(segments)) for offset in accumulate(segments, initial=0)
        ]
        sizes = [right - left for left, right in pairwise(offsets)]
        for index, segment in enumerate(segments):
            # Give each nonzero segment at least one cell.
            if segment and not sizes[index] and max(sizes) > 1:
                sizes[sizes.index(max(sizes))] -= 1
                sizes[index] = 1
        return Text.assemble(
            *((self._bar_glyphs[index] * size, _STYLES[index]) for index, size in enumerate(sizes))
        )

    def _render_legend(self, *names: str) -> Text:
        return Text("  ").join(
            Text.assemble((self._bar_glyphs[index], _STYLES[index]), (f" {name}", "dim"))
            for index, name in enumerate(names)
        )

    def _format_day(self, day: date) -> str:
        return "Today" if day == self._stats.today else f"{day:%a} {day.day}"

    def _build_text(self, text: str, style: str = "") -> Text:
        return Text(sanitize_text(text, self._console.encoding), style)


def _align_columns(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=False)]
    return ["  ".join(map(str.rjust, row, widths, strict=False)) for row in rows]


def _merge_days(days: Sequence[AccuracyCount]) -> list[AccuracyCount]:
    """Merge consecutive `days`, latest first, until each point has the minimum sample size."""
    min_sample_size = max(
        _MIN_SAMPLE_SIZE, sum(day.answered_count for day in days) // _MAX_POINT_COUNT
    )
    points: list[AccuracyCount] = []
    label, correct_count, answered_count = "", 0, 0
    for day in reversed(days):
        label, correct_count, answered_count = (
            label or day.label,
            correct_count + day.correct_count,
            answered_count + day.answered_count,
        )
        if answered_count >= min_sample_size:
            points.append(AccuracyCount(label, correct_count, answered_count))
            label, correct_count, answered_count = "", 0, 0
    return points[::-1]
