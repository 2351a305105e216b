"""An exam attempt. Each step is saved before it takes effect, so it can always be resumed."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from mlquiz.bank.metadata import QuestionMetadata
from mlquiz.content.wording import format_part_label
from mlquiz.errors import MlquizError
from mlquiz.execution.requests import Executor, Runtime
from mlquiz.history import exam_schema_v2, schema_v2
from mlquiz.history.events import Event, ExamSubmittedEvent, generate_event_id
from mlquiz.history.exam_records import (
    ExamClosure,
    ExamDefinition,
    ExamQuestion,
    ExamState,
    ReportTarget,
    SavedResponse,
)
from mlquiz.history.schema_v2 import format_json
from mlquiz.interactions.base import GradingContext
from mlquiz.interactions.self_assessed import SelfAssessedInteraction, SelfAssessment
from mlquiz.questions.response import Response, build_blank_response, grade_variant
from mlquiz.scheduling.key_changes import VariantLoader
from mlquiz.scheduling.learner_state import LearnerState, get_event_time
from mlquiz.scheduling.queues import SESSION_LENGTH
from mlquiz.sessions.sampling import sample_exam_questions
from mlquiz.sessions.scoring import ExamResult, ScoredItem, ScoringScheme
lazy from mlquiz.sessions.recording import build_answer_event

type ExecutorFactory = Callable[[Runtime], Executor]


class ExamSettings(NamedTuple):
    scheme: ScoringScheme = ScoringScheme.PLAIN
    is_timed: bool = False  # Derives a time limit from the questions, if `minutes` is None.
    minutes: float | None = None
    report: ReportTarget | None = None
    title: str = ""
    instructions: str = ""


class PartAddress(NamedTuple):
    question_index: int
    part_index: int


class RubricPoint(NamedTuple):
    """One rubric point of a written response, which the learner awards or withholds."""

    address: PartAddress
    point_index: int
    interaction: SelfAssessedInteraction
    value: SelfAssessment

    @property
    def is_awarded(self) -> bool | None:
        """None until it is marked."""
        awarded = self.value.awarded_points
        return awarded[self.point_index] if self.point_index < len(awarded) else None


class ExamAttempt:
    def __init__(
        self, learner: LearnerState, attempt_id: str, definition: ExamDefinition, stored_state: str
    ) -> None:
        self._learner, self.id, self._definition = learner, attempt_id, definition
        self._stored_state = stored_state
        self._state = exam_schema_v2.deserialize_exam_state(json.loads(stored_state), definition)
        self._last_step_time = learner.clock()
        self._result: ExamResult | None = None
        self.variants = tuple(question.variant for question in definition.questions)
        self.scheme = ScoringScheme(definition.scoring_scheme)
        self.started_at, self.allowed_seconds = definition.started_at, definition.allowed_seconds
        self.title, self.instructions = definition.title, definition.instructions
        self.section_titles = tuple(question.section for question in definition.questions)
        # Every part by its label, which is "3" or "3(b)", in order.
        self.part_labels = {
            PartAddress(
                index, part_index
            ): f"{index + 1}{format_part_label(part_index) if len(variant.parts) > 1 else ''}"
            for index, variant in enumerate(self.variants)
            for part_index in range(len(variant.parts))
        }

    @property
    def position(self) -> int:
        return self._state.position

    @property
    def flagged(self) -> frozenset[int]:
        return self._state.flagged

    @property
    def report(self) -> ReportTarget | None:
        return self._state.report

    @property
    def unanswered(self) -> list[int]:
        """The indices of the questions that have a blank part."""
        responses = self._state.responses
        return [
            index
            for index in range(len(self.variants))
            if index not in responses or None in responses[index].response.values
        ]

    @property
    def blank_parts(self) -> list[PartAddress]:
        return [address for address in self.part_labels if self.get_value(address) is None]

    @property
    def is_closed(self) -> bool:
        """Whether the responses are final and the clock has stopped, for self-marking."""
        return self._state.closure is not None

    @property
    def rubric_points(self) -> list[RubricPoint]:
        """The points of each written response. A blank one is not marked."""
        points = []
        for address in self.part_labels:
            value = self.get_value(address)
            part = self.variants[address.question_index].parts[address.part_index]
            interaction = part.interaction
            if isinstance(interaction, SelfAssessedInteraction) and isinstance(
                value, SelfAssessment
            ):
                indices = range(len(interaction.marking_points))
                points += [RubricPoint(address, index, interaction, value) for index in indices]
        return points

    @property
    def remaining_seconds(self) -> float | None:
        if self.allowed_seconds is None or self.is_closed:
            return None
        return max(0.0, self.allowed_seconds - self._get_seconds_since(self.started_at))

    @property
    def is_expired(self) -> bool:
        return self.remaining_seconds == 0

    @property
    def has_code_responses(self) -> bool:
        return any(self.variants[index].needs_executor for index in self._state.responses)

    def get_response(self, index: int) -> Response | None:
        saved = self._state.responses.get(index)
        return saved.response if saved else None

    def get_value(self, address: PartAddress) -> object:
        response = self.get_response(address.question_index)
        return response.values[address.part_index] if response else None

    def set_position(self, index: int) -> None:
        self._save_state(self._state._replace(position=max(0, min(index, len(self.variants) - 1))))

    def toggle_flag(self) -> None:
        self._save_state(self._state._replace(flagged=self.flagged ^ {self.position}))

    def set_report(self, report: ReportTarget) -> None:
        self._save_state(self._state._replace(report=report))

    def save_response(self, response: Response | None) -> bool:
        """Set or clear the response at the current position. Return False after the deadline."""
        if self.is_expired or self.is_closed or self._result:
            return False
        self._set_response(response, self._learner.clock())
        return True

    def save_draft_at_deadline(self, response: Response) -> None:
        """Accept a response that was typed before the deadline, but not yet submitted."""
        assert self.allowed_seconds is not None and not self.is_closed
        self._set_response(response, self.started_at + timedelta(seconds=self.allowed_seconds))

    def close_responses(self) -> None:
        """Stop the clock and make the responses final. Call it before showing a model answer."""
        self._save_state(self._state._replace(closure=self._get_closure()))

    def mark_point(self, point: RubricPoint, is_awarded: bool) -> None:
        """`point` is a current item of `rubric_points`, and those before it are marked."""
        assert self.is_closed
        (index, part_index), awarded = point.address, list(point.value.awarded_points)
        awarded[point.point_index : point.point_index + 1] = [is_awarded]
        saved = self._state.responses[index]
        values = list(saved.response.values)
        values[part_index] = point.value._replace(awarded_points=tuple(awarded))
        saved = saved._replace(response=replace(saved.response, values=tuple(values)))
        self._save_state(self._state._replace(responses=self._state.responses | {index: saved}))

    def submit_exam(self, create_executor: ExecutorFactory | None = None) -> ExamResult:
        """`create_executor` is required if `has_code_responses`."""
        if self._result is None:
            assert all(point.is_awarded is not None for point in self.rubric_points)
            result = self._compute_result(create_executor)
            events, cards = self._build_events(result)
            if not self._learner.store.finish_exam_attempt(
                self.id, self._stored_state, events, cards
            ):
                raise _build_conflict_error()
            self._result = result
        return self._result

    def _get_closure(self) -> ExamClosure:
        seconds = self._get_seconds_since(self.started_at)
        if self.allowed_seconds is not None:
            seconds = min(seconds, self.allowed_seconds)
        return self._state.closure or ExamClosure(seconds, self.is_expired)

    def _get_seconds_since(self, start: datetime) -> float:
        return max(0.0, self._learner.clock().timestamp() - start.timestamp())

    def _set_response(self, response: Response | None, answered_at: datetime) -> None:
        responses = dict(self._state.responses)
        responses.pop(self.position, None)
        if response and any(value is not None for value in response.values):
            previous_id = self._learner.get_last_answer_id(self.variants[self.position].uid)
            responses[self.position] = SavedResponse(response, answered_at, previous_id)
        self._save_state(self._state._replace(responses=responses))

    def _save_state(self, state: ExamState) -> None:
        """Also adds the time since the last step to the question that was displayed."""
        if state == self._state:
            return
        if not self.is_closed:
            elapsed = state.seconds.get(self.position, 0) + self._get_seconds_since(
                self._last_step_time
            )
            state = state._replace(seconds=state.seconds | {self.position: elapsed})
        text = format_json(exam_schema_v2.serialize_exam_state(state, self._definition))
        if not self._learner.store.update_exam_attempt(
            self.id, expected_state=self._stored_state, new_state=text
        ):
            raise _build_conflict_error()
        self._state, self._stored_state, self._last_step_time = state, text, self._learner.clock()

    def _compute_result(self, create_executor: ExecutorFactory | None) -> ExamResult:
        # Grading code takes time, which is not the learner's.
        seconds, is_expired = self._get_closure()
        items = []
        for index, variant in enumerate(self.variants):
            response, context = self.get_response(index), GradingContext()
            if response and variant.needs_executor and create_executor:
                context = GradingContext(create_executor(variant.runtime))
            graded = grade_variant(variant, response or build_blank_response(variant), context)
            scores = self.scheme.compute_score(graded), self.scheme.get_max_score(variant)
            is_flagged, section = index in self.flagged, self.section_titles[index]
            items.append(ScoredItem(index + 1, graded, *scores, is_flagged, section))
        return ExamResult(
            self.scheme,
            self.started_at,
            seconds,
            self.allowed_seconds,
            is_expired,
            tuple(items),
            self.title,
            self.instructions,
        )

    def _build_events(self, result: ExamResult) -> tuple[list[Event], dict[str, str]]:
        """Ids derive from the attempt's, so submitting it in two copies of a history merges."""
        events: list[Event] = []
        cards: dict[str, str] = {}
        for index, saved in sorted(self._state.responses.items()):
            question = self._definition.questions[index]
            event, card = build_answer_event(
                result.items[index].graded,
                mode="exam",
                answered_at=saved.answered_at,
                seconds=self._state.seconds.get(index),
                answer_hash=question.answer_hash,
                equivalent_hash=question.equivalent_hash,
                previous_answer_id=saved.previous_answer_id,
            )
            events.append(replace(event, id=f"{self.id}-{index + 1}"))
            cards |= card
        if events:  # An exam with no response is not recorded.
            events.append(
                ExamSubmittedEvent(
                    id=self.id,
                    **get_event_time(self.started_at),
                    scoring_scheme=self.scheme.value,
                    score=result.score,
                    max_score=result.max_score,
                    correct_count=result.correct_count,
                    seconds=round(result.seconds, 1),
                    question_uids=[variant.uid for variant in self.variants],
                )
            )
        return events, cards


