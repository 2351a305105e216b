import numpy as np
import pytest
from sklearn.neural_network import MLPRegressor

from mlquiz.lab.optimisers import adam, gradient_descent


def test_gradient_descent_converges_geometrically_on_quadratic():
    trajectory = gradient_descent(lambda w: 3 * w, 2, rate=0.1, steps=6)
    np.testing.assert_allclose(trajectory, 2 * 0.7 ** np.arange(7))


def test_gradient_descent_momentum_sums_geometric_series_of_gradients():
    trajectory = gradient_descent(lambda w: 1, 0, rate=0.1, steps=6, momentum=0.5)
    np.testing.assert_allclose(-np.diff(trajectory), 0.2 * (1 - 0.5 ** np.arange(1, 7)))


@pytest.mark.parametrize("optimiser", [gradient_descent, adam])
def test_optimiser_decouples_weight_decay_from_gradient(optimiser):
    trajectory = optimiser(lambda w: 0, 4, rate=0.1, steps=5, decay=2)
    np.testing.assert_allclose(trajectory, 4 * 0.8 ** np.arange(6))


def test_adam_matches_scikit_learn_on_linear_model():
    rng = np.random.default_rng(0)
    inputs, targets = rng.normal(size=(20, 3)), rng.normal(size=20)
    design = np.column_stack([inputs, np.ones(20)])
    model = MLPRegressor(
        hidden_layer_sizes=(), alpha=0, learning_rate_init=0.1, epsilon=1e-14, random_state=0
    )

    def run_training_step(labels):
        model.partial_fit(inputs, labels)
        return np.append(model.coefs_[0], model.intercepts_[0])

    # The first step is the rate times the gradient's sign, and large targets determine that
    # sign, so scikit-learn's initial weights can be recovered.
    large_targets = design @ np.linalg.solve(design.T @ design, np.full(4, 1e6))
    start = run_training_step(large_targets) - 0.1
    model = MLPRegressor(**model.get_params())
    expected = [run_training_step(targets) for _ in range(30)]

    trajectory = adam(lambda w: design.T @ (design @ w - targets) / 20, start, 0.1, 30, epsilon=0)
    np.testing.assert_allclose(trajectory[1:], expected, atol=1e-8)
