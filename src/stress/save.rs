//! Writes failing inputs as a problem file that needs nothing of the problem that they came from.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;

use crate::error::{Error, Result};
use crate::grade::TestData;
use crate::model::units::{GIB, KIB, MIB, show_size};
use crate::model::{
    Checker, ExitCode, Helper, Limits, Part, Problem, Protocol, Search, Signature, TokenRules, Tolerance,
};
use crate::{files, function, text};

/// Longer text goes to a file of its own.
const LONGEST_INLINE: usize = 64 << 10;

/// Saves each input, under a comment, as a case. Files that they need go to a folder beside `path`.
pub fn save(problem: &Problem, cases: &[(TestData, String)], path: &Path) -> Result<()> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut draft = Draft { problem, text: String::new(), folder: format!("{stem}.files"), attached: Vec::new() };
    let is_program = |checker: &&Checker| checker.helper().is_some();
    let checkers = || cases.iter().map(|(test, _)| problem.rules.checker_for(&test.checker));
    let checker = checkers().find(is_program).or(checkers().next()).unwrap_or(&problem.rules.checker);
    draft.settings(checker)?;
    draft.text += "cases:\n";
    for (index, (test, comment)) in cases.iter().enumerate() {
        draft.case(&format!("stress-{}", index + 1), test, comment, checker)?;
    }
    let beside = path.parent().unwrap_or(Path::new(""));
    // The problem file comes last, so that it never names a file that is not there.
    draft.attached.iter().try_for_each(|(name, contents)| files::replace(&beside.join(name), contents))?;
    files::replace(path, draft.text.as_bytes())
}

struct Draft<'p> {
    problem: &'p Problem,
    text: String,
    folder: String,
    attached: Vec<(PathBuf, Vec<u8>)>,
}

