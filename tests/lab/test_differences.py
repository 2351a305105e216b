import numpy as np
import pytest

from mlquiz.lab.differences import numerical_gradient

MATRIX = np.array([[1.0, -2.0, 3.0], [0.5, 4.0, -1.0]])


@pytest.mark.parametrize(
    ("function", "point", "expected"),
    [
        (np.sin, 1, np.cos(1)),
        (lambda w: (w**3).sum(), MATRIX, 3 * MATRIX**2),
        (lambda x: MATRIX @ x, [1, 2, 3], MATRIX),
    ],
    ids=["scalar", "gradient", "jacobian"],
)
def test_numerical_gradient_matches_closed_form(function, point, expected):
    np.testing.assert_allclose(
        numerical_gradient(function, point), expected, atol=1e-6, strict=True
    )
