//! `adjudge schema`.

use super::console::Console;
use super::exit::Exit;
use crate::error::Result;
use crate::problem;

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<Exit> {
    Console::Stdout.print(&text()).map(|()| Exit::Passed)
}

pub fn text() -> String {
    let schema = problem::schema();
    serde_json::to_string_pretty(&schema).unwrap_or_else(|_| schema.as_value().to_string()) + "\n"
}
