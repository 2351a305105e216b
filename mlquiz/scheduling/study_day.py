"""Maps a time to the study day that it belongs to."""

from collections.abc import Callable
from datetime import date, datetime, timedelta

type Clock = Callable[[], datetime]  # Returns the local time, with its time zone.

ROLLOVER_HOUR = 4  # An answer between midnight and this hour belongs to the previous day.


def get_study_day(time: datetime) -> date:
    return (time - timedelta(hours=ROLLOVER_HOUR)).date()
