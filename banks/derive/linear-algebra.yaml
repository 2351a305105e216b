course: ml
topic: linear-algebra
title: Linear algebra for machine learning
setup: |
  from mlquiz.lab.differences import numerical_gradient
questions:
  - id: derive-quadratic-form-gradient
    type: formula
    difficulty: easy
    prompt: Give the gradient of $x^\top A x$ with respect to $x$. The matrix $A$ need not be symmetric.
    variables:
      A: {shape: [d, d]}
      x: {shape: [d]}
    answer: (A + A^T) x
    check: |
      result = numerical_gradient(lambda vector: vector @ A @ vector, x)
    traps:
      - {value: 2 A x, why: That holds only for a symmetric $A$.}
    explanation: |
      By the product rule, the left $x$ contributes $Ax$ and the right one contributes $A^\top x$.

  - id: derive-log-determinant-gradient
    type: formula
    difficulty: hard
    prompt: |
      Give the gradient of $\log \lvert \det A \rvert$ with respect to an invertible matrix $A$, which
      need not be symmetric. Its entry $(i, j)$ is the derivative with respect to $A_{ij}$.
    variables:
      A: {shape: [d, d]}
    answer: A^-T
    check: |
      result = numerical_gradient(lambda matrix: np.linalg.slogdet(matrix).logabsdet, A)
    tolerance: 0.01%
    traps:
      - {value: A^-1, why: That holds only for a symmetric $A$. The cofactors give the transposed inverse.}
      - {value: det(A) A^-T, why: That is the gradient of $\det A$. The logarithm divides it by $\det A$.}
    explanation: |
      By cofactor expansion, the derivative of $\det A$ with respect to $A_{ij}$ is the cofactor
      $C_{ij}$. Since $A^{-1} = C^\top / \det A$, dividing by $\det A$ gives $(A^{-1})^\top$.

  - id: derive-euclidean-distance-gradient
    type: formula
    difficulty: easy
    prompt: |
      Give the gradient of the Euclidean distance $\lVert x - c \rVert$ with respect to $x$, where
      $x \ne c$.
    variables:
      x: {shape: [d]}
      c: {shape: [d]}
    answer: (x - c) / ||x - c||
    check: |
      result = numerical_gradient(lambda point: np.linalg.norm(point - c), x)
    traps:
      - {value: 2 (x - c), why: That is the gradient of the squared distance.}
    explanation: |
      The distance is the square root of $(x - c)^\top (x - c)$. The chain rule divides $2(x - c)$
      by twice the distance, which leaves a unit vector that points away from $c$.

  - id: derive-matrix-factorisation-gradient
    type: formula
    difficulty: medium
    prompt: |
      Give the gradient of $\frac{1}{2} \lVert R - UV^\top \rVert_F^2$ with respect to $U$, in the
      shape of $U$.
    variables:
      R: {shape: [n, m]}
      U: {shape: [n, k]}
      V: {shape: [m, k]}
    answer: (U V^T - R) V
    check: |
      result = numerical_gradient(lambda factor: ((R - factor @ V.T) ** 2).sum() / 2, U)
    traps:
      - {value: (R - U V^T) V, why: The term $-UV^\top$ contributes a minus sign.}
      - {value: (U V^T - R)^T U, why: That is the gradient with respect to $V$.}
    explanation: |
      With $E = UV^\top - R$, a change $dU$ changes the loss by
      $\operatorname{tr}(E^\top dU\, V^\top) = \operatorname{tr}((EV)^\top dU)$, so the gradient is $EV$.
