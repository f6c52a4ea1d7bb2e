//! Which unit tests students may have.
//!
//! Nothing tells which lines or which data of a suite serve only its hidden tests, so a suite goes in whole or not at all.

use std::collections::{BTreeSet, HashSet};
use std::fs;

use crate::error::{Error, Result};
use crate::grade::{self, Context};
use crate::model::units::MIB;
use crate::model::{Case, ListedTest, Problem, Target, UnitTest};
use crate::text::{count, short_list};
use crate::{files, names, problem};

#[derive(Default)]
pub struct HiddenTests {
    /// The suites that stay out, as indices.
    pub suites: BTreeSet<usize>,
    /// The own names of the tests that are why.
    pub names: BTreeSet<String>,
}

impl HiddenTests {
    pub fn allows(&self, case: &Case) -> bool {
        test_of(case).is_none_or(|test| !self.suites.contains(&test.suite))
    }
}

pub fn test_of(case: &Case) -> Option<&UnitTest> {
    if let Target::Test(test) = &case.invocation.target { Some(test) } else { None }
}

/// Makes cases of the problem's tests, and finds the suites that hold any but visible ones.
pub fn list(whole: &mut Problem, context: &Context, warnings: &mut Vec<String>) -> Result<HiddenTests> {
    let mut hidden = HiddenTests::default();
    if whole.unlisted.is_empty() {
        return Ok(hidden);
    }
    let (listed, details) = grade::run_suites(context, whole)?;
    // Without its list, not even a hidden suite's tests could be looked for in other files.
    if let Some(cause) = whole.rules.suites.iter().find_map(|suite| suite.fault.as_ref()) {
        let cause =
            format!("nothing was written, since the tests could not be listed: {cause}\n{}", details.join("\n"));
        return Err(Error::judge(cause.trim_end()).at(&whole.path));
    }
    problem::add_test_cases(whole, listed.clone())?;
    let tests = |is_hidden: bool| whole.cases.iter().filter(move |it| it.hidden == is_hidden).filter_map(test_of);
    // With `only`, several groups may each take a part of the same files.
    let visible: HashSet<_> = tests(false).map(|test| (&test.id, &test.file)).collect();
    for (index, all) in listed.iter().enumerate() {
        let own_hidden: HashSet<_> = tests(true).filter(|test| test.suite == index).map(|test| &test.id).collect();
        let is_hidden =
            |test: &&ListedTest| own_hidden.contains(&test.id) || !visible.contains(&(&test.id, &test.file));
        let withheld: Vec<&ListedTest> = all.iter().filter(is_hidden).collect();
        let Some(first) = withheld.first() else { continue };
        hidden.suites.insert(index);
        hidden.names.extend(withheld.iter().map(|test| problem::own_name_of_test(&test.name).to_owned()));
        let lost = tests(false).filter(|test| test.suite == index).count();
        if lost > 0 {
            let files = short_list(whole.rules.suites[index].files.iter().map(|file| file.name.clone()));
            warnings.push(format!(
                "the kit lacks {} in {files}, because `{}` is there too and is not visible; \
                 move the hidden tests to a file and a group of their own",
                count(lost, "visible test"),
                first.name
            ));
        }
    }
    Ok(hidden)
}

/// Leaves a problem that has no hidden case only the suites that its cases run.
pub fn keep_visible(problem: &mut Problem, hidden: &HiddenTests, context: &Context) -> Result<()> {
    let suites = std::mem::take(&mut problem.rules.suites).into_iter().enumerate();
    problem.rules.suites = suites.filter(|(index, _)| !hidden.suites.contains(index)).map(|(_, suite)| suite).collect();
    for case in &mut problem.cases {
        if let Target::Test(test) = &mut case.invocation.target {
            test.suite -= hidden.suites.range(..test.suite).count();
        }
    }
    if problem.rules.suites.is_empty() {
        problem.requirements.tested.clear();
    }
    // The reference's manifest is taken for a suite's without the teacher's asking.
    for file in problem.rules.suites.iter_mut().flat_map(|it| &mut it.files).filter(|it| it.name == "Cargo.toml") {
        let text = files::read(&file.path, MIB)?;
        file.path = context.folder.lasting_subfolder()?.join(&file.name);
        let needed = what_tests_need(&String::from_utf8_lossy(&text));
        fs::write(&file.path, needed).map_err(|cause| Error::unwritable(&file.path, cause))?;
    }
    Ok(())
}

/// A Cargo.toml with only the crate's name, version, edition and dependencies, and without comments.
fn what_tests_need(manifest: &str) -> String {
    let (mut kept, mut table) = (String::new(), "");
    for line in manifest.lines().map(|line| line.split('#').next().unwrap_or_default().trim()) {
        let is_title = line.starts_with('[');
        table = if is_title { line } else { table };
        let key = line.split('=').next().unwrap_or_default().trim();
        let is_of_crate =
            names::among(table, "[package] [lib]") && (is_title || names::among(key, "name version edition"));
        if is_of_crate || table.contains("dependencies") && !line.is_empty() {
            kept += &format!("{line}\n");
        }
    }
    kept
}
