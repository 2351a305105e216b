course: ml
topic: trees
title: Decision trees
setup: |
  from collections import Counter
  from fractions import Fraction
  from itertools import pairwise

  def rank_splits(X, y):
      """Return every (feature, threshold, impurity), best first, compared in exact arithmetic."""
      splits = []
      for feature, column in enumerate(X.T.tolist()):
          for lower, upper in pairwise(sorted(set(column))):
              counts = Counter((value <= lower, label) for value, label in zip(column, y.tolist()))
              sizes = Counter(value <= lower for value in column)
              purity = sum(Fraction(count**2, sizes[side]) for (side, _), count in counts.items())
              splits.append((feature, (lower + upper) / 2, float(1 - purity / len(y))))
      return sorted(splits, key=lambda split: split[2])

  def draw_node(draw_features, labels):
      """Return X and y whose best split is unique."""
      while True:
          X = draw_features()
          y = rng.choice(labels, size=len(X))
          best, second, *_ = rank_splits(X, y)
          if best[2] < second[2]:
              return X, y
questions:
  - id: write-best-gini-split
    type: code
    difficulty: hard
    tags: [impurity]
    prompt: |
      Write `find_best_split(X, y)` for one node of a classification tree. `X` is a float array of shape
      `(n, d)`, and `y` holds `n` non-negative integer labels.

      A feature's candidate thresholds are the midpoints between its consecutive distinct values. Rows with
      `X[:, feature] <= threshold` go to the left child. A split's impurity is the mean of its two children's
      Gini impurities, weighted by their numbers of rows.

      Return `(feature, threshold, impurity)` for the candidate with the lowest impurity, even if it does not
      improve on the node. Of tied candidates, return any. If there is no candidate, return `None`.
    hints:
      - The Gini impurity of a set of labels is 1 minus the sum of the squared class proportions.
      - '`np.unique` returns the distinct values in order. Try the midpoint of each consecutive pair.'
      - Multiply each child's impurity by its number of rows, add the two, and divide by `n`.
    forbid: [sklearn]
    starter: |
      def find_best_split(X, y):
          """Return (feature index, threshold, impurity), or None."""
          ...
    solution: |
      def compute_gini(labels):
          proportions = np.bincount(labels) / len(labels)
          return 1 - np.sum(proportions**2)

      def find_best_split(X, y):
          splits = []
          for feature, column in enumerate(X.T):
              values = np.unique(column)
              for threshold in (values[:-1] + values[1:]) / 2:
                  children = y[column <= threshold], y[column > threshold]
                  total = sum(len(child) * compute_gini(child) for child in children)
                  splits.append((feature, threshold, total / len(y)))
          return min(splits, key=lambda split: split[2], default=None)
    tests:
      - name: one feature and five rows
        setup: X, y = np.array([[1.0], [2.0], [4.0], [5.0], [7.0]]), np.array([0, 0, 1, 0, 1])
        call: find_best_split(X, y)
        expected: (0, 3.0, 4 / 15)
      - name: continuous features and three classes
        setup: |
          X, y = draw_node(lambda: rng.normal(size=(rng.integers(9, 15), 4)), labels=[0, 2, 5])
        call: find_best_split(X, y)
        expected: rank_splits(X, y)[0]
      - name: repeated values and a constant feature
        setup: |
          X, y = draw_node(lambda: rng.integers(4, size=(18, 3)) * [0.0, 1.0, 2.0], labels=[0, 1])
        call: find_best_split(X, y)
        expected: rank_splits(X, y)[0]
      - name: no split improves on the node
        setup: X, y = np.array([[0.0], [0.0], [1.0], [1.0]]), np.array([0, 1, 0, 1])
        call: find_best_split(X, y)
        expected: (0, 0.5, 0.5)
      - name: a pure node still has a best split
        setup: X, y = np.array([[3.0, 2.0], [3.0, 1.0], [3.0, 2.0]]), np.array([1, 1, 1])
        call: find_best_split(X, y)
        expected: (1, 1.5, 0.0)
      - name: constant features have no candidate
        setup: X, y = np.array([[3.0, 1.0], [3.0, 1.0], [3.0, 1.0]]), np.array([0, 1, 0])
        claim: find_best_split(X, y) is None
    wrong_solutions:
      - replace: len(child) * compute_gini(child)
        with: len(y) / 2 * compute_gini(child)
        why: An unweighted mean of the children's impurities favours splitting off a tiny pure child.
      - replace: (values[:-1] + values[1:]) / 2
        with: values[:-1]
        why: These thresholds are data values. They give the same partitions, but are not the midpoints.
      - replace: np.unique(column)
        with: np.sort(column)
        why: The midpoint of two equal values is not a candidate, and can leave a child empty.
    other_solutions:
      - |
        def find_best_split(X, y):
            best, row_count = None, len(y)
            for feature in reversed(range(X.shape[1])):
                order = np.argsort(X[:, feature])
                values = X[order, feature]
                counts = np.cumsum(y[order, None] == np.unique(y), axis=0)
                for index in np.flatnonzero(np.diff(values)):
                    left, right = counts[index], counts[-1] - counts[index]
                    impurity = 1 - (left @ left / left.sum() + right @ right / right.sum()) / row_count
                    if best is None or impurity <= best[2]:
                        best = [feature, values[index:index + 2].mean(), impurity]
            return best
    explanation: |
      CART chooses each split greedily, by exhaustive search. The partition changes only where the threshold
      crosses a data value, so one midpoint for each gap covers every case. Weighting the children by size
      gives the expected Gini impurity of the child that a random row reaches. Sorting each feature once and
      keeping cumulative class counts reduces the search to $O(d n \log n)$ for a fixed number of classes.

      The tempting mistake is to average the children without weights. A child with one row is always pure,
      so that criterion favours splits that separate almost nothing.
