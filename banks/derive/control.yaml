course: ml
topic: rl/control
title: Model-free prediction, control and policy gradients
setup: |
  from scipy.stats import norm

  from mlquiz.lab.differences import numerical_gradient
questions:
  - id: derive-gaussian-policy-score
    type: formula
    difficulty: medium
    prompt: |
      A policy draws the action $a$ from $\mathcal{N}(\mu, \sigma^2)$. Give the derivative of the log
      density of $a$ with respect to the standard deviation $\sigma$.
    variables:
      a: {}
      mu: {}
      sigma: {range: [0.3, 3]}
    answer: (a - mu)^2 / sigma^3 - 1 / sigma
    check: |
      result = numerical_gradient(lambda scale: norm.logpdf(a, mu, scale), sigma)
    traps:
      - {value: (a - mu)^2 / sigma^3, why: 'The normalising term $-\log \sigma$ depends on $\sigma$ too.'}
      - {value: (a - mu)^2 / (2 sigma^4) - 1 / (2 sigma^2), why: That is the derivative with respect to the variance.}
    explanation: |
      The log density is $-\log \sigma - \frac{(a - \mu)^2}{2\sigma^2}$ plus a constant. Its derivative
      is positive if the action lies more than one standard deviation from the mean.
