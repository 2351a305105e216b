"""Reference implementations for use in checks. Imported only in worker processes."""
