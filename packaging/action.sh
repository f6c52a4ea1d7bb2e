#!/usr/bin/env bash
# The steps of action.yml. They are here so that shellcheck and .ci/packages can reach them.
set -euo pipefail
source=$(cd "$(dirname "$0")/.." && pwd)
home=$RUNNER_TEMP/adjudge
mkdir -p "$home"

fail() {
  echo "error: $1" >&2
  exit 1
}

# macOS has only shasum, and Git for Windows only sha256sum.
sha256() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1
}

unpack() {
  local file=$PACKAGE found
  if [[ $PACKAGE == http://* || $PACKAGE == https://* ]]; then
    [[ -n $SHA256 ]] || fail "the input \`package\` is a URL, so \`sha256\` is needed too"
    file=$home/package.tar.gz
    curl --fail --silent --show-error --location --retry 3 --output "$file" "$PACKAGE"
  fi
  [[ -f $file && $file == *.tar.gz ]] || fail "the input \`package\` must name a .tar.gz file, and $PACKAGE is not one"
  found=$(sha256 <"$file")
  [[ -z $SHA256 || $found == "$SHA256" ]] || fail "the package's checksum is $found, and the input \`sha256\` is $SHA256"
  # Neither path is an argument, since tar takes the drive of a Windows path for a host.
  (cd "$home" && tar -xzf - --strip-components 1) <"$file"
}

# An action is fetched without its history, so the key is made from the files. A build may need its system's libc.
key() {
  local digest
  digest=$(
    cd "$source"
    {
      # `init` has examples, problems and submissions built in.
      find .cargo Cargo.toml Cargo.lock askama.toml build.rs src examples problems submissions -type f |
        LC_ALL=C sort | tee "$home/sources"
      git hash-object --no-filters --stdin-paths <"$home/sources"
      getconf GNU_LIBC_VERSION 2>/dev/null || true
    } | sha256
  )
  echo "key=adjudge-$RUNNER_OS-$RUNNER_ARCH-$digest" >>"$GITHUB_OUTPUT"
}

compile() {
  command -v cargo >/dev/null || fail "this runner has no Rust; install it first, or give the input \`package\`"
  # From the source's own folder, so that the graded repository's Rust settings do not apply.
  cd "$source"
  cargo install --locked --no-track --force --path . --root "$home" --target-dir "$home/target"
  rm -rf "$home/target"
}

activate() {
  "$home/bin/adjudge" --version || fail "the package is not one of adjudge for $RUNNER_OS on $RUNNER_ARCH"
  echo "$home/bin" >>"$GITHUB_PATH"
}

case ${1-} in
  unpack) unpack ;;
  key) key ;;
  compile) compile ;;
  activate) activate ;;
  *) fail "usage: $0 unpack|key|compile|activate" ;;
esac
