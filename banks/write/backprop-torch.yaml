course: ml
topic: neural/backprop
title: Backpropagation, activations and losses
requires: [torch]
setup: |
  import torch
  import torch.nn.functional as F
  from torch import nn

  def run_passes(function, x, beta, upstream=None):
      """Return the value, the gradient for `upstream`, and `x` after both passes."""
      x = x.clone().requires_grad_()
      output = function(x, beta)
      value = output.detach().clone()
      output.backward(torch.ones_like(x) if upstream is None else upstream.clone())
      return dict(value=value, gradient=x.grad, x=x)

  def compute_nested_gradient(function, x, inner_beta, outer_beta):
      x = x.clone().requires_grad_()
      function(function(x, inner_beta) - 1, outer_beta).square().sum().backward()
      return x.grad

  def set_factors(layer, lora_a, lora_b):
      with torch.no_grad():
          layer.lora_a.copy_(lora_a)
          layer.lora_b.copy_(lora_b)
      return layer

  def describe_parameters(layer):
      return {
          name: dict(shape=tuple(parameter.shape), requires_grad=parameter.requires_grad)
          for name, parameter in layer.named_parameters()
      }

  def compute_gradients(output, upstream, **tensors):
      gradients = torch.autograd.grad(output, list(tensors.values()), upstream, allow_unused=True)
      return dict(zip(tensors, gradients))

