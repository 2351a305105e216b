"""Bernoulli bandits, vectorised over independent runs."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Floats = NDArray[np.float64]

# Maps wins and pulls, of shape (runs, arms), to scores. The arm with the highest score is pulled.
type Strategy = Callable[[Floats, Floats, np.random.Generator], Floats]


@dataclass(frozen=True)
class Outcome:
    """`arms` has shape (runs, rounds), and `estimates` (final sample means) (runs, arms).

    `regret` is the cumulative pseudo-regret after each round, averaged over the runs.
    """

    arms: NDArray[np.intp]
    estimates: Floats
    regret: Floats


def greedy(wins: Floats, pulls: Floats, rng: np.random.Generator) -> Floats:
    return wins / pulls


def round_robin(wins: Floats, pulls: Floats, rng: np.random.Generator) -> Floats:
    return -pulls


def ucb1(wins: Floats, pulls: Floats, rng: np.random.Generator) -> Floats:
    bonus: Floats = np.sqrt(2 * np.log(pulls.sum(axis=1, keepdims=True)) / pulls)
    return wins / pulls + bonus


def thompson(wins: Floats, pulls: Floats, rng: np.random.Generator) -> Floats:
    """Sample once from each arm's posterior under a uniform prior."""
    return rng.beta(1 + wins, 1 + pulls - wins)


def epsilon_greedy(epsilon: float) -> Strategy:
    """Return a strategy that with probability `epsilon` samples uniformly from all the arms."""

    def score_arms(wins: Floats, pulls: Floats, rng: np.random.Generator) -> Floats:
        is_exploring = rng.random((len(wins), 1)) < epsilon
        return np.where(is_exploring, rng.random(wins.shape), wins / pulls)

    return score_arms


def play(
    means: ArrayLike, strategy: Strategy, rounds: int, runs: int, rng: np.random.Generator
) -> Outcome:
    """Pull each arm once, then follow `strategy`. Ties resolve to the lowest arm index."""
    probabilities = np.asarray(means, dtype=np.float64)
    wins, pulls = np.zeros((2, runs, len(probabilities)))
    arms = np.empty((runs, rounds), dtype=np.intp)
    run_indices = np.arange(runs)
    for round_index in range(rounds):
        arms[:, round_index] = (
            round_index
            if round_index < len(probabilities)
            else strategy(wins, pulls, rng).argmax(axis=1)
        )
        pulled_arms = arms[:, round_index]
        wins[run_indices, pulled_arms] += rng.random(runs) < probabilities[pulled_arms]
        pulls[run_indices, pulled_arms] += 1
    gaps = probabilities.max() - probabilities
    return Outcome(arms, wins / pulls, gaps[arms].mean(axis=0).cumsum())
