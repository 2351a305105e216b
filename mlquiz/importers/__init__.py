"""Converts other tools' question files to banks."""
