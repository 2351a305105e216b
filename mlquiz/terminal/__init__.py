"""The terminal interface, built on Rich and prompt_toolkit."""
