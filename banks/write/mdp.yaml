course: ml
topic: rl/mdp
title: Markov decision processes and planning
setup: |
  from copy import deepcopy
  from itertools import product

  def solve_by_enumeration(P, R, gamma):
      """Evaluate every deterministic policy exactly, and return the best (values, policy)."""
      states = np.arange(len(R))
      policies = np.array(list(product(range(R.shape[1]), repeat=len(R))))
      systems = np.eye(len(R)) - gamma * P[states, policies]
      values = np.linalg.solve(systems, R[states, policies][..., None])[..., 0]
      best_index = values.sum(axis=1).argmax()
      return values[best_index], policies[best_index]

  def sum_rewards_forwards(rewards, dones, gamma, last_value):
      """Compute each return separately, as a polynomial in `gamma`."""
      terms, ends = np.append(rewards, last_value), np.flatnonzero(np.append(dones, True))
      return np.array([
          np.polyval(terms[start : ends[ends >= start][0] + 1][::-1], gamma) for start in range(len(rewards))
      ])

  def preserves_arguments(function, *arguments):
      originals = deepcopy(arguments)
      function(*arguments)
      return all(map(np.array_equal, arguments, originals))

questions:
  - id: write-value-iteration
    type: code
    difficulty: medium
    tags: [decisions, numpy]
    prompt: |
      Write value iteration. `P[s, a, t]`, of shape `(S, A, S)`, is the probability that action `a` in state
      `s` leads to state `t`. `R[s, a]` is its expected reward. Both hold floats, and `0 <= gamma < 1`.

      Start from zero values. Each sweep is synchronous: it computes every new value from the previous sweep's
      values. Stop after the first sweep whose largest absolute change is strictly below `tolerance > 0`.

      Return `(values, policy)`, each of shape `(S,)`: that sweep's new values, and the actions that are
      greedy with respect to them. Ties go to the lowest action index. Do not modify the arguments.
    hints:
      - '`R + gamma * P @ values` has shape `(S, A)` and holds the value of each action in each state.'
      - A sweep takes the maximum over the actions. Keep the old values until you have measured the change.
      - For the policy, compute the action values once more, from the values that you return.
    starter: |
      def iterate_values(P, R, gamma, tolerance):
          """Return (values, policy), each of shape (S,)."""
          ...
    solution: |
      def iterate_values(P, R, gamma, tolerance):
          values, change = np.zeros(len(R)), np.inf
          while change >= tolerance:
              updated = (R + gamma * P @ values).max(axis=1)
              change = np.abs(updated - values).max()
              values = updated
          return values, (R + gamma * P @ values).argmax(axis=1)
    tests:
      - name: one state whose changes are 1, 0.5, 0.25 and 0.125
        setup: P, R = np.ones((1, 2, 1)), np.array([[0.0, 1.0]])
        call: iterate_values(P, R, 0.5, 0.25)
        expected: ([1.875], [1])
      - name: a random MDP matches the best of all policies
        setup: &random-mdp |
          P, R = rng.dirichlet(np.full(4, 0.3), size=(4, 3)), rng.normal(size=(4, 3))
          gamma = rng.uniform(0.6, 0.85)
        call: iterate_values(P, R, gamma, 1e-8)
        expected: solve_by_enumeration(P, R, gamma)
        tolerance: 0.000001
      - name: sweeps are synchronous and stop on the largest absolute change
        setup: |
          P = np.eye(3)[[[0], [0], [2]]]
          R = np.array([[-8.0], [-2.0], [0.0]])
        call: iterate_values(P, R, 0.5, 1.4)
        expected: ([-15.0, -9.0, 0.0], [0, 0, 0])
      - name: the policy is greedy for the returned values, with ties to the lowest index
        setup: |
          P = np.eye(3)[[[2, 1], [2, 2], [2, 2]]]
          R = np.array([[1.0, 0.0], [4.0, 4.0], [0.0, 0.0]])
        call: iterate_values(P, R, 0.5, 5.0)
        expected: ([1.0, 4.0, 0.0], [1, 0, 0])
      - name: the discount decides between an immediate and a delayed reward
        setup: |
          P = np.eye(3)[[[2, 1], [2, 2], [2, 2]]]
          R = np.array([[1.0, 0.0], [4.0, 3.0], [0.0, 0.0]])
        call: '[iterate_values(P, R, gamma, 0.001) for gamma in (0.0, 0.2, 0.5)]'
        expected: '[([1, 4, 0], [0, 0, 0]), ([1, 4, 0], [0, 0, 0]), ([2, 4, 0], [1, 0, 0])]'
      - name: the arguments are not modified
        setup: *random-mdp
        claim: preserves_arguments(iterate_values, P, R, gamma, 0.1)
    wrong_solutions:
      - replace: np.abs(updated - values).max()
        with: (updated - values).max()
        why: With negative rewards the values fall, so a signed change ends the loop too early.
      - replace: updated = (R + gamma * P @ values).max(axis=1)
        with: |-
          updated = values.copy()
                  for s in range(len(R)):
                      updated[s] = (R[s] + gamma * P[s] @ updated).max()
        why: This in-place sweep has the same limit, but its iterates differ from the synchronous ones.
      - replace: (R + gamma * P @ values).argmax(axis=1)
        with: (P @ values).argmax(axis=1)
        why: A greedy action maximises the reward plus the discounted next value, not the next value alone.
    other_solutions:
      - |
        def iterate_values(P, R, gamma, tolerance):
            states, actions = map(range, R.shape)
            values = [0.0 for _ in states]

            def list_action_values(s):
                return [R[s, a] + gamma * np.dot(P[s, a], values) for a in actions]

            while True:
                previous = values
                values = [max(list_action_values(s)) for s in states]
                if all(abs(a - b) < tolerance for a, b in zip(values, previous)):
                    return values, [np.argmax(list_action_values(s)) for s in states]
    explanation: |
      Value iteration repeats the Bellman optimality backup,
      $V(s) \leftarrow \max_a [R(s, a) + \gamma \sum_t P(s, a, t) V(t)]$. The backup is a contraction by
      $\gamma$ in the maximum norm, so the values converge to $V^*$. Once a sweep changes them by less than
      $\epsilon$, they are within $\gamma \epsilon / (1 - \gamma)$ of it. The tempting mistake is to omit the
      absolute value in the stopping rule. That works when the rewards are positive, since the values only
      rise, but stops after one sweep when they are negative.

  - id: write-discounted-returns
    type: code
    difficulty: easy
    tags: [numpy]
    prompt: |
      A rollout of `T >= 1` steps may span several episodes. `rewards` (integers or floats) and `dones`
      (Booleans) are arrays of shape `(T,)`. `dones[t]` is `True` if step `t`, which earned `rewards[t]`, was
      the last of its episode.

      Compute the discounted return from each step to the end of its episode,
      `rewards[t] + gamma * rewards[t + 1] + ...`, as a float array of shape `(T,)`. `0 <= gamma <= 1`.

      If the last episode is unfinished, `last_value` estimates the return from step `T`: treat it as one more
      reward, at index `T`. Otherwise ignore it. Do not modify the arguments.
    hints:
      - Iterate backwards. Each return is its step's reward plus `gamma` times the next return.
      - Start from `last_value`. Where `dones[t]` is true, reset the next return to 0 first.
    starter: |
      def compute_returns(rewards, dones, gamma, last_value):
          """Return the discounted return of each step, with shape (T,)."""
          ...
    solution: |
      def compute_returns(rewards, dones, gamma, last_value):
          returns = np.empty(len(rewards))
          next_return = last_value
          for t in reversed(range(len(rewards))):
              if dones[t]:
                  next_return = 0
              next_return = rewards[t] + gamma * next_return
              returns[t] = next_return
          return returns
    tests:
      - name: two finished episodes with integer rewards
        setup: rewards, dones = np.array([1, 3, 4, 5]), np.array([False, True, False, True])
        call: compute_returns(rewards, dones, 0.5, 100.0)
        expected: np.array([2.5, 3.0, 6.5, 5.0])
      - name: an unfinished episode bootstraps from last_value
        setup: rewards, dones = np.array([1.0, 2.0, 3.0]), np.array([True, False, False])
        call: compute_returns(rewards, dones, 0.5, 8.0)
        expected: np.array([1.0, 5.5, 7.0])
      - name: a random rollout matches separate forward sums
        setup: &random-rollout |
          rewards = rng.normal(size=rng.integers(8, 15))
          dones = rng.random(len(rewards)) < 0.3
          gamma, last_value = rng.uniform(0.6, 0.95), rng.normal()
        call: compute_returns(rewards, dones, gamma, last_value)
        expected: sum_rewards_forwards(rewards, dones, gamma, last_value)
      - name: discount factors of 0 and 1
        setup: rewards, dones = np.array([1.0, -2.0, 4.0]), np.array([False, True, False])
        call: '[compute_returns(rewards, dones, gamma, 3.0) for gamma in (0.0, 1.0)]'
        expected: np.array([[1.0, -2.0, 4.0], [-1.0, -2.0, 7.0]])
      - name: the arguments are not modified
        setup: *random-rollout
        claim: preserves_arguments(compute_returns, rewards, dones, gamma, last_value)
    wrong_solutions:
      - replace: np.empty(len(rewards))
        with: np.zeros_like(rewards)
        why: With integer rewards, `np.zeros_like` makes an integer array, which truncates the returns.
      - replace: 'if dones[t]:'
        with: 'if t + 1 < len(dones) and dones[t + 1]:'
        why: '`dones[t]` marks the last step of an episode, so it separates step `t` from step `t + 1`.'
      - replace: next_return = last_value
        with: next_return = 0
        why: The end of the rollout is not the end of the episode. `last_value` stands for the later rewards.
    other_solutions:
      - |
        def compute_returns(rewards, dones, gamma, last_value):
            terms = np.append(rewards, last_value)
            episodes = np.concatenate([[0], np.cumsum(dones)])
            indices = np.arange(len(terms))
            weights = np.triu(gamma ** abs(indices - indices[:, None]))
            return ((weights * (episodes == episodes[:, None])) @ terms)[:-1]
    explanation: |
      The return satisfies $G_t = r_t + \gamma G_{t+1}$ within an episode and $G_t = r_t$ at its last step, so
      one backward pass computes every return in linear time. If the rollout ends in the middle of an episode,
      bootstrapping sets $G_T$ to a value estimate. The tempting mistake is an off-by-one error at the
      boundary: resetting after storing `returns[t]` hides the final reward from the earlier steps, and
      credits the last step with rewards from the next episode.
