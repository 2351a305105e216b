course: ml
topic: attention
title: Attention, transformers and language models
requires: [torch]
setup: |
  import torch
  import torch.nn.functional as F
  from torch import nn

  def rotate_with_matrices(x, positions, base):
      """Multiply each token by a block-diagonal rotation matrix."""
      head_dim = x.shape[-1]
      matrices = np.zeros((len(positions), head_dim, head_dim))
      for index, position in enumerate(positions.tolist()):
          for start in range(0, head_dim, 2):
              angle = position / base ** (start / head_dim)
              block = [[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]
              matrices[index, start : start + 2, start : start + 2] = block
      return (torch.from_numpy(matrices).float() @ x[..., None])[..., 0]

  PROJECTION_NAMES = ("q_proj", "k_proj", "v_proj", "out_proj")

  def draw_state(model_dim):
      return {
          f"{name}.{kind}": torch.randn(shape) / model_dim**0.5
          for name in PROJECTION_NAMES
          for kind, shape in [("weight", (model_dim, model_dim)), ("bias", (model_dim,))]
      }

  def build_identity_state(model_dim, query_scale):
      """Return zero biases and identity weights, with the query weight scaled."""
      state = {f"{name}.weight": torch.eye(model_dim) for name in PROJECTION_NAMES}
      state["q_proj.weight"] *= query_scale
      return state | {f"{name}.bias": torch.zeros(model_dim) for name in PROJECTION_NAMES}

  def load_state(layer, state):
      with torch.no_grad():
          for name, tensor in state.items():
              layer.get_parameter(name).copy_(tensor)
      return layer

  def compute_reference_output(x, state, head_count):
      def apply_projection(name, inputs):
          return F.linear(inputs, state[f"{name}.weight"], state[f"{name}.bias"])

      blocks = [apply_projection(name, x).chunk(head_count, -1) for name in PROJECTION_NAMES[:3]]
      heads = [F.scaled_dot_product_attention(*head, is_causal=True) for head in zip(*blocks)]
      return apply_projection("out_proj", torch.cat(heads, -1))

  def compute_gradients(output, upstream, tensors):
      gradients = torch.autograd.grad(output, list(tensors.values()), upstream, allow_unused=True)
      return dict(zip(tensors, gradients))

  def draw_weights(model_dim):
      return tuple(torch.randn(model_dim, model_dim) / model_dim**0.5 for _ in range(4))

  def attend_to_sequence(x, weights, head_count):
      """Return the output and the cache for a whole sequence, in one pass."""
      queries, keys, values = (torch.stack((x @ w).chunk(head_count, -1), 1) for w in weights[:3])
      heads = F.scaled_dot_product_attention(queries, keys, values, is_causal=True)
      return torch.cat(heads.unbind(1), -1) @ weights[3], (keys, values)

  def decode_chunks(function, x, weights, head_count, chunk_lengths):
      """Pass `x` to `function` in chunks. Return the joined outputs and the last cache."""
      outputs, cache = [], None
      for chunk in x.split(chunk_lengths, 1):
          output, cache = function(chunk.contiguous(), weights, head_count, cache)
          outputs.append(output)
      return torch.cat(outputs, 1), cache

questions:
  - id: write-rotary-embedding-torch
    type: code
    difficulty: medium
    tags: [positions, attention, pytorch]
    prompt: |
      Write rotary position embedding (RoPE). `x` is a float32 tensor of shape `(..., length, head_dim)`,
      possibly non-contiguous, and `head_dim` is even. The integer tensor `positions`, of shape `(length,)`,
      gives each token's position, and need not start at 0 or be consecutive.

      Features `2i` and `2i + 1` form pair `i`, counting from 0. With
      `angle = position * base ** (-2 * i / head_dim)`, the pair `(a, b)` becomes
      `(a cos(angle) - b sin(angle), a sin(angle) + b cos(angle))`.

      Return a tensor with the shape and feature order of `x`. Do not modify `x`. Gradients must reach it.
    hints:
      - The angles are an outer product of positions and frequencies, of shape `(length, head_dim // 2)`.
      - '`x[..., 0::2]` and `x[..., 1::2]` are the first and second members of all the pairs.'
      - To interleave the results, stack them on a new last axis and flatten the last two axes.
    starter: |
      import torch

      def apply_rope(x, positions, base=10000.0):
          """Rotate each pair of adjacent features by its token's angle."""
    solution: |
      import torch

      def apply_rope(x, positions, base=10000.0):
          head_dim = x.shape[-1]
          exponents = torch.arange(0, head_dim, 2, device=x.device) / head_dim
          angles = positions[:, None] * base**-exponents
          cos, sin = angles.cos(), angles.sin()
          even, odd = x[..., 0::2], x[..., 1::2]
          pairs = [even * cos - odd * sin, even * sin + odd * cos]
          return torch.stack(pairs, dim=-1).flatten(-2)
    tests:
      - name: two pairs at positions 0, 1 and 2, with frequencies 1 and 0.1
        setup: x, positions = torch.tensor(3 * [[1.0, 0.0, 0.0, 1.0]]), torch.tensor([0, 1, 2])
        call: apply_rope(x, positions, 100.0)
        expected: |
          torch.tensor([[np.cos(t), np.sin(t), -np.sin(t / 10), np.cos(t / 10)] for t in range(3)])
        tolerance: 0.0001
      - name: batch and head axes, with unordered positions and a random base
        setup: x, positions, base = torch.randn(2, 3, 5, 8), torch.randperm(30)[:5], rng.uniform(20, 500)
        call: apply_rope(x, positions, base)
        expected: rotate_with_matrices(x, positions, base)
        tolerance: 0.0001
      - name: one token at a later position, with the default base
        setup: x, positions = torch.randn(3, 1, 6), torch.randint(10, 30, (1,))
        call: apply_rope(x, positions)
        expected: rotate_with_matrices(x, positions, 10000.0)
        tolerance: 0.0001
      - name: a transposed input is accepted and is not modified
        setup: x, positions = torch.randn(2, 5, 3, 4).transpose(1, 2), torch.arange(5)
        call: dict(output=apply_rope(x, positions, 50.0), x=x)
        expected: dict(output=rotate_with_matrices(x, positions, 50.0), x=x.clone())
        tolerance: 0.0001
      - name: the gradient is the inverse rotation of the upstream gradient
        setup: |
          x, upstream = torch.randn(2, 3, 6, requires_grad=True), torch.randn(2, 3, 6)
          positions = torch.tensor([4, 5, 9])
        call: torch.autograd.grad(apply_rope(x, positions, 50.0), x, upstream)[0]
        expected: rotate_with_matrices(upstream, -positions, 50.0)
        tolerance: 0.0001
    wrong_solutions:
      - replace: torch.stack(pairs, dim=-1).flatten(-2)
        with: torch.cat(pairs, dim=-1)
        why: Concatenation puts all the even features first. The rotated pairs must be interleaved again.
      - replace: x[..., 0::2], x[..., 1::2]
        with: x.chunk(2, dim=-1)
        why: This pairs feature `i` with feature `i + head_dim / 2`, which is the other common convention.
      - replace: positions[:, None]
        with: torch.arange(len(positions))[:, None]
        why: A token's index in `x` is not its position when decoding continues from a cache.
      - replace: torch.arange(0, head_dim, 2, device=x.device)
        with: torch.arange(head_dim // 2)
        why: The exponent of pair `i` is `-2 * i / head_dim`, not `-i / head_dim`.
    other_solutions:
      - |
        import torch

        def apply_rope(x, positions, base=10000.0):
            pair_count = x.shape[-1] // 2
            frequencies = torch.tensor([base ** (-i / pair_count) for i in range(pair_count)])
            angles = torch.outer(positions.float(), frequencies)
            pairs = torch.view_as_complex(x.reshape(*x.shape[:-1], pair_count, 2).contiguous())
            rotated = pairs * torch.polar(torch.ones_like(angles), angles)
            return torch.view_as_real(rotated).reshape(x.shape)
    explanation: |
      Rotary position embedding rotates each pair of features by an angle proportional to the position.
      Rotations satisfy $R(m\theta)^\top R(n\theta) = R((n - m)\theta)$, so the dot product of a query at
      $m$ and a key at $n$ depends on the positions only through $n - m$. The frequencies fall
      geometrically from 1, so the first pairs resolve nearby tokens and the last pairs distant ones.

      The tempting mistake is to mix the two layouts in common use: adjacent features, as here, or feature
      `i` with feature `i + head_dim / 2`. Either works, but weights trained with one are wrong for the other.

  - id: write-causal-self-attention-module
    type: code
    difficulty: medium
    tags: [attention, masking, shapes, pytorch]
    prompt: |
      Write causal multi-head self-attention. The input and output have shape `(batch, length, model_dim)`.
      Create four layers `nn.Linear(model_dim, model_dim)`, with biases, named `q_proj`, `k_proj`, `v_proj`
      and `out_proj`.
      Head `h` takes the `h`-th contiguous block of `head_dim = model_dim // head_count` features (the
      division is exact) of the queries, keys and values. Scores are dot products divided by
      `sqrt(head_dim)`, and may reach ±1,000,000. Each token attends to itself and earlier tokens.
      Concatenate the heads in order and apply `out_proj`. Gradients must reach `x` and all parameters.
    hints:
      - Reshape each projection to `(batch, length, head_count, head_dim)`, then swap axes 1 and 2.
      - Set the scores above the diagonal to minus infinity before the softmax over the key axis.
      - Swap the axes back before merging the heads.
    forbid: &attention_implementations
      - torch.nn.MultiheadAttention
      - torch.nn.attention
      - torch.nn.functional.multi_head_attention_forward
      - torch.nn.functional.scaled_dot_product_attention
    starter: |
      import torch
      from torch import nn

      class CausalSelfAttention(nn.Module):
          def __init__(self, model_dim, head_count):
              super().__init__()

          def forward(self, x):
              """Attend from each token to itself and earlier tokens."""
    solution: |
      import torch
      from torch import nn

      class CausalSelfAttention(nn.Module):
          def __init__(self, model_dim, head_count):
              super().__init__()
              self.head_count = head_count
              self.q_proj = nn.Linear(model_dim, model_dim)
              self.k_proj = nn.Linear(model_dim, model_dim)
              self.v_proj = nn.Linear(model_dim, model_dim)
              self.out_proj = nn.Linear(model_dim, model_dim)

          def forward(self, x):
              batch, length, model_dim = x.shape
              head_dim = model_dim // self.head_count
              shape = (batch, length, self.head_count, head_dim)
              queries, keys, values = (
                  layer(x).view(shape).transpose(1, 2)
                  for layer in (self.q_proj, self.k_proj, self.v_proj)
              )
              scores = queries @ keys.mT / head_dim**0.5
              is_future = torch.ones_like(scores, dtype=torch.bool).triu(1)
              scores = scores.masked_fill(is_future, -torch.inf)
              heads = scores.softmax(dim=-1) @ values
              return self.out_proj(heads.transpose(1, 2).reshape(x.shape))
    tests:
      - name: zero queries and identity projections give the running mean
        setup: |
          layer = load_state(CausalSelfAttention(2, 1), build_identity_state(2, query_scale=0))
          x = torch.tensor([[[6.0, 0.0], [0.0, 2.0], [3.0, 7.0]]])
        call: layer(x)
        expected: torch.tensor([[[6.0, 0.0], [3.0, 1.0], [3.0, 3.0]]])
      - name: three heads with random parameters, on lengths 5, 1 and 7
        setup: |
          state = draw_state(12)
          layer = load_state(CausalSelfAttention(12, 3), state)
          inputs = [torch.randn(2, length, 12) for length in (5, 1, 7)]
        call: '[layer(x) for x in inputs]'
        expected: '[compute_reference_output(x, state, 3) for x in inputs]'
      - name: very large scores neither overflow nor reveal later tokens
        setup: |
          state = build_identity_state(2, query_scale=-1)
          layer = load_state(CausalSelfAttention(2, 2), state)
          x = torch.tensor([[[800.0, 1.0], [-700.0, 2.0], [600.0, -1.0]]])
        call: layer(x)
        expected: compute_reference_output(x, state, 2)
      - name: gradients of x and all eight parameters
        setup: |
          state = {name: tensor.requires_grad_() for name, tensor in draw_state(10).items()}
          layer = load_state(CausalSelfAttention(10, 2), state)
          x, upstream = torch.randn(3, 4, 10, requires_grad=True), torch.randn(3, 4, 10) / 4
        call: compute_gradients(layer(x), upstream, dict(layer.named_parameters(), x=x))
        expected: compute_gradients(compute_reference_output(x, state, 2), upstream, dict(state, x=x))
    wrong_solutions:
      - replace: head_dim**0.5
        with: model_dim**0.5
        why: Each dot product has `head_dim` terms, so the divisor is `sqrt(head_dim)`.
      - replace: layer(x).view(shape).transpose(1, 2)
        with: layer(x).view(batch, self.head_count, length, head_dim)
        why: '`view` does not reorder elements, so this mixes tokens with heads. Split, then transpose.'
      - replace: heads.transpose(1, 2).reshape(x.shape)
        with: heads.reshape(x.shape)
        why: The head axis must be next to the feature axis before the two are merged.
      - replace: -torch.inf
        with: '0.0'
        why: A score of 0 still has the weight exp(0) before normalisation, so later tokens leak.
    other_solutions:
      - |
        import math

        import torch

        class CausalSelfAttention(torch.nn.Module):
            def __init__(self, model_dim, head_count):
                super().__init__()
                self.head_dim = model_dim // head_count
                for name in ("out_proj", "q_proj", "k_proj", "v_proj"):
                    self.add_module(name, torch.nn.Linear(model_dim, model_dim))
                self.register_buffer("mask", torch.full((64, 64), -1e9).triu(1))

            def forward(self, x):
                queries, keys, values = self.q_proj(x), self.k_proj(x), self.v_proj(x)
                mask = self.mask[: x.shape[1], : x.shape[1]]
                output = torch.zeros(x.shape)
                for start in range(0, x.shape[2], self.head_dim):
                    block = (..., slice(start, start + self.head_dim))
                    scores = torch.einsum("bqd,bkd->bqk", queries[block], keys[block])
                    probabilities = torch.softmax(scores / math.sqrt(self.head_dim) + mask, 2)
                    output[block] = torch.bmm(probabilities, values[block])
                return self.out_proj(output)
    explanation: |
      Multi-head attention runs scaled dot-product attention separately on each block of features. With the
      head axis moved next to the batch axis, one matrix product computes the scores of all heads. A dot
      product of `head_dim` independent unit-variance terms has variance `head_dim`, hence the divisor. The
      causal mask is applied before the softmax, where minus infinity becomes a weight of exactly 0 and
      the remaining weights still sum to 1.

      The tempting mistake is to reshape directly to `(batch, head_count, length, head_dim)`. The shape is
      right, but a row no longer belongs to one token, so the mask does not hide the future.

  - id: write-attention-with-kv-cache
    type: code
    difficulty: hard
    tags: [attention, kv-cache, masking, decoding, pytorch]
    prompt: |
      Write causal multi-head attention with a KV cache, for inference. `x` holds one or more new tokens,
      with shape `(batch, length, model_dim)`. `weights` is `(w_q, w_k, w_v, w_out)`, each of shape
      `(model_dim, model_dim)` and applied as `x @ w`. Head `h` takes the `h`-th contiguous block of
      `head_dim = model_dim // head_count` features, and scores are dot products divided by `sqrt(head_dim)`.

      `cache` is `None`, or the `(keys, values)` of all earlier tokens, each of shape
      `(batch, head_count, past_length, head_dim)`. A new token attends to every cached token, the earlier
      new tokens and itself. Concatenate the heads in order and apply `w_out`.

      Return `(output, (keys, values))`: `output` has the shape of `x`, and the new cache has the new tokens
      appended. Do not modify the arguments.
    hints:
      - Project only the new tokens, split the heads, and concatenate with the cache along axis 2.
      - The scores have `length` rows and `past_length + length` columns, so the mask need not be square.
      - New token `i` is at position `past_length + i`. Mask the columns after that position.
    forbid: *attention_implementations
    starter: |
      import torch

      def attend_with_cache(x, weights, head_count, cache=None):
          """Return the output for the new tokens, and the extended cache."""
    solution: |
      import torch

      def attend_with_cache(x, weights, head_count, cache=None):
          w_q, w_k, w_v, w_out = weights
          batch, length, model_dim = x.shape
          head_dim = model_dim // head_count
          shape = (batch, length, head_count, head_dim)
          queries, keys, values = (
              (x @ w).view(shape).transpose(1, 2) for w in (w_q, w_k, w_v)
          )
          if cache is not None:
              past_keys, past_values = cache
              keys = torch.cat([past_keys, keys], dim=2)
              values = torch.cat([past_values, values], dim=2)
          past_length = keys.shape[2] - length
          scores = queries @ keys.mT / head_dim**0.5
          is_future = torch.ones_like(scores).triu(past_length + 1).bool()
          scores = scores.masked_fill(is_future, -torch.inf)
          heads = scores.softmax(dim=-1) @ values
          output = heads.transpose(1, 2).reshape(x.shape) @ w_out
          return output, (keys, values)
    tests:
      - name: zero queries average one cached value and the new values so far
        setup: |
          weights = (torch.zeros(1, 1), torch.ones(1, 1), torch.ones(1, 1), torch.ones(1, 1))
          cache = (torch.tensor([[[[5.0]]]]), torch.tensor([[[[6.0]]]]))
          x = torch.tensor([[[2.0], [7.0]]])
        call: attend_with_cache(x, weights, 1, cache)
        expected: |
          (
              torch.tensor([[[4.0], [5.0]]]),
              (torch.tensor([[[[5.0], [2.0], [7.0]]]]), torch.tensor([[[[6.0], [2.0], [7.0]]]])),
          )
      - name: prefill without a cache is causal
        setup: x, weights = torch.randn(2, 5, 12), draw_weights(12)
        call: attend_with_cache(x, weights, 3)
        expected: attend_to_sequence(x, weights, 3)
      - name: single steps after a prefill match one pass over the sequence
        setup: x, weights = torch.randn(3, 7, 10), draw_weights(10)
        call: decode_chunks(attend_with_cache, x, weights, 2, [4, 1, 1, 1])
        expected: attend_to_sequence(x, weights, 2)
      - name: chunks of several tokens match one pass over the sequence
        setup: x, weights = torch.randn(2, 11, 12), draw_weights(12)
        call: decode_chunks(attend_with_cache, x, weights, 4, [1, 5, 2, 3])
        expected: attend_to_sequence(x, weights, 4)
      - name: a given cache is extended, and the arguments are not modified
        setup: |
          sequence, weights = torch.randn(2, 11, 12), draw_weights(12)
          full_output, full_cache = attend_to_sequence(sequence, weights, 3)
          x, cache = sequence[:, 6:].contiguous(), attend_to_sequence(sequence[:, :6], weights, 3)[1]
        call: dict(result=attend_with_cache(x, weights, 3, cache), arguments=(x, *weights, *cache))
        expected: |
          dict(
              result=(full_output[:, 6:], full_cache),
              arguments=[tensor.clone() for tensor in (x, *weights, *cache)],
          )
    wrong_solutions:
      - replace: triu(past_length + 1)
        with: triu(1)
        why: Without the offset, new token `i` is masked as if it were at position `i` of the sequence.
      - replace: scores.masked_fill(is_future, -torch.inf)
        with: scores.masked_fill(is_future, -torch.inf) if cache is None else scores
        why: A single new token needs no mask, but in a longer chunk the early tokens would see later ones.
      - replace: head_dim**0.5
        with: model_dim**0.5
        why: Each dot product has `head_dim` terms, so the divisor is `sqrt(head_dim)`.
      - replace: return output, (keys, values)
        with: return output, (keys[:, :, past_length:], values[:, :, past_length:])
        why: The returned cache must hold the earlier tokens as well as the new ones.
    other_solutions:
      - |
        import torch

        @torch.no_grad()
        def attend_with_cache(x, weights, head_count, cache=None):
            batch, length, model_dim = x.shape
            head_dim = model_dim // head_count
            keys, values = cache or 2 * [torch.zeros(batch, head_count, 0, head_dim)]
            output = torch.zeros(x.shape)
            for index in range(length):
                query, key, value = [
                    (x[:, index] @ w).reshape(batch, head_count, 1, head_dim) for w in weights[:3]
                ]
                keys, values = torch.cat([keys, key], 2), torch.cat([values, value], 2)
                probabilities = torch.softmax((query * keys).sum(3) * head_dim**-0.5, 2)
                heads = torch.einsum("bht,bhtd->bhd", probabilities, values)
                output[:, index] = heads.flatten(1) @ weights[3]
            return output, [keys, values]
    explanation: |
      Under a causal mask, a token's key and value do not change when later tokens arrive, so a KV cache
      computes them once. Old queries are never needed again. A decoding step then computes one row of
      scores instead of the whole matrix. New token `i` is at position `past_length + i`, so the mask is the
      last `length` rows of the full causal mask. That covers a prefill, a single step and a chunk.

      The tempting mistake is an ordinary triangular mask, aligned with the top left corner. The prefill is
      correct, but a single new token then attends only to the first cached token.
