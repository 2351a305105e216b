"""Templates, Markdown, TeX and the blocks that renderers draw."""
