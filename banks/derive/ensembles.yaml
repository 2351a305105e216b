course: ml
topic: ensembles
title: Ensembles
setup: |
  from scipy.optimize import brentq

  from mlquiz.lab.differences import numerical_gradient
questions:
  - id: derive-adaboost-coefficient
    type: formula
    difficulty: medium
    prompt: |
      In AdaBoost, labels and predictions are $\pm 1$, and the example weights $w_i$ sum to 1. A weak
      learner $h$ has weighted error $\epsilon$. Give the $\alpha$ that minimises
      $\sum_i w_i e^{-\alpha y_i h(x_i)}$.
    variables:
      epsilon: {range: [0.02, 0.48]}
    answer: (1/2) log((1 - epsilon) / epsilon)
    check: |
      weights, margins = np.array([epsilon, 1 - epsilon]), np.array([-1, 1])

      def compute_loss(alpha):
          return weights @ np.exp(-alpha * margins)

      result = brentq(lambda alpha: numerical_gradient(compute_loss, alpha, 1e-4), -5, 5)
    traps:
      - {value: log((1 - epsilon) / epsilon), why: 'The condition is on $e^{2\alpha}$, so the logarithm is halved.'}
    explanation: |
      The sum is $(1 - \epsilon)e^{-\alpha} + \epsilon e^{\alpha}$. Its derivative is zero where
      $e^{2\alpha} = (1 - \epsilon) / \epsilon$.

  - id: derive-correlated-average-variance
    type: formula
    difficulty: medium
    prompt: |
      An ensemble has $n$ models. Each model's prediction has variance
      $\sigma^2$, and each pair has correlation $\rho$. Give the variance of their mean.
    variables:
      n: {range: [2, 50]}
      sigma: {range: [0.5, 3]}
      rho: {range: [0, 1]}
    answer: rho sigma^2 + (1 - rho) sigma^2 / n
    check: |
      def compute_variance(count):
          return sigma**2 * np.where(np.eye(count), 1, rho).mean()

      # The variance times n is linear in n, so it can be interpolated between integers.
      counts = np.arange(2, 51)
      result = np.interp(n, counts, [count * compute_variance(count) for count in counts]) / n
    traps:
      - {value: sigma^2 / n, why: That holds only for uncorrelated models.}
      - {value: rho sigma^2 + sigma^2 / n, why: 'There are $n(n - 1)$ covariance terms, not $n^2$.'}
    explanation: |
      The variance of the sum has $n$ terms $\sigma^2$ and $n(n - 1)$ terms $\rho\sigma^2$. Divide by
      $n^2$. The part $\rho\sigma^2$ remains however many models are averaged.
