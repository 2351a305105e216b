"""Practice sessions, exam attempts, grading and scoring."""
