"""Runs question verifiers and writes locks."""
