//! `init`, `schema` and `completions`.

use std::process::Command;

use crate::need;
use crate::support::{Desk, shipped};

#[test]
fn the_starter_grades_and_verifies_in_either_language() {
    need!("python3", "rustc");
    for language in ["python", "rust"] {
        let desk = Desk::new();
        desk.run(&["init", "--language", language]).exits(0).says("adjudge grade problems/sum");
        desk.run(&["grade"]).exits(0).says("wrong_answer/no_negatives");
        desk.run(&["verify", "--strict"]).exits(0);
    }
}

#[test]
fn without_python_the_starter_is_in_rust() {
    let desk = Desk::new();
    desk.write("languages.yaml", "python: {tool: [no-such-python]}");
    let configuration = desk.path("configuration");
    std::fs::create_dir_all(configuration.join("adjudge")).unwrap();
    std::fs::rename(desk.path("languages.yaml"), configuration.join("adjudge/languages.yaml")).unwrap();
    assert!(desk.command(&["init", "p"]).env("XDG_CONFIG_HOME", configuration).output().unwrap().status.success());
    assert!(desk.read("p/problem.yaml").contains("accepted/sum.rs"));
}

#[test]
fn capture_the_king_is_written_out_whole() {
    let desk = Desk::new();
    desk.run(&["init", "--capture-the-king", "king"]).exits(0);
    for file in std::fs::read_dir(shipped("problems/capture-the-king/cases")).unwrap().map(Result::unwrap) {
        let name = format!("king/cases/{}", file.file_name().display());
        assert_eq!(desk.read(&name), std::fs::read_to_string(file.path()).unwrap());
    }
    need!("rustc");
    desk.run(&["grade", "king"]).exits(0);
}

#[test]
fn nothing_is_overwritten() {
    let desk = Desk::new();
    desk.write("p/statement.md", "mine").run(&["init", "p"]).exits(2).says("statement.md: exists already");
    assert_eq!((desk.read("p/statement.md"), desk.path("p/problem.yaml").exists()), ("mine".into(), false));
}

#[test]
fn the_published_schema_is_current() {
    let published = std::fs::read_to_string(shipped("docs/problem.schema.json")).unwrap();
    assert!(
        Desk::new().run(&["schema"]).exits(0).stdout == published,
        "run `adjudge schema > docs/problem.schema.json`"
    );
}

#[test]
fn completions_know_the_commands() {
    need!("bash");
    let desk = Desk::new();
    for shell in ["zsh", "fish", "powershell", "elvish"] {
        desk.run(&["completions", shell]).exits(0).says("fail-fast");
    }
    let script = desk.run(&["completions", "bash"]).exits(0).stdout;
    desk.write(
        "c.bash",
        script + "\nCOMP_WORDS=(adjudge ver); COMP_CWORD=1; _adjudge adjudge ver adjudge; echo $COMPREPLY",
    );
    assert_eq!(Command::new("bash").arg(desk.path("c.bash")).output().unwrap().stdout, b"verify\n");
}
