"""Grades small programs that touch what differs between systems. It runs on the system that it tests.

Usage: ADJUDGE=PATH LANGUAGES="c cpp java javascript python rust" python grading.py [TEST...]

Only programs in those languages are graded, and LANGUAGES may also name `pytest` and `junit`.
SANDBOX names the mode, and is `auto` by default.
Each program that misbehaves ends by itself within a minute, and takes at most 600 MiB and 12 processes.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LANGUAGES = os.environ["LANGUAGES"].split()
LANGUAGE_OF = {".c": "c", ".cpp": "cpp", ".java": "java", ".js": "javascript", ".py": "python", ".rs": "rust"}
IS_WINDOWS = sys.platform == "win32"
# An emulator is slow.
LONG = {"time": "60s"}


def needs(language):
    return unittest.skipUnless(language in LANGUAGES, f"LANGUAGES does not name {language}")


class Desk(unittest.TestCase):
    """A folder to work in, with a cache and a temporary folder whose names need care."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.temporary = self.folder / "José's temp"
        self.temporary.mkdir()

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(text.encode())

    def adjudge(self, *arguments):
        env = dict(os.environ, ADJUDGE_CACHE_DIR=str(self.folder / "the cache"))
        env.update(dict.fromkeys(["TMP", "TEMP", "TMPDIR"], str(self.temporary)))
        command = [os.environ["ADJUDGE"], *arguments, "--sandbox", os.environ.get("SANDBOX", "auto")]
        return subprocess.run(command, cwd=self.folder, env=env, capture_output=True, encoding="utf-8", check=False)

    def results(self, problem, arguments):
        ended = self.adjudge("grade", str(problem), *map(str, arguments), "--json", "run.json")
        self.assertIn(ended.returncode, [0, 1, 3], ended.stderr)
        self.assertEqual(list(self.temporary.glob("adjudge-*")), [])
        results = json.loads((self.folder / "run.json").read_bytes())["results"]
        self.assertTrue(results)
        return results

    def grade(self, problem, programs):
        """Each program is a file's text, or a folder's texts by name."""
        self.write("p/problem.yaml", json.dumps({"format": 1, "name": "P", "limits": LONG, **problem}))
        shutil.rmtree(self.folder / "class", ignore_errors=True)
        chosen = []
        for name, program in programs.items():
            files = {name: program} if isinstance(program, str) else {f"{name}/{n}": t for n, t in program.items()}
            if any(LANGUAGE_OF.get(Path(file).suffix) in LANGUAGES for file in files):
                chosen.append(name)
                for file, text in files.items():
                    self.write(f"class/{file}", text)
        if not chosen:
            self.skipTest("LANGUAGES names none of its languages")
        results = self.results("p", ["class"])
        self.assertEqual(len(results), len(chosen))
        return results

    def expect(self, verdict, problem, programs, *texts):
        results = self.grade(problem, programs)
        for result in results:
            whole = json.dumps(result, indent=1, ensure_ascii=False)
            with self.subTest(result["submission"]):
                self.assertEqual(result["verdict"], verdict, whole)
                self.assertNotIn("adjudge-work", whole)
                for text in texts:
                    self.assertIn(text, whole)
        return results


OK = {"cases": [{"input": "1\n", "expected": "ok"}]}


