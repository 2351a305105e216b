"""Writes questions for an LMS, Anki or paper, and exam reports."""
