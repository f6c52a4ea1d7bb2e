# The built-in languages. docs/languages.md explains each key and placeholder.

c:
  name: C
  dialect: c
  always_inherited: true
  extensions: [c]
  headers: [h]
  tool: [gcc, clang, cc]
  install: GCC or Clang (Debian and Ubuntu package `gcc`)
  build: "{tool} -std={standard} -O2 -w -pthread -DONLINE_JUDGE -I. -o {out}/program -x c {sources} -lm"
  standards: [gnu17, gnu2x]
  quiet: -w
  warnings: -Wall -Wno-unused -Wno-sign-compare -Wno-unknown-pragmas -Wno-misleading-indentation -Wno-comment -Wno-main
  linkers: [gold]
  run: "{out}/program"
  self_test: |
    #include <stdio.h>
    int main(void) { puts("ok"); return 0; }

cpp:
  name: C++
  dialect: cpp
  always_inherited: true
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
  linkers: [gold]
  run: "{out}/program"
  out_of_memory: ["std::bad_alloc"]
  self_test: |
    #include <cstdio>
    int main() { std::puts("ok"); }

java:
  name: Java
  dialect: java
  always_inherited: true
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
    -J-Dfile.encoding=UTF-8 -J-Dstdout.encoding=UTF-8 -J-Dstderr.encoding=UTF-8 -J-Duser.language=en
    -encoding UTF-8 -proc:none -nowarn -Xmaxerrs 20 -XDstringConcat=inline -cp {classpath} -d {out} {sources}
  quiet: -nowarn
  shared_compiler: true
  # The launcher sizes the main thread from -Xss; ThreadStackSize keeps the JVM's own threads small.
  # A short run is a fifth quicker if the JDK's class archive is not relocated and methods that run only during start-up
  # are not compiled.
  run: >-
    {home}/bin/java -Xms{memory_mib}m -Xmx{memory_mib}m -Xss{stack_kib}k -XX:ThreadStackSize=8192 -XX:+UseSerialGC
    -XX:NewRatio=8 -XX:+ExitOnOutOfMemoryError -XX:+DisplayVMOutputToStderr -XX:-UsePerfData -XX:ActiveProcessorCount=2
    -XX:MaxJavaStackTraceDepth=64 -Xlog:disable -Dfile.encoding=UTF-8 -Duser.language=en -Duser.country=US
    -XX:+IgnoreUnrecognizedVMOptions -XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0
    -XX:Tier3InvocationThreshold=2000 -XX:Tier3MinInvocationThreshold=1000 -XX:Tier3CompileThreshold=10000
    -Dstdout.encoding=UTF-8 -Dstderr.encoding=UTF-8 -DONLINE_JUDGE=true -cp {classpath} {class}
  memory_allowance: 64MiB
  out_of_memory: &jvm_out_of_memory
    [java.lang.OutOfMemoryError, java.lang.StackOverflowError, insufficient memory for the Java Runtime]
  self_test: |
    class Hello { public static void main(String[] args) { System.out.println("ok"); } }

javascript:
  name: JavaScript
  dialect: javascript
  always_inherited: true
  aliases: [js]
  extensions: [js, mjs, cjs]
  tool: [node, nodejs]
  locate: -p process.execPath
  install: Node.js (Debian and Ubuntu package `nodejs`)
  build: "{tool} --check {sources}"
  run: "{tool} --max-old-space-size={memory_mib} --stack-size={stack_kib} {entry}"
  # V8 lets garbage fill the heap before it collects, and the runtime comes on top.
  memory_allowance: 96MiB
  out_of_memory: &node_out_of_memory
    [JavaScript heap out of memory, Array buffer allocation failed, Fatal process out of memory,
     Fatal process OOM, Fatal JavaScript out of memory, Fatal JavaScript invalid size error, "std::bad_alloc"]
  self_test: |
    console.log("ok");

python:
  name: Python
  dialect: python
  always_inherited: true
  aliases: [py, pypy3]
  extensions: [py, py3, ipynb]
  tool: [python3, python]
  locate: -c "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep=chr(10))"
  install: Python 3 (Debian and Ubuntu package `python3`)
  env: {PYTHONHASHSEED: "0", PYTHONUTF8: "1"}
  build: "{tool} -I -S -X utf8 {out}/check.py {sources}"
  run: "{tool} -B -s {entry}"
  warm: true
  out_of_memory: [MemoryError, "[Errno 12]"]
  self_test: |
    print("ok")

