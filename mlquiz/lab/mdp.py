"""Finite discounted Markov decision processes, solved exactly."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Floats = NDArray[np.float64]


@dataclass(frozen=True)
class MDP:
    """`P[s, a, t]` is the probability that action a leads from s to t; `R[s, a]` the mean reward.

    The termination probability is `1 - P[s, a].sum()`.
    """

    P: Floats
    R: Floats
    gamma: float


def random_mdp(rng: np.random.Generator, states: int, actions: int, gamma: float = 0.9) -> MDP:
    """Return a continuing task with low-entropy transitions, so that actions affect the state."""
    transitions = rng.dirichlet(np.full(states, 0.2), size=(states, actions))
    return MDP(transitions, rng.normal(size=(states, actions)), gamma)


def deterministic_mdp(successors: ArrayLike, rewards: ArrayLike, gamma: float) -> MDP:
    """`successors` and `rewards` have shape (states, actions). A successor of -1 is terminal."""
    targets = np.asarray(successors)
    transitions = targets[:, :, None] == np.arange(len(targets))
    return MDP(transitions.astype(np.float64), np.asarray(rewards, dtype=np.float64), gamma)


def backup(mdp: MDP, values: ArrayLike) -> Floats:
    """Return the action values from one Bellman backup of the state values `values`."""
    expected_values: Floats = mdp.P @ np.asarray(values, dtype=np.float64)
    return mdp.R + mdp.gamma * expected_values


def evaluate(mdp: MDP, policy: ArrayLike) -> Floats:
    """Return the state values of `policy`, which has an action or a distribution per state."""
    probabilities = np.asarray(policy)
    if probabilities.ndim == 1:
        probabilities = np.eye(mdp.R.shape[1])[probabilities]
    transitions = np.einsum("sa,sat->st", probabilities, mdp.P)
    system = np.eye(len(transitions)) - mdp.gamma * transitions
    return np.asarray(
        np.linalg.solve(system, (probabilities * mdp.R).sum(axis=1)), dtype=np.float64
    )


def optimal_q(mdp: MDP) -> Floats:
    """Return Q*, computed by policy iteration."""
    policy = mdp.R.argmax(axis=1)
    visited_policies = set()
    # Stop at any repeated policy: rounding error can cause cycles among tied actions.
    while policy.tobytes() not in visited_policies:
        visited_policies.add(policy.tobytes())
        q = backup(mdp, evaluate(mdp, policy))
        policy = q.argmax(axis=1)
    return q


def optimal_policy(mdp: MDP) -> list[int]:
    """Return an optimal action for each state."""
    return [int(action) for action in optimal_q(mdp).argmax(axis=1)]