impl Draft<'_> {
    /// Only what differs from the defaults, so that the file can often serve as a group of cases too.
    fn settings(&mut self, checker: &Checker) -> Result<()> {
        let rules = &self.problem.rules;
        let usual = self.problem.builtin.map(|builtin| builtin.signature());
        if let Some(signature) = rules.signature.as_ref().filter(|&signature| Some(signature) != usual.as_ref()) {
            let first = signature.to_string().into();
            let all =
                if signature.is_class() { signature.routines().map(Signature::to_string).collect() } else { first };
            self.entry("signature", Some(flow(&all)));
        }
        self.entry("mode", self.problem.requirements.form.map(|form| format!("{form:?}").to_lowercase()));
        self.entry("implicit_imports", rules.needs_own_imports.then(|| "false".into()));
        self.entry("memory_errors", rules.memory_errors.map(|policy| format!("{policy:?}").to_lowercase()));
        let (limits, usual) = (rules.limits, Limits::default());
        let factors = serde_json::to_value(&rules.time_factors).ok().filter(|_| !rules.time_factors.is_empty());
        let limits = map([
            ("time", (limits.time != usual.time).then(|| time(limits.time))),
            ("wall", limits.wall.map(time)),
            ("memory", (limits.memory != usual.memory).then(|| size(limits.memory))),
            ("output", (limits.output != usual.output).then(|| size(limits.output))),
            ("scratch", (limits.scratch != usual.scratch).then(|| size(limits.scratch))),
            ("threads", (limits.threads != usual.threads).then(|| limits.threads.to_string())),
            ("time_factors", factors.as_ref().map(flow)),
        ]);
        self.entry("limits", limits);
        let paths = || flow(&rules.readable.iter().map(|path| path.to_string_lossy()).collect());
        let sandbox = map([
            ("children", rules.children.then(|| "true".into())),
            ("read", (!rules.readable.is_empty()).then(paths)),
        ]);
        self.entry("sandbox", sandbox);
        let key = if matches!(checker, Checker::Interactor(_)) { "interactor" } else { "checker" };
        let value = self.checker(checker)?;
        self.entry(key, value);
        if let Some(after) = &rules.after_interactor {
            let value = self.checker(after)?.unwrap_or("tokens".into());
            self.entry("checker", Some(value));
        } else if matches!(checker, Checker::Interactor(it) if it.protocol == Protocol::Testlib) {
            self.entry("checker", (!rules.guesses_after_interactor).then(|| "none".into()));
        }
        if !rules.further_checkers.is_empty() {
            return Err(
                Error::input("has several output validators, and a problem file takes one").at(&self.problem.path)
            );
        }
        self.entry("passes", rules.passes.map(|passes| passes.to_string()));
        self.entry("typed", rules.typed.then(|| "true".into()));
        self.entry(
            "flags",
            serde_json::to_value(&rules.flags).ok().filter(|_| !rules.flags.is_empty()).as_ref().map(flow),
        );
        if self.problem.package.is_none() { self.requirements() } else { Ok(()) }
    }

    /// `None` for the default.
    fn checker(&mut self, checker: &Checker) -> Result<Option<String>> {
        Ok(match checker {
            // A problem file cannot ask for exact spaces alone. The stricter checker still shows the failure.
            Checker::Exact | Checker::Tokens(TokenRules { exact_spaces: true, .. }) => Some("exact".into()),
            Checker::Tokens(rules) => comparison(None, rules.tolerance, rules.ignore_case),
            Checker::Lines => Some("lines".into()),
            Checker::Partial(search, rules) => comparison(Some(search), rules.tolerance, rules.ignore_case),
            Checker::Value(_, tolerance) => {
                let has_floats = self.problem.rules.signature.as_ref().is_some_and(Signature::has_float_result);
                comparison(None, *tolerance, false).or(has_floats.then(|| "exact".into()))
            }
            Checker::Program(helper) => self.helper("checker", helper)?,
            Checker::Interactor(helper) => self.helper("interactor", helper)?,
            Checker::Python(_) | Checker::Vpl(_) | Checker::Classroom(_) => {
                return Err(Error::input("a problem file has no such checker"));
            }
        })
    }

    fn requirements(&mut self) -> Result<()> {
        let requirements = &self.problem.requirements;
        let (mut provide, mut mains) = (BTreeSet::new(), Vec::new());
        for provided in requirements.provided.values() {
            for file in &provided.files {
                self.attach(&format!("provided/{}", file.name), files::read(&file.path, GIB)?);
                let path = |name: &str| format!("{}/provided/{name}", self.folder);
                match provided.main.as_ref() == Some(&file.name) {
                    true => mains.push(path(&file.name)),
                    false => drop(provide.insert(path(file.name.split('/').next().unwrap_or_default()))),
                }
            }
        }
        let lists = [
            ("languages", &requirements.languages),
            ("submit", &requirements.submit),
            ("provide", &Vec::from_iter(provide)),
            ("main", &mains),
        ];
        for (key, list) in lists {
            self.entry(key, (!list.is_empty()).then(|| flow(&list.as_slice().into())));
        }
        Ok(())
    }

    fn entry(&mut self, key: &str, value: Option<String>) {
        self.text.extend(value.map(|value| format!("{key}: {value}\n")));
    }

    /// Attaches a file, and gives its path as YAML.
    fn attach(&mut self, name: &str, contents: Vec<u8>) -> String {
        let path = format!("{}/{name}", self.folder);
        self.attached.push((path.clone().into(), contents));
        flow(&path.into())
    }

    /// The program is copied, since it may have come out of a zip.
    fn helper(&mut self, role: &str, helper: &Helper) -> Result<Option<String>> {
        let mut paths = Vec::new();
        for file in &helper.program.files {
            paths.push(self.attach(&format!("{role}/{}", file.name), files::read(&file.path, GIB)?));
        }
        // An entry is stated where the other files are its headers, which are found again.
        let entry = helper.program.entry.as_ref().map(|name| format!("/{name}")).unwrap_or_default();
        let program =
            if paths.len() == 1 { paths.pop() } else { Some(flow(&format!("{}/{role}{entry}", self.folder).into())) };
        let arguments = shlex::try_join(helper.arguments.iter().map(String::as_str)).map_err(Error::judge)?;
        Ok(map([
            ("program", program),
            ("protocol", Some(if helper.protocol == Protocol::Kattis { "kattis" } else { "testlib" }.into())),
            ("arguments", (!arguments.is_empty()).then(|| flow(&arguments.into()))),
            ("time", helper.limits.time.map(time)),
        ]))
    }

    /// `usual` is the checker that the file has for all its cases.
    fn case(&mut self, name: &str, test: &TestData, comment: &str, usual: &Checker) -> Result<()> {
        let Problem { builtin, rules, .. } = self.problem;
        let signature = rules.signature.as_ref();
        let arguments = || {
            let signature = signature.filter(|_| test.stdin().len() <= LONGEST_INLINE)?;
            if signature.is_class() {
                let as_list = |call: function::MethodCall| -> Value {
                    [signature.routine(call.routine).name.as_str().into()].into_iter().chain(call.arguments).collect()
                };
                let calls = function::decode_calls(signature, test.stdin())?;
                return Some(format!("calls: {}", flow(&calls.into_iter().map(as_list).collect())));
            }
            let pairs = signature.parameters.iter().zip(function::decode(signature, test.stdin())?);
            let pairs: Vec<_> =
                pairs.map(|(parameter, value)| format!("{}: {}", parameter.name, flow(&value))).collect();
            Some(format!("args: {{{}}}", pairs.join(", ")))
        };
        let input = builtin.map_or_else(arguments, |builtin| builtin.entry(test.stdin()));
        let mut entries = vec![input.unwrap_or_else(|| self.text_entry("input", &format!("{name}.in"), test.stdin()))];
        if let Some(answer) = test.expected.stdout().filter(|_| rules.needs_answers()) {
            let result = signature.and_then(|signature| function::parse_result(signature.judged(), answer));
            entries.push(match result {
                Some(result) => format!("expected: {}", flow(&result)),
                None => self.text_entry("expected", &format!("{name}.ans"), answer),
            });
        }
        entries.extend(self.other_parts(name, test));
        let own = rules.checker_for(&test.checker);
        if own != usual && own.helper().is_none() {
            entries.push(format!("checker: {}", self.checker(own)?.unwrap_or("tokens".into())));
        }
        let _ = writeln!(self.text, "  # {}\n  - name: {name}", text::one_line(comment.as_bytes()));
        self.text.extend(entries.iter().flat_map(|entry| entry.lines()).map(|line| format!("    {line}\n")));
        Ok(())
    }

    /// The entries for all of a case but its stdin and stdout.
    fn other_parts(&mut self, case: &str, test: &TestData) -> Vec<String> {
        let mut contents = |place: String, bytes: &[u8]| match str::from_utf8(bytes)
            .ok()
            .filter(|text| text.len() <= LONGEST_INLINE)
        {
            Some(text) => flow(&text.into()),
            None => format!("{{from: {}}}", self.attach(&format!("{case}/{place}"), bytes.to_vec())),
        };
        let mut file = |folder: &str, name: &str, bytes: &[u8]| {
            format!("{}: {}", flow(&name.into()), contents(format!("{folder}/{name}"), bytes))
        };
        let given: Vec<_> = test.invocation.files.iter().map(|(name, bytes)| file("files", name, bytes)).collect();
        let expected = test.expected.parts().filter(|(part, _)| matches!(part, Part::File(_)));
        let expected: Vec<_> = expected.map(|(part, bytes)| file("expected", &part.to_string(), bytes)).collect();
        let stderr = test.expected.parts().find(|(part, _)| **part == Part::Stderr);
        let (arguments, exit_code) = (&test.invocation.arguments, test.expected.exit_code);
        let as_map = |entries: Vec<String>| (!entries.is_empty()).then(|| format!("{{{}}}", entries.join(", ")));
        let entries = [
            ("argv", (!arguments.is_empty()).then(|| flow(&arguments.as_slice().into()))),
            ("files", as_map(given)),
            ("expected_files", as_map(expected)),
            ("expected_stderr", stderr.map(|(_, bytes)| contents("stderr".into(), bytes))),
            (
                "exit_code",
                (exit_code != ExitCode::default() || test.expected.stdout().is_none()).then(|| exit_code.to_string()),
            ),
        ];
        entries.into_iter().filter_map(|(key, value)| Some(format!("{key}: {}", value?))).collect()
    }

    fn text_entry(&mut self, key: &str, file: &str, bytes: &[u8]) -> String {
        let is_plain = |line: &str| {
            !line.is_empty() && line.trim() == line && line.bytes().all(|byte| (b' '..=b'~').contains(&byte))
        };
        match str::from_utf8(bytes).ok().filter(|text| text.len() <= LONGEST_INLINE) {
            Some(text) if text.strip_suffix('\n').is_some_and(|lines| lines.split('\n').all(is_plain)) => {
                text.lines().fold(format!("{key}: |"), |entry, line| entry + "\n  " + line)
            }
            Some(text) => format!("{key}: {}", flow(&text.into())),
            None => format!("{key}_file: {}", self.attach(file, bytes.to_vec())),
        }
    }
}

