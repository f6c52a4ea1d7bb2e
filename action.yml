name: Set up adjudge
description: Puts adjudge on PATH, from a built package, or else from a build of this action's source that is cached

inputs:
  package:
    description: The path or URL of a tarball from packaging/build. Without one, adjudge is compiled once and cached.
    default: ""
  sha256:
    description: The tarball's checksum, from SHA256SUMS. A URL needs it.
    default: ""

runs:
  using: composite
  steps:
    - if: inputs.package != ''
      shell: bash
      env:
        PACKAGE: ${{ inputs.package }}
        SHA256: ${{ inputs.sha256 }}
      run: bash "$GITHUB_ACTION_PATH/packaging/action.sh" unpack

    - id: key
      if: inputs.package == ''
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/packaging/action.sh" key

    - id: cache
      if: inputs.package == ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/adjudge/bin
        key: ${{ steps.key.outputs.key }}

    - if: inputs.package == '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/packaging/action.sh" compile

    # Saved at once: the plain cache action saves only after a job that passed, and a grading job often fails.
    - if: inputs.package == '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/adjudge/bin
        key: ${{ steps.key.outputs.key }}

    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/packaging/action.sh" activate
