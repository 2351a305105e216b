course: ml
topic: evaluation
title: Evaluating and selecting models
setup: |
  from sklearn.metrics import f1_score, roc_auc_score
  from sklearn.model_selection import KFold

  def draw_binary_labels():
      return rng.permutation([0] * rng.integers(9, 15) + [1] * rng.integers(3, 8))

  def fit_mean(X_train, y_train):
      return lambda X_test: np.full(len(X_test), np.mean(y_train))

  def fit_least_squares(X_train, y_train):
      weights = np.linalg.lstsq(X_train, y_train)[0]
      return lambda X_test: X_test @ weights

  def compute_fold_errors(fit, X, y, fold_count):
      return np.array([np.sum((fit(X[train], y[train])(X[test]) - y[test]) ** 2) / len(test)
                       for train, test in KFold(fold_count).split(X)])
questions:
  - id: write-roc-auc
    type: code
    difficulty: medium
    tags: [roc, metrics]
    prompt: |
      Write `compute_roc_auc(y, scores)`, which returns the area under the ROC curve. `y` is an integer array
      of `n` labels, each 0 or 1, and both occur. `scores` is an array of `n` finite floats, where a higher
      score predicts label 1. `n` is at most a few hundred.

      The curve starts at (0, 0), has one point for each distinct score used as a threshold, and joins
      consecutive points with straight lines. Scores may be tied, which means exactly equal.
    hints:
      - The area has a meaning in terms of pairs of one positive and one negative example.
      - It is the fraction of those pairs in which the positive scores higher. What is a tied pair worth?
      - Tied scores make a diagonal segment, so a tied pair counts as one half.
    forbid: [scipy.stats.mannwhitneyu, sklearn]
    starter: |
      def compute_roc_auc(y, scores):
          """Return the area under the ROC curve, from 0 to 1."""
          ...
    solution: |
      def compute_roc_auc(y, scores):
          margins = scores[y == 1][:, None] - scores[y == 0]
          return np.mean(margins > 0) + np.mean(margins == 0) / 2
    tests:
      - name: five of six pairs are in the right order
        setup: y, scores = np.array([0, 1, 0, 1, 0]), np.array([0.1, 0.4, 0.6, 0.9, 0.3])
        call: compute_roc_auc(y, scores)
        expected: 5 / 6
      - name: all scores are tied
        setup: y, scores = np.array([1, 0, 0, 1, 0]), np.full(5, 0.3)
        call: compute_roc_auc(y, scores)
        expected: 0.5
      - name: random scores with many ties
        setup: |
          y = draw_binary_labels()
          scores = (rng.integers(4, size=len(y)) + y) / 4
        call: compute_roc_auc(y, scores)
        expected: roc_auc_score(y, scores)
      - name: scores of either sign that are worse than chance
        setup: |
          y = draw_binary_labels()
          scores = rng.normal(1 - 3 * y, 2)
        call: compute_roc_auc(y, scores)
        expected: roc_auc_score(y, scores)
      - name: nearly equal scores are not tied
        setup: y, scores = np.array([0, 1, 0]), np.array([0.5, 0.5 + 1e-10, 0.2])
        call: compute_roc_auc(y, scores)
        expected: 1.0
    wrong_solutions:
      - replace: ' + np.mean(margins == 0) / 2'
        with: ''
        why: A tied pair counts as one half, not as an error.
      - replace: np.mean(margins > 0) + np.mean(margins == 0) / 2
        with: np.mean(margins >= 0)
        why: A tied pair counts as one half. With full credit, constant scores would have an area of 1.
      - replace: margins = scores[y == 1][:, None] - scores[y == 0]
        with: |-
          ranks = scores.argsort().argsort()
              margins = ranks[y == 1][:, None] - ranks[y == 0]
        why: Sorting puts tied scores in an arbitrary order. They need their average rank.
    other_solutions:
      - |
        def compute_roc_auc(y, scores):
            thresholds = [np.inf, *sorted(set(scores), reverse=True)]
            true_rates = [np.mean(scores[y == 1] >= value) for value in thresholds]
            false_rates = [np.mean(scores[y == 0] >= value) for value in thresholds]
            return np.trapezoid(true_rates, false_rates)
    explanation: |
      ROC AUC is the probability that a random positive scores higher than a random negative, with a tie
      counting as one half: the Mann-Whitney U statistic divided by the number of pairs. Lowering the
      threshold past a negative adds a strip whose height is the fraction of positives above it. Tied
      examples pass the threshold together, and their diagonal segment covers half of their pairs.

      The tempting mistake is to sort and then step through the examples one at a time. That draws a
      staircase through the ties, so the area depends on the order of the rows.

  - id: write-k-fold-cross-validation
    type: code
    difficulty: easy
    tags: [cross-validation]
    prompt: |
      Write `compute_fold_scores(fit, X, y, fold_count)` for k-fold cross-validation. The float arrays `X` and
      `y` have shapes `(n, d)` and `(n,)`, and `2 <= fold_count <= n`. `fit(X_train, y_train)` takes arrays
      and returns a function `predict`. `predict(X_test)` returns a 1-D array with one prediction for each
      row of `X_test`.

      The folds are consecutive blocks of rows, with no shuffling. Each has `n // fold_count` rows, except
      that the first `n % fold_count` have one more. For each fold in order, fit on all the other rows.
      Return the `fold_count` mean squared errors on the held-out folds.
    hints:
      - Split the row indices, and use them to index both `X` and `y`.
      - '`np.array_split` makes blocks of these sizes, and `np.delete` returns the other indices.'
    forbid: [sklearn]
    starter: |
      def compute_fold_scores(fit, X, y, fold_count):
          """Return each fold's mean squared error, shape (fold_count,)."""
          ...
    solution: |
      def compute_fold_scores(fit, X, y, fold_count):
          indices = np.arange(len(y))
          errors = []
          for test in np.array_split(indices, fold_count):
              train = np.delete(indices, test)
              predict = fit(X[train], y[train])
              errors.append(np.mean((predict(X[test]) - y[test]) ** 2))
          return np.array(errors)
    tests:
      - name: two folds, with a model that predicts the training mean
        setup: X, y = np.zeros((4, 1)), np.array([0.0, 2.0, 3.0, 7.0])
        call: compute_fold_scores(fit_mean, X, y, 2)
        expected: np.array([17.0, 20.0])
      - name: least squares on folds of equal size
        setup: X, y = rng.normal(size=(12, 2)), rng.normal(size=12)
        call: compute_fold_scores(fit_least_squares, X, y, 3)
        expected: compute_fold_errors(fit_least_squares, X, y, 3)
      - name: the first folds take the extra rows
        setup: |
          fold_count = int(rng.integers(4, 7))
          row_count = 2 * fold_count + rng.integers(1, fold_count)
          X, y = rng.normal(size=(row_count, 3)), rng.normal(size=row_count)
        call: compute_fold_scores(fit_least_squares, X, y, fold_count)
        expected: compute_fold_errors(fit_least_squares, X, y, fold_count)
      - name: leave-one-out with repeated rows
        setup: X, y = rng.normal(size=(5, 2))[[0, 1, 2, 0, 3, 4, 1]], rng.normal(size=7)
        call: compute_fold_scores(fit_least_squares, X, y, 7)
        expected: compute_fold_errors(fit_least_squares, X, y, 7)
    wrong_solutions:
      - replace: fit(X[train], y[train])
        with: fit(X, y)
        why: The model is fitted on the held-out rows too. This leakage makes the errors optimistic.
      - replace: np.array_split(indices, fold_count)
        with: indices[:len(y) // fold_count * fold_count].reshape(fold_count, -1)
        why: The last `n % fold_count` rows are never held out.
      - replace: np.array_split(indices, fold_count)
        with: np.split(indices, len(y) // fold_count * np.arange(1, fold_count))
        why: The last fold takes all the extra rows here. The first folds should take one each.
    other_solutions:
      - |
        def compute_fold_scores(fit, X, y, fold_count):
            size, remainder = divmod(len(X), fold_count)
            scores, stop = [], 0
            for fold in range(fold_count):
                start, stop = stop, stop + size + (fold < remainder)
                predict = fit(np.vstack([X[stop:], X[:start]]), np.r_[y[stop:], y[:start]])
                residuals = y[start:stop] - predict(X[start:stop])
                scores.append(residuals @ residuals / len(residuals))
            return scores
    explanation: |
      In k-fold cross-validation the folds partition the rows. Each row is held out exactly once, and is
      predicted by a model that was fitted without it, so the errors estimate generalisation error.

      The tempting mistake is to give every fold `n // fold_count` rows. With 14 rows and 4 folds, that never
      tests the last 2 rows. The sizes should be 4, 4, 3 and 3.

  - id: write-macro-f1
    type: code
    difficulty: easy
    tags: [metrics, imbalance]
    prompt: |
      Write `compute_macro_f1(y_true, y_predicted)`, which returns the unweighted mean of the one-versus-rest
      F1 scores of the classes. The arguments are non-empty 1-D integer arrays of equal length.

      The classes are the labels that occur in either array, and they need not be consecutive. A class with
      no true positives has an F1 score of 0.
    hints:
      - For each class, count the true positives (TP), false positives (FP) and false negatives (FN).
      - F1, the harmonic mean of precision and recall, equals `2 * TP / (2 * TP + FP + FN)`.
    forbid: [sklearn]
    starter: |
      def compute_macro_f1(y_true, y_predicted):
          """Return the mean of the classes' F1 scores."""
          ...
    solution: |
      def compute_macro_f1(y_true, y_predicted):
          scores = []
          for label in np.union1d(y_true, y_predicted):
              actual, predicted = y_true == label, y_predicted == label
              true_positives = np.sum(actual & predicted)
              scores.append(2 * true_positives / (actual.sum() + predicted.sum()))
          return np.mean(scores)
    tests:
      - name: two classes with F1 scores of 3/4 and 1/2
        setup: y_true, y_predicted = np.array([0, 0, 0, 0, 0, 1]), np.array([0, 0, 0, 1, 1, 1])
        call: compute_macro_f1(y_true, y_predicted)
        expected: 0.625
      - name: imbalanced classes with labels that are not consecutive
        setup: |
          y_true = rng.choice([-1, 2, 5, 9], size=30, p=[0.15, 0.5, 0.25, 0.1])
          y_predicted = np.where(rng.random(30) < 0.5, y_true, rng.choice([-1, 2, 5, 9], size=30))
        call: compute_macro_f1(y_true, y_predicted)
        expected: f1_score(y_true, y_predicted, average="macro", zero_division=0)
      - name: a class that is never predicted
        setup: y_true, y_predicted = np.array([0, 0, 1, 2]), np.array([0, 0, 1, 1])
        call: compute_macro_f1(y_true, y_predicted)
        expected: (1 + 2 / 3 + 0) / 3
      - name: a class that occurs only in the predictions
        setup: y_true, y_predicted = np.array([0, 0, 0, 1]), np.array([0, 0, 2, 1])
        call: compute_macro_f1(y_true, y_predicted)
        expected: (4 / 5 + 1 + 0) / 3
      - name: every prediction is wrong
        setup: y_true, y_predicted = np.array([0, 1, 1]), np.array([1, 0, 0])
        call: compute_macro_f1(y_true, y_predicted)
        expected: 0.0
      - name: a single class
        setup: y_true, y_predicted = np.array([3, 3]), np.array([3, 3])
        call: compute_macro_f1(y_true, y_predicted)
        expected: 1.0
    wrong_solutions:
      - replace: np.union1d(y_true, y_predicted)
        with: np.unique(y_true)
        why: A class that occurs only in the predictions counts too, with an F1 score of 0.
      - replace: np.mean(scores)
        with: np.average(scores, weights=[np.sum(y_true == c) for c in np.union1d(y_true, y_predicted)])
        why: Weighting by class size gives weighted F1. Macro F1 weights the classes equally.
      - replace: 2 * true_positives / (actual.sum() + predicted.sum())
        with: 2 / (actual.sum() / true_positives + predicted.sum() / true_positives)
        why: Precision is 0/0 for a class that is never predicted, and recall for one that is never true.
    other_solutions:
      - |
        def compute_macro_f1(y_true, y_predicted):
            pairs = list(zip(y_true.tolist(), y_predicted.tolist()))
            labels, total = {*y_true, *y_predicted}, 0
            for label in labels:
                if correct_count := pairs.count((label, label)):
                    precision = correct_count / list(y_predicted).count(label)
                    recall = correct_count / list(y_true).count(label)
                    total += 2 * precision * recall / (precision + recall)
            return total / len(labels)
    equivalent:
      - replace: np.union1d(y_true, y_predicted)
        with: np.union1d(y_predicted, y_true)
        why: The union of two sets does not depend on their order.
    explanation: |
      Macro averaging computes F1 for each class and weights the classes equally, so a rare class matters as
      much as a common one. The harmonic mean of precision and recall simplifies to twice the true positives,
      divided by the actual count plus the predicted count. That denominator is positive for every label that
      occurs, so no special case is needed.

      The tempting mistake is to average precision and recall over the classes first, and then take their
      harmonic mean. That is a different metric, which can be higher than every class's F1 score.
