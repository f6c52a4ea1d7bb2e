//! A package's problem.yaml.

use std::path::Path;
use std::time::Duration;

use super::constants::Constants;
use super::domjudge;
use super::keys::{read_yaml, refuse_unknown_keys, value, warn_of_keys, words};
use super::scoring::FolderScoring;
use crate::language::Languages;
use crate::model::units::{self, GIB, KIB, MIB};
use crate::model::{Limits, Requirements, StatedLimits, Timing};
use crate::problem::findings::Findings;
use crate::problem::language_name;
use crate::problem::spec::{parse_amount, parse_flag, parse_passes};
use crate::yaml::{Node, Reader};

const KEYS: &str = "problem_format_version type name uuid version source source_url license rights_owner keywords \
                    limits languages";
const LEGACY_KEYS: &str = "author validation validator_flags scoring grading libraries";
const NEWER_KEYS: &str = "credits author embargo_until allow_file_writing constants";
const LIMIT_KEYS: &str = "time_limit memory output code compilation_time compilation_memory validation_time \
                          validation_memory validation_output";
const LEGACY_LIMIT_KEYS: &str = "time_multiplier time_safety_margin";
const NEWER_LIMIT_KEYS: &str = "time_multipliers time_resolution validation_passes";
/// The time limit of solutions while the real one is derived from them, and while they write answers.
const PROVISIONAL_TIME: Duration = Duration::from_secs(60);
const USUAL_PASSES: u32 = 2;

#[derive(Debug, Default)]
pub struct Settings {
    pub name: String,
    pub is_legacy: bool,
    /// It states `legacy-icpc`, the subset of the legacy format.
    pub is_icpc: bool,
    pub is_scoring: bool,
    /// What the folders under `data` start from, where they are scored the legacy way.
    pub scoring: FolderScoring,
    pub is_interactive: bool,
    /// A legacy package says that it has an output validator.
    pub is_custom: bool,
    /// A legacy package says that its validator writes scores.
    pub checker_scores: bool,
    pub validator_flags: Vec<String>,
    pub limits: Limits,
    pub validation_limits: StatedLimits,
    pub build_limits: StatedLimits,
    /// The most passes of a multi-pass problem.
    pub passes: Option<u32>,
    pub is_output_only: bool,
    pub counts_stderr_as_output: bool,
    pub timing: Timing,
    pub requirements: Requirements,
}

pub fn read(home: &Path, main: Option<&Path>, languages: &Languages, findings: &mut Findings) -> (Settings, Constants) {
    let mut settings = Settings {
        is_legacy: true,
        scoring: FolderScoring::legacy(),
        limits: Limits { time: PROVISIONAL_TIME, memory: 2 * GIB, output: 8 * MIB, ..Limits::default() },
        timing: Timing { is_unstated: true, headroom: 5.0, margin: 2.0, ..Timing::default() },
        validation_limits: StatedLimits { time: Some(PROVISIONAL_TIME), ..StatedLimits::default() },
        ..Settings::default()
    };
    let constants = main.and_then(|main| {
        read_yaml(main, &Constants::default(), findings, |reader, root| {
            settings.read(reader, root, languages)?;
            Some(Constants::read(reader, root.get("constants")?))
        })
    });
    let domjudge = domjudge::read(home, findings);
    if let Some(time) = domjudge.time.filter(|_| settings.timing.is_unstated) {
        (settings.limits.time, settings.timing.is_unstated) = (time, false);
    }
    if settings.name.is_empty() {
        settings.name = domjudge.name.unwrap_or_default();
    }
    if settings.validator_flags.is_empty() {
        settings.validator_flags = domjudge.validator_flags;
    }
    // Files of outputs take no time, so there may be nothing to derive a limit from.
    settings.timing.is_unstated &= !settings.is_output_only;
    (settings, constants.flatten().unwrap_or_default())
}

impl Settings {
    /// `None` for a version whose keys may mean anything.
    fn read(&mut self, reader: &mut Reader<'_>, root: &Node, languages: &Languages) -> Option<()> {
        if root.get("problem_format_version").is_some() {
            self.is_legacy = value(reader, root, "problem_format_version", |version| match version {
                "legacy" | "legacy-icpc" => Ok(true),
                "2025-09" | "2025-09-draft" | "2023-07" | "2023-07-draft" => Ok(false),
                _ => Err(format!("version `{version}` is not supported; legacy and 2025-09 are")),
            })?;
        }
        if !self.is_legacy {
            self.timing = Timing { is_unstated: true, ..Timing::default() };
        }
        refuse_unknown_keys(reader, root, &format!("{KEYS} {}", if self.is_legacy { LEGACY_KEYS } else { NEWER_KEYS }));
        let name = root.at("name");
        let title =
            name.get("en").or(name.entries().first().map(|entry| &entry.value)).filter(|_| root.get("name").is_some());
        self.name = title.unwrap_or(name).text().unwrap_or_default().to_owned();
        self.read_kinds(reader, root);
        self.is_icpc = root.at("problem_format_version").text() == Some("legacy-icpc");
        if self.is_icpc {
            let cause = "is read as in version `legacy`, although `legacy-icpc` has no such key";
            warn_of_keys(reader, root, "type grading scoring languages", cause);
        }
        if root.get("allow_file_writing").and_then(Node::text).is_some_and(|text| parse_flag(text) != Ok(true)) {
            let cause = "has no effect: a submission may always write to its own working folder";
            warn_of_keys(reader, root, "allow_file_writing", cause);
        }
        let list = |reader: &mut Reader<'_>, key| root.get(key).map(|node| words(reader, node)).unwrap_or_default();
        self.validator_flags = list(reader, "validator_flags");
        for code in list(reader, "languages").iter().filter(|code| *code != "all") {
            let warn = |warning| reader.warn(root.at("languages"), warning);
            self.requirements.languages.push(language_name::resolve(languages, code, warn));
        }
        for map in ["scoring", "grading"].iter().filter_map(|key| root.get(key)) {
            self.scoring.read_problem(reader, map, self.is_scoring);
        }
        if let Some(libraries) = root.get("libraries") {
            reader.fault(libraries, "`libraries` is not supported");
        }
        if let Some(limits) = root.get("limits") {
            self.read_limits(reader, limits);
        }
        Some(())
    }

