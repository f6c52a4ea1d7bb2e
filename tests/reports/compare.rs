use crate::runs::{class, report};
use crate::support::Desk;

#[test]
fn changed_grades_are_listed_with_the_cases_behind_them() {
    let desk = Desk::new();
    let old = class("vh", &[("down", ".."), ("gone", ".."), ("judged", ".J"), ("same", ".."), ("up", "W.")]);
    let new = class("vhv", &[("added", "..."), ("down", "..W"), ("judged", "..."), ("same", "..."), ("up", "...")]);
    desk.write("old.json", old.to_string());
    let changes = report(&desk, &new, &["--compare", "old.json", "--csv", "new.csv"]).exits(1).stdout;
    insta::assert_snapshot!(changes);
    assert!(desk.read("new.csv").contains("down,66.67"));
    assert_eq!(report(&desk, &old, &["--compare", "old.json"]).stdout, "0 results changed, 5 unchanged\n");
}
