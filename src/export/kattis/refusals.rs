//! Finds all that a package cannot express and that could change a verdict or a score.
//!
//! Each struct is taken apart field by field, so that a new field does not compile until it is decided here.

use std::collections::HashSet;

use super::{comparison, data, include, languages, programs};
use crate::error::{Error, Result};
use crate::export::file_names;
use crate::grade::Judge;
use crate::model::units::{KIB, MIB};
use crate::model::{
    Case, Data, ExitCode, Group, Invocation, Limits, Part, Problem, Requirements, Rules, Scoring, SolutionForm, Target,
};
use crate::{names, text};

/// Each thing that is refused, with the cases or groups that have it.
#[derive(Default)]
struct Refusals(Vec<(String, Vec<String>)>);

impl Refusals {
    fn add(&mut self, what: impl Into<String>, place: Option<&str>) {
        let what = what.into();
        let index = self.0.iter().position(|(known, _)| *known == what).unwrap_or_else(|| {
            self.0.push((what, Vec::new()));
            self.0.len() - 1
        });
        let places = &mut self.0[index].1;
        places.extend(place.filter(|place| places.last().is_none_or(|last| last != place)).map(str::to_owned));
    }

    fn add_those<const N: usize>(&mut self, table: [(bool, &str); N], place: Option<&str>) {
        table.into_iter().filter(|(applies, _)| *applies).for_each(|(_, what)| self.add(what, place));
    }
}

pub fn check(judge: &Judge<'_>) -> Result<()> {
    let (problem, mut refusals) = (judge.problem, Refusals::default());
    of_rules(&problem.rules, &mut refusals);
    of_requirements(&problem.requirements, &mut refusals);
    for what in include::obstacles(problem, &judge.context.languages.catalog) {
        refusals.add(what, None);
    }
    let validators = problem.validators.iter().map(|helper| &helper.program);
    for program in problem.rules.checker_programs().chain(validators) {
        if let Err(what) = programs::Commands::of(program, &judge.context.languages.catalog) {
            refusals.add(what, None);
        }
    }
    for (index, Group { name, points: _, scoring, test_groups: _ }) in problem.groups.iter().enumerate() {
        if *scoring == Scoring::Deduct && data::deduction_as_sum_or_all(&judge.outline, index).is_none() {
            let what = "`scoring: deduct`, where the cases' points do not add up to the group's";
            refusals.add(what, Some(name.as_str()).filter(|name| !name.is_empty()));
        }
    }
    for (index, case) in problem.cases.iter().enumerate() {
        of_case(case, &problem.rules, &mut refusals);
        // Such bytes in a file were dropped when it was read, so only text in YAML can still have them.
        if case.invocation.is_plain() && matches!(case.invocation.stdin, Data::Bytes(_)) {
            let test = judge.inputs.test(index)?;
            if *text::as_unix_text(test.stdin()) != **test.stdin() {
                refusals.add("an input with CRs before line breaks, or a byte order mark", Some(&case.name));
            }
        }
    }
    if problem.rules.is_output_only {
        of_output_names(problem, &mut refusals);
    }
    if refusals.0.is_empty() {
        return Ok(());
    }
    let line = |(what, places): (String, Vec<String>)| match places.is_empty() {
        true => format!("\n  - {what}"),
        false => format!("\n  - {what}, in {}", text::short_list(places)),
    };
    let lines: String = refusals.0.into_iter().map(line).collect();
    Err(Error::input(format!("nothing was written, since a Kattis package cannot express:{lines}")).at(&problem.path))
}

/// Students name their files after the cases of an output-only problem, so those cannot be renamed.
fn of_output_names(problem: &Problem, refusals: &mut Refusals) {
    let is_kept =
        |name: &str| file_names::is_allowed(name) && !name.contains('/') && !names::among(name, "testdata test_group");
    let mut seen = HashSet::new();
    let has_repeats = !problem.cases.iter().all(|case| seen.insert(data::own_name(problem, case).to_lowercase()));
    for cases in problem.cases.chunk_by(|a, b| a.group == b.group) {
        let group = &problem.groups[cases[0].group].name;
        for case in cases {
            // Such a case goes into a further folder, and then `GROUP/CASE` is no longer the end of its name.
            let is_set_apart = (&case.checker, case.points) != (&cases[0].checker, cases[0].points);
            let table = [
                (
                    !is_kept(data::own_name(problem, case)) || !group.is_empty() && !is_kept(group),
                    "a name that the format forbids, for an output that is handed in",
                ),
                (
                    has_repeats && is_set_apart,
                    "a case's own `points` or `checker`, where outputs of two groups have one name",
                ),
            ];
            refusals.add_those(table, Some(&case.name));
        }
    }
}

