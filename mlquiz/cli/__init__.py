"""Typer commands, the clock, the random seed and the error boundary."""

import gc

# Commands make many objects and few cycles, so frequent collections would only cost time.
# This precedes the import of Typer, which would otherwise trigger 18 of them.
gc.set_threshold(200_000)
