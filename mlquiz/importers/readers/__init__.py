"""One module for each format that `mlquiz import` reads."""
