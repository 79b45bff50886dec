# These are scripts because `language: rust` installs only a package at the root, and this root is a workspace.
- id: assessor
  name: assessor
  description: Refuses a commit that brings new findings. Builds the program on its first run, which needs Rust.
  language: script
  entry: integrations/pre-commit-hook built
  args: [--since, HEAD]
  pass_filenames: false
  always_run: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: 3.2.0

- id: assessor-installed
  name: assessor
  description: Refuses a commit that brings new findings. Uses the assessor on the PATH.
  language: script
  entry: integrations/pre-commit-hook installed
  args: [--since, HEAD]
  pass_filenames: false
  always_run: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: 3.2.0
