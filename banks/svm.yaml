course: ml
topic: svm
title: Support vector machines
setup: |
  from scipy.optimize import linprog, minimize
  from sklearn.metrics import hinge_loss
  from sklearn.metrics.pairwise import rbf_kernel
  from sklearn.svm import SVC, SVR

  from mlquiz.lab.differences import numerical_gradient

  def two_clouds(rng, n, gap):
      """n points in the plane from two Gaussians `gap` apart, with labels -1 and +1."""
      y = np.resize([-1, 1], n)
      return rng.normal(size=(n, 2)) + np.outer(y, [gap / 2, 0]), y

questions:
  - id: svm-drop-non-support-vector
    type: true_false
    difficulty: medium
    context: &objective |
      A soft-margin SVM minimises $\frac{1}{2} \lVert w \rVert^2 + C \sum_i \max(0, 1 - y_i f(x_i))$, where
      $f(x) = w^\top \phi(x) + b$ and the labels are $\pm 1$.
    prompt: |
      Suppose that the optimal intercept is unique, before and after. Deleting <<candidates>> and refitting, with
      the same $C$ and kernel, always leaves $f$ unchanged.
    given:
      candidates:
        text: a training point that is not a support vector
        code: 'lambda model, margins: np.setdiff1d(np.arange(len(margins)), model.support_)'
    answer: true
    check: |
      X, y = two_clouds(rng, 40, gap=2.5)

      def fit(rows):
          return SVC(C=3, gamma=0.5, tol=1e-9).fit(X[rows], y[rows])

      full = fit(np.arange(40))
      scores = full.decision_function(X)
      pool = candidates(full, y * scores)
      closest = pool[np.argsort((y * scores)[pool])[:3]]
      change = max(np.abs(fit(np.arange(40) != i).decision_function(X) - scores).max() for i in closest)
    claim: change < 1e-4
    explanation: |
      A point whose dual coefficient is zero plays no part in the optimality conditions, so the solution survives
      its removal. Being classified correctly is not enough for that: points on or inside the margin hold the boundary in place.
    twin:
      given:
        candidates:
          text: a training point that is classified correctly
          code: 'lambda model, margins: np.flatnonzero(margins > 0)'

  - id: rbf-gamma-overfits
    type: true_false
    difficulty: easy
    prompt: |
      An SVM with the kernel $e^{-\gamma \lVert x - z \rVert^2}$ and a fixed $C = 10$ is trained on two overlapping classes.
      Making $\gamma$ very <<end>> tends to make it overfit.
    given:
      end: {text: large, code: '-1'}
    answer: true
    check: |
      X, y = two_clouds(rng, 500, gap=1.5)
      log10_gamma = [-3, -2, -1, 0, 1, 2, 3]
      models = [SVC(C=10, gamma=10.0**power).fit(X[:150], y[:150]) for power in log10_gamma]
      training_accuracy = [np.mean(model.predict(X[:150]) == y[:150]) for model in models]
      test_accuracy = [np.mean(model.predict(X[150:]) == y[150:]) for model in models]
      gap = training_accuracy[end] - test_accuracy[end]
    claim: gap > 0.25
    plot: {x: log10_gamma, y: [training_accuracy, test_accuracy]}
    explanation: |
      $\gamma$ is an inverse squared width. A large one gives each training point its own narrow bump, which memorises
      the labels; a small one gives a smooth, nearly linear boundary.
    twin:
      given:
        end: {text: small, code: '0'}

  - id: svm-larger-c-narrows-margin
    type: true_false
    difficulty: medium
    context: *objective
    prompt: On a fixed training set, raising $C$ can increase <<quantity>> at the optimum.
    given:
      quantity: {text: 'the margin width $2/\lVert w \rVert$', code: '0'}
    answer: false
    check: |
      X, y = two_clouds(rng, 40, gap=2)
      log10_C = [-1.5, -1, -0.5, 0, 0.5]
      models = [SVC(kernel="linear", C=10**power, tol=1e-8).fit(X, y) for power in log10_C]
      norm = np.array([np.linalg.norm(model.coef_) for model in models])
      width = 2 / norm
      largest_rise = np.diff([width, norm][quantity]).max()
    claim: largest_rise > 1e-3
    plot: {x: log10_C, y: [width, norm]}
    explanation: |
      $C$ prices margin violations, so it is an inverse regularisation strength. Raising it accepts a larger
      $\lVert w \rVert$ in return for a smaller hinge loss, and the margin narrows or stays as it was.
    twin:
      given:
        quantity: {text: 'the norm $\lVert w \rVert$', code: '1'}

  - id: support-vectors-and-the-margin
    type: true_false
    difficulty: medium
    context: *objective
    prompt: At the optimum, every support vector (a point with a non-zero dual coefficient) satisfies <<condition>>.
    given:
      condition: {text: '$y_i f(x_i) = 1$', code: 'lambda margins: np.abs(margins - 1) < 1e-3'}
    answer: false
    check: |
      X, y = two_clouds(rng, 60, gap=1.5)
      model = SVC(kernel="linear", C=1, tol=1e-8).fit(X, y)
      margins = (y * model.decision_function(X))[model.support_]
      share = condition(margins).mean()
    claim: share == 1
    explanation: |
      With a soft margin, the support vectors lie on the margin, inside it or on the wrong side, but never beyond it.
      It takes a hard margin to guarantee that they are all exactly on it. Here <<share:.0%>> of them met the condition.
    twin:
      given:
        condition: {text: '$y_i f(x_i) \le 1$', code: 'lambda margins: margins < 1 + 1e-3'}

  - id: svm-duplicated-data-rescales-c
    type: true_false
    difficulty: hard
    context: *objective
    prompt: Listing every training point twice and <<factor>> always leaves the optimal $w$ unchanged.
    given:
      factor: {text: halving $C$, code: '0.5'}
    answer: true
    check: |
      X, y = two_clouds(rng, 30, gap=2)

      def weights(X, y, C):
          return SVC(kernel="linear", C=C, tol=1e-9).fit(X, y).coef_

      doubled = np.tile(X, (2, 1)), np.tile(y, 2)
      change = max(np.abs(weights(X, y, C) - weights(*doubled, C * factor)).max() for C in (0.02, 0.5))
    claim: change < 1e-4
    explanation: |
      The hinge losses are summed, not averaged, so duplicating the data doubles their weight, and halving $C$
      restores the objective exactly. At a fixed $C$, more data means weaker regularisation.
    twin:
      given:
        factor: {text: keeping $C$ as it was, code: '1'}

  - id: svm-rotation-not-rescaling
    type: true_false
    difficulty: medium
    prompt: |
      A linear soft-margin SVM is refitted, with the same $C$, after <<matrix>> in both the training and the test inputs.
      Assuming a unique solution, its test predictions never change.
    given:
      matrix: {text: dividing one feature by 100, code: 'np.diag([0.01, 1])'}
    answer: false
    check: |
      X, y = two_clouds(rng, 300, gap=2)
      before, after = (
          SVC(kernel="linear", tol=1e-9).fit(inputs[:40], y[:40]).predict(inputs[40:])
          for inputs in (X, X @ matrix)
      )
      changed = np.mean(before != after)
    claim: changed == 0
    explanation: |
      The margin is measured in Euclidean distance. A shrunken feature needs a huge weight, which the penalty forbids,
      so it is all but ignored: <<changed:.0%>> of the predictions changed. Hence the advice to standardise.
    twin:
      given:
        matrix: {text: rotating the feature space, code: 'np.array([[0.6, 0.8], [-0.8, 0.6]])'}
      explanation: |
        A rotation keeps all inner products, so the dual problem is the same and $w$ rotates with the data. Rescaling
        a single feature would change the distances, and with them the solution.

  - id: svm-xor-needs-even-degree
    type: true_false
    difficulty: hard
    prompt: |
      The four points $(\pm 1, \pm 1)$ are labelled by the sign of $x_1 x_2$. An SVM with an intercept and the kernel
      $(x^\top z)^{<<degree>>}$ can classify all four correctly.
    given: {degree: 2}
    answer: true
    check: |
      X = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
      y = X.prod(axis=1)
      # Do any coefficients and intercept give every point a margin of at least 1?
      margins = y[:, None] * np.column_stack([(X @ X.T) ** degree, np.ones(4)])
      separable = linprog(np.zeros(5), A_ub=-margins, b_ub=-np.ones(4), bounds=(None, None)).success
    claim: separable
    settles: true
    explanation: The features of this kernel include $x_1 x_2$, which is the label itself.
    twin:
      given: {degree: 3}
      explanation: |
        With no constant in the kernel, a higher degree does not include the lower ones. All its features are odd, so
        $f(x) + f(-x) = 2b$; opposite points share a label, so $b$ would have to be both positive and negative.

  - id: svm-leave-one-out-bound
    type: true_false
    difficulty: hard
    context: *objective
    prompt: |
      With $C$ and the kernel fixed, and unique solutions throughout, the number of leave-one-out errors is never more than
      the number of <<bound>> of the SVM fitted to all the data.
    given:
      bound: {text: support vectors, code: 'lambda model, X, y: len(model.support_)'}
    answer: true
    check: |
      X, y = two_clouds(rng, 24, gap=1)

      def fit(rows):
          return SVC(C=1e4, gamma=1).fit(X[rows], y[rows])

      limit = bound(fit(np.arange(24)), X, y)
      errors = sum(fit(np.arange(24) != i).predict(X[[i]])[0] != y[i] for i in range(24))
    claim: errors <= limit
    explanation: |
      Leaving out a non-support vector changes nothing, and it was classified correctly, so only support vectors can
      become errors. Training errors give no such bound. Here there were <<errors>> leave-one-out errors, against a count of <<limit>>.
    twin:
      given:
        bound: {text: training errors, code: 'lambda model, X, y: (model.predict(X) != y).sum()'}

  - id: svr-support-vectors-and-the-tube
    type: true_false
    difficulty: medium
    prompt: In support vector regression with the $\varepsilon$-insensitive loss, training points strictly <<side>> the $\varepsilon$-tube around the fit have dual coefficients of zero.
    given:
      side: {text: outside, code: 'lambda residuals: residuals > 0.5 + 1e-3'}
    answer: false
    check: |
      X = rng.uniform(0, 6, size=(60, 1))
      y = np.sin(X[:, 0]) + rng.normal(scale=0.6, size=60)
      model = SVR(epsilon=0.5, gamma=1, tol=1e-8).fit(X, y)
      chosen = np.flatnonzero(side(np.abs(y - model.predict(X))))
      share_supporting = np.isin(chosen, model.support_).mean()
    claim: share_supporting == 0
    explanation: |
      The loss is flat inside the tube, so points there exert no pull and drop out. Points outside are not discarded as
      outliers: they are support vectors, each with its coefficient at the limit $\pm C$.
    twin:
      given:
        side: {text: inside, code: 'lambda residuals: residuals < 0.5 - 1e-3'}

  - id: hard-margin-intercept-on-a-line
    type: numeric
    difficulty: medium
    draw: |
      low, gap = int(rng.integers(1, 7)), int(rng.choice([1, 4, 5, 8]))
      negatives = [low - int(rng.integers(2, 6)), low]
      positives = [low + gap, low + gap + int(rng.integers(1, 9))]
    prompt: |
      On a line, class $-1$ has the points <<negatives>> and class $+1$ the points <<positives>>. The hard-margin SVM
      is $f(x) = wx + b$, with $f = \pm 1$ at the support vectors. What is $b$?
    solve: |
      w, midpoint = 2 / gap, low + gap / 2
    answer: -w * midpoint
    tolerance: 0.02
    check: |
      X = np.reshape(negatives + positives, (4, 1))
      result = SVC(kernel="linear", C=1e4, tol=1e-8).fit(X, [-1, -1, 1, 1]).intercept_[0]
    traps:
      - {value: -midpoint, why: 'That takes $w = 1$, so $f$ is not $\pm 1$ at the support vectors.'}
      - {value: -w * np.mean(negatives + positives), why: Only the closest pair places the boundary.}
    explanation: |
      $f$ climbs by 2 across the gap of <<gap>> between the closest points, so $w = <<w:g>>$. It is zero at their
      midpoint <<midpoint:g>>, so $b = <<answer:.2f>>$.

  - id: svm-dual-for-two-points
    type: numeric
    difficulty: hard
    draw: |
      negative = rng.integers(-2, 3, size=2).tolist()
      positive = (negative + rng.integers(1, 5, size=2)).tolist()
    prompt: |
      A hard-margin linear SVM with an intercept has two training points: <<positive>> with label $+1$ and <<negative>>
      with label $-1$. It has $w = \sum_i \alpha_i y_i x_i$, and $y_i f(x_i) = 1$ at both. What is the positive point's $\alpha$?
    solve: |
      squared_distance = (np.subtract(positive, negative) ** 2).sum()
    answer: 2 / squared_distance
    tolerance: 3%
    check: |
      model = SVC(kernel="linear", C=1e4, tol=1e-8).fit([negative, positive], [-1, 1])
      result = model.dual_coef_.max()
    traps:
      - {value: 2 / squared_distance**0.5, why: That is $\lVert w \rVert$.}
      - {value: 1 / squared_distance, why: '$f$ changes by 2 between the points, not by 1.'}
    explanation: |
      $\sum_i \alpha_i y_i = 0$ makes the two coefficients equal, so $w = \alpha (x_+ - x_-)$. Then $w^\top (x_+ - x_-) = 2$
      gives $\alpha = 2/<<squared_distance>> = <<answer:.3f>>$.

  - id: soft-margin-objective-by-hand
    type: numeric
    difficulty: medium
    context: *objective
    draw: |
      w, C = rng.integers(1, 4, size=2).tolist(), rng.choice([2, 4, 10])
      labels = rng.permutation([1, 1, -1, -1]).tolist()
      signed = [rng.choice([1.5, 2.5]), rng.choice([0.2, 0.5, 0.7]), rng.choice([-0.5, -1.5]), rng.choice([0.4, 1.2])]
      scores = (labels * rng.permutation(signed)).tolist()
    prompt: |
      A candidate with $w$ = <<w>> gives four points the scores $f(x_i)$ = <<scores>>. Their labels are <<labels>>, and
      $C = <<C>>$. What is the value of the objective?
    solve: |
      margins = np.multiply(labels, scores)
      slacks, penalty = np.maximum(0, 1 - margins), np.dot(w, w) / 2
    answer: penalty + C * slacks.sum()
    tolerance: 0.05
    check: |
      result = np.linalg.norm(w) ** 2 / 2 + C * len(labels) * hinge_loss(labels, scores)
    traps:
      - {value: 'penalty + C * slacks[margins < 0].sum()', why: Correct points inside the margin pay too.}
      - {value: penalty + C * (1 - margins).sum(), why: Points beyond the margin earn no credit.}
    explanation: |
      The hinge losses are <<slacks:.1f>> and $\frac{1}{2} \lVert w \rVert^2 = <<penalty:.1f>>$, so the objective is <<answer:.1f>>.
      A point costs nothing only when $y f(x) \ge 1$.

  - id: distance-to-svm-boundary
    type: numeric
    difficulty: easy
    draw: |
      w = (rng.permutation(rng.choice([[3, 4], [6, 8], [5, 12]])) * [1, rng.choice([-1, 1])]).tolist()
      b, x = rng.integers(-9, 10), rng.integers(-3, 6, size=2).tolist()
    prompt: |
      A linear SVM has $f(x) = w^\top x + b$ with $w$ = <<w>> and $b = <<b>>$. What is the Euclidean distance from the
      point <<x>> to its decision boundary?
    solve: |
      score, norm = np.dot(w, x) + b, np.linalg.norm(w)
    answer: abs(score) / norm
    tolerance: 0.01
    check: |
      # The shortest step that lands on the boundary is the minimum-norm solution of one equation.
      step = np.linalg.lstsq(np.array([w], dtype=float), [-b - np.dot(w, x)])[0]
      result = np.linalg.norm(step)
    traps:
      - {value: abs(score), why: 'That is the size of the score, which changes when $w$ and $b$ are rescaled.'}
      - {value: abs(score) / norm**2, why: 'Divide by the norm, not by its square.'}
    explanation: |
      The score is <<score>> and $\lVert w \rVert = <<norm:.0f>>$, so the distance is $|f(x)| / \lVert w \rVert = <<answer:.2f>>$.
      A point with $|f(x)| = 1$ is $1/\lVert w \rVert$ away, which is why a small norm means a wide margin.

  - id: one-versus-one-machine-count
    type: numeric
    difficulty: easy
    draw: |
      classes = rng.integers(4, 16)
    prompt: How many binary SVMs does the one-versus-one scheme train for <<classes>> classes?
    solve: |
      ordered_pairs = classes * (classes - 1)
    answer: ordered_pairs // 2
    tolerance: 0
    check: |
      y = np.repeat(np.arange(classes), 3)
      result = len(SVC(kernel="linear").fit(y[:, None], y).intercept_)
    traps:
      - {value: classes, why: That is one-versus-rest.}
      - {value: ordered_pairs, why: A against B is the same machine as B against A.}
    explanation: |
      There is one for each unordered pair of classes, $<<ordered_pairs>>/2 = <<answer:.0f>>$. Each sees only two classes'
      points, which suits solvers whose cost grows faster than the sample size.

  - id: bug-hinge-with-zero-one-labels
    type: code_bug
    difficulty: easy
    prompt: |
      `labels` is an array of 0s and 1s, and a positive score predicts class 1. `svm_objective` should return
      $\frac{1}{2} \lVert w \rVert^2$ plus `C` times the summed hinge loss. Is a line wrong?
    code: |
      def svm_objective(w, b, X, labels, C):
          y = np.where(labels == 1, 1.0, 0.0)
          scores = X @ w + b
          slack = np.maximum(0, 1 - y * scores)
          return 0.5 * w @ w + C * slack.sum()
    fix: {replace: '1.0, 0.0', with: '1.0, -1.0'}
    other_fixes:
      - {replace: 1 - y * scores, with: 1 - (2 * y - 1) * scores}
    wrong_fixes:
      - {replace: '1.0, 0.0', with: '-1.0, 1.0', why: A positive score would then predict class 0.}
      - {replace: 1 - y * scores, with: y - scores, why: Class 0 is then penalised for negative scores.}
    check: |
      row_count = rng.integers(17, 26)
      X, signs = two_clouds(rng, row_count, gap=2)
      labels, w = (signs + 1) // 2, rng.uniform([1.2, 0.2], [1.8, 0.6])
      b, C = rng.uniform(0.2, 0.6), rng.uniform(2.5, 4)
      expected = w @ w / 2 + C * row_count * hinge_loss(labels, X @ w + b)
      error = abs(svm_objective(w, b, X, labels, C) - expected)
    claim: error < 1e-9
    explanation: |
      The hinge loss needs labels of $\pm 1$. With $y = 0$ a point costs exactly 1 whatever its score, so class 0
      exerts no pull and training ends by predicting class 1 everywhere.

  - id: bug-hinge-subgradient-skips-margin
    type: code_bug
    difficulty: medium
    prompt: |
      For labels `y` of $\pm 1$, `subgradient` should return a subgradient, with respect to `w`, of
      $\frac{\lambda}{2} \lVert w \rVert^2$ plus the mean hinge loss of a linear SVM with no intercept. Is a line wrong?
    code: |
      def subgradient(w, X, y, lam):
          margins = y * (X @ w)
          active = margins < 0
          pull = y[active] @ X[active]
          return lam * w - pull / len(y)
    fix: {replace: margins < 0, with: margins < 1}
    other_fixes:
      - {replace: y * (X @ w), with: y * (X @ w) - 1}
    wrong_fixes:
      - {replace: margins < 0, with: margins <= 0, why: That is still the perceptron's test.}
      - {replace: margins < 0, with: np.abs(margins) < 1, why: That drops the worst mistakes.}
    equivalent:
      - {replace: margins < 1, with: margins <= 1, why: 'At a margin of exactly 1, both give a subgradient.'}
    check: |
      X, y = two_clouds(rng, rng.integers(120, 180), gap=1)
      w, lam = rng.uniform([0.6, -1.8], [1.4, -1.2]), rng.uniform(0.1, 0.4)

      def compute_objective(w):
          return lam / 2 * w @ w + hinge_loss(y, X @ w)

      numerical = numerical_gradient(compute_objective, w, step=1e-8)
      error = np.abs(subgradient(w, X, y, lam) - numerical).max()
    claim: error < 1e-5
    explanation: |
      The hinge has a slope wherever $y f(x) < 1$, which includes correct points inside the margin. Updating on
      mistakes alone is the perceptron, which does not seek a wide margin.
    twin:
      explanation: Nothing is wrong. Each point with margin below 1 contributes $-y x$, and the sum is divided by the number of all the points, as the mean requires.

  - id: bug-dual-sum-drops-labels
    type: code_bug
    difficulty: medium
    prompt: |
      An RBF SVM was trained on `X` with labels `y` of $\pm 1$, giving the non-negative dual variables `alpha` and the
      intercept `b`. `decision` should return its scores for the rows of `X_new`. Is a line wrong?
    code: |
      def decision(X_new, X, y, alpha, b, gamma):
          support = alpha > 0
          K = rbf_kernel(X_new, X[support], gamma=gamma)
          votes = K @ alpha[support]
          return votes + b
    fix: {replace: 'K @ alpha[support]', with: 'K @ (alpha * y)[support]'}
    other_fixes:
      - {replace: gamma=gamma), with: 'gamma=gamma) * y[support]'}
    wrong_fixes:
      - {replace: 'K @ alpha[support]', with: 'K @ y[support]', why: The support vectors do not all count equally.}
      - {replace: alpha > 0, with: alpha * y > 0, why: That throws away the negative class.}
    equivalent:
      - {replace: alpha * y, with: alpha / y, why: A label of $\pm 1$ is its own reciprocal.}
    check: |
      X, y = two_clouds(rng, 30, gap=2)
      gamma = rng.uniform(0.2, 0.4)
      model = SVC(C=2, gamma=gamma).fit(X, y)
      alpha = np.zeros(30)
      alpha[model.support_] = np.abs(model.dual_coef_[0])
      X_new = two_clouds(rng, 100, gap=2)[0]
      scores = decision(X_new, X, y, alpha, model.intercept_[0], gamma)
      error, called_positive = np.abs(scores - model.decision_function(X_new)).max(), np.mean(scores > 0)
    claim: error < 1e-8
    explanation: |
      The score is $\sum_i \alpha_i y_i k(x_i, x) + b$. Without the labels every support vector votes for $+1$, and
      <<buggy.called_positive:.0%>> of a balanced sample was called positive. In scikit-learn, `dual_coef_` already holds $\alpha_i y_i$.

  - id: bug-intercept-from-bounded-vectors
    type: code_bug
    difficulty: hard
    prompt: |
      `alpha` solves the dual of a soft-margin SVM with Gram matrix `K`, labels `y` of $\pm 1$ and cost `C`.
      Each entry has a numerical error of up to `tol`, and some lie well between 0 and `C`. `intercept`
      should find the optimal $b$ as a plain mean over suitable training points. Is a line wrong?
    code: |
      def intercept(K, y, alpha, C, tol=1e-8):
          scores = K @ (alpha * y)
          usable = alpha > tol
          residuals = y[usable] - scores[usable]
          return residuals.mean()
    fix: {replace: alpha > tol, with: (alpha > tol) & (alpha < C - tol)}
    wrong_fixes:
      - {replace: alpha > tol, with: (alpha > tol) & (alpha < C + tol), why: 'No coefficient exceeds `C`, so this excludes nothing more.'}
      - {replace: alpha > tol, with: alpha < C - tol, why: That lets in the points beyond the margin.}
    equivalent:
      - {replace: alpha * y, with: alpha / y, why: A label of $\pm 1$ is its own reciprocal.}
    check: |
      X, y = two_clouds(rng, 50, gap=2)
      K, C = rbf_kernel(X, gamma=0.5), rng.uniform(1.5, 3)
      model = SVC(kernel="precomputed", C=C, tol=1e-9).fit(K, y)
      alpha = np.zeros(50)
      alpha[model.support_] = np.abs(model.dual_coef_[0])
      alpha = np.clip(alpha, 1e-10, C - 1e-10)  # An interior-point solver never reaches a bound.
      error = abs(intercept(K, y, alpha, C) - model.intercept_[0])
    claim: error < 1e-5
    explanation: |
      $b = y_i - \sum_j \alpha_j y_j K_{ij}$ holds for points exactly on the margin, which $0 < \alpha_i < C$ guarantees. Those with
      $\alpha_i = C$ may have slack, so averaging over all the support vectors is safe only when none is at that limit.
    twin:
      explanation: Nothing is wrong. Points with $0 < \alpha_i < C$ lie exactly on the margin, so each gives the same $b$, and averaging only smooths rounding error.

  - id: bug-dual-equality-constraint
    type: code_bug
    difficulty: hard
    prompt: |
      `solve_dual` should return the dual variables of a soft-margin SVM with an intercept, from the Gram matrix `K`,
      labels `y` of $\pm 1$ and cost `C`. `minimize` is SciPy's, and holds an `"eq"` function at zero.
      Assume that it converges. Is a line wrong?
    code: |
      def solve_dual(K, y, C):
          Q = np.outer(y, y) * K
          result = minimize(
              lambda a: 0.5 * a @ Q @ a - a.sum(),
              x0=np.zeros(len(y)),
              bounds=[(0, C)] * len(y),
              constraints={"type": "eq", "fun": lambda a: a.sum() - 1},
              tol=1e-10,
          )
          return result.x
    fix: {replace: 'a.sum() - 1}', with: 'a @ y}'}
    wrong_fixes:
      - {replace: 'a.sum() - 1}', with: 'a @ y - 1}', why: The two classes' coefficients must balance exactly.}
      - {replace: 'a.sum() - 1}', with: 'a.sum() - C}', why: '`C` limits each coefficient, not their total.'}
    equivalent:
      - {replace: np.zeros, with: np.ones, why: 'The problem is convex, so any start reaches an optimum.'}
    check: |
      # The classes are unbalanced, and the solution has entries at 0, at C and between them.
      X = np.array([[0, 0], [1, 0], [0, 2], [-0.5, -0.2], [2, 2], [3, 1], [0.5, 0.5]])
      y, K = np.array([-1, -1, -1, -1, 1, 1, 1]), rbf_kernel(X, gamma=0.5)
      C = rng.uniform(1.5, 3)
      model = SVC(kernel="precomputed", C=C, tol=1e-9).fit(K, y)
      expected = np.zeros(7)
      expected[model.support_] = np.abs(model.dual_coef_[0])
      error = np.abs(solve_dual(K, y, C) - expected).max()
    claim: error < 0.01
    explanation: |
      Setting the Lagrangian's derivative by $b$ to zero gives $\sum_i \alpha_i y_i = 0$. The coefficients are not a
      probability distribution; with that constraint one of them is off by <<buggy.error:.1f>> here.
    twin:
      explanation: Nothing is wrong. It minimises the negated dual; the box comes from the slack variables and the equality from the intercept.

  - id: hinge-among-margin-losses
    type: choice
    difficulty: easy
    prompt: |
      Each loss is a function of the margin $m = y f(x)$. Which one charges for a correct prediction close to the boundary,
      yet is exactly zero for all large enough margins?
    options:
      - text: $\max(0, 1 - m)$
        correct: true
        given: {loss: {code: 'lambda m: np.maximum(0, 1 - m)'}}
        why: This is the hinge loss.
      - text: $\max(0, -m)$
        given: {loss: {code: 'lambda m: np.maximum(0, -m)'}}
        why: The perceptron loss is content with any correct prediction.
      - text: $\log(1 + e^{-m})$
        given: {loss: {code: 'lambda m: np.log1p(np.exp(-m))'}}
        why: The logistic loss is never quite zero, so every point keeps some influence.
      - text: $(1 - m)^2$
        given: {loss: {code: 'lambda m: (1 - m) ** 2'}}
        why: The squared loss even punishes being confidently right.
    check: |
      near, far = loss(np.linspace(0.01, 0.2, 20)).min(), loss(np.linspace(2, 30, 20)).max()
    claim: near > 0 and far == 0
    explanation: Charging near the boundary creates the margin, and being flat beyond it is why only some points become support vectors.

  - id: svm-kkt-implications
    type: choice
    multiple: true
    difficulty: hard
    context: *objective
    prompt: Let $\alpha_i \in [0, C]$ be a training point's dual variable at the optimum. Which implications always hold?
    options:
      - text: If the point is misclassified, then $\alpha_i = C$
        correct: true
        given: {violates: {code: 'lambda alpha, m: (m < 0) & (alpha < C - 1e-6)'}}
        why: Any positive slack pushes the coefficient to its limit.
      - text: If $\alpha_i = C$, then the point is misclassified
        given: {violates: {code: 'lambda alpha, m: (alpha > C - 1e-6) & (m > 0)'}}
        why: It may be correct but inside the margin, as <<counterexamples>> points were here.
      - text: If $0 < \alpha_i < C$, then $y_i f(x_i) = 1$
        correct: true
        given: {violates: {code: 'lambda alpha, m: (alpha > 1e-6) & (alpha < C - 1e-6) & (abs(m - 1) > 1e-3)'}}
        why: Its constraint is active and its slack is zero.
      - text: If $y_i f(x_i) > 0$, then $\alpha_i = 0$
        given: {violates: {code: 'lambda alpha, m: (m > 0) & (alpha > 1e-6)'}}
        why: That takes $y_i f(x_i) > 1$.
    given: {C: 0.5}
    check: |
      X, y = two_clouds(rng, 80, gap=1.5)
      model = SVC(kernel="linear", C=C, tol=1e-8).fit(X, y)
      alpha = np.zeros(80)
      alpha[model.support_] = np.abs(model.dual_coef_[0])
      counterexamples = violates(alpha, y * model.decision_function(X)).sum()
    claim: counterexamples == 0
    explanation: |
      Complementary slackness sorts points by the margin, not by the boundary: $\alpha_i = 0$ beyond it, $\alpha_i = C$ short
      of it, and anything between on it.

  - id: svm-scaling-to-many-rows
    type: choice
    difficulty: medium
    prompt: An RBF SVM trains well on 10,000 rows but is far too slow on 5 million. Which change removes the cause while keeping a nonlinear boundary?
    options:
      - text: Fit a linear SVM by SGD on random Fourier features
        correct: true
        why: The features approximate the kernel, and each pass is linear in the number of rows.
      - text: Compute the whole Gram matrix once, before training
        why: It would have 25 trillion entries.
      - text: Swap the RBF kernel for a cubic one in the same solver
        why: The solver still works with pairs of rows.
      - text: Fit a linear SVM by SGD on principal components of the inputs
        why: That is fast, but a linear map followed by a linear model is still linear.
    explanation: |
      A kernel solver's cost grows about quadratically or worse with the number of rows. An explicit approximate
      feature map (Fourier or Nyström) brings the problem back to the primal.

  - id: derive-soft-margin-dual
    type: open
    difficulty: hard
    prompt: |
      Derive the dual of minimising $\frac{1}{2} \lVert w \rVert^2 + C \sum_i \xi_i$ subject to $y_i (w^\top x_i + b) \ge 1 - \xi_i$
      and $\xi_i \ge 0$. Where can a kernel enter?
    answer: |
      With multipliers $\alpha_i, \mu_i \ge 0$, the Lagrangian is
      $$\frac{1}{2} \lVert w \rVert^2 + C \sum_i \xi_i - \sum_i \alpha_i [y_i (w^\top x_i + b) - 1 + \xi_i] - \sum_i \mu_i \xi_i.$$
      Its derivatives by $w$, $b$ and $\xi_i$ vanish when $w = \sum_i \alpha_i y_i x_i$, $\sum_i \alpha_i y_i = 0$ and $\alpha_i = C - \mu_i$.
      Substituting leaves the problem of maximising
      $$\sum_i \alpha_i - \frac{1}{2} \sum_{i,j} \alpha_i \alpha_j y_i y_j x_i^\top x_j$$
      subject to $0 \le \alpha_i \le C$ and $\sum_i \alpha_i y_i = 0$. The inputs appear only in $x_i^\top x_j$, which $k(x_i, x_j)$ can replace.
    points:
      - Writes the Lagrangian with multipliers for both sets of constraints
      - Gets the expansion of the weights, and the equality from the intercept
      - Gets the upper limit on each coefficient from the slack variables
      - States the dual objective, and notes that it uses only inner products
    explanation: The slack variables vanish from the dual. Their only trace is the upper limit $C$, which caps any one point's influence.
