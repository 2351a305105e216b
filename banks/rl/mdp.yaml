course: ml
topic: rl/mdp
title: Markov decision processes and planning
setup: |
  from fractions import Fraction
  from itertools import product

  from mlquiz.lab.mdp import (
      MDP, backup, deterministic_mdp, evaluate, optimal_policy, optimal_q, random_mdp
  )

questions:
  - id: deterministic-optimal-policy
    type: true_false
    difficulty: medium
    prompt: Every finite discounted MDP, even one whose bounded rewards are random, has an optimal policy that <<kind>>.
    given:
      kind:
        text: picks a single action in each state
        code: 'lambda: list(product(range(2), repeat=3))'
    answer: true
    check: |
      outcomes = rng.normal(size=(3, 2, 4))  # four equally likely rewards per state and action
      mdp = MDP(random_mdp(rng, 3, 2).P, outcomes.mean(axis=2), 0.8)
      v_star = np.zeros(3)
      for _ in range(150):
          v_star = backup(mdp, v_star).max(axis=1)
      shortfall = min((v_star - evaluate(mdp, policy)).max() for policy in kind())
    claim: shortfall < 1e-9
    explanation: |
      Values depend on the rewards only through their means, and always taking an action that
      maximises $Q^*$ is optimal. Randomising averages the action values, so it cannot beat the best
      of them, and it loses whenever it gives weight to a worse one.
    twin:
      given:
        kind:
          text: gives each action some probability in each state
          code: 'lambda: rng.dirichlet([1, 1], size=(40, 3))'

  - id: v-star-bounds-q-star
    type: true_false
    difficulty: medium
    prompt: In a finite discounted MDP, $V^\pi(s) = \max_a Q^\pi(s, a)$ holds in every state whenever $\pi$ is <<which>>.
    given:
      which: {text: a deterministic policy, code: 'lambda mdp, policies: policies'}
    answer: false
    check: |
      mdp = random_mdp(rng, 3, 2)
      gap = 0
      for policy in which(mdp, list(product(range(2), repeat=3))):
          v = evaluate(mdp, policy)
          gap = max(gap, np.abs(backup(mdp, v).max(axis=1) - v).max())
    claim: gap < 1e-9
    explanation: |
      A deterministic policy has $V^\pi(s) = Q^\pi(s, \pi(s))$, and $\pi(s)$ need not be the best
      action. The value is the maximum in every state exactly when the policy is optimal, so
      $V^*(s) = \max_a Q^*(s, a)$ and no $Q^*(s, a)$ exceeds $V^*(s)$.
    twin:
      given:
        which:
          text: an optimal policy
          code: 'lambda mdp, policies: [max(policies, key=lambda p: evaluate(mdp, p).sum())]'

  - id: discount-and-horizon
    type: true_false
    difficulty: easy
    prompt: |
      An agent can take a reward of 4 now, or wait and take a reward of 10 three steps later. There
      are no other rewards. With discount factor $\gamma = <<gamma>>$, it is optimal to wait.
    given: {gamma: 0.8}
    answer: true
    check: |
      def take_and_wait(discount):
          successors = [[-1, 1], [2, 2], [3, 3], [-1, -1]]
          rewards = [[4, 0], [0, 0], [0, 0], [10, 10]]
          return optimal_q(deterministic_mdp(successors, rewards, discount))[0]

      take_value, wait_value = take_and_wait(gamma)
      discounts = np.linspace(0.05, 0.95, 19)
      taking, waiting = np.array([take_and_wait(g) for g in discounts]).T
    claim: wait_value > take_value
    settles: true
    plot: {x: discounts, y: [taking, waiting]}
    explanation: |
      Waiting is worth $10\gamma^3 = <<wait_value:.2f>>$, against 4. A larger discount factor gives
      later rewards more weight, not less, so it can change which policy is optimal.
    twin:
      given: {gamma: 0.7}

  - id: value-iteration-converges-in-the-limit
    type: true_false
    difficulty: medium
    prompt: |
      Value iteration starts from zero values, with $\gamma = 0.9$ and exact arithmetic. Every step
      pays 1, and the MDP is <<successors>>. The values equal $V^*$ after finitely many sweeps.
    given:
      successors: {text: three states visited in an endless cycle, code: '[1, 2, 0]'}
    answer: false
    check: |
      gamma, v = Fraction(9, 10), [Fraction(0)] * 3
      for _ in range(300):
          before = v
          v = [1 + (0 if s is None else gamma * before[s]) for s in successors]
      reached_fixed_point = v == before
    claim: reached_fixed_point
    explanation: |
      After $k$ sweeps each value is $1 + \gamma + \dots + \gamma^{k-1}$, which falls short of
      $V^* = 10$ by $10\gamma^k$. In general value iteration converges only in the limit; it is
      policy iteration that ends exactly.
    twin:
      given:
        successors: {text: three states visited once each before the episode ends, code: '[1, 2, None]'}
      explanation: |
        Each sweep makes one more state exact, working back from the end, so three sweeps are enough.
        That relies on there being no cycle: in general the values reach $V^*$ only in the limit.

  - id: policy-improvement-is-monotone
    type: true_false
    difficulty: medium
    prompt: In a finite discounted MDP, replacing a policy $\pi$ by one that is greedy with respect to the exact $Q^\pi$ <<effect>>.
    given:
      effect:
        text: never lowers the value of any state
        code: 'lambda old, new, best: (new >= old - 1e-9).all()'
    answer: true
    check: |
      held = []
      for _ in range(12):
          mdp = random_mdp(rng, 20, 5, gamma=0.95)
          old = evaluate(mdp, rng.integers(5, size=20))
          new = evaluate(mdp, backup(mdp, old).argmax(axis=1))
          held.append(effect(old, new, optimal_q(mdp).max(axis=1)))
      share_held = np.mean(held)
    claim: share_held == 1
    explanation: |
      By the policy improvement theorem the new policy is at least as good in all states at once.
      Its actions are judged as if $\pi$ took over afterwards, though, so it need not be optimal: that is why policy
      iteration has to repeat the step.
    twin:
      given:
        effect:
          text: always gives an optimal policy
          code: 'lambda old, new, best: np.allclose(new, best)'

  - id: reward-shift-and-termination
    type: true_false
    difficulty: hard
    prompt: |
      In a finite discounted task <<survival>>, adding the same constant to the reward of every step
      that the agent takes never changes which policies are optimal.
    given:
      survival: {text: whose episodes can end, code: 'rng.uniform(0.2, 1, size=(20, 3, 1))'}
    answer: false
    check: |
      base = random_mdp(rng, 20, 3)
      P = base.P * survival
      before = optimal_policy(MDP(P, base.R, 0.9))
      after = optimal_policy(MDP(P, base.R + 20, 0.9))
      states_changed = np.not_equal(before, after).sum()
    claim: states_changed == 0
    explanation: |
      When the agent influences how long an episode lasts, a bonus per step rewards stalling and a
      penalty rewards ending early. Here the best action changed in <<states_changed>> of 20 states.
      The shift is harmless when the task never ends.
    twin:
      given:
        survival: {text: that goes on for ever, code: 'np.ones((20, 3, 1))'}
      explanation: |
        Every policy collects the constant $c$ at every step, so all values rise by $c/(1 - \gamma)$
        and their order is kept. This fails when the agent can end the episode.

  - id: potential-shaping-keeps-policy
    type: true_false
    difficulty: hard
    prompt: |
      A finite discounted MDP has no terminal states, and $\Phi$ is any real function of the state.
      Adding <<bonus>> to the reward of each transition $s \to s'$ always leaves the optimal policies unchanged.
    given:
      bonus: {text: '$\gamma\Phi(s'') - \Phi(s)$', code: 'lambda here, there: 0.9 * there - here'}
    answer: true
    check: |
      mdp = random_mdp(rng, 20, 3, gamma=0.9)
      potential = rng.normal(scale=10, size=20)
      extra = (mdp.P * bonus(potential[:, None, None], potential[None, None, :])).sum(axis=2)
      shaped = MDP(mdp.P, mdp.R + extra, mdp.gamma)
      states_changed = np.not_equal(optimal_policy(mdp), optimal_policy(shaped)).sum()
    claim: states_changed == 0
    explanation: |
      Along any trajectory the discounted bonuses telescope to $-\Phi(s_0)$, whatever the actions.
      All the action values of a state move by the same amount, so their order is kept.
    twin:
      given:
        bonus: {text: '$\gamma\Phi(s'')$', code: 'lambda here, there: 0.9 * there'}
      explanation: |
        The agent can now farm the bonus by returning to states of high $\Phi$; here the best action
        changed in <<states_changed>> of 20 states. Only with $-\Phi(s)$ as well do the bonuses telescope.

  - id: bellman-contraction-norm
    type: true_false
    difficulty: hard
    prompt: |
      In every finite MDP with discount $\gamma < 1$, the Bellman optimality operator $T$ satisfies
      $\lVert TU - TV \rVert \le \gamma \lVert U - V \rVert$ for all value vectors $U$ and $V$, in the <<order>> norm.
    given:
      order: {text: Euclidean, code: '2'}
    answer: false
    check: |
      funnel = deterministic_mdp([[0, 0]] * 4, np.zeros((4, 2)), 0.9)  # all roads lead to state 0
      cases = [(funnel, np.eye(4)[0], np.zeros(4))]
      cases += [(random_mdp(rng, 4, 2), *rng.normal(size=(2, 4))) for _ in range(30)]
      worst_ratio = max(
          np.linalg.norm(backup(mdp, u).max(axis=1) - backup(mdp, v).max(axis=1), order)
          / np.linalg.norm(u - v, order)
          for mdp, u, v in cases
      )
    claim: worst_ratio <= 0.9 + 1e-9
    explanation: |
      Averaging and maximising cannot enlarge the largest difference, so $T$ contracts in the maximum
      norm. They can copy one state's difference into many states, which enlarges the Euclidean norm.
      With $\gamma = 0.9$, the largest ratio of distances found in this norm is <<worst_ratio:.2f>>.
    twin:
      given:
        order: {text: maximum, code: np.inf}

  - id: finite-horizon-needs-the-clock
    type: true_false
    difficulty: medium
    prompt: |
      The objective is the expected discounted sum of <<horizon>>, with $\gamma = 0.9$. Every finite MDP then
      has an optimal deterministic policy that looks only at the state, not at the time step.
    given:
      horizon: {text: the first three rewards, code: '3'}
    answer: false
    check: |
      # State 0: take 1 and stay, or take 0 and move on. State 1: take 3 and return.
      mdp = deterministic_mdp([[0, 1], [0, 0]], [[1, 0], [3, 3]], 0.9)

      def start_value(choose):
          v = np.zeros(2)
          for _ in range(horizon):
              v = choose(backup(mdp, v))
          return v[0]

      with_clock = start_value(lambda q: q.max(axis=1))
      without_clock = max(start_value(lambda q: q[:, action]) for action in (0, 1))
    claim: with_clock - without_clock < 1e-6
    explanation: |
      An investment that is worth making early on is wasted on the last step, so the best action depends on the
      time left. In a two-state example the optimum is <<with_clock:.2f>>, and the best rule that
      ignores time earns <<without_clock:.2f>>.
    twin:
      given:
        horizon: {text: all future rewards, code: '300'}
      explanation: |
        With an infinite horizon the future looks the same at every step, so acting greedily on one
        table $Q^*$ is optimal. It is a fixed deadline that makes the time step matter.

  - id: aliased-states-reward-randomness
    type: true_false
    difficulty: hard
    prompt: |
      There are two states, equally likely at the start, and $\gamma = 0.9$. In state 1 action A is
      right, and in state 2 action B. The right action pays 1 and switches state; the wrong one pays 0
      and stays. For a memoryless agent that <<policy_from>>, some random policy has a higher expected return than every deterministic one.
    given:
      policy_from:
        text: cannot tell the states apart
        code: 'lambda p, q: [[p, 1 - p], [p, 1 - p]]'
    answer: true
    check: |
      mdp = deterministic_mdp([[1, 0], [1, 0]], [[1, 0], [0, 1]], 0.9)

      def best_value(chances):
          return max(evaluate(mdp, policy_from(p, q)).mean() for p in chances for q in chances)

      deterministic = best_value([0.0, 1.0])
      randomised = best_value(np.linspace(0, 1, 11))
      # The grid can find a witness. To rule one out takes a bound that holds for every policy.
      ceiling = mdp.R.max() / (1 - mdp.gamma)
      room_to_improve = ceiling - deterministic
    claim: room_to_improve > 1e-9 and randomised > deterministic + 1e-9
    settles: true
    explanation: |
      A blind deterministic agent repeats one action and gets stuck, earning <<deterministic:.1f>>; a
      fair coin earns <<randomised:.1f>>. The theorem that a deterministic policy is enough needs the
      policy to see a Markov state.
    twin:
      given:
        policy_from:
          text: sees which state it is in
          code: 'lambda p, q: [[p, 1 - p], [q, 1 - q]]'
      explanation: |
        Always taking the right action earns 1 at every step, <<deterministic:.0f>> in all, and nothing
        can earn more. Randomising would help only if the two states looked alike.

  - id: discounted-return-by-hand
    type: numeric
    difficulty: easy
    draw: |
      rewards = rng.integers(-4, 10, size=4).tolist()
      gamma = rng.choice([0.5, 0.8, 0.9])
    prompt: |
      An episode yields the rewards $R_1, \dots, R_4$ = <<rewards>> and ends. With $\gamma = <<gamma>>$,
      what is the discounted return $G_0$ from its first state?
    solve: |
      terms = [gamma**k * reward for k, reward in enumerate(rewards)]
    answer: sum(terms)
    tolerance: 0.01
    check: |
      chain = deterministic_mdp([[1], [2], [3], [-1]], np.reshape(rewards, (4, 1)), gamma)
      result = evaluate(chain, [0, 0, 0, 0])[0]
    traps:
      - {value: gamma * sum(terms), why: The first reward is not discounted.}
      - {value: 'rewards[0] + gamma * sum(rewards[1:])', why: The discount compounds with every step.}
    explanation: |
      $G_0 = R_1 + \gamma R_2 + \gamma^2 R_3 + \gamma^3 R_4$. The terms are <<terms:.3f>>, which sum to <<answer:.3f>>.

  - id: value-of-a-two-state-cycle
    type: numeric
    difficulty: medium
    draw: |
      out, back = rng.integers(1, 10, size=2)
      gamma = rng.choice([0.5, 0.6, 0.8])
    prompt: |
      A policy moves from A to B with reward <<out>>, then from B to A with reward <<back>>, and so on
      for ever. With $\gamma = <<gamma>>$, what is $V(A)$?
    solve: |
      one_lap = out + gamma * back
    answer: one_lap / (1 - gamma**2)
    tolerance: 0.05
    check: |
      result = sum(gamma**t * reward for t, reward in enumerate([out, back] * 100))
    traps:
      - {value: one_lap / (1 - gamma), why: 'A lap takes two steps, so laps are discounted by $\gamma^2$.'}
      - {value: (back + gamma * out) / (1 - gamma**2), why: That is the value of B.}
    explanation: |
      Substituting $V(B) = <<back>> + \gamma V(A)$ into $V(A) = <<out>> + \gamma V(B)$ gives
      $V(A) = <<one_lap:.1f>> / (1 - \gamma^2) = <<answer:.2f>>$.

  - id: one-optimality-backup
    type: numeric
    difficulty: medium
    draw: |
      safe_reward, risky_reward = rng.integers(0, 5, size=2)
      v_b, v_c, v_d = rng.integers(3, 9), rng.integers(10, 21), rng.integers(0, 3)
      p, gamma = rng.choice([0.2, 0.4, 0.6, 0.8]), rng.choice([0.5, 0.9])
    prompt: |
      State A has two actions. One pays <<safe_reward>> and leads to B. The other pays <<risky_reward>>
      and leads to C with probability <<p>>, otherwise to D. The current estimates are $V(B) = <<v_b>>$,
      $V(C) = <<v_c>>$ and $V(D) = <<v_d>>$, and $\gamma = <<gamma>>$. What is $V(A)$ after one backup of value iteration?
    solve: |
      safe = safe_reward + gamma * v_b
      risky = risky_reward + gamma * (p * v_c + (1 - p) * v_d)
    answer: max(safe, risky)
    tolerance: 0.01
    check: |
      # Let B, C and D pay their estimates and end the episode, then solve the whole MDP.
      P = np.zeros((4, 2, 4))
      P[0] = [[0, 1, 0, 0], [0, 0, p, 1 - p]]
      R = np.array([[safe_reward, risky_reward], [v_b] * 2, [v_c] * 2, [v_d] * 2])
      result = optimal_q(MDP(P, R, gamma))[0].max()
    traps:
      - {value: (safe + risky) / 2, why: Averaging over the actions evaluates a random policy.}
      - {value: risky_reward + gamma * v_c, why: 'The agent chooses its action, not the outcome.'}
    explanation: |
      Average over the next states and then maximise over the actions. The two actions are worth
      <<safe:.2f>> and <<risky:.2f>>, and the backup keeps the larger.

  - id: advantage-from-action-values
    type: numeric
    difficulty: easy
    draw: |
      q = rng.permutation(np.arange(1, 13))[:3].tolist()
      chances = rng.permutation([0.2, 0.3, 0.5]).tolist()
    prompt: |
      In one state a policy $\pi$ picks three actions with probabilities <<chances>>, and their values
      $Q^\pi$ are <<q>>. What is the advantage $A^\pi$ of the first action?
    solve: |
      v = np.dot(chances, q)
    answer: q[0] - v
    tolerance: 0.01
    check: |
      one_step = deterministic_mdp([[-1, -1, -1]], [q], 0.9)
      result = evaluate(one_step, [0])[0] - evaluate(one_step, [chances])[0]
    traps:
      - {value: 'q[0] - max(q)', why: 'The state value is the maximum only for a greedy policy.'}
      - {value: 'q[0] - np.mean(q)', why: Weight the actions by the policy.}
    explanation: |
      $V^\pi$ is the policy's average of $Q^\pi$, here <<v:.1f>>, and the advantage is $Q^\pi - V^\pi = <<answer:.1f>>$.

  - id: sweeps-to-reach-a-tolerance
    type: numeric
    difficulty: hard
    draw: |
      reward, target = rng.integers(2, 60), rng.choice([0.1, 0.01])
    prompt: |
      An MDP has one state and one action, which pays <<reward>> at every step for ever, and
      $\gamma = 0.5$. Value iteration starts from $V = 0$. After how many sweeps is $V$ first within <<target>> of $V^*$?
    solve: |
      v_star = 2 * reward
      shrinkage = round(v_star / target)
    answer: int(np.ceil(np.log2(shrinkage)))
    tolerance: 0
    check: |
      mdp = deterministic_mdp([[0]], [[reward]], 0.5)
      v, exact, result = np.zeros(1), evaluate(mdp, [0]), 0
      while abs(v - exact)[0] > target:
          v, result = backup(mdp, v).max(axis=1), result + 1
    traps:
      - value: int(np.ceil(np.log2(reward / target)))
        why: The first error is $V^* = r/(1 - \gamma)$, not the reward $r$.
    explanation: |
      The error starts at $V^* = <<v_star>>$ and is multiplied by $\gamma$ in each sweep. It must shrink
      by a factor of <<shrinkage>>, and the first power of two to reach that is $2^{<<answer:.0f>>}$.

  - id: termination-acts-as-discount
    type: numeric
    difficulty: medium
    draw: |
      reward, p = rng.integers(2, 12), rng.choice([0.1, 0.25, 0.5])
      gamma = rng.choice([0.6, 0.8])
    prompt: |
      A working machine pays <<reward>> at each step. After each payment it breaks for good with
      probability <<p>>, and then pays nothing. With $\gamma = <<gamma>>$, what is the value of a working machine?
    solve: |
      effective = gamma * (1 - p)
    answer: reward / (1 - effective)
    tolerance: 0.05
    check: |
      P = np.array([[[1 - p, p]], [[0, 1]]])
      result = evaluate(MDP(P, np.array([[reward], [0]]), gamma), [0, 0])[0]
    traps:
      - {value: reward / (1 - gamma), why: That machine never breaks.}
      - {value: reward / p, why: That is the undiscounted total.}
      - {value: (1 - p) * reward / (1 - effective), why: The first payment is certain.}
    explanation: |
      $V = r + \gamma(1 - p)V$, so the chance of stopping acts as extra discounting. The effective
      factor is <<effective:.3f>> and $V = <<answer:.2f>>$.

  - id: break-even-discount
    type: numeric
    difficulty: hard
    draw: |
      lump, income = rng.integers(5, 30), rng.integers(1, 5)
    prompt: |
      Selling pays <<lump>> now and ends the episode. Investing pays 0 now and then <<income>> at every
      later step for ever. At what discount factor $\gamma$ are the two equally good?
    solve: |
      total = lump + income
    answer: lump / total
    tolerance: 0.005
    check: |
      low, high = 0.0, 1.0
      for _ in range(14):
          result = (low + high) / 2
          mdp = deterministic_mdp([[-1, 1], [1, 1]], [[lump, 0], [income, income]], result)
          low, high = (result, high) if optimal_policy(mdp)[0] == 0 else (low, result)
    traps:
      - {value: 1 - income / lump, why: 'The income starts one step later, so it carries a factor $\gamma$.'}
    explanation: |
      Investing is worth $<<income>>\gamma/(1 - \gamma)$. Setting that equal to <<lump>> gives
      $\gamma = <<lump>>/<<total>> = <<answer:.3f>>$; a more patient agent invests.

  - id: bug-exact-equality-stop
    type: code_bug
    difficulty: hard
    context: &arrays |
      In a finite MDP, `P[s, a, t]` is the probability that action `a` takes state `s` to state `t`,
      `R[s, a]` is the expected reward, and `gamma` is the discount factor, below 1. `P` and `R` are float arrays.
    prompt: |
      With `gamma = 0.9` and any rewards between −10 and 10, this value iteration should stop, leaving
      `q` within $10^{-6}$ of $Q^*$ and an optimal action for each state in `policy`. Is a line wrong?
    setup: |
      # States 0 and 1 swap. State 2 is absorbing and converges most slowly, which exposes a loose
      # tolerance. The seed decides whether its value rises or falls, and whether the swap's rewards
      # are too small to delay a test that misses that change. The rewards sum to 0.
      swap, sink = 3 if seed % 3 == 0 else 3 * 2**-20, 9 * (-1) ** seed
      mdp = deterministic_mdp(
          [[1, 1], [0, 0], [2, 2], [2, 2], [2, 3]],
          [[swap, swap - 1], [-swap - 1, -swap], [sink - 1, sink + 1], [1 - sink, -1 - sink], [-1, 3]],
          0.9,
      )
      P, R, gamma = mdp.P, mdp.R, mdp.gamma
    code: |
      q = np.zeros_like(R)
      while True:
          old = q
          v = old.max(axis=1)
          q = R + gamma * (P @ v)
          if np.array_equal(q, old):
              break
      policy = q.argmax(axis=1)
    fix: {replace: 'np.array_equal(q, old)', with: 'np.abs(q - old).max() < 1e-9'}
    wrong_fixes:
      - replace: 'np.array_equal(q, old)'
        with: 'np.abs((q - old).sum()) < 1e-9'
        why: Rises and falls cancel in the sum, so this can stop after one sweep.
      - replace: 'np.array_equal(q, old)'
        with: '(q - old).min() < 1e-9'
        why: This stops as soon as any one value falls.
    equivalent:
      - {replace: np.zeros_like, with: np.ones_like, why: Value iteration converges from any initial values.}
    fails_by: timeout
    check: |
      error = np.abs(q - optimal_q(mdp)).max()
      policy_is_optimal = np.array_equal(policy, optimal_policy(mdp))
    claim: error < 1e-6 and policy_is_optimal
    explanation: |
      The values converge only in the limit, and floats can end in a cycle instead of a fixed point:
      on two swapping states with rewards 3 and −3 this loop never ends. Stop on a tolerance.
      `old = q` is harmless, because `q` is then rebound and not modified.
    twin:
      explanation: |
        Nothing is wrong. `old = q` needs no copy, because `q` is then rebound to a new array, and a
        change below $10^{-9}$ bounds the error by $\gamma/(1 - \gamma)$ times that.

  - id: bug-in-place-sweep-aliases-old
    type: code_bug
    difficulty: medium
    context: *arrays
    prompt: |
      This in-place value iteration should sweep until `v` is within $10^{-6}$ of $V^*$. Is a line wrong?
    setup: |
      # The values rise on even seeds and fall on odd ones. State 4 is absorbing and converges at once.
      mdp = random_mdp(rng, 4, 3, gamma=0.8)
      P = np.pad(mdp.P, [(0, 1), (0, 0), (0, 1)])
      P[4, :, 4] = 1
      R, gamma = np.pad(mdp.R + 4 * (-1) ** seed, [(0, 1), (0, 0)]), mdp.gamma
    code: |
      v = np.zeros(len(R))
      change = np.inf
      while change > 1e-9:
          old = v
          for s in range(len(R)):
              v[s] = np.max(R[s] + gamma * P[s] @ v)
          change = np.abs(v - old).max()
    fix: {replace: old = v, with: old = v.copy()}
    other_fixes:
      - {replace: v - old, with: '(R + gamma * P @ v).max(axis=1) - v'}
    wrong_fixes:
      - {replace: old = v, with: 'old = v[:]', why: 'A slice of a numpy array is a view, not a copy.'}
      - {replace: old = v, with: old = np.asarray(v), why: '`asarray` returns the same array when it can.'}
    equivalent:
      - {replace: np.zeros, with: np.ones, why: Value iteration converges from any initial values.}
    check: |
      error = np.abs(v - optimal_q(MDP(P, R, gamma)).max(axis=1)).max()
    claim: error < 1e-6
    explanation: |
      `old` and `v` name one array, so the measured change is zero and the loop stops after one sweep,
      here <<buggy.error:.1f>> away from $V^*$. Using new values within a sweep is fine.
    twin:
      explanation: |
        Nothing is wrong. Using fresh values within a sweep (Gauss–Seidel) still converges to $V^*$, and
        `old` is a real copy.

  - id: bug-policy-evaluation-no-solve
    type: code_bug
    difficulty: medium
    context: *arrays
    prompt: |
      This is policy iteration on an MDP with several actions, for which 20 rounds are plenty. It should
      leave $V^*$ in `v`. Is a line wrong?
    setup: |
      mdp = random_mdp(rng, 20, 3, gamma=0.7)
      # Widely spread state values make the discount matter to the choice of action.
      mdp = MDP(mdp.P, mdp.R + rng.normal(scale=3, size=(20, 1)), mdp.gamma)
      P, R, gamma = mdp.P, mdp.R, mdp.gamma
    code: |
      states, identity = np.arange(len(R)), np.eye(len(R))
      policy = np.zeros(len(R), dtype=int)
      for _ in range(20):
          P_pi, r_pi = P[states, policy], R[states, policy]
          v = (identity - gamma * P_pi) @ r_pi
          policy = (R + gamma * P @ v).argmax(axis=1)
    fix: {replace: (identity - gamma * P_pi) @ r_pi, with: 'np.linalg.solve(identity - gamma * P_pi, r_pi)'}
    wrong_fixes:
      - {replace: (identity - gamma * P_pi) @ r_pi, with: 'np.linalg.solve(identity - gamma * P_pi.T, r_pi)', why: The transpose runs the transitions backwards.}
      - {replace: (identity - gamma * P_pi) @ r_pi, with: (identity + gamma * P_pi) @ r_pi, why: That counts the first two rewards only.}
    equivalent:
      - {replace: np.zeros, with: np.ones, why: Policy iteration converges from any initial policy.}
    check: |
      error = np.abs(v - optimal_q(mdp).max(axis=1)).max()
    claim: error < 1e-6
    explanation: |
      $v = r + \gamma P v$ gives $(I - \gamma P)v = r$, which must be solved for $v$. Multiplying instead
      leaves the values off by <<buggy.error:.1f>> here.

  - id: bug-backward-induction-order
    type: code_bug
    difficulty: medium
    context: *arrays
    prompt: |
      The task lasts `horizon` steps. `v[t, s]` should be the best expected discounted return from state `s`
      at time `t`, with no row for a time after `horizon`, and `plan[t, s]` the action that earns it.
      Is a line wrong?
    setup: |
      mdp = random_mdp(rng, 8, 3, gamma=0.8)
      mdp = MDP(mdp.P, mdp.R + 3, mdp.gamma)
      P, R, gamma, horizon = mdp.P, mdp.R, mdp.gamma, 5
    code: |
      v = np.zeros((horizon + 1, len(R)))
      plan = np.zeros((horizon, len(R)), dtype=int)
      for t in range(horizon):
          q = R + gamma * P @ v[t + 1]
          plan[t] = q.argmax(axis=1)
          v[t] = q.max(axis=1)
    fix: {replace: range(horizon), with: reversed(range(horizon))}
    wrong_fixes:
      - {replace: range(horizon), with: 'range(horizon - 1, 0, -1)', why: That stops before time 0.}
      - {replace: 'v[t + 1]', with: 'v[t - 1]', why: 'Row `t` then holds the value of `t + 1` steps to go, so the plan runs backwards.'}
    equivalent:
      - {replace: plan = np.zeros, with: plan = np.ones, why: Every row of `plan` is overwritten.}
    check: |
      def best_with(steps_left):
          if steps_left == 0:
              return np.zeros(len(R))
          return backup(mdp, best_with(steps_left - 1)).max(axis=1)

      error = np.max([np.abs(v[t] - best_with(horizon - t)) for t in range(horizon)])
      ends_at_deadline = len(v) <= horizon + 1 and not np.any(v[horizon:])
      best_plan = [backup(mdp, best_with(horizon - t - 1)).argmax(axis=1) for t in range(horizon)]
      plan_is_optimal = np.array_equal(plan, best_plan)
    claim: error < 1e-9 and plan_is_optimal and ends_at_deadline
    explanation: |
      Time `t` needs the finished values of time `t + 1`, so the loop must run from the deadline back.
      Run forwards it reads only zeros and plans one step ahead; the values are off by <<buggy.error:.1f>> here.
    twin:
      explanation: Nothing is wrong. The values at the deadline are zero, and each earlier row is built from the finished row after it.

  - id: bug-returns-discount-own-reward
    type: code_bug
    difficulty: easy
    prompt: |
      Given the list of an episode's rewards $r_0, r_1, \dots$, `discounted_returns` should give
      $G_t = r_t + \gamma r_{t+1} + \gamma^2 r_{t+2} + \dots$ for each step $t$, where $0 \le \gamma \le 1$.
      Is a line wrong?
    code: |
      def discounted_returns(rewards, gamma):
          returns = []
          running = 0.0
          for reward in reversed(rewards):
              running = gamma * (reward + running)
              returns.append(running)
          return returns[::-1]
    fix: {replace: gamma * (reward + running), with: reward + gamma * running}
    other_fixes:
      - replace: "running = gamma * (reward + running)\n        returns.append(running)"
        with: "returns.append(reward + running)\n        running = gamma * (reward + running)"
    wrong_fixes:
      - {replace: gamma * (reward + running), with: running + gamma * reward, why: Every reward is then discounted exactly once.}
      - {replace: gamma * (reward + running), with: (1 - gamma) * reward + gamma * running, why: 'That is a moving average, $1 - \gamma$ times the return.'}
    check: |
      last = discounted_returns([1.0, -2.0, 4.0, 10.0], 0.5)[-1]
      errors = []
      for length, gamma in [(7, rng.uniform(0.6, 0.9)), (3, 0.0), (4, 1.0), (1, 0.3)]:
          rewards = rng.normal(size=length).tolist()
          expected = [sum(gamma**k * r for k, r in enumerate(rewards[t:])) for t in range(length)]
          errors.extend(np.subtract(discounted_returns(rewards, gamma), expected))
      error = np.abs(errors).max()
    claim: error < 1e-9
    explanation: |
      The recursion is $G_t = r_t + \gamma G_{t+1}$: a step's own reward is not discounted. With
      $\gamma = 0.5$, a final reward of 10 gets a return of <<buggy.last:.0f>> from this code.

  - id: bug-greedy-lookahead-undiscounted
    type: code_bug
    difficulty: easy
    context: *arrays
    prompt: Given the optimal values `v_star`, this should put an optimal action for each state in `policy`. Is a line wrong?
    setup: |
      mdp = random_mdp(rng, 60, 4, gamma=0.3)
      # Peaked transitions and widely spread state values make the discount matter.
      P = 0.7 * np.eye(60)[mdp.P.argmax(axis=2)] + 0.3 * np.eye(60)[mdp.P.argmin(axis=2)]
      mdp = MDP(P, mdp.R + rng.normal(scale=3, size=(60, 1)), 0.3)
      R, gamma, v_star = mdp.R, mdp.gamma, optimal_q(mdp).max(axis=1)
    code: |
      n_states, n_actions = R.shape
      policy = np.zeros(n_states, dtype=int)
      for s in range(n_states):
          scores = np.zeros(n_actions)
          for a in range(n_actions):
              scores[a] = R[s, a] + P[s, a] @ v_star
          policy[s] = scores.argmax()
    fix: {replace: 'R[s, a] + P[s, a] @ v_star', with: 'R[s, a] + gamma * P[s, a] @ v_star'}
    wrong_fixes:
      - {replace: 'R[s, a] + P[s, a] @ v_star', with: 'gamma * (R[s, a] + P[s, a] @ v_star)', why: Scaling all the scores leaves their order as it was.}
      - {replace: 'R[s, a] + P[s, a] @ v_star', with: 'R[s, a] + gamma * v_star[s]', why: That term is the same for every action.}
    equivalent:
      - {replace: policy = np.zeros, with: policy = np.ones, why: Every entry of `policy` is overwritten.}
      - {replace: scores = np.zeros, with: scores = np.ones, why: Every entry of `scores` is overwritten.}
    check: |
      wrong_states = np.not_equal(policy, optimal_policy(mdp)).sum()
    claim: wrong_states == 0
    explanation: |
      The look-ahead must weigh the next state as the objective does, by $\gamma$. Without it the future
      counts too much against the immediate reward, and <<buggy.wrong_states>> of 60 states got a worse action.

  - id: reward-transforms-that-keep-policy
    type: choice
    multiple: true
    difficulty: medium
    prompt: |
      A finite discounted MDP never terminates, and each state and action has a fixed reward $r$. Which
      changes to all the rewards are certain to keep the optimal policies?
    options:
      - text: Replacing $r$ by $r/100$
        correct: true
        given: {transform: {code: 'lambda r: r / 100'}}
        why: Every policy's value is scaled by the same positive factor.
      - text: Replacing $r$ by $2r - 7$
        correct: true
        given: {transform: {code: 'lambda r: 2 * r - 7'}}
        why: Every value is doubled and then lowered by $7/(1 - \gamma)$.
      - text: Replacing $r$ by $r^3$
        given: {transform: {code: 'lambda r: r**3'}}
        why: It keeps the order of single rewards but not of their sums.
      - text: Clipping $r$ to $[-1, 1]$
        given: {transform: {code: 'lambda r: np.clip(r, -1, 1)'}}
        why: Frequent small rewards can now beat a rare large one.
    check: |
      # State 0: take `steady` and stay, or take 0 and collect `prize` on the way back.
      value_lost = 0
      for steady, prize in [(2, 3), (1, 5), (-1, 2)]:
          mdp = deterministic_mdp([[0, 1], [0, 0]], [[steady, 0], [prize, prize]], 0.9)
          chosen = optimal_policy(MDP(mdp.P, transform(mdp.R), 0.9))
          value_lost = max(value_lost, optimal_q(mdp)[0].max() - evaluate(mdp, chosen)[0])
    claim: value_lost < 1e-9
    explanation: |
      Policies are ranked by sums of rewards. An increasing affine map keeps that ranking; a map that
      is merely monotone need not.

  - id: bellman-equation-for-q-pi
    type: choice
    difficulty: medium
    prompt: |
      For an arbitrary policy $\pi$ in a finite discounted MDP, $Q^\pi(s, a) = r(s, a) + \gamma \sum_{s'} P(s' \mid s, a) \, X$.
      What is $X$?
    options:
      - text: $\sum_b \pi(b \mid s') Q^\pi(s', b)$
        correct: true
        given: {X: {code: 'lambda pi, q, s, a, t: pi[t] @ q[t]'}}
        why: This is $V^\pi(s')$.
      - text: $\max_b Q^\pi(s', b)$
        given: {X: {code: 'lambda pi, q, s, a, t: q[t].max()'}}
        why: The maximum belongs to the optimality equation.
      - text: $\sum_b \pi(b \mid s) Q^\pi(s', b)$
        given: {X: {code: 'lambda pi, q, s, a, t: pi[s] @ q[t]'}}
        why: The next action is drawn in the next state, not in this one.
      - text: $\max_b \pi(b \mid s') Q^\pi(s', b)$
        given: {X: {code: 'lambda pi, q, s, a, t: (pi[t] * q[t]).max()'}}
        why: That keeps one term of the expectation.
    check: |
      mdp, pi = random_mdp(rng, 4, 3), rng.dirichlet(np.ones(3), size=4)
      q = backup(mdp, evaluate(mdp, pi))
      residual = max(
          abs(mdp.R[s, a] + mdp.gamma * mdp.P[s, a] @ [X(pi, q, s, a, t) for t in range(4)] - q[s, a])
          for s, a in product(range(4), range(3))
      )
    claim: residual < 1e-9
    explanation: The first action is given, and from the next state on the policy chooses, so its action values are averaged there.

  - id: markov-state-for-a-puck
    type: choice
    difficulty: easy
    prompt: |
      A puck slides on frictionless ice, far from any wall, and the agent's action is a force on it.
      Which state makes the dynamics Markov?
    options:
      - text: Its position and velocity
        correct: true
        why: With the force, these fix the next position and velocity.
      - text: Its position and the last force applied
        why: The velocity is the sum of all earlier pushes, not just the last.
      - text: Its position and the time elapsed
        why: Two pucks can be in one place at one time and move differently.
      - text: Its position and speed
        why: The direction of travel is missing, and the past would reveal it.
    explanation: |
      A state is Markov when the history adds nothing to it for predicting the next state. This is why
      agents that see only images stack several frames.

  - id: prove-bellman-contraction
    type: open
    difficulty: hard
    prompt: |
      For a finite MDP with $\gamma < 1$, let $(TV)(s) = \max_a [r(s, a) + \gamma \sum_{s'} P(s' \mid s, a) V(s')]$.
      Show that $T$ is a contraction in the maximum norm, and say what follows for value iteration.
    answer: |
      For any functions $f$ and $g$, $|\max_a f(a) - \max_a g(a)| \le \max_a |f(a) - g(a)|$. The rewards cancel, so
      $$|(TU)(s) - (TV)(s)| \le \gamma \max_a \sum_{s'} P(s' \mid s, a) |U(s') - V(s')| \le \gamma \lVert U - V \rVert_\infty,$$
      because the probabilities sum to one. By Banach's theorem $T$ has exactly one fixed point, $V^*$, and from any start
      $\lVert V_k - V^* \rVert_\infty \le \gamma^k \lVert V_0 - V^* \rVert_\infty$.
    points:
      - Bounds a difference of maxima by the maximum difference
      - Uses that the transition probabilities sum to one
      - Concludes a unique fixed point, and geometric convergence from any start
    explanation: The tempting slip is to assume that the same action attains both maxima.