rust:
  name: Rust
  dialect: rust
  always_inherited: true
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

go:
  name: Go
  dialect: go
  aliases: [golang]
  extensions: [go]
  tool: [go]
  locate: env GOROOT
  version: version
  readable: ["{home}/src", "{home}/pkg", "{home}/VERSION", "{home}/go.env"]
  install: a current Go (from go.dev, or Debian and Ubuntu package `golang-go`)
  env:
    {GOROOT: "{home}", GOENV: "off", GOTOOLCHAIN: local, GOPROXY: "off", GOWORK: "off", CGO_ENABLED: "0",
     GOMEMLIMIT: "{memory_mib}MiB"}
  plain_names: true
  prepare: /bin/sh {out}/prepare.sh {tool} {out}
  build: /bin/sh {out}/build.sh {tool} {out} {prepared} {entry} {sources}
  files:
    prepare.sh: |
      # A rarer collection, on no more threads than a small machine has, saves the compiler much of its time.
      # Go 1.20 and later come without a compiled library. A package that is not named here is compiled when needed.
      set -e
      go=$1 out=$2
      for compiled in "$GOROOT"/pkg/*/fmt.a; do [ ! -e "$compiled" ] || exit 0; done
      export GODEBUG=installgoroot=all GOGC=400 GOMAXPROCS=2
      packages=$("$go" list -e -deps -f '{{if not .Error}}{{.ImportPath}}{{end}}' bufio bytes cmp container/... context \
        encoding/binary encoding/csv encoding/hex encoding/json errors flag fmt hash/fnv io/ioutil iter log maps math/big \
        math/cmplx math/rand/... os path/filepath regexp runtime/debug slices sort text/scanner text/tabwriter unicode/...)
      echo "$packages" | xargs "$go" install -pkgdir "$out/library" -gcflags=all=-dwarf=false
    build.sh: |
      # shellcheck disable=SC2089,SC2090 # Go itself reads the quotes in GOFLAGS.
      go=$1 out=$2 prepared=$3 entry=$4
      shift 4
      # Go refuses a program whose name ends as a test's does. The problem's flags must come first.
      for word; do
        shift
        case $word in
          *_test.go) cp "$word" "${word%.go}_.go" && set -- "$@" "${word%.go}_.go" ;;
          *.go) set -- "$@" "$word" ;;
          *) GOFLAGS="$GOFLAGS '$word'" ;;
        esac
      done
      src=$PWD root=$(dirname "$entry")
      while [ "$root" != . ] && [ ! -f "$root/go.mod" ]; do root=$(dirname "$root"); done
      own=$(sed -n '1s/^go\(1\.[0-9]*\).*/\1/p' "$GOROOT/VERSION")
      if [ -f "$root/go.mod" ]; then
        # A module names its author's release of Go, and an earlier release would refuse it unread.
        awk -v own="$own" '
          $1 == "go" { split($2, wanted, "."); split(own, has, "."); $0 = "go " (wanted[2] + 0 < has[2] + 0 ? "1." (wanted[2] + 0) : own) }
          $1 != "toolchain" { sub(/\r$/, ""); print }' "$root/go.mod" >"$TMPDIR/go.mod"
        cp "$TMPDIR/go.mod" "$root/go.mod"
      elif grep -qE '^(import)?[[:space:]]*[[:alnum:]_.]*[[:space:]]*"\.\.?/[^"]*"[[:space:]]*$' "$@"; then
        export GO111MODULE=off
      else
        # The module's name is what comes before one of the program's folders in an import.
        module=$(grep -hE '^(import)?[[:space:]]*[[:alnum:]_.]*[[:space:]]*"[^"]*/[^"]*"' "$@" | cut -d '"' -f 2 |
          while read -r path; do
            rest=$path
            while [ ! -d "$GOROOT/src/$path" ] && [ "$rest" != "${rest#*/}" ]; do
              rest=${rest#*/}
              [ ! -d "$rest" ] || echo "${path%/"$rest"}"
            done
          done | head -n 1)
        printf 'module %s\ngo %s\n' "${module:-program}" "$own" >go.mod
      fi
      for file; do shift; set -- "$@" "$src/$file"; done
      cd "$root" || exit
      [ ! -d "$prepared/library" ] || set -- -pkgdir "$prepared/library" "$@"
      for compiled in "$GOROOT"/pkg/*/fmt.a; do [ -e "$compiled" ] || GOFLAGS="-gcflags=all=-dwarf=false $GOFLAGS"; done
      export GODEBUG=installgoroot=all,goindex=0 GOGC=400 GOMAXPROCS=2 GOFLAGS
      "$go" build -buildvcs=false "-gcflags=./...=-dwarf=false '-trimpath=$src'" '-ldflags=-s -w' -o "$out/program" "$@" || exit
      # For any other package Go writes an archive, and reports nothing.
      [ -x "$out/program" ] || { echo "$entry: a program must be in \`package main\`" >&2; exit 1; }
  unsupported:
    it needs a later Go; install one from go.dev:
      - 'package (cmp|iter|maps|slices|log/slog|math/rand/v2) is not in (GOROOT|std)'
      - '(?m)undefined: (min|max|clear)$|cannot range over .* \((variable of type|untyped|value of type) int( constant)?\)$'
  run: "{out}/program"
  memory_allowance: 32MiB
  out_of_memory: ["runtime: out of memory", "runtime: cannot allocate memory", "fatal error: stack overflow"]
  # Addresses, and the frames after the first few, which would push the cause out of a report.
  noise:
    - '(?m)^# command-line-arguments\n'
    - '(?m)^reflect\.Value\.[cC]all\w*\(.*\n.*\n'
    - '(?m)^([\w./*()\[\]]+)\((?:\{*0x.*|\.\.\.)\)$'
    - ' \+0x\w+.*'
    - '(\]:\n(?:\S.*\n\t.*\n){4})(?:\S.*\n\t.*\n|\.\.\..*\n)+'
  self_test: |
    package main
    import "fmt"
    func main() { fmt.Println("ok") }

csharp:
  name: "C#"
  dialect: csharp
  aliases: ["c#", cs]
  extensions: [cs]
  tool: [dotnet]
  readable: ["{tool_folder}/host", "{tool_folder}/packs", "{tool_folder}/sdk", "{tool_folder}/shared"]
  install: the .NET SDK (Ubuntu package `dotnet-sdk-8.0`, or from dot.net); Mono (Debian package `mono-mcs`) runs older C#
  env:
    DOTNET_CLI_TELEMETRY_OPTOUT: "1"
    DOTNET_EnableDiagnostics: "0"
    DOTNET_EnableWriteXorExecute: "0"
    DOTNET_GCHeapHardLimit: "{memory_hex}"
    DOTNET_gcConcurrent: "0"
    DOTNET_gcServer: "0"
    DOTNET_PROCESSOR_COUNT: "2"
    DOTNET_TieredPGO: "0"
  build: /bin/sh {out}/build.sh {tool} {tool_folder} {out} {sources}
  files:
    build.sh: |
      # `dotnet build` would want to restore packages, and takes several times as long as the compiler in it.
      dotnet=$1 root=$2 out=$3
      shift 3
      latest() { printf '%s\n' "$@" | sort -V | tail -n 1; }
      compiler=$(latest "$root"/sdk/*/Roslyn/bincore/csc.dll)
      library=$(latest "$root"/packs/Microsoft.NETCore.App.Ref/*/ref/net*)
      printf '{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "%s.0"}}}' "${library##*/net}" \
        >"$out/program.runtimeconfig.json"
      printf -- '-r:"%s"\n' "$library"/*.dll >"$TMPDIR/library.rsp"
      export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
      exec "$dotnet" "$compiler" -nologo -noconfig -nostdlib -optimize -unsafe -warn:0 -nullable:annotations -codepage:65001 \
        -debug:embedded "-pathmap:$PWD=." -define:ONLINE_JUDGE "@$TMPDIR/library.rsp" "-out:$out/program.dll" "$@" >&2
  run: "{tool} {out}/program.dll"
  own_maps: true
  memory_allowance: 64MiB
  out_of_memory: [OutOfMemoryException, Out of memory., Stack overflow, StackOverflowException]
  noise: ['(\.cs:)line ', ' \[0x\w+\]', ' <0x\w+ \+ 0x\w+>', ' in <\w+>:0', '(?s)\[ERROR\] FATAL UNHANDLED EXCEPTION.*', &later_frames '((?: +at .*\n){6})(?: +at .*\n)+']
  otherwise:
    - tool: [mcs]
      readable: [/etc/mono, "{home}/etc/mono"]
      env: {MONO_GC_PARAMS: "soft-heap-limit={memory_mib}m", MONO_DEBUG: no-gdb-backtrace}
      files: {}
      build: >-
        {tool} -optimize+ -unsafe -warn:0 -codepage:utf8 -langversion:latest -debug -pathmap:{src}=. -define:ONLINE_JUDGE
        -r:System.Numerics -out:{out}/program.exe {sources}
      run: "{home}/bin/mono --debug {out}/program.exe"
      caveat: C# is built with Mono, which knows it only up to version 7; for later C#, install the .NET SDK
      unsupported:
        it seems to need a later C# than Mono knows; install the .NET SDK:
          - '(?m)^\s*(namespace [\w.]+;|global using |using var |(public |internal )?record \w)'
          - '(?m)^(Console\.|var \w+ = )'
          - '[=(,] ?new\(|\w switch\s*\{|\bis not\b \w+\)|\?\?=|\[\^\w|\binit;|\bstring(\[\])?\? \w|\)!\s*[.;)]|\] \w+ = \[|> \w+ = \['
          - "error CS0(103|246): The (type or namespace )?name `PriorityQueue'"
          # As it reads a local function.
          - "error CS1525: Unexpected symbol `(\\(', expecting `,', `;', or `='|\\)', expecting `\\.')"
          - "error CS(1644|8107)"
  self_test: |
    class Hello { static void Main() { System.Console.WriteLine("ok"); } }

typescript:
  name: TypeScript
  dialect: typescript
  aliases: [ts]
  extensions: [ts]
  headers: [d.ts]
  tool: [tsc]
  runtime: javascript
  install: TypeScript (`npm install -g typescript`, or Debian and Ubuntu package `node-typescript`)
  readable: ["{tool_folder}/../package.json", "{tool_folder}/../node_modules", "{tool_folder}/../../@typescript"]
  plain_names: true
  build: /bin/sh {out}/build.sh {tool} {out} {sources}
  files:
    build.sh: |
      tsc=$1 out=$2
      shift 2
      # The student's settings are for their own machine, and would have Node take the output for another kind of module.
      find . -name node_modules -prune -o -type f \( -name package.json -o -name tsconfig.json \) -exec rm {} +
      compile() {
        echo "{\"type\": \"$1\"}" >package.json
        shift
        "$tsc" --target es2022 --lib esnext --strict false --skipLibCheck --esModuleInterop --moduleDetection force \
          --typeRoots "$out/none" --inlineSourceMap --pretty false "$out/node.d.ts" "$@" >"$TMPDIR/said"
      }
      compile commonjs --module commonjs "$@" && exit
      # `await` at the top level and `import.meta` need an ES module.
      grep -qE 'TS(1343|1378|1432)' "$TMPDIR/said" && compile module --module node16 "$@" && exit
      cat "$TMPDIR/said" >&2
      exit 1
    # Enough of Node's types for a program to build without @types/node. What is read is typed, since types are inferred from it.
    node.d.ts: |
      type BufferEncoding = string;
      interface Buffer extends Uint8Array { toString(encoding?: string, start?: number, end?: number): string; [other: string]: any }
      interface ImportMeta { [other: string]: any }
      declare namespace NodeJS {
        interface ReadableStream { [other: string]: any }
        interface WritableStream { [other: string]: any }
        type ReadStream = any; type WriteStream = any; type Timeout = any; type ErrnoException = any; type Process = any;
      }
      declare var process: { argv: string[]; env: Record<string, string | undefined>; exit(code?: number): never; [other: string]: any };
      declare var console: any, require: any, module: any, exports: any, global: any, __dirname: string, __filename: string;
      declare var Buffer: any, performance: any, TextDecoder: any, TextEncoder: any, URL: any, queueMicrotask: any;
      declare var setTimeout: any, setInterval: any, setImmediate: any, clearTimeout: any, clearInterval: any, clearImmediate: any;
      declare function structuredClone<T>(value: T): T;
      declare module "fs" {
        function readFileSync(file: any, options: string | { encoding: string; flag?: string }): string;
        function readFileSync(file: any, options?: any): Buffer;
        const appendFile: any, appendFileSync: any, accessSync: any, closeSync: any, constants: any, copyFileSync: any,
          createReadStream: any, createWriteStream: any, existsSync: any, fstatSync: any, lstatSync: any, mkdirSync: any,
          openSync: any, promises: any, read: any, readFile: any, readSync: any, readdir: any, readdirSync: any, renameSync: any,
          rmSync: any, stat: any, statSync: any, unlinkSync: any, write: any, writeFile: any, writeFileSync: any, writeSync: any;
        type ReadStream = any; type WriteStream = any; type PathLike = any; type Stats = any;
      }
      declare module "readline" {
        interface Interface extends AsyncIterable<string> {
          on(event: "line", listener: (line: string) => void): this;
          on(event: string, listener: (...values: any[]) => void): this;
          [Symbol.asyncIterator](): AsyncIterableIterator<string>;
          [other: string]: any;
        }
        type ReadLine = Interface;
        function createInterface(...options: any[]): Interface;
        const promises: any, clearLine: any, cursorTo: any, moveCursor: any;
      }
      declare module "events" {
        class EventEmitter { static once: any; static on: any; [other: string]: any }
        const once: any, on: any;
        export { EventEmitter, EventEmitter as default, once, on };
      }
      declare module "node:fs" { import all = require("fs"); export = all; }
      declare module "node:readline" { import all = require("readline"); export = all; }
      declare module "node:events" { import all = require("events"); export = all; }
      declare module "readline/promises" { import all = require("readline"); export = all; }
      declare module "node:readline/promises" { import all = require("readline"); export = all; }
      declare module "node:*"; declare module "assert"; declare module "assert/strict"; declare module "buffer";
      declare module "child_process"; declare module "console"; declare module "crypto"; declare module "fs/promises";
      declare module "os"; declare module "path"; declare module "perf_hooks"; declare module "process"; declare module "stream";
      declare module "string_decoder"; declare module "timers"; declare module "url"; declare module "util";
      declare module "worker_threads";
  unsupported:
    it uses a part of Node that `files` in the table of languages has no type for:
      - 'error TS(2305|2339|2694): .*("(node:)?(fs|readline|events)"|.NodeJS. has no)'
      - 'error TS2709: '
  run: "{runtime} --enable-source-maps --max-old-space-size={memory_mib} --stack-size={stack_kib} {stem}.js"
  memory_allowance: 96MiB
  out_of_memory: *node_out_of_memory
  noise: [*later_frames]
  self_test: |
    const word: string = "ok";
    console.log(word);

pypy:
  name: PyPy
  dialect: python
  extensions: [py, py3, ipynb]
  tool: [pypy3, pypy]
  locate: -c "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep=chr(10))"
  install: PyPy 3 (Debian and Ubuntu package `pypy3`)
  # The nursery would otherwise be sized by the processor's cache, which can be most of the memory limit.
  env: {PYTHONHASHSEED: "0", PYTHONUTF8: "1", PYPY_GC_NURSERY: 4MB, PYPY_GC_MAX_DELTA: 32MB}
  build: "{tool} -I -S -X utf8 {out}/check.py {sources}"
  run: "{tool} -B -s {entry}"
  memory_allowance: 96MiB
  out_of_memory: [MemoryError, "[Errno 12]"]
  self_test: |
    print("ok")

ruby:
  name: Ruby
  aliases: [rb]
  extensions: [rb]
  comments: ["#", "=begin =end"]
  auxiliary: true
  tool: [ruby]
  locate: --disable-gems -rrbconfig -e "puts RbConfig.ruby"
  install: Ruby (Debian and Ubuntu package `ruby`)
  build: "{tool} --disable-gems -W0 -c {entry}"
  # Every thread reserves a stack of this size, so a larger one would allow only a few threads.
  env: {RUBY_THREAD_VM_STACK_SIZE: "50000000"}
  run: "{tool} {entry}"
  memory_allowance: 32MiB
  out_of_memory: [NoMemoryError, failed to allocate memory]
  noise: ['(#<[\w:]+):0x\w+']
  self_test: |
    puts "ok"

perl:
  name: Perl
  extensions: [pl, pm]
  comments: ["#", "=pod =cut", "=head =cut"]
  auxiliary: true
  tool: [perl]
  locate: -e "print $^X"
  version: -e "print $^V"
  install: Perl (Debian and Ubuntu package `perl`)
  env: {PERL_HASH_SEED: "0", PERL_PERTURB_KEYS: "0", PERL5LIB: "{src}:{src}/lib"}
  build: "{tool} -c {entry}"
  unsupported:
    it seems to be Prolog, which has no recipe; install its tools and add it to languages.yaml:
      - '(?m)^([a-z]\w*(\(.*\))?)?[ \t]*:-'
  run: "{tool} {entry}"
  memory_allowance: 8MiB
  out_of_memory: [Out of memory]
  noise: ['([A-Z]+\()0x\w+']
  self_test: |
    print "ok\n";

php:
  name: PHP
  extensions: [php]
  comments: ["//", "#", "/* */"]
  auxiliary: true
  tool: [php]
  locate: -r "echo PHP_BINARY;"
  readable: [/etc/php, /etc/php.ini, /etc/php.d, /usr/local/etc/php]
  install: PHP (Debian and Ubuntu package `php-cli`)
  build: "{tool} -d display_errors=stderr -d log_errors=0 -d short_open_tag=1 -l {entry}"
  run: "{tool} -d display_errors=stderr -d log_errors=0 -d short_open_tag=1 -d memory_limit=-1 -f {entry} --"
  memory_allowance: 32MiB
  out_of_memory: [Out of memory, Allowed memory size]
  self_test: |
    <?php echo "ok\n";

