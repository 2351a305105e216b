"""Filters questions by topic, type, tag and difficulty."""

from collections.abc import Iterable, Sequence

from mlquiz.bank.metadata import QuestionMetadata
from mlquiz.errors import MlquizError, suggest_names


def list_topics(entries: Iterable[QuestionMetadata]) -> list[str]:
    """Return every topic and its ancestors: `rl/mdp` also gives `rl`."""
    return sorted(
        {
            name
            for topic in {entry.topic for entry in entries}
            for name in _list_topic_prefixes(topic)
        }
    )


def filter_questions(
    entries: list[QuestionMetadata],
    topics: Sequence[str] = (),
    types: Sequence[str] = (),
    tags: Sequence[str] = (),
    difficulties: Sequence[str] = (),
) -> list[QuestionMetadata]:
    """Return the `entries` that match one value of each non-empty filter, ignoring case."""
    selected = entries
    if topics:
        matching_names = _resolve_names(
            "topic", [topic.strip("/") for topic in topics], list_topics(entries)
        )
        matching_topics = {
            name
            for name in {entry.topic for entry in entries}
            if matching_names & set(_list_topic_prefixes(name))
        }
        selected = [entry for entry in selected if entry.topic in matching_topics]
    if types:
        type_names = [name.replace("-", "_") for name in types]
        matching_names = _resolve_names("type", type_names, {entry.type for entry in entries})
        selected = [entry for entry in selected if entry.type in matching_names]
    if tags:
        matching_names = _resolve_names(
            "tag", tags, {tag for entry in entries for tag in entry.tags}
        )
        selected = [entry for entry in selected if matching_names.intersection(entry.tags)]
    if difficulties:
        matching_names = _resolve_names(
            "difficulty", difficulties, {entry.difficulty for entry in entries} - {""}
        )
        selected = [entry for entry in selected if entry.difficulty in matching_names]
    if not selected:
        raise MlquizError(
            "no question matches all of those options",
            "Remove one of them. `mlquiz topics` lists the topics.",
        )
    return selected


def _list_topic_prefixes(topic: str) -> list[str]:
    parts = topic.split("/")
    return ["/".join(parts[: depth + 1]) for depth in range(len(parts))]


def _resolve_names(field_name: str, requested: Sequence[str], available: Iterable[str]) -> set[str]:
    """Return the `available` names that equal a `requested` one. Raise for one with no match."""
    names = set(available)
    resolved_names: set[str] = set()
    for value in requested:
        folded = value.casefold()
        matches = {name for name in names if name.casefold() == folded}
        if not matches:
            containing = sorted(name for name in names if folded in name.split("/"))
            remedy = (
                f"Did you mean {' or '.join(containing)}?"
                if containing
                else suggest_names(folded, names)
            )
            raise MlquizError(f"no question has the {field_name} '{value}'", remedy)
        resolved_names |= matches
    return resolved_names
