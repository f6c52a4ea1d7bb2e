//! Makes cases of the unit tests that the reference was seen to run.

use std::collections::HashSet;

use super::points;
use crate::error::{Error, Result};
use crate::model::{Case, ListedTest, Problem, SuiteSettings, Target, UnitTest};
use crate::text;

/// Makes a case of each listed test. `listed` has an item for each suite. Gives the warnings.
pub fn add_test_cases(problem: &mut Problem, listed: Vec<Vec<ListedTest>>) -> Result<Vec<String>> {
    let unlisted = std::mem::take(&mut problem.unlisted);
    let mut warnings = Vec::new();
    for (suite, (settings, tests)) in unlisted.iter().zip(listed).enumerate() {
        let bad = |cause: String| Error::input(cause).at(&settings.file);
        let (group, is_broken) = (&mut problem.groups[settings.group], problem.rules.suites[suite].fault.is_some());
        let mut cases = match is_broken {
            true => vec![case_of(ListedTest { name: "tests".into(), ..ListedTest::default() }, suite, settings)],
            false => cases_of(tests, suite, settings).map_err(bad)?,
        };
        problem.rules.suites[suite].has_hidden = cases.iter().any(|case| case.hidden);
        if !group.name.is_empty() {
            cases.iter_mut().for_each(|case| case.name = format!("{}/{}", group.name, case.name));
        }
        let taken: HashSet<_> = problem.cases.iter().map(|case| &case.name).collect();
        if let Some(case) = cases.iter().find(|case| taken.contains(&case.name)) {
            return Err(bad(format!("the case name `{}` is also that of a test", case.name)));
        }
        let start = problem.cases.partition_point(|case| case.group < settings.group);
        let end = problem.cases.partition_point(|case| case.group <= settings.group);
        let own = start..end + cases.len();
        problem.cases.splice(end..end, cases);
        if !is_broken {
            let warning = points::settle(group, &mut problem.cases[own]).map_err(bad)?;
            warnings.extend(warning.map(|warning| format!("{}: {warning}", settings.file.display())));
        }
    }
    warnings.extend(unlisted.first().into_iter().flat_map(|it| points::worthless_groups(&problem.groups, &it.file)));
    Ok(warnings)
}

fn cases_of(mut tests: Vec<ListedTest>, suite: usize, settings: &SuiteSettings) -> Result<Vec<Case>, String> {
    make_names_unique(&mut tests);
    let patterns = settings.only.iter().chain(settings.tests.iter().map(|test| &test.pattern));
    if let Some(unmatched) = patterns.into_iter().find(|pattern| tests.iter().all(|test| !is_meant(pattern, test))) {
        let known = text::short_list(tests.iter().map(|test| format!("`{}`", test.name)));
        return Err(format!("no test is called `{unmatched}`; the tests are {known}"));
    }
    tests.retain(|test| settings.only.is_empty() || settings.only.iter().any(|pattern| is_meant(pattern, test)));
    Ok(tests.into_iter().map(|test| case_of(test, suite, settings)).collect())
}

/// A test is also known without its class or module, and without its parameters.
fn is_meant(pattern: &str, test: &ListedTest) -> bool {
    let plain = without_parameters(&test.name);
    let with_parameters = &test.name[plain.len() - own_name_of_test(plain).len()..];
    [&*test.name, plain, with_parameters, own_name_of_test(plain)].iter().any(|name| text::matches(pattern, name))
}

fn without_parameters(name: &str) -> &str {
    name.split_once('[').map_or(name, |(plain, _)| plain)
}

/// A test's name without its class or module and without its parameters, as its source has it.
pub fn own_name_of_test(name: &str) -> &str {
    let plain = without_parameters(name);
    let at = ["::", ".", " > "].iter().filter_map(|mark| plain.rfind(mark).map(|at| at + mark.len())).max();
    &plain[at.unwrap_or(0)..]
}

/// Tests of one name get their file before it, and then a number after it.
fn make_names_unique(tests: &mut [ListedTest]) {
    let first = tests.first().map(|test| test.file.clone());
    let mut seen = HashSet::new();
    if !tests.iter().all(|test| seen.insert(test.name.clone()))
        && tests.iter().any(|it| Some(&it.file) != first.as_ref())
    {
        tests.iter_mut().for_each(|test| {
            test.name = format!("{}::{}", test.file.split("::").next().unwrap_or_default(), test.name)
        });
    }
    seen.clear();
    for test in tests {
        let numbered = (2..).map(|number| format!("{} ({number})", test.name));
        test.name =
            [test.name.clone()].into_iter().chain(numbered).find(|name| seen.insert(name.clone())).unwrap_or_default();
    }
}

fn case_of(test: ListedTest, suite: usize, settings: &SuiteSettings) -> Case {
    let mut case =
        Case { group: settings.group, hidden: settings.hidden || test.hidden, points: test.points, ..Case::default() };
    for stated in settings.tests.iter().filter(|stated| is_meant(&stated.pattern, &test)) {
        case.hidden = stated.hidden.unwrap_or(case.hidden);
        (case.points, case.time) = (stated.points.or(case.points), stated.time.or(case.time));
        case.hint = stated.hint.clone().or(case.hint);
    }
    case.invocation.target = Target::Test(Box::new(UnitTest { suite, id: test.id, file: test.file }));
    Case { name: test.name, ..case }
}