    fn read_kinds(&mut self, reader: &mut Reader<'_>, root: &Node) {
        let mut is_pass_fail = false;
        let stated = ["type", "validation"].into_iter().filter_map(|key| Some((key, root.get(key)?)));
        let stated: Vec<_> =
            stated.flat_map(|(key, node)| words(reader, node).into_iter().map(move |word| (key, node, word))).collect();
        for (key, node, word) in stated {
            match (key, &*word) {
                ("type", "pass-fail") => is_pass_fail = true,
                ("validation", "default") => {}
                ("type", "scoring") => self.is_scoring = true,
                ("validation", "custom") => self.is_custom = true,
                ("validation", "score") => (self.checker_scores, self.is_custom) = (true, true),
                (_, "interactive") => (self.is_interactive, self.is_custom) = (true, true),
                (_, "multi-pass") => (self.passes, self.is_custom) = (Some(USUAL_PASSES), true),
                ("type", "submit-answer") => self.is_output_only = true,
                _ => reader.fault(node, format!("`{word}` is not a known `{key}`")),
            }
        }
        if is_pass_fail && self.is_scoring {
            reader
                .warn(root.at("type"), "a problem cannot be both `pass-fail` and `scoring`; it is taken for `scoring`");
        }
        if self.is_output_only && (self.is_interactive || self.passes.is_some()) {
            reader.fault(root.at("type"), "a `submit-answer` problem cannot be `interactive` or `multi-pass`");
        }
        if self.checker_scores && !self.is_scoring {
            let cause = "`score` is only for a problem with `type: scoring`, so a score.txt is a judge error here";
            reader.warn(root.at("validation"), cause);
        }
    }

    fn read_limits(&mut self, reader: &mut Reader<'_>, node: &Node) {
        if !node.is_map() {
            reader.fault(node, format!("`limits` should be a map, not {}", node.shape()));
        }
        let own = if self.is_legacy { LEGACY_LIMIT_KEYS } else { NEWER_LIMIT_KEYS };
        refuse_unknown_keys(reader, node, &format!("{LIMIT_KEYS} {own}"));
        self.counts_stderr_as_output = !self.is_legacy && node.get("output").is_some();
        let Self { limits, timing, .. } = self;
        if let Some(time) = value(reader, node, "time_limit", units::parse_time) {
            (limits.time, timing.is_unstated) = (time, false);
        }
        limits.memory = value(reader, node, "memory", units::parse_size).unwrap_or(limits.memory);
        limits.output = value(reader, node, "output", units::parse_size).unwrap_or(limits.output);
        timing.resolution = value(reader, node, "time_resolution", units::parse_time).unwrap_or(timing.resolution);
        let (map, headroom, margin) = match node.get("time_multipliers") {
            Some(map) => (map, "ac_to_time_limit", "time_limit_to_tle"),
            None => (node, "time_multiplier", "time_safety_margin"),
        };
        if node.get("time_multipliers").is_some() {
            if !map.is_map() {
                reader.warn(map, format!("`time_multipliers` has no effect: it should be a map, not {}", map.shape()));
            }
            refuse_unknown_keys(reader, map, &format!("{headroom} {margin}"));
        }
        let factor = |text: &str| {
            parse_amount(text)
                .ok()
                .filter(|factor| (1.0..=1000.0).contains(factor))
                .ok_or("it is from 1 to 1000".into())
        };
        timing.headroom = value(reader, map, headroom, factor).unwrap_or(timing.headroom);
        timing.margin = value(reader, map, margin, factor).unwrap_or(timing.margin);
        self.validation_limits = StatedLimits {
            time: value(reader, node, "validation_time", units::parse_time).or(self.validation_limits.time),
            memory: value(reader, node, "validation_memory", units::parse_size),
            output: value(reader, node, "validation_output", units::parse_size),
        };
        self.build_limits = StatedLimits {
            time: value(reader, node, "compilation_time", units::parse_time),
            memory: value(reader, node, "compilation_memory", units::parse_size),
            output: None,
        };
        match value(reader, node, "validation_passes", parse_passes) {
            Some(passes) if self.passes.is_some() => self.passes = Some(passes),
            Some(_) => {
                reader.fault(node.at("validation_passes"), "`validation_passes` is only for a multi-pass problem")
            }
            None => {}
        }
        self.requirements.code_limit = value(reader, node, "code", parse_amount).map(|size| (size * KIB as f64) as u64);
    }
}
