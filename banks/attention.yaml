course: ml
topic: attention
title: Attention, transformers and language models
setup: |
  from scipy.special import log_softmax, softmax
  from mlquiz.lab.attention import attend, rotate, sinusoid
  from mlquiz.lab.differences import numerical_gradient

questions:
  # Attention

  - id: attention-output-by-hand
    type: numeric
    difficulty: medium
    tags: [attention]
    draw: |
      query = rng.integers(0, 3, size=4)
      first_key, second_key = rng.integers(-1, 3, size=4), rng.integers(-1, 3, size=4)
      first_value, second_value = rng.integers(6, 11), rng.integers(0, 4)
    prompt: |
      In scaled dot-product attention, the query <<query>> attends to two keys, <<first_key>> and
      <<second_key>>, whose scalar values are <<first_value>> and <<second_value>>. What is the output?
    solve: |
      first_dot, second_dot = np.dot(query, first_key), np.dot(query, second_key)
      gap, spread = first_dot - second_dot, first_value - second_value
      weight = 1 / (1 + np.exp(-gap / 2))
    answer: second_value + spread * weight
    tolerance: 0.06
    check: |
      result = float(attend(query, [first_key, second_key], [first_value, second_value]))
    traps:
      - {value: second_value + spread / (1 + np.exp(-gap)), why: That leaves the scores unscaled.}
      - {value: second_value + spread / (1 + np.exp(-gap / 4)), why: 'Divide by the root of the key dimension, not by the dimension.'}
    explanation: |
      The dot products are <<first_dot>> and <<second_dot>>. Divided by $\sqrt{4}$ and put through a softmax,
      they give the first value a weight of <<weight:.3f>>, so the weighted mean is <<answer:.2f>>.

  - id: derive-attention-scaling
    type: open
    difficulty: medium
    tags: [attention]
    prompt: |
      A query and a key in $\mathbb{R}^d$ have independent entries with mean 0 and variance 1. Find the mean
      and variance of their dot product, and explain why attention divides it by $\sqrt{d}$ rather than by 1 or $d$.
    answer: |
      Each term $q_i k_i$ has mean 0 and variance $\mathbb{E}[q_i^2] \mathbb{E}[k_i^2] = 1$. The $d$ terms are
      independent, so the dot product has mean 0 and variance $d$.

      Left unscaled, scores differ by about $\sqrt{d}$, so for large $d$ the softmax starts out nearly
      one-hot. Its derivatives $p_i (\delta_{ij} - p_j)$ are then nearly zero, and little gradient reaches
      the queries and keys. Dividing by $\sqrt{d}$ gives variance 1 at any width. Dividing by $d$ would give
      variance $1/d$, and attention would start out nearly uniform.
    points:
      - Obtains mean 0 and variance $d$
      - Says that large scores saturate the softmax and shrink its gradients
      - Says that $\sqrt{d}$ gives unit variance, and $d$ nearly uniform weights
    explanation: |
      The factor is about the size of the scores at initialisation. It is not needed to avoid overflow,
      which subtracting the largest score already prevents.

  - id: key-bias-cancels-in-softmax
    type: true_false
    difficulty: hard
    tags: [attention]
    prompt: In scaled dot-product attention, adding the same vector to every <<which>> can change the attention weights.
    given: {which: key}
    answer: false
    check: |
      inputs = {"query": rng.normal(size=(5, 4)), "key": rng.normal(size=(5, 4))}
      before = attend(inputs["query"], inputs["key"], np.eye(5))
      inputs[which] = inputs[which] + rng.normal(size=4)
      change = np.abs(attend(inputs["query"], inputs["key"], np.eye(5)) - before).max()
    claim: change > 1e-9
    explanation: |
      Adding $b$ to every key raises all of a query's scores by the same $q \cdot b$, which the softmax
      cancels. Adding $b$ to every query adds $b \cdot k$, which differs from key to key and so shifts the weights.
    twin:
      given: {which: query}

  - id: bug-heads-split-by-reshape
    type: code_bug
    difficulty: hard
    tags: [attention]
    prompt: |
      `Q`, `K` and `V` have shape (tokens, width), and `h` divides the width. `multi_head` should run
      unmasked attention in each of `h` heads, each on its own contiguous block of columns, and concatenate
      the results. `softmax` is SciPy's. Is a line wrong?
    code: |
      def multi_head(Q, K, V, h):
          n, width = Q.shape
          d = width // h

          def split(M):
              return M.reshape(h, n, d)

          scores = split(Q) @ split(K).swapaxes(1, 2) / np.sqrt(d)
          heads = softmax(scores, axis=-1) @ split(V)
          return np.concatenate(heads, axis=-1)
    fix: {replace: 'M.reshape(h, n, d)', with: 'M.reshape(n, h, d).swapaxes(0, 1)'}
    wrong_fixes:
      - {replace: 'M.reshape(h, n, d)', with: 'M.T.reshape(h, n, d)', why: 'Each head gets the right columns, but its tokens and features are scrambled.'}
      - {replace: 'M.reshape(h, n, d)', with: 'M.reshape(h, d, n).swapaxes(1, 2)', why: Each head still gets a slice of the tokens instead of a slice of the columns.}
    check: |
      errors = []
      for token_count, head_count, head_size in [(7, 2, 3), (4, 3, 5)]:
          Q, K, V = rng.normal(size=(3, token_count, head_count * head_size))
          blocks = np.arange(head_count * head_size).reshape(head_count, head_size)
          expected = np.hstack([attend(Q[:, block], K[:, block], V[:, block]) for block in blocks])
          errors.append(np.abs(multi_head(Q, K, V, head_count) - expected).max())
      error = np.max(errors)
    claim: error < 1e-9
    explanation: |
      Reshaping straight to (heads, tokens, size) gives the first head all the features of the first few
      tokens. Split the last axis first and then move the head axis forward. Every shape is right either
      way, so nothing raises an error.
    twin:
      explanation: |
        Nothing is wrong. The columns are split before the head axis is moved, scores are scaled by the
        size of one head, and the softmax runs over keys.

  - id: blockwise-attention-is-exact
    type: true_false
    difficulty: hard
    tags: [attention, efficiency]
    prompt: |
      Attention is run for one query on each block of keys separately. Averaging the blocks' outputs,
      weighted by each block's <<weighting>>, always gives exactly the output of attention over all the keys.
    given:
      weighting: {text: sum of exponentiated scores, code: 'lambda scores: np.exp(scores).sum()'}
    answer: true
    check: |
      query, keys, values = rng.normal(size=4), rng.normal(size=(9, 4)), rng.normal(size=(9, 3))
      blocks = [slice(0, 4), slice(4, 7), slice(7, 9)]
      outputs = [attend(query, keys[block], values[block]) for block in blocks]
      weights = [weighting(keys[block] @ query / np.sqrt(4)) for block in blocks]
      error = np.abs(np.average(outputs, axis=0, weights=weights) - attend(query, keys, values)).max()
    claim: error < 1e-9
    explanation: |
      Multiplying a block's output by its own softmax denominator recovers its share of the full
      numerator, and the denominators add up to the full one; no other summary of the scores is needed.
      This is how FlashAttention stays exact without storing the whole score matrix.
    twin:
      given:
        weighting: {text: largest exponentiated score, code: 'lambda scores: np.exp(scores).max()'}
      explanation: |
        A block's share of the attention is the sum of its exponentiated scores, not the largest of them.
        FlashAttention merges blocks by those sums, and tracks the maximum only to avoid overflow.

  # Masks

  - id: bug-causal-mask-sees-next-token
    type: code_bug
    difficulty: medium
    tags: [masking]
    prompt: |
      Rows of `Q`, `K` and `V` are tokens in order. `causal_attention` should let each token attend to
      itself and to earlier tokens only. `softmax` is SciPy's. Is a line wrong?
    code: |
      def causal_attention(Q, K, V):
          n, d = Q.shape
          visible = np.tril(np.ones((n, n), dtype=bool), k=1)
          scores = Q @ K.T / np.sqrt(d)
          scores = np.where(visible, scores, -np.inf)
          weights = softmax(scores, axis=1)
          return weights @ V
    fix: {replace: 'dtype=bool), k=1)', with: 'dtype=bool), k=0)'}
    wrong_fixes:
      - replace: 'np.tril(np.ones((n, n), dtype=bool), k=1)'
        with: 'np.triu(np.ones((n, n), dtype=bool), k=0)'
        why: Each token now sees itself and the future.
      - replace: 'dtype=bool), k=1)'
        with: 'dtype=bool), k=-1)'
        why: 'A token can no longer see itself, and the first has nothing to attend to.'
    check: |
      wrong_rows = 0
      # Large scores expose a masking constant that is not negative enough.
      for token_count, key_size, scale in [(5, 3, 1), (7, 6, 15)]:
          Q, K = rng.normal(scale=scale, size=(2, token_count, key_size))
          V = rng.normal(size=(token_count, key_size + 5))
          from_prefixes = [attend(Q[t], K[:t + 1], V[:t + 1]) for t in range(token_count)]
          with np.errstate(invalid="ignore"):
              wrong_rows += (~np.isclose(causal_attention(Q, K, V), from_prefixes)).any(axis=1).sum()
    claim: wrong_rows == 0
    explanation: |
      `k=1` suits `np.triu`, for marking what is hidden. With `np.tril` it reveals the next token, the very
      one to be predicted, so the training loss collapses while generation fails.
    twin:
      explanation: |
        Nothing is wrong. The lower triangle with its diagonal is the past and present, and hidden scores
        become minus infinity before the softmax over keys.

  - id: bug-padding-scores-zeroed
    type: code_bug
    difficulty: medium
    tags: [masking]
    prompt: |
      `real` is a boolean array that is false for padding tokens, and true for at least one token.
      `masked_attention` should give the same output as if the padding rows of `K` and `V` were absent.
      `softmax` is SciPy's. Is a line wrong?
    code: |
      def masked_attention(Q, K, V, real):
          d = K.shape[1]
          scores = Q @ K.T / np.sqrt(d)
          scores[:, ~real] = 0
          weights = softmax(scores, axis=1)
          return weights @ V
    fix: {replace: 'scores[:, ~real] = 0', with: 'scores[:, ~real] = -np.inf'}
    other_fixes:
      - {replace: 'softmax(scores, axis=1)', with: 'softmax(np.where(real, scores, -np.inf), axis=1)'}
    wrong_fixes:
      - {replace: 'scores[:, ~real] = 0', with: 'scores[:, ~real] = -1e-9', why: 'That is almost zero. The usual constant is `-1e9`.'}
      - {replace: 'scores[:, ~real] = 0', with: 'scores[~real, :] = -1e9', why: 'This masks the padding as queries, while real tokens still attend to it.'}
    check: |
      errors = []
      # Large scores expose a masking constant that is not negative enough.
      for token_count, real_count, scale in [(7, 2, 15), (8, 4, 1)]:
          Q, K = rng.normal(scale=scale, size=(2, token_count, 5))
          real, V = rng.permutation(token_count) < real_count, rng.normal(size=(token_count, 3))
          expected = attend(Q, K[real], V[real])
          errors.append(np.abs(masked_attention(Q.copy(), K.copy(), V, real.copy()) - expected).max())
      error = np.max(errors)
      # With the identity matrix as V, the output is the attention weights.
      weight_on_padding = np.mean(masked_attention(Q, K, np.eye(8), real) @ ~real)
    claim: error < 1e-9
    explanation: |
      A score of 0 is an ordinary score, since $e^0 = 1$. With half the tokens as padding, they took
      <<buggy.weight_on_padding:.0%>> of the attention. A weight of zero needs a score of minus infinity.

  - id: sliding-window-reach
    type: numeric
    difficulty: medium
    tags: [masking, efficiency]
    draw: |
      layers, window = rng.integers(2, 9), rng.choice([4, 5, 6, 8, 10])
    prompt: |
      In each of a transformer's <<layers>> layers, a token attends only to a window of the <<window>> most
      recent tokens, itself included. In a long sequence, how many input tokens can influence the final
      output at the last position?
    solve: |
      per_layer = window - 1
    answer: layers * per_layer + 1
    tolerance: 0
    check: |
      mask = np.tri(100) - np.tri(100, k=-window)
      paths = np.linalg.matrix_power(mask, layers)
      result = np.count_nonzero(paths[-1])
    traps:
      - {value: window, why: 'That is one layer. The tokens in the window have already gathered information from their own windows.'}
      - {value: layers * window, why: 'The window includes the token itself, so each layer reaches one step less far.'}
    explanation: |
      Each layer carries information up to <<per_layer>> positions forward, and the hops add up, as in a
      stack of convolutions. With the token itself that makes <<answer:.0f>>.

  - id: teacher-forcing-is-parallel
    type: true_false
    difficulty: easy
    tags: [masking]
    prompt: |
      A causal transformer needs only one forward pass to compute the probability of every token of a
      given text that fits in its context.
    answer: true
    explanation: |
      All the inputs are known, and the mask stops each position from seeing later ones, so every
      next-token prediction is computed at once. Only generation must go token by token.
    twin:
      prompt: |
        A causal transformer needs only one forward pass to sample every token of a new text that fits in
        its context.
      explanation: |
        Each sampled token is an input to the next prediction, so ordinary sampling takes one pass per
        token. It is scoring a known text, as in training, that takes a single pass.

  # Positions

  - id: self-attention-ignores-order
    type: true_false
    difficulty: medium
    tags: [positions]
    prompt: |
      In a self-attention layer with no position encoding and <<mask>>, reordering the input tokens
      always just reorders the outputs in the same way.
    given:
      mask: {text: a causal mask, code: np.tri(5)}
    answer: false
    check: |
      X, (Wq, Wk, Wv) = rng.normal(size=(5, 4)), rng.normal(size=(3, 4, 4))

      def layer(tokens):
          return attend(tokens @ Wq, tokens @ Wk, tokens @ Wv, mask)

      order = [3, 0, 4, 2, 1]
      mismatch = np.abs(layer(X[order]) - layer(X)[order]).max()
    claim: mismatch < 1e-9
    explanation: |
      Unmasked attention treats its input as a set, which is why encoders need position information. A
      causal mask makes the set that a token sees depend on where it stands, so order matters even
      without an encoding.
    twin:
      given:
        mask: {text: no mask, code: 'np.ones((5, 5))'}

  - id: rotary-scores-are-relative
    type: true_false
    difficulty: hard
    tags: [positions]
    prompt: |
      Fixed query and key vectors are given their positions $m$ and $n$ by <<encoding>>. Their dot product
      then always depends on the positions only through $m - n$.
    given:
      encoding: {text: rotary embeddings (RoPE), code: rotate}
    answer: true
    check: |
      query, key = rng.normal(size=(2, 8))
      key_position = list(range(40))
      score_at_offset_3 = [encoding(query, n + 3) @ encoding(key, n) for n in key_position]
      spread = np.ptp(score_at_offset_3)
    claim: spread < 1e-9
    plot: {x: key_position, y: [score_at_offset_3]}
    explanation: |
      RoPE turns each pair of coordinates by an angle proportional to the position. Turning both vectors
      by the same extra angle keeps their dot product, so only the offset matters.
    twin:
      given:
        encoding: {text: adding sinusoidal encodings, code: 'lambda x, position: x + sinusoid(position, 8)'}
      explanation: |
        In $(q + p_m) \cdot (k + p_n)$ the term $p_m \cdot p_n$ depends only on the offset, but
        $q \cdot p_n$ and $p_m \cdot k$ depend on absolute positions. Rotary embeddings have no such cross terms.

  # Size and cost

  - id: transformer-block-weight-count
    type: numeric
    difficulty: medium
    tags: [parameters]
    draw: |
      width, heads, expansion = rng.choice([20, 40, 60, 100]), rng.choice([2, 4, 5]), rng.integers(2, 5)
      head_size, hidden = width // heads, expansion * width
    prompt: |
      A transformer block of width <<width>> has standard multi-head self-attention, with <<heads>> heads of
      size <<head_size>> and an output projection, and a two-layer MLP with <<hidden>> hidden units. How many
      weights does it have, leaving out biases and normalisation?
    solve: |
      in_attention, in_mlp = 4 * width**2, 2 * width * hidden
    answer: in_attention + in_mlp
    tolerance: 0
    check: |
      # Run a block, making each matrix to fit its input, and count what was made.
      matrices = []

      def dense(inputs, outputs):
          matrices.append(np.zeros((inputs.shape[1], outputs)))
          return inputs @ matrices[-1]

      x = np.ones((3, width))
      each_head = [attend(*(dense(x, head_size) for _ in "QKV")) for _ in range(heads)]
      x = x + dense(np.hstack(each_head), width)
      x = x + dense(np.maximum(dense(x, hidden), 0), width)
      result = sum(matrix.size for matrix in matrices)
    traps:
      - {value: 3 * width**2 + in_mlp, why: That leaves out the output projection.}
      - {value: heads * in_attention + in_mlp, why: 'The heads divide the width between them, so their number does not change the count.'}
      - {value: in_attention + in_mlp / 2, why: 'The MLP has two matrices, one up and one down.'}
    explanation: |
      Over all heads, the query, key, value and output projections are four square matrices:
      <<in_attention>> weights. The MLP adds <<in_mlp>>. With the usual fourfold MLP the total is $12 d^2$.

  - id: what-grows-with-context-squared
    type: choice
    multiple: true
    difficulty: easy
    tags: [efficiency]
    prompt: |
      A causal transformer with full attention and rotary positions processes a long sequence. If the
      sequence is made twice as long, which of these become about four times as large?
    options:
      - {text: The arithmetic for the query-key scores, correct: true, why: There is one score for each pair of tokens.}
      - {text: The arithmetic for the weighted sums of values, correct: true, why: Twice as many tokens each sum twice as many values.}
      - {text: The arithmetic for the MLP layers, why: 'They treat each token separately, so it doubles.'}
      - {text: The memory for the cached keys and values, why: 'Each token stores a fixed amount, so it doubles.'}
      - {text: The number of weights in the attention layers, why: The same projections serve every position.}
    explanation: |
      Only the steps that involve pairs of tokens are quadratic. Whatever is done or stored once per
      token is linear, and the weights do not depend on the length at all.

  # The KV cache

  - id: kv-cache-size
    type: numeric
    difficulty: medium
    tags: [kv-cache]
    draw: |
      layers, kv_heads = rng.choice([12, 16, 20, 24, 32]), rng.choice([2, 4, 8])
      query_heads = kv_heads * rng.choice([4, 8])
      head_size, tokens = rng.choice([64, 128]), rng.choice([1024, 2048, 4096, 8192])
    prompt: |
      A decoder has <<layers>> layers of grouped-query attention, with <<query_heads>> query heads and
      <<kv_heads>> key-value heads, all of size <<head_size>>. How large is its KV cache for one sequence of
      <<tokens>> tokens in 16-bit floats, in MiB ($2^{20}$ bytes)?
    solve: |
      bytes_per_token = 2 * layers * kv_heads * head_size * 2
    answer: bytes_per_token * tokens / 2**20
    tolerance: 1%
    check: |
      # Broadcast views have the size of the real arrays without taking up the memory.
      stored = np.broadcast_to(np.float16(0), (kv_heads, tokens, head_size))
      cache = [{"keys": stored, "values": stored} for _ in range(layers)]
      result = sum(array.nbytes for layer in cache for array in layer.values()) / 1024 / 1024
    settles: false
    traps:
      - {value: bytes_per_token * tokens / 2**21, why: 'A factor of 2 is missing: both keys and values are stored, at two bytes a number.'}
      - {value: bytes_per_token * tokens / 2**20 * query_heads / kv_heads, why: 'Query heads in a group share their keys and values, and queries are not cached.'}
    explanation: |
      Each token stores a key and a value for each key-value head in each layer, at two bytes a number:
      <<bytes_per_token>> bytes. That makes <<answer:.0f>> MiB, whatever the number of query heads.

  - id: kv-cache-needs-causality
    type: true_false
    difficulty: medium
    tags: [kv-cache, masking]
    prompt: |
      In a multi-layer transformer with <<kind>> attention and no dropout, appending a token never changes
      the keys and values of the earlier tokens in any layer.
    given:
      kind: {text: causal, code: np.tri}
    answer: true
    check: |
      X, weights = rng.normal(size=(6, 4)), rng.normal(0, 0.5, size=(3, 3, 4, 4))

      def keys_and_values(x):
          stored = []
          for Wq, Wk, Wv in weights:
              stored += [x @ Wk, x @ Wv]
              x = x + attend(x @ Wq, x @ Wk, x @ Wv, kind(len(x)))
          return np.hstack(stored)

      change = np.abs(keys_and_values(X)[:5] - keys_and_values(X[:5])).max()
    claim: change < 1e-9
    explanation: |
      Under a causal mask a token's state in every layer depends only on the tokens up to it. A KV cache
      is therefore exact, not an approximation.
    twin:
      given:
        kind: {text: bidirectional, code: 'lambda n: np.ones((n, n))'}
      explanation: |
        The first layer's keys and values stay the same, but earlier tokens then attend to the new one,
        which changes their input to every later layer. An exact KV cache relies on a causal mask.

  - id: bug-cached-token-position
    type: code_bug
    difficulty: hard
    tags: [kv-cache, positions]
    prompt: |
      `decode_step` should return one head's attention output for the newest token, given its `q`, `k` and
      `v` vectors. The lists `keys` and `values` are the cache. Other code has filled them from the prompt,
      rotating its keys to positions 0, 1, 2 and so on. `rotate(x, position)` applies rotary embeddings, and
      `softmax` is SciPy's. Is a line wrong?
    code: |
      def decode_step(q, k, v, keys, values):
          position = len(keys)
          keys.append(rotate(k, position))
          values.append(v)
          query = rotate(q, len(keys))
          scores = np.array(keys) @ query / np.sqrt(len(q))
          return softmax(scores) @ np.array(values)
    fix: {replace: 'rotate(q, len(keys))', with: 'rotate(q, position)'}
    other_fixes:
      - replace: |2
              keys.append(rotate(k, position))
              values.append(v)
              query = rotate(q, len(keys))
        with: |2
              values.append(v)
              query = rotate(q, len(keys))
              keys.append(rotate(k, position))
    wrong_fixes:
      - {replace: 'rotate(q, len(keys))', with: 'rotate(q, 0)', why: 'The query is alone in this call, but it is not the first token of the sequence.'}
      - {replace: 'rotate(q, len(keys))', with: 'rotate(q, -position)', why: The dot product already takes the difference of the two angles. This makes it their sum.}
    check: |
      (Q, K), V = rng.normal(size=(2, 7, 10)), rng.normal(size=(7, 3))
      rotated_Q, rotated_K = ([rotate(x, t) for t, x in enumerate(M)] for M in (Q, K))
      without_cache = attend(rotated_Q, rotated_K, V, np.tri(7))
      keys, values = rotated_K[:2], list(V[:2])
      with_cache = [decode_step(q, k, v, keys, values) for q, k, v in zip(Q[2:], K[2:], V[2:])]
      error = np.abs(with_cache - without_cache[2:]).max()
    claim: error < 1e-9
    explanation: |
      The cache has already grown when the query is rotated, so the query sits one place after its own
      key, and every offset is one more than in training. Cached decoding should always be tested
      against a full forward pass.
    twin:
      explanation: |
        Nothing is wrong. The query and key share a position, the token attends to itself, values are not
        rotated, and no mask is needed because the cache holds no future tokens.

  - id: explain-kv-cache-saving
    type: open
    difficulty: hard
    tags: [kv-cache, efficiency]
    prompt: |
      A causal transformer layer of width $d$ is producing the output for token $t$ during generation.
      What does a KV cache store, and why not the queries? Give the order of the layer's arithmetic for
      this step with and without the cache, and say what the cache costs.
    answer: |
      It stores the keys and values of all earlier tokens, in each layer. The causal mask means that they
      never change. An old query served only to compute its own token's output, so it is not needed again.

      Without a cache the whole prefix is recomputed: $O(t d^2)$ for the projections and the MLP, and
      $O(t^2 d)$ for attention. With it only the new token is processed: $O(d^2 + t d)$.

      The cost is $O(t d)$ memory for each layer and sequence, all of which is read at every step. That
      limits the batch size and the speed at long contexts, and motivates sharing keys and values between heads.
    points:
      - Keys and values are stored for each layer, and causality keeps them valid
      - Old queries are never used again
      - The step falls from $O(t d^2 + t^2 d)$ to $O(d^2 + t d)$
      - Memory grows linearly with the length
    explanation: |
      The cache does not make a step's cost constant: the new query still meets every earlier key.

  # Perplexity and tokenisation

  - id: perplexity-from-token-probabilities
    type: numeric
    difficulty: easy
    tags: [perplexity]
    draw: |
      a, b, c, d = 2 ** rng.integers(1, 7, size=4)
    prompt: |
      A language model gives the four tokens of a text the conditional probabilities 1/<<a>>, 1/<<b>>,
      1/<<c>> and 1/<<d>>. What is its perplexity per token on this text?
    solve: |
      bits = np.log2(a * b * c * d) / 4
    answer: 2 ** bits
    tolerance: 2%
    check: |
      from sklearn.metrics import log_loss

      result = np.exp(log_loss([1, 1, 1, 1], [1 / a, 1 / b, 1 / c, 1 / d], labels=[0, 1]))
    traps:
      - {value: bits, why: That is the cross-entropy in bits. Perplexity is 2 to that power.}
      - {value: (a + b + c + d) / 4, why: 'Perplexity is the geometric mean of the inverse probabilities, not the arithmetic one.'}
      - {value: 4 / (1 / a + 1 / b + 1 / c + 1 / d), why: 'Average the log probabilities, not the probabilities.'}
    explanation: |
      The tokens cost <<bits:.2f>> bits on average, and 2 to that power is <<answer:.2f>>. The model is as
      uncertain as a uniform choice among that many tokens.

  - id: bug-perplexity-targets-unshifted
    type: code_bug
    difficulty: medium
    tags: [perplexity]
    prompt: |
      `tokens` is an integer array, and row `t` of `logits` is a causal model's output after it has read
      `tokens[:t + 1]`, with one row for each token. `perplexity` should score every token but the first.
      `log_softmax` is SciPy's. Is a line wrong?
    code: |
      def perplexity(logits, tokens):
          log_p = log_softmax(logits[1:], axis=1)
          targets = tokens[1:]
          rows = np.arange(len(targets))
          loss = -log_p[rows, targets].mean()
          return np.exp(loss)
    fix: {replace: 'logits[1:], axis=1', with: 'logits[:-1], axis=1'}
    wrong_fixes:
      - {replace: 'logits[1:], axis=1', with: 'logits[:-1], axis=0', why: 'The rows now line up, but the softmax runs over positions instead of the vocabulary.'}
      - {replace: 'logits[1:], axis=1', with: 'logits[1:] / np.log(2), axis=1', why: 'The base of the log is not the problem, and the rows are still one step out.'}
    check: |
      def get_expected_perplexity(probabilities, tokens):
          factors = [row[token] for row, token in zip(probabilities, tokens[1:])]
          return np.prod(factors) ** (-1 / len(factors))

      # A bigram model that gives 0.8 to the next token of the cycle 0, 1, 2.
      table = np.array([[0.1, 0.8, 0.1], [0.1, 0.1, 0.8], [0.8, 0.1, 0.1]])
      tokens = np.array([0, 1, 2, 0, 1, 0, 1])
      found = perplexity(np.log(table[tokens]) + 2, tokens)
      error = abs(found - get_expected_perplexity(table[tokens], tokens))

      probabilities, tokens = rng.dirichlet(np.full(5, 2), size=9), rng.integers(5, size=9)
      logits = np.log(probabilities) + rng.normal(size=(9, 1))
      error += abs(perplexity(logits, tokens) - get_expected_perplexity(probabilities, tokens))
    claim: error < 1e-9
    explanation: |
      Row `t` predicts token `t + 1`, so the last row is dropped, not the first. As written each row is
      scored on the token that it has just read, and a good bigram model gets a perplexity of
      <<buggy.found:.1f>> instead of <<fixed.found:.1f>>.
    twin:
      explanation: |
        Nothing is wrong. Row `t` is scored on token `t + 1`, and the mean loss in nats is exponentiated with base $e$.

  - id: perplexity-depends-on-tokeniser
    type: true_false
    difficulty: medium
    tags: [perplexity, tokenisation]
    prompt: |
      Two language models with different tokenisers give the same total probability to a text. They must
      then have the same perplexity per token on it.
    answer: false
    explanation: |
      Perplexity spreads the total log probability over the tokens, so the model that cuts the text into
      more of them gets the lower figure without being any better. Compare bits per byte instead.
    twin:
      prompt: |
        Two language models with different tokenisers give the same total probability to a text. They must
        then have the same number of bits per byte on it.
      explanation: |
        The total log probability and the number of bytes are both the same. Perplexity per token could
        differ, because the number of tokens depends on the tokeniser.

  - id: first-bpe-merge
    type: choice
    difficulty: medium
    tags: [tokenisation]
    prompt: |
      Byte-pair encoding is trained from single letters, with no end-of-word symbol and no merges across
      words. The corpus has "stop" 5 times, "tot" 3 times, "ban" once, "band" once, "bank" once and "quip"
      twice. Which pair is merged first?
    options:
      - {text: t + o, correct: true, given: {pair: to}}
      - {text: a + n, given: {pair: an}, why: 'No pair is in more distinct words, but it occurs only <<count>> times in the corpus.'}
      - {text: s + t, given: {pair: st}, why: 'It opens the commonest word, but occurs only <<count>> times.'}
      - {text: q + u, given: {pair: qu}, why: 'These letters never occur apart, but BPE uses the raw count, which is <<count>>.'}
    check: |
      from collections import Counter

      corpus = ["stop"] * 5 + ["tot"] * 3 + ["ban", "band", "bank"] + ["quip"] * 2
      counts = Counter(word[i:i + 2] for word in corpus for i in range(len(word) - 1))
      count, highest = counts[pair], max(counts.values())
    claim: count == highest
    settles: true
    explanation: |
      BPE merges the adjacent pair that occurs most often in the corpus, counting every repeat of a word.
      The pair t + o is in both "stop" and "tot", so its counts from the two add up.

  - id: bug-bpe-merge-counts-characters
    type: code_bug
    difficulty: medium
    tags: [tokenisation]
    prompt: |
      `merge` should apply one byte-pair merge to a list of string `tokens`, from left to right,
      replacing each occurrence of the two adjacent tokens in the tuple `pair` by their concatenation.
      Is a line wrong?
    code: |
      def merge(tokens, pair):
          out, i = [], 0
          while i < len(tokens):
              if tuple(tokens[i:i + 2]) == pair:
                  joined = pair[0] + pair[1]
                  out.append(joined)
                  i += len(joined)
              else:
                  out.append(tokens[i])
                  i += 1
          return out
    fix: {replace: i += len(joined), with: i += len(pair)}
    wrong_fixes:
      - {replace: i += len(joined), with: 'i += len(pair[0])', why: 'This still counts characters, now those of the first token.'}
      - {replace: i += len(joined), with: i += len(pair) - 1, why: The second token of the pair is then read again.}
    check: |
      cases = [
          (["l", "o", "w"], ("l", "o"), ["lo", "w"]),
          (["a", "a", "a"], ("a", "a"), ["aa", "a"]),
          (["lo", "w", "e", "r"], ("lo", "w"), ["low", "e", "r"]),
          (["s", "low", "er"], ("low", "er"), ["s", "lower"]),
          (["b", "an", "b", "an", "d"], ("b", "an"), ["ban", "ban", "d"]),
          (["th", "er", "e", "f", "or", "e"], ("th", "er"), ["ther", "e", "f", "or", "e"]),
          (["l", "ow", "w", "lo", "lo", "w"], ("lo", "w"), ["l", "ow", "w", "lo", "low"]),
          (["a"], ("a", "a"), ["a"]),
          ([], ("a", "b"), []),
      ]
      wrong_cases = sum(list(merge(tokens, pair)) != merged for tokens, pair, merged in cases)
    claim: wrong_cases == 0
    explanation: |
      The index counts tokens, and a merge uses up two however many characters they hold. The slip hides
      while tokens are single letters; later, merging "lo" and "w" in "lower" swallows the "e".

  # Decoding

  - id: temperature-then-top-k
    type: numeric
    difficulty: medium
    tags: [decoding]
    draw: |
      first, second = rng.choice([0.4, 0.45, 0.5, 0.55]), rng.choice([0.2, 0.25, 0.3])
      third = round(0.6 * (1 - first - second), 2)
      probabilities = [first, second, third, round(1 - first - second - third, 2)]
      probabilities = sorted(probabilities, reverse=True)
    prompt: |
      At temperature 1, a model's next-token probabilities are <<probabilities>>. It is sampled at
      temperature 0.5 with top-$k$ filtering, $k = 2$. With what probability (as a decimal) is the likeliest token chosen?
    solve: |
      top, runner_up = probabilities[:2]
    answer: top**2 / (top**2 + runner_up**2)
    tolerance: 0.006
    check: |
      logits = np.log(probabilities) / 0.5
      logits[np.argsort(logits)[:-2]] = -np.inf
      result = softmax(logits).max()
    traps:
      - {value: top / (top + runner_up), why: 'That ignores the temperature, which scales the logits and not the probabilities.'}
      - {value: top**0.5 / (top**0.5 + runner_up**0.5), why: 'The logits are divided by the temperature, not multiplied.'}
      - {value: top**2 / np.sum(np.square(probabilities)), why: 'After filtering, renormalise over the two tokens that are kept.'}
    explanation: |
      Dividing the logits by 0.5 squares the probabilities. Keeping the two largest and renormalising
      gives $<<top>>^2 / (<<top>>^2 + <<runner_up>>^2)$ = <<answer:.3f>>.

  - id: temperature-raises-entropy
    type: true_false
    difficulty: easy
    tags: [decoding]
    prompt: |
      For fixed, finite logits that are not all equal, raising the softmax temperature always increases
      <<quantity>>.
    given:
      quantity: {text: the entropy of the next token, code: 'lambda p: -p @ np.log(p)'}
    answer: true
    check: |
      logits, temperature = np.array([3.0, 2.5, 0.0, -0.5, -1.0]), np.linspace(0.5, 4, 36)
      value = [quantity(softmax(logits / T)) for T in temperature]
      smallest_rise = np.diff(value).min()
    claim: smallest_rise > 0
    plot: {x: temperature, y: [value]}
    explanation: |
      Dividing by a higher temperature shrinks every gap between logits, which moves the distribution
      steadily towards uniform. The ranking of the tokens stays the same.
    twin:
      given:
        quantity: {text: the probability of the second-likeliest token, code: 'lambda p: np.sort(p)[-2]'}
      explanation: |
        The runner-up gains from the leader but loses to the tail, and ends at the uniform probability. One
        that starts above that level must fall at some point.

  - id: settings-equal-to-greedy
    type: choice
    difficulty: easy
    tags: [decoding]
    prompt: |
      Assuming no ties, which of these always produces the same text as greedy decoding? Settings that
      are not mentioned have no effect.
    options:
      - {text: 'Top-$k$ with $k = 1$, at temperature 2', correct: true, why: 'A positive temperature keeps the ranking, and only the top token survives.'}
      - {text: 'Top-$p$ with $p = 1$, at temperature 1', why: 'That keeps every token, so it is plain sampling.'}
      - {text: 'Top-$p$ with $p = 0.5$, at temperature 0.5', why: Several tokens survive whenever the top one has less than half the probability.}
      - {text: 'Beam search with 2 beams, without sampling', why: 'It is deterministic, but can prefer a text that starts with the second-best token.'}
    explanation: |
      Greedy decoding takes the likeliest token at each step. Any filter that leaves exactly that token
      does the same, whatever the temperature.

  - id: beam-search-can-miss-best-sequence
    type: true_false
    difficulty: medium
    tags: [decoding]
    prompt: |
      A language model has a vocabulary of three tokens and generates exactly two. Beam search with a
      width of <<width>> always finds the most probable two-token sequence.
    given: {width: 2}
    answer: false
    check: |
      misses = 0
      for _ in range(300):
          first = rng.dirichlet([20, 20, 20])
          joint = first[:, None] * rng.dirichlet([0.5, 0.5, 0.5], size=3)
          beams = np.argsort(-first)[:width]
          misses += joint[beams].max() < joint.max()
    claim: misses == 0
    explanation: |
      The pruned first token may have the one confident continuation: with first probabilities 0.4, 0.35 and
      0.25, a certain follower of the last beats evenly split followers of the others. Beam search, like
      greedy decoding, is a heuristic.
    twin:
      given: {width: 3}
      explanation: |
        Three beams keep every possible first token, so all nine sequences are scored and the search is
        exhaustive. With fewer beams, or a longer sequence, the best prefix could be pruned.

  - id: bug-nucleus-drops-crossing-token
    type: code_bug
    difficulty: medium
    tags: [decoding]
    prompt: |
      `nucleus` should keep the smallest set of likeliest tokens whose total probability is at least `p`,
      and return the renormalised distribution over the whole vocabulary. `probs` is a 1-D array and
      `0 < p < 1`. Is a line wrong?
    code: |
      def nucleus(probs, p):
          order = np.argsort(-probs)
          ranked = probs[order]
          kept = order[:np.sum(ranked.cumsum() < p)]
          out = np.zeros_like(probs)
          out[kept] = probs[kept]
          return out / out.sum()
    fix: {replace: 'np.sum(ranked.cumsum() < p)]', with: 'np.sum(ranked.cumsum() < p) + 1]'}
    wrong_fixes:
      - {replace: 'np.sum(ranked.cumsum() < p)]', with: 'np.sum(ranked.cumsum() <= p)]', why: This helps only when a running total equals `p` exactly.}
      - {replace: 'np.sum(ranked.cumsum() < p)]', with: 'max(np.sum(ranked.cumsum() < p), 1)]', why: 'The set is never empty now, but it can still hold less than `p`.'}
    check: |
      # These probabilities are exact in binary, so a running total can equal p.
      probs = np.array([0.125, 0.5, 0.0625, 0.3125])
      expected = {0.25: [0, 1, 0, 0], 0.5: [0, 1, 0, 0], 0.75: [0, 8, 0, 5], 0.875: [2, 8, 0, 5]}
      cases = [(probs, p, weights) for p, weights in expected.items()]
      probs = rng.dirichlet(np.ones(9))
      mass_of_likelier = np.array([probs[probs > value].sum() for value in probs])
      cases += [(probs, p, probs * (mass_of_likelier < p)) for p in [*rng.uniform(size=4), 1 - 1e-9]]
      with np.errstate(invalid="ignore"):
          wrong_cases = sum(
              not np.allclose(nucleus(probs.copy(), p), np.divide(weights, sum(weights)))
              for probs, p, weights in cases
          )
    claim: wrong_cases == 0
    explanation: |
      The token that takes the total up to `p` belongs in the set. Without it too little is kept, and
      when the top token alone reaches `p` nothing is, so the result is 0/0.
    twin:
      explanation: |
        Nothing is wrong. It keeps the tokens whose running total is short of `p` and the one that reaches
        it, so the set is never empty.

  - id: speculative-sampling-is-exact
    type: true_false
    difficulty: hard
    tags: [decoding]
    prompt: |
      In speculative decoding, a token $x$ drawn from a draft distribution $q$ is accepted with probability
      $\min(1, p(x)/q(x))$. If a rejected token is replaced by a draw from <<fallback>>, the result always
      follows the target distribution $p$ exactly.
    given:
      fallback: {text: $p$ itself, code: 'lambda p, q: p'}
    answer: false
    check: |
      p, q = np.array([0.5, 0.3, 0.2]), np.array([0.1, 0.3, 0.6])
      accepted = q * np.minimum(1, p / q)
      produced = accepted + (1 - accepted.sum()) * fallback(p, q) / fallback(p, q).sum()
      error = np.abs(produced - p).max()
    claim: error < 1e-12
    explanation: |
      Acceptance already gives each token $\min(p, q)$, so only the shortfall $\max(0, p - q)$ remains to be
      supplied. Redrawing from that, normalised, is exact however poor the draft; redrawing from $p$ gives
      too much to tokens that already have their full share.
    twin:
      given:
        fallback: {text: 'the normalised $\max(0, p - q)$', code: 'lambda p, q: np.maximum(0, p - q)'}

  # LoRA

  - id: lora-trainable-parameter-count
    type: numeric
    difficulty: easy
    tags: [lora, parameters]
    draw: |
      outputs, inputs = rng.choice([200, 300, 500, 800]), rng.choice([100, 400, 600, 1000])
      rank = rng.choice([2, 4, 8, 16])
    prompt: |
      A frozen <<outputs>>×<<inputs>> weight matrix is adapted by LoRA with rank <<rank>>. How many trainable
      parameters does the adapter have?
    solve: |
      full = outputs * inputs
    answer: rank * (outputs + inputs)
    tolerance: 0
    check: |
      from scipy import sparse
      from sklearn.decomposition import TruncatedSVD

      # Have a library factorise a matrix of that shape at that rank, and count what it returns.
      factoriser = TruncatedSVD(rank, n_iter=0, random_state=seed)
      B = factoriser.fit_transform(sparse.eye(outputs, inputs, format="csr"))
      result = B.size + factoriser.components_.size
    traps:
      - {value: rank * inputs, why: That is only the factor that projects down.}
      - {value: rank * outputs, why: That is only the factor that projects back up.}
      - {value: full, why: 'The update has that shape, but it is stored as two thin factors.'}
    explanation: |
      The update is $BA$, where $B$ is <<outputs>>×<<rank>> and $A$ is <<rank>>×<<inputs>>. That is
      <<answer:.0f>> parameters, against <<full>> for full fine-tuning.

  - id: lora-first-gradient
    type: true_false
    difficulty: hard
    tags: [lora]
    prompt: |
      A LoRA layer computes $(W + BA)x$, with $A$ initialised at random and $B$ at zero. On the first
      training step, the gradient of the data loss with respect to $<<factor>>$ is always zero.
    given: {factor: A}
    answer: true
    check: |
      W, X, Y = rng.normal(size=(3, 4, 4))
      factors = {"A": rng.normal(size=(2, 4)), "B": np.zeros((4, 2))}

      def loss(A, B):
          return (((W + B @ A) @ X - Y) ** 2).mean()

      gradient = numerical_gradient(lambda value: loss(**factors | {factor: value}), factors[factor])
      size = np.linalg.norm(gradient)
    claim: size < 1e-9
    explanation: |
      If $G$ is the gradient for the whole matrix, $A$ gets $B^\top G$ and $B$ gets $G A^\top$. So at first
      only $B$ moves, and $A$ follows once $B$ is non-zero. With both at zero neither would ever move.
    twin:
      given: {factor: B}

  - id: what-lora-saves
    type: choice
    multiple: true
    difficulty: medium
    tags: [lora]
    prompt: |
      Low-rank LoRA adapters are trained in every layer of a model with Adam. Compared with full
      fine-tuning at the same precision and batch size, which of these shrink to a small fraction?
    options:
      - {text: The memory for the optimiser's state, correct: true, why: Adam keeps its two moments for trainable parameters only.}
      - {text: The storage for each fine-tuned variant, correct: true, why: One base model is shared and only the adapters are saved.}
      - {text: The arithmetic of a forward pass, why: The full frozen matrices are still applied.}
      - {text: The arithmetic of a backward pass, why: 'Gradients must still flow back through every frozen matrix. Skipping their weight gradients saves only about half.'}
      - {text: The memory for the weights during inference, why: 'The whole base model is still needed, with the adapters merged in or not.'}
    explanation: |
      LoRA shrinks whatever scales with the number of trainable parameters. The network that is run is
      as large as before.
