"""Typed mathematics: one grammar, its evaluation, the equivalence test and TeX output."""
