course: ml
topic: bayes
title: Bayesian inference and Gaussian processes
setup: |
  from copy import deepcopy
  from functools import partial

  from sklearn.gaussian_process import GaussianProcessRegressor
  from sklearn.gaussian_process.kernels import RBF

  def predict_with_sklearn(kernel, X, y, X_test, noise_variance):
      model = GaussianProcessRegressor(kernel, alpha=noise_variance, optimizer=None).fit(X, y)
      mean, deviation = model.predict(X_test, return_std=True)
      return mean, deviation**2

  def predict_in_weight_space(X, y, X_test, noise_variance):
      """Apply Bayesian linear regression with a standard normal prior on the weights."""
      covariance = np.linalg.inv(X.T @ X / noise_variance + np.eye(X.shape[1]))
      return X_test @ covariance @ X.T @ y / noise_variance, np.diag(X_test @ covariance @ X_test.T)

  def compute_linear_kernel(A, B):
      return np.inner(A, B)

  def preserves_arguments(function, *arguments):
      originals = deepcopy(arguments)
      function(*arguments)
      return all(map(np.array_equal, arguments, originals))

questions:
  - id: write-gp-posterior
    type: code
    difficulty: medium
    tags: [gaussian-processes, prediction]
    prompt: |
      A function $f$ has a Gaussian process prior with mean zero. `kernel(A, B)` takes two 2-D arrays with one
      point in each row, and returns their prior covariance matrix, of shape `(len(A), len(B))`. It can be any
      valid kernel.

      `X` has shape `(n, d)`, and `y` holds $f$ at its `n` rows plus independent Gaussian noise of variance
      `noise_variance > 0`. All arrays hold floats.

      Return a tuple `(mean, variance)`, each of shape `(m,)`: the posterior mean and variance of $f$ itself,
      without noise, at each of the `m` rows of `X_test`. Do not modify the arguments.
    hints:
      - '`y` and the test values are jointly Gaussian. The covariance of `y` is `C = K + noise_variance * I`.'
      - |
        With `k` the covariances between one test point and the training points, the mean
        is $k^\top C^{-1} y$.
      - The variance is the prior variance at that point minus $k^\top C^{-1} k$.
    forbid: [sklearn]
    starter: |
      def predict_posterior(kernel, X, y, X_test, noise_variance):
          """Return the posterior (mean, variance) of f at X_test."""
          ...
    solution: |
      def predict_posterior(kernel, X, y, X_test, noise_variance):
          covariance = kernel(X, X) + noise_variance * np.eye(len(X))
          cross_covariance = kernel(X, X_test)
          weights = np.linalg.solve(covariance, cross_covariance)
          prior_variance = np.diag(kernel(X_test, X_test))
          reduction = (weights * cross_covariance).sum(axis=0)
          return weights.T @ y, prior_variance - reduction
    tests:
      - name: one observation with a linear kernel
        setup: X, y, X_test = np.array([[1.0]]), np.array([8.0]), np.array([[1.0], [2.0]])
        call: predict_posterior(compute_linear_kernel, X, y, X_test, 3.0)
        expected: ([2.0, 4.0], [0.75, 3.0])
        tolerance: 0.00001
      - name: a scaled RBF kernel matches scikit-learn
        setup: |
          X, y, X_test = rng.normal(size=(6, 2)), rng.normal(2, size=6), rng.normal(size=(4, 2))
          rbf, noise_variance = rng.uniform(2, 4) * RBF(rng.uniform(0.8, 2)), rng.uniform(0.2, 0.6)
          kernel = lambda A, B: rbf(A, B)
        call: predict_posterior(kernel, X, y, X_test, noise_variance)
        expected: predict_with_sklearn(rbf, X, y, X_test, noise_variance)
        tolerance: 0.00001
      - name: a linear kernel matches Bayesian linear regression
        setup: &linear-model |
          X, y, X_test = rng.normal(size=(5, 3)), rng.normal(size=5), rng.normal(size=(7, 3))
          noise_variance = rng.uniform(1.5, 3)
        call: predict_posterior(compute_linear_kernel, X, y, X_test, noise_variance)
        expected: predict_in_weight_space(X, y, X_test, noise_variance)
        tolerance: 0.00001
      - name: a repeated training input and a single test point
        setup: X, y, X_test = np.ones((2, 1)), np.array([1.0, 4.0]), np.ones((1, 1))
        call: predict_posterior(compute_linear_kernel, X, y, X_test, 0.5)
        expected: ([2.0], [0.2])
        tolerance: 0.00001
      - name: the arguments are not modified
        setup: *linear-model
        claim: preserves_arguments(partial(predict_posterior, compute_linear_kernel), X, y, X_test, 0.5)
    wrong_solutions:
      - replace: prior_variance - reduction
        with: prior_variance - reduction + noise_variance
        why: That is the variance of a new noisy observation. The variance of $f$ excludes the noise.
      - replace: prior_variance - reduction
        with: 1 - reduction
        why: The prior variance is $k(x, x)$, which need not be 1 or even constant.
      - replace: noise_variance * np.eye(len(X))
        with: noise_variance**2 * np.eye(len(X))
        why: '`noise_variance` is already a variance, so it is not squared.'
      - replace: noise_variance * np.eye(len(X))
        with: noise_variance
        why: The noise is independent, so its variance is added to the diagonal only.
    other_solutions:
      - |
        def predict_posterior(kernel, X, y, X_test, noise_variance):
            noise = np.diag(np.full(len(y), noise_variance))
            factor = np.linalg.cholesky(kernel(X, X) + noise)
            whitened = np.linalg.solve(factor, kernel(X_test, X).T)
            mean = np.linalg.solve(factor, y) @ whitened
            return mean, np.diag(kernel(X_test, X_test) - whitened.T @ whitened)
    explanation: |
      Gaussian process regression is conditioning in a joint Gaussian. The observations have covariance
      $C = K + \sigma^2 I$, and their covariance with $f(x)$ is the vector $k$. Conditioning gives the mean
      $k^\top C^{-1} y$ and the variance $k(x, x) - k^\top C^{-1} k$, which does not depend on $y$. The noise
      appears only on the diagonal of $C$. The tempting mistake is to add $\sigma^2$ to the result too, which
      gives the predictive variance of a new observation and not that of $f$.
