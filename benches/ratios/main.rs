//! Every benchmark, each as a ratio to a baseline measured in the same run. `cargo bench -- NAME` runs one.

mod bench;
mod boards;
mod class;
mod contest;
mod go;
mod loading;
mod pages;
mod peers;
mod plain;
mod plan;
#[cfg(feature = "nats")]
mod queue;
mod scale;
mod searches;
mod similar;
mod spawn;
mod unit_tests;

use std::process::ExitCode;

const BENCHMARKS: &[(&str, fn())] = &[
    ("searches", searches::run),
    ("spawn", spawn::run),
    ("class", class::run),
    ("go", go::run),
    ("contest", contest::run),
    ("tests", unit_tests::run),
    ("plan", plan::run),
    ("similar", similar::run),
    ("pages", pages::run),
    ("loading", loading::run),
    ("scale", scale::run),
    #[cfg(feature = "nats")]
    ("queue", queue::run),
];

fn main() -> ExitCode {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    if let Some(unknown) = wanted.iter().find(|wanted| BENCHMARKS.iter().all(|(name, _)| name != wanted)) {
        eprintln!("there is no benchmark `{unknown}`");
        return ExitCode::FAILURE;
    }
    BENCHMARKS
        .iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name))
        .for_each(|(_, run)| run());
    let missed = bench::missed();
    missed.iter().for_each(|target| eprintln!("missed: {target}"));
    if missed.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
