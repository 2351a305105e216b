"""One module for each YAML `type`."""
