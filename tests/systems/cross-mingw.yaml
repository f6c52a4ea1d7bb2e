# Builds Windows programs on Linux, and runs them in Wine. `WINE_PREFIX` is replaced before this file is used.
c:
  tool: [x86_64-w64-mingw32-gcc-posix]
  build: "{tool} -std={standard} -O2 -w -pthread -static -o {out}/program.exe -x c {sources} -lm"
  linkers: []
  run: &wine wine {out}/program.exe
  env: &prefix {WINEPREFIX: "WINE_PREFIX", WINEDEBUG: -all, TMPDIR: /tmp}

cpp:
  tool: [x86_64-w64-mingw32-g++-posix]
  build: "{tool} -std={standard} -O2 -w -pthread -static -o {out}/program.exe -x c++ {sources}"
  linkers: []
  precompile: ""
  run: *wine
  env: *prefix

rust:
  build: "{tool} --edition {standard} --target x86_64-pc-windows-gnu --crate-name program -o {out}/program.exe {sources}"
  run: *wine
  env: *prefix
