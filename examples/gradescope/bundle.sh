#!/usr/bin/env bash
# Packs a problem and an adjudge binary into a zip for Gradescope's "Configure Autograder" page.
# The binary must be one for x86-64 Linux. On any other machine, name that system's tarball as ADJUDGE.
set -euo pipefail

if [[ $# -lt 2 || $# -gt 3 || ! -d $1 ]]; then
    echo "usage: $0 PROBLEM_FOLDER OUT.zip [ADJUDGE: a binary or a .tar.gz]" >&2
    exit 2
fi
here=$(dirname "$0")
binary=${3:-$(command -v adjudge || echo adjudge)}
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

mkdir "$stage/bundle"
cp "$here/setup.sh" "$here/run_autograder" "$stage/bundle"
if [[ $binary == *.tar.gz ]]; then
    tar -xzf "$binary" -C "$stage" --strip-components 1
    binary=$stage/bin/adjudge
fi
cp "$binary" "$stage/bundle/adjudge"
cp -RL "$1" "$stage/bundle/problem"
(cd "$stage/bundle" && zip -qr ../bundle.zip .)
mv "$stage/bundle.zip" "$2"
