course: ml
topic: optimisation
title: Optimisation
setup: |
  from scipy.optimize import brentq, minimize, minimize_scalar
  from mlquiz.lab.optimisers import adam, gradient_descent

questions:
  # Gradient descent and curvature

  - id: gd-largest-stable-step
    type: numeric
    difficulty: medium
    tags: [gradient-descent]
    draw: |
      b = rng.integers(1, 5)
      a = b + rng.integers(1, 8)
      A = [[a, b], [b, a]]
    prompt: |
      Gradient descent with a fixed step size $\eta > 0$ minimises $f(w) = \frac{1}{2} w^\top A w$,
      where $A = <<A>>$. It converges from every starting point exactly when $\eta$ is below what value?
    solve: |
      largest, smallest = a + b, a - b
    answer: 2 / largest
    tolerance: 0.005
    check: |
      def growth(rate):
          path = gradient_descent(lambda w: np.dot(A, w), [1, 0], rate, steps=25)
          return np.log(np.linalg.norm(path[-1]) / np.linalg.norm(path[-2]))

      result = brentq(growth, 0.01, 2.5, xtol=1e-5)
    traps:
      - {value: 1 / largest, why: 'That step is safe, but steps up to twice as long still converge, by oscillating.'}
      - {value: 2 / smallest, why: 'The sharpest direction sets the limit, not the flattest.'}
      - {value: 2 / a, why: 'Curvature is given by the eigenvalues, not the diagonal.'}
    explanation: |
      Along an eigenvector with eigenvalue $\lambda$, each step multiplies $w$ by $1 - \eta\lambda$, so
      $\eta < 2/\lambda$ is needed for every $\lambda$. The eigenvalues are <<smallest>> and
      <<largest>>, which gives <<answer:.3f>>.

  - id: gd-best-contraction-factor
    type: numeric
    difficulty: hard
    tags: [gradient-descent, conditioning]
    draw: |
      flat = rng.integers(1, 5)
      sharp = flat + rng.integers(2, 14)
    prompt: |
      A quadratic loss in two variables has Hessian eigenvalues <<flat>> and <<sharp>>. Gradient
      descent uses the fixed step size with the best worst-case rate. By what factor is the
      distance to the minimum multiplied at each step?
    solve: |
      best_rate = 2 / (flat + sharp)
    answer: (sharp - flat) / (sharp + flat)
    tolerance: 0.005
    check: |
      def worst_shrinkage(rate):
          after_one_step = gradient_descent(lambda w: w * [flat, sharp], [1, 1], rate, steps=1)[1]
          return np.abs(after_one_step).max()

      result = minimize_scalar(worst_shrinkage, bounds=(0, 2), method="bounded").fun
    traps:
      - {value: 1 - flat / sharp, why: 'That is the rate for a step of one over the largest eigenvalue. A longer step does better.'}
      - {value: ((sharp - flat) / (sharp + flat)) ** 2, why: 'That is the factor for the excess loss, which is quadratic in the distance.'}
    explanation: |
      The two directions shrink by $|1 - \eta\lambda|$. The worse of the two is smallest when they are
      equal, at $\eta = <<best_rate:.3f>>$, and the factor is then $(\kappa - 1)/(\kappa + 1)$ =
      <<answer:.3f>> for condition number $\kappa$. This is why ill-conditioned problems are slow.

  - id: prove-descent-lemma
    type: open
    difficulty: hard
    tags: [gradient-descent]
    prompt: |
      A function $f$ on $\mathbb{R}^d$ is twice continuously differentiable, and no eigenvalue of its
      Hessian exceeds $L > 0$ anywhere. Show that a gradient step of size $0 < \eta < 2/L$ lowers $f$
      unless the gradient is zero, and find the step with the best guarantee. Is convexity needed?
    answer: |
      Write $g = \nabla f(w)$. Taylor's theorem, with the Hessian $H$ taken at a point of the segment, gives
      $$f(w - \eta g) = f(w) - \eta \lVert g \rVert^2 + \frac{\eta^2}{2} g^\top H g.$$
      Since $g^\top H g \le L \lVert g \rVert^2$, the fall in $f$ is at least
      $\eta (1 - \eta L / 2) \lVert g \rVert^2$, which is positive for $0 < \eta < 2/L$ and $g \ne 0$.
      This bound is largest at $\eta = 1/L$, where it is $\lVert g \rVert^2 / (2L)$.
      Only an upper bound on curvature was used, so convexity is not needed.
    points:
      - Expands to second order and bounds the curvature term by $L$
      - Obtains a fall of at least $\eta (1 - \eta L / 2) \lVert g \rVert^2$
      - Finds $\eta = 1/L$, and says that convexity is not used
    explanation: |
      The argument promises descent, not a global minimum. That further step is where convexity comes in.

  - id: newton-is-drawn-to-saddles
    type: true_false
    difficulty: medium
    tags: [second-order]
    prompt: |
      Started at $(1, 0.5)$ on $f(x, y) = x^2 - y^2$, <<method>> ends up at the saddle point $(0, 0)$.
    given:
      method:
        text: gradient descent with step size 0.1
        code: 'lambda slope, hessian: 0.1 * slope'
    answer: false
    check: |
      hessian = np.diag([2.0, -2.0])
      point = np.array([1.0, 0.5])
      for _ in range(30):
          point = point - method(hessian @ point, hessian)
      distance = np.linalg.norm(point)
    claim: distance < 0.01
    explanation: |
      Each step multiplies $x$ by 0.8 but $y$ by 1.2, so any offset along the direction of negative
      curvature grows: after 30 steps the point is <<distance:.0f>> away. Only a start with $y = 0$
      leads to the saddle.
    twin:
      given:
        method:
          text: Newton's method with full steps
          code: 'lambda slope, hessian: np.linalg.solve(hessian, slope)'
      explanation: |
        Newton's method jumps to the stationary point of the local quadratic, whatever its kind.
        Dividing by the negative curvature turns the step in $y$ uphill, and one step lands on the saddle.

  - id: second-order-test-needs-definite
    type: true_false
    difficulty: medium
    tags: [second-order]
    prompt: |
      If a smooth function has zero gradient and a positive semidefinite Hessian at a point, that
      point must be a local minimum.
    answer: false
    explanation: |
      That condition is necessary, not sufficient. Along a direction of zero curvature higher-order
      terms decide: $x^3$ and $-x^4$ both pass the test at 0, and neither has a minimum there.
    twin:
      prompt: |
        If a smooth function has zero gradient and a positive definite Hessian at a point, that
        point must be a local minimum.
      explanation: |
        With positive curvature in every direction, the quadratic term outweighs all higher-order
        terms near the point. A merely semidefinite Hessian would not be enough, as $x^3$ at 0 shows.

  - id: bug-armijo-sign
    type: code_bug
    difficulty: hard
    tags: [line-search]
    prompt: |
      `line_search` should return the first of the step sizes 1, 1/2, 1/4, ... that meets Armijo's
      sufficient-decrease condition with constant `c`, for a move from `x` along the negative
      gradient of `f`. `grad` computes that gradient. Is a line wrong?
    code: |
      def line_search(f, grad, x, c=0.1):
          g = grad(x)
          current = f(x)
          t = 1.0
          while f(x - t * g) > current + c * t * (g @ g):
              t /= 2
          return t
    fix: {replace: current + c * t * (g @ g), with: current - c * t * (g @ g)}
    wrong_fixes:
      - replace: current + c * t * (g @ g)
        with: current - c * t * np.sqrt(g @ g)
        why: The decrease that the slope predicts is the step times the squared norm of the gradient.
      - replace: current + c * t * (g @ g)
        with: current
        why: This accepts any step that does not go up, however little it gains.
    check: |
      # On a quadratic with Hessian H, Armijo's condition holds for steps up to 2 (1 - c) g.g / g.Hg.
      wrong_steps = 0
      for scale in [0.3, 1.9, 2.0, 3.0, 4.1, 7.5, 16.0, 5000.0]:
          for c in [0.1, rng.uniform(0.3, 0.45)]:
              curvatures, start = scale * rng.uniform(0.97, 1.03, size=3), rng.normal(0, 3, size=3)
              gradient = curvatures * start
              bound = 2 * (1 - c) * (gradient @ gradient) / (curvatures @ gradient**2)
              found = line_search(lambda x: curvatures @ x**2 / 2 - 3, lambda x: curvatures * x, start, c)
              wrong_steps += found != max(t for t in 0.5 ** np.arange(20) if t <= bound)
    claim: wrong_steps == 0
    explanation: |
      A step must lower $f$ by at least $c t \lVert g \rVert^2$. With a plus sign the test accepts steps
      that leave $f$ unchanged or raise it: on $x^2$ it accepts $t = 1$, which hops between $x$ and
      $-x$ for ever. It chose the wrong step in <<buggy.wrong_steps>> of the searches tried.

  # Convexity and constraints

  - id: strict-convexity-and-minimisers
    type: true_false
    difficulty: medium
    tags: [convexity]
    prompt: A strictly convex function on $\mathbb{R}$ that is bounded below always has at most one minimiser.
    answer: true
    explanation: |
      If there were two, strict convexity would put the point midway between them lower than both.
      There may be none, though, as $e^{-x}$ shows.
    twin:
      prompt: A strictly convex function on $\mathbb{R}$ that is bounded below always has at least one minimiser.
      explanation: |
        $e^{-x}$ is strictly convex and positive, yet keeps falling for ever. Strict convexity gives
        uniqueness; existence needs more, such as the strong convexity that an L2 penalty adds.

  - id: operations-that-keep-convexity
    type: choice
    multiple: true
    difficulty: medium
    tags: [convexity]
    prompt: $f$ and $g$ are convex functions on $\mathbb{R}$. Which of these are convex for every such pair?
    options:
      - text: $\max(f(x), g(x))$
        correct: true
        given: {h: {code: 'lambda f, g, x: np.maximum(f(x), g(x))'}}
        why: The region above it is the intersection of two convex regions. The hinge loss is an example.
      - text: $f(1 - 2x) + g(x)$
        correct: true
        given: {h: {code: 'lambda f, g, x: f(1 - 2 * x) + g(x)'}}
        why: An affine change of the input keeps convexity, even with a negative slope, and so does a sum.
      - text: $\min(f(x), g(x))$
        given: {h: {code: 'lambda f, g, x: np.minimum(f(x), g(x))'}}
        why: The lower of two offset parabolas has two valleys.
      - text: $f(x) g(x)$
        given: {h: {code: 'lambda f, g, x: f(x) * g(x)'}}
        why: $(x - 1)^2 (x + 1)^2$ has two valleys.
      - text: $f(g(x))$
        given: {h: {code: 'lambda f, g, x: f(g(x))'}}
        why: It is guaranteed if $f$ is also non-decreasing, but $(x^2 - 1)^2$ has two valleys.
    check: |
      convex = [np.square, np.abs, lambda x: (x - 1) ** 2, lambda x: (x + 1) ** 2, lambda x: -x]
      x = np.linspace(-2, 2, 81)
      least_curvature = min(np.diff(h(f, g, x), 2).min() for f in convex for g in convex)
    claim: least_curvature > -1e-9
    explanation: |
      Sums, maxima and affine changes of input keep convexity, which covers most losses of linear
      models. General composition does not, which is why stacking layers loses it.

  - id: lagrange-multiplier-by-hand
    type: numeric
    difficulty: medium
    tags: [constraints]
    draw: |
      a, c = rng.integers(2, 8), rng.integers(2, 10)
    prompt: |
      Minimise $x^2 + <<a>> y^2$ subject to $x + y \ge <<c>>$. With the Lagrangian
      $x^2 + <<a>> y^2 + \lambda (<<c>> - x - y)$, what is the multiplier $\lambda$ at the optimum?
    solve: |
      best_x, best_y = a * c / (a + 1), c / (a + 1)
    answer: 2 * best_x
    tolerance: 0.05
    check: |
      # A multiplier is the rate at which the optimal value rises as its constraint tightens.
      def optimal_value(bound):
          constraint = {"type": "ineq", "fun": lambda p: p.sum() - bound}
          return minimize(lambda p: p**2 @ [1, a], [bound, 0.0], constraints=constraint, tol=1e-9).fun

      result = (optimal_value(c + 0.1) - optimal_value(c - 0.1)) / 0.2
    traps:
      - {value: best_x, why: That is the optimal $x$. Differentiating $x^2$ brings a factor of 2.}
      - {value: 0, why: 'The multiplier vanishes for a slack constraint, but here the free minimum is infeasible.'}
    explanation: |
      The origin is infeasible, so the constraint is tight. Stationarity gives $2x = \lambda$ and
      $x = <<a>> y$, so $x = <<best_x:.2f>>$, $y = <<best_y:.2f>>$ and $\lambda = <<answer:.2f>>$.

  - id: subgradient-steps-miss-zero
    type: true_false
    difficulty: hard
    tags: [proximal]
    prompt: |
      The function $\frac{1}{2}(w - 0.3)^2 + |w|$ is smallest at $w = 0$. Started from $w = 1$ with
      step size 0.1, <<method>> reaches exactly 0 and stays there.
    given:
      method:
        text: proximal gradient descent
        code: 'lambda w, slope: np.sign(w - 0.1 * slope) * max(abs(w - 0.1 * slope) - 0.1, 0)'
    answer: true
    check: |
      step, weight = list(range(41)), [1.0]
      for _ in step[1:]:
          weight.append(method(weight[-1], weight[-1] - 0.3))
      late_size = np.abs(weight[20:]).max()
    claim: late_size == 0
    plot: {x: step, y: [weight]}
    explanation: |
      The proximal step for $|w|$ is soft thresholding, which maps a whole interval to exactly 0. From
      0 the smooth part moves $w$ by less than the threshold, so it stays. Plain subgradient steps
      would keep jumping across 0.
    twin:
      given:
        method:
          text: subgradient descent, with the sign of $w$ as the slope of $|w|$,
          code: 'lambda w, slope: w - 0.1 * (slope + np.sign(w))'
      explanation: |
        The pull of $|w|$ does not weaken near 0, so fixed steps keep jumping across it, here by up to
        <<late_size:.2f>>. This is why an L1 term under plain SGD gives small weights rather than
        sparse ones; exact zeros take a proximal (soft-thresholding) step.

  - id: bug-ista-threshold-ignores-step
    type: code_bug
    difficulty: hard
    tags: [proximal]
    prompt: |
      `ista` should minimise $\frac{1}{2} \lVert Xw - y \rVert^2 + \lambda \lVert w \rVert_1$ by proximal
      gradient descent from zero, with `lam` as $\lambda$. The step size should be $1/L$, where $L$ is the
      largest curvature of the first term. Assume that there are enough steps. Is a line wrong?
    code: |
      def ista(X, y, lam, steps=200):
          rate = 1 / np.linalg.eigvalsh(X.T @ X).max()
          w = np.zeros(X.shape[1])
          for _ in range(steps):
              z = w - rate * X.T @ (X @ w - y)
              w = np.sign(z) * np.maximum(np.abs(z) - lam, 0)
          return w
    fix: {replace: np.abs(z) - lam, with: np.abs(z) - rate * lam}
    wrong_fixes:
      - {replace: np.abs(z) - lam, with: np.abs(z) - lam / len(y), why: 'The threshold must scale with the step size, whatever the number of rows.'}
      - {replace: np.abs(z) - lam, with: np.abs(z) - rate * lam / 2, why: This solves the problem with half the stated penalty.}
    check: |
      from sklearn.linear_model import Lasso

      X, lam = rng.normal(size=(40, 4)), rng.uniform(5, 9)
      y = X @ [2, -1.5, 0, 0.7] + rng.normal(0, 0.3, size=40)
      lasso = Lasso(alpha=lam / len(y), fit_intercept=False, tol=1e-10).fit(X, y)
      error = np.abs(ista(X, y, lam) - lasso.coef_).max()
      # The first iterate is the soft-thresholded X'y, divided by L.
      expected_first = (X.T @ y - np.clip(X.T @ y, -lam, lam)) / np.linalg.norm(X, 2) ** 2
      first_step_error = np.abs(ista(X, y, lam, steps=1) - expected_first).max()
    claim: error < 1e-4 and first_step_error < 1e-8
    explanation: |
      A step of size $\eta$ must be followed by a threshold of $\eta\lambda$. Thresholding by $\lambda$
      solves the problem with penalty $\lambda/\eta$, and here leaves a weight <<buggy.error:.2f>> away
      from the lasso's.
    twin:
      explanation: |
        Nothing is wrong. The step is one over the largest curvature, and the soft threshold is the
        step size times $\lambda$.

  # Stochastic gradients

  - id: sgd-noise-floor
    type: true_false
    difficulty: medium
    tags: [sgd]
    prompt: |
      SGD minimises the mean of $\frac{1}{2}(w - x_i)^2$ over several distinct numbers $x_i$,
      drawing one uniformly at random for each step. With <<schedule>>, its iterates converge to the minimiser.
    given:
      schedule: {text: a constant step size of 0.1, code: 'lambda t: 0.1'}
    answer: false
    check: |
      data = np.array([-3.0, -1.0, 0.0, 4.0])
      runs, step, rms_error = np.ones(300), [], []
      for t in range(1, 801):
          runs = runs - schedule(t) * (runs - data[rng.integers(4, size=300)])
          if t % 20 == 0:
              step.append(t)
              rms_error.append(np.sqrt(np.mean((runs - data.mean()) ** 2)))
      late_over_early = rms_error[-1] / rms_error[1]
    claim: late_over_early < 0.5
    plot: {x: step, y: [rms_error]}
    explanation: |
      Single-example gradients do not vanish at the minimiser, so a constant step keeps kicking $w$
      about it, convex loss or not. The error levels off at a floor that only a smaller step or a
      larger batch lowers.
    twin:
      given:
        schedule: {text: a step size of $1/t$ at step $t$, code: 'lambda t: 1 / t'}
      explanation: |
        With this schedule $w$ is exactly the running mean of the numbers drawn, which converges to
        their overall mean by the law of large numbers. A constant step would stall at a noise floor.

  - id: robbins-monro-step-schedules
    type: choice
    multiple: true
    difficulty: medium
    tags: [sgd, schedules]
    prompt: |
      Which step-size schedules $\eta_t$, for $t = 1, 2, \dots$, meet both Robbins-Monro conditions for
      the convergence of stochastic gradient descent?
    options:
      - {text: $1/t$, correct: true, why: 'The harmonic series diverges, and its squares have a finite sum.'}
      - {text: '$1/t^{3/4}$', correct: true, why: 'Any exponent above 1/2 and up to 1 meets both.'}
      - {text: '$1/\sqrt{t}$', why: 'Its squares form the harmonic series, which diverges. Its guarantees come from other arguments, such as averaging the iterates.'}
      - {text: $0.99^t$, why: 'The steps have a finite sum, so the iterates can stall short of the minimum.'}
      - {text: $1/t^2$, why: 'Its squares have a finite sum, but so do the steps themselves, which may never reach the minimum.'}
    explanation: |
      The conditions are $\sum_t \eta_t = \infty$, so that any distance can be covered, and
      $\sum_t \eta_t^2 < \infty$, so that the accumulated noise is finite. Merely tending to zero is not enough.

  - id: batch-size-and-gradient-noise
    type: choice
    difficulty: easy
    tags: [sgd]
    prompt: |
      Mini-batches are drawn uniformly with replacement, and the weights are held fixed. The batch
      size goes from 4 to 64. What happens to the standard deviation of each component of the
      batch's mean gradient?
    options:
      - {text: It is divided by 4, correct: true, given: {factor: 4}}
      - {text: It is divided by 16, given: {factor: 16}, why: That is what happens to the variance.}
      - {text: It is divided by 2, given: {factor: 2}, why: That would need a batch only four times as large.}
      - {text: It does not change, given: {factor: 1}, why: 'The expected gradient does not change, but its spread does.'}
    check: |
      example_gradients = rng.exponential(size=500)
      small, large = (rng.choice(example_gradients, (2000, size)).mean(axis=1) for size in (4, 64))
      ratio = small.std() / large.std()
    claim: 0.75 < ratio / factor < 1.33
    explanation: |
      A mean of $B$ independent terms has a standard deviation proportional to $1/\sqrt{B}$. Sixteen
      times the work buys only a fourfold cut in noise, which is why large batches give diminishing returns.

  - id: accumulating-micro-batch-means
    type: true_false
    difficulty: medium
    tags: [sgd]
    prompt: |
      A batch of 24 examples is split into micro-batches of sizes <<sizes>>, and each example's loss
      depends on that example alone. The plain average of the three micro-batches' mean gradients
      always equals the whole batch's mean gradient.
    given: {sizes: [8, 8, 8]}
    answer: true
    check: |
      X, y, w = rng.normal(size=(24, 5)), rng.normal(size=24), rng.normal(size=5)

      def mean_gradient(rows):
          return X[rows].T @ (X[rows] @ w - y[rows]) / len(rows)

      parts = np.split(np.arange(24), np.cumsum(sizes)[:-1])
      accumulated = np.mean([mean_gradient(rows) for rows in parts], axis=0)
      gap = np.abs(accumulated - mean_gradient(np.arange(24))).max()
    claim: gap < 1e-9
    explanation: |
      A mean of means gives each example the weight $1/(3n)$, where $n$ is the size of its micro-batch.
      That is the intended 1/24 exactly when the sizes are equal; otherwise each mean must be weighted
      by its size. The same holds for averaging per-token losses over sequences.
    twin:
      given: {sizes: [10, 10, 4]}

  - id: bug-sgd-shuffles-separately
    type: code_bug
    difficulty: easy
    tags: [sgd]
    prompt: |
      `fit` should fit least squares by mini-batch SGD from zero, visiting all the rows of `X` and their
      targets `y` in a new order each epoch. A batch's loss is half its mean squared error. `rng` is a numpy
      generator. Assume that `rate` and `epochs` suit the data. Is a line wrong?
    code: |
      def fit(X, y, rate=0.1, epochs=20, size=16):
          w = np.zeros(X.shape[1])
          for _ in range(epochs):
              Xs, ys = rng.permutation(X), rng.permutation(y)
              for i in range(0, len(y), size):
                  Xb, yb = Xs[i:i + size], ys[i:i + size]
                  w -= rate * Xb.T @ (Xb @ w - yb) / len(yb)
          return w
    fix:
      replace: Xs, ys = rng.permutation(X), rng.permutation(y)
      with: |-
        order = rng.permutation(len(y))
                Xs, ys = X[order], y[order]
    wrong_fixes:
      - replace: Xs, ys = rng.permutation(X), rng.permutation(y)
        with: |-
          order = rng.permutation(len(y))
                  Xs, ys = X[order], y[np.argsort(order)]
        why: The targets get the inverse permutation, so they still do not follow their rows.
      - replace: Xs, ys = rng.permutation(X), rng.permutation(y)
        with: |-
          Xs, ys = X.copy(), y.copy()
                  rng.shuffle(Xs), rng.shuffle(ys)
        why: Two calls still draw two different orders.
    check: |
      X, true_w = rng.normal(size=(100, 3)), np.array([2.0, -1.0, 3.0])
      error = np.abs(fit(X, X @ true_w) - true_w).max()
      # Each of these steps moves w halfway to a target of 0 or 1, so its binary digits list the visits.
      w = fit(np.ones((2, 1)), np.array([0.0, 1.0]), rate=0.5, epochs=25, size=1)
      visits = f"{int(w[0] * 2**50):050b}"
      reshuffled = {visits[i:i + 2] for i in range(0, 50, 2)} == {"01", "10"}
      # With identical rows, each of the 2 x 3 batches multiplies the residual by the same factor.
      row, target, rate = rng.uniform(0.5, 1, size=2), rng.uniform(2, 4), rng.uniform(0.05, 0.2)
      w = fit(np.tile(row, (8, 1)), np.full(8, target), rate=rate, epochs=2, size=3)
      steps_match = np.allclose(w, row * target / (row @ row) * (1 - (1 - rate * row @ row) ** 6))
    claim: error < 0.1 and reshuffled and steps_match
    settles: false
    explanation: |
      Each call draws its own order, so rows are paired with other rows' targets and the weights
      hover near zero. Draw one permutation and index both arrays with it.

  - id: bug-cosine-schedule-stops-short
    type: code_bug
    difficulty: easy
    tags: [schedules]
    prompt: |
      `learning_rate` should rise linearly from 0 at step 0 to `peak` at step `warmup`, then follow
      half a cosine wave down to 0 at step `total`. Assume `0 < warmup < total` and
      `0 <= step <= total`. Is a line wrong?
    code: |
      def learning_rate(step, peak, warmup, total):
          if step < warmup:
              return peak * step / warmup
          progress = (step - warmup) / total
          wave = np.cos(np.pi * progress)
          return peak * (1 + wave) / 2
    fix: {replace: (step - warmup) / total, with: (step - warmup) / (total - warmup)}
    wrong_fixes:
      - {replace: (step - warmup) / total, with: step / total, why: 'It now ends at 0, but drops abruptly when the warm-up ends.'}
      - {replace: (step - warmup) / total, with: (total - step) / (total - warmup), why: 'Progress now runs backwards, so the rate climbs from 0 to the peak again.'}
    check: |
      peak = rng.uniform(0.1, 0.4)
      # Each entry maps a step to its fraction of the peak rate.
      landmarks = {
          (300, 900): {0: 0, 60: 0.2, 299: 299 / 300, 300: 1, 500: 0.75, 600: 0.5, 700: 0.25, 900: 0},
          (10, 130): {0: 0, 7: 0.7, 10: 1, 40: (2 + 2**0.5) / 4, 50: 0.75, 70: 0.5, 90: 0.25, 130: 0},
      }
      error = max(
          abs(learning_rate(step, peak, warmup, total) - peak * fraction)
          for (warmup, total), fractions in landmarks.items()
          for step, fraction in fractions.items()
      )
      final_share = learning_rate(900, peak, 300, 900) / peak
    claim: error < 1e-9
    explanation: |
      The decay lasts `total - warmup` steps, so dividing by `total` stops the cosine short. With a
      warm-up of a third of the run, training ends at <<buggy.final_share:.0%>> of the peak rate.
    twin:
      explanation: |
        Nothing is wrong. Progress runs from 0 at the end of the warm-up to 1 at the last step, so
        the two pieces meet at the peak and the rate ends at 0.

  - id: clipping-and-gradient-direction
    type: true_false
    difficulty: easy
    tags: [clipping]
    prompt: Clipping a gradient vector <<how>> can change its direction.
    given:
      how:
        text: by its Euclidean norm
        code: 'lambda g: g * min(1, 1 / np.linalg.norm(g))'
    answer: false
    check: |
      gradients = 3 * rng.normal(size=(50, 4))
      cosines = [g @ how(g) / np.linalg.norm(g) / np.linalg.norm(how(g)) for g in gradients]
      least_cosine = min(cosines)
    claim: least_cosine < 0.999
    explanation: |
      Clipping by norm multiplies the whole vector by one positive number, so only its length changes.
      Clipping by value caps each component separately: a cap of 1 turns $(10, 1)$ into $(1, 1)$.
    twin:
      given:
        how: {text: by the value of each component, code: 'lambda g: np.clip(g, -1, 1)'}

  - id: bug-global-norm-adds-norms
    type: code_bug
    difficulty: medium
    tags: [clipping]
    prompt: |
      `grads` is a list of gradient arrays, one for each layer. `clip` should treat them as one long
      vector and scale it down to Euclidean norm `limit` if it is longer than that. Is a line wrong?
    code: |
      def clip(grads, limit):
          norm = sum(np.sqrt((g**2).sum()) for g in grads)
          if norm <= limit:
              return grads
          return [g * limit / norm for g in grads]
    fix: {replace: 'sum(np.sqrt((g**2).sum()) for g in grads)', with: 'np.sqrt(sum((g**2).sum() for g in grads))'}
    wrong_fixes:
      - replace: sum(np.sqrt((g**2).sum()) for g in grads)
        with: max(np.sqrt((g**2).sum()) for g in grads)
        why: The largest layer's norm understates the whole, so the result can exceed the limit.
      - replace: sum(np.sqrt((g**2).sum()) for g in grads)
        with: np.sqrt(sum((g**2).mean() for g in grads))
        why: A norm sums the squares. Averaging them understates large layers.
    check: |
      def split_layers(vector):
          return [vector[:6].reshape(2, 3).copy(), vector[6:10].copy(), vector[10:].copy()]

      def is_clipped_to(vector, limit, expected):
          pairs = zip(clip(split_layers(vector), limit), split_layers(expected), strict=True)
          return all(np.shape(a) == b.shape and np.allclose(a, b, rtol=1e-4) for a, b in pairs)

      unit = rng.uniform(1, 3, size=13) * rng.choice([-1, 1], size=13)
      unit /= np.linalg.norm(unit)
      limits = [rng.uniform(0.2, 0.6), rng.uniform(3, 7)]
      short_one_kept = all(
          is_clipped_to(factor * limit * unit, limit, factor * limit * unit)
          for limit in limits
          for factor in (0, 0.3, 0.98)
      )
      long_one_scaled = all(
          is_clipped_to(factor * limit * unit, limit, limit * unit)
          for limit in limits
          for factor in (1.02, 9)
      )
      clipped_norm = np.sqrt(sum(np.sum(layer**2) for layer in clip(split_layers(7 * unit), 1.0)))
    claim: short_one_kept and long_one_scaled
    explanation: |
      Squared norms add; norms do not. Their sum overstates the length, so the code clips too early and
      too hard: with a limit of 1 it returned a gradient of norm <<buggy.clipped_norm:.2f>>.
    twin:
      explanation: |
        Nothing is wrong. The squares of all layers go under one root, a short gradient is left alone,
        and every layer gets the same factor.

  # Momentum and adaptive methods

  - id: momentum-terminal-step
    type: numeric
    difficulty: easy
    tags: [momentum]
    draw: |
      beta = rng.choice([0.6, 0.75, 0.8, 0.9, 0.95])
      rate, slope = rng.choice([0.01, 0.02, 0.05, 0.1]), rng.integers(2, 9)
    prompt: |
      SGD with momentum $\beta = <<beta>>$ updates $v \leftarrow \beta v + g$ and then
      $w \leftarrow w - <<rate>> v$, starting from $v = 0$. On a long slope the gradient is constant at
      $g = <<slope>>$. What value does the distance moved in one step approach?
    solve: |
      velocity = slope / (1 - beta)
    answer: rate * velocity
    tolerance: 1%
    check: |
      path = gradient_descent(lambda w: slope, 0, rate, steps=300, momentum=beta)
      result = path[-2] - path[-1]
    traps:
      - {value: rate * slope, why: 'That is the first step. It would be the limit too if the new gradient were weighted by $1 - \beta$.'}
      - {value: rate * slope * (1 + beta), why: That is only the second step. All earlier gradients keep contributing.}
    explanation: |
      The velocity settles where $v = \beta v + g$, at $g/(1 - \beta)$ = <<velocity:.1f>>, so the step
      tends to <<answer:.3f>>. Raising the momentum therefore raises the effective learning rate.

  - id: momentum-is-not-monotone
    type: true_false
    difficulty: medium
    tags: [momentum]
    prompt: |
      On a convex quadratic, with exact gradients and fixed settings under which it converges,
      gradient descent <<variant>> can raise the loss on some steps.
    given:
      variant: {text: with momentum, code: '0.9'}
    answer: true
    check: |
      curvatures = np.array([1.0, 10.0])

      def losses(rate):
          path = gradient_descent(lambda w: curvatures * w, [3, 0.5], rate, 60, momentum=variant)
          return path**2 @ curvatures / 2

      rises = sum((np.diff(losses(rate)) > 0).sum() for rate in (0.02, 0.1, 0.19))
      step, loss = list(range(61)), losses(0.02)
    claim: rises > 0
    plot: {x: step, y: [loss]}
    explanation: |
      Built-up velocity carries the iterate past the bottom and up the far side, so the loss ripples
      as it falls. A rise does not mean that the run is diverging.
    twin:
      given:
        variant: {text: without momentum, code: '0.0'}
      explanation: |
        Each eigendirection is multiplied by a fixed $1 - \eta\lambda$, and convergence means that none
        of those in play grows. The iterate may zigzag across the valley, but no part of the loss rises.

  - id: bug-nesterov-looks-behind
    type: code_bug
    difficulty: medium
    tags: [momentum]
    prompt: |
      `nesterov` should run gradient descent with Nesterov momentum `beta`, starting at rest from
      the array `w`. `grad` returns the gradient at a point. Is a line wrong?
    code: |
      def nesterov(grad, w, rate, beta, steps):
          v = np.zeros_like(w)
          for _ in range(steps):
              g = grad(w - beta * v)
              v = beta * v - rate * g
              w = w + v
          return w
    fix: {replace: grad(w - beta * v), with: grad(w + beta * v)}
    wrong_fixes:
      - {replace: grad(w - beta * v), with: grad(w), why: 'That is classical heavy-ball momentum, with no look-ahead.'}
      - {replace: grad(w - beta * v), with: grad(w + rate * v), why: 'The velocity already includes the step size; momentum will move the weights by `beta * v`.'}
    check: |
      # Nesterov's own form keeps no velocity: extrapolate from the last two points, then descend.
      curvatures, start = np.array([1.5, 8.0, 3.0]), rng.normal(0, 2, size=3)
      rate, beta, step_count = rng.uniform(0.03, 0.09), rng.uniform(0.7, 0.95), rng.integers(7, 14)

      def compute_gradient(point):
          return curvatures * np.tanh(point - 0.5)

      previous = current = start
      for _ in range(step_count):
          ahead = current + beta * (current - previous)
          previous, current = current, ahead - rate * compute_gradient(ahead)
      error = np.abs(nesterov(compute_gradient, start, rate, beta, step_count) - current).max()
    claim: error < 1e-9
    explanation: |
      Nesterov's method takes the gradient where momentum is about to carry the weights. This code adds
      `v` to `w`, so that point is `w + beta * v`. Looking behind feeds oscillations instead of damping them.
    twin:
      explanation: |
        Nothing is wrong. The velocity is added to the weights, so the look-ahead point is
        `w + beta * v`, and the gradient is taken there.

  - id: adagrad-steps-die-away
    type: true_false
    difficulty: easy
    tags: [adaptive]
    prompt: |
      If a parameter's gradient stays at the same non-zero value, the steps that <<method>> takes with
      a fixed learning rate shrink towards zero.
    given:
      method: {text: RMSProp, code: 'lambda memory, g: 0.9 * memory + 0.1 * g**2'}
    answer: false
    check: |
      memory, step, step_length = 0.0, list(range(1, 201)), []
      for _ in step:
          memory = method(memory, 3.0)
          step_length.append(0.1 * 3.0 / np.sqrt(memory))
      late_over_early = step_length[199] / step_length[49]
    claim: late_over_early < 0.75
    plot: {x: step, y: [step_length]}
    explanation: |
      AdaGrad divides by the root of the sum of all squared gradients, so its steps fall like
      $1/\sqrt{t}$. RMSProp replaces the sum by a moving average, which levels off at $g^2$, so its
      steps settle at the learning rate.
    twin:
      given:
        method: {text: AdaGrad, code: 'lambda memory, g: memory + g**2'}

  - id: adam-divides-by-rms
    type: true_false
    difficulty: medium
    tags: [adam]
    prompt: |
      Apart from $\epsilon$, Adam divides its running mean of each gradient component by a running
      estimate of that component's <<statistic>>.
    given:
      statistic: {text: standard deviation, code: np.std}
    answer: false
    check: |
      gradients = rng.normal(3, 1, size=400)
      stream = iter(gradients)
      path = adam(lambda w: next(stream), 0, rate=1, steps=400)
      divisor = gradients.mean() / -np.diff(path).mean()
      ratio = divisor / statistic(gradients)
    claim: 0.8 < ratio < 1.25
    explanation: |
      Adam averages $g^2$ without subtracting the mean, so the divisor is the root mean square,
      $\sqrt{\mu^2 + \sigma^2}$, although that average is often called a variance. For gradients with mean 3
      and standard deviation 1, its steps implied a divisor of <<divisor:.1f>>.
    twin:
      given:
        statistic: {text: root mean square, code: 'lambda g: np.sqrt(np.mean(g**2))'}

  - id: adam-first-step-by-hand
    type: numeric
    difficulty: medium
    tags: [adam]
    draw: |
      start, rate = rng.integers(1, 6), rng.choice([0.05, 0.1, 0.2, 0.3])
      slope = rng.choice([-40, -8, -3, -0.2, 0.5, 4, 6, 25])
    prompt: |
      A weight starts at <<start>>, where its gradient is <<slope>>. What is the weight after the first
      step of Adam, with learning rate <<rate>>, $\beta_1 = 0.9$, $\beta_2 = 0.999$, bias correction,
      no weight decay and a negligible $\epsilon$?
    solve: |
      direction = np.sign(slope)
    answer: start - rate * direction
    tolerance: 0.005
    check: |
      result = adam(lambda w: slope, start, rate, steps=1)[1]
    traps:
      - {value: start - rate * slope, why: 'That is a plain gradient step. Adam divides out the size of the gradient.'}
      - {value: start - rate * direction * 0.1 / 0.001 ** 0.5, why: That leaves out the bias correction.}
    explanation: |
      After one step the corrected moments are exactly $g$ and $g^2$, so the update is the learning
      rate times $g/|g|$. The weight moves by <<rate>> against the gradient's sign, to <<answer:.2f>>,
      however large the gradient is.

  - id: adam-ignores-loss-scale
    type: true_false
    difficulty: medium
    tags: [adam]
    prompt: |
      With the same start and learning rate, multiplying the whole loss by 10 leaves the iterates of
      <<optimiser>> unchanged.
    given:
      optimiser:
        text: Adam (with $\epsilon = 0$)
        code: 'lambda *run: adam(*run, epsilon=0)'
    answer: true
    check: |
      X, y = rng.normal(size=(20, 3)), rng.normal(size=20)
      start = rng.normal(size=3)

      def path(scale):
          return optimiser(lambda w: scale * X.T @ (X @ w - y) / 20, start, 0.01, 30)

      gap = np.abs(path(10) - path(1)).max()
    claim: gap < 1e-8
    explanation: |
      The mean gradient and its root mean square both grow tenfold, and Adam uses only their ratio.
      For SGD the same change would act like a tenfold learning rate.
    twin:
      given:
        optimiser:
          text: SGD (with momentum 0.9)
          code: 'lambda *run: gradient_descent(*run, momentum=0.9)'
      explanation: |
        The minimiser stays put, but the velocity is a weighted sum of gradients, so the change acts
        like a tenfold learning rate. Momentum smooths gradients; unlike Adam, it does not normalise them.

  - id: bug-adam-correction-wrong-beta
    type: code_bug
    difficulty: easy
    tags: [adam]
    prompt: |
      `run_adam` should take `steps` steps of Adam, with bias correction, from the array `w`. `grad`
      returns the gradient at a point. Is a line wrong?
    code: |
      def run_adam(grad, w, rate, steps, b1=0.9, b2=0.999):
          m, v = np.zeros_like(w), np.zeros_like(w)
          for t in range(1, steps + 1):
              g = grad(w)
              m = b1 * m + (1 - b1) * g
              v = b2 * v + (1 - b2) * g**2
              m_hat = m / (1 - b1**t)
              v_hat = v / (1 - b1**t)
              w = w - rate * m_hat / (np.sqrt(v_hat) + 1e-8)
          return w
    fix: {replace: v / (1 - b1**t), with: v / (1 - b2**t)}
    wrong_fixes:
      - {replace: v / (1 - b1**t), with: v / (1 - b2), why: 'That is right at the first step only; the correction must fade as the average fills up.'}
      - {replace: v / (1 - b1**t), with: v / (1 - b1**t) ** 2, why: 'The bias of `v` comes from its own decay rate, not from squaring that of `m`.'}
    check: |
      def compute_gradient(w):
          return w * [1.5, 5.0, 0.0]  # The zero gradient gives 0 / 0 without epsilon.

      start = np.array([2.0, -1.0, 0.5])
      overshoot = (start - run_adam(compute_gradient, start.copy(), 0.01, 1))[0] / 0.01
      rate, step_count = rng.uniform(0.01, 0.03), rng.integers(15, 25)
      found = run_adam(compute_gradient, start.copy(), rate, step_count)
      error = np.abs(found - adam(compute_gradient, start, rate, step_count)[-1]).max()
      # For any decay rate, a corrected moment is an exponentially weighted mean of the past gradients.
      beta1, beta2 = rng.uniform(0.5, 0.8), rng.uniform(0.85, 0.95)
      expected, gradients = start[:2], []
      for count in range(1, step_count + 1):
          gradients.append(np.sinh(expected))
          ages = np.arange(count)[::-1]
          mean = np.average(gradients, axis=0, weights=beta1**ages)
          mean_square = np.average(np.square(gradients), axis=0, weights=beta2**ages)
          expected = expected - rate * mean / np.sqrt(mean_square)
      found = run_adam(np.sinh, start[:2].copy(), rate, step_count, beta1, beta2)
      other_decay_error = np.abs(found - expected).max()
    claim: error < 1e-6 and other_decay_error < 1e-6
    explanation: |
      An average that starts at zero is scaled down by a factor of $1 - \beta^t$, for its own $\beta$.
      Correcting `v` with `b1` leaves it far too small, so the first step is <<buggy.overshoot:.0f>> times
      the learning rate instead of equal to it.
    twin:
      explanation: |
        Nothing is wrong. The count starts at 1, each moment is corrected with its own decay rate, and
        $\epsilon$ is added after the root.

  # Regularisation through the optimiser

  - id: l2-is-not-weight-decay-in-adam
    type: true_false
    difficulty: hard
    tags: [adam, weight-decay]
    prompt: |
      For <<optimiser>> at learning rate $\eta$, adding $\frac{\lambda}{2} \lVert w \rVert^2$ to the loss
      gives the same iterates as leaving the loss alone and also subtracting $\eta\lambda w$ in each update.
    given:
      optimiser: {text: Adam, code: adam}
    answer: false
    check: |
      X, y = rng.normal(size=(20, 3)), rng.normal(size=20)
      start, lam = rng.normal(size=3), 0.5

      def gradient(w):
          return X.T @ (X @ w - y) / 20

      penalised = optimiser(lambda w: gradient(w) + lam * w, start, 0.05, 40)
      decayed = optimiser(gradient, start, 0.05, 40, decay=lam)
      gap = np.abs(penalised - decayed).max()
    claim: gap < 1e-9
    explanation: |
      The penalty's gradient $\lambda w$ passes through Adam's division by the root mean square, so
      weights with large gradients are shrunk less. Decoupled decay bypasses that division, which is
      what AdamW does. The two agree for plain SGD, hence the habit of treating them as one.
    twin:
      given:
        optimiser: {text: SGD without momentum, code: gradient_descent}
      explanation: |
        The penalty adds $\lambda w$ to the gradient, and plain SGD multiplies that by $\eta$. The
        equivalence breaks once the gradient is rescaled per weight, as in Adam; hence AdamW.

  - id: early-stopping-as-ridge
    type: numeric
    difficulty: hard
    tags: [early-stopping, weight-decay]
    draw: |
      curvature, steps = rng.integers(1, 6), rng.integers(2, 5)
      rate = rng.choice([0.05, 0.1, 0.15])
    prompt: |
      The loss is $\frac{\lambda}{2}(w - w^*)^2$ with $\lambda = <<curvature>>$ and $w^* \ne 0$. Gradient
      descent starts at $w = 0$ and stops after <<steps>> steps of size <<rate>>. For what $\mu$ does
      the loss plus $\frac{\mu}{2} w^2$ have its minimum at that same $w$?
    solve: |
      q = (1 - rate * curvature) ** steps
    answer: curvature * q / (1 - q)
    tolerance: 2%
    check: |
      stopped = gradient_descent(lambda w: curvature * (w - 1), 0, rate, steps)[-1]

      def penalised_minimiser(mu):
          return minimize_scalar(lambda w: curvature * (w - 1) ** 2 / 2 + mu * w**2 / 2).x

      result = brentq(lambda mu: penalised_minimiser(mu) - stopped, 0, 20, xtol=1e-6)
    traps:
      - {value: 1 / (steps * rate), why: 'That is only the leading term, for small $t\eta\lambda$.'}
      - {value: 1 / (steps * rate) - curvature, why: 'The formula $1/(t\eta) - \lambda$ is exact only for a single step.'}
    explanation: |
      After $t$ steps $w = (1 - q) w^*$ with $q = (1 - \eta\lambda)^t$ = <<q:.4g>>, while the penalised
      minimum is at $w^* \lambda/(\lambda + \mu)$. Equating them gives $\mu = \lambda q/(1 - q)$ = <<answer:.3g>>.

  - id: derive-early-stopping
    type: open
    difficulty: hard
    tags: [early-stopping, weight-decay]
    prompt: |
      Gradient descent with step size $\eta$ runs for $t$ steps from $w = 0$ on the loss
      $\frac{\lambda}{2}(w - w^*)^2$, where $0 < \eta\lambda < 1$ and $w^* \ne 0$. Derive the $\mu$ for which
      adding $\frac{\mu}{2} w^2$ to the loss puts its minimum at the same point. Approximate it for
      large $t$ and small $t\eta\lambda$, and say why longer training means a weaker penalty.
    answer: |
      Each step multiplies $w - w^*$ by $1 - \eta\lambda$, so $w_t = (1 - q) w^*$ with
      $q = (1 - \eta\lambda)^t$. The penalised loss is stationary where $\lambda (w - w^*) + \mu w = 0$,
      at $w = w^* \lambda/(\lambda + \mu)$. Equating the two gives
      $$\mu = \frac{\lambda q}{1 - q}.$$
      For large $t$ and small $x = t\eta\lambda$, $q \approx e^{-x}$, so
      $\mu \approx \lambda/(e^x - 1) \approx 1/(t\eta) - \lambda/2$.
      As $t$ grows, $q$ falls to 0 and so does $\mu$: the weight has had time to travel from 0 to
      $w^*$, and less shrinkage remains.
    points:
      - Unrolls the recursion to $w_t = (1 - q) w^*$
      - Finds the penalised minimiser and solves for $\mu = \lambda q/(1 - q)$
      - Obtains the leading term $1/(t\eta)$
      - Says that $\mu$ falls to 0 as $t$ grows
    explanation: |
      The often-quoted $1/(t\eta) - \lambda$ is exact only at $t = 1$. Because $\mu$ depends on
      $\lambda$, one ridge penalty matches early stopping only roughly when there are several curvatures.
