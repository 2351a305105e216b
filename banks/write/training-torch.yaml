course: ml
topic: neural/training
title: Initialisation, normalisation and dropout
requires: [torch]
setup: |
  from copy import deepcopy

  import torch
  import torch.nn.functional as F
  from torch import nn

  def set_tensors(module, **tensors):
      """Copy each tensor into the attribute of `module` with its name."""
      with torch.no_grad():
          for name, tensor in tensors.items():
              getattr(module, name).copy_(tensor)
      return module

  def compute_gradients(function, x, upstream, parameter_names=()):
      """Backpropagate `upstream` to `x` and the named parameters."""
      x = x.clone().requires_grad_()
      function(x).backward(upstream.clone())
      gradients = {name: getattr(function, name).grad for name in parameter_names}
      return {"x": x.grad} | gradients

  def draw_state(feature_count):
      names = ["weight", "bias", "running_mean"]
      state = {name: torch.randn(feature_count) for name in names}
      return state | {"running_var": torch.rand(feature_count) + 0.5}

  def run_batches(layer, batches):
      """Return the output and the running statistics after each batch."""
      return [
          dict(
              output=layer(x.clone()),
              running_mean=layer.running_mean.clone(),
              running_var=layer.running_var.clone(),
          )
          for x in batches
      ]

  def run_backward(layer, is_training, x, upstream):
      gradients = compute_gradients(layer.train(is_training), x, upstream, ["weight", "bias"])
      requires_grad = layer.running_mean.requires_grad or layer.running_var.requires_grad
      return dict(gradients=gradients, buffers_require_grad=requires_grad)

  def compute_mask_correlations(is_dropped, p):
      """Return the correlation of adjacent mask elements along each axis."""
      scores = (is_dropped.float() - p) / (p * (1 - p)) ** 0.5
      return torch.stack([(scores * scores.roll(1, axis)).mean() for axis in range(scores.ndim)])

  def compute_reference_loss(logits, targets, smoothing, ignore_index):
      return F.cross_entropy(logits, targets, label_smoothing=smoothing, ignore_index=ignore_index)

  def run_full_batch_step(model, optimizer, loss_function, micro_batches):
      inputs, targets = map(torch.cat, zip(*micro_batches))
      optimizer.zero_grad()
      loss = loss_function(model(inputs), targets)
      loss.backward()
      optimizer.step()
      return loss.detach()

  def train_copy(step_function, model, loss_function, steps, has_stale_gradients=False):
      """Train a copy of `model` on each list of micro-batches in `steps`."""
      model = deepcopy(model)
      optimizer = torch.optim.SGD(model.parameters(), lr=0.1, momentum=0.8, weight_decay=0.05)
      if has_stale_gradients:
          for parameter in model.parameters():
              parameter.grad = torch.ones_like(parameter)
      losses = [step_function(model, optimizer, loss_function, batches) for batches in steps]
      return dict(losses=losses, parameters=dict(model.named_parameters()))

  def record_passes(step_function, micro_batches):
      """Return the order of the forward and backward passes in one step."""
      model, passes = nn.Linear(3, 2), []

      def record_forward_pass(module, inputs, output):
          passes.append("forward")
          if output.requires_grad:
              output.register_hook(lambda gradient: passes.append("backward"))

      model.register_forward_hook(record_forward_pass)
      step_function(model, torch.optim.SGD(model.parameters(), lr=0.1), F.mse_loss, micro_batches)
      return passes

