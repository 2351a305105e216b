course: ml
topic: rl/control
title: Model-free prediction, control and policy gradients
setup: |
  from copy import deepcopy

  def draw_transitions(rng, state_count, action_count, count):
      transitions = []
      for _ in range(count):
          state, action, next_state = rng.integers([state_count, action_count, state_count]).tolist()
          terminated, truncated = (rng.random(2) < 0.3).tolist()
          transitions.append((state, action, round(rng.normal(), 2), next_state, terminated, truncated))
      return transitions

  def average_targets(Q, transitions, alpha, gamma):
      """Express each entry as a weighted sum of its initial value and the targets so far."""
      table, targets = Q.copy(), {}
      for state, action, reward, next_state, terminated, _ in transitions:
          history = targets.setdefault((state, action), [Q[state, action]])
          history.append(alpha * (reward + gamma * (not terminated) * max(table[next_state])))
          table[state, action] = np.polyval(history, 1 - alpha)
      return table

questions:
  - id: write-q-learning
    type: code
    difficulty: medium
    tags: [updating, numpy]
    prompt: |
      Apply one tabular Q-learning update for each of `transitions`, in order, with step size `alpha` and
      discount factor `gamma`. Each update sees the results of the earlier ones.

      `Q` is a float array of shape `(S, A)`. `transitions` is a list, possibly empty, of tuples
      `(state, action, reward, next_state, terminated, truncated)`. They need not form one trajectory.

      `terminated` means that `next_state` is terminal, with value 0 whatever its row of `Q` holds.
      `truncated` means that a time limit, which is not part of the task, ended the episode. Both may be true.

      Return the updated table. Do not modify the arguments.
    hints:
      - Move `Q[state, action]` the fraction `alpha` of the way to a target.
      - The target is the reward plus `gamma` times the largest action value in `next_state`.
      - Only `terminated` removes the second term. After a truncation, `next_state` still has a value.
    starter: |
      def run_q_learning(Q, transitions, alpha, gamma):
          """Return a new table, of shape (S, A), after all the updates."""
          ...
    solution: |
      def run_q_learning(Q, transitions, alpha, gamma):
          table = Q.copy()
          for state, action, reward, next_state, terminated, _ in transitions:
              next_value = 0 if terminated else table[next_state].max()
              target = reward + gamma * next_value
              table[state, action] += alpha * (target - table[state, action])
          return table
    tests:
      - name: one update uses the best next action
        setup: |
          Q = np.array([[2.0, 0.0, 0.0], [4.0, 10.0, 6.0]])
          transitions = [(0, 0, 1.0, 1, False, False)]
        call: run_q_learning(Q, transitions, 0.25, 0.5)
        expected: np.array([[3.0, 0.0, 0.0], [4.0, 10.0, 6.0]])
      - name: termination stops bootstrapping but truncation does not
        setup: |
          Q = np.array([[0.0, 0.0, 0.0], [4.0, 10.0, 6.0]])
          transitions = [
              (0, 0, 1.0, 1, True, False), (0, 1, 1.0, 1, False, True), (0, 2, 1.0, 1, True, True)
          ]
        call: run_q_learning(Q, transitions, 0.5, 0.5)
        expected: np.array([[0.5, 3.0, 0.5], [4.0, 10.0, 6.0]])
      - name: random transitions see the earlier updates
        setup: |
          Q, transitions = rng.normal(-1, size=(4, 3)), draw_transitions(rng, 4, 3, 20)
          alpha, gamma = rng.uniform(0.1, 0.45), rng.uniform(0.6, 0.95)
        call: run_q_learning(Q, transitions, alpha, gamma)
        expected: average_targets(Q, transitions, alpha, gamma)
      - name: an empty list leaves the values unchanged
        setup: Q = rng.normal(size=(2, 3))
        call: run_q_learning(Q, [], 0.1, 0.9)
        expected: Q
      - name: the arguments are not modified
        setup: |
          Q, transitions = rng.normal(size=(4, 3)), draw_transitions(rng, 4, 3, 3)
          original_Q, original_transitions = deepcopy((Q, transitions))
          run_q_learning(Q, transitions, 0.3, 0.9)
        claim: np.array_equal(Q, original_Q) and transitions == original_transitions
    wrong_solutions:
      - replace: |
          _ in transitions:
                  next_value = 0 if terminated else table[next_state].max()
        with: |
          truncated in transitions:
                  next_value = 0 if terminated or truncated else table[next_state].max()
        why: A time limit does not make `next_state` terminal, so a truncated step still bootstraps.
      - replace: 0 if terminated else table[next_state].max()
        with: table[next_state].max()
        why: A terminal state has value 0, whatever its row of the table holds.
      - replace: table[next_state].max()
        with: Q[next_state].max()
        why: The target must use the current table, which includes the earlier updates.
      - replace: table = Q.copy()
        with: table = Q
        why: Assignment does not copy an array, so the updates modify the caller's `Q`.
    other_solutions:
      - |
        def run_q_learning(Q, transitions, alpha, gamma):
            rows = Q.tolist()
            for state, action, target, next_state, *flags in transitions:
                if not flags[0]:
                    target += gamma * max(rows[next_state])
                row = rows[state]
                row[action] = (1 - alpha) * row[action] + alpha * target
            return rows
    explanation: |
      Q-learning moves $Q(s, a)$ towards the temporal-difference target $r + \gamma \max_b Q(s', b)$. The
      maximum makes it off-policy: the target does not depend on which action was taken next, so the
      transitions need not form a trajectory. No reward follows a terminal state, so there the target is $r$.
      The tempting mistake is `done = terminated or truncated`. That gives a value of 0 to whichever state the
      time limit happened to interrupt, and so biases the action values.
