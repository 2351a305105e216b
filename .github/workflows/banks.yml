# Verifies the question banks in banks/, and annotates the pull request with any diagnostics.
# To use it in another repository, copy it and edit the MLQUIZ_SOURCE line.
name: Banks

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.15"
      - name: Install mlquiz
        run: pip install "$MLQUIZ_SOURCE"
        env:
          # In another repository, use "git+URL@TAG", where URL is mlquiz's Git URL, or
          # "mlquiz[torch] @ git+URL@TAG" if a bank requires PyTorch.
          MLQUIZ_SOURCE: ".[torch]"
      - name: Validate the banks and recompute every key
        run: mlquiz verify --check --strict --format github banks
