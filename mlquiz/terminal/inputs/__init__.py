"""Key presses, command lines and the external editor."""
