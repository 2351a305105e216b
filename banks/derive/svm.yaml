course: ml
topic: svm
title: Support vector machines
setup: |
  from mlquiz.lab.differences import numerical_gradient
questions:
  - id: derive-squared-hinge-gradient
    type: formula
    difficulty: medium
    prompt: |
      Give the gradient of the squared hinge loss $\max(0, 1 - y\, w^\top x)^2$ with respect to $w$,
      as one formula for any real $y$. You may use `max`.
    variables:
      w: {shape: [d]}
      x: {shape: [d]}
      y: {}
    answer: -2 max(0, 1 - y w^T x) y x
    check: |
      result = numerical_gradient(lambda weights: max(0, 1 - y * weights @ x) ** 2, w)
    traps:
      - {value: -2 (1 - y w^T x) y x, why: 'Beyond the margin the loss is constant, so its gradient is zero.'}
    explanation: |
      The derivative of $\max(0, u)^2$ is $2\max(0, u)$, even at $u = 0$. The gradient of
      $u = 1 - y\, w^\top x$ is $-yx$.
