//! Students' source in a saved run and on the pages, with the lines at fault marked.
#![cfg(unix)]

use serde_json::json;

use crate::browser::Browser;
use crate::need;
use crate::support::Desk;

const PROBLEM: &str = "cases: [{name: one, input: 1, expected: 2}, {name: two, input: 2, expected: 4, hidden: true}]";
const MARKS: &str =
    "[...document.querySelectorAll('mark')].map(it => `${it.textContent.trim()} <- ${it.dataset.reason}`)";

/// In each, the line at fault has the word `here`.
const PROGRAMS: [(&str, &str, &str); 9] = [
    ("python3", "a.py", "import json\r\ndef f():\r\n    return json.loads('here')\r\nprint(f())\r\n"),
    ("python3", "b.py", "print(1)\nprint('here' 1)\n"),
    ("gcc", "c.c", "/* two\n   lines */\nint main(void) {\n    return here;\n}\n"),
    ("g++", "d.cpp", "#include <vector>\nint main() {\n    std::vector<int> v = here;\n}\n"),
    (
        "javac",
        "e.java",
        "public class Other {\n  public static void main(String[] a) {\n    Integer.parseInt(\"here\");\n  }\n}\n",
    ),
    ("javac", "f.java", "package p;\npublic class Main {\n  public static void main(String[] a) { here(); }\n}\n"),
    ("node", "g.js", "function f() {\n  return null.here;\n}\nconsole.log(f());\n"),
    ("rustc", "h.rs", "fn main() {\n    println!(\"1\");\n    panic!(\"here\");\n}\n"),
    ("rustc", "i.rs", "fn main() {\n    here();\n}\n"),
];

#[test]
fn the_line_of_a_traceback_or_a_compilers_message_is_marked_in_every_language() {
    need!("chromium");
    let desk = Desk::new();
    for (tool, name, text) in PROGRAMS {
        need!(tool);
        desk.write(&format!("class/{}/work/{name}", &name[..1]), text);
    }
    desk.write("p.yaml", PROBLEM).run(&["grade", "p.yaml", "class", "--html=r.html", "--feedback=pages"]).exits(1);
    let mut page = Browser::start();
    page.open(&desk.path("r.html"));
    page.click(".grid tbody th");
    for (_, name, text) in PROGRAMS {
        assert_eq!(page.texts("dialog .code"), [text.replace('\r', "").trim()]);
        let marked = page.texts("dialog mark");
        assert!(marked.len() == 1 && marked[0].contains("here"), "{name}: {marked:?}");
        assert!(!page.texts("dialog .k, dialog .s").is_empty(), "{name} is highlighted");
        page.press("n");
    }
    page.open(&desk.path("pages/a.html"));
    assert_eq!(page.eval(MARKS), json!(["return json.loads('here') <- run-time error in one"]));
    assert_eq!([page.texts(".k"), page.texts(".s")], [vec!["import", "def", "return"], vec!["'here'"]]);
    page.open(&desk.path("pages/c.html"));
    assert_eq!(page.texts(".c"), ["/* two", "lines */"]);
    assert!(page.eval(MARKS)[0].as_str().unwrap().contains("undeclared"));
    page.assert_quiet();
}

#[test]
fn a_broken_rule_is_marked_and_the_line_of_a_hidden_failure_only_for_the_teacher() {
    need!("chromium");
    need!("python3");
    let desk = Desk::new();
    let program = format!("n = sorted([int(input())])[0]\n{}assert n == 1\nprint(2)\n", "\n".repeat(300));
    desk.write("p.yaml", format!("{PROBLEM}\nrules: {{forbid: [sorted]}}")).write("s.py", program);
    desk.run(&["grade", "p.yaml", "s.py", "--html=r.html", "--feedback=pages", "--show-hidden"]).exits(1);
    let mut page = Browser::start();
    page.open(&desk.path("pages/s.py.html"));
    let rule = page.eval(MARKS).as_array().unwrap().clone();
    assert!(rule.len() == 1 && rule[0].as_str().unwrap().ends_with("is forbidden"), "{rule:?}");
    page.open(&desk.path("r.html"));
    page.click(".grid .mark.RE");
    assert_eq!(page.eval(MARKS), json!([rule[0], "assert n == 1 <- run-time error in two"]));
    let is_beside = "{ const [line, failure] = ['mark[data-cases=\"1\"]', 'dialog .failure']
        .map(it => document.querySelector(it).getBoundingClientRect());
        line.left > failure.right && line.top > 0 && line.bottom < innerHeight }";
    assert_eq!(page.eval(is_beside), true);
    page.assert_quiet();
}

#[test]
fn a_saved_run_keeps_a_students_own_files_up_to_a_limit() {
    need!("python3");
    let desk = Desk::new();
    desk.write("p.yaml", format!("{PROBLEM}\nprovide: [given.py]")).write("given.py", "TEACHERS = 2\n");
    desk.write("class/a/main.py", "import given, util\nprint(2 * int(input()))\n")
        .write("class/a/util.py", "OWN = 1\n");
    desk.write(
        "class/b/main.py",
        format!("print(2 * int(input()))\n{}", format!("# {} comment\n", "é".repeat(100)).repeat(700)),
    );
    desk.write("class/c/main.py", "print(2 * int(input()))\n").write("class/c/draft.py", "print(input())  # DRAFT\n");
    let run = desk.grade(&["p.yaml", "class", "--feedback=pages"]);
    let files = |name: &str| -> Vec<_> {
        let source = run.result(name)["source"].as_array().unwrap().clone();
        source.iter().map(|file| format!("{} {}", file["name"].as_str().unwrap(), file["graded"])).collect()
    };
    assert_eq!(files("a"), ["main.py true", "util.py true"]);
    let cut = run.result("b")["source"][0].clone();
    let text = cut["text"].as_str().unwrap();
    assert!(cut["cut"] == true && (127 << 10..=128 << 10).contains(&text.len()) && text.ends_with("comment\n"));
    assert!(desk.read("pages/b.html").contains("The file goes on"));
    assert!(desk.read("pages/a.html").contains("OWN") && !run.stdout.contains("TEACHERS"));
    assert!(!desk.read("pages/c.html").contains("DRAFT") && !desk.read("pages/c.html").contains("OWN"));
}
