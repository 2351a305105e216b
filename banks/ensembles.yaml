course: ml
topic: ensembles
title: Ensembles
setup: |
  from itertools import permutations, product

  from sklearn.base import clone
  from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
  from sklearn.linear_model import LinearRegression
  from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

questions:
  # Bagging

  - id: bootstrap-sample-definition
    type: true_false
    difficulty: easy
    tags: [bagging]
    prompt: |
      A standard bootstrap sample of $N$ training points is made by $N$ uniform draws with replacement, so
      it usually repeats some points and omits others.
    answer: true
    explanation: |
      The sample keeps the size $N$, and the repeats are what make one differ from the next. For large $N$
      about 63% of the points appear in it, but that share is a by-product of drawing with replacement and
      varies from sample to sample.
    twin:
      prompt: |
        A standard bootstrap sample of $N$ training points is made by about $0.63N$ uniform draws without
        replacement, so it omits some points and repeats none.

  - id: bagging-cuts-variance
    type: true_false
    difficulty: easy
    tags: [bagging]
    prompt: |
      The data is 40 very noisy observations of a smooth function of one input. Bagging <<learner>> clearly
      lowers the expected squared test error, and most of the gain comes from lower variance.
    given:
      learner: {text: fully grown regression trees, code: DecisionTreeRegressor()}
    answer: true
    check: |
      # Each column of Y is a sample. Neither learner lets one column affect another's fit.
      x, queries = np.linspace(0, 1, 40)[:, None], rng.uniform(size=(100, 1))
      Y = np.sin(5 * x) + rng.normal(size=(40, 200))
      single = learner.fit(x, Y).predict(queries)
      resamples = rng.integers(40, size=(25, 40))
      bagged = np.mean([learner.fit(x[rows], Y[rows]).predict(queries) for rows in resamples], axis=0)
      error, bagged_error = (1 + ((fit - np.sin(5 * queries)) ** 2).mean() for fit in (single, bagged))
      variance, bagged_variance = single.var(axis=1).mean(), bagged.var(axis=1).mean()
    claim: bagged_error < 0.9 * error and variance - bagged_variance > (error - bagged_error) / 2
    explanation: |
      A full tree has little bias, but follows the noise of single points. Averaging over resamples spreads
      that weight: here the variance falls from <<variance:.2f>> to <<bagged_variance:.2f>>. A stable
      learner, such as a straight line, has little to gain.
    twin:
      given:
        learner: {text: least-squares straight lines, code: LinearRegression()}
      explanation: |
        A line barely moves between resamples, and an average of lines is nearly the original line, with the
        same bias. Its variance was <<variance:.2f>> before bagging and <<bagged_variance:.2f>> after. Bagging
        pays for unstable, low-bias learners such as deep trees.

  - id: out-of-bag-trees-for-a-row
    type: numeric
    difficulty: easy
    tags: [bagging, out-of-bag]
    draw: |
      rows = int(rng.integers(3, 6))
      trees = int(rng.choice([100, 200, 300, 400, 500]))
    prompt: |
      Each of <<trees>> trees is fitted to its own standard bootstrap sample of a training set with just
      <<rows>> rows. What is the expected number of trees for which the first row is out of bag?
    solve: |
      missed = (1 - 1 / rows) ** rows
    answer: trees * missed
    tolerance: 1.5%
    check: |
      result = trees * np.mean([0 not in sample for sample in product(range(rows), repeat=rows)])
    traps:
      - {value: trees * (1 - missed), why: That counts the trees that do see the row.}
      - {value: trees / np.e, why: The share $1/e$ is the limit for many rows.}
      - {value: trees * (1 - 1 / rows), why: 'The row must be missed by every draw, not just one.'}
    explanation: |
      All <<rows>> draws miss the row with probability $(1 - 1/<<rows>>)^{<<rows>>} = <<missed:.3f>>$, which
      rises to $1/e \approx 0.368$ for large sets. Only those trees make the row's out-of-bag prediction.

  - id: bug-bagging-loop
    type: code_bug
    difficulty: medium
    tags: [bagging]
    prompt: |
      `base` is a scikit-learn regressor, and each row of `resamples` holds the row numbers of one bootstrap
      sample of `X` and `y`. `prediction` should be the bagged prediction for `X_new`. The usual scikit-learn
      names are imported. Is a line wrong?
    setup: |
      from sklearn.linear_model import Ridge

      X, X_new, y = rng.normal(size=(30, 2)), rng.normal(size=(10, 2)), rng.normal(size=30)
      # The hyperparameters are not the defaults, so a new estimator cannot substitute for `base`.
      penalty = rng.uniform(2, 9)
      base, resamples = Ridge(penalty, fit_intercept=False), rng.integers(30, size=(5, 30))
    code: |
      members = []
      for rows in resamples:
          members.append(base.fit(X[rows], y[rows]))
      predictions = [member.predict(X_new) for member in members]
      prediction = np.mean(predictions, axis=0)
    fix: {replace: base.fit, with: clone(base).fit}
    wrong_fixes:
      - replace: np.mean(predictions
        with: np.median(predictions
        why: The predictions are all the same, so their median is too.
      - replace: base.fit(X[rows], y[rows])
        with: clone(base).fit(X, y)
        why: The members are then separate objects, but all learn from the same rows.
    check: |
      weights = [
          np.linalg.solve(X[rows].T @ X[rows] + penalty * np.eye(2), X[rows].T @ y[rows])
          for rows in resamples
      ]
      error = abs(prediction - X_new @ np.mean(weights, axis=0)).max()
    claim: error < 1e-9
    explanation: |
      `fit` changes the estimator in place and returns it, so the list holds one object many times. The
      "ensemble" is the last fit alone, and removes no variance.
    twin:
      explanation: |
        Nothing is wrong. Each resample gets its own copy of the estimator, and the mean runs over members.

  - id: bug-out-of-bag-rows
    type: code_bug
    difficulty: medium
    tags: [bagging, out-of-bag]
    prompt: |
      Each regression tree in `trees` was fitted to the rows of `X` and `y` whose numbers are in the matching
      array of `samples`. Every row was left out by at least one tree. `oob_error` should be the out-of-bag
      mean squared error. Is a line wrong?
    setup: |
      X, y = rng.normal(size=(11, 2)), rng.normal(size=11)
      forest = RandomForestRegressor(12, oob_score=True, random_state=0).fit(X, y)
      trees, samples = forest.estimators_, forest.estimators_samples_
    code: |
      n = len(y)
      totals, counts = np.zeros(n), np.zeros(n)
      for tree, rows in zip(trees, samples):
          left_out = ~rows
          totals[left_out] += tree.predict(X)[left_out]
          counts[left_out] += 1
      oob_error = np.mean((totals / counts - y) ** 2)
    fix: {replace: '~rows', with: '~np.isin(np.arange(n), rows)'}
    wrong_fixes:
      - replace: '~rows'
        with: '~rows.astype(bool)'
        why: That marks the draws that picked row 0, not the rows that were never drawn.
      - replace: '~rows'
        with: np.unique(rows)
        why: Those are the rows that the tree was trained on.
    check: |
      expected = np.mean((forest.oob_prediction_ - y) ** 2)
    claim: abs(oob_error - expected) < 1e-9
    explanation: |
      On integers `~` is bitwise, and turns $i$ into $-i - 1$. That is a valid index from the end, so nothing
      is raised, and the rows that it picks are as likely as any to be in the tree's own sample.
    twin:
      explanation: |
        Nothing is wrong. `np.isin` gives a Boolean mask, `~` inverts it, and each row is averaged over just
        the trees that never saw it.

  # Random forests

  - id: variance-of-correlated-trees
    type: numeric
    difficulty: medium
    tags: [forests]
    draw: |
      variance = int(rng.choice([4, 5, 8, 10, 20]))
      rho = float(rng.choice([0.2, 0.3, 0.4, 0.5, 0.6]))
      trees = int(rng.choice([4, 5, 10]))
    prompt: |
      At one input, each of <<trees>> trees makes a prediction with variance <<variance>>, and every pair of
      predictions has correlation <<rho>>. What is the variance of their average?
    solve: |
      floor = rho * variance
      removable = (1 - rho) * variance / trees
    answer: floor + removable
    tolerance: 0.02
    check: |
      covariance = variance * np.where(np.eye(trees), 1, rho)
      weights = np.full(trees, 1 / trees)
      result = weights @ covariance @ weights
    traps:
      - {value: variance / trees, why: That holds only for uncorrelated trees.}
      - {value: floor, why: That is the limit for infinitely many trees.}
      - {value: floor + variance / trees, why: 'Only the unshared part, $(1 - \rho)\sigma^2$, is divided by $B$.'}
    explanation: |
      For $B$ trees it is $\rho \sigma^2 + (1 - \rho) \sigma^2 / B$, here <<floor>> + <<removable>>. More trees
      remove only the second term, which is why a random forest works to lower $\rho$.

  - id: fewer-candidate-features
    type: choice
    difficulty: medium
    tags: [forests]
    prompt: |
      A regression forest has ten features, of which two carry the signal. The number of candidate features
      at each split is cut from ten to one. What tends to happen to the trees' predictions on new data?
    options:
      - text: They grow less alike, and each is less accurate
        correct: true
        given: {direction: [-1, 1]}
        why: Splits are often forced on to useless features, and on to different ones in each tree.
      - text: They grow less alike, and each is more accurate
        given: {direction: [-1, -1]}
        why: Any gain appears in the average. A single tree is only denied its best splits.
      - text: They grow more alike, and each is less accurate
        given: {direction: [1, 1]}
        why: The candidate is drawn afresh at every split, so the trees diverge.
      - text: They grow more alike, and each is more accurate
        given: {direction: [1, -1]}
        why: That is the effect of offering more candidates.
    check: |
      X = rng.normal(size=(400, 10))
      y = X[:, 0] + X[:, 1] + 0.3 * rng.normal(size=400)

      def likeness_and_error(candidates):
          forest = RandomForestRegressor(5, max_features=candidates, random_state=seed).fit(X[:120], y[:120])
          predictions = np.array([tree.predict(X[120:]) for tree in forest])
          return np.corrcoef(predictions)[np.triu_indices(5, 1)].mean(), ((predictions - y[120:]) ** 2).mean()

      changes = np.subtract(likeness_and_error(1), likeness_and_error(10))
    claim: np.sign(changes).tolist() == direction
    explanation: |
      Feature subsampling trades the strength of each tree for diversity among them. Whether the forest
      gains depends on the balance, and with few useful features a very small number tends to lose.

  - id: adding-trees-to-a-forest
    type: true_false
    difficulty: medium
    tags: [forests]
    prompt: |
      With the training and test data fixed, adding one more tree to a random forest for regression never
      raises <<error>>.
    given:
      error:
        text: its squared test error, averaged over the forest's own randomness
        code: np.mean
    answer: true
    check: |
      X = rng.normal(size=(80, 2))
      y = X[:, 0] + rng.normal(size=80)
      pool = RandomForestRegressor(7, random_state=seed).fit(X[:50], y[:50])
      residuals = np.array([tree.predict(X[50:]) - y[50:] for tree in pool])

      # The trees are exchangeable, so every order of growing them is equally likely.
      orders = np.array(list(permutations(range(7), 5)))
      curves = ((residuals[orders].cumsum(axis=1) / np.c_[1:6]) ** 2).mean(axis=2)
      largest_rise = error(np.diff(curves), axis=0).max()
    claim: largest_rise <= 0
    explanation: |
      Given the data, the trees are independent draws from one distribution. The expected error of $B$ of
      them is that of an infinite forest plus a variance term over $B$, so more trees do not overfit. One
      unlucky tree can still make a particular forest a little worse.
    twin:
      given:
        error: {text: the squared test error of that particular forest, code: np.max}

  - id: permutation-importance-after-new-column
    type: true_false
    difficulty: hard
    tags: [forests, importance]
    prompt: |
      A scikit-learn regression forest, which tries every feature at each split, relies on one strong
      feature. It is refitted with one more column, which holds <<extra>>. The original column's permutation
      importance on held-out data stays about the same.
    given:
      extra: {text: a copy of that feature, code: 'lambda x: x'}
    answer: false
    check: |
      x = rng.uniform(size=400)
      y = x + 0.05 * rng.normal(size=400)

      def importance(X):
          forest = RandomForestRegressor(16, random_state=seed).fit(X[:100], y[:100])
          shuffled = X[100:].copy()
          shuffled[:, 0] = np.roll(shuffled[:, 0], 1)
          return forest.score(X[100:], y[100:]) - forest.score(shuffled, y[100:])

      share_kept = importance(np.c_[x, extra(x)]) / importance(np.c_[x])
    claim: abs(share_kept - 1) < 0.2
    explanation: |
      The trees divide their splits between the two copies, so shuffling one leaves much of the signal in
      place. Permutation importance measures how much this model leans on a column, and correlated features
      can each look minor. Shuffle them together.
    twin:
      given:
        extra: {text: independent noise, code: 'lambda x: rng.uniform(size=len(x))'}
      explanation: |
        Noise cannot stand in for the feature, so the trees lean on it as before. It is a correlated column
        that would take over some of the splits and dilute the importance.

  # Boosting

  - id: boosting-learners-depend
    type: true_false
    difficulty: easy
    tags: [boosting]
    prompt: |
      In standard boosting, all the rounds' learners can be fitted at the same time on separate machines,
      with no communication until their predictions are combined.
    answer: false
    explanation: |
      Boosting fits each learner to weights or residuals that come from the ones before it, so the rounds
      run in sequence; libraries parallelise the work within a round. A bagged learner needs only its own
      resample.
    twin:
      prompt: |
        In standard bagging, all the resamples' learners can be fitted at the same time on separate machines,
        with no communication until their predictions are combined.

  - id: boosting-bias-and-overfit
    type: true_false
    difficulty: medium
    tags: [boosting]
    prompt: |
      Gradient boosting with stumps and a learning rate of 0.3 is fitted to a sine wave, seen at 30 fixed inputs
      with noise as large as its amplitude. Measured at those inputs, its <<quantity>> is lower after 300
      rounds than after 20.
    given: {quantity: expected test error}
    answer: false
    check: |
      from mlquiz.lab.boosting import boosted_stumps

      # Pairing each draw of the noise with its negative steadies the estimate of the bias.
      truth, noise = np.sin(np.linspace(0, 9, 30)), rng.normal(size=(100, 30))
      rounds = [2, 5, 10, 20, 50, 120, 300]
      fits = boosted_stumps(truth + np.r_[noise, -noise], max(rounds), 0.3)[rounds]
      squared_bias = ((fits.mean(axis=1) - truth) ** 2).mean(axis=1)
      variance = fits.var(axis=1).mean(axis=1)
      error_above_noise = squared_bias + variance
      curve = {"squared bias": squared_bias, "expected test error": error_above_noise}[quantity]
      after_20, after_300 = curve[rounds.index(20)], curve[rounds.index(300)]
    claim: after_300 < after_20
    plot: {x: rounds, y: [squared_bias, variance, error_above_noise]}
    explanation: |
      Each round fits what is still unexplained, so a sum of crude stumps gets ever closer to the curve on
      average. Later rounds mostly fit noise, and the variance then grows faster than the bias falls. Choose
      the number of rounds on validation data.
    twin:
      given: {quantity: squared bias}

  - id: adaboost-weight-after-a-round
    type: numeric
    difficulty: medium
    tags: [boosting, adaboost]
    draw: |
      size = int(rng.choice([10, 12, 15, 20]))
      mistakes = int(rng.integers(2, 5))
    prompt: |
      Two-class AdaBoost, without shrinkage, starts with equal weights on <<size>> examples. Its first
      learner gets <<mistakes>> of them wrong. After the weights are updated and normalised to sum to 1, what
      is the weight of one example that it got right?
    solve: |
      right = size - mistakes
      odds = right / mistakes
    answer: 1 / (2 * right)
    tolerance: 2%
    check: |
      from sklearn.ensemble import AdaBoostClassifier

      seen = []

      class RecordingStump(DecisionTreeClassifier):
          def fit(self, X, y, sample_weight=None):
              seen.append(sample_weight / sample_weight.sum())
              return super().fit(X, y, sample_weight)

      # With a constant feature, the first learner predicts the majority class.
      y = np.arange(size) < mistakes
      AdaBoostClassifier(RecordingStump(), n_estimators=2).fit(np.zeros((size, 1)), y)
      result = seen[1][-1]
    traps:
      - {value: 1 / (2 * mistakes), why: That is the weight of an example that it got wrong.}
      - {value: 1 / size, why: Normalising lowers the weights of the correct examples.}
      - value: 1 / (right + mistakes * odds**0.5)
        why: |
          With $\alpha = \frac{1}{2} \ln \frac{1 - \epsilon}{\epsilon}$, the correct examples also shrink by
          $e^{-\alpha}$.
    explanation: |
      Mistakes gain on the rest by the factor $(1 - \epsilon) / \epsilon$, here <<odds:.3g>>, which gives them
      exactly half of the total weight. The <<right>> correct examples share the other half. The learner just
      added is now no better than chance, so the next one must differ.

  - id: derive-adaboost-step
    type: open
    difficulty: hard
    tags: [boosting, adaboost]
    prompt: |
      Labels and weak learners take the values $\pm 1$. Given the current score $F$, a term $\alpha h$ with
      $\alpha > 0$ is added to minimise $\sum_i e^{-y_i (F(x_i) + \alpha h(x_i))}$. Derive AdaBoost's example
      weights, its choice of $h$ and its $\alpha$. Assume that the best $h$ beats chance but is not perfect.
    answer: |
      Let $w_i \propto e^{-y_i F(x_i)}$ sum to 1, and let $\epsilon$ be the total weight of the examples that
      $h$ gets wrong. Since $y_i h(x_i) = \pm 1$, the loss is proportional to
      $$(1 - \epsilon) e^{-\alpha} + \epsilon e^{\alpha}.$$
      For any $\alpha > 0$ this rises with $\epsilon$, so $h$ should minimise the weighted error. It is convex
      in $\alpha$, and its derivative is zero at
      $$\alpha = \frac{1}{2} \ln \frac{1 - \epsilon}{\epsilon}.$$
      Adding $\alpha h$ to $F$ multiplies each $w_i$ by $e^{-\alpha y_i h(x_i)}$, before normalising.
    points:
      - Identifies the weights as the examples' current exponential losses
      - Splits the loss into correct and wrong examples, and concludes that $h$ minimises weighted error
      - Solves for $\alpha$
      - States the multiplicative update of the weights
    explanation: |
      AdaBoost is greedy minimisation of the exponential loss. That also explains its weakness: the weight of
      a mislabelled example grows exponentially with the score against it.

  - id: bug-adaboost-loop
    type: code_bug
    difficulty: medium
    tags: [boosting, adaboost]
    prompt: |
      `y` holds the labels $\pm 1$ of the rows of `X`, and no stump is perfect. This should run four rounds of
      AdaBoost, leaving the ensemble's score for each row in `score`. Is a line wrong?
    setup: |
      X = rng.normal(size=(80, 3))
      y = np.where(X.sum(axis=1) > 0, 1, -1)
    code: |
      weights = np.full(len(y), 1 / len(y))
      score = np.zeros(len(y))
      for _ in range(4):
          stump = DecisionTreeClassifier(max_depth=1, random_state=0)
          votes = stump.fit(X, y).predict(X)
          error = weights[votes != y].sum()
          alpha = 0.5 * np.log((1 - error) / error)
          score += alpha * votes
          weights *= np.exp(-alpha * y * votes)
          weights /= weights.sum()
    fix: {replace: 'fit(X, y)', with: 'fit(X, y, sample_weight=weights)'}
    wrong_fixes:
      - replace: weights[votes != y].sum()
        with: np.mean(votes != y)
        why: The same stump is then added four times, with the same coefficient.
      - replace: 'fit(X, y)'
        with: 'fit(X * weights[:, None], y)'
        why: That distorts the features, and every example still counts equally.
    equivalent:
      - {replace: alpha * votes, with: alpha / votes, why: 'A vote is 1 or -1, which is its own reciprocal.'}
      - {replace: y * votes, with: y / votes, why: 'A vote is 1 or -1, which is its own reciprocal.'}
      - {replace: alpha * y, with: alpha / y, why: 'A label is 1 or -1, which is its own reciprocal.'}
    check: |
      from sklearn.ensemble import AdaBoostClassifier

      reference = AdaBoostClassifier(n_estimators=4, random_state=0).fit(X, y)
      expected = reference.estimator_weights_ @ [member.predict(X) for member in reference.estimators_]
      # Textbooks define the coefficients with or without a factor of one half. Both are accepted.
      score_error = min(np.abs(score - factor * expected).max() for factor in (0.5, 1))
    claim: score_error < 1e-6
    explanation: |
      The weights never reach the learner, so every round fits the same stump. After the first update its
      weighted error is exactly one half, so $\alpha = 0$ and the ensemble stays a single stump.

  - id: what-the-next-tree-fits
    type: choice
    difficulty: medium
    tags: [boosting]
    prompt: |
      Gradient boosting minimises the absolute error $|y - F|$, where $F$ is the current prediction. No
      residual is zero. To which targets are the next tree's splits fitted?
    options:
      - text: $\operatorname{sign}(y - F)$
        correct: true
        given: {target: {code: 'lambda y, F: np.sign(y - F)'}}
        why: The loss falls at the same rate however far away the target is.
      - text: $y - F$
        given: {target: {code: 'lambda y, F: y - F'}}
        why: That is the negative gradient of half the squared error.
      - text: $|y - F|$
        given: {target: {code: 'lambda y, F: abs(y - F)'}}
        why: That is the loss itself, and does not say which way to move.
      - text: $y - \operatorname{median}(y)$
        given: {target: {code: 'lambda y, F: y - np.median(y)'}}
        why: The median is only the starting prediction. The targets must change as $F$ does.
    check: |
      from mlquiz.lab.differences import numerical_gradient

      y, F = rng.normal(size=(2, 12))
      mismatch = abs(target(y, F) + numerical_gradient(lambda f: abs(y - f).sum(), F)).max()
    claim: mismatch < 1e-6
    explanation: |
      Each tree approximates the negative gradient of the loss with respect to the predictions. "Fit the
      residuals" is the special case of squared error. With signs, an outlier pulls on the splits no harder
      than any other point.

  - id: gradient-boosting-round-by-hand
    type: numeric
    difficulty: easy
    tags: [boosting]
    draw: |
      targets = np.r_[rng.integers(1, 6, size=2), rng.integers(12, 19, size=2)].tolist()
      rate = float(rng.choice([0.1, 0.2, 0.4]))
    prompt: |
      The inputs 1, 2, 3, 4 have targets <<targets>>. Gradient boosting with squared error starts from the
      best constant, and adds one regression stump fitted to the residuals, with learning rate <<rate>>. What
      does it then predict at the input 4?
    solve: |
      start = sum(targets) / 4
      leaf = sum(targets[2:]) / 2 - start
    answer: start + rate * leaf
    tolerance: 0.02
    check: |
      model = GradientBoostingRegressor(n_estimators=1, max_depth=1, learning_rate=rate)
      result = model.fit(np.c_[1:5], targets).predict([[4]])[0]
    traps:
      - {value: start + leaf, why: The stump must be scaled by the learning rate.}
      - {value: start + rate * (start + leaf), why: 'The stump is fitted to the residuals, not the targets.'}
      - value: start + rate * (targets[3] - start)
        why: A leaf predicts the mean residual of all its points.
    explanation: |
      The best constant is the mean, <<start>>. The stump parts the two low targets from the two high ones,
      whose mean residual is <<leaf>>, and only the fraction <<rate>> of that is added.

  - id: second-order-leaf-value
    type: numeric
    difficulty: hard
    tags: [boosting]
    draw: |
      positives, negatives = int(rng.integers(3, 9)), int(rng.integers(2, 5))
      p = float(rng.choice([0.2, 0.4, 0.5]))
      penalty = int(rng.integers(1, 4))
    prompt: |
      A leaf of a boosted classifier holds <<positives>> positive and <<negatives>> negative examples, all
      with current predicted probability <<p>>. It adds $w$ to their log-odds. As in XGBoost, $w$ minimises the
      second-order expansion of their summed log-loss (natural log) plus $\frac{1}{2} \lambda w^2$, with
      $\lambda = <<penalty>>$. What is $w$?
    solve: |
      size = positives + negatives
      G, H = size * p - positives, size * p * (1 - p)
    answer: -G / (H + penalty)
    tolerance: 0.01
    check: |
      from scipy.special import expit, logit

      w = np.linspace(-1e-3, 1e-3, 5)
      moved = expit(logit(p) + w)
      objective = -positives * np.log(moved) - negatives * np.log(1 - moved) + penalty * w**2 / 2
      result = np.polynomial.Polynomial.fit(w, objective, 2).deriv().roots()[0]
    traps:
      - {value: -G / H, why: The penalty adds $\lambda$ to the curvature.}
      - {value: -G / (size + penalty), why: 'Each example has curvature $p(1 - p)$; it is 1 for squared error.'}
      - {value: G / (H + penalty), why: The step goes against the gradient.}
    explanation: |
      The gradients $p - y$ sum to $G = <<G:.1f>>$, and the curvatures $p(1 - p)$ to $H = <<H:.2f>>$. The
      quadratic $Gw + \frac{1}{2}(H + \lambda) w^2$ is lowest at $-G / (H + \lambda)$, a damped Newton step.

  - id: bug-boosted-prediction
    type: code_bug
    difficulty: easy
    tags: [boosting]
    prompt: |
      `fit` and `predict` should implement gradient boosting for squared error, starting from the mean and
      shrinking every tree by the learning rate `rate`. Is a line wrong?
    code: |
      def fit(X, y, rate, rounds):
          start, trees = y.mean(), []
          residuals = y - start
          for _ in range(rounds):
              trees.append(DecisionTreeRegressor(max_depth=2).fit(X, residuals))
              residuals = residuals - rate * trees[-1].predict(X)
          return start, trees

      def predict(X, start, trees, rate):
          steps = [tree.predict(X) for tree in trees]
          return start + rate * np.mean(steps, axis=0)
    fix: {replace: np.mean(steps, with: np.sum(steps}
    wrong_fixes:
      - replace: rate * np.mean(steps
        with: np.sum(steps
        why: Training assumed that only the fraction `rate` of each tree was added.
      - replace: fit(X, residuals)
        with: fit(X, y)
        why: Every round would then grow the same tree.
    check: |
      X, X_new = rng.normal(size=(40, 1)), rng.normal(size=(15, 1))
      y = 3 + np.sin(2 * X[:, 0]) + 0.1 * rng.normal(size=40)
      error = 0
      for rate, rounds in [(rng.uniform(0.1, 0.4), 5), (rng.uniform(0.6, 0.9), 3)]:
          reference = GradientBoostingRegressor(n_estimators=rounds, max_depth=2, learning_rate=rate)
          expected = reference.fit(X, y).predict(X_new)
          error += abs(predict(X_new, *fit(X, y.copy(), rate, rounds), rate) - expected).max()
    claim: error < 1e-6
    explanation: |
      A forest averages its trees because each predicts the whole target. A boosted tree predicts only what
      its predecessors left over, so the trees are summed. Averaged, they barely move the starting mean.
    twin:
      explanation: |
        Nothing is wrong. Each tree fits the current residuals, and prediction adds up the trees with the
        same shrinkage as training.

  - id: what-boosted-stumps-can-fit
    type: choice
    multiple: true
    difficulty: hard
    tags: [boosting]
    prompt: |
      Gradient boosting sums regression stumps on the features $a$ and $b$, each between 1 and 2. With
      unlimited rounds and data, which targets can it approximate as closely as you like?
    options:
      - text: $a^2 + \sin 5b$
        correct: true
        given: {target: {code: 'lambda a, b: a**2 + np.sin(5 * b)'}}
        why: Many small steps can trace any continuous curve in one feature.
      - text: $\ln(ab)$
        correct: true
        given: {target: {code: 'lambda a, b: np.log(a * b)'}}
        why: It equals $\ln a + \ln b$.
      - text: $(a + b)^2$
        given: {target: {code: 'lambda a, b: (a + b) ** 2'}}
        why: It holds the interaction $2ab$.
      - text: $\max(a, b)$
        given: {target: {code: np.maximum}}
        why: The effect of $a$ depends on whether it exceeds $b$.
    check: |
      # Least squares over every stump on a grid bounds what any number of rounds can reach there.
      grid = np.linspace(1, 2, 15)
      a, b = np.array(list(product(grid, repeat=2))).T
      stumps, y = np.c_[a[:, None] > grid, b[:, None] > grid].astype(float), target(a, b)
      unexplained = round(1 - LinearRegression().fit(stumps, y).score(stumps, y), 9)
    claim: unexplained == 0
    explanation: |
      A stump looks at one feature, so any sum of stumps has the form $f(a) + g(b)$. More rounds refine $f$
      and $g$, but only deeper trees add interactions.

  - id: predicting-beyond-the-targets
    type: true_false
    difficulty: hard
    tags: [boosting, forests]
    prompt: |
      With squared error and constant leaves, <<model>> can predict a value above the largest target in its
      training set.
    given:
      model:
        text: a gradient-boosted tree ensemble
        code: GradientBoostingRegressor(n_estimators=40, max_depth=1)
    answer: true
    check: |
      X, y = np.repeat([[0, 0], [0, 1], [1, 0]], 5, axis=0), np.repeat([0, 1, 1], 5)
      highest = model.set_params(random_state=0).fit(X, y).predict(list(product([0, 1], repeat=2))).max()
    claim: highest > y.max() + 1e-9
    explanation: |
      Boosted trees are summed, and their steps can pile up at a new combination of features. Trained on
      targets 0, 1 and 1 at (0, 0), (0, 1) and (1, 0), it predicts <<highest:.1f>> at (1, 1). It is a forest,
      which averages targets, that must stay within their range.
    twin:
      given:
        model: {text: a random forest, code: RandomForestRegressor(40)}
      explanation: |
        Each leaf holds a mean of training targets and the forest averages leaves, so it stays within their
        range. Boosted trees are summed instead, and can leave it.

  # Voting and stacking

  - id: majority-of-three-voters
    type: numeric
    difficulty: medium
    tags: [voting]
    draw: |
      a, b, c = np.sort(rng.choice([0.6, 0.7, 0.8, 0.9], size=3)).tolist()
    prompt: |
      Three binary classifiers have accuracies <<a>>, <<b>> and <<c>>, and make their errors independently.
      What is the accuracy of their majority vote, from 0 to 1?
    solve: |
      all_three = a * b * c
      just_two = a * b * (1 - c) + a * (1 - b) * c + (1 - a) * b * c
    answer: all_three + just_two
    tolerance: 0.006
    check: |
      # A thousand cases on which the three are exactly independent.
      right = np.indices((10, 10, 10)).reshape(3, -1).T < np.round([10 * a, 10 * b, 10 * c])
      result = np.median(right, axis=1).mean()
    traps:
      - {value: just_two, why: The vote is also right when all three are.}
      - {value: (a + b + c) / 3, why: That is the accuracy of asking one classifier at random.}
      - {value: 1 - (1 - a) * (1 - b) * (1 - c), why: One right vote is not a majority.}
    explanation: |
      All three are right with probability <<all_three:.3f>>, and exactly two with <<just_two:.3f>>. Real
      classifiers tend to fail on the same examples, and then gain less from a vote.

  - id: average-against-its-members
    type: true_false
    difficulty: medium
    tags: [voting]
    prompt: |
      On any test set, the plain average of several regressors' predictions never has a higher mean squared
      error than <<benchmark>>.
    given:
      benchmark: {text: the best of those regressors, code: np.min}
    answer: false
    check: |
      residuals = rng.normal(size=(500, 3, 10)) * rng.uniform(0.1, 2, size=(500, 3, 1))
      residuals += rng.normal(size=(500, 1, 10))
      ensemble, members = (residuals.mean(axis=1) ** 2).mean(axis=1), (residuals**2).mean(axis=2)
      worse_cases = int((ensemble > benchmark(members, axis=1)).sum())
    claim: worse_cases == 0
    explanation: |
      The average's squared error equals the members' mean squared error minus their variance around the
      average. So it is at least as good as a member picked at random, with no need for independence. It can
      lose to the best one: average a perfect model with a poor one.
    twin:
      given:
        benchmark: {text: those regressors have on average, code: np.mean}

  - id: bug-soft-vote
    type: code_bug
    difficulty: hard
    tags: [voting]
    prompt: |
      `members` are scikit-learn classifiers, each fitted to its own small resample of data whose labels run
      from 0 to `n_classes - 1`. Some resamples lack a class. `soft_vote` should return the class with the
      highest mean probability for each row of `X`. Is a line wrong?
    code: |
      def soft_vote(members, X, n_classes):
          total = np.zeros((len(X), n_classes))
          for member in members:
              proba = member.predict_proba(X)
              total[:, : proba.shape[1]] += proba
          return total.argmax(axis=1)
    fix: {replace: ': proba.shape[1]]', with: 'member.classes_]'}
    other_fixes:
      - replace: member.predict_proba(X)
        with: member.predict_proba(X) @ np.eye(n_classes)[member.classes_]
    wrong_fixes:
      - replace: ': proba.shape[1]]'
        with: '-proba.shape[1] :]'
        why: That assumes that the missing classes are the first ones.
      - replace: total.argmax
        with: (total / len(members)).argmax
        why: Dividing by a constant does not move the maximum.
    equivalent:
      - {replace: np.zeros, with: np.ones, why: Adding 1 to every class's total does not move the maximum.}
    check: |
      from sklearn.naive_bayes import GaussianNB

      y = np.repeat([0, 1, 2, 3], 20)
      X = y[:, None] + rng.normal(scale=0.7, size=(80, 2))
      masks = [~np.isin(y, absent) for absent in ([0], [0, 2], [1], [3], [])]
      members = [GaussianNB().fit(X[mask], y[mask]) for mask in masks]
      columns = [dict(zip(member.classes_, member.predict_proba(X).T)) for member in members]
      totals = [sum(by_label.get(label, 0) for by_label in columns) for label in range(4)]
      agreement = np.mean(soft_vote(members, X, 4) == np.argmax(totals, axis=0))
    claim: agreement == 1
    explanation: |
      `predict_proba` has a column only for each class that the member saw, in the order of `classes_`. If
      class 0 was absent, its first column is class 1, and every probability lands on the wrong class.

  - id: bug-stacking-inputs
    type: code_bug
    difficulty: medium
    tags: [stacking]
    prompt: |
      `bases` holds scikit-learn regressors, among them a fully grown tree, and `X` and `y` are noisy training
      data in random order. `stack` should learn a blend of the regressors that predicts well on new rows, and
      apply it to `X_new`. The usual scikit-learn names are imported. Is a line wrong?
    setup: |
      from sklearn.linear_model import RidgeCV
      from sklearn.model_selection import cross_val_predict
    code: |
      def stack(bases, X, y, X_new):
          columns = [clone(base).fit(X, y).predict(X) for base in bases]
          blender = LinearRegression().fit(np.column_stack(columns), y)
          new_columns = [clone(base).fit(X, y).predict(X_new) for base in bases]
          return blender.predict(np.column_stack(new_columns))
    fix: {replace: 'clone(base).fit(X, y).predict(X) for', with: 'cross_val_predict(base, X, y) for'}
    wrong_fixes:
      - replace: LinearRegression()
        with: LinearRegression(positive=True)
        why: Giving the tree all the weight is still allowed, and still fits perfectly.
      - replace: LinearRegression()
        with: RidgeCV()
        why: The leak is already in the blender's inputs, so cross-validating the blender cannot see it.
    check: |
      X = rng.normal(size=(1150, 2))
      bases = [DecisionTreeRegressor(random_state=0), LinearRegression()]

      def error_against_best_base(truth):
          y = truth + rng.normal(size=1150)
          alone = [clone(base).fit(X[:150], y[:150]).predict(X[150:]) for base in bases]
          errors = ((np.array([stack(bases, X[:150], y[:150], X[150:]), *alone]) - y[150:]) ** 2).mean(axis=1)
          return errors[0] / errors[1:].min()

      # The line is the better base for the first target, and the tree for the second.
      on_plane, on_valley = error_against_best_base(X.sum(axis=1)), error_against_best_base(5 * abs(X[:, 0]))
    claim: on_plane < 1.3 and on_valley < 1.3
    settles: false
    explanation: |
      On its own training rows the tree is perfect, so the blender gives it all the weight. The blender must
      learn from out-of-fold predictions, which show how each base behaves on new rows.
    twin:
      explanation: |
        Nothing is wrong. The blender learns from out-of-fold predictions, and refitting the bases on all the
        training rows to predict new ones is the standard practice.
