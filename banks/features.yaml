course: ml
topic: features
title: Features and dimensionality reduction
setup: |
  from functools import partial

  from sklearn import preprocessing
  from sklearn.decomposition import PCA
  from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
  from sklearn.pipeline import make_pipeline

  from mlquiz.lab.subsets import backward_elimination, best_subset, forward_selection, training_rss

questions:
  # Selection

  - id: backward-selection-cost
    type: true_false
    difficulty: easy
    tags: [selection]
    prompt: |
      To find a subset of every size from $d$ features, <<search>> scores a number of candidate subsets
      that grows at most quadratically in $d$.
    given:
      search:
        text: greedy backward elimination
        code: 'lambda loss, d: backward_elimination(loss, d, 1)'
    answer: true
    check: |
      def subsets_scored(d):
          scored = set()

          def loss(subset):
              scored.add(subset)
              return sum(subset)

          search(loss, d)
          return len(scored)

      features = [2, 4, 6, 8, 10]
      subsets = [subsets_scored(d) for d in features]
      d_squared = [d**2 for d in features]
    claim: all(np.array(subsets) <= d_squared)
    plot: {x: features, y: [subsets, d_squared]}
    explanation: |
      It tries $d$ removals, then $d - 1$, and so on, never revisiting a choice: about $d^2/2$ in all.
      Only exhaustive search pays for all $2^d$ subsets.
    twin:
      given:
        search:
          text: exhaustive best-subset search
          code: 'lambda loss, d: [best_subset(loss, d, size) for size in range(1, d + 1)]'
      explanation: |
        Each feature is in or out, so there are $2^d - 1$ non-empty subsets to score. It is the greedy
        searches, forward and backward, that get by with about $d^2/2$.

  - id: forward-selection-is-greedy
    type: true_false
    difficulty: medium
    tags: [selection]
    prompt: |
      Forward selection adds, at each step, the feature that most lowers the training error of least
      squares. When it has chosen <<size>> of 4 features, no other subset of that size ever has a lower
      training error.
    given: {size: 2}
    answer: false
    check: |
      # The target is the sum of two features, and a third is a noisy copy of that sum.
      a, b, noise, unrelated = rng.normal(size=(4, 100))
      y = a + b
      loss = partial(training_rss, np.column_stack([a, b, y + 0.3 * noise, unrelated]), y)
      excess = round(loss(forward_selection(loss, 4, size)) - loss(best_subset(loss, 4, size)), 6)
    claim: excess == 0
    explanation: |
      The best pair need not contain the best single feature, and forward selection never takes a
      choice back. In the experiment it starts with a noisy copy of the target, and so misses two
      features that fit it exactly.
    twin:
      given: {size: 1}
      explanation: |
        The first step tries every single feature, so it is an exhaustive search of that size. Greed
        starts to cost only from the second step, when the first choice cannot be undone.

  - id: forward-selection-fit-count
    type: numeric
    difficulty: easy
    tags: [selection]
    draw: |
      columns, kept, folds = int(rng.integers(8, 21)), int(rng.integers(3, 6)), int(rng.choice([3, 5, 10]))
    prompt: |
      Forward selection picks <<kept>> of <<columns>> features, scoring every candidate subset by
      <<folds>>-fold cross-validation. Not counting the empty model or a final refit, how many models
      does it fit?
    solve: |
      per_step = list(range(columns, columns - kept, -1))
    answer: folds * sum(per_step)
    tolerance: 0
    check: |
      fits = []

      def cross_validated_loss(subset):
          fits.extend((subset, fold) for fold in range(folds))
          return sum(subset)

      forward_selection(cross_validated_loss, columns, kept)
      result = len(fits)
    traps:
      - {value: folds * kept * columns, why: A feature that has been chosen is not tried again.}
      - {value: sum(per_step), why: Each candidate is fitted once per fold.}
    explanation: |
      The steps try <<per_step>> candidates, one fewer each time, and every candidate costs <<folds>>
      fits.

  - id: wrappers-need-validation
    type: true_false
    difficulty: medium
    tags: [selection]
    prompt: |
      Dropping a feature from unpenalised least squares and refitting can strictly lower its <<which>>
      mean squared error.
    given:
      which: {text: held-out, code: 'slice(20, None)'}
    answer: true
    check: |
      X = rng.normal(size=(220, 12))
      y = X[:, 0] + rng.normal(size=220)

      def error(columns):
          weights = np.linalg.lstsq(columns[:20], y[:20])[0]
          return ((columns @ weights - y)[which] ** 2).mean()

      best_gain = max(error(X) - error(np.delete(X, j, axis=1)) for j in range(12))
    claim: best_gain > 1e-9
    explanation: |
      The larger model could always give that feature zero weight, so training error never favours
      dropping it. A weight fitted to noise does hurt on new data, which is why wrapper methods compare
      subsets by held-out error or add a complexity penalty.
    twin:
      given:
        which: {text: training, code: 'slice(0, 20)'}

  - id: filters-for-costly-models
    type: true_false
    difficulty: easy
    tags: [selection]
    prompt: |
      When the final model is very expensive to train, wrapper methods of feature selection tend to be
      cheaper than filter methods.
    answer: false
    explanation: |
      A filter ranks features by a statistic such as correlation, without training the final model. A
      wrapper retrains that model for every subset that it tries, and buys sensitivity to interactions
      at that price.
    twin:
      prompt: |
        When the final model is very expensive to train, filter methods of feature selection tend to be
        cheaper than wrapper methods.

  - id: univariate-filter-misses-xor
    type: true_false
    difficulty: medium
    tags: [selection]
    prompt: |
      Two features are independent fair bits, and the label is their <<gate>>. Each feature, taken alone,
      has zero mutual information with the label.
    given:
      gate: {text: exclusive or (XOR), code: np.logical_xor}
    answer: true
    check: |
      from sklearn.metrics import mutual_info_score

      first, second = np.array([0, 0, 1, 1]), np.array([0, 1, 0, 1])
      label = gate(first, second)
      bits = round(max(mutual_info_score(x, label) for x in (first, second)) / np.log(2), 9)
    claim: bits == 0
    settles: true
    explanation: |
      Whatever one bit is, the label is still a fair coin, though the pair determines it. A filter that
      scores features one at a time discards both, even with a nonlinear score such as mutual
      information.
    twin:
      given:
        gate: {text: conjunction (AND), code: np.logical_and}
      explanation: |
        Seeing a 0 settles the label, so each feature alone carries <<bits:.2f>> bits. Needing both
        features for a perfect prediction does not make each useless alone; that takes something like XOR.

  # Scaling

  - id: standardise-new-point
    type: numeric
    difficulty: easy
    tags: [scaling]
    draw: |
      deviations = [[-3, -1, 1, 3], [-4, -1, 2, 3], [-2, -2, 0, 4], [-5, 1, 1, 3]][rng.integers(4)]
      training = (rng.permutation(deviations) + rng.integers(6, 15)).tolist()
      new = max(training) + int(rng.integers(1, 6))
    prompt: |
      scikit-learn's `StandardScaler`, whose variance divides by $n$, is fitted to the training values
      <<training>>. To what does it transform the test value <<new>>?
    solve: |
      mean = sum(training) / 4
      variance = sum((x - mean) ** 2 for x in training) / 4
      with_test = np.array([*training, new])
      leaky = (new - with_test.mean()) / with_test.std()
    answer: (new - mean) / variance**0.5
    tolerance: 0.05
    check: |
      result = preprocessing.StandardScaler().fit(np.c_[training]).transform([[new]])[0, 0]
    traps:
      - {value: (new - mean) / variance, why: 'Divide by the standard deviation, not the variance.'}
      - {value: leaky, why: The test value must not enter the mean and variance.}
    explanation: |
      The training mean is <<mean:.0f>> and the variance <<variance:.1f>>. Test values are transformed
      with those same numbers, so they need not have mean zero or fall in any range.

  - id: standardising-keeps-skew
    type: true_false
    difficulty: easy
    tags: [scaling]
    prompt: |
      A feature is log-normal, with a long right tail. <<step>> makes its distribution roughly symmetric.
    given:
      step: {text: Standardising it to zero mean and unit variance, code: preprocessing.scale}
    answer: false
    check: |
      from scipy.stats import skew

      x = np.exp(rng.normal(size=2000))
      before, after = skew(x), skew(step(x))
    claim: abs(after) < 0.3
    explanation: |
      Shifting and rescaling keep a distribution's shape: the skewness is <<before:.1f>> before and
      <<after:.1f>> after. Standardised does not mean normal; changing the shape takes a nonlinear map.
    twin:
      given:
        step: {text: Taking its logarithm, code: np.log}
      explanation: |
        The log of a log-normal variable is normal, so the skewness falls from <<before:.1f>> to about
        zero. Standardising alone would leave it unchanged.

  - id: which-models-ignore-standardising
    type: choice
    multiple: true
    difficulty: medium
    tags: [scaling]
    prompt: |
      Features on very different scales are standardised, and a model with an intercept is refitted with
      the same settings. The design has full rank. Which models make the same predictions as before?
    options:
      - text: Ordinary least squares
        correct: true
        given: {model: {code: LinearRegression()}}
        why: The weights and intercept absorb any shift and rescaling.
      - text: Least squares on all the principal components
        correct: true
        given: {model: {code: 'make_pipeline(PCA(), LinearRegression())'}}
        why: The components change, but together they span the same space.
      - text: Ridge regression
        given: {model: {code: Ridge(alpha=10)}}
        why: The penalty falls hardest on features with a small spread, which need large weights.
      - text: Least squares on the first principal component
        given: {model: {code: 'make_pipeline(PCA(1), LinearRegression())'}}
        why: Before scaling, that component is almost just the feature with the largest spread.
    check: |
      X = rng.normal(size=(60, 3)) * [0.1, 1, 50] + 5
      y = X @ [10, 1, 0.02] + rng.normal(size=60)
      standard = preprocessing.scale(X)
      raw_predictions = model.fit(X, y).predict(X)
      change = round(abs(model.fit(standard, y).predict(standard) - raw_predictions).max(), 5)
    claim: change == 0
    explanation: |
      Scale matters as soon as a method compares sizes across features, by a penalty, a distance or a
      variance. A plain projection onto the span of the features does none of these.

  - id: bug-test-batch-sets-own-scale
    type: code_bug
    difficulty: easy
    tags: [scaling]
    prompt: |
      `X_train` and `y_train` are training data. `predict` should classify a batch of new rows by logistic
      regression on standardised features, giving each row the same answer whatever else is in its batch.
      Is a line wrong?
    setup: |
      from sklearn.preprocessing import StandardScaler

      X = rng.normal(size=(300, 2)) * [10, 1] + [50, 0]
      y = (X[:, 0] > 50).astype(int)
      X_train, y_train, positives = X[:100], y[:100], X[100:][y[100:] == 1]
    code: |
      scaler = StandardScaler()
      model = LogisticRegression()
      model.fit(scaler.fit_transform(X_train), y_train)

      def predict(batch):
          scaled = scaler.fit_transform(batch)
          return model.predict(scaled)
    fix: {replace: scaler.fit_transform(batch), with: scaler.transform(batch)}
    wrong_fixes:
      - replace: scaler.fit_transform(batch)
        with: StandardScaler().fit_transform(batch)
        why: A new scaler still takes its mean and variance from the batch.
      - replace: scaler.fit_transform(batch)
        with: batch
        why: The weights were learnt in standardised units.
    check: |
      reference = make_pipeline(StandardScaler(), LogisticRegression()).fit(X[:100], y[:100])
      batches = [positives, X[100:], positives[:1]]
      agrees = all(np.array_equal(predict(rows.copy()), reference.predict(rows)) for rows in batches)
      recall = np.mean(predict(positives))
    claim: agrees
    explanation: |
      Refitting the scaler centres every batch on itself, which erases just the shift that the model
      should see. On a batch of positives only, this code flags <<buggy.recall:.0%>> of them; with the
      training statistics it flags <<fixed.recall:.0%>>.
    twin:
      explanation: |
        Nothing is wrong. The scaler learns its statistics once, from the training data, and new rows
        are only transformed.

  # Encoding

  - id: one-hot-with-intercept-is-singular
    type: true_false
    difficulty: medium
    tags: [encoding]
    prompt: |
      A design matrix holds a column of ones and <<encoding>> of a category whose four levels all occur.
      Its columns are linearly independent.
    given:
      encoding:
        text: three of the four one-hot columns
        code: preprocessing.OneHotEncoder(drop="first", sparse_output=False)
    answer: true
    check: |
      levels = np.arange(12)[:, None] % 4
      design = np.column_stack([np.ones(12), encoding.fit_transform(levels)])
      columns, rank = design.shape[1], np.linalg.matrix_rank(design)
    claim: rank == columns
    settles: true
    explanation: |
      All four one-hot columns add up to the column of ones, so with an intercept one of them is
      redundant (the dummy variable trap). Dropping it loses nothing, since the intercept stands for
      that level. This design has <<columns>> columns and rank <<rank>>.
    twin:
      given:
        encoding:
          text: all four one-hot columns
          code: preprocessing.OneHotEncoder(sparse_output=False)

  - id: smoothed-target-encoding
    type: numeric
    difficulty: medium
    tags: [encoding]
    draw: |
      rows = int(rng.integers(3, 9))
      clicks = int(rng.integers(2, rows + 1))
      overall = float(rng.choice([0.1, 0.15, 0.2, 0.25]))
      strength = int(rng.choice([10, 15, 20]))
    prompt: |
      The overall click rate in a training set is <<overall>>. One city has <<rows>> rows, of which
      <<clicks>> are clicks. Target encoding shrinks each city's rate towards the overall rate, which
      gets the weight of <<strength>> rows. What is this city's encoding, as a decimal?
    solve: |
      raw = clicks / rows
      own_weight = rows / (rows + strength)
    answer: own_weight * raw + (1 - own_weight) * overall
    tolerance: 0.006
    check: |
      city = np.arange(100) < rows
      clicked = np.zeros(100)
      clicked[:clicks] = 1
      clicked[100 - (round(100 * overall) - clicks) :] = 1
      encoder = preprocessing.TargetEncoder(smooth=float(strength), target_type="continuous")
      result = encoder.fit(np.c_[city].astype(int), clicked).transform([[1]])[0, 0]
    traps:
      - {value: raw, why: That is the city's unsmoothed rate.}
      - {value: (raw + overall) / 2, why: Weight the two rates by their numbers of rows.}
    explanation: |
      The city's own rate of <<raw:.2f>> gets weight <<rows>> / (<<rows>> + <<strength>>), and the overall
      rate gets the rest. Without shrinking, a rare level's encoding is little more than a copy of its
      labels.

  - id: bug-target-encoding-sees-own-label
    type: code_bug
    difficulty: hard
    tags: [encoding, leakage]
    prompt: |
      `shop` holds a shop number for each training row, `y` its 0/1 label and `fold` its fold, 0 to 4.
      `encoded` should be an out-of-fold target encoding, shrunk towards 0.5 by one pseudo-count for each
      label, that is safe to train on. Is a line wrong?
    setup: |
      shop, y = rng.integers(100, size=300), rng.integers(2, size=300)
      fold = rng.permutation(300) % 5
    code: |
      encoded = np.zeros(len(y))
      for i in range(len(y)):
          peers = (shop == shop[i]) & (fold == fold[i])
          total, count = y[peers].sum(), peers.sum()
          encoded[i] = (total + 1) / (count + 2)
    fix: {replace: 'fold == fold[i]', with: 'fold != fold[i]'}
    wrong_fixes:
      - replace: (shop == shop[i]) & (fold == fold[i])
        with: shop == shop[i]
        why: The row's own label is still in its shop's mean.
      - replace: (total + 1) / (count + 2)
        with: (total + 5) / (count + 10)
        why: More smoothing makes the leak smaller in size, and a model can simply scale it up again.
    equivalent:
      - {replace: np.zeros, with: np.ones, why: The loop overwrites every entry.}
    check: |
      expected = np.zeros(300)
      for held_out in range(5):
          rest = fold != held_out
          rates = (np.bincount(shop[rest], y[rest], 100) + 1) / (np.bincount(shop[rest], minlength=100) + 2)
          expected[~rest] = rates[shop[~rest]]
      correlation = np.corrcoef(encoded, y)[0, 1]
    claim: np.allclose(encoded, expected)
    explanation: |
      Each row is encoded from its own fold, which includes its own label. With random labels the
      feature then has correlation <<buggy.correlation:.2f>> with the target, and a model will lean on a
      signal that new rows lack.
    twin:
      explanation: |
        Nothing is wrong. Each row is encoded from the other folds only, and a shop that they lack gets
        0.5.

  - id: bug-hour-encoding-period
    type: code_bug
    difficulty: medium
    tags: [encoding]
    prompt: |
      `hours` holds whole hours of the day, between 0 and 23. `encode` should give each hour its own fixed
      point on a circle, with every pair of consecutive hours, across midnight too, the same distance
      apart. Is a line wrong?
    setup: |
      hours = np.arange(24)
    code: |
      def encode(hours):
          fraction = hours / hours.max()
          angle = 2 * np.pi * fraction
          return np.column_stack([np.sin(angle), np.cos(angle)])

      features = encode(hours)
    fix: {replace: hours / hours.max(), with: hours / 24}
    wrong_fixes:
      - replace: hours / hours.max()
        with: (hours + 1) / 23
        why: That turns the circle, and the first and last hours still coincide.
      - replace: 2 * np.pi * fraction
        with: np.pi * fraction
        why: On a half circle, the hours either side of midnight are the farthest apart.
    check: |
      points = np.asarray(encode(np.arange(24)))
      steps = np.linalg.norm(points - np.roll(points, 1, axis=0), axis=1)
      across_midnight, usual = steps[:2].round(9)
      distinct = len(np.unique(points.round(9), axis=0))
      radii = np.linalg.norm(points - points.mean(axis=0), axis=1)
      on_circle = np.allclose(radii, radii[0])
      batches = [np.arange(9, 18), np.array([23, 5, 5, 0])]
      same_in_any_batch = all(np.allclose(encode(batch), points[batch]) for batch in batches)
    claim: np.allclose(steps, usual) and distinct == 24 and on_circle and same_in_any_batch
    explanation: |
      The period is 24, not the largest value seen. Dividing by 23 puts 23:00 on top of midnight: they
      are <<buggy.across_midnight:.2f>> apart where other neighbours are <<buggy.usual:.2f>> apart.
    twin:
      explanation: |
        Nothing is wrong. The period is 24 although the largest hour is 23, and the sine and cosine
        together give each hour its own point.

  - id: hashing-collision-chance
    type: numeric
    difficulty: medium
    tags: [encoding]
    draw: |
      buckets = int(rng.choice([16, 32, 64]))
      levels = int(rng.integers(buckets // 2, buckets + 5))
    prompt: |
      Feature hashing sends each of <<levels>> category levels to one of <<buckets>> columns, uniformly
      and independently. What is the probability, as a decimal, that one particular level shares its
      column with at least one other?
    solve: |
      others = levels - 1
      alone = (1 - 1 / buckets) ** others
    answer: 1 - alone
    tolerance: 0.01
    check: |
      # Place the other levels one by one, tracking the distribution of the number of occupied columns.
      taken = np.arange(buckets + 1) / buckets
      chance = (taken == 0).astype(float)
      for _ in range(levels - 1):
          chance = chance * taken + np.roll(chance * (1 - taken), 1)
      result = chance @ taken
    traps:
      - {value: others / buckets, why: That is the expected number of other levels in its column.}
      - {value: alone, why: That is the chance that it has the column to itself.}
    explanation: |
      Each of the <<others>> other levels misses its column with probability 1 - 1/<<buckets>>, so all
      miss with probability <<alone:.2f>>. Having about as many columns as levels does not make
      collisions rare.

  # Missing values

  - id: mean-imputation-shrinks-variance
    type: true_false
    difficulty: easy
    tags: [imputation]
    prompt: |
      A feature's missing entries are filled with the mean of its observed values. The completed column
      always has the same <<statistic>> as the observed values.
    given:
      statistic: {text: mean, code: np.mean}
    answer: true
    check: |
      from sklearn.impute import SimpleImputer

      x = rng.exponential(size=200)
      missing = np.arange(200) < 80
      completed = SimpleImputer().fit_transform(np.where(missing, np.nan, x)[:, None])
      ratio = statistic(completed) / statistic(x[~missing])
    claim: abs(ratio - 1) < 1e-9
    explanation: |
      Adding values at the mean leaves the mean where it was. It does shrink the variance, and the
      observed mean may itself be biased if the values are not missing completely at random.
    twin:
      given:
        statistic: {text: variance, code: np.var}
      explanation: |
        The filled entries add to the count and nothing to the squared deviations, so the variance
        shrinks with the share observed: here to <<ratio:.0%>> of its value. Later standard errors then
        look better than they are.

  - id: missing-at-random-example
    type: choice
    difficulty: medium
    tags: [imputation]
    prompt: |
      A survey records everyone's age, but income is sometimes missing. In which case is income missing
      at random (MAR), but not completely at random (MCAR)?
    options:
      - text: The chance of skipping it depends on age alone
        correct: true
        why: Given what is observed, missingness does not depend on the missing value.
      - text: At every age, high earners skip it more often
        why: That depends on the missing value itself, so it is not at random (MNAR).
      - text: A fault erases each entry with the same probability
        why: That depends on nothing, so it is completely at random.
      - text: The form rejects any income above a fixed limit
        why: The missing value itself decides, so it is not at random (MNAR).
    explanation: |
      Despite its name, MAR allows systematic missingness, so long as observed variables explain it.
      Imputing from those variables can then remove the bias that dropping rows would leave.

  - id: bug-nan-never-equals-nan
    type: code_bug
    difficulty: easy
    tags: [imputation]
    prompt: |
      `X_train` and `X_test` are float arrays with NaN for missing values. `prepare` should fill each gap
      with that column's training median, and append a 0/1 indicator of missingness for every column.
      Is a line wrong?
    setup: |
      X = rng.exponential(size=(60, 3))
      X[np.arange(180).reshape(60, 3) % 7 == 0] = np.nan
      X[:40, 2] = rng.exponential(size=40)  # This column has NaN in the test rows only.
      X_train, X_test = X[:40].copy(), X[40:].copy()
      original_train, original_test = X_train.copy(), X_test.copy()
    code: |
      medians = np.nanmedian(X_train, axis=0)

      def prepare(X):
          missing = X == np.nan
          filled = np.where(missing, medians, X)
          return np.hstack([filled, missing])

      ready = prepare(X_test)
    fix: {replace: X == np.nan, with: np.isnan(X)}
    wrong_fixes:
      - {replace: X == np.nan, with: 'np.isin(X, [np.nan])', why: 'That also compares by equality, and finds nothing.'}
      - replace: np.where(missing, medians, X)
        with: np.where(missing, X, medians)
        why: The mask is all false, so every value becomes the median.
    check: |
      from sklearn.impute import MissingIndicator, SimpleImputer

      imputer = SimpleImputer(strategy="median").fit(original_train)
      indicator = MissingIndicator(features="all").fit(original_train)
      expected = np.c_[imputer.transform(original_test), indicator.transform(original_test)]
      actual = prepare(original_test.copy())
      gaps_left = int(np.isnan(actual).sum())
      matches = np.shape(actual) == expected.shape and np.allclose(actual, expected)
    claim: matches
    explanation: |
      NaN compares unequal to everything, itself included, so the mask is all false. All
      <<buggy.gaps_left>> gaps in the test set survive, and the indicators are all zero.

  # Principal components

  - id: pca-ignores-labels
    type: true_false
    difficulty: easy
    tags: [pca]
    prompt: |
      The directions found by scikit-learn's `PCA().fit(X, y)` can change, beyond sign and rounding,
      if the labels `y` are shuffled and <<change>>.
    given:
      change: {text: one column of `X` is increased by 100, code: 'lambda X: X + [0, 100, 0]'}
    answer: false
    check: |
      X = rng.normal(size=(100, 3)) @ [[3, 1, 0], [0, 2, 1], [0, 0, 1]]
      y = (X[:, 2] > 0).astype(int)
      before, after = PCA().fit(X, y).components_, PCA().fit(change(X), rng.permutation(y)).components_
      movement = round(abs(abs(before) - abs(after)).max(), 6)
    claim: movement > 0
    explanation: |
      PCA is unsupervised, and accepts `y` only so that it fits in a pipeline. It centres `X` itself,
      so a shift changes nothing either. Rescaling a column would matter, because PCA does not scale.
    twin:
      given:
        change: {text: one column of `X` is multiplied by 100, code: 'lambda X: X * [1, 100, 1]'}
      explanation: |
        PCA centres the data itself and ignores `y`, but it does not scale. The enlarged column
        dominates the variance and pulls the first direction onto its own axis.

  - id: pca-variance-from-covariance
    type: numeric
    difficulty: medium
    tags: [pca]
    draw: |
      first, second = rng.integers(4, 12, size=2).tolist()
      shared = int(rng.choice([-3, -2, 2, 3]))
      covariance = [[first, shared], [shared, second]]
    prompt: |
      Two features have this covariance matrix. What fraction of their total variance does the first
      principal component explain?

      $$<<covariance>>$$
    solve: |
      total = first + second
      largest = total / 2 + (((first - second) / 2) ** 2 + shared**2) ** 0.5
    answer: largest / total
    tolerance: 0.01
    check: |
      # Four points with exactly this covariance.
      points = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]]) @ np.linalg.cholesky(covariance).T
      result = PCA().fit(points).explained_variance_ratio_[0]
    traps:
      - {value: 'max(first, second) / total', why: That is the best single feature. A tilted direction does better.}
      - value: largest**2 / (largest**2 + (total - largest) ** 2)
        why: The eigenvalues of a covariance matrix are already variances, so do not square them.
    explanation: |
      The variance along the first component is the larger eigenvalue, <<largest:.2f>>, and the total is
      the trace, <<total>>.

  - id: pca-reconstruction-error
    type: numeric
    difficulty: hard
    tags: [pca]
    draw: |
      singular_values = sorted(rng.choice(np.arange(2, 13), size=4, replace=False).tolist(), reverse=True)
      rows = int(rng.choice([10, 20, 25]))
    prompt: |
      A centred data matrix with <<rows>> rows and 4 columns has singular values <<singular_values>>.
      Each row is reconstructed from the first two principal components. What is the mean, over rows, of
      the squared distance between a row and its reconstruction?
    solve: |
      dropped = singular_values[2:]
      lost = dropped[0] ** 2 + dropped[1] ** 2
    answer: lost / rows
    tolerance: 0.01
    check: |
      noise = rng.normal(size=(rows, 4))
      left, _, right = np.linalg.svd(noise - noise.mean(axis=0), full_matrices=False)
      X = left * singular_values @ right
      pca = PCA(2).fit(X)
      result = ((X - pca.inverse_transform(pca.transform(X))) ** 2).sum(axis=1).mean()
    traps:
      - {value: sum(dropped) / rows, why: Squared error goes with the squares of the singular values.}
      - {value: lost, why: That is the total over all rows.}
    explanation: |
      The residual is the part of the matrix along the dropped directions, so its squared norm is the
      sum of the squares of <<dropped>>, which is <<lost>>. Divide by the <<rows>> rows.

  - id: pca-can-discard-the-signal
    type: true_false
    difficulty: medium
    tags: [pca]
    prompt: |
      Two equally likely Gaussian classes have independent features with standard deviations 10 and 0.1.
      Their means differ by <<gap>> in the two features respectively. Reducing the unscaled data to its
      first principal component keeps nearly all of a linear classifier's accuracy.
    given: {gap: [0, 1]}
    answer: false
    check: |
      from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

      y = np.arange(2000) % 2
      X = rng.normal(size=(2000, 2)) * [10, 0.1] + np.outer(y, gap)
      full, reduced = (
          LinearDiscriminantAnalysis().fit(Z[:1000], y[:1000]).score(Z[1000:], y[1000:])
          for Z in (X, PCA(1).fit(X[:1000]).transform(X))
      )
    claim: reduced > full - 0.05
    explanation: |
      The first component follows the wide feature, whether or not the classes differ along it.
      Accuracy is <<full:.0%>> with both features and <<reduced:.0%>> after the reduction. PCA keeps
      variance, which is the same as keeping the signal only when the signal happens to lie there.
    twin:
      given: {gap: [40, 0]}

  - id: bug-pca-drops-crossing-component
    type: code_bug
    difficulty: medium
    tags: [pca]
    prompt: |
      `compress` should project a data matrix `X` onto the fewest principal components that together
      explain at least 95% of its variance. Is a line wrong?
    code: |
      def compress(X):
          pca = PCA().fit(X)
          scores = pca.transform(X)
          cumulative = np.cumsum(pca.explained_variance_ratio_)
          return scores[:, :np.sum(cumulative < 0.95)]
    fix: {replace: np.sum(cumulative < 0.95), with: np.sum(cumulative < 0.95) + 1}
    other_fixes:
      - replace: np.cumsum(pca.explained_variance_ratio_)
        with: np.r_[0, np.cumsum(pca.explained_variance_ratio_)]
    wrong_fixes:
      - replace: np.sum(cumulative < 0.95)
        with: np.sum(cumulative <= 0.95)
        why: That differs only if the total lands exactly on the target.
      - replace: np.sum(cumulative < 0.95)
        with: np.argmax(cumulative >= 0.95)
        why: That is the index of the crossing component, which the slice leaves out.
    check: |
      def draw_sample(variances):
          """Return rotated, uncentred data and its exact principal component scores."""
          noise = rng.normal(size=(40, len(variances)))
          exact_scores = np.linalg.qr(noise - noise.mean(axis=0)).Q * np.sqrt(variances)
          rotation = np.linalg.qr(rng.normal(size=(len(variances),) * 2)).Q
          return exact_scores @ rotation + rng.normal(size=len(variances)), exact_scores

      # The cumulative percentages are 60, 94.9, 98, ... and 95.1, 98, ...
      samples = [draw_sample([60, 34.9, 3.1, 1.5, 0.5]), draw_sample([95.1, 2.9, 1.5, 0.5])]
      outputs = [compress(data) for data, _ in samples]
      kept, needed = [output.shape[1] for output in outputs], [3, 1]
      projected = all(
          np.allclose(abs(output), abs(exact_scores[:, : output.shape[1]]))
          for output, (_, exact_scores) in zip(outputs, samples)
      )
    claim: kept == needed and projected
    explanation: |
      Counting the totals that are still under 95% leaves out the component that crosses the line. If
      the first component crosses it alone, nothing is kept: on two data sets this keeps <<buggy.kept>>
      components where <<buggy.needed>> are needed.
    twin:
      explanation: |
        Nothing is wrong. It counts the components that leave the total short, and adds the one that
        crosses the target.

  - id: bug-pca-takes-smallest-eigenvectors
    type: code_bug
    difficulty: medium
    tags: [pca]
    prompt: |
      `X` has one row per example and five columns. `scores` should hold each row's coordinates along the
      two leading principal components, in either order. Is a line wrong?
    setup: |
      rotation = np.linalg.qr(rng.normal(size=(5, 5))).Q
      X = rng.normal(size=(100, 5)) * [5, 3, 1, 0.5, 0.2] @ rotation + rng.uniform(2, 6, size=5)
      original_X = X.copy()
    code: |
      mean = X.mean(axis=0)
      centred = X - mean
      covariance = centred.T @ centred / (len(X) - 1)
      leading = np.linalg.eigh(covariance).eigenvectors[:, :2]
      scores = centred @ leading
    fix: {replace: 'vectors[:, :2]', with: 'vectors[:, -2:]'}
    wrong_fixes:
      - {replace: 'vectors[:, :2]', with: 'vectors[-2:].T', why: 'The eigenvectors are the columns, not the rows.'}
      - {replace: 'vectors[:, :2]', with: 'vectors[::-1, :2]', why: 'That reverses the entries of each vector, not their order.'}
    equivalent:
      - replace: centred / (len(X) - 1)
        with: centred * (len(X) - 1)
        why: A positive factor changes neither the eigenvectors nor their order.
      - {replace: len(X) - 1, with: len(X) + 1, why: A positive factor does not change the eigenvectors.}
      - {replace: len(X) - 1, with: len(X) - 2, why: A positive factor does not change the eigenvectors.}
    check: |
      expected = PCA(2).fit_transform(original_X)
      ordered = scores[:, np.argsort(-scores.var(axis=0))]
      same_scores = ordered.shape == expected.shape and np.allclose(
          ordered * np.sign(ordered[0]), expected * np.sign(expected[0])
      )
      explained = scores.var(axis=0).sum() / original_X.var(axis=0).sum()
    claim: same_scores
    explanation: |
      `eigh` sorts eigenvalues in ascending order, unlike the singular values from `svd`. The first two
      columns hold <<buggy.explained:.1%>> of the variance here, and the last two <<fixed.explained:.1%>>.

  - id: derive-pca-top-eigenvector
    type: open
    difficulty: hard
    tags: [pca]
    prompt: |
      Centred data has covariance matrix $S$. Show that a unit direction $u$ maximising the variance of
      the projections is a top eigenvector of $S$, and that it also minimises the mean squared distance
      from the points to their projections.
    answer: |
      The variance of $u^\top x$ is $u^\top S u$. Write $u = \sum_i c_i v_i$ in an orthonormal eigenbasis
      of $S$, so that $\sum_i c_i^2 = 1$. Then
      $$u^\top S u = \sum_i \lambda_i c_i^2 \le \lambda_{\max},$$
      with equality exactly when $u$ lies in the top eigenspace. By Pythagoras, each point has
      $\|x - (u^\top x) u\|^2 = \|x\|^2 - (u^\top x)^2$. Averaging gives
      $\operatorname{tr} S - u^\top S u$, so the same $u$ minimises the error.
    points:
      - Writes the projected variance as a quadratic form in the covariance
      - Uses the unit-norm constraint, by an eigenbasis or a Lagrange multiplier
      - Argues for the largest eigenvalue, not just any
      - Shows that kept variance and squared error sum to a constant
    explanation: |
      A Lagrange multiplier alone shows only that $u$ is some eigenvector. The variance equals its
      eigenvalue, which is what picks the largest.
