//! Python's warm start: the same as a cold one to look at, and as well sealed. The other tests run warm too.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::need;
use crate::stage::{Level, Stage, Start, cases, outcomes, stage_at, stages};
use crate::support::{Finished, shipped};

/// Copies of one interpreter agree on where things lie in memory, and separate starts do not.
const SHOW_ADDRESS: &str = "sys.exit(str(id(sys.modules)))";

/// Lines for `programs/mirror.py`, with `|` for a line break, and the outcome of each.
const BEHAVIOURS: &[(&str, &str)] = &[
    ("sys.exit(repr((__name__, __file__, __spec__, __cached__, type(__loader__), sys.argv, sys.path)))", "RE"),
    ("sys.exit(repr((list(globals()), sys.flags, len(sys.meta_path), sys._getframe(1).f_back)))", "RE"),
    ("import zlib|sys.exit(str(zlib.crc32(repr(sorted(sys.modules)).encode())))", "RE"),
    ("sys.exit(repr((sorted(os.environ), hash('text'), os.listdir(), os.getpgrp() == os.getpid())))", "RE"),
    ("for s in sys.stdin, sys.stdout, sys.stderr: print(s, s.seekable(), s.line_buffering, file=sys.stderr)|1/0", "RE"),
    ("sys.exit(repr((sys.stdin.buffer.tell(), os.lseek(0, 0, 0), open(0).read(8), os.dup(0))))", "RE"),
    ("import signal|sys.exit(repr([signal.getsignal(number) for number in range(1, 32)]))", "RE"),
    ("import resource|sys.exit(repr([resource.getrlimit(number) for number in range(10)]))", "RE"),
    ("def f(n):| try: return f(n + 1)| except RecursionError: return n|sys.exit(str(f(0)))", "RE"),
    ("def f(): f()|f()", "RE"),
    ("sys.exit(7)", "RE"),
    ("print('done')|sys.exit()", "done"),
    ("print('done')|exit(0)", "done"),
    ("print('done')|os._exit(0)", "WA"),
    ("raise KeyboardInterrupt", "RE"),
    ("import signal|signal.raise_signal(signal.SIGINT)", "RE"),
    ("bisect.insort([], 0)", "RE"),
    ("import ctypes|ctypes.string_at(1)", "RE"),
    ("import atexit|atexit.register(print, 'done')", "done"),
    ("import threading|threading.Timer(0.01, print, ['done']).start()", "done"),
    (
        "import signal, threading, time|signal.signal(10, lambda *_: sys.exit(print('done')))|\
         threading.Timer(0, signal.pthread_kill, [threading.get_ident(), 10]).start()|for _ in range(500): time.sleep(0.01)",
        "done",
    ),
    ("class Last:| def __del__(self): print('done')|last = Last()", "done"),
    ("class Node:| def f(self): pass|typing.List[Node]|out = open(1, 'w')|out.write('done')", "done"),
    ("def f():| try: yield| finally: print('done')|rest = f()|next(rest)", "done"),
    ("write = sys.stdout.write|sys.stdout = sys.stderr|write('done')", "done"),
    ("import ctypes|ctypes.CDLL(None).puts(b'done')", "done"),
    ("import atexit|atexit._clear()|print('done')|sys.exit(3)", "RE"),
    ("print('done')|globals().clear()|raise SystemExit(3)", "RE"),
    ("print('done')|sys.excepthook = lambda *_: None|1/0", "RE"),
    ("print('done')|sys.stdout.close()", "done"),
    ("out = open(os.dup(1), 'w')|out.write('done')|del out", "done"),
    ("print('done')|os.close(1)", "RE"),
    ("os.fork()", "RE"),
    ("os.wait()", "RE"),
    ("kept = bytes(1500 << 20)", "MLE"),
    ("kept = [b'x' * (1 << 20) for _ in range(300)]", "MLE"),
];

fn warm_stages() -> impl Iterator<Item = Stage> {
    [Level::Full, Level::Landlock].into_iter().filter_map(stage_at).filter(|_| crate::stage::can_start_warm())
}

/// Grades the mirror, with the files beside it, under these keys of Python's entry.
fn reflect(stage: &Stage, python: Value, problem: Value, lines: &[&str]) -> Finished {
    stage.desk.write("program/main.py", fs::read(shipped("tests/sandbox/programs/mirror.py")).unwrap());
    stage.desk.write("languages.yaml", json!({"python": python}).to_string());
    stage.pose(problem, lines);
    Finished::of(stage.grader("--program=program").env("ADJUDGE_LANGUAGES", "languages.yaml"))
}

