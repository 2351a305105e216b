course: ml
topic: neural/backprop
title: Backpropagation, activations and losses
setup: |
  from scipy.special import expit, log_softmax, softmax

  from mlquiz.lab.differences import numerical_gradient
questions:
  - id: derive-sigmoid-derivative
    type: formula
    difficulty: easy
    prompt: Give the derivative of the sigmoid $\sigma(z) = 1 / (1 + e^{-z})$ with respect to $z$.
    variables: [z]
    answer: sigmoid(z) (1 - sigmoid(z))
    check: |
      result = numerical_gradient(expit, z)
    traps:
      - {value: -1 / (1 + e^(-z))^2, why: 'The chain rule also multiplies by $-e^{-z}$, the derivative of the denominator.'}
      - {value: z (1 - z), why: 'That form holds for the output $\sigma(z)$, not for the input $z$.'}
    explanation: |
      The chain rule gives $e^{-z} / (1 + e^{-z})^2$, which factors as $\sigma(z)(1 - \sigma(z))$.
      Its maximum is 1/4, so each sigmoid layer can shrink a gradient.

  - id: derive-tanh-unit-weight-gradient
    type: formula
    difficulty: easy
    prompt: |
      A unit outputs $\tanh(wx + b)$, and its loss is $\frac{1}{2}(\tanh(wx + b) - y)^2$. Give the
      derivative of the loss with respect to $w$.
    variables:
      w: {range: [-1, 1]}
      x: {}
      b: {range: [-1, 1]}
      y: {}
    answer: (tanh(w x + b) - y) (1 - tanh(w x + b)^2) x
    check: |
      result = numerical_gradient(lambda weight: (np.tanh(weight * x + b) - y) ** 2 / 2, w)
    traps:
      - {value: (tanh(w x + b) - y) x, why: That omits the derivative of the activation.}
      - {value: (tanh(w x + b) - y) (1 - tanh(w x + b)^2), why: That is the derivative with respect to $b$.}
    explanation: |
      The chain rule has three factors: the residual $\tanh(wx + b) - y$, the activation's
      derivative $1 - \tanh^2(wx + b)$, and the input $x$.

  - id: derive-softmax-cross-entropy-gradient
    type: formula
    difficulty: medium
    prompt: |
      The logits $z$ give probabilities $p = \operatorname{softmax}(z)$, and $y$ is a vector of
      non-negative class weights that need not sum to 1. Give the gradient of
      $-\sum_i y_i \log p_i$ with respect to $z$. Write `softmax(z)` instead of $p$. You may use
      `sum(y)`.
    variables:
      z: {shape: [k]}
      y: {shape: [k], range: [0, 1]}
    answer: sum(y) softmax(z) - y
    check: |
      result = numerical_gradient(lambda logits: -y @ log_softmax(logits), z)
    traps:
      - {value: softmax(z) - y, why: That holds only if the entries of $y$ sum to 1.}
    explanation: |
      Since $\log p_i = z_i - \log \sum_j e^{z_j}$, the loss is $-y^\top z$ plus $\sum_i y_i$ times
      the log-sum-exp of $z$, whose gradient is $p$. For a one-hot $y$ this reduces to $p - y$.

  - id: derive-softmax-jacobian
    type: formula
    difficulty: hard
    prompt: |
      Give the Jacobian matrix of $\operatorname{softmax}(z)$ with respect to $z$. You may use
      `softmax(z)`, and `diag(v)` for the diagonal matrix of a vector.
    variables:
      z: {shape: [k]}
    answer: diag(softmax(z)) - softmax(z) softmax(z)^T
    check: |
      result = numerical_gradient(softmax, z)
    traps:
      - {value: diag(softmax(z) .* (1 - softmax(z))), why: That is only the diagonal. Each output depends on every logit.}
    explanation: |
      With $p = \operatorname{softmax}(z)$, the quotient rule gives
      $\partial p_i / \partial z_j = p_i(\delta_{ij} - p_j)$. In matrix form that is
      $\operatorname{diag}(p) - pp^\top$.

  - id: derive-linear-layer-weight-gradient
    type: formula
    difficulty: medium
    prompt: |
      A layer computes $Y = XW$, with one example in each row of $X$. The gradient of a scalar loss
      with respect to $Y$ is $G$. Give its gradient with respect to $W$, in the shape of $W$.
    variables:
      X: {shape: [n, d]}
      W: {shape: [d, k]}
      G: {shape: [n, k]}
    answer: X^T G
    check: |
      result = numerical_gradient(lambda weights: (G * (X @ weights)).sum(), W)
    traps:
      - {value: G W^T, why: That is the gradient with respect to the input $X$.}
      - {value: G^T X, why: 'That is its transpose, which belongs to the layout $Y = XW^\top$.'}
    explanation: |
      The entry $W_{jl}$ affects $Y_{il}$ with slope $X_{ij}$. Summing over the examples $i$ gives
      $\sum_i X_{ij} G_{il}$, which is $X^\top G$.
