//! The pairs side by side, in a real browser.

use crate::browser::Browser;
use crate::programs::{EVERY_DISGUISE, PYTHON, own};
use crate::{class, need};

fn open_first_pair(browser: &mut Browser) {
    browser.click(".pair summary");
    browser.eval("new Promise(done => setTimeout(done, 0)).then(() => new Promise(requestAnimationFrame))");
}

#[test]
fn a_passage_that_is_chosen_is_brought_into_view_in_both_programs() {
    need!("chromium");
    let desk = class(9);
    desk.write("class/x.py", PYTHON.program(own(1, 3), EVERY_DISGUISE));
    desk.run(&["similar", "class", "--html", "r.html"]).exits(0);
    let mut browser = Browser::start();
    browser.resize(1200, 500);
    browser.open(&desk.path("r.html"));
    assert_eq!(browser.text("document.querySelector('h1').textContent"), "1 pair stands out among 10 submissions");
    open_first_pair(&mut browser);
    assert_eq!(browser.texts(".both h4"), ["s01.py", "x.py"]);
    assert_eq!(browser.texts(".passages button"), ["1", "2", "3"]);
    let shown = "[...document.querySelectorAll('.pane')].map(pane => {
        const [line, view] = [pane.querySelector('.chosen'), pane.getBoundingClientRect()];
        const top = line.getBoundingClientRect().top;
        return top >= view.top && top < view.bottom ? line.textContent.split('(')[0] : 'out of view';
    }).join()";
    assert_eq!(browser.text(shown), "def part100,def work100");
    browser.click(".passages button:nth-of-type(3)");
    assert_eq!(browser.text(shown), "def part102,def work102");
    browser.click(".passages button:nth-of-type(2)");
    browser.eval("document.querySelector('.both > :last-child .pane').scrollTop = 0");
    browser.click(".both > :first-child [data-passage='1']");
    assert_eq!(browser.text(shown), "def part101,def work101");
    browser.resize(360, 700);
    assert_eq!(browser.eval("document.documentElement.scrollWidth <= 360"), true);
    browser.assert_quiet();
}

#[test]
fn the_teacher_s_page_has_the_pairs_beside_the_grades() {
    need!("chromium", "python3");
    let desk = crate::grading::graded_class();
    desk.run(&["grade", "p", "class", "--similar", "--html", "r.html"]).exits(1);
    let mut browser = Browser::start();
    browser.open(&desk.path("r.html"));
    open_first_pair(&mut browser);
    assert_eq!(browser.texts(".pair[open] .badge"), ["stands out", "same wrong output on 1 case"]);
    assert_eq!(browser.texts(".both h4"), ["s01.py", "s02.py"]);
    assert_eq!(browser.texts(".grid tbody tr").len(), 19);
    browser.assert_quiet();
}
