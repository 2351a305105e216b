course: ml
topic: clustering
title: Clustering and mixtures
setup: |
  import warnings

  from scipy import special, stats
  from scipy.cluster.vq import kmeans2, vq

  def run_kmeans_with_scipy(X, initial_centres, iteration_count):
      with warnings.catch_warnings(action="ignore"):  # SciPy warns of an empty cluster.
          centres, _ = kmeans2(X, initial_centres.copy(), iter=iteration_count, minit="matrix")
      return centres, vq(X, centres)[0]

  def draw_mixture_problem(component_count, feature_count):
      X = rng.normal(1, 2, size=(rng.integers(12, 20), feature_count))
      means = rng.normal(1, 1, size=(component_count, feature_count))
      factors = rng.normal(size=(component_count, feature_count, feature_count))
      covariances = factors @ factors.mT + np.eye(feature_count)
      return X, rng.dirichlet(np.full(component_count, 5)), means, covariances

  def run_reference_step(X, weights, means, covariances):
      scores = [np.log(weight) + stats.multivariate_normal(mean, covariance).logpdf(X)
                for weight, mean, covariance in zip(weights, means, covariances)]
      posteriors = special.softmax(scores, axis=0)
      return (posteriors.mean(axis=1),
              np.array([np.average(X, axis=0, weights=row) for row in posteriors]),
              np.array([np.cov(X.T, aweights=row, bias=True) for row in posteriors]))
