course: ml
topic: regression
title: Linear regression, ridge and the lasso
setup: |
  from sklearn.linear_model import Lasso, Ridge

  def draw_regression_problem(row_count, feature_count):
      """Return correlated columns with different scales and non-zero means, and a noisy target."""
      X = rng.normal(size=(row_count, feature_count)) + rng.normal(0.3, 0.5, size=(row_count, 1))
      X *= rng.uniform(0.5, 2, size=feature_count)
      return X, X @ rng.normal(size=feature_count) + rng.normal(size=row_count)

  def fit_ridge_with_sklearn(X, y, penalty):
      model = Ridge(alpha=penalty, solver="svd").fit(X, y)
      return model.coef_, model.intercept_

  def compute_iterate(X, y, initial_weights, learning_rate, step_count):
      """Each step multiplies the error, relative to a minimiser, by the same matrix."""
      minimiser = np.linalg.lstsq(X, y)[0]
      transition = np.eye(X.shape[1]) - 2 * learning_rate * X.T @ X / len(X)
      return minimiser + np.linalg.matrix_power(transition, step_count) @ (initial_weights - minimiser)

  def search_coordinates(X, y, penalty, sweep_count):
      """Compare the objective at 0 and at the vertex of the parabola on each side of 0."""
      weights = np.zeros(X.shape[1])
      for index in list(range(X.shape[1])) * sweep_count:
          if X[:, index].any():
              weights[index] = 0
              shifts = len(y) * penalty * np.array([-1, 1])
              candidates = np.tile(weights, (3, 1))
              candidates[1:, index] = (X[:, index] @ (y - X @ weights) + shifts) / np.sum(X[:, index] ** 2)
              losses = np.mean((y - candidates @ X.T) ** 2, axis=1) / 2
              weights = candidates[np.argmin(losses + penalty * np.abs(candidates).sum(axis=1))]
      return weights
