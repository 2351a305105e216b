import numpy as np
import pytest

from mlquiz.lab.bandits import epsilon_greedy, greedy, play, round_robin, thompson, ucb1


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_round_robin_regret_accumulates_each_arm_gap(rng):
    outcome = play([0.9, 0.5, 0.2], round_robin, 6, 5000, rng)
    assert outcome.arms[0].tolist() == [0, 1, 2, 0, 1, 2]
    assert outcome.regret == pytest.approx([0, 0.4, 1.1, 1.1, 1.5, 2.2])
    assert outcome.estimates.mean(axis=0) == pytest.approx([0.9, 0.5, 0.2], abs=0.02)


@pytest.mark.parametrize(("strategy", "rate"), [(greedy, 0), (epsilon_greedy(0.3), 0.15)])
def test_play_regret_on_deterministic_arms_is_proportional_to_epsilon(strategy, rate, rng):
    regret = play([0, 1], strategy, 102, 1000, rng).regret
    assert regret[-1] == pytest.approx(1 + 100 * rate, rel=0.03)


def test_ucb1_adds_the_hoeffding_bonus(rng):
    scores = ucb1(np.array([[1.0, 6.0]]), np.array([[2.0, 8.0]]), rng)
    assert scores[0] == pytest.approx([0.5 + np.log(10) ** 0.5, 0.75 + np.log(10) ** 0.5 / 2])


def test_thompson_selects_arm_with_posterior_probability_of_optimality(rng):
    # After one loss and one win the posteriors are Beta(1, 2) and Beta(2, 1).
    third_pull = play([0, 1], thompson, 3, 20_000, rng).arms[:, 2]
    assert third_pull.mean() == pytest.approx(5 / 6, abs=0.01)
