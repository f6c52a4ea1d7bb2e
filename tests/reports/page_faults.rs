//! The pages in Chromium with a class of real size: printing, filters, scrolling, searching and a narrow screen.

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::need;
use crate::page::{NAMES, open};
use crate::runs::{self, class, large, student};
use crate::support::Desk;

/// 120 students on two problems, of 37 cases and of 3.
pub fn two_problems() -> Value {
    let (mut run, second) = (large(120, 37), runs::problem("mean", "vvh"));
    for number in 1..=120 {
        let result =
            runs::result(&second, &format!("student-{number:03}"), if number % 2 == 0 { "..W" } else { "..." });
        run["results"].as_array_mut().unwrap().push(result);
    }
    run["problems"].as_array_mut().unwrap().push(second);
    run
}

fn number(page: &mut Browser, expression: &str) -> f64 {
    page.eval(expression).as_f64().unwrap()
}

/// The text of what the selector finds, where that is displayed and no part of it lies outside the page or its box.
fn in_sight(page: &mut Browser, selector: &str) -> Vec<String> {
    let script = "found => {
        const box = found.getBoundingClientRect();
        if (!found.checkVisibility() || box.right > innerWidth) return false;
        for (let frame = found; frame != document.body; frame = frame.parentElement) {
            if (getComputedStyle(frame).overflow == 'visible') continue;
            if (frame.scrollWidth > frame.clientWidth || frame.scrollHeight > frame.clientHeight) return false;
        }
        return true;
    }";
    let all = format!("[...document.querySelectorAll({selector:?})].filter({script}).map(it => it.textContent.trim())");
    serde_json::from_value(page.eval(&all)).unwrap()
}

#[test]
fn paper_gets_every_student_and_case_with_the_mistakes_open() {
    need!("chromium");
    let run = two_problems().to_string().replace("case-5", &"a long name ".repeat(9));
    let (desk, run) = (Desk::new(), serde_json::from_str(&run).unwrap());
    let mut page = open(&desk, &run);
    let mistakes = page.texts(".finding").len();
    let marks = "document.querySelectorAll('.printed-grid .mark').length";
    page.eval(&format!("addEventListener('beforeprint', () => window.onPaper = {marks})"));
    page.call("Page.printToPDF", json!({}));
    assert_eq!(page.eval("onPaper"), 120 * 40);
    assert_eq!(page.texts(".printed-grid table, .finding[open]").len(), 0, "the screen is as it was");

    // The width of A4 within its margins.
    page.resize(718, 1000);
    page.call("Emulation.setEmulatedMedia", json!({"media": "print"}));
    page.eval("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))");
    assert_eq!(in_sight(&mut page, ".mark").len(), 120 * 40);
    assert_eq!(in_sight(&mut page, "th.case").len(), 40);
    assert_eq!(in_sight(&mut page, "#totals .name").len(), 120);
    assert!(mistakes > 8 && in_sight(&mut page, ".finding .failure").len() == mistakes);
    page.assert_quiet();
}

#[test]
fn the_verdict_filter_looks_at_every_case_and_keeps_missing_work_apart() {
    need!("chromium");
    let desk = Desk::new();
    let mut run = class("vv", &[("a", ".."), ("b", "WT"), ("c", "T."), ("d", "CC"), ("e", "CC"), ("f", ".J")]);
    run["results"][4]["language"] = json!("unknown");
    run["results"][4]["message"] = json!("no program was handed in, only `a.pdf` (a PDF)");
    let mut page = open(&desk, &run);
    for (choice, names) in [
        ("all who failed", "b c d e"),
        ("time limit exceeded", "b c"),
        ("accepted", "a"),
        ("compile error", "d"),
        ("Nothing handed in", "e"),
    ] {
        page.choose(".verdict", choice);
        assert_eq!(page.texts(NAMES).join(" "), names, "{choice}");
    }
    assert_eq!(page.texts(".grid .badge"), ["Nothing handed in"]);
    page.click(".grid .mark");
    assert!(page.texts("dialog[open]")[0].contains("a.pdf"));
    page.open(&desk.path("pages/e.html"));
    assert_eq!(page.texts(".badge"), ["Nothing handed in"]);
    page.assert_quiet();
}

#[test]
fn each_view_starts_at_its_top_and_the_page_stays_behind_a_dialog() {
    need!("chromium");
    let desk = Desk::new();
    let mut page = open(&desk, &two_problems());
    let (dialog, grid) =
        ("document.querySelector('dialog').scrollTop", "document.querySelector('.scroller').scrollTop");
    page.eval("document.querySelector('.scroller').scrollIntoView()");
    page.click(".grid tbody tr:nth-child(2) th");
    let place = number(&mut page, "scrollY");
    for (x, y) in [(300, 500), (300, 500), (5, 5)] {
        page.scroll(x, y, 5000);
    }
    assert!(number(&mut page, dialog) > 100.0 && place > 100.0);
    assert_eq!(number(&mut page, "scrollY"), place);
    page.press("Escape");
    assert_eq!(number(&mut page, "scrollY"), place);
    page.click(".grid tbody tr:nth-child(6) th");
    assert_eq!(number(&mut page, dialog), 0.0);
    page.scroll(300, 500, 300);
    page.press("p");
    assert_eq!(number(&mut page, dialog), 0.0);
    page.press("Escape");
    assert_eq!(page.text("document.activeElement.textContent"), "student-005", "the grid follows the dialog");

    assert_eq!(number(&mut page, &format!("{grid} = 900; {grid}")), 900.0);
    page.click(".grid thead th:nth-child(3)");
    assert_eq!(number(&mut page, grid), 0.0);
    page.assert_quiet();
}

