"""Statistics computed from the history."""
