import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingRegressor

from mlquiz.lab.boosting import boosted_stumps


@pytest.mark.parametrize("rate", [0.3, 1.0])
def test_boosted_stumps_matches_scikit_learn_in_every_round(rate):
    x = np.arange(12)[:, None]
    targets = np.random.default_rng(0).normal(size=(3, 12))

    fits = boosted_stumps(targets, rounds=15, rate=rate)

    for sample, y in enumerate(targets):
        model = GradientBoostingRegressor(n_estimators=15, learning_rate=rate, max_depth=1)
        expected = [np.full(12, y.mean()), *model.fit(x, y).staged_predict(x)]
        np.testing.assert_allclose(fits[:, sample], expected, atol=1e-9)
