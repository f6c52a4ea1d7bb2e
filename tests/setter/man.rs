//! `man`, which writes the manual pages.

use crate::support::Desk;

#[test]
fn every_command_has_a_page_with_every_flag_of_its_help() {
    let desk = Desk::new();
    let mut write = desk.command(&["man", "pages"]);
    assert!(write.env("ADJUDGE_QUEUE", "nats://from-the-builder").status().unwrap().success());
    let page = |name: &str| desk.read(&format!("pages/{name}.1")).replace("\\-", "-");
    for command in ["grade", "verify", "cache"] {
        assert!(page("adjudge").contains(&format!("adjudge-{command}(1)")));
        let (help, page) = (desk.run(&[command, "--help"]).exits(0).stdout, page(&format!("adjudge-{command}")));
        let flags: Vec<_> =
            help.split([' ', '\n', '=', '[', ']', '`', ',']).filter(|it| it.starts_with("--")).collect();
        assert!(!flags.is_empty() && page.contains("EXIT STATUS"));
        for flag in flags {
            assert!(page.contains(flag), "the page of {command} lacks {flag}");
        }
    }
    assert!(page("adjudge-cache-clear").contains("adjudge cache clear"));
    assert!(!desk.path("pages/adjudge-man.1").exists());
    for entry in std::fs::read_dir(desk.path("pages")).unwrap() {
        assert!(!std::fs::read_to_string(entry.unwrap().path()).unwrap().contains("builder"));
    }
}

#[test]
fn a_folder_that_cannot_be_made_is_named() {
    Desk::new().write("taken", "").run(&["man", "taken"]).exits(3).says("taken");
}
