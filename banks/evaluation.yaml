course: ml
topic: evaluation
title: Evaluating and selecting models
setup: |
  from sklearn import metrics
  from sklearn.linear_model import LogisticRegression
  from sklearn.model_selection import GroupKFold, KFold, cross_val_score, train_test_split
  from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
  from sklearn.pipeline import make_pipeline
  from sklearn.preprocessing import StandardScaler
  from sklearn.svm import SVC
  from sklearn.tree import DecisionTreeClassifier

  def labels_from_counts(tp, fn, fp, tn):
      """True and predicted labels that have this confusion matrix."""
      return np.repeat([1, 1, 0, 0], [tp, fn, fp, tn]), np.repeat([1, 0, 1, 0], [tp, fn, fp, tn])

questions:
  # Metrics of hard predictions

  - id: accuracy-under-imbalance
    type: numeric
    difficulty: easy
    tags: [metrics, imbalance]
    draw: |
      total = int(rng.choice([1000, 2000, 5000]))
      frauds = total // 1000 * int(rng.integers(5, 31))
    prompt: |
      Of <<total>> transactions, <<frauds>> are fraudulent. A model labels every transaction genuine.
      What is its accuracy, as a decimal?
    solve: |
      genuine = total - frauds
    answer: genuine / total
    tolerance: 0.0005
    check: |
      result = metrics.accuracy_score(*labels_from_counts(tp=0, fn=frauds, fp=0, tn=total - frauds))
    traps:
      - {value: frauds / total, why: That is its error rate.}
      - {value: 0.5, why: 'That is its balanced accuracy, which weights the two classes equally.'}
    explanation: |
      It is right on all <<genuine>> genuine transactions, so it scores <<answer:.1%>> while catching no
      fraud. Its recall and F1 for fraud are zero, and its average precision is just the fraud rate.

  - id: f1-from-counts
    type: numeric
    difficulty: easy
    tags: [metrics]
    draw: |
      tp, fn, fp = int(rng.integers(10, 40)), int(rng.integers(2, 12)), int(rng.integers(30, 90))
      tn = int(rng.integers(20, 90)) * 10
    prompt: |
      A classifier has <<tp>> true positives, <<fp>> false positives, <<fn>> false negatives and <<tn>>
      true negatives. What is its F1 score, as a decimal?
    solve: |
      precision, recall = tp / (tp + fp), tp / (tp + fn)
    answer: 2 * precision * recall / (precision + recall)
    tolerance: 0.01
    check: |
      result = metrics.f1_score(*labels_from_counts(tp, fn, fp, tn))
    traps:
      - {value: (precision + recall) / 2, why: 'F1 is the harmonic mean, not the arithmetic mean.'}
      - {value: tp / (tp + fp + fn), why: That is the Jaccard index. F1 counts the true positives twice.}
    explanation: |
      Precision is <<precision:.3f>> and recall <<recall:.3f>>. Their harmonic mean, <<answer:.3f>>, sits
      nearer the worse of the two, and the true negatives play no part.

  - id: macro-recall-from-confusion
    type: numeric
    difficulty: medium
    tags: [metrics, imbalance]
    draw: |
      counts = [
          [int(rng.integers(40, 46)) * 2, 0, int(rng.integers(1, 6))],
          [int(rng.integers(3, 9)), 0, int(rng.integers(1, 4))],
          [int(rng.integers(2, 6)), int(rng.integers(1, 3)), 0],
      ]
      counts[0][1] = 100 - sum(counts[0])
      counts[1][1] = 20 - sum(counts[1])
      counts[2][2] = 10 - sum(counts[2])
    prompt: |
      In this confusion matrix, rows are true classes and columns are predictions. What is the
      macro-averaged recall (balanced accuracy), as a decimal?

      $$<<counts>>$$
    solve: |
      matrix = np.array(counts)
      recalls = (matrix.diagonal() / matrix.sum(axis=1)).tolist()
      accuracy = matrix.trace() / matrix.sum()
      macro_precision = (matrix.diagonal() / matrix.sum(axis=0)).mean()
    answer: sum(recalls) / 3
    tolerance: 0.01
    check: |
      truth, predicted = np.repeat(np.indices((3, 3)).reshape(2, 9), np.ravel(counts), axis=1)
      result = metrics.balanced_accuracy_score(truth, predicted)
    traps:
      - {value: accuracy, why: 'That is plain accuracy, in which the large class dominates.'}
      - {value: macro_precision, why: Dividing by column totals gives precision.}
    explanation: |
      Each class's recall is its diagonal entry over its row total: <<recalls:.2f>>. A macro average
      weights them equally, so weak small classes pull it below the accuracy of <<accuracy:.2f>>.

  - id: cohens-kappa-by-hand
    type: numeric
    difficulty: hard
    tags: [metrics]
    draw: |
      both, first_only, second_only = (5 * rng.integers([1, 1, 1], [7, 4, 4])).tolist()
      neither = 100 - both - first_only - second_only
    prompt: |
      Two raters label 100 items. Both say yes to <<both>>, only the first to <<first_only>>, only the
      second to <<second_only>>, and neither to <<neither>>. What is Cohen's kappa?
    solve: |
      observed = (both + neither) / 100
      first_yes, second_yes = (both + first_only) / 100, (both + second_only) / 100
      chance = first_yes * second_yes + (1 - first_yes) * (1 - second_yes)
    answer: (observed - chance) / (1 - chance)
    tolerance: 0.01
    check: |
      result = metrics.cohen_kappa_score(*labels_from_counts(both, first_only, second_only, neither))
    traps:
      - {value: observed, why: 'That is the raw agreement, before allowing for chance.'}
      - {value: 2 * observed - 1, why: Chance agreement is not one half here. It comes from each rater's own rates.}
    explanation: |
      They agree on <<observed:.2f>> of the items, and independent raters with the same rates of yes
      would agree on <<chance:.3f>>. Kappa is the share of the remaining room that they achieve,
      $(p_o - p_e)/(1 - p_e)$.

  - id: which-averages-equal-accuracy
    type: choice
    multiple: true
    difficulty: hard
    tags: [metrics]
    prompt: |
      Each example has one true class and one predicted class, out of three. Which of these scores,
      averaged over all three classes, always equal the accuracy?
    options:
      - text: Micro-averaged F1
        correct: true
        given: {score: {code: 'lambda t, p: metrics.f1_score(t, p, average="micro")'}}
        why: Each error is one false positive and one false negative, so pooled precision and recall are both the accuracy.
      - text: Recall weighted by true class size
        correct: true
        given: {score: {code: 'lambda t, p: metrics.recall_score(t, p, average="weighted")'}}
        why: The weights cancel the denominators, leaving all the hits over all the examples.
      - text: Macro-averaged recall
        given: {score: {code: 'lambda t, p: metrics.recall_score(t, p, average="macro")'}}
        why: It gives a small class as much weight as a large one.
      - text: Precision weighted by true class size
        given: {score: {code: 'lambda t, p: metrics.precision_score(t, p, average="weighted")'}}
        why: Precision divides by the predicted counts, which these weights do not cancel.
    check: |
      truth = rng.choice(3, size=500, p=[0.7, 0.2, 0.1])
      predicted = np.where(rng.uniform(size=500) < 0.5, truth, rng.choice(3, size=500, p=[0.1, 0.1, 0.8]))
      gap = round(abs(score(truth, predicted) - (truth == predicted).mean()), 9)
    claim: gap == 0
    explanation: |
      Some averages that sound like remedies for imbalance are accuracy under another name. Use a
      macro average when small classes should count equally.

  - id: f1-depends-on-positive-class
    type: true_false
    difficulty: medium
    tags: [metrics]
    prompt: |
      Swapping which of two classes is called positive, in both the labels and the predictions, never
      changes <<score>>.
    given:
      score: {text: the Matthews correlation coefficient, code: metrics.matthews_corrcoef}
    answer: true
    check: |
      truth, predicted = labels_from_counts(*rng.integers([5, 5, 5, 100], [20, 20, 20, 200]))
      before, after = score(truth, predicted), score(1 - truth, 1 - predicted)
    claim: abs(before - after) < 1e-9
    explanation: |
      It is the correlation between labels and predictions, and flipping both leaves a correlation as
      it was. F1, which ignores true negatives, has no such symmetry.
    twin:
      given:
        score: {text: the F1 score, code: metrics.f1_score}
      explanation: |
        F1 counts true positives and ignores true negatives, and the swap exchanges the two. Here the
        same predictions score <<before:.2f>> one way round and <<after:.2f>> the other.

  - id: raising-threshold-and-precision
    type: true_false
    difficulty: medium
    tags: [metrics]
    prompt: |
      On a fixed test set with fixed scores, raising the threshold for predicting positive can make
      <<quantity>> <<direction>>, even while some examples are still predicted positive.
    given:
      quantity: {text: precision, code: 'lambda hits, flagged, positives: hits / flagged'}
      direction: {text: fall, code: '-1'}
    answer: true
    check: |
      # Raising the threshold drops examples from the bottom of a ranking. Try every ranking of six.
      from itertools import product

      witnesses = 0
      for ranking in product([0, 1], repeat=6):
          if any(ranking):
              as_it_rises = [quantity(sum(ranking[:n]), n, sum(ranking)) for n in range(6, 0, -1)]
              witnesses += bool((direction * np.diff(as_it_rises) > 1e-12).any())
    claim: witnesses > 0
    explanation: |
      If the example that drops below the threshold is a true positive while a false positive stays
      above it, precision falls. It usually rises with the threshold, but only recall is monotone.
    twin:
      given:
        quantity: {text: recall, code: 'lambda hits, flagged, positives: hits / positives'}
        direction: {text: rise, code: '+1'}
      explanation: |
        A higher threshold only removes predicted positives, and recall's denominator is fixed, so
        recall stays or falls. It is precision that can move either way.

  - id: bug-confusion-matrix-order
    type: code_bug
    difficulty: easy
    tags: [metrics]
    prompt: |
      `y_true` and `y_pred` hold 0 for healthy and 1 for ill, and `confusion_matrix` is scikit-learn's.
      `report` should give the test's sensitivity and specificity for illness. Is a line wrong?
    setup: |
      from sklearn.metrics import confusion_matrix

      y_true, y_pred = labels_from_counts(*rng.integers([10, 6, 15, 150], [15, 10, 25, 200]))
    code: |
      counts = confusion_matrix(y_true, y_pred)
      tp, fp, fn, tn = counts.ravel()
      report = {
          "sensitivity": tp / (tp + fn),
          "specificity": tn / (tn + fp),
      }
    fix: {replace: 'tp, fp, fn, tn', with: 'tn, fp, fn, tp'}
    other_fixes:
      - {replace: '(y_true, y_pred)', with: '(y_true, y_pred, labels=[1, 0]).T'}
    wrong_fixes:
      - replace: 'tp, fp, fn, tn'
        with: 'tp, fn, fp, tn'
        why: That is the textbook layout, with the positive class first. It swaps the two results.
      - replace: 'tp, fp, fn, tn'
        with: 'tn, fn, fp, tp'
        why: That takes the rows to be predictions, and gives the predictive values instead.
    check: |
      sensitivity, specificity = report["sensitivity"], report["specificity"]
      expected = [y_pred[y_true == 1].mean(), 1 - y_pred[y_true == 0].mean()]
    claim: np.allclose([sensitivity, specificity], expected)
    explanation: |
      scikit-learn sorts the labels and puts the truth in rows, so the top-left cell holds the true
      negatives. Reading it as true positives reports a sensitivity of <<buggy.sensitivity:.0%>> for a
      test that catches <<fixed.sensitivity:.0%>>.
    twin:
      explanation: |
        Nothing is wrong. scikit-learn puts label 0 first and the truth in rows, so the flattened order
        starts with the true negatives, unlike many textbook tables.

  # Ranking

  - id: auc-by-counting-pairs
    type: numeric
    difficulty: medium
    tags: [roc]
    draw: |
      positives = sorted(rng.choice(np.arange(3, 10), size=3, replace=False).tolist())
      negatives = rng.choice(np.setdiff1d(np.arange(1, 9), positives), size=3, replace=False).tolist()
      negatives = sorted([*negatives, int(rng.choice(positives))])
    prompt: |
      A model scores the positive examples <<positives>> and the negative examples <<negatives>>. What
      is the area under its ROC curve, with the curve's points joined by straight lines, as a decimal?
    solve: |
      wins = sum(p > n for p in positives for n in negatives)
      ties = sum(p == n for p in positives for n in negatives)
      pairs = len(positives) * len(negatives)
    answer: (wins + ties / 2) / pairs
    tolerance: 0.01
    check: |
      false_rate, true_rate, _ = metrics.roc_curve([1] * 3 + [0] * 4, positives + negatives)
      result = np.trapezoid(true_rate, false_rate)
    traps:
      - {value: wins / pairs, why: 'A tie counts as half, not as a loss.'}
      - {value: (wins + ties) / pairs, why: 'A tie counts as half, not as a win.'}
    explanation: |
      AUC is the share of positive-negative pairs that are ranked correctly, with a tie counting half.
      Of the <<pairs>> pairs, the positive wins <<wins>> and ties <<ties>>.

  - id: derive-auc-as-rank-statistic
    type: open
    difficulty: hard
    tags: [roc]
    prompt: |
      A test set has $P$ positives and $N$ negatives, with no tied scores. Show that the area under the
      ROC curve is the Mann-Whitney statistic $U$ divided by $PN$, and relate it to the rank loss (the
      share of positive-negative pairs in the wrong order).
    answer: |
      Lower the threshold through the sorted scores. Each positive moves the curve up by $1/P$ and each
      negative moves it right by $1/N$. The step for negative $j$ is at height $c_j/P$, where $c_j$
      positives score above it, so
      $$\text{AUC} = \frac{1}{PN} \sum_j c_j = \frac{U}{PN},$$
      because $U$ counts the pairs in which the positive scores higher. With ascending ranks,
      $U = R - P(P + 1)/2$ for the positives' rank sum $R$. Every other pair is in the wrong order, so
      the rank loss is $1 - \text{AUC}$.
    points:
      - Describes the curve as one step up per positive and one step right per negative
      - Sums the area as one strip per negative
      - Recognises the count of correctly ordered pairs as U
      - Concludes that the rank loss is one minus the AUC
    explanation: |
      AUC is thus the chance that a random positive outscores a random negative. It depends on the
      order of the scores alone, and says nothing about calibration.

  - id: roc-auc-ignores-prevalence
    type: true_false
    difficulty: hard
    tags: [roc, imbalance]
    prompt: |
      A useful but imperfect classifier's score distribution within each class stays fixed, while
      positives become much rarer in the population. Its <<score>> stays the same.
    given:
      score: {text: ROC AUC, code: metrics.roc_auc_score}
    answer: true
    check: |
      # Repeating the negatives changes the prevalence and neither class's distribution.
      positives, negatives = rng.normal(1.5, 1, size=100), rng.normal(0, 1, size=100)
      negatives_per_positive = [1, 2, 5, 10, 20]
      value = [
          score([1] * 100 + [0] * 100 * copies, np.r_[positives, np.tile(negatives, copies)])
          for copies in negatives_per_positive
      ]
      balanced, rare = value[0], value[-1]
    claim: abs(balanced - rare) < 1e-9
    plot: {x: negatives_per_positive, y: [value]}
    explanation: |
      Both axes of the ROC curve are rates within one class, so the mix of classes cannot move it: the
      AUC is <<balanced:.2f>> throughout. Imbalance does not inflate ROC AUC, as is often said; it
      lowers precision, which the curve does not show.
    twin:
      given:
        score: {text: average precision, code: metrics.average_precision_score}
      explanation: |
        At each recall, more negatives mean more false positives, so precision falls. Here average
        precision goes from <<balanced:.2f>> to <<rare:.2f>>. It is ROC AUC that ignores prevalence.

  - id: average-precision-of-ranking
    type: numeric
    difficulty: medium
    tags: [metrics]
    draw: |
      ranks = sorted((1 + rng.choice(8, size=3, replace=False)).tolist())
    prompt: |
      Eight items are ranked, best first and without ties. The three relevant ones are at ranks
      <<ranks>>. What is the average precision (not interpolated), as a decimal?
    solve: |
      precisions = [(found + 1) / rank for found, rank in enumerate(ranks)]
    answer: sum(precisions) / 3
    tolerance: 0.01
    check: |
      positions = np.arange(1, 9)
      result = metrics.average_precision_score(np.isin(positions, ranks), -positions)
    traps:
      - {value: sum(precisions) / 8, why: 'Average over the relevant items, not over all eight.'}
      - value: (1 / ranks[0] + 1 / ranks[1] + 1 / ranks[2]) / 3
        why: Precision at a rank counts all the relevant items found so far.
    explanation: |
      Take the precision at each rank that holds a relevant item, <<precisions:.2f>>, and average. Each
      of those items adds the same step of recall, so this is the area under the stepped
      precision-recall curve.

  - id: bug-auc-from-hard-labels
    type: code_bug
    difficulty: easy
    tags: [roc]
    prompt: |
      `X_train`, `y_train`, `X_test` and `y_test` split a problem with labels 0 and 1. `model` should learn
      from the training set, and `auc` should be the area under its ROC curve on the test set, over all its
      thresholds. Is a line wrong?
    setup: |
      from sklearn.base import clone
      from sklearn.metrics import roc_auc_score

      X = rng.normal(size=(400, 2))
      y = (X[:, 0] + rng.normal(size=400) > 1).astype(int)
      X_train, y_train, X_test, y_test = X[:230], y[:230], X[230:], y[230:]
    code: |
      model = make_pipeline(StandardScaler(), LogisticRegression())
      model.fit(X_train, y_train)
      outputs = model.predict(X_test)
      auc = roc_auc_score(y_test, outputs)
      summary = f"test AUC {auc:.3f}"
    fix: {replace: model.predict(X_test), with: 'model.predict_proba(X_test)[:, 1]'}
    other_fixes:
      - {replace: 'y_test, outputs', with: 'y_test, model.predict_proba(X_test)[:, 1]'}
    wrong_fixes:
      - replace: model.predict(X_test)
        with: model.predict_proba(X_test)[:, 0]
        why: Column 0 is the probability of the negative class, which gives one minus the AUC.
      - replace: model.predict(X_test)
        with: model.predict_proba(X_test).max(axis=1)
        why: That ranks by confidence in either class.
    check: |
      # Refitting a clone detects a model that has learnt from other rows.
      probabilities = clone(model).fit(X_train, y_train).predict_proba(X_test)[:, 1]
      differences = probabilities[y_test == 1, None] - probabilities[y_test == 0]
      error = round(abs(auc - np.heaviside(differences, 0.5).mean()), 9)
    claim: error == 0
    explanation: |
      Hard labels leave a single threshold, so the "curve" has one corner and its area is just the
      balanced accuracy. That is <<buggy.auc:.2f>> here, where the scores give <<fixed.auc:.2f>>.
    twin:
      explanation: |
        Nothing is wrong. The metric gets the true labels first, and then a continuous score for the
        positive class on held-out rows.

  - id: which-metrics-survive-rescoring
    type: choice
    multiple: true
    difficulty: medium
    tags: [roc, calibration]
    prompt: |
      Every predicted probability $p$ of a binary classifier is replaced by $p^3$. Which test metrics
      are certain to be unchanged?
    options:
      - text: ROC AUC
        correct: true
        given: {score: {code: metrics.roc_auc_score}}
        why: It depends only on the order of the scores.
      - text: Average precision
        correct: true
        given: {score: {code: metrics.average_precision_score}}
        why: The same sets of examples lie above the thresholds.
      - text: The best accuracy over all thresholds
        correct: true
        given: {score: {code: 'lambda y, p: max(((p >= t) == y).mean() for t in [*p, 2])'}}
        why: Cubing the best threshold gives the same predictions.
      - text: Log-loss
        given: {score: {code: metrics.log_loss}}
        why: It judges the values, and moved from <<before:.2f>> to <<after:.2f>>.
      - text: Recall at a threshold of 0.5
        given: {score: {code: 'lambda y, p: (p[y == 1] > 0.5).mean()'}}
        why: Cubing moves examples across a fixed threshold.
    check: |
      p = rng.uniform(0.05, 0.95, size=300)
      y = (rng.uniform(size=300) < p).astype(int)
      before, after = score(y, p), score(y, p**3)
    claim: abs(before - after) < 1e-9
    explanation: |
      Cubing is strictly increasing, so it keeps the ranking and changes the calibration. A high AUC
      is therefore no evidence that the probabilities can be believed.

  # Probabilities

  - id: log-loss-is-proper
    type: true_false
    difficulty: medium
    tags: [calibration]
    prompt: |
      A label $y$ is 1 with probability <<p>> and otherwise 0. Among forecasts $q$ between 0 and 1, the
      expected <<loss>> is smallest at $q = <<p>>$.
    given:
      p: 0.7
      loss:
        text: absolute error $|y - q|$
        code: 'lambda y, q: abs(y - q)'
    answer: false
    check: |
      forecast = np.arange(1, 100) / 100
      expected_loss = p * loss(1, forecast) + (1 - p) * loss(0, forecast)
      best = forecast[expected_loss.argmin()]
    claim: abs(best - p) < 1e-9
    plot: {x: forecast, y: [expected_loss]}
    explanation: |
      Expected absolute error is linear in $q$, so it keeps falling all the way to certainty in the
      likelier label. It is not a proper scoring rule: unlike log-loss and squared error, it rewards
      exaggeration.
    twin:
      given:
        loss:
          text: log-loss
          code: 'lambda y, q: -np.log(q if y else 1 - q)'
      explanation: |
        Expected log-loss is the label's entropy plus the KL divergence from the truth to the forecast,
        which is zero only when they agree. Exaggerating towards the likelier label would pay under
        absolute error, but not here.

  - id: prove-log-loss-proper
    type: open
    difficulty: medium
    tags: [calibration]
    prompt: |
      A binary label is 1 with probability $p$, where $0 < p < 1$. Prove that the expected log-loss of a
      forecast $q$ has its only minimum at $q = p$.
    answer: |
      The expected loss is $L(q) = -p \ln q - (1 - p) \ln(1 - q)$, which is infinite at 0 and 1. Between
      them
      $$L'(q) = -\frac{p}{q} + \frac{1 - p}{1 - q} = \frac{q - p}{q(1 - q)}.$$
      The denominator is positive, so $L$ strictly falls for $q < p$ and strictly rises for $q > p$.
      Equivalently, $L(q) - L(p)$ is a KL divergence, which is positive unless $q = p$.
    points:
      - Writes the expected loss over both outcomes
      - Finds the stationary point, or rewrites the excess as a KL divergence
      - Shows that the minimum is global and unique
    explanation: |
      A zero derivative alone does not prove a minimum. The result is why training on log-loss aims at
      true probabilities, not just at the right side of a threshold.

  - id: calibrated-but-useless
    type: true_false
    difficulty: medium
    tags: [calibration]
    prompt: |
      In a population with <<prevalence:.0%>> positives, a model that outputs <<output>> for everyone is
      perfectly calibrated.
    given: {prevalence: 0.2, output: 0.2}
    answer: true
    check: |
      from sklearn.calibration import calibration_curve

      y = np.arange(1000) < 1000 * prevalence
      observed, forecast = calibration_curve(y, np.full(1000, output), n_bins=10)
      gap = round(abs(observed - forecast).max(), 9)
    claim: gap == 0
    settles: true
    explanation: |
      Calibration asks only that, among cases given a probability, that share are positive. A constant
      forecast of the base rate meets this while telling nobody apart, so calibration alone does not
      make a model useful.
    twin:
      given: {output: 0.5}
      explanation: |
        Among the cases given <<output>>, only <<prevalence:.0%>> are positive. Sitting on the fence is
        not calibration: the one calibrated constant is the base rate.

  - id: brier-score-by-hand
    type: numeric
    difficulty: easy
    tags: [calibration]
    draw: |
      forecasts = (rng.integers(1, 10, size=4) / 10).tolist()
      outcomes = rng.permutation([0, 1, 1, 0]).tolist()
    prompt: |
      A model gives probabilities of rain <<forecasts>> on four days, and the outcomes are <<outcomes>>
      (1 is rain). What is its Brier score, in the binary form that runs from 0 to 1?
    solve: |
      misses = [abs(f - o) for f, o in zip(forecasts, outcomes)]
      total = sum(miss**2 for miss in misses)
    answer: total / 4
    tolerance: 0.005
    check: |
      result = metrics.brier_score_loss(outcomes, forecasts)
    traps:
      - {value: sum(misses) / 4, why: 'That is the mean absolute error, which is not a proper score.'}
      - {value: total, why: Divide by the number of days.}
    explanation: |
      The Brier score is the mean squared error of the probabilities. The misses are <<misses:.1f>>,
      and their squares sum to <<total:.2f>>. Lower is better.

  # Leakage and splitting

  - id: bug-scored-on-training-data
    type: code_bug
    difficulty: easy
    tags: [leakage]
    prompt: |
      `X` and `y` hold independent labelled examples. `fit_and_assess` should return a model and an
      estimate of its accuracy on new ones. Is a line wrong?
    code: |
      def fit_and_assess(X, y):
          X_train, X_test, y_train, y_test = train_test_split(
              X, y, test_size=0.5, stratify=y, random_state=0
          )
          model = make_pipeline(StandardScaler(), LogisticRegression())
          model.fit(X_train, y_train)
          accuracy = model.score(X_train, y_train)
          return model, accuracy
    fix: {replace: 'score(X_train, y_train)', with: 'score(X_test, y_test)'}
    wrong_fixes:
      - replace: score(X_train, y_train)
        with: score(X, y)
        why: Half of those rows were used for fitting.
      - replace: fit(X_train, y_train)
        with: fit(X, y)
        why: The scored rows are still among those fitted.
    equivalent:
      - replace: 'stratify=y, '
        with: ''
        why: The rows are independent, so an unstratified split also gives a valid held-out estimate.
    check: |
      def get_reported_and_fresh_accuracy(signal, positive_rate, feature_count):
          y = (rng.uniform(size=1200) < positive_rate).astype(int)
          X = rng.normal(size=(1200, feature_count)) + signal * y[:, None]
          model, reported = fit_and_assess(X[:400], y[:400])
          return reported, model.score(X[400:], y[400:])

      accuracy, fresh_accuracy = get_reported_and_fresh_accuracy(0, 0.5, 220)
      easy_accuracy, easy_fresh_accuracy = get_reported_and_fresh_accuracy(1, 0.5, 40)
      # With imbalanced classes, accuracy differs from AUC, F1 and balanced accuracy.
      imbalanced_accuracy, imbalanced_fresh_accuracy = get_reported_and_fresh_accuracy(0, 0.12, 3)
    claim: >-
      abs(accuracy - fresh_accuracy) < 0.15 and abs(easy_accuracy - easy_fresh_accuracy) < 0.05
      and abs(imbalanced_accuracy - imbalanced_fresh_accuracy) < 0.15
    settles: false
    explanation: |
      The model is scored on the rows that it was fitted to, and with many features even a linear
      model can memorise them. On random labels this reports <<buggy.accuracy:.0%>>, while new data
      gives <<buggy.fresh_accuracy:.0%>>.

  - id: bug-scaler-outside-folds
    type: code_bug
    difficulty: medium
    tags: [leakage, cross-validation]
    prompt: |
      `X` and `y` hold independent labelled examples. `scores` should hold five reproducible
      cross-validation accuracies of 5-nearest-neighbours on standardised features, with no step learning
      anything from the held-out fold. Is a line wrong?
    setup: |
      X = rng.normal(size=(300, 3)) * [1, 10, 100]
      y = (X[:, 0] + 0.3 * rng.normal(size=300) > 0).astype(int)
      # A scaler that sees this outlier suppresses the informative feature, so a leak changes a score.
      X[rng.integers(300), 0] = 500
    code: |
      scores = []
      folds = KFold(5, shuffle=True, random_state=0)
      for train, test in folds.split(X):
          scaler = StandardScaler().fit(X)
          model = KNeighborsClassifier()
          model.fit(scaler.transform(X[train]), y[train])
          scores.append(model.score(scaler.transform(X[test]), y[test]))
    fix: {replace: .fit(X), with: '.fit(X[train])'}
    other_fixes:
      - {replace: 'scaler.transform(X[train])', with: 'scaler.fit_transform(X[train])'}
      - {replace: KNeighborsClassifier(), with: 'make_pipeline(StandardScaler(), KNeighborsClassifier())'}
    wrong_fixes:
      - {replace: .fit(X), with: '.fit(X[test])', why: Now the scaler learns from nothing but the held-out fold.}
      - replace: scaler.transform(X[test])
        with: scaler.fit_transform(X[test])
        why: The held-out rows then set their own scale, which is not the one that the model was trained on.
    check: |
      # The split may be the code's own `folds`, the one shown, or an unshuffled one.
      splitters = [KFold(5, shuffle=True, random_state=0), 5, KFold(5)]
      if hasattr(globals().get("folds"), "split"):
          splitters.insert(0, folds)
      reference = make_pipeline(StandardScaler(), KNeighborsClassifier())
      matches_leak_free_scores = len(scores) == 5 and any(
          np.allclose(scores, cross_val_score(reference, X, y, cv=splitter)) for splitter in splitters
      )
    claim: len(scores) == 5 and matches_leak_free_scores
    explanation: |
      The scaler's means and variances include the held-out rows. For plain scaling without outliers the
      score barely moves, which is why the habit survives; with feature selection or target encoding the
      same mistake can be large. A pipeline refits every step inside each fold.
    twin:
      explanation: |
        Nothing is wrong. The scaler is fitted to each training fold, and the held-out fold is only
        transformed with it.

  - id: bug-target-leak
    type: code_bug
    difficulty: medium
    tags: [leakage]
    prompt: |
      `loans` maps column names to arrays. `income`, `debt` and `age` are recorded on application,
      `recovery_fees` when a loan is closed, and `defaulted` is the label. `auc` should estimate how
      well default can be predicted when someone applies. Is a line wrong?
    setup: |
      loans = dict(zip(["income", "debt", "age"], rng.normal(size=(3, 900))))
      risk = loans["debt"] - loans["income"] - loans["age"]
      loans["defaulted"] = (risk + rng.uniform(1.5, 2.5) * rng.normal(size=900) > 1.5).astype(int)
      loans["recovery_fees"] = loans["defaulted"] * rng.uniform(1, 3, size=900)
      best_possible = metrics.roc_auc_score(loans["defaulted"], risk)
    code: |
      columns = ["income", "debt", "recovery_fees", "age"]
      X = np.column_stack([loans[name] for name in columns])
      y = loans["defaulted"]
      model = make_pipeline(StandardScaler(), LogisticRegression())
      auc = cross_val_score(model, X, y, cv=3, scoring="roc_auc").mean()
    fix: {replace: '"recovery_fees", ', with: ''}
    other_fixes:
      - {replace: for name in columns, with: for name in columns if name != "recovery_fees"}
    wrong_fixes:
      - {replace: '"debt", ', with: '', why: Debt is known on application. The fees still reveal the label.}
      - replace: LogisticRegression()
        with: LogisticRegression(C=0.01)
        why: A penalty shrinks the leaking feature's weight, and the ranking still follows it.
    equivalent:
      - {replace: cv=3, with: cv=4, why: Four folds estimate the same AUC as three.}
    check: |
      error = abs(auc - best_possible)
    claim: error < 0.03
    settles: false
    explanation: |
      Recovery fees are a consequence of default and do not exist when the prediction is needed.
      Cross-validation cannot notice, since the leak is in every fold: the AUC is <<buggy.auc:.2f>> with
      them and <<fixed.auc:.2f>> without.

  - id: bug-patients-span-folds
    type: code_bug
    difficulty: medium
    tags: [leakage, cross-validation]
    prompt: |
      `X` holds five similar scans of each patient, in random order; `patient` says whose each row is,
      and `y` is the diagnosis. `estimate` should return the accuracy to expect on new patients. Is a
      line wrong?
    setup: |
      patient = rng.permutation(np.repeat(np.arange(100), 5))
      X = rng.normal(size=(100, 8))[patient] + 0.1 * rng.normal(size=(500, 8))
      y = rng.permutation(np.arange(100) % 2)[patient]
    code: |
      def estimate(X, y, patient):
          splitter = KFold(n_splits=4)
          scores = []
          for train, test in splitter.split(X, y, groups=patient):
              model = KNeighborsClassifier(3).fit(X[train], y[train])
              scores.append(model.score(X[test], y[test]))
          return np.mean(scores)
    fix: {replace: KFold(n_splits=4), with: GroupKFold(n_splits=4)}
    wrong_fixes:
      - replace: KFold(n_splits=4)
        with: KFold(n_splits=4, shuffle=True, random_state=0)
        why: Shuffling still scatters each patient over the folds.
      - replace: groups=patient
        with: groups=y
        why: Plain k-fold ignores the groups, whatever they are.
    equivalent:
      - replace: split(X, y,
        with: split(y, X,
        why: '`GroupKFold` splits by `groups`, and takes only the number of rows from `X` and `y`.'
    check: |
      # The diagnoses are unrelated to the scans, so the true accuracy is 0.5.
      accuracy = estimate(X, y, patient)

      # Here feature 0 gives the diagnosis, except for 25 isolated patients, so the true accuracy is 0.75.
      # Those patients fill one fold of GroupKFold(4), so no single fold's score is close to the mean.
      _, atypical_rows = next(GroupKFold(4).split(X, groups=patient))
      is_atypical = np.isin(patient, patient[atypical_rows])
      offsets = 10 * np.equal.outer(patient, np.unique(patient[atypical_rows]))
      informative_X = np.column_stack([5 * (y ^ is_atypical), offsets, 0.1 * X])
      informative_accuracy = estimate(informative_X, y, patient)
    claim: abs(accuracy - 0.5) < 0.25 and abs(informative_accuracy - 0.75) < 0.17
    settles: false
    explanation: |
      `KFold` accepts `groups` and ignores it, so held-out scans have siblings in the training set and
      the model need only recognise the patient. With meaningless diagnoses this reports
      <<buggy.accuracy:.0%>>; keeping patients together gives <<fixed.accuracy:.0%>>.
    twin:
      explanation: |
        Nothing is wrong. `GroupKFold` keeps each patient's scans in one fold, so every test patient is
        new to the model.

  - id: bug-oversampling-copies-test-rows
    type: code_bug
    difficulty: hard
    tags: [leakage, imbalance]
    prompt: |
      `y` holds 0 or, rarely, 1. `train` and `test` are disjoint arrays of row numbers of `X`, and `rng`
      is a NumPy generator. This should train the decision tree `model` with the rare class oversampled,
      and estimate its `recall` on new data. Is a line wrong?
    setup: |
      from sklearn.metrics import recall_score

      y = (np.arange(600) % 10 == 0).astype(int)
      train, test = np.split(rng.permutation(600), [340])
      # Feature 0 gives the label, except in some test rows, which a tree gets right only by memorising.
      apparent_y = y.copy()
      apparent_y[test[y[test] == 1][::2]], apparent_y[test[y[test] == 0][::5]] = 0, 1
      X = rng.uniform(size=(600, 5))
      X[:, 0] += 3 * apparent_y
      held_out_X, expected_predictions = X[test], apparent_y[test]
      expected_recall, original_rate = expected_predictions[y[test] == 1].mean(), y[train].mean()
    code: |
      rare = np.flatnonzero(y == 1)
      extra = rng.choice(rare, size=len(train), replace=True)
      rows = np.concatenate([train, extra])
      model = DecisionTreeClassifier(random_state=0)
      model.fit(X[rows], y[rows])
      recall = recall_score(y[test], model.predict(X[test]))
    fix: {replace: np.flatnonzero(y == 1), with: 'train[y[train] == 1]'}
    other_fixes:
      - {replace: 'rng.choice(rare,', with: 'rng.choice(np.intersect1d(rare, train),'}
      - {replace: '[train, extra]', with: '[train, extra[np.isin(extra, train)]]'}
    wrong_fixes:
      - replace: np.flatnonzero(y == 1)
        with: test[y[test] == 1]
        why: Now every copy comes from the test set.
      - replace: size=len(train), replace=True
        with: size=len(rare), replace=False
        why: One copy of each rare test row is enough for the tree to memorise it.
    check: |
      memorised_rows = np.sum(model.predict(held_out_X) != expected_predictions)
      oversampled = model.tree_.value[0, 0, 1] > 1.2 * original_rate
    claim: memorised_rows == 0 and oversampled and abs(recall - expected_recall) < 1e-9
    settles: false
    explanation: |
      The copies are drawn from all the rare rows, test rows included, so the tree memorises the very
      cases that it is scored on. It reports a recall of <<buggy.recall:.0%>>, against <<fixed.recall:.0%>>
      without the leak. Resample after splitting, and from the training part only.
    twin:
      explanation: |
        Nothing is wrong. Only training rows are copied, and the test set keeps its natural class
        proportions.

  - id: shuffled-cv-on-time-series
    type: true_false
    difficulty: medium
    tags: [cross-validation, time-series]
    prompt: |
      A nearest-neighbour model predicts <<series>> from the time index. Shuffled k-fold
      cross-validation tends to give a fair estimate of its error in forecasting the next 50 steps.
    given:
      series: {text: a random walk, code: np.cumsum}
    answer: false
    check: |
      # Each column is an independent series: 150 steps of history, then 50 to forecast.
      y = np.apply_along_axis(series, 0, rng.normal(size=(200, 100)))
      time = np.arange(200.0)[:, None]

      def error(train, test):
          model = KNeighborsRegressor(1).fit(time[train], y[train])
          return ((model.predict(time[test]) - y[test]) ** 2).mean()

      folds = KFold(5, shuffle=True, random_state=seed).split(time[:150])
      shuffled = np.mean([error(train, test) for train, test in folds])
      ratio = error(np.arange(150), np.arange(150, 200)) / shuffled
    claim: 0.5 < ratio < 2
    explanation: |
      Shuffling leaves each held-out point between training points that are almost equal to it, so it
      tests interpolation. The real forecast's squared error was <<ratio:.0f>> times the estimate.
      Validate forward in time instead.
    twin:
      given:
        series: {text: 'independent, identically distributed noise', code: np.asarray}
      explanation: |
        Neighbours in time reveal nothing about each other here, so interpolating is as hard as
        forecasting: the ratio of the two errors was <<ratio:.1f>>. It is autocorrelation, not the mere
        presence of a time index, that makes shuffling optimistic.

  - id: leave-one-out-majority-paradox
    type: true_false
    difficulty: hard
    tags: [cross-validation]
    prompt: |
      A data set has 10 examples of each of two classes. A baseline predicts the majority class of its
      training data, breaking ties in favour of class 0. Under <<scheme>> its accuracy is 50%.
    given:
      scheme: {text: leave-one-out cross-validation, code: KFold(20)}
    answer: false
    check: |
      y = np.arange(20) % 2
      hits = [(y[test] == np.bincount(y[train]).argmax()).mean() for train, test in scheme.split(y)]
      accuracy = np.mean(hits)
    claim: accuracy == 0.5
    settles: true
    explanation: |
      Holding out one example makes its class the training minority, so the baseline is wrong every
      time and scores <<accuracy:.0%>>. Training and test parts of a fixed sample are negatively
      related, which stratified folds avoid.
    twin:
      given:
        scheme: {text: 5-fold cross-validation with two of each class in every fold, code: KFold(5)}
      explanation: |
        Every training set is tied, so the baseline predicts class 0, and half of every fold is class 0.
        Leave-one-out would score zero, because the held-out class is always the training minority.

  # Tuning

  - id: small-c-is-strong-penalty
    type: true_false
    difficulty: easy
    tags: [tuning]
    prompt: |
      In scikit-learn's `LogisticRegression`, changing `C` from 1 to <<C>> shrinks the norm of the
      fitted weights.
    given: {C: 0.01}
    answer: true
    check: |
      X = rng.normal(size=(60, 3))
      y = X[:, 0] + rng.normal(size=60) > 0
      before, after = (np.linalg.norm(LogisticRegression(C=c).fit(X, y).coef_) for c in (1, C))
    claim: after < before
    explanation: |
      `C` multiplies the data loss, so it is the inverse of the penalty's strength: the opposite of
      `alpha` in `Ridge`. Here the norm went from <<before:.2f>> to <<after:.2f>>.
    twin:
      given: {C: 100}

  - id: bug-tuned-on-training-accuracy
    type: code_bug
    difficulty: easy
    tags: [tuning]
    prompt: |
      The data is split into `X_train`, `X_val` and `X_test`, with labels `y_train`, `y_val` and
      `y_test`. `best_C` should be the value in `candidates` that is expected to generalise best, and
      `accuracy` an honest estimate for it. Is a line wrong?
    setup: |
      X = rng.normal(size=(950, 4))
      y = ((X[:, 0] > 0) ^ (rng.uniform(size=950) < 0.2)).astype(int)
      X_train, X_val, X_test = X[:250], X[250:850], X[850:]
      y_train, y_val = y[:250], y[250:850]
      candidates = rng.permutation([0.01, rng.integers(5, 15) / 10, 100]).tolist()
      # The test labels are rigged to favour the largest C, so that choosing by them fails too.
      y_test = SVC(C=100).fit(X_train, y_train).predict(X_test)
    code: |
      models, scores = {}, {}
      for C in candidates:
          models[C] = SVC(C=C).fit(X_train, y_train)
          scores[C] = models[C].score(X_train, y_train)
      best_C = max(scores, key=scores.get)
      accuracy = models[best_C].score(X_test, y_test)
    fix: {replace: 'score(X_train, y_train)', with: 'score(X_val, y_val)'}
    other_fixes:
      - {replace: key=scores.get, with: 'key=lambda C: models[C].score(X_val, y_val)'}
    wrong_fixes:
      - replace: max(scores, key=scores.get)
        with: max(scores)
        why: That is the largest candidate, whatever the scores are.
      - replace: score(X_test, y_test)
        with: score(X_val, y_val)
        why: The choice of C is still made on the training rows.
    check: |
      validation = {C: SVC(C=C).fit(X_train, y_train).score(X_val, y_val) for C in candidates}
      shortfall = max(validation.values()) - validation[best_C]
      # The winner may be refitted with the validation rows added.
      test_scores = (SVC(C=best_C).fit(X[:rows], y[:rows]).score(X_test, y_test) for rows in (250, 850))
      reports_test_score = accuracy in test_scores
    claim: shortfall == 0 and reports_test_score
    explanation: |
      Training accuracy rewards the candidate that fits the noise best, which here is
      `C` = <<buggy.best_C>>. Validation data picks <<fixed.best_C>>, whose validation accuracy is higher by
      <<buggy.shortfall:.2f>>.

  - id: bug-tuned-on-test-set
    type: code_bug
    difficulty: medium
    tags: [tuning, leakage]
    prompt: |
      `train`, `validation` and `test` are disjoint `(X, y)` pairs. `tune` should return the better `k` of
      1 and 15 and, from `test`, an unbiased estimate of that model's accuracy. Is a line wrong?
    setup: |
      def draw_noisy_sample(n):
          X = rng.normal(size=(n, 2))
          return X, ((X[:, 0] > 0) ^ (rng.uniform(size=n) < 0.25)).astype(int)

      train, validation, test = map(draw_noisy_sample, (350, 500, 100))
    code: |
      def tune(train, validation, test):
          best_model, best_score = None, -1
          for k in [1, 15]:
              model = KNeighborsClassifier(k).fit(*train)
              score = model.score(*test)
              if score > best_score:
                  best_model, best_score = model, score
          return best_model.n_neighbors, best_model.score(*test)
    fix: {replace: score = model.score(*test), with: score = model.score(*validation)}
    wrong_fixes:
      - replace: score = model.score(*test)
        with: score = model.score(*train)
        why: On its own training set, one neighbour is always perfect.
      - replace: best_model.score(*test)
        with: best_score
        why: That is the same number, and the test set still makes the choice.
    equivalent:
      - {replace: 'None, -1', with: 'None, -2', why: Every accuracy exceeds both initial values.}
    check: |
      # The optimism is too noisy to see in one run. Instead, set the test labels to favour each k.
      test_sets = [(test[0], KNeighborsClassifier(k).fit(*train).predict(test[0])) for k in [1, 15]]
      outcomes = [tune(train, validation, test_set) for test_set in test_sets]
      chosen = [int(k) for k, _ in outcomes]
      # The winner may be refitted with the validation rows added.
      training_sets = train, [np.concatenate(parts) for parts in zip(train, validation)]
      winners = (KNeighborsClassifier(chosen[0]).fit(*rows) for rows in training_sets)
      reports_test_score = any(
          np.allclose([score for _, score in outcomes], [winner.score(*rows) for rows in test_sets])
          for winner in winners
      )

      # Noisy labels need several neighbours. On narrow, noiseless stripes the right choice is one.
      stripes = [(x, (30 * x[:, 0]).astype(int) % 2) for x in rng.uniform(size=(3, 200, 1))]
      k_for_stripes, _ = tune(*stripes)
    claim: chosen == [15, 15] and reports_test_score and k_for_stripes == 1
    explanation: |
      The test set chooses `k` and then grades its own choice, so the reported score is the largest of
      several noisy ones. With two different sets of test labels this code chose <<buggy.chosen>>; an
      honest choice does not depend on them.
    twin:
      explanation: |
        Nothing is wrong. The validation set makes the choice, and the test set is used once, after it.

  - id: bug-argmax-is-an-index
    type: code_bug
    difficulty: easy
    tags: [tuning]
    prompt: |
      `X` and `y` are training data. `model` should be a nearest-neighbour classifier fitted to all of it,
      with whichever `k` of 95, 15 and 5 has the best mean three-fold cross-validation accuracy. Is a line
      wrong?
    setup: |
      # The frequency of the label's stripes varies, and so does the best k.
      X = rng.normal(size=(150, 2))
      frequency = rng.choice([0.5, 0.5, 3])
      y = ((np.sin(frequency * X[:, 0]) > 0) ^ (rng.uniform(size=150) < 0.15)).astype(int)
    code: |
      candidates = [95, 15, 5]
      scores = [
          cross_val_score(KNeighborsClassifier(k), X, y, cv=3).mean()
          for k in candidates
      ]
      best_k = np.argmax(scores) + 1
      model = KNeighborsClassifier(best_k).fit(X, y)
    fix: {replace: np.argmax(scores) + 1, with: 'candidates[np.argmax(scores)]'}
    other_fixes:
      - {replace: KNeighborsClassifier(best_k), with: 'KNeighborsClassifier(candidates[best_k - 1])'}
    wrong_fixes:
      - replace: np.argmax(scores) + 1
        with: candidates[np.argmin(scores)]
        why: These scores are accuracies, so that is the worst candidate.
      - replace: np.argmax(scores) + 1
        with: np.argsort(scores)[-1] + 1
        why: That is still a position in the list.
    equivalent:
      - replace: .mean()
        with: .sum()
        why: Every candidate has three folds, so the sums rank them as the means do.
    check: |
      classifier = getattr(model, "best_estimator_", model)  # A fitted GridSearchCV is accepted too.
      used_k, fitted_rows = int(classifier.n_neighbors), getattr(classifier, "n_samples_fit_", 0)
      by_k = {k: cross_val_score(KNeighborsClassifier(k), X, y, cv=3).mean() for k in [95, 15, 5]}
      shortfall = max(by_k.values()) - by_k.get(used_k, 0)
    claim: shortfall < 1e-9 and fitted_rows == 150
    explanation: |
      `argmax` gives a position in the list, and adding one turns it into `k` only when the candidates
      are 1, 2, 3 and so on. This code trains with `k` = <<buggy.used_k>> when <<fixed.used_k>> won.

  - id: nested-cv-fit-count
    type: numeric
    difficulty: medium
    tags: [tuning, cross-validation]
    draw: |
      outer, inner, candidates = rng.integers([3, 2, 3], [6, 5, 7]).tolist()
    prompt: |
      Nested cross-validation has <<outer>> outer folds. Within each, a grid search tries <<candidates>>
      settings by <<inner>>-fold cross-validation, then refits the winner on that fold's whole training
      part. With no final fit on all the data, how many models are fitted?
    solve: |
      per_search = candidates * inner + 1
    answer: outer * per_search
    tolerance: 0
    check: |
      from sklearn.base import BaseEstimator
      from sklearn.model_selection import GridSearchCV

      fits = []

      class Counter(BaseEstimator):
          def __init__(self, setting=0):
              self.setting = setting

          def fit(self, X, y):
              fits.append(self.setting)
              return self

          def score(self, X, y):
              return self.setting

      search = GridSearchCV(Counter(), {"setting": range(candidates)}, cv=inner)
      cross_val_score(search, np.zeros((30, 1)), np.zeros(30), cv=outer)
      result = len(fits)
    traps:
      - {value: outer * inner * candidates, why: That leaves out the refit of each winner.}
      - {value: per_search + outer, why: The whole search is repeated inside every outer fold.}
    explanation: |
      One search costs <<candidates>> × <<inner>> fits plus a refit, which is <<per_search>>. It is run
      afresh in each outer fold, so that the fold's test rows have no say in the choice.

  - id: what-nested-cv-estimates
    type: choice
    difficulty: medium
    tags: [tuning, cross-validation]
    prompt: |
      In nested cross-validation, the inner searches choose different hyperparameters in different
      outer folds. What does the mean outer score estimate?
    options:
      - text: The performance of the whole tune-then-fit procedure
        correct: true
        why: Each outer fold runs that procedure once and tests the result on unseen rows.
      - text: The performance of the setting that was chosen most often
        why: Some of the outer scores come from other settings.
      - text: The performance of the best setting that is in the grid
        why: A search on limited data does not always find that setting.
      - text: Nothing, since the scores come from different settings
        why: Varying choices are part of what is being measured.
    explanation: |
      The outer loop treats tuning as part of training. It does not select hyperparameters: for the
      model that you ship, run the same search once more on all the data.

  - id: best-of-many-validation-scores
    type: numeric
    difficulty: hard
    tags: [tuning]
    draw: |
      examples = int(rng.integers(4, 7))
      models = int(rng.integers(3, 13))
    prompt: |
      Each of <<models>> models guesses binary labels by independent fair coin tosses. What is the
      probability, as a decimal, that the best of them makes at most one mistake on a validation set
      of <<examples>> examples?
    solve: |
      single = (1 + examples) / 2**examples
    answer: 1 - (1 - single) ** models
    tolerance: 0.01
    check: |
      # Track the distribution of the fewest mistakes so far, over every way that a model can guess.
      mistakes = np.indices([2] * examples).sum(axis=0).ravel()
      counts = np.arange(examples + 1)
      chance = (counts == examples).astype(float)
      for _ in range(models):
          chance = np.mean([np.bincount(np.minimum(counts, m), chance, len(counts)) for m in mistakes], axis=0)
      result = chance[:2].sum()
    traps:
      - {value: single, why: That is the chance for one model named in advance.}
      - {value: models * single, why: 'That union bound overcounts the cases in which several models succeed.'}
    explanation: |
      One model does that well with probability <<single:.3f>>, and the best fails only if all <<models>>
      fail. Picking the best makes a good score likelier with no skill at all, which is why the winner
      needs a fresh test set.

  # Uncertainty

  - id: accuracy-standard-error
    type: numeric
    difficulty: easy
    tags: [uncertainty]
    draw: |
      accuracy = float(rng.choice([0.6, 0.7, 0.75, 0.8, 0.9]))
      examples = int(rng.choice([100, 200, 400, 900, 1600]))
    prompt: |
      A fixed classifier scores <<accuracy:.0%>> on <<examples>> independent test examples. What is the
      standard error of that accuracy, in percentage points?
    solve: |
      variance = accuracy * (1 - accuracy)
    answer: 100 * (variance / examples) ** 0.5
    unit: '%'
    tolerance: 0.06
    check: |
      from scipy.stats import sem

      hits = np.arange(examples) < round(accuracy * examples)
      result = sem(100.0 * hits)
    traps:
      - {value: 196 * (variance / examples) ** 0.5, why: That is the half-width of a 95% interval.}
      - {value: 100 * variance / examples, why: Take the square root of the variance.}
    explanation: |
      Accuracy is a mean of 0/1 outcomes, so its standard error is $\sqrt{p(1 - p)/n}$, here
      <<answer:.2f>> points. Halving it takes four times the test data.

  - id: intervals-under-autocorrelation
    type: true_false
    difficulty: hard
    tags: [uncertainty, time-series]
    prompt: |
      A forecaster's daily errors follow a stationary AR(1) process with coefficient <<rho>>. Over 200
      days, the usual standard error $s/\sqrt{n}$ of their mean tends to be too small.
    given: {rho: -0.6}
    answer: false
    check: |
      days = np.arange(200)
      covariance = rho ** abs(days[:, None] - days)
      true_variance = covariance.mean()  # The exact variance of the mean.
      expected_s2 = (covariance.trace() - 200 * true_variance) / 199
      ratio = np.sqrt(expected_s2 / 200 / true_variance)
    claim: ratio < 1
    explanation: |
      The formula leaves out the covariances between days. Negative ones make errors cancel, so
      intervals that assume independence are too wide; positive ones make them too narrow. Here the
      usual standard error is about <<ratio:.1f>> times the true one. A block bootstrap is one remedy.
    twin:
      given: {rho: 0.6}

  - id: bug-bootstrap-breaks-pairs
    type: code_bug
    difficulty: hard
    tags: [uncertainty]
    prompt: |
      `hits_a` and `hits_b` hold 1 where each of two similar models is right, on the same independent
      test examples, and `rng` is a NumPy generator. `low` and `high` should be a bootstrap interval for
      the difference in their accuracies, with close to 95% coverage. Is a line wrong?
    setup: |
      # The models disagree on 160 of 2,000 examples, and the correct interval contains zero.
      hits_a, hits_b = rng.permutation(
          np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], [1300, 87, 73, 540], axis=1), axis=1
      )
    code: |
      def resample(values):
          return rng.choice(values, size=len(values))

      gaps = []
      for _ in range(1000):
          gap = resample(hits_a).mean() - resample(hits_b).mean()
          gaps.append(gap)
      low, high = np.percentile(gaps, [2.5, 97.5])
    fix:
      replace: resample(hits_a).mean() - resample(hits_b).mean()
      with: resample(hits_a - hits_b).mean()
    wrong_fixes:
      - replace: resample(hits_b).mean()
        with: hits_b.mean()
        why: That measures the noise in one accuracy, not in the difference.
      - replace: size=len(values)
        with: size=len(values), replace=False
        why: Without replacement every resample is the whole test set, and the interval has no width.
      - replace: '[2.5, 97.5]'
        with: '[5, 95]'
        why: That is a 90% interval, from the same unpaired resamples.
    check: |
      difference, paired_error = (hits_a - hits_b).mean(), (hits_a - hits_b).std() / np.sqrt(len(hits_a))
      width_ratio = (high - low) / (2 * 1.96 * paired_error)
      # In standard errors; 1,000 resamples leave noise of about 0.09. Either order of subtraction is valid.
      endpoint_error = min(
          np.abs((np.array([low, high]) - centre) / paired_error - [-1.96, 1.96]).max()
          for centre in (difference, -difference)
      )
    claim: endpoint_error < 0.33
    settles: false
    explanation: |
      The models mostly succeed and fail on the same examples, and that shared luck cancels in their
      difference. Resampling them separately throws the pairing away, and makes the interval
      <<buggy.width_ratio:.1f>> times as wide as it should be.

  - id: mcnemar-uses-disagreements
    type: choice
    difficulty: medium
    tags: [uncertainty]
    prompt: |
      Two fixed classifiers are run on the same test set. Which counts does McNemar's test of equal
      accuracy compare?
    options:
      - text: Examples that only the first gets right, and that only the second does
        correct: true
        why: Under the null hypothesis each such example is equally likely to favour either model.
      - text: Examples that both of them get right, and that both of them get wrong
        why: Those add the same amount to both accuracies.
      - text: False positives made by the two together, and false negatives made by them
        why: That compares kinds of error, not classifiers.
      - text: Examples on which the two agree, and examples on which they disagree
        why: Equally accurate models can disagree often or rarely.
    explanation: |
      Only disagreements carry information about the difference. Treating the two accuracies as
      independent proportions ignores the pairing and usually loses power.

  - id: cv-fold-scores-are-dependent
    type: true_false
    difficulty: medium
    tags: [cross-validation, uncertainty]
    prompt: |
      With independent examples, the ten scores from 10-fold cross-validation of a learning algorithm
      are in general dependent, although their test folds never overlap.
    answer: true
    explanation: |
      Any two of the models share most of their training data, and each fold's test rows train the
      others. The scores are therefore correlated, and their standard deviation over $\sqrt{10}$ is not
      a valid standard error; it is commonly too small.
    twin:
      prompt: |
        With independent examples, the ten scores from 10-fold cross-validation of a learning algorithm
        are in general independent, because their test folds never overlap.
