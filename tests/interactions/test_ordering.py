from fractions import Fraction
from itertools import permutations
from math import factorial
from random import Random

import pytest

from mlquiz.interactions.base import GradingContext, ResponseFormatError
from mlquiz.interactions.ordering import OrderingDistractor, OrderingInteraction, OrderingStep
from mlquiz.interactions.partial_order import count_valid_orders
from tests.interactions.grading import grade_text
from tests.interactions.round_trip import check_test_responses


def make_ordering(dependencies, distractor_count=0):
    return OrderingInteraction(
        tuple(OrderingStep(f"step {n}", tuple(after)) for n, after in enumerate(dependencies)),
        tuple(OrderingDistractor(f"extra {n}", f"Why {n}.") for n in range(distractor_count)),
    )


PROOF = make_ordering([[], [0], [], [1, 2]], distractor_count=1)


@pytest.mark.parametrize("text", ["a b c d", "CABD", "a, c, b, d", "a -> b → c > d"])
def test_grade_response_accepts_each_order_that_respects_after(text):
    assert grade_text(PROOF, text).is_correct


def test_grade_response_accepts_only_written_order_without_after():
    ordering = make_ordering([[], [], []])
    texts = map("".join, permutations("abc"))
    assert [text for text in texts if grade_text(ordering, text).is_correct] == ["abc"]
    assert ordering.has_unique_order
    assert not PROOF.has_unique_order


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("b a d c", "Step b must come after step a: step 0"),
        ("a b d", "Step c is missing: step 2"),
        ("a b e c d", "Step e does not belong. Why 0."),
    ],
)
def test_grade_response_explains_mistake(text, expected):
    graded = grade_text(PROOF, text)
    assert (graded.score, graded.feedback) == (0, [expected])


@pytest.mark.parametrize("text", ["", "a a b", "a f", "1 2", ":x", "a" * 501])
def test_parse_response_refuses_unknown_or_repeated_letter(text):
    with pytest.raises(ResponseFormatError):
        PROOF.parse_response(text)


@pytest.mark.parametrize("seed", range(25))
def test_random_graph_has_exact_guess_score_and_incorrect_display(seed):
    rng = Random(seed)
    indices = rng.sample(range(count := rng.randint(2, 5)), count)
    dependencies = [
        [other for other in indices[: indices.index(index)] if rng.random() < 0.5]
        for index in range(count)
    ]
    ordering = make_ordering(dependencies, seed % 2).shuffle_options(rng)
    guesses = permutations(range(count + seed % 2), count)
    scores = [ordering.grade_response(guess, GradingContext()).fraction for guess in guesses]
    assert ordering.get_random_guess_score() == Fraction(sum(scores), len(scores))
    displayed = (letter for letter, text in ordering.displayed_items if text.startswith("step"))
    assert count == 2 or not grade_text(ordering, " ".join(displayed)).is_correct
    check_test_responses(ordering)


def test_two_steps_are_displayed_in_both_orders():
    ordering = make_ordering([[], [0]], 0)
    orders = {ordering.shuffle_options(Random(seed)).display_order for seed in range(20)}
    assert orders == {(0, 1), (1, 0)}


def test_count_valid_orders_handles_26_steps():
    assert count_valid_orders([[]] * 25 + [range(25)]) == factorial(25)


def test_prompt_is_independent_of_key():
    other = OrderingInteraction(tuple(OrderingStep(text) for _, text in PROOF.displayed_items))
    assert other.get_input_spec() == PROOF.get_input_spec()
    assert other.build_prompt_blocks(None) == PROOF.build_prompt_blocks(None)


def test_has_same_key_requires_every_previous_order_to_remain_correct():
    chain = make_ordering([[], [], [], []], distractor_count=1)
    assert PROOF.has_same_key(chain)
    assert not chain.has_same_key(PROOF)
    assert OrderingInteraction((OrderingStep("reworded"), *chain.steps[1:])).has_same_key(chain)
    assert not OrderingInteraction(chain.steps[::-1]).has_same_key(chain)
    assert not OrderingInteraction(chain.steps[:3]).has_same_key(chain)
