course: ml
topic: regression
title: Linear regression, ridge and the lasso
setup: |
  from scipy import optimize, stats
  from sklearn.linear_model import Lasso, LinearRegression, LogisticRegression, Ridge
  from sklearn.metrics import mean_squared_error, r2_score, root_mean_squared_error
  from sklearn.preprocessing import Normalizer, PolynomialFeatures, StandardScaler

questions:
  # Least squares

  - id: least-squares-closed-form
    type: true_false
    difficulty: easy
    tags: [least-squares]
    prompt: |
      A model $\hat y = \Phi w$ has a design matrix with <<rows>> rows and <<columns>> columns, of
      the highest rank possible. Its least-squares weights can be computed as
      $(\Phi^\top \Phi)^{-1} \Phi^\top y$.
    given: {rows: 20, columns: 5}
    answer: true
    check: |
      Phi, y = rng.normal(size=(rows, columns)), rng.normal(size=rows)
      rank = np.linalg.matrix_rank(Phi)
      formula_works = rank == Phi.shape[1] and np.allclose(
          np.linalg.inv(Phi.T @ Phi) @ Phi.T @ y, np.linalg.lstsq(Phi, y)[0]
      )
    claim: formula_works
    explanation: |
      A zero gradient gives the normal equations $\Phi^\top \Phi w = \Phi^\top y$, and independent
      columns make $\Phi^\top \Phi$ invertible. No iteration is needed, however nonlinear the
      features are in the inputs.
    twin:
      given: {rows: 5, columns: 20}
      explanation: |
        $\Phi^\top \Phi$ has <<columns>> columns but rank <<rank>>, so it has no inverse, and
        infinitely many weight vectors fit exactly. The formula needs independent columns;
        independent rows are not enough.

  - id: least-squares-slope-by-hand
    type: numeric
    difficulty: easy
    tags: [least-squares]
    draw: |
      xs = np.array([0, 1, 3, 4]) + rng.integers(0, 4)
      ys = np.sort(rng.choice(13, size=4, replace=False))
    prompt: |
      A line with an intercept is fitted by least squares to the inputs $x = <<xs>>$ and the
      targets $y = <<ys>>$. What is its slope?
    solve: |
      centre = xs.mean()
      cross, spread = (xs - centre) @ ys, ((xs - centre) ** 2).sum()
    answer: cross / spread
    tolerance: 0.01
    check: |
      result = np.polyfit(xs, ys, 1)[0]
    traps:
      - {value: (xs @ ys) / (xs @ xs), why: That is the slope of a line forced through the origin.}
      - {value: cross / (4 * ys.var()), why: That regresses the input on the target.}
    explanation: |
      The slope is $\sum (x_i - \bar x)(y_i - \bar y)$ over $\sum (x_i - \bar x)^2$. With
      $\bar x = <<centre:.0f>>$ that is <<cross:.0f>>/<<spread:.0f>>. Centring is what accounts for
      the intercept.

  - id: residuals-sum-to-zero
    type: true_false
    difficulty: medium
    tags: [least-squares]
    prompt: The training residuals of an ordinary least-squares fit <<intercept>> always sum to zero.
    given:
      intercept: {text: without an intercept, code: 'False'}
    answer: false
    check: |
      X = rng.normal(size=(30, 2))
      y = 5 + X @ [1, -2] + rng.normal(size=30)
      total = np.sum(y - LinearRegression(fit_intercept=intercept).fit(X, y).predict(X))
    claim: abs(total) < 1e-8
    explanation: |
      The normal equations make the residuals orthogonal to each column of the design. Orthogonality
      to a column of ones means a zero sum, so the guarantee comes from the intercept, not from the
      squared loss alone.
    twin:
      given:
        intercept: {text: with an intercept, code: 'True'}

  - id: more-features-training-error
    type: true_false
    difficulty: easy
    tags: [least-squares, overfitting]
    prompt: Adding a feature to an unpenalised least-squares model never raises its <<which>> mean squared error.
    given: {which: training}
    answer: true
    check: |
      X = rng.normal(size=(525, 18))
      y = X[:, :3].sum(axis=1) + rng.normal(size=525)  # only three features matter
      features, training, test = list(range(1, 19)), [], []
      for count in features:
          w = np.linalg.lstsq(X[:25, :count], y[:25])[0]
          squared = (X[:, :count] @ w - y) ** 2
          training.append(squared[:25].mean())
          test.append(squared[25:].mean())
      rises = np.sum(np.diff({"training": training, "test": test}[which]) > 1e-9)
    claim: rises == 0
    plot: {x: features, y: [training, test]}
    explanation: |
      The larger model can give the new feature a zero weight, so its best training fit is at least
      as good. Test error has no such protection: a useless feature gets a weight fitted to noise.
    twin:
      given: {which: test}

  - id: gauss-markov
    type: true_false
    difficulty: hard
    tags: [least-squares, inference]
    prompt: |
      Let $y = Xw + \varepsilon$, with any fixed $X$ of full column rank. The errors have mean zero, are
      uncorrelated and have <<variances>>. Then no linear unbiased estimator of a weight can ever have a
      lower variance than ordinary least squares, Gaussian errors or not.
    given:
      variances: {text: 'known, unequal variances', code: 'np.linspace(0.1, 3, 12) ** 2'}
    answer: false
    check: |
      X = rng.normal(size=(12, 2))
      ordinary = np.linalg.pinv(X)
      # Each rival A has A @ X = I, so the estimate A @ y is linear and unbiased.
      rivals = [np.linalg.solve(X.T / variances @ X, X.T / variances)]
      rivals += [ordinary + 0.05 * rng.normal(size=(2, 12)) @ (np.eye(12) - X @ ordinary) for _ in range(50)]
      best_ratio = min(np.min((A**2 @ variances) / (ordinary**2 @ variances)) for A in rivals)
    claim: best_ratio > 1 - 1e-9
    explanation: |
      The Gauss-Markov theorem needs equal variances. Ordinary least squares is still unbiased, but
      weighting each row by its inverse variance can do better: in the experiment it left one weight
      with <<best_ratio:.0%>> of the variance.
    twin:
      given:
        variances: {text: 'known, equal variances', code: 'np.full(12, 2.0)'}
      explanation: |
        This is the Gauss-Markov theorem, which uses only means and covariances. It is silent about
        biased estimators such as ridge, which may have less variance.

  - id: mle-closed-form-depends-on-noise
    type: true_false
    difficulty: medium
    tags: [least-squares, likelihood]
    prompt: |
      In a linear model with a full-rank design and i.i.d. zero-mean Laplace noise, the
      maximum-likelihood weights are given in closed form by the normal equations.
    answer: false
    explanation: |
      The Laplace log-likelihood is, up to constants, minus the sum of absolute residuals. Maximising
      it takes a linear programme or an iterative method. The normal equations come from Gaussian
      noise, not from the model's being linear.
    twin:
      prompt: |
        In a linear model with a full-rank design and i.i.d. zero-mean Gaussian noise, the
        maximum-likelihood weights are given in closed form by the normal equations.
      explanation: |
        The Gaussian log-likelihood is, up to constants, minus the sum of squared residuals, whose
        gradient is linear in the weights. Other noise, such as Laplace, loses the closed form.

  - id: conditional-mean-is-optimal
    type: open
    difficulty: medium
    tags: [loss]
    prompt: |
      Let $y$ have a finite second moment. Prove that, among functions $f$ for which $f(x)$ has a finite
      second moment, $m(x) = \mathbb{E}[y \mid x]$ minimises $\mathbb{E}[(y - f(x))^2]$. What is the minimum?
    answer: |
      Write $y - f(x) = (y - m(x)) + (m(x) - f(x))$ and expand the square. Given $x$, the second
      bracket is a constant and the first has mean zero, so by the tower rule the cross term vanishes:
      $$\mathbb{E}[(y - f(x))^2] = \mathbb{E}[(y - m(x))^2] + \mathbb{E}[(m(x) - f(x))^2].$$
      The first term does not involve $f$. The second is never negative, and is zero exactly when
      $f(x) = m(x)$ with probability 1. The minimum is $\mathbb{E}[\operatorname{Var}(y \mid x)]$.
    points:
      - Adds and subtracts the conditional mean
      - Conditions on the input to show that the cross term vanishes
      - Identifies the minimum as the average conditional variance
    explanation: The loss decides what a regression aims at. Under absolute loss it would be the conditional median.

  - id: leave-one-out-from-leverage
    type: numeric
    difficulty: hard
    tags: [least-squares, diagnostics]
    draw: |
      residual = rng.integers(2, 10)
      leverage = rng.choice([0.1, 0.2, 0.25, 0.4, 0.6, 0.75, 0.8])
    prompt: |
      In an ordinary least-squares fit, one point has the residual $y - \hat y = <<residual>>$ and the
      leverage (diagonal entry of the hat matrix) <<leverage>>. The model is refitted without that
      point. What is $y - \hat y$ at the point now?
    solve: |
      rest = 1 - leverage
    answer: residual / rest
    tolerance: 0.02
    check: |
      # A design whose first row has this leverage, and targets that leave it this residual.
      X = np.sqrt([[leverage], [(1 - leverage) / 2], [(1 - leverage) / 2]])
      y = np.array([9.0, 1.0, 2.0])
      y *= residual / (y - X @ np.linalg.lstsq(X, y)[0])[0]
      result = y[0] - X[0] @ np.linalg.lstsq(X[1:], y[1:])[0]
    traps:
      - {value: residual * rest, why: 'A point pulls the fit towards itself, so leaving it out enlarges its residual.'}
      - {value: residual / rest**0.5, why: The square root belongs to the studentised residual.}
    explanation: |
      The leave-one-out residual is $e_i / (1 - h_{ii})$, here <<residual>>/<<rest:.2f>>. So one fit
      gives the whole leave-one-out error, and a small residual at high leverage can hide a bad point.

  - id: omitted-variable-slope
    type: numeric
    difficulty: hard
    tags: [least-squares, inference]
    draw: |
      a, b, variance = rng.integers(2, 7), rng.integers(2, 7), rng.choice([4, 5, 10])
      covariance = rng.choice([-3, -2, -1, 1, 2, 3])
    prompt: |
      The truth is $y = <<a>> x + <<b>> z + \varepsilon$, with noise independent of $x$ and $z$. Also
      $\operatorname{Var}(x) = <<variance>>$, $\operatorname{Var}(z) = 8$ and
      $\operatorname{Cov}(x, z) = <<covariance>>$. You regress $y$ on $x$ alone, with an intercept.
      What does the slope tend to as the sample grows?
    solve: |
      z_on_x = covariance / variance
    answer: a + b * z_on_x
    tolerance: 0.01
    check: |
      # Four equally likely points with exactly these moments.
      corners = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
      x, z = np.linalg.cholesky([[variance, covariance], [covariance, 8]]) @ corners.T
      result = np.polyfit(x, a * x + b * z, 1)[0]
    traps:
      - {value: a, why: That needs the omitted variable to be uncorrelated with the one that was kept.}
      - {value: a + b * covariance / 8, why: Divide by the variance of the variable that was kept.}
    explanation: |
      The slope tends to $\operatorname{Cov}(x, y) / \operatorname{Var}(x)$. Each unit of $x$ comes with
      <<z_on_x:.2f>> units of $z$ in the best linear fit, and $x$ gets the credit for their effect.
      More data does not remove this bias.

  - id: bug-weighted-rows-not-rooted
    type: code_bug
    difficulty: medium
    tags: [least-squares]
    prompt: |
      Row `i` of the design `X` and target `y` has a known noise variance, `variances[i]`. This should
      set `w` to the maximum-likelihood weights for independent Gaussian noise, and `residuals` to the
      targets minus their fitted values. Is a line wrong?
    setup: |
      X, variances = rng.normal(size=(15, 3)), rng.uniform(0.2, 9, size=15)
      y = X @ [1, 2, 3] + rng.normal(size=15) * np.sqrt(variances)
    code: |
      scale = 1 / variances
      X_scaled = X * scale[:, None]
      y_scaled = y * scale
      w = np.linalg.lstsq(X_scaled, y_scaled)[0]
      residuals = y - X @ w
    fix: {replace: 1 / variances, with: 1 / np.sqrt(variances)}
    other_fixes:
      - replace: np.linalg.lstsq(X_scaled, y_scaled)[0]
        with: np.linalg.solve(X.T @ X_scaled, X.T @ y_scaled)
    wrong_fixes:
      - {replace: 1 / variances, with: np.sqrt(variances), why: That gives the noisiest rows the most say.}
      - {replace: 1 / variances, with: variances.mean() / variances, why: A common factor does not move the minimiser.}
    equivalent:
      - {replace: 1 / np.sqrt, with: 2 / np.sqrt, why: A common factor does not move the minimiser.}
    check: |
      reference = LinearRegression(fit_intercept=False).fit(X, y, sample_weight=1 / variances)
      error = np.abs(w - reference.coef_).max()
      residual_error = np.abs(residuals - (y - reference.predict(X))).max()
    claim: error < 1e-6 and residual_error < 1e-6
    explanation: |
      Least squares squares whatever scales a row. To weight each squared residual by $1/\sigma_i^2$,
      scale the row by $1/\sigma_i$; the code weighted it by $1/\sigma_i^4$.
    twin:
      explanation: Dividing a row by its noise's standard deviation weights its squared residual by the inverse variance, as the likelihood does.

  # Basis functions and targets

  - id: basis-fit-not-a-hyperplane
    type: true_false
    difficulty: easy
    tags: [basis-functions]
    prompt: The regression model $f = w_0 + w_1 x + w_2 x^2$ is always a linear (or affine) function of <<varied>>.
    given:
      varied: {text: 'the input $x$, for fixed weights', code: '[0, 0, 0, 1]'}
    answer: false
    check: |
      def f(w0, w1, w2, x):
          return w0 + w1 * x + w2 * x**2

      # An affine function is, at a midpoint, the mean of its values at the two ends.
      middle, step = rng.normal(size=(4, 50)), rng.normal(size=(4, 50)) * np.c_[varied]
      bend = np.abs(f(*(middle - step)) + f(*(middle + step)) - 2 * f(*middle)).max()
    claim: bend < 1e-9
    explanation: |
      "Linear regression" means linear in the weights. This fit is a plane over the features
      $(x, x^2)$, but a parabola over $x$ whenever $w_2 \ne 0$.
    twin:
      given:
        varied: {text: 'the weights $w$, for a fixed input', code: '[1, 1, 1, 0]'}

  - id: linear-regression-nonlinear-data
    type: true_false
    difficulty: medium
    tags: [basis-functions]
    prompt: |
      Linear regression on the features $1$, $\sin x$ and $\cos x$ can fit $y = <<curve>>$ exactly at
      $x = 0, 1, \dots, 9$.
    given:
      curve: {text: '\sin(x + 2)', code: 'lambda x: np.sin(x + 2)'}
    answer: true
    check: |
      x = np.arange(10)
      Phi = np.column_stack([np.ones(10), np.sin(x), np.cos(x)])
      worst_miss = np.abs(Phi @ np.linalg.lstsq(Phi, curve(x))[0] - curve(x)).max()
    claim: worst_miss < 1e-9
    settles: true
    explanation: |
      Linear regression fits any curve in the span of its features, straight or not. The phase looks
      like a nonlinear parameter, but $\sin(x + c) = \cos c \sin x + \sin c \cos x$.
    twin:
      given:
        curve: {text: '\sin(2x)', code: 'lambda x: np.sin(2 * x)'}
      explanation: |
        Linear regression fits nonlinear curves, but only those in the span of its features. Weights
        on $\sin x$ and $\cos x$ set amplitude and phase, not frequency, so the best fit misses by up
        to <<worst_miss:.2f>>.

  - id: basis-functions-cost-interpretability
    type: true_false
    difficulty: easy
    tags: [basis-functions]
    prompt: |
      In $\hat y = w_0 + w_1 a + w_2 b + w_3 b^2$, with all weights nonzero, $w_1$ is the change in the
      prediction when $a$ rises by 1 and $b$ is held at any fixed value.
    answer: true
    explanation: |
      The input $a$ appears in one linear term, so its weight is still its effect. The added
      flexibility costs $b$ that reading: its slope is $w_2 + 2 w_3 b$, not a single weight.
    twin:
      prompt: |
        In $\hat y = w_0 + w_1 a + w_2 b + w_3 ab$, with all weights nonzero, $w_1$ is the change in the
        prediction when $a$ rises by 1 and $b$ is held at any fixed value.
      explanation: |
        The change is $w_1 + w_3 b$, which is $w_1$ only at $b = 0$. Nonlinear features add
        flexibility, and the price is that a weight stops being the effect of one input.

  - id: count-model-parameters
    type: numeric
    difficulty: medium
    tags: [basis-functions]
    draw: |
      inputs = rng.integers(4, 21)
    prompt: |
      A regression on <<inputs>> real inputs uses every monomial of total degree at most 2. How many
      weights does it have, counting the intercept?
    solve: |
      pairs = inputs * (inputs - 1) // 2
    answer: 1 + 2 * inputs + pairs
    tolerance: 0
    check: |
      result = PolynomialFeatures(2).fit(np.ones((1, inputs))).n_output_features_
    traps:
      - {value: 1 + 2 * inputs, why: That leaves out the products of two different inputs.}
      - {value: 1 + inputs + inputs**2, why: That counts each product of two different inputs twice.}
      - {value: 2 * inputs + pairs, why: That leaves out the intercept.}
    explanation: |
      There is one intercept, <<inputs>> linear terms, <<inputs>> squares and <<pairs>> products of
      two different inputs. In general $d$ inputs and degree $p$ give $\binom{d + p}{p}$.

  - id: log-target-coefficient
    type: choice
    difficulty: medium
    tags: [interpretation]
    prompt: |
      A fitted model is $\ln \hat y = 2 + 0.7 x$. What happens to the prediction $\hat y$ when $x$
      rises by 1?
    options:
      - text: It roughly doubles
        correct: true
      - text: It rises by about 70%
        why: Reading the weight as a percentage uses $e^w \approx 1 + w$, which needs a small weight.
      - text: It rises by about 0.7
        why: That is the change in its logarithm.
      - text: It rises by about 0.7%
        why: That would be the effect of a 1% rise in $x$ if the feature were $\ln x$.
    explanation: Adding to a logarithm multiplies the value, here by $e^{0.7}$, which is close to 2.

  - id: bug-log-target-wrong-inverse
    type: code_bug
    difficulty: easy
    tags: [targets]
    prompt: |
      The sales counts `y` are skewed and include zeros. This should fit a line to their logarithm
      (after adding 1) and undo that transform to set `predicted`, the forecasts for `X_new`, and their sum
      `total_forecast`. Is a line wrong?
    setup: |
      X, X_new = rng.uniform(0, 3, size=(40, 1)), rng.uniform(0, 3, size=(10, 1))
      y = rng.poisson(np.exp(X[:, 0]) - 1)
      original_y = y.copy()
    code: |
      target = np.log1p(y)
      model = LinearRegression()
      model.fit(X, target)
      predicted = np.exp(model.predict(X_new))
      total_forecast = predicted.sum()
    fix: {replace: np.exp(, with: np.expm1(}
    wrong_fixes:
      - {replace: np.exp(model.predict(X_new)), with: np.exp(model.predict(X_new) - 1), why: The 1 must come off after exponentiating.}
      - {replace: np.exp(model.predict(X_new)), with: model.predict(X_new) - 1, why: That leaves the forecasts on the log scale.}
    check: |
      line = np.polyfit(X[:, 0], np.log(1 + original_y), 1)
      expected = np.exp(np.polyval(line, X_new[:, 0])) - 1
      error, total_error = np.abs(predicted - expected).max(), abs(total_forecast - expected.sum())
    claim: error < 1e-6 and total_error < 1e-6
    explanation: |
      `log1p` is $\ln(1 + y)$, so its inverse is `expm1`. With `exp`, every forecast is
      <<buggy.error:.0f>> above the proper inverse, which matters most for small counts.

  - id: bug-regression-on-class-codes
    type: code_bug
    difficulty: medium
    tags: [targets]
    prompt: |
      The `codes` are arbitrary numbers for three ways of commuting (0 bus, 1 car, 2 walk). `classify`
      should fit a linear model and predict the way for each row of `X_new`. Is a line wrong?
    setup: |
      centres = np.array([[-4.0, 0.0], [4.0, 0.0], [0.0, 3.0]])
      ways = np.repeat([0, 1, 2], 150)
      seen, unseen = centres[ways] + rng.normal(size=(2, 450, 2)) + [9, -6]
    code: |
      def classify(X, codes, X_new):
          scaler = StandardScaler().fit(X)
          model = LinearRegression()
          model.fit(scaler.transform(X), codes)
          predicted = model.predict(scaler.transform(X_new))
          return np.rint(predicted).astype(int)
    fix: {replace: LinearRegression(), with: LogisticRegression()}
    wrong_fixes:
      - {replace: LinearRegression(), with: Ridge(alpha=1.0), why: A penalty does not stop the codes being read as quantities.}
      - {replace: LinearRegression(), with: Lasso(alpha=0.1), why: This still treats a car as halfway between a bus and a walk.}
    check: |
      renumbered = np.array([0, 2, 1])[ways]
      accuracy = np.mean(classify(seen, ways, unseen) == ways)
      renumbered_accuracy = np.mean(classify(seen, renumbered, unseen) == renumbered)
      # A batch of one class detects scaling by the statistics of X_new.
      one_class_accuracy = np.mean(np.equal(classify(seen, ways, unseen[ways == 1]), 1))
    claim: accuracy > 0.9 and renumbered_accuracy > 0.9 and one_class_accuracy > 0.9
    settles: false
    explanation: |
      Least squares treats the codes as ordered and evenly spaced, so the result depends on the
      numbering: accuracy is <<buggy.accuracy:.0%>> here, and <<buggy.renumbered_accuracy:.0%>> with
      two codes swapped. A classifier, with one score per class, gets <<fixed.accuracy:.0%>>.

  # Measures of fit

  - id: rss-from-table
    type: numeric
    difficulty: easy
    tags: [metrics]
    draw: &six-rows |
      targets = rng.choice(np.arange(3, 16), size=6, replace=False)
      targets[0] += -targets.sum() % 6  # so that the mean is a whole number
      predictions = targets + rng.choice([-3, -2, -1, 0, 1, 2, 3], size=6)
      table = "| Target | Prediction |\n|---|---|\n" + "\n".join(
          f"| {target} | {prediction} |" for target, prediction in zip(targets, predictions)
      )
    prompt: |
      A regression was trained on six rows, with the fitted values below. Find its residual sum of squares (RSS).

      <<table>>
    solve: &residuals |
      residuals = targets - predictions
      rss = (residuals**2).sum()
    answer: rss
    tolerance: 0.01
    check: |
      result = len(targets) * mean_squared_error(targets, predictions)
    traps:
      - {value: rss / 6, why: That is the mean of the squares; RSS is their sum.}
      - {value: abs(residuals).sum(), why: That adds the absolute residuals without squaring them.}
    explanation: The residuals are <<residuals>>. Square each one before adding, or those of opposite sign cancel.

  - id: mse-from-table
    type: numeric
    difficulty: easy
    tags: [metrics]
    draw: *six-rows
    prompt: |
      A shop compares its daily sales forecasts with what it sold. What is the mean squared error (MSE) over these days?

      <<table>>
    solve: *residuals
    answer: rss / 6
    tolerance: 0.05
    check: |
      result = mean_squared_error(targets, predictions)
    traps:
      - {value: rss / 5, why: 'Test error is a plain average, with no correction for degrees of freedom.'}
      - {value: abs(residuals).mean(), why: That is the mean absolute error.}
    explanation: The residuals are <<residuals>>, and their squares add up to <<rss>>. Divide by the six rows.

  - id: rmse-from-table
    type: numeric
    difficulty: easy
    tags: [metrics]
    draw: *six-rows
    prompt: |
      These held-out journey times are in minutes. How many minutes is the model's root mean squared error (RMSE)?

      <<table>>
    solve: *residuals
    answer: (rss / 6) ** 0.5
    tolerance: 0.05
    check: |
      result = root_mean_squared_error(targets, predictions)
    traps:
      - {value: rss**0.5 / 6, why: Average before taking the root.}
      - {value: abs(residuals).mean(), why: 'That is the mean absolute error, which takes the root of each square separately.'}
    explanation: |
      The squared residuals add up to <<rss>>. Divide by six, and take the root last, which brings the
      error back to the target's units.

  - id: fit-metrics-from-table
    type: numeric
    difficulty: medium
    tags: [metrics]
    draw: *six-rows
    prompt: |
      What is the coefficient of determination $R^2$ of these predictions, as a decimal? The baseline
      is the mean of these six targets.

      <<table>>
    solve: |
      mean = targets.mean()
      rss, tss = ((targets - predictions) ** 2).sum(), ((targets - mean) ** 2).sum()
    answer: 1 - rss / tss
    tolerance: 0.01
    check: |
      result = r2_score(targets, predictions)
    traps:
      - {value: rss / tss, why: That is the share left unexplained.}
      - {value: 1 - rss / (targets**2).sum(), why: 'The total sum of squares is taken about the mean, not about zero.'}
    explanation: |
      The squared residuals add up to <<rss>>. Always predicting the mean, <<mean:.0f>>, would give
      <<tss:.0f>>. $R^2$ is one minus their ratio.

  - id: r-squared-below-zero
    type: true_false
    difficulty: medium
    tags: [metrics]
    prompt: |
      For ordinary least squares with an intercept, $R^2 = 1 - \text{RSS}/\text{TSS}$ can be negative on
      the <<which>> set.
    given: {which: training}
    answer: false
    check: |
      scores = []
      for _ in range(30):
          X, y = np.c_[np.ones(20), rng.normal(size=(20, 4))], rng.normal(size=20)
          fitted = X @ np.linalg.lstsq(X[:10], y[:10])[0]
          rows = {"training": slice(10), "test": slice(10, 20)}[which]
          scores.append(1 - np.mean((y - fitted)[rows] ** 2) / y[rows].var())
      lowest = min(scores)
    claim: lowest < 0
    explanation: |
      Despite its name, $R^2$ is negative whenever a model does worse than predicting the mean. On its
      training set, least squares could have chosen that constant, so it is never worse. On new data
      it can be.
    twin:
      given: {which: test}

  - id: bug-r2-arguments-swapped
    type: code_bug
    difficulty: easy
    tags: [metrics]
    prompt: |
      This should fit ridge regression with `alpha=20` to `X_train` and `y_train`, and set `score` to its
      $R^2$ on the held-out `X_test` and `y_test`. Is a line wrong?
    setup: |
      X_train, X_test = rng.normal(size=(2, 60, 2))
      y_train, y_test = (X.sum(axis=1) + rng.normal(size=60) for X in (X_train, X_test))
    code: |
      model = Ridge(alpha=20.0)
      model.fit(X_train, y_train)
      predicted = model.predict(X_test)
      score = r2_score(predicted, y_test)
      report = f"Held-out R2: {score:.2f}"
    fix: {replace: '(predicted, y_test)', with: '(y_test, predicted)'}
    wrong_fixes:
      - {replace: 'r2_score(predicted, y_test)', with: 'np.corrcoef(y_test, predicted)[0, 1] ** 2', why: Squared correlation forgives a wrong offset or scale in the predictions.}
      - {replace: 'r2_score(predicted, y_test)', with: 'model.score(X_train, y_train)', why: That is the training score.}
    check: |
      residuals = y_test - Ridge(alpha=20.0).fit(X_train, y_train).predict(X_test)
      error = abs(score - (1 - np.mean(residuals**2) / y_test.var()))
    claim: error < 1e-9
    explanation: |
      Unlike mean squared error, $R^2$ is not symmetric: it divides by the variance of its first
      argument, which must be the truth. The code reports <<buggy.score:.2f>> instead of <<fixed.score:.2f>>.
    twin:
      explanation: The model sees only the training rows, and `r2_score` gets the true targets first, as it must.

  # Inference

  - id: overall-significance-f-test
    type: true_false
    difficulty: hard
    tags: [inference]
    prompt: |
      In a least-squares regression with an intercept and <<slopes>>, the overall F-test can be
      significant at the 5% level while no slope's two-sided t-test is.
    given:
      slopes: {text: two slopes, code: '2'}
    answer: true
    check: |
      signal = rng.normal(size=(30, 1))
      X = np.c_[np.ones(30), signal + 0.05 * rng.normal(size=(30, slopes))]  # near copies
      Y = signal + rng.normal(size=(30, 200))  # 200 data sets
      W, rss = np.linalg.lstsq(X, Y)[:2]
      dof = 29 - slopes
      F = (30 * Y.var(axis=0) - rss) / slopes / (rss / dof)
      t = W[1:] / np.sqrt(np.outer(np.diag(np.linalg.inv(X.T @ X))[1:], rss / dof))
      no_t = (2 * stats.t.sf(abs(t), dof) > 0.05).all(axis=0)
      share = np.mean((stats.f.sf(F, slopes, dof) < 0.05) & no_t)
    claim: share > 0
    explanation: |
      Each t-test asks whether a feature adds anything given the other, and two near copies each add
      little. The F-test asks whether they matter together. They disagreed in <<share:.0%>> of the
      simulated data sets.
    twin:
      given:
        slopes: {text: one slope, code: '1'}
      explanation: |
        With one slope $F = t^2$, and the two p-values are equal. It takes two or more slopes for the
        t-tests all to miss an effect that the F-test finds.

  - id: regression-on-dependent-targets
    type: true_false
    difficulty: medium
    tags: [inference, time-series]
    prompt: |
      A time series of 100 steps is a linear trend plus stationary Gaussian AR(1) errors whose lag-one
      correlation is <<rho>>. The usual least-squares 95% interval for the trend's slope covers the
      true slope about 95% of the time.
    given: {rho: 0.8}
    answer: false
    check: |
      time = np.arange(100) - 49.5
      errors = rng.normal(size=(100, 2000))
      for step in range(1, 100):
          errors[step] = rho * errors[step - 1] + np.sqrt(1 - rho**2) * errors[step]
      Y = 0.3 * time[:, None] + errors
      slope = time @ Y / (time @ time)
      rss = ((Y - Y.mean(axis=0) - np.outer(time, slope)) ** 2).sum(axis=0)
      half_width = stats.t.ppf(0.975, 98) * np.sqrt(rss / 98 / (time @ time))
      coverage = np.mean(abs(slope - 0.3) < half_width)
    claim: abs(coverage - 0.95) < 0.03
    explanation: |
      The slope is still unbiased, but its usual standard error assumes uncorrelated errors. Runs of
      similar errors look like trend, so the interval is too narrow: it covered <<coverage:.0%>> of the time.
    twin:
      given: {rho: 0}
      explanation: |
        What must be independent is the errors, not the trending targets. Uncorrelated Gaussian errors
        are independent, and coverage was <<coverage:.0%>>. Autocorrelated errors would spoil it.

  - id: variance-inflation-two-features
    type: numeric
    difficulty: medium
    tags: [inference, collinearity]
    draw: |
      r = rng.choice([0.5, 0.6, 0.7, 0.75, 0.8, 0.9, 0.95, -0.5, -0.6, -0.8, -0.9])
    prompt: |
      Least squares fits an intercept and two standardised features whose sample correlation is <<r>>.
      The variance of each slope is how many times what it would be with uncorrelated features, at the
      same sample size and noise variance?
    solve: |
      unshared = 1 - r**2
    answer: 1 / unshared
    tolerance: 0.05
    check: |
      def slope_variance(correlation):
          first, other = np.array([1, 1, -1, -1]), np.array([1, -1, 1, -1])
          second = np.cos(np.arccos(correlation)) * first + np.sin(np.arccos(correlation)) * other
          return np.sum(np.linalg.pinv(np.c_[np.ones(4), first, second])[1] ** 2)

      result = slope_variance(r) / slope_variance(0)
    traps:
      - {value: unshared**-0.5, why: That is the factor for the standard error.}
      - {value: 1 / (1 - abs(r)), why: The correlation must be squared.}
    explanation: |
      A slope is estimated from the part of its feature that the other does not explain, a share
      $1 - r^2 = <<unshared:.4f>>$ of its variance. The variance inflation factor is the reciprocal.

  - id: funnel-in-residual-plot
    type: choice
    difficulty: medium
    tags: [diagnostics]
    prompt: |
      A linear model has the correct mean function and independent errors, but the errors' spread
      grows with the fitted value. Which result of ordinary least squares is no longer valid?
    options:
      - text: The usual standard errors are right
        correct: true
      - text: The estimated weights are unbiased
        why: Unbiasedness needs errors of mean zero given the inputs, whatever their spread.
      - text: The residuals are orthogonal to the features
        why: That follows from the normal equations, for any data.
      - text: The fit minimises the training squared error
        why: That is the definition of least squares.
    explanation: |
      The formula $\sigma^2 (X^\top X)^{-1}$ assumes one variance for all rows. The estimates stay
      centred on the truth; use robust (sandwich) standard errors, or weight the rows.

  - id: bug-noise-variance-degrees-of-freedom
    type: code_bug
    difficulty: medium
    tags: [inference]
    prompt: |
      The design `X` has full column rank and includes a column of ones. This should set `std_errors`
      to the usual least-squares standard errors for the targets `y`. Is a line wrong?
    setup: |
      row_count, column_count = rng.integers(13, 18), rng.integers(4, 7)
      X = np.c_[np.ones(row_count), rng.normal(size=(row_count, column_count - 1))]
      y = X.sum(axis=1) + rng.normal(0, 3, size=row_count)
    code: |
      n, p = X.shape
      w = np.linalg.lstsq(X, y)[0]
      residuals = y - X @ w
      noise_var = residuals @ residuals / (n - 1)
      covariance = noise_var * np.linalg.inv(X.T @ X)
      std_errors = np.sqrt(np.diag(covariance))
    fix: {replace: (n - 1), with: (n - p)}
    wrong_fixes:
      - {replace: (n - 1), with: (n - p - 1), why: 'The column of ones is already counted in `p`.'}
      - {replace: (n - 1), with: n, why: 'That is the maximum-likelihood estimate, which is biased lower still.'}
    check: |
      _, covariance_by_scipy = optimize.curve_fit(
          lambda X, *w: X @ w, X, y, np.ones(column_count), jac=lambda X, *w: X
      )
      ratios = std_errors / np.sqrt(np.diag(covariance_by_scipy))
      ratio, error = np.mean(ratios), np.abs(ratios - 1).max()
    claim: error < 1e-4
    explanation: |
      Each fitted weight absorbs one degree of freedom of the noise; $n - 1$ is right only for a mean.
      Here the standard errors came out at <<buggy.ratio:.0%>> of their proper size.
    twin:
      explanation: The residuals have $n - p$ degrees of freedom, since `p` already counts the intercept.

  - id: bug-prediction-interval-omits-noise
    type: code_bug
    difficulty: hard
    tags: [inference]
    prompt: |
      A linear model with i.i.d. Gaussian noise holds for the design `X` (ones included) and targets `y`.
      `low` and `high` should bound a 95% interval for one new observation at the row `x`. Is a line wrong?
    setup: |
      row_count, column_count = rng.integers(25, 35), rng.integers(3, 6)
      X = np.c_[np.ones(row_count), rng.normal(size=(row_count, column_count - 1))]
      x = np.r_[1, rng.uniform(0.3, 0.8, size=column_count - 1)]
      y = X @ rng.uniform(1, 3, size=column_count) + rng.normal(0, 2, size=row_count)
    code: |
      n, p = X.shape
      w = np.linalg.lstsq(X, y)[0]
      noise_var = np.sum((y - X @ w) ** 2) / (n - p)
      leverage = x @ np.linalg.solve(X.T @ X, x)
      variance = noise_var * leverage
      half = stats.t.ppf(0.975, n - p) * np.sqrt(variance)
      low, high = x @ w - half, x @ w + half
    fix: {replace: noise_var * leverage, with: noise_var * (1 + leverage)}
    other_fixes:
      - {replace: leverage = x, with: leverage = 1 + x}
      - {replace: np.sqrt(variance), with: np.sqrt(variance + noise_var)}
    wrong_fixes:
      - {replace: noise_var * leverage, with: noise_var * (1 - leverage), why: That is the variance of a training residual.}
      - {replace: noise_var * leverage, with: noise_var * leverage * n, why: 'The new noise adds to the variance of the fit, and does not scale it.'}
    check: |
      # A value is on the interval's edge when a dummy for its row has a p-value of 0.05.
      def compute_p_value(observed):
          design = np.c_[np.vstack([X, x]), np.arange(row_count + 1) == row_count]
          weights, rss = np.linalg.lstsq(design, np.append(y, observed))[:2]
          degrees_of_freedom = row_count - column_count
          error = np.sqrt(rss[0] / degrees_of_freedom * np.linalg.inv(design.T @ design)[-1, -1])
          return 2 * stats.t.sf(abs(weights[-1]) / error, degrees_of_freedom)

      levels = 1 - np.array([compute_p_value(low), compute_p_value(high)])
      level = levels.mean()
    claim: low < high and abs(levels - 0.95).max() < 1e-6
    explanation: |
      The code gives a confidence interval for the mean at `x`. A new observation also carries its own
      noise, and as a prediction interval this one has a level of only <<buggy.level:.0%>>.
    twin:
      explanation: The variance holds both the new observation's noise (the 1) and the uncertainty of the fit (the leverage).

  # Ridge

  - id: ridge-on-singular-design
    type: true_false
    difficulty: medium
    tags: [ridge]
    prompt: |
      With $\Phi = <<Phi>>$ and $\lambda = <<lam>>$, the loss $\|y - \Phi w\|^2 + \lambda \|w\|^2$ has
      exactly one minimiser for every $y$.
    given: {Phi: [[1, 2], [2, 4], [3, 6]], lam: 0.01}
    answer: true
    check: |
      half_hessian = np.transpose(Phi) @ Phi + lam * np.eye(2)
      flat_directions = 2 - np.linalg.matrix_rank(half_hessian)
    claim: flat_directions == 0
    settles: true
    explanation: |
      The columns are proportional, so without a penalty a whole line of weights ties. Any
      $\lambda > 0$ makes the loss strictly convex, with one minimiser, which is not one of the
      least-squares solutions unless $\Phi^\top y = 0$.
    twin:
      given: {lam: 0}

  - id: ridge-eigenvalues-at-least-lambda
    type: true_false
    difficulty: medium
    tags: [ridge]
    prompt: For every real matrix $\Phi$ and $\lambda > 0$, each eigenvalue of $\Phi^\top \Phi + \lambda I$ is <<relation>> $\lambda$.
    given:
      relation: {text: strictly greater than, code: 'lambda gap: gap > 1e-9'}
    answer: false
    check: |
      gaps = []
      for shape in [(8, 3), (4, 4), (3, 8)]:
          Phi, lam = rng.normal(size=shape), rng.uniform(0.1, 5)
          gaps.extend(np.linalg.eigvalsh(Phi.T @ Phi + lam * np.eye(shape[1])) - lam)
      exceptions = sum(not relation(gap) for gap in gaps)
    claim: exceptions == 0
    explanation: |
      For a unit eigenvector $v$ the eigenvalue is $\|\Phi v\|^2 + \lambda$. That is never below
      $\lambda$, which is why ridge's matrix is invertible. It equals $\lambda$ when $\Phi v = 0$, as
      happens with dependent columns.
    twin:
      given:
        relation: {text: at least, code: 'lambda gap: gap > -1e-9'}

  - id: regularising-can-lower-test-error
    type: true_false
    difficulty: easy
    tags: [ridge, overfitting]
    prompt: |
      The truth is linear in the features, and the targets are noisy. Ridge regression can have a lower
      <<which>> mean squared error than ordinary least squares on the same features.
    given: {which: test}
    answer: true
    check: |
      X = rng.normal(size=(215, 10))
      Y = X @ np.full((10, 1), 0.3) + rng.normal(size=(215, 50))  # 50 draws of the noise
      penalty, training, test = [0, 1, 2, 4, 8, 16, 32], [], []
      for lam in penalty:
          W = np.linalg.solve(X[:15].T @ X[:15] + lam * np.eye(10), X[:15].T @ Y[:15])
          squared = (X @ W - Y) ** 2
          training.append(squared[:15].mean())
          test.append(squared[15:].mean())
      unpenalised, *penalised = {"training": training, "test": test}[which]
    claim: min(penalised) < unpenalised
    plot: {x: penalty, y: [training, test]}
    explanation: |
      Least squares has the lowest training error by definition, partly by fitting noise. A penalty
      adds bias and removes variance, and that trade can lower test error even when the model is correct.
    twin:
      given: {which: training}

  - id: ridge-shrinkage-factor
    type: numeric
    difficulty: medium
    tags: [ridge]
    draw: |
      s, lam = rng.integers(2, 7), rng.choice([1, 2, 3, 5, 6, 8, 12, 20])
    prompt: |
      Ridge minimises $\|y - Xw\|^2 + <<lam>> \|w\|^2$. The design $X$ has full column rank, and one
      singular value is <<s>>. Along the matching right singular vector, the ridge weights are what
      fraction of the least-squares weights?
    solve: |
      curvature = s**2
    answer: curvature / (curvature + lam)
    tolerance: 0.006
    check: |
      U, V = np.linalg.qr(rng.normal(size=(6, 2)))[0], np.linalg.qr(rng.normal(size=(2, 2)))[0]
      X, y = U @ np.diag([s, 9]) @ V.T, rng.normal(size=6)
      ridge = Ridge(alpha=lam, fit_intercept=False).fit(X, y).coef_
      result = (ridge @ V[:, 0]) / (np.linalg.lstsq(X, y)[0] @ V[:, 0])
    traps:
      - {value: s / (s + lam), why: 'The penalty is added to the eigenvalues of $X^\top X$, the squared singular values.'}
      - {value: lam / (curvature + lam), why: That is the fraction removed.}
    explanation: |
      The factor is $s^2 / (s^2 + \lambda)$, with $s^2 = <<curvature>>$. Weak directions shrink most,
      which cuts variance but hurts if the true weights lie along them.

  - id: rescaled-feature-and-penalties
    type: choice
    multiple: true
    difficulty: medium
    tags: [ridge, lasso, scaling]
    prompt: |
      One feature is converted from metres to kilometres, and each model is refitted with the same
      settings. Whose predictions are sure to stay the same? The design has full column rank.
    options:
      - text: Ordinary least squares on the raw features
        correct: true
        given: {model: {code: LinearRegression()}, standardise: false}
        why: The weight grows by the factor that the feature shrank by.
      - text: Ridge on the raw features
        given: {model: {code: Ridge(alpha=1.0)}, standardise: false}
        why: The same effect now needs a far larger weight, which the penalty resists.
      - text: The lasso on the raw features
        given: {model: {code: Lasso(alpha=0.1)}, standardise: false}
        why: The weight needed becomes so costly that the feature may be dropped.
      - text: Ridge on standardised features
        correct: true
        given: {model: {code: Ridge(alpha=1.0)}, standardise: true}
        why: Standardising removes the unit before the penalty sees it.
    check: |
      metres = rng.normal(size=(30, 2))
      y = metres @ [3, 1] + rng.normal(size=30)
      fits = []
      for X in (metres, metres / [1000, 1]):
          X = (X - X.mean(axis=0)) / X.std(axis=0) if standardise else X
          fits.append(model.fit(X, y).predict(X))
      change = np.abs(fits[0] - fits[1]).max()
    claim: change < 1e-6
    explanation: A penalty charges for the size of a weight, and that size depends on the feature's unit.

  - id: ridge-splits-duplicate-feature
    type: choice
    difficulty: hard
    tags: [ridge, collinearity]
    prompt: |
      Ridge with $\lambda > 0$ gives its only feature the weight $w > 0$. An exact copy of the feature
      is added, and the model is refitted with the same $\lambda$. What are the two weights?
    options:
      - text: Equal, with a sum above $w$
        correct: true
        given: {holds: {code: 'lambda a, b, w: np.isclose(a, b) and a + b > w + 1e-9'}}
      - text: Equal, with a sum of exactly $w$
        given: {holds: {code: 'lambda a, b, w: np.isclose(a, b) and np.isclose(a + b, w)'}}
        why: Sharing halves the penalty on the total, so the total grows.
      - text: Equal, with a sum below $w$
        given: {holds: {code: 'lambda a, b, w: np.isclose(a, b) and a + b < w - 1e-9'}}
        why: Two penalised weights sound like more shrinkage, but two halves squared cost less than one whole.
      - text: One is $w$ and the other is zero
        given: {holds: {code: 'lambda a, b, w: np.allclose(sorted([a, b]), [0, w])'}}
        why: The lasso may put all its weight on one copy, but a squared penalty is lower when the weight is shared.
    check: |
      x = rng.normal(size=(20, 1))
      y = 3 * x[:, 0] + rng.normal(size=20)
      (alone,) = Ridge(alpha=10).fit(x, y).coef_
      first, second = Ridge(alpha=10).fit(np.c_[x, x], y).coef_
    claim: holds(first, second, alone)
    explanation: |
      For a given total $t$, the penalty is least at an even split, where it is $\lambda t^2 / 2$. So
      copying a feature halves its effective penalty.

  - id: bug-ridge-sign
    type: code_bug
    difficulty: easy
    tags: [ridge]
    prompt: |
      `ridge` should return the $w$ that minimises $\|y - Xw\|^2 + \lambda \|w\|^2$, with `lam` as
      $\lambda$ and no intercept. Is a line wrong?
    code: |
      def ridge(X, y, lam):
          n, d = X.shape
          gram = X.T @ X
          moments = X.T @ y
          system = gram - lam * np.eye(d)
          return np.linalg.solve(system, moments)
    fix: {replace: gram - lam, with: gram + lam}
    wrong_fixes:
      - {replace: gram - lam * np.eye(d), with: gram + lam, why: 'That adds $\lambda$ to every entry, not just the diagonal.'}
      - {replace: gram - lam, with: gram + n * lam, why: 'That is the solution for the mean squared error, and this loss is a sum.'}
    check: |
      def measure_error(row_count, column_count):
          X, y = rng.normal(size=(row_count, column_count)), rng.normal(size=row_count)
          lam = rng.uniform(2, 8)
          expected = Ridge(alpha=lam, fit_intercept=False).fit(X, y).coef_
          return np.abs(ridge(X, y, lam) - expected).max()

      error = np.max([measure_error(20, 3), measure_error(4, 5)])
    claim: error < 1e-8
    explanation: |
      A zero gradient gives $(X^\top X + \lambda I) w = X^\top y$. Subtracting rewards large weights.
      It goes unnoticed while $\lambda$ is far below the smallest eigenvalue of $X^\top X$, and blows up near it.
    twin:
      explanation: A zero gradient gives $(X^\top X + \lambda I) w = X^\top y$, and the code solves that system.

  - id: bug-ridge-penalises-intercept
    type: code_bug
    difficulty: medium
    tags: [ridge]
    prompt: |
      This should fit ridge regression to the features `X` and targets `y`, with summed squared error and
      strength `lam`. The intercept should be `w[0]`, and unpenalised. Is a line wrong?
    setup: |
      row_count, feature_count = rng.integers(17, 25), rng.integers(2, 6)
      X, lam = rng.normal(size=(row_count, feature_count)), rng.uniform(8, 12)
      y = 100 + X @ rng.uniform(1, 3, size=feature_count) + rng.normal(size=row_count)
      original_X, original_y = X.copy(), y.copy()
    code: |
      n, d = X.shape
      design = np.column_stack([np.ones(n), X])
      penalty = np.diag(np.full(d + 1, lam))
      system = design.T @ design + penalty
      w = np.linalg.solve(system, design.T @ y)
    fix: {replace: 'np.full(d + 1, lam)', with: '[0] + [lam] * d'}
    other_fixes:
      - replace: system = design.T
        with: |-
          penalty[0, 0] = 0
          system = design.T
    wrong_fixes:
      - {replace: 'np.full(d + 1, lam)', with: '[lam] * d + [0]', why: 'That frees the last slope, and the intercept comes first.'}
      - {replace: 'np.full(d + 1, lam)', with: '[1] + [lam] * d', why: 'The entries are added, so no penalty is 0, not 1.'}
    check: |
      reference = Ridge(alpha=lam).fit(original_X, original_y)
      intercept = w[0]
      error = np.abs(w - np.r_[reference.intercept_, reference.coef_]).max()
    claim: error < 1e-8
    explanation: |
      The first diagonal entry penalises the intercept, so the fit depends on where the target's zero
      happens to be. The intercept is dragged from <<fixed.intercept:.0f>> to <<buggy.intercept:.0f>>.
    twin:
      explanation: The column of ones comes first, and the zero at the head of the diagonal leaves its weight free.

  - id: bug-coefficients-back-to-raw-units
    type: code_bug
    difficulty: medium
    tags: [ridge, scaling]
    prompt: |
      This fits ridge, with `alpha=1`, to a standardised copy of `X` and the targets `y`. It should then set
      `slopes` and `intercept` so that `X @ slopes + intercept` gives the same predictions. Is a line wrong?
    setup: |
      X = rng.normal([50, 3], [10, 0.5], size=(30, 2))
      y = X @ [0.2, 4] + rng.normal(size=30)
    code: |
      mean, std = X.mean(axis=0), X.std(axis=0)
      Z = (X - mean) / std
      model = Ridge(alpha=1.0).fit(Z, y)
      slopes = model.coef_ * std
      intercept = model.intercept_ - slopes @ mean
    fix: {replace: coef_ * std, with: coef_ / std}
    wrong_fixes:
      - {replace: coef_ * std, with: coef_ * std + mean, why: 'That undoes the scaling of a feature, not of a weight.'}
      - {replace: coef_ * std, with: coef_ / std**2, why: 'The features were divided by the standard deviation, not the variance.'}
    equivalent:
      - replace: X.mean(axis=0)
        with: X.sum(axis=0)
        why: The unpenalised intercept absorbs any shift, so `slopes` and `intercept` do not change.
    check: |
      standardised = stats.zscore(X)
      expected = Ridge(alpha=1.0).fit(standardised, y).predict(standardised)
      error = np.abs(X @ slopes + intercept - expected).max()
    claim: error < 1e-8
    explanation: |
      The model computes $w (x - \mu) / \sigma$, so the slope per raw unit is $w / \sigma$. Multiplying
      by $\sigma$ is how a feature is restored; its weight goes the other way.

  # The lasso

  - id: lasso-has-no-ridge-formula
    type: true_false
    difficulty: easy
    tags: [lasso, ridge]
    prompt: |
      For any $X$, $y$ and $\lambda > 0$, the weights $(X^\top X + \lambda I)^{-1} X^\top y$ minimise
      $\|y - Xw\|^2 + \lambda <<penalty>>$.
    given:
      penalty: {text: '\sum_j |w_j|', code: 'lambda w: np.abs(w).sum()'}
    answer: false
    check: |
      X, lam = rng.normal(size=(10, 2)), 8
      y = X @ [4, -3] + rng.normal(size=10)

      def loss(w):
          return np.sum((y - X @ w) ** 2) + lam * penalty(w)

      formula = np.linalg.solve(X.T @ X + lam * np.eye(2), X.T @ y)
      improvement = loss(formula) - optimize.minimize(loss, formula, method="Nelder-Mead").fun
    claim: improvement < 1e-6
    explanation: |
      The formula is ridge's: a squared penalty has a linear gradient, so one linear system gives the
      optimum. The lasso's absolute values do not, and a general design needs an iterative method such
      as coordinate descent.
    twin:
      given:
        penalty: {text: '\sum_j w_j^2', code: 'lambda w: w @ w'}

  - id: clipping-is-not-lasso
    type: true_false
    difficulty: medium
    tags: [lasso]
    prompt: |
      $X$ has orthonormal columns, and the least-squares weights are <<weights>>. The minimiser of
      $\frac{1}{2} \|y - Xw\|^2 + \|w\|_1$ comes from <<rule>>.
    given:
      weights: [3, -0.5, 1.5]
      rule: {text: 'capping each weight at a magnitude of 1, and keeping its sign', code: 'lambda w: np.clip(w, -1, 1)'}
    answer: false
    check: |
      X = np.linalg.qr(rng.normal(size=(8, 3)))[0]
      # scikit-learn divides the squared error by the number of rows.
      lasso = Lasso(alpha=1 / 8, fit_intercept=False).fit(X, X @ weights).coef_.round(6) + 0.0
      proposed = rule(np.array(weights))
    claim: np.allclose(lasso, proposed)
    settles: true
    explanation: |
      With orthonormal columns the lasso soft-thresholds, giving <<lasso:.1f>>: small weights become zero
      and large ones lose a fixed amount. A cap would do the opposite, and leave the small weights untouched.
    twin:
      given:
        rule: {text: 'moving each weight towards zero by 1, and stopping at zero', code: 'lambda w: np.sign(w) * np.maximum(abs(w) - 1, 0)'}

  - id: bug-lasso-importance-unscaled
    type: code_bug
    difficulty: medium
    tags: [lasso, scaling]
    prompt: |
      The columns of `X` are independent features in very different units. This should fit a lasso whose
      penalty does not depend on those units, and set `ranking` to order the features by how much a typical
      change in each moves the target `y`, largest first. Is a line wrong?
    setup: |
      standard = rng.normal(size=(80, 3))
      shuffle = rng.permutation(3)
      effects, units = np.array([9, -3, 1])[shuffle], np.array([0.001, 1000, 1])[shuffle]
      X, y = standard * units, standard @ effects + rng.normal(0, 0.3, size=80)
    code: |
      features = StandardScaler(with_std=False).fit_transform(X)
      model = Lasso(alpha=0.05)
      model.fit(features, y)
      importance = np.abs(model.coef_)
      ranking = np.argsort(-importance)
    fix: {replace: StandardScaler(with_std=False), with: StandardScaler()}
    wrong_fixes:
      - {replace: StandardScaler(with_std=False), with: Normalizer(), why: 'That rescales each row, and the columns keep their unequal units.'}
      - {replace: StandardScaler(with_std=False), with: 'StandardScaler(with_mean=False, with_std=False)', why: 'Centring was harmless, and the units are still unequal.'}
    check: |
      ranked_effects = np.abs(effects)[ranking].tolist()
    claim: ranked_effects == [9, 3, 1]
    explanation: |
      A weight is an effect per unit. A feature with large values gets a small weight however much it
      matters, and one with tiny values needs so large a weight that the lasso may drop it. With centring
      alone, the true effects are ranked <<buggy.ranked_effects>>; standardised, <<fixed.ranked_effects>>.