bash:
  name: Bash
  extensions: [sh, bash]
  comments: ["#"]
  auxiliary: true
  tool: [bash]
  install: Bash (Debian and Ubuntu package `bash`)
  build: "{tool} -O extglob -n {entry}"
  run: "{tool} {entry}"
  obeys_shebang: true
  children: true
  memory_allowance: 8MiB
  out_of_memory: [cannot allocate]
  self_test: |
    echo ok | cat

r:
  name: R
  extensions: [R, r]
  comments: ["#"]
  auxiliary: true
  tool: [Rscript]
  readable: [/etc/R, "{home}/lib/R/etc"]
  install: R (Debian and Ubuntu package `r-base-core`)
  env: {TZ: UTC, OPENBLAS_NUM_THREADS: "1", R_PROFILE_USER: "{out}/profile.R"}
  build: "{tool} --vanilla --default-packages=NULL {out}/check.R {entry}"
  files:
    profile.R: |
      options(expressions = 500000)
    check.R: |
      tryCatch(invisible(parse(commandArgs(TRUE)[1], keep.source = FALSE)), error = function(fault) {
        message(conditionMessage(fault))
        quit(status = 1)
      })
  run: "{tool} --no-environ --no-site-file --max-ppsize=500000 {entry}"
  # Rscript starts R through a shell script.
  children: true
  memory_allowance: 96MiB
  out_of_memory: [cannot allocate, memory exhausted, node stack overflow, C stack usage, protection stack overflow]
  self_test: |
    cat("ok\n")

