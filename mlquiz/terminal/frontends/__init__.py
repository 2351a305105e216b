"""Full-screen mode and line mode."""
