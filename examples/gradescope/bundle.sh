#!/usr/bin/env bash
# Packs a problem and an adjudge binary into a zip for Gradescope's "Configure Autograder" page.
set -euo pipefail

if [[ $# -lt 2 || $# -gt 3 || ! -d $1 ]]; then
    echo "usage: $0 PROBLEM_FOLDER OUT.zip [ADJUDGE_BINARY]" >&2
    exit 2
fi
here=$(dirname "$0")
binary=${3:-$(command -v adjudge || echo adjudge)}
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

mkdir "$stage/bundle"
cp "$here/setup.sh" "$here/run_autograder" "$stage/bundle"
cp "$binary" "$stage/bundle/adjudge"
cp -RL "$1" "$stage/bundle/problem"
(cd "$stage/bundle" && zip -qr ../bundle.zip .)
mv "$stage/bundle.zip" "$2"
