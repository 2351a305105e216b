"""Converts HTML to Markdown: passes that normalize the element tree, then markdownify."""
