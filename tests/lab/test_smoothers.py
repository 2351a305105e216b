import numpy as np
import pytest
from sklearn.neighbors import KNeighborsRegressor

from mlquiz.lab.smoothers import expected_errors, neighbour_smoother, polynomial_smoother

X, Y = np.random.default_rng(0).normal(size=(2, 12))


@pytest.mark.parametrize("degree", [0, 1, 4])
def test_polynomial_smoother_matches_polyfit(degree):
    fitted = np.polyval(np.polyfit(X, Y, degree), X)
    assert polynomial_smoother(X, degree) @ Y == pytest.approx(fitted)


@pytest.mark.parametrize("k", [1, 3, 12])
def test_neighbour_smoother_matches_scikit_learn(k):
    fitted = KNeighborsRegressor(k).fit(X[:, None], Y).predict(X[:, None])
    assert neighbour_smoother(X, k) @ Y == pytest.approx(fitted)


def test_expected_errors_match_closed_form_for_unbiased_model():
    errors = expected_errors(polynomial_smoother(X, 2), X**2, noise_variance=4)
    assert errors.squared_bias == pytest.approx(0)
    assert (errors.variance, errors.training, errors.test) == pytest.approx((1, 3, 5))


def test_expected_errors_match_simulation_for_biased_model():
    smoother, signal = neighbour_smoother(X, 5), 2 * X
    y_train, y_test = signal + np.random.default_rng(1).normal(0, 0.5, size=(2, 40_000, 12))
    fitted = y_train @ smoother.T
    errors = expected_errors(smoother, signal, noise_variance=0.25)
    assert errors.squared_bias == pytest.approx(np.mean((fitted.mean(0) - signal) ** 2), rel=0.02)
    assert errors.variance == pytest.approx(fitted.var(0).mean(), rel=0.02)
    assert errors.training == pytest.approx(np.mean((fitted - y_train) ** 2), rel=0.02)
    assert errors.test == pytest.approx(np.mean((fitted - y_test) ** 2), rel=0.02)
