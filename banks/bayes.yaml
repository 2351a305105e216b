course: ml
topic: bayes
title: Bayesian inference and Gaussian processes
setup: |
  from scipy import integrate, optimize, special, stats
  from sklearn.gaussian_process import GaussianProcessRegressor
  from sklearn.gaussian_process.kernels import RBF, ConstantKernel, DotProduct

questions:
  # Priors and posteriors

  - id: map-of-coin-with-beta-prior
    type: numeric
    difficulty: easy
    tags: [map, conjugacy]
    draw: |
      a, b = rng.integers(2, 5, size=2)
      heads, tails = rng.integers(5, 12), rng.choice([0, 2, 3])
    prompt: |
      A coin's probability of heads $\theta$ has the prior $\text{Beta}(<<a>>, <<b>>)$. You see <<heads>>
      heads and <<tails>> tails. What is the MAP estimate of $\theta$, as a decimal?
    solve: |
      alpha, beta = a + heads, b + tails
    answer: (alpha - 1) / (alpha + beta - 2)
    tolerance: 0.005
    check: |
      theta = np.linspace(0, 1, 10001)
      posterior = stats.beta.pdf(theta, a, b) * theta**heads * (1 - theta) ** tails
      result = theta[posterior.argmax()]
    traps:
      - {value: alpha / (alpha + beta), why: 'That is the posterior mean, and MAP is the mode.'}
      - {value: heads / (heads + tails), why: 'That is the maximum-likelihood estimate, which ignores the prior.'}
    explanation: |
      The posterior is $\text{Beta}(<<alpha>>, <<beta>>)$. The mode of $\text{Beta}(\alpha, \beta)$ is
      $(\alpha - 1)/(\alpha + \beta - 2)$; without the subtractions you get its mean.

  - id: predictive-of-two-more-heads
    type: numeric
    difficulty: hard
    tags: [prediction, conjugacy]
    draw: |
      heads, tails = rng.integers(2, 8), rng.integers(2, 5)
    prompt: |
      A coin's probability of heads has a uniform prior on $[0, 1]$. You see <<heads>> heads and <<tails>>
      tails. What is the posterior predictive probability, as a decimal, that the next two tosses are both heads?
    solve: |
      total = heads + tails + 2
      first, second = (heads + 1) / total, (heads + 2) / (total + 1)
    answer: first * second
    tolerance: 0.005
    check: |
      def likelihood(theta):
          return theta**heads * (1 - theta) ** tails

      evidence = integrate.quad(likelihood, 0, 1)[0]
      result = integrate.quad(lambda theta: theta**2 * likelihood(theta), 0, 1)[0] / evidence
    traps:
      - {value: first**2, why: 'The tosses are independent given the bias, but not once it is averaged out.'}
      - {value: (heads / (heads + tails)) ** 2, why: That plugs in the maximum-likelihood estimate.}
    explanation: |
      The first head has probability <<first:.3f>>, the posterior mean. It is also evidence, and lifts the
      second to <<second:.3f>>. Squaring a point estimate misses that dependence.

  - id: gaussian-mean-posterior-by-precision
    type: numeric
    difficulty: medium
    tags: [conjugacy]
    draw: |
      prior_mean, prior_var = rng.integers(0, 6), rng.choice([2, 4, 5])
      n, noise_var, average = rng.choice([2, 4, 5, 8]), rng.choice([4, 8, 10, 20]), rng.integers(8, 16)
    prompt: |
      An unknown $\mu$ has a Gaussian prior with mean <<prior_mean>> and variance <<prior_var>>. You take
      <<n>> independent Gaussian measurements of $\mu$, each with variance <<noise_var>>, and their average
      is <<average>>. What is the posterior mean of $\mu$?
    solve: |
      prior_precision, data_precision = 1 / prior_var, n / noise_var
      share = data_precision / (prior_precision + data_precision)
      gap = average - prior_mean
    answer: prior_mean + share * gap
    tolerance: 0.05
    check: |
      mu = np.linspace(-20, 35, 2001)
      measurements = average + np.linspace(-1, 1, n)
      posterior = stats.norm.pdf(mu, prior_mean, prior_var**0.5)
      posterior *= stats.norm.pdf(measurements[:, None], mu, noise_var**0.5).prod(axis=0)
      result = np.average(mu, weights=posterior)
    traps:
      - {value: prior_mean + gap * prior_var / (prior_var + noise_var), why: That treats the average as a single measurement.}
      - {value: average - share * gap, why: 'That weights each source by its variance, not its precision.'}
    explanation: |
      Weight each source by its precision: <<prior_precision>> for the prior, and
      $n / \sigma^2 = <<data_precision>>$ for the average. The mean moves <<share:.0%>> of the way to the data.

  - id: posterior-variance-can-rise
    type: true_false
    difficulty: hard
    tags: [conjugacy]
    prompt: For <<model>>, one more observation always lowers the posterior variance, whatever its value.
    given:
      model:
        text: a coin's bias under a beta prior
        code: |
          (lambda t: t**2 * (1 - t) ** 30 * (t > 0) * (t < 1), lambda t, y: t if y else 1 - t)
    answer: false
    check: |
      prior, likelihood = model
      grid = np.linspace(-6, 6, 12001)

      def variance(density):
          return np.average((grid - np.average(grid, weights=density)) ** 2, weights=density)

      before = variance(prior(grid))
      worst_ratio = max(variance(prior(grid) * likelihood(grid, y)) / before for y in (0, 1))
    claim: worst_ratio < 1
    explanation: |
      Variance falls on average over the possible observations, but a surprising one can raise it. With a
      prior concentrated near zero, one head multiplied it by <<worst_ratio:.2f>>.
    twin:
      given:
        model:
          text: a Gaussian's mean under a Gaussian prior, with known noise variance
          code: |
            (lambda t: np.exp(-(t**2) / 2), lambda t, y: np.exp(-((y - t) ** 2) / 2))
      explanation: |
        Each observation adds $1/\sigma^2$ to the posterior precision, however surprising it is. That is
        special to this model: for a coin under a beta prior, a surprise can raise the variance.

  - id: which-priors-are-conjugate
    type: choice
    multiple: true
    difficulty: medium
    tags: [conjugacy]
    prompt: For which of these is the posterior always in the same family as the prior?
    options:
      - text: A gamma prior on the rate of Poisson counts
        correct: true
        why: The shape gains the total count, and the rate gains the number of observations.
      - text: A Dirichlet prior on the probabilities of a die's faces
        correct: true
        why: Each parameter gains its face's count.
      - text: A Gaussian prior on the weights of logistic regression
        why: A Gaussian times sigmoids is not Gaussian, hence the Laplace approximation.
      - text: A Laplace prior on the mean of Gaussian measurements
        why: The log-posterior gains a quadratic term, which no Laplace density has.
    explanation: |
      A prior is conjugate when multiplying it by the likelihood keeps its form as a function of the
      parameter. A log-concave or otherwise convenient posterior is not enough.

  - id: credible-interval-statement
    type: choice
    difficulty: easy
    tags: [intervals]
    prompt: A Bayesian analysis reports $[2, 5]$ as a 95% credible interval for a parameter $\theta$. What does that assert?
    options:
      - text: Given the model, prior and data, $\theta$ lies in it with probability 0.95
        correct: true
      - text: Whatever the true $\theta$, intervals built this way cover it in 95% of repeated samples
        why: That defines a confidence interval. A credible interval need not have that coverage at each value.
      - text: Given the model, prior and data, the next observation lies in it with probability 0.95
        why: That is a posterior predictive interval, which also includes the noise.
      - text: If $\theta$ were outside it, these data would have a probability below 0.05
        why: That is a statement about the likelihood, with the conditioning reversed.
    explanation: A credible interval holds the stated share of the posterior, so it depends on the prior and is conditional on the data seen.

  - id: bug-sequential-update-forgets
    type: code_bug
    difficulty: easy
    tags: [updating]
    prompt: |
      `theta` is a grid of coin biases with the probabilities `prior`, and `tosses` holds 1 for each head
      and 0 for each tail. `belief` should end as the posterior given all the tosses, and `estimate` as its
      mean. Is a line wrong?
    setup: |
      theta = np.linspace(0.005, 0.995, 100)
      prior = theta**2 * (1 - theta) / np.sum(theta**2 * (1 - theta))
      tosses = rng.permutation([1] * 16 + [0] * 4)
    code: |
      belief = prior.copy()
      for toss in tosses:
          likelihood = theta if toss else 1 - theta
          belief = prior * likelihood
          belief /= belief.sum()
      estimate = theta @ belief
    fix: {replace: prior * likelihood, with: belief * likelihood}
    other_fixes:
      - {replace: belief /= belief.sum(), with: prior = belief = belief / belief.sum()}
    wrong_fixes:
      - {replace: prior * likelihood, with: belief * prior * likelihood, why: That counts the prior again at every toss.}
      - {replace: prior * likelihood, with: belief + prior * likelihood, why: Independent evidence multiplies.}
    check: |
      exact = stats.beta.pdf(theta, 3 + 16, 2 + 4)
      error = np.abs(belief - exact / exact.sum()).max()
      estimate_error = np.abs(estimate - np.average(theta, weights=exact)).max()
    claim: error < 1e-9 and estimate_error < 1e-9
    explanation: |
      Each posterior is the prior for the next toss. Starting again from `prior` keeps only the last toss,
      so the estimate is <<buggy.estimate:.2f>> instead of <<fixed.estimate:.2f>>.
    twin:
      explanation: Each posterior serves as the next prior. Normalising at every step changes nothing but the scale, and prevents underflow.

  - id: bug-grid-posterior-underflows
    type: code_bug
    difficulty: medium
    tags: [numerics]
    prompt: |
      `data` holds 2,000 Gaussian measurements of unit variance, and `mu` is a grid of candidate means.
      `posterior` should hold their probabilities under a standard normal prior. Is a line wrong?
    setup: |
      # The grid is wide, so that a shift by the minimum or the mean of the log joint overflows.
      data, mu = rng.normal(0.5, 1, size=2000), np.linspace(-2, 3, 101)
    code: |
      log_prior = stats.norm.logpdf(mu)
      log_lik = stats.norm.logpdf(data[:, None], loc=mu).sum(axis=0)
      log_joint = log_prior + log_lik
      weights = np.exp(log_joint)
      posterior = weights / weights.sum()
    fix: {replace: np.exp(log_joint), with: np.exp(log_joint - log_joint.max())}
    other_fixes:
      - {replace: log_prior + log_lik, with: log_prior + log_lik - log_lik.max()}
      - {replace: weights / weights.sum(), with: np.exp(log_joint - np.logaddexp.reduce(log_joint))}
    wrong_fixes:
      - {replace: np.exp(log_joint), with: np.exp(log_joint) + 1e-300, why: 'Every weight becomes the same tiny constant, so the posterior is flat.'}
      - {replace: np.exp(log_joint), with: np.exp(log_joint / len(data)), why: That flattens the posterior to about one observation's worth.}
    check: |
      exact = stats.norm.pdf(mu, data.sum() / 2001, 2001**-0.5)
      matches = np.allclose(posterior, exact / exact.sum())
    claim: matches
    explanation: |
      The log joint is in the minus thousands, so every weight underflows to zero and the division gives NaN.
      Subtracting the maximum scales all the weights by one factor, which normalising removes.
    twin:
      explanation: Subtracting the largest log weight prevents underflow, and the common factor cancels on normalising.

  - id: bug-metropolis-records-proposals
    type: code_bug
    difficulty: hard
    tags: [mcmc]
    prompt: |
      `log_p` is an unnormalised log-posterior on the real line, and `rng` a numpy generator. `metropolis`
      should return a chain whose long-run distribution is that posterior. Is a line wrong?
    code: |
      def metropolis(log_p, x, steps, rng):
          chain = []
          for _ in range(steps):
              proposal = x + rng.normal()
              if np.log(rng.random()) < log_p(proposal) - log_p(x):
                  x = proposal
              chain.append(proposal)
          return np.array(chain)
    fix: {replace: chain.append(proposal), with: chain.append(x)}
    wrong_fixes:
      - {replace: chain.append(proposal), with: chain.append((x + proposal) / 2), why: Rejected proposals still leak into the chain.}
      - {replace: chain.append(proposal), with: 'if x == proposal: chain.append(x)', why: Keeping only the accepted moves undercounts the states that are hard to leave.}
    equivalent:
      - replace: x + rng.normal()
        with: x - rng.normal()
        why: The standard normal is symmetric, so the proposal has the same distribution.
    check: |
      # Flat on [1, 5] but for a narrow peak, which holds half of the mass.
      def log_p(x):
          return np.log(15) - 4 if abs(x - 3) < 0.125 else -4 if abs(x - 3) < 2 else -np.inf

      chain = np.asarray(metropolis(log_p, 2.0, 12_000, rng))
      centre, on_peak = np.mean(chain), np.mean(abs(chain - 3) < 0.125)
    claim: abs(centre - 3) < 0.15 and abs(on_peak - 0.5) < 0.09
    settles: false
    explanation: |
      After a rejection the chain must repeat its current state; those repeats are what give likely regions
      their weight. A narrow peak with half of the mass got <<buggy.on_peak:.0%>> of the recorded proposals, against
      <<fixed.on_peak:.0%>> of the states.
    twin:
      explanation: The proposal is symmetric, so the density ratio decides acceptance, and a rejection rightly records the current state again.

  # Point estimates

  - id: posterior-summary-for-absolute-loss
    type: choice
    difficulty: medium
    tags: [decisions]
    prompt: |
      The posterior of $\theta$ has the skewed density $\theta e^{-\theta}$ for $\theta > 0$. You must report
      one number $a$, and will lose $|a - \theta|$. Which report has the least expected loss?
    options:
      - text: The posterior median
        correct: true
        given: {report: {code: stats.gamma.median(2)}}
      - text: The posterior mean
        given: {report: {code: stats.gamma.mean(2)}}
        why: The mean is best for squared loss, and the long tail pulls it too far here.
      - text: The posterior mode
        given: {report: {code: 'optimize.fminbound(lambda t: -t * np.exp(-t), 0, 9)'}}
        why: The mode is best when only a near-exact hit counts.
      - text: The midpoint of the central 95% credible interval
        given: {report: {code: 'np.mean(stats.gamma.interval(0.95, 2))'}}
        why: It depends on the two tails alone.
    check: |
      theta = np.linspace(0, 30, 6001)

      def expected_loss(a):
          return np.average(abs(a - theta), weights=theta * np.exp(-theta))

      excess = expected_loss(report) - expected_loss(optimize.fminbound(expected_loss, 0, 9))
    claim: excess < 1e-4
    settles: true
    explanation: Moving the report helps as long as more posterior mass lies ahead of it than behind, so the best report has half on each side.

  - id: map-depends-on-parameterisation
    type: true_false
    difficulty: hard
    tags: [map]
    prompt: |
      A probability $\theta$ has the posterior $\text{Beta}(4, 2)$. The posterior <<summary>> of the log-odds
      $\ln(\theta / (1 - \theta))$ equals the log-odds of the posterior <<summary>> of $\theta$.
    given:
      summary: {text: mode, code: 'lambda grid, density: grid[density.argmax()]'}
    answer: false
    check: |
      theta, log_odds = np.linspace(0, 1, 20001), np.linspace(-12, 12, 24001)
      density_of_log_odds = np.gradient(stats.beta.cdf(special.expit(log_odds), 4, 2), log_odds)
      direct = summary(log_odds, density_of_log_odds)
      transformed = special.logit(summary(theta, stats.beta.pdf(theta, 4, 2)))
    claim: abs(direct - transformed) < 0.01
    settles: true
    explanation: |
      A change of variable multiplies the density by a Jacobian, which moves its peak: <<direct:.2f>> against
      <<transformed:.2f>>. Unlike maximum likelihood, MAP depends on the parameterisation.
    twin:
      given:
        summary: {text: median, code: 'lambda grid, density: grid[np.searchsorted(density.cumsum(), density.sum() / 2)]'}
      explanation: |
        An increasing map keeps half of the mass on each side, so both routes give <<direct:.2f>>. It is the
        mode and the mean that depend on the parameterisation.

  - id: laplace-prior-sparse-mode
    type: true_false
    difficulty: hard
    tags: [map, lasso]
    prompt: |
      A weight has the Laplace prior $p(w) \propto e^{-|w|}$. You observe $y = <<y>>$, where $y$ is $w$ plus
      standard normal noise. The posterior <<summary>> of $w$ is exactly zero.
    given:
      y: 0.8
      summary: {text: mode, code: 'lambda w, density: w[density.argmax()]'}
    answer: true
    check: |
      w = np.arange(-8000, 8001) / 1000
      estimate = summary(w, np.exp(-abs(w)) * stats.norm.pdf(y, loc=w))
    claim: abs(estimate) < 1e-6
    settles: true
    explanation: |
      The mode minimises $(y - w)^2 / 2 + |w|$, a lasso problem, whose solution is zero for $|y| \le 1$.
      The prior's kink holds it there, although zero itself has no posterior mass.
    twin:
      given:
        summary: {text: mean, code: 'lambda w, density: np.average(w, weights=density)'}
      explanation: |
        The posterior peaks at zero but has more mass on the side of the observation, and its mean is
        <<estimate:.2f>>. The lasso's sparsity belongs to the MAP estimate, not to the posterior as a whole.

  - id: ridge-lambda-from-prior
    type: numeric
    difficulty: medium
    tags: [map, ridge]
    draw: |
      sigma, tau = rng.choice([2, 3, 4, 6]), rng.choice([0.5, 2, 4, 5])
    prompt: |
      A linear model has i.i.d. Gaussian noise of standard deviation <<sigma>>. Its weights have independent
      zero-mean Gaussian priors of standard deviation <<tau>>. For which $\lambda$ does the MAP estimate
      minimise $\|y - Xw\|^2 + \lambda \|w\|^2$?
    solve: |
      noise_var, prior_var = sigma**2, tau**2
    answer: noise_var / prior_var
    tolerance: 1%
    check: |
      # Find the posterior's mode for the one observation x = 1, y = 10.
      def surprise(w):
          return -stats.norm.logpdf([10 - w, w], scale=[sigma, tau]).sum()

      mode = optimize.minimize_scalar(surprise).x
      result = (10 - mode) / mode  # the strength at which ridge has a zero gradient there
    traps:
      - {value: sigma / tau, why: Use the variances.}
      - {value: prior_var / noise_var, why: A wider prior must mean a weaker penalty.}
      - {value: 1 / (2 * prior_var), why: That is the prior's coefficient before the squared error's is scaled to 1.}
    explanation: |
      Up to a constant, the negative log-posterior is $\|y - Xw\|^2 / (2\sigma^2) + \|w\|^2 / (2\tau^2)$.
      Multiplying by $2\sigma^2$ gives $\lambda = \sigma^2 / \tau^2$: noisier data or a tighter prior means more shrinkage.

  - id: derive-ridge-as-map
    type: open
    difficulty: medium
    tags: [map, ridge]
    prompt: |
      Let $y = Xw + \varepsilon$, with noise $\varepsilon \sim N(0, \sigma^2 I)$ independent of the weights
      $w \sim N(0, \tau^2 I)$. Show that the MAP estimate is a ridge solution, and give its $\lambda$ and closed form.
    answer: |
      By Bayes' rule $p(w \mid y) \propto p(y \mid w) p(w)$, as the evidence does not involve $w$. So, up to a constant,
      $$-\ln p(w \mid y) = \frac{\|y - Xw\|^2}{2\sigma^2} + \frac{\|w\|^2}{2\tau^2}.$$
      Multiplying by $2\sigma^2$ keeps the minimiser and gives $\|y - Xw\|^2 + \lambda \|w\|^2$ with
      $\lambda = \sigma^2 / \tau^2$. This is strictly convex, and its gradient is zero at
      $w = (X^\top X + \lambda I)^{-1} X^\top y$.
    points:
      - Writes the posterior as likelihood times prior, and drops the evidence
      - Takes negative logarithms to get squared error plus a squared norm
      - Finds $\lambda = \sigma^2 / \tau^2$
      - Sets the gradient to zero for the closed form
    explanation: The posterior is Gaussian, so this mode is also its mean. If the loss is a mean over $n$ rows, $\lambda$ is divided by $n$.

  # Comparing models

  - id: bayes-factor-for-fair-coin
    type: numeric
    difficulty: hard
    tags: [evidence]
    draw: |
      tosses = rng.integers(5, 9)
      heads = rng.integers(2, tosses + 1)
    prompt: |
      Model A says that a coin is fair. Model B gives its probability of heads a uniform prior on $[0, 1]$.
      You see <<heads>> heads in <<tosses>> tosses. What is the Bayes factor $p(D \mid A) / p(D \mid B)$?
    solve: |
      fair = special.comb(tosses, heads) / 2**tosses
      counts, best = tosses + 1, heads / tosses
    answer: fair * counts
    tolerance: 0.01
    check: |
      theta = np.linspace(0, 1, 2001)
      averaged = integrate.trapezoid(stats.binom.pmf(heads, tosses, theta), theta)
      result = stats.binom.pmf(heads, tosses, 0.5) / averaged
    traps:
      - {value: 0.5**tosses / (best**heads * (1 - best) ** (tosses - heads)), why: That uses model B's best bias instead of averaging over its prior.}
      - {value: 1 / (fair * counts), why: That is the factor in favour of B.}
    explanation: |
      A gives this count the probability <<fair:.4f>>. Averaged over its prior, B makes all <<counts>> possible
      counts equally likely. B's best fit is never worse than A's, yet its evidence can be.

  - id: explain-evidence-occam-factor
    type: open
    difficulty: hard
    tags: [evidence]
    prompt: |
      Define a model's marginal likelihood (evidence). Explain why it can prefer a simple model to a larger one
      that contains it, and what happens as the prior on the larger model's extra parameter is made very wide.
    answer: |
      The evidence is $p(D) = \int p(D \mid \theta) p(\theta) \, d\theta$: the likelihood averaged over the prior,
      not maximised. It sums to 1 over all data sets, so a model that can explain many of them gives less to each.

      For one parameter, it is roughly the best likelihood times the ratio of the posterior's width to the
      prior's. The extra parameter must improve the fit by enough to pay that factor. For fixed data whose
      likelihood confines the parameter, widening the prior sends the factor to zero, and the simple model wins,
      although the posterior for the parameter hardly changes.
    points:
      - Integrates the likelihood over the prior
      - Says that a flexible model spreads its probability over more data sets
      - Says that a very wide prior lowers the evidence and favours the simple model
    explanation: A vague prior can be harmless for estimation and decisive for model comparison.

  # Regression and Gaussian processes

  - id: bayesian-regression-small-samples
    type: true_false
    difficulty: easy
    tags: [prediction]
    prompt: |
      A linear model's eight weights, its inputs and its noise are all independent draws from $N(0, 1)$. From 12
      examples, the posterior mean under independent <<prior>> priors has a lower expected test error than least squares.
    given:
      prior: {text: '$N(0, 1)$', code: '(0, 1)'}
    answer: true
    check: |
      prior_mean, prior_var = prior
      examples, least_squares, bayesian = [12, 16, 24, 40], [], []
      for n in examples:
          X, w = rng.normal(size=(200, n, 8)), rng.normal(size=(200, 8, 1))
          gram, moments = X.mT @ X, X.mT @ (X @ w + rng.normal(size=(200, n, 1)))
          posterior_mean = np.linalg.solve(gram + np.eye(8) / prior_var, moments + prior_mean / prior_var)
          # With standard normal inputs, test error is the noise plus the weights' squared error.
          least_squares.append(1 + np.sum((np.linalg.solve(gram, moments) - w) ** 2) / 200)
          bayesian.append(1 + np.sum((posterior_mean - w) ** 2) / 200)
    claim: bayesian[0] < least_squares[0]
    plot: {x: examples, y: [least_squares, bayesian]}
    explanation: |
      With few examples, least squares is wild in the directions that the data barely constrain. A prior that
      matches the truth reins those in. Its advantage fades as data accumulate.
    twin:
      given:
        prior: {text: '$N(3, 0.1)$', code: '(3, 0.1)'}
      explanation: |
        A prior helps a small sample when it is reasonable. This one is confident and wrong, and 12 examples
        are too few to overrule it.

  - id: bug-prior-variance-as-precision
    type: code_bug
    difficulty: medium
    tags: [conjugacy]
    prompt: |
      The targets `y` are `X @ w` plus Gaussian noise of variance `noise_var`, and each weight has an independent
      zero-mean Gaussian prior of variance `prior_var`. This should find the posterior's `mean` and `cov`. Is a line wrong?
    setup: |
      X, noise_var, prior_var = rng.normal(size=(7, 3)), rng.uniform(0.2, 0.8), rng.uniform(4, 12)
      y = X @ [1, -2, 3] + rng.normal(0, noise_var**0.5, size=7)
      # The reference conditions the joint Gaussian of weights and targets instead.
      gain = prior_var * X.T @ np.linalg.inv(prior_var * X @ X.T + noise_var * np.eye(7))
      expected_mean, expected_cov = gain @ y, prior_var * (np.eye(3) - gain @ X)
    code: |
      d = X.shape[1]
      from_prior = np.eye(d) * prior_var
      from_data = X.T @ X / noise_var
      cov = np.linalg.inv(from_prior + from_data)
      mean = cov @ X.T @ y / noise_var
    fix: {replace: '* prior_var', with: / prior_var}
    other_fixes:
      - {replace: inv(from_prior + from_data), with: inv(np.linalg.inv(from_prior) + from_data)}
    wrong_fixes:
      - {replace: '* prior_var', with: '* noise_var / prior_var', why: 'That is ridge''s strength, which applies when the data term is not divided by the noise variance.'}
      - {replace: '* prior_var', with: / np.sqrt(prior_var), why: 'Precision is one over the variance, not the standard deviation.'}
    check: |
      error = np.abs(mean - expected_mean).max() + np.abs(cov - expected_cov).max()
    claim: error < 1e-8
    explanation: |
      It is precisions that add, so the prior contributes one over its variance. As written, a vaguer prior
      shrinks the weights harder.

  - id: gp-is-bayesian-linear-regression
    type: true_false
    difficulty: medium
    tags: [gaussian-processes]
    prompt: |
      A zero-mean Gaussian process on the real line has the kernel $(1 + xz)^2$. With the same Gaussian noise, it
      always makes the same predictions as Bayesian linear regression on the features <<features>> with the prior $N(0, I)$.
    given:
      features: {text: '$(1, \sqrt{2} x, x^2)$', code: 'lambda x: np.c_[x**0, np.sqrt(2) * x, x**2]'}
    answer: true
    check: |
      x, y, x_new = rng.normal(size=(3, 4))
      gp = GaussianProcessRegressor(DotProduct(1) ** 2, alpha=1, optimizer=None).fit(x[:, None], y)
      gp_mean, gp_cov = gp.predict(x_new[:, None], return_cov=True)
      Phi, Phi_new = features(x), features(x_new)
      weight_cov = np.linalg.inv(Phi.T @ Phi + np.eye(3))
      mean_gap = np.abs(gp_mean - Phi_new @ weight_cov @ Phi.T @ y).max()
      cov_gap = np.abs(gp_cov - Phi_new @ weight_cov @ Phi_new.T).max()
    claim: max(mean_gap, cov_gap) < 1e-8
    explanation: |
      Standard normal weights on features $\phi$ give a Gaussian process with the kernel $\phi(x)^\top \phi(z)$.
      To get $1 + 2xz + x^2 z^2$ the middle feature needs its $\sqrt{2}$; the same span with another scale is another
      prior. The RBF kernel works likewise, with infinitely many features.
    twin:
      given:
        features: {text: '$(1, x, x^2)$', code: 'lambda x: np.c_[x**0, x, x**2]'}

  - id: gp-variance-after-one-point
    type: numeric
    difficulty: medium
    tags: [gaussian-processes]
    draw: |
      prior_var, noise_var = rng.integers(4, 9), rng.integers(1, 5)
      covariance = rng.integers(2, prior_var)
    prompt: |
      A Gaussian process $f$ has $k(a, a) = k(b, b) = <<prior_var>>$ and $k(a, b) = <<covariance>>$. You observe
      $f(a)$ once, with Gaussian noise of variance <<noise_var>>. What is the posterior variance of the noise-free value $f(b)$?
    solve: |
      observed_var = prior_var + noise_var
      removed = covariance**2 / observed_var
    answer: prior_var - removed
    tolerance: 0.02
    check: |
      distance = np.sqrt(-2 * np.log(covariance / prior_var))  # where an RBF kernel has this covariance
      gp = GaussianProcessRegressor(ConstantKernel(prior_var) * RBF(1), alpha=float(noise_var), optimizer=None)
      result = gp.fit([[0]], [1]).predict([[distance]], return_cov=True)[1].item()
    traps:
      - {value: prior_var - covariance**2 / prior_var, why: That treats the observation as noise-free.}
      - {value: prior_var - removed + noise_var, why: That is the variance of a new noisy observation.}
    explanation: |
      Conditioning removes $k(a, b)^2$ over the observation's variance, which is <<observed_var>> with the noise.
      That takes <<removed:.2f>> off the prior variance.

  - id: gp-variance-ignores-targets
    type: true_false
    difficulty: medium
    tags: [gaussian-processes]
    prompt: |
      In Gaussian-process regression with a fixed kernel and fixed Gaussian noise, changing the training <<changed>>
      can change the predictive variance at a test point.
    given: {changed: targets}
    answer: false
    check: |
      def predictive_sd(inputs, targets):
          gp = GaussianProcessRegressor(RBF(1), alpha=0.1, optimizer=None).fit(inputs[:, None], targets)
          return gp.predict(np.linspace(-3, 3, 13)[:, None], return_std=True)[1]

      data = {"inputs": rng.normal(size=6), "targets": rng.normal(size=6)}
      shift = np.abs(predictive_sd(**data) - predictive_sd(**data | {changed: 5 * rng.normal(size=6)})).max()
    claim: shift > 1e-9
    explanation: |
      The variance $k(x, x) - k^\top (K + \sigma^2 I)^{-1} k$ depends on where the data lie, and contains no targets.
      Erratic targets widen the error bars only if the hyperparameters are refitted.
    twin:
      given: {changed: inputs}

  - id: gp-far-from-data
    type: true_false
    difficulty: easy
    tags: [gaussian-processes]
    prompt: |
      A zero-mean Gaussian process with <<kernel>> is fitted to points on a rising line, with small noise and fixed
      hyperparameters. Far to the right of the data, its predictive mean tends to zero.
    given:
      kernel: {text: an RBF kernel, code: RBF(1.5)}
    answer: true
    check: |
      seen, x = np.linspace(0, 4, 9), np.linspace(0, 16, 33)
      gp = GaussianProcessRegressor(kernel, alpha=0.01, optimizer=None).fit(seen[:, None], 1 + seen)
      predicted, line = gp.predict(x[:, None]).round(3), 1 + x
      far_away = gp.predict([[100]])[0]
    claim: abs(far_away) < 0.01
    plot: {x: x, y: [line, predicted]}
    explanation: |
      The mean is a weighted sum of kernel functions centred on the data. RBF bumps die away, so the prediction
      returns to the prior mean however clear the trend; a linear kernel carries the trend on.
    twin:
      given:
        kernel: {text: a linear kernel, code: DotProduct(1)}

  - id: bug-gp-covariance-grows
    type: code_bug
    difficulty: medium
    tags: [gaussian-processes]
    prompt: |
      `kernel(A, B)` gives the matrix of covariances between two sets of rows. From `X`, `y` and
      `noise_var`, this should find a zero-mean Gaussian process's posterior `mean`, `cov` and pointwise
      standard deviation `std` for the noise-free function at `X_new`. Is a line wrong?
    setup: |
      kernel, noise_var = ConstantKernel(rng.uniform(1.5, 3)) * RBF(0.8), rng.uniform(0.1, 0.4)
      X, X_new, y = rng.normal(size=(6, 1)), rng.normal(size=(4, 1)), rng.normal(size=6)
    code: |
      K = kernel(X, X) + noise_var * np.eye(len(X))
      cross = kernel(X, X_new)
      mean = cross.T @ np.linalg.solve(K, y)
      V = np.linalg.solve(K, cross)
      cov = kernel(X_new, X_new) + cross.T @ V
      std = np.sqrt(np.diag(cov))
    fix: {replace: + cross.T @ V, with: '- cross.T @ V'}
    other_fixes:
      - {replace: V = np.linalg.solve, with: V = -np.linalg.solve}
    wrong_fixes:
      - {replace: + cross.T @ V, with: '- V.T @ V', why: 'That applies the inverse twice. It would suit a `V` solved against the Cholesky factor.'}
      - {replace: + cross.T @ V, with: '- cross.T @ cross', why: That leaves out the inverse and counts overlapping observations in full.}
    check: |
      gp = GaussianProcessRegressor(kernel, alpha=noise_var, optimizer=None).fit(X, y)
      true_mean, true_cov = gp.predict(X_new, return_cov=True)
      _, true_std = gp.predict(X_new, return_std=True)
      error = np.abs(mean - true_mean).max() + np.abs(cov - true_cov).max() + np.abs(std - true_std).max()
    claim: error < 1e-8
    explanation: |
      Conditioning subtracts the part of the prior covariance that the data explain. With a plus, the model is
      least sure exactly where it has seen the most.

  - id: bug-gp-evidence-log-determinant
    type: code_bug
    difficulty: hard
    tags: [gaussian-processes, evidence]
    prompt: |
      `K` is a zero-mean Gaussian process's kernel matrix on the training inputs, `y` the targets and `noise_var` the
      noise variance. `log_evidence` should be the log marginal likelihood. Is a line wrong?
    setup: |
      K = rng.uniform(1.5, 3) * RBF(1.0)(rng.normal(size=(7, 1)))
      y, noise_var = rng.normal(size=7), rng.uniform(0.1, 0.4)
      expected = stats.multivariate_normal.logpdf(y, cov=K + noise_var * np.eye(7))
    code: |
      n = len(y)
      cov = K + noise_var * np.eye(n)
      L = np.linalg.cholesky(cov)
      log_det_cov = np.log(np.diag(L)).sum()
      z = np.linalg.solve(L, y)
      log_evidence = -0.5 * (z @ z + log_det_cov + n * np.log(2 * np.pi))
    fix: {replace: log_det_cov = np.log, with: log_det_cov = 2 * np.log}
    other_fixes:
      - {replace: z @ z + log_det_cov, with: z @ z + 2 * log_det_cov}
    wrong_fixes:
      - {replace: np.log(np.diag(L)).sum(), with: 2 * np.log(np.diag(L).sum()), why: 'A triangular determinant is the product of the diagonal, not its sum.'}
      - {replace: np.log(np.diag(L)).sum(), with: np.log(np.diag(cov)).sum(), why: That ignores every correlation between the points.}
    check: |
      error = abs(log_evidence - expected)
    claim: error < 1e-8
    explanation: |
      The covariance is $L L^\top$, so its log-determinant is twice that of $L$. Halving it weakens the complexity
      term, which misleads the search for hyperparameters.
    twin:
      explanation: With the covariance $L L^\top$, `z @ z` is the quadratic form, and the log-determinant is twice that of $L$.
