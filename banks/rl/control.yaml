course: ml
topic: rl/control
title: Model-free prediction, control and policy gradients
setup: |
  from mlquiz.lab.differences import numerical_gradient
  from mlquiz.lab.mdp import backup, deterministic_mdp, evaluate, optimal_q, random_mdp
  from mlquiz.lab.td import learn, q_learning, sarsa

  # Two states, in each of which one action pays 1 and the other costs 5.
  ledge = deterministic_mdp([[1, 0], [0, 1]], [[1, -5], [1, -5]], gamma=0.5)

questions:
  - id: td0-bootstraps
    type: true_false
    difficulty: easy
    prompt: The TD(0) target for a state's value is one observed reward plus the discounted current estimate of the next state's value.
    answer: true
    explanation: |
      The target is $r + \gamma V(s')$. Leaning on its own estimate (bootstrapping) lets TD(0) update
      after one step; it is Monte Carlo that waits for the rest of the rewards.
    twin:
      prompt: The TD(0) target for a state's value is one observed reward plus the discounted sum of the rewards observed after it.
      explanation: That is the Monte Carlo return. TD(0) replaces everything after the first reward by its current estimate $V(s')$.

  - id: first-and-every-visit-agree
    type: true_false
    difficulty: medium
    prompt: |
      A fixed policy is evaluated in a finite episodic MDP in which states can recur. First-visit and
      every-visit Monte Carlo estimates of a state's value always have the same expectation <<episodes>>.
    given:
      episodes: {text: in the limit of many episodes, code: '2000'}
    answer: true
    check: |
      # One state pays 1 per step and ends the episode with probability 1/2, so its value is 2.
      lengths = rng.geometric(0.5, size=(40_000 // episodes, episodes))
      first_visit = lengths.mean(axis=1).mean()
      sum_of_returns = lengths * (lengths + 1) / 2
      every_visit = (sum_of_returns.sum(axis=1) / lengths.sum(axis=1)).mean()
    claim: abs(first_visit - every_visit) < 0.15
    explanation: |
      Both converge to $V^\pi$, but only first-visit is unbiased from the start: every-visit divides by
      a number of visits that is correlated with the returns. For a state worth 2, their means
      <<episodes>> are about <<first_visit:.1f>> and <<every_visit:.1f>>.
    twin:
      given:
        episodes: {text: after a single episode, code: '1'}

  - id: q-learning-needs-no-next-action
    type: true_false
    difficulty: easy
    prompt: After observing $(s, a, r, s')$ with $s'$ not terminal, Q-learning must choose its next action before it can update $Q(s, a)$.
    answer: false
    explanation: Its target $r + \gamma \max_b Q(s', b)$ does not depend on what the agent does next. It is SARSA that needs the next action.
    twin:
      prompt: After observing $(s, a, r, s')$ with $s'$ not terminal, SARSA must choose its next action before it can update $Q(s, a)$.
      explanation: Its target is $r + \gamma Q(s', a')$ for the action $a'$ that it really takes. Q-learning takes a maximum instead, and need not wait.

  - id: sarsa-relies-on-markov
    type: true_false
    difficulty: medium
    prompt: Tabular SARSA's guarantee of converging to optimal behaviour still holds when states with different dynamics share one observation, and so one row of the table.
    answer: false
    explanation: |
      SARSA can be run on aliased states, but its target treats $Q(s', a')$ as a summary of the future
      whatever came before. That is the Markov property, and the guarantee goes with it.
    twin:
      prompt: Tabular SARSA's guarantee of converging to optimal behaviour is lost when states with different dynamics share one observation, and so one row of the table.
      explanation: |
        The guarantee needs Markov states. Being model-free does not remove that assumption: the update
        still runs, but one row now blends futures that depend on the hidden state.

  - id: sampling-with-known-model
    type: true_false
    difficulty: easy
    prompt: When an MDP's transition model is known exactly, learning from sampled trajectories can still be more practical than dynamic programming.
    answer: true
    explanation: |
      A sweep touches every state, and games such as backgammon have known rules but far too many
      states. Sampling spends the computation on the states that actually occur.
    twin:
      prompt: When an MDP's transition model is known exactly, dynamic programming is practical however many states there are, so sampling trajectories has no use.
      explanation: |
        Each sweep costs at least one backup per state, which is hopeless for a game such as Go although
        its rules are known. Sampling from the model concentrates on the states that occur.

  - id: sarsa-on-policy-q-off-policy
    type: true_false
    difficulty: medium
    context: &conditions |
      The task is a finite discounted MDP and the values are tabular. Every state-action pair is
      visited infinitely often, and the step sizes decay as the Robbins–Monro conditions require.
    prompt: With $\varepsilon$-greedy behaviour at a constant $\varepsilon > 0$, the action values to which <<method>> converges can depend on $\varepsilon$.
    given:
      method: {text: Q-learning, code: q_learning}
    answer: false
    check: |
      cautious = learn(ledge, method, lambda step: 0.3, 3000, rng)
      reckless = learn(ledge, method, lambda step: 1.0, 3000, rng)
      difference = np.abs(cautious - reckless).mean()
    claim: difference > 0.8
    explanation: |
      SARSA is on-policy: its target uses the action really taken, so its values include the cost of
      exploring. Q-learning is off-policy: its target is greedy whatever the agent does. Between
      $\varepsilon = 0.3$ and $\varepsilon = 1$, the values of <<method>> moved by <<difference:.1f>> on average.
    twin:
      given:
        method: {text: SARSA, code: sarsa}

  - id: q-learning-samples-value-iteration
    type: true_false
    difficulty: medium
    prompt: |
      An agent acts $\varepsilon$-greedily on a table $Q$, with $\varepsilon = 0.5$. For any table and any
      pair $(s, a)$, the expected target of <<method>> equals the backup that value iteration would compute for $Q(s, a)$.
    given:
      method: {text: Q-learning, code: q_learning}
    answer: true
    check: |
      mdp = random_mdp(rng, 4, 2)
      q = rng.normal(scale=3, size=(4, 2))
      behaviour = 0.5 / 2 + 0.5 * np.eye(2)[q.argmax(axis=1)]
      expected_target = np.zeros((4, 2))
      for s, a, t, b in np.ndindex(4, 2, 4, 2):
          target = mdp.R[s, a] + mdp.gamma * method(list(q[t]), b)
          expected_target[s, a] += mdp.P[s, a, t] * behaviour[t, b] * target
      gap = np.abs(expected_target - backup(mdp, q.max(axis=1))).max()
    claim: gap < 1e-9
    explanation: |
      Value iteration averages $r + \gamma \max_b Q(s', b)$ over next states, and Q-learning draws one
      sample of it, so they share the fixed point $Q^*$. SARSA samples the expectation backup of the
      policy that it follows, which averages over the next actions.
    twin:
      given:
        method: {text: SARSA, code: sarsa}

  - id: sarsa-needs-vanishing-exploration
    type: true_false
    difficulty: hard
    context: *conditions
    prompt: SARSA with $\varepsilon$-greedy behaviour converges to $Q^*$ in any such task if $\varepsilon$ <<schedule>>.
    given:
      schedule: {text: is held at 0.5, code: 'lambda step: 0.5'}
    answer: false
    check: |
      q = learn(ledge, sarsa, schedule, 8000, rng)
      error = np.abs(q - optimal_q(ledge)).mean()
    claim: error < 0.7
    explanation: |
      SARSA learns the values of the policy that it follows, random moves included, so that policy must
      become greedy in the limit, slowly enough that no pair stops being visited. Decaying $\varepsilon$ is
      one way; cooling a softmax is another. On a two-state task this schedule left a mean error of <<error:.1f>>.
    twin:
      given:
        schedule: {text: decays to zero, code: 'lambda step: step**-0.5'}

  - id: sarsa-is-control
    type: true_false
    difficulty: medium
    prompt: Because its update samples the Bellman expectation equation, SARSA can evaluate a policy but cannot be used to find a better one.
    answer: false
    explanation: |
      SARSA acts nearly greedily on the values that it is learning, so evaluation and improvement are
      interleaved. The maximisation is in its choice of action rather than in its target.
    twin:
      prompt: Although its update samples the Bellman expectation equation, SARSA is a control method that improves the policy it follows.
      explanation: |
        Acting nearly greedily on the current values is the improvement step of generalised policy
        iteration. A control method does not need a maximum in its target.

  - id: sarsa-and-q-are-td
    type: true_false
    difficulty: easy
    prompt: SARSA and Q-learning are both temporal-difference methods.
    answer: true
    explanation: |
      Both move an estimate towards one reward plus a discounted estimate at the next state. They differ
      in which next action they value, which makes one on-policy and the other off-policy.
    twin:
      prompt: SARSA is a temporal-difference method, whereas Q-learning is a dynamic-programming method.
      explanation: |
        Q-learning borrows value iteration's maximum, but it learns from sampled transitions without a
        model. Both are temporal-difference methods.

  - id: q-learning-fixed-behaviour
    type: true_false
    difficulty: medium
    context: *conditions
    prompt: An agent picks its actions uniformly at random for ever. In any such task, the table learnt by <<method>> still converges to $Q^*$.
    given:
      method: {text: Q-learning, code: q_learning}
    answer: true
    check: |
      q = learn(ledge, method, lambda step: 1.0, 3000, rng)
      error = np.abs(q - optimal_q(ledge)).max()
    claim: error < 0.5
    explanation: |
      For Q-learning the behaviour only has to supply every pair; the maximum in the target does the
      improving. SARSA converges to the random policy's own values, and must improve the policy that it
      follows to reach $Q^*$. Here <<method>> ended <<error:.1f>> away from $Q^*$.
    twin:
      given:
        method: {text: SARSA, code: sarsa}

  - id: maximisation-bias-and-double-estimator
    type: true_false
    difficulty: hard
    prompt: |
      Every action in a state has true value 0. Tables $Q_1$ and $Q_2$ hold independent, unbiased
      Gaussian estimates of them, and $a^*$ maximises $Q_1$. With ten actions, the expectation of <<judge>> is 0.
    given:
      judge: {text: '$Q_1(a^*)$', code: '0'}
    answer: false
    check: |
      tables = rng.normal(size=(2, 2000, 10))
      actions = [1, 2, 4, 6, 8, 10]

      def mean_estimate(table, n):
          chosen = tables[0, :, :n].argmax(axis=1)
          return tables[table, np.arange(2000), chosen].mean()

      same_table, other_table = ([mean_estimate(t, n) for n in actions] for t in (0, 1))
      bias = mean_estimate(judge, 10)
    claim: abs(bias) < 0.2
    plot: {x: actions, y: [same_table, other_table]}
    explanation: |
      The maximum picks whichever estimate was luckiest, so $Q_1(a^*)$ is too high on average although
      each entry is unbiased. The noise in $Q_2$ is independent of that choice, so $Q_2(a^*)$ has mean
      0. Double Q-learning uses this to avoid Q-learning's overestimates.
    twin:
      given:
        judge: {text: '$Q_2(a^*)$', code: '1'}

  - id: off-policy-linear-td-diverges
    type: true_false
    difficulty: hard
    prompt: |
      State A leads to B, and B ends the episode. All rewards are 0 and $\gamma = 0.9$. The estimates
      are $V(A) = w$ and $V(B) = 2w$, starting from $w = 1$. If semi-gradient TD(0) with step size 0.05
      is applied over and over to <<transitions>>, then $w$ grows without bound.
    given:
      transitions: {text: the transition from A alone, code: '[(1, 2)]'}
    answer: true
    check: |
      passes, weight, w = list(range(1, 61)), [], 1.0
      for _ in passes:
          for feature, next_feature in transitions:
              w += 0.05 * (0.9 * next_feature * w - feature * w) * feature
          weight.append(w)
      growth = weight[-1] / weight[-2]  # the update is linear, so each pass has this factor
    claim: abs(growth) > 1
    settles: true
    plot: {x: passes, y: [weight]}
    explanation: |
      Updating A raises $w$, which raises A's own target; only updates at B pull it back. Here each pass
      multiplies $w$ by <<growth:.2f>>. Bootstrapping with function approximation can diverge when states
      are not updated as often as the policy visits them: the deadly triad.
    twin:
      given:
        transitions: {text: the two transitions in turn, code: '[(1, 2), (2, 0)]'}

  - id: pick-the-control-method
    type: choice
    multiple: true
    difficulty: easy
    prompt: Which of these methods can find a good policy without a model of the transition probabilities?
    options:
      - {text: Monte Carlo policy iteration on action values, correct: true, why: It averages the returns of sampled episodes.}
      - {text: Value iteration, why: 'Its backup sums over all next states, weighted by their probabilities.'}
      - {text: SARSA, correct: true, why: It learns action values from sampled transitions.}
      - {text: Q-learning, correct: true, why: It replaces the sum over next states by a sample.}
    explanation: Sampling replaces the expectation, and action values let the agent act greedily without looking ahead through a model.

  - id: which-control-methods-bootstrap
    type: choice
    multiple: true
    difficulty: medium
    prompt: Which of these methods bootstrap, that is, build their targets from their own current value estimates?
    options:
      - {text: Monte Carlo policy iteration, why: Its targets are complete observed returns.}
      - {text: Value iteration, correct: true, why: Each sweep is computed from the previous values.}
      - {text: SARSA, correct: true, why: 'Its target holds $Q(s'', a'')$.'}
      - {text: Q-learning, correct: true, why: 'Its target holds $\max_b Q(s'', b)$.'}
    explanation: Bootstrapping and sampling are separate ideas. Dynamic programming bootstraps, Monte Carlo samples, and temporal-difference methods do both.

  - id: which-control-methods-learn-online
    type: choice
    multiple: true
    difficulty: easy
    prompt: Which of these methods learn from an episode's experience while that episode is still running?
    options:
      - {text: Monte Carlo policy iteration, why: A return is known only when the episode has ended.}
      - {text: Value iteration, why: It plans from a model and uses no experience at all.}
      - {text: SARSA, correct: true, why: It updates as soon as the next action is chosen.}
      - {text: Q-learning, correct: true, why: It updates as soon as the next state is seen.}
    explanation: Temporal-difference targets need one transition, so these methods also suit tasks that never end.

  - id: which-control-methods-maximise
    type: choice
    multiple: true
    difficulty: medium
    prompt: Which of these methods update their values with the Bellman optimality backup, or with a sample of it?
    options:
      - {text: Monte Carlo policy iteration, why: It evaluates the current policy and improves it in a separate step.}
      - {text: Value iteration, correct: true, why: It applies the backup exactly.}
      - {text: SARSA with an exploring policy, why: It samples the expectation backup of the policy that it follows.}
      - {text: Q-learning, correct: true, why: It samples the next state and maximises there.}
    explanation: All four aim at an optimal policy, but only two put the maximum inside the target.

  - id: baselines-that-keep-gradient-unbiased
    type: choice
    multiple: true
    difficulty: hard
    prompt: |
      REINFORCE estimates the policy gradient from terms $(G - b)\nabla \log \pi(a \mid s)$, where $G$ is the
      return after taking $a$ in $s$. Which baselines $b$ leave its expectation unchanged in every MDP?
    options:
      - text: The constant 100
        correct: true
        given: {baseline: {code: 'lambda pi, q: np.full(3, 100.0)'}}
        why: It may add a great deal of variance, but no bias.
      - text: The state value $V^\pi(s)$
        correct: true
        given: {baseline: {code: 'lambda pi, q: np.full(3, pi @ q)'}}
        why: This usual choice turns the return into an estimate of the advantage.
      - text: The best action value $\max_c Q^\pi(s, c)$
        correct: true
        given: {baseline: {code: 'lambda pi, q: np.full(3, q.max())'}}
        why: It depends on the state but not on the action taken.
      - text: The taken action's value $Q^\pi(s, a)$
        given: {baseline: {code: 'lambda pi, q: q'}}
        why: It cancels the return on average, so the expected update is zero.
    check: |
      logits, q = rng.normal(size=3), rng.permutation([0.0, 1.0, 4.0])

      def softmax(z):
          return np.exp(z) / np.exp(z).sum()

      true_gradient = numerical_gradient(lambda z: softmax(z) @ q, logits)
      pi = softmax(logits)
      expected_update = (pi * (q - baseline(pi, q))) @ (np.eye(3) - pi)
      bias = np.abs(expected_update - true_gradient).max()
    claim: bias < 1e-6
    explanation: |
      $\sum_a \pi(a \mid s) \nabla \log \pi(a \mid s) = \nabla 1 = 0$, so any baseline that does not depend
      on the action taken drops out. A poor one costs variance, not bias.

  - id: q-learning-update-by-hand
    type: numeric
    difficulty: easy
    draw: |
      old, reward = rng.integers(1, 9), rng.integers(-3, 6)
      other, best = rng.integers(0, 5), rng.integers(6, 11)
      alpha, gamma = rng.choice([0.1, 0.2, 0.5]), rng.choice([0.5, 0.9])
    prompt: |
      An agent with $Q(s, a) = <<old>>$ takes $a$, receives <<reward>> and reaches a different state, whose
      two actions have values <<other>> and <<best>>. There it explores, taking the first. With step size
      <<alpha>> and $\gamma = <<gamma>>$, what is $Q(s, a)$ after the Q-learning update?
    solve: |
      target = reward + gamma * best
    answer: old + alpha * (target - old)
    tolerance: 0.01
    check: |
      # The target is the pair's optimal value if the next actions pay their estimates and stop.
      two_steps = deterministic_mdp([[1, 1], [-1, -1]], [[reward, reward], [other, best]], gamma)
      held = optimal_q(two_steps)[0, 0]
      # The update is one gradient step on half the squared error, with that target held fixed.
      result = old - alpha * numerical_gradient(lambda q: (held - q[0]) ** 2 / 2, [old])[0]
    traps:
      - {value: old + alpha * (reward + gamma * other - old), why: 'That is SARSA, which uses the action taken.'}
      - {value: old + alpha * target, why: The step is along the target minus the old value.}
    explanation: |
      The target uses the best next action, whichever is taken, and is <<target:.1f>>. Moving a share
      <<alpha>> of the way there from <<old>> gives <<answer:.2f>>.

  - id: expected-sarsa-target
    type: numeric
    difficulty: medium
    draw: |
      values = rng.permutation(np.arange(0, 13))[:3].tolist()
      reward, epsilon, gamma = rng.integers(1, 5), rng.choice([0.3, 0.6]), rng.choice([0.5, 0.9])
    prompt: |
      A step pays <<reward>> and leads to a state with action values <<values>>. With probability
      $\varepsilon = <<epsilon>>$ the policy picks uniformly among all three actions, and otherwise it is
      greedy. With $\gamma = <<gamma>>$, what is the Expected SARSA target?
    solve: |
      next_value = (1 - epsilon) * max(values) + epsilon * np.mean(values)
    answer: reward + gamma * next_value
    tolerance: 0.01
    check: |
      # Average the SARSA target over an even grid of the policy's random numbers.
      grid = (np.arange(30) + 0.5) / 30
      actions = [int(pick * 3) if u < epsilon else np.argmax(values) for u in grid for pick in grid]
      result = np.mean([reward + gamma * sarsa(values, action) for action in actions])
    traps:
      - {value: reward + gamma * max(values), why: That is Q-learning's target.}
      - value: reward + gamma * ((1 - epsilon) * max(values) + epsilon * (sum(values) - max(values)) / 2)
        why: Exploration can pick the greedy action too.
    explanation: |
      The policy's average of the next action values is <<next_value:.1f>>, so the target is <<answer:.2f>>.
      It has the mean of SARSA's target without the noise of sampling the next action.

  - id: lambda-return-by-hand
    type: numeric
    difficulty: hard
    draw: |
      rewards = rng.integers(0, 6, size=3).tolist()
      v1, v2 = rng.integers(1, 10, size=2)
      lam = rng.choice([0.2, 0.5, 0.8])
    prompt: |
      An undiscounted episode visits $s_0, s_1, s_2$ and ends, with rewards <<rewards>>. The current estimates
      are $V(s_1) = <<v1>>$ and $V(s_2) = <<v2>>$. What is the $\lambda$-return from $s_0$ for $\lambda = <<lam>>$?
    solve: |
      returns = [rewards[0] + v1, rewards[0] + rewards[1] + v2, sum(rewards)]
      weights = [1 - lam, (1 - lam) * lam, lam**2]
    answer: np.dot(weights, returns)
    tolerance: 0.01
    check: |
      # The backward view: add up the TD errors that an eligibility trace credits to s0.
      values, trace, result = [0, v1, v2, 0], 1.0, 0.0
      for t, reward in enumerate(rewards):
          result += trace * (reward + values[t + 1] - values[t])
          trace *= lam
    traps:
      - value: (1 - lam) * np.dot([1, lam, lam**2], returns)
        why: The full return takes all the remaining weight, $\lambda^2$.
      - {value: 'returns[2]', why: 'That is the Monte Carlo return, the case $\lambda = 1$.'}
    explanation: |
      The one-step, two-step and full returns are <<returns>>. Their weights $1 - \lambda$,
      $(1 - \lambda)\lambda$ and $\lambda^2$ sum to one, and give <<answer:.2f>>.

  - id: off-policy-episode-weight
    type: numeric
    difficulty: medium
    draw: |
      target = rng.choice([0.3, 0.6, 0.8, 0.9], size=3).tolist()
      behaviour = rng.choice([0.2, 0.25, 0.5], size=3).tolist()
      episode_return = rng.integers(2, 7)
    prompt: |
      A three-step episode has return <<episode_return>>. The behaviour policy gave its actions the
      probabilities <<behaviour>>, and the target policy gives them <<target>>. From this episode alone,
      what is the ordinary importance-sampling estimate of the start state's value under the target policy?
    solve: |
      ratios = np.divide(target, behaviour)
      weight = ratios.prod()
    answer: weight * episode_return
    tolerance: 1%
    check: |
      # Let this be the only path that pays. An unbiased estimate, times the chance of seeing
      # the path, must then equal the target policy's true value.
      path = deterministic_mdp([[1, -1], [2, -1], [-1, -1]], [[0, 0], [0, 0], [episode_return, 0]], 1)
      true_value = evaluate(path, [[p, 1 - p] for p in target])[0]
      result = true_value / np.prod(behaviour)
    traps:
      - {value: episode_return, why: 'That is the weighted estimate, in which a lone weight cancels.'}
      - {value: episode_return / weight, why: The target policy goes in the numerator.}
    explanation: |
      The step ratios <<ratios:.2f>> multiply to <<weight:.3f>>, which scales the return to <<answer:.2f>>.
      Such products make the estimator unbiased but very noisy on long episodes.

  - id: batch-td-uses-markov-structure
    type: numeric
    difficulty: hard
    draw: |
      paid, unpaid, first = rng.integers(2, 9), rng.integers(1, 6), rng.integers(0, 4)
    prompt: |
      In one episode, A leads to B with reward <<first>>, and B then ends it with reward 0. All other
      episodes start in B and end at once: <<paid>> with reward 1 and <<unpaid>> with reward 0. Undiscounted
      batch TD(0) is run on these episodes until it converges. What is $V(A)$?
    solve: |
      visits = paid + unpaid + 1
    answer: first + paid / visits
    tolerance: 0.006
    check: |
      v_a = v_b = 0.0
      for _ in range(400):
          errors_at_b = sum(reward - v_b for reward in [0] + [1] * paid + [0] * unpaid)
          v_a, v_b = v_a + 0.05 * (first + v_b - v_a), v_b + 0.05 * errors_at_b
      result = v_a
    traps:
      - {value: first, why: 'That is the Monte Carlo estimate, the one return seen from A.'}
      - {value: first + paid / (paid + unpaid), why: The episode from A also visits B.}
    explanation: |
      Batch TD(0) finds the values of the maximum-likelihood Markov model. There $V(B) = <<paid>>/<<visits>>$,
      and A always leads to B, so $V(A) = <<first>> + V(B) = <<answer:.3f>>$.

  - id: reinforce-step-on-a-logit
    type: numeric
    difficulty: medium
    draw: |
      chances = rng.permutation([0.1, 0.3, 0.6]).tolist()
      episode_return, baseline = rng.integers(1, 12, size=2)
      alpha = rng.choice([0.1, 0.5])
    prompt: |
      A softmax policy has one logit per action, and probabilities <<chances>>. It takes the first action
      and gets a return of <<episode_return>>. REINFORCE makes one gradient-ascent step of size <<alpha>>, with
      baseline <<baseline>>. What is the signed change in the logit of the **second** action?
    solve: |
      advantage, score = episode_return - baseline, -chances[1]
    answer: alpha * advantage * score
    tolerance: 0.004
    check: |
      def log_chance_of_first(logits):
          return logits[0] - np.log(np.exp(logits).sum())

      gradient = numerical_gradient(log_chance_of_first, np.log(chances))
      result = alpha * (episode_return - baseline) * gradient[1]
    traps:
      - {value: 0, why: 'The normaliser involves every logit, so actions that were not taken move too.'}
      - {value: 'alpha * advantage * (1 - chances[0])', why: That is the change for the action taken.}
      - {value: alpha * episode_return * score, why: Subtract the baseline from the return.}
    explanation: |
      The derivative of $\log \pi(a)$ by another action's logit is minus that action's probability,
      <<score:.1f>>. Times the advantage <<advantage>> and the step size, that is <<answer:.3f>>.

  - id: ppo-clipped-objective-by-hand
    type: numeric
    difficulty: hard
    draw: |
      old = rng.choice([0.2, 0.4])
      rise, fall = round(old * rng.choice([1.5, 2]), 2), round(old * rng.choice([0.25, 0.5]), 2)
      first, second = rng.choice([-5, -3, -2, 2, 4, 6], size=2)
    prompt: |
      Two sampled actions each had probability <<old>> under the old policy. The new policy gives them
      <<rise>> and <<fall>>, and their advantages are <<first>> and <<second>>. With $\varepsilon = 0.2$, what is
      the **sum** of their two terms in PPO's clipped surrogate objective (the one that is maximised)?
    solve: |
      ratios, advantages = np.array([rise, fall]) / old, np.array([first, second])
      plain, clipped = ratios * advantages, np.clip(ratios, 0.8, 1.2) * advantages
      terms = np.minimum(plain, clipped)
    answer: terms.sum()
    tolerance: 0.01
    check: |
      # The one-sided form: the gain from moving a probability the helpful way is capped.
      result = 0
      for new, advantage in [(rise, first), (fall, second)]:
          counted = min(new, 1.2 * old) if advantage > 0 else max(new, 0.8 * old)
          result += advantage * counted / old
    traps:
      - {value: clipped.sum(), why: A move in the harmful direction is not clipped.}
      - {value: plain.sum(), why: A move in the helpful direction is clipped.}
    explanation: |
      Each term is the smaller of $\rho A$ and $\operatorname{clip}(\rho, 0.8, 1.2) A$. The ratios are
      <<ratios:.2f>> and the terms <<terms:.2f>>: gains are capped, and losses count in full.

  - id: bug-time-limit-treated-as-terminal
    type: code_bug
    difficulty: hard
    prompt: |
      `update` should make one Q-learning step on the array `q`. `terminated` says that `s_next` is a
      terminal state. `truncated` says that a time limit, which is no part of the task, cut the episode
      off there. `update` returns whether to reset the environment. Is a line wrong?
    code: |
      def update(q, step, alpha, gamma):
          s, a, reward, s_next, terminated, truncated = step
          done = terminated or truncated
          future = 0.0 if done else q[s_next].max()
          target = reward + gamma * future
          q[s, a] += alpha * (target - q[s, a])
          return done
    fix: {replace: 0.0 if done, with: 0.0 if terminated}
    wrong_fixes:
      - {replace: 0.0 if done, with: 0.0 if truncated, why: That bootstraps from terminal states and not at time limits.}
      - {replace: 0.0 if done, with: reward if done, why: The last reward is counted twice.}
    check: |
      # One state pays 1 per step. Every fifth step is cut off by the time limit.
      q = np.zeros((1, 1))
      for t in range(1, 1001):
          update(q, (0, 0, 1.0, 0, False, t % 5 == 0), 0.2, 0.9)
      endless = q[0, 0]

      errors, resets = [], []
      for terminated, truncated in [(False, False), (False, True), (True, False), (True, True)]:
          q, reward = rng.normal(size=(5, 3)), rng.normal()
          alpha, gamma = rng.uniform(0.1, 0.4), rng.uniform(0.6, 0.9)
          expected = q.copy()
          expected[3, 1] = (1 - alpha) * q[3, 1] + alpha * (reward + gamma * max(q[2]) * (not terminated))
          resets.append(bool(update(q, (3, 1, reward, 2, terminated, truncated), alpha, gamma)))
          errors.append(np.abs(q - expected))
      error = np.max(errors)
    claim: abs(endless - 10) < 0.01 and error < 1e-9 and resets == [False, True, True, True]
    explanation: |
      A truncated episode has a future that was merely not observed, so its last step must still bootstrap.
      On an endless task worth <<fixed.endless:.0f>>, cut off every five steps, this code learns <<buggy.endless:.1f>>.
    twin:
      explanation: Nothing is wrong. Either flag calls for a reset, but only a terminal state has no future value.

  - id: bug-double-dqn-one-network
    type: code_bug
    difficulty: medium
    prompt: |
      This should put Double DQN targets for a batch in `targets`. `q_online` and `q_target` hold the two
      networks' values for the next states (a row per transition), `rewards` the rewards, and `terminal`
      1.0 where the episode ended and 0.0 elsewhere. `gamma` is the discount. Is a line wrong?
    setup: |
      q_online, q_target = rng.normal(size=(2, 60, 4))
      rewards, terminal, gamma = rng.normal(size=60), (np.arange(60) % 6 == 0) * 1.0, rng.uniform(0.8, 0.95)
    code: |
      rows = np.arange(len(rewards))
      chosen = q_target.argmax(axis=1)
      future = q_target[rows, chosen]
      future = future * (1 - terminal)
      targets = rewards + gamma * future
    fix: {replace: q_target.argmax(axis=1), with: q_online.argmax(axis=1)}
    other_fixes:
      - {replace: 'q_target[rows, chosen]', with: 'q_target[rows, q_online.argmax(axis=1)]'}
    wrong_fixes:
      - {replace: 'q_target[rows, chosen]', with: 'q_online[rows, chosen]', why: 'The roles are swapped: the target network should supply the value, and the online one the choice.'}
      - {replace: q_target.argmax(axis=1), with: (q_online + q_target).argmax(axis=1), why: The target network's noise still takes part in the choice.}
    check: |
      expected = [
          r if ended else r + gamma * max(zip(online, frozen))[1]
          for r, ended, online, frozen in zip(rewards, terminal, q_online, q_target)
      ]
      error = np.abs(np.subtract(targets, expected)).mean()
    claim: error < 1e-9
    explanation: |
      Choosing and valuing with one network is plain DQN, with its upward bias. Double DQN lets the online
      network choose and the target network value. On pure noise these targets are <<buggy.error:.1f>> too high on average.

  - id: bug-first-visit-walks-backwards
    type: code_bug
    difficulty: hard
    prompt: |
      `rewards[t]` follows `states[t]` in one episode. For first-visit Monte Carlo, this should return a
      dictionary from each state to the return after its first visit. Is a line wrong?
    code: |
      def first_visit_returns(states, rewards, gamma):
          found = {}
          g = 0.0
          for t in reversed(range(len(states))):
              g = rewards[t] + gamma * g
              if states[t] not in found:
                  found[states[t]] = g
          return found
    fix: {replace: not in found, with: 'not in states[:t]'}
    wrong_fixes:
      - {replace: not in found, with: 'not in states[t + 1:]', why: That also selects each state's last visit.}
      - {replace: reversed(range(len(states))), with: range(len(states)), why: '`g` then sums past rewards, not future ones.'}
    check: |
      errors = []
      for states in [list("ABACBA"), list("CCABBDC"), list("BACBD")]:
          rewards, gamma = rng.normal(size=len(states)).tolist(), rng.uniform(0.6, 0.9)
          actual = first_visit_returns(states, rewards, gamma)
          for state in set(states):
              expected = sum(gamma**k * r for k, r in enumerate(rewards[states.index(state):]))
              errors.append(actual[state] - expected)
      error = np.abs(errors).max()
    claim: error < 1e-9
    explanation: |
      Walking backwards, the first time a state is met is its last visit. Those returns are conditioned on
      never coming back, so their average is biased however many episodes are used.
    twin:
      explanation: Nothing is wrong. Returns accumulate from the end, and one is kept only when the state does not occur earlier in the episode.

  - id: bug-trace-decay-lacks-discount
    type: code_bug
    difficulty: medium
    prompt: |
      This should run tabular TD($\lambda$) with accumulating traces over one episode, updating the float
      array `v` in place after every step. `lam` is $\lambda$, and the terminal state's entry of `v` is 0.
      Is a line wrong?
    code: |
      def td_lambda(v, transitions, alpha, gamma, lam):
          trace = np.zeros_like(v)
          for s, reward, s_next in transitions:
              delta = reward + gamma * v[s_next] - v[s]
              trace *= lam
              trace[s] += 1
              v += alpha * delta * trace
    fix: {replace: trace *= lam, with: trace *= gamma * lam}
    wrong_fixes:
      - {replace: trace *= lam, with: trace *= gamma * (1 - lam), why: '$\lambda = 0$ must give TD(0), with no trace left.'}
      - {replace: 'trace[s] += 1', with: 'trace[s] += gamma', why: That only rescales the step size.}
    check: |
      v = np.zeros(4)
      td_lambda(v, [(0, 0.0, 1), (1, 0.0, 2), (2, 8.0, 3)], 1.0, 0.5, 1.0)
      start = v[0]

      errors, path = [], [0, 2, 0, 1, 1, 3, 2, 4]
      for lam in (0.0, rng.uniform(0.3, 0.6), 1.0):
          alpha, gamma = rng.uniform(0.1, 0.4), rng.uniform(0.7, 0.9)
          v = np.append(rng.normal(size=4), 0.0)
          transitions = list(zip(path, rng.normal(size=7), path[1:]))
          # The reference keeps no trace: each TD error is credited directly to every visit so far.
          expected = v.copy()
          for t, (state, reward, next_state) in enumerate(transitions):
              td_error = reward + gamma * expected[next_state] - expected[state]
              for age in range(t + 1):
                  expected[path[t - age]] += alpha * td_error * (gamma * lam) ** age
          td_lambda(v, transitions, alpha, gamma, lam)
          errors.append(v - expected)
      error = np.abs(errors).max()
    claim: error < 1e-9
    explanation: |
      A TD error $k$ steps later counts with weight $(\gamma\lambda)^k$. At $\lambda = 1$ the method should
      match Monte Carlo, but with $\gamma = 0.5$ this code credits <<buggy.start:.0f>> to a state whose return is <<fixed.start:.0f>>.

  - id: bug-softmax-score-function
    type: code_bug
    difficulty: medium
    prompt: |
      A policy is the softmax of `W @ x`, with a row of `W` per action and logits between -2,000 and 2,000.
      `reinforce_gradient` should return the gradient with respect to `W` of `advantage` times the
      log-probability of `action`. Is a line wrong?
    code: |
      def reinforce_gradient(W, x, action, advantage):
          logits = W @ x
          probs = np.exp(logits - logits.max())
          probs /= probs.sum()
          one_hot = np.eye(len(W))[action]
          score = one_hot * (1 - probs)
          return advantage * np.outer(score, x)
    fix: {replace: one_hot * (1 - probs), with: one_hot - probs}
    wrong_fixes:
      - {replace: one_hot * (1 - probs), with: probs - one_hot, why: 'That is the gradient of cross-entropy, the negative log-probability.'}
      - {replace: one_hot * (1 - probs), with: one_hot / probs, why: 'That differentiates by the probabilities, not by the logits.'}
      - {replace: one_hot * (1 - probs), with: 'probs[action] * (one_hot - probs)', why: 'That is the gradient of the probability, not of its logarithm.'}
    check: |
      def measure_error(W, x, action, advantage):
          def compute_objective(W):
              return advantage * ((W @ x)[action] - np.logaddexp.reduce(W @ x))

          expected = numerical_gradient(compute_objective, W, step=1e-5)
          return np.abs(reinforce_gradient(W, x, action, advantage) - expected).max()

      W, x = rng.normal(scale=0.3, size=(4, 3)), rng.uniform(1.2, 2, size=3) * [1, -1, 1]
      error = np.max([measure_error(W, x, 1, rng.uniform(2, 3)), measure_error(W, x, 3, -0.7)])
      # These weights add each offset to one action's logit.
      large_logit_error = np.max([
          measure_error(W + np.outer(offsets, x) / (x @ x), x, 2, 1.3)
          for offsets in ([900, -900, 900, 0], [-1000] * 4)
      ])
    claim: error < 1e-5 and large_logit_error < 1e-5
    explanation: |
      $\log \pi(a) = z_a - \log \sum_b e^{z_b}$ depends on every logit, so each action not taken gets
      $-\pi(b)$. This code leaves their rows at zero, and differs from finite differences by <<buggy.error:.2f>>.
    twin:
      explanation: Nothing is wrong. The gradient of a log-softmax by the logits is the one-hot vector minus the probabilities, and subtracting the largest logit changes no probability.

  - id: bug-gae-crosses-episodes
    type: code_bug
    difficulty: hard
    prompt: |
      `gae` should return generalised advantage estimates for a rollout that spans several episodes.
      `done[t]` is 1.0 if step `t` reached a terminal state and 0.0 otherwise, and `values` has one
      more entry than `rewards`. Is a line wrong?
    code: |
      def gae(rewards, values, done, gamma, lam):
          advantages = np.zeros(len(rewards))
          running = 0.0
          for t in reversed(range(len(rewards))):
              alive = 1.0 - done[t]
              target = rewards[t] + gamma * alive * values[t + 1]
              delta = target - values[t]
              running = delta + gamma * lam * running
              advantages[t] = running
          return advantages
    fix: {replace: delta + gamma * lam * running, with: delta + gamma * lam * alive * running}
    wrong_fixes:
      - {replace: delta + gamma * lam * running, with: alive * (delta + gamma * lam * running), why: That also erases the last step's own TD error.}
      - {replace: delta + gamma * lam * running, with: delta + lam * alive * running, why: The later errors lose their discount.}
    equivalent:
      - {replace: np.zeros, with: np.ones, why: Every entry of `advantages` is overwritten.}
    check: |
      gamma, lam = rng.uniform(0.6, 0.9, size=2)

      def compute_episode_advantages(r, v):
          td_errors = r + gamma * v[1:] - v[:-1]
          return [td_errors[t:] @ (gamma * lam) ** np.arange(len(r) - t) for t in range(len(r))]

      # The first rollout stops in mid-episode, and the second at a terminal state.
      errors = []
      for last_steps in ([2, 3, 7], [0, 4, 10]):
          rewards, values = rng.normal(size=11), rng.normal(size=12)
          done, expected = np.isin(range(11), last_steps) * 1.0, []
          for steps in np.split(np.arange(11), np.flatnonzero(done[:-1]) + 1):
              final_value = 0 if done[steps[-1]] else values[steps[-1] + 1]
              expected += compute_episode_advantages(rewards[steps], np.append(values[steps], final_value))
          errors.append(np.subtract(gae(rewards, values, done, gamma, lam), expected))
      error = np.abs(errors).max()
    claim: error < 1e-9
    explanation: |
      The mask is needed twice: on the next value and on the running sum. Without the second, an episode's
      last actions are credited with TD errors from the episode that follows.
    twin:
      explanation: Nothing is wrong. At a terminal step the mask drops both the next value and the later TD errors, so nothing crosses between episodes.

  - id: bug-ppo-ratio-of-logs
    type: code_bug
    difficulty: easy
    prompt: |
      `ppo_loss` should return PPO's clipped loss, to be minimised. Its first two arguments are arrays of
      the log-probabilities of the sampled actions under the new and the old policy. Is a line wrong?
    code: |
      def ppo_loss(logp_new, logp_old, advantages, eps=0.2):
          ratio = logp_new / logp_old
          plain = ratio * advantages
          clipped = np.clip(ratio, 1 - eps, 1 + eps) * advantages
          return -np.minimum(plain, clipped).mean()
    fix: {replace: logp_new / logp_old, with: np.exp(logp_new - logp_old)}
    wrong_fixes:
      - {replace: logp_new / logp_old, with: np.exp(logp_new / logp_old), why: 'For an unchanged policy this gives $e$, not 1.'}
      - {replace: logp_new / logp_old, with: np.exp(logp_old - logp_new), why: That ratio is upside down.}
    equivalent:
      - replace: np.clip(ratio, 1 - eps,
        with: np.clip(1 - eps, ratio,
        why: '`np.clip` starts by taking the maximum of its first two arguments, in either order.'
    check: |
      # Ratios below, inside and above the clipping range, each with an advantage of either sign.
      ratios, eps = np.repeat([0.4, 0.9, 1.1, 1.9], 2), rng.uniform(0.25, 0.35)
      advantages = rng.uniform(0.5, 3, size=8) * np.tile([1, -1], 4)
      old = rng.uniform(0.1, 0.5, size=8)
      expected = -np.mean([
          advantage * (min(ratio, 1 + eps) if advantage > 0 else max(ratio, 1 - eps))
          for ratio, advantage in zip(ratios, advantages)
      ])
      error = abs(ppo_loss(np.log(ratios * old), np.log(old), advantages, eps) - expected)
    claim: error < 1e-9
    explanation: |
      A ratio of probabilities is the exponential of a difference of logarithms. A ratio of logarithms is
      also 1 for an unchanged policy, but it falls when the action becomes more likely, so training runs backwards.

  - id: bug-polyak-weights-swapped
    type: code_bug
    difficulty: easy
    prompt: |
      `online` and `target` map names to weight arrays. After each training step, `soft_update` should move
      the target network a small fraction `tau` of the way to the online one, and return it. The online
      network must not change. Is a line wrong?
    code: |
      def soft_update(target, online, tau=0.005):
          for name, new in online.items():
              old = target[name]
              blended = tau * old + (1 - tau) * new
              target[name] = blended
          return target
    fix: {replace: tau * old + (1 - tau) * new, with: old + tau * (new - old)}
    wrong_fixes:
      - {replace: tau * old + (1 - tau) * new, with: old + tau * new, why: The weights grow even when the two networks agree.}
      - {replace: tau * old + (1 - tau) * new, with: old - tau * (new - old), why: That moves away from the online network.}
    check: |
      start = {"w": rng.normal(size=(3, 2)), "b": rng.normal(size=2)}
      goal = {name: value + rng.choice([-3, 2], size=value.shape) for name, value in start.items()}
      online = {name: value.copy() for name, value in goal.items()}

      def measure_shares_moved(tau):
          after = soft_update({name: value.copy() for name, value in start.items()}, online, tau)
          return np.hstack([((after[k] - start[k]) / (goal[k] - start[k])).ravel() for k in start])

      moved = measure_shares_moved(0.005).mean()
      error = np.max([np.abs(measure_shares_moved(tau) - tau) for tau in (0.005, 0.13)])
      online_unchanged = all(np.array_equal(online[name], goal[name]) for name in goal)
    claim: error < 1e-9 and online_unchanged
    explanation: |
      The two weights are swapped, so the target covers <<buggy.moved:.1%>> of the distance instead of
      <<fixed.moved:.1%>>. It is then nearly a copy of the online network, and no longer steadies the TD targets.

  - id: derive-reinforce-gradient
    type: open
    difficulty: hard
    prompt: |
      A differentiable policy $\pi_\theta$ generates trajectories $\tau$ of fixed length in a finite MDP, and
      $J(\theta) = \mathbb{E}[R(\tau)]$. Derive the REINFORCE expression for $\nabla J$, and say why it needs no model of the dynamics.
    answer: |
      Since $\nabla p = p \nabla \log p$,
      $$\nabla J = \sum_\tau R(\tau) \nabla p_\theta(\tau) = \mathbb{E}[R(\tau) \nabla \log p_\theta(\tau)].$$
      Now $p_\theta(\tau) = p(s_0) \prod_t \pi_\theta(a_t \mid s_t) P(s_{t+1} \mid s_t, a_t)$. Its logarithm is a sum
      in which only the policy terms depend on $\theta$, so
      $$\nabla J = \mathbb{E}[R(\tau) \sum_t \nabla \log \pi_\theta(a_t \mid s_t)].$$
      Trajectories sampled from the current policy estimate this without bias. The dynamics shape the samples but are never evaluated.
    points:
      - Uses the log-derivative identity to get an expectation
      - Factorises the probability of a trajectory
      - Notes that the start and transition terms have zero gradient
      - Says that the samples must come from the current policy
    explanation: The gradient passes through the probability of a trajectory, not through its reward, so neither rewards nor dynamics need be differentiable.
