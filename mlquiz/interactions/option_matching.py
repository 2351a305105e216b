"""Decides whether two versions of an option list have the same key."""

from collections.abc import Sequence
lazy from difflib import get_close_matches

type MarkedOption = tuple[str, bool]  # The text, and whether the option is correct.


def find_previous_indices(
    previous: Sequence[str], current: Sequence[str], is_position_known: bool = True
) -> dict[int, int]:
    """Map each index in `current` to that of the same option in `previous`, if there is one.

    An option is the same as a previous one if its text is, or else its position. If `previous` is
    not in written order, the most similar unmatched text replaces the position.
    """
    unmatched = dict(enumerate(previous))
    previous_indices: dict[int, int] = {}

    def match_option(index: int, candidates: Sequence[int]) -> None:
        if candidates:
            previous_indices[index] = index if index in candidates else candidates[0]
            del unmatched[previous_indices[index]]

    for index, text in enumerate(current):
        match_option(index, [old for old in unmatched if unmatched[old] == text])
    for index, text in enumerate(current):
        if index in previous_indices:
            continue
        if is_position_known:
            match_option(index, [index] if index in unmatched else [])
        else:
            similar = get_close_matches(text, unmatched.values(), n=1, cutoff=0)
            match_option(index, [old for old in unmatched if unmatched[old] in similar])
    return previous_indices


def has_same_correct_options(
    previous: Sequence[MarkedOption],
    current: Sequence[MarkedOption],
    is_position_known: bool = True,
) -> bool:
    previous_indices = find_previous_indices(
        [text for text, _ in previous], [text for text, _ in current], is_position_known
    )
    return {
        previous_indices.get(index) for index, (_, is_correct) in enumerate(current) if is_correct
    } == {index for index, (_, is_correct) in enumerate(previous) if is_correct}
