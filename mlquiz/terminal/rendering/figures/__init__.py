"""Draws the figure of a question in characters that need no color."""
