//! The web pages, in real Chromium.

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::need;
use crate::runs::{SECRET, large, mixed, report};
use crate::safety::{MARKUP, with_text_everywhere};
use crate::support::Desk;

pub const NAMES: &str = ".grid tbody th";

pub fn open(desk: &Desk, run: &Value) -> Browser {
    report(desk, run, &["--html", "report.html", "--feedback", "pages"]);
    let mut browser = Browser::start();
    browser.open(&desk.path("report.html"));
    browser
}

#[test]
fn the_whole_page_works_by_keyboard() {
    need!("chromium");
    let desk = Desk::new();
    let mut page = open(&desk, &mixed());
    assert_eq!(page.texts(".histogram .bar"), ["1", "", "", "", "", "2", "", "3", "", "", "1"]);
    assert_eq!(page.texts(".hardest .number"), ["3 of 7", "2 of 6", "1 of 7", "1 of 7"]);
    assert_eq!(page.texts(".grid tbody tr:nth-child(4) .mark"), ["✓", "✓", "T", "✓"], "marks need no colour");

    page.tab_to(".finding:nth-child(2) summary");
    page.press("Enter Tab Enter");
    assert_eq!(page.texts(NAMES), ["student-02", "student-03 late"]);
    page.press("End ArrowLeft ArrowLeft Enter");
    assert_eq!(page.texts("dialog[open] .case b"), ["case-2"]);
    assert_eq!(page.texts("dialog .diff span"), ["- 2", "+ -1"]);
    assert_eq!(page.text("document.querySelector('dialog .route').getAttribute('points')"), "0,0 1,2 2,0");
    page.press("Escape");
    assert_eq!(page.text("document.activeElement.title"), "case-2: WA", "the focus returns");
    page.press("End Enter");
    assert!(page.texts("dialog[open]")[0].contains(SECRET), "the teacher sees hidden cases");

    page.open(&desk.path("report.html"));
    page.tab_to(".grid th");
    page.press("ArrowRight ArrowRight Enter");
    assert_eq!(page.texts(NAMES)[..3], ["student-07", "student-06", "student-02"]);
    page.press("ArrowDown ArrowDown End Enter");
    assert!(page.texts("dialog[open] pre")[0].contains("error: expected `;`"));
    page.press("Escape PageUp Home ArrowRight ArrowRight Enter");
    assert_eq!(page.texts(NAMES)[0], "student-01");
    assert_eq!(page.texts("[aria-sort=descending]"), ["Score"]);
    page.press("Tab");
    assert_eq!(page.eval("document.activeElement.matches('.grid *')"), false, "the grid is one stop for Tab");

    page.open(&desk.path("report.html"));
    page.tab_to(".verdict");
    page.press("ArrowDown ArrowDown");
    assert_eq!(page.texts(".tally"), ["2 of 8"]);
    page.tab_to(".search");
    page.call("Input.insertText", json!({"text": "student c"}));
    assert_eq!(page.texts(NAMES), ["student-03 late"]);
    page.assert_quiet();
}

#[test]
fn a_large_class_is_drawn_in_batches_and_searched_whole() {
    need!("chromium");
    let desk = Desk::new();
    let mut page = open(&desk, &large(500, 100));
    let first = page.texts(NAMES).len();
    assert!((20..100).contains(&first), "{first}");
    page.eval("document.querySelector('.extend').click()");
    assert_eq!(page.texts(NAMES).len(), 2 * first);
    page.eval("document.querySelector('.search').focus()");
    page.call("Input.insertText", json!({"text": "-499"}));
    assert_eq!(page.texts(NAMES), ["student-499"]);
    assert!(desk.read("report.html").len() < 3 << 20);
    page.assert_quiet();
}

#[test]
fn students_text_stays_text_in_light_and_dark() {
    need!("chromium");
    let desk = Desk::new();
    let mut page = open(&desk, &with_text_everywhere(MARKUP));
    for row in 1..=3 {
        page.eval(&format!("document.querySelector('.grid').rows[{row}].cells[0].click()"));
        assert!(page.texts("dialog[open] #detail")[0].contains(MARKUP));
        assert_eq!(page.texts("dialog .code"), [format!("{MARKUP}x = 1")]);
        assert_eq!(page.texts("img, marquee").len(), 0);
        page.press("Escape");
    }
    let mut backgrounds = Vec::new();
    for scheme in ["light", "dark"] {
        let features = json!([{"name": "prefers-color-scheme", "value": scheme}]);
        page.call("Emulation.setEmulatedMedia", json!({"features": features}));
        backgrounds.push(page.text("getComputedStyle(document.body).backgroundColor"));
    }
    assert_ne!(backgrounds[0], backgrounds[1]);
    for file in std::fs::read_dir(desk.path("pages")).unwrap() {
        page.open(&file.unwrap().path());
        assert!(page.texts("main")[0].contains(MARKUP));
        assert_eq!(page.texts("img, marquee, script").len(), 0);
    }
    page.assert_quiet();
}
