course: ml
topic: ensembles
title: Ensembles
setup: |
  from scipy.optimize import brentq

  def draw_boosting_round(accuracies):
      """Return predictions, y and weights whose lowest error is unique and strictly between 0 and 0.5."""
      while True:
          row_count = rng.integers(9, 15)
          y, weights = rng.choice([-1, 1], size=row_count), rng.dirichlet(np.ones(row_count))
          is_correct = rng.random((len(accuracies), row_count)) < rng.permutation(accuracies)[:, None]
          lowest, second, *_ = np.sort(~is_correct @ weights)
          if 0.01 < lowest < min(second, 0.5) - 0.01:
              return np.where(is_correct, y, -y), y, weights

  def solve_round_numerically(predictions, y, weights):
      """Find the root of the loss's derivative, and give half of the weight to the misclassified rows."""
      index = np.argmax(predictions @ (weights * y))
      margins = y * predictions[index]
      alpha = brentq(lambda value: np.sum(weights * margins * np.exp(-value * margins)), 0, 20)
      totals = np.array([weights[margins == margin].sum() for margin in margins])
      return index, alpha, weights / totals / 2
questions:
  - id: write-adaboost-round
    type: code
    difficulty: medium
    tags: [adaboost, boosting]
    prompt: |
      Write `run_adaboost_round(predictions, y, weights)`. `y` holds `n` labels, and row `j` of the `(m, n)`
      array `predictions` holds weak learner `j`'s predictions, all −1 or +1. The `n` positive `weights` sum
      to 1. Do not modify the inputs. Return `(index, alpha, new_weights)`:

      - `index`: the learner with the lowest weighted error, which is unique and strictly between 0 and 0.5.
      - `alpha`: the number that minimises the sum of the terms
        `weights * exp(-alpha * y * predictions[index])`.
      - `new_weights`: those `n` terms at that `alpha`, normalised to sum to 1.
    hints:
      - A learner's weighted error $\epsilon$ is the total weight of the rows that it misclassifies.
      - The sum is $(1 - \epsilon) e^{-\alpha} + \epsilon e^{\alpha}$. Set its derivative to 0.
      - The minimiser is $\alpha = \frac{1}{2} \ln((1 - \epsilon) / \epsilon)$.
    forbid: [sklearn]
    starter: |
      def run_adaboost_round(predictions, y, weights):
          """Return the learner's index, its alpha and the new weights."""
          ...
    solution: |
      def run_adaboost_round(predictions, y, weights):
          errors = (predictions != y) @ weights
          index = errors.argmin()
          alpha = np.log((1 - errors[index]) / errors[index]) / 2
          terms = weights * np.exp(-alpha * y * predictions[index])
          return index, alpha, terms / terms.sum()
    tests:
      - name: uniform weights and one error in five
        setup: |
          y, weights = np.array([1, 1, 1, -1, -1]), np.full(5, 0.2)
          predictions = np.array([[1, 1, 1, 1, 1], [1, 1, -1, -1, -1]])
        call: run_adaboost_round(predictions, y, weights)
        expected: (1, np.log(2), np.array([0.125, 0.125, 0.5, 0.125, 0.125]))
      - name: two light errors beat one heavy error
        setup: |
          y, weights = np.array([1, -1, 1, -1]), np.array([0.05, 0.05, 0.3, 0.6])
          predictions = np.array([[-1, 1, 1, -1], [1, -1, -1, -1]])
        call: run_adaboost_round(predictions, y, weights)
        expected: (0, np.log(3), np.array([1 / 4, 1 / 4, 1 / 6, 1 / 3]))
      - name: random weights, with learners better and worse than chance
        setup: predictions, y, weights = draw_boosting_round(accuracies=[0.1, 0.5, 0.6, 0.7, 0.7])
        call: run_adaboost_round(predictions, y, weights)
        expected: solve_round_numerically(predictions, y, weights)
      - name: the inputs are not modified
        setup: |
          predictions, y, weights = draw_boosting_round(accuracies=[0.6, 0.7, 0.8])
          originals = predictions.copy(), y.copy(), weights.copy()
          run_adaboost_round(predictions, y, weights)
        call: (predictions, y, weights)
        expected: originals
    wrong_solutions:
      - replace: errors[index]) / 2
        with: errors[index])
        why: Without the factor of 1/2, `alpha` belongs to the version that rescales only misclassified rows.
      - replace: (predictions != y) @ weights
        with: (predictions != y).mean(axis=1)
        why: This error ignores the weights, so every round would choose the same learner.
      - replace: terms / terms.sum()
        with: terms
        why: The terms sum to less than 1, so they must be normalised.
    other_solutions:
      - |
        import math

        def run_adaboost_round(predictions, y, weights):
            error, index = min((weights[row != y].sum(), index) for index, row in enumerate(predictions))
            new_weights = [weight / (2 * (1 - error) if predicted == label else 2 * error)
                           for weight, predicted, label in zip(weights, predictions[index], y)]
            return index, math.atanh(1 - 2 * error), new_weights
    equivalent:
      - replace: -alpha * y * predictions[index]
        with: -alpha * y / predictions[index]
        why: Each prediction is −1 or +1, and so equals its reciprocal.
      - replace: -alpha * y * predictions[index]
        with: -alpha / y * predictions[index]
        why: Each label is −1 or +1, and so equals its reciprocal.
    explanation: |
      AdaBoost is forward stagewise minimisation of the exponential loss. For weighted error $\epsilon$ the
      loss is $(1 - \epsilon) e^{-\alpha} + \epsilon e^{\alpha}$, which is lowest at
      $\alpha = \frac{1}{2} \ln((1 - \epsilon) / \epsilon)$. There its two parts are equal, so the
      misclassified rows receive exactly half of the new weight, and the same learner is no better than chance
      in the next round.

      The tempting mistake is to mix two conventions. AdaBoost.M1 omits the 1/2, but rescales only the
      misclassified rows. Its $\alpha$ with the symmetric update applies the correction twice.
