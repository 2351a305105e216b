"""An exam's overview while it is in progress, and its result."""

from collections import defaultdict
from datetime import timedelta
from fractions import Fraction

from rich.cells import cell_len
from rich.console import Group, RenderableType

from mlquiz.content.wording import format_marks, format_part_label, format_score, pluralize_count
from mlquiz.sessions.exam import ExamAttempt, PartAddress
from mlquiz.sessions.scoring import (
    ExamResult,
    ScoredItem,
    ScoringScheme,
    describe_self_marked,
    format_score_ratio,
)
from mlquiz.terminal.page import format_duration
from mlquiz.terminal.rendering.renderables import (
    ACCENT,
    BLANK,
    MUTED,
    SUCCESS,
    WARNING,
    HangingIndent,
    SafeText,
    TitleRule,
    add_spacing,
    render_heading,
    render_markdown,
)
lazy from mlquiz.content.plain import render_plain_text
lazy from mlquiz.terminal.views.feedback import render_review
lazy from mlquiz.terminal.views.summary import TopicScoreChart

_MAX_SUMMARY_LENGTH = 14
_MAX_TITLE_WIDTH = 44


def render_cover(exam: ExamAttempt) -> list[RenderableType]:
    """Return the instructions, and the size of each section."""
    marks: defaultdict[str, list[Fraction]] = defaultdict(list)
    for title, variant in zip(exam.section_titles, exam.variants, strict=True):
        marks[title].append(variant.max_score)
    total = ("Total", [variant.max_score for variant in exam.variants])
    rows = [
        (title, pluralize_count(len(values), "question"), format_marks(sum(values)))
        for title, values in (*marks.items(), total)
    ]
    instructions = render_markdown(exam.instructions) if exam.instructions else None
    return add_spacing(instructions, _render_table(rows))[1:]


def render_section_line(exam: ExamAttempt, index: int) -> list[RenderableType]:
    """Return what precedes question `index` in an exam with sections."""
    if not (title := exam.section_titles[index]):
        return []
    details = f"  Question {index + 1}, {format_marks(exam.variants[index].max_score)}"
    return [SafeText((title, "bold"), (details, MUTED)), BLANK]


def render_overview(exam: ExamAttempt) -> list[RenderableType]:
    """Return a row for each part, under the title of its section."""
    summaries = {address: _summarize_part(exam, address) for address in exam.part_labels}
    number_width = len(str(len(exam.variants)))
    labels = {
        address: " " * (number_width - len(str(address.question_index + 1))) + label
        for address, label in exam.part_labels.items()
    }
    label_width, summary_width = (max(map(len, texts.values())) for texts in (labels, summaries))
    rows: list[RenderableType] = []
    previous_title = ""
    for address, summary in summaries.items():
        index, part_index = address
        if (title := exam.section_titles[index]) != previous_title:
            rows.append(render_heading(previous_title := title))
        style = WARNING if exam.get_value(address) is None else "bold"
        prefix = SafeText(
            (labels[address].ljust(label_width), ACCENT),
            (" ! " if index in exam.flagged else "   ", f"bold {WARNING}"),
            (summary.ljust(summary_width + 2), style),
        )
        prompt = render_plain_text(exam.variants[index].parts[part_index].prompt)
        rows.append(HangingIndent(prefix, SafeText((prompt, MUTED), one_line=True)))
    return rows + add_spacing(render_markdown(exam.instructions) if exam.instructions else None)


def _summarize_part(exam: ExamAttempt, address: PartAddress) -> str:
    if (value := exam.get_value(address)) is None:
        return "unanswered"
    part = exam.variants[address.question_index].parts[address.part_index]
    return part.interaction.summarize_response(value)[:_MAX_SUMMARY_LENGTH]


def _render_table(rows: list[tuple[str, str, str]]) -> Group:
    """Each row is a title, a right-aligned value and a note."""
    title_width = min(max(cell_len(title) for title, _, _ in rows), _MAX_TITLE_WIDTH)
    value_width = max(len(value) for _, value, _ in rows)
    return Group(
        *(
            SafeText(
                (title + " " * (title_width - cell_len(title)), "bold"),
                f"  {value:>{value_width}}  {note}".rstrip(),
            )
            for title, value, note in rows
        )
    )


def render_completion_status(exam: ExamAttempt) -> SafeText:
    flagged = f" {len(exam.flagged)} flagged (!)." if exam.flagged else ""
    if exam.unanswered:
        noun = " parts" if len(exam.part_labels) > len(exam.variants) else ""
        message = f"{len(exam.blank_parts)} of {len(exam.part_labels)}{noun} unanswered.{flagged}"
        return SafeText((message, f"bold {WARNING}"))
    return SafeText(("Every question is answered.", SUCCESS), (flagged, WARNING))


