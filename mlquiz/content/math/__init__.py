"""TeX: parsing, terminal layout and translation for MathJax."""
