from itertools import product

import numpy as np
import pytest

from mlquiz.lab.mdp import (
    backup,
    deterministic_mdp,
    evaluate,
    optimal_policy,
    optimal_q,
    random_mdp,
)


@pytest.mark.parametrize(
    ("successors", "rewards", "policy", "values"),
    [
        ([[0]], [[2]], [0], [4]),
        ([[1], [0]], [[3], [-3]], [0, 0], [2, -2]),
        ([[1], [-1]], [[1], [6]], [0, 0], [4, 6]),
        ([[0, -1]], [[1, 5]], [[0.5, 0.5]], [4]),
    ],
)
def test_evaluate_matches_geometric_series(successors, rewards, policy, values):
    assert evaluate(deterministic_mdp(successors, rewards, 0.5), policy) == pytest.approx(values)


def test_backup_discounts_the_next_state_only():
    mdp = deterministic_mdp([[0, -1]], [[1, 5]], 0.5)
    assert backup(mdp, [10]).tolist() == [[6, 5]]


@pytest.mark.parametrize("seed", range(5))
def test_optimal_q_and_policy_match_brute_force(seed):
    mdp = random_mdp(np.random.default_rng(seed), 4, 3)
    optimal_values = np.max(
        [evaluate(mdp, policy) for policy in product(range(3), repeat=4)], axis=0
    )
    assert mdp.P.sum(axis=2) == pytest.approx(1)
    assert optimal_q(mdp).max(axis=1) == pytest.approx(optimal_values)
    assert evaluate(mdp, optimal_policy(mdp)) == pytest.approx(optimal_values)


def test_optimal_q_terminates_with_tied_actions():
    mdp = deterministic_mdp([[0, 1], [1, 0]], [[1, 1], [1, 1]], 0.9)
    assert optimal_q(mdp) == pytest.approx(10)