fn is_warm(stage: &Stage, python: Value, problem: Value) -> bool {
    let cases = cases(&reflect(stage, python, problem, &[SHOW_ADDRESS; 2]));
    assert!(cases[0]["stderr"].as_str().unwrap().parse::<u64>().is_ok(), "{}", cases[0]);
    cases[0]["stderr"] == cases[1]["stderr"]
}

fn assert_same_both_ways(stage: &Stage, tool: &str) {
    let (lines, expected): (Vec<_>, Vec<_>) = BEHAVIOURS.iter().copied().chain([(SHOW_ADDRESS, "RE"); 2]).unzip();
    let problem = json!({"limits": {"memory": "64MiB", "time": "20s"}});
    let [warm, cold] = [true, false].map(|warm| {
        let finished = reflect(stage, json!({"tool": [tool], "warm": warm}), problem.clone(), &lines);
        assert_eq!(outcomes(&finished), expected, "{tool}, warm: {warm}");
        let cases = cases(&finished);
        assert_eq!(cases[BEHAVIOURS.len()]["stderr"] == cases[BEHAVIOURS.len() + 1]["stderr"], warm, "{tool}");
        cases
    });
    for ((warm, cold), (line, _)) in warm.iter().zip(&cold).zip(BEHAVIOURS) {
        for key in ["message", "stderr", "diff"] {
            assert_eq!(warm[key], cold[key], "{tool} at {:?}: {line}", stage.level);
        }
    }
    let [warm, cold] = [warm, cold].map(|cases| cases[0]["memory_kib"].as_i64().unwrap());
    assert!((warm - cold).abs() < 4096, "{tool}: {warm} KiB warm, and {cold} KiB cold");
}

#[test]
fn the_other_tests_really_start_both_ways() {
    for stage in stages().filter(|stage| stage.setting.start != Start::Native) {
        let cases = cases(&stage.expect(json!({}), &[("null", "RE"); 2]));
        assert!(cases[0]["stderr"].is_string());
        assert_eq!(cases[0]["stderr"] == cases[1]["stderr"], stage.setting.start == Start::Warm, "{:?}", stage.setting);
    }
}

#[test]
fn a_program_sees_no_difference() {
    need!("python3");
    // Further interpreters to try, separated by spaces.
    let others = std::env::var("ADJUDGE_TEST_PYTHONS").unwrap_or_default();
    for stage in warm_stages() {
        ["python3"].into_iter().chain(others.split_whitespace()).for_each(|tool| assert_same_both_ways(&stage, tool));
    }
}

#[test]
fn nothing_passes_from_one_case_to_the_next() {
    need!("python3");
    // It spells the secret backwards, and looks through its own memory for it spelt forwards.
    let search = "import ctypes, re|pattern = re.compile(b''.join(b'[%c]' % c for c in reversed(b'terces-a')))|\
        spans = [[int(end, 16) for end in row.split()[0].split('-')] for row in open('/proc/self/maps') if ' rw' in row]|\
        print('denied' if any(pattern.search((ctypes.c_char * (b - a)).from_address(a)) for a, b in spans) else 'done')";
    let found = format!("{search} # a-secret");
    let lines = [
        "collections.mark = os.environ['MARK'] = 'a-secret'|open('note', 'w').write('a-secret')|print('a-secret')",
        "assert not (hasattr(collections, 'mark') or 'MARK' in os.environ or os.listdir())|print('done')",
        search,
        &found,
        "sys.exit(str(random.random()))",
        "sys.exit(str(random.random()))",
        SHOW_ADDRESS,
        SHOW_ADDRESS,
    ];
    for stage in warm_stages().filter(|stage| stage.level == Level::Full) {
        let finished = reflect(&stage, json!({}), json!({}), &lines);
        assert_eq!(outcomes(&finished)[..4], ["WA", "done", "done", "denied"], "{}", finished.stdout);
        let cases = cases(&finished);
        assert_ne!(cases[4]["stderr"], cases[5]["stderr"]);
        assert_eq!(cases[6]["stderr"], cases[7]["stderr"]);
    }
}

