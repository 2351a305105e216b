course: ml
topic: classification
title: Classification
setup: |
  from math import dist
  from statistics import multimode

  from scipy import special
  from sklearn.metrics import log_loss
  from sklearn.naive_bayes import GaussianNB

  def draw_logistic_problem():
      row_count, feature_count = rng.integers(7, 13), rng.integers(2, 6)
      X = rng.normal(size=(row_count, feature_count))
      return rng.normal(size=feature_count), X, rng.permutation(np.arange(row_count) % 2)

  def compute_reference_loss(weights, X, y):
      return -special.log_expit((2 * y - 1) * (X @ weights)).mean()

  def estimate_gradient(weights, X, y, step=1e-5):
      differences = [compute_reference_loss(weights + offset, X, y)
                     - compute_reference_loss(weights - offset, X, y)
                     for offset in step * np.eye(len(weights))]
      return np.array(differences) / (2 * step)

  def predict_by_brute_force(X_train, y_train, X_test, k):
      labels = []
      for query in X_test.tolist():
          ranking = sorted((dist(query, row), index) for index, row in enumerate(X_train.tolist()))
          labels.append(min(multimode(y_train[index] for _, index in ranking[:k])))
      return np.array(labels)

  def draw_gaussian_classes(class_count, feature_count):
      y = rng.permutation(np.repeat(np.arange(class_count), 5 + 3 * rng.permutation(class_count)))
      scales = rng.uniform(1, 3, size=(class_count, feature_count))
      return rng.normal(y[:, None], scales[y]), y, rng.normal(1, 2, size=(7, feature_count))

  def predict_with_sklearn(X_train, y_train, X_test):
      return GaussianNB(var_smoothing=0).fit(X_train, y_train).predict_proba(X_test)
