course: ml
topic: rl/bandits
title: Multi-armed bandits
setup: |
  from mlquiz.lab.bandits import epsilon_greedy, greedy, play, round_robin, thompson, ucb1

questions:
  - id: bandit-feedback-one-arm
    type: true_false
    difficulty: easy
    prompt: After each round of a multi-armed bandit, the learner sees only the reward of the arm that it pulled.
    answer: true
    explanation: |
      The other arms' rewards stay hidden, so the only way to learn about an arm is to pay for pulling it.
      Seeing them all is the full-information setting, which needs no exploration.
    twin:
      prompt: After each round of a multi-armed bandit, the learner can compare its reward with what the other arms would have paid.
      explanation: |
        That is the full-information (experts) setting. A bandit reveals the pulled arm's reward alone,
        which is what forces the learner to explore.

  - id: bandit-goal-is-regret
    type: true_false
    difficulty: easy
    prompt: Under the standard regret objective, a bandit algorithm is judged by the arm that it recommends at the end, whatever it earned while learning.
    answer: false
    explanation: |
      Cumulative regret charges for every pull of a worse arm, exploration included. Judging the final
      recommendation alone is a different problem, best-arm identification.
    twin:
      prompt: Under the standard regret objective, a bandit algorithm is judged by what it earned while learning, compared with always pulling the best arm.
      explanation: |
        That shortfall is the cumulative regret. There is no free training phase, so finding the best arm
        in the end is not enough.

  - id: bandit-is-one-state-mdp
    type: true_false
    difficulty: medium
    prompt: A stationary stochastic bandit can be written as an MDP with a single state.
    answer: true
    explanation: |
      The arms are the actions, and no action changes the situation, so exploration remains but credit
      over time does not. The actions may even form a continuum, but UCB1 tries each arm once and so needs finitely many.
    twin:
      prompt: A stationary stochastic bandit is an MDP with a single state, so UCB1 can be run on it unchanged when the arms form a continuum.
      explanation: |
        It is a one-state MDP, but UCB1 starts by pulling every arm and shares nothing between arms. A
        continuum needs more structure, such as rewards that are linear or smooth in the arm.

  - id: ucb-and-thompson-same-setting
    type: true_false
    difficulty: medium
    prompt: UCB1 is designed for stationary stochastic bandits, whereas Thompson sampling is designed for adversarial ones.
    answer: false
    explanation: |
      Both assume that each arm has a fixed reward distribution. Thompson sampling is random because it
      samples a posterior, not to foil an opponent; Exp3 is the standard adversarial algorithm.
    twin:
      prompt: UCB1 is designed for stationary stochastic bandits, and so is Thompson sampling.
      explanation: |
        They solve one problem in two ways: by an optimistic confidence bound, and by a draw from the
        posterior. Neither is designed for rewards that drift or are set by an adversary.

  - id: constant-epsilon-linear-regret
    type: true_false
    difficulty: medium
    prompt: |
      Two Bernoulli arms have means 0.8 and 0.2. In the long run, the expected cumulative regret of
      <<strategy>> grows in proportion to the number of rounds.
    given:
      strategy: {text: '$\varepsilon$-greedy with $\varepsilon = 0.2$', code: epsilon_greedy(0.2)}
    answer: true
    check: |
      curve = play([0.8, 0.2], strategy, rounds=300, runs=80, rng=rng).regret
      late_to_early = (curve[299] - curve[149]) / curve[149]
      rounds, regret = np.arange(10, 301, 10), curve[9::10]
    claim: late_to_early > 0.5
    plot: {x: rounds, y: [regret]}
    explanation: |
      It keeps pulling the worse arm in a share $\varepsilon/2$ of the rounds, however sure it has become.
      Finding the best arm is not enough: exploration must fade for regret to be sublinear.
    twin:
      given:
        strategy: {text: Thompson sampling with uniform priors, code: thompson}
      explanation: |
        As the posteriors separate it tries the worse arm ever more rarely, and regret grows only
        logarithmically. Rounds 151 to 300 added just <<late_to_early:.0%>> to the regret of the first 150.

  - id: greedy-locks-on-to-worse-arm
    type: true_false
    difficulty: easy
    prompt: |
      Two Bernoulli arms have means 0.6 and 0.4. An agent pulls each once and then follows <<strategy>>.
      There is a positive probability that it never pulls the better arm again.
    given:
      strategy: {text: the UCB1 rule, code: ucb1}
    answer: false
    check: |
      arms = play([0.6, 0.4], strategy, rounds=100, runs=300, rng=rng).arms
      abandoned = (arms[:, 2:] == 1).all(axis=1).mean()
    claim: abandoned > 0
    explanation: |
      A neglected arm's bonus $\sqrt{2 \ln t / n}$ grows without bound as $t$ does, so every arm is pulled
      again in time. It is the purely greedy rule that one unlucky reward can mislead for ever.
    twin:
      given:
        strategy: {text: the rule of pulling the highest sample mean, code: greedy}
      explanation: |
        If the better arm first pays 0 and the worse one 1, the worse arm's mean stays above 0 for ever, and
        the mistake is never corrected. That happened in <<abandoned:.0%>> of the simulated runs.

  - id: step-size-tracks-a-jump
    type: true_false
    difficulty: medium
    prompt: |
      An arm's mean reward is 0 for its first 500 pulls and 1 afterwards. Its estimate starts at 0 and is
      <<step_size>>. After 50 more pulls, the expected estimate is above 0.9.
    given:
      step_size: {text: updated with the constant step size 0.1, code: 'lambda n: 0.1'}
    answer: true
    check: |
      # The update is linear, so feeding it the mean rewards gives the expected estimate.
      estimate, history = 0.0, []
      for n in range(1, 551):
          estimate += step_size(n) * ((n > 500) - estimate)
          history.append(estimate)
      pulls, expected_estimate = list(range(491, 551)), history[490:]
    claim: estimate > 0.9
    settles: true
    plot: {x: pulls, y: [expected_estimate]}
    explanation: |
      A constant step forgets old rewards geometrically, so it tracks a change. The sample average weights
      all 550 rewards alike, and barely moves. Here the expected estimate is <<estimate:.3f>>.
    twin:
      given:
        step_size: {text: updated with step size $1/n$ at pull $n$, code: 'lambda n: 1 / n'}

  - id: adaptive-pulls-bias-sample-means
    type: true_false
    difficulty: hard
    prompt: |
      Two Bernoulli arms both have mean 0.5. An agent pulls each once, and for 18 more rounds it <<strategy>>.
      Each arm's final sample mean is an unbiased estimate of 0.5.
    given:
      strategy: {text: pulls the arm with the higher sample mean, code: greedy}
    answer: false
    check: |
      estimates = play([0.5, 0.5], strategy, rounds=20, runs=4000, rng=rng).estimates
      average = estimates.mean()
      bias = np.abs(estimates.mean(axis=0) - 0.5).max()
    claim: bias < 0.03
    explanation: |
      An arm that starts unluckily is dropped and keeps its low mean, while a lucky one is pulled until its
      luck averages out. Independent rewards do not help when the sample size depends on them: the sample means averaged <<average:.2f>>.
    twin:
      given:
        strategy: {text: pulls the arm with fewer pulls so far, code: round_robin}
      explanation: |
        Each arm gets ten pulls whatever it pays, so its mean is an ordinary average of independent rewards.
        Bias appears when the rewards decide how often an arm is pulled.

  - id: inverse-propensity-needs-support
    type: true_false
    difficulty: hard
    prompt: |
      Three Bernoulli arms have positive means. A log was made by pulling them with the known probabilities
      $\mu$ = <<logging>>. The log's average of $r \, \pi(a) / \mu(a)$ is an unbiased estimate of the mean reward of the uniform policy $\pi$.
    given: {logging: [0.5, 0.5, 0]}
    answer: false
    check: |
      means = rng.uniform(0.2, 0.9, size=3)
      expected_estimate = sum(
          logging[arm] * chance * reward * (1 / 3) / logging[arm]
          for arm in np.flatnonzero(logging)
          for reward, chance in [(1, means[arm]), (0, 1 - means[arm])]
      )
      bias = expected_estimate - means.mean()
    claim: abs(bias) < 1e-9
    explanation: |
      The weights undo the logging policy exactly, provided that it gives every arm that $\pi$ uses some
      chance. A rarely logged arm costs variance; an arm that is never logged drops out and biases the estimate.
    twin:
      given: {logging: [0.9, 0.09, 0.01]}

  - id: pseudo-regret-from-counts
    type: numeric
    difficulty: easy
    draw: |
      means = (rng.permutation(np.arange(1, 10))[:3] / 10).tolist()
      pulls = (5 * rng.integers(1, 13, size=3)).tolist()
    prompt: |
      Three arms have true means <<means>>, and an algorithm pulled them <<pulls>> times. What is its
      cumulative pseudo-regret (regret measured with the true means)?
    solve: |
      gaps = max(means) - np.array(means)
    answer: gaps @ pulls
    tolerance: 0.05
    check: |
      expected_rewards = np.repeat(means, pulls)
      best_fixed_arm = max(mean * len(expected_rewards) for mean in means)
      result = best_fixed_arm - expected_rewards.sum()
    traps:
      - {value: '(1 - np.array(means)) @ pulls', why: 'Compare with the best arm, not with a reward of 1.'}
      - {value: gaps @ pulls / sum(pulls), why: That is the regret per round.}
    explanation: Each pull costs its arm's gap to the best mean. The gaps are <<gaps:.1f>>, and weighted by the pulls they sum to <<answer:.1f>>.

  - id: ucb1-index-by-hand
    type: numeric
    difficulty: medium
    draw: |
      t, pulls = rng.choice([55, 90, 148, 403]), rng.choice([10, 20, 25, 40])
      wins, log_t = rng.integers(2, pulls - 1), round(np.log(t), 1)
    prompt: |
      After $t = <<t>>$ rounds ($\ln t \approx <<log_t:.1f>>$), an arm with rewards in $[0, 1]$ has been pulled
      <<pulls>> times and has paid <<wins>> in all. UCB1 adds to its sample mean the bonus $u$ at which
      Hoeffding's bound $e^{-2nu^2}$, for $n$ pulls, equals $t^{-4}$. What is the arm's index?
    solve: |
      mean, bonus = wins / pulls, np.sqrt(2 * log_t / pulls)
    answer: mean + bonus
    tolerance: 0.02
    check: |
      # Search for the largest mean that Hoeffding's bound does not rule out.
      candidates = np.linspace(0, 3, 3001)
      bound = np.exp(-2 * pulls * (candidates - wins / pulls) ** 2)
      result = candidates[bound >= float(t) ** -4].max()
    traps:
      - {value: bonus, why: That is the bonus alone.}
      - {value: mean + bonus**2, why: 'That adds $u^2$; take the square root.'}
    explanation: |
      Solving gives $u = \sqrt{2 \ln t / n} = <<bonus:.2f>>$, and the mean is <<mean:.2f>>. The index
      <<answer:.2f>> is an optimistic bound, not an estimate, and may exceed 1.

  - id: thompson-choice-probability
    type: numeric
    difficulty: hard
    draw: |
      wins_a, wins_b = rng.permutation(np.arange(2, 10))[:2]
    prompt: |
      Two Bernoulli arms have independent uniform priors. Arm A has paid on all its <<wins_a>> pulls, and
      arm B on all its <<wins_b>>. With what probability (a fraction) does Thompson sampling pull A next?
    solve: |
      a, b = wins_a + 1, wins_b + 1
    answer: a / (a + b)
    tolerance: 0.006
    check: |
      grid = (np.arange(4000) + 0.5) / 4000
      posterior_a, posterior_b = (grid**wins / (grid**wins).sum() for wins in (wins_a, wins_b))
      result = posterior_a @ (posterior_b.cumsum() - posterior_b / 2)
    traps:
      - {value: wins_a / (wins_a + wins_b), why: The uniform prior adds one to each count.}
      - {value: 0.5, why: 'The sample means tie, but the posteriors do not.'}
    explanation: |
      The posteriors are Beta(<<a>>, 1) and Beta(<<b>>, 1). A Beta($k$, 1) draw behaves as the largest of
      $k$ uniform draws, so A wins when the largest of them all is one of its <<a>>: probability <<answer:.3f>>.

  - id: epsilon-greedy-reward-ceiling
    type: numeric
    difficulty: medium
    draw: |
      means = rng.permutation(np.arange(1, 13))[:4].tolist()
      epsilon = rng.choice([0.1, 0.2, 0.4])
    prompt: |
      Four arms have mean rewards <<means>>. An $\varepsilon$-greedy agent with $\varepsilon = <<epsilon>>$ has learnt
      them exactly, and explores uniformly over all four. What is its expected reward per round?
    solve: |
      best, average = max(means), np.mean(means)
    answer: (1 - epsilon) * best + epsilon * average
    tolerance: 0.01
    check: |
      # Every combination of a ten-sided die (explore or not) and a four-sided one (which arm).
      arms = [arm if die < 10 * epsilon else np.argmax(means) for die in range(10) for arm in range(4)]
      result = np.take(means, arms).mean()
    traps:
      - {value: (1 - epsilon) * best, why: Exploring rounds earn something too.}
      - {value: (1 - epsilon) * best + epsilon * (sum(means) - best) / 3, why: Exploration can land on the best arm.}
    explanation: |
      It earns <<best>> when greedy and <<average:.2f>> when exploring, <<answer:.3f>> overall. The shortfall
      never shrinks while $\varepsilon$ is fixed.

  - id: optimistic-start-wears-off
    type: numeric
    difficulty: easy
    draw: |
      start, alpha = rng.choice([8, 10, 12, 20]), rng.choice([0.1, 0.2, 0.5])
      rewards = rng.integers(0, 6, size=3).tolist()
    prompt: |
      An arm's estimate starts at the optimistic value <<start>>, and is updated with the constant step
      size <<alpha>>. What is it after the rewards <<rewards>>, in that order?
    solve: |
      kept = (1 - alpha) ** 3
      weights = alpha * (1 - alpha) ** np.array([2, 1, 0])
    answer: kept * start + weights @ rewards
    tolerance: 0.02
    check: |
      result = start
      for reward in rewards:
          result += alpha * (reward - result)
    traps:
      - {value: np.mean(rewards), why: 'That is the sample average, which forgets the start after one pull.'}
      - {value: weights @ rewards, why: That starts from zero.}
    explanation: |
      Each update moves a share <<alpha>> of the way to the reward. The start keeps the weight <<kept:.3f>> and
      the rewards get <<weights:.3f>>, giving <<answer:.2f>>. The lingering optimism makes a greedy agent try the other arms.

  - id: bug-ucb-bonus-ignores-own-count
    type: code_bug
    difficulty: easy
    prompt: |
      `ucb1_arm` should return the arm that UCB1 pulls next, without ever dividing by zero. The arrays
      `totals` and `pulls` hold each arm's summed reward and number of pulls, and each reward lies in
      $[0, 1]$. Is a line wrong?
    code: |
      def ucb1_arm(totals, pulls):
          if (pulls == 0).any():
              return np.argmin(pulls)
          t = pulls.sum()
          means = totals / pulls
          bonus = np.sqrt(2 * np.log(pulls) / t)
          return np.argmax(means + bonus)
    fix: {replace: np.log(pulls) / t, with: np.log(t) / pulls}
    wrong_fixes:
      - {replace: np.log(pulls) / t, with: np.log(t) / t, why: 'All arms get the same bonus, so the rule is greedy.'}
      - {replace: np.log(pulls) / t, with: np.log(pulls) / pulls, why: 'An arm pulled once gets no bonus, and a neglected arm''s bonus never grows.'}
    check: |
      counts = rng.integers(1, 30, size=(300, 4))
      sums = counts * rng.uniform(0.2, 0.8, size=counts.shape)
      actual = np.array([ucb1_arm(total, count) for total, count in zip(sums, counts)])
      expected = ucb1(sums, counts, rng).argmax(axis=1)
      # Some texts count the current round in t.
      bonuses = np.sqrt(2 * np.log(counts.sum(axis=1, keepdims=True) + 1) / counts)
      expected_with_current_round = (sums / counts + bonuses).argmax(axis=1)
      disagreement = min(np.mean(actual != expected), np.mean(actual != expected_with_current_round))

      untried_cases = np.array([[3, 1, 0, 7, 2], [1, 0, 4, 0, 2], [0, 5, 1, 2, 9], [0, 0, 0, 0, 0]])
      with np.errstate(divide="raise", invalid="raise"):
          picks_untried_arm = all(count[ucb1_arm(0.9 * count, count)] == 0 for count in untried_cases)
    claim: disagreement == 0 and picks_untried_arm
    explanation: |
      The bonus must shrink with the arm's own pulls and grow slowly with time. Swapped, it favours the
      arms that are already best known, and it chose differently from UCB1 in <<buggy.disagreement:.0%>> of random cases.
    twin:
      explanation: Nothing is wrong. Untried arms go first, which avoids dividing by zero, and then each mean gets the bonus $\sqrt{2 \ln t / n}$.

  - id: bug-thompson-pulls-as-failures
    type: code_bug
    difficulty: medium
    prompt: |
      `thompson_arm` should choose a Bernoulli arm by Thompson sampling with uniform priors. `wins` and
      `pulls` are arrays of counts, and `rng` is a numpy generator. Is a line wrong?
    code: |
      def thompson_arm(wins, pulls, rng):
          alpha = 1 + wins
          beta = 1 + pulls
          draws = rng.beta(alpha, beta)
          return np.argmax(draws)
    fix: {replace: 1 + pulls, with: 1 + pulls - wins}
    other_fixes:
      - {replace: 'rng.beta(alpha, beta)', with: 'rng.beta(alpha, beta - wins)'}
    wrong_fixes:
      - {replace: 1 + pulls, with: 2 + pulls, why: 'That is $\alpha + \beta$, the denominator of the posterior mean.'}
      - {replace: 'rng.beta(alpha, beta)', with: alpha / beta, why: 'Without a random draw the rule is deterministic, and no longer Thompson sampling.'}
    check: |
      # An arm with 19 wins in 20 draws x from Beta(20, 2), and beats ten untried arms with chance x**10.
      wins, pulls = np.array([0] * 10 + [19]), np.array([0] * 10 + [20])
      exact = (20 * 21) / (30 * 31)
      share = np.mean([thompson_arm(wins, pulls, rng) == 10 for _ in range(1000)])

      # Small counts expose the prior. One loss gives Beta(1, 2), whose density is 2(1 - x), and three
      # wins give Beta(4, 1), whose distribution function is x**4: the first wins with chance 1/15.
      wins, pulls = np.array([0, 3]), np.array([1, 3])
      first_arm_share = np.mean([thompson_arm(wins, pulls, rng) == 0 for _ in range(1500)])
    claim: abs(share - exact) < 0.07 and abs(first_arm_share - 1 / 15) < 0.03
    settles: false
    explanation: |
      The second parameter counts failures, not pulls. As written no posterior mean can exceed one half. An arm
      with 19 wins in 20 should beat ten untried ones <<fixed.exact:.0%>> of the time, and here it almost never does.

  - id: bug-running-mean-uses-global-clock
    type: code_bug
    difficulty: easy
    prompt: |
      `history` is a list of `(arm, reward)` pairs. `summarise` should return each arm's sample mean
      (0 if it was never pulled) and number of pulls. Is a line wrong?
    code: |
      def summarise(history, n_arms):
          means = np.zeros(n_arms)
          pulls = np.zeros(n_arms, dtype=int)
          for t, (arm, reward) in enumerate(history, start=1):
              pulls[arm] += 1
              step = 1 / t
              means[arm] += step * (reward - means[arm])
          return means, pulls
    fix: {replace: 1 / t, with: '1 / pulls[arm]'}
    other_fixes:
      - {replace: 'step * (reward - means[arm])', with: '(reward - means[arm]) / pulls[arm]'}
    wrong_fixes:
      - {replace: 1 / t, with: '1 / (pulls[arm] + 1)', why: 'The count is already up to date, so this averages in a phantom reward of 0.'}
      - {replace: 1 / t, with: 'pulls[arm] / t', why: 'That is the arm''s share of the pulls, which does not shrink.'}
    equivalent:
      - {replace: start=1, with: start=2, why: The fixed code does not use `t`.}
    check: |
      expected_counts = [4, 0, 15, 9, 0]
      arms, rewards = rng.permutation(np.repeat(range(5), expected_counts)), rng.normal(5, 4, size=28)
      estimates, counts = summarise(list(zip(arms, rewards)), 5)
      expected_means = [rewards[arms == arm].mean() if arm in arms else 0 for arm in range(5)]
      error = np.abs(np.subtract(estimates, expected_means)).max()
    claim: error < 1e-9 and list(counts) == expected_counts
    explanation: |
      A running mean divides by the number of rewards that it has averaged. With the global clock, an arm
      first tried late hardly moves from zero; one estimate here is off by <<buggy.error:.1f>>.

  - id: bug-exp3-unweighted-loss
    type: code_bug
    difficulty: hard
    prompt: |
      `exp3_round` should play one round of Exp3 with learning rate `eta` and no extra uniform exploration,
      and return the arm. The array `totals` holds unbiased estimates of every arm's cumulative loss, which
      may run to thousands, and is updated in place. `pull(arm)` returns a loss in $[0, 1]$. Is a line wrong?
    code: |
      def exp3_round(totals, eta, pull, rng):
          weights = np.exp(-eta * (totals - totals.min()))
          probs = weights / weights.sum()
          arm = rng.choice(len(probs), p=probs)
          totals[arm] += pull(arm)
          return arm
    fix: {replace: 'totals[arm] += pull(arm)', with: 'totals[arm] += pull(arm) / probs[arm]'}
    wrong_fixes:
      - {replace: 'totals[arm] += pull(arm)', with: 'totals[arm] += pull(arm) * probs[arm]', why: Rarely pulled arms are then undercounted twice over.}
      - {replace: 'totals[arm] += pull(arm)', with: 'totals[arm] += pull(arm) * len(probs)', why: That is unbiased only while the probabilities are uniform.}
    check: |
      losses, chances = np.array([0.8, 0.4, 0.7]), np.array([0.3, 0.6, 0.1])
      eta = rng.uniform(0.4, 0.7)
      start = 3000 - np.log(chances) / eta  # The totals for which Exp3 has these probabilities.
      change, returned_arms, pulled_arms = np.zeros((3, 3)), [], []

      def pull_arm(arm):
          pulled_arms.append(arm)
          return losses[arm]

      for _ in range(600):
          totals = start.copy()
          returned_arms.append(exp3_round(totals, eta, pull_arm, rng))
          change[returned_arms[-1]] = totals - start
      expected_change = chances @ change
      frequency_error = np.abs(np.bincount(returned_arms, minlength=3) / 600 - chances).max()
      returns_pulled_arm = returned_arms == pulled_arms
      best_arm = exp3_round(np.array([9000.0, 3000.0, 5000.0]), eta, pull_arm, rng)
    claim: >-
      np.allclose(expected_change, losses) and frequency_error < 0.09 and returns_pulled_arm
      and best_arm == 1
    explanation: |
      An arm's loss is seen only with the probability of pulling it, so it must be divided by that probability.
      Otherwise an arm looks good merely for being neglected: true losses of
      <<fixed.expected_change:.2f>> are counted as <<buggy.expected_change:.2f>> on average.
    twin:
      explanation: Nothing is wrong. Dividing by the probability of the pull makes every arm's estimate unbiased, and subtracting the smallest total changes no probability.

  - id: bug-linucb-width-not-inverted
    type: code_bug
    difficulty: hard
    prompt: |
      `linucb_scores` should give LinUCB's upper confidence bound for each row of `candidates`, with
      exploration weight `c` and ridge penalty 1. `X` and `r` hold past feature rows and rewards. Is a line wrong?
    code: |
      def linucb_scores(X, r, candidates, c):
          A = np.eye(X.shape[1]) + X.T @ X
          theta = np.linalg.solve(A, X.T @ r)
          scores = []
          for x in candidates:
              width = np.sqrt(x @ A @ x)
              scores.append(x @ theta + c * width)
          return np.array(scores)
    fix: {replace: x @ A @ x, with: 'x @ np.linalg.solve(A, x)'}
    wrong_fixes:
      - {replace: x @ A @ x, with: 1 / (x @ A @ x), why: 'The reciprocal of a quadratic form is not the form of the inverse; it shrinks as `x` gets longer.'}
      - {replace: x @ A @ x, with: x @ x / len(X), why: That ignores which directions have been explored.}
    check: |
      X, r, candidates = rng.normal(size=(12, 3)), rng.normal(size=12), rng.normal(size=(5, 3))
      # The same bound is the mean plus c standard deviations of a linear Gaussian process.
      cross = candidates @ X.T
      gain = cross @ np.linalg.inv(X @ X.T + np.eye(12))
      deviation = np.sqrt((candidates**2).sum(axis=1) - (gain * cross).sum(axis=1))
      c = rng.uniform(1.2, 1.8)
      error = np.abs(linucb_scores(X, r, candidates, c) - (gain @ r + c * deviation)).max()
    claim: error < 1e-8
    explanation: |
      $A$ is a precision matrix, so the width is $\sqrt{x^\top A^{-1} x}$ and shrinks in directions that have
      been tried. Without the inverse, the bonus grows with the data.
    twin:
      explanation: Nothing is wrong. The score is the ridge prediction plus $c\sqrt{x^\top A^{-1} x}$, which shrinks in directions that have been tried.

  - id: which-problem-is-contextual-bandit
    type: choice
    difficulty: easy
    prompt: Which problem is a contextual bandit, rather than a plain bandit, supervised learning or a sequential decision problem?
    options:
      - text: Picking one headline for each new visitor from their profile, and seeing if it is clicked
        correct: true
        why: There is side information, feedback on the choice alone, and no effect on the next visitor.
      - text: Picking one of five banners for visitors of whom nothing is known, and seeing if it is clicked
        why: With no side information this is a plain bandit.
      - text: Picking a folder for each email from its text, and then being told the right folder
        why: The right answer reveals what every choice would have earned, so this is supervised learning.
      - text: Picking a daily dose for one patient, where each dose changes the next day's condition
        why: Actions change later states, so this needs a full MDP.
    explanation: A contextual bandit sees features before it acts and learns only the reward of its action, but its actions do not change the contexts to come.

  - id: best-regret-rate-on-fixed-bandit
    type: choice
    difficulty: medium
    prompt: |
      A Bernoulli bandit has fixed, distinct means strictly between 0 and 1. As the number of rounds $T$
      grows on this one bandit, how does UCB1's expected cumulative regret grow?
    options:
      - {text: In proportion to $\log T$, correct: true, why: 'An arm with gap $\Delta$ is pulled about $\log T / \Delta^2$ times.'}
      - {text: 'In proportion to $\sqrt{T}$', why: 'That is the worst-case scale, where the gaps are chosen to shrink with $T$.'}
      - {text: 'In proportion to $T^{2/3}$', why: That is the worst case for explore-then-commit with unknown gaps.}
      - {text: It levels off at a constant, why: 'Every bonus grows with time, so the worse arms are never given up.'}
    explanation: |
      UCB1's regret is at most of order $\sum_a \log T / \Delta_a$. By the Lai–Robbins bound, no algorithm that does
      well on all bandits can have a slower order of growth.

  - id: derive-explore-then-commit-regret
    type: open
    difficulty: hard
    prompt: |
      Two arms have independent rewards in $[0, 1]$ and an unknown gap $\Delta$ between their means. An agent pulls
      each $m$ times, then commits to the better sample mean for the rest of $T$ rounds. Bound its expected regret, and
      show that some $m$ gives $O(T^{2/3})$ whatever $\Delta$ is.
    answer: |
      Exploring costs $m\Delta \le m$. The difference of the sample means averages $m$ independent terms in $[-1, 1]$, so by
      Hoeffding's inequality the agent commits wrongly with probability at most $e^{-m\Delta^2/2}$. Hence
      $$R_T \le m + T \Delta e^{-m\Delta^2/2}.$$
      The second term is largest at $\Delta = 1/\sqrt{m}$, where it is below $T/\sqrt{m}$. Taking $m \approx T^{2/3}$ makes both terms $O(T^{2/3})$.
    points:
      - Splits the regret into exploring and committing wrongly
      - Bounds the chance of a wrong commitment by a concentration inequality
      - Takes the worst gap, then balances the two terms
    explanation: The worst gap is a middling one. A large gap is easy to detect, and a tiny one costs little to get wrong.
