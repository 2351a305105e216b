course: ml
topic: classification
title: Classification
setup: |
  from scipy.optimize import brentq
  from scipy.special import expit
  from scipy.stats import norm

  from mlquiz.lab.differences import numerical_gradient
questions:
  - id: derive-logistic-regression-gradient
    type: formula
    difficulty: medium
    prompt: |
      Logistic regression predicts $p = \sigma(Xw)$, where the sigmoid applies to each entry. Give
      the gradient of $-\sum_i (y_i \log p_i + (1 - y_i) \log(1 - p_i))$ with respect to $w$.
      Write `sigmoid(X w)` instead of $p$.
    variables:
      X: {shape: [n, d], range: [-1, 1]}
      w: {shape: [d]}
      y: {shape: [n], range: [0, 1]}
    answer: X^T (sigmoid(X w) - y)
    check: |
      def compute_loss(weights):
          p = expit(X @ weights)
          return -(y @ np.log(p) + (1 - y) @ np.log(1 - p))

      result = numerical_gradient(compute_loss, w)
    traps:
      - {value: X^T (y - sigmoid(X w)), why: That is the gradient of the log-likelihood. The loss is its negative.}
      - {value: (1/n) X^T (sigmoid(X w) - y), why: 'This loss is a sum, not a mean.'}
    explanation: |
      The sigmoid's derivative $p_i(1 - p_i)$ cancels the denominators from the logarithms, so the
      derivative with respect to each logit is $p_i - y_i$. The chain rule then multiplies by $X^\top$.

  - id: derive-cost-sensitive-threshold
    type: formula
    difficulty: medium
    prompt: |
      A false positive costs $a$, a false negative costs $b$, and a correct decision costs nothing.
      Above which probability of the positive class does predicting positive have the lower
      expected cost?
    variables:
      a: {range: [0.5, 10]}
      b: {range: [0.5, 10]}
    answer: a / (a + b)
    check: |
      costs = np.array([[0, b], [a, 0]])  # By prediction, then by true class.
      result = brentq(lambda p: np.diff(costs @ [1 - p, p])[0], 0, 1)
    traps:
      - {value: b / (a + b), why: 'A costly false negative should lower the threshold, not raise it.'}
      - {value: a / b, why: 'That is the threshold on the odds, not on the probability.'}
    explanation: |
      With probability $p$, predicting positive costs $a(1 - p)$ on average, and predicting negative
      costs $bp$. They are equal at $p = a / (a + b)$.

  - id: derive-gaussian-decision-boundary
    type: formula
    difficulty: hard
    prompt: |
      A scalar feature is $\mathcal{N}(\mu_0, \sigma^2)$ in class 0 and $\mathcal{N}(\mu_1, \sigma^2)$
      in class 1, with $\mu_0 \ne \mu_1$. Class 1 has prior probability $p$, with $0 < p < 1$. At which
      value of the feature are the two posterior probabilities equal?
    variables:
      mu_0: {range: [-2, 0.5]}
      mu_1: {range: [1, 3]}
      sigma: {range: [0.5, 2]}
      p: {range: [0.1, 0.9]}
    answer: (mu_0 + mu_1) / 2 + sigma^2 log((1 - p) / p) / (mu_1 - mu_0)
    check: |
      def compute_log_odds(x):
          return np.log(p / (1 - p)) + norm.logpdf(x, mu_1, sigma) - norm.logpdf(x, mu_0, sigma)

      result = brentq(compute_log_odds, -100, 100)
    traps:
      - {value: (mu_0 + mu_1) / 2, why: The midpoint is the boundary only for equal priors.}
      - {value: (mu_0 + mu_1) / 2 + sigma^2 log(p / (1 - p)) / (mu_1 - mu_0), why: The boundary moves away from the more probable class.}
    explanation: |
      The quadratic terms cancel, so the log odds are
      $\log \frac{p}{1 - p} + \frac{\mu_1 - \mu_0}{\sigma^2} (x - \frac{\mu_0 + \mu_1}{2})$.
      Set them to zero and solve for $x$.
