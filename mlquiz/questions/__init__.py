"""The YAML models of questions, and the variants that they build."""
