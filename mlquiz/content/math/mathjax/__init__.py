"""Translation of formulas to the TeX that MathJax renders in Moodle, Canvas and Anki."""
