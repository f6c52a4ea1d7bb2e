//! The library, from an executable that is not adjudge.

use adjudge::{ErrorKind, Problem, Run, Verdict};

use crate::support::Finished;
use crate::{ECHO, echo_problem};

#[test]
fn a_cargo_test_can_grade() {
    let desk = echo_problem(2, "");
    // The library reads the cache's place from the environment, which only a new process can be given safely.
    if std::env::var_os("ADJUDGE_LIBRARY_TEST").is_none() {
        let mut again = std::process::Command::new(std::env::current_exe().unwrap());
        again
            .args(["--exact", "library::a_cargo_test_can_grade"])
            .env("ADJUDGE_LIBRARY_TEST", "1")
            .env("ADJUDGE_CACHE_DIR", desk.cache());
        Finished::of(&mut again).exits(0).says("1 passed");
        return;
    }
    desk.script("right", ECHO).script("wrong", "echo 1");
    let problem = Problem::load(desk.path("p.yaml")).unwrap();
    assert_eq!(problem.id(), "p");
    assert!(problem.grade([desk.path("right")]).unwrap().passed());
    let run = problem.grade([desk.path("wrong")]).unwrap();
    assert!(!run.passed() && run.to_string().contains("expected `2`, got `1`"), "{run}");
    assert_eq!((run.results[0].verdict, run.results[0].score), (Verdict::WrongAnswer, Some(50.0)));
    assert_eq!(run.sandbox, desk.grade(&["p.yaml", "right"]).json()["sandbox"]);
}

#[test]
fn a_saved_run_can_be_read_and_a_bad_problem_is_an_error() {
    let desk = echo_problem(1, "");
    desk.script("s", ECHO).run(&["grade", "p.yaml", "s", "--json", "run.json"]).exits(0);
    assert_eq!(Run::read(desk.path("run.json")).unwrap().results[0].cases[0].verdict, Verdict::Accepted);
    assert_eq!(Problem::load(desk.path("run.json")).unwrap_err().kind(), ErrorKind::Input);
}
