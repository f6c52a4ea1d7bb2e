# A GitLab CI template: a job that extends `.adjudge` has adjudge on PATH. docs/ci.md shows its use.
#
# Set either of these:
#   ADJUDGE_PACKAGE   the path or URL of a tarball from packaging/build; a URL also needs ADJUDGE_SHA256
#   ADJUDGE_GIT       the URL of adjudge's repository, to be built once and cached; ADJUDGE_REF picks a tag or commit

adjudge-build:
  stage: .pre
  image: rust:1
  # The project's own defaults are meant for its own images.
  inherit:
    default: [tags]
  rules:
    - if: $ADJUDGE_PACKAGE == null || $ADJUDGE_PACKAGE == ""
  cache:
    key: adjudge
    paths: [.adjudge]
  script:
    - |
      set -e
      source=$(mktemp -d)
      git -C "$source" init --quiet
      git -C "$source" fetch --quiet --depth 1 -- "${ADJUDGE_GIT:?set it or ADJUDGE_PACKAGE}" "${ADJUDGE_REF:-HEAD}"
      git -C "$source" checkout --quiet FETCH_HEAD
      wanted="$(git -C "$source" rev-parse HEAD) $(uname -m)"
      if [ "$(cat .adjudge/built-from 2>/dev/null)" != "$wanted" ]; then
        python3 -c 'import ensurepip' 2>/dev/null || { apt-get update -qq && apt-get install -y -qq python3-venv; }
        "$source/packaging/build"
        mkdir -p .adjudge
        cp "$source"/dist/*.tar.gz .adjudge/adjudge.tar.gz
        echo "$wanted" >.adjudge/built-from
      fi
  artifacts:
    paths: [.adjudge/adjudge.tar.gz]
    expire_in: 1 day

.adjudge:
  before_script:
    - |
      adjudge_home=$(mktemp -d)
      adjudge_package=${ADJUDGE_PACKAGE:-.adjudge/adjudge.tar.gz}
      case $adjudge_package in http://* | https://*)
        : "${ADJUDGE_SHA256:?ADJUDGE_PACKAGE is a URL, so its checksum is needed}"
        curl --fail --silent --show-error --location --retry 3 --output "$adjudge_home/package" "$adjudge_package"
        adjudge_package=$adjudge_home/package
      esac
      if [ -n "${ADJUDGE_SHA256:-}" ]; then
        echo "$ADJUDGE_SHA256  $adjudge_package" | sha256sum -c - || exit 1
      fi
      tar -xzf "$adjudge_package" -C "$adjudge_home" --strip-components 1
      # The artifact would otherwise lie among the files to be graded.
      [ -n "${ADJUDGE_PACKAGE:-}" ] || rm -r .adjudge
      export PATH="$adjudge_home/bin:$PATH"
      adjudge --version
