course: ml
topic: theory
title: Learning theory, bias and variance
setup: |
  from itertools import combinations, product

  from mlquiz.lab.shattering import count_labellings, count_linear_labellings, largest_shattered
  from mlquiz.lab.smoothers import expected_errors, neighbour_smoother, polynomial_smoother

questions:
  # What learning is

  - id: mitchell-task-measure-experience
    type: choice
    difficulty: easy
    tags: [definitions]
    prompt: |
      A Go engine improves by playing against itself, and is judged in tournaments. In Mitchell's definition of
      learning, what are the task T, the performance measure P and the experience E?
    options:
      - text: T is playing Go, P is the tournament win rate, E is the self-play games
        correct: true
      - text: T is tuning the weights, P is the tournament win rate, E is the self-play games
        why: Tuning weights is how the engine learns, not the task that it gets better at.
      - text: T is playing Go, P is the number of self-play games, E is the tournament win rate
        why: The number of games measures the amount of experience, not the quality of play.
      - text: T is playing Go, P is the tournament win rate, E is the rules of the game
        why: The rules are given beforehand and do not accumulate.
    explanation: A program learns if its performance at T, as measured by P, improves with E. The task is the job itself, not the training procedure.

  - id: lookup-table-and-learning
    type: open
    difficulty: medium
    tags: [definitions]
    prompt: |
      A game program stores each position that it meets, with the move that turned out best. It replays a stored
      move when it can, and otherwise moves at random. Does it learn? Argue from Mitchell's definition.
    answer: |
      Mitchell's definition asks that performance at a task, by some measure, improve with experience. If the
      measure is taken on games in which positions recur, the growing table improves it, so the program learns.

      If the measure is taken on positions never seen, play stays random however large the table grows, so it does
      not. The table memorises and cannot generalise, which would need an assumption that links one position to
      another. The definition does not itself demand generalisation; the choice of measure does.
    points:
      - States the definition in terms of task, measure and experience
      - Says that performance improves when positions recur
      - Says that it does not improve on unseen positions
      - Separates memorising from generalising, which the definition does not demand
    explanation: A flat "no" assumes that performance is measured on new cases. That is usual, but it has to be said.

  - id: no-free-lunch-on-three-bits
    type: true_false
    difficulty: hard
    tags: [no-free-lunch]
    prompt: |
      A target is drawn uniformly from <<family>> of three bits. A learner sees its labels on the seven inputs other
      than 111. Every learner then has an expected accuracy of exactly 50% on the input 111.
    given:
      family: {text: all the Boolean functions, code: 'list(product([0, 1], repeat=8))'}
    answer: true
    check: |
      # Each target is a truth table, with 111 last. The best learner takes a majority
      # among the targets that agree with what it saw.
      votes = {}
      for *seen, unseen in family:
          votes.setdefault(tuple(seen), [0, 0])[unseen] += 1
      best_accuracy = sum(max(counts) for counts in votes.values()) / len(family)
    claim: best_accuracy == 0.5
    settles: true
    explanation: |
      Whatever the seven labels are, two equally likely targets fit them, and they disagree on 111. This is the
      no-free-lunch theorem: generalising takes an assumption that favours some targets.
    twin:
      given:
        family:
          text: the parity functions (XORs of a subset)
          code: '[[np.dot(x, mask) % 2 for x in product([0, 1], repeat=3)] for mask in product([0, 1], repeat=3)]'
      explanation: |
        No free lunch applies to an average over all targets. The labels of 100, 010 and 001 identify a parity
        function, so a learner that assumes this family scores <<best_accuracy:.0%>>.

  # Shattering and VC dimension

  - id: vc-some-set-shattered
    type: true_false
    difficulty: easy
    tags: [vc-dimension]
    prompt: A class has a VC dimension of at least $k$ exactly when it shatters some set of $k$ points.
    answer: true
    explanation: |
      One shattered set proves the lower bound, and you may choose it. It is the upper bound that needs an argument
      about every set.
    twin:
      prompt: A class has a VC dimension of at least $k$ exactly when it shatters every set of $k$ points.
      explanation: |
        One shattered set is enough. Lines in the plane have VC dimension 3, yet cannot shatter three collinear
        points. "Every" applies to the labellings, not to the sets.

  - id: vc-not-every-set
    type: true_false
    difficulty: easy
    tags: [vc-dimension]
    prompt: Linear classifiers with a bias can give every possible labelling to the three points <<points>> in the plane.
    given:
      points: {text: '(0, 1), (1, 2) and (3, 4)', code: '[[0, 1], [1, 2], [3, 4]]'}
    answer: false
    check: |
      labellings = count_linear_labellings(points)
    claim: labellings == 2**3
    settles: true
    explanation: |
      The points are collinear, so no line cuts the middle one off from both ends, and only <<labellings>> labellings
      are possible. A VC dimension of 3 promises that some three points are shattered, not all.
    twin:
      given:
        points: {text: '(0, 1), (1, 2) and (3, 2)', code: '[[0, 1], [1, 2], [3, 2]]'}
      explanation: |
        The points form a triangle, so a line can cut off any corner, and all <<labellings>> labellings are possible.
        Three collinear points would not be shattered.

  - id: vc-can-be-infinite
    type: true_false
    difficulty: easy
    tags: [vc-dimension]
    prompt: A class with infinitely many hypotheses must have an infinite VC dimension.
    answer: false
    explanation: |
      There are infinitely many thresholds on the line, and they cannot shatter two points. VC dimension counts
      behaviours on finite sets, not hypotheses, so for an infinite class it may be finite or infinite.
    twin:
      prompt: A class with just one real parameter may have an infinite VC dimension.
      explanation: |
        The classifiers $\operatorname{sign}(\sin(\omega x))$ shatter suitably spaced sets of any size. Thresholds
        also have one parameter, and VC dimension 1, so counting parameters or hypotheses does not decide it.

  - id: infinite-vc-infinite-class
    type: true_false
    difficulty: medium
    tags: [vc-dimension]
    prompt: A class of 1,000 binary classifiers can have a VC dimension of 10.
    answer: false
    explanation: |
      Shattering 10 points takes $2^{10} = 1024$ different hypotheses. A finite class has VC dimension at most
      $\log_2 |H|$, so an infinite VC dimension needs an infinite class.
    twin:
      prompt: A class of 1,000 binary classifiers can have a VC dimension of 1.
      explanation: |
        A thousand thresholds on a line still cannot shatter two points. For a finite class, $\log_2 |H|$ is an
        upper bound on the VC dimension, and may be far from tight.

  - id: vc-independent-of-sample
    type: true_false
    difficulty: easy
    tags: [vc-dimension]
    prompt: For a fixed hypothesis class, doubling the training and test sets never changes the VC dimension.
    answer: true
    explanation: |
      VC dimension is defined by the class and its input space, with no mention of a sample. More training data
      tightens the generalisation bound, in which the VC dimension is a constant.
    twin:
      prompt: For a fixed hypothesis class, doubling the training and test sets can change the VC dimension.

  - id: vc-of-thresholds
    type: numeric
    difficulty: easy
    tags: [vc-dimension]
    given:
      rule: {text: '$x \ge t$', code: 'lambda x, t: x >= t'}
    prompt: A classifier on the real line predicts 1 exactly when <<rule>>. What is the VC dimension of this class, over all real $t$?
    answer: 1
    check: |
      # Only the order of the points matters, so these stand for any six.
      points, cuts = np.arange(6), np.arange(7) - 0.5
      result = largest_shattered([rule(points, t) for t in cuts])
    traps:
      - {value: 2, why: That needs thresholds that may face either way.}
    explanation: One point can get either label. Of two points, the left cannot be 1 while the right is 0.

  - id: vc-of-intervals
    type: numeric
    difficulty: easy
    tags: [vc-dimension]
    given:
      rule: {text: '$a \le x \le b$', code: 'lambda x, a, b: (a <= x) & (x <= b)'}
    prompt: A classifier on the real line predicts 1 exactly when <<rule>>. What is the VC dimension of this class, over all real $a$ and $b$?
    answer: 2
    check: |
      # Only the order of the points matters, so these stand for any six.
      points, cuts = np.arange(6), np.arange(7) - 0.5
      result = largest_shattered([rule(points, a, b) for a, b in product(cuts, cuts)])
    traps:
      - {value: 3, why: 'The labelling 1, 0, 1 needs the outside of an interval to be positive.'}
    explanation: An interval can hold both, either or neither of two points. If it holds the outer two of three, it holds the middle one.

  - id: vc-of-halfspaces
    type: numeric
    difficulty: medium
    tags: [vc-dimension]
    given: {d: 4}
    prompt: What is the VC dimension of the classifiers $\operatorname{sign}(w^\top x + b)$ on inputs with <<d>> real features?
    answer: 5
    check: |
      def spread_out(n):  # points on the curve (t, t^2, ...) are in general position
          return np.linspace(-1, 1, n)[:, None] ** np.arange(1, d + 1)

      result = 0
      while count_linear_labellings(spread_out(result + 1)) == 2 ** (result + 1):
          result += 1
    settles: false
    traps:
      - {value: 4, why: 'That is for hyperplanes through the origin, without the bias.'}
      - {value: 16, why: The corners of a cube are not shattered; parity is not linearly separable.}
    explanation: |
      In $d$ dimensions it is $d + 1$. The origin and the unit vectors are shattered, while any $d + 2$ points split
      into two groups whose convex hulls meet (Radon's theorem). A search can show only the lower bound.

  - id: vc-grows-with-quadratic-features
    type: true_false
    difficulty: medium
    tags: [vc-dimension]
    prompt: |
      A linear classifier with a bias on $(x_1, x_2)$ is also given the features <<extra>>. It can then shatter some
      set of six points in the plane.
    given:
      extra: {text: '$x_1^2$, $x_2^2$ and $x_1 x_2$', code: 'lambda a, b: [a**2, b**2, a * b]'}
    answer: true
    check: |
      a, b = np.array([[0, 0], [1, 0], [0, 1], [3, 1], [-1, 2], [2, -2]]).T
      labellings = count_linear_labellings(np.column_stack([a, b, *extra(a, b)]))
    claim: labellings == 2**6
    explanation: |
      Five linearly independent features and a bias give VC dimension 6, up from 3. The inputs still lie in a plane,
      but the boundary may now be any conic.
    twin:
      given:
        extra: {text: '$x_1^2$, $x_2^2$ and $x_1^2 + x_2^2$', code: 'lambda a, b: [a**2, b**2, a**2 + b**2]'}
      explanation: |
        The last feature is the sum of two others and adds nothing, so the VC dimension is 5. It takes the product
        $x_1 x_2$, the remaining term of degree 2, to reach 6.

  - id: sets-shattered-by-rectangles
    type: choice
    difficulty: medium
    tags: [vc-dimension]
    prompt: A classifier predicts 1 inside a closed axis-aligned rectangle and 0 outside. Which set of points does this class shatter?
    options:
      - text: (0, 1), (1, 0), (2, 1), (1, 2)
        correct: true
        given: {points: [[0, 1], [1, 0], [2, 1], [1, 2]]}
      - text: (0, 0), (0, 2), (2, 0), (2, 2)
        given: {points: [[0, 0], [0, 2], [2, 0], [2, 2]]}
        why: A rectangle that holds two opposite corners holds all four.
      - text: (0, 0), (1, 1), (2, 2)
        given: {points: [[0, 0], [1, 1], [2, 2]]}
        why: A rectangle that holds both ends holds the middle.
      - text: (0, 1), (1, 0), (2, 1), (1, 2), (1, 1)
        given: {points: [[0, 1], [1, 0], [2, 1], [1, 2], [1, 1]]}
        why: The centre cannot be left out while the other four are in.
    check: |
      x, y = np.transpose(points)
      spans = list(combinations([-1, -0.5, 0.5, 1.5, 2.5], 2))
      labellings = count_labellings([(a < x) & (x < b) & (c < y) & (y < d) for (a, b), (c, d) in product(spans, spans)])
    claim: labellings == 2 ** len(points)
    settles: true
    explanation: |
      In a diamond each point is extreme in its own direction, so moving one side drops it alone. Among any five points,
      one lies in the bounding box of the others, so the VC dimension is 4.

  - id: growth-function-of-intervals
    type: numeric
    difficulty: medium
    tags: [vc-dimension]
    draw: |
      n = rng.integers(5, 17)
    prompt: |
      A classifier on the real line predicts 1 inside one interval and 0 outside it. How many different labellings
      can this class give to <<n>> distinct points?
    solve: |
      gaps = n + 1
      runs = gaps * n // 2
    answer: runs + 1
    tolerance: 0
    check: |
      points, ends = np.arange(n), np.arange(-1, n, 0.5) + 0.25
      result = count_labellings([(a <= points) & (points <= b) for a, b in combinations(ends, 2)])
    traps:
      - {value: runs, why: That leaves out the labelling with no positives.}
      - {value: 2**n, why: That would mean that the points are shattered.}
    explanation: |
      Putting the ends in two of the <<gaps>> gaps (the outer ones included) gives <<runs>> runs of positives, and there
      is the all-zero labelling too. This quadratic growth is the most that Sauer's lemma allows at VC dimension 2.

  - id: bug-vc-search-demands-every-set
    type: code_bug
    difficulty: medium
    tags: [vc-dimension]
    prompt: |
      `table` is a 0/1 array with a row for each hypothesis and a column for each point of a finite input space.
      `vc_dimension` should return the class's VC dimension. Is a line wrong?
    code: |
      def vc_dimension(table):
          def shattered(points):
              patterns = {tuple(row) for row in table[:, points]}
              return len(patterns) == 2 ** len(points)

          n, best = table.shape[1], 0
          for k in range(1, n + 1):
              if all(map(shattered, combinations(range(n), k))):
                  best = k
          return best
    fix: {replace: if all(, with: if any(}
    wrong_fixes:
      - {replace: if all(, with: if not all(, why: That records the sizes at which some set fails.}
      - {replace: 'all(map(shattered, combinations(range(n), k)))', with: shattered(list(range(k))), why: That tries only one set of each size.}
    equivalent:
      - replace: range(1, n + 1)
        with: range(1, n + 2)
        why: There is no set of `n + 1` points, so the extra iteration changes nothing.
    check: |
      tables = [rng.integers(2, size=(rows, 5)) for rows in (1, 3, 6, 12, 20)]
      tables.append(np.array([[0, a, b] for a, b in product([0, 1], repeat=2)]))
      tables += [np.array(list(product([0, 1], repeat=3))), np.eye(6, dtype=int)]
      mistakes = sum(vc_dimension(table) != largest_shattered(table) for table in tables)
    claim: mistakes == 0
    explanation: |
      The definition asks for all labellings of some set. Demanding every set lets one awkward point, such as one
      that all hypotheses label alike, drag the answer to zero.
    twin:
      explanation: A size counts if any one set of that size gets all its labellings, which is the definition.

  # Generalisation bounds

  - id: what-pac-guarantees
    type: choice
    difficulty: medium
    tags: [pac]
    prompt: A PAC learner is run, in the realisable setting, on enough i.i.d. examples for $\varepsilon = 0.1$ and $\delta = 0.05$. What is guaranteed?
    options:
      - text: With probability at least 95% over the sample, the true error is at most 10%
        correct: true
      - text: With probability at least 90% over the sample, the true error is at most 5%
        why: That swaps the accuracy and confidence parameters.
      - text: For every sample of that size, the true error is at most 10%
        why: An unrepresentative sample is always possible, which is what $\delta$ allows for.
      - text: With probability at least 95% over the sample, the error is at most 10% on any test distribution
        why: The distribution is arbitrary, but training and test must share it.
    explanation: '"Probably" is $1 - \delta$, over the draw of the training set. "Approximately" is $\varepsilon$, the error on the same distribution.'

  - id: sample-size-for-conjunctions
    type: numeric
    difficulty: medium
    tags: [pac]
    draw: |
      variables, epsilon, delta = rng.integers(5, 21), rng.choice([0.05, 0.1, 0.2]), rng.choice([0.01, 0.05])
    prompt: |
      A class holds the conjunctions over <<variables>> Boolean variables, each of which appears plain, negated or not
      at all. One of them is the target. The chance that any hypothesis with a true error above $\varepsilon$ fits all $m$
      examples is at most $|H| e^{-\varepsilon m}$. For $\varepsilon = <<epsilon>>$, what is the least $m$ that brings this
      bound down to <<delta>>? Take $\ln 3 = 1.099$, $\ln 20 = 2.996$ and $\ln 100 = 4.605$.
    solve: |
      log_size, log_confidence = variables * np.log(3), -np.log(delta)
    answer: np.ceil((log_size + log_confidence) / epsilon)
    tolerance: 1
    check: |
      bound, result = 3.0**variables, 0
      while bound > delta:
          bound, result = bound * np.exp(-epsilon), result + 1
    traps:
      - {value: (variables * np.log(2) + log_confidence) / epsilon, why: 'Each variable has three options, not two.'}
      - {value: log_size / epsilon, why: That brings the bound down only to 1.}
    explanation: |
      Solving gives $m \ge (\ln |H| + \ln(1/\delta)) / \varepsilon$, with $\ln |H| = <<log_size:.2f>>$. The class is
      exponentially large, but the sample needed grows linearly with the number of variables.

  - id: prove-finite-class-bound
    type: open
    difficulty: hard
    tags: [pac]
    prompt: |
      A finite class $H$ contains the target, and a learner returns any hypothesis that fits all of $m$ i.i.d. examples.
      Prove that if $m \ge (\ln |H| + \ln(1/\delta)) / \varepsilon$, its true error is at most $\varepsilon$ with
      probability at least $1 - \delta$.
    answer: |
      Call a hypothesis bad if its true error exceeds $\varepsilon$. A fixed bad hypothesis gets one example right with
      probability below $1 - \varepsilon$, so by independence it fits all of them with probability at most
      $(1 - \varepsilon)^m \le e^{-\varepsilon m}$.

      The learner can fail only if some bad hypothesis fits the sample. By the union bound, that has probability at most
      $|H| e^{-\varepsilon m}$, which is at most $\delta$ for the stated $m$.
    points:
      - Bounds the chance that one fixed bad hypothesis survives, using independence
      - Takes a union bound over the class
      - Uses $1 - \varepsilon \le e^{-\varepsilon}$ and solves for $m$
    explanation: The union bound is needed because the hypothesis is chosen after seeing the sample, so it cannot be treated as fixed.

  - id: bug-bound-ignores-selection
    type: code_bug
    difficulty: hard
    tags: [pac]
    prompt: |
      `losses` is a 0/1 array with a row for each of several fixed models and a column for each i.i.d.
      example. `select` should return the best model and a Hoeffding upper bound on its true error that
      fails with probability at most `delta`. The one-sided or the two-sided margin will do, but nothing
      wider. Is a line wrong?
    code: |
      def select(losses, delta):
          models, n = losses.shape
          errors = losses.mean(axis=1)
          best = errors.argmin()
          margin = np.sqrt(np.log(1 / delta) / (2 * n))
          return best, errors[best] + margin
    fix: {replace: 1 / delta, with: models / delta}
    wrong_fixes:
      - {replace: 1 / delta, with: 2 / delta, why: That makes the bound two-sided for one model and still ignores the selection.}
      - {replace: (2 * n), with: (2 * n * models), why: Trying more models must widen the margin.}
    check: |
      # A thousand models that all guess, so every true error is one half.
      bounds = [select(rng.integers(2, size=(1000, 30), dtype=bool), 0.05)[1] for _ in range(40)]
      failure_rate = np.mean(np.less(bounds, 0.5))

      # The risk that Hoeffding's inequality leaves over all the models, for the margin returned.
      picks_best, risk_over_delta = True, []
      for model_count, example_count, delta in [(3, 170, 0.02), (rng.integers(20, 60), 230, 0.3)]:
          losses = rng.random((model_count, example_count)) < 0.3
          chosen, bound = select(losses, delta)
          lowest_error = losses.mean(axis=1).min()
          risk = model_count * np.exp(-2 * example_count * max(bound - lowest_error, 0) ** 2)
          risk_over_delta.append(risk / delta)
          picks_best &= losses[chosen].mean() == lowest_error
    claim: picks_best and failure_rate < 0.2 and 0.499 < min(risk_over_delta) <= max(risk_over_delta) < 1.001
    settles: false
    explanation: |
      Hoeffding's inequality holds for a model fixed in advance, and the winner was picked for its luck. A union bound
      shares `delta` among all the models. With a thousand guessing models, the bound as written failed in
      <<buggy.failure_rate:.0%>> of the trials.
    twin:
      explanation: Each model gets `delta / models` of the risk, so the one-sided bound holds for all of them at once, the winner included.

  - id: bug-rademacher-signs-are-bits
    type: code_bug
    difficulty: medium
    tags: [rademacher]
    prompt: |
      `table` holds predictions of ±1, with a row for each hypothesis and a column for each sample point, and `rng` is a
      numpy generator. `rademacher` should estimate the empirical Rademacher complexity. Is a line wrong?
    code: |
      def rademacher(table, rng, draws=2000):
          n = table.shape[1]
          sigma = rng.integers(0, 2, size=(draws, n))
          correlations = sigma @ table.T / n
          best = correlations.max(axis=1)
          return best.mean()
    fix: {replace: 'rng.integers(0, 2, ', with: 'rng.choice([-1, 1], '}
    other_fixes:
      - {replace: sigma @ table.T, with: (2 * sigma - 1) @ table.T}
    wrong_fixes:
      - {replace: 'rng.integers(0, 2, ', with: 'rng.integers(-1, 1, ', why: 'The upper end is excluded, so this draws −1 and 0.'}
      - {replace: 'rng.integers(0, 2, ', with: 'rng.integers(-1, 2, ', why: A third of these signs are zero.}
    check: |
      everything = np.array(list(product([-1, 1], repeat=4)))
      richest, single = rademacher(everything, rng), rademacher(everything[-1:], rng)

      # On seven points, the expectation can be taken over all 128 sign vectors.
      table = rng.choice([-1, 1], size=(5, 7))
      exact = np.mean([(table @ signs).max() / 7 for signs in product([-1, 1], repeat=7)])
      error = abs(rademacher(table, rng) - exact)
    claim: abs(richest - 1) < 0.06 and abs(single) < 0.06 and error < 0.04
    settles: false
    explanation: |
      The complexity measures how well a class can match random signs, which must be ±1 with mean zero. A class with every
      labelling should score 1, and with bits it scores <<buggy.richest:.1f>>.

  - id: bug-threshold-search-misses-a-labelling
    type: code_bug
    difficulty: medium
    tags: [erm]
    prompt: |
      `x` is an array of real inputs and `y` holds their 0/1 labels. `fit` should return a threshold `t` for which the rule
      `x >= t` has the lowest training error of all such rules, the constant ones included. Is a line wrong?
    code: |
      def fit(x, y):
          candidates = np.unique(x)
          predictions = x >= candidates[:, None]
          errors = (predictions != y).mean(axis=1)
          return candidates[errors.argmin()]
    fix: {replace: np.unique(x), with: 'np.append(np.unique(x), np.inf)'}
    other_fixes:
      - replace: return candidates[errors.argmin()]
        with: return np.inf if y.mean() < errors.min() else candidates[errors.argmin()]
    wrong_fixes:
      - {replace: np.unique(x), with: 'np.append(-np.inf, np.unique(x))', why: The smallest input already gives the rule that predicts all ones.}
      - {replace: np.unique(x), with: '(np.sort(x)[1:] + np.sort(x)[:-1]) / 2', why: Midpoints lose both constant rules.}
    equivalent:
      - replace: np.append(np.unique(x), np.inf)
        with: np.append(np.inf, np.unique(x))
        why: The order decides only between thresholds with the same error, and any of them will do.
      - replace: .mean(axis=1)
        with: .sum(axis=1)
        why: The number of errors and the error rate have the same minimiser.
    check: |
      def count_suboptimal_fits(x):
          rules = [x > value for value in [-np.inf, *x]]
          return sum(
              np.sum((x >= fit(x, y)) != y) > min(np.sum(rule != y) for rule in rules)
              for y in np.array(list(product([0, 1], repeat=len(x))))
          )

      missed = count_suboptimal_fits(1e6 * rng.uniform(1, 9) + rng.permutation(4))
      # These inputs are negative and close together, and one occurs twice.
      missed_with_duplicates = count_suboptimal_fits(rng.normal(-5, 0.01, size=4)[[0, 1, 2, 1, 3]])
    claim: missed == 0 and missed_with_duplicates == 0
    explanation: |
      Thresholds label $n$ distinct points in $n + 1$ ways. Each candidate here labels the largest input 1, so the all-zero
      rule is never tried, and the search fails on <<buggy.missed>> of the labellings of four points.

  - id: approximation-and-estimation-error
    type: choice
    multiple: true
    difficulty: medium
    tags: [erm]
    prompt: |
      Empirical risk minimisation moves from a class $H$ to a larger class that contains $H$, with the same training set.
      Which of these cannot increase?
    options:
      - text: The training error of the chosen hypothesis
        correct: true
        why: The old minimiser is still available.
      - text: The lowest true error of any hypothesis in the class
        correct: true
        why: This is the approximation error, a minimum over a larger set.
      - text: The true error of the chosen hypothesis
        why: A richer class offers more ways to fit the sample by luck.
      - text: The gap between the chosen hypothesis's true error and the best in the class
        why: This is the estimation error, which usually grows with the class.
    explanation: A minimum over a larger set cannot be higher. But the learner minimises training error, so nothing protects the true error of its choice.

  # Bias and variance

  - id: bias-variance-decomposition
    type: numeric
    difficulty: easy
    tags: [bias-variance]
    draw: |
      truth = rng.integers(5, 15)
      average = truth + rng.choice([-4, -3, -2, 2, 3, 4])
      spread, noise = rng.integers(2, 6), rng.integers(1, 4)
    prompt: |
      At one input the true function is <<truth>>, and targets add independent zero-mean noise of standard deviation <<noise>>.
      Over training sets, a model's prediction there has mean <<average>> and standard deviation <<spread>>. What is its
      expected squared error on a new target at that input?
    solve: |
      squared_bias, variance, noise_var = (average - truth) ** 2, spread**2, noise**2
    answer: squared_bias + variance + noise_var
    tolerance: 0.01
    check: |
      # Two equally likely values each, with exactly the stated means and deviations.
      predictions, targets = [average - spread, average + spread], [truth - noise, truth + noise]
      result = np.mean([(prediction - target) ** 2 for prediction, target in product(predictions, targets)])
    traps:
      - {value: squared_bias + variance, why: 'That is the error against the true function, without the new target''s noise.'}
      - {value: abs(average - truth) + variance + noise_var, why: The bias must be squared.}
    explanation: Add the squared bias (<<squared_bias>>), the variance (<<variance>>) and the noise variance (<<noise_var>>). No model can remove the last.

  - id: bug-bias-squared-before-averaging
    type: code_bug
    difficulty: medium
    tags: [bias-variance]
    prompt: |
      Each row of `Y` is a fresh noisy sample of the values `truth` at the inputs `x`. This should estimate the `squared_bias`
      and `variance` of a cubic fit, each averaged over the inputs. Is a line wrong?
    setup: |
      x = np.linspace(-1, 1, 10)
      truth = np.cos(4 * x)
      # Skewed noise separates the mean fit from the median fit.
      Y = truth + rng.exponential(0.8, size=(3000, 10)) - 0.8
    code: |
      coefficients = np.polyfit(x, Y.T, deg=3)
      fits = (np.vander(x, 4) @ coefficients).T
      average_fit = fits.mean(axis=0)
      variance = np.mean((fits - average_fit) ** 2)
      squared_bias = np.mean((fits - truth) ** 2)
    fix: {replace: (fits - truth), with: (average_fit - truth)}
    wrong_fixes:
      - {replace: np.mean((fits - truth) ** 2), with: np.mean(fits - truth) ** 2, why: Biases of opposite sign at different inputs then cancel.}
      - {replace: (fits - truth), with: (average_fit - Y), why: Measuring against noisy targets adds the noise variance.}
    check: |
      smoothed = Y @ polynomial_smoother(x, 3)
      total, spread = np.mean((smoothed - truth) ** 2), smoothed.var(axis=0).mean()
      error = max(abs(variance - spread), abs(squared_bias + variance - total))
    claim: error < 0.002
    explanation: |
      Bias is the error of the average fit, so average over the samples before squaring. Squaring each fit's error counts the
      variance too, and gives <<buggy.squared_bias:.2f>> instead of <<fixed.squared_bias:.2f>>.
    twin:
      explanation: Bias compares the average fit with the truth, and variance compares each fit with the average. Both are squared before averaging over inputs.

  - id: variance-grows-with-degree
    type: true_false
    difficulty: medium
    tags: [bias-variance]
    prompt: |
      Polynomials are fitted by least squares at 20 fixed, distinct inputs, with independent noise of equal variance. Each step
      up in degree from 0 to 8 must raise the <<which>> of the fitted values, averaged over those inputs.
    given: {which: variance}
    answer: true
    check: |
      x, degree = np.linspace(-1, 1, 20) + rng.uniform(-0.04, 0.04, size=20), list(range(9))
      errors = [expected_errors(polynomial_smoother(x, d), np.sin(3 * x + 1), 1) for d in degree]
      variance, squared_bias = [e.variance for e in errors], [round(e.squared_bias, 4) for e in errors]
      steps = np.diff({"variance": variance, "expected squared error (from the true function)": np.add(variance, squared_bias)}[which])
    claim: steps.min() > 0
    plot: {x: degree, y: [squared_bias, variance]}
    explanation: |
      With $p$ weights the average variance is exactly $\sigma^2 p / n$, whatever the true function. Squared bias can fall by
      more than that rises, so total error need not grow. With random inputs, even the variance need not.
    twin:
      given: {which: expected squared error (from the true function)}

  - id: more-data-and-bias
    type: true_false
    difficulty: medium
    tags: [bias-variance]
    prompt: |
      Targets are $x^2$ plus zero-mean noise, at evenly spaced inputs on $[-1, 1]$. Going from 20 to 400 inputs removes most of the average
      squared bias of <<model>>.
    given:
      model: {text: an unpenalised least-squares line, code: 'lambda x: polynomial_smoother(x, 1)'}
    answer: false
    check: |
      few, many = np.linspace(-1, 1, 20), np.linspace(-1, 1, 400)
      before = expected_errors(model(few), few**2, 1).squared_bias
      after = expected_errors(model(many), many**2, 1).squared_bias
    claim: after < before / 2
    settles: true
    explanation: |
      More data pins down the best line, which is still not a parabola: squared bias goes from <<before:.3f>> to <<after:.3f>>.
      Data does lower the bias of methods that smooth less as it grows, such as k-NN at fixed $k$, or ridge with a summed loss and fixed $\lambda$.
    twin:
      given:
        model: {text: 5-nearest-neighbour regression, code: 'lambda x: neighbour_smoother(x, 5)'}
      explanation: |
        The five neighbours crowd closer, so their average tracks the curve, and the squared bias of <<before:.3f>> all but vanishes.
        "More data does not help bias" is about a fixed, too-simple model such as a line.

  - id: more-data-and-degree
    type: true_false
    difficulty: hard
    tags: [bias-variance]
    prompt: |
      A least-squares line on 20 fixed, distinct inputs is replaced by a cubic on <<n>>. The noise is independent, with the same
      variance throughout. The variance of the fitted values, averaged over the training inputs, goes up.
    given: {n: 60}
    answer: false
    check: |
      def variance(size, degree):
          x = np.linspace(-1, 1, size)
          return expected_errors(polynomial_smoother(x, degree), np.sin(x), 1).variance

      ratio = variance(n, 3) / variance(20, 1)
    claim: ratio > 1
    explanation: |
      The average variance is $\sigma^2 p / n$ for $p$ weights, so raising both can move it either way. Here $p$ goes from 2 to 4
      and $n$ from 20 to <<n>>, which multiplies it by <<ratio:.2f>>.
    twin:
      given: {n: 30}

  - id: less-data-and-degree
    type: true_false
    difficulty: medium
    tags: [bias-variance]
    prompt: |
      Targets are $x^3$ plus zero-mean noise, at evenly spaced inputs on $[-1, 1]$. A least-squares polynomial of degree 6 on 40
      inputs is replaced by one of degree <<degree>> on 15. The average squared bias goes up.
    given: {degree: 2}
    answer: true
    check: |
      many, few = np.linspace(-1, 1, 40), np.linspace(-1, 1, 15)
      before = expected_errors(polynomial_smoother(many, 6), many**3, 1).squared_bias
      after = expected_errors(polynomial_smoother(few, degree), few**3, 1).squared_bias
    claim: after > before + 1e-12
    settles: true
    explanation: |
      A quadratic cannot represent a cubic, so the squared bias rises from zero to <<after:.3f>>. The cause is the lost degree:
      less data alone would leave the fit unbiased.
    twin:
      given: {degree: 3}
      explanation: |
        A cubic still contains the truth, so least squares stays unbiased, even on fewer points. Lowering the degree raises bias
        once the model can no longer represent the target.

  - id: neighbours-bias-and-variance
    type: choice
    multiple: true
    difficulty: easy
    tags: [bias-variance]
    prompt: |
      k-NN regression is fitted to 50 evenly spaced points on one period of a sine wave, with independent noise of equal variance.
      Averaged over those inputs, which quantities rise when $k$ goes from 1 to 25?
    options:
      - text: The squared bias
        correct: true
        given: {quantity: squared_bias}
        why: The average now spans half of the wave.
      - text: The variance of the predictions
        given: {quantity: variance}
        why: An average of $k$ noisy targets has variance $\sigma^2 / k$.
      - text: The expected training error
        correct: true
        given: {quantity: training}
        why: It starts at zero, as each point is its own nearest neighbour.
    check: |
      x = np.arange(50)
      wave = np.sin(2 * np.pi * x / 50)
      before, after = (getattr(expected_errors(neighbour_smoother(x, k), wave, 0.25), quantity) for k in (1, 25))
    claim: after > before
    explanation: A larger $k$ makes a simpler model, not a more complex one. It trades variance for bias.

  - id: neighbour-average-error-at-a-point
    type: numeric
    difficulty: hard
    tags: [bias-variance]
    draw: |
      k, noise_var, a = rng.choice([3, 5]), rng.integers(2, 13), rng.integers(2, 4)
    prompt: |
      Training targets are $f(x) = <<a>> x^2$ plus independent zero-mean noise of variance <<noise_var>>, one at each integer from
      −10 to 10. What is the expected value of $(\hat f(0) - f(0))^2$ for <<k>>-nearest-neighbour regression with equal weights?
    solve: |
      bias = a * np.mean(np.arange(-(k // 2), k // 2 + 1) ** 2)
      variance = noise_var / k
    answer: bias**2 + variance
    tolerance: 0.05
    check: |
      # Average over every pattern of plus-or-minus noise on the seven central points.
      x = np.arange(-3, 4)
      targets = a * x**2 + np.sqrt(noise_var) * np.array(list(product([-1, 1], repeat=7)))
      result = np.mean((targets @ neighbour_smoother(x, k)[3]) ** 2)
    traps:
      - {value: variance, why: 'The neighbours are symmetric, but curvature puts both sides above $f(0)$.'}
      - {value: bias**2 + variance + noise_var, why: 'That is the error against a new noisy target, not against $f(0)$.'}
    explanation: |
      The neighbours' true values average <<bias:.2f>> while $f(0) = 0$, and that is the bias. Square it, and add the variance
      $\sigma^2 / k = <<variance:.2f>>$.

  - id: best-shrinkage-of-a-mean
    type: numeric
    difficulty: hard
    tags: [bias-variance]
    draw: |
      mu, variance, n = rng.integers(2, 5), rng.choice([12, 20, 24, 40, 60]), rng.choice([2, 4])
    prompt: |
      The average $\bar x$ of <<n>> i.i.d. values, each with mean $\mu = <<mu>>$ and variance <<variance>>, is multiplied by a
      constant $c$. Which $c$ minimises $\mathbb{E}[(c \bar x - \mu)^2]$?
    solve: |
      average_var = variance / n
    answer: mu**2 / (mu**2 + average_var)
    tolerance: 0.006
    check: |
      # Every equally likely sample from a two-point distribution with these moments.
      averages = np.mean(list(product([mu - variance**0.5, mu + variance**0.5], repeat=n)), axis=1)
      c = np.linspace(0, 1.5, 3001)
      result = c[np.mean((np.outer(c, averages) - mu) ** 2, axis=1).argmin()]
    traps:
      - {value: 1, why: The unbiased estimator is not the one with the least squared error.}
      - {value: mu**2 / (mu**2 + variance), why: 'Use the variance of the average, not of one value.'}
    explanation: |
      The error is $(1 - c)^2 \mu^2 + c^2 v$, where $v = <<average_var:.0f>>$ is the average's variance. It is least at
      $c = \mu^2 / (\mu^2 + v)$, which is below 1: some bias pays for itself.

  # Training error and test error

  - id: optimism-of-training-error
    type: numeric
    difficulty: hard
    tags: [overfitting]
    draw: |
      n, p, noise_var = rng.choice([20, 25, 40, 50]), rng.integers(3, 11), rng.integers(2, 9)
    prompt: |
      Least squares fits <<p>> weights, intercept included, to <<n>> fixed inputs with a full-rank design. The noise is independent,
      with mean zero and variance <<noise_var>>. By how much does the expected mean squared error on fresh targets at the same inputs exceed the
      expected training error?
    solve: |
      each_way = noise_var * p / n
    answer: 2 * each_way
    tolerance: 0.01
    check: |
      x = np.linspace(-1, 1, n)
      errors = expected_errors(polynomial_smoother(x, p - 1), np.abs(x), noise_var)
      result = errors.test - errors.training
    traps:
      - {value: each_way, why: That is one half of the gap. Training error falls by as much as test error rises.}
      - {value: 2 * noise_var * p, why: That is the gap in the summed error.}
    explanation: |
      Fitting noise lowers the training error by $\sigma^2 p / n = <<each_way:.2f>>$ and raises the test error by the same. Any bias
      is in both, and cancels. This gap is the penalty in Mallows' $C_p$.

  - id: learning-curves-meet-at-noise
    type: true_false
    difficulty: medium
    tags: [learning-curves]
    prompt: |
      A quadratic is fitted by least squares to $<<truth>>$ plus i.i.d. zero-mean noise, at evenly spaced inputs on $[-1, 1]$. As the
      sample grows, the expected training and test errors both approach the noise variance.
    given:
      truth: {text: '4x^2 - x', code: 'lambda x: 4 * x**2 - x'}
    answer: true
    check: |
      sizes, training, test = [5, 10, 20, 40, 80, 160, 320], [], []
      for n in sizes:
          x = np.linspace(-1, 1, n)
          errors = expected_errors(polynomial_smoother(x, 2), truth(x), noise_variance=1)
          training.append(errors.training)
          test.append(errors.test)
      excess = errors.squared_bias
    claim: abs(training[-1] - 1) < 0.05 and abs(test[-1] - 1) < 0.05
    plot: {x: sizes, y: [training, test]}
    explanation: |
      The model contains the truth, so expected training error rises as $\sigma^2 (1 - p/n)$ and test error at the same inputs falls as
      $\sigma^2 (1 + p/n)$. Training error does not head for zero. A single run is bumpier than these expectations.
    twin:
      given:
        truth: {text: '4x^3 - x', code: 'lambda x: 4 * x**3 - x'}
      explanation: |
        The curves meet, but above the noise variance by the squared bias, about <<excess:.1f>>, because a quadratic cannot represent a
        cubic. They meet at the noise variance when the model contains the truth.

  - id: double-descent-peak
    type: true_false
    difficulty: hard
    tags: [overfitting]
    prompt: |
      A noisy target depends linearly and equally on 80 independent standard normal features. Minimum-norm least squares is fitted to 20 examples.
      Its typical test error is higher with the first <<larger>> features than with the first <<smaller>>.
    given: {smaller: 20, larger: 60}
    answer: false
    check: |
      w, features, median_error = np.full(80, 80**-0.5), [5, 10, 15, 20, 25, 40, 60, 80], []
      X = rng.normal(size=(21, 20, 80))  # 21 training sets
      y = (X @ w + rng.normal(0, 0.5, size=(21, 20)))[..., None]
      for p in features:
          fitted = (np.linalg.pinv(X[..., :p]) @ y)[..., 0]
          median_error.append(np.median(np.sum((fitted - w[:p]) ** 2, axis=1) + w[p:] @ w[p:] + 0.25))
      error_with = dict(zip(features, median_error))
      higher = error_with[larger] > error_with[smaller]
    claim: higher
    plot: {x: features, y: [median_error]}
    explanation: |
      Error peaks where features equal examples: there is one exact fit, and a nearly singular design makes its weights huge. Beyond that
      there are many exact fits, and the smallest is tamer, so error falls again. This is double descent.
    twin:
      given: {smaller: 10, larger: 20}
