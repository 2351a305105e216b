"""Session flow, independent of the frontend."""
