import numpy as np
import pytest
from sklearn.linear_model import Perceptron

from mlquiz.lab.perceptron import run_perceptron

CORNERS = [[0, 0, 1], [0, 1, 1], [1, 0, 1], [1, 1, 1]]


@pytest.mark.parametrize("seed", range(5))
def test_run_perceptron_matches_scikit_learn_on_separable_data(seed):
    inputs = np.random.default_rng(seed).integers(-5, 6, size=(30, 3))
    inputs = inputs[inputs @ [2, -1, 1] != 0]
    labels = np.sign(inputs @ [2, -1, 1])
    reference = Perceptron(fit_intercept=False, shuffle=False, tol=None).fit(inputs, labels)
    run = run_perceptron(inputs, labels)
    assert run.stopped
    assert run.weights.tolist() == reference.coef_[0].tolist()


@pytest.mark.parametrize(
    ("inputs", "labels", "converges"),
    [
        pytest.param(CORNERS, [-1, -1, -1, 1], True, id="and"),
        pytest.param(CORNERS, [-1, 1, 1, -1], False, id="xor"),
        pytest.param([[1], [3]], [-1, 1], False, id="needs-a-bias"),
        pytest.param([[0, 0]], [1], False, id="origin"),
    ],
)
def test_run_perceptron_converges_iff_separable_through_origin(inputs, labels, converges):
    assert run_perceptron(inputs, labels).stopped is converges


def test_run_perceptron_rejects_non_integer_inputs():
    with pytest.raises(ValueError, match="integer"):
        run_perceptron([[0.1], [0.3]], [-1, 1])
