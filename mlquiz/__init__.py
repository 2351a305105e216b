"""A terminal quiz on machine-learning fundamentals, with keys checked by computation."""

__version__ = "0.1.0"
