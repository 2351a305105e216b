# One question for each way in which a type or an image is exported. No question has a check.
course: interop
topic: types
questions:
  - id: square-derivative
    type: formula
    prompt: Differentiate $a x^2$ with respect to $x$.
    variables: {a: {}, x: {}}
    answer: 2 a x
    explanation: Apply the power rule.

  - id: identity-matrix
    type: matrix
    prompt: Give the identity matrix of order 2.
    answer: [[1, 0], [0, 1]]
    tolerance: 0
    explanation: Its diagonal entries are 1, and the others are 0.

  - id: training-step
    type: ordering
    prompt: Order the stages of one training step.
    steps:
      - {text: 'Compute the loss $\ell$.'}
      - {text: Backpropagate.}
      - {text: Update the weights.}
    explanation: Each stage needs the result of the previous one.

  - id: standardising-steps
    type: ordering
    prompt: Order the steps that standardise a column.
    steps:
      - {id: mean, text: Compute the mean.}
      - {id: scale, text: Compute the standard deviation.}
      - {text: Subtract and divide., after: [mean, scale]}
    distractors:
      - {text: Sort the column., why: Neither statistic depends on the order.}
    explanation: Either statistic may come first.

  - id: plain-matching
    type: matching
    marks: 3
    prompt: Match each method to its task.
    pairs:
      - {left: k-means, right: Clustering}
      - {left: DBSCAN, right: Clustering}
      - {left: PCA, right: Projection}
    distractors: [Ranking]
    explanation: None of them uses labels.

  - id: formula-matching
    type: matching
    prompt: Match each function to its derivative.
    pairs:
      - {left: '$x^2$', right: '$2x$'}
      - {left: '$\log x$', right: '$\frac{1}{x}$'}
    distractors: ['$x$']
    explanation: These are standard derivatives.

  - id: triangle-name
    type: text
    prompt: |
      Which kind of triangle is this?

      ![A triangle with a horizontal and a vertical side](triangle.svg)
    answer: [right-angled, right]
    explanation: Two of its sides are perpendicular.

  - id: curve-parts
    type: multipart
    given: {epochs: [1, 2, 3], losses: [9, 4, 1]}
    prompt: The figure shows a training loss.
    figure: {kind: line, x: epochs, y: losses, alt: A falling curve}
    parts:
      - type: true_false
        prompt: The loss falls in every epoch.
        answer: true
        explanation: Each point is below the previous one.
      - type: text
        marks: 2
        prompt: What is such a plot called?
        answer: learning curve
        explanation: It shows the loss against the amount of training.

  - id: two-statements
    type: multipart
    prompt: Let $f(x) = x^2$.
    parts:
      - {type: true_false, prompt: $f$ is convex., answer: true, explanation: Its curvature is 2.}
      - {type: true_false, prompt: $f$ is bounded., answer: false, explanation: It diverges.}
