//! Made-up runs, in the form that `grade --json` saves.

use serde_json::{Value, json};

use crate::support::{Desk, Finished};

/// Every detail of a hidden case holds this word.
pub const SECRET: &str = "SECRET";

/// A problem with a case for each letter: `v` for a visible one and `h` for a hidden one.
pub fn problem(id: &str, kinds: &str) -> Value {
    let case = |(number, kind): (usize, char)| {
        let hidden = kind == 'h';
        let input = match hidden {
            true => json!({"summary": format!("{SECRET} board"), "text": format!("{SECRET} rows")}),
            false => json!({
                "summary": "3 x 3 board, 1 knight, king at (0, 2)",
                "text": "N . K\n. . .\n. 1 .",
                "picture": {
                    "size": 3, "target": [0, 2], "pieces": [[0, 0]], "pieces_left_out": 0,
                    "path": [[0, 0], [2, 1], [0, 2]],
                },
            }),
        };
        let points = 100.0 / kinds.len() as f64;
        json!({"name": format!("case-{}", number + 1), "group": 0, "hidden": hidden, "points": points, "input": input})
    };
    json!({
        "id": id, "name": format!("Problem {id}"), "time_limit_ms": 2000, "memory_limit_kib": 262_144,
        "groups": [{"name": "", "points": null, "scoring": "each"}],
        "cases": kinds.chars().enumerate().map(case).collect::<Vec<_>>(),
    })
}

/// A result with a case for each mark, as the terminal's grid writes them.
pub fn result(problem: &Value, name: &str, marks: &str) -> Value {
    let case = |(outline, mark): (&Value, char)| {
        let hidden = outline["hidden"] == true;
        let detail = |text: &str| if hidden { format!("{text} {SECRET}") } else { text.to_owned() };
        let (verdict, ms, message) = match mark {
            '.' => ("AC", 12, None),
            '~' => ("AC", 1900, None),
            'W' => ("WA", 14, Some(detail("line 1: expected `2`, got `-1`"))),
            'T' => ("TLE", 2010, Some(detail("used more than 2 s of CPU time"))),
            'R' => ("RE", 9, Some(detail("exited with code 1"))),
            'J' => ("JE", 12, Some(detail("the checker crashed"))),
            'C' => ("CE", 0, None),
            _ => ("SKIP", 0, None),
        };
        let ms = if hidden && ms > 0 { 777 } else { ms };
        json!({
            "name": outline["name"], "verdict": verdict, "cpu_ms": ms, "wall_ms": ms,
            "memory_kib": if ms > 0 { 9216 } else { 0 }, "cached": false, "message": message, "close": mark == '~',
            "diff": (mark == 'W').then(|| detail("-2\n+-1")),
            "stderr": (mark == 'R').then(|| detail("Traceback (most recent call last):\nIndexError: out of range")),
        })
    };
    let cases: Vec<_> = problem["cases"].as_array().unwrap().iter().zip(marks.chars()).map(case).collect();
    let mut verdicts = cases.iter().map(|case| case["verdict"].as_str().unwrap());
    let verdict = verdicts.find(|&verdict| verdict != "AC").unwrap_or("AC");
    let score = 100.0 * marks.matches(['.', '~']).count() as f64 / marks.len() as f64;
    json!({
        "problem": problem["id"], "submission": name, "language": "python", "verdict": verdict,
        "expected_verdict": "AC", "score": (!marks.contains(['J', '-'])).then_some(score), "max_score": 100,
        "passed": verdict == "AC", "cases": cases,
        "message": (verdict == "CE").then(|| format!("{name}:1: error: expected `;`\n  int x\n       ^")),
    })
}

/// A run of one problem, with a result for each name and its marks.
pub fn class(kinds: &str, rows: &[(&str, &str)]) -> Value {
    let problem = problem("king", kinds);
    let results: Vec<_> = rows.iter().map(|(name, marks)| result(&problem, name, marks)).collect();
    json!({"schema": 1, "sandbox": "namespaces", "problems": [problem], "results": results})
}

/// A class with every kind of outcome, whose last case is hidden.
pub fn mixed() -> Value {
    let mut run = class(
        "vvvh",
        &[
            ("student-01", "...."),
            ("student-02", ".W.W"),
            ("student-03", ".W.W"),
            ("student-04", "~.T."),
            ("student-05", "...R"),
            ("student-06", "CCCC"),
            ("student-07", ".J.."),
            ("student-08", "R..."),
        ],
    );
    run["results"][2]["student"] = student("Student C", "canvas", "103");
    run["results"][2]["student"]["late"] = json!(true);
    run
}

/// A class in which every seventh student passes and the rest make many different mistakes.
pub fn large(students: usize, cases: usize) -> Value {
    let mark = |student: usize, case: usize| match (student % 7, (case * 31 + student % 40) % 23) {
        (1..=4, 0) | (2, 1..5) => 'W',
        (5, 0..3) => 'T',
        (6, 0..9) => 'R',
        _ => '.',
    };
    let row = |student| (format!("student-{student:03}"), (0..cases).map(|case| mark(student, case)).collect());
    let rows: Vec<(String, String)> = (1..=students).map(row).collect();
    let rows: Vec<_> = rows.iter().map(|(name, marks)| (name.as_str(), marks.as_str())).collect();
    class(&"v".repeat(cases), &rows)
}

pub fn student(name: &str, site: &str, id: &str) -> Value {
    json!({"name": name, "site": site, "id": id, "late": false, "anonymous": false})
}

/// Saves the run and gives it to `adjudge report`.
pub fn report(desk: &Desk, run: &Value, args: &[&str]) -> Finished {
    desk.write("run.json", run.to_string()).run(&[&["report", "run.json"], args].concat())
}
