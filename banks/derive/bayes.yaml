course: ml
topic: bayes
title: Bayesian inference and Gaussian processes
setup: |
  from scipy.integrate import quad
  from scipy.stats import norm
questions:
  - id: derive-beta-posterior-mean
    type: formula
    difficulty: easy
    prompt: |
      A coin's probability of heads has the prior $\operatorname{Beta}(\alpha, \beta)$. You observe
      $h$ heads and $t$ tails. Give the posterior mean of that probability.
    variables:
      alpha: {range: [1, 5]}
      beta: {range: [1, 5]}
      h: {range: [1, 8]}
      t: {range: [1, 8]}
    answer: (alpha + h) / (alpha + beta + h + t)
    check: |
      def compute_joint_density(p):
          return p ** (alpha - 1) * (1 - p) ** (beta - 1) * p**h * (1 - p) ** t

      evidence = quad(compute_joint_density, 0, 1, epsabs=0)[0]
      result = quad(lambda p: p * compute_joint_density(p), 0, 1, epsabs=0)[0] / evidence
    traps:
      - {value: (alpha + h - 1) / (alpha + beta + h + t - 2), why: 'That is the posterior mode, the MAP estimate.'}
      - {value: h / (h + t), why: 'That is the maximum likelihood estimate, which ignores the prior.'}
    explanation: |
      The prior is conjugate, so the posterior is $\operatorname{Beta}(\alpha + h, \beta + t)$. The
      mean of a beta distribution is its first parameter divided by the sum of both.

  - id: derive-gaussian-posterior-mean
    type: formula
    difficulty: medium
    prompt: |
      A parameter $\theta$ has the prior $\mathcal{N}(m, \tau^2)$. You observe one value $x$ from
      $\mathcal{N}(\theta, \sigma^2)$. Give the posterior mean of $\theta$.
    variables:
      m: {}
      x: {}
      tau: {range: [0.5, 2]}
      sigma: {range: [0.5, 2]}
    answer: (sigma^2 m + tau^2 x) / (sigma^2 + tau^2)
    check: |
      grid = np.linspace(-20, 20, 4001)
      result = np.average(grid, weights=norm.pdf(grid, m, tau) * norm.pdf(x, grid, sigma))
    traps:
      - {value: (tau^2 m + sigma^2 x) / (sigma^2 + tau^2), why: 'Each value is weighted by its precision, not by its variance.'}
    explanation: |
      Completing the square gives the average of $m$ and $x$ with the precisions $1 / \tau^2$ and
      $1 / \sigma^2$ as weights. Multiply its numerator and denominator by $\sigma^2 \tau^2$.
