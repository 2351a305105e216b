course: ml
topic: probability
title: Probability and statistics
setup: |
  from copy import deepcopy

  from scipy import stats

  def build_chain_covariance(dimension, deviation, correlation):
      """Return the covariance matrix of a stationary AR(1) process."""
      indices = np.arange(dimension)
      return (deviation**2 * correlation**indices)[abs(indices[:, None] - indices)]

  def compute_chain_log_density(X, deviation, correlation):
      """Apply the chain rule of probability to a stationary AR(1) process with mean 0."""
      conditional_deviation = deviation * np.sqrt(1 - correlation**2)
      conditionals = stats.norm.logpdf(X[:, 1:], correlation * X[:, :-1], conditional_deviation)
      return stats.norm.logpdf(X[:, 0], 0, deviation) + conditionals.sum(axis=1)

  def preserves_arguments(function, *arguments):
      originals = deepcopy(arguments)
      function(*arguments)
      return all(map(np.array_equal, arguments, originals))

questions:
  - id: write-gaussian-log-density
    type: code
    difficulty: medium
    tags: [gaussians, likelihood, numerics]
    prompt: |
      Return the natural logarithm of the multivariate normal density at each row of `X`, as an array of shape
      `(n,)`. The float arrays are `X` `(n, d)`, `mean` `(d,)` and `covariance` `(d, d)`, which is symmetric,
      positive definite and well conditioned.

      `d` may be in the hundreds, and the variances may be very small or very large. The result must be
      accurate even if the density or the determinant is outside the range of a float. Do not modify the
      arguments.
    hints:
      - |
        The log density is $-(d \log 2\pi + \log \det \Sigma + q) / 2$, with
        $q = (x - \mu)^\top \Sigma^{-1} (x - \mu)$.
      - Never form the determinant. `np.linalg.slogdet` or a Cholesky factor gives its logarithm as a sum.
    forbid: [scipy.stats, sklearn, torch]
    starter: |
      def compute_log_density(X, mean, covariance):
          """Return the log density of each row of X, with shape (n,)."""
          ...
    solution: |
      def compute_log_density(X, mean, covariance):
          factor = np.linalg.cholesky(covariance)
          whitened = np.linalg.solve(factor, (X - mean).T)
          squared_distances = (whitened**2).sum(axis=0)
          log_determinant = 2 * np.log(np.diag(factor)).sum()
          constant = len(mean) * np.log(2 * np.pi)
          return -(constant + log_determinant + squared_distances) / 2
    tests:
      - name: the standard normal in two dimensions
        setup: X, mean, covariance = np.array([[0.0, 0.0], [1.0, 1.0], [3.0, 4.0]]), np.zeros(2), np.eye(2)
        call: compute_log_density(X, mean, covariance)
        expected: -np.log(2 * np.pi) - np.array([0.0, 1.0, 12.5])
      - name: a random correlated covariance matches SciPy
        setup: &random-gaussian |
          dimension = rng.integers(3, 6)
          X, mean = rng.normal(size=(7, dimension)), rng.normal(size=dimension)
          loadings = rng.normal(size=(dimension, dimension))
          covariance = loadings @ loadings.T + np.eye(dimension)
        call: compute_log_density(X, mean, covariance)
        expected: stats.multivariate_normal.logpdf(X, mean, covariance)
      - name: a single point whose density underflows
        setup: X, mean, covariance = np.array([[201.0]]), np.array([1.0]), np.array([[4.0]])
        call: compute_log_density(X, mean, covariance)
        expected: stats.norm.logpdf([201.0], 1, 2)
      - name: the determinant underflows in 400 dimensions
        setup: |
          X, mean = rng.normal(0, 0.0001, size=(2, 400)), np.zeros(400)
          covariance = build_chain_covariance(400, 0.0001, 0.8)
        call: compute_log_density(X, mean, covariance)
        expected: compute_chain_log_density(X, 0.0001, 0.8)
      - name: the determinant overflows in 100 dimensions
        setup: |
          X, mean = rng.normal(0, 10000, size=(3, 100)), np.zeros(100)
          covariance = build_chain_covariance(100, 10000.0, -0.6)
        call: compute_log_density(X, mean, covariance)
        expected: compute_chain_log_density(X, 10000.0, -0.6)
      - name: the arguments are not modified
        setup: *random-gaussian
        claim: preserves_arguments(compute_log_density, X, mean, covariance)
    wrong_solutions:
      - replace: 2 * np.log(np.diag(factor)).sum()
        with: np.log(np.linalg.det(covariance))
        why: The determinant is a product of `d` eigenvalues, so it underflows or overflows in high dimension.
      - replace: 2 * np.log(np.diag(factor)).sum()
        with: np.log(np.diag(factor)).sum()
        why: The determinant of the covariance is the square of that of its Cholesky factor.
      - replace: solve(factor,
        with: solve(covariance,
        why: Solving with the covariance and then squaring applies its inverse twice.
      - replace: len(mean) * np.log(2 * np.pi)
        with: np.log(2 * np.pi)
        why: Each of the `d` dimensions contributes a factor of $\sqrt{2\pi}$ to the normalising constant.
    other_solutions:
      - |
        def compute_log_density(X, mean, covariance):
            _, log_normalizer = np.linalg.slogdet(2 * np.pi * covariance)
            precision = np.linalg.inv(covariance)
            return [-0.5 * (log_normalizer + r @ precision @ r) for r in X - mean]
    explanation: |
      Work in log space throughout. With the Cholesky factorisation $\Sigma = L L^\top$, the log determinant
      is $2 \sum_i \log L_{ii}$, and the squared Mahalanobis distance is $\|z\|^2$, where $L z = x - \mu$. The
      tempting mistake is `np.log(np.linalg.det(covariance))`. With 400 independent variances of 0.01, the
      determinant is $10^{-800}$, which underflows to 0, although its logarithm is only about −1,842.
