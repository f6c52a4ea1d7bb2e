//! `adjudge man`, which writes the manual pages that the packages install.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::CommandFactory;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use super::exit::Exit;
use crate::error::Result;
use crate::files;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Where to write adjudge.1, and a page for each command
    folder: PathBuf,
}

const EXIT_CODES: [(Exit, &str); 5] = [
    (Exit::Passed, "Success: every submission got its expected verdict, or every check passed"),
    (Exit::Failed, "A submission or a check failed"),
    (Exit::BadInput, "Bad usage, a bad problem, or nothing to grade"),
    (Exit::JudgeFailed, "The judge failed, or a report could not be written"),
    (Exit::Interrupted, "Interrupted"),
];

pub fn run(args: Args) -> Result<Exit> {
    let mut command = super::Command::command().disable_help_subcommand(true);
    // This gives each command its full name, such as `adjudge-grade`.
    command.build();
    write_pages(&command, &args).map(|()| Exit::Passed)
}

fn write_pages(command: &clap::Command, args: &Args) -> Result<()> {
    let version = env!("CARGO_PKG_VERSION");
    // An empty date would be dropped from the title line, and the fields after it would shift.
    let page = Man::new(command.clone()).date("\"\"").source(format!("adjudge {version}")).manual("adjudge manual");
    files::replace_with(&args.folder.join(page.get_filename()), |out| {
        page.render(out)?;
        write_closing_sections(out)
    })?;
    command.get_subcommands().filter(|it| !it.is_hide_set()).try_for_each(|it| write_pages(it, args))
}

fn write_closing_sections(out: &mut dyn Write) -> io::Result<()> {
    let mut roff = Roff::new();
    roff.control("SH", ["EXIT STATUS"]);
    for (exit, meaning) in EXIT_CODES {
        roff.control("TP", []).text([bold((exit as u8).to_string())]).text([roman(meaning)]);
    }
    roff.control("SH", ["SEE ALSO"]).text([
        roman("The full manual and its examples are in "),
        bold("share/doc/adjudge"),
        roman(", beside the bin folder that holds adjudge. Start with README.md."),
    ]);
    roff.to_writer(out)
}
