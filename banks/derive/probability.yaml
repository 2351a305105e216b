course: ml
topic: probability
title: Probability and statistics
setup: |
  from scipy.optimize import brentq
  from scipy.stats import expon, norm

  from mlquiz.lab.differences import numerical_gradient
questions:
  - id: derive-variance-of-weighted-difference
    type: formula
    difficulty: easy
    prompt: |
      The random variables $X$ and $Y$ have variances $u$ and $v$, and covariance $c$. Give the
      variance of $aX - bY$.
    variables:
      a: {}
      b: {}
      u: {range: [1, 3]}
      v: {range: [1, 3]}
      c: {range: [-0.9, 0.9]}
    answer: a^2 u + b^2 v - 2 a b c
    check: |
      # Four equally likely outcomes with exactly these moments.
      outcomes = np.linalg.cholesky([[u, c], [c, v]]) @ [[1, 1, -1, -1], [1, -1, 1, -1]]
      result = np.var(a * outcomes[0] - b * outcomes[1])
    traps:
      - {value: a^2 u + b^2 v, why: That holds only if $X$ and $Y$ are uncorrelated.}
      - {value: a^2 u - b^2 v - 2 a b c, why: 'The coefficient $-b$ is squared, so that variance is added.'}
    explanation: |
      Covariance is bilinear. Expanding $\operatorname{Cov}(aX - bY, aX - bY)$ gives $a^2 u$,
      $b^2 v$, and two cross terms of $-abc$ each.

  - id: derive-gaussian-kl-to-standard-normal
    type: formula
    difficulty: hard
    prompt: |
      Give $\mathrm{KL}(q \,\|\, p)$ in nats, for $q = \mathcal{N}(\mu, \sigma^2)$ and
      $p = \mathcal{N}(0, 1)$.
    variables:
      mu: {}
      sigma: {range: [0.3, 3]}
    answer: (mu^2 + sigma^2 - 1) / 2 - log(sigma)
    check: |
      nodes, weights = np.polynomial.hermite_e.hermegauss(20)
      points = mu + sigma * nodes
      result = np.average(norm.logpdf(points, mu, sigma) - norm.logpdf(points), weights=weights)
    traps:
      - {value: (mu^2 + sigma^2 - 1 - log(sigma)) / 2, why: 'Inside the half, the term is $\log \sigma^2$.'}
      - {value: log(sigma) + (1 + mu^2) / (2 sigma^2) - 1/2, why: 'That is the reverse divergence, of $p$ from $q$.'}
    explanation: |
      The log ratio is $-\log \sigma - \frac{(x - \mu)^2}{2\sigma^2} + \frac{x^2}{2}$. Under $q$, the
      second term has mean $-\frac{1}{2}$, and $x^2$ has mean $\mu^2 + \sigma^2$.

  - id: derive-exponential-rate-estimate
    type: formula
    difficulty: medium
    prompt: |
      The vector $x$ holds $n$ independent samples from the density $\lambda e^{-\lambda t}$, for
      $t \ge 0$. Give the maximum likelihood estimate of $\lambda$. You may use `sum(x)`.
    variables:
      x: {shape: [n], range: [0.2, 4]}
    answer: n / sum(x)
    check: |
      def compute_score(rate):
          return numerical_gradient(lambda value: expon.logpdf(x, scale=1 / value).sum(), rate)

      result = brentq(compute_score, 0.1, 10, xtol=1e-8)
    traps:
      - {value: sum(x) / n, why: 'That estimates the mean, which is $1 / \lambda$.'}
    explanation: |
      The log-likelihood is $n \log \lambda - \lambda \sum_i x_i$. Its derivative
      $n / \lambda - \sum_i x_i$ is zero at the reciprocal of the sample mean.

  - id: derive-gaussian-log-density-gradient
    type: formula
    difficulty: medium
    prompt: |
      Give the gradient with respect to $\mu$ of $\log \mathcal{N}(x \mid \mu, \Sigma)$, the log
      density of a multivariate Gaussian with covariance matrix $\Sigma$.
    variables:
      x: {shape: [d]}
      mu: {shape: [d]}
      Sigma: {shape: [d, d], positive_definite: true}
    answer: Sigma^-1 (x - mu)
    check: |
      from scipy.stats import multivariate_normal

      result = numerical_gradient(lambda mean: multivariate_normal.logpdf(x, mean, Sigma), mu)
    traps:
      - {value: Sigma^-1 (mu - x), why: That is the gradient with respect to $x$.}
    explanation: |
      Only $-\frac{1}{2}(x - \mu)^\top \Sigma^{-1} (x - \mu)$ depends on $\mu$. The symmetric quadratic
      form gives a factor of 2, and $x - \mu$ gives a second minus sign.
