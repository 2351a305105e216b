from fractions import Fraction
from itertools import combinations

import pytest

from mlquiz.interactions.base import GradingContext, ResponseFormatError
from mlquiz.interactions.bug_list import BugListInteraction, BugListResponse
from tests.factories import make_bug
from tests.interactions.grading import grade_text


def make_bug_list(line_count, *bugs):
    """Each of `bugs` holds the line numbers that identify it."""
    bug_lines = {number for lines in bugs for number in lines}
    pattern = "".join("-+"[number in bug_lines] for number in range(1, line_count + 1))
    return BugListInteraction(make_bug(pattern, ""), bugs)


@pytest.mark.parametrize(
    ("text", "expected_score"),
    [
        *[(text, 1) for text in ("2 4 6", "6,5, 2", "Lines 2, 4 and 6", "2 4 5 6", "2 2 4 6")],
        *[(text, Fraction(2, 3)) for text in ("2 6", "1 2 4 6")],
        *[(text, Fraction(1, 3)) for text in ("2", "2 2", "4 5", "1 2 6", "1 2 3 4 5 6")],
        *[(text, 0) for text in ("none", "1", "1 2", "1 2 3")],
    ],
)
def test_bug_list_scores_found_bugs_minus_incorrect_lines(text, expected_score):
    graded = grade_text(make_bug_list(6, (2,), (4, 5), (6,)), text)
    assert (graded.score, graded.is_correct) == (expected_score, expected_score == 1)


@pytest.mark.parametrize(("text", "expected_score"), [("none", 1), ("N", 1), ("2", 0), ("1 3", 0)])
def test_bug_list_without_bugs_accepts_only_none(text, expected_score):
    assert grade_text(make_bug_list(3), text).score == expected_score


@pytest.mark.parametrize("text", ["", "lines", "0", "2 5", "2 none", "-2", "2.3", "a"])
def test_bug_list_rejects_invalid_text(text):
    with pytest.raises(ResponseFormatError):
        grade_text(make_bug_list(4, (2,), (3,)), text)


@pytest.mark.parametrize(
    ("line_count", "bugs"),
    [
        (3, []),
        (2, [(1,), (2,)]),
        (4, [(2,), (3,)]),
        (7, [(1, 2), (5,)]),
        (9, [(1,), (3, 4, 5), (7, 8), (9,)]),
    ],
)
def test_random_guess_score_equals_mean_over_every_subset(line_count, bugs):
    interaction = make_bug_list(line_count, *bugs)
    fractions = [
        interaction.grade_response(BugListResponse(subset), GradingContext()).fraction
        for size in range(line_count + 1)
        for subset in combinations(range(1, line_count + 1), size)
    ]
    assert interaction.get_random_guess_score() == sum(fractions) / 2**line_count
