"""Formats counts, days and scores for messages."""

from typing import SupportsFloat


def pluralize_count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def format_days_ahead(days: int) -> str:
    return {0: "today", 1: "tomorrow"}.get(days, f"in {days:,} days")


def format_score(score: SupportsFloat) -> str:
    """Round to two decimal places, with no trailing zeros and no negative zero."""
    return f"{round(float(score), 2) + 0.0:.2f}".rstrip("0").rstrip(".")


def format_marks(marks: SupportsFloat) -> str:
    return f"{format_score(marks)} mark{'' if marks == 1 else 's'}"


def format_part_label(part_index: int) -> str:
    """Return (a) to (z), and then a number."""
    return f"({chr(ord('a') + part_index) if part_index < 26 else part_index + 1})"