questions:
  - id: write-softmax
    type: code
    difficulty: easy
    tags: [logistic-regression, numpy]
    prompt: |
      Write `compute_softmax(logits)`. `logits` is a float array of shape `(n, k)`, with one row for each
      example. Return an array of the same shape that holds the softmax of each row.

      Each logit may be anywhere from −1,000 to 1,000. Do not modify `logits`.
    hints:
      - '`np.exp` overflows above about 709, and underflows to 0 below about −745.'
      - Adding a constant to a row does not change its softmax.
      - Subtract each row's maximum before `np.exp`. With `keepdims=True` it broadcasts along the row.
    forbid: [scipy, sklearn]
    starter: |
      def compute_softmax(logits):
          """Return the softmax of each row of logits, shape (n, k)."""
          ...
    solution: |
      def compute_softmax(logits):
          shifted = logits - logits.max(axis=1, keepdims=True)
          exponentials = np.exp(shifted)
          return exponentials / exponentials.sum(axis=1, keepdims=True)
    tests:
      - name: logarithms of small integers
        setup: logits = np.log([[1, 1, 2], [1, 3, 6]])
        call: compute_softmax(logits)
        expected: np.array([[0.25, 0.25, 0.5], [0.1, 0.3, 0.6]])
      - name: random rows
        setup: logits = rng.normal(0, 3, size=(rng.integers(2, 5), rng.integers(5, 9)))
        call: compute_softmax(logits)
        expected: special.softmax(logits, axis=1)
      - name: rows near 1,000, 0 and -1,000
        setup: logits = rng.uniform(-3, 3, size=(3, 4)) + [[995], [0], [-995]]
        call: compute_softmax(logits)
        expected: special.softmax(logits, axis=1)
      - name: a single row that spans the whole range
        setup: logits = np.array([[-1000.0, 999.0, -1000.0, 1000.0, -500.0]])
        call: compute_softmax(logits)
        expected: special.softmax(logits, axis=1)
      - name: a single column
        setup: logits = rng.normal(size=(3, 1))
        call: compute_softmax(logits)
        expected: np.ones((3, 1))
      - name: logits is not modified
        setup: |
          logits = rng.normal(size=(2, 3))
          original = logits.copy()
          compute_softmax(logits)
        call: logits
        expected: original
    wrong_solutions:
      - replace: logits - logits.max(axis=1, keepdims=True)
        with: logits
        why: Without a shift, `np.exp(1000)` overflows, and infinity divided by infinity is NaN.
      - replace: logits.max(axis=1, keepdims=True)
        with: logits.max()
        why: With one maximum for the whole array, a row far below it underflows to 0/0.
      - replace: logits - logits.max(axis=1, keepdims=True)
        with: np.clip(logits, -500, 500)
        why: Clipping erases the differences between large logits, which determine the softmax.
      - replace: shifted = logits - logits.max(axis=1, keepdims=True)
        with: |-
          logits -= logits.max(axis=1, keepdims=True)
              shifted = logits
        why: The operator `-=` modifies the caller's array in place.
    other_solutions:
      - |
        def compute_softmax(logits):
            return [np.exp(row - np.logaddexp.reduce(row)) for row in logits]
    explanation: |
      Softmax is shift-invariant: subtracting $c$ from a row multiplies the numerator and the denominator
      by $e^{-c}$. Take $c$ to be the row's maximum, as in the log-sum-exp trick. The largest exponent is
      then 0, so nothing overflows and the denominator is at least 1.

      The tempting mistake is to subtract the maximum of the whole array. That prevents overflow, but
      every entry of a row far below that maximum underflows to 0, which gives 0/0.

  - id: write-logistic-loss-and-gradient
    type: code
    difficulty: medium
    tags: [logistic-regression, loss]
    prompt: |
      Write `compute_loss_and_gradient(weights, X, y)` for logistic regression with no intercept and no
      penalty. `weights` has shape `(d,)`, `X` has shape `(n, d)`, and `y` holds `n` labels, each 0 or 1.
      The probability of label 1 is the sigmoid of the logit `X @ weights`.

      Return `(loss, gradient)`: the mean negative log-likelihood (natural logarithm), and its gradient
      with respect to `weights`, of shape `(d,)`. Both must be accurate for logits from −1,000 to 1,000,
      whatever the label.
    hints:
      - Write the loss in terms of the logit $z$. A probability rounds to exactly 1 once $z$ exceeds 37.
      - One example's loss is $\log(1 + e^z) - yz$, and `np.logaddexp(0, z)` computes the first term.
      - The derivative of that loss with respect to $z$ is $\sigma(z) - y$. Apply the chain rule and average.
    forbid: [scipy.special.log_expit, sklearn]
    starter: |
      def compute_loss_and_gradient(weights, X, y):
          """Return the mean log loss and its gradient, shape (d,)."""
          ...
    solution: |
      def compute_loss_and_gradient(weights, X, y):
          logits = X @ weights
          probabilities = np.exp(-np.logaddexp(0, -logits))
          losses = np.logaddexp(0, logits) - y * logits
          gradient = X.T @ (probabilities - y) / len(y)
          return losses.mean(), gradient
    tests:
      - name: zero weights give a loss of log 2
        setup: |
          weights, y = np.zeros(2), np.array([1, 0, 1])
          X = np.array([[1.0, 2.0], [4.0, 0.0], [0.0, 4.0]])
        call: compute_loss_and_gradient(weights, X, y)
        expected: (np.log(2), np.array([0.5, -1.0]))
      - name: the loss on random data
        setup: weights, X, y = draw_logistic_problem()
        call: compute_loss_and_gradient(weights, X, y)[0]
        expected: log_loss(y, special.expit(X @ weights))
      - name: the gradient matches finite differences
        setup: weights, X, y = draw_logistic_problem()
        call: compute_loss_and_gradient(weights, X, y)[1]
        expected: estimate_gradient(weights, X, y)
        tolerance: 0.000001
      - name: large logits of each sign with each label
        setup: |
          weights, y = rng.uniform(200, 250, size=2), np.array([1, 0, 1, 0, 0, 1])
          X = rng.uniform(1.9, 2, size=(6, 2)) * [[1], [1], [-1], [-1], [0.05], [-0.05]]
        call: compute_loss_and_gradient(weights, X, y)
        expected: (compute_reference_loss(weights, X, y), estimate_gradient(weights, X, y, step=0.01))
    wrong_solutions:
      - replace: np.logaddexp(0, logits) - y * logits
        with: -y * np.log(probabilities) - (1 - y) * np.log(1 - probabilities)
        why: A large logit rounds the probability to 0 or 1, and the logarithm of 0 is not finite.
      - replace: np.logaddexp(0, logits) - y * logits
        with: -np.log(np.clip(np.where(y, probabilities, 1 - probabilities), 1e-15, 1))
        why: Clipping caps the loss near 35, but a logit of 1,000 with label 0 has a loss of 1,000.
      - replace: (probabilities - y) / len(y)
        with: (probabilities - y)
        why: This is the gradient of the summed loss. The mean's gradient is smaller by a factor of `n`.
    other_solutions:
      - |
        import math

        def compute_loss_and_gradient(weights, X, y):
            loss, gradient = 0.0, np.zeros(len(weights))
            for row, label in zip(X, y):
                sign = 1 if label else -1
                margin = sign * (row @ weights)
                loss += max(-margin, 0) + math.log1p(math.exp(-abs(margin)))
                gradient -= sign * row / (1 + np.exp(margin))
            return loss / len(y), gradient / len(y)
    explanation: |
      With $p = \sigma(z)$, the cross-entropy $-y \log p - (1 - y) \log(1 - p)$ simplifies to
      $\log(1 + e^z) - yz$. The first term is the softplus function, which `np.logaddexp(0, z)` evaluates
      without overflow. The derivative in $z$ is $p - y$, so the mean's gradient is $X^T (p - y) / n$.

      The tempting mistake is to compute $p$ first and clip it before the logarithm. The result is finite
      but wrong: the loss of a confident error should keep growing linearly with the logit.

  - id: write-knn-prediction
    type: code
    difficulty: medium
    tags: [knn]
    prompt: |
      Write `predict_knn(X_train, y_train, X_test, k)`. The float arrays `X_train` and `X_test` have shapes
      `(n, d)` and `(m, d)`, `y_train` holds `n` non-negative integer labels, and `1 <= k <= n`.

      Return `m` labels: for each test row, the most frequent label among the `k` training rows nearest
      to it in Euclidean distance.

      - Of training rows at equal distances, the one with the lower index is nearer.
      - If labels tie in the vote, the smallest of them wins.
    hints:
      - '`X_test[:, None] - X_train` has shape `(m, n, d)` and holds every difference.'
      - '`np.argsort` keeps equal values in index order only if you ask for a stable sort.'
      - '`np.bincount` counts the votes, and `argmax` returns the first maximum.'
    forbid: [scipy.spatial.KDTree, scipy.spatial.cKDTree, sklearn]
    starter: |
      def predict_knn(X_train, y_train, X_test, k):
          """Return the predicted label of each test row, shape (m,)."""
          ...
    solution: |
      def predict_knn(X_train, y_train, X_test, k):
          distances = np.linalg.norm(X_test[:, None] - X_train, axis=2)
          neighbours = np.argsort(distances, axis=1, kind="stable")[:, :k]
          votes = y_train[neighbours]
          return np.array([np.bincount(row).argmax() for row in votes])
    tests:
      - name: three neighbours on a line
        setup: |
          X_train, y_train = np.array([[0.0], [1.0], [2.0], [6.0], [7.0]]), np.array([0, 1, 0, 1, 1])
          X_test, k = np.array([[0.9], [5.0]]), 3
        call: predict_knn(X_train, y_train, X_test, k)
        expected: np.array([0, 1])
      - name: random data with labels that are not consecutive
        setup: |
          X_train, y_train = rng.normal(size=(25, 3)) * [1, 2, 3], rng.choice([2, 5, 11], size=25)
          X_test, k = rng.normal(size=(12, 3)), int(rng.integers(2, 8))
        call: predict_knn(X_train, y_train, X_test, k)
        expected: predict_by_brute_force(X_train, y_train, X_test, k)
      - name: a tied vote goes to the smallest label
        setup: |
          X_train, y_train = np.array([[0.0], [1.0], [9.0]]), np.array([7, 3, 1])
          X_test, k = np.array([[0.2]]), 2
        call: predict_knn(X_train, y_train, X_test, k)
        expected: np.array([3])
      - name: equal distances go to the lower index
        setup: |
          X_train, y_train = rng.integers(3, size=(40, 2)).astype(float), rng.integers(4, size=40)
          X_test, k = rng.integers(3, size=(9, 2)).astype(float), int(rng.integers(2, 8))
        call: predict_knn(X_train, y_train, X_test, k)
        expected: predict_by_brute_force(X_train, y_train, X_test, k)
      - name: k is 1 or n
        setup: |
          X_train, y_train = rng.normal(size=(7, 2)), rng.integers(3, size=7)
          X_test = rng.normal(size=(4, 2))
        call: '[predict_knn(X_train, y_train, X_test, k) for k in (1, 7)]'
        expected: '[predict_by_brute_force(X_train, y_train, X_test, k) for k in (1, 7)]'
    wrong_solutions:
      - replace: np.linalg.norm(X_test[:, None] - X_train, axis=2)
        with: np.abs(X_test[:, None] - X_train).sum(axis=2)
        why: This is the Manhattan distance, which can rank neighbours differently from the Euclidean one.
      - replace: np.bincount(row).argmax()
        with: max(row, key=list(row).count)
        why: A tied vote goes here to the label of the nearest neighbour, not to the smallest label.
      - replace: np.bincount(row).argmax()
        with: np.unique(row, return_counts=True)[1].argmax()
        why: This is an index into the distinct labels of the neighbours, not a label.
      - replace: ', kind="stable"'
        with: ''
        why: NumPy's default sort is not stable, so rows at equal distances come in an arbitrary order.
    other_solutions:
      - |
        from collections import Counter

        def predict_knn(X_train, y_train, X_test, k):
            labels = []
            for query in X_test:
                squares = (X_train**2).sum(axis=1) - 2 * X_train @ query
                order = sorted(range(len(X_train)), key=squares.__getitem__)
                counts = Counter(y_train[order[:k]].tolist())
                labels.append(min(counts, key=lambda label: (-counts[label], label)))
            return labels
    explanation: |
      A k-nearest neighbours classifier fits nothing: it ranks the training rows by distance and takes a
      plurality vote among the first `k`. A stable sort leaves equal distances in index order. The counts
      from `np.bincount` are indexed by label, so their first maximum is the smallest tied label.

      The tempting mistake is to leave ties to the library. The default `np.argsort` and
      `np.argpartition` order equal values arbitrarily, and `Counter.most_common` prefers the label that it
      met first. Ties are common with discrete features or an even `k`.

  - id: write-gaussian-naive-bayes
    type: code
    difficulty: medium
    tags: [naive-bayes]
    prompt: |
      Write `predict_posteriors(X_train, y_train, X_test)` for Gaussian naive Bayes. `X_train` has shape
      `(n, d)` and `X_test` has shape `(m, d)`. `y_train` holds `n` integer labels, and each of 0 to `k - 1`
      occurs. Return the posterior probabilities, of shape `(m, k)`, with class `c` in column `c`.

      Use maximum likelihood estimates, with no smoothing: the priors are the class frequencies, and each
      class has its own mean and variance for each feature (divide by the class size). Every variance is
      positive. There may be 1,000 features.
    hints:
      - Given the class, the features are independent, so the likelihood is a product of `d` normal densities.
      - A product of 1,000 densities underflows. Add the log densities to the log prior.
      - Normalise each row of log joint probabilities with a stable softmax.
    forbid: [sklearn]
    starter: |
      def predict_posteriors(X_train, y_train, X_test):
          """Return P(class | row) for each test row, shape (m, k)."""
          ...
    solution: |
      def predict_posteriors(X_train, y_train, X_test):
          columns = []
          for label in np.unique(y_train):
              rows = X_train[y_train == label]
              mean, variance = rows.mean(axis=0), rows.var(axis=0)
              # Factors that all classes share, such as 2 pi, cancel.
              terms = np.log(variance) + (X_test - mean) ** 2 / variance
              columns.append(np.log(len(rows)) - terms.sum(axis=1) / 2)
          log_joint = np.column_stack(columns)
          joint = np.exp(log_joint - log_joint.max(axis=1, keepdims=True))
          return joint / joint.sum(axis=1, keepdims=True)
    tests:
      - name: midway between equally wide classes the posterior is the prior
        setup: |
          X_train = np.array([[0.0], [2.0], [4.0], [6.0], [4.0], [6.0]])
          y_train, X_test = np.array([0, 0, 1, 1, 1, 1]), np.array([[3.0]])
        call: predict_posteriors(X_train, y_train, X_test)
        expected: np.array([[1 / 3, 2 / 3]])
      - name: classes with different sizes and variances
        setup: X_train, y_train, X_test = draw_gaussian_classes(rng.integers(3, 5), feature_count=2)
        call: predict_posteriors(X_train, y_train, X_test)
        expected: predict_with_sklearn(X_train, y_train, X_test)
        tolerance: 0.000001
      - name: a small variance is not smoothed
        setup: |
          X_train, y_train, X_test = draw_gaussian_classes(class_count=2, feature_count=3)
          X_train, X_test = X_train * [1, 0.001, 5], X_test * [1, 0.001, 5]
        call: predict_posteriors(X_train, y_train, X_test)
        expected: predict_with_sklearn(X_train, y_train, X_test)
        tolerance: 0.000001
      - name: 1,000 features do not underflow
        setup: X_train, y_train, X_test = draw_gaussian_classes(class_count=3, feature_count=1000)
        call: predict_posteriors(X_train, y_train, X_test)
        expected: predict_with_sklearn(X_train, y_train, X_test)
        tolerance: 0.000001
      - name: one test row is far from every class
        setup: |
          X_train, y_train, X_test = draw_gaussian_classes(class_count=2, feature_count=4)
          X_test[0] += 200
        call: predict_posteriors(X_train, y_train, X_test)
        expected: predict_with_sklearn(X_train, y_train, X_test)
        tolerance: 0.000001
    wrong_solutions:
      - replace: rows.var(axis=0)
        with: rows.var(axis=0, ddof=1)
        why: The maximum likelihood variance divides by the class size, not by one less.
      - replace: 'np.log(variance) + '
        with: ''
        why: The density's normalising constant depends on the class's variance, so it does not cancel.
      - replace: np.log(len(rows)) - terms
        with: -terms
        why: Without the prior, the classes are treated as equally frequent.
      - replace: log_joint - log_joint.max(axis=1, keepdims=True)
        with: log_joint
        why: With many features every joint probability underflows to 0, and normalising gives 0/0.
    other_solutions:
      - |
        def predict_posteriors(X_train, y_train, X_test):
            indicators = np.eye(y_train.max() + 1)[y_train]
            counts = indicators.sum(axis=0)[:, None]
            means = indicators.T @ X_train / counts
            variances = indicators.T @ (X_train - means[y_train]) ** 2 / counts
            squares = (X_test[:, None] - means) ** 2 / variances
            scores = -0.5 * (squares + np.log(2 * np.pi * variances)).sum(axis=2)
            scores += np.log(indicators.mean(axis=0))
            return np.exp(scores - np.logaddexp.reduce(scores, axis=1)[:, None])
    explanation: |
      Naive Bayes assumes conditional independence of the features given the class. The log joint
      probability is therefore the log prior plus, for each feature,
      $-\frac{1}{2} \log(2 \pi \sigma^2) - (x - \mu)^2 / (2 \sigma^2)$. Bayes' rule normalises the joint
      probabilities over the classes, which is a softmax of their logarithms.

      The tempting mistake is to multiply the densities. A thousand factors near 0.2 give about $10^{-699}$,
      which underflows to 0 for every class. Stay in log space until each row's maximum is subtracted.
