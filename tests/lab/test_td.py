import numpy as np
import pytest

from mlquiz.lab.mdp import backup, evaluate, optimal_q, random_mdp
from mlquiz.lab.td import learn, q_learning, sarsa

MDP = random_mdp(np.random.default_rng(1), 3, 2, gamma=0.5)


def learn_action_values(method, epsilon):
    return learn(MDP, method, lambda step: epsilon, 60_000, np.random.default_rng(0))


def test_q_learning_converges_to_optimal_q_under_uniform_policy():
    assert learn_action_values(q_learning, 1) == pytest.approx(optimal_q(MDP), abs=0.05)


@pytest.mark.parametrize("epsilon", [1, 0.5])
def test_sarsa_converges_to_behaviour_policy_values(epsilon):
    q = learn_action_values(sarsa, epsilon)
    behaviour_policy = epsilon / 2 + (1 - epsilon) * np.eye(2)[q.argmax(axis=1)]
    assert q == pytest.approx(backup(MDP, evaluate(MDP, behaviour_policy)), abs=0.05)
    assert q != pytest.approx(optimal_q(MDP), abs=0.05)
