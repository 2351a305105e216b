course: ml
topic: neural/training
title: Initialisation, normalisation and dropout
setup: |
  from itertools import product
  from mlquiz.lab.differences import numerical_gradient
  from mlquiz.lab.layers import batch_norm, cross_entropy, layer_norm, relu, rms_norm

questions:
  # Initialisation

  - id: constant-init-keeps-units-identical
    type: true_false
    difficulty: easy
    tags: [initialisation]
    prompt: |
      A network has one hidden layer of tanh units and one output, and is trained by mini-batch SGD
      without dropout. If <<start>>, the hidden units can still learn different features.
    given:
      start:
        text: all its weights start at 0.5 and all its biases at zero
        code: 'lambda shape, rng: np.full(shape, 0.5)'
    answer: false
    check: |
      X = rng.normal(size=(64, 2))
      y = np.sin(2 * X[:, 0]) - X[:, 1]
      W, b, v, c = start((2, 3), rng), np.zeros(3), start(3, rng), 0.0
      for _ in range(100):
          rows = rng.integers(64, size=8)
          H = np.tanh(X[rows] @ W + b)
          error = (H @ v + c - y[rows]) / 8
          dZ = np.outer(error, v) * (1 - H**2)
          W, b = W - 0.1 * X[rows].T @ dZ, b - 0.1 * dZ.sum(axis=0)
          v, c = v - 0.1 * H.T @ error, c - 0.1 * error.sum()
      spread_between_units = np.ptp(np.tanh(X @ W + b), axis=1).max()
    claim: spread_between_units > 1e-3
    explanation: |
      Units with equal incoming and outgoing weights get equal gradients on every batch, so they stay
      copies of one another; neither a non-zero constant nor batch noise helps. Random weights break the
      symmetry, and the biases may then safely start at zero.
    twin:
      given:
        start:
          text: all its weights start at random and all its biases at zero
          code: 'lambda shape, rng: rng.normal(0, 0.5, size=shape)'

  - id: preactivation-standard-deviation
    type: numeric
    difficulty: easy
    tags: [initialisation]
    draw: |
      n = rng.choice([9, 16, 25, 36])
      weight_sd, input_sd = rng.choice([0.1, 0.2, 0.3, 0.5]), rng.integers(2, 6)
    prompt: |
      A unit without a bias has <<n>> inputs, each with standard deviation <<input_sd>>, and weights
      with standard deviation <<weight_sd>>. All inputs and weights are independent, with mean zero.
      What is the standard deviation of the pre-activation $\sum_i w_i x_i$?
    solve: |
      variance = n * weight_sd**2 * input_sd**2
    answer: variance ** 0.5
    tolerance: 5%
    check: |
      weights = rng.normal(0, weight_sd, size=(6000, n))
      inputs = rng.choice([-input_sd, input_sd], size=(6000, n))
      result = (weights * inputs).sum(axis=1).std()
    settles: false
    traps:
      - {value: n * weight_sd * input_sd, why: 'Variances of independent terms add; standard deviations do not.'}
      - {value: variance, why: That is the variance.}
    explanation: |
      Each product has the product of the two variances, and the <<n>> terms add up to <<variance:.2f>>,
      whose root is <<answer:.2f>>. The growth with $\sqrt{n}$ is why initial weights are scaled by $1/\sqrt{n}$.

  - id: relu-halves-the-signal
    type: true_false
    difficulty: medium
    tags: [initialisation]
    prompt: |
      In a stack of wide ReLU layers of width $n$ without biases, independent zero-mean Gaussian weights
      of variance $<<gain>>/n$ keep the mean square of the activations about the same from one layer to the next.
    given: {gain: 1}
    answer: false
    check: |
      n, layer = 96, list(range(13))
      signal = relu(rng.normal(size=(8, n)))
      log2_mean_square = [np.log2(np.mean(signal**2))]
      for _ in layer[1:]:
          signal = relu(signal @ rng.normal(0, np.sqrt(gain / n), size=(n, n)))
          log2_mean_square.append(np.log2(np.mean(signal**2)))
      factor_per_layer = 2 ** np.diff(log2_mean_square).mean()
    claim: 0.71 < factor_per_layer < 1.41
    plot: {x: layer, y: [log2_mean_square]}
    explanation: |
      A variance of $1/n$ preserves the mean square through the linear map, but ReLU then zeroes half of
      a symmetric signal and halves it. He initialisation uses $2/n$ to make up for that. The measured
      factor per layer was <<factor_per_layer:.1f>>.
    twin:
      given: {gain: 2}

  - id: derive-he-initialisation
    type: open
    difficulty: hard
    tags: [initialisation]
    prompt: |
      A layer computes $z' = \sum_{i=1}^n w_i \max(0, z_i)$. The weights are independent of each other and of
      the $z_i$, with mean zero and variance $s^2$. Each $z_i$ is symmetric about zero with variance $v$.
      Derive the $s^2$ for which $z'$ also has variance $v$. What happens over $L$ such layers with $s^2 = 1/n$?
    answer: |
      Write $h_i = \max(0, z_i)$. The weights have mean zero and are independent, so $z'$ has mean zero and
      the cross terms vanish:
      $$\operatorname{Var}(z') = s^2 \sum_i \mathbb{E}[h_i^2].$$
      By symmetry, half of $\mathbb{E}[z_i^2]$ comes from positive values, so $\mathbb{E}[h_i^2] = v/2$.
      Hence $\operatorname{Var}(z') = n s^2 v / 2$, which equals $v$ for $s^2 = 2/n$.
      With $s^2 = 1/n$ each layer halves the variance, leaving $v / 2^L$.
    points:
      - Shows that cross terms vanish, leaving the second moments of the activations
      - Uses symmetry to get $\mathbb{E}[h^2] = v/2$
      - Concludes $s^2 = 2/n$, and exponential decay for $1/n$
    explanation: |
      A common slip is to say that ReLU halves the variance. Its output has a positive mean, and what it
      halves is the second moment.

  - id: bug-he-variance-used-as-scale
    type: code_bug
    difficulty: easy
    tags: [initialisation]
    prompt: |
      `sizes` lists the widths of a ReLU network's layers, inputs first, and `rng` is a numpy generator.
      `initialise` should return a pair `(W, b)` for each layer `x @ W + b`, by He initialisation in
      fan-in mode, with zero biases. Is a line wrong?
    code: |
      def initialise(sizes, rng):
          layers = []
          for n_in, n_out in zip(sizes[:-1], sizes[1:]):
              W = rng.normal(0, 2 / n_in, size=(n_in, n_out))
              b = np.zeros(n_out)
              layers.append((W, b))
          return layers
    fix: {replace: 2 / n_in, with: np.sqrt(2 / n_in)}
    wrong_fixes:
      - {replace: 2 / n_in, with: 2 / np.sqrt(n_in), why: 'That is a variance of 4 over the fan-in, which doubles the mean square at each layer.'}
      - {replace: 2 / n_in, with: np.sqrt(2 / (n_in + n_out)), why: 'That is Glorot initialisation, which makes no allowance for ReLU.'}
    check: |
      layers = [*initialise([100, 300, 40], rng), *initialise([3, 4000], rng)]
      shapes_match = [(W.shape, np.shape(b)[-1]) for W, b in layers] == [
          ((100, 300), 300), ((300, 40), 40), ((3, 4000), 4000)
      ]
      biases_zero = not any(np.any(b) for W, b in layers)
      mean_in_deviations = np.max([abs(W.mean()) / W.std() for W, b in layers])
      # With this gain at 1, a layer makes up for the half of the mean square that ReLU removes.
      gains = [len(W) * W.var() / 2 for W, b in layers]
      first_gain = gains[0]
    claim: shapes_match and biases_zero and mean_in_deviations < 0.05 and np.allclose(gains, 1, atol=0.08)
    settles: false
    explanation: |
      He's $2/n$ is a variance, and `rng.normal` takes a standard deviation. With 100 inputs the layer
      multiplies the signal's mean square by <<buggy.first_gain:.2f>> instead of about 1, so a deep stack fades to nothing.
    twin:
      explanation: |
        Nothing is wrong. The standard deviation is the root of 2 over the fan-in, and zero biases are
        safe because the weights already break the symmetry.

  - id: loss-at-initialisation
    type: choice
    difficulty: easy
    tags: [initialisation]
    prompt: |
      A 100-class softmax classifier is initialised so that all its logits are close to zero. About what
      mean cross-entropy (natural log) should its first batch show?
    options:
      - {text: '4.6', correct: true, given: {expected: 4.6}}
      - {text: '0.69', given: {expected: 0.69}, why: 'That is $\ln 2$, the figure for two classes.'}
      - {text: '0.99', given: {expected: 0.99}, why: 'That is the error rate of guessing, not its loss.'}
      - {text: '6.6', given: {expected: 6.6}, why: 'That is the loss in bits, with logs to base 2.'}
    check: |
      loss = cross_entropy(rng.normal(0, 0.01, size=(64, 100)), rng.integers(100, size=64))
    claim: abs(loss - expected) < 0.1
    explanation: |
      Each class gets a probability of about 1/100, so the loss is $\ln 100$ whatever the labels are. A
      much higher first loss means that the initial logits are too large.

  - id: residual-stream-variance-grows
    type: true_false
    difficulty: hard
    tags: [initialisation, residual]
    prompt: |
      A wide network stacks the blocks <<block>>, where LN is layer normalisation with gain 1 and shift 0,
      and each $W$ has fresh independent Gaussian entries of mean 0 and variance 1/width. From an input
      of variance 1, the variance of $x$ grows about linearly with depth.
    given:
      block:
        text: $x \leftarrow x + W \operatorname{LN}(x)$
        code: 'lambda x, W: x + layer_norm(x) @ W'
    answer: true
    check: |
      x, depth = rng.normal(size=(32, 64)), list(range(13))
      variance = [x.var()]
      for _ in depth[1:]:
          x = block(x, rng.normal(0, 1 / 8, size=(64, 64)))
          variance.append(x.var())
      last_over_middle = variance[12] / variance[6]
    claim: 1.4 < last_over_middle < 2.6
    plot: {x: depth, y: [variance]}
    explanation: |
      The branch sees a normalised input, so each block adds an uncorrelated term of variance 1 to a
      stream that is itself never normalised. That is why pre-norm networks end with one more
      normalisation, and often scale their branches down at initialisation.
    twin:
      given:
        block:
          text: $x \leftarrow x + W x$
          code: 'lambda x, W: x + x @ W'
      prompt: |
        A wide network stacks the blocks <<block>>, where each $W$ has fresh independent Gaussian entries
        of mean 0 and variance 1/width. From an input of variance 1, the variance of $x$ grows about
        linearly with depth.
      explanation: |
        Each branch has the variance of its input and is uncorrelated with it, so every block doubles
        the variance: the growth is exponential. Normalising the branch's input would make it linear.

  # Normalisation

  - id: batch-norm-output-by-hand
    type: numeric
    difficulty: medium
    tags: [normalisation]
    draw: |
      batch = rng.permutation(10)[:4]
      gain, shift = rng.integers(2, 5), rng.integers(1, 4)
    prompt: |
      One feature takes the values <<batch>> in a batch of four. Batch normalisation in training mode
      (variance divided by the batch size, negligible $\epsilon$) has $\gamma = <<gain>>$ and
      $\beta = <<shift>>$. What is its output for the first example, to two decimal places?
    solve: |
      mean = np.mean(batch)
      variance = sum((value - mean) ** 2 for value in batch) / 4
      centred = batch[0] - mean
    answer: gain * centred / variance ** 0.5 + shift
    tolerance: 0.03
    check: |
      from sklearn.preprocessing import StandardScaler

      result = gain * StandardScaler().fit_transform(np.reshape(batch, (4, 1)))[0, 0] + shift
    traps:
      - {value: gain * centred / variance + shift, why: 'Divide by the standard deviation, not the variance.'}
      - {value: gain * centred / (variance * 4 / 3) ** 0.5 + shift, why: That divides the squared deviations by 3 instead of 4.}
      - {value: centred / variance ** 0.5, why: 'That is the standardised value, before the gain and shift.'}
    explanation: |
      The batch has mean <<mean:.2f>> and variance <<variance:.2f>>. Subtract the mean, divide by the
      root of the variance, multiply by $\gamma$ and add $\beta$ to get <<answer:.2f>>.

  - id: batch-norm-running-mean-lag
    type: numeric
    difficulty: medium
    tags: [normalisation]
    draw: |
      batch_mean, batches = rng.integers(2, 21), rng.integers(2, 5)
      keep = rng.choice([0.7, 0.8, 0.9])
      take = round(1 - keep, 1)
    prompt: |
      A batch-normalisation layer's running mean starts at 0, and each training batch with mean $\mu$
      updates it by $r \leftarrow <<keep>> r + <<take>> \mu$. After <<batches>> batches, all with
      $\mu = <<batch_mean>>$, the layer is switched to evaluation mode. What value does an input of
      <<batch_mean>> have after the layer's centring step, before any scaling?
    solve: |
      running = batch_mean * (1 - keep**batches)
    answer: batch_mean - running
    tolerance: 2%
    check: |
      r = 0.0
      for _ in range(batches):
          r = keep * r + take * batch_mean
      result = batch_mean - r
    traps:
      - {value: 0, why: 'That is training mode, which subtracts the mean of the batch itself.'}
      - {value: running, why: 'That is the running mean, which is then subtracted from the input.'}
    explanation: |
      Evaluation subtracts the running mean, which has only reached <<running:.2f>>, leaving <<answer:.2f>>.
      Lagging statistics are why a briefly trained network can do much worse in evaluation mode, even on its training data.

  - id: normalisation-couples-examples
    type: true_false
    difficulty: easy
    tags: [normalisation]
    prompt: During training, the output of <<layer>> for one example can depend on the other examples in its batch.
    given:
      layer: {text: layer normalisation, code: layer_norm}
    answer: false
    check: |
      batch = rng.normal(size=(8, 5))
      new_company = np.vstack([batch[:1], rng.normal(size=(7, 5))])
      change = np.abs(layer(batch)[0] - layer(new_company)[0]).max()
    claim: change > 1e-9
    explanation: |
      Batch normalisation takes each feature's statistics across the batch; layer normalisation takes
      each example's across its own features. So only the former suffers from tiny batches and needs
      running statistics for evaluation.
    twin:
      given:
        layer: {text: batch normalisation, code: batch_norm}

  - id: bias-before-normalisation
    type: true_false
    difficulty: medium
    tags: [normalisation]
    prompt: |
      When a dense layer feeds directly into <<layer>>, the dense layer's bias vector never affects the
      normalised output during training.
    given:
      layer: {text: batch normalisation, code: batch_norm}
    answer: true
    check: |
      Z, bias = rng.normal(size=(8, 5)), rng.normal(size=5)
      change = np.abs(layer(Z + bias) - layer(Z)).max()
    claim: change < 1e-9
    explanation: |
      A unit's bias is the same for every example, so it goes out with that unit's batch mean. Such
      layers are built without a bias, and the normalisation's own shift $\beta$ does the job.
    twin:
      given:
        layer: {text: layer normalisation, code: layer_norm}
      explanation: |
        Layer normalisation subtracts the mean across units, which removes only the average of the
        biases; their differences survive. It is batch normalisation that cancels each unit's own bias.

  - id: normalised-weights-gradient-scale
    type: true_false
    difficulty: hard
    tags: [normalisation]
    prompt: |
      A dense layer with weights $W$ feeds directly into batch normalisation, in training mode with
      $\epsilon = 0$. Doubling $W$ leaves <<quantity>> unchanged.
    given:
      quantity:
        text: the gradient of the data loss with respect to $W$
        code: 'lambda loss, W: np.linalg.norm(numerical_gradient(loss, W))'
    answer: false
    check: |
      X, Y, W = rng.normal(size=(10, 3)), rng.normal(size=(10, 2)), rng.normal(size=(3, 2))

      def loss(weights):
          return np.mean((batch_norm(X @ weights) - Y) ** 2)

      ratio = quantity(loss, 2 * W) / quantity(loss, W)
    claim: abs(ratio - 1) < 1e-4
    explanation: |
      The loss has $L(2W) = L(W)$, and differentiating shows that the gradient at $2W$ is
      <<ratio:.1f>> times that at $W$. Larger weights therefore turn more slowly, and weight decay on such a
      layer acts by raising its effective learning rate.
    twin:
      given:
        quantity: {text: the value of the data loss, code: 'lambda loss, W: loss(W)'}
      explanation: |
        The pre-activations, their mean and their standard deviation all double, so the normalised
        output is the same. The gradient does change: it halves.

  - id: rms-norm-does-not-centre
    type: true_false
    difficulty: medium
    tags: [normalisation]
    prompt: With $\epsilon = 0$, the output of RMSNorm is always unchanged when every entry of its input is <<change>>.
    given:
      change: {text: multiplied by the same positive constant, code: np.multiply}
    answer: true
    check: |
      x = rng.normal(size=(4, 6))
      difference = np.abs(rms_norm(change(x, 3)) - rms_norm(x)).max()
    claim: difference < 1e-9
    explanation: |
      RMSNorm divides by the root mean square, which removes a common positive factor. Unlike layer
      normalisation it subtracts no mean, so a common offset gets through.
    twin:
      given:
        change: {text: increased by the same positive constant, code: np.add}

  - id: bug-batch-norm-eval-uses-batch
    type: code_bug
    difficulty: medium
    tags: [normalisation]
    prompt: |
      `forward` should apply batch normalisation, without a gain or shift, to the rows of `x`, in training
      or evaluation mode. The dictionary `stats` holds moving averages of the batch means and (biased)
      variances, whose old values get the weight `keep` in an update. Is a line wrong?
    code: |
      def forward(x, stats, training, keep=0.9):
          mean, var = x.mean(axis=0), x.var(axis=0)
          if training:
              stats["mean"] = keep * stats["mean"] + (1 - keep) * mean
              stats["var"] = keep * stats["var"] + (1 - keep) * var
          else:
              mean = stats["mean"]
          return (x - mean) / np.sqrt(var + 1e-5)
    fix: {replace: 'mean = stats["mean"]', with: 'mean, var = stats["mean"], stats["var"]'}
    other_fixes:
      - {replace: x.var(axis=0), with: 'x.var(axis=0) if training else stats["var"]'}
      - {replace: np.sqrt(var + 1e-5), with: 'np.sqrt((var if training else stats["var"]) + 1e-5)'}
    wrong_fixes:
      - replace: mean = stats["mean"]
        with: mean, var = stats["mean"], stats["var"] ** 2
        why: The stored value is already a variance.
      - replace: mean = stats["mean"]
        with: mean, var = stats["mean"], var / (1 - keep)
        why: The variance still comes from the batch being evaluated.
    check: |
      x, keep = rng.normal(2, 3, size=(9, 4)), rng.uniform(0.6, 0.8)
      stored_mean, stored_deviation = rng.normal(size=4), rng.uniform(1.5, 3, size=4)
      stats = {"mean": stored_mean.copy(), "var": stored_deviation**2}
      stored = np.array([stored_mean, stored_deviation**2])

      expected = (x - stored_mean) / stored_deviation
      evaluation_error = np.abs(forward(x.copy(), stats, False, keep) - expected).max()
      training_error = np.abs(forward(x.copy(), stats, True, keep) - batch_norm(x)).max()
      updated = np.average([stored, [x.mean(axis=0), x.var(axis=0)]], axis=0, weights=[keep, 1 - keep])
      tracked = np.allclose([stats["mean"], stats["var"]], updated)
    claim: evaluation_error < 1e-4 and training_error < 1e-4 and tracked
    explanation: |
      Evaluation must use both stored statistics. Here the variance still comes from the batch, so a
      prediction depends on the other rows, and a batch of one is divided by nearly zero.

  - id: bug-layer-norm-over-time
    type: code_bug
    difficulty: medium
    tags: [normalisation]
    prompt: |
      `x` has shape (batch, tokens, features), and `gain` and `shift` have one entry for each feature.
      `normalise` should apply layer normalisation as a transformer does, adding `eps` to the (biased)
      variance. Is a line wrong?
    code: |
      def normalise(x, gain, shift, eps=1e-5):
          mean = x.mean(axis=1, keepdims=True)
          centred = x - mean
          var = (centred**2).mean(axis=-1, keepdims=True)
          unit = centred / np.sqrt(var + eps)
          return gain * unit + shift
    fix: {replace: 'x.mean(axis=1, keepdims=True)', with: 'x.mean(axis=2, keepdims=True)'}
    wrong_fixes:
      - {replace: 'x.mean(axis=1, keepdims=True)', with: 'x.mean(axis=(0, 1), keepdims=True)', why: 'That is the mean of batch normalisation, one for each feature.'}
      - {replace: 'x.mean(axis=1, keepdims=True)', with: 'x.mean(axis=(1, 2), keepdims=True)', why: 'This still pools over tokens, so each token depends on the others.'}
    check: |
      x, gain, shift = rng.normal(size=(3, 5, 7)), rng.uniform(1, 2, size=7), rng.normal(size=7)
      eps = rng.uniform(0.1, 0.4)
      expected = gain * layer_norm(x) / np.sqrt(1 + eps / x.var(axis=-1, keepdims=True)) + shift
      error = np.abs(normalise(x, gain, shift, eps) - expected).max()
    claim: error < 1e-9
    explanation: |
      Axis 1 holds the features of a 2-D batch, but here it holds the tokens. Each token must be
      centred over its own features; a mean over tokens also leaks the future into a causal model.
    twin:
      explanation: |
        Nothing is wrong. Axis 2 and axis -1 are both the features, so each token is standardised on its own.

  # Dropout

  - id: bug-dropout-rescales-by-drop-rate
    type: code_bug
    difficulty: easy
    tags: [dropout]
    prompt: |
      `dropout` should apply inverted dropout to the array `h`, zeroing each entry independently with
      probability `p` during training, where `0 <= p < 1`. `rng` is a numpy generator. Is a line wrong?
    code: |
      def dropout(h, p, training, rng):
          if not training or p == 0:
              return h
          scale = 1 / p
          kept = rng.random(h.shape) >= p
          return np.where(kept, scale * h, 0.0)
    fix: {replace: 1 / p, with: 1 / (1 - p)}
    other_fixes:
      - {replace: scale * h, with: h / (1 - p)}
    wrong_fixes:
      - {replace: 1 / p, with: 1 - p, why: 'That factor belongs to the original scheme, where it is applied at test time.'}
      - {replace: 1 / p, with: 1 + p, why: 'This is close for small `p`, but the mean comes out as $1 - p^2$ times what it should be.'}
    equivalent:
      - replace: p == 0
        with: p == 1
        why: At `p = 0` the general case keeps every entry and scales it by 1.
    check: |
      h = rng.normal(size=(110, 130))
      survivors_right, is_independent, rate_error = True, True, 0
      for p in (0.2, 0.7):
          dropped = dropout(h.copy(), p, True, rng)
          is_zero = dropped == 0
          survivors_right &= np.allclose(dropped[~is_zero] * (1 - p), h[~is_zero])
          rate_error = max(rate_error, abs(is_zero.mean() - p))
          # Every row and column has a zero, and a second call draws another mask.
          is_independent &= is_zero.any(axis=0).all() and is_zero.any(axis=1).all()
          is_independent &= (is_zero != (dropout(h.copy(), p, True, rng) == 0)).any()
      identity_outputs = [dropout(h.copy(), 0.2, False, rng), dropout(h.copy(), 0.0, True, rng)]
      is_identity_when_off = np.allclose(identity_outputs, h)
      mean_output = dropout(np.ones((100, 100)), 0.2, True, rng).mean()
    claim: survivors_right and rate_error < 0.025 and is_independent and is_identity_when_off
    explanation: |
      Survivors must be divided by the probability of being kept, so that the mean matches evaluation.
      The slip hides at `p = 0.5`; at `p = 0.2` it turns a mean activation of 1 into <<buggy.mean_output:.1f>>.
    twin:
      explanation: |
        Nothing is wrong. An entry survives with probability `1 - p` and is divided by that, so
        evaluation needs no rescaling.

  - id: dropout-noise-variance
    type: numeric
    difficulty: hard
    tags: [dropout]
    draw: |
      h = rng.integers(1, 6, size=3)
      p = rng.choice([0.1, 0.2, 0.25, 0.4, 0.6, 0.75])
    prompt: |
      Inverted dropout with drop probability <<p>> is applied independently to each of the activations
      <<h>>, and the results are summed. What is the variance of the sum?
    solve: |
      squares = sum(value**2 for value in h)
    answer: squares * p / (1 - p)
    tolerance: 2%
    check: |
      masks = np.array(list(product([0, 1], repeat=3)))
      chances = np.where(masks, 1 - p, p).prod(axis=1)
      sums = masks @ h / (1 - p)
      result = chances @ (sums - chances @ sums) ** 2
    traps:
      - {value: squares * p * (1 - p), why: That leaves out the rescaling of the survivors.}
      - {value: squares * p, why: Rescaling multiplies the variance by the square of the factor.}
      - {value: sum(h) ** 2 * p / (1 - p), why: That is for one mask shared by all three activations.}
    explanation: |
      A mask entry has variance $p(1 - p)$, and it is multiplied by $h/(1 - p)$, so each term has variance
      $h^2 p/(1 - p)$. The squares sum to <<squares>>, giving <<answer:.2f>>. Rescaling preserves the mean, not the variance.

  - id: dropout-evaluation-is-approximate
    type: true_false
    difficulty: hard
    tags: [dropout]
    prompt: |
      Inverted dropout is applied to the inputs of a single <<unit>> unit. The unit's output with dropout
      switched off always equals its expected output over the dropout masks.
    given:
      unit: {text: linear, code: 'lambda z: z'}
    answer: true
    check: |
      weighted_inputs = np.array([3.0, -2.0, 1.0])
      masks = np.array(list(product([0, 1], repeat=3)))  # equally likely at a drop probability of 1/2
      expected = unit(masks @ weighted_inputs / 0.5).mean()
      switched_off = unit(weighted_inputs.sum())
    claim: abs(expected - switched_off) < 1e-9
    explanation: |
      Inverted dropout preserves each input's mean, and expectation passes through a linear map. After a
      nonlinearity the equality fails, so in a deep network evaluation only approximates the average over masks.
    twin:
      given:
        unit: {text: ReLU, code: relu}
      explanation: |
        The pre-activation's mean is preserved, but the mean of a nonlinear function is not the function
        of the mean. In a three-input example the masks average <<expected:.2f>>, against
        <<switched_off:.2f>> with dropout off.

  - id: layers-that-differ-in-evaluation
    type: choice
    multiple: true
    difficulty: easy
    tags: [dropout, normalisation]
    prompt: In their standard forms, which layers compute a different function in evaluation mode than in training mode?
    options:
      - {text: Batch normalisation, correct: true, why: It switches from the batch's statistics to stored running ones.}
      - {text: Inverted dropout, correct: true, why: It stops masking and becomes the identity.}
      - {text: Layer normalisation, why: It uses each example's own statistics in both modes.}
      - {text: Group normalisation, why: 'It takes statistics over groups of channels within one example, and stores none.'}
      - {text: Max pooling, why: It has no randomness and no stored state.}
    explanation: |
      A layer needs two modes if it injects noise or looks across the batch. Forgetting to switch makes
      predictions random, or dependent on the rest of the batch.
