"""The last phase of an exam: the learner marks each written response against its rubric."""

from contextlib import suppress

from rich.console import RenderableType

from mlquiz.content.blocks import MarkdownText, PlainText, Tone
from mlquiz.content.wording import format_marks, pluralize_count
from mlquiz.interactions.base import ResponseFormatError
from mlquiz.interactions.input_spec import InputSpec
from mlquiz.interactions.self_assessed import parse_assessment
from mlquiz.sessions.exam import ExamAttempt, RubricPoint
from mlquiz.terminal.controllers import viewer
from mlquiz.terminal.inputs import actions
from mlquiz.terminal.page import Frontend, Header, Page
from mlquiz.terminal.rendering.blocks import render_blocks
from mlquiz.terminal.rendering.renderables import MUTED, SafeText
from mlquiz.terminal.views.exam import render_section_line
from mlquiz.terminal.views.question import render_question

_POINT_INPUT = InputSpec(
    "Does your answer earn this point?",
    "y if it does, n if not",
    legend=(("y", "yes"), ("n", "no")),
    instant_keys=("y", "n"),
)


class SelfMarkingController:
    def __init__(self, exam: ExamAttempt, frontend: Frontend) -> None:
        self._exam, self._frontend = exam, frontend

    def run_marking(self) -> bool:
        """Return True once every point is marked, and False if the marking is paused."""
        points = self._exam.rubric_points
        unmarked = [index for index, point in enumerate(points) if point.is_awarded is None]
        if not unmarked:
            return True
        is_timed_out = self._exam.is_expired
        self._exam.close_responses()
        try:
            return self._show_introduction(is_timed_out) and self._mark_points(unmarked[0])
        except EOFError:
            return False

    def _show_introduction(self, is_timed_out: bool) -> bool:
        """The full screen waits, so that keys typed across the deadline award no point."""
        response_count = len({point.address for point in self._exam.rubric_points})
        message = (
            f"{'Time is up. ' * is_timed_out}Your answers are final, and the clock has stopped. "
            f"Mark your {pluralize_count(response_count, 'written answer')} against the rubric, "
            "one point at a time."
        )
        page = Page(
            Header(self._exam.title or "Self-marking"),
            [SafeText(message)],
            actions=(actions.PROCEED, actions.PAUSE_MARKING._replace(keys=("c-d",))),
        )
        if not self._frontend.is_full_screen:
            self._frontend.show_page(page)
            return True
        return self._frontend.read_input(page).action is actions.PROCEED

    def _mark_points(self, index: int) -> bool:
        """Start at item `index` of `rubric_points`. Return False if the learner pauses."""
        displayed_address = None
        while index < len(points := self._exam.rubric_points):
            point = points[index]
            page = self._build_page(points, index, point.address == displayed_address)
            displayed_address = point.address
            while True:
                action, text, _ = self._frontend.read_input(page)
                if action is actions.PAUSE_MARKING:
                    return False
                if action is actions.PREVIOUS_POINT:
                    index = max(0, index - 1)
                    break
                if action is actions.VIEW:
                    variant = self._exam.variants[point.address.question_index]
                    self._frontend.show_notice(viewer.open_viewer(variant, None))
                    continue
                with suppress(ResponseFormatError):
                    self._exam.mark_point(point, parse_assessment(text.strip()))
                    index += 1
                    break
        return True

    def _build_page(self, points: list[RubricPoint], index: int, is_continuation: bool) -> Page:
        exam, point = self._exam, points[index]
        question_index, part_index = point.address
        variant, rubric = exam.variants[question_index], point.interaction.marking_points
        blocks = (
            MarkdownText(point.interaction.model_answer, "Model answer"),
            PlainText((("Your answer: ", Tone.STRONG), (point.value.text, Tone.PLAIN))),
        )
        body: list[RenderableType] = [
            *render_section_line(exam, question_index),
            *render_question(variant, part_index, blocks),
        ]
        marks = format_marks(variant.parts[part_index].max_score / len(rubric))
        title = f"Point {point.point_index + 1} of {len(rubric)} ({marks})"
        point_body = render_blocks([MarkdownText(rubric[point.point_index], title)], variant.images)
        previous_mark = f"You marked it {'yes' if point.is_awarded else 'no'}."
        return Page(
            Header(
                f"Self-marking: question {exam.part_labels[point.address]}",
                f"{index + 1}/{len(points)}",
                completed_fraction=index / len(points),
            ),
            [*body, *point_body],
            _POINT_INPUT,
            (
                actions.PREVIOUS_POINT,
                *viewer.get_viewer_actions(variant, None),
                actions.PAUSE_MARKING,
                actions.HELP,
            ),
            # Line mode prints the question once. The full screen always scrolls to the point.
            focus_index=len(body) if is_continuation or self._frontend.is_full_screen else 0,
            status=None if point.is_awarded is None else SafeText((previous_mark, MUTED)),
            images=variant.images,
        )
