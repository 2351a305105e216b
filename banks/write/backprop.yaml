course: ml
topic: neural/backprop
title: Backpropagation, activations and losses
setup: |
  from copy import deepcopy

  from mlquiz.lab.differences import numerical_gradient

  def estimate_gradients(loss, *parameters):
      """Return the central-difference gradient of `loss` for each of `parameters`."""
      return tuple(
          numerical_gradient(lambda value: loss(*parameters[:index], value, *parameters[index + 1:]), point)
          for index, point in enumerate(parameters)
      )

  def estimate_network_gradients(X, y, *parameters):
      def compute_loss(W1, b1, W2, b2):
          logits = np.maximum(X @ W1 + b1, 0) @ W2 + b2
          return (np.logaddexp.reduce(logits, axis=1) - logits[np.arange(len(y)), y]).mean()
      return estimate_gradients(compute_loss, *parameters)

  def estimate_batch_norm_gradients(grad_output, X, gamma, eps):
      def compute_loss(X, gamma, beta):
          return (grad_output * (gamma * (X - X.mean(0)) / np.sqrt(X.var(0) + eps) + beta)).sum()
      return estimate_gradients(compute_loss, X, gamma, np.zeros_like(gamma))

  def preserves_arguments(function, *arguments):
      originals = deepcopy(arguments)
      function(*arguments)
      return all(map(np.array_equal, arguments, originals))