class Programs(Desk):
    def test_text_is_utf_8_with_unix_line_ends(self):
        case = {"input": "é→\n", "expected": "é→\nñ\n"}
        self.expect("AC", {"checker": "exact", "cases": [case]}, {
            "a.c": '#include <stdio.h>\nint main() { char s[9]; scanf("%8s", s); printf("%s\\nñ\\n", s); }',
            "b.cpp": "#include <bits/stdc++.h>\nusing namespace std;\n"
                     'int main() { string s; cin >> s; cout << s << endl << "ñ" << endl; }',
            "C.java": "class C { public static void main(String[] a) { "
                      'System.out.println(new java.util.Scanner(System.in).next()); System.out.println("ñ"); } }',
            "d.js": 'console.log(require("fs").readFileSync("/dev/stdin", "utf8") + "ñ");',
            "e.py": 'print(input())\nprint("ñ")',
            "f.js": 'require("fs").createReadStream("/dev/stdin", "utf8").on("data", (s) => console.log(s + "ñ"));',
        })

    def test_arguments_files_and_exit_codes(self):
        case = {"argv": ['a "b"'], "files": {"in/1.txt": "x\n"}, "expected_files": {"out.txt": 'a "b"\nx\n'}}
        self.expect("AC", {"checker": "exact", "cases": [{**case, "exit_code": 255}]}, {
            "a.c": "#include <stdio.h>\nint main(int n, char **words) {\n"
                   '  FILE *out = fopen("draft", "w");\n'
                   '  fprintf(out, "%s\\n%c\\n", words[1], getc(fopen("in/1.txt", "r")));\n'
                   '  fclose(out);\n  return rename("draft", "out.txt") ? 1 : -1;\n}',
            "b.py": "import os, sys, tempfile\n"
                    'with tempfile.NamedTemporaryFile("w", delete=False) as out:\n'
                    '    print(sys.argv[1], open("in/1.txt").read(), sep="\\n", end="", file=out)\n'
                    "assert os.path.samefile(os.path.dirname(out.name), os.curdir)\n"
                    'os.rename(out.name, "out.txt")\nsys.exit(-1)',
        })

    def test_a_deep_recursion_has_its_stack(self):
        down = "int down(int n) { volatile int kept[9] = {n}; return n ? down(n - 1) + kept[0] - n : 0; }\n"
        native = "#include <stdio.h>\n" + down + 'int main() { if (!down(1000000)) puts("ok"); }'
        self.expect("AC", OK, {
            "a.c": native,
            "b.cpp": native,
            "C.java": "class C { static int down(int n) { return n == 0 ? 0 : down(n - 1) + 1; }\n"
                      'public static void main(String[] a) { down(300000); System.out.println("ok"); } }',
        })

    def test_several_files(self):
        self.expect("AC", OK, {
            "a": {"main.c": '#include "say.h"\nint main() { say(); }', "include/say.h": "void say(void);",
                  "src/say.c": '#include <stdio.h>\nvoid say(void) { puts("ok"); }'},
            "b": {"Main.java": "import lib.Say; class Main { public static void main(String[] a) { Say.ok(); } }",
                  "lib/Say.java": "package lib; public class Say { "
                                  'public static void ok() { System.out.println("ok"); } }'},
            "c": {"main.py": "from lib.say import ok\ninput()\nok()", "lib/say.py": 'def ok(): print("ok")'},
        })

    def test_the_teachers_main_silences_a_students_file_in_a_folder(self):
        self.write("p/run.py", "from one import one\nprint(one())")
        problem = {"main": "run.py", "submit": ["lib/one.py"], "checker": "exact", **OK}
        one = 'from word import WORD\ndef one(): return WORD\nprint("trying", one())'
        self.expect("AC", problem, {"a": {"lib/one.py": one, "lib/word.py": 'WORD = "ok"'}})

    def test_typed_input_comes_a_line_at_a_time(self):
        problem = {"typed": True, "cases": [{"input": "1\n2\n", "expected": "3"}]}
        self.expect("AC", problem, {
            "A.java": "class A { static int next() { return new java.util.Scanner(System.in).nextInt(); }\n"
                      "public static void main(String[] a) { System.out.println(next() + next()); } }",
            "b.c": '#include <stdio.h>\nint main() { int a, b; scanf("%d%d", &a, &b); printf("%d", a + b); }',
            "c.py": "import os\nprint(int(os.read(0, 99)) + int(os.read(0, 99)))",
            "d.py": "print(3)",
        })

    @needs("python")
    def test_a_second_run_comes_from_the_cache_and_replaces_the_report(self):
        for is_cached in [False, True]:
            [result] = self.expect("AC", OK, {"a.py": 'print("ok")'})
            self.assertEqual(result["cases"][0]["cached"], is_cached)

    @unittest.skipUnless(sys.platform == "linux", "only Linux filters system calls")
    def test_calls_that_differ_between_processors_are_allowed(self):
        self.expect("AC", OK, {
            "a.c": "#include <stdio.h>\n#include <unistd.h>\n#include <sys/resource.h>\n#include <sys/syscall.h>\n"
                   "int main() { struct rlimit limit;\n"
                   "  if (syscall(SYS_getrlimit, RLIMIT_CORE, &limit)) return 1;\n"
                   '  if (!syscall(SYS_setrlimit, RLIMIT_CORE, &limit)) puts("ok"); }',
        })

    @unittest.skipUnless(os.environ.get("SANDBOX") in ["namespaces", "landlock"], "SANDBOX does not protect files")
    def test_the_sandbox_denies_answers_and_forks(self):
        self.expect("AC", OK, {
            "a.c": "#include <stdio.h>\n#include <unistd.h>\nint main() {\n"
                   f'  if (!fopen("{self.folder}/p/problem.yaml", "r") && fork() < 0) puts("ok"); }}',
        })


