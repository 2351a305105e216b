"""Runs a bank's Python in sandboxed worker processes."""
