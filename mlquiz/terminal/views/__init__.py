"""Functions from session data to renderables."""