haskell:
  name: Haskell
  aliases: [hs]
  extensions: [hs, lhs]
  comments: ["--", "{- -}"]
  tool: [ghc]
  readable: ["{home}/lib/ghc/package.conf.d"]
  install: GHC (with GHCup, or Debian and Ubuntu package `ghc`)
  plain_names: true
  build: /bin/sh {out}/build.sh {tool} {out} {entry}
  files:
    build.sh: |
      ghc=$1 out=$2 entry=$3
      shift 3
      # GHC links only a module called Main, unless it is told of another.
      module=$(sed -n 's/^>\{0,1\} \{0,1\}module  *\([[:upper:]][[:alnum:]_.]*\).*/\1/p' "$entry" | head -n 1)
      exec "$ghc" -v0 -w -O -package-env - "-i$(dirname "$entry"):src:lib" -main-is "${module:-Main}.main" \
        -outputdir "$TMPDIR" -optl-s -o "$out/program" "$entry" "$@"
  run: "{out}/program"
  memory_allowance: 8MiB
  out_of_memory: [out of memory, Heap exhausted, stack overflow]
  self_test: |
    main = putStrLn "ok"

ocaml:
  name: OCaml
  extensions: [ml]
  comments: ["(* *)"]
  headers: [mli]
  tool: [ocamlopt]
  version: -version
  install: OCaml (with opam, or Debian and Ubuntu package `ocaml-nox`)
  env: {OCAMLRUNPARAM: "b,l={memory_mib}M"}
  plain_names: true
  build: /bin/sh {out}/build.sh {tool} {out} {entry}
  files:
    build.sh: |
      ocamlopt=$1 out=$2 entry=$3
      shift 3
      # Prints a file after those that it uses. Linking any other would run its code too.
      visit() {
        [ ! -e "$TMPDIR/seen-${1##*/}" ] || return 0
        : >"$TMPDIR/seen-${1##*/}"
        for module in $("$ocamlopt" -depend -modules "$1" 2>/dev/null | sed 's/.*://'); do
          used=$(find "$(dirname "$1")" . -name _build -prune -o -iname "$module.ml" -print | head -n 1)
          [ -z "$used" ] || visit "$used"
        done
        echo "$1"
      }
      visit "$entry" >"$TMPDIR/order"
      while IFS= read -r file; do
        set -- "$@" -I "$(dirname "$file")"
        [ ! -f "${file}i" ] || set -- "$@" "${file}i"
        set -- "$@" "$file"
      done <"$TMPDIR/order"
      exec "$ocamlopt" -O3 -g -w -a -I +str -I +unix str.cmxa unix.cmxa -o "$out/program" "$@"
  run: "{out}/program"
  memory_allowance: 8MiB
  out_of_memory: [Out_of_memory, Out of memory, out of memory, Stack_overflow, Stack overflow]
  self_test: |
    let () = print_endline "ok"

