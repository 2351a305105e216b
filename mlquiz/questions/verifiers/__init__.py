"""The components that execute a question's code and test its key."""
