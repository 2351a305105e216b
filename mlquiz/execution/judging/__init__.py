"""Judges submitted code: a learner's, an author's wrong solution or a mutant."""
