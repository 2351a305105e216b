course: ml
topic: rl/mdp
title: Markov decision processes and planning
setup: |
  STEP_COUNT = 400
questions:
  - id: derive-bellman-solution
    type: formula
    difficulty: medium
    prompt: |
      Under a fixed policy, $P_{ij}$ is the probability of moving from state $i$ to state $j$, and
      $r_i$ is the expected reward on leaving state $i$. Give the vector of state values for the
      discount factor $0 < \gamma < 1$, in closed form.
    variables:
      P: {shape: [n, n], range: [0, 0.2]}
      r: {shape: [n]}
      gamma: {range: [0.1, 0.9]}
    answer: (I - gamma P)^-1 r
    check: |
      # The rest of each row's probability leads to a terminal state.
      result = np.zeros(n)
      for _ in range(STEP_COUNT):
          result = r + gamma * P @ result
    traps:
      - {value: (I - gamma P^T)^-1 r, why: 'A value averages over the next states, which are in a row of $P$.'}
      - {value: r + gamma P r, why: That counts only the first two rewards.}
    explanation: |
      The Bellman equation is $v = r + \gamma P v$, or $(I - \gamma P)v = r$. The matrix is invertible
      since $\gamma < 1$ and no eigenvalue of $P$ exceeds 1 in magnitude.
