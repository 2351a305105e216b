course: ml
topic: features
title: Features and dimensionality reduction
setup: |
  from sklearn.preprocessing import StandardScaler

questions:
  - id: write-standardiser
    type: code
    difficulty: medium
    tags: [scaling, leakage, numerics]
    prompt: |
      `fit_standardizer(train)` takes a float array of shape `(n, d)`, with `n >= 1`, and returns a function
      `transform`. `transform(X)` takes a float array of shape `(m, d)` and returns one of the same shape.
      From each column it subtracts that column's training mean, and it then divides by the training standard
      deviation (`ddof=0`).

      If a column's training values are all equal, divide by 1 instead; rounding may make their computed
      standard deviation non-zero. Scale every other column, whose spread may be as small as 1e-20, or
      1e-15 of its mean.

      Neither function may modify its argument.
    hints:
      - Compute the mean and the scale once, from `train`, and let the inner function use them.
      - '`np.full(3, 0.1).std()` is about 1e-17, not 0. A fixed threshold fails on a column of tiny values.'
      - A column is constant exactly when its minimum equals its maximum.
    forbid: [sklearn, scipy]
    starter: |
      def fit_standardizer(train):
          """Return a function that standardises with train's statistics."""
          def transform(X):
              ...
          return transform
    solution: |
      def fit_standardizer(train):
          mean = train.mean(axis=0)
          is_constant = train.min(axis=0) == train.max(axis=0)
          scale = np.where(is_constant, 1, train.std(axis=0))

          def transform(X):
              return (X - mean) / scale

          return transform
    tests:
      - name: one new row uses the training statistics
        setup: train, X = np.array([[1.0, 10.0], [5.0, 30.0]]), np.array([[7.0, 15.0]])
        call: fit_standardizer(train)(X)
        expected: np.array([[2.0, -0.5]])
      - name: two standardisers keep separate statistics
        setup: |
          first, second = rng.normal(3, 2, size=(8, 3)), rng.normal(-5, 4, size=(6, 3))
          X = rng.normal(size=(5, 3))
        call: '[transform(X) for transform in (fit_standardizer(first), fit_standardizer(second))]'
        expected: '[StandardScaler().fit(train).transform(X) for train in (first, second)]'
      - name: constant columns are centred and divided by 1
        setup: |
          train = np.tile([4.0, 0.1, 1000000.1, 0.0, 0.0], (7, 1))
          train[:, -1] = rng.normal(size=7)
          X = train[:3] + rng.normal(size=(3, 5))
        call: fit_standardizer(train)(X)
        expected: StandardScaler().fit(train).transform(X)
        tolerance: 0.000001
      - name: a column with a small spread is still scaled
        setup: |
          unscaled = rng.normal(size=(6, 3))
          train = unscaled * [1e-20, 1.0, 0.001] + [0.0, 0.0, 1000.0]
        call: fit_standardizer(train)(train)
        expected: StandardScaler().fit_transform(unscaled)
        tolerance: 0.0001
      - name: values that differ only in their last digits are not constant
        setup: train = np.array([[1.0], [1.0 + 2.0**-48]])
        call: fit_standardizer(train)(train)
        expected: np.array([[-1.0], [1.0]])
      - name: a single training row makes every column constant
        setup: train, X = np.array([[2.0, -1.0, 0.5]]), np.array([[3.0, 3.0, 3.0], [2.0, -1.0, 0.5]])
        call: fit_standardizer(train)(X)
        expected: np.array([[1.0, 4.0, 2.5], [0.0, 0.0, 0.0]])
      - name: the arguments are not modified
        setup: |
          train, X = rng.normal(size=(5, 3)), rng.normal(size=(4, 3))
          original_train, original_X = train.copy(), X.copy()
          fit_standardizer(train)(X)
        claim: np.array_equal(train, original_train) and np.array_equal(X, original_X)
    wrong_solutions:
      - replace: (X - mean) / scale
        with: (X - X.mean(axis=0)) / scale
        why: The mean must come from the training data, so that a row's result does not depend on its batch.
      - replace: train.min(axis=0) == train.max(axis=0)
        with: train.std(axis=0) == 0
        why: Rounding can give a constant column a tiny positive standard deviation, which then amplifies it.
      - replace: train.min(axis=0) == train.max(axis=0)
        with: train.std(axis=0) < 1e-8
        why: An absolute threshold treats a varying column of tiny values as constant.
      - replace: np.where(is_constant, 1, train.std(axis=0))
        with: train.std(axis=0) + 1e-8
        why: Dividing by 1e-8 turns any new value in a constant column into a huge feature.
    other_solutions:
      - |
        import statistics

        def fit_standardizer(train):
            columns = train.T.tolist()
            means = [statistics.fmean(column) for column in columns]
            scales = [statistics.pstdev(column) or 1 for column in columns]
            return lambda X: np.divide(np.subtract(X, means), scales)
    explanation: |
      A standardiser is part of the model: fit its statistics on the training data and reuse them unchanged.
      Using the statistics of the test data is leakage, and makes a row's features depend on the other rows.
      A constant column has no spread to normalise, so it is only centred. The tempting test `std == 0` misses
      three copies of 0.1: their computed mean is off by one rounding error, so the standard deviation is
      about 1e-17. Comparing the minimum with the maximum is exact, and does not depend on the units.
