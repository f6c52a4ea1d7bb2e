//! Runs the manual's examples through the real binary, and follows its links.
//!
//! The pages are README.md, CONTRIBUTING.md and `docs/*.md`. Each gets a folder of its own with copies of `examples`,
//! `problems` and `submissions`, where its code blocks run from top to bottom. In a `sh` block each line is a command.
//! In a `console` block each line after `$ ` is, and the lines below it are an excerpt of its output. Any other block
//! needs a marker, which is an HTML comment above it such as `<!-- file: sum.py -->`:
//!
//! | Marker | Meaning |
//! |---|---|
//! | `exit: 1 0` | The exit codes of the block's last commands. Any other command must exit with 0 |
//! | `file: PATH`, `append: PATH` | The block is written to this file, for a later command to use |
//! | `shows: PATH`, `output` | The block is an excerpt of this file, or of what the last command printed |
//! | `problem`, `problem: FOLDER` | Its keys load as a problem, alone or in place of the same keys of that problem |
//! | `overrides`, `languages` | It loads as overrides, or as a table of languages |
//! | `not run: REASON` | It cannot run here. Its `adjudge` commands are still parsed |
//! | `setup: COMMANDS` | Stands alone: commands that the reader does not see |
//! | `needs: TOOLS` | Stands alone: the page is skipped without these |
//!
//! `MANUAL_PAGES="README setters"` chooses pages. `MANUAL_ROOT` names another checkout, and `MANUAL_BINARY` another binary.

#![cfg(unix)]

#[path = "../support/mod.rs"]
mod support;

mod excerpt;
mod faulty_pages;
mod links;
mod not_run;
mod page;
mod shell;
mod steps;
mod yaml;

use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{env, fs};

use rayon::prelude::*;

use page::Page;

const INDEX: &str = "docs/README.md";

fn checkout() -> PathBuf {
    fs::canonicalize(env::var_os("MANUAL_ROOT").unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into())).unwrap()
}

fn binary() -> PathBuf {
    fs::canonicalize(env::var_os("MANUAL_BINARY").unwrap_or_else(|| env!("CARGO_BIN_EXE_adjudge").into())).unwrap()
}

/// The Markdown files in a folder of the checkout, by their paths from its top.
fn pages_in(folder: &str) -> Vec<String> {
    let names = fs::read_dir(checkout().join(folder)).unwrap().map(|entry| entry.unwrap().file_name());
    let paths = names.map(|name| Path::new(folder).join(name).to_str().unwrap().to_owned());
    let mut pages: Vec<_> = paths.filter(|path| path.ends_with(".md")).collect();
    pages.sort();
    pages
}

fn read_page(path: &str) -> Page {
    Page::parse(path, &fs::read_to_string(checkout().join(path)).unwrap_or_else(|cause| panic!("{path}: {cause}")))
}

fn chosen_pages() -> Vec<Page> {
    let all = [pages_in(""), pages_in("docs")].concat();
    let Ok(names) = env::var("MANUAL_PAGES") else { return all.iter().map(|path| read_page(path)).collect() };
    let find = |name: &str| {
        let found = [format!("{name}.md"), format!("docs/{name}.md")].into_iter().find(|path| all.contains(path));
        read_page(&found.unwrap_or_else(|| panic!("MANUAL_PAGES: there is no page `{name}`")))
    };
    names.split_whitespace().map(find).collect()
}

#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n\n"));
}

#[test]
fn the_examples_run_as_shown() {
    need!("bash", "python3");
    let cache = tempfile::tempdir().unwrap();
    let run = |page: &Page| {
        let start = Instant::now();
        let outcome = steps::run(page, &cache.path().join("cache"));
        println!("{} took {:.1?}", page.path, start.elapsed());
        outcome.err()
    };
    assert_none(&chosen_pages().par_iter().with_max_len(1).filter_map(run).collect::<Vec<_>>());
}

#[test]
fn links_lead_somewhere() {
    assert_none(&chosen_pages().iter().flat_map(links::broken).collect::<Vec<_>>());
}

#[test]
fn the_pages_that_the_source_names_exist() {
    assert_none(&["src", "examples", "problems"].map(links::broken_mentions).concat());
}

#[test]
fn the_index_lists_every_page() {
    if env::var("MANUAL_PAGES").is_ok_and(|names| !names.contains("docs/README")) {
        return;
    }
    let index = read_page(INDEX);
    let is_listed =
        |page: &str| index.links.iter().any(|(_, link)| link.split('#').next() == page.strip_prefix("docs/"));
    let missing = pages_in("docs").into_iter().filter(|page| page != INDEX && !is_listed(page));
    assert_none(&missing.map(|page| format!("{INDEX} has no link to {page}")).collect::<Vec<_>>());
}