fn of_rules(rules: &Rules, refusals: &mut Refusals) {
    let Rules {
        limits,
        // Each case's own comparison is looked at instead.
        checker: _,
        // `validators` writes these.
        further_checkers: _,
        after_interactor,
        guesses_after_interactor: _,
        // A package is copied, and does not come here.
        package_format: _,
        counts_stderr_as_output: _,
        // `metadata` writes these.
        passes: _,
        is_output_only: _,
        build_limits: _,
        signature,
        needs_own_imports: _,
        time_factors,
        children,
        readable,
        typed,
        flags,
        // Only cases that are shell commands have any.
        tools: _,
        suites,
        code_rules,
        memory_errors,
    } = rules;
    let Limits { time: _, wall, memory, output, scratch, threads, sanitizers: _ } = *limits;
    let usual = Limits::default();
    let table = [
        (time_factors.values().any(|&factor| factor != 1.0), "`time_factors`"),
        (wall.is_some(), "a limit on time by the clock"),
        (memory % MIB != 0, "a `memory` limit that is no whole number of MiB"),
        (output % MIB != 0, "an `output` limit that is no whole number of MiB"),
        (scratch != usual.scratch, "a `scratch` limit"),
        (threads != usual.threads, "a `threads` limit"),
        (*children, "`sandbox.children`"),
        (!readable.is_empty(), "`sandbox.read`"),
        (*typed, "`typed` input"),
        (flags.values().any(|flags| !flags.is_empty()), "compiler `flags`"),
        (!suites.is_empty(), "unit `tests`"),
        (!code_rules.is_empty(), "`rules` for the code"),
        (memory_errors.is_some(), "`memory_errors`"),
    ];
    refusals.add_those(table, None);
    if let Some(Err(what)) = after_interactor.as_ref().map(|it| comparison::script_flags(it, signature.as_ref())) {
        refusals.add(what, None);
    }
}

fn of_requirements(requirements: &Requirements, refusals: &mut Refusals) {
    let Requirements {
        languages: allowed,
        code_limit,
        submit,
        // `include` decides.
        provided: _,
        form,
        // These follow from shell commands, unit tests and expressions, which are refused themselves.
        repository: _,
        tested: _,
        test_language: _,
        has_only_tests: _,
        evaluated: _,
    } = requirements;
    let table = [
        (code_limit.is_some_and(|limit| limit % KIB != 0), "a limit on code that is no whole number of KiB"),
        (!submit.is_empty(), "the files that `submit` asks for"),
        (*form == Some(SolutionForm::Function), "`mode: function`, since other judges take whole programs"),
    ];
    refusals.add_those(table, None);
    for id in allowed.iter().filter(|id| languages::code(id).is_none()) {
        refusals.add(format!("`{id}` in `languages`, which the format has no code for"), None);
    }
}

fn of_case(case: &Case, rules: &Rules, refusals: &mut Refusals) {
    let Case {
        name,
        invocation: Invocation { stdin: _, arguments, files, script, target },
        expected,
        checker,
        time,
        exit_code_home: _,
        lacks_exit_code,
        // `data` writes these.
        group: _,
        hidden: _,
        points: _,
        hint: _,
    } = case;
    let checker = rules.checker_for(checker);
    let has_part = |is_wanted: fn(&Part) -> bool| expected.parts().any(|(part, _)| is_wanted(part));
    let checks_nothing = expected.stdout().is_none() && rules.needs_answers();
    let table = [
        (!arguments.is_empty(), "arguments for the program, `argv`"),
        (!files.is_empty(), "`files` in the working folder"),
        (script.is_some(), "a case that is a shell command"),
        (*target == Target::Expression, "a Python expression, `eval`"),
        (matches!(target, Target::Test(_)), "unit `tests`"),
        (has_part(|part| *part == Part::Stderr), "`expected_stderr`"),
        (has_part(|part| matches!(part, Part::File(_))), "`expected_files`"),
        (checks_nothing, "a case that does not check stdout"),
        (*lacks_exit_code || expected.exit_code != ExitCode::default(), "an `exit_code` other than 0"),
        (time.is_some_and(|time| time != rules.limits.time), "a time limit for one case"),
    ];
    refusals.add_those(table, Some(name));
    if let Err(what) = comparison::script_flags(checker, rules.signature.as_ref()) {
        refusals.add(what, Some(name));
    }
}
