import numpy as np
import pytest
from sklearn.metrics import log_loss
from sklearn.preprocessing import normalize, scale

from mlquiz.lab.layers import batch_norm, cross_entropy, layer_norm, relu, rms_norm

BATCH = np.random.default_rng(0).normal(2, 3, size=(6, 4))


@pytest.mark.parametrize(
    ("layer", "expected"),
    [
        (batch_norm, scale(BATCH, axis=0)),
        (layer_norm, scale(BATCH, axis=1)),
        (rms_norm, normalize(BATCH) * np.sqrt(4)),
        (relu, (BATCH + np.abs(BATCH)) / 2),
    ],
)
def test_layer_matches_reference_implementation(layer, expected):
    np.testing.assert_allclose(layer(BATCH), expected)


def test_cross_entropy_matches_scikit_learn():
    labels = [0, 1, 2, 3, 1, 1]
    expected = log_loss(labels, normalize(np.exp(BATCH), norm="l1"))
    assert cross_entropy(BATCH, labels) == pytest.approx(expected)
