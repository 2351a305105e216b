"""A learner's review states, flags and exam date, replayed from the event log."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import NamedTuple, TypedDict

from mlquiz.bank.metadata import QuestionMetadata
from mlquiz.history.events import AnswerEvent, BaseEvent, ExamDateEvent, FlagEvent, UndoEvent
from mlquiz.history.store import LOG_START, EventStore, LogCursor
from mlquiz.scheduling.answer_order import MIN_INTERVAL_SECONDS, get_latest_valid_day, sort_answers
from mlquiz.scheduling.key_changes import VariantLoader, find_equivalent_hash
from mlquiz.scheduling.review_state import UNKNOWN_LAPSE_DAY, ReviewState, apply_answer
from mlquiz.scheduling.study_day import Clock, get_study_day


class Snapshot(NamedTuple):
    """The review states at one position in the log. It is only a cache."""

    cursor: LogCursor
    review_states: dict[str, ReviewState]
    day: date
    # Questions with an answer dated after `day`. Their state depends on the current date.
    future_dated_uids: frozenset[str]


class EventTime(TypedDict):
    timestamp: float
    day: str


def get_event_time(time: datetime) -> EventTime:
    return EventTime(timestamp=time.timestamp(), day=get_study_day(time).isoformat())


class LearnerState:
    def __init__(self, store: EventStore, clock: Clock, snapshot: Snapshot | None = None) -> None:
        self.store = store
        self.clock = clock
        self._snapshot = snapshot if snapshot and store.has_cursor(snapshot.cursor) else None

    @property
    def today(self) -> date:
        return get_study_day(self.clock())

    def update_snapshot(self) -> Snapshot:
        """Apply the events that this or another process has appended since the last call."""
        # An update that Ctrl-C interrupts must not leave half-updated states to be reused.
        previous, self._snapshot, today = self._snapshot, None, self.today
        if previous is None or previous.day > today:
            previous = Snapshot(LOG_START, {}, today, frozenset())
        cursor, states = previous.cursor, previous.review_states
        future_dated = set(previous.future_dated_uids)
        uids_to_replay = set(future_dated) if previous.day != today else set()
        undone_ids = {undo.answer_id for undo in self.store.get_events(UndoEvent)}
        latest_day = get_latest_valid_day(today)
        for cursor, event in self.store.iter_events(previous.cursor):  # noqa: B007
            if isinstance(event, UndoEvent):
                uids_to_replay.add(event.uid)
            elif isinstance(event, AnswerEvent) and event.uid not in uids_to_replay:
                state = states.get(event.uid)
                is_in_order = not state or event.timestamp > state.timestamp + MIN_INTERVAL_SECONDS
                if event.day > latest_day:
                    future_dated.add(event.uid)
                if is_in_order and event.id not in undone_ids and event.uid not in future_dated:
                    states[event.uid] = self._apply_answer(state, event)
                else:
                    uids_to_replay.add(event.uid)
        for uid in uids_to_replay:
            answers = self.get_answers(uid, cursor)
            states.pop(uid, None)
            future_dated.discard(uid)
            if answers:
                states[uid] = self._replay_answers(answers, today)
            if any(answer.day > latest_day for answer in answers):
                future_dated.add(uid)
        self._snapshot = Snapshot(cursor, states, today, frozenset(future_dated))
        return self._snapshot

    def _replay_answers(self, answers: Sequence[AnswerEvent], today: date) -> ReviewState:
        """An answer dated in the future counts on the day of an adjacent one, and stays due."""
        state, latest_day = None, get_latest_valid_day(today)
        valid_days = (answer.day for answer in answers if answer.day <= latest_day)
        day = next(valid_days, today.isoformat())
        for answer in answers:
            day = answer.day if answer.day <= latest_day else day
            state = self._apply_answer(state, replace(answer, day=day))
        assert state
        if answers[-1].day > latest_day:
            due_day = min(state.due_day, today.toordinal())
            return state._replace(due_day=due_day, lapse_day=UNKNOWN_LAPSE_DAY)
        return state

    def _apply_answer(self, state: ReviewState | None, answer: AnswerEvent) -> ReviewState:
        try:
            return apply_answer(state, answer)
        except ValueError, TypeError, OverflowError:
            detail = f"the answer {answer.id} cannot be read"
            raise self.store.database.build_corruption_error(detail) from None

    def get_review_states(self) -> dict[str, ReviewState]:
        """Return the state of each question that has been answered, by uid."""
        return self.update_snapshot().review_states

    def get_answers(self, uid: str, until: LogCursor | None = None) -> list[AnswerEvent]:
        """Return the answers that have not been undone, in the order in which they were given."""
        return self._load_sorted_answers(uid, self.today, until)

    def _load_sorted_answers(
        self, uid: str, today: date, until: LogCursor | None = None
    ) -> list[AnswerEvent]:
        answers, undone_ids = self.store.get_answers(uid, until)
        return [answer for answer in sort_answers(answers, today) if answer.id not in undone_ids]

    def get_last_answer_id(self, uid: str) -> str:
        """Return the id that a new answer names as previous, or "" if there is none.

        Future dates count as valid, so that such an answer stays overridden once its date arrives.
        """
        answers = self._load_sorted_answers(uid, date.max - timedelta(days=1))
        return answers[-1].id if answers else ""

    def get_equivalent_hash(self, question: QuestionMetadata, load_variant: VariantLoader) -> str:
        """Return the last answer's hash if the key has since been only reworded, or else ""."""
        return find_equivalent_hash(
            question, self.get_answers(question.uid), self.store, load_variant
        )

    def undo_answer(self, answer: AnswerEvent) -> None:
        undo = UndoEvent(**get_event_time(self.clock()), uid=answer.uid, answer_id=answer.id)
        self.store.add_events([undo], description="the undo")

    def get_flags(self) -> dict[str, FlagEvent]:
        """Return the flags that have not been cleared, by uid."""
        latest = {flag.uid: flag for flag in self.store.get_events(FlagEvent)}
        return {uid: flag for uid, flag in latest.items() if flag.is_hidden}

    def set_flag(self, uid: str, is_hidden: bool, note: str = "") -> None:
        time = self._get_time_after(self.store.get_events(FlagEvent))
        flag = FlagEvent(**time, uid=uid, is_hidden=is_hidden, note=note)
        self.store.add_events([flag], description="the flag")

    @property
    def exam_date(self) -> date | None:
        """None if no date is set, or if it has passed."""
        events = self.store.get_events(ExamDateEvent)
        if not events or not events[-1].date:
            return None
        day = date.fromisoformat(events[-1].date)
        return day if day >= self.today else None

    def set_exam_date(self, day: date | None) -> None:
        if day != self.exam_date:
            time = self._get_time_after(self.store.get_events(ExamDateEvent))
            event = ExamDateEvent(**time, date=day.isoformat() if day else None)
            self.store.add_events([event], description="the exam date")

    def _get_time_after(self, events: Sequence[BaseEvent]) -> EventTime:
        """Return a time later than all `events`, even if they came from a fast clock."""
        time = get_event_time(self.clock())
        if events:
            time["timestamp"] = max(time["timestamp"], events[-1].timestamp + 0.001)
        return time
