course: ml
topic: probability
title: Probability and statistics
setup: |
  from itertools import product

  from scipy import stats

questions:
  # Conditioning and independence

  - id: posterior-after-an-alert
    type: numeric
    difficulty: easy
    tags: [conditioning]
    draw: |
      base_rate = int(rng.choice([1, 2, 4, 5]))
      hit_rate = int(rng.choice([80, 90, 95]))
      alarm_rate = int(rng.choice([2, 5, 10]))
    prompt: |
      Of all payments, <<base_rate>>% are fraudulent. A detector flags <<hit_rate>>% of the fraudulent ones
      and <<alarm_rate>>% of the honest ones. What is the probability, from 0 to 1, that a flagged payment
      is fraudulent?
    solve: |
      caught = base_rate * hit_rate
      false_alarms = (100 - base_rate) * alarm_rate
    answer: caught / (caught + false_alarms)
    tolerance: 0.006
    check: |
      # A population with a payment for each pair of percentiles has exactly the stated rates.
      kind, luck = np.indices((100, 100))
      fraud = kind < base_rate
      flagged = luck < np.where(fraud, hit_rate, alarm_rate)
      result = fraud[flagged].mean()
    traps:
      - {value: hit_rate / 100, why: 'That is the chance of a flag given fraud, not of fraud given a flag.'}
      - {value: hit_rate / (hit_rate + alarm_rate), why: That treats fraud and honesty as equally common.}
      - {value: caught / 10000, why: That is the joint probability. Divide it by the chance of a flag.}
    explanation: |
      Of 10,000 payments, <<caught>> are fraudulent and flagged, and <<false_alarms>> are honest and
      flagged. Honest payments are so common that a small error rate on them makes many flags.

  - id: conditioning-two-dice
    type: true_false
    difficulty: medium
    tags: [conditioning, independence]
    prompt: Two fair dice are rolled independently. Given that <<event>>, the two scores are still independent.
    given:
      event: {text: at least one score is even, code: 'lambda a, b: (a % 2 == 0) | (b % 2 == 0)'}
    answer: false
    check: |
      possible = event(*np.indices((6, 6)) + 1)
      joint = possible / possible.sum()
      largest_gap = round(abs(joint - np.outer(joint.sum(axis=1), joint.sum(axis=0))).max(), 9)
    claim: largest_gap == 0
    settles: true
    explanation: |
      If the first die is odd, the second must now be even. Conditioning on a common effect can make
      independent causes dependent, which is called explaining away.
    twin:
      given:
        event: {text: both scores are even, code: 'lambda a, b: (a % 2 == 0) & (b % 2 == 0)'}
      explanation: |
        The condition restricts each die separately, so all nine pairs from 2, 4 and 6 are equally likely.
        It takes a condition that ties the dice together, such as "at least one is even", to make them
        dependent.

  - id: variable-and-its-square
    type: true_false
    difficulty: easy
    tags: [independence]
    prompt: $X$ is equally likely to be $-1$, 0 or 1, and $Y = X^2$. Then $X$ and $Y$ are <<relation>>.
    given: {relation: uncorrelated}
    answer: true
    check: |
      from sklearn.metrics import mutual_info_score

      x = np.array([-1, 0, 1])
      covariance, shared_bits = np.cov(x, x**2, ddof=0)[0, 1], mutual_info_score(x, x**2) / np.log(2)
      dependence = {"uncorrelated": covariance, "independent": shared_bits}[relation]
    claim: abs(dependence) < 1e-12
    settles: true
    explanation: |
      By symmetry $E[XY] = E[X] = 0$, so the covariance is zero. Yet $X$ determines $Y$, and they share
      <<shared_bits:.2f>> bits. Correlation detects only the linear part of a dependence.
    twin:
      given: {relation: independent}

  - id: winning-in-every-subgroup
    type: true_false
    difficulty: medium
    tags: [conditioning]
    prompt: |
      Models A and B are scored on separate test sets, each a mix of easy and hard examples. A has the
      higher accuracy on easy examples, and also on hard ones. If the two sets have the same <<shared>>,
      A always has the higher accuracy overall.
    given:
      shared: {text: share of hard examples, code: 'lambda counts: counts[1] / sum(counts)'}
    answer: true
    check: |
      test_sets = list(product([10, 20, 90], repeat=2))
      accuracies = np.array(list(product([0.3, 0.4, 0.8, 0.9], repeat=2)))
      a_wins_both = (accuracies[:, None] > accuracies).all(axis=2)
      reversals = 0
      for for_a, for_b in product(test_sets, repeat=2):
          if shared(for_a) == shared(for_b):
              a, b = (np.average(accuracies, axis=1, weights=counts) for counts in (for_a, for_b))
              reversals += int((a_wins_both & (a[:, None] <= b)).sum())
    claim: reversals == 0
    explanation: |
      Overall accuracy is a weighted mean of the two groups' accuracies, and with equal weights for A and B
      the order carries over. Simpson's paradox needs the mixes to differ.
    twin:
      given:
        shared: {text: number of examples, code: sum}
      explanation: |
        This is Simpson's paradox. Let A score 90% on 10 easy examples and 40% on 90 hard ones, and B 80% on
        90 easy and 30% on 10 hard. A wins in each group, and loses overall by 45% to 75%.

  - id: bug-conditional-table
    type: code_bug
    difficulty: medium
    tags: [conditioning]
    prompt: |
      `x` and `y` are paired arrays of categories, and each holds all of 0, 1 and 2. `conditional[i, j]`
      should be the empirical probability that y is `j`, given that x is `i`. Is a line wrong?
    setup: |
      x = np.repeat([0, 1, 2], [60, 30, 10])
      y = (x + rng.choice(3, size=100, p=[0.6, 0.3, 0.1])) % 3
    code: |
      counts = np.zeros((3, 3))
      for x_value, y_value in zip(x, y):
          counts[x_value, y_value] += 1
      joint = counts / counts.sum()
      conditional = joint / joint.sum(axis=1)
    fix: {replace: axis=1, with: 'axis=1, keepdims=True'}
    other_fixes:
      - {replace: counts.sum(), with: 'counts.sum(axis=1, keepdims=True)'}
    wrong_fixes:
      - {replace: axis=1, with: axis=0, why: That conditions on y instead of x.}
      - {replace: counts.sum(), with: len(counts), why: A constant factor cancels in the last line.}
    equivalent:
      - {replace: += 1, with: += 2, why: A common factor of the counts cancels.}
      - {replace: += 1, with: -= 1, why: A common factor of the counts cancels.}
      - {replace: counts / counts.sum(), with: counts * counts.sum(), why: The last line cancels any factor.}
      - {replace: counts.sum(), with: counts.mean(), why: The last line cancels any factor.}
    check: |
      expected = [[np.mean(y[x == i] == j) for j in range(3)] for i in range(3)]
      error = abs(conditional - expected).max()
    claim: error < 1e-9
    explanation: |
      The row totals form a flat vector, which broadcasts across columns: entry $(i, j)$ is divided by
      $P(x = j)$ instead of $P(x = i)$. The table is square, so nothing is raised.
    twin:
      explanation: |
        Nothing is wrong. Each row of the joint table is divided by its own total $P(x = i)$, which
        `keepdims` holds as a column.

  # Variances and Gaussians

  - id: variance-of-weighted-difference
    type: numeric
    difficulty: easy
    tags: [variance]
    draw: |
      var_x, var_y = int(rng.integers(4, 10)), int(rng.integers(4, 10))
      covariance = int(rng.choice([-3, -2, -1, 1, 2, 3]))
      a = int(rng.integers(2, 5))
    prompt: |
      $X$ and $Y$ have variances <<var_x>> and <<var_y>>, and covariance <<covariance>>. What is the
      variance of $<<a>>X - Y$?
    solve: |
      separate = a**2 * var_x + var_y
      cross = -2 * a * covariance
    answer: separate + cross
    tolerance: 0
    check: |
      # Four equally likely outcomes with the stated second moments.
      mixing = np.linalg.cholesky([[var_x, covariance], [covariance, var_y]])
      x, y = mixing @ np.array(list(product([-1, 1], repeat=2))).T
      result = round(np.var(a * x - y), 9)
    traps:
      - {value: separate, why: That holds only for uncorrelated variables.}
      - {value: separate - cross, why: The cross term takes the sign of the product of the two weights.}
      - {value: separate + cross / 2, why: The covariance enters twice.}
      - {value: separate + cross - 2 * var_y, why: 'Weights are squared, so the variance of $Y$ is added.'}
    explanation: |
      $\operatorname{Var}(aX + bY) = a^2 \operatorname{Var}(X) + b^2 \operatorname{Var}(Y)
      + 2ab \operatorname{Cov}(X, Y)$.
      With $b = -1$ the first two terms give <<separate>> and the last <<cross>>.

  - id: variance-of-pooled-groups
    type: numeric
    difficulty: medium
    tags: [variance]
    draw: |
      percent = int(rng.choice([20, 40, 60, 80]))
      mean_a = int(rng.integers(1, 6))
      mean_b = mean_a + int(rng.choice([5, 10]))
      var_a, var_b = int(rng.integers(1, 5)), int(rng.integers(5, 10))
    prompt: |
      In group A, which is <<percent>>% of a population, a feature has mean <<mean_a>> and variance
      <<var_a>>. In the rest it has mean <<mean_b>> and variance <<var_b>>. What is its variance over the
      whole population?
    solve: |
      w = percent / 100
      within = w * var_a + (1 - w) * var_b
      between = w * (1 - w) * (mean_b - mean_a) ** 2
    answer: within + between
    tolerance: 0.05
    check: |
      group_a = mean_a + var_a**0.5 * np.tile([-1, 1], percent)
      group_b = mean_b + var_b**0.5 * np.tile([-1, 1], 100 - percent)
      result = np.var(np.r_[group_a, group_b])
    traps:
      - {value: within, why: That leaves out the spread between the group means.}
      - value: w**2 * var_a + (1 - w) ** 2 * var_b
        why: That is for a weighted sum of two independent draws. A mixture picks one group or the other.
    explanation: |
      By the law of total variance, add the mean of the groups' variances, <<within:.1f>>, to the variance
      of the groups' means, <<between:.1f>>.

  - id: gaussian-conditional-mean
    type: numeric
    difficulty: medium
    tags: [gaussians]
    draw: |
      mean_x, mean_y = int(rng.integers(1, 6)), int(rng.integers(10, 21))
      sd_x, sd_y = int(rng.choice([2, 4])), int(rng.choice([3, 5, 10]))
      rho = float(rng.choice([-0.8, -0.5, 0.4, 0.5, 0.6]))
      observed = mean_x + sd_x * int(rng.choice([-2, 1, 2]))
    prompt: |
      $X$ and $Y$ are jointly Gaussian, with means <<mean_x>> and <<mean_y>>, standard deviations <<sd_x>>
      and <<sd_y>>, and correlation <<rho>>. What is $E[Y \mid X = <<observed>>]$?
    solve: |
      z = (observed - mean_x) / sd_x
      shrunk = rho * z
    answer: mean_y + shrunk * sd_y
    tolerance: 0.05
    check: |
      covariance = np.outer([sd_x, sd_y], [sd_x, sd_y]) * [[1, rho], [rho, 1]]
      ys = mean_y + sd_y * np.linspace(-10, 10, 401)
      density = stats.multivariate_normal([mean_x, mean_y], covariance).pdf([(observed, y) for y in ys])
      result = np.average(ys, weights=density)
    traps:
      - {value: mean_y + z * sd_y, why: 'That expects $Y$ to be as extreme as $X$, as if the correlation were 1.'}
      - {value: mean_y + rho * (observed - mean_x), why: 'The slope is $\rho \sigma_Y / \sigma_X$, not $\rho$.'}
    explanation: |
      $X$ has the standard score <<z>>. The expected standard score of $Y$ is $\rho$ times that, <<shrunk>>,
      and so nearer zero: this is regression to the mean.

  - id: sum-of-two-gaussian-marginals
    type: true_false
    difficulty: hard
    tags: [gaussians, independence]
    prompt: |
      $X$ and $W$ are standard Gaussians, $S$ is a fair random sign, and all three are independent. Then
      $Y = <<second>>$ is a standard Gaussian that is uncorrelated with $X$, and $X + Y$ is Gaussian too.
    given:
      second: {text: SX, code: 'lambda x, w, s: s * x'}
    answer: false
    check: |
      x, w = rng.normal(size=(2, 10000))
      y = second(x, w, rng.choice([-1, 1], size=10000))
      correlation = np.corrcoef(x, y)[0, 1]
      y_misfit, sum_misfit = (stats.kstest(v, "norm").statistic for v in (y, stats.zscore(x + y)))
    claim: abs(correlation) < 0.1 and y_misfit < 0.03 and sum_misfit < 0.03
    explanation: |
      $Y$ is indeed Gaussian and uncorrelated with $X$, but the sum is exactly 0 half of the time. Two
      Gaussian marginals need not be jointly Gaussian, and without that a sum need not be Gaussian, nor
      does zero correlation give independence.
    twin:
      given:
        second: {text: SW, code: 'lambda x, w, s: s * w'}
      explanation: |
        A random sign leaves a symmetric distribution as it was, and $SW$ is independent of $X$. Independent
        Gaussians are jointly Gaussian, so their sum is Gaussian. With $Y = SX$ the sum would be exactly 0
        half of the time.

  - id: averaging-and-the-central-limit
    type: true_false
    difficulty: medium
    tags: [limit-theorems]
    prompt: |
      As $n$ grows, the mean of $n$ independent draws from <<source>> becomes approximately Gaussian, with
      a spread that shrinks like $1/\sqrt{n}$.
    given:
      source: {text: an exponential distribution, code: rng.standard_exponential}
    answer: true
    check: |
      draws = source((1500, 200))
      n = [5, 10, 25, 50, 100, 200]
      interquartile_range = [stats.iqr(draws[:, :size].mean(axis=1)) for size in n]
      exponent = np.polyfit(np.log(n), np.log(interquartile_range), 1)[0]
      misfit = stats.kstest(stats.zscore(draws.mean(axis=1)), "norm").statistic
    claim: abs(exponent + 0.5) < 0.1 and misfit < 0.06
    plot: {x: n, y: [interquartile_range]}
    explanation: |
      For independent draws from one distribution, a finite, non-zero variance is enough for the central
      limit theorem. The exponential's strong skew only slows the approach.
    twin:
      given:
        source: {text: a Cauchy distribution, code: rng.standard_cauchy}
      explanation: |
        The Cauchy is symmetric and bell-shaped, but its tails are too heavy for it to have a mean or a
        variance. The mean of any number of draws has the same distribution as a single draw.

  # Estimators

  - id: bessel-correction-and-square-root
    type: true_false
    difficulty: medium
    tags: [estimators]
    prompt: |
      The score of a fair die has variance $\sigma^2$. From three independent rolls, the sample variance
      $s^2$ is computed with the divisor $n - 1$. Then <<statement>>.
    given:
      statement: {text: $s$ is an unbiased estimator of $\sigma$, code: np.std}
    answer: false
    check: |
      faces = np.arange(1, 7)
      expectation = statement(list(product(faces, repeat=3)), axis=1, ddof=1).mean()
      truth = statement(faces)
    claim: abs(expectation - truth) < 1e-9
    settles: true
    explanation: |
      The divisor $n - 1$ makes $s^2$ unbiased. That does not survive the concave square root: by Jensen's
      inequality $E[s] < \sigma$. Over all 216 samples, this estimator averages <<expectation:.3f>> and the
      true value is <<truth:.3f>>.
    twin:
      given:
        statement: {text: $s^2$ is an unbiased estimator of $\sigma^2$, code: np.var}

  - id: derive-bias-of-variance-estimate
    type: open
    difficulty: medium
    tags: [estimators, likelihood]
    prompt: |
      For $n \ge 2$ independent draws from a Gaussian with unknown mean $\mu$ and variance $\sigma^2$, the
      maximum-likelihood variance is $\hat\sigma^2 = \frac{1}{n} \sum_i (x_i - \bar x)^2$. Find its
      expectation. Where does the bias come from, and does it persist as $n$ grows?
    answer: |
      Write $x_i - \mu = (x_i - \bar x) + (\bar x - \mu)$, square and sum. The cross term vanishes because
      the deviations from $\bar x$ sum to zero, so
      $$\sum_i (x_i - \bar x)^2 = \sum_i (x_i - \mu)^2 - n (\bar x - \mu)^2.$$
      The first term on the right has expectation $n \sigma^2$. By independence $\bar x$ has variance
      $\sigma^2 / n$, so the second has expectation $\sigma^2$. Hence
      $$E[\hat\sigma^2] = \frac{n - 1}{n} \sigma^2.$$
      The sample mean minimises the sum of squared deviations, so the data lies closer to it than to $\mu$.
      The bias $-\sigma^2 / n$ tends to zero.
    points:
      - Relates the squared deviations from the sample mean to those from the true mean
      - Uses the variance $\sigma^2 / n$ of the sample mean
      - Reaches the factor $(n - 1) / n$
      - Says that the bias comes from fitting the mean to the same data, and vanishes as $n$ grows
    explanation: |
      Maximum likelihood does not promise an unbiased estimate. Here it is the simplest case of training
      error being optimistic.

  - id: likelihood-with-censored-lifetimes
    type: numeric
    difficulty: hard
    tags: [likelihood]
    draw: |
      failures = sorted(rng.integers(1, 10, size=rng.integers(3, 6)).tolist())
      survivors = int(rng.integers(2, 6))
      end = int(rng.choice([10, 12, 15]))
    prompt: |
      Disk lifetimes are independent and exponentially distributed. In a trial of new disks, some fail at
      <<failures>> months, and the other <<survivors>> still work when it ends at <<end>> months. What is the
      maximum-likelihood estimate of the mean lifetime, in months?
    solve: |
      failed = len(failures)
      exposure = sum(failures) + survivors * end
    answer: exposure / failed
    tolerance: 0.06
    check: |
      means = np.arange(1, 60, 0.01)
      lifetime = stats.expon(scale=means)
      log_likelihood = lifetime.logpdf(np.c_[failures]).sum(axis=0) + survivors * lifetime.logsf(end)
      result = means[log_likelihood.argmax()]
    traps:
      - {value: sum(failures) / failed, why: Dropping the survivors throws away the longest lifetimes.}
      - {value: exposure / (failed + survivors), why: That treats the survivors as failing when the trial ends.}
    explanation: |
      With mean $m$, a failure at $t$ contributes the density $e^{-t/m} / m$, and a survivor only the
      probability $e^{-t/m}$ of lasting that long. The log-likelihood is $-<<failed>> \ln m - <<exposure>> / m$,
      which peaks at the total running time divided by the number of failures.

  - id: bug-bootstrap-error-of-median
    type: code_bug
    difficulty: medium
    tags: [estimators, sampling]
    prompt: |
      `x` is an array of independent observations, and `rng` is a NumPy generator. `median_error` should
      return the bootstrap standard error of the sample median. Is a line wrong?
    code: |
      def median_error(x):
          n = len(x)
          rows = rng.integers(n, size=(1000, n))
          medians = np.median(x[rows], axis=1)
          return medians.std(ddof=1) / np.sqrt(n)
    fix: {replace: medians.std(ddof=1) / np.sqrt(n), with: medians.std(ddof=1)}
    wrong_fixes:
      - replace: np.sqrt(n)
        with: np.sqrt(len(medians))
        why: That could be made as small as you like by resampling more, with no new data.
      - replace: medians.std(ddof=1)
        with: x.std(ddof=1)
        why: That is the standard error of the mean.
    equivalent:
      - {replace: '1000', with: '2000', why: More resamples estimate the same quantity.}
      - {replace: ddof=1, with: ddof=2, why: 'The change of 0.05% is far below the Monte Carlo error.'}
    check: |
      def compute_exact_error(ordered):
          """A resampled median is at most the k-th value when over half of the draws are."""
          n = len(ordered)
          chances = np.diff(stats.binom.sf(n // 2, n, np.arange(n + 1) / n))
          return np.cov(ordered, aweights=chances, ddof=0) ** 0.5

      samples = [rng.permutation(np.r_[rng.normal(size=n), 100]) for n in (30, 60)]
      # These detect resampling that never draws the first or the last observation.
      samples += [np.array([0.0, 1.0, 20.0]), np.array([20.0, 0.0, 1.0])]
      ratios = np.array([median_error(sample) / compute_exact_error(np.sort(sample)) for sample in samples])
    claim: abs(ratios - 1).max() < 0.25
    settles: false
    explanation: |
      Each resampled median already rests on $n$ observations, so the spread of those medians is the
      standard error. Dividing by $\sqrt{n}$ is for turning the spread of single observations into that of
      their mean.
    twin:
      explanation: |
        Nothing is wrong. Each row is $n$ draws with replacement, and the spread of the rows' medians is the
        standard error as it stands, with no division by $\sqrt{n}$.

  # Intervals and tests

  - id: what-a-confidence-interval-covers
    type: choice
    difficulty: medium
    tags: [intervals]
    prompt: |
      An experiment draws 50 independent Gaussian observations and reports the usual 95% $t$ interval for
      the mean. Over many repetitions, what does the interval contain 95% of the time?
    options:
      - text: The mean of the population
        correct: true
        given: {target: {code: 'lambda sample, fresh: 0'}}
        why: The interval is built to catch this fixed value.
      - text: The mean of a second sample of 50
        given: {target: {code: 'lambda sample, fresh: fresh.mean(axis=1)'}}
        why: That mean has an error of its own, and was inside <<coverage:.0%>> of the time.
      - text: One new observation
        given: {target: {code: 'lambda sample, fresh: fresh[:, 0]'}}
        why: That takes a prediction interval, which is far wider.
      - text: The mean of its own sample
        given: {target: {code: 'lambda sample, fresh: sample.mean(axis=1)'}}
        why: That is its centre, so it is inside every time.
    check: |
      sample, fresh = rng.normal(size=(2, 3000, 50))
      low, high = stats.t.interval(0.95, 49, sample.mean(axis=1), stats.sem(sample, axis=1))
      value = target(sample, fresh)
      coverage = np.mean((low < value) & (value < high))
    claim: abs(coverage - 0.95) < 0.02
    explanation: |
      The 95% describes the procedure: the parameter stays put while the interval moves from sample to
      sample. It is no forecast of new data, or of a replication's estimate.

  - id: bug-interval-for-a-mean
    type: code_bug
    difficulty: easy
    tags: [intervals]
    prompt: |
      `x` is an array of independent Gaussian observations, and `stats` is `scipy.stats`. `mean_interval`
      should return a two-sided confidence interval for their population mean, with coverage `level`. Is a
      line wrong?
    code: |
      def mean_interval(x, level=0.95):
          n = len(x)
          standard_error = x.std(ddof=1) / np.sqrt(n)
          margin = stats.t.ppf(level, df=n - 1) * standard_error
          return x.mean() - margin, x.mean() + margin
    fix: {replace: 'ppf(level,', with: 'ppf((1 + level) / 2,'}
    wrong_fixes:
      - replace: 'ppf(level,'
        with: 'ppf(level / 2,'
        why: It is the probability left outside that must be halved, not the coverage.
      - replace: stats.t.ppf(level, df=n - 1)
        with: stats.norm.ppf((1 + level) / 2)
        why: The variance is estimated, so a Gaussian quantile covers too little in small samples.
    check: |
      sizes_and_levels = [(5, 0.95), (rng.integers(10, 20), rng.uniform(0.6, 0.9)), (45, 0.99)]
      cases = [(rng.normal(3, 2, size=n), level) for n, level in sizes_and_levels]
      error = np.max([
          abs(np.subtract(mean_interval(x, level), stats.ttest_1samp(x, 0).confidence_interval(level)))
          for x, level in cases
      ])
    claim: error < 1e-6
    explanation: |
      The 0.95 quantile leaves 5% in each tail, so the interval covers only 90%. A two-sided 95% interval
      needs the 0.975 quantile.

  - id: overlapping-error-bars
    type: true_false
    difficulty: medium
    tags: [intervals, testing]
    prompt: |
      Two independent Gaussian estimates each have a known standard error of 1. They differ by <<gap>>, so
      their 95% confidence intervals overlap. A two-sided $z$-test finds the difference significant at the
      5% level.
    given: {gap: 3.3}
    answer: true
    check: |
      overlap = 2 * stats.norm.ppf(0.975) - gap
      z = gap / np.hypot(1, 1)
      p_value = 2 * stats.norm.sf(z)
    claim: overlap > 0 and p_value < 0.05
    settles: true
    explanation: |
      Variances add, so the difference has standard error $\sqrt{2}$, giving $z = <<z:.2f>>$ and
      $p = <<p_value:.3f>>$. Significance starts at a gap of 2.77, while the intervals overlap up to 3.92:
      overlap does not rule out a significant difference.
    twin:
      given: {gap: 2.3}

  - id: meaning-of-a-p-value
    type: choice
    difficulty: easy
    tags: [testing]
    prompt: |
      A valid test of the null hypothesis that two models are equally accurate gives $p = 0.03$. What has
      probability 0.03?
    options:
      - text: A result at least this extreme, if they are equally accurate
        correct: true
        why: It is a tail probability, computed on the assumption that the null holds.
      - text: That they are equally accurate, given a result this extreme
        why: That reverses the conditioning, and would need a prior.
      - text: That the model which scored higher is in truth the less accurate
        why: The test assigns no probabilities to hypotheses.
      - text: That a repeat of the experiment would not be significant
        why: That depends on the true difference, and is often large after such a result.
    explanation: |
      A p-value measures how surprising the data would be under the null. How likely the null is also
      depends on how plausible it was beforehand, and on how well the alternative explains the data.

  - id: testing-as-data-arrives
    type: true_false
    difficulty: medium
    tags: [testing]
    prompt: |
      An A/B test with no true effect collects equal daily batches of independent Gaussian data, of known
      variance, for up to 20 days. An analyst runs a two-sided $z$-test at the 5% level on all the data so far
      <<schedule>>. The chance of a false positive is 5%.
    given:
      schedule: {text: 'every day, and stops at the first significant result', code: range(20)}
    answer: false
    check: |
      day = np.arange(1, 21)
      significant = abs(rng.normal(size=(10000, 20)).cumsum(axis=1)) / np.sqrt(day) > 1.96
      one_look = significant.mean(axis=0)
      daily_looks = (significant.cumsum(axis=1) > 0).mean(axis=0)
      rate = significant[:, schedule].any(axis=1).mean()
    claim: abs(rate - 0.05) < 0.01
    plot: {x: day, y: [one_look, daily_looks]}
    explanation: |
      The 5% holds for one look at a time fixed in advance, however much data there is. Each further look
      gives noise another chance to cross the line, and 20 daily looks raise the rate to about 25%.
    twin:
      given:
        schedule: {text: 'once, on a day that was chosen at random beforehand', code: '[rng.integers(20)]'}

  - id: benjamini-hochberg-by-hand
    type: numeric
    difficulty: hard
    tags: [testing]
    draw: |
      # Thousandths that are not multiples of five never tie with a threshold.
      small = rng.choice([k for k in range(6, 30) if k % 5], size=rng.integers(4, 8), replace=False)
      large = rng.choice(np.arange(60, 900, 10), size=9 - len(small), replace=False)
      p_values = (np.sort(np.r_[small, rng.choice([46, 47, 48, 49]), large]) / 1000).tolist()
      del small, large
    prompt: |
      Ten independent tests give the p-values <<p_values>>. How many null hypotheses does the
      Benjamini-Hochberg procedure reject, at a false discovery rate of 0.05?
    solve: |
      passing = [rank for rank, p in enumerate(p_values, start=1) if p <= 0.005 * rank]
      last = max(passing, default=0)
    answer: last
    tolerance: 0
    check: |
      result = (stats.false_discovery_control(p_values) <= 0.05).sum()
    traps:
      - {value: sum(p < 0.05 for p in p_values), why: That makes no correction for the ten tests.}
      - value: sum(p < 0.005 for p in p_values)
        why: Bonferroni gives that, and so does stopping at the first p-value above its threshold.
      - value: len(passing)
        why: Smaller p-values than the last one to pass are rejected too, even if they miss their own thresholds.
    explanation: |
      Compare the $k$-th smallest p-value with $0.05 k / 10$. The largest rank that passes is <<last>>, and
      every test up to that rank is rejected. This bounds the expected share of false discoveries among the
      rejections, not the chance of making any.

  - id: bug-permutation-test
    type: code_bug
    difficulty: medium
    tags: [testing]
    prompt: |
      `a` and `b` are arrays holding two independent samples, and `rng` is a NumPy generator. `p_value`
      should run a two-sided permutation test on the absolute difference of their means, counting the
      observed arrangement as one more round. Is a line wrong?
    code: |
      def p_value(a, b, rounds=499):
          observed = abs(a.mean() - b.mean())
          extreme = 0
          for _ in range(rounds):
              pooled = np.concatenate([rng.permutation(a), rng.permutation(b)])
              gap = pooled[: len(a)].mean() - pooled[len(a) :].mean()
              extreme += abs(gap) >= observed - 1e-12
          return (extreme + 1) / (rounds + 1)
    fix:
      replace: np.concatenate([rng.permutation(a), rng.permutation(b)])
      with: rng.permutation(np.concatenate([a, b]))
    wrong_fixes:
      - replace: '[rng.permutation(a), rng.permutation(b)]'
        with: '[rng.choice(a, len(a)), rng.choice(b, len(b))]'
        why: Those gaps centre on the observed one, and not on zero as the null requires.
      - replace: (extreme + 1) / (rounds + 1)
        with: extreme / rounds
        why: The added ones rightly count the observed arrangement, and the groups are still never mixed.
    check: |
      a = np.array([1.0, 2, 4, 7])
      others = [np.array([0.0, 3, 5, 6, 9]) + shift for shift in (2, -4)]
      expected = [
          stats.permutation_test(
              (a, b), lambda u, v, axis: abs(u.mean(axis) - v.mean(axis)), alternative="greater"
          ).pvalue
          for b in others
      ]
      error = abs(np.array([p_value(a, b) for b in others]) - expected).max()
      # Practically no other arrangement of separated samples is as extreme as the observed one.
      round_count = rng.integers(20, 40)
      separated = p_value(rng.normal(size=20), rng.normal(50, 1, size=23), round_count)
      has_minimum = np.isclose(separated, 1 / (round_count + 1))
      # Both arrangements of two observations are equally extreme.
      counts_ties = np.isclose(p_value(np.array([0.3]), np.array([1.7]), round_count), 1)
    claim: error < 0.08 and has_minimum and counts_ties
    settles: false
    explanation: |
      Shuffling within a group leaves its mean unchanged, so every gap equals the observed one and the
      p-value is 1. The null says that the group labels are arbitrary, so values must move between groups.

  # Information and Jensen's inequality

  - id: kl-divergence-by-hand
    type: numeric
    difficulty: medium
    tags: [information]
    draw: |
      p_parts, q_parts = (
          rng.permutation(parts).tolist()
          for parts in rng.choice([[2, 4, 8, 16, 16], [2, 8, 8, 8, 8], [4, 4, 4, 8, 8]], size=2)
      )
      p_text, q_text = (", ".join(f"1/{part}" for part in parts) for parts in (p_parts, q_parts))
    prompt: |
      Over five outcomes, $p$ has the probabilities (<<p_text>>) and $q$ has (<<q_text>>). What is
      $\mathrm{KL}(p \,\|\, q)$, in bits?
    solve: |
      entropy = sum(np.log2(p_parts) / p_parts)
      cross_entropy = sum(np.log2(q_parts) / p_parts)
    answer: cross_entropy - entropy
    tolerance: 0.006
    check: |
      result = stats.entropy(1 / np.array(p_parts), 1 / np.array(q_parts), base=2)
    traps:
      - {value: cross_entropy, why: That is the cross-entropy. Subtract the entropy of $p$.}
      - {value: (cross_entropy - entropy) * np.log(2), why: That is in nats.}
      - value: sum(np.log2(np.divide(p_parts, q_parts)) / q_parts)
        why: That is the divergence in the other direction. The log-ratios are weighted by $p$.
    explanation: |
      A code built for $q$ spends <<cross_entropy>> bits on an average draw from $p$, and the best code for
      $p$ spends <<entropy>>. The divergence is the excess, $\sum_i p_i \log_2 (p_i / q_i)$.

  - id: direction-of-kl-on-two-modes
    type: true_false
    difficulty: hard
    tags: [information]
    prompt: |
      The density $p$ is an equal mixture of two unit-variance Gaussians centred at $-4$ and 4. A Gaussian
      $q$ that minimises <<divergence>> sits on one of the two modes and ignores the other.
    given:
      divergence: {text: '$\mathrm{KL}(q \,\|\, p)$', code: 'lambda p, q: stats.entropy(q, p, axis=-1)'}
    answer: true
    check: |
      # By symmetry only means on one side need be searched.
      x = np.linspace(-16, 16, 129)
      p = (stats.norm.pdf(x, -4) + stats.norm.pdf(x, 4)) / 2
      means, widths = np.array(list(product(np.arange(0, 6, 0.25), np.arange(0.6, 6, 0.1)))).T
      candidates = stats.norm.pdf(x, means[:, None], widths[:, None])
      best = divergence(np.broadcast_to(p, candidates.shape), candidates).argmin()
      mean, width = means[best], widths[best]

      # Rounding the far tails to zero keeps the plot on a linear scale.
      p, q = p.round(3), candidates[best].round(3)
    claim: abs(mean - 4) < 0.5 and width < 1.5
    plot: {x: x, y: [p, q]}
    explanation: |
      $\mathrm{KL}(q \,\|\, p)$, used in variational inference, punishes $q$ for mass where $p$ has almost
      none, so $q$ picks a mode. $\mathrm{KL}(p \,\|\, q)$, used in maximum likelihood, punishes it for
      missing any of $p$, so $q$ spans both. Here the best $q$ has mean <<mean:.0f>> and standard deviation
      <<width:.1f>>.
    twin:
      given:
        divergence: {text: '$\mathrm{KL}(p \,\|\, q)$', code: 'lambda p, q: stats.entropy(p, q, axis=-1)'}

  - id: sign-of-information-for-densities
    type: true_false
    difficulty: medium
    tags: [information]
    prompt: For probability densities on the real line, <<quantity>> is never negative.
    given:
      quantity: {text: the differential entropy, code: 'lambda log_p, log_q: -log_p'}
    answer: false
    check: |
      x = np.linspace(-15, 15, 3001)
      logs = [stats.norm.logpdf(x, mean, sd) for mean, sd in product([0, 1], [0.1, 0.5, 2])]
      lowest = min(
          np.trapezoid(np.exp(log_p) * quantity(log_p, log_q), x) for log_p, log_q in product(logs, repeat=2)
      )
    claim: lowest >= 0
    explanation: |
      A density can exceed 1, so $-\log p$ can be negative where the mass lies: a Gaussian with standard
      deviation 0.1 has <<lowest:.2f>> nats. Unlike discrete entropy, it shifts with the unit of measurement.
    twin:
      given:
        quantity: {text: the KL divergence, code: 'lambda log_p, log_q: log_p - log_q'}
      explanation: |
        By Jensen's inequality $E_p[\log (q / p)] \le \log E_p[q / p] \le 0$, for densities as for discrete
        distributions. It is differential entropy that can be negative.

  - id: which-way-jensen-points
    type: choice
    multiple: true
    difficulty: medium
    tags: [jensen]
    prompt: |
      $X$ takes finitely many values, all positive, and is not constant. Which inequalities must hold?
    options:
      - text: $E[1/X] > 1/E[X]$
        correct: true
        given: {f: {code: np.reciprocal}}
        why: The reciprocal is decreasing, but what counts is that it is convex on the positive numbers.
      - text: $E[X^2] > E[X]^2$
        correct: true
        given: {f: {code: np.square}}
        why: The gap is the variance.
      - text: $E[\ln X] > \ln E[X]$
        given: {f: {code: np.log}}
        why: The logarithm is concave, which is why the ELBO is a lower bound.
      - text: $E[\sqrt{X}] > \sqrt{E[X]}$
        given: {f: {code: np.sqrt}}
        why: The square root is concave, so this goes the other way.
    check: |
      values, chances = rng.uniform(0.1, 5, size=(200, 4)), rng.dirichlet(np.ones(4), size=200)
      smallest_gap = ((chances * f(values)).sum(axis=1) - f((chances * values).sum(axis=1))).min()
    claim: smallest_gap > 0
    explanation: |
      Jensen's inequality gives $E[f(X)] > f(E[X])$ for strictly convex $f$, and the reverse for strictly
      concave $f$. Whether $f$ rises or falls plays no part.

  - id: bug-log-of-average-likelihood
    type: code_bug
    difficulty: medium
    tags: [jensen, sampling]
    prompt: |
      `log_likelihoods` is an array of $\ln p(D \mid \theta)$ for draws of $\theta$ from the prior, with
      values between $-5000$ and $-1000$. `log_evidence` should return the logarithm of the average
      likelihood. Is a line wrong?
    code: |
      def log_evidence(log_likelihoods):
          top = log_likelihoods.max()
          scaled = np.exp(log_likelihoods - top)
          log_total = top + np.log(scaled.sum())
          return log_total / len(scaled)
    fix: {replace: log_total / len(scaled), with: log_total - np.log(len(scaled))}
    wrong_fixes:
      - replace: log_total / len(scaled)
        with: log_likelihoods.mean()
        why: By Jensen's inequality the mean of the logarithms is only a lower bound.
      - replace: log_total / len(scaled)
        with: np.log(np.exp(log_likelihoods).mean())
        why: That is right on paper, but every likelihood underflows to zero.
    check: |
      from decimal import Decimal

      def compute_exact(values):
          return float((sum(Decimal(value).exp() for value in values) / len(values)).ln())

      narrow = rng.normal(-2000, 3, size=rng.integers(20, 40))
      wide = rng.permutation(np.r_[rng.normal(-1100, 3, size=3), rng.uniform(-5000, -3000, size=8)])
      error = np.max([abs(log_evidence(values.copy()) - compute_exact(values)) for values in (narrow, wide)])
    claim: error < 1e-6
    explanation: |
      Dividing a sum by $n$ subtracts $\ln n$ from its logarithm. Dividing the logarithm by $n$ takes the
      $n$-th root of the sum instead.
    twin:
      explanation: |
        Nothing is wrong. Taking out the largest term avoids underflow, and subtracting $\ln n$ turns the
        logarithm of the sum into that of the mean.

  # Sampling

  - id: importance-weights-and-tails
    type: choice
    multiple: true
    difficulty: hard
    tags: [sampling]
    prompt: |
      Importance sampling draws $x$ from a proposal $q$ and weights it by $p(x) / q(x)$. If $p$ is the
      standard Gaussian, for which proposals do the weights have a finite variance?
    options:
      - text: A Gaussian with mean 0 and standard deviation 3
        correct: true
        given: {proposal: {code: 'stats.norm(0, 3)'}}
        why: It is wider than $p$, so the weights are bounded.
      - text: A Gaussian with mean 0 and standard deviation 0.5
        given: {proposal: {code: 'stats.norm(0, 0.5)'}}
        why: It covers the whole line, but $p^2 / q$ grows like $e^{x^2}$.
      - text: A Gaussian with mean 1 and standard deviation 1
        correct: true
        given: {proposal: {code: 'stats.norm(1, 1)'}}
        why: The weights are unbounded, but log-normal, with variance $e - 1$.
      - text: A standard Cauchy distribution
        correct: true
        given: {proposal: {code: stats.cauchy()}}
        why: Its own variance does not exist, but its heavy tails keep the weights bounded.
    check: |
      def second_moment(reach):
          x = np.linspace(-reach, reach, 100 * reach + 1)
          return np.trapezoid(np.exp(2 * stats.norm.logpdf(x) - proposal.logpdf(x)), x)

      log_growth = round(np.log(second_moment(20) / second_moment(10)), 6)
    claim: log_growth == 0
    explanation: |
      The second moment of the weights is $\int p^2 / q \, dx$, so the danger is a proposal with much lighter
      tails than the target. Rare draws then carry huge weights, and a run that has met none of them looks
      deceptively stable.

  - id: bug-gumbel-max-sampler
    type: code_bug
    difficulty: hard
    tags: [sampling]
    prompt: |
      `probs` is an array of positive probabilities that sum to 1, and `rng` is a NumPy generator. `sample`
      should draw `count` category numbers with those probabilities, by the Gumbel-max trick. Is a line wrong?
    code: |
      def sample(probs, count):
          uniform = rng.uniform(size=(count, len(probs)))
          gumbel = -np.log(-np.log(uniform))
          scores = probs + gumbel
          return scores.argmax(axis=1)
    fix: {replace: probs + gumbel, with: np.log(probs) + gumbel}
    wrong_fixes:
      - replace: probs + gumbel
        with: np.log(probs) - gumbel
        why: Gumbel noise is not symmetric, and with three or more categories its sign matters.
      - replace: probs + gumbel
        with: probs * uniform
        why: Scaling uniform noise picks the likeliest category too often.
    check: |
      cases = [([0.6, 0.1, 0.1, 0.1, 0.1], 20000), ([0.27, 0.7, 0.03], 25000)]
      error = max(
          abs(np.bincount(sample(np.array(target), count), minlength=len(target)) / count - target).max()
          for target, count in cases
      )
    claim: error < 0.018
    settles: false
    explanation: |
      The winner after Gumbel noise is added follows the softmax of the noiseless scores, so those must be
      log-probabilities. The softmax of the probabilities themselves is much too flat.
    twin:
      explanation: |
        Nothing is wrong. The noise is standard Gumbel, drawn afresh for each category, and the largest noisy
        log-probability is an exact draw from `probs`.
