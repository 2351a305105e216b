course: ml
topic: kernels
title: Kernels and kernel methods
setup: |
  from sklearn.gaussian_process.kernels import RBF
  from sklearn.kernel_ridge import KernelRidge
  from sklearn.linear_model import Lasso, Ridge
  from sklearn.metrics.pairwise import rbf_kernel
  from sklearn.neighbors import KNeighborsRegressor
  from sklearn.preprocessing import PolynomialFeatures
  from sklearn.svm import SVC
  from sklearn.tree import DecisionTreeRegressor

  from mlquiz.lab.kernels import gram, polynomial_features, smallest_eigenvalue

questions:
  - id: dual-useful-with-known-features
    type: true_false
    difficulty: medium
    prompt: |
      Ridge regression without an intercept is fitted to <<N>> points with <<M>> explicitly known features.
      The dual form gives the same weights as the primal form, and from a smaller linear system.
    given: {N: 20, M: 100}
    answer: true
    check: |
      Phi, y = rng.normal(size=(N, M)), rng.normal(size=N)
      primal, dual = Phi.T @ Phi + np.eye(M), Phi @ Phi.T + np.eye(N)
      same_weights = np.allclose(np.linalg.solve(primal, Phi.T @ y), Phi.T @ np.linalg.solve(dual, y))
      primal_unknowns, dual_unknowns = len(primal), len(dual)
    claim: same_weights and dual_unknowns < primal_unknowns
    explanation: |
      The weights always agree. The primal has an unknown per feature (<<primal_unknowns>>) and the dual one per
      point (<<dual_unknowns>>), so the dual pays when features outnumber points, even if the feature map is known.
    twin:
      given: {N: 100, M: 20}

  - id: gaussian-kernel-valid
    type: true_false
    difficulty: easy
    prompt: A valid (positive semidefinite) kernel on $\mathbb{R}^d$ is given by <<k>>.
    given:
      k:
        text: $k(x, z) = e^{-\lVert x - z \rVert^2}$
        code: 'lambda x, z: np.exp(-((x - z) ** 2).sum())'
    answer: true
    check: |
      smallest = smallest_eigenvalue(gram(k, rng.uniform(0, 3, size=(25, 2))))
    claim: smallest > -1e-9
    explanation: |
      It equals $f(x) e^{2x^\top z} f(z)$ with $f(x) = e^{-\lVert x \rVert^2}$, and the middle factor is a power series
      in $x^\top z$ with positive coefficients. That is the proof; sampled Gram matrices only illustrate it.
    twin:
      given:
        k:
          text: $k(x, z) = 1$ when $\lVert x - z \rVert \le 1$, and 0 otherwise
          code: 'lambda x, z: float(np.linalg.norm(x - z) <= 1)'
      explanation: |
        Being symmetric and falling with distance is not enough. For the points 0, 1 and 2 on a line, the Gram
        matrix has the eigenvalue $1 - \sqrt{2}$. The Gaussian similarity, by contrast, is a kernel.

  - id: bilinear-kernel-needs-psd
    type: true_false
    difficulty: medium
    prompt: For the symmetric matrix $A = <<A>>$, the function $k(x, z) = x^\top A z$ is a valid (positive semidefinite) kernel on the plane.
    given: {A: [[1, 3], [3, 4]]}
    answer: false
    check: |
      # On the two unit vectors the Gram matrix is A itself, and any other is X A X^T.
      smallest = smallest_eigenvalue(gram(lambda x, z: x @ np.array(A) @ z, np.eye(2)))
    claim: smallest >= 0
    settles: true
    explanation: |
      It is a kernel exactly when $A$ is positive semidefinite, for then $A = B^\top B$ and the features are $Bx$.
      The signs of the off-diagonal entries do not decide that. Here the smallest eigenvalue is <<smallest:.2f>>.
    twin:
      given: {A: [[1, -1], [-1, 4]]}

  - id: gram-matrix-cannot-predict
    type: true_false
    difficulty: medium
    prompt: |
      You know the kernel function, the penalty, the training targets and the training Gram matrix of a kernel
      ridge model, but not the training inputs. For a new point $x$, you can always compute the prediction
      if you are also given <<known>>.
    given:
      known: {text: the coordinates of $x$, code: 'lambda X, x: x'}
    answer: false
    check: |
      X, x = rng.normal(size=(6, 2)), rng.normal(size=(1, 2))
      y = X @ [1.0, 2.0]
      # Mirrored inputs have the same linear Gram matrix. Compare the cases that look the same.
      cases = [(X, x), (-X, x), (-X, -x)]
      predictions = [
          KernelRidge(kernel="linear").fit(inputs, y).predict(query)[0]
          for inputs, query in cases
          if np.allclose(inputs @ inputs.T, X @ X.T) and np.allclose(known(inputs, query), known(X, x))
      ]
      spread = np.ptp(predictions)
    claim: spread < 1e-9
    explanation: |
      The Gram matrix gives the coefficients $\alpha$, but the prediction $\sum_i \alpha_i k(x_i, x)$ also needs the kernel
      between $x$ and each training point. With a linear kernel, $X$ and $-X$ share a Gram matrix and give opposite predictions at $x$.
    twin:
      given:
        known: {text: the kernel values between $x$ and the training inputs, code: 'lambda X, x: x @ X.T'}

  - id: polynomial-kernel-valid
    type: true_false
    difficulty: medium
    prompt: The function $k(x, z) = <<k>>$ is a valid (positive semidefinite) kernel on $\mathbb{R}^d$.
    given:
      k: {text: (x^\top z + 3)^2, code: 'lambda x, z: (x @ z + 3) ** 2'}
    answer: true
    check: |
      smallest = smallest_eigenvalue(gram(k, rng.normal(size=(15, 2))))
    claim: smallest > -1e-8
    explanation: |
      It expands to $(x^\top z)^2 + 6x^\top z + 9$, a sum of kernels with positive weights. Its features are the
      suitably scaled monomials of degree at most 2.
    twin:
      given:
        k: {text: (x^\top z - 3)^2, code: 'lambda x, z: (x @ z - 3) ** 2'}
      explanation: |
        Squaring makes the values non-negative, not the Gram matrix positive semidefinite. On the line, the points 0 and
        $\sqrt{3}$ give $k(x, x) = 9$, $k(z, z) = 0$ and $k(x, z) = 9$, which breaks the Cauchy–Schwarz inequality.

  - id: negative-shift-not-kernel
    type: true_false
    difficulty: easy
    prompt: The function $k(x, z) = <<k>>$ is an inner product of features, $\phi(x)^\top \phi(z)$, on all of $\mathbb{R}^d$.
    given:
      k: {text: x^\top z - 0.5, code: 'lambda x, z: x @ z - 0.5'}
    answer: false
    check: |
      points = np.vstack([np.zeros(3), rng.normal(size=(8, 3))])
      smallest = smallest_eigenvalue(gram(k, points))
    claim: smallest > -1e-9
    explanation: |
      At the origin $k(0, 0) = -0.5$, but $\phi(0)^\top \phi(0)$ is a squared length. A positive constant may be added
      to a kernel, but not in general subtracted.
    twin:
      given:
        k: {text: x^\top z + 0.5, code: 'lambda x, z: x @ z + 0.5'}
      explanation: Append the constant feature $\sqrt{0.5}$ to $x$. A negative constant would fail, because $k(0, 0)$ is a squared length.

  - id: kernel-values-can-be-negative
    type: true_false
    difficulty: easy
    prompt: A valid (positive semidefinite) kernel can give a negative value to <<entries>>.
    given:
      entries: {text: a pair of different points, code: 'lambda K: K[~np.eye(len(K), dtype=bool)]'}
    answer: true
    check: |
      points = rng.normal(size=(20, 2))
      kernels = [np.dot, lambda x, z: (x @ z + 1) ** 3, lambda x, z: np.cos((x - z).sum())]
      lowest = min(entries(gram(kernel, points)).min() for kernel in kernels)
    claim: lowest < 0
    explanation: |
      "Positive" refers to the Gram matrix's eigenvalues, not its entries: the linear kernel gives $k(1, -1) = -1$.
      Only the diagonal is bound to be non-negative, because $k(x, x) = \lVert \phi(x) \rVert^2$.
    twin:
      given:
        entries: {text: a point paired with itself, code: np.diag}

  - id: gaussian-kernel-interpolates
    type: true_false
    difficulty: hard
    prompt: |
      In exact arithmetic, for any 12 distinct points in the plane and any real targets, some function
      $\sum_i \alpha_i k(x_i, x)$ built from <<k>> passes through all the targets.
    given:
      k: {text: 'the cubic kernel $(x^\top z + 1)^3$', code: 'lambda x, z: (x @ z + 1) ** 3'}
    answer: false
    check: |
      points = np.array(list(np.ndindex(3, 4))) - 1.25 + rng.uniform(-0.2, 0.2, size=(12, 2))
      rank = np.linalg.matrix_rank(gram(k, points), rtol=1e-11)
    claim: rank == 12
    explanation: |
      Fitting all targets needs a Gram matrix of full rank, and here its rank is <<rank>>. A cubic kernel in the plane has
      only ten features. The Gaussian kernel has infinitely many, and its Gram matrix is invertible on any distinct points.
    twin:
      given:
        k: {text: 'the Gaussian kernel $e^{-\lVert x - z \rVert^2}$', code: 'lambda x, z: np.exp(-((x - z) ** 2).sum())'}

  - id: rbf-ridge-far-from-data
    type: true_false
    difficulty: medium
    prompt: |
      Kernel ridge regression with an RBF kernel and no intercept is fitted to $y = 5 + x$ at points in $[0, 3]$.
      As $x$ moves far to the right of the data, the prediction tends to <<limit>>.
    given:
      limit: {text: the mean of the training targets, code: 'lambda y: y.mean()'}
    answer: false
    check: |
      inputs = np.linspace(0, 3, 15)
      model = KernelRidge(alpha=0.01, kernel="rbf", gamma=0.5).fit(inputs[:, None], 5 + inputs)
      x = np.linspace(0, 12, 49)
      prediction, truth = model.predict(x[:, None]), 5 + x
      distance = abs(prediction[-1] - limit(5 + inputs))
    claim: distance < 1e-6
    plot: {x: x, y: [prediction, truth]}
    explanation: |
      The prediction is a sum of bumps centred on the training points, and far away every bump vanishes, leaving zero.
      It follows no trend, and it returns to the mean only if the targets were centred first.
    twin:
      given:
        limit: {text: zero, code: 'lambda y: 0'}

  - id: polynomial-kernel-dimension
    type: numeric
    difficulty: medium
    draw: |
      d, degree = rng.integers(3, 11), rng.integers(2, 4)
    prompt: |
      How many distinct monomials, the constant included, make up the feature map of the kernel
      $(x^\top z + 1)^{<<degree>>}$ on inputs with <<d>> coordinates?
    solve: |
      from math import comb

      slots = d + degree
    answer: comb(slots, degree)
    tolerance: 0
    check: |
      result = PolynomialFeatures(int(degree)).fit(np.zeros((1, d))).n_output_features_
    traps:
      - {value: 'comb(slots - 1, degree)', why: 'That counts the top degree only, as for the kernel without the added 1.'}
      - {value: (d + 1) ** degree, why: That counts $x_1 x_2$ and $x_2 x_1$ separately.}
    explanation: |
      The monomials of degree at most $p$ in $d$ variables number $\binom{d + p}{p} = \binom{<<slots>>}{<<degree>>} = <<answer:.0f>>$.
      The kernel gets their inner product from one dot product of length $d$.

  - id: distance-in-feature-space
    type: numeric
    difficulty: medium
    draw: |
      x, z = rng.integers(-2, 4, size=(2, 2)).tolist()
    prompt: |
      Let $\phi$ be a feature map of the kernel $k(x, z) = (x^\top z + 1)^2$. For $x$ = <<x>> and $z$ = <<z>>,
      what is the squared distance $\lVert \phi(x) - \phi(z) \rVert^2$?
    solve: |
      xx, zz, xz = ((np.dot(u, v) + 1) ** 2 for u, v in [(x, x), (z, z), (x, z)])
    answer: xx + zz - 2 * xz
    tolerance: 0.1
    check: |
      result = ((polynomial_features(x, 2, 1) - polynomial_features(z, 2, 1)) ** 2).sum()
    traps:
      - {value: xx + zz - xz, why: The cross term appears twice.}
      - {value: '(np.subtract(x, z) ** 2).sum()', why: That is the squared distance between the inputs.}
    explanation: |
      Expanding the square leaves only inner products: $k(x, x) + k(z, z) - 2k(x, z) = <<xx>> + <<zz>> - 2 \cdot <<xz>> = <<answer:.0f>>$.
      This is how nearest neighbours and k-means are kernelised.

  - id: kernel-ridge-on-two-points
    type: numeric
    difficulty: hard
    draw: |
      K = [[int(rng.integers(2, 5)), 1], [1, int(rng.integers(2, 5))]]
      y, penalty = rng.integers(1, 10, size=2).tolist(), rng.integers(1, 4)
      to_new = rng.permutation([1, 0.5]).tolist()
    prompt: |
      Kernel ridge regression minimises $\sum_i (y_i - f(x_i))^2 + \lambda \lVert f \rVert^2$, with $\lambda = <<penalty>>$ and no
      intercept. Two training points have Gram matrix $<<K>>$ and targets <<y>>. A new point's kernel values with them
      are <<to_new>>. What is its prediction?
    solve: |
      alpha = np.linalg.solve(K + penalty * np.eye(2), y)
    answer: alpha @ to_new
    tolerance: 0.02
    check: |
      # Build explicit features with these inner products, and run ordinary ridge on them.
      features = np.linalg.cholesky(K)
      new_features = np.linalg.solve(features, to_new)
      result = Ridge(alpha=penalty, fit_intercept=False).fit(features, y).predict([new_features])[0]
    traps:
      - {value: 'np.linalg.solve(K, y) @ to_new', why: That leaves out the penalty.}
      - {value: 'np.dot(y, to_new) / sum(to_new)', why: 'That is a kernel-weighted average (Nadaraya–Watson).'}
    explanation: |
      Solving $(K + \lambda I)\alpha = y$ gives $\alpha$ = <<alpha:.3f>>. The prediction weights these by the new point's
      kernel values, and is <<answer:.2f>>.

  - id: centred-gram-entry
    type: numeric
    difficulty: hard
    draw: |
      features = rng.integers(0, 3, size=(3, 4))
      K = (features @ features.T).tolist()
    prompt: |
      Three points have the Gram matrix $K = <<K>>$. Kernel PCA first subtracts the mean feature vector from each
      point's features. What is the entry in row 1, column 2 of the Gram matrix after that?
    solve: |
      first_mean, second_mean, grand_mean = np.mean(K[0]), np.mean(K[1]), np.mean(K)
    answer: K[0][1] - first_mean - second_mean + grand_mean
    tolerance: 0.02
    check: |
      centred = features - features.mean(axis=0)
      result = centred[0] @ centred[1]
    traps:
      - {value: 'K[0][1] - grand_mean', why: Centring the features is not the same as centring the matrix's entries.}
      - {value: 'K[0][1] - first_mean - second_mean', why: The mean vector's own squared length must be added back.}
    explanation: |
      Expand $(\phi_1 - \mu)^\top (\phi_2 - \mu)$: take $K_{12}$, subtract the means of rows 1 and 2 (<<first_mean:.2f>> and
      <<second_mean:.2f>>), and add the mean of all the entries (<<grand_mean:.2f>>). That gives <<answer:.2f>>.

  - id: rbf-gamma-after-rescaling
    type: numeric
    difficulty: easy
    draw: |
      length, factor = rng.choice([0.25, 0.5, 2, 5]), rng.choice([2, 4, 5, 10])
    prompt: |
      A model uses the kernel $e^{-\lVert x - z \rVert^2 / (2\ell^2)}$ with $\ell = <<length>>$. All its inputs are then divided by <<factor>>.
      Which $\gamma$ makes $e^{-\gamma \lVert x - z \rVert^2}$, on the new inputs, give the same Gram matrix as before?
    solve: |
      new_length = length / factor
    answer: 1 / (2 * new_length**2)
    tolerance: 1%
    check: |
      points = np.array([[0.1, 0.2], [0.4, 0.0]])
      before = RBF(length_scale=length)(points)[0, 1]
      result = np.log(before) / np.log(rbf_kernel(points / factor, gamma=1)[0, 1])
    traps:
      - {value: 1 / (2 * length**2), why: That is $\gamma$ for the old inputs.}
      - {value: factor / (2 * length**2), why: Squared distances shrink by the square of the factor.}
    explanation: |
      The length scale shrinks with the inputs, to <<new_length:g>>, and $\gamma = 1/(2\ell^2) = <<answer:g>>$. A good $\gamma$
      depends on the units of the features, and a larger one means a narrower kernel.

  - id: bug-indefinite-custom-kernel
    type: code_bug
    difficulty: medium
    prompt: |
      This should fit the SVM `model` to the two features in `X` and the labels `y`. `kernel` should be a
      valid kernel $x^\top A z$, where any $A$ with positive off-diagonal entries that makes it valid will
      do. Is a line wrong?
    setup: |
      X = rng.normal(size=(30, 2))
      y = np.where(X[:, 0] > np.median(X[:, 0]), 1, -1)
    code: |
      def kernel(U, V):
          A = np.array([[2.0, 3.0], [3.0, 4.0]])
          return U @ A @ V.T

      model = SVC(kernel=kernel, C=1.0)
      model.fit(X, y)
    fix: {replace: '[[2.0, 3.0], [3.0, 4.0]]', with: '[[2.0, 3.0], [3.0, 5.0]]'}
    other_fixes:
      - {replace: U @ A @ V.T, with: U @ A @ A.T @ V.T}
    wrong_fixes:
      - {replace: '[[2.0, 3.0], [3.0, 4.0]]', with: '[[3.0, 4.0], [4.0, 5.0]]', why: The determinant is still negative.}
      - {replace: '[[2.0, 3.0], [3.0, 4.0]]', with: '[[1.0, 3.0], [3.0, 7.0]]', why: 'A larger trace does not help: the determinant is $7 - 9$.'}
    equivalent:
      - {replace: '[[2.0,', with: '[[4.0,', why: 'The matrix is still positive definite, as the prompt asks.'}
      - {replace: '5.0]]', with: '10.0]]', why: 'The matrix is still positive definite, as the prompt asks.'}
    check: |
      K = kernel(np.eye(2), np.eye(2))
      smallest, symmetric = smallest_eigenvalue(K), np.allclose(K, K.T)
      X_new = rng.normal(size=(7, 2))
      bilinear = np.allclose(kernel(X_new, X), X_new @ K @ X.T)
      reference = SVC(kernel="precomputed", C=model.C).fit(X @ K @ X.T, y)
      expected = reference.decision_function(X_new @ K @ X.T)
      fitted = np.allclose(model.decision_function(X_new), expected, atol=0.05)
    claim: bilinear and symmetric and smallest > -1e-9 and K[0, 1] > 0 and fitted
    explanation: |
      The determinant is negative, so $A$ has a negative eigenvalue (<<buggy.smallest:.2f>>) although all its entries are
      positive. `SVC` raises nothing, but its dual problem is no longer convex, and the margin loses its meaning.
    twin:
      explanation: Nothing is wrong. $A$ is symmetric with a positive diagonal and a positive determinant, so it is positive definite.

  - id: bug-rbf-cross-term
    type: code_bug
    difficulty: easy
    prompt: |
      `rbf` should return the matrix of $e^{-\gamma \lVert x - z \rVert^2}$ over all rows $x$ of `X` and $z$
      of `Z`. No entry may exceed 1, even by a rounding error. Is a line wrong?
    code: |
      def rbf(X, Z, gamma):
          x_norms = (X**2).sum(axis=1)[:, None]
          z_norms = (Z**2).sum(axis=1)[None, :]
          squared = x_norms + z_norms - X @ Z.T
          squared = np.maximum(squared, 0)
          return np.exp(-gamma * squared)
    fix: {replace: '- X @ Z.T', with: '- 2 * X @ Z.T'}
    wrong_fixes:
      - {replace: '- X @ Z.T', with: '+ 2 * X @ Z.T', why: That is the squared length of $x + z$.}
      - {replace: '- X @ Z.T', with: '- (X @ Z.T) ** 2', why: 'The cross term is doubled, not squared.'}
    check: |
      X, Z, gamma = rng.normal(size=(5, 3)), rng.normal(size=(4, 3)), rng.uniform(0.1, 0.3)
      Z[0] = X[1] + 0.05
      error = np.abs(rbf(X, Z, gamma) - rbf_kernel(X, Z, gamma=gamma)).max()
      # Far from the origin, cancellation makes some computed squared distances negative.
      distant = rng.normal(1000, 1, size=(40, 7))
      at_most_one = np.max(rbf(distant, distant, gamma)) <= 1
      self_similarity = rbf(np.ones((1, 2)), np.ones((1, 2)), 1.0)[0, 0]
    claim: error < 1e-9 and at_most_one
    explanation: |
      $\lVert x - z \rVert^2 = \lVert x \rVert^2 + \lVert z \rVert^2 - 2x^\top z$. A quick test is the diagonal, which must be 1:
      with $\gamma = 1$ this code gives the point $(1, 1)$ a similarity of <<buggy.self_similarity:.2f>> to itself.

  - id: bug-precomputed-test-gram
    type: code_bug
    difficulty: medium
    prompt: |
      This should fit an SVM with $C = 10$ and a precomputed RBF kernel with $\gamma = 2$ to `X_train` and
      `y_train`, and put its labels for `X_test` in `predicted`. Both sets have 60 rows. Is a line wrong?
    setup: |
      X_train, X_test = rng.normal(size=(2, 60, 2))
      y_train, y_test = (X_train.prod(axis=1) > 0) * 1, (X_test.prod(axis=1) > 0) * 1
    code: |
      gamma = 2.0
      K_train = rbf_kernel(X_train, X_train, gamma=gamma)
      K_test = rbf_kernel(X_test, X_test, gamma=gamma)
      model = SVC(kernel="precomputed", C=10)
      model.fit(K_train, y_train)
      predicted = model.predict(K_test)
    fix: {replace: 'X_test, X_test', with: 'X_test, X_train'}
    wrong_fixes:
      - {replace: 'X_test, X_test', with: 'X_train, X_test', why: That is the transpose; rows must be the points to predict.}
      - {replace: predict(K_test), with: predict(K_test @ K_train), why: No test point is ever compared with a training point.}
    check: |
      direct = SVC(kernel="rbf", gamma=2.0, C=10).fit(X_train, y_train)
      # The solver's tolerance can change the label of a point on the decision boundary.
      is_decided = np.abs(direct.decision_function(X_test)) > 0.01
      agreement = np.mean((predicted == direct.predict(X_test))[is_decided])
      accuracy = np.mean(predicted == y_test)
    claim: agreement == 1
    explanation: |
      A prediction compares the new point with the training points, so the matrix must be test by training. Equal set
      sizes hide the mistake from the shape check: accuracy is <<buggy.accuracy:.0%>>, against <<fixed.accuracy:.0%>> when fixed.
    twin:
      explanation: Nothing is wrong. Fitting takes the training Gram matrix, and predicting takes a row per test point and a column per training point.

  - id: bug-kernel-ridge-broadcast-penalty
    type: code_bug
    difficulty: easy
    prompt: |
      `kernel_ridge` should return the predictions at `X_new` of RBF kernel ridge regression, with summed squared error,
      the scalar penalty `lam` and no intercept. Is a line wrong?
    code: |
      def kernel_ridge(X, y, X_new, gamma, lam):
          K = rbf_kernel(X, X, gamma=gamma)
          system = K + lam
          alpha = np.linalg.solve(system, y)
          K_new = rbf_kernel(X_new, X, gamma=gamma)
          return K_new @ alpha
    fix: {replace: K + lam, with: K + lam * np.eye(len(X))}
    wrong_fixes:
      - {replace: K + lam, with: K + lam * np.ones(len(X)), why: The vector is broadcast over every row.}
      - {replace: K + lam, with: K @ K + lam * np.eye(len(X)), why: The Gram matrix already plays the part of $X^\top X$.}
    check: |
      row_count = rng.integers(8, 13)
      X, X_new, y = rng.normal(size=(row_count, 3)), rng.normal(size=(6, 3)), rng.normal(size=row_count)
      gamma, lam = rng.uniform(0.4, 0.8), rng.uniform(1.5, 3)
      expected = KernelRidge(alpha=lam, kernel="rbf", gamma=gamma).fit(X, y).predict(X_new)
      error = np.abs(kernel_ridge(X, y, X_new, gamma, lam) - expected).max()
    claim: error < 1e-8
    explanation: |
      Adding a scalar to an array adds it to every entry, which only adds a constant feature and regularises
      nothing. The penalty belongs on the diagonal, where it lifts every eigenvalue.

  - id: bug-fourier-feature-bandwidth
    type: code_bug
    difficulty: hard
    prompt: |
      `fourier_features` should return `D` random features per row of `X`, whose inner products approximate
      $e^{-\lVert x - z \rVert^2 / (2\sigma^2)}$. `rng` is a numpy generator. Is a line wrong?
    code: |
      def fourier_features(X, sigma, D, rng):
          W = rng.normal(scale=sigma, size=(X.shape[1], D))
          phase = rng.uniform(0, 2 * np.pi, size=D)
          waves = np.cos(X @ W + phase)
          return np.sqrt(2 / D) * waves
    fix: {replace: scale=sigma, with: scale=1 / sigma}
    wrong_fixes:
      - {replace: scale=sigma, with: scale=sigma**-2, why: '`scale` is the standard deviation, not the variance.'}
      - {replace: scale=sigma, with: scale=sigma**2, why: A wider kernel still gets higher frequencies.}
    equivalent:
      - {replace: 2 * np.pi, with: 3 * np.pi, why: A phase that is uniform over any multiple of $\pi$ works.}
      - {replace: W + phase, with: W - phase, why: The negated phase is also uniform over a full period.}
      - {replace: np.cos, with: np.sin, why: 'A sine is a shifted cosine, and the phase is uniform.'}
    check: |
      X = np.array([[0.0, 0.0], [0.5, -0.5], [1.0, 1.0], [3.0, 0.0], [0.0, 5.0]])

      def measure_error(sigma, feature_count):
          features = fourier_features(X, sigma, feature_count, rng)
          return np.abs(features @ features.T - RBF(length_scale=sigma)(X)).max()

      wide_error, narrow_error = measure_error(3.0, 20000), measure_error(0.7, 24000)
      shape = np.shape(fourier_features(rng.normal(size=(4, 3)), 1.5, 10, rng))
    claim: wide_error < 0.04 and narrow_error < 0.04 and shape == (4, 10)
    settles: false
    explanation: |
      The frequencies are drawn from the kernel's Fourier transform, and a wide kernel has a narrow spectrum: the standard
      deviation is $1/\sigma$. The slip is invisible at $\sigma = 1$; at $\sigma = 3$ an entry is off by <<buggy.wide_error:.1f>>.
    twin:
      explanation: Nothing is wrong. The frequencies have standard deviation $1/\sigma$, and the factor 2 makes up for the squared cosine's mean of one half.

  - id: kernel-closure-rules
    type: choice
    multiple: true
    difficulty: medium
    prompt: If $k_1$ and $k_2$ are valid (positive semidefinite) kernels, which of these are certain to be valid too?
    options:
      - text: $k_1(x, z) \, k_2(x, z)$
        correct: true
        given: {combine: {code: np.multiply}}
        why: Its features are all products of a feature of each.
      - text: $e^{k_1(x, z)}$
        correct: true
        given: {combine: {code: 'lambda K1, K2: np.exp(K1)'}}
        why: It is a limit of sums of powers of $k_1$ with positive weights.
      - text: $k_1(x, z) - k_2(x, z)$
        given: {combine: {code: np.subtract}}
        why: Even the diagonal can be negative.
      - text: $\max(k_1(x, z), k_2(x, z))$
        given: {combine: {code: np.maximum}}
        why: One Gram matrix here has the eigenvalue <<smallest:.2f>>.
    check: |
      # Two ways to group three points. Each "same group" matrix is a Gram matrix.
      first, second = (np.equal.outer(groups, groups) * 1.0 for groups in ([0, 0, 1], [0, 1, 1]))
      pairs = [(first, second)] + [[F @ F.T for F in rng.normal(scale=0.2, size=(2, 3, 2))] for _ in range(20)]
      smallest = min(smallest_eigenvalue(combine(K1, K2)) for K1, K2 in pairs)
    claim: smallest > -1e-9
    explanation: Kernels are closed under sums, products, positive scaling and limits. Other entry-by-entry operations can destroy positive semidefiniteness.

  - id: feature-map-of-squared-dot
    type: choice
    difficulty: easy
    prompt: Which feature map on $\mathbb{R}^2$ satisfies $\phi(x)^\top \phi(z) = (x^\top z)^2$?
    options:
      - text: $(x_1^2, \sqrt{2} x_1 x_2, x_2^2)$
        correct: true
        given: {phi: {code: 'lambda a, b: [a * a, 2**0.5 * a * b, b * b]'}}
        why: The two factors of $\sqrt{2}$ multiply to give the cross term.
      - text: $(x_1^2, 2 x_1 x_2, x_2^2)$
        given: {phi: {code: 'lambda a, b: [a * a, 2 * a * b, b * b]'}}
        why: The 2 appears in both vectors, so the cross term gets 4.
      - text: $(x_1^2, x_1 x_2, x_2^2)$
        given: {phi: {code: 'lambda a, b: [a * a, a * b, b * b]'}}
        why: The cross term is counted once instead of twice.
      - text: $(x_1^2, \sqrt{2} x_1, \sqrt{2} x_2, x_2^2)$
        given: {phi: {code: 'lambda a, b: [a * a, 2**0.5 * a, 2**0.5 * b, b * b]'}}
        why: Linear terms appear only when a constant is added before squaring.
    check: |
      points = rng.normal(size=(6, 2))
      features = np.array([phi(*point) for point in points])
      error = np.abs(features @ features.T - (points @ points.T) ** 2).max()
    claim: error < 1e-9
    explanation: $(x^\top z)^2 = x_1^2 z_1^2 + 2 x_1 x_2 z_1 z_2 + x_2^2 z_2^2$, and each coefficient is shared between $\phi(x)$ and $\phi(z)$.

  - id: which-methods-kernelise
    type: choice
    multiple: true
    difficulty: hard
    prompt: |
      Which of these, run on features $\phi(x)$, make predictions that depend on the features only through their inner
      products, so that a kernel can replace $\phi$?
    options:
      - text: Ridge regression
        correct: true
        given: {model: {code: Ridge(alpha=5)}}
        why: Its weights are a combination of the training features.
      - text: Nearest-neighbour regression with Euclidean distance
        correct: true
        given: {model: {code: KNeighborsRegressor(3)}}
        why: A squared distance is a sum of three inner products.
      - text: The lasso
        given: {model: {code: Lasso(alpha=0.5)}}
        why: The $\ell_1$ penalty depends on the coordinate axes.
      - text: A regression tree that splits on one feature at a time
        given: {model: {code: 'DecisionTreeRegressor(max_depth=2, random_state=0)'}}
        why: Its splits need the individual coordinates.
    check: |
      # A rotation keeps every inner product, so it cannot change a kernel method's predictions.
      features = rng.normal(size=(50, 4))
      y = 3 * features[:30, 0]
      rotated = features @ np.linalg.qr(rng.normal(size=(4, 4)))[0]
      before, after = (model.fit(F[:30], y).predict(F[30:]) for F in (features, rotated))
      change = np.abs(before - after).max()
    claim: change < 1e-8
    explanation: A kernel fixes the features only up to rotation, so a method that treats the coordinate axes as special cannot be kernelised.

  - id: prove-representer-theorem
    type: open
    difficulty: hard
    prompt: |
      Let $w$ minimise $L(w^\top \phi(x_1), \dots, w^\top \phi(x_N)) + \lambda \lVert w \rVert^2$, for any loss $L$ and $\lambda > 0$.
      Show that $w = \sum_i \alpha_i \phi(x_i)$ for some $\alpha$, and say why that allows a kernel to replace $\phi$.
    answer: |
      Write $w = u + v$, with $u$ in the span of the $\phi(x_i)$ and $v$ orthogonal to it. Then $w^\top \phi(x_i) = u^\top \phi(x_i)$, so $u$
      has the same loss, while $\lVert w \rVert^2 = \lVert u \rVert^2 + \lVert v \rVert^2$. Unless $v = 0$, $u$ would be strictly better.

      With $w = \sum_i \alpha_i \phi(x_i)$ the objective is $L(K\alpha) + \lambda \alpha^\top K \alpha$ and a prediction is
      $\sum_i \alpha_i k(x_i, x)$. Both need only kernel values and $N$ unknowns.
    points:
      - Splits the weights into a part in the span and an orthogonal part
      - Shows that the orthogonal part leaves the loss alone and raises the penalty
      - Rewrites the objective and the prediction with kernel values
    explanation: The argument needs no convexity of the loss. It does need a penalty that grows with the Euclidean norm, so it fails for the lasso.