/// A value on one line. JSON is YAML, but for some characters that only YAML needs escaped.
fn flow(value: &Value) -> String {
    if let Value::Array(items) = value {
        return format!("[{}]", items.iter().map(flow).collect::<Vec<_>>().join(", "));
    }
    let escape = |c: char| match c {
        '\u{7F}'..='\u{A0}' | '\u{2028}' | '\u{2029}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}' => {
            format!("\\u{:04X}", u32::from(c))
        }
        _ => c.to_string(),
    };
    value.to_string().chars().map(escape).collect()
}

/// `None` if no entry has a value.
fn map<const N: usize>(entries: [(&str, Option<String>); N]) -> Option<String> {
    let entries: Vec<_> = entries.into_iter().filter_map(|(key, value)| Some(format!("{key}: {}", value?))).collect();
    (!entries.is_empty()).then(|| format!("{{{}}}", entries.join(", ")))
}

fn comparison(search: Option<&Search>, tolerance: Tolerance, ignore_case: bool) -> Option<String> {
    let search = match search {
        Some(Search::Extract(pattern)) => ("extract", Some(flow(&pattern.as_str().into()))),
        search => ("match", search.map(|search| format!("{search:?}").to_lowercase())),
    };
    map([
        search,
        ("absolute", tolerance.absolute.map(|bound| format!("{bound:e}"))),
        ("relative", tolerance.relative.map(|bound| format!("{bound:e}"))),
        ("ignore_case", ignore_case.then(|| "true".into())),
    ])
}

fn time(time: Duration) -> String {
    format!("{}s", time.as_secs_f64())
}

fn size(bytes: u64) -> String {
    let is_exact = bytes.is_multiple_of(GIB)
        || bytes < GIB && bytes.is_multiple_of(MIB)
        || bytes < MIB && bytes.is_multiple_of(KIB);
    if is_exact { show_size(bytes).replace(' ', "") } else { format!("{bytes}B") }
}
