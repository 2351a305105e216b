"""The header and the status line of an exam in progress."""

from mlquiz.sessions.exam import ExamAttempt, PartAddress
from mlquiz.terminal.inputs.commands import COMMAND_PREFIX
from mlquiz.terminal.page import (
    Header,
    QuestionStatus,
)
from mlquiz.terminal.rendering.renderables import ACCENT, MUTED, WARNING, SafeText, TextSpan

_MAX_SUMMARY_LENGTH = 60


def build_exam_header(exam: ExamAttempt) -> Header:
    count, unanswered = len(exam.variants), set(exam.unanswered)
    return Header(
        exam.title or exam.variants[exam.position].topic,
        f"{exam.position + 1}/{count}",
        completed_fraction=1 - len(unanswered) / count,
        get_remaining_seconds=lambda: exam.remaining_seconds,
        statuses=tuple(
            QuestionStatus(index not in unanswered, index in exam.flagged, index == exam.position)
            for index in range(count)
        ),
    )


def render_part_status(
    exam: ExamAttempt, address: PartAddress, is_full_screen: bool, is_final_prompt: bool
) -> SafeText | None:
    """`is_final_prompt` means that no unanswered question follows `address`."""
    spans: list[TextSpan] = [("! Flagged. ", WARNING)] if exam.position in exam.flagged else []
    response, value = exam.get_response(address.question_index), exam.get_value(address)
    interaction = exam.variants[address.question_index].parts[address.part_index].interaction
    if response and value is not None:
        notes = ", a guess" * response.is_guess
        notes += f", confidence {response.confidence}" if response.confidence else ""
        summary = interaction.summarize_response(value)
        if len(summary) > _MAX_SUMMARY_LENGTH and is_full_screen:
            summary = f"{summary[:_MAX_SUMMARY_LENGTH]}..."
        spans += [("Your answer: ", MUTED), (summary, ACCENT), (notes, MUTED)]
    if is_final_prompt and not is_full_screen:
        separator = "" if value is None else ". "
        spans.append((f"{separator}This is the last: answering hands in.", MUTED))
        if labels := [exam.part_labels[blank] for blank in exam.blank_parts if blank < address]:
            prefix = COMMAND_PREFIX * interaction.get_input_spec().needs_command_prefix
            warning = f" Unanswered: {', '.join(labels)}. `{prefix}go NUMBER` goes back."
            spans.append((warning, WARNING))
    return SafeText(*spans) if spans else None