questions:
  - id: write-softplus-autograd-function
    type: code
    difficulty: hard
    tags: [autodiff, activations, numerics, pytorch]
    prompt: |
      Write softplus, `log(1 + exp(beta * x)) / beta`, as a custom autograd function with its own backward
      pass. It is called as `Softplus.apply(x, beta)`, where `x` is a float32 tensor of any shape and
      `beta` is a positive Python float, which has no gradient. Do not modify `x`.

      The value and the gradient must be accurate for `beta * x` from -10,000 to 10,000, including 0. Down
      to `beta * x = -60`, both must have a relative error below 0.1%, so neither may round to 0 there.
      Second derivatives are not needed.
    hints:
      - For any z, log(1 + exp(z)) = max(z, 0) + log(1 + exp(-|z|)). Use `log1p` for the last term.
      - The derivative with respect to `x` is `sigmoid(beta * x)`. Store `x` with `ctx.save_for_backward`.
      - '`backward` multiplies by `grad_output`, and returns one value for each argument: `None` for `beta`.'
    forbid:
      - torch.nn.Softplus
      - torch.nn.functional.softplus
      - torch.nn.functional.logsigmoid
      - torch.logaddexp
      - torch.Tensor.logaddexp
    starter: |
      import torch

      class Softplus(torch.autograd.Function):
          @staticmethod
          def forward(ctx, x, beta):
              """Return the softplus of each element of `x`."""

          @staticmethod
          def backward(ctx, grad_output):
              """Return the gradients for the arguments of `forward`."""
    solution: |
      import torch

      class Softplus(torch.autograd.Function):
          @staticmethod
          def forward(ctx, x, beta):
              ctx.save_for_backward(x)
              ctx.beta = beta
              correction = torch.log1p(torch.exp(-beta * x.abs()))
              return x.clamp(min=0) + correction / beta

          @staticmethod
          def backward(ctx, grad_output):
              (x,) = ctx.saved_tensors
              return grad_output * torch.sigmoid(ctx.beta * x), None
    tests:
      - name: the value and the gradient at 0 and at ±log 3
        setup: x = torch.tensor([1 / 3, 1.0, 3.0]).log()
        call: run_passes(Softplus.apply, x, 1.0)
        expected: |
          dict(value=torch.tensor([4 / 3, 2.0, 4.0]).log(), gradient=torch.tensor([0.25, 0.5, 0.75]), x=x)
      - name: a random beta and a random upstream gradient
        setup: x, beta, upstream = 2 * torch.randn(2, 3, 5), rng.uniform(1.5, 3), torch.randn(2, 3, 5)
        call: run_passes(Softplus.apply, x, beta, upstream)
        expected: run_passes(F.softplus, x, beta, upstream)
      - name: large inputs do not overflow
        setup: |
          cases = [(-5000.0, 2.0), (-100.0, 2.0), (5.0, 40.0), (30.0, 0.1), (100.0, 2.0), (5000.0, 2.0)]
        call: '[run_passes(Softplus.apply, torch.tensor([x]), beta) for x, beta in cases]'
        expected: '[run_passes(F.softplus, torch.tensor([x]), beta) for x, beta in cases]'
      - name: the negative tail keeps its relative accuracy
        setup: |
          beta = rng.uniform(0.3, 0.7)
          x = torch.tensor([-8.0, -12.0, -15.0, -19.0, -35.0, -59.0]) / beta
          actual, reference = run_passes(Softplus.apply, x, beta), run_passes(F.softplus, x, beta)
          value_ratio = actual["value"] / reference["value"]
          gradient_ratio = actual["gradient"] / reference["gradient"]
        call: dict(value_ratio=value_ratio, gradient_ratio=gradient_ratio)
        expected: dict(value_ratio=torch.ones(6), gradient_ratio=torch.ones(6))
        tolerance: 0.001
      - name: two calls in one graph keep separate state
        setup: x, inner_beta, outer_beta = torch.randn(3, 4), rng.uniform(0.3, 0.7), rng.uniform(1.5, 3)
        call: compute_nested_gradient(Softplus.apply, x, inner_beta, outer_beta)
        expected: compute_nested_gradient(F.softplus, x, inner_beta, outer_beta)
      - name: the gradient comes from a custom backward pass
        setup: output = Softplus.apply(torch.randn(3, requires_grad=True), 2.0)
        claim: isinstance(output.grad_fn, torch.autograd.function.FunctionCtx)
    wrong_solutions:
      - replace: x.clamp(min=0) + correction / beta
        with: torch.log1p(torch.exp(beta * x)) / beta
        why: In float32, `exp` overflows to infinity above about 88.7.
      - replace: torch.log1p(torch.exp(-beta * x.abs()))
        with: torch.log(1 + torch.exp(-beta * x.abs()))
        why: In float32, 1 + t rounds to 1 for t below about 6e-8, so the negative tail becomes 0.
      - replace: 'grad_output * '
        with: ''
        why: The chain rule needs the upstream gradient. Omitting it works only when that is all ones.
      - replace: torch.sigmoid(ctx.beta * x)
        with: torch.exp(ctx.beta * x) / (1 + torch.exp(ctx.beta * x))
        why: For a large input this is infinity divided by infinity, which is NaN.
    other_solutions:
      - |
        import torch

        class Softplus(torch.autograd.Function):
            @staticmethod
            def forward(x, beta):
                output = torch.zeros(x.shape)
                is_linear = beta * x > 20
                output[is_linear] = x[is_linear]
                output[~is_linear] = (beta * x[~is_linear]).exp().log1p() / beta
                return output

            @staticmethod
            def setup_context(ctx, inputs, output):
                ctx.beta = inputs[1]
                ctx.save_for_backward(output)

            @staticmethod
            def backward(ctx, grad_output):
                derivative = -torch.expm1(-ctx.beta * ctx.saved_tensors[0])
                return derivative * grad_output, None
    explanation: |
      With $z = \beta x$, $\log(1 + e^z) = \max(z, 0) + \log(1 + e^{-|z|})$. The exponent is never positive,
      so nothing overflows, and `log1p` keeps a term that adding 1 would round away. `backward` returns a
      vector-Jacobian product: the upstream gradient times $\sigma(\beta x)$, as the $\beta$ of the chain
      rule cancels the division by $\beta$. The custom backward pass also avoids differentiating `clamp` and
      `abs` at 0, where each has a kink although their combination is smooth.

      The tempting mistake is to stabilise only the forward pass: $e^z / (1 + e^z)$ is NaN once $e^z$
      overflows.

  - id: write-lora-linear-module
    type: code
    difficulty: medium
    tags: [lora, parameters, pytorch]
    prompt: |
      Write a LoRA wrapper for `base`, an `nn.Linear` with weight `W` and an optional bias. Store it as
      `self.base` and freeze its parameters. Add two trainable parameters: `lora_a`, of shape
      `(rank, in_features)` and normal with mean 0 and standard deviation `1 / sqrt(in_features)`, and
      `lora_b`, zeros of shape `(out_features, rank)`.

      For `x` of shape `(..., in_features)`, the layer acts like `base` with the weight
      `W + (alpha / rank) * lora_b @ lora_a`, but never modifies `W`. Gradients must reach `x`, `lora_a`
      and `lora_b`.
    hints:
      - '`base.requires_grad_(False)` freezes the weight and the bias, and still lets gradients reach `x`.'
      - A linear layer computes `x @ W.T`, so the update adds `x @ lora_a.T @ lora_b.T` times the scale.
    forbid: [peft, loralib]
    starter: |
      import torch
      from torch import nn

      class LoRALinear(nn.Module):
          def __init__(self, base, rank, alpha):
              super().__init__()

          def forward(self, x):
              """Apply the frozen layer plus the low-rank update."""
    solution: |
      import torch
      from torch import nn

      class LoRALinear(nn.Module):
          def __init__(self, base, rank, alpha):
              super().__init__()
              self.base = base
              base.requires_grad_(False)
              self.scale = alpha / rank
              noise = torch.randn(rank, base.in_features)
              self.lora_a = nn.Parameter(noise / base.in_features**0.5)
              self.lora_b = nn.Parameter(torch.zeros(base.out_features, rank))

          def forward(self, x):
              update = x @ self.lora_a.T @ self.lora_b.T
              return self.base(x) + self.scale * update
    tests:
      - name: a rank-1 update of a zero weight without a bias
        setup: |
          base = nn.Linear(3, 2, bias=False)
          nn.init.zeros_(base.weight)
          lora_a, lora_b = torch.tensor([[1.0, 0.0, 2.0]]), torch.tensor([[1.0], [-3.0]])
          layer = set_factors(LoRALinear(base, 1, 2.0), lora_a, lora_b)
          x = torch.tensor([[1.0, 5.0, 2.0]])
        call: layer(x)
        expected: torch.tensor([[10.0, -30.0]])
      - name: the base is frozen and only the two factors are trainable
        call: describe_parameters(LoRALinear(nn.Linear(7, 5), 3, 6.0))
        expected: |
          {
              "lora_a": dict(shape=(3, 7), requires_grad=True),
              "lora_b": dict(shape=(5, 3), requires_grad=True),
              "base.weight": dict(shape=(5, 7), requires_grad=False),
              "base.bias": dict(shape=(5,), requires_grad=False),
          }
      - name: lora_b starts at zero, so a new layer matches its base
        setup: |
          base, x = nn.Linear(7, 5), torch.randn(4, 7)
          base_output = base(x).detach()
          layer = LoRALinear(base, 3, 6.0)
        call: dict(lora_b=layer.lora_b, output=layer(x))
        expected: dict(lora_b=torch.zeros(5, 3), output=base_output)
      - name: lora_a times sqrt(in_features) is standard normal
        setup: scores = LoRALinear(nn.Linear(400, 90), 60, 8.0).lora_a.detach() * 20
        call: dict(mean=scores.mean(), std=scores.std(), fraction_within_1=(scores.abs() < 1).float().mean())
        expected: dict(mean=0.0, std=1.0, fraction_within_1=0.683)
        tolerance: 0.04
      - name: inputs with one to three axes match the merged weight, and W is not modified
        setup: |
          base, alpha = nn.Linear(7, 5), rng.uniform(4, 8)
          weight, bias = base.weight.detach().clone(), base.bias.detach().clone()
          lora_a, lora_b = torch.randn(3, 7), torch.randn(5, 3)
          layer = set_factors(LoRALinear(base, 3, alpha), lora_a, lora_b)
          merged_weight = torch.addmm(weight, lora_b, lora_a, alpha=alpha / 3)
          inputs = [torch.randn(shape) for shape in [(7,), (6, 7), (2, 4, 7)]]
        call: dict(outputs=[layer(x) for x in inputs], W=layer.base.weight)
        expected: dict(outputs=[F.linear(x, merged_weight, bias) for x in inputs], W=weight)
      - name: gradients of x and both factors
        setup: |
          base, alpha = nn.Linear(7, 5), rng.uniform(4, 8)
          lora_a, lora_b = torch.randn(3, 7, requires_grad=True), torch.randn(5, 3, requires_grad=True)
          x, upstream = torch.randn(4, 7, requires_grad=True), torch.randn(4, 5)
          reference = F.linear(x, torch.addmm(base.weight.detach(), lora_b, lora_a, alpha=alpha / 3))
          layer = set_factors(LoRALinear(base, 3, alpha), lora_a, lora_b)
        call: compute_gradients(layer(x), upstream, x=x, lora_a=layer.lora_a, lora_b=layer.lora_b)
        expected: compute_gradients(reference, upstream, x=x, lora_a=lora_a, lora_b=lora_b)
    wrong_solutions:
      - replace: base.requires_grad_(False)
        with: base.requires_grad = False
        why: On a module this only creates an attribute. Its parameters stay trainable.
      - replace: base.requires_grad_(False)
        with: base.weight.requires_grad_(False)
        why: The bias of the base layer must be frozen too.
      - replace: self.base(x)
        with: self.base(x).detach()
        why: Like `torch.no_grad()`, this cuts the gradient that reaches `x` through the base weight.
      - replace: alpha / rank
        with: alpha
        why: The scale of the update is `alpha / rank`.
    other_solutions:
      - |
        import math

        import torch

        class LoRALinear(torch.nn.Module):
            def __init__(self, base, rank, alpha):
                super().__init__()
                for parameter in base.parameters():
                    parameter.requires_grad = False
                self.base, self.rank, self.alpha = base, rank, alpha
                output_size, input_size = base.weight.shape
                self.lora_b = torch.nn.Parameter(torch.zeros(output_size, rank))
                self.lora_a = torch.nn.Parameter(torch.empty(rank, input_size))
                torch.nn.init.normal_(self.lora_a, std=1 / math.sqrt(input_size))

            def forward(self, x):
                update = self.lora_b @ self.lora_a * self.alpha / self.rank
                return torch.nn.functional.linear(x, self.base.weight + update, self.base.bias)
    explanation: |
      Low-rank adaptation (LoRA) trains an update $BA$ of rank at most $r$, which has
      $r(d_{in} + d_{out})$ parameters instead of $d_{in} d_{out}$. With $B = 0$ the layer starts as the
      pretrained one. $A$ must not be zero as well: each factor's gradient is linear in the other, so
      neither would ever change. Multiplying `x` by one factor at a time avoids forming the full matrix.

      The tempting mistake is to freeze the base by running it under `torch.no_grad()`. That also removes
      the path from the output to `x` through $W$, so adapters in earlier layers get wrong gradients.