questions:
  - id: write-k-means
    type: code
    difficulty: medium
    tags: [k-means]
    prompt: |
      Write `run_kmeans(X, initial_centres, iteration_count)`. The float arrays have shapes `(n, d)` and
      `(k, d)`. Run `iteration_count` (at least 1) iterations of Lloyd's algorithm:

      1. Assign each row to the nearest centre in Euclidean distance. A tie goes to the lowest index.
      2. Move each centre to the mean of its rows. A centre with no rows stays where it is.

      Return `(centres, labels)`, of shapes `(k, d)` and `(n,)`. Each label is the index of the row's nearest
      **returned** centre, with the same tie rule. Do not modify the inputs.
    hints:
      - '`X[:, None] - centres` has shape `(n, k, d)`, and `argmin` returns the first minimum.'
      - The mean of no rows is NaN, so update only the centres whose indices occur among the labels.
      - The last update moves the centres, so assign the rows once more before returning.
    forbid: [scipy.cluster, sklearn]
    starter: |
      def run_kmeans(X, initial_centres, iteration_count):
          """Return the centres, shape (k, d), and the labels, shape (n,)."""
          ...
    solution: |
      def assign_rows(X, centres):
          return np.linalg.norm(X[:, None] - centres, axis=2).argmin(axis=1)

      def run_kmeans(X, initial_centres, iteration_count):
          centres = initial_centres.copy()
          for _ in range(iteration_count):
              labels = assign_rows(X, centres)
              for label in np.unique(labels):
                  centres[label] = X[labels == label].mean(axis=0)
          return centres, assign_rows(X, centres)
    tests:
      - name: two groups on a line
        setup: X, initial_centres = np.array([[0.0], [2.0], [9.0], [13.0]]), np.array([[0.0], [3.0]])
        call: run_kmeans(X, initial_centres, 2)
        expected: (np.array([[1.0], [11.0]]), np.array([0, 0, 1, 1]))
      - name: random data, stopped before convergence
        setup: |
          X, initial_centres = rng.normal(size=(40, 3)), rng.normal(size=(rng.integers(4, 7), 3))
          iteration_count = int(rng.integers(1, 5))
        call: run_kmeans(X, initial_centres, iteration_count)
        expected: run_kmeans_with_scipy(X, initial_centres, iteration_count)
      - name: a tie goes to the lowest index
        setup: X, initial_centres = np.array([[0.0], [2.0], [4.0]]), np.array([[3.0], [1.0]])
        call: run_kmeans(X, initial_centres, 1)
        expected: (np.array([[3.0], [0.0]]), np.array([1, 0, 0]))
      - name: a centre moves, and then loses its rows
        setup: X, initial_centres = np.array([[2.0], [3.0], [7.0], [8.0]]), np.array([[0.0], [5.5], [10.0]])
        call: run_kmeans(X, initial_centres, 2)
        expected: (np.array([[2.5], [5.0], [7.5]]), np.array([0, 0, 2, 2]))
      - name: a centre with no rows stays where it is
        setup: |
          X = rng.normal(size=(12, 2))
          initial_centres = np.array([X[0], [50.0, -30.0], X[1]])
        call: run_kmeans(X, initial_centres, 15)
        expected: run_kmeans_with_scipy(X, initial_centres, 15)
      - name: the inputs are not modified
        setup: |
          X, initial_centres = rng.normal(size=(8, 2)), rng.normal(size=(3, 2))
          originals = X.copy(), initial_centres.copy()
          run_kmeans(X, initial_centres, 2)
        call: (X, initial_centres)
        expected: originals
    wrong_solutions:
      - replace: return centres, assign_rows(X, centres)
        with: return centres, labels
        why: These labels were assigned before the last update moved the centres.
      - replace: np.unique(labels)
        with: range(len(centres))
        why: The mean of an empty cluster is NaN. Its centre should stay where it is.
      - replace: initial_centres.copy()
        with: initial_centres
        why: Assigning to a row of `centres` then modifies the caller's `initial_centres`.
    other_solutions:
      - |
        import math

        def run_kmeans(X, initial_centres, iteration_count):
            centres = initial_centres.tolist()

            def find_nearest(row):
                return min(range(len(centres)), key=lambda index: math.dist(row, centres[index]))

            for _ in range(iteration_count):
                clusters = [[] for _ in centres]
                for row in X:
                    clusters[find_nearest(row)].append(row)
                centres = [sum(rows) / len(rows) if rows else centre
                           for rows, centre in zip(clusters, centres)]
            return centres, [find_nearest(row) for row in X]
    explanation: |
      Lloyd's algorithm is alternating minimisation of the within-cluster sum of squares. For fixed centres
      the best label is the nearest centre, and for fixed labels the best centre is the mean. Neither step
      can increase the objective. An empty cluster has no mean and needs a rule of its own.

      The tempting mistake is to return the labels from inside the loop. They agree with the final centres
      after convergence, but may be out of date if the iteration limit is reached first.

  - id: write-gaussian-mixture-em-step
    type: code
    difficulty: hard
    tags: [em, mixtures]
    prompt: |
      Write `run_em_step(X, weights, means, covariances)`: one E-step and then one M-step for a mixture of
      `k` Gaussians with full covariance matrices. `X` has shape `(n, d)`. The positive mixing `weights` have
      shape `(k,)`, `means` has shape `(k, d)`, and the positive definite `covariances` have shape
      `(k, d, d)`. All are float arrays.

      Return the new `(weights, means, covariances)`, with the same shapes. Use the maximum likelihood
      M-step, with no regularisation. No component's total responsibility is 0, but a row may be so far from
      every mean that all its densities underflow. Do not modify the inputs.
    hints:
      - A responsibility is the mixing weight times the density, normalised over the components.
      - Compute log densities with `np.linalg.slogdet` and `np.linalg.solve`, then apply a stable softmax.
      - The M-step takes responsibility-weighted averages. Measure each covariance about the new mean.
    forbid: [sklearn]
    starter: |
      def run_em_step(X, weights, means, covariances):
          """Return the updated weights, means and covariances."""
          ...
    solution: |
      def run_em_step(X, weights, means, covariances):
          # Arrays are indexed by component, then row, then feature.
          offsets = X - means[:, None]
          squares = (offsets @ np.linalg.inv(covariances) * offsets).sum(axis=2)
          log_determinants = np.linalg.slogdet(covariances).logabsdet[:, None]
          scores = np.log(weights)[:, None] - (log_determinants + squares) / 2
          responsibilities = np.exp(scores - np.logaddexp.reduce(scores, axis=0))

          totals = responsibilities.sum(axis=1)
          row_weights = responsibilities / totals[:, None]
          new_means = row_weights @ X
          centred = X - new_means[:, None]
          new_covariances = centred.mT @ (row_weights[:, :, None] * centred)
          return totals / len(X), new_means, new_covariances
    tests:
      - name: two well-separated groups on a line
        setup: |
          X, weights = np.array([[0.0], [2.0], [17.0], [20.0], [23.0]]), np.array([0.5, 0.5])
          means, covariances = np.array([[0.0], [19.0]]), np.ones((2, 1, 1))
        call: run_em_step(X, weights, means, covariances)
        expected: (np.array([0.4, 0.6]), np.array([[1.0], [20.0]]), np.array([[[1.0]], [[6.0]]]))
      - name: overlapping components with correlated features
        setup: X, weights, means, covariances = draw_mixture_problem(rng.choice([2, 4]), feature_count=3)
        call: run_em_step(X, weights, means, covariances)
        expected: run_reference_step(X, weights, means, covariances)
      - name: small covariances are not regularised
        setup: |
          X, weights, means, covariances = draw_mixture_problem(component_count=3, feature_count=2)
          X, means, covariances = X / 20, means / 20, covariances / 400
        call: run_em_step(X, weights, means, covariances)
        expected: run_reference_step(X, weights, means, covariances)
      - name: one row is far from every mean
        setup: |
          X, weights, means, covariances = draw_mixture_problem(component_count=3, feature_count=2)
          X[0] += 300
        call: run_em_step(X, weights, means, covariances)
        expected: run_reference_step(X, weights, means, covariances)
      - name: the inputs are not modified
        setup: |
          X, weights, means, covariances = draw_mixture_problem(component_count=3, feature_count=2)
          originals = X.copy(), weights.copy(), means.copy(), covariances.copy()
          run_em_step(X, weights, means, covariances)
        call: (X, weights, means, covariances)
        expected: originals
    wrong_solutions:
      - replace: X - new_means[:, None]
        with: X - means[:, None]
        why: The M-step measures each covariance about the new mean, not the old one.
      - replace: np.log(weights)[:, None] - (
        with: -(
        why: The mixing weights are the prior in Bayes' rule, so the responsibilities depend on them.
      - replace: (log_determinants + squares)
        with: squares
        why: The density's normalising constant depends on the component's covariance, so it does not cancel.
      - replace: np.exp(scores - np.logaddexp.reduce(scores, axis=0))
        with: np.exp(scores) / np.exp(scores).sum(axis=0)
        why: For a distant row every density underflows to 0, and normalising gives 0/0.
    other_solutions:
      - |
        def run_em_step(X, weights, means, covariances):
            scores = np.empty((len(X), len(weights)))
            for index, covariance in enumerate(covariances):
                factor = np.linalg.cholesky(covariance)
                whitened = np.linalg.solve(factor, (X - means[index]).T)
                scale = weights[index] / np.prod(np.diag(factor) * np.sqrt(2 * np.pi))
                scores[:, index] = np.log(scale) - 0.5 * (whitened**2).sum(axis=0)
            posteriors = np.exp(scores - scores.max(axis=1, keepdims=True))
            posteriors /= posteriors.sum(axis=1, keepdims=True)
            new_means, new_covariances = [], []
            for column in posteriors.T:
                mean = column @ X / column.sum()
                scatter = sum(weight * np.outer(row - mean, row - mean) for weight, row in zip(column, X))
                new_means.append(mean)
                new_covariances.append(scatter / column.sum())
            return posteriors.mean(axis=0), new_means, new_covariances
    explanation: |
      The E-step of expectation-maximisation applies Bayes' rule: a component's responsibility for a row is
      its mixing weight times its density, normalised over the components. The log-sum-exp trick avoids 0/0
      for a distant row. The M-step maximises the expected complete-data log-likelihood. Each mixing weight
      becomes the mean responsibility, and each mean and covariance a responsibility-weighted average.

      The tempting mistake is to reuse the E-step's offsets for the covariances. They are measured from the
      old mean, which inflates each covariance by the outer product of the mean's displacement.
