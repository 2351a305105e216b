from functools import partial

import numpy as np
import pytest
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.linear_model import LinearRegression

from mlquiz.lab.subsets import backward_elimination, best_subset, forward_selection, training_rss


def make_correlated_dataset(seed):
    rng = np.random.default_rng(seed)
    inputs = rng.normal(size=(30, 5)) @ rng.normal(size=(5, 5))
    return inputs, inputs @ rng.normal(size=5) + rng.normal(size=30)


def test_training_rss_matches_scikit_learn():
    inputs, targets = make_correlated_dataset(0)
    fitted = LinearRegression().fit(inputs[:, [1, 3]], targets).predict(inputs[:, [1, 3]])
    assert training_rss(inputs, targets, (1, 3)) == pytest.approx(((fitted - targets) ** 2).sum())
    assert training_rss(inputs, targets, ()) == pytest.approx(len(targets) * targets.var())


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("search", "direction"), [(forward_selection, "forward"), (backward_elimination, "backward")]
)
def test_greedy_searches_match_scikit_learn(search, direction, seed):
    inputs, targets = make_correlated_dataset(seed)
    rows = np.arange(len(targets))
    reference = SequentialFeatureSelector(
        LinearRegression(), n_features_to_select=2, direction=direction, cv=[(rows, rows)]
    ).fit(inputs, targets)
    selected = search(partial(training_rss, inputs, targets), 5, 2)
    assert selected == tuple(reference.get_support(indices=True))


def test_best_subset_finds_pair_that_forward_selection_misses():
    losses = {(0,): 1, (1,): 2, (2,): 2, (0, 1): 1, (0, 2): 1, (1, 2): 0}
    assert best_subset(losses.get, 3, 2) == (1, 2)
    assert 0 in forward_selection(losses.get, 3, 2)
