course: ml
topic: kernels
title: Kernels and kernel methods
setup: |
  from sklearn.metrics.pairwise import rbf_kernel

  from mlquiz.lab.differences import numerical_gradient
questions:
  - id: derive-rbf-kernel-gradient
    type: formula
    difficulty: medium
    prompt: Give the gradient of the RBF kernel $\exp(-\gamma \lVert x - z \rVert^2)$ with respect to $x$.
    variables:
      x: {shape: [d], range: [-1, 1]}
      z: {shape: [d], range: [-1, 1]}
      gamma: {range: [0.1, 1]}
    answer: -2 gamma exp(-gamma ||x - z||^2) (x - z)
    check: |
      result = numerical_gradient(lambda point: rbf_kernel([point], [z], gamma=gamma)[0, 0], x)
    traps:
      - {value: 2 gamma exp(-gamma ||x - z||^2) (x - z), why: That is the gradient with respect to $z$.}
    explanation: |
      The chain rule multiplies the kernel by the gradient of its exponent, $-2\gamma(x - z)$. The
      result points from $x$ towards $z$, where the kernel is greatest.
