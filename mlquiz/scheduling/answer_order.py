"""Orders the answers to one question as they were given, even if a clock was wrong."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise

from mlquiz.history.events import AnswerEvent

MIN_INTERVAL_SECONDS = 1e-6


def get_latest_valid_day(today: date) -> str:
    """An answer with a later `day` had a fast clock. Another time zone may be one day ahead."""
    return (today + timedelta(days=1)).isoformat()


def sort_answers(answers: Sequence[AnswerEvent], today: date) -> list[AnswerEvent]:
    """Sort `answers`, which are in log order, and return copies with corrected timestamps.

    An answer follows the one that it names as previous. Answers with no such relation, from two
    machines, are ordered by timestamp; one dated in the future goes as early as it can.
    """
    latest_day = get_latest_valid_day(today)
    by_id = {answer.id: answer for answer in answers}
    previous = {answer.id: by_id.get(answer.previous_answer_id or "") for answer in answers}
    # Version 1 named no previous answer, so the log order replaces an invalid timestamp.
    unlinked = (answer for answer in answers if answer.previous_answer_id is None)
    for earlier, answer in pairwise(unlinked):
        if max(earlier.day, answer.day) > latest_day:
            previous[answer.id] = earlier
    timestamps: dict[str, float] = {}
    for answer in answers:
        chain: dict[str, AnswerEvent] = {}
        link: AnswerEvent | None = answer
        while link and link.id not in timestamps and link.id not in chain:
            chain[link.id], link = link, previous[link.id]
        timestamp = timestamps.get(link.id, 0.0) if link else 0.0
        for member in reversed(chain.values()):
            recorded = member.timestamp if member.day <= latest_day else 0.0
            timestamp = timestamps[member.id] = max(recorded, timestamp + MIN_INTERVAL_SECONDS)
    corrected = (replace(answer, timestamp=timestamps[answer.id]) for answer in answers)
    return sorted(corrected, key=lambda answer: answer.timestamp)
