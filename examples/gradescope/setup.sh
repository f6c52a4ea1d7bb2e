#!/usr/bin/env bash
# Gradescope runs this once, to build the image.
set -euo pipefail
source=${AUTOGRADER_DIR:-/autograder}/source

# Keep the languages that the course allows. Work in one that is missing gets no grade, and its author is told why.
# Ubuntu 22.04 has Node 12, which lacks `?.` and `??`, so install a newer one for a course in JavaScript.
apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
    build-essential python3 default-jdk-headless nodejs rustc

# A binary that does not suit the image fails here, and not on a student's work.
chmod +x "$source/adjudge"
"$source/adjudge" --version
