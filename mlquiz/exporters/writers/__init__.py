"""One module for each format that `mlquiz export` writes."""
