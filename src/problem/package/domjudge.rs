//! The files in which DOMjudge keeps a problem's settings.

use std::path::Path;
use std::time::Duration;

use crate::model::units::{self, MIB};
use crate::problem::findings::Findings;
use crate::{files, text};

/// These say how a contest lists the problem, and change no result.
const METADATA: &str = "probid short-name shortname externalid color allow_submit allow_judge";

#[derive(Debug, Default)]
pub struct DomjudgeSettings {
    pub name: Option<String>,
    pub time: Option<Duration>,
    pub validator_flags: Vec<String>,
}

pub fn read(home: &Path, findings: &mut Findings) -> DomjudgeSettings {
    let (ini, bare) = (home.join("domjudge-problem.ini"), home.join(".timelimit"));
    let mut text_of = |path: &Path| {
        let bytes = path.exists().then(|| findings.accept(files::read(path, MIB))).flatten()?;
        Some(String::from_utf8_lossy(&text::as_unix_text(&bytes)).into_owned())
    };
    let (lines, number) = (text_of(&ini).unwrap_or_default(), text_of(&bare));
    let mut settings = DomjudgeSettings::default();
    let mut time = None;
    let pairs = lines.lines().filter(|line| !line.trim().starts_with([';', '#'])).filter_map(|it| it.split_once('='));
    for (key, value) in pairs.map(|(key, value)| (key.trim(), value.trim().trim_matches(['"', '\'']))) {
        match (key, value) {
            ("timelimit", _) => time = time.or(Some((&ini, value))),
            (_, "") | ("points", "1") => {}
            ("name", _) => settings.name = Some(value.to_owned()),
            ("special_compare_args", _) => {
                settings.validator_flags = value.split_whitespace().map(str::to_owned).collect();
            }
            ("special_run" | "special_compare", _) => findings.fault(&ini, format_args!("`{key}` is not supported")),
            _ if METADATA.split_whitespace().any(|known| known == key) => {}
            _ => findings.warn(&ini, format_args!("`{key}` has no effect here")),
        }
    }
    if let Some((path, time)) = time.or(number.as_deref().map(|time| (&bare, time))) {
        settings.time = units::parse_time(time.trim()).map_err(|cause| findings.fault(path, cause)).ok();
    }
    settings
}
