course: ml
topic: trees
title: Decision trees
setup: |
  from itertools import product

  from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

  def stump_decrease(stump, x, y):
      """Fit one split on x; return the root's impurity minus its children's weighted mean."""
      tree = stump.set_params(max_depth=1).fit(np.c_[x], y).tree_
      return tree.impurity[0] - np.average(tree.impurity[1:], weights=tree.n_node_samples[1:])

questions:
  # Choosing a split

  - id: gini-decrease-of-split
    type: numeric
    difficulty: easy
    tags: [impurity]
    draw: |
      left_size = int(rng.choice([4, 5]))
      right_size = int(rng.choice([10, 15, 16]))
      left_yes = int(rng.integers(left_size - 1, left_size + 1))
      right_yes = int(rng.integers(1, 5))
      left_no, right_no = left_size - left_yes, right_size - right_yes
    prompt: |
      A split makes two children, whose class counts are (<<left_yes>>, <<left_no>>) and
      (<<right_yes>>, <<right_no>>). With Gini impurity $1 - \sum_k p_k^2$, by how much does the split lower
      the node's impurity, as CART measures it?
    solve: |
      size = left_size + right_size
      shares = [(left_yes + right_yes) / size, left_yes / left_size, right_yes / right_size]
      parent, left, right = (2 * p * (1 - p) for p in shares)
      children = (left_size * left + right_size * right) / size
    answer: parent - children
    tolerance: 0.006
    check: |
      counts = [left_yes, left_no, right_yes, right_no]
      side, label = np.repeat([0, 0, 1, 1], counts), np.repeat([1, 0, 1, 0], counts)
      result = stump_decrease(DecisionTreeClassifier(), side, label)
    traps:
      - {value: parent - (left + right) / 2, why: Weight each child by its share of the examples.}
      - {value: children, why: That is the impurity left after the split.}
    explanation: |
      The parent has impurity <<parent:.3f>>, and the children <<left:.3f>> and <<right:.3f>>. Weighted by
      size they average <<children:.3f>>, and the decrease is the difference.

  - id: information-gain-of-split
    type: numeric
    difficulty: medium
    tags: [impurity]
    draw: |
      each = int(rng.choice([4, 5, 6, 8, 10]))
      peeled = int(rng.integers(2, each))
    prompt: |
      A node holds <<each>> examples of each of two classes. A split sends <<peeled>> examples, all of one
      class, to the left and the rest to the right. What is its information gain, in bits?
    solve: |
      right_size = 2 * each - peeled
      p = each / right_size
      right_entropy = -p * np.log2(p) - (1 - p) * np.log2(1 - p)
      right_share = right_size / (2 * each)
    answer: 1 - right_share * right_entropy
    tolerance: 0.01
    check: |
      from sklearn.metrics import mutual_info_score

      rows = np.arange(2 * each)
      result = mutual_info_score(rows < peeled, rows < each) / np.log(2)
    traps:
      - {value: 1 - right_entropy / 2, why: 'The children differ in size, so they do not count equally.'}
      - {value: 1 - right_entropy, why: Weight the right child's entropy by its share of the examples.}
    explanation: |
      The parent has 1 bit and the pure child none. The right child has <<right_entropy:.3f>> bits and
      <<right_share:.1%>> of the examples, so the gain is <<answer:.3f>>: the mutual information between
      the side and the label.

  - id: regression-stump-best-error
    type: numeric
    difficulty: medium
    tags: [regression-trees]
    draw: |
      low, high = rng.integers(0, 6, size=3), rng.integers(8, 15, size=3)
      targets = np.r_[low, high][rng.integers(2) :][:5].tolist()
      del low, high
    prompt: |
      The inputs 1, 2, 3, 4, 5 have targets <<targets>>. A regression tree makes the one split that
      minimises squared error. What is the sum of its squared training residuals?
    solve: |
      def spread(values):
          return sum((v - sum(values) / len(values)) ** 2 for v in values)

      cut = min(range(1, 5), key=lambda i: spread(targets[:i]) + spread(targets[i:]))
      left, right = spread(targets[:cut]), spread(targets[cut:])
      unsplit = spread(targets)
    answer: left + right
    tolerance: 0.05
    check: |
      x = np.arange(1, 6)[:, None]
      result = ((DecisionTreeRegressor(max_depth=1).fit(x, targets).predict(x) - targets) ** 2).sum()
    traps:
      - {value: (left + right) / 5, why: 'That is the mean of the squared residuals, not their sum.'}
      - {value: unsplit - left - right, why: That is how much the split removes.}
    explanation: |
      No split beats the one after input <<cut>>, and each leaf predicts its own mean. The squared
      deviations from those means sum to <<left:.2f>> on the left and <<right:.2f>> on the right.

  - id: categorical-split-count
    type: numeric
    difficulty: medium
    draw: |
      levels = int(rng.integers(4, 11))
    prompt: |
      An unordered categorical feature has <<levels>> levels. In how many ways can a binary split divide
      them into two non-empty groups, if swapping left and right gives the same split?
    solve: |
      assignments = 2**levels
    answer: (assignments - 2) // 2
    tolerance: 0
    check: |
      splits = set()
      for sides in product("LR", repeat=levels):
          groups = [frozenset(i for i in range(levels) if sides[i] == side) for side in "LR"]
          if all(groups):
              splits.add(frozenset(groups))
      result = len(splits)
    traps:
      - {value: assignments - 2, why: 'That counts each split twice, once from each side.'}
      - {value: levels - 1, why: That is the count for an ordered feature.}
    explanation: |
      There are <<assignments>> ways to send each level left or right. Remove the two with an empty side
      and halve for symmetry. So many candidates let a feature with many levels fit noise.

  - id: bug-children-impurity-unweighted
    type: code_bug
    difficulty: easy
    tags: [impurity]
    prompt: |
      `x` is one feature and `y` holds labels 0 or 1. Values up to `threshold` go left, and neither side is
      empty. `split_cost` should return the quantity that CART minimises, with Gini impurity, scaled so that
      two sides of equal impurity cost that impurity. Is a line wrong?
    setup: |
      x = rng.uniform(size=rng.integers(55, 75))
      y = (x + 0.3 * rng.normal(size=len(x)) > 0.6).astype(int)
    code: |
      def gini(labels):
          p = labels.mean()
          return 2 * p * (1 - p)

      def split_cost(x, y, threshold):
          sides = [y[x <= threshold], y[x > threshold]]
          costs = [gini(side) / len(sides) for side in sides]
          return sum(costs)
    fix: {replace: gini(side) / len(sides), with: gini(side) * len(side) / len(y)}
    wrong_fixes:
      - replace: gini(side) / len(sides)
        with: gini(side) * len(y) / len(side)
        why: That gives the smaller child the larger weight.
      - replace: sum(costs)
        with: min(costs)
        why: One pure child, however tiny, would then make a split look perfect.
    check: |
      thresholds = np.sort(x)[[0, 10, 30, 50]]
      expected = [y.var() * 2 - stump_decrease(DecisionTreeClassifier(), x > t, y) for t in thresholds]
      error = np.abs(np.subtract([split_cost(x, y, t) for t in thresholds], expected)).max()
    claim: error < 1e-9
    explanation: |
      The children must be weighted by their sizes. With a plain average, peeling off one example makes
      a pure child that about halves the cost, so the tree grows by useless slivers.
    twin:
      explanation: |
        Nothing is wrong. For two classes $2p(1 - p)$ is the Gini impurity, and each child is weighted by
        its share of the examples.

  - id: bug-entropy-of-absent-class
    type: code_bug
    difficulty: medium
    tags: [impurity]
    prompt: |
      `counts` is an array with the number of examples of each class that reach a node. `node_entropy`
      should return the entropy in bits of any non-empty node of a tree. Is a line wrong?
    code: |
      def node_entropy(counts):
          bits = 0.0
          for p in counts / counts.sum():
              if p >= 0:
                  bits -= p * np.log2(p)
          return bits
    fix: {replace: p >= 0, with: p > 0}
    other_fixes:
      - {replace: counts / counts.sum(), with: 'counts[counts > 0] / counts.sum()'}
      - {replace: np.log2(p), with: np.log2(p if p > 0 else 1)}
    wrong_fixes:
      - replace: counts / counts.sum()
        with: (counts + 1) / (counts + 1).sum()
        why: That avoids the zero, but a pure node no longer has zero entropy.
      - {replace: p >= 0, with: p < 1, why: 'It is the share of zero that has no logarithm, not the share of one.'}
    check: |
      from scipy.stats import entropy

      nodes = [[1, 1, 2], [2, 0, 1], [0, 2, 0], [1, 40000], [0, *rng.integers(1, 30, size=5), 0]]
      wrong_nodes = sum(
          not abs(node_entropy(np.array(counts)) - entropy(counts, base=2)) < 1e-6 for counts in nodes
      )
    claim: wrong_nodes == 0
    explanation: |
      By convention $0 \log 0 = 0$, but in floating point it is zero times minus infinity, which is NaN.
      Any node that lacks a class gets NaN, and those are just the nodes that good splits make.

  - id: split-can-make-one-child-worse
    type: true_false
    difficulty: medium
    tags: [impurity]
    prompt: After a binary split, <<quantity>> can be strictly higher than the parent's Gini impurity.
    given:
      quantity:
        text: the Gini impurity of one child
        code: 'lambda impurities, sizes: max(impurities)'
    answer: true
    check: |
      def gini(yes, no):
          return 2 * yes * no / (yes + no) ** 2

      # Try every split with up to four examples of each class on each side.
      children = [counts for counts in product(range(5), repeat=2) if sum(counts)]
      largest_rise = max(
          quantity([gini(a, b), gini(c, d)], [a + b, c + d]) - gini(a + c, b + d)
          for (a, b), (c, d) in product(children, repeat=2)
      )
    claim: largest_rise > 1e-9
    explanation: |
      Gini impurity is concave, so the children's size-weighted mean never exceeds the parent's. That
      says nothing about each child: split a nearly pure node, and one side may be half and half.
    twin:
      given:
        quantity:
          text: the size-weighted mean Gini impurity of the children
          code: 'lambda impurities, sizes: np.dot(impurities, sizes) / sum(sizes)'

  - id: error-rate-misses-useful-split
    type: true_false
    difficulty: hard
    tags: [impurity]
    prompt: |
      A node with class counts (8, 2) is split into children with counts (5, 0) and (3, 2). Measured by
      <<impurity>>, with children weighted by size, the split is a strict improvement.
    given:
      impurity: {text: misclassification rate, code: 'lambda p: 1 - p.max()'}
    answer: false
    check: |
      children = np.array([[5, 0], [3, 2]])
      before = impurity(children.sum(axis=0) / 10)
      after = sum(child.sum() / 10 * impurity(child / child.sum()) for child in children)
    claim: after < before - 1e-9
    settles: true
    explanation: |
      Both children keep the parent's majority class, so the error stays at <<after:.2f>> although one
      child is pure. Strictly concave measures such as Gini and entropy do reward this split, which is
      why trees are grown with them.
    twin:
      given:
        impurity: {text: Gini impurity, code: 'lambda p: 1 - p @ p'}
      explanation: |
        Gini impurity is strictly concave, so it falls whenever the children's proportions differ: here
        from <<before:.2f>> to <<after:.2f>>. The predicted class is the same on both sides, so the
        misclassification rate would see no gain.

  - id: prove-split-never-raises-impurity
    type: open
    difficulty: hard
    tags: [impurity]
    prompt: |
      An impurity $I$ is a strictly concave function of a node's class proportions. Prove that a split
      into two non-empty children never raises the size-weighted impurity, and say when the gain is
      zero. What does that imply about stopping when the training gain is zero?
    answer: |
      Let the children hold shares $w$ and $1 - w$ of the examples, with proportions $p_L$ and $p_R$.
      Counting each class gives the parent's proportions as $p = w p_L + (1 - w) p_R$. By concavity
      $$I(p) \ge w I(p_L) + (1 - w) I(p_R),$$
      with equality exactly when $p_L = p_R$. Chance differences therefore give almost any split a
      positive gain, so the rule hardly ever stops a tree from fitting noise. It can also stop too
      early, as at the root of a balanced XOR problem.
    points:
      - Writes the parent's proportions as the weighted mean of the children's
      - Applies concavity (Jensen's inequality)
      - States that the gain is zero exactly when the children have equal proportions
      - Concludes that a positive training gain is no evidence of a useful split
    explanation: |
      The inequality is about the weighted mean on the training data. One child may be less pure than
      its parent, and test error may well rise.

  - id: greedy-tree-is-not-optimal
    type: true_false
    difficulty: medium
    prompt: |
      Among all trees of depth at most <<depth>> with single-feature threshold splits, CART's greedy tree
      always has the lowest training squared error.
    given: {depth: 1}
    answer: true
    check: |
      def lowest_error(X, y, depth):
          errors = [((y - y.mean()) ** 2).sum()]
          for left in (X == 0).T if depth else []:
              if 0 < left.sum() < len(y):
                  errors.append(sum(lowest_error(X[side], y[side], depth - 1) for side in (left, ~left)))
          return min(errors)

      # The target is the XOR of two bits, and a third bit is a noisy hint of it.
      X = rng.integers(2, size=(300, 3))
      y = X[:, 0] ^ X[:, 1]
      X[:, 2] = y ^ (rng.uniform(size=300) < 0.2)
      greedy = ((DecisionTreeRegressor(max_depth=depth).fit(X, y).predict(X) - y) ** 2).sum()
      excess = round(abs(greedy - lowest_error(X, y, depth)), 6)
    claim: excess == 0
    explanation: |
      CART tries every feature and threshold at a node, so for a single split its search is exhaustive.
      It is from depth 2 that the best first split may be one that looks poor on its own.
    twin:
      given: {depth: 2}
      explanation: |
        Each split is the best for that step alone. In the experiment the root takes a noisy hint, and
        so misses two features whose XOR fits the target exactly at depth 2.

  # What a tree can represent

  - id: tree-cannot-extrapolate
    type: true_false
    difficulty: easy
    tags: [regression-trees]
    prompt: |
      A fully grown regression tree with constant leaves is fitted to $y = 2x$ at 101 evenly spaced points
      from 0 to 10. At $x = <<query>>$ it predicts within 1 of the true value.
    given: {query: 14}
    answer: false
    check: |
      inputs = np.linspace(0, 10, 101)
      tree = DecisionTreeRegressor().fit(inputs[:, None], 2 * inputs)
      at_query = tree.predict([[query]])[0]
      x = np.linspace(0, 15, 31)
      predicted, truth = tree.predict(x[:, None]), 2 * x
    claim: abs(at_query - 2 * query) < 1
    settles: true
    plot: {x: x, y: [predicted, truth]}
    explanation: |
      A leaf predicts the mean of its training targets. Inside the training range small steps follow the
      line closely, but beyond it the tree stays flat, however clear the trend. Here it predicts
      <<at_query:.1f>>.
    twin:
      given: {query: 7.23}

  - id: which-transforms-keep-a-tree
    type: choice
    multiple: true
    difficulty: medium
    prompt: |
      A depth-limited CART tree is refitted after its positive-valued features are transformed. Ignoring
      ties between splits, which transformations are certain to leave its predictions on the training
      rows unchanged?
    options:
      - text: Taking the logarithm of every feature
        correct: true
        given: {transform: {code: np.log}}
        why: It keeps the order of each feature's values.
      - text: Replacing each feature by its reciprocal
        correct: true
        given: {transform: {code: 'lambda X: 1 / X'}}
        why: It reverses each order, which only swaps left and right.
      - text: Rotating the features by 45 degrees
        given: {transform: {code: 'lambda X: X @ np.array([[1, 1], [-1, 1]]) / 2**0.5'}}
        why: Splits are parallel to the axes, so a rotation changes which are available.
      - text: Scaling each row to unit length
        given: {transform: {code: 'lambda X: X / np.linalg.norm(X, axis=1, keepdims=True)'}}
        why: Each row gets its own factor, which reorders the values in a column.
    check: |
      X = 1 + np.column_stack([rng.permutation(200), rng.permutation(200)]) / 50
      y = X[:, 0] + X[:, 1] + 0.1 * rng.normal(size=200)
      before, after = (DecisionTreeRegressor(max_depth=2).fit(Z, y).predict(Z) for Z in (X, transform(X)))
      changed = 1 - np.isclose(before, after).mean()
    claim: changed == 0
    explanation: |
      A threshold split depends only on the order of one feature's values, so any strictly monotone map of
      single features offers the same partitions. Anything that mixes features does not.

  - id: full-tree-and-conflicting-rows
    type: true_false
    difficulty: easy
    prompt: |
      A classification tree may keep splitting for as long as any threshold divides a node. If <<data>>,
      it can always reach zero training error, even on random labels.
    given:
      data: {text: no two rows have the same features, code: 'rng.permutation(60)[:, None]'}
    answer: true
    check: |
      y = rng.integers(2, size=60)
      training_error = 1 - DecisionTreeClassifier().fit(data, y).score(data, y)
    claim: training_error == 0
    explanation: |
      Distinct rows can always be parted by some threshold, so the tree can give each its own leaf. A
      perfect training score therefore says nothing about whether there is a pattern.
    twin:
      given:
        data: {text: some rows have the same features, code: '(np.arange(60) % 10)[:, None]'}
      explanation: |
        Identical rows reach the same leaf, so if their labels differ some must be wrong, at any depth.
        Here the training error is <<training_error:.0%>>.

  - id: parity-needs-a-full-tree
    type: numeric
    difficulty: hard
    draw: |
      relevant = int(rng.integers(3, 8))
      spare = int(rng.integers(1, 3))
      bits = relevant + spare
    prompt: |
      An input has <<bits>> bits, and its label is the parity of the first <<relevant>>. Each node of a
      decision tree tests one bit. What is the smallest number of leaves in a tree that is right on every
      input?
    solve: |
      leaves = 2**relevant
    answer: leaves
    tolerance: 0
    check: |
      from functools import cache

      @cache
      def fewest_leaves(labels, free):
          """Search all trees for a truth table over `free` bits, stored as bytes."""
          if len(set(labels)) == 1:
              return 1
          table = np.frombuffer(labels, dtype=np.uint8).reshape([2] * free)
          return min(
              sum(fewest_leaves(table.take(value, axis=bit).tobytes(), free - 1) for value in (0, 1))
              for bit in range(free)
          )

      result = fewest_leaves(bytes(sum(x[:relevant]) % 2 for x in product([0, 1], repeat=bits)), bits)
    traps:
      - {value: 2**bits, why: The bits outside the parity need never be tested.}
      - {value: relevant + 1, why: 'That would do for an AND, where one test can settle the label.'}
      - {value: leaves - 1, why: That is the number of tests.}
    explanation: |
      While any relevant bit is untested, flipping it flips the label, so every path must test all
      <<relevant>> of them. A rule that is short to state can need an exponentially large tree.

  - id: absolute-error-leaf-value
    type: choice
    difficulty: easy
    tags: [regression-trees]
    prompt: |
      A leaf of a regression tree holds the targets <<targets>>. Which prediction minimises the leaf's
      total absolute error?
    given: {targets: [1, 1, 4, 9, 35]}
    options:
      - {text: '4', correct: true, given: {prediction: 4}, why: The median has as many targets above it as below.}
      - {text: '10', given: {prediction: 10}, why: The mean minimises squared error.}
      - {text: '1', given: {prediction: 1}, why: The mode minimises the number of misses.}
      - {text: '18', given: {prediction: 18}, why: The midrange minimises the largest error.}
    check: |
      # The total error is piecewise linear, so its minimum is at one of the targets.
      lowest = min(sum(abs(t - candidate) for t in targets) for candidate in targets)
      error = sum(abs(t - prediction) for t in targets)
    claim: error == lowest
    settles: true
    explanation: |
      Moving the prediction towards the side with more targets lowers the absolute error, until the sides
      balance. The loss decides a leaf's value as well as the splits.

  - id: bug-tree-walk-stops-at-feature-zero
    type: code_bug
    difficulty: hard
    prompt: |
      `tree` is the `tree_` of a fitted scikit-learn classifier. At a leaf, `tree.feature` is negative;
      elsewhere it is the column tested, and values up to the threshold go left. `predict_one` should
      return the predicted class index for the row `x`. Is a line wrong?
    setup: |
      # Even training values give integer thresholds, which integer test values can equal exactly.
      X = 2.0 * rng.integers(-6, 7, size=(200, 3))
      y = np.digitize(X @ [2, 1, 1], [-8, 8])
      model = DecisionTreeClassifier(max_depth=6, random_state=0).fit(X, y)
      tree = model.tree_
    code: |
      def predict_one(x):
          node = 0
          while tree.feature[node] > 0:
              if x[tree.feature[node]] <= tree.threshold[node]:
                  node = tree.children_left[node]
              else:
                  node = tree.children_right[node]
          return tree.value[node].argmax()
    fix: {replace: '[node] > 0', with: '[node] >= 0'}
    wrong_fixes:
      - {replace: '<= tree.threshold', with: '< tree.threshold', why: That affects only values exactly on a threshold.}
      - {replace: 'tree.value[node].argmax()', with: 'tree.value[node].argmin()', why: That is the rarest class at the node.}
    check: |
      rows = rng.integers(-12, 13, size=(300, 3)).astype(float)
      agreement = np.mean([predict_one(row) for row in rows] == model.predict(rows))
    claim: agreement == 1
    explanation: |
      Column 0 is a real feature, but the loop takes any node that tests it for a leaf and returns that
      node's majority. Nothing is raised, and only <<buggy.agreement:.0%>> of the predictions match the tree's.
    twin:
      explanation: |
        Nothing is wrong. The walk continues at every node that tests a column, column 0 included, and
        returns the leaf's majority class.

  # Overfitting and pruning

  - id: tree-depth-and-error
    type: true_false
    difficulty: easy
    tags: [pruning]
    prompt: |
      With noisy targets and no ties between splits, raising a CART regression tree's depth limit never
      raises its <<which>> squared error.
    given: {which: test}
    answer: false
    check: |
      x = rng.uniform(size=(1200, 1))
      y = np.sin(12 * x[:, 0]) + 0.6 * rng.normal(size=1200)
      depth = [1, 2, 3, 5, 8, 12, 20]
      squared = [(DecisionTreeRegressor(max_depth=d).fit(x[:200], y[:200]).predict(x) - y) ** 2 for d in depth]
      training, test = [e[:200].mean() for e in squared], [e[200:].mean() for e in squared]
      largest_rise = np.diff({"training": training, "test": test}[which]).max()
    claim: largest_rise < 1e-9
    plot: {x: depth, y: [training, test]}
    explanation: |
      A deeper tree refines the shallower one's leaves, so its training error can only stay or fall. Once
      leaves hold a few points each they fit the noise, and test error climbs.
    twin:
      given: {which: training}

  - id: cost-complexity-critical-alpha
    type: numeric
    difficulty: hard
    tags: [pruning]
    draw: |
      leaves = int(rng.integers(3, 7))
      leaf_errors = rng.integers(0, 5, size=leaves).tolist()
      collapsed = sum(leaf_errors) + int(rng.integers(4, 16))
    prompt: |
      Cost-complexity pruning minimises the number of training errors plus $\alpha$ times the number of
      leaves. A branch has <<leaves>> leaves, which make <<leaf_errors>> errors. Collapsed to one leaf, it
      would make <<collapsed>>. At what $\alpha$ do the whole branch and the single leaf cost the same?
    solve: |
      extra_errors = collapsed - sum(leaf_errors)
      saved = leaves - 1
    answer: extra_errors / saved
    tolerance: 0.02
    check: |
      def cost(errors, alpha):
          return sum(error + alpha for error in errors)

      alphas = np.arange(0, 10, 0.001)
      result = alphas[cost([collapsed], alphas) <= cost(leaf_errors, alphas)].min()
    traps:
      - {value: extra_errors / leaves, why: 'The collapsed branch is still a leaf, so one fewer is saved.'}
      - {value: collapsed / saved, why: Only the extra errors count.}
    explanation: |
      Collapsing adds <<extra_errors>> errors and saves <<saved>> leaves, so it breaks even at their ratio.
      Weakest-link pruning repeatedly collapses the branch for which this ratio is smallest.

  - id: which-settings-shrink-a-tree
    type: choice
    multiple: true
    difficulty: easy
    tags: [pruning]
    prompt: |
      A scikit-learn decision tree with default settings overfits 300 noisy examples. Which changes give
      it far fewer leaves?
    options:
      - text: Raising `min_samples_leaf` to 30
        correct: true
        given: {setting: {min_samples_leaf: 30}}
        why: No leaf can then be built round a few noisy points.
      - text: Raising `ccp_alpha` to 0.02
        correct: true
        given: {setting: {ccp_alpha: 0.02}}
        why: Each leaf must then earn its place, and weak branches are pruned.
      - text: Setting `max_depth` to 3
        correct: true
        given: {setting: {max_depth: 3}}
        why: Three levels of binary splits allow at most eight leaves.
      - text: Setting `criterion` to `"entropy"`
        given: {setting: {criterion: entropy}}
        why: It changes some splits, and the tree still grows until its leaves are pure.
      - text: Setting `max_features` to 1
        given: {setting: {max_features: 1}}
        why: The splits get worse, so purity tends to take more of them.
    check: |
      X = rng.normal(size=(300, 4))
      y = X[:, 0] + rng.normal(size=300) > 0
      default = DecisionTreeClassifier(random_state=0).fit(X, y).get_n_leaves()
      changed = DecisionTreeClassifier(random_state=0, **setting).fit(X, y).get_n_leaves()
    claim: changed < default / 2
    explanation: |
      A single tree is made smaller by stopping it or by pruning it. Changing how splits are chosen does
      neither, and feature subsampling pays off only when many trees are averaged.

  - id: why-grow-then-prune
    type: choice
    difficulty: medium
    tags: [pruning]
    prompt: |
      Why does CART grow a large tree and prune it back, rather than stop at the first split whose gain
      is small?
    options:
      - text: A weak split can open the way to strong ones
        correct: true
        why: With an XOR-like interaction, the first split gains almost nothing and the next gains a lot.
      - text: Pruning needs less computation than stopping early
        why: It needs more, since the large tree is built first.
      - text: Pruning finds the best of all trees of each size
        why: It searches only among subtrees of the greedy tree.
      - text: Cutting branches lowers the training error further
        why: Removing splits can only keep or raise it.
    explanation: |
      Stopping judges a split by its own gain, while pruning judges it together with everything beneath it.

  - id: bug-pruning-ranks-size-first
    type: code_bug
    difficulty: medium
    tags: [pruning]
    prompt: |
      `X` and `y` are noisy training data, and `candidates` should hold a tree for each `ccp_alpha` of 0,
      0.01, 0.04 and 0.5. Given validation data, `choose` should return the candidate with the lowest error
      on it, and the smallest such tree if several tie. Is a line wrong?
    setup: |
      data = rng.normal(size=(400, 2))
      labels = (data[:, 0] > 0) ^ (rng.uniform(size=400) < 0.2)
      X, y, X_val, y_val = data[:150], labels[:150], data[150:], labels[150:]
    code: |
      candidates = [
          DecisionTreeClassifier(ccp_alpha=alpha, random_state=0).fit(X, y)
          for alpha in [0, 0.01, 0.04, 0.5]
      ]

      def choose(X_val, y_val):
          def rank(tree):
              error = 1 - tree.score(X_val, y_val)
              return tree.get_n_leaves(), error

          return min(candidates, key=rank)
    fix: {replace: 'tree.get_n_leaves(), error', with: 'error, tree.get_n_leaves()'}
    other_fixes:
      - {replace: key=rank, with: 'key=lambda tree: rank(tree)[::-1]'}
    wrong_fixes:
      - replace: 'tree.get_n_leaves(), error'
        with: error + tree.get_n_leaves()
        why: One leaf then outweighs any difference in error rate.
      - replace: min(candidates
        with: max(candidates
        why: That picks the largest tree, which fits the noise.
    equivalent:
      - {replace: 1 - tree.score, with: 2 - tree.score, why: Adding 1 to every error keeps their order.}
    check: |
      votes = np.array([tree.predict(X_val) for tree in candidates])
      leaf_counts = np.array([tree.get_n_leaves() for tree in candidates])

      def is_beaten(rows, labels):
          best = choose(X_val[rows], labels[rows])
          gains = (votes == labels)[:, rows].sum(axis=1) - (best.predict(X_val) == labels)[rows].sum()
          is_smaller = leaf_counts < best.get_n_leaves()
          return gains.max() != 0 or (is_smaller & (gains == 0)).any()

      # The candidates tie on the rows where they all agree. One more row lets the largest win narrowly.
      largest_votes = votes[leaf_counts.argmax()]
      disagreement_counts = (votes != largest_votes).sum(axis=0)
      tied_rows = np.flatnonzero(disagreement_counts == 0)
      beaten = (
          is_beaten(np.arange(len(y_val)), y_val)
          or is_beaten(tied_rows, y_val)
          or is_beaten(np.append(tied_rows, disagreement_counts.argmax()), largest_votes)
      )
      alphas = sorted(tree.ccp_alpha for tree in candidates)
      accuracy = choose(X_val, y_val).score(X_val, y_val)
    claim: not beaten and alphas == [0, 0.01, 0.04, 0.5]
    explanation: |
      Tuples compare by their first entry, so size decides and error only breaks ties. The tree pruned to
      its root wins, with validation accuracy <<buggy.accuracy:.0%>> against <<fixed.accuracy:.0%>>.

  - id: impurity-importance-favours-many-values
    type: true_false
    difficulty: hard
    tags: [importance]
    prompt: |
      A fully grown tree is fitted to labels that are independent of its two features, one continuous and
      one binary. The <<favoured>> feature tends to get most of the impurity-based importance.
    given: {favoured: continuous}
    answer: true
    check: |
      X = np.column_stack([rng.normal(size=400), rng.integers(2, size=400)])
      tree = DecisionTreeClassifier(random_state=0).fit(X, rng.integers(2, size=400))
      importance = dict(zip(["continuous", "binary"], tree.feature_importances_))[favoured]
    claim: importance > 0.5
    explanation: |
      Impurity importance adds up gains on the training data. A continuous feature offers many thresholds
      with which to fit noise, while a binary one can be used once on a path. The <<favoured>> feature got
      <<importance:.0%>> here, though both are useless; permutation importance on held-out data avoids
      this bias.
    twin:
      given: {favoured: binary}