def start_exam(
    questions: Sequence[QuestionMetadata],
    load_variant: VariantLoader,
    learner: LearnerState,
    rng: Random,
    count: int | None = None,
    scheme: ScoringScheme = ScoringScheme.PLAIN,
    is_timed: bool = False,
    minutes: float | None = None,
    report: ReportTarget | None = None,
    includes_self_assessed: bool = False,
) -> ExamAttempt:
    """Start an exam on a random sample of `questions`."""
    sample = sample_exam_questions(questions, count or SESSION_LENGTH, rng, includes_self_assessed)
    if not sample:
        raise MlquizError(
            "only self-graded questions match, and a random exam leaves those out",
            "Add `--type open` to mark them yourself after handing in, or widen the selection.",
        )
    settings = ExamSettings(scheme, is_timed, minutes, report)
    return create_exam([("", sample)], load_variant, learner, rng, settings)


def create_exam(
    sections: Sequence[tuple[str, Sequence[QuestionMetadata]]],
    load_variant: VariantLoader,
    learner: LearnerState,
    rng: Random,
    settings: ExamSettings,
) -> ExamAttempt:
    """Start an exam on `sections`, each of which is a title and its questions in order."""
    scheme, is_timed, minutes, report, title, instructions = settings
    exam_questions, default_seconds = [], 0.0
    for section, questions in sections:
        for question in questions:
            variant = load_variant(question, rng.randrange(question.variant_count))
            equivalent_hash = learner.get_equivalent_hash(question, load_variant)
            variant = variant.remove_steps().shuffle_options(rng)
            exam_questions.append(
                ExamQuestion(variant, question.answer_hash, equivalent_hash, section)
            )
            default_seconds += question.exam_seconds
    allowed = default_seconds if is_timed else None
    if minutes is not None:
        allowed = minutes * 60
    definition = ExamDefinition(
        tuple(exam_questions), scheme.value, learner.clock(), allowed, title, instructions
    )
    state = ExamState(position=0, flagged=frozenset(), responses={}, seconds={}, report=report)
    attempt_id = generate_event_id()
    stored_state = format_json(exam_schema_v2.serialize_exam_state(state, definition))
    stored_definition = format_json(exam_schema_v2.serialize_exam_definition(definition))
    learner.store.create_exam_attempt(attempt_id, stored_definition, stored_state)
    return ExamAttempt(learner, attempt_id, definition, stored_state)


def load_unfinished_exams(learner: LearnerState) -> list[ExamAttempt]:
    """Return the newest first."""
    try:
        return [
            ExamAttempt(
                learner,
                attempt_id,
                exam_schema_v2.deserialize_exam_definition(json.loads(text)),
                state,
            )
            for attempt_id, text, state in learner.store.get_exam_attempts()
        ]
    except schema_v2.DECODING_ERRORS:
        detail = "an unfinished exam cannot be read"
        raise learner.store.database.build_corruption_error(detail) from None


def _build_conflict_error() -> MlquizError:
    return MlquizError(
        "this exam has been resumed or handed in from another terminal",
        "Continue there, or run `mlquiz exam --resume`.",
    )