class Functions(Desk):
    def test_a_function_gets_every_byte_and_may_print(self):
        case = {"args": {"text": "a\r\nb\u001a", "n": 2**40}, "expected": 2**40 + 5}
        self.expect("AC", {"signature": "add(text: string, n: long) -> long", "cases": [case]}, {
            "a.c": "#include <stdio.h>\n#include <string.h>\n"
                   'long long add(char *text, long long n) { puts("hi"); return strlen(text) + n; }',
            "b.cpp": 'long long add(string text, long long n) { cout << "hi" << endl; return text.size() + n; }',
            "C.java": 'class C { long add(String text, long n) { System.out.println("hi"); '
                      "return text.length() + n; } }",
            "d.js": 'function add(text, n) { console.log("hi"); return text.length + Number(n); }',
            "e.py": 'def add(text, n):\n    print("hi")\n    return len(text) + n',
            "f.rs": 'fn add(text: String, n: i64) -> i64 { println!("hi"); text.len() as i64 + n }',
        })


class Failures(Desk):
    def test_a_compile_error_names_the_line(self):
        programs = {"a.c": "int main() {\n  return é\n}", "b.py": "x = 1\nprint('é'", "C.java": "class C {\n é }"}
        for result in self.expect("CE", OK, programs):
            self.assertRegex(result["message"], r"(a\.c:2:|b\.py\", line 2|C\.java:2:)[^\r]*é")
            self.assertNotIn("\\r", result["message"])

    def test_a_missing_main_is_named(self):
        self.expect("CE", OK, {"a.c": "int mian() { return 0; }"}, "may be a typo for `main`")

    def test_a_crash_is_worded_as_one(self):
        self.expect("RE", OK, {"a.c": "int main() { return *(volatile int *)8; }"}, "memory that is not its own")

    def test_a_traceback_has_the_students_own_names(self):
        self.expect("RE", OK, {"a.py": "input()\n1 / 0"}, 'File \\"a.py\\", line 2')

    def test_cpu_time_is_limited(self):
        spin = "#include <time.h>\nint main() { for (time_t start = time(0); time(0) < start + 50;); }"
        problem = {**OK, "limits": {"time": "1s", "wall": "40s"}}
        self.expect("TLE", problem, {"a.c": spin}, "of CPU time")

    def test_sleep_is_not_cpu_time(self):
        problem = {**OK, "limits": {"time": "3s", "wall": "60s"}}
        sleep = '#include <stdio.h>\n#include <unistd.h>\nint main() { sleep(4); puts("ok"); }'
        self.expect("AC", problem, {"a.c": sleep})

    def test_only_memory_that_is_touched_counts(self):
        fill = "#include <stdio.h>\n#include <unistd.h>\nvolatile char big[600 << 20];\nint main() {\n"
        fill += '  for (int i = 0; i < %d << 20; i += 4096) big[i] = 1;\n  sleep(1);\n  puts("ok");\n}'
        self.expect("MLE", OK, {"a.c": fill % 600})
        [result] = self.expect("AC", OK, {"b.c": fill % 50})
        self.assertIn(result["cases"][0]["memory_kib"] // 1024, range(50, 100))


@needs("python")
class Children(Desk):
    START = "import subprocess, sys, time\nstart = lambda code: subprocess.Popen([sys.executable, '-c', code])\n"

    def problem(self, **limits):
        return {**OK, "sandbox": {"children": True}, "limits": {**LONG, **limits}}

    @unittest.skipIf(sys.platform == "darwin", "macOS measures only the first process")
    def test_the_time_and_memory_of_children_count(self):
        spin = "start('import time\\nend = time.time() + 50\\nwhile time.time() < end: pass').wait()"
        self.expect("TLE", self.problem(time="3s", wall="45s"), {"a.py": self.START + spin}, "of CPU time")
        hold = "for child in [start('import time; held = b\"x\" * (150 << 20); time.sleep(30)') for _ in 'ab']:\n"
        self.expect("MLE", self.problem(), {"b.py": self.START + hold + "    child.wait()"})

    @unittest.skipIf(sys.platform == "darwin", "macOS does not count processes")
    def test_processes_are_limited(self):
        many = "for child in [start('import time; time.sleep(20)') for _ in range(11)]:\n    child.wait()\nprint('ok')"
        self.expect("RE", self.problem(threads=4), {"a.py": self.START + many})

    @unittest.skipIf(sys.platform == "linux", "there a program cannot write outside its folder")
    def test_a_child_ends_with_the_case(self):
        beats = self.folder / "beats"
        child = f"import time\nfor _ in range(500): open({str(beats)!r}, 'a').write('.'); time.sleep(0.1)"
        wait = f"import os\nfor _ in range(500):\n    if not os.path.exists({str(beats)!r}): time.sleep(0.1)\n"
        self.expect("AC", self.problem(), {"a.py": f"{self.START}start({child!r})\n{wait}print('ok')"})
        before = beats.read_text()
        time.sleep(1)
        self.assertEqual(beats.read_text(), before)


@unittest.skipUnless(IS_WINDOWS, "these work on other systems")
class WhatWindowsCannotDo(Desk):
    def test_a_shell_command_or_script_is_a_judge_error(self):
        self.expect("JE", OK, {"a": {"run": "#!/bin/sh\npython a.py", "a.py": 'print("ok")'}}, "WSL")
        example = ROOT / "examples/coursework/numbered"
        [result] = self.results(example, [example / "submissions/accepted/count.py"])
        self.assertEqual(result["verdict"], "JE")
        self.assertIn("WSL", json.dumps(result))

    def test_a_language_that_is_built_by_a_script_is_missing(self):
        ended = self.adjudge("doctor", "go")
        self.assertEqual(ended.returncode, 0)
        self.assertRegex(ended.stdout, "Go +missing .*WSL")

    def test_make_works_unless_its_rules_need_unix(self):
        source = '#include <stdio.h>\nint main() { puts("ok"); }'
        self.expect("AC", OK, {"a": {"main.c": source, "Makefile": "all:\n\tgcc -o main main.c\n"}})
        self.expect("JE", OK, {"b": {"main.c": source, "Makefile": "all:\n\tchmod +r main.c\n\tgcc main.c\n"}})


class Examples(Desk):
    def check(self, *examples):
        """Each example solution must get the verdict that its folder is named for."""
        verdicts = {"accepted": "AC", "wrong_answer": "WA"}
        for example in examples:
            for folder, verdict in verdicts.items():
                home = ROOT / "examples" / example
                found = [path for path in (home / "submissions" / folder).iterdir() if path.suffix != ".rs"]
                with self.subTest(f"{example} {folder}"):
                    for result in self.results(home, [*found, "--time-limit", LONG["time"]]):
                        self.assertEqual(result["verdict"], verdict, json.dumps(result, indent=1))

    @needs("python")
    def test_python(self):
        self.check(*(f"coursework/{name}" for name in ["class", "expressions", "prompts", "tree", "unittest", "vpl"]))

    @needs("python")
    def test_generators_checkers_and_interactors(self):
        self.check("problems/two-factors", "problems/guess-the-number")

    @needs("pytest")
    def test_pytest(self):
        self.check("coursework/pytest")

    @needs("junit")
    def test_junit(self):
        self.check("coursework/junit")

    @needs("c")
    def test_c(self):
        self.check("coursework/teacher-main")

    @needs("javascript")
    def test_node(self):
        self.check("coursework/node")


if __name__ == "__main__":
    unittest.main(verbosity=2)
