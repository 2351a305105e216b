"""First-order optimisers. Each returns all its iterates, with `start` in row 0.

`decay` is decoupled weight decay: every step also subtracts `rate * decay * weights`.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Gradient = Callable[[NDArray[np.float64]], ArrayLike]

ADAM_BETAS = (0.9, 0.999)


def gradient_descent(
    gradient: Gradient,
    start: ArrayLike,
    rate: float,
    steps: int,
    momentum: float = 0.0,
    decay: float = 0.0,
) -> NDArray[np.float64]:
    """Gradient descent, with optional heavy-ball momentum: v = momentum * v + g, w -= rate * v."""
    weights = np.array(start, dtype=float)
    velocity = np.zeros_like(weights)
    trajectory = [weights]
    for _ in range(steps):
        velocity = momentum * velocity + np.asarray(gradient(weights))
        weights = weights - rate * (velocity + decay * weights)
        trajectory.append(weights)
    return np.array(trajectory)


def adam(
    gradient: Gradient,
    start: ArrayLike,
    rate: float,
    steps: int,
    decay: float = 0.0,
    epsilon: float = 1e-8,
) -> NDArray[np.float64]:
    """Adam with bias correction and ADAM_BETAS; with `decay` it is AdamW."""
    beta1, beta2 = ADAM_BETAS
    weights = np.array(start, dtype=float)
    first_moment, second_moment = np.zeros_like(weights), np.zeros_like(weights)
    trajectory = [weights]
    for t in range(1, steps + 1):
        current_gradient = np.asarray(gradient(weights))
        first_moment = beta1 * first_moment + (1 - beta1) * current_gradient
        second_moment = beta2 * second_moment + (1 - beta2) * current_gradient**2
        direction = (
            first_moment / (1 - beta1**t) / (np.sqrt(second_moment / (1 - beta2**t)) + epsilon)
        )
        weights = weights - rate * (direction + decay * weights)
        trajectory.append(weights)
    return np.array(trajectory)
