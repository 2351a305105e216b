"""Rich renderables for text, Markdown, code, plots and content blocks."""