questions:
  - id: write-layer-norm-module
    type: code
    difficulty: easy
    tags: [normalisation, pytorch]
    prompt: |
      Write layer normalisation as a module. The input `x` has shape `(..., feature_count)`, with zero
      or more leading axes, and the output has the same shape. Each vector along the last axis becomes
      `(x - mean) / sqrt(variance + eps) * weight + bias`, with its own mean and its own biased variance
      (divide by `feature_count`). The mean may be 10,000 times the standard deviation.

      `weight` and `bias` are parameters of shape `(feature_count,)` that start as ones and zeros.
      Gradients must reach `x` and both parameters.
    hints:
      - Reduce over `dim=-1` with `keepdim=True`, and wrap `weight` and `bias` in `nn.Parameter`.
      - By default `Tensor.var` divides by n - 1. Pass `correction=0`.
    forbid:
      - torch.nn.LayerNorm
      - torch.nn.GroupNorm
      - torch.nn.functional.layer_norm
      - torch.nn.functional.group_norm
      - torch.layer_norm
      - torch.native_layer_norm
    starter: |
      import torch
      from torch import nn

      class LayerNorm(nn.Module):
          def __init__(self, feature_count, eps=1e-5):
              super().__init__()

          def forward(self, x):
              """Normalise `x` over its last axis, then scale and shift."""
    solution: |
      import torch
      from torch import nn

      class LayerNorm(nn.Module):
          def __init__(self, feature_count, eps=1e-5):
              super().__init__()
              self.eps = eps
              self.weight = nn.Parameter(torch.ones(feature_count))
              self.bias = nn.Parameter(torch.zeros(feature_count))

          def forward(self, x):
              mean = x.mean(dim=-1, keepdim=True)
              variance = x.var(dim=-1, correction=0, keepdim=True)
              normalized = (x - mean) / torch.sqrt(variance + self.eps)
              return normalized * self.weight + self.bias
    tests:
      - name: two rows of two features
        setup: x = torch.tensor([[1.0, 5.0], [9.0, 3.0]])
        call: LayerNorm(2)(x)
        expected: torch.tensor([[-1.0, 1.0], [1.0, -1.0]])
      - name: weight and bias are parameters that start as ones and zeros
        setup: feature_count = int(rng.integers(3, 9))
        call: dict(LayerNorm(feature_count).named_parameters())
        expected: dict(weight=torch.ones(feature_count), bias=torch.zeros(feature_count))
      - name: inputs with one to four axes, learned parameters and a large eps
        setup: |
          eps, weight, bias = rng.uniform(0.2, 0.8), torch.randn(7), torch.randn(7)
          layer = set_tensors(LayerNorm(7, eps), weight=weight, bias=bias)
          shapes = [(7,), (3, 7), (2, 5, 7), (4, 2, 3, 7)]
          inputs = [2 * torch.randn(shape) + 1 for shape in shapes]
        call: '[layer(x) for x in inputs]'
        expected: '[F.layer_norm(x, (7,), weight, bias, eps) for x in inputs]'
      - name: a constant row and a row whose variance is close to the default eps
        setup: x = torch.tensor([[0.0, 0.0, 0.0], [0.004, -0.005, 0.002]])
        call: LayerNorm(3)(x)
        expected: F.layer_norm(x, (3,))
      - name: a mean that is far larger than the standard deviation
        setup: x = torch.tensor([[10000.0, 10001.0, 10001.0, 10002.0]])
        call: LayerNorm(4)(x)
        expected: F.layer_norm(x - 10000, (4,))
        tolerance: 0.005
      - name: gradients of x, weight and bias
        setup: |
          eps = rng.uniform(0.2, 0.8)
          state = dict(weight=torch.randn(7), bias=torch.randn(7))
          layer = set_tensors(LayerNorm(7, eps), **state)
          reference = set_tensors(nn.LayerNorm(7, eps), **state)
          x, upstream = torch.randn(2, 3, 7), torch.randn(2, 3, 7)
        call: compute_gradients(layer, x, upstream, ["weight", "bias"])
        expected: compute_gradients(reference, x, upstream, ["weight", "bias"])
    wrong_solutions:
      - replace: 'correction=0, '
        with: ''
        why: By default `var` divides by n - 1. Layer normalisation divides by n.
      - replace: torch.sqrt(variance + self.eps)
        with: (torch.sqrt(variance) + self.eps)
        why: '`eps` is added to the variance, inside the square root.'
      - replace: nn.Parameter(torch.ones(feature_count))
        with: torch.ones(feature_count, requires_grad=True)
        why: A plain tensor is missing from `parameters()`, so an optimiser never updates it.
      - replace: (x - mean)
        with: (x - mean.detach())
        why: The mean is a function of `x`, so the gradient must flow through it.
    other_solutions:
      - |
        import torch

        class LayerNorm(torch.nn.Module):
            def __init__(self, feature_count, eps=1e-5):
                super().__init__()
                self.feature_count, self.epsilon = feature_count, eps
                self.bias = torch.nn.Parameter(torch.zeros(feature_count))
                self.weight = torch.nn.Parameter(torch.ones(feature_count))

            def forward(self, x):
                rows = x.reshape(-1, self.feature_count)
                output = torch.zeros(rows.shape)
                for index, row in enumerate(rows):
                    variance = ((row - row.mean()) ** 2).mean()
                    scale = self.weight * (variance + self.epsilon).rsqrt()
                    output[index] = scale * (row - row.mean()) + self.bias
                return output.reshape(x.shape)
    explanation: |
      Layer normalisation takes its statistics over the features of one vector. No example depends on
      another, so it needs no running statistics and behaves the same in training and evaluation. `eps`
      inside the square root keeps both the output and the gradient finite when the variance is 0.
      `nn.Parameter` registers `weight` and `bias`, which is how an optimiser finds them.

      The tempting mistake is a bare `x.var(-1)` or `x.std(-1)`. Both apply Bessel's correction, which
      shrinks the normalised values by about $\sqrt{(n-1)/n}$: hard to see at n = 768, but 29% at n = 2.

  - id: write-batch-norm-module
    type: code
    difficulty: medium
    tags: [normalisation, pytorch]
    prompt: |
      Write batch normalisation for `x` of shape `(n, feature_count)`. Each column becomes
      `(x - mean) / sqrt(variance + eps) * weight + bias`. The parameters `weight` (ones) and `bias`
      (zeros) and the buffers `running_mean` (zeros) and `running_var` (ones) have shape `(feature_count,)`.
      Gradients must reach `x` and both parameters in both modes.

      - Training mode (n ≥ 2): use the batch's mean and biased variance. Outside autograd, set each buffer
        to `(1 - momentum) * old + momentum * new`, where `new` is the batch's mean or **unbiased** variance.
      - Evaluation mode (n ≥ 1): use the buffers and leave them unchanged.
    hints:
      - Create the running statistics with `self.register_buffer`, and branch on `self.training`.
      - Training needs two variances over `dim=0`, one with `correction=0` and one with `correction=1`.
      - Update the buffers under `torch.no_grad()`, but keep the statistics that normalise `x` in the graph.
    forbid:
      - torch.nn.BatchNorm1d
      - torch.nn.functional.batch_norm
      - torch.batch_norm
    starter: |
      import torch
      from torch import nn

      class BatchNorm(nn.Module):
          def __init__(self, feature_count, eps=1e-5, momentum=0.1):
              super().__init__()

          def forward(self, x):
              """Normalise each column of `x`, then scale and shift."""
    solution: |
      import torch
      from torch import nn

      class BatchNorm(nn.Module):
          def __init__(self, feature_count, eps=1e-5, momentum=0.1):
              super().__init__()
              self.eps, self.momentum = eps, momentum
              self.weight = nn.Parameter(torch.ones(feature_count))
              self.bias = nn.Parameter(torch.zeros(feature_count))
              self.register_buffer("running_mean", torch.zeros(feature_count))
              self.register_buffer("running_var", torch.ones(feature_count))

          def forward(self, x):
              if self.training:
                  mean, variance = x.mean(dim=0), x.var(dim=0, correction=0)
                  with torch.no_grad():
                      self.running_mean.lerp_(mean, self.momentum)
                      self.running_var.lerp_(x.var(dim=0), self.momentum)
              else:
                  mean, variance = self.running_mean, self.running_var
              normalized = (x - mean) / torch.sqrt(variance + self.eps)
              return normalized * self.weight + self.bias
    tests:
      - name: one training batch of two rows
        setup: x = torch.tensor([[1.0, 4.0, 0.0], [5.0, -2.0, 0.0]])
        call: run_batches(BatchNorm(3), [x])[0]
        expected: |
          dict(
              output=torch.tensor([[-1.0, 1.0, 0.0], [1.0, -1.0, 0.0]]),
              running_mean=torch.tensor([0.3, 0.1, 0.0]),
              running_var=torch.tensor([1.7, 2.7, 0.9]),
          )
      - name: parameters and buffers are registered with their initial values
        setup: |
          layer = BatchNorm(5)
          parameters, buffers = dict(layer.named_parameters()), dict(layer.named_buffers())
        call: (parameters, buffers.get("running_mean"), buffers.get("running_var"))
        expected: (dict(weight=torch.ones(5), bias=torch.zeros(5)), torch.zeros(5), torch.ones(5))
      - name: three training batches of different sizes
        setup: |
          eps, momentum, state = rng.uniform(0.2, 0.8), rng.uniform(0.15, 0.4), draw_state(5)
          layer = set_tensors(BatchNorm(5, eps, momentum), **state)
          reference = set_tensors(nn.BatchNorm1d(5, eps, momentum), **state)
          batches = [2 * torch.randn(row_count, 5) + 1 for row_count in (4, 7, 3)]
        call: run_batches(layer, batches)
        expected: run_batches(reference, batches)
      - name: evaluation mode uses the running statistics and leaves them unchanged
        setup: |
          eps, state = rng.uniform(0.2, 0.8), draw_state(5)
          layer = set_tensors(BatchNorm(5, eps), **state)
          reference = set_tensors(nn.BatchNorm1d(5, eps), **state)
          batches = [2 * torch.randn(row_count, 5) + 1 for row_count in (4, 1, 3)]
        call: run_batches(layer, batches[:1]) + run_batches(layer.eval(), batches[1:])
        expected: run_batches(reference, batches[:1]) + run_batches(reference.eval(), batches[1:])
      - name: gradients in training mode, with the buffers outside autograd
        setup: |
          eps, state = rng.uniform(0.2, 0.8), draw_state(4)
          layer = set_tensors(BatchNorm(4, eps), **state)
          reference = set_tensors(nn.BatchNorm1d(4, eps), **state)
          x, upstream = torch.randn(6, 4), torch.randn(6, 4)
        call: run_backward(layer, True, x, upstream)
        expected: run_backward(reference, True, x, upstream)
      - name: gradients in evaluation mode
        setup: |
          state = draw_state(4)
          layer = set_tensors(BatchNorm(4), **state)
          reference = set_tensors(nn.BatchNorm1d(4), **state)
          x, upstream = torch.randn(6, 4), torch.randn(6, 4)
        call: run_backward(layer, False, x, upstream)
        expected: run_backward(reference, False, x, upstream)
    wrong_solutions:
      - replace: lerp_(x.var(dim=0),
        with: lerp_(variance,
        why: The biased variance normalises the batch, but `running_var` tracks the unbiased one.
      - replace: lerp_(mean, self.momentum)
        with: lerp_(mean, 1 - self.momentum)
        why: Here `momentum` is the weight of the new batch, unlike the momentum of an optimiser.
      - replace: torch.no_grad()
        with: torch.enable_grad()
        why: A buffer that is updated inside autograd stays attached to the graph of every earlier batch.
      - replace: x.mean(dim=0), x.var(dim=0, correction=0)
        with: x.detach().mean(dim=0), x.detach().var(dim=0, correction=0)
        why: The batch statistics are functions of `x`, so the gradient must flow through them.
    other_solutions:
      - |
        import torch

        class BatchNorm(torch.nn.Module):
            def __init__(self, feature_count, eps=1e-5, momentum=0.1):
                super().__init__()
                self.eps, self.rate = eps, momentum
                self.weight = torch.nn.Parameter(torch.ones(feature_count))
                self.bias = torch.nn.Parameter(torch.zeros(feature_count))
                self.register_buffer("running_var", torch.ones(feature_count))
                self.register_buffer("running_mean", torch.zeros(feature_count))

            def forward(self, x):
                mean, variance = self.running_mean, self.running_var
                if self.training:
                    mean = x.sum(0) / len(x)
                    squared_error = (x - mean).square().sum(0)
                    variance = squared_error / len(x)
                    for name, new in [
                        ("running_mean", mean),
                        ("running_var", squared_error / (len(x) - 1)),
                    ]:
                        old = getattr(self, name)
                        setattr(self, name, old + self.rate * (new.detach() - old))
                return self.weight * (x - mean) * (variance + self.eps) ** -0.5 + self.bias
    explanation: |
      Batch normalisation standardises each feature over the batch, so in training an example's output
      depends on the other examples, and the gradient flows through the mean and the variance. Evaluation
      must work on a single example, so it uses exponential moving averages of those statistics. They are
      buffers: saved in `state_dict()`, but not trained. `old.lerp_(new, momentum)` is the update.

      The tempting mistake is to use one variance for both purposes. The biased one gives this batch unit
      variance. The running one estimates the population's variance, so it has the factor n / (n - 1).

  - id: write-inverted-dropout-torch
    type: code
    difficulty: easy
    tags: [dropout, pytorch]
    prompt: |
      Write inverted dropout for a float tensor `x` of any shape and a drop probability `p`, 0 ≤ p ≤ 1.

      If `training` is true, set each element to 0 independently with probability `p`, and scale the others
      so that each output element has the input element as its expectation. Every call draws a new mask,
      and `p = 1` gives zeros. If `training` is false, return the values of `x` unchanged.

      Do not modify `x`. For p < 1, gradients must reach `x` in both modes.
    hints:
      - '`torch.rand_like(x) >= p` is true with probability 1 - p.'
      - An element survives with probability 1 - p, so divide by that. Treat `p == 1` separately.
    forbid:
      - torch.nn.Dropout
      - torch.nn.Dropout1d
      - torch.nn.functional.dropout
      - torch.nn.functional.dropout1d
      - torch.dropout
      - torch.dropout_
      - torch.native_dropout
    starter: |
      import torch

      def apply_dropout(x, p, training):
          """Return `x` after inverted dropout with drop probability `p`."""
    solution: |
      import torch

      def apply_dropout(x, p, training):
          if not training:
              return x
          if p == 1:
              return torch.zeros_like(x)
          is_kept = torch.rand_like(x) >= p
          return x * is_kept / (1 - p)
    tests:
      - name: evaluation mode, p = 0 and p = 1
        setup: x = torch.tensor([[1.0, -2.0, 3.0], [4.0, 5.0, -6.0]])
        call: |
          dict(
              evaluation=apply_dropout(x.clone(), 0.3, False),
              evaluation_with_p_1=apply_dropout(x.clone(), 1.0, False),
              training_with_p_0=apply_dropout(x.clone(), 0.0, True),
              training_with_p_1=apply_dropout(x.clone(), 1.0, True),
          )
        expected: dict(evaluation=x, evaluation_with_p_1=x, training_with_p_0=x, training_with_p_1=0 * x)
      - name: kept elements are scaled, and x is not modified
        setup: |
          p, x = rng.uniform(0.15, 0.4), torch.randn(3, 7)
          original = x.clone()
          output = apply_dropout(x, p, True)
        call: dict(output=output, x=x)
        expected: dict(output=torch.where(output == 0, 0, original / (1 - p)), x=original)
      - name: the fraction of dropped elements is close to p
        setup: |
          probabilities = [rng.uniform(0.1, 0.3), rng.uniform(0.7, 0.9)]
          x = torch.ones(150, 200)
        call: '[(apply_dropout(x.clone(), p, True) == 0).float().mean() for p in probabilities]'
        expected: probabilities
        tolerance: 0.02
      - name: masks are uncorrelated between calls and along each axis
        setup: |
          p, x = rng.uniform(0.3, 0.45), torch.ones(10, 20, 30)
          is_dropped = torch.stack([apply_dropout(x.clone(), p, True) == 0 for _ in range(4)])
        call: compute_mask_correlations(is_dropped, p)
        expected: torch.zeros(4)
        tolerance: 0.05
      - name: the number of dropped elements varies between calls
        setup: |
          outputs = [apply_dropout(torch.ones(50), 0.4, True) for _ in range(40)]
          drop_counts = {int((output == 0).sum()) for output in outputs}
        claim: len(drop_counts) > 3
      - name: the gradient has the mask and the scale of the forward pass
        setup: |
          p, upstream = rng.uniform(0.15, 0.4), torch.randn(3, 7)
          x = (torch.rand(3, 7) + 1).requires_grad_()
          output = apply_dropout(x, p, True)
        call: |
          dict(
              training=torch.autograd.grad(output, x, upstream)[0],
              evaluation=torch.autograd.grad(apply_dropout(x, p, False), x, upstream)[0],
          )
        expected: dict(training=torch.where(output == 0, 0, upstream / (1 - p)), evaluation=upstream)
    wrong_solutions:
      - replace: x * is_kept / (1 - p)
        with: x * is_kept
        why: Without the scale, the expectation in training is (1 - p) times the value in evaluation.
      - replace: '>= p'
        with: < p
        why: This keeps an element with probability `p`, which is the probability of dropping it.
      - replace: torch.rand_like(x)
        with: torch.randn_like(x)
        why: '`randn_like` is normal. Only a uniform draw is below `p` with probability `p`.'
      - replace: torch.rand_like(x)
        with: torch.rand(x.shape[-1])
        why: A broadcast mask drops the same features in every row, so the elements are not independent.
    other_solutions:
      - |
        import torch

        def apply_dropout(x, p, training):
            multiplier = torch.ones(x.shape)
            if training:
                multiplier = torch.bernoulli(multiplier * (1 - p))
                multiplier[multiplier > 0] /= 1 - p
            return multiplier * x
    explanation: |
      An element is kept with probability $1 - p$, so scaling it by $c$ gives the expectation $(1 - p)cx$,
      which equals $x$ for $c = 1/(1 - p)$. This is inverted dropout: the correction happens in training, so
      evaluation is the identity. Autograd treats the mask as a constant, and applies the same mask and
      scale to the gradient. At $p = 1$ the formula is 0/0, so that case needs its own branch.

      The tempting mistake is to confuse the drop probability with the keep probability, in the mask or in
      the scale. A test at $p = 0.5$ cannot detect it.

  - id: write-smoothed-cross-entropy-torch
    type: code
    difficulty: medium
    tags: [losses, softmax, masking, pytorch]
    prompt: |
      Write cross-entropy with label smoothing. `logits` has shape `(n, class_count)`, with finite values
      as large as ±1,000, and `targets` holds `n` integers. A row's target distribution puts
      `smoothing / class_count` on every class, plus `1 - smoothing` on its target class.

      Rows whose target equals `ignore_index` do not count. It may be a class index or any other integer.
      Return the mean loss of the remaining rows, in nats, as a scalar tensor whose gradient reaches
      `logits`. If no row remains, return a scalar tensor equal to 0. Do not modify the arguments.
    hints:
      - Remove the ignored rows first, since their targets may be invalid indices.
      - '`logits.log_softmax(dim=1)` stays finite where `softmax` followed by `log` does not.'
      - A row's loss is a weighted sum of its target's negative log-probability and the mean over all classes.
    forbid:
      - torch.nn.CrossEntropyLoss
      - torch.nn.NLLLoss
      - torch.nn.functional.cross_entropy
      - torch.nn.functional.nll_loss
    starter: |
      import torch

      def compute_cross_entropy(logits, targets, smoothing, ignore_index):
          """Return the mean smoothed loss of the rows that are not ignored."""
    solution: |
      import torch

      def compute_cross_entropy(logits, targets, smoothing, ignore_index):
          is_counted = targets != ignore_index
          log_probs = logits[is_counted].log_softmax(dim=1)
          target_loss = -log_probs.gather(1, targets[is_counted, None])[:, 0]
          uniform_loss = -log_probs.mean(dim=1)
          losses = (1 - smoothing) * target_loss + smoothing * uniform_loss
          return losses.sum() / is_counted.sum().clamp(min=1)
    tests:
      - name: one row with probabilities 1/2, 1/4 and 1/4
        setup: logits, targets = torch.tensor([[2.0, 1.0, 1.0]]).log(), torch.tensor([0])
        call: compute_cross_entropy(logits, targets, 0.3, -100)
        expected: 0.8 * torch.tensor(2.0).log() + 0.2 * torch.tensor(4.0).log()
      - name: an ignored index that is negative, a class index or too large
        setup: |
          logits, smoothing = 2 * torch.randn(7, 5), rng.uniform(0.1, 0.4)
          cases = [(torch.tensor([3, i, 1, 4, i, 0, 1]), i) for i in (-100, -1, 0, 2, 9)]
        call: '[compute_cross_entropy(logits, targets, smoothing, index) for targets, index in cases]'
        expected: '[compute_reference_loss(logits, targets, smoothing, index) for targets, index in cases]'
      - name: logits of very different size, with smoothing of 0, 0.2 and 1
        setup: |
          logits = torch.tensor([[1000.0, 0.0, -1000.0], [-990.0, -1000.0, -995.0]])
          targets = torch.tensor([1, 2])
        call: '[compute_cross_entropy(logits, targets, value, -100) for value in (0.0, 0.2, 1.0)]'
        expected: '[compute_reference_loss(logits, targets, value, -100) for value in (0.0, 0.2, 1.0)]'
      - name: every row is ignored
        setup: loss = compute_cross_entropy(torch.randn(3, 4), torch.tensor([-100, -100, -100]), 0.2, -100)
        call: dict(loss=loss, is_tensor=torch.is_tensor(loss))
        expected: dict(loss=torch.tensor(0.0), is_tensor=True)
      - name: the gradient, which is zero in the ignored rows
        setup: |
          logits, smoothing = torch.randn(6, 4, requires_grad=True), rng.uniform(0.1, 0.4)
          targets = torch.tensor([2, -1, 0, 3, -1, 2])
        call: torch.autograd.grad(compute_cross_entropy(logits, targets, smoothing, -1), logits)[0]
        expected: torch.autograd.grad(compute_reference_loss(logits, targets, smoothing, -1), logits)[0]
      - name: the arguments are not modified
        setup: logits, targets = torch.randn(3, 4), torch.tensor([2, -100, 1])
        call: (compute_cross_entropy(logits, targets, 0.2, -100), logits, targets)
        expected: (compute_reference_loss(logits, targets, 0.2, -100), logits.clone(), targets.clone())
    wrong_solutions:
      - replace: is_counted.sum().clamp(min=1)
        with: len(targets)
        why: Ignored rows must leave the denominator too, or padding would lower the loss.
      - replace: log_softmax(dim=1)
        with: softmax(dim=1).log()
        why: A very small probability underflows to 0, and its logarithm is minus infinity.
      - replace: -log_probs.mean(dim=1)
        with: (-log_probs.sum(dim=1) - target_loss) / (logits.shape[1] - 1)
        why: This spreads `smoothing` over the other classes only. Here the target class has a share too.
      - replace: targets != ignore_index
        with: targets >= 0
        why: '`ignore_index` need not be negative. A padding token often has the index 0.'
    other_solutions:
      - |
        import torch

        def compute_cross_entropy(logits, targets, smoothing, ignore_index):
            class_count = logits.shape[1]
            losses = []
            for row, target in zip(logits, targets.tolist()):
                if target != ignore_index:
                    distribution = torch.full((class_count,), smoothing / class_count)
                    distribution[target] += 1 - smoothing
                    losses.append(torch.logsumexp(row, 0) - distribution @ row)
            return torch.stack(losses).mean() if losses else torch.tensor(0.0)
    equivalent:
      - replace: uniform_loss = -log_probs.mean(dim=1)
        with: uniform_loss = -log_probs.mean()
        why: Only the sum over rows is used, and it is unchanged if each row's term is replaced by their mean.
    explanation: |
      Label smoothing mixes the one-hot target with the uniform distribution. Cross-entropy is linear in
      the target, so with smoothing $s$ and $C$ classes a row's loss is
      $-(1 - s)\log p_y - \frac{s}{C}\sum_c \log p_c$. It reads every log-probability, however small, so they
      must come from `log_softmax`, which uses the log-sum-exp trick.

      The tempting mistake is to set the ignored rows' losses to 0 and then call `mean()`. That still
      divides by `n`, so the loss and its gradient shrink as a batch gains padding.

  - id: write-gradient-accumulation-step
    type: code
    difficulty: medium
    tags: [autodiff, efficiency, pytorch]
    prompt: |
      Write one training step with gradient accumulation. `micro_batches` is a non-empty list of
      `(inputs, targets)` pairs, whose numbers of rows may differ. `loss_function(model(inputs), targets)`
      is the **mean** loss over the rows of one pair.

      Step `optimizer` once, with the gradient of the mean loss over all rows, as if they were one batch.
      Return that loss, from before the update, as a Python float. The parameters may hold stale gradients
      on entry. To limit memory, run one forward and one backward pass for each micro-batch, and finish
      both before starting the next.
    hints:
      - '`backward()` adds to `.grad`, so clear the gradients once before the loop and step once after it.'
      - Count all the rows first. What weight turns a micro-batch's mean into its share of the overall mean?
    starter: |
      import torch

      def run_training_step(model, optimizer, loss_function, micro_batches):
          """Update `model` once, and return the mean loss over all rows."""
    solution: |
      import torch

      def run_training_step(model, optimizer, loss_function, micro_batches):
          row_count = sum(len(inputs) for inputs, _ in micro_batches)
          optimizer.zero_grad()
          total_loss = 0.0
          for inputs, targets in micro_batches:
              weight = len(inputs) / row_count
              loss = weight * loss_function(model(inputs), targets)
              loss.backward()
              total_loss += loss.item()
          optimizer.step()
          return total_loss
    tests:
      - name: one weight that starts at 0, with micro-batches of one row and three rows
        setup: |
          model = set_tensors(nn.Linear(1, 1, bias=False), weight=torch.zeros(1, 1))
          optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
          micro_batches = [
              (torch.ones(1, 1), torch.tensor([[6.0]])),
              (torch.ones(3, 1), torch.tensor([[2.0], [2.0], [2.0]])),
          ]
        call: dict(loss=run_training_step(model, optimizer, F.mse_loss, micro_batches), weight=model.weight)
        expected: dict(loss=torch.tensor(12.0), weight=torch.tensor([[0.6]]))
      - name: two steps with momentum match full-batch training
        setup: |
          model = nn.Sequential(nn.Linear(4, 6), nn.Tanh(), nn.Linear(6, 3))
          steps = [
              [(torch.randn(size, 4), torch.randint(3, (size,))) for size in sizes]
              for sizes in ([5, 2, 8], [7, 1])
          ]
        call: train_copy(run_training_step, model, F.cross_entropy, steps)
        expected: train_copy(run_full_batch_step, model, F.cross_entropy, steps)
      - name: stale gradients are discarded
        setup: model, steps = nn.Linear(3, 2), [[(torch.randn(5, 3), torch.randn(5, 2))]]
        call: train_copy(run_training_step, model, F.mse_loss, steps, has_stale_gradients=True)
        expected: train_copy(run_full_batch_step, model, F.mse_loss, steps)
      - name: each backward pass precedes the next forward pass
        setup: micro_batches = [(torch.randn(size, 3), torch.randn(size, 2)) for size in (4, 6, 5)]
        call: record_passes(run_training_step, micro_batches)
        expected: 3 * ["forward", "backward"]
      - name: the loss is a Python float
        setup: |
          model, steps = nn.Linear(3, 2), [[(torch.randn(5, 3), torch.randn(5, 2))]]
          loss = train_copy(run_training_step, model, F.mse_loss, steps)["losses"][0]
        claim: isinstance(loss, float)
    wrong_solutions:
      - replace: len(inputs) / row_count
        with: 1 / len(micro_batches)
        why: A mean of means gives each row of a small micro-batch too much weight.
      - replace: loss.backward()
        with: optimizer.zero_grad(); loss.backward()
        why: Clearing the gradients inside the loop keeps only those of the last micro-batch.
      - replace: loss.item()
        with: loss
        why: The sum is then a tensor that is attached to the graph, not a Python float.
    other_solutions:
      - |
        import torch

        def run_training_step(model, optimizer, loss_function, micro_batches):
            parameters = list(model.parameters())
            sums = [torch.zeros(parameter.shape) for parameter in parameters]
            losses, sizes = [], []
            for inputs, targets in micro_batches:
                loss = loss_function(model(inputs), targets)
                for total, gradient in zip(sums, torch.autograd.grad(loss, parameters)):
                    total.add_(gradient, alpha=len(targets))
                losses.append(loss.item())
                sizes.append(len(targets))
            for parameter, total in zip(parameters, sums):
                parameter.grad = total / sum(sizes)
            optimizer.step()
            optimizer.zero_grad()
            return float(np.average(losses, weights=sizes))
    explanation: |
      If micro-batch $k$ has $n_k$ of the $N$ rows and the mean loss $L_k$, the overall mean is
      $\sum_k (n_k / N) L_k$. Differentiation is linear and `backward()` adds to `.grad`, so backpropagating
      each weighted term gives the full-batch gradient. This is gradient accumulation: each backward pass
      frees its activations, so peak memory depends on the largest micro-batch and not on $N$.

      The tempting mistake is to divide each loss by the number of micro-batches, which is correct only for
      equal sizes. With one row of loss 36 and three rows of loss 4, it gives 20 instead of 12.
