//! Each check fails on a page that has its fault.

use crate::page::Page;
use crate::{links, need, steps};

#[test]
fn a_faulty_example_fails_with_its_line() {
    need!("bash", "python3");
    let table = [
        ("", "text", "words", "needs a marker"),
        ("fiel: a", "text", "words", "`fiel` is no marker"),
        ("not run", "sh", "true", "needs a value"),
        ("file: a", "text", "words", "nothing checks it"),
        ("", "sh", "adjudge solve absent | cat", "should exit with 0"),
        ("exit: 1 0", "sh", "true\ntrue", "should exit with 1"),
        ("", "console", "$ echo 12 ms 3\n40 ms 4", "missing or out of order"),
        ("", "console", "$ printf 'a\\nb\\n'\nb\na", "missing or out of order"),
        ("", "console", "$ echo a b\na", "missing or out of order"),
        ("output", "text", "words", "missing or out of order"),
        ("shows: problems/mean/problem.yaml", "yaml", "name: Median", "missing or out of order"),
        ("problem", "yaml", "chekcer: exact", "unknown key `chekcer`"),
        ("problem", "yaml", "limits: {time_factors: {pyton: 2}}", "pyton"),
        ("problem: problems/mean", "yaml", "reference: absent.py", "absent.py"),
        ("overrides", "yaml", "students: {a: {scroe: 1}}", "scroe"),
        ("languages", "yaml", "python: {time_facter: 3}", "time_facter"),
        ("not run: a test", "sh", "cd a && A=b adjudge grade \\\n  --jsno a > b", "--jsno"),
        ("not run: a test", "sh", "cargo run --release -- grade --time-limit soon", "soon"),
        ("not run: a test", "yaml", "steps: [{run: adjudge garde}]", "garde"),
    ];
    let cache = tempfile::tempdir().unwrap();
    for (marker, language, text, words) in table {
        let marker = if marker.is_empty() { String::new() } else { format!("<!-- {marker} -->\n") };
        let page = Page::parse("a.md", &format!("# A\n\n{marker}```{language}\n{text}\n```\n"));
        let fault = steps::run(&page, cache.path()).expect_err(text);
        assert!(fault.starts_with("a.md:3: ") && fault.contains(words), "{text}\n{fault}");
    }
}

#[test]
fn a_broken_link_is_named() {
    let sound = "[a](#a-packages-x) [b](../LICENSE) [c](grading.md#exit-codes)";
    let broken = "[d](#b) [e](absent.md) [f](grading.md#absent) ![g](absent.png) <img src=\"absent.png\">";
    let faults = links::broken(&Page::parse("docs/a.md", &format!("# A package's `x`\n{sound}\n{broken}\n")));
    assert!(faults.len() == 5 && faults.iter().all(|fault| fault.starts_with("docs/a.md:3: ")), "{faults:?}");
}
