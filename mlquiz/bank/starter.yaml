# A question bank for mlquiz. From this folder:
#
#   mlquiz verify FILE            recomputes each key, and writes a lock file to commit
#   mlquiz practice --bank FILE   asks the questions
#
# Text is Markdown with $TeX$. Put it after `|`, or in 'single quotes', if it holds `: ` or ` #`.

course: my-course # Progress is keyed by the course and each question's id, so keep both.
topic: basics # A path such as rl/td; `--topic rl` takes everything under rl.
title: A starter bank
setup: | # Python that runs before all code in this file. np, rng and seed are predefined.
  from sklearn.metrics import recall_score

questions:
  # With no check, a question is labelled `reasoned`.
  - id: test-set-for-tuning
    type: true_false
    prompt: The best of 50 models' test scores is an unbiased estimate of that model's accuracy.
    answer: false
    explanation: Picking the best score also picks the luckiest one, so it is optimistic.

  # `check` measures, and `claim` is the statement in Python. The twin changes one input so that
  # the answer flips, which shows that the check can fail. Learners are asked both.
  - id: outlier-moves-centre
    type: true_false
    prompt: Changing the 9 in <<sample>> to 900 changes the sample's <<statistic>>.
    given:
      sample: [1, 2, 3, 4, 9]
      statistic: {text: mean, code: np.mean}
    answer: true
    check: |
      before = statistic(sample)
      after = statistic([*sample[:-1], 900])
    claim: after != before
    settles: true # A calculation settles it, so the label is `computed` and not `tested`.
    explanation: |
      It is <<before>> before and <<after>> after. The mean feels every value's size; the median
      feels only their order.
    twin:
      given:
        statistic: {text: median, code: np.median}

  # Exactly the correct options must satisfy the claim.
  - id: unbounded-activation
    type: choice
    prompt: Which activation function can give a value above 1?
    options:
      - text: ReLU
        correct: true
        given: {f: {code: 'lambda z: np.maximum(z, 0)'}}
      - text: Sigmoid
        given: {f: {code: 'lambda z: 1 / (1 + np.exp(-z))'}}
        why: Its values lie between 0 and 1.
      - text: $\tanh$
        given: {f: {code: np.tanh}}
        why: Its values lie between $-1$ and 1.
    check: |
      largest = f(np.linspace(-20, 20, 401)).max()
    claim: largest > 1
    explanation: ReLU passes a positive input on unchanged, and the other two saturate.

  # `draw` makes fresh numbers. `answer` is the hand method, and `check` takes a second route.
  - id: recall-of-a-screening-test
    type: numeric
    draw: |
      found, missed = rng.integers(30, 90), rng.integers(5, 25)
    prompt: A test finds <<found>> ill patients and misses <<missed>>. What is its recall?
    solve: |
      ill = found + missed
    answer: found / ill
    tolerance: 0.005
    check: |
      result = recall_score([1] * (found + missed), [1] * found + [0] * missed)
    traps:
      - {value: missed / ill, why: That is the miss rate.}
    explanation: It finds <<found>> of <<ill>> ill patients, a share of <<answer:.3f>>.

  # Any equivalent expression is right. `verify` compares `answer` with `result` at 32 points.
  - id: log-derivative
    type: formula
    prompt: Give the derivative of $x \log x$.
    variables:
      x: {range: [0.1, 5]}
    answer: log(x) + 1
    check: |
      from mlquiz.lab.differences import numerical_gradient
      result = numerical_gradient(lambda t: t * np.log(t), x)
    traps:
      - {value: 1/x, why: A product's derivative is not the product of the derivatives.}
    explanation: The product rule gives $\log x + x / x$.

  # A vector or matrix, with the fields of `numeric`. `up_to: sign` or `scale` also accepts multiples.
  - id: gram-of-two-columns
    type: matrix
    prompt: For $X$ = <<X>>, compute $X^\top X$.
    given: {X: [[1, 2], [0, 3]]}
    answer: [[1, 2], [2, 13]]
    check: |
      result = np.transpose(X) @ X
    explanation: Entry $(i, j)$ is the inner product of columns $i$ and $j$.

  # Any order that respects `after` is right. With no `after`, only the written order is.
  - id: scale-without-leakage
    type: ordering
    prompt: Put the steps of standardising a data set in order.
    steps:
      - {id: split, text: Split off the test set.}
      - {id: fit, text: Fit the scaler on the training set., after: [split]}
      - {text: Transform the training set., after: [fit]}
      - {text: Transform the test set., after: [fit]}
    distractors:
      - {text: Fit the scaler on the test set., why: That is leakage.}
    explanation: The scaler is part of the model, so it is fitted on training data only.

  # Scores the share that is right. Several pairs may have the same `right`.
  - id: range-of-each-activation
    type: matching
    prompt: Match each activation function to its range.
    pairs:
      - {left: Sigmoid, right: '$(0, 1)$'}
      - {left: Tanh, right: '$(-1, 1)$'}
      - {left: ReLU, right: '$[0, \infty)$'}
    distractors: ['$(-\infty, \infty)$']
    explanation: Sigmoid and tanh saturate at both ends, and ReLU only clips negative inputs.

  # Parts share the stem's inputs and keep their order. Their marks add up.
  - id: read-a-loss-curve
    type: multipart
    given: {epoch: [1, 2, 3, 4], loss: [8, 4, 2, 1]}
    prompt: The losses after four epochs are <<loss>>.
    # A figure names inputs or computed values. Its `alt` is shown where it cannot be drawn.
    figure: {kind: line, x: epoch, y: loss, alt: The loss halves in each epoch}
    parts:
      - type: numeric
        marks: 2
        prompt: What is the mean decrease of the loss from one epoch to the next?
        answer: (loss[0] - loss[-1]) / 3
        tolerance: 0.01
        check: result = -np.diff(loss).mean()
        explanation: The three decreases add up to the first loss minus the last.
      - type: true_false
        prompt: On a logarithmic loss axis, these points lie on a straight line.
        answer: true
        explanation: A constant ratio is a constant difference of logarithms.

  # Case, spacing and hyphens do not matter. List every wording that is right.
  - id: name-of-the-l1-penalty
    type: text
    prompt: What is least squares with an $L_1$ penalty on the weights called?
    answer: [lasso, the lasso, lasso regression]
    traps:
      - {value: ridge, why: Ridge regression has an $L_2$ penalty.}
    explanation: The lasso's penalty sets some weights to exactly 0.

  # The code as shown must fail the claim, the fixed code must pass, and each wrong fix must fail.
  - id: standardise-columns
    type: code_bug
    prompt: This should give each column of `X` mean 0 and variance 1, in `Z`. Is a line wrong?
    setup: |
      X = rng.normal(5, [1, 10, 100], size=(200, 3))
    code: |
      centred = X - X.mean(axis=0)
      spread = X.var(axis=0)
      Z = centred / spread
    fix: {replace: X.var(axis=0), with: X.std(axis=0)}
    wrong_fixes:
      - {replace: X.var(axis=0), with: X.std(), why: That is one spread for all the columns.}
    check: |
      error = max(abs(Z.mean(axis=0)).max(), abs(Z.var(axis=0) - 1).max())
    claim: error < 1e-9
    explanation: Dividing by $s$ divides the variance by $s^2$, so $s$ is the standard deviation.
    twin: # Also ask the fixed code, so that "no line is wrong" is sometimes right.
      explanation: Each column loses its own mean and is divided by its own standard deviation.

  # The solution must pass the tests. The starter, and small wrong edits of the solution, must fail.
  - id: write-accuracy
    type: code
    prompt: Write `accuracy(y, predicted)`, the share of equal entries in two 1-D arrays of labels.
    hints: [The mean of a Boolean array is the share of its entries that are true.]
    forbid: [sklearn]
    starter: |
      def accuracy(y, predicted):
          ...
    solution: |
      def accuracy(y, predicted):
          return np.mean(y == predicted)
    tests:
      - name: three classes
        setup: |
          from sklearn.metrics import accuracy_score
          y, predicted = rng.integers(3, size=(2, 15))
        call: accuracy(y, predicted)
        expected: accuracy_score(y, predicted)
    explanation: Comparing the arrays gives 1 for each right prediction, and the mean is their share.

  # Learners grade these themselves, so an exam has them only on request.
  - id: why-a-validation-set
    type: open
    prompt: Why are hyperparameters chosen on a validation set and not on the training set?
    answer: |
      Training error favours the most flexible setting, since that one can fit the noise. Held-out
      data shows how well a setting generalises.
    points:
      - Training error favours flexible models
      - Held-out data estimates generalisation
