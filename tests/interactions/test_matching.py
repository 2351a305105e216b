from fractions import Fraction
from itertools import product
from random import Random

import pytest

from mlquiz.interactions.base import GradingContext, ResponseFormatError
from mlquiz.interactions.matching import MatchingInteraction, MatchingPair
from tests.interactions.grading import grade_text
from tests.interactions.round_trip import check_test_responses


def make_matching(right_texts, distractors=""):
    pairs = (MatchingPair(f"left {n}", text) for n, text in enumerate(right_texts))
    return MatchingInteraction(tuple(pairs), tuple(distractors))


SHARED = make_matching("XYX", distractors="Z")


@pytest.mark.parametrize("text", ["a b a", "ABA", "a,b,a", "2b 3a 1a", "1-a, 2: b; (3) a"])
def test_parse_response_reads_each_notation(text):
    assert grade_text(SHARED, text).is_correct


@pytest.mark.parametrize(
    "text", ["", "a b", "a b a a", "a b d", "1a 1b 3a", "1ab 2 3a", "1a 2b 4a", "a1 b2 a3", ":aba"]
)
def test_parse_response_refuses_incomplete_or_unknown_letters(text):
    with pytest.raises(ResponseFormatError):
        SHARED.parse_response(text)


def test_grade_response_scores_share_of_correct_items():
    graded = grade_text(SHARED, "a b c")
    assert (graded.score, graded.feedback) == (Fraction(2, 3), ["Item 3 does not match c: Z"])


def test_get_random_guess_score_is_mean_of_all_responses():
    responses = list(product(range(3), repeat=3))
    total = sum(SHARED.grade_response(value, GradingContext()).fraction for value in responses)
    assert SHARED.get_random_guess_score() == total / len(responses)


def test_shuffle_options_keeps_pairs_and_never_aligns_them():
    keys = set()
    for seed in range(60):
        shuffled = make_matching("XYZ").shuffle_options(Random(seed))
        left_list, right_list = shuffled.build_prompt_blocks(None)
        letters = {row.markdown: row.label for row in right_list.rows}
        text = "".join(letters["XYZ"[int(row.markdown[-1])]] for row in left_list.rows)
        assert grade_text(shuffled, text).is_correct
        keys.add(text)
    assert keys == {"acb", "bac", "bca", "cab", "cba"}


def test_shuffle_options_uses_both_orders_of_two_items():
    shuffled = (make_matching("XY").shuffle_options(Random(seed)) for seed in range(20))
    assert {item.summarize_correct_response() for item in shuffled} == {"a b", "b a"}


def test_has_same_key_ignores_order_wording_and_distractors():
    assert MatchingInteraction(SHARED.pairs[::-1]).has_same_key(SHARED)
    assert make_matching("XWX").has_same_key(SHARED)
    assert not make_matching("YXY").has_same_key(SHARED)
    assert not make_matching("XZX", distractors="Y").has_same_key(SHARED)
    assert not make_matching("XYXY").has_same_key(SHARED)


@pytest.mark.parametrize("seed", range(3))
def test_build_test_responses_match_grader_after_serialization(seed):
    check_test_responses(SHARED.shuffle_options(Random(seed)))
