"""Review state, queues and the exam plan. Time and randomness are arguments."""
