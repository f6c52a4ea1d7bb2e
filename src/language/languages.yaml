# The built-in languages. docs/languages.md explains each key and placeholder.

c:
  name: C
  dialect: c
  extensions: [c]
  headers: [h]
  tool: [gcc, clang, cc]
  install: GCC or Clang (Debian and Ubuntu package `gcc`)
  build: "{tool} -std={standard} -O2 -w -pthread -DONLINE_JUDGE -I. -o {out}/program -x c {sources} -lm"
  standards: [gnu17, gnu2x]
  quiet: -w
  warnings: -Wall -Wno-unused -Wno-sign-compare -Wno-unknown-pragmas -Wno-misleading-indentation -Wno-comment -Wno-main
  run: "{out}/program"
  self_test: |
    #include <stdio.h>
    int main(void) { puts("ok"); return 0; }

cpp:
  name: C++
  dialect: cpp
  aliases: [c++, cppgmp]
  extensions: [cpp, cc, cxx, c++, C]
  headers: [h, hpp, hh, hxx, tpp, inl]
  tool: [g++, clang++, c++]
  install: GCC or Clang (Debian and Ubuntu package `g++`)
  build: "{tool} -std={standard} -O2 -w -pthread -DONLINE_JUDGE -I. -o {out}/program -x c++ {sources}"
  # Each standard refuses some code of the others, and the oldest builds a third quicker.
  standards: [gnu++17, gnu++2a, gnu++2b, gnu++2c]
  quiet: -w
  warnings: >-
    -Wall -Wno-unused -Wno-sign-compare -Wno-unknown-pragmas -Wno-misleading-indentation -Wno-comment -Wno-main
    -Wno-reorder
  precompile: bits/stdc++.h
  run: "{out}/program"
  out_of_memory: ["std::bad_alloc"]
  self_test: |
    #include <cstdio>
    int main() { std::puts("ok"); }

java:
  name: Java
  dialect: java
  extensions: [java]
  tool: [javac]
  # -J-version stops before the compiler is loaded, which is several times quicker.
  locate: -J-XshowSettings:properties -J-version
  locate_label: "java.home = "
  version: -J-version
  readable: ["{home}/conf", "{home}/lib/jvm.cfg"]
  install: a JDK (Debian and Ubuntu package `default-jdk-headless`)
  env: {LC_ALL: C.UTF-8}
  build: >-
    {tool} -J-Xmx1g -J-Xss16m -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-XX:ActiveProcessorCount=2
    -encoding UTF-8 -proc:none -nowarn -Xmaxerrs 20 -XDstringConcat=inline -cp {classpath} -d {out} {sources}
  quiet: -nowarn
  # The launcher sizes the main thread from -Xss; ThreadStackSize keeps the JVM's own threads small.
  run: >-
    {home}/bin/java -Xms{memory_mib}m -Xmx{memory_mib}m -Xss{stack_kib}k -XX:ThreadStackSize=8192 -XX:+UseSerialGC
    -XX:NewRatio=8 -XX:+ExitOnOutOfMemoryError -XX:+DisplayVMOutputToStderr -XX:-UsePerfData -XX:ActiveProcessorCount=2
    -XX:MaxJavaStackTraceDepth=64 -Xlog:disable -Dfile.encoding=UTF-8 -Duser.language=en -Duser.country=US
    -DONLINE_JUDGE=true -cp {classpath} {class}
  memory_allowance: 64MiB
  out_of_memory: [java.lang.OutOfMemoryError, java.lang.StackOverflowError, insufficient memory for the Java Runtime]
  self_test: |
    class Hello { public static void main(String[] args) { System.out.println("ok"); } }

javascript:
  name: JavaScript
  dialect: javascript
  aliases: [js]
  extensions: [js, mjs, cjs]
  tool: [node, nodejs]
  locate: -p process.execPath
  install: Node.js (Debian and Ubuntu package `nodejs`)
  build: "{tool} --check {sources}"
  run: "{tool} --max-old-space-size={memory_mib} --stack-size={stack_kib} {entry}"
  # V8 lets garbage fill the heap before it collects, and the runtime comes on top.
  memory_allowance: 96MiB
  out_of_memory: [JavaScript heap out of memory, Array buffer allocation failed, Fatal process out of memory,
                  Fatal process OOM, Fatal JavaScript out of memory, Fatal JavaScript invalid size error, "std::bad_alloc"]
  self_test: |
    console.log("ok");

python:
  name: Python
  dialect: python
  aliases: [py, pypy3]
  extensions: [py, py3]
  tool: [python3, python]
  locate: -c "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep=chr(10))"
  install: Python 3 (Debian and Ubuntu package `python3`)
  env: {PYTHONHASHSEED: "0", PYTHONUTF8: "1"}
  build: "{tool} -I -S {out}/check.py {sources}"
  run: "{tool} -B -s {entry}"
  warm: true
  out_of_memory: [MemoryError, "[Errno 12]"]
  self_test: |
    print("ok")

rust:
  name: Rust
  dialect: rust
  extensions: [rs]
  tool: [rustc]
  locate: --print sysroot
  install: Rust (with rustup, or Debian and Ubuntu package `rustc`)
  build: "{tool} --edition {standard} --crate-name program --crate-type bin -O -A warnings -C strip=debuginfo -o {out}/program {sources}"
  standards: ["2021", "2024"]
  quiet: -A warnings
  run: "{out}/program"
  out_of_memory: [memory allocation of]
  self_test: |
    fn main() { println!("ok"); }

# These have no commands. Knowing their files tells a missing compiler from a stray file.
csharp: {name: "C#", extensions: [cs]}
dart: {name: Dart, extensions: [dart]}
fsharp: {name: "F#", extensions: [fs]}
go: {name: Go, extensions: [go]}
haskell: {name: Haskell, extensions: [hs]}
julia: {name: Julia, extensions: [jl]}
kotlin: {name: Kotlin, extensions: [kt]}
lua: {name: Lua, extensions: [lua]}
ocaml: {name: OCaml, extensions: [ml]}
pascal: {name: Pascal, extensions: [pas]}
php: {name: PHP, extensions: [php]}
ruby: {name: Ruby, extensions: [rb]}
scala: {name: Scala, extensions: [scala]}
swift: {name: Swift, extensions: [swift]}
typescript: {name: TypeScript, extensions: [ts]}
zig: {name: Zig, extensions: [zig]}
