"""The only module that reads the system clock."""

from datetime import datetime


def get_current_time() -> datetime:
    """Return the wall-clock time, which advances during system sleep, in the local time zone."""
    return datetime.now().astimezone()
