course: ml
topic: linear-algebra
title: Linear algebra for machine learning
setup: |
  from sklearn.decomposition import PCA

  def draw_correlated_rows(row_count, feature_count):
      mixing = rng.normal(size=(feature_count, feature_count))
      return rng.normal(size=(row_count, feature_count)) @ mixing + rng.normal(0, 5, size=feature_count)

  def normalise_signs(result):
      """Make each component's largest entry positive. A malformed result is returned unchanged."""
      try:
          components, *others = result
          return [np.sign(max(row, key=abs).real) * np.asarray(row) for row in components], *others
      except TypeError, ValueError:
          return result

  def fit_pca_with_sklearn(X, component_count):
      model = PCA(component_count, svd_solver="covariance_eigh").fit(X)
      components, = normalise_signs([model.components_])
      return np.array(components), model.explained_variance_, model.explained_variance_ratio_
questions:
  - id: write-pca
    type: code
    difficulty: medium
    tags: [pca, svd, eigenvalues]
    prompt: |
      Write `fit_pca(X, k)`. `X` is a float array of shape `(n, d)`, with one example in each row, and
      `1 <= k <= min(n - 1, d)`. Centre the features, but do not scale them or modify `X`. Return
      `(components, variances, ratios)`, in order of decreasing variance:

      - `components`, shape `(k, d)`: the first `k` principal directions, as rows of unit length. Either sign
        is accepted, and no variances are tied.
      - `variances`, shape `(k,)`: the variance along each, with divisor `n - 1`.
      - `ratios`, shape `(k,)`: each variance divided by the total variance of `X`.
    hints:
      - The principal directions are the eigenvectors of the covariance matrix.
      - '`np.linalg.eigh` returns them as columns, smallest first. `np.linalg.svd` has rows, largest first.'
      - A singular value $s$ of the centred data gives the variance $s^2 / (n - 1)$. The total uses them all.
    forbid: [sklearn]
    starter: |
      def fit_pca(X, k):
          """Return the components, their variances and variance ratios."""
          ...
    solution: |
      def fit_pca(X, k):
          centred = X - X.mean(axis=0)
          _, singular_values, directions = np.linalg.svd(centred, full_matrices=False)
          variances = singular_values**2 / (len(X) - 1)
          return directions[:k], variances[:k], variances[:k] / variances.sum()
    tests:
      - name: four points spread along the axes
        setup: X = np.array([[1.0, 4.0], [1.0, -2.0], [2.0, 1.0], [0.0, 1.0]])
        call: normalise_signs(fit_pca(X, 1))
        expected: (np.array([[0.0, 1.0]]), np.array([6.0]), np.array([0.9]))
      - name: some components of correlated features
        setup: X, k = draw_correlated_rows(rng.integers(9, 15), rng.integers(5, 8)), int(rng.integers(2, 5))
        call: normalise_signs(fit_pca(X, k))
        expected: fit_pca_with_sklearn(X, k)
      - name: all components
        setup: X = draw_correlated_rows(row_count=8, feature_count=3)
        call: normalise_signs(fit_pca(X, 3))
        expected: fit_pca_with_sklearn(X, 3)
      - name: more features than rows
        setup: X = draw_correlated_rows(row_count=4, feature_count=7)
        call: normalise_signs(fit_pca(X, 2))
        expected: fit_pca_with_sklearn(X, 2)
      - name: X is not modified
        setup: |
          X = draw_correlated_rows(row_count=5, feature_count=3)
          original = X.copy()
          fit_pca(X, 2)
        call: X
        expected: original
    wrong_solutions:
      - replace: X - X.mean(axis=0)
        with: X
        why: Without centring, the first singular vector is pulled towards the mean of the data.
      - replace: variances.sum()
        with: variances[:k].sum()
        why: The total variance includes the discarded components, so the ratios may sum to less than 1.
      - replace: singular_values**2
        with: singular_values
        why: A variance is proportional to the square of the singular value.
      - replace: directions[:k]
        with: directions[:, :k].T
        why: '`np.linalg.svd` returns the right singular vectors as rows, not as columns.'
    other_solutions:
      - |
        def fit_pca(X, k):
            covariance = np.atleast_2d(np.cov(X, rowvar=False))
            values, vectors = np.linalg.eig(covariance)
            order = np.argsort(-values.real)[:k]
            variances = values[order].real
            return (-vectors[:, order].real.T).tolist(), variances, variances / np.trace(covariance)
    equivalent:
      - replace: full_matrices=False
        with: full_matrices=True
        why: The full decomposition only appends singular vectors beyond the first `k`.
    explanation: |
      Principal component analysis diagonalises the covariance matrix. If the centred data have the singular
      value decomposition $U S V^T$, the covariance is $V S^2 V^T / (n - 1)$. The rows of $V^T$ are therefore
      the principal directions, with variances $s^2 / (n - 1)$. Negating a direction changes no variance, so
      its sign is arbitrary.

      The tempting mistake is to truncate before computing the explained variance ratios. They then always
      sum to 1, which hides how much variance was discarded.
