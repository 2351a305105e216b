"""Tabular temporal-difference control, learnt from a single trajectory."""

from bisect import bisect
from collections.abc import Callable

import numpy as np

from mlquiz.lab.mdp import MDP, Floats

# Estimates the next state's value from its action values and the next action.
type Bootstrap = Callable[[list[float], int], float]

# Any exponent in (1/2, 1] meets the Robbins-Monro conditions; with 1, convergence is very slow.
STEP_DECAY = 0.8


def sarsa(next_values: list[float], next_action: int) -> float:
    return next_values[next_action]


def q_learning(next_values: list[float], next_action: int) -> float:
    return max(next_values)


def learn(
    mdp: MDP,
    method: Bootstrap,
    epsilon: Callable[[int], float],
    steps: int,
    rng: np.random.Generator,
) -> Floats:
    """Return the action values learnt with an ε-greedy policy on a continuing task.

    `epsilon` gives the probability of a uniformly random action at each step, counted from 1.
    """
    states, actions = mdp.R.shape
    # Python lists, because scalar indexing of numpy arrays is slow.
    thresholds, rewards = mdp.P.cumsum(axis=2)[:, :, :-1].tolist(), mdp.R.tolist()
    q = [[0.0] * actions for _ in range(states)]
    visit_counts = [[0] * actions for _ in range(states)]
    state = action = 0
    for step, samples in enumerate(rng.random((steps, 3)).tolist(), start=1):
        transition_sample, exploration_sample, action_sample = samples
        next_state = bisect(thresholds[state][action], transition_sample)
        next_values = q[next_state]
        if exploration_sample < epsilon(step):
            next_action = int(action_sample * actions)
        else:
            next_action = next_values.index(max(next_values))
        target = rewards[state][action] + mdp.gamma * method(next_values, next_action)
        visit_counts[state][action] += 1
        q[state][action] += (target - q[state][action]) / visit_counts[state][action] ** STEP_DECAY
        state, action = next_state, next_action
    return np.array(q)