#[test]
fn every_mistake_can_be_reached_under_a_title_of_its_own() {
    need!("chromium");
    let names: Vec<_> = (0..142).map(|number| format!("s{number:03}")).collect();
    let mut run = class("v", &names.iter().map(|name| (name.as_str(), "W")).collect::<Vec<_>>());
    for number in 0..142 {
        run["results"][number]["cases"][0]["symptom"] = json!((number / 2).to_string());
    }
    let desk = Desk::new();
    let mut page = open(&desk, &run);
    for selector in [".finding > summary", ".mistake option:not(:first-child)"] {
        assert_eq!(page.texts(selector).into_iter().collect::<std::collections::HashSet<_>>().len(), 71);
    }
    page.click("[data-finding='70']");
    assert_eq!(page.texts(NAMES), ["s140", "s141"]);
    page.assert_quiet();
}

#[test]
fn a_student_is_found_however_the_name_is_typed() {
    need!("chromium");
    let mut run = class("v", &[("a", "."), ("b", "."), ("c", "."), ("lastfirst", ".")]);
    for (place, name) in ["Łukasz X", "Søren O'Y", "First Zoë Last"].into_iter().enumerate() {
        run["results"][place]["student"] = student(name, "moodle", &format!("710{place}"));
    }
    run["results"][0]["student"]["late"] = json!(true);
    let desk = Desk::new();
    let mut page = open(&desk, &run);
    for (query, names) in [
        ("lukasz", "a late"),
        ("soren", "b"),
        ("SØREN o’y", "b"),
        ("zoe", "c"),
        ("Last, First", "c lastfirst"),
        ("7101", "b"),
        ("ate", ""),
    ] {
        page.fill(".search", query);
        assert_eq!(page.texts(NAMES).join(" "), names, "{query}");
    }
    page.assert_quiet();
}

#[test]
fn a_narrow_feedback_page_breaks_no_word_and_starts_with_each_score() {
    need!("chromium");
    let desk = Desk::new();
    let mut page = open(&desk, &two_problems());
    page.resize(360, 640);
    page.open(&desk.path("pages/student-006.html"));
    let broken = "(() => {
        const [texts, broken] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), []];
        while (texts.nextNode()) for (const word of texts.currentNode.data.matchAll(/[\\w.]+/g)) {
            const range = new Range();
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            if (range.getClientRects().length > 1) broken.push(word[0]);
        }
        return broken;
    })()";
    assert_eq!(page.eval(broken), json!([]));
    assert!(number(&mut page, "document.documentElement.scrollWidth") <= 360.0);
    assert_eq!(
        page.texts("header td"),
        ["Problem king", "59.46/100", "Problem mean", "66.67/100", "Total", "126.13/200"]
    );
    assert!(number(&mut page, "document.querySelector('header').getBoundingClientRect().bottom") < 640.0);
    assert!(
        page.texts("#problem-2 .card p").iter().any(|it| it.contains("every visible case, but failed 1 hidden case"))
    );
    assert!(!page.texts("#problem-1")[0].contains("hidden"));
    page.assert_quiet();
}

#[test]
#[cfg(unix)]
fn a_long_name_and_a_long_input_can_be_seen_whole() {
    need!("chromium");
    let (desk, name, input) = (Desk::new(), "name".repeat(30), format!("{}end", "12345 ".repeat(400)));
    let case = format!("{{name: {name}, input: {input}, files: {{a.txt: {input}}}, expected: 1}}");
    desk.write("p.yaml", format!("cases: [{case}]")).write(&format!("{name}.sh"), "#!/bin/sh\necho 2\n");
    desk.run(&["grade", "p.yaml", &format!("{name}.sh"), "--html=r.html", "--feedback=pages"]).exits(1);
    let mut page = Browser::start();
    page.open(&desk.path("r.html"));
    assert_eq!(in_sight(&mut page, ".grid tbody th, th.case span"), [name.clone(), format!("{name}.sh")]);
    for file in [desk.path("r.html"), std::fs::read_dir(desk.path("pages")).unwrap().next().unwrap().unwrap().path()] {
        page.open(&file);
        page.eval("document.querySelectorAll('.finding, .whole').forEach(it => it.querySelector('summary').click())");
        let wholes = "[...document.querySelectorAll('.whole[open] pre')]
            .map(it => [it.innerText, it.scrollWidth > it.clientWidth])";
        assert_eq!(page.eval(wholes), json!([[input, false], [input, false]]));
    }
    page.assert_quiet();
}
