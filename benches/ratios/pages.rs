//! Writing feedback pages for a very large class, and opening the teacher's page for a large one.

use std::fs;

use serde_json::Value;

use crate::bench::{Bench, at_most, median, show};

const CASES: usize = 40;

/// A program of about 200 lines. Two in three fail some cases, by a crash or by a wrong answer of their own.
fn program(student: usize) -> String {
    let helper =
        |number| format!("def scale_{number}(x):\n    \"\"\"Scales x.\"\"\"\n    return x * {number}  # exact\n\n");
    let fault = ["0", "[0][n % 4 == 0]", &format!("{student} * (n % 5 == 0)")][student % 3].to_owned();
    format!("{}n = int(input())\nprint(scale_2(n) + {fault})\n", (0..50).map(helper).collect::<String>())
}

pub fn run() {
    let bench = Bench::new();
    let cases: String = (0..CASES).map(|n| format!("  - {{input: {n}, expected: {}}}\n", 2 * n)).collect();
    for problem in ["double", "twice"] {
        bench.write(&format!("problems/{problem}.yaml"), format!("cases:\n{cases}"));
        (0..300).for_each(|student| bench.write(&format!("class/s{student}/{problem}.py"), program(student)));
    }
    bench.adjudge("grade problems class --fail-under 0 --json 300.json --html report.html");

    let mut run: Value = serde_json::from_slice(&fs::read(bench.path("300.json")).expect("a run")).expect("JSON");
    let copies = |result: Value| {
        (0..10).map(move |copy| {
            let mut result = result.clone();
            result["submission"] = format!("{}-{copy}", result["submission"].as_str().expect("a name")).into();
            result
        })
    };
    run["results"] = run["results"].as_array().expect("results").clone().into_iter().flat_map(copies).collect();
    bench.write("3000.json", run.to_string());
    let [few, many] = [300, 3000].map(|count| {
        median((0..3).map(|round| bench.adjudge(&format!("report {count}.json --feedback {count}-{round}")).wall))
    });
    let copying = median((0..3).map(|round| bench.measure(&["/bin/cp", "-r", "3000-0", &format!("c{round}")]).wall));
    println!("pages: feedback for 3,000 students on two problems of {CASES} cases, in {many:.2} s");
    at_most("time over that for 300", many / few, 11.0);
    show("time over that of copying the pages", many / copying);

    if bench.command("chromium").arg("--version").output().is_err() {
        return println!("  skipped opening the teacher's page: chromium is not on PATH");
    }
    bench.write("empty.html", "<!doctype html>");
    let [empty, report] = ["empty.html", "report.html"].map(|page| {
        let browser = "/usr/bin/env chromium --headless --no-sandbox --disable-gpu --no-first-run --user-data-dir=profile \
                       --disable-background-networking --disable-component-update --window-size=1400,900 --screenshot";
        let url = format!("file://{}", bench.path(page).display());
        let words: Vec<_> = browser.split_whitespace().chain([&*url]).collect();
        median((0..5).map(|_| bench.measure(&words).wall))
    });
    let size = fs::metadata(bench.path("report.html")).expect("a page").len() as f64 / 1e6;
    println!(
        "pages: the teacher's page for 300 students, of {size:.1} MB, takes Chromium {:.2} s more",
        report - empty
    );
    show("time from Chromium's start to a picture of it, over that for an empty page", report / empty);
}
