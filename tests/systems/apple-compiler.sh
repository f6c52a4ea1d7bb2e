#!/usr/bin/env bash
# Stands in for `gcc` and `g++` of a Mac. It builds for macOS with zig, which is Clang with Apple's headers and libc++.
# Nothing here can run that, so the machine's own GCC then builds the program that is graded.
set -e
name=${0##*/} tools=${0%/*}/..
for_linux=()
for word; do
  [[ $word == -Wl,-stack_size,* ]] || for_linux+=("$word")
done
if [[ $1 != --version ]]; then
  # To link C++, zig would first spend minutes on building libc++.
  [[ $name == gcc ]] && compiler=(cc) || compiler=(c++ -c)
  ZIG_GLOBAL_CACHE_DIR=$tools/zig/cache "$tools/zig/bin/python" -m ziglang "${compiler[@]}" -target aarch64-macos "$@"
fi
exec "/usr/bin/$name" "${for_linux[@]}"
