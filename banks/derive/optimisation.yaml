course: ml
topic: optimisation
title: Optimisation
setup: |
  from scipy.optimize import brentq

  from mlquiz.lab.differences import numerical_gradient
questions:
  - id: derive-exact-line-search-step
    type: formula
    difficulty: hard
    prompt: |
      The function $f(x) = \frac{1}{2} x^\top A x - b^\top x$ has the non-zero gradient $g$ at the
      current point $x$, and $A$ is symmetric positive definite. Give the step size $\eta$ that
      minimises $f(x - \eta g)$.
    variables:
      A: {shape: [d, d], positive_definite: true}
      g: {shape: [d]}
    answer: (g^T g) / (g^T A g)
    check: |
      x = np.ones(d)
      b = A @ x - g

      def compute_loss(step):
          point = x - step * g
          return point @ A @ point / 2 - b @ point

      result = brentq(lambda step: numerical_gradient(compute_loss, step, 1e-3), 0, 10)
    traps:
      - {value: (g^T A g) / (g^T g), why: That is the curvature along $g$. The step size is its reciprocal.}
    explanation: |
      Along the line, $f(x - \eta g) = f(x) - \eta\, g^\top g + \frac{1}{2} \eta^2 g^\top A g$. The
      derivative of this parabola is zero at $\eta = g^\top g / (g^\top A g)$.

  - id: derive-newton-update
    type: formula
    difficulty: medium
    prompt: |
      Newton's method is used to minimise $f(x) = ax - \log x$. Give the next iterate after $x$,
      with a full step.
    variables:
      a: {range: [0.2, 1]}
      x: {range: [0.5, 1.5]}
    answer: 2 x - a x^2
    check: |
      def compute_slope(point):
          return numerical_gradient(lambda value: a * value - np.log(value), point, 1e-4)

      result = x - compute_slope(x) / numerical_gradient(compute_slope, x, 1e-4)
    tolerance: 0.001%
    traps:
      - {value: x - (a x - log(x)) / (a - 1/x), why: That step seeks a root of $f$. A minimum is a root of its derivative.}
      - {value: x - a + 1/x, why: That is a gradient step. Newton's method divides by the second derivative.}
    explanation: |
      The derivatives are $f'(x) = a - 1/x$ and $f''(x) = 1/x^2$, so the next iterate is
      $x - x^2(a - 1/x) = 2x - ax^2$. Its fixed point is the minimiser $1/a$.
