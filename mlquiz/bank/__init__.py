"""Bank files, their locks and the index cache."""
