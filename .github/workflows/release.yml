# Builds and tests the packages of each system. For a tag such as v0.1.0 it drafts a release, which a person publishes.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - name: Keep the examples' line ends as they are
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Check that the tag is the crate's version
        if: github.ref_type == 'tag'
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" <(sed '/^$/q' Cargo.toml)
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python packaging/build
      - name: Install micromamba, which fetches an old glibc for the tests
        if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
      - name: Test each package
        if: runner.os == 'Linux'
        run: .ci/packages dist
      - name: Test the wheel and the tarball
        if: runner.os != 'Linux'
        run: |
          python -m pip install --no-index --find-links dist adjudge
          (cd "$RUNNER_TEMP" && tar -xzf - --strip-components 1) <dist/adjudge-*.tar.gz
          cd "$RUNNER_TEMP"
          bin/adjudge --version
          adjudge init sum
          adjudge verify sum
      - uses: actions/upload-artifact@v4
        with:
          name: packages-${{ matrix.runner }}
          path: dist/adjudge*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum adjudge* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes adjudge* SHA256SUMS
