course: ml
topic: linear-algebra
title: Linear algebra for machine learning
setup: |
  from itertools import product

  from scipy import optimize
  from scipy.spatial.distance import cdist

questions:
  # Products, rank and subspaces

  - id: cheapest-order-of-a-product
    type: choice
    difficulty: easy
    tags: [products]
    prompt: |
      $U$ is $1000 \times 10$, $V$ is $10 \times 1000$ and $x$ is a vector of length 1000, all dense. About how many
      multiplications does $UVx$ take with ordinary matrix products, in the best order?
    options:
      - text: 20 thousand
        correct: true
      - text: 2 thousand
        why: Even one product of a thin matrix with a vector takes 10 thousand.
      - text: 1 million
        why: That is the cost of applying $UV$ if it had been formed already.
      - text: 11 million
        why: That is the cost of forming $UV$ first, as `U @ V @ x` does.
    explanation: |
      Compute $U(Vx)$: each product touches every entry of one thin matrix once. The result does not depend on the bracketing,
      but the cost does, which is what makes low-rank layers cheap.

  - id: trace-is-cyclic
    type: true_false
    difficulty: easy
    tags: [products]
    prompt: For all square matrices $A$, $B$ and $C$ of one size, $\operatorname{tr}(ABC) = \operatorname{tr}(<<order>>)$.
    given: {order: CAB}
    answer: true
    check: |
      matrices = dict(zip("ABC", rng.normal(size=(3, 20, 4, 4))))  # 20 triples

      def traces(word):
          first, second, third = (matrices[letter] for letter in word)
          return np.trace(first @ second @ third, axis1=1, axis2=2)

      gap = np.abs(traces("ABC") - traces(order)).max()
    claim: gap < 1e-9
    explanation: |
      As $\operatorname{tr}(XY) = \operatorname{tr}(YX)$, a factor may move from one end to the other, giving $CAB$ or $BCA$.
      That allows rotations of the order, not swaps such as $BAC$ or $CBA$.
    twin:
      given: {order: CBA}

  - id: rank-of-a-product
    type: true_false
    difficulty: medium
    tags: [rank]
    prompt: For a real square matrix $A$, the rank of $<<square>>$ always equals the rank of $A$.
    given:
      square: {text: A^2, code: 'lambda A: A @ A'}
    answer: false
    check: |
      rank = np.linalg.matrix_rank
      small = np.array(list(product([-1, 0, 1], repeat=4))).reshape(-1, 2, 2)
      exceptions = sum(rank(square(A)) != rank(A) for A in small)
    claim: exceptions == 0
    explanation: |
      A product loses rank when one factor maps into the other's null space. The matrix that sends $(x, y)$ to $(y, 0)$ has rank 1,
      and its square is zero. It is $A^\top A$ that always keeps the rank.
    twin:
      given:
        square: {text: 'A^\top A', code: 'lambda A: A.T @ A'}
      explanation: |
        If $A^\top A v = 0$ then $\|Av\|^2 = v^\top A^\top A v = 0$, so the two matrices have the same null space and rank. A general
        product, even $A^2$, can lose rank.

  - id: rank-of-one-hot-design
    type: numeric
    difficulty: medium
    tags: [rank]
    draw: |
      colours, sizes, shops = rng.integers(2, 8, size=3)
    prompt: |
      A design matrix has a column of ones and full one-hot encodings of three features, with <<colours>>, <<sizes>> and <<shops>>
      categories. Every combination of categories occurs in the rows. What is its rank?
    solve: |
      columns = 1 + colours + sizes + shops
    answer: columns - 3
    tolerance: 0
    check: |
      rows = [np.r_[1, a, b, c] for a, b, c in product(np.eye(colours), np.eye(sizes), np.eye(shops))]
      result = np.linalg.matrix_rank(rows)
    traps:
      - {value: columns, why: 'That is the number of columns, and they are not independent.'}
      - {value: columns - 1, why: 'Each feature brings its own dependence, not one between them.'}
    explanation: |
      Each feature's columns add up to the column of ones, which makes three dependences among the <<columns>> columns. Hence one
      category per feature is dropped before unpenalised regression.

  - id: distance-to-a-line-by-projection
    type: numeric
    difficulty: easy
    tags: [projections]
    draw: |
      a, b = rng.integers(1, 4, size=3), rng.integers(-2, 7, size=3)
    prompt: Let $a = <<a>>$ and $b = <<b>>$. What is the smallest value of $\|b - ca\|^2$ over all real numbers $c$?
    solve: |
      dot, a_squared, b_squared = a @ b, a @ a, b @ b
    answer: b_squared - dot**2 / a_squared
    tolerance: 0.05
    check: |
      result = optimize.minimize_scalar(lambda c: np.sum((b - c * a) ** 2)).fun
    traps:
      - {value: dot**2 / a_squared, why: 'That is the squared length of the projection, not of what is left.'}
      - {value: (b - a) @ (b - a), why: That is the value at $c = 1$.}
    explanation: |
      The best $c$ is $a^\top b / a^\top a$, here <<dot>>/<<a_squared>>, which leaves a residual orthogonal to $a$. By Pythagoras,
      subtract $(a^\top b)^2 / a^\top a$ from $\|b\|^2 = <<b_squared>>$.

  - id: facts-about-projection-matrices
    type: choice
    multiple: true
    difficulty: medium
    tags: [projections]
    prompt: $X$ is a real $8 \times 3$ matrix with independent columns, and $P = X (X^\top X)^{-1} X^\top$. Which statements hold?
    options:
      - text: $P^2 = P$
        correct: true
        given: {holds: {code: 'lambda P, X: np.allclose(P @ P, P)'}}
        why: Projecting a second time changes nothing.
      - text: The trace of $P$ is 3
        correct: true
        given: {holds: {code: 'lambda P, X: np.isclose(np.trace(P), 3)'}}
        why: Three eigenvalues are 1 and the rest are 0.
      - text: $P^\top P = I$
        given: {holds: {code: 'lambda P, X: np.allclose(P.T @ P, np.eye(8))'}}
        why: An orthogonal projection is not an orthogonal matrix; it flattens five directions.
      - text: $P$ changes if a column of $X$ is doubled
        given: {holds: {code: 'lambda P, X: not np.allclose(P, (X * [2, 1, 1]) @ np.linalg.pinv(X * [2, 1, 1]))'}}
        why: It depends on the span of the columns alone.
    check: |
      X = rng.normal(size=(8, 3))
      verdict = holds(X @ np.linalg.inv(X.T @ X) @ X.T, X)
    claim: verdict
    explanation: $P$ is the orthogonal projection onto the column space of $X$, the hat matrix of least squares.

  - id: orthonormal-columns-one-sided-inverse
    type: true_false
    difficulty: easy
    tags: [projections]
    prompt: If a real $5 \times 3$ matrix $Q$ has orthonormal columns, then $<<gram>>$ is an identity matrix.
    given:
      gram: {text: 'Q Q^\top', code: 'lambda Q: Q @ Q.T'}
    answer: false
    check: |
      G = gram(np.linalg.qr(rng.normal(size=(5, 3)))[0])
      gap = np.abs(G - np.eye(len(G))).max()
    claim: gap < 1e-9
    explanation: |
      The entries of $Q^\top Q$ are the columns' dot products, so it is the identity. $Q Q^\top$ is $5 \times 5$ with rank 3: a
      projection onto the columns' span. Both are the identity only when $Q$ is square.
    twin:
      given:
        gram: {text: 'Q^\top Q', code: 'lambda Q: Q.T @ Q'}

  - id: pseudoinverse-picks-shortest-solution
    type: true_false
    difficulty: medium
    tags: [pseudoinverse]
    prompt: |
      With $A = <<A>>$ and $b = <<b>>$, the system $Ax = b$ has many solutions. The pseudoinverse solution $A^+ b$ has the smallest
      $\ell_<<p>>$ norm of them all.
    given: {A: [[1, 2, 0], [0, 0, 1]], b: [5, 3], p: 2}
    answer: true
    check: |
      chosen = np.linalg.pinv(A) @ b
      null_direction = np.linalg.svd(A)[2][-1]  # every solution is chosen + t * null_direction
      size = np.linalg.norm(chosen, p)
      smallest = optimize.minimize_scalar(lambda t: np.linalg.norm(chosen + t * null_direction, p)).fun
    claim: size < smallest + 1e-6
    settles: true
    explanation: |
      The solution $A^+ b = <<chosen:.0f>>$ lies in the row space. Any other adds an orthogonal vector from the null space, which
      can only lengthen it.
    twin:
      given: {p: 1}
      explanation: |
        The pseudoinverse minimises the Euclidean norm, which spreads weight out: <<chosen:.0f>>, with $\ell_1$ norm <<size:.0f>>.
        A sparse solution that skips the first column reaches <<smallest:.1f>>.

  # Eigenvalues and definiteness

  - id: larger-eigenvalue-by-hand
    type: numeric
    difficulty: easy
    tags: [eigenvalues]
    draw: |
      half_gap, off = rng.permutation(rng.choice([[3, 4], [6, 8], [5, 12]]))
      middle, off = rng.integers(1, 10), off * rng.choice([-1, 1])
      A = [[middle + half_gap, off], [off, middle - half_gap]]
    prompt: What is the largest value of $x^\top A x$ over unit vectors $x$, for $A = <<A>>$?
    solve: |
      trace, determinant = A[0][0] + A[1][1], A[0][0] * A[1][1] - off**2
      root = (trace**2 - 4 * determinant) ** 0.5
    answer: (trace + root) / 2
    tolerance: 0.01
    check: |
      angles = np.linspace(0, np.pi, 5001)
      x = np.array([np.cos(angles), np.sin(angles)])
      result = np.max(np.sum(x * (A @ x), axis=0))
    traps:
      - {value: 'A[0][0]', why: 'That is the best along an axis, and a slanted direction does better.'}
      - {value: (trace - root) / 2, why: That is the minimum.}
    explanation: |
      For a symmetric matrix the maximum is the largest eigenvalue. The two eigenvalues have the sum <<trace>> (the trace) and the
      product <<determinant>> (the determinant).

  - id: which-matrices-are-covariances
    type: choice
    multiple: true
    difficulty: medium
    tags: [definiteness]
    prompt: Which of these can be the covariance matrix of a random vector?
    options:
      - text: $<<S>>$
        correct: true
        given: {S: [[4, -3], [-3, 4]]}
        why: Negative entries off the diagonal are just negative correlation.
      - text: $<<S>>$
        correct: true
        given: {S: [[1, 2], [2, 4]]}
        why: It is singular, as happens when one variable is twice the other.
      - text: $<<S>>$
        given: {S: [[1, 3], [3, 4]]}
        why: The correlation would exceed 1, and one eigenvalue is <<smallest:.2f>>.
      - text: $<<S>>$
        given: {S: [[4, 1], [2, 4]]}
        why: It is not symmetric.
    check: |
      symmetric, smallest = np.array_equal(S, np.transpose(S)), np.linalg.eigvals(S).real.min().round(9)
    claim: symmetric and smallest >= 0
    settles: true
    explanation: |
      Covariance matrices are exactly the symmetric positive semidefinite ones, since $v^\top S v$ is the variance of $v^\top x$.
      They need not be invertible or have positive entries.

  - id: positive-definite-product
    type: true_false
    difficulty: hard
    tags: [definiteness]
    prompt: If $A$ and $B$ are symmetric positive definite matrices of one size, then $M = <<combine>>$ satisfies $x^\top M x > 0$ for every $x \ne 0$.
    given:
      combine: {text: A B, code: 'lambda A, B: A @ B'}
    answer: false
    check: |
      F, G = rng.normal(size=(2, 200, 3, 3))
      M = combine(F @ F.mT + 0.1 * np.eye(3), G @ G.mT + 0.1 * np.eye(3))
      # A quadratic form sees only the symmetric part of its matrix.
      lowest = np.linalg.eigvalsh((M + M.mT) / 2).min()
    claim: lowest > 0
    explanation: |
      $AB$ has positive eigenvalues but is usually not symmetric, so they do not settle the sign. $x^\top A B x$ is the dot product of
      $Ax$ and $Bx$, which can be turned far enough in opposite directions to make it negative.
    twin:
      given:
        combine: {text: A B A, code: 'lambda A, B: A @ B @ A'}
      explanation: |
        With $z = Ax$, which is nonzero, $x^\top A B A x = z^\top B z > 0$. The sandwich matters: the plain product $AB$ can fail.

  - id: small-eigenvalues-and-transient-growth
    type: true_false
    difficulty: hard
    tags: [eigenvalues]
    prompt: Multiplying by $A = <<A>>$, whose eigenvalues are all below 1 in magnitude, never makes a vector longer.
    given: {A: [[0.8, 0.7], [0, 0.8]]}
    answer: false
    check: |
      power = list(range(16))
      largest_stretch = [np.linalg.norm(np.linalg.matrix_power(A, k), 2) for k in power]
      stretch = largest_stretch[1]
    claim: stretch <= 1
    settles: true
    plot: {x: power, y: [largest_stretch]}
    explanation: |
      Eigenvalues govern the long run, but one step is governed by the largest singular value, here <<stretch:.2f>>. For a matrix that
      is not symmetric, vectors can grow for a while before they decay.
    twin:
      given: {A: [[0.2, 0.7], [0.7, 0.2]]}
      explanation: |
        This matrix is symmetric, so its largest stretch is its largest eigenvalue in magnitude, <<stretch:.1f>>. Without symmetry, small
        eigenvalues would not be enough.

  - id: prove-orthogonal-eigenvectors
    type: open
    difficulty: medium
    tags: [eigenvalues]
    prompt: |
      Let $S = X^\top X$ for a real matrix $X$. Prove that no eigenvalue of $S$ is negative, and that eigenvectors with different
      eigenvalues are orthogonal. You may assume that the eigenvalues and eigenvectors are real.
    answer: |
      If $Sv = \lambda v$ with $v \ne 0$, then $\lambda \|v\|^2 = v^\top X^\top X v = \|Xv\|^2 \ge 0$, so $\lambda \ge 0$.

      $S$ is symmetric. If also $Su = \mu u$, then $\lambda u^\top v = u^\top S v = (Su)^\top v = \mu u^\top v$. So
      $(\lambda - \mu) u^\top v = 0$, and $\lambda \ne \mu$ forces $u^\top v = 0$.
    points:
      - Writes the quadratic form as a squared norm
      - Uses symmetry to evaluate $u^\top S v$ in two ways
      - Concludes from the eigenvalues' being different
    explanation: Eigenvectors that share an eigenvalue need not be orthogonal, although an orthogonal set can always be chosen.

  - id: bug-eigenvector-taken-from-row
    type: code_bug
    difficulty: easy
    tags: [eigenvalues, numpy]
    prompt: |
      `H` is a positive definite Hessian. This should set `curvature` to its largest eigenvalue, `direction`
      to a unit eigenvector for it, and `safe_step` to that eigenvalue's reciprocal. Is a line wrong?
    setup: |
      size = rng.integers(4, 8)
      root = rng.normal(size=(size, size))
      H = root @ root.T
    code: |
      values, vectors = np.linalg.eigh(H)
      top = np.argmax(values)
      direction = vectors[top]
      curvature = values[top]
      safe_step = 1 / curvature
    fix: {replace: 'vectors[top]', with: 'vectors[:, top]'}
    wrong_fixes:
      - {replace: 'vectors[top]', with: 'vectors[:, 0]', why: '`eigh` sorts upwards, so the first column has the smallest eigenvalue.'}
      - {replace: 'vectors[top]', with: 'vectors[top] / np.linalg.norm(vectors[top])', why: 'The row has unit length already, and is still not an eigenvector.'}
    check: |
      largest = np.linalg.norm(H, 2)
      error = np.linalg.norm(H @ direction - largest * direction) + abs(direction @ direction - 1)
      scalar_error = abs(curvature - largest) + abs(safe_step - 1 / largest)
    claim: error < 1e-8 and scalar_error < 1e-8
    explanation: numpy returns eigenvectors as columns. A row has the right shape and unit length too, so nothing complains.
    twin:
      explanation: numpy returns unit eigenvectors as columns, in the order of the eigenvalues, and the code takes the matching column.

  - id: bug-cholesky-factor-on-wrong-side
    type: code_bug
    difficulty: hard
    tags: [definiteness, numpy]
    prompt: |
      The 5,000 rows of `samples` should be Gaussian, with the mean vector `mu` and the positive definite
      covariance `cov`, and `spread` should hold each column's standard deviation. `rng` is a numpy
      generator. Is a line wrong?
    setup: |
      mu, cov = np.array([1.5, -2.0]), np.array([[2.0, 2.5], [2.5, 4.0]])
    code: |
      d = len(mu)
      noise = rng.standard_normal((5000, d))
      shaped = noise @ np.linalg.cholesky(cov)
      samples = mu + shaped
      spread = samples.std(axis=0)
    fix: {replace: np.linalg.cholesky(cov), with: np.linalg.cholesky(cov).T}
    wrong_fixes:
      - {replace: np.linalg.cholesky(cov), with: cov, why: The covariance would then be the square of `cov`.}
      - {replace: np.linalg.cholesky(cov), with: np.sqrt(cov), why: A root of each entry is not a root of the matrix.}
    equivalent:
      - {replace: mu + shaped, with: mu - shaped, why: Negating the noise preserves its distribution.}
    check: |
      measured = np.cov(samples.T)
      error = max(np.abs(measured / cov - 1).max(), np.abs(samples.mean(axis=0) - mu).max() / 1.5)
      centred = samples - samples.mean(axis=0)
      kurtosis = np.mean(centred**4, axis=0) / np.diag(measured) ** 2
      is_gaussian = np.allclose(kurtosis, 3, atol=0.5)
      spread_matches = np.allclose(spread, np.sqrt(np.diag(measured)), rtol=1e-3)
    claim: error < 0.11 and len(samples) == 5000 and is_gaussian and spread_matches
    settles: false
    explanation: |
      numpy's factor satisfies $L L^\top = \Sigma$, and $Lz$ is right for a column $z$. For rows that becomes `noise @ L.T`. Without the
      transpose the covariance is $L^\top L$: the samples gave <<buggy.measured:.1f>>, against <<fixed.measured:.1f>> when fixed.
    twin:
      explanation: numpy's factor satisfies $L L^\top = \Sigma$. Each sample is a row, so $Lz$ is rightly written with the transpose on the right.

  # Singular values and conditioning

  - id: singular-values-from-eigenvalues
    type: true_false
    difficulty: medium
    tags: [svd]
    prompt: The singular values of a real <<kind>> matrix are always the absolute values of its eigenvalues.
    given:
      kind: {text: symmetric, code: 'lambda M: M + M.T'}
    answer: true
    check: |
      A = kind(rng.normal(size=(5, 5)))
      gap = np.abs(np.sort(np.linalg.svdvals(A)) - np.sort(np.abs(np.linalg.eigvals(A)))).max()
    claim: gap < 1e-9
    explanation: |
      Singular values are the roots of the eigenvalues of $A^\top A$. For a symmetric matrix that is $A^2$, whose eigenvalues are the
      squares of those of $A$. Definiteness is not needed.
    twin:
      given:
        kind: {text: triangular, code: np.triu}
      explanation: |
        A triangular matrix's eigenvalues are its diagonal, but its singular values feel every entry. With a zero diagonal and a 1 above
        it, all eigenvalues are zero, yet it does not send every vector to zero.

  - id: best-low-rank-error
    type: numeric
    difficulty: medium
    tags: [svd]
    draw: |
      values, k = np.sort(rng.choice(np.arange(1, 13), size=5, replace=False))[::-1], rng.integers(2, 4)
    prompt: |
      A $5 \times 5$ matrix $A$ has the singular values <<values>>. What is the smallest Frobenius norm of $A - B$ over matrices $B$ of
      rank <<k>>?
    solve: |
      dropped = values[k:]
      squares = (dropped**2).sum()
    answer: squares**0.5
    tolerance: 0.05
    check: |
      # Alternating least squares over the two factors of B, with no SVD.
      U, V = np.linalg.qr(rng.normal(size=(2, 5, 5)))[0]
      A, left = U * values @ V, rng.normal(size=(5, k))
      for _ in range(80):
          right = np.linalg.solve(left.T @ left, left.T @ A)
          left = np.linalg.solve(right @ right.T, right @ A.T).T
      result = np.linalg.norm(A - left @ right)
    traps:
      - {value: 'dropped[0]', why: That is the error in the spectral norm.}
      - {value: dropped.sum(), why: That is the error in the nuclear norm.}
      - {value: squares, why: That is the squared norm.}
    explanation: |
      By the Eckart-Young theorem the best $B$ keeps the <<k>> largest singular values. The error is made of the rest, <<dropped>>. Their
      squares add up to <<squares>>, and the Frobenius norm is the root of that.

  - id: bug-truncated-svd-slices-columns
    type: code_bug
    difficulty: medium
    tags: [svd, numpy]
    prompt: '`compress` should return the best approximation of rank `k` to the matrix `A`, in the Frobenius norm. Is a line wrong?'
    code: |
      def compress(A, k):
          U, s, Vh = np.linalg.svd(A, full_matrices=False)
          right = Vh[:, :k].T
          left = U[:, :k] * s[:k]
          return left @ right
    fix: {replace: 'Vh[:, :k].T', with: 'Vh[:k]'}
    wrong_fixes:
      - {replace: 'Vh[:, :k].T', with: 'Vh[-k:]', why: 'Singular values come largest first, so these are the weakest directions.'}
      - {replace: 'Vh[:, :k].T', with: 'Vh.T[:k]', why: That is the same slice written differently.}
    equivalent:
      - replace: full_matrices=False
        with: full_matrices=True
        why: The slices discard the additional singular vectors.
    check: |
      def matches_projection(shape, rank):
          A = rng.normal(size=shape)
          leading = np.linalg.eigh(A.T @ A).eigenvectors[:, -rank:]
          expected, actual = A @ leading @ leading.T, compress(A, rank)
          return np.shape(actual) == shape and np.allclose(actual, expected)

      tall_matches = matches_projection((8, 5), 2) and matches_projection((9, 6), 4)
      wide_matches = matches_projection((4, 7), 3)
    claim: tall_matches and wide_matches
    explanation: |
      numpy's third output is already $V^\top$, so the right singular vectors are its rows. For a tall matrix it is
      square, and the wrong slice has the right shape.
    twin:
      explanation: numpy's third output is already $V^\top$, so its first `k` rows are the leading right singular vectors.

  - id: condition-number-of-normal-equations
    type: numeric
    difficulty: medium
    tags: [conditioning]
    draw: |
      largest, smallest, lam = rng.integers(8, 21), rng.integers(2, 5), rng.choice([1, 4, 6, 16])
    prompt: |
      A tall matrix $X$ has singular values ranging from <<smallest>> to <<largest>>. What is the condition number, in the 2-norm, of
      $X^\top X + \lambda I$ for $\lambda = <<lam>>$?
    solve: |
      top, bottom = largest**2 + lam, smallest**2 + lam
    answer: top / bottom
    tolerance: 0.05
    check: |
      U, V = np.linalg.qr(rng.normal(size=(7, 3)))[0], np.linalg.qr(rng.normal(size=(3, 3)))[0]
      X = U * np.linspace(smallest, largest, 3) @ V
      result = np.linalg.cond(X.T @ X + lam * np.eye(3))
    traps:
      - {value: (largest + lam) / (smallest + lam), why: Forming $X^\top X$ squares the singular values.}
      - {value: (largest / smallest) ** 2, why: That is the value before the diagonal is raised.}
    explanation: |
      The eigenvalues are $s^2 + \lambda$, from <<bottom>> to <<top>>. Forming $X^\top X$ squares the condition number, and adding
      $\lambda I$ brings it down again.

  - id: determinant-is-not-conditioning
    type: true_false
    difficulty: medium
    tags: [conditioning]
    prompt: |
      Dividing an invertible $10 \times 10$ matrix by 10 leaves its <<measure>> unchanged.
    given:
      measure: {text: condition number, code: np.linalg.cond}
    answer: true
    check: |
      A = rng.normal(size=(10, 10))
      ratio = measure(A / 10) / measure(A)
    claim: abs(ratio - 1) < 1e-6
    explanation: |
      The condition number is a ratio of singular values, so the scale cancels, while the determinant shrinks by $10^{10}$. A tiny
      determinant is therefore no sign that a system is hard to solve.
    twin:
      given:
        measure: {text: determinant, code: np.linalg.det}

  - id: determinant-of-scaled-inverse
    type: numeric
    difficulty: easy
    tags: [determinants]
    draw: |
      n, c, determinant = rng.integers(2, 5), rng.integers(2, 4), rng.choice([-8, -4, -2, 2, 4, 5, 10])
    prompt: A square matrix $A$ has <<n>> rows, and its determinant is <<determinant>>. What is the determinant of $<<c>> A^{-1}$?
    solve: |
      volume = c**n
    answer: volume / determinant
    tolerance: 0.01
    check: |
      A = rng.normal(size=(n, n))
      A[0] *= determinant / np.linalg.det(A)
      result = np.linalg.det(c * np.linalg.inv(A))
    traps:
      - {value: c / determinant, why: 'The factor scales every row, so it counts once for each.'}
      - {value: volume * determinant, why: Inverting a matrix inverts its determinant.}
    explanation: A determinant is a volume factor. Scaling all <<n>> axes by <<c>> multiplies it by <<volume>>, and inverting the matrix takes its reciprocal.

  - id: bug-log-of-underflowed-determinant
    type: code_bug
    difficulty: medium
    tags: [determinants, numpy]
    prompt: |
      `cov` is a well-conditioned covariance matrix of 150 features whose variances are near 0.001. `entropy`
      should be the differential entropy, in nats, of a Gaussian with that covariance, and `per_feature` that
      entropy per feature. Is a line wrong?
    setup: |
      cov = 0.001 * (0.9 * np.eye(150) + 0.1)
    code: |
      d = len(cov)
      log_det = np.log(np.linalg.det(cov))
      constant = d * np.log(2 * np.pi * np.e)
      entropy = 0.5 * (constant + log_det)
      per_feature = entropy / d
    fix: {replace: np.log(np.linalg.det(cov)), with: 'np.linalg.slogdet(cov)[1]'}
    wrong_fixes:
      - {replace: np.log(np.linalg.det(cov)), with: np.log(np.linalg.det(cov) + 1e-12), why: 'The result is finite, but it is just the log of the constant.'}
      - {replace: np.log(np.linalg.det(cov)), with: np.log(np.diag(cov)).sum(), why: That is right only for uncorrelated features.}
    check: |
      exact = 0.5 * np.log(2 * np.pi * np.e * np.linalg.eigvalsh(cov)).sum()
      matches = np.isclose(entropy, exact) and np.isclose(per_feature, exact / 150)
    claim: matches
    explanation: |
      The determinant is a product of 150 small eigenvalues, which underflows to zero, so its logarithm is minus infinity. `slogdet` adds
      logarithms instead, and gives an entropy of <<fixed.entropy:.0f>>.

  # Matrix calculus and array code

  - id: gradient-of-asymmetric-quadratic-form
    type: numeric
    difficulty: medium
    tags: [calculus]
    draw: |
      A, x = rng.integers(-3, 6, size=(2, 2)), rng.integers(1, 5, size=2)
    prompt: Let $f(x) = x^\top A x$ with $A = <<A>>$. What is the first component of the gradient of $f$ at $x = <<x>>$?
    solve: |
      row = (A + A.T)[0]
    answer: row @ x
    tolerance: 0.01
    check: |
      step = np.array([1e-4, 0])
      result = ((x + step) @ A @ (x + step) - (x - step) @ A @ (x - step)) / 2e-4
    traps:
      - {value: '2 * A[0] @ x', why: The gradient is $2Ax$ only when $A$ is symmetric.}
      - {value: 'A[0] @ x', why: The vector appears twice in the form and both places contribute.}
    explanation: The gradient is $(A + A^\top) x$, whose matrix has the first row <<row>>. The familiar $2Ax$ is the symmetric case.

  - id: bug-rank-one-update-inner-product
    type: code_bug
    difficulty: hard
    tags: [inverses, numpy]
    prompt: |
      `P` is the inverse of a symmetric positive definite matrix $A$, and `x` is a one-dimensional array. `update` should return the inverse
      of $A + x x^\top$ by the Sherman-Morrison formula. Is a line wrong?
    code: |
      def update(P, x):
          u = P @ x
          correction = u @ u.T
          scale = 1 + x @ u
          return P - correction / scale
    fix: {replace: u @ u.T, with: 'np.outer(u, u)'}
    other_fixes:
      - {replace: u = P @ x, with: 'u = P @ x[:, None]'}
    wrong_fixes:
      - {replace: u @ u.T, with: u * u.T, why: 'That is a vector of squares, which is then subtracted from every row.'}
      - {replace: u @ u.T, with: 'np.outer(u, x)', why: The inverse must appear on both sides of $x x^\top$.}
    check: |
      size = rng.integers(3, 7)
      root, x = rng.normal(size=(size, size)), rng.normal(size=size)
      A = root @ root.T + np.eye(size)
      expected = np.linalg.inv(A + np.outer(x, x))
      error = np.abs(update(np.linalg.inv(A), x) - expected).max()
    claim: error < 1e-9
    explanation: |
      Transposing a one-dimensional array does nothing, so `u @ u.T` is a dot product. That one number is silently subtracted from every
      entry, where the formula needs the matrix $u u^\top$.
    twin:
      explanation: With $u = Px$ and a symmetric $P$, the formula is $P - u u^\top / (1 + x^\top u)$, as written.

  - id: bug-cosine-normalises-columns
    type: code_bug
    difficulty: easy
    tags: [norms, numpy]
    prompt: |
      Each row of `E` is a nonzero embedding. `similarity` should hold the cosine similarity of every pair of rows, and `nearest` each row's
      most similar other row. Is a line wrong?
    setup: |
      E = rng.normal(size=(7, 4))
      E[:, 0] = rng.uniform(2, 3, size=7)
      E[rng.integers(7)] = [-2, 0.1, -0.1, 0.1]  # Its cosine with every other row is negative.
      E *= rng.uniform(0.5, 5, size=(7, 1))
      cosine_distances = cdist(E, E, "cosine")
    code: |
      lengths = np.linalg.norm(E, axis=0, keepdims=True)
      unit = E / lengths
      similarity = unit @ unit.T
      others = np.where(np.eye(len(E), dtype=bool), -np.inf, similarity)
      nearest = others.argmax(axis=1)
    fix: {replace: axis=0, with: axis=1}
    wrong_fixes:
      - {replace: axis=0, with: axis=None, why: That divides everything by one Frobenius norm.}
      - {replace: axis=0, with: 'ord=1, axis=1', why: A cosine needs Euclidean lengths.}
    equivalent:
      - {replace: argmax(axis=1), with: argmax(axis=0), why: The matrix is symmetric.}
    check: |
      error = np.abs(similarity - (1 - cosine_distances)).max()
      same_neighbours = np.array_equal(nearest, cosine_distances.argsort(axis=1)[:, 1])
    claim: error < 1e-9 and same_neighbours
    explanation: |
      `axis` names the dimension that is summed away, so `axis=0` gives one length per column. The shapes still broadcast, but the rows are
      not unit vectors, and their dot products are not cosines.
