# Both hooks take the directory as their argument, since an id must be unique across its files.
- id: mlquiz-validate
  name: Validate question banks
  entry: mlquiz validate
  args: [--strict, banks]
  language: python
  language_version: python3.15
  files: \.ya?ml$
  pass_filenames: false

- id: mlquiz-verify
  name: Recompute changed questions and update their locks
  entry: mlquiz verify
  args: [--strict, banks]
  language: python
  language_version: python3.15
  files: \.(ya?ml|lock\.json)$
  pass_filenames: false
  # pre-commit does not detect untracked files, so print the output that names a new lock file.
  verbose: true
