name: assessor
description: Says PASS or FAIL of a repository, annotates its findings, and can fail only on what is new

inputs:
  path:
    description: The folder or archive to assess
    default: .
  since:
    description: Fail only on what is new or worse since this revision
  baseline:
    description: Fail only on what is new or worse than in this verdict, saved with --json
  release:
    description: The rubric release, such as assessor-v1.0. By default that of assessor.toml, else the latest
  threshold:
    description: The share of non-core criteria that a PASS needs, from 0 to 1
  no-config:
    description: Set aside assessor.toml and .assessorignore
    default: "false"
  require-history:
    description: Refuse to assess without the complete history
    default: "false"
  fail:
    description: With false, only report. A run that could not assess fails either way
    default: "true"
  binary:
    description: An assessor program to use. By default it is built from this action's source, and cached

outputs:
  badge:
    description: PASS or FAIL, of the whole repository
    value: ${{ steps.assess.outputs.badge }}
  hash:
    description: The verdict's hash
    value: ${{ steps.assess.outputs.hash }}
  new-findings:
    description: How many findings are new. Empty without since or baseline
    value: ${{ steps.assess.outputs.new-findings }}
  json:
    description: The path of the verdict
    value: ${{ steps.assess.outputs.json }}
  sarif:
    description: The path of the SARIF report
    value: ${{ steps.assess.outputs.sarif }}
  markdown:
    description: The path of the Markdown report
    value: ${{ steps.assess.outputs.markdown }}
  html:
    description: The path of the HTML report
    value: ${{ steps.assess.outputs.html }}
  svg:
    description: The path of the badge's picture
    value: ${{ steps.assess.outputs.svg }}

runs:
  using: composite
  steps:
    - id: source
      name: Identify the source
      if: inputs.binary == ''
      shell: bash
      run: |
        digest=$("$GITHUB_ACTION_PATH/integrations/source-digest")
        echo "digest=$digest" >> "$GITHUB_OUTPUT"
    - id: cache
      if: inputs.binary == ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/assessor-program
        key: assessor-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.digest }}
    - name: Build the assessor
      if: inputs.binary == '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/integrations/build" "$RUNNER_TEMP/assessor-program"'
    # Saved now, because a cache is not saved at the end of a job that failed.
    - if: inputs.binary == '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/assessor-program
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - id: assess
      name: Assess
      shell: bash
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_RELEASE: ${{ inputs.release }}
        INPUT_THRESHOLD: ${{ inputs.threshold }}
        INPUT_NO_CONFIG: ${{ inputs.no-config }}
        INPUT_REQUIRE_HISTORY: ${{ inputs.require-history }}
        INPUT_FAIL: ${{ inputs.fail }}
        INPUT_BINARY: ${{ inputs.binary }}
      run: '"$GITHUB_ACTION_PATH/integrations/github-action"'
