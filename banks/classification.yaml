course: ml
topic: classification
title: Classification
setup: |
  from scipy.optimize import brentq, linprog
  from scipy.special import expit
  from sklearn.base import clone
  from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
  from sklearn.linear_model import LogisticRegression, Perceptron
  from sklearn.naive_bayes import GaussianNB, MultinomialNB
  from sklearn.neighbors import KNeighborsClassifier
  from sklearn.preprocessing import StandardScaler

  from mlquiz.lab.perceptron import run_perceptron

  def markdown_table(header, rows):
      lines = [header, ["---"] * len(header), *rows]
      return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)

questions:
  # The perceptron

  - id: perceptron-logistic-same-form
    type: true_false
    difficulty: easy
    tags: [perceptron, logistic-regression]
    prompt: |
      A binary perceptron and a logistic regression, thresholded at 0.5, use the same features.
      The decision boundaries of both are always linear in those features.
    answer: true
    explanation: |
      Each applies a fixed function to the score $w^\top x + b$: a step in one, a sigmoid in the
      other. The sigmoid bends the probabilities, but it crosses 0.5 exactly where the score is zero,
      which is a hyperplane.
    twin:
      prompt: |
        A binary perceptron and a logistic regression, thresholded at 0.5, use the same features.
        The decision boundary of the second can be curved in those features.

  - id: perceptron-logistic-differ
    type: true_false
    difficulty: medium
    tags: [perceptron, logistic-regression]
    prompt: |
      A perceptron is trained on linearly separable data, from zero weights and with learning rate 1,
      until it makes no mistakes. On the same rows in the same order, <<rival>> can end with a
      different decision boundary.
    given:
      rival:
        text: L2-penalised logistic regression
        code: LogisticRegression(fit_intercept=False)
    answer: true
    check: |
      X = rng.integers(-5, 6, size=(40, 4))
      X = X[abs(X @ [2, -1, 1, 1]) >= 2]
      y = np.sign(X @ [2, -1, 1, 1])
      w, v = run_perceptron(X, y).weights, rival.fit(X, y).coef_[0]
      cosine = w @ v / np.linalg.norm(w) / np.linalg.norm(v)
      degrees_apart = round(np.degrees(np.arccos(min(cosine, 1))), 3)
    claim: degrees_apart > 0.01
    explanation: |
      Separable data has many separators. The perceptron stops at the first that it meets, while
      penalised logistic regression minimises a smooth loss to which every point contributes. Sharing
      a linear form does not mean sharing a solution.
    twin:
      given:
        rival:
          text: a perceptron started from zero with learning rate 0.25
          code: Perceptron(eta0=0.25, fit_intercept=False, shuffle=False, tol=None)
      explanation: |
        From zero weights, the learning rate multiplies every update and so the whole weight vector.
        Only the sign of the score matters, so the same mistakes occur and the boundary is the same.
        Unlike in gradient descent on a smooth loss, there is nothing to tune.

  - id: perceptron-needs-separability
    type: true_false
    difficulty: medium
    tags: [perceptron]
    prompt: |
      A perceptron with no separate bias term cycles through the points $x$ = <<points>>, labelled
      <<labels>>, adding $y\phi(x)$ to its weights whenever $y\,w^\top\phi(x) \le 0$. With
      <<features>>, it eventually makes a whole pass without an update.
    given:
      points: [1, 2, 4, 5]
      labels: [-1, -1, 1, 1]
      features: {text: '$\phi(x) = x$', code: 'lambda x: [x]'}
    answer: false
    check: |
      # The run ends at a clean pass, or when its weights repeat, which proves a cycle.
      stopped = run_perceptron([features(x) for x in points], labels).stopped
    claim: stopped
    settles: true
    explanation: |
      The perceptron stops only if a hyperplane through the origin of its feature space separates the
      classes. A threshold would separate these points, but $wx$ has the same sign on all of them, so
      without a constant feature the weights cycle for ever.
    twin:
      given:
        features: {text: '$\phi(x) = (x, 1)$', code: 'lambda x: [x, 1]'}
      explanation: |
        The weight on the constant feature acts as a bias, so a threshold between the classes can be
        represented. On separable data the perceptron makes finitely many updates; with $x$ alone it
        would cycle for ever.

  - id: perceptron-trace
    type: numeric
    difficulty: easy
    tags: [perceptron]
    draw: |
      points = rng.choice([-3, -2, -1, 1, 2, 3, 4], size=(4, 2)).tolist()
      labels = rng.permutation([1, 1, -1, -1]).tolist()
      table = markdown_table(["$x_1$", "$x_2$", "$y$"], [[*x, y] for x, y in zip(points, labels)])
    prompt: |
      A perceptron with no bias starts at $w = (0, 0)$ and sets $w \leftarrow w + yx$ whenever
      $y\,w^\top x \le 0$. What is $w_1$ after one pass down this table?

      <<table>>
    solve: |
      w, steps = np.zeros(2, dtype=int), []
      for x, y in zip(np.array(points), labels):
          if y * (w @ x) <= 0:
              w = w + y * x
          steps.append(f"({w[0]}, {w[1]})")
      trace = ", ".join(steps)
      first_weight = int(w[0])
      every_row = int(np.array(points)[:, 0] @ labels)
    answer: first_weight
    tolerance: 0
    check: |
      model = Perceptron(fit_intercept=False, shuffle=False, max_iter=1, tol=None)
      result = model.fit(points, labels).coef_[0, 0]
    traps:
      - {value: every_row, why: That updates on every row. A correctly classified row changes nothing.}
    explanation: |
      A score of zero counts as a mistake, so the first row always updates. After each row the weights
      are <<trace>>.

  - id: bug-perceptron-strict-test
    type: code_bug
    difficulty: easy
    tags: [perceptron]
    prompt: |
      The rows of `X` end in a constant 1 and are linearly separable; `y` holds -1 or 1. This should run
      the classic perceptron (from zero, with a step size of 1 and the rows in order) to find weights `w`
      that put every row strictly on its own side. Assume that 1000 epochs are enough for a correct
      perceptron. Is a line wrong?
    setup: |
      # Integer features make scores of exactly zero occur after the first update too.
      separator = rng.choice([-3, -2, -1, 1, 2, 3], size=3)
      X = np.column_stack([rng.integers(-4, 5, size=(12, 2)), np.ones(12)])
      X[:2, :2] = np.outer([4, -4], np.sign(separator[:2]))  # One row of each class.
      X = X[X @ separator != 0]
      y = np.sign(X @ separator)
    code: |
      w = np.zeros(X.shape[1])
      for epoch in range(1000):
          mistakes = 0
          for x, label in zip(X, y):
              if label * (w @ x) < 0:
                  w += label * x
                  mistakes += 1
          if mistakes == 0:
              break
    fix: {replace: label * (w @ x) < 0, with: label * (w @ x) <= 0}
    wrong_fixes:
      - replace: label * (w @ x) < 0
        with: label * (w @ x) > 0
        why: That selects the correct rows, and at zero weights there are none.
      - replace: w += label * x
        with: w -= label * x
        why: The update is never reached, and its sign was right.
      - replace: if mistakes == 0
        with: if mistakes == 0 and epoch > 0
        why: A second pass sees the same zero scores.
    equivalent:
      - {replace: mistakes = 0, with: mistakes = 1, why: Epochs after a clean one change no weight.}
      - {replace: mistakes += 1, with: mistakes -= 1, why: The count is only compared with zero.}
      - {replace: mistakes += 1, with: mistakes = 1, why: The count is only compared with zero.}
      - {replace: mistakes += 1, with: mistakes += 2, why: The count is only compared with zero.}
    check: |
      accuracy = (np.sign(X @ w) == y).mean()
      reference = Perceptron(fit_intercept=False, shuffle=False, tol=None, max_iter=1000).fit(X, y)
      weight_error = np.abs(w - reference.coef_[0]).max()
    claim: accuracy == 1 and weight_error < 1e-9
    explanation: |
      At zero weights every score is exactly zero, so a strict test finds no mistake and the loop
      declares success at once, with <<buggy.accuracy:.0%>> of the rows strictly on their side. A point
      on the boundary must count as a mistake.
    twin:
      explanation: |
        Nothing is wrong. A score of zero counts as a mistake, which gets the weights away from zero,
        and the loop ends after a clean pass.

  - id: perceptron-mistake-bound-depends-on
    type: choice
    difficulty: hard
    tags: [perceptron]
    prompt: |
      All inputs have norm at most $R$, and a unit vector separates the classes through the origin
      with margin $\gamma$. Which change makes the classic (Novikoff) bound on the perceptron's number
      of updates four times as large?
    options:
      - text: Halving $\gamma$ while $R$ stays fixed
        correct: true
        why: The bound is $(R/\gamma)^2$.
      - text: Multiplying every input vector by two
        why: That doubles both $R$ and $\gamma$, and their ratio is unchanged.
      - text: Doubling the dimension at fixed $R$ and $\gamma$
        why: The dimension does not appear in the bound.
      - text: Quadrupling the sample at fixed $R$ and $\gamma$
        why: The bound holds for a sequence of any length.
    explanation: |
      Each update adds at least $\gamma$ to the weights' component along the separator and at most
      $R^2$ to their squared norm, which allows at most $(R/\gamma)^2$ updates. Only this relative
      margin matters, not the size or dimension of the data.

  # Logistic regression

  - id: convex-is-not-closed-form
    type: true_false
    difficulty: easy
    tags: [logistic-regression]
    prompt: |
      The loss of logistic regression is convex in the weights, so in general its minimiser can be
      written in closed form.
    answer: false
    explanation: |
      Convexity makes every local minimum global; it supplies no formula. The equations
      $X^\top(\sigma(Xw) - y) = 0$ are nonlinear in $w$, unlike those of least squares, so they are
      solved by iteration.
    twin:
      prompt: |
        The loss of logistic regression is convex in the weights, but in general its minimiser must be
        found by iteration.

  - id: logistic-converges-with-overlap
    type: true_false
    difficulty: hard
    tags: [logistic-regression]
    prompt: |
      Unpenalised logistic regression with an intercept is fitted to the one-dimensional inputs
      <<inputs>> with labels <<labels>>. Its likelihood reaches a maximum at finite weights.
    given: {inputs: [1, 2, 3, 4], labels: [0, 1, 0, 1]}
    answer: true
    check: |
      # The likelihood rises for ever along a direction that lowers no margin and raises one.
      # A linear programme finds the best such direction, if there is any.
      margins = np.column_stack([inputs, np.ones(len(inputs))]) * (2 * np.c_[labels] - 1)
      best = linprog(-margins.sum(axis=0), -margins, np.zeros(len(inputs)), bounds=(-1, 1))
      free_gain = round(abs(best.fun), 6)
    claim: free_gain == 0
    settles: true
    explanation: |
      No threshold separates the classes, even with points allowed on it. Huge weights would therefore
      make some point confidently wrong and send the loss to infinity, so the optimum is finite.
      Overlap is what makes the fit well posed; it is separation that breaks it.
    twin:
      given: {inputs: [1, 2, 2, 3]}
      explanation: |
        The classes touch at 2, but a threshold there leaves no point on the wrong side
        (quasi-separation). A steeper sigmoid keeps the tied pair at one half and improves the other
        two for ever. That no classifier is perfect here is not enough for a finite optimum.

  - id: bug-unpenalised-on-separable
    type: code_bug
    difficulty: medium
    tags: [logistic-regression]
    prompt: |
      `X` and `y` hold two linearly separable classes. `fit_weights` should return the weights of a
      logistic model whose objective has a well-defined optimum, so that `loose` and `tight` nearly
      agree. Is a line wrong?
    setup: |
      y = np.arange(40) % 2
      X = rng.uniform(-1, 1, size=(40, 2)) + 3 * y[:, None]
    code: |
      def fit_weights(X, y, tol):
          scaled = StandardScaler().fit_transform(X)
          model = LogisticRegression(C=np.inf, tol=tol, max_iter=5000)
          return model.fit(scaled, y).coef_[0]

      loose = fit_weights(X, y, tol=1e-5)
      tight = fit_weights(X, y, tol=1e-9)
    fix: {replace: C=np.inf, with: C=1.0}
    wrong_fixes:
      - replace: max_iter=5000
        with: max_iter=50000
        why: The solver was not short of iterations. There is no optimum for it to reach.
      - replace: StandardScaler().fit_transform(X)
        with: X - X.mean(axis=0)
        why: The classes stay separable in any units.
    check: |
      training_losses = []

      class LogisticRegression(LogisticRegression):
          """Overrides `tol` and `max_iter`, so that the weights are stable only at a true optimum."""

          def fit(self, X, y, **options):
              self.tol, self.max_iter = 1e-12, 5000
              super().fit(X, y, **options)
              training_losses.append(-np.log(self.predict_proba(X).max(axis=1)).mean())
              return self

      stricter = -fit_weights(X, 1 - y, tol=1e-12)  # Swapping the classes negates the weights.
      stable = all(np.allclose(loose, other, rtol=0.02) for other in (tight, stricter))
      # A loss of zero means that the weights diverged, even if the code then rescales or clips them.
      diverged = any(loss < 1e-9 for loss in training_losses)
      accuracy = ((StandardScaler().fit_transform(X) @ tight > 0) == y).mean()
    claim: stable and not diverged and accuracy == 1
    explanation: |
      `C=np.inf` removes the penalty. On separable data, scaling the weights up then always lowers the
      loss, so their size reflects only where the solver gave up, and no convergence warning says so.
      Any finite `C` restores a unique optimum.

  - id: bug-logistic-gradient-rounds
    type: code_bug
    difficulty: medium
    tags: [logistic-regression]
    prompt: |
      `X` holds standardised features and a column of ones, and `y` holds 0 or 1 for two overlapping
      classes. `expit` is the sigmoid. This should bring `w` close to the maximum-likelihood weights
      of logistic regression. Assume that the step size and the number of steps suit the data. Is a
      line wrong?
    setup: |
      X = np.column_stack([rng.normal(size=(200, 2)), np.ones(200)])
      y = (rng.uniform(size=200) < expit(X @ [1.5, -1, 0.5])).astype(int)
    code: |
      w = np.zeros(X.shape[1])
      for step in range(500):
          scores = X @ w
          residuals = (expit(scores) > 0.5) - y
          gradient = X.T @ residuals / len(y)
          w -= 1.0 * gradient
    fix: {replace: (expit(scores) > 0.5) - y, with: expit(scores) - y}
    wrong_fixes:
      - replace: (expit(scores) > 0.5) - y
        with: y - expit(scores)
        why: That is the gradient of the log-likelihood, so subtracting it makes the fit worse.
      - replace: (expit(scores) > 0.5) - y
        with: np.sign(scores) - y
        why: These are still hard decisions, and now on a different scale from the labels.
      - replace: 1.0 * gradient
        with: 0.01 * gradient
        why: The steps are smaller, and they still do not follow the gradient.
    equivalent:
      - replace: np.zeros
        with: np.ones
        why: The loss is convex, so gradient descent reaches the same optimum from any starting point.
      - replace: 1.0 * gradient
        with: 2.0 * gradient
        why: This step size also suits the data, and converges to the same optimum.
    check: |
      optimum = LogisticRegression(C=1e12, fit_intercept=False, tol=1e-8).fit(X, y).coef_[0]
      error = np.linalg.norm(w - optimum) / np.linalg.norm(optimum)
    claim: error < 0.01
    explanation: |
      The gradient of the log-loss uses the probability minus the label. Rounding the probability
      first gives the batch perceptron rule, in which correct but unsure points stop contributing, and
      which does not estimate probabilities.
    twin:
      explanation: |
        Nothing is wrong. The sigmoid's derivative cancels in the gradient of the log-loss, which
        leaves the inputs times the probability minus the label.

  - id: logistic-weight-moves-odds
    type: numeric
    difficulty: medium
    tags: [logistic-regression]
    draw: |
      before = float(rng.choice([0.1, 0.2, 0.25, 0.4, 0.6]))
      weight = int(rng.integers(3, 10)) / 10
      rise = int(rng.integers(2, 4))
    prompt: |
      A logistic regression gives a customer probability <<before>>. One feature, with weight
      <<weight>> on the natural log-odds scale, then rises by <<rise>> while the others stay fixed.
      What is the new probability, as a decimal?
    solve: |
      odds = before / (1 - before)
      factor = np.exp(weight * rise)
      new_odds = odds * factor
    answer: new_odds / (1 + new_odds)
    tolerance: 0.01
    check: |
      score = brentq(lambda z: expit(z) - before, -20, 20)
      result = expit(score + weight * rise)
    traps:
      - {value: before * factor, why: 'The factor multiplies the odds, not the probability.'}
      - {value: new_odds, why: Those are the new odds. Convert them back to a probability.}
    explanation: |
      A weight adds to the log-odds, so the odds of <<odds:.3f>> are multiplied by <<factor:.2f>> to
      give <<new_odds:.3f>>. Dividing that by one plus itself gives <<answer:.3f>>.

  - id: logistic-matches-base-rate
    type: true_false
    difficulty: hard
    tags: [logistic-regression, calibration]
    prompt: |
      Logistic regression with L2-penalised slopes and <<model>> is fitted to convergence. Its mean
      predicted probability over the training set must equal the share of positive labels there.
    given:
      model:
        text: an unpenalised intercept
        code: LogisticRegression(C=0.1, tol=1e-10)
    answer: true
    check: |
      X = rng.normal(size=(200, 3))
      y = X[:, 0] ** 2 + X[:, 1] > 2  # The model is deliberately misspecified.
      share = y.mean()
      mean_probability = model.fit(X, y).predict_proba(X)[:, 1].mean()
    claim: abs(mean_probability - share) < 1e-5
    explanation: |
      The derivative of the objective in the intercept is the sum of probability minus label, and it
      vanishes at the optimum. That holds however wrong the model is and however hard the slopes are
      penalised: here both numbers are <<share:.3f>>.
    twin:
      given:
        model:
          text: no intercept or constant feature
          code: LogisticRegression(C=0.1, tol=1e-10, fit_intercept=False)
      explanation: |
        It is the intercept's optimality condition that makes the residuals sum to zero. Without one
        nothing does: here the mean probability is <<mean_probability:.2f>> and the share of positives
        <<share:.2f>>.

  - id: undersampling-intercept-correction
    type: choice
    difficulty: hard
    tags: [logistic-regression, imbalance]
    prompt: |
      A logistic model is correct for a population. You fit it on a very large sample that keeps every
      positive but only a random tenth of the negatives. Which change to the fitted model recovers the
      population's probabilities?
    options:
      - text: Subtract $\ln 10$ from the intercept
        correct: true
        given: {repair: {code: 'lambda slope, bias, x: expit(slope * x + bias - np.log(10))'}}
        why: Dropping negatives multiplied the odds by ten at every input.
      - text: Add $\ln 10$ to the intercept
        given: {repair: {code: 'lambda slope, bias, x: expit(slope * x + bias + np.log(10))'}}
        why: The sample already overstates the positives, and this doubles the shift.
      - text: Divide each predicted probability by 10
        given: {repair: {code: 'lambda slope, bias, x: expit(slope * x + bias) / 10'}}
        why: That is close only for tiny probabilities, and it can never predict more than 0.1.
      - text: Divide each of the slopes by $\ln 10$
        given: {repair: {code: 'lambda slope, bias, x: expit(slope / np.log(10) * x + bias)'}}
        why: Sampling on the label alone leaves the slopes as they were.
    check: |
      # Expected counts of each label at each input stand in for an endless sample.
      x = np.linspace(-3, 3, 25)
      truth = expit(1.5 * x - 2)
      counts = 1000 * np.r_[truth, (1 - truth) / 10]
      fit = LogisticRegression(C=1e12, tol=1e-10).fit(np.r_[x, x][:, None], [1] * 25 + [0] * 25, counts)
      error = round(abs(repair(fit.coef_[0, 0], fit.intercept_[0], x) - truth).max(), 4)
    claim: error < 0.001
    explanation: |
      By Bayes' rule, changing only the class proportions multiplies the odds by a constant. On the
      log-odds scale that is a shift, which the intercept absorbs.

  - id: bug-product-of-predictions
    type: code_bug
    difficulty: easy
    prompt: |
      `X_train` and `y_train` hold two classes, 0 and 1. For each row of `X_new`, `combined` should be
      true when the two models, with an equal say, give class 1 an average probability above one half.
      `flagged` should hold those rows. Is a line wrong?
    setup: |
      X = rng.normal(size=(500, 3))
      y = (X[:, 0] + X[:, 1] + rng.normal(size=500) > 0).astype(int)
      X_train, y_train, X_new, y_new = X[:100], y[:100], X[100:], y[100:]
    code: |
      linear = LogisticRegression().fit(X_train, y_train)
      local = KNeighborsClassifier(5).fit(X_train, y_train)
      p = linear.predict_proba(X_new)[:, 1]
      q = local.predict_proba(X_new)[:, 1]
      combined = (p > 0.5) * (q > 0.5)
      flagged = X_new[combined]
    fix: {replace: (p > 0.5) * (q > 0.5), with: (p + q) / 2 > 0.5}
    wrong_fixes:
      - replace: (p > 0.5) * (q > 0.5)
        with: (p > 0.5) | (q > 0.5)
        why: That is a logical OR, so a barely positive model overrules a firmly negative one.
      - replace: (p > 0.5) * (q > 0.5)
        with: p * q > 0.5
        why: A product is below both probabilities, so this flags even fewer rows.
    check: |
      from sklearn.ensemble import VotingClassifier

      members = [("linear", LogisticRegression()), ("local", KNeighborsClassifier(5))]
      soft_vote = VotingClassifier(members, voting="soft").fit(X_train, y_train)
      expected = soft_vote.predict(X_new) == 1
      disagreement = (combined != expected).mean()
      flagged_rows_match = np.array_equal(flagged, X_new[expected])
      recall = np.mean(combined, where=y_new == 1)
    claim: disagreement == 0 and flagged_rows_match
    explanation: |
      A product of 0/1 predictions is a logical AND: either model has a veto, so recall cannot exceed
      that of either alone. Here recall is <<buggy.recall:.0%>>, against <<fixed.recall:.0%>> for the
      averaged probabilities.

  # Nearest neighbours

  - id: knn-from-table
    type: numeric
    difficulty: easy
    tags: [knn]
    draw: |
      k = int(rng.choice([3, 5]))
      query = rng.integers(0, 2, size=3).tolist()
      grid = rng.permutation(np.indices((5, 5, 5)).reshape(3, -1).T)
      one_per_distance = np.unique(((grid - query) ** 2).sum(axis=1), return_index=True)[1]
      points = grid[rng.permutation(one_per_distance[1:14])[:10]].tolist()
      labels = rng.permutation(["A"] * 5 + ["B"] * 5).tolist()
      table = markdown_table(["$x_1$", "$x_2$", "$x_3$", "class"], [[*x, c] for x, c in zip(points, labels)])
      del grid, one_per_distance
    prompt: |
      A <<k>>-nearest-neighbour classifier uses Euclidean distance and these ten points. How many
      votes does class A get for the query <<query>>?

      <<table>>
    solve: |
      squared = ((np.array(points) - query) ** 2).sum(axis=1).tolist()
      nearest = [label for _, label in sorted(zip(squared, labels))[:k]]
      voters = ", ".join(nearest)
      votes = nearest.count("A")
    answer: votes
    tolerance: 0
    check: |
      model = KNeighborsClassifier(k).fit(points, labels)
      result = round(k * model.predict_proba([query])[0, 0])
    traps:
      - {value: k - votes, why: Those are the votes for class B.}
    explanation: |
      Square roots do not change the order, so compare squared distances: down the table they are
      <<squared>>. The nearest <<k>> have classes <<voters>>, and each casts one vote however close it is.

  - id: bug-knn-votes-for-itself
    type: code_bug
    difficulty: medium
    tags: [knn]
    prompt: |
      `X` holds distinct points and `y` their labels, 0 or 1. `accuracy` should be the leave-one-out
      accuracy of 3-nearest-neighbours with Euclidean distance. Is a line wrong?
    setup: |
      X = rng.normal(size=(200, 2))
      y = (X[:, 0] + 2 * rng.normal(size=200) > 0).astype(int)
    code: |
      correct = 0
      for point, label in zip(X, y):
          distances = np.linalg.norm(X - point, axis=1)
          voters = np.argsort(distances)[:3]
          prediction = np.bincount(y[voters]).argmax()
          correct += prediction == label
      accuracy = correct / len(y)
    fix: {replace: '[:3]', with: '[1:4]'}
    other_fixes:
      - replace: X - point, axis=1)
        with: "X - point, axis=1)\n    distances[distances == 0] = np.inf"
    wrong_fixes:
      - {replace: '[:3]', with: '[:4]', why: The point still votes for its own label.}
      - {replace: '[:3]', with: '[-3:]', why: Those are the three farthest points.}
    check: |
      # Asked about its own training set, kneighbors leaves each point out.
      others = KNeighborsClassifier(3).fit(X, y).kneighbors(return_distance=False)
      expected_votes = y[others].sum(axis=1) >= 2
      error = round(abs(accuracy - (expected_votes == y).mean()), 9)
    claim: error == 0
    explanation: |
      Every point is its own nearest neighbour, at distance zero, so it casts one of the three votes
      for the right answer. That reports <<buggy.accuracy:.0%>> where leave-one-out gives
      <<fixed.accuracy:.0%>>.
    twin:
      explanation: |
        Nothing is wrong. The first entry of the sorted order is the point itself, and the slice skips
        it and takes the next three.

  - id: one-nn-misses-bayes-error
    type: true_false
    difficulty: hard
    tags: [knn]
    prompt: |
      Inputs are uniform on $[0, 1]$. The label says whether $x > 0.5$, but is flipped independently
      with probability 0.2. As the training set grows to size $n$ without limit, the test error of
      k-nearest-neighbours with <<neighbours>> tends to the Bayes error.
    given:
      neighbours: {text: $k = 1$, code: 'lambda n: 1'}
    answer: false
    check: |
      def test_error(n):
          x = rng.uniform(size=(n, 1))
          y = (x[:, 0] > 0.5) ^ (rng.uniform(size=n) < 0.2)
          grid = np.linspace(0, 1, 500)
          predicted = KNeighborsClassifier(neighbours(n)).fit(x, y).predict(grid[:, None])
          return np.where(predicted == (grid > 0.5), 0.2, 0.8).mean()

      sizes = [25, 100, 400, 1600]
      error = [test_error(n) for n in sizes]
      bayes_error = [0.2] * len(sizes)
    claim: error[-1] < 0.25
    plot: {x: sizes, y: [error, bayes_error]}
    explanation: |
      However close the nearest neighbour is, its label is noisy too. It disagrees with the test label
      with probability $2p(1 - p)$ for flip rate $p$, which is above the Bayes error $p$. More data
      helps only if $k$ grows with it.
    twin:
      given:
        neighbours: {text: '$k \approx \sqrt{n}$', code: 'lambda n: round(n ** 0.5) | 1'}
      explanation: |
        As $k \to \infty$ the vote averages the label noise away, and as $k/n \to 0$ the voters stay
        local. Those two conditions make k-NN consistent; a fixed $k$ would stay above the Bayes error.

  - id: knn-distances-concentrate
    type: true_false
    difficulty: medium
    tags: [knn]
    prompt: |
      A query and 200 training points are drawn uniformly from the unit cube in $d$ dimensions. As $d$
      grows, the distance to the query's nearest point divided by the distance to its farthest tends
      to <<limit>>.
    given: {limit: 1}
    answer: true
    check: |
      dimensions = [2, 10, 30, 100, 300, 1000]
      ratio = []
      for d in dimensions:
          distances = np.linalg.norm(rng.uniform(size=(200, d)) - rng.uniform(size=d), axis=1)
          ratio.append(distances.min() / distances.max())
      last_ratio = ratio[-1]
    claim: abs(last_ratio - limit) < 0.2
    plot: {x: dimensions, y: [ratio]}
    explanation: |
      A squared distance is a sum of $d$ independent terms, so its mean grows like $d$ and its spread
      only like $\sqrt{d}$. More room does not single out a close neighbour: all points become about
      equally far, and the ratio reaches <<last_ratio:.2f>> at the largest dimension tried.
    twin:
      given: {limit: 0}

  # Naive Bayes and discriminant analysis

  - id: which-classifiers-are-generative
    type: choice
    multiple: true
    difficulty: easy
    prompt: Which of these classifiers fit a model of the inputs given the class, $p(x \mid y)$?
    options:
      - text: Naive Bayes
        correct: true
        why: It models each feature separately within each class.
      - text: Quadratic discriminant analysis
        correct: true
        why: Despite its name, it fits a Gaussian to each class.
      - text: Multinomial logistic regression
        why: It models $p(y \mid x)$ directly.
      - text: Linear discriminant analysis
        correct: true
        why: Its boundary is linear, but it comes from Gaussians with a shared covariance.
    explanation: |
      A generative classifier models the inputs in each class and then applies Bayes' rule, so it could
      also sample new inputs. Producing probabilities does not by itself make a model generative.

  - id: naive-bayes-laplace-posterior
    type: numeric
    difficulty: medium
    tags: [naive-bayes]
    draw: |
      spam, ham = int(rng.choice([3, 4, 6])), int(rng.choice([8, 10, 13]))
      spam_win, spam_now = rng.integers(1, spam + 1, size=2).tolist()
      ham_win, ham_now = rng.integers(1, 6, size=2).tolist()
    prompt: |
      Among <<spam>> spam messages, "win" occurs in <<spam_win>> and "now" in <<spam_now>>. Among <<ham>>
      good messages, "win" occurs in <<ham_win>> and "now" in <<ham_now>>. Bernoulli naive Bayes uses
      these two features, with add-one smoothing of the word probabilities and unsmoothed class priors.
      What probability of spam, as a decimal, does it give a message with "win" but not "now"?
    solve: |
      win_s, now_s = (spam_win + 1) / (spam + 2), (spam_now + 1) / (spam + 2)
      win_h, now_h = (ham_win + 1) / (ham + 2), (ham_now + 1) / (ham + 2)
      spam_score = spam * win_s * (1 - now_s)
      ham_score = ham * win_h * (1 - now_h)
    answer: spam_score / (spam_score + ham_score)
    tolerance: 0.01
    check: |
      from sklearn.naive_bayes import BernoulliNB

      rows = [[i < spam_win, i < spam_now] for i in range(spam)]
      rows += [[i < ham_win, i < ham_now] for i in range(ham)]
      model = BernoulliNB(alpha=1).fit(np.array(rows, dtype=int), [1] * spam + [0] * ham)
      result = model.predict_proba([[1, 0]])[0, 1]
    traps:
      - value: spam * win_s / (spam * win_s + ham * win_h)
        why: In the Bernoulli model, an absent word is evidence too.
      - value: spam_score / spam / (spam_score / spam + ham_score / ham)
        why: That leaves out the class priors.
    explanation: |
      Each word probability is (count + 1) / (class size + 2). Class size times P(win) times
      (1 - P(now)) is <<spam_score:.3f>> for spam and <<ham_score:.3f>> for good mail, and normalising
      gives <<answer:.3f>>.

  - id: bug-naive-bayes-underflow
    type: code_bug
    difficulty: medium
    tags: [naive-bayes]
    prompt: |
      `priors[c]` and `word_probs[c]` are class `c`'s prior and its smoothed word probabilities. A
      document is an array of about a thousand word indices. `classify` should return the class that
      multinomial naive Bayes finds most probable. Is a line wrong?
    setup: |
      # The topics are alike, so that the priors decide some of the documents.
      # Word frequencies are skewed, so that a constant factor cannot keep the product in range.
      topics = rng.dirichlet(6000 / np.arange(1, 51) ** 1.5, size=3)
      reference = MultinomialNB(class_prior=[0.2, 0.1, 0.7]).fit(1e6 * topics, [0, 1, 2])
      priors, word_probs = np.exp(reference.class_log_prior_), np.exp(reference.feature_log_prob_)
      documents = [rng.choice(50, size=rng.integers(800, 1200), p=topics[i % 3]) for i in range(90)]
    code: |
      def classify(document):
          scores = []
          for prior, probs in zip(priors, word_probs):
              evidence = np.log(np.prod(probs[document]))
              scores.append(np.log(prior) + evidence)
          return int(np.argmax(scores))
    fix: {replace: 'np.log(np.prod(probs[document]))', with: 'np.sum(np.log(probs[document]))'}
    wrong_fixes:
      - replace: np.prod(probs[document])
        with: np.prod(probs[document]) + 1e-300
        why: The product is already zero, so every class gets the same floor.
      - replace: np.log(np.prod(probs[document]))
        with: np.prod(np.log(probs[document]))
        why: The log of a product is the sum of the logs, not their product.
    check: |
      expected = reference.predict([np.bincount(words, minlength=50) for words in documents])
      agreement = np.mean([classify(words) for words in documents] == expected)
    claim: agreement == 1
    explanation: |
      A product of a thousand small probabilities underflows to zero before the log is taken. Every
      class then scores minus infinity and the first one wins, which matches the true model on
      <<buggy.agreement:.0%>> of the documents. Take logs first, then add.
    twin:
      explanation: |
        Nothing is wrong. Summing logs avoids underflow, and the normalising constant is the same for
        every class, so it can be left out.

  - id: naive-bayes-double-counts
    type: true_false
    difficulty: medium
    tags: [naive-bayes]
    prompt: |
      An exact copy of an informative feature is added as a new column, and <<model>> is refitted. Its
      predicted probabilities stay the same.
    given:
      model: {text: Gaussian naive Bayes, code: GaussianNB()}
    answer: false
    check: |
      y = np.arange(200) % 2
      X = rng.normal(size=(200, 2)) + y[:, None]
      copied = X[:, [0, 1, 0]]
      before = clone(model).fit(X, y).predict_proba(X)
      after = clone(model).fit(copied, y).predict_proba(copied)
      largest_change = round(abs(after - before).max(), 3)
    claim: largest_change < 0.005
    explanation: |
      The copy carries no new information, but naive Bayes treats it as independent evidence and
      squares that feature's likelihood ratio. Here a probability moved by <<largest_change:.2f>>.
      Correlated features are why the model tends to be overconfident.
    twin:
      given:
        model:
          text: unpenalised logistic regression (on overlapping classes)
          code: LogisticRegression(C=1e12, tol=1e-9)
      explanation: |
        The two copies share the old weight between them, so the set of possible score functions, and
        the best of them, are unchanged. The weights stop being unique; the probabilities do not.
        It is naive Bayes that would count the evidence twice.

  - id: qda-sees-correlation
    type: true_false
    difficulty: medium
    tags: [naive-bayes, discriminant-analysis]
    prompt: |
      Two equally likely classes are bivariate Gaussians with zero means and unit variances. The
      features have correlation 0.9 in one class and -0.9 in the other. Given plenty of data, <<model>>
      classifies much better than chance.
    given:
      model: {text: quadratic discriminant analysis, code: QuadraticDiscriminantAnalysis()}
    answer: true
    check: |
      y = np.arange(4000) % 2
      first, noise = rng.normal(size=(2, 4000))
      X = np.column_stack([first, np.where(y, 0.9, -0.9) * first + np.sqrt(1 - 0.9**2) * noise])
      accuracy = model.fit(X[:2000], y[:2000]).score(X[2000:], y[2000:])
    claim: accuracy > 0.7
    explanation: |
      QDA fits a full covariance matrix to each class, so it sees the opposite correlations and scores
      <<accuracy:.0%>> here. Equal means defeat a linear rule, not a quadratic one.
    twin:
      given:
        model: {text: Gaussian naive Bayes, code: GaussianNB()}
      explanation: |
        Naive Bayes sees only each feature's distribution within a class, and those are identical
        here. All the signal is in the correlation that it assumes away, so it scores <<accuracy:.0%>>.

  - id: which-classifiers-have-linear-log-odds
    type: choice
    multiple: true
    difficulty: medium
    tags: [naive-bayes, discriminant-analysis]
    prompt: |
      For two classes, which of these models always have log-odds that are an affine function (linear
      plus a constant) of the input vector?
    options:
      - text: Linear discriminant analysis
        correct: true
        given: {model: {code: LinearDiscriminantAnalysis()}}
        why: With a shared covariance, the quadratic terms cancel.
      - text: Multinomial naive Bayes on word counts
        correct: true
        given: {model: {code: MultinomialNB()}}
        why: Each count is multiplied by a fixed log-ratio of word probabilities.
      - text: Logistic regression with an L2 penalty
        correct: true
        given: {model: {code: LogisticRegression()}}
        why: The penalty changes the weights, not the form of the model.
      - text: Gaussian naive Bayes with per-class variances
        given: {model: {code: GaussianNB()}}
        why: Unequal variances leave a squared term in each feature.
      - text: Quadratic discriminant analysis
        given: {model: {code: QuadraticDiscriminantAnalysis()}}
        why: Each class has its own covariance, so the quadratic terms remain.
    check: |
      y = np.arange(200) % 2
      X = rng.poisson(np.where(y[:, None], [6, 3], [3, 4]))
      log_odds = model.fit(X, y).predict_log_proba(X) @ [-1, 1]
      design = np.column_stack([X, np.ones(len(X))])
      misfit = round(abs(design @ np.linalg.lstsq(design, log_odds)[0] - log_odds).max(), 4)
    claim: misfit < 0.001
    explanation: |
      In a generative model the log-odds are a difference of log-densities. Whether that is linear
      depends on the densities, not on whether the model is called naive.

  - id: lda-threshold-with-priors
    type: numeric
    difficulty: medium
    tags: [discriminant-analysis]
    draw: |
      low = int(rng.integers(0, 4))
      high = low + int(rng.integers(2, 5))
      variance = int(rng.choice([2, 3, 4]))
      prior = float(rng.choice([0.1, 0.2, 0.25, 0.75, 0.8]))
    prompt: |
      Class 0 is Gaussian with mean <<low>> and class 1 with mean <<high>>; both have variance
      <<variance>>. Class 1 has prior probability <<prior>>. Above which $x$ does the minimum-error
      rule predict class 1?
    solve: |
      midpoint = (low + high) / 2
      shift = variance / (high - low) * np.log((1 - prior) / prior)
    answer: midpoint + shift
    tolerance: 0.05
    check: |
      from scipy.stats import norm

      def joint_gap(x):
          return prior * norm.pdf(x, high, variance**0.5) - (1 - prior) * norm.pdf(x, low, variance**0.5)

      result = brentq(joint_gap, low - 8, high + 8)
    traps:
      - {value: midpoint, why: The midpoint is right only for equal priors.}
      - {value: midpoint - shift, why: 'The boundary moves towards the rarer class, not away from it.'}
    explanation: |
      Equating prior times density gives the midpoint, <<midpoint>>, plus
      $\frac{\sigma^2}{\mu_1 - \mu_0}\ln\frac{\pi_0}{\pi_1}$, which is <<shift:.2f>>. The commoner
      class takes more of the line.

  - id: bug-lda-total-covariance
    type: code_bug
    difficulty: hard
    tags: [discriminant-analysis]
    prompt: |
      `X` holds three equally common classes, labelled 0, 1 and 2 in `y`. `posterior` should hold each
      row's class probabilities under linear discriminant analysis with maximum-likelihood estimates.
      `softmax` is SciPy's. Is a line wrong?
    setup: |
      from scipy.special import softmax

      y = rng.permutation(150) % 3
      X = rng.normal(size=(150, 2)) @ [[1, 0.5], [0, 1]] + np.array([[0, 0], [3, 0], [1, 3]])[y]
    code: |
      means = np.array([X[y == c].mean(axis=0) for c in range(3)])
      residuals = X - X.mean(axis=0)
      covariance = residuals.T @ residuals / len(X)
      weights = np.linalg.solve(covariance, means.T)
      offsets = -0.5 * np.sum(means.T * weights, axis=0)
      posterior = softmax(X @ weights + offsets, axis=1)
    fix: {replace: X - X.mean(axis=0), with: 'X - means[y]'}
    other_fixes:
      - replace: residuals.T @ residuals / len(X)
        with: sum(np.cov(X[y == c].T, bias=True) for c in range(3)) / 3
    wrong_fixes:
      - replace: X - X.mean(axis=0)
        with: X - means.mean(axis=0)
        why: With equal classes that is the same overall mean.
      - replace: -0.5 * np.sum
        with: -1.0 * np.sum
        why: The half comes from the Gaussian's exponent, and was right.
      - replace: / len(X)
        with: / (len(X) - 3)
        why: The divisor barely matters; the spread between the classes is still included.
    check: |
      reference = LinearDiscriminantAnalysis(solver="lsqr").fit(X, y)
      error = round(abs(posterior - reference.predict_proba(X)).max(), 9)
    claim: error < 1e-6
    explanation: |
      LDA's shared covariance is the spread of points about their own class mean. Centring on the
      overall mean adds the spread between classes, which flattens the posteriors: they are off by up
      to <<buggy.error:.2f>> here.
    twin:
      explanation: |
        Nothing is wrong. The covariance is pooled within the classes, and equal priors add the same
        constant to every score, which the softmax ignores.

  - id: lda-projection-rank
    type: true_false
    difficulty: medium
    tags: [discriminant-analysis]
    prompt: |
      With <<classes>> classes and <<features>> features, Fisher's linear discriminant analysis can
      find <<wanted>> linearly independent directions with non-zero discriminant eigenvalues.
    given: {classes: 4, features: 10, wanted: 4}
    answer: false
    check: |
      y = np.arange(50 * classes) % classes
      X = rng.normal(size=(len(y), features)) + 3 * rng.normal(size=(classes, features))[y]
      class_means = np.array([X[y == c].mean(axis=0) for c in range(classes)])[y]
      within, between = np.cov((X - class_means).T), np.cov(class_means.T)
      directions = int((np.linalg.eigvals(np.linalg.solve(within, between)).real > 1e-8).sum())
    claim: directions >= wanted
    explanation: |
      The between-class scatter is built from $K$ class means about their overall mean, so its rank is
      at most $K - 1$, however many features there are. With <<classes>> classes in general position
      that gives <<directions>> directions.
    twin:
      given: {classes: 5, features: 6}

  - id: derive-lda-posterior-is-logistic
    type: open
    difficulty: hard
    tags: [discriminant-analysis, logistic-regression]
    prompt: |
      Two classes have priors $\pi_0, \pi_1$ and Gaussian densities with means $\mu_0, \mu_1$ and one
      shared, invertible covariance $\Sigma$. Show that $p(y = 1 \mid x)$ is a sigmoid of a linear
      score. Why do LDA and logistic regression still give different fits?
    answer: |
      By Bayes' rule $p(y = 1 \mid x) = \sigma(a)$, where $a$ is the log of
      $\pi_1 p(x \mid 1) / (\pi_0 p(x \mid 0))$. The normalising constants and the terms
      $x^\top \Sigma^{-1} x$ are the same in both classes and cancel, leaving $a = w^\top x + b$ with
      $$w = \Sigma^{-1}(\mu_1 - \mu_0), \quad b = \ln\frac{\pi_1}{\pi_0} - \frac{1}{2} w^\top(\mu_0 + \mu_1).$$
      LDA maximises the joint likelihood of $x$ and $y$, through the means and covariance. Logistic
      regression maximises only the likelihood of $y$ given $x$.
    points:
      - Writes the posterior as a sigmoid of the log-odds
      - Cancels the quadratic terms because the covariance is shared
      - Gives the weights and the intercept
      - Contrasts the joint with the conditional likelihood
    explanation: |
      The same form does not mean the same estimate. LDA is more efficient when the classes really are
      Gaussian, and logistic regression is safer when they are not.

  # Decision theory

  - id: threshold-from-error-costs
    type: numeric
    difficulty: easy
    tags: [decision-theory]
    draw: |
      false_alarm = int(rng.integers(2, 10))
      miss = int(rng.integers(11, 40))
    prompt: |
      A false positive costs <<false_alarm>>, a false negative costs <<miss>>, and correct decisions
      are free. Above what probability of the positive class, as a decimal, does predicting positive
      have the lower expected cost?
    solve: |
      total = false_alarm + miss
    answer: false_alarm / total
    tolerance: 0.005
    check: |
      p = np.linspace(0, 1, 20001)
      cost = np.array([[0, false_alarm], [miss, 0]])  # Rows are the truth, columns the prediction.
      cheapest = (np.column_stack([1 - p, p]) @ cost).argmin(axis=1)
      result = p[cheapest == 1].min()
    traps:
      - {value: miss / total, why: 'Costly misses should lower the threshold, not raise it.'}
      - {value: false_alarm / miss, why: 'That is the threshold on the odds, not on the probability.'}
    explanation: |
      Predicting positive costs $<<false_alarm>>(1 - p)$ on average and predicting negative costs
      $<<miss>>p$. They are equal at <<answer:.3f>>; the usual 0.5 is right only for equal costs.

  - id: bayes-error-from-table
    type: numeric
    difficulty: medium
    tags: [decision-theory]
    draw: |
      shares = rng.permutation([0.2, 0.3, 0.5]).tolist()
      positive = rng.permutation([rng.integers(1, 5), rng.integers(6, 10), rng.integers(1, 10)])
      positive = (positive / 10).tolist()
      table = markdown_table(["$x$", "$P(x)$", r"$P(y = 1 \mid x)$"], zip("abc", shares, positive))
    prompt: |
      A binary label $y$ depends on a feature $x$ as shown. What is the lowest error rate, as a
      decimal, that any classifier using $x$ can achieve?

      <<table>>
    solve: |
      local = [min(p, 1 - p) for p in positive]
      weighted = float(np.dot(shares, local))
      base_rate = float(np.dot(shares, positive))
    answer: weighted
    tolerance: 0.005
    check: |
      from itertools import product

      joint = np.array([1 - np.array(positive), positive]).T * np.c_[shares]
      result = min(1 - joint[range(3), rule].sum() for rule in product([0, 1], repeat=3))
    traps:
      - {value: sum(local) / 3, why: Weight each value of the feature by how often it occurs.}
      - {value: 'min(base_rate, 1 - base_rate)', why: That is the error of the best constant prediction.}
    explanation: |
      At each $x$ the best rule predicts the likelier label, and errs with the other's probability:
      <<local:.1f>>. Weighting by $P(x)$ gives the Bayes error, <<answer:.2f>>, which no amount of data
      removes.

  - id: bug-cost-matrix-transposed
    type: code_bug
    difficulty: medium
    tags: [decision-theory]
    prompt: |
      Each row of `proba` holds one case's probabilities for three classes. `cost[i, j]` is the cost of
      predicting `j` when the truth is `i`, and is not symmetric. `decide` should return the prediction
      with the lowest expected cost for each case, and `decisions` should hold its result. Is a line wrong?
    setup: |
      proba = rng.dirichlet(np.ones(3), size=200)
      cost = np.array([[0, 1, 2], [5, 0, 1], [20, 8, 0]])
    code: |
      def decide(proba, cost):
          risks = np.zeros((len(proba), len(cost)))
          for action in range(len(cost)):
              risks[:, action] = proba @ cost[action, :]
          return risks.argmin(axis=1)

      decisions = decide(proba, cost)
    fix: {replace: 'cost[action, :]', with: 'cost[:, action]'}
    wrong_fixes:
      - replace: risks.argmin(axis=1)
        with: risks.argmax(axis=1)
        why: That picks the largest of the wrongly computed risks.
      - replace: risks.argmin(axis=1)
        with: proba.argmax(axis=1)
        why: The likeliest class is the best decision only when all errors cost the same.
    equivalent:
      - {replace: np.zeros, with: np.ones, why: The loop overwrites every column.}
    check: |
      def compute_costs(proba, cost, decisions):
          """Return the mean expected cost of `decisions`, and its excess over the minimum."""
          expected = np.einsum("ni,ij->nj", proba, cost)
          mean_cost = expected[range(len(proba)), decisions].mean()
          return mean_cost, mean_cost - expected.min(axis=1).mean()

      mean_cost, excess = compute_costs(proba, cost, decisions)
      other_proba, other_cost = rng.dirichlet(np.ones(3), size=70), rng.uniform(0, 5, size=(3, 3))
      _, other_excess = compute_costs(other_proba, other_cost, decide(other_proba, other_cost))
      excess = round(excess + other_excess, 9)
    claim: excess == 0
    explanation: |
      The risk of a prediction averages over the unknown truth, which runs down a column of `cost`.
      Using a row swaps the price of each error with that of its opposite, and costs
      <<buggy.mean_cost:.2f>> a case here instead of <<fixed.mean_cost:.2f>>.
    twin:
      explanation: |
        Nothing is wrong. A column of `cost` lists what one prediction costs under each truth, and the
        probabilities average over those truths.

  - id: sampling-labels-is-suboptimal
    type: true_false
    difficulty: easy
    tags: [decision-theory]
    prompt: |
      At some input the label is 1 with probability <<p>>. There, predicting 1 at random with
      probability <<p>> gives a lower expected error rate than always predicting <<constant>>.
    given: {p: 0.7, constant: 1}
    answer: false
    check: |
      chance = {1: p, 0: 1 - p}
      sampled = sum(chance[truth] * chance[guess] for truth in chance for guess in chance if truth != guess)
      steady = sum(chance[truth] for truth in chance if truth != constant)
    claim: sampled < steady
    settles: true
    explanation: |
      Random guesses err at rate <<sampled:.2f>>, and always predicting <<constant>> at <<steady:.2f>>.
      Matching the label's frequencies beats the worse constant but loses to the better one: under 0-1
      loss the best rule always picks the likelier class.
    twin:
      given: {p: 0.3}

  - id: reject-option-rule
    type: choice
    difficulty: medium
    tags: [decision-theory]
    prompt: |
      A five-class classifier knows the true posterior probabilities. A wrong label costs 1, a right
      one 0, and passing the case to a person costs 0.3. To minimise expected cost, when should it pass?
    options:
      - text: When the largest posterior is below 0.7
        correct: true
        given: {passes: {code: 'lambda ranked: ranked[:, -1] < 0.7'}}
        why: Answering then costs more than 0.3 on average.
      - text: When the largest posterior is below 0.3
        given: {passes: {code: 'lambda ranked: ranked[:, -1] < 0.3'}}
        why: The cost of passing must be compared with the chance of being wrong, not of being right.
      - text: When the top two posteriors are within 0.3
        given: {passes: {code: 'lambda ranked: ranked[:, -1] - ranked[:, -2] < 0.3'}}
        why: A clear leader can still be wrong half the time.
      - text: When the second largest posterior is above 0.3
        given: {passes: {code: 'lambda ranked: ranked[:, -2] > 0.3'}}
        why: All the other classes contribute to the error, not just the runner-up.
    check: |
      posteriors = rng.dirichlet(np.full(5, 0.4), size=2000)
      label_risks = posteriors @ (1 - np.eye(5))
      risks = np.column_stack([label_risks, np.full(2000, 0.3)])
      paid = np.where(passes(np.sort(posteriors, axis=1)), 0.3, label_risks.min(axis=1))
      excess = round((paid - risks.min(axis=1)).mean(), 9)
    claim: excess == 0
    explanation: |
      Treat passing as one more action. The best label has expected cost one minus the largest
      posterior, so pass whenever that exceeds the price of passing.
