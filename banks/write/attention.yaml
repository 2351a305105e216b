course: ml
topic: attention
title: Attention, transformers and language models
setup: |
  from copy import deepcopy

  def attend_to_selected_keys(Q, K, V, mask):
      """Select the permitted keys of each query by indexing, then apply softmax to those alone."""
      output = np.zeros((*Q.shape[:2], V.shape[2]))
      for batch, query in np.ndindex(Q.shape[:2]):
          scores = K[batch, mask[query]] @ Q[batch, query] / Q.shape[2] ** 0.5
          output[batch, query] = np.exp(scores - np.logaddexp.reduce(scores)) @ V[batch, mask[query]]
      return output

  def encode_by_rotation(length, dimension, base):
      """Read each (sine, cosine) pair from the powers of a complex number of modulus 1."""
      rotations = np.exp(1j * np.exp(-np.log(base) * np.arange(0, dimension, 2) / dimension))
      powers = np.vander(rotations, length, increasing=True).T
      return np.stack([powers.imag, powers.real], axis=2).reshape(length, -1)[:, :dimension]

  def preserves_arguments(function, *arguments):
      originals = deepcopy(arguments)
      function(*arguments)
      return all(map(np.array_equal, arguments, originals))

questions:
  - id: write-masked-attention
    type: code
    difficulty: hard
    tags: [attention, masking, numerics]
    prompt: |
      Write scaled dot-product attention for a batch. The float arrays are `Q` `(b, n, d_k)`, `K`
      `(b, m, d_k)` and `V` `(b, m, d_v)`. Return an array of shape `(b, n, d_v)`.

      A score is the dot product of a query and a key, divided by `sqrt(d_k)`. Scores may reach ±10,000.

      `mask` is a Boolean array of shape `(n, m)`, shared by the batch. `mask[i, j]` is `True` if query `i`
      may attend to key `j`. The softmax is over the permitted keys only. A query with no permitted key has an
      output of zeros. Do not modify the arguments.
    hints:
      - Set masked scores to `-np.inf` before the softmax, so that their weights are exactly 0.
      - Subtract each row's maximum after masking. A masked score may be far above the permitted ones.
      - A fully masked row gives `-inf - -inf`, which is NaN. Find such rows with `mask.any(axis=1)`.
    forbid: [torch, scipy]
    starter: |
      def compute_attention(Q, K, V, mask):
          """Return the attention output, of shape (b, n, d_v)."""
          ...
    solution: |
      def compute_attention(Q, K, V, mask):
          scores = Q @ K.mT / np.sqrt(Q.shape[-1])
          has_key = mask.any(axis=1)
          masked = np.where(mask, scores, -np.inf)[:, has_key]
          exponentials = np.exp(masked - masked.max(axis=-1, keepdims=True))
          totals = exponentials.sum(axis=-1, keepdims=True)
          weights = np.zeros_like(scores)
          weights[:, has_key] = exponentials / totals
          return weights @ V
    tests:
      - name: equal scores average the permitted values
        setup: |
          Q, K = np.zeros((1, 2, 4)), np.ones((1, 3, 4))
          V = np.array([[[2.0], [4.0], [9.0]]])
          mask = np.array([[True, True, False], [True, True, True]])
        call: compute_attention(Q, K, V, mask)
        expected: np.array([[[3.0], [5.0]]])
      - name: a random batch with a random mask
        setup: &random-batch |
          key_size = rng.integers(6, 9)
          Q, K = rng.normal(size=(2, 4, key_size)), rng.normal(size=(2, 5, key_size))
          V, mask = rng.normal(size=(2, 5, 3)), rng.random((4, 5)) < 0.5
          mask[np.arange(4), rng.integers(5, size=4)] = True
        call: compute_attention(Q, K, V, mask)
        expected: attend_to_selected_keys(Q, K, V, mask)
      - name: a fully masked query gives zeros
        setup: |
          Q, K, V = rng.normal(size=(2, 3, 5)), rng.normal(size=(2, 4, 5)), rng.normal(size=(2, 4, 6))
          mask = np.tri(3, 4, k=-1, dtype=bool)
        call: compute_attention(Q, K, V, mask)
        expected: attend_to_selected_keys(Q, K, V, mask)
      - name: large scores with the largest one masked
        setup: |
          Q = np.array([[[1.0], [-1.0], [1.0], [1.0]]])
          K = np.array([[[10000.0], [-9999.0], [-10000.0]]])
          V = rng.normal(size=(1, 3, 2))
          mask = np.array([[0, 1, 1], [1, 1, 1], [1, 1, 0], [0, 0, 1]], dtype=bool)
        call: compute_attention(Q, K, V, mask)
        expected: attend_to_selected_keys(Q, K, V, mask)
      - name: the arguments are not modified
        setup: *random-batch
        claim: preserves_arguments(compute_attention, Q, K, V, mask)
    wrong_solutions:
      - replace: np.where(mask, scores, -np.inf)
        with: (scores * mask)
        why: A score of 0 still has weight, since `exp(0)` is 1. A masked score must be `-np.inf`.
      - replace: |
          has_key = mask.any(axis=1)
              masked = np.where(mask, scores, -np.inf)[:, has_key]
        with: |
          has_key = slice(None)
              masked = np.where(mask, scores, -1e9)
        why: With a finite fill value, a fully masked query gives equal weight to all the masked keys.
      - replace: np.sqrt(Q.shape[-1])
        with: np.sqrt(V.shape[-1])
        why: The scale comes from `d_k`, the number of terms in each dot product, not from `d_v`.
      - replace: masked - masked.max(axis=-1, keepdims=True)
        with: masked - scores[:, has_key].max(axis=-1, keepdims=True)
        why: If the maximum is a masked score, every permitted weight can underflow to 0. Mask first.
    other_solutions:
      - |
        def compute_attention(Q, K, V, mask):
            scores = np.einsum("bnd,bmd->bnm", Q, K) * K.shape[2] ** -0.5
            scores[:, ~mask] = -1e30
            weights = np.exp(scores - scores.max(2)[..., None]) * mask
            weights /= np.maximum(weights.sum(2), 1)[..., None]
            return np.einsum("bnm,bmv->bnv", weights, V)
    explanation: |
      Attention is a mean of the values, weighted by a softmax over the keys. A dot product of `d_k`
      independent terms of unit variance has variance `d_k`, hence the division by `sqrt(d_k)`. A score of
      `-inf` removes a key from both the numerator and the denominator. Subtracting the largest permitted
      score prevents overflow and keeps the denominator at least 1. The tempting mistake is to fill with
      `-1e9` and do nothing more: softmax ignores a constant shift, so a fully masked query then attends to
      every masked key.

  - id: write-sinusoidal-encoding
    type: code
    difficulty: easy
    tags: [positions]
    prompt: |
      Return the sinusoidal positional encoding as a float array of shape `(length, dimension)`. Row `p`
      encodes position `p`, counted from 0.

      Sines and cosines are interleaved. For `i = 0, 1, …`, column `2 * i` holds the sine and column
      `2 * i + 1` the cosine of the angle `p / base ** (2 * i / dimension)`, in radians.

      `length` and `dimension` are positive integers, and `base` is a float above 1. If `dimension` is odd,
      the last column is a sine with no matching cosine.
    hints:
      - Broadcast a column of positions against a row of frequencies to get all the angles.
      - Column `j` belongs to pair `i = j // 2`, so columns `2 * i` and `2 * i + 1` share an angle.
    forbid: [torch]
    starter: |
      def encode_positions(length, dimension, base):
          """Return the encoding, of shape (length, dimension)."""
          ...
    solution: |
      def encode_positions(length, dimension, base):
          positions, columns = np.indices((length, dimension))
          angles = positions / base ** (2 * (columns // 2) / dimension)
          return np.where(columns % 2 == 0, np.sin(angles), np.cos(angles))
    tests:
      - name: two positions in four dimensions
        call: encode_positions(2, 4, 100.0)
        expected: np.array([[0, 1, 0, 1], [np.sin(1), np.cos(1), np.sin(0.1), np.cos(0.1)]])
      - name: an even dimension and a random base
        setup: |
          length, dimension = int(rng.integers(13, 30)), 2 * int(rng.integers(3, 7))
          base = rng.uniform(50, 10000)
        call: encode_positions(length, dimension, base)
        expected: encode_by_rotation(length, dimension, base)
      - name: an odd dimension ends with a sine
        setup: length, dimension = int(rng.integers(2, 5)), 2 * int(rng.integers(2, 6)) + 1
        call: encode_positions(length, dimension, 10000.0)
        expected: encode_by_rotation(length, dimension, 10000.0)
      - name: one position in one dimension keeps both axes
        call: encode_positions(1, 1, 10000.0)
        expected: np.zeros((1, 1))
    wrong_solutions:
      - replace: 2 * (columns // 2)
        with: columns
        why: A cosine has the same frequency as the sine before it. The exponent uses `2 * i` for both.
      - replace: 2 * (columns // 2)
        with: 4 * (columns // 2)
        why: The even column index is already `2 * i`. Doubling it again doubles the exponent.
      - replace: np.indices((length, dimension))
        with: np.mgrid[1:length + 1, :dimension]
        why: Positions are counted from 0, so the first row is `[0, 1, 0, 1, ...]`.
    other_solutions:
      - |
        import math

        def encode_positions(length, dimension, base):
            rows = []
            for position in range(length):
                row = []
                for column in range(0, dimension, 2):
                    angle = position * base ** (-column / dimension)
                    row += [math.sin(angle), math.cos(angle)]
                rows.append(row[:dimension])
            return rows
    explanation: |
      Each pair of columns is a point on the unit circle that rotates at its own frequency, and the
      frequencies fall geometrically from 1 towards `1 / base`. Moving `k` positions rotates each pair by an
      angle that depends only on `k`, so a relative offset is a linear map of the encoding. That needs the
      sine and cosine of a pair to share a frequency. The tempting mistake is to put the column index in the
      exponent, which gives each cosine a different frequency from its sine.