kotlin:
  name: Kotlin
  aliases: [kt]
  extensions: [kt]
  comments: ["//", "/* */"]
  main: '\bfun\s+main\s*\('
  tool: [kotlinc]
  runtime: java
  version: -version
  install: the Kotlin compiler (from kotlinlang.org)
  env: {LC_ALL: C.UTF-8}
  plain_names: true
  build: /bin/sh {out}/build.sh {runtime_home} {tool_folder}/.. {out} {entry} {sources}
  files:
    build.sh: |
      jdk=$1 home=$2 out=$3 entry=$4
      shift 4
      for library in "$home/lib" "$home/libexec/lib" "$home/libexec/kotlin/lib"; do
        [ ! -f "$library/kotlin-compiler.jar" ] || break
      done
      # Unit tests need a framework, and the program does not need them.
      for word; do
        shift
        if [ "$word" = "$entry" ] || ! grep -qsE '^import (org\.junit|kotlin\.test|io\.kotest)' -- "$word"; then
          set -- "$@" "$word"
        fi
      done
      # `kotlinc` starts the same class, in a JVM that is tuned for long runs.
      "$jdk/bin/java" -Xmx1g -Xss16m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -XX:ActiveProcessorCount=2 \
        -Djava.io.tmpdir="$TMPDIR" -Dkotlin.colors.enabled=false -cp "$library/kotlin-compiler.jar" \
        org.jetbrains.kotlin.cli.jvm.K2JVMCompiler -kotlin-home "$library/.." -nowarn -no-reflect -Xstring-concat=inline \
        -Xlambdas=class -Xsam-conversions=class -d "$out" "$@" 2>"$TMPDIR/said" || { grep -v '^WARNING: ' "$TMPDIR/said" >&2; exit 1; }
      # The class that has a `main`: the entry's if there is one.
      main=$(find "$out" -name '*.class' -exec "$jdk/bin/javap" -J-XX:-UsePerfData -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 {} + |
        awk -v own="Compiled from \"${entry##*/}\"" '
          /^Compiled from/ { is_own = $0 == own }
          /^[a-z].* [{]$/ { class = $0; sub(/^(.* )?(class|interface) /, "", class); sub(/[ <].*/, "", class) }
          /public static .*void main\(java.lang.String(\[\]|\.\.\.)\)/ && (is_own || !main) { main = class }
          END { print main }')
      [ -n "$main" ] || { echo "no main function was found" >&2; exit 1; }
      echo "$main" >"$out/main"
  run: >-
    {runtime_home}/bin/java -Xms{memory_mib}m -Xmx{memory_mib}m -Xss{stack_kib}k -XX:ThreadStackSize=8192 -XX:+UseSerialGC
    -XX:NewRatio=8 -XX:+ExitOnOutOfMemoryError -XX:+DisplayVMOutputToStderr -XX:-UsePerfData -XX:ActiveProcessorCount=2
    -XX:MaxJavaStackTraceDepth=64 -Xlog:disable -Dfile.encoding=UTF-8 -Duser.language=en -Duser.country=US -DONLINE_JUDGE=true
    -XX:+IgnoreUnrecognizedVMOptions -XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0
    -XX:Tier3InvocationThreshold=2000 -XX:Tier3MinInvocationThreshold=1000 -XX:Tier3CompileThreshold=10000
    -cp {out}:{tool_folder}/../lib/kotlin-stdlib.jar:{tool_folder}/../libexec/lib/kotlin-stdlib.jar:{tool_folder}/../libexec/kotlin/lib/kotlin-stdlib.jar
    @{out}/main
  memory_allowance: 64MiB
  out_of_memory: *jvm_out_of_memory
  self_test: |
    fun main() = println("ok")

# For input validators. DOMjudge's program is the quickest; the other two ways are the Python package.
checktestdata:
  name: Checktestdata
  extensions: [ctd]
  auxiliary: true
  tool: [checktestdata]
  install: the Python package (`pip install checktestdata`) or DOMjudge's program of that name
  run: "{tool} {entry}"
  otherwise:
    - tool: [python3]
      locate: -c "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep=chr(10))"
      version: -I -m checktestdata --version
      run: "{tool} -I -B -m checktestdata {entry}"
    # Installed for one user or in an environment of its own, whose interpreter is most likely a link to the usual one.
    - tool: [pyctd]
      runtime: python
      readable: ["{tool_folder}"]
      env: {PYTHONUSERBASE: "{home}"}

# These have no commands. Knowing their files tells a missing compiler from a stray file.
ada: {name: Ada, extensions: [adb, ads]}
assembly: {name: Assembly, extensions: [asm, s, nasm], auxiliary: true}
awk: {name: AWK, extensions: [awk], auxiliary: true}
clojure: {name: Clojure, extensions: [clj]}
cobol: {name: COBOL, extensions: [cob, cbl]}
crystal: {name: Crystal, extensions: [cr]}
cuda: {name: CUDA, extensions: [cu]}
d: {name: D, extensions: [d], auxiliary: true}
dart: {name: Dart, extensions: [dart]}
elixir: {name: Elixir, extensions: [ex, exs]}
elm: {name: Elm, extensions: [elm]}
erlang: {name: Erlang, extensions: [erl]}
fortran: {name: Fortran, extensions: [f90, f95, f03, f08, f77, f, for]}
fsharp: {name: "F#", extensions: [fs, fsx]}
groovy: {name: Groovy, extensions: [groovy], auxiliary: true}
julia: {name: Julia, extensions: [jl]}
lisp: {name: Common Lisp, extensions: [lisp, lsp]}
lua: {name: Lua, extensions: [lua]}
matlab: {name: MATLAB or Octave, aliases: [octave], extensions: [m], auxiliary: true}
nim: {name: Nim, extensions: [nim]}
pascal: {name: Pascal, extensions: [pas]}
powershell: {name: PowerShell, extensions: [ps1], auxiliary: true}
prolog: {name: Prolog, extensions: [prolog]}
racket: {name: Racket, extensions: [rkt]}
scala: {name: Scala, extensions: [scala]}
scheme: {name: Scheme, extensions: [scm, ss]}
sed: {name: sed, extensions: [sed], auxiliary: true}
sml: {name: Standard ML, extensions: [sml]}
sql: {name: SQL, extensions: [sql], auxiliary: true}
swift: {name: Swift, extensions: [swift]}
tcl: {name: Tcl, extensions: [tcl], auxiliary: true}
verilog: {name: Verilog, extensions: [v, sv], auxiliary: true}
vhdl: {name: VHDL, extensions: [vhd, vhdl]}
visualbasic: {name: Visual Basic, extensions: [vb]}
zig: {name: Zig, extensions: [zig]}
zsh: {name: zsh, extensions: [zsh], auxiliary: true}
