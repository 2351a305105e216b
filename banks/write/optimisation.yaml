course: ml
topic: optimisation
title: Optimisation
setup: |
  from copy import deepcopy

  def compute_moving_average(history, beta):
      """Return the exponential moving average of `history`, initialised at 0, as an explicit sum."""
      weights = (1 - beta) * beta ** np.arange(len(history))[::-1]
      return np.tensordot(weights, history, axes=1)

  def compute_adam_from_history(theta, history, lr, beta1, beta2, eps):
      """Express the bias-corrected moments as weighted means of the gradients in `history`."""
      ages = np.arange(len(history))[::-1]
      mean = np.average(history, axis=0, weights=beta1**ages)
      mean_square = np.average(history**2, axis=0, weights=beta2**ages)
      return (theta - lr * mean / (mean_square**0.5 + eps),
              compute_moving_average(history, beta1), compute_moving_average(history**2, beta2))

  def raises_value_error(function, *arguments):
      try:
          function(*arguments)
      except ValueError:
          return True
      return False

  def preserves_arguments(function, *arguments):
      originals = deepcopy(arguments)
      function(*arguments)
      return all(map(np.array_equal, arguments, originals))

questions:
  - id: write-adam-step
    type: code
    difficulty: easy
    tags: [adam, adaptive]
    prompt: |
      Write step `t` of Adam, with bias correction. The first step has `t = 1`.

      `theta`, `grad`, `m` and `v` are float arrays of one shape. `m` and `v` are the exponential moving
      averages of the gradient and of its square before this step. They started at zero, and their decay rates
      are `beta1` and `beta2`.

      Update both with `grad`, and correct their bias to get `m_hat` and `v_hat`. Then subtract
      `lr * m_hat / (sqrt(v_hat) + eps)` from `theta`.

      Return the new `(theta, m, v)`, with `m` and `v` not bias-corrected. Do not modify the arguments.
    hints:
      - A moving average with decay rate `beta` becomes `beta * average + (1 - beta) * value`.
      - After `t` steps from zero, the weights of the values sum to `1 - beta**t`. Divide by that sum.
    forbid: [torch, sklearn]
    starter: |
      def apply_adam_step(theta, grad, m, v, t, lr, beta1, beta2, eps):
          """Return (theta, m, v) after step t."""
          ...
    solution: |
      def apply_adam_step(theta, grad, m, v, t, lr, beta1, beta2, eps):
          m = beta1 * m + (1 - beta1) * grad
          v = beta2 * v + (1 - beta2) * grad**2
          m_hat = m / (1 - beta1**t)
          v_hat = v / (1 - beta2**t)
          return theta - lr * m_hat / (np.sqrt(v_hat) + eps), m, v
    tests:
      - name: the first step moves each parameter by about lr
        setup: |
          theta, grad = np.array([1.0, 2.0]), np.array([10.0, -2.0])
          m, v = np.zeros(2), np.zeros(2)
        call: apply_adam_step(theta, grad, m, v, 1, 0.1, 0.9, 0.99, 1e-8)
        expected: ([0.9, 2.1], [1.0, -0.2], [1.0, 0.04])
      - name: a later step matches weighted means of the gradient history
        setup: &later-step |
          t = int(rng.integers(3, 8))
          theta, history = rng.normal(size=(2, 3)), rng.normal(size=(t, 2, 3))
          lr, beta1, beta2, eps = rng.uniform([0.1, 0.6, 0.9, 0.01], [0.5, 0.85, 0.99, 0.1])
          grad = history[-1]
          m = compute_moving_average(history[:-1], beta1)
          v = compute_moving_average(history[:-1] ** 2, beta2)
        call: apply_adam_step(theta, grad, m, v, t, lr, beta1, beta2, eps)
        expected: compute_adam_from_history(theta, history, lr, beta1, beta2, eps)
      - name: eps is added outside the square root
        setup: |
          theta, grad = np.ones(3), np.array([0.0, 0.001, -0.003])
          m, v = np.zeros(3), np.zeros(3)
        call: apply_adam_step(theta, grad, m, v, 1, 0.4, 0.9, 0.999, 0.001)[0]
        expected: np.array([1.0, 0.8, 1.3])
      - name: the arguments are not modified
        setup: *later-step
        claim: preserves_arguments(apply_adam_step, theta, grad, m, v, t, lr, beta1, beta2, eps)
    wrong_solutions:
      - replace: np.sqrt(v_hat) + eps
        with: np.sqrt(v_hat + eps)
        why: Adam adds `eps` after the square root. Inside it, `eps` damps small gradients far more.
      - replace: eps), m, v
        with: eps), m_hat, v_hat
        why: Return the uncorrected averages. Otherwise the next step corrects them a second time.
      - replace: lr * m_hat / (np.sqrt(v_hat) + eps)
        with: lr * m / (np.sqrt(v) + eps)
        why: Without bias correction, both averages are too close to their initial value of zero.
    other_solutions:
      - |
        def apply_adam_step(theta, grad, m, v, t, lr, beta1, beta2, eps):
            new_m = grad + beta1 * (m - grad)
            new_v = np.square(grad) + beta2 * (v - np.square(grad))
            root = (1 - beta2**t) ** 0.5
            step_size = lr * root / (1 - beta1**t)
            step = step_size * new_m / (new_v**0.5 + eps * root)
            return [theta - step, new_m, new_v]
    explanation: |
      A moving average that starts at zero gives its first `t` values a total weight of `1 - beta**t`. Bias
      correction divides by that total, which makes it a true weighted mean. At `t = 1`, `m_hat` is `grad` and
      `v_hat` is `grad**2`, so each parameter moves by about `lr` unless its gradient is comparable to `eps`.
      The tempting mistake is to store the corrected values as the state, which compounds the correction at
      every step.

  - id: write-armijo-line-search
    type: code
    difficulty: medium
    tags: [line-search, gradient-descent]
    prompt: |
      Write backtracking line search. `f` maps a 1-D float array to a number, and `grad` is its gradient at
      `x`. `x`, `grad` and `direction` have shape `(d,)`. `t0` is positive; `shrink` and `c` are in (0, 1).

      Return the first step size `t` in `t0`, `t0 * shrink`, `t0 * shrink**2`, … that meets the Armijo
      condition. It is among the first 200:

      `f(x + t * direction) <= f(x) + c * t * (grad @ direction)`

      Outside its domain, `f` returns NaN or `+inf`; such a step is rejected. `x` is inside the domain. Raise
      `ValueError` unless `direction` is a descent direction, with a strictly negative directional derivative.
    hints:
      - Compute `f(x)` and the directional derivative `grad @ direction` once, before the loop.
      - Every ordering comparison with NaN is false, so `a > b` and `not a <= b` are different conditions.
    forbid: [scipy]
    starter: |
      def find_step_size(f, x, grad, direction, t0, shrink, c):
          """Return the first step size that meets the Armijo condition."""
          ...
    solution: |
      def find_step_size(f, x, grad, direction, t0, shrink, c):
          slope = grad @ direction
          if slope >= 0:
              raise ValueError("grad @ direction must be negative")
          value, t = f(x), t0
          while not f(x + t * direction) <= value + c * t * slope:
              t *= shrink
          return t
    tests:
      - name: a parabola accepts the step at which both sides are equal
        setup: |
          f = lambda point: point @ point
          x, grad, direction = np.array([1.0]), np.array([2.0]), np.array([-2.0])
        call: find_step_size(f, x, grad, direction, 2.0, 0.5, 0.5)
        expected: '0.5'
      - name: random quadratics match the closed-form threshold
        setup: |
          curvatures, x = rng.uniform(1, 9, size=3), rng.normal(size=3)
          f = lambda point: curvatures @ point**2 / 2
          grad = curvatures * x
          direction = -grad * rng.uniform(0.2, 2, size=3)
          shrink, c = rng.uniform(0.6, 0.9), rng.uniform(0.1, 0.8)
          threshold = -2 * (1 - c) * (grad @ direction) / (curvatures @ direction**2)
          t0 = threshold * rng.uniform(3, 30)
        call: find_step_size(f, x, grad, direction, t0, shrink, c)
        expected: t0 * shrink ** np.ceil(np.log(threshold / t0) / np.log(shrink))
      - name: t0 is returned if it meets the condition
        setup: |
          f = lambda point: point @ point
          x, grad, direction = np.array([3.0, 1.0]), np.array([6.0, 2.0]), np.array([-1e-7, 0.0])
        call: find_step_size(f, x, grad, direction, 3.0, 0.5, 0.1)
        expected: '3.0'
      - name: steps that give NaN or infinity are rejected
        setup: |
          outside_value = rng.choice([np.nan, np.inf])
          f = lambda point: point[0] - np.log(point[0]) if point[0] > 0 else outside_value
          x, grad, direction = np.array([2.0]), np.array([0.5]), np.array([-1.0])
        call: find_step_size(f, x, grad, direction, 12.0, 0.5, 0.01)
        expected: '1.5'
      - name: a steep function needs more than 100 trials
        setup: |
          f = lambda point: 5e8 * point @ point
          x, grad, direction = np.array([1.0]), np.array([1e9]), np.array([-1e9])
        call: find_step_size(f, x, grad, direction, 1.0, 0.9, 0.5)
        expected: 0.9 ** np.ceil(np.log(1e-9) / np.log(0.9))
        tolerance: 0.1%
      - name: an ascent direction and an orthogonal direction raise ValueError
        setup: |
          f = lambda point: point @ point
          x, grad = np.array([1.0, 0.0]), np.array([2.0, 0.0])
          ascent, orthogonal = np.array([0.25, 0.0]), np.array([0.0, 1.0])
        claim: |
          (raises_value_error(find_step_size, f, x, grad, ascent, 1.0, 0.5, 0.1)
           and raises_value_error(find_step_size, f, x, grad, orthogonal, 1.0, 0.5, 0.1))
    wrong_solutions:
      - replace: not f(x + t * direction) <= value
        with: f(x + t * direction) > value
        why: '`nan > bound` is false, so this loop accepts a step outside the domain of `f`.'
      - replace: <= value + c * t * slope
        with: < value
        why: This accepts any decrease. The Armijo condition requires one that is proportional to `t`.
      - replace: c * t * slope
        with: c * t * -(grad @ grad)
        why: The directional derivative is `-(grad @ grad)` for steepest descent, but not in general.
    other_solutions:
      - |
        from itertools import count

        def find_step_size(f, x, grad, direction, t0, shrink, c):
            slope = sum(g * d for g, d in zip(grad, direction))
            if not slope < 0:
                raise ValueError("direction is not a descent direction")
            for exponent in count():
                t = t0 * shrink**exponent
                value = f(x + t * direction)
                if np.isfinite(value) and value - f(x) <= c * t * slope:
                    return t
    explanation: |
      The Armijo condition, or sufficient decrease, requires at least the fraction `c` of the decrease that
      the tangent line predicts. Along a descent direction, the ratio of actual to predicted decrease tends
      to 1 as `t` tends to 0. Since `c < 1`, the search terminates. The tempting loop `while f(...) > bound`
      is not the negation of the condition in floating point: a comparison with NaN is false, so it accepts
      a step outside the domain.