questions:
  - id: write-ridge-closed-form
    type: code
    difficulty: medium
    tags: [ridge]
    prompt: |
      Write `fit_ridge(X, y, penalty)`, which returns the `(weights, intercept)` that minimise

      `sum((y - X @ weights - intercept)**2) + penalty * sum(weights**2)`

      Use the closed form. The float arrays `X` and `y` have shapes `(n, d)` and `(n,)`, `d` may exceed `n`,
      and `penalty` is positive. `weights` has shape `(d,)`, and `intercept` is a number, which is not
      penalised. Do not modify the inputs.
    hints:
      - Set the derivative with respect to the intercept to 0. The fit passes through the means.
      - Substituting that intercept leaves ridge regression on centred data, with no intercept.
      - With `X` centred, solve $(X^T X + \lambda I) w = X^T y$, then recover the intercept from the means.
    forbid: [scipy.optimize, sklearn]
    starter: |
      def fit_ridge(X, y, penalty):
          """Return the weights, shape (d,), and the intercept."""
          ...
    solution: |
      def fit_ridge(X, y, penalty):
          means = X.mean(axis=0)
          centred = X - means
          matrix = centred.T @ centred + penalty * np.eye(len(means))
          weights = np.linalg.solve(matrix, centred.T @ y)
          return weights, y.mean() - means @ weights
    tests:
      - name: a penalty of 2 halves the slope through three points
        setup: X, y, penalty = np.array([[1.0], [2.0], [3.0]]), np.array([12.0, 14.0, 16.0]), 2.0
        call: fit_ridge(X, y, penalty)
        expected: (np.array([1.0]), 12.0)
      - name: random data far from the origin
        setup: |
          X, y = draw_regression_problem(rng.integers(8, 14), rng.integers(2, 6))
          X, y, penalty = X + 5, y - 40, rng.uniform(2, 9)
        call: fit_ridge(X, y, penalty)
        expected: fit_ridge_with_sklearn(X, y, penalty)
      - name: more features than rows
        setup: |
          X, y = draw_regression_problem(row_count=4, feature_count=7)
          penalty = rng.uniform(0.1, 0.8)
        call: fit_ridge(X, y, penalty)
        expected: fit_ridge_with_sklearn(X, y, penalty)
      - name: a constant feature
        setup: |
          X, y = draw_regression_problem(row_count=6, feature_count=3)
          X[:, 1], penalty = 2.0, 3.0
        call: fit_ridge(X, y, penalty)
        expected: fit_ridge_with_sklearn(X, y, penalty)
      - name: X and y are not modified
        setup: |
          X, y = draw_regression_problem(row_count=5, feature_count=2)
          originals = X.copy(), y.copy()
          fit_ridge(X, y, 2.0)
        call: (X, y)
        expected: originals
    wrong_solutions:
      - replace: |
          centred = X - means
              matrix = centred.T @ centred + penalty * np.eye(len(means))
              weights = np.linalg.solve(matrix, centred.T @ y)
              return weights, y.mean() - means @ weights
        with: |
          design = np.column_stack([X, np.ones(len(X))])
              matrix = design.T @ design + penalty * np.eye(len(means) + 1)
              solution = np.linalg.solve(matrix, design.T @ y)
              return solution[:-1], solution[-1]
        why: A column of ones with a full identity matrix penalises the intercept too.
      - replace: y.mean() - means @ weights
        with: y.mean()
        why: The mean of `y` is the intercept for the centred features, not for the original ones.
      - replace: penalty * np.eye
        with: len(X) * penalty * np.eye
        why: The factor `n` belongs to the mean squared error. This objective has the sum.
    other_solutions:
      - |
        def fit_ridge(X, y, penalty):
            row_count, feature_count = X.shape
            design = np.block([
                [X, np.ones((row_count, 1))],
                [penalty**0.5 * np.eye(feature_count), np.zeros((feature_count, 1))],
            ])
            *weights, intercept = np.linalg.lstsq(design, np.pad(y, (0, feature_count)))[0]
            return weights, intercept
    explanation: |
      The intercept is unpenalised, so its optimum makes the residuals sum to 0:
      $b = \bar{y} - \bar{x}^T w$. Substituting it centres the data, and the normal equations become
      $(X^T X + \lambda I) w = X^T y$ with `X` centred. Centring `y` too changes nothing, since each centred
      column sums to 0. The matrix is positive definite for $\lambda > 0$, even when `d` exceeds `n`.

      The tempting mistake is to append a column of ones and add $\lambda$ to the whole diagonal. That
      shrinks the intercept, so adding a constant to `y` would change the slopes.

  - id: write-least-squares-gradient-descent
    type: code
    difficulty: easy
    tags: [least-squares]
    prompt: |
      Write `run_gradient_descent(X, y, initial_weights, learning_rate, step_count)` for the loss

      `mean((X @ weights - y)**2)`

      The float arrays `X`, `y` and `initial_weights` have shapes `(n, d)`, `(n,)` and `(d,)`. Start from
      `initial_weights` and take exactly `step_count` steps (possibly 0) of full-batch gradient descent.
      Return the final weights, of shape `(d,)`. Do not modify the inputs.
    hints:
      - Each step subtracts `learning_rate` times the gradient at the current weights.
      - With residuals `X @ weights - y`, the gradient is `2 * X.T @ residuals / n`.
    forbid: [sklearn]
    starter: |
      def run_gradient_descent(X, y, initial_weights, learning_rate, step_count):
          """Return the weights after step_count steps, shape (d,)."""
          ...
    solution: |
      def run_gradient_descent(X, y, initial_weights, learning_rate, step_count):
          weights = initial_weights
          for _ in range(step_count):
              gradient = 2 * X.T @ (X @ weights - y) / len(y)
              weights = weights - learning_rate * gradient
          return weights
    tests:
      - name: one step from zero
        setup: X, y, initial_weights = np.array([[1.0], [2.0], [2.0]]), np.array([3.0, 6.0, 6.0]), np.zeros(1)
        call: run_gradient_descent(X, y, initial_weights, 0.1, 1)
        expected: np.array([1.8])
      - name: several steps from random weights
        setup: |
          X, y = draw_regression_problem(rng.integers(7, 12), rng.integers(2, 6))
          initial_weights = rng.normal(size=X.shape[1])
          learning_rate, step_count = rng.uniform(0.01, 0.04), int(rng.integers(3, 9))
        call: run_gradient_descent(X, y, initial_weights, learning_rate, step_count)
        expected: compute_iterate(X, y, initial_weights, learning_rate, step_count)
      - name: many steps with more features than rows
        setup: |
          X, y = draw_regression_problem(row_count=3, feature_count=5)
          initial_weights = rng.normal(size=5)
        call: run_gradient_descent(X, y, initial_weights, 0.005, 200)
        expected: compute_iterate(X, y, initial_weights, 0.005, 200)
      - name: every step is taken, however small the gradient
        setup: |
          X, y = (1e-6 * array for array in draw_regression_problem(row_count=6, feature_count=2))
          initial_weights = rng.normal(size=2)
        call: run_gradient_descent(X, y, initial_weights, 1e10, 5)
        expected: compute_iterate(X, y, initial_weights, 1e10, 5)
      - name: zero steps return the initial weights
        setup: |
          X, y = draw_regression_problem(row_count=5, feature_count=2)
          initial_weights = rng.normal(size=2)
        call: run_gradient_descent(X, y, initial_weights, 0.1, 0)
        expected: initial_weights
      - name: the inputs are not modified
        setup: |
          X, y = draw_regression_problem(row_count=5, feature_count=2)
          initial_weights = rng.normal(size=2)
          originals = X.copy(), y.copy(), initial_weights.copy()
          run_gradient_descent(X, y, initial_weights, 0.02, 3)
        call: (X, y, initial_weights)
        expected: originals
    wrong_solutions:
      - replace: 2 * X.T
        with: X.T
        why: This is the gradient of half the mean squared error. The stated loss has no factor of 1/2.
      - replace: ' / len(y)'
        with: ''
        why: This is the gradient of the sum of squares, so every step is `n` times too long.
      - replace: weights = weights - learning_rate
        with: weights -= learning_rate
        why: Without a copy, `-=` modifies the caller's `initial_weights` in place.
    other_solutions:
      - |
        def run_gradient_descent(X, y, initial_weights, learning_rate, step_count):
            weights = initial_weights.copy()
            for _ in range(step_count):
                gradients = [2 * (row @ weights - target) * row for row, target in zip(X, y)]
                weights -= learning_rate * np.mean(gradients, axis=0)
            return weights.tolist()
    explanation: |
      One row's squared error $(x^T w - y)^2$ has gradient $2 (x^T w - y) x$. The mean over the rows is
      $\frac{2}{n} X^T (Xw - y)$, and batch gradient descent recomputes it at every step.

      The tempting mistake is to drop the 2 or the $1/n$. The minimiser is the same, but the effective
      learning rate changes, and so does every iterate. Without $1/n$, a learning rate that is stable on a
      small data set diverges on a large one.

  - id: write-lasso-coordinate-descent
    type: code
    difficulty: hard
    tags: [lasso]
    prompt: |
      Write `fit_lasso(X, y, penalty, sweep_count)`: coordinate descent, with no intercept, on

      `mean((y - X @ weights)**2) / 2 + penalty * sum(abs(weights))`

      The float arrays `X` and `y` have shapes `(n, d)` and `(n,)`, and `penalty` is positive. Start from
      zero weights. A sweep visits the coordinates 0 to `d - 1` in order, and sets each to the exact
      minimiser of the objective, with the others at their latest values.

      Return the weights, of shape `(d,)`, after exactly `sweep_count` sweeps. The columns of `X` are not
      standardised, and one may be all zeros. Do not modify the inputs.
    hints:
      - Form the partial residual $r$, which leaves out column $x$. That gives a lasso with one weight.
      - With $a = x^T x / n$ and $c = x^T r / n$, minimise $a w^2 / 2 - c w + \lambda |w|$ for each sign.
      - Move $c$ towards 0 by $\lambda$, stopping at 0, then divide by $a$. Skip a column with $a = 0$.
    forbid: [scipy.optimize, sklearn]
    starter: |
      def fit_lasso(X, y, penalty, sweep_count):
          """Return the weights after sweep_count sweeps, shape (d,)."""
          ...
    solution: |
      def fit_lasso(X, y, penalty, sweep_count):
          weights = np.zeros(X.shape[1])
          for _ in range(sweep_count):
              for index, column in enumerate(X.T):
                  curvature = np.mean(column**2)
                  if curvature == 0:
                      continue
                  residual = y - X @ weights + column * weights[index]
                  correlation = np.mean(column * residual)
                  magnitude = max(abs(correlation) - penalty, 0)
                  weights[index] = np.sign(correlation) * magnitude / curvature
          return weights
    tests:
      - name: orthogonal columns are soft-thresholded
        setup: |
          X = np.array([[2.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, 2.0], [0.0, 0.0, 0.0]])
          y, penalty = np.array([6.0, -4.0, 0.5, 1.0]), 0.5
        call: fit_lasso(X, y, penalty, 1)
        expected: np.array([2.5, -1.5, 0.0])
      - name: a few sweeps over correlated columns
        setup: |
          X, y = draw_regression_problem(rng.integers(8, 13), rng.integers(3, 7))
          penalty, sweep_count = rng.uniform(0.1, 0.7), int(rng.integers(2, 5))
        call: fit_lasso(X, y, penalty, sweep_count)
        expected: search_coordinates(X, y, penalty, sweep_count)
      - name: many sweeps converge to the lasso solution
        setup: |
          X, y = draw_regression_problem(row_count=30, feature_count=3)
          penalty = rng.uniform(0.1, 0.7)
        call: fit_lasso(X, y, penalty, 80)
        expected: Lasso(alpha=penalty, fit_intercept=False, tol=1e-12).fit(X, y).coef_
        tolerance: 0.000001
      - name: a column of zeros, with more features than rows
        setup: |
          X, y = draw_regression_problem(row_count=4, feature_count=6)
          X[:, 1] = 0
        call: fit_lasso(X, y, 0.2, 3)
        expected: search_coordinates(X, y, 0.2, 3)
      - name: X and y are not modified
        setup: |
          X, y = draw_regression_problem(row_count=6, feature_count=3)
          originals = X.copy(), y.copy()
          fit_lasso(X, y, 0.05, 2)
        call: (X, y)
        expected: originals
    wrong_solutions:
      - replace: magnitude / curvature
        with: magnitude
        why: This update is exact only for a column whose mean square is 1.
      - replace: ' + column * weights[index]'
        with: ''
        why: The partial residual must leave out the current column, so add its contribution back.
      - replace: abs(correlation) - penalty
        with: abs(correlation) - penalty / len(y)
        why: This threshold is for half the sum of squares. The objective has half the mean.
      - replace: max(abs(correlation) - penalty, 0)
        with: abs(correlation) * (abs(correlation) > penalty)
        why: This is hard thresholding. The lasso also shrinks the weights that stay non-zero.
    other_solutions:
      - |
        def fit_lasso(X, y, penalty, sweep_count):
            gram, targets, limit = X.T @ X, X.T @ y, len(y) * penalty
            weights = [0.0] * len(gram)
            for index in list(range(len(gram))) * sweep_count:
                weights[index] = 0.0
                value = targets[index] - gram[index] @ weights
                if value > limit:
                    weights[index] = (value - limit) / gram[index, index]
                elif value < -limit:
                    weights[index] = (value + limit) / gram[index, index]
            return weights
    explanation: |
      With the other weights fixed, the objective in one weight is $a w^2 / 2 - c w + \lambda |w|$ plus a
      constant. Here $a = x^T x / n$ and $c = x^T r / n$, for the column $x$ and the partial residual $r$
      that leaves it out. The subgradient condition gives $w = 0$ if $|c| \le \lambda$. Otherwise $c$ moves
      towards 0 by $\lambda$ and is divided by $a$. This is soft thresholding, the source of exact zeros.

      The tempting mistake is to omit the division by $a$, as textbooks do after standardising the columns.