def describe_rules(exam: ExamAttempt) -> str:
    seconds = exam.allowed_seconds
    limit = f" in {format_duration(seconds)}" if seconds else ", with no time limit"
    rule = exam.scheme.describe_rule(exam.variants)
    return f"{pluralize_count(len(exam.variants), 'question')}{limit}. {rule}"


def describe_deadline(exam: ExamAttempt) -> str:
    """For the editor, which covers the clock."""
    if exam.allowed_seconds is None:
        return ""
    deadline = exam.started_at + timedelta(seconds=exam.allowed_seconds)
    return f"The exam ends at {deadline:%H:%M:%S}. Your last save before then is graded."


def render_result(result: ExamResult) -> list[RenderableType]:
    self_marked = describe_self_marked(result.sum_self_marked(result.items))
    score = SafeText(
        (f"Score: {format_score_ratio(result.score, result.max_score)}", ACCENT),
        f" ({result.score / result.max_score:.0%})",
        f", including {self_marked}" if self_marked else "",
    )
    counts = SafeText(f"{result.describe_counts()}, in {format_duration(result.seconds)}.")
    heading = render_heading("Time is up." if result.is_timed_out else "Handed in.")
    title = [TitleRule(result.title)] if result.title else []
    renderables: list[RenderableType] = [BLANK, *title, heading, score, counts]
    if result.scheme is not ScoringScheme.PLAIN:
        renderables.append(SafeText((result.scoring_rule, MUTED)))
    sections = _render_section_scores(result)
    renderables += add_spacing(sections, TopicScoreChart(result.topic_scores))
    if not result.items_to_review:
        return renderables + add_spacing(SafeText(("✓ No mistakes to review.", SUCCESS)))
    review_count = pluralize_count(len(result.items_to_review), "question")
    renderables += add_spacing(render_heading(f"Review: {review_count} to go over"))
    for item in result.items_to_review:
        renderables += _render_item(item, result)
    # The score is repeated, since a long review scrolls it off the screen.
    rule = TitleRule("Time is up" * result.is_timed_out)
    table: list[RenderableType] = [sections, BLANK] if sections else []
    return [*renderables, BLANK, rule, *table, score, counts]


def _render_section_scores(result: ExamResult) -> Group | None:
    rows = [
        (
            section.title,
            format_score_ratio(section.score, section.max_score),
            describe_self_marked(section.self_marked),
        )
        for section in result.section_scores
    ]
    total = ("Total", format_score_ratio(result.score, result.max_score), "")
    return _render_table([*rows, total]) if rows else None


def _render_item(item: ScoredItem, result: ExamResult) -> list[RenderableType]:
    variant, confidence = item.graded.variant, item.graded.response.confidence
    labels = [f"Question {item.number}", item.section or variant.topic, variant.id]
    labels += [f"confidence {confidence}"] if confidence else []
    if result.scheme is not ScoringScheme.PLAIN or item.max_score != 1 or item.is_partly_correct:
        labels.append(f"marks {format_score(item.score)} of {format_score(item.max_score)}")
    labels += ["flagged"] if item.is_flagged else []
    is_plain = result.scheme is ScoringScheme.PLAIN
    heading: list[RenderableType] = [BLANK, TitleRule("  ".join(labels))]
    if len(variant.parts) > 1 and not is_plain:  # `render_review` knows only plain scores.
        scores = (
            f"{format_part_label(index)} {format_score_ratio(part.score, part.max_score)}"
            for index, part in enumerate(result.scheme.score_parts(item.graded))
        )
        heading.append(SafeText(("  ".join(scores), MUTED)))
    return [*heading, BLANK, *render_review(item.graded, shows_scores=is_plain)[0]]


def render_paused_notice(exam: ExamAttempt) -> SafeText:
    if exam.is_closed:
        left_count = sum(point.is_awarded is None for point in exam.rubric_points)
        points = pluralize_count(left_count, "rubric point")
        return SafeText(
            (f"The exam is handed in, with {points} left to mark.", "bold"),
            "\nCarry on with `mlquiz exam --resume`.",
        )
    count, seconds = len(exam.variants), exam.remaining_seconds
    clock = "" if seconds is None else f" The clock runs on, with {format_duration(seconds)} left."
    return SafeText(
        (f"The exam is saved, with {count - len(exam.unanswered)} of {count} answered.", "bold"),
        f"{clock}\nCarry on with `mlquiz exam --resume`.",
    )
