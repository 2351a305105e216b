course: ml
topic: neural/backprop
title: Backpropagation, activations and losses
setup: |
  from scipy.special import expit, log_softmax, ndtr, softmax
  from mlquiz.lab.differences import numerical_gradient
  from mlquiz.lab.layers import cross_entropy, relu

questions:
  # Layers and activations

  - id: mlp-parameter-count
    type: numeric
    difficulty: easy
    draw: |
      inputs, first = rng.integers(4, 13), rng.choice([10, 20, 30])
      second, classes = rng.integers(5, 11), rng.integers(3, 6)
    prompt: |
      A fully connected network has <<inputs>> inputs, hidden layers of <<first>> and <<second>> units,
      and a softmax over <<classes>> output units. Every hidden and output unit has a bias. How many
      trainable parameters are there?
    solve: |
      weights = inputs * first + first * second + second * classes
      biases = first + second + classes
    answer: weights + biases
    tolerance: 0
    check: |
      from sklearn.neural_network import MLPClassifier

      network = MLPClassifier(hidden_layer_sizes=(first, second), random_state=0)
      network.partial_fit(np.eye(classes, inputs), range(classes), classes=range(classes))
      result = sum(array.size for array in network.coefs_ + network.intercepts_)
    traps:
      - {value: weights, why: That leaves out the biases.}
      - {value: weights + 3, why: 'Each unit has its own bias, not each layer.'}
      - {value: weights + biases + inputs, why: Inputs have no biases.}
    explanation: |
      A layer from $m$ units to $n$ has $mn$ weights and $n$ biases. Here that is <<weights>> weights
      and <<biases>> biases.

  - id: stacked-linear-layers-collapse
    type: true_false
    difficulty: easy
    tags: [activations]
    prompt: |
      A network with two inputs, one hidden layer of <<units>> and a linear output, all with biases,
      can output exactly 0, 1, 1, 0 (XOR) on the inputs $(0, 0)$, $(0, 1)$, $(1, 0)$, $(1, 1)$.
    given:
      units: {text: 50 linear units, code: 'lambda z: z'}
    answer: false
    check: |
      X, y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])
      hidden = units(X @ rng.normal(size=(2, 50)) + rng.normal(size=50))
      features = np.column_stack([hidden, np.ones(4)])
      outputs = features @ np.linalg.lstsq(features, y, rcond=1e-9)[0]
      worst_error = np.abs(outputs - y).max()
    claim: worst_error < 1e-6
    explanation: |
      A composition of affine maps is affine, however wide or deep. Every affine $f$ has
      $f(0, 0) + f(1, 1) = f(0, 1) + f(1, 0)$, which XOR breaks, so the best fit is still off by <<worst_error:.1f>>.
    twin:
      given:
        units: {text: 50 ReLU units, code: relu}
      explanation: |
        Two units are enough: with $s = x_1 + x_2$, XOR is $\max(0, s) - 2 \max(0, s - 1)$. ReLU is
        linear on each side of zero, but the kink is all the nonlinearity that is needed.

  - id: which-activations-are-monotone
    type: choice
    multiple: true
    difficulty: medium
    tags: [activations]
    prompt: |
      Which of these activations have a negative derivative somewhere? $\sigma$ is the logistic
      sigmoid and $\Phi$ the standard normal distribution function.
    options:
      - text: GELU, $x \Phi(x)$
        correct: true
        given: {activation: {code: 'lambda x: x * ndtr(x)'}}
        why: Coming from the left it falls from 0 into a shallow dip, with a slope as low as <<least_slope:.2f>>.
      - text: SiLU, $x \sigma(x)$
        correct: true
        given: {activation: {code: 'lambda x: x * expit(x)'}}
        why: It tends to 0 far to the left and is negative nearer the origin, so it must fall in between.
      - text: Leaky ReLU, $\max(0.1x, x)$
        given: {activation: {code: 'lambda x: np.maximum(0.1 * x, x)'}}
        why: Its values can be negative, but its slope is 0.1 or 1.
      - text: Softplus, $\ln(1 + e^x)$
        given: {activation: {code: 'lambda x: np.logaddexp(0, x)'}}
        why: Its derivative is $\sigma(x)$, which is positive.
      - text: $\tanh x$
        given: {activation: {code: np.tanh}}
        why: Its derivative $1 - \tanh^2 x$ fades towards 0 but stays positive.
    check: |
      x = np.linspace(-6, 6, 1201)
      least_slope = np.gradient(activation(x), x).min()
    claim: least_slope < -1e-6
    explanation: |
      GELU and SiLU look like smoothed ReLUs but are not monotone. Backpropagation needs an activation
      to have a derivative almost everywhere, not to be increasing.

  - id: dead-unit-gets-no-gradient
    type: true_false
    difficulty: easy
    tags: [activations]
    prompt: |
      If a hidden <<unit>> unit has a negative pre-activation on every training example, the gradient
      of the data loss with respect to its incoming weights must be zero.
    given:
      unit: {text: ReLU, code: relu}
    answer: true
    check: |
      X, y = rng.uniform(0.1, 1, size=(20, 3)), rng.uniform(1, 2, size=20)
      incoming = np.array([-1.0, -0.5, -2.0])  # positive inputs, so every pre-activation is negative
      gradient = numerical_gradient(lambda w: np.mean((2 * unit(X @ w) - y) ** 2), incoming)
      size = np.linalg.norm(gradient)
    claim: size < 1e-9
    explanation: |
      Every path from those weights to the loss passes through the activation's slope at a negative
      input. For ReLU that slope is 0, so the unit is dead and its own gradient cannot revive it; a
      leaky ReLU keeps a small slope there for exactly this reason.
    twin:
      given:
        unit: {text: leaky ReLU, code: 'lambda z: np.maximum(0.1 * z, z)'}

  # The backward pass

  - id: backprop-through-relu-by-hand
    type: numeric
    difficulty: medium
    draw: |
      x, w, v = rng.integers(2, 5), rng.integers(1, 4), rng.choice([-3, -2, 2, 3])
      b, y = rng.integers(1, w * x), rng.integers(1, 9)
    prompt: |
      A network computes $h = \max(0, wx - <<b>>)$ and $\hat{y} = vh$, with the loss
      $L = \frac{1}{2}(\hat{y} - y)^2$. What is $\partial L / \partial w$ at $x = <<x>>$, $y = <<y>>$,
      $w = <<w>>$ and $v = <<v>>$?
    solve: |
      h = w * x - b
      residual = v * h - y
    answer: residual * v * x
    tolerance: 0.01
    check: |
      result = float(numerical_gradient(lambda weight: (v * relu(weight * x - b) - y) ** 2 / 2, w))
    traps:
      - {value: residual * h, why: That is the derivative with respect to $v$.}
      - {value: residual * x, why: The error must pass back through the output weight $v$.}
      - {value: -residual * v * x, why: 'That is the direction of the update. The gradient starts from $\hat{y} - y$.'}
    explanation: |
      Forwards, $h = <<h>>$ and $\hat{y} - y = <<residual>>$. Backwards, multiply that residual by $v$, by
      the active ReLU's slope of 1 and by $x$, which gives <<answer:.0f>>.

  - id: derive-dense-layer-backward
    type: open
    difficulty: medium
    prompt: |
      A layer computes $Y = XW + b$, where $X$ is $n \times d$, $W$ is $d \times k$ and $b$ is added to
      every row. Given $G = \partial L / \partial Y$, derive the gradients of the scalar loss $L$ with
      respect to $W$, $b$ and $X$. Which activations must be kept from the forward pass?
    answer: |
      Entry by entry, $Y_{ij} = \sum_m X_{im} W_{mj} + b_j$. The chain rule sums over every output that a
      quantity affects. $W_{mj}$ and $b_j$ affect column $j$ of each row, and $X_{im}$ affects all of row $i$:

      - $\partial L / \partial W_{mj} = \sum_i X_{im} G_{ij}$, so the gradient for $W$ is $X^\top G$.
      - $\partial L / \partial b_j = \sum_i G_{ij}$, the sum of the rows of $G$.
      - $\partial L / \partial X_{im} = \sum_j G_{ij} W_{mj}$, so the gradient for $X$ is $G W^\top$.

      The input $X$ must be kept, for the gradient of $W$; the output $Y$ is not needed.
    points:
      - Applies the chain rule, summing over all affected outputs
      - Obtains $X^\top G$ and $G W^\top$
      - Sums $G$ over the batch for the bias
      - Says that the input $X$ must be kept
    explanation: |
      A value that is reused going forwards, like the bias, collects a sum going backwards. The stored
      inputs are why training needs much more memory than inference.

  - id: reverse-mode-gradient-cost
    type: choice
    difficulty: medium
    tags: [autodiff]
    prompt: |
      A dense network has $P$ parameters, $D$ layers and a scalar loss. Roughly how much arithmetic
      does backpropagation need for the whole gradient on one example?
    options:
      - {text: That of a few forward passes, correct: true}
      - {text: That of about $P$ forward passes, why: 'That is the cost of finite differences or forward mode, which take one parameter at a time.'}
      - {text: That of about $D$ forward passes, why: Each layer reuses the gradient from the layer above instead of starting again.}
      - {text: That of about $\log P$ forward passes, why: The ratio does not grow with the size of the network at all.}
    explanation: |
      Each matrix product going forwards is matched by two of the same size going backwards, one for
      the weights and one for the input. The total is about three forward passes; the price is memory
      for the stored activations.

  - id: bug-relu-backward-masks-gradient
    type: code_bug
    difficulty: medium
    tags: [activations]
    prompt: |
      `gradients` should return the gradients, with respect to `W1` and `W2`, of half the summed squared
      error of a ReLU network without biases. Rows of `X` and `Y` are examples. Is a line wrong?
    code: |
      def gradients(X, Y, W1, W2):
          Z = X @ W1
          H = np.maximum(Z, 0)
          dOut = H @ W2 - Y
          dW2 = H.T @ dOut
          dH = dOut @ W2.T
          dZ = dH * (dH > 0)
          dW1 = X.T @ dZ
          return dW1, dW2
    fix: {replace: (dH > 0), with: (Z > 0)}
    wrong_fixes:
      - {replace: (dH > 0), with: (H >= 0), why: 'A ReLU output is never negative, so this lets everything through.'}
      - {replace: (dH > 0), with: H, why: 'This multiplies by the activation, not by its slope.'}
    check: |
      X, Y = rng.normal(size=(6, 3)), rng.normal(size=(6, 2))
      W1, W2 = rng.normal(size=(3, 4)), rng.normal(size=(4, 2))

      def loss(first, second):
          return ((relu(X @ first) @ second - Y) ** 2).sum() / 2

      dW1, dW2 = gradients(X, Y, W1, W2)
      error = max(
          np.abs(dW1 - numerical_gradient(lambda W: loss(W, W2), W1)).max(),
          np.abs(dW2 - numerical_gradient(lambda W: loss(W1, W), W2)).max(),
      )
    claim: error < 1e-4
    explanation: |
      ReLU's slope depends on its input in the forward pass, not on the sign of the gradient that
      comes back. An active unit must pass negative gradients too, and an inactive one must pass none.
    twin:
      explanation: |
        Nothing is wrong. The mask comes from the forward pre-activations, and half the summed squared
        error needs neither a factor of 2 nor a division by the batch size.

  - id: bug-autodiff-overwrites-gradient
    type: code_bug
    difficulty: hard
    tags: [autodiff]
    prompt: |
      `tape` lists a computation in forward order. An entry `(out, parents)` says that the value named
      `out` was computed from `parents`, a list of (name, local derivative) pairs. `backward` should
      return the derivative of the value named `loss` with respect to every name. Is a line wrong?
    code: |
      from collections import defaultdict

      def backward(tape, loss):
          grad = defaultdict(float)
          grad[loss] = 1.0
          for out, parents in reversed(tape):
              for name, local in parents:
                  grad[name] = local * grad[out]
          return grad
    fix: {replace: 'grad[name] = local * grad[out]', with: 'grad[name] += local * grad[out]'}
    wrong_fixes:
      - {replace: 'grad[name] = local * grad[out]', with: 'grad[name] *= local * grad[out]', why: 'Derivatives multiply along one path, but separate paths add.'}
      - {replace: 'grad[name] = local * grad[out]', with: 'grad[name] += local + grad[out]', why: 'Separate paths add, but along one path derivatives multiply.'}
    check: |
      x, w = 2.0, 3.0
      h = w * x
      r = h + x
      tape = [("h", [("w", x), ("x", w)]), ("r", [("h", 1), ("x", 1)]), ("L", [("r", h), ("h", r)])]
      slope = backward(tape, "L")["x"]

      # A random graph, in which a parent can repeat and the loss is not the last value.
      names, jacobian, tape = "abcdefg", np.zeros((7, 7)), []
      for child in range(2, 7):
          edges = list(zip([child - 1, *rng.integers(child, size=2)], rng.normal(size=3)))
          tape.append((names[child], [(names[parent], local) for parent, local in edges]))
          for parent, local in edges:
              jacobian[child, parent] += local
      # The sum over all paths is I + J + J @ J + ..., the inverse of I - J.
      expected = np.linalg.inv(np.eye(7) - jacobian)[5]
      actual = backward(tape, "f")
      error = np.abs([actual.get(name, 0.0) for name in names] - expected).max()
    claim: error < 1e-9 and abs(slope - 48) < 1e-9
    explanation: |
      A value that is used more than once, as with a skip connection or a shared weight, gets a
      contribution from each use, and they must be added. Assignment keeps only one: for
      $(wx + x) wx$ at $x = 2$, $w = 3$ it gave <<buggy.slope:.0f>> as the derivative by $x$ instead of <<fixed.slope:.0f>>.

  - id: bug-embedding-repeated-ids
    type: code_bug
    difficulty: hard
    tags: [embeddings]
    prompt: |
      The forward pass was `out = table[ids]`, where `ids` is an integer array of the tokens in a text.
      Given `dout`, the gradient with respect to `out`, `embedding_backward` should return the gradient
      with respect to `table`, with row `pad` held at zero. Is a line wrong?
    code: |
      def embedding_backward(table, ids, dout, pad=0):
          dtable = np.zeros_like(table)
          dtable[ids] += dout
          dtable[pad] = 0
          return dtable
    fix: {replace: 'dtable[ids] += dout', with: 'np.add.at(dtable, ids, dout)'}
    wrong_fixes:
      - {replace: 'dtable[ids] += dout', with: 'dtable[ids] = dtable[ids] + dout', why: 'This is the same operation spelt out: the last write to a repeated row wins.'}
      - {replace: 'dtable[ids] += dout', with: 'dtable[ids] += dout.sum(axis=0)', why: Every token seen now receives the gradients of all the others.}
    check: |
      table, ids = rng.normal(size=(7, 3)), rng.permutation([3, 1, 3, 4, 3, 0, 0, 5, 1])
      dout = rng.normal(size=(9, 3))
      gradient = numerical_gradient(lambda T: (T[ids] * dout).sum(), table)
      error = np.max([
          np.abs(embedding_backward(table, ids, dout, pad) - gradient * (np.arange(7) != pad)[:, None])
          for pad in (0, 4)
      ])
    claim: error < 1e-5
    explanation: |
      In numpy, `a[ids] += b` reads the rows once and writes them once, so a repeated index keeps only
      one contribution. Frequent tokens then lose most of their gradient; `np.add.at` accumulates every one.
    twin:
      explanation: |
        Nothing is wrong. `np.add.at` adds a contribution for every occurrence of a token, which
        `dtable[ids] += dout` would not.

  - id: finite-difference-error-order
    type: true_false
    difficulty: medium
    tags: [gradient-check]
    prompt: |
      A gradient check estimates the slope of $f(x) = e^x$ at $x = 1$ by <<formula>>. Reducing $h$ from
      0.01 to 0.001 makes the error about 100 times smaller.
    given:
      formula:
        text: $(f(x + h) - f(x - h)) / (2h)$
        code: 'lambda f, x, h: (f(x + h) - f(x - h)) / (2 * h)'
    answer: true
    check: |
      log10_h = np.linspace(-4, -1, 13)
      log10_error = np.log10(np.abs(formula(np.exp, 1, 10**log10_h) - np.e))
      gain = (formula(np.exp, 1, 0.01) - np.e) / (formula(np.exp, 1, 0.001) - np.e)
    claim: 80 < gain < 120
    settles: true
    plot: {x: log10_h, y: [log10_error]}
    explanation: |
      A one-sided difference has an error proportional to $h$. In a central difference the second-order
      Taylor terms cancel, leaving an error proportional to $h^2$, which is why gradient checks use it.
      Here the error fell by a factor of <<gain:.0f>>.
    twin:
      given:
        formula:
          text: $(f(x + h) - f(x)) / h$
          code: 'lambda f, x, h: (f(x + h) - f(x)) / h'

  # Softmax and losses

  - id: softmax-shift-not-scale
    type: true_false
    difficulty: easy
    tags: [softmax]
    prompt: <<change>> never changes the probabilities that softmax gives.
    given:
      change: {text: Multiplying every logit by the same positive constant, code: np.multiply}
    answer: false
    check: |
      logits = rng.normal(size=(20, 4))
      largest_change = np.abs(softmax(change(logits, 3), axis=1) - softmax(logits, axis=1)).max()
    claim: largest_change < 1e-12
    explanation: |
      Softmax depends only on the differences between logits. A common shift cancels between numerator
      and denominator; a common factor stretches the differences, like a change of temperature, and
      keeps only the ranking.
    twin:
      given:
        change: {text: Increasing every logit by the same positive constant, code: np.add}

  - id: cross-entropy-logit-gradient
    type: numeric
    difficulty: medium
    tags: [softmax, losses]
    draw: |
      a, b, c = rng.permutation(np.arange(2, 10))[:3]
    prompt: |
      A classifier's three logits are $\ln <<a>>$, $\ln <<b>>$ and $\ln <<c>>$, and the first class is the
      true one. What is the derivative of the softmax cross-entropy loss (natural log) with respect
      to the first logit?
    solve: |
      total = a + b + c
      p = a / total
    answer: p - 1
    tolerance: 0.005
    check: |
      result = numerical_gradient(lambda z: cross_entropy([z], [0]), np.log([a, b, c]))[0]
    traps:
      - {value: 1 - p, why: 'Raising the true logit lowers the loss, so the derivative is negative.'}
      - {value: -1 / p, why: 'That is the derivative with respect to the probability, not the logit.'}
      - {value: p * (1 - p), why: 'That is the derivative of the probability, not of the loss.'}
    explanation: |
      The gradient with respect to the logits is the predicted distribution minus the one-hot target.
      The true class has probability <<a>>/<<total>>, so its entry is <<answer:.3f>>.

  - id: bug-cross-entropy-hits-whole-columns
    type: code_bug
    difficulty: medium
    tags: [softmax, losses]
    prompt: |
      `logits` has one row for each example, with entries between -2,000 and 2,000, and `y` holds the
      integer labels. `logit_gradient` should return the gradient of the batch's mean softmax cross-entropy
      with respect to `logits`. Is a line wrong?
    code: |
      def logit_gradient(logits, y):
          n = len(y)
          e = np.exp(logits - logits.max(axis=1, keepdims=True))
          grad = e / e.sum(axis=1, keepdims=True)
          grad[:, y] -= 1
          return grad / n
    fix: {replace: 'grad[:, y] -= 1', with: 'grad[np.arange(n), y] -= 1'}
    wrong_fixes:
      - {replace: 'grad[:, y] -= 1', with: 'grad[:n, y] -= 1', why: 'A slice is not paired with `y`, so whole columns are still selected.'}
      - {replace: 'grad[:, y] -= 1', with: 'grad[np.arange(n), y] *= -1', why: 'The true class needs $p - 1$, not $-p$.'}
    check: |
      # The last class is absent from the batch. Two rows are extreme, and one spans a wide range.
      logits, y = rng.normal(size=(6, 4)), rng.permutation([0, 2, 1, 2, 0, 2])
      logits[:3] += [[1000] * 4, [-1000] * 4, [900, -900, 900, 0]]
      expected = numerical_gradient(lambda z: cross_entropy(z, y), logits, step=1e-4)
      error = np.abs(logit_gradient(logits, y) - expected).max()
    claim: error < 1e-6
    explanation: |
      `grad[:, y]` selects whole columns, so each example is treated as belonging to every class in the
      batch. Two index arrays pick one entry from each row. A test with a single example would not show it.
    twin:
      explanation: |
        Nothing is wrong. Each row becomes its probabilities minus its one-hot label, and the mean
        brings the division by `n`.

  - id: bug-log-softmax-global-max
    type: code_bug
    difficulty: hard
    tags: [softmax, numerics]
    prompt: |
      `log_probabilities` should return the log-softmax of each row of the 2-D array `logits`, and
      stay finite for any entries between -10,000 and 10,000. Is a line wrong?
    code: |
      def log_probabilities(logits):
          logits = np.asarray(logits, dtype=float)
          shifted = logits - logits.max()
          total = np.exp(shifted).sum(axis=1, keepdims=True)
          return shifted - np.log(total)
    fix: {replace: logits.max(), with: 'logits.max(axis=1, keepdims=True)'}
    other_fixes:
      - {replace: np.log(total), with: 'np.logaddexp.reduce(shifted, axis=1, keepdims=True)'}
    wrong_fixes:
      - {replace: logits.max(), with: 'logits.mean(axis=1, keepdims=True)', why: A logit far above its row's mean still overflows.}
      - {replace: logits.max(), with: 'logits.max(axis=0, keepdims=True)', why: 'Each class is shifted by a different amount, which changes the probabilities.'}
    check: |
      extreme_rows = [[1e4, 9999, -1e4], [-1e4, 0, 1e4], [-1e4, -5000, -9999]]
      logits = np.vstack([rng.normal(size=(2, 3)), extreme_rows])
      expected = log_softmax(logits, axis=1)
      with np.errstate(all="ignore"):
          wrong_entries = (~np.isclose(log_probabilities(logits), expected, rtol=0, atol=1e-6)).sum()
    claim: wrong_entries == 0
    explanation: |
      The batch's maximum prevents overflow, but a row far below it underflows to all zeros, and the log
      of their sum is infinite. Subtracting each row's own maximum puts a term equal to 1 in every sum.

  - id: saturated-sigmoid-and-loss-choice
    type: true_false
    difficulty: medium
    tags: [losses]
    prompt: |
      A sigmoid output $p = \sigma(z)$ is confidently wrong, with $z = -10$ and target 1. Under
      <<loss>>, the gradient with respect to $z$ is close to zero.
    given:
      loss: {text: the cross-entropy loss, code: 'lambda p: -np.log(p)'}
    answer: false
    check: |
      logit = np.linspace(-10, 6, 33)
      gradient_size = [abs(float(numerical_gradient(lambda z: loss(expit(z)), z))) for z in logit]
      at_minus_ten = gradient_size[0]
    claim: at_minus_ten < 0.01
    settles: true
    plot: {x: logit, y: [gradient_size]}
    explanation: |
      The log undoes the sigmoid's saturation: its $1/p$ cancels the factor $p$ in the sigmoid's slope,
      leaving $p - 1$, of size <<at_minus_ten:.2f>> here. It is squared error that stalls on confident mistakes.
    twin:
      given:
        loss: {text: the squared-error loss, code: 'lambda p: (p - 1) ** 2'}
      explanation: |
        The gradient is $2(p - 1) p (1 - p)$, and the sigmoid's tiny slope leaves a size of only
        <<at_minus_ten:.5f>>, although the error is almost as large as it can be. Cross-entropy cancels
        that slope and gives $p - 1$.

  - id: label-smoothing-finite-logits
    type: true_false
    difficulty: medium
    tags: [softmax, losses]
    prompt: |
      With the target distribution <<target>> and logits $(z, 0, 0)$, increasing $z$ always lowers the
      softmax cross-entropy.
    given: {target: [1, 0, 0]}
    answer: true
    check: |
      z = np.linspace(-2, 10, 49)
      loss = [-log_softmax([value, 0, 0]) @ target for value in z]
      rises = (np.diff(loss) > 0).sum()
    claim: rises == 0
    plot: {x: z, y: [loss]}
    explanation: |
      The derivative is $p_1 - 1$, which is negative at every finite $z$. Hard targets therefore push
      logits apart without end, and label smoothing is one way to stop that.
    twin:
      given: {target: [0.9, 0.05, 0.05]}
      explanation: |
        The derivative is $p_1 - 0.9$, so the loss is smallest at $z = \ln 18$ and rises beyond it.
        That is how label smoothing discourages overconfidence.
