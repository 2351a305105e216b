course: ml
topic: regression
title: Linear regression, ridge and the lasso
setup: |
  from sklearn.linear_model import Lasso, LinearRegression, Ridge

  from mlquiz.lab.differences import numerical_gradient
questions:
  - id: derive-mean-squared-error-gradient
    type: formula
    difficulty: easy
    prompt: Give the gradient of $\frac{1}{n} \lVert Xw - y \rVert^2$ with respect to $w$.
    variables:
      X: {shape: [n, d]}
      w: {shape: [d]}
      y: {shape: [n]}
    answer: (2/n) X^T (X w - y)
    check: |
      result = numerical_gradient(lambda weights: np.mean((X @ weights - y) ** 2), w)
    traps:
      - {value: (1/n) X^T (X w - y), why: Differentiating the square gives a factor of 2.}
      - {value: (2/n) X^T (y - X w), why: 'That is the negative gradient, the direction of descent.'}
    explanation: |
      The gradient of $\lVert r \rVert^2$ is $2r$, and the Jacobian of $r = Xw - y$ is $X$. The
      chain rule multiplies by its transpose, which gives $\frac{2}{n} X^\top (Xw - y)$.

  - id: derive-ridge-solution
    type: formula
    difficulty: medium
    prompt: Give the $w$ that minimises $\lVert Xw - y \rVert^2 + \lambda \lVert w \rVert^2$, for $\lambda > 0$.
    variables:
      X: {shape: [n, d]}
      y: {shape: [n]}
      lambda: {range: [0.1, 3]}
    answer: (X^T X + lambda I)^-1 X^T y
    check: |
      result = Ridge(alpha=lambda_, fit_intercept=False).fit(X, y).coef_
    traps:
      - {value: (X^T X + 2 lambda I)^-1 X^T y, why: 'Both terms of the gradient have a factor of 2, so it cancels.'}
    explanation: |
      Setting the gradient $2X^\top(Xw - y) + 2\lambda w$ to zero gives
      $(X^\top X + \lambda I)w = X^\top y$. That matrix is positive definite, so it is invertible.

  - id: derive-slope-through-origin
    type: formula
    difficulty: easy
    prompt: |
      The vectors $x$ and $y$ hold the inputs and the targets. Give the scalar $a$ that minimises
      $\lVert y - ax \rVert^2$.
    variables:
      x: {shape: [n]}
      y: {shape: [n]}
    answer: (x^T y) / (x^T x)
    check: |
      result = LinearRegression(fit_intercept=False).fit(x[:, None], y).coef_[0]
    traps:
      - {value: sum(y) / sum(x), why: 'That makes the residuals sum to zero. Least squares makes them orthogonal to $x$.'}
    explanation: |
      The derivative is $-2x^\top(y - ax)$. It is zero where $a\,x^\top x = x^\top y$, so $ax$ is
      the orthogonal projection of $y$ on $x$.

  - id: derive-soft-threshold
    type: formula
    difficulty: hard
    prompt: |
      Give the scalar $w$ that minimises $\frac{1}{2}(w - z)^2 + \lambda |w|$, for $\lambda > 0$, as one
      formula that holds for either sign of $z$. You may use `max`, `min`, `abs` and `sign`.
    variables:
      z: {}
      lambda: {range: [0.1, 1.5]}
    answer: sign(z) max(abs(z) - lambda, 0)
    check: |
      result = Lasso(alpha=lambda_, fit_intercept=False).fit([[1.0], [1.0]], [z, z]).coef_[0]
    traps:
      - {value: z - lambda sign(z), why: 'For $|z| < \lambda$ that crosses zero. The minimum is then at the kink, $w = 0$.'}
      - {value: z / (1 + 2 lambda), why: That is the shrinkage of the squared penalty $\lambda w^2$.}
    explanation: |
      Away from zero the derivative is $w - z + \lambda \operatorname{sign}(w)$, which has a root
      only if $|z| > \lambda$. Otherwise the subgradient at 0 contains zero. This is soft thresholding.
