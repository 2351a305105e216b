course: golden
topic: faulty
questions:
  - {id: misspelt, type: true_false, prompt: A claim., anser: true}
  - {id: unexplained, type: true_false, prompt: Another claim., answer: true}
  - {id: miscalculated, type: numeric, prompt: Double <<n>>., given: {n: 2}, answer: 5, check: result = 2 * n, explanation: Add it to itself.}
