import numpy as np
import pytest
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel

from mlquiz.lab.kernels import gram, polynomial_features, smallest_eigenvalue

POINTS = np.random.default_rng(0).normal(size=(6, 3))


def test_gram_matches_scikit_learn():
    matrix = gram(lambda x, z: np.exp(-((x - z) ** 2).sum()), POINTS)
    assert matrix == pytest.approx(rbf_kernel(POINTS, gamma=1))


@pytest.mark.parametrize(
    ("matrix", "expected"),
    [([[2, 3], [3, 2]], -1), ([[3, -2], [-2, 3]], 1), ([[1, 4], [0, 1]], -1)],
)
def test_smallest_eigenvalue_uses_symmetric_part(matrix, expected):
    assert smallest_eigenvalue(np.array(matrix)) == pytest.approx(expected)


@pytest.mark.parametrize(("degree", "shift"), [(1, 0), (2, 1), (3, 2.5)])
def test_polynomial_features_reproduce_polynomial_kernel(degree, shift):
    features = np.array([polynomial_features(point, degree, shift) for point in POINTS])
    expected = polynomial_kernel(POINTS, degree=degree, gamma=1, coef0=shift)
    assert features @ features.T == pytest.approx(expected)
