course: ml
topic: kernels
title: Kernels and kernel methods
setup: |
  from copy import deepcopy

  from sklearn.gaussian_process.kernels import RBF

  def preserves_arguments(function, *arguments):
      originals = deepcopy(arguments)
      function(*arguments)
      return all(map(np.array_equal, arguments, originals))

questions:
  - id: write-rbf-kernel
    type: code
    difficulty: easy
    tags: [norms, numpy]
    prompt: |
      The RBF kernel with length scale $\ell > 0$ is $k(x, z) = \exp(-\|x - z\|^2 / (2 \ell^2))$, where the
      norm is Euclidean.

      `X` and `Z` are float arrays of shapes `(n, d)` and `(m, d)`, with one point in each row. Return the
      kernel matrix, of shape `(n, m)`, whose entry `[i, j]` is the kernel of `X[i]` and `Z[j]`. Do not modify
      the arguments.
    hints:
      - First compute the `(n, m)` matrix of squared distances.
      - '`X[:, None] - Z` broadcasts to shape `(n, m, d)` and holds every pairwise difference.'
    forbid: [sklearn, scipy]
    starter: |
      def compute_rbf_kernel(X, Z, length_scale):
          """Return the kernel matrix, of shape (n, m)."""
          ...
    solution: |
      def compute_rbf_kernel(X, Z, length_scale):
          squared_distances = ((X[:, None] - Z) ** 2).sum(axis=2)
          return np.exp(-squared_distances / (2 * length_scale**2))
    tests:
      - name: points at distances 0 and 5
        setup: X, Z = np.array([[0.0, 0.0]]), np.array([[0.0, 0.0], [3.0, 4.0]])
        call: compute_rbf_kernel(X, Z, 5.0)
        expected: np.array([[1.0, np.exp(-0.5)]])
      - name: two random sets of different sizes
        setup: &random-sets |
          X, Z = rng.normal(size=(rng.integers(4, 6), 3)), rng.normal(size=(rng.integers(6, 9), 3))
          length_scale = rng.uniform(1.2, 1.9)
        call: compute_rbf_kernel(X, Z, length_scale)
        expected: RBF(length_scale)(X, Z)
      - name: the Gram matrix of one set
        setup: X, length_scale = rng.normal(size=(4, 6)), rng.uniform(2.5, 4)
        call: compute_rbf_kernel(X, X, length_scale)
        expected: RBF(length_scale)(X)
      - name: one feature and a single row in Z
        setup: X, Z = rng.normal(size=(3, 1)), rng.normal(size=(1, 1))
        call: compute_rbf_kernel(X, Z, 0.7)
        expected: RBF(0.7)(X, Z)
      - name: the arguments are not modified
        setup: *random-sets
        claim: preserves_arguments(compute_rbf_kernel, X, Z, length_scale)
    wrong_solutions:
      - replace: ((X[:, None] - Z) ** 2).sum(axis=2)
        with: np.linalg.norm(X[:, None] - Z, axis=2)
        why: The exponent needs the squared distance. The distance itself gives the exponential kernel.
      - replace: (2 * length_scale**2)
        with: 2 * length_scale**2
        why: Without parentheses, `/ 2 * length_scale**2` multiplies by the squared length scale.
      - replace: (2 * length_scale**2)
        with: length_scale**2
        why: The denominator is `2 * length_scale**2`, as in a Gaussian density.
    other_solutions:
      - |
        def compute_rbf_kernel(X, Z, length_scale):
            gamma = 0.5 / length_scale**2
            norms = np.add.outer((X * X).sum(1), (Z * Z).sum(1))
            return np.exp(-gamma * np.maximum(norms - 2 * X @ Z.T, 0))
    explanation: |
      The RBF kernel is a function of the squared distance: 1 for identical points, and `exp(-0.5)`, about
      0.61, at one length scale. Broadcasting gives all the differences in `n * m * d` memory. The expansion
      $\|x\|^2 + \|z\|^2 - 2 x^\top z$ needs only `n * m`, but rounding can make it slightly negative. The
      tempting mistake is to mix parameterisations: scikit-learn's `gamma` is $1 / (2 \ell^2)$,
      not $1 / \ell^2$.
