course: test
topic: sound
setup: |
  from sklearn.metrics import accuracy_score
questions:
  - id: exact
    type: true_false
    prompt: The matrix <<A>> is invertible.
    given: {A: [[1, 2], [2, 4]]}
    answer: false
    check: |
      rank = np.linalg.matrix_rank(A)
    claim: rank == 2
    settles: true
    explanation: Its rank is <<rank>>.
    twin:
      given: {A: [[1, 2], [3, 4]]}

  - id: sampled
    type: true_false
    prompt: A <<name>> variable has a positive mean.
    given: {name: {text: standard exponential, code: rng.standard_exponential}}
    answer: true
    check: |
      mean = name(size=4000).mean()
    claim: mean > 0.3
    explanation: The sample's mean was <<mean:.2f>>.
    twin:
      given: {name: {text: standard normal, code: rng.standard_normal}}

  - id: pick
    type: choice
    prompt: Which function is negative at <<x>>?
    given: {x: -2}
    options:
      - {text: tanh, correct: true, given: {f: {code: np.tanh}}}
      - {text: exp, given: {f: {code: np.exp}}}
      - {text: square, given: {f: {code: np.square}}}
    check: |
      y = f(x)
    claim: y < 0
    explanation: Only tanh keeps the sign.

  - id: fixed-number
    type: numeric
    prompt: What is the variance of <<sample>>, dividing by the count?
    given: {sample: [1, 2, 6]}
    answer: 4.67
    check: |
      result = np.var(sample)
    explanation: Average the squared deviations.

  - id: drawn-number
    type: numeric
    draw: |
      right, wrong = rng.integers(50, 90), rng.integers(5, 30)
    prompt: A model gets <<right>> right and <<wrong>> wrong. What is its accuracy?
    solve: |
      total = right + wrong
    answer: right / total
    tolerance: 0.005
    check: |
      result = accuracy_score([1] * (right + wrong), [1] * right + [0] * wrong)
    traps:
      - {value: wrong / total, why: That is the error rate.}
    explanation: Divide by all <<total>> cases.

  - id: bug
    type: code_bug
    prompt: This should centre each column of `X` in `Z`. Is a line wrong?
    setup: |
      X = rng.normal([0, 5, 9], size=(20, 3))
    code: |
      means = X.mean()
      Z = X - means
    fix: {replace: X.mean(), with: X.mean(axis=0)}
    wrong_fixes:
      - {replace: X - means, with: X / means, why: Dividing does not centre.}
    check: |
      error = abs(Z.mean(axis=0)).max()
    claim: error < 1e-9
    explanation: One mean for all columns leaves <<buggy.error:.1f>>.
    twin: {explanation: Each column loses its own mean.}

  - id: raises
    type: code_bug
    prompt: This should give the Gram matrix of the rows of `X` in `K`. Is a line wrong?
    setup: |
      X = np.arange(6.0).reshape(3, 2)
    code: |
      K = X @ X
    fix: {replace: X @ X, with: X @ X.T}
    fails_by: ValueError
    claim: K.shape == (3, 3)
    explanation: The inner dimensions must agree.

  - id: hangs
    type: code_bug
    prompt: This should halve `step` until it is below 0.01. Is a line wrong?
    code: |
      step = 1.0
      while step >= 0.01:
          step *= 1
    fix: {replace: '*= 1', with: '*= 0.5'}
    fails_by: timeout
    claim: step < 0.01
    explanation: Multiplying by one changes nothing.
