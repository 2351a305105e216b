course: golden
topic: basics/all-types
title: One question of each kind
setup: |
  from statistics import median
questions:
  - id: unchecked-statement
    type: true_false
    prompt: A test set that was used for tuning gives an unbiased error estimate.
    answer: false
    tags: [evaluation, bias]
    difficulty: easy
    source: Any textbook
    explanation: Tuning selects for luck on that set.
  - id: twin-statement
    type: true_false
    context: A sample is <<sample>>, and $\theta = <<rate>>$.
    prompt: Multiplying its last value by <<factor>> changes its <<statistic>>.
    given:
      sample: [1, 2.50, 3, 4, 9]
      rate: 1e-3
      factor: 0x10
      labels: {1: one, flag: true, empty: null, nested: [[1.0, "2"], [é]]}
      statistic: {text: mean, code: np.mean}
    answer: true
    check: |
      change = statistic([*sample[:-1], factor * sample[-1]]) - statistic(sample)
      steps = [rate, len(labels)]
      changes = [0, change]
    claim: change > 0
    plot: {x: steps, y: [changes]}
    settles: true
    explanation: It changes by <<change:.1f>>.
    twin:
      given: {statistic: {text: median, code: median}}
  - id: shuffled-choice
    type: choice
    prompt: Which loss does a soft-margin SVM minimise?
    options:
      - {text: log loss, why: That is logistic regression.}
      - {text: hinge los, correct: true}
      - {text: exponential loss}
      - {text: squared error}
    explanation: It is zero beyond the margin.
  - id: multiple-choice
    type: choice
    multiple: true
    prompt: Which stay the same when the 9 in <<sample>> becomes 900?
    given: {sample: [1, 2, 3, 4, 9]}
    options:
      - {text: The median, correct: true, given: {f: {code: np.median}}}
      - {text: The mean, given: {f: {code: np.mean}}, why: It moves by <<change>>.}
      - {text: The <<percent>>th percentile, correct: true, given: {percent: 25, f: {code: 'lambda x: np.percentile(x, percent)'}}}
    check: |
      change = f([*sample[:-1], 900]) - f(sample)
    claim: change == 0
    explanation: The order of the values does not change.
  - id: ordered-choice
    type: choice
    prompt: Which are convex?
    options: [{text: $x^2$}, {text: $e^x$}, {text: All of the above, correct: true}]
    explanation: Both second derivatives are positive.
  - id: literal-number
    type: numeric
    prompt: What is the mean of <<a>> and <<b>>?
    given: {a: 1, b: 2.0}
    answer: 1.50
    check: result = np.mean([a, b])
    traps: [{value: 3, why: That is the sum.}]
    explanation: It is half of their sum.
  - id: drawn-number
    type: numeric
    draw: |
      a, b = int(rng.integers(1, 10)), int(rng.integers(12, 30))
    prompt: What is the maximum-likelihood variance of <<a>> and <<b>>?
    solve: |
      gap = (b - a) / 2
    answer: gap ** 2
    tolerance: 1%
    check: result = np.var([a, b])
    traps: [{value: 2 * gap ** 2, why: That divides by $n - 1$.}]
    explanation: Each is <<gap>> from the mean, so it is <<answer>>.
  - id: bug-with-fixes
    type: code_bug
    prompt: This should take one gradient descent step on $w^2$. Is a line wrong?
    setup: w, lr = 3.0, 0.25
    code: |
      gradient = 2 * w
      w = w + lr * gradient
    fix: {replace: w + lr, with: w - lr}
    wrong_fixes:
      - {replace: lr * gradient, with: gradient, why: That is a longer step uphill.}
      - {replace: 2 * w, with: w, why: That is half the gradient.}
    claim: w == 1.5
    explanation: It gives <<buggy.w>> instead of <<fixed.w>>.
    twin: {explanation: It steps against the gradient.}
  - id: bug-that-raises
    type: code_bug
    prompt: This should set `last` to the last score. Is a line wrong?
    setup: scores = [3, 1, 4]
    code: |
      count = len(scores)
      last = scores[count]
    fix: {replace: '[count]', with: '[count - 1]'}
    fails_by: IndexError
    claim: last == 4
    explanation: Indices start at 0.
  - id: open-question
    type: open
    prompt: Why is data held out?
    answer: Training error is optimistic.
    points: [Names the bias]
