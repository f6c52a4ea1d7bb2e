//! `--help` leads a newcomer to the right command and flag.

use crate::support::Desk;

/// The lines below a heading, up to the next.
fn section<'a>(help: &'a str, heading: &str) -> Vec<&'a str> {
    help.lines().skip_while(|line| *line != heading).skip(1).take_while(|line| line.starts_with(' ')).collect()
}

#[test]
fn every_flag_of_every_command_is_under_a_heading_that_says_what_it_is_for() {
    let desk = Desk::new();
    let top = desk.run(&["-h"]).exits(0).says("Where to start").stdout;
    let lines = section(&top, "Commands:").into_iter().filter(|line| !line.starts_with("   "));
    let commands: Vec<_> = lines.filter_map(|line| line.split_whitespace().next()).filter(|it| *it != "help").collect();
    assert!(commands.contains(&"grade") && commands.contains(&"export"), "{top}");
    for command in commands {
        let help = desk.run(&[command, "-h"]).exits(0).stdout;
        let ungrouped = section(&help, "Options:");
        assert!(ungrouped.len() == 1 && ungrouped[0].contains("--help"), "{help}");
    }
}
