# What Windows changes in languages.yaml.

c:
  install: &mingw GCC from MinGW-w64 (as in MSYS2 or WinLibs), and put its `bin` folder on PATH
  linkers: []

cpp:
  install: *mingw
  linkers: []
  # MinGW loads a precompiled header only at one fixed address, which is often taken.
  precompile: ""

java:
  install: a JDK, and put its `bin` folder on PATH

javascript:
  install: Node.js
  # node.exe has a stack of 8 MiB, and must not be told of more.
  run: "{tool} --require={out}/stdin.cjs --max-old-space-size={memory_mib} --stack-size=7800 {entry}"
  files:
    stdin.cjs: |
      // Most programs for judges read their input from /dev/stdin, which Windows does not have.
      const fs = require("fs");
      const { createReadStream, readFileSync } = fs;
      fs.readFileSync = (file, options) => readFileSync(file === "/dev/stdin" ? 0 : file, options);
      fs.createReadStream = (file, options) => {
        const settings = typeof options === "string" ? { encoding: options } : options;
        return createReadStream(file, file === "/dev/stdin" ? { ...settings, fd: 0 } : options);
      };

python:
  # `python3` is mostly a stub that opens the Microsoft Store. A stub fails when it is asked, and the next is tried.
  tool: [python, py, python3]
  install: Python 3 (from python.org)

rust:
  install: Rust (with rustup)