questions:
  - id: write-two-layer-backprop
    type: code
    difficulty: medium
    tags: [autodiff, activations, softmax]
    prompt: |
      A classifier computes `logits = relu(X @ W1 + b1) @ W2 + b2`. Its loss is the softmax cross-entropy
      (natural logarithm), averaged over the `n` rows of `X`.

      Return the gradients of the loss as a tuple `(dW1, db1, dW2, db2)`, each with the shape of its
      parameter. The float arrays are `X` `(n, d)`, `W1` `(d, h)`, `b1` `(h,)`, `W2` `(h, k)` and `b2` `(k,)`.
      `y` `(n,)` holds integer labels from 0 to `k - 1`.

      Take the derivative of ReLU at exactly 0 to be 0. Logits may reach ±1,000. Do not modify the arguments.
    hints:
      - Run the forward pass first, and keep the hidden activations and the softmax probabilities.
      - The gradient for the logits is `(probabilities - one_hot) / n`.
      - For `Z = A @ W + b`, `dW = A.T @ dZ`, `db = dZ.sum(axis=0)` and `dA = dZ @ W.T`.
    forbid: [torch, sklearn]
    starter: |
      def compute_gradients(X, y, W1, b1, W2, b2):
          """Return (dW1, db1, dW2, db2) for the mean cross-entropy."""
          ...
    solution: |
      def compute_gradients(X, y, W1, b1, W2, b2):
          hidden = np.maximum(X @ W1 + b1, 0)
          logits = hidden @ W2 + b2
          weights = np.exp(logits - logits.max(axis=1, keepdims=True))
          d_logits = weights / weights.sum(axis=1, keepdims=True)
          d_logits[np.arange(len(y)), y] -= 1
          d_logits /= len(y)
          d_preactivation = (d_logits @ W2.T) * (hidden > 0)
          dW1, db1 = X.T @ d_preactivation, d_preactivation.sum(axis=0)
          dW2, db2 = hidden.T @ d_logits, d_logits.sum(axis=0)
          return dW1, db1, dW2, db2
    tests:
      - name: one example with equal logits
        setup: |
          X, y = np.array([[2.0]]), np.array([0])
          W1, b1 = np.array([[1.0, -1.0]]), np.zeros(2)
          W2, b2 = np.array([[1.0, 2.0], [3.0, 5.0]]), np.array([2.0, 0.0])
        call: compute_gradients(X, y, W1, b1, W2, b2)
        expected: ([[1.0, 0.0]], [0.5, 0.0], [[-1.0, 1.0], [0.0, 0.0]], [-0.5, 0.5])
      - name: a random network matches finite differences
        setup: &random-network |
          row_count = rng.integers(6, 9)
          X, y = rng.normal(size=(row_count, 2)), rng.integers(3, size=row_count)
          W1, b1 = rng.normal(size=(2, 5)), rng.normal(size=5)
          W2, b2 = rng.normal(size=(5, 3)), rng.normal(size=3)
        call: compute_gradients(X, y, W1, b1, W2, b2)
        expected: estimate_network_gradients(X, y, W1, b1, W2, b2)
        tolerance: 0.000001
      - name: a pre-activation of exactly 0 passes no gradient
        setup: |
          X, y = np.array([[2.0]]), np.array([1])
          W1, b1 = np.array([[1.0]]), np.array([-2.0])
          W2, b2 = np.array([[1.0, 3.0]]), np.zeros(2)
        call: compute_gradients(X, y, W1, b1, W2, b2)
        expected: ([[0.0]], [0.0], [[0.0, 0.0]], [0.5, -0.5])
      - name: large logits do not overflow
        setup: |
          X, y = np.array([[500.0], [0.5], [1.0]]), np.array([1, 0, 1])
          W1, b1 = np.array([[1.0]]), np.zeros(1)
          W2, b2 = np.array([[2.0, -2.0]]), np.zeros(2)
        call: compute_gradients(X, y, W1, b1, W2, b2)
        expected: estimate_network_gradients(X, y, W1, b1, W2, b2)
        tolerance: 0.0001
      - name: the arguments are not modified
        setup: *random-network
        claim: preserves_arguments(compute_gradients, X, y, W1, b1, W2, b2)
    wrong_solutions:
      - replace: d_logits /= len(y)
        with: pass
        why: These are the gradients of the summed loss. The mean divides each of them by `n`.
      - replace: (d_logits @ W2.T) * (hidden > 0)
        with: d_logits @ W2.T
        why: The gradient must also pass through ReLU, which blocks it wherever the unit is inactive.
      - replace: hidden > 0
        with: hidden >= 0
        why: The output of ReLU is never negative, so `hidden >= 0` masks nothing.
      - replace: logits - logits.max(axis=1, keepdims=True)
        with: logits
        why: '`np.exp` overflows above about 709. Subtract the maximum of each row first.'
    other_solutions:
      - |
        def compute_gradients(X, y, W1, b1, W2, b2):
            dW1, db1, dW2, db2 = map(np.zeros_like, (W1, b1, W2, b2))
            for row, label in zip(X, y):
                preactivation = row @ W1 + b1
                hidden = preactivation.clip(min=0)
                logits = hidden @ W2 + b2
                error = np.exp(logits - np.logaddexp.reduce(logits))
                error[label] -= 1
                hidden_error = np.where(preactivation > 0, W2 @ error, 0)
                dW1 += np.outer(row, hidden_error)
                db1 += hidden_error
                dW2 += np.outer(hidden, error)
                db2 += error
            return [total / len(X) for total in (dW1, db1, dW2, db2)]
    explanation: |
      Backpropagation applies the chain rule from the loss towards the input. Softmax and cross-entropy
      together give `(probabilities - one_hot) / n` at the logits. An affine layer `Z = A @ W + b` turns `dZ`
      into `dW = A.T @ dZ` and `dA = dZ @ W.T`; its bias is broadcast over the rows, so `db` sums over them.
      ReLU passes the gradient only where its input was positive. The tempting mistake is to omit the
      `1 / n` or to apply it twice: training still runs, but with the wrong effective learning rate.

  - id: write-batch-norm-backward
    type: code
    difficulty: hard
    tags: [autodiff, normalisation]
    prompt: |
      In training mode, batch normalisation maps a float array `X` of shape `(n, d)` to
      `Y = gamma * (X - mean) / sqrt(variance + eps) + beta`. Here `mean` and `variance` are those of each
      column of `X`, and the variance divides by `n`. `gamma` and `beta` have shape `(d,)`, and `eps > 0`.

      `grad_output`, of shape `(n, d)`, is the gradient of a scalar loss with respect to `Y`. Return the
      gradients of that loss as a tuple `(dX, dgamma, dbeta)`, with shapes `(n, d)`, `(d,)` and `(d,)`.

      A column of `X` may be constant. Do not modify the arguments.
    hints:
      - '`dbeta` and `dgamma` are sums over the batch. For `dgamma`, recompute the normalised input.'
      - Each entry of `X` affects the loss directly, through its column's mean, and through the variance.
      - |
        With `g = grad_output` and `z` the normalised input, `dX` is `g - mean(g) - z * mean(g * z)`, times a
        factor for each column.
    forbid: [torch]
    starter: |
      def backpropagate_batch_norm(grad_output, X, gamma, eps):
          """Return (dX, dgamma, dbeta) for batch statistics."""
          ...
    solution: |
      def backpropagate_batch_norm(grad_output, X, gamma, eps):
          scale = np.sqrt(X.var(axis=0) + eps)
          normalized = (X - X.mean(axis=0)) / scale
          dbeta = grad_output.sum(axis=0)
          dgamma = (grad_output * normalized).sum(axis=0)
          correction = (dbeta + normalized * dgamma) / len(X)
          dX = gamma / scale * (grad_output - correction)
          return dX, dgamma, dbeta
    tests:
      - name: two rows of one feature
        setup: |
          X, grad_output = np.array([[1.0], [3.0]]), np.array([[8.0], [0.0]])
          gamma, eps = np.array([2.0]), 3.0
        call: backpropagate_batch_norm(grad_output, X, gamma, eps)
        expected: ([[3.0], [-3.0]], [-4.0], [8.0])
      - name: a random batch matches finite differences
        setup: &random-batch |
          X = rng.normal(2, 1.5, size=(rng.integers(4, 7), 3))
          grad_output = rng.normal(size=X.shape)
          gamma, eps = rng.normal(size=3), rng.uniform(0.1, 0.5)
        call: backpropagate_batch_norm(grad_output, X, gamma, eps)
        expected: estimate_batch_norm_gradients(grad_output, X, gamma, eps)
        tolerance: 0.000001
      - name: a constant column and a gamma of 0 give finite gradients
        setup: |
          X, grad_output = rng.normal(size=(2, 3, 4))
          X[:, 1] = 2.0
          gamma, eps = np.array([0.0, 1.5, -2.0, 0.5]), 0.01
        call: backpropagate_batch_norm(grad_output, X, gamma, eps)
        expected: estimate_batch_norm_gradients(grad_output, X, gamma, eps)
        tolerance: 0.000001
      - name: the arguments are not modified
        setup: *random-batch
        claim: preserves_arguments(backpropagate_batch_norm, grad_output, X, gamma, eps)
    wrong_solutions:
      - replace: (grad_output - correction)
        with: grad_output
        why: This treats the mean and variance as constants, as in evaluation mode. Both depend on `X`.
      - replace: (dbeta + normalized * dgamma)
        with: dbeta
        why: This includes the path through the mean, but omits the path through the variance.
      - replace: np.sqrt(X.var(axis=0) + eps)
        with: X.std(axis=0) + eps
        why: The forward pass adds `eps` to the variance, inside the square root.
      - replace: X.var(axis=0)
        with: X.var(axis=0, ddof=1)
        why: The forward pass divides the variance by `n`, not by `n - 1`.
    other_solutions:
      - |
        def backpropagate_batch_norm(grad_output, X, gamma, eps):
            row_count, column_count = X.shape
            dX, dgamma = np.empty(X.shape), []
            for index in range(column_count):
                centered = X[:, index] - X[:, index].mean()
                variance = centered @ centered / row_count + eps
                jacobian = np.eye(row_count) - 1 / row_count
                jacobian -= np.outer(centered, centered) / row_count / variance
                upstream = grad_output[:, index] / variance**0.5
                dX[:, index] = gamma[index] * jacobian @ upstream
                dgamma.append(upstream @ centered)
            return dX, dgamma, sum(grad_output)
    explanation: |
      Write `z` for the normalised input, `s` for `sqrt(variance + eps)` and `g` for `grad_output`. `gamma`
      and `beta` are shared by the rows, so `dgamma = sum(g * z)` and `dbeta = sum(g)`. By the multivariate
      chain rule, `dX` adds three paths, each times `gamma / s`: the direct path gives `g`, the mean gives
      `-mean(g)`, and the variance gives `-z * mean(g * z)`. Each column of `dX` therefore sums to 0, as it
      must: shifting a column leaves `Y` unchanged. The tempting mistake is to keep only the direct path,
      which is correct only in evaluation mode, where the statistics are constants.