#[test]
fn the_template_is_out_of_reach() {
    need!("python3");
    // In its namespace, the only process besides the launcher and the program is the template.
    let find = "[pid] = {int(name) for name in os.listdir('/proc') if name.isdigit()} - {1, os.getpid()}";
    let attempts = [
        "os.kill(pid, 9)",
        "open(f'/proc/{pid}/mem', 'rb')",
        "open(f'/proc/{pid}/mem', 'r+b')",
        "os.readlink(f'/proc/{pid}/fd/3')",
        "open(f'/proc/{pid}/oom_score_adj', 'w')",
        "import resource; resource.prlimit(pid, 0, (0, 0))",
        "os.fork()",
        "os.fstat(3)",
    ];
    let lines = attempts.map(|attempt| format!("{find}|try: {attempt}|except OSError: print('denied')"));
    let lines: Vec<_> =
        [SHOW_ADDRESS].into_iter().chain(lines.iter().map(|line| &**line)).chain([SHOW_ADDRESS]).collect();
    for stage in warm_stages().filter(|stage| stage.level == Level::Full) {
        let finished = reflect(&stage, json!({}), json!({}), &lines);
        assert_eq!(outcomes(&finished)[1..=attempts.len()], attempts.map(|_| "denied"), "{}", finished.stdout);
        assert_eq!(cases(&finished)[0]["stderr"], cases(&finished)[attempts.len() + 1]["stderr"]);
    }
}

#[test]
fn a_student_s_files_neither_run_in_the_template_nor_lose_to_it() {
    need!("python3");
    for stage in warm_stages() {
        stage.desk.write("program/sitecustomize.py", "import os\nos._exit(9)\n");
        assert!(is_warm(&stage, json!({}), json!({})));
        stage.desk.write("program/heapq.py", "OWN = 'done'\n");
        assert_eq!(outcomes(&reflect(&stage, json!({}), json!({}), &["print(heapq.OWN)"; 2])), ["done"; 2]);
    }
}

#[test]
fn a_dialogue_starts_warm_on_its_pipes() {
    need!("python3");
    let interactor =
        "import sys\nprint(open(sys.argv[1]).read(), flush=True)\nsys.exit(42 if input() == 'False' else 43)\n";
    let reply = "print(sys.stdin.seekable(), flush=True)";
    let crash = format!("{reply}|{SHOW_ADDRESS}");
    for stage in warm_stages() {
        stage.desk.write("problem/talk.py", interactor);
        let finished = reflect(
            &stage,
            json!({}),
            json!({"interactor": {"program": "talk.py", "protocol": "kattis"}}),
            &[reply, &crash, &crash],
        );
        assert_eq!(outcomes(&finished), ["done", "RE", "RE"], "{}", finished.stderr);
        assert_eq!(cases(&finished)[1]["stderr"], cases(&finished)[2]["stderr"]);
    }
}

#[test]
fn anything_unusual_starts_cold() {
    need!("python3");
    let Some(stage) = warm_stages().next() else { return };
    assert!(!is_warm(&stage, json!({"run": "{tool} -I {entry}"}), json!({})));
    assert!(!is_warm(&stage, json!({"env": {}}), json!({})));
    assert!(!is_warm(&stage, json!({}), json!({"sandbox": {"children": true}})));
    for stage in [Level::Namespaces, Level::Seccomp, Level::Off].into_iter().filter_map(stage_at) {
        assert!(!is_warm(&stage, json!({}), json!({})), "{:?}", stage.level);
    }
}

#[test]
fn an_installation_s_own_start_up_is_kept_or_else_starts_cold() {
    need!("python3");
    let Some(stage) = warm_stages().next() else { return };
    Finished::of(Command::new("python3").args(["-m", "venv", "--without-pip", &stage.path("venv")])).exits(0);
    let library = fs::read_dir(stage.desk.path("venv/lib")).unwrap().next().unwrap().unwrap().path();
    let python = json!({"tool": [stage.path("venv/bin/python3")]});
    fs::write(library.join("site-packages/extra.py"), "WORD = 'done'\n").unwrap();
    let confined = "import os, sys; 'scratch' in os.getcwd() and";
    let start_ups = [
        ("import extra".to_owned(), true),
        (format!("{confined} os.write(1, b' ')"), false),
        (format!("{confined} open('note', 'w').close()"), false),
        (format!("{confined} os.open('/dev/null', 0)"), false),
        (format!("{confined} 'PYTHONPATH' in os.environ and os._exit(0)"), false),
        // Each template dies while it makes its second copy.
        ("import os; os.waitpid = lambda *pid, once=[os.waitpid]: once.pop()(*pid)".to_owned(), false),
        // This hides the hook, so that a template would go on to run the program.
        ("import sys; sys.modules['sitecustomize'] = sys".to_owned(), false),
    ];
    for (line, stays_warm) in start_ups {
        fs::write(library.join("site-packages/start.pth"), &line).unwrap();
        let lines = ["import extra|print(extra.WORD)", SHOW_ADDRESS, SHOW_ADDRESS];
        let finished = reflect(&stage, python.clone(), json!({}), &lines);
        assert_eq!(outcomes(&finished), ["done", "RE", "RE"], "{line}");
        assert_eq!(cases(&finished)[1]["stderr"] == cases(&finished)[2]["stderr"], stays_warm, "{line}");
    }
}
