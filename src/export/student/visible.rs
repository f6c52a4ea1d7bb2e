//! The part of a problem that students may have, as a problem of its own.

use super::KitChoices;
use super::suites::{self, HiddenTests};
use crate::error::{Error, Result};
use crate::grade::{self, Context, Judge};
use crate::model::{
    Answer, Case, Checker, Data, ExitCode, Group, Listener, Outline, Part, Problem, ProgramFile, Rules, Scoring,
    Signature, Tolerance,
};
use crate::regen;
use crate::text::{count, short_list};

pub struct Visible {
    /// The teacher's, with its unit tests as cases.
    pub whole: Problem,
    /// What is written. Its reference and its generators only serve to make and check the kit.
    pub problem: Problem,
    pub hidden_tests: HiddenTests,
    /// Whether the kit compares outputs with answers where the teacher's problem asks a checker.
    pub lacks_checker: bool,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

impl Visible {
    pub fn of(problem: &Problem, context: &Context, choices: &KitChoices, listener: Listener<'_>) -> Result<Self> {
        let refuse = |cause: String| Error::input(format!("nothing was written, since {cause}")).at(&problem.path);
        if !problem.rules.readable.is_empty() {
            return Err(refuse("`sandbox.read` names files of this machine; give them under `provide`".into()));
        }
        let (mut whole, mut warnings) = (problem.clone(), Vec::new());
        let notes = Vec::from_iter(grade::derive_time_limit(context, &mut whole, listener)?);
        let hidden_tests = suites::list(&mut whole, context, &mut warnings)?;
        let is_shown = |case: &&Case| !case.hidden && hidden_tests.allows(case);
        let cases: Vec<Case> = whole.cases.iter().filter(is_shown).cloned().collect();
        if cases.is_empty() {
            let cause = ["it has no visible case, so students would have nothing to try".to_owned()];
            return Err(refuse([&cause[..], &warnings].concat().join("\n")));
        }
        if !whole.cases.iter().any(|case| case.hidden) {
            warnings.push("no case is hidden, so students get all the cases that they are graded on".into());
        }
        let mut problem = with_cases(&whole, cases, &Judge::new(context, &whole).outline);
        suites::keep_visible(&mut problem, &hidden_tests, context)?;
        // A package may name a language that adjudge lacks, which a problem file may not.
        let languages = &mut problem.requirements.languages;
        let is_known = |id: &String| context.languages.catalog.called(id).is_some();
        if languages.iter().any(is_known) {
            languages.retain(is_known);
        }
        let mut visible = Self { whole, problem, hidden_tests, lacks_checker: false, notes, warnings };
        visible.fill_in_answers(context, listener)?;
        visible.settle_checker(choices.drops_checker).map_err(refuse)?;
        visible.settle_outputs(context, choices.gives_answers).map_err(refuse)?;
        visible.notes.extend(left_out(&visible.whole, &visible.problem));
        Ok(visible)
    }

    /// The kit has no reference from which to take them later.
    fn fill_in_answers(&mut self, context: &Context, listener: Listener<'_>) -> Result<()> {
        let mut lacking = self.problem.clone();
        lacking.cases.retain(Case::lacks_an_answer);
        let changes = regen::changes(&Judge::new(context, &lacking), listener)?;
        for case in self.problem.cases.iter_mut().filter(|case| !changes.is_empty() && case.lacks_an_answer()) {
            let new = |part: Option<&Part>| {
                let is_it = |it: &&regen::Change| it.case.name == case.name && it.part == part && it.old.is_none();
                changes.iter().find(is_it).map(|change| &change.new[..])
            };
            let filled = |part: &Part, answer: &Answer| {
                Ok::<_, Error>(new(Some(part)).map_or(answer.clone(), |new| Answer::fixed(Data::Bytes(new.into()))))
            };
            let code = new(None).and_then(|code| str::from_utf8(code).ok()?.trim().parse().ok());
            case.expected = case.expected.try_map(filled)?;
            case.expected.exit_code = code.map_or(case.expected.exit_code, ExitCode::Is);
        }
        if !changes.is_empty() {
            let names = short_list(lacking.cases.iter().map(|case| case.name.clone()));
            self.notes.push(format!("the problem has no answers for {names}, so the kit has the reference's"));
        }
        Ok(())
    }

    /// The same verdicts need the same checker, so it goes in unless the teacher says otherwise.
    fn settle_checker(&mut self, drops_checker: bool) -> Result<(), String> {
        let rules = &mut self.problem.rules;
        let is_needed = matches!(rules.checker, Checker::Interactor(_)) || rules.passes.is_some();
        if rules.checker.helper().is_none() {
            return Ok(());
        } else if !drops_checker {
            let files = short_list(rules.checker_programs().flat_map(|it| &it.files).map(|file| file.name.clone()));
            let (role, other_way) = match &rules.checker {
                Checker::Interactor(_) => ("interactor", ""),
                _ if is_needed => ("checker", ""),
                _ => ("checker", " With --without-checker, the kit compares outputs with your answers instead."),
            };
            self.warnings.push(format!(
                "students can read the {role} ({files}). Make sure that it does not show how to solve the problem, \
                 or tell of a hidden case.{other_way}"
            ));
            return Ok(());
        } else if is_needed {
            return Err("its interactor or checker makes the program's input, so --without-checker cannot work".into());
        }
        rules.checker = comparison_in_place_of_checker(rules, self.problem.builtin.is_some());
        rules.further_checkers.clear();
        for case in &mut self.problem.cases {
            case.checker.take_if(|checker| checker.helper().is_some());
        }
        self.lacks_checker = true;
        let warning = "the kit has no checker, so at home a right output fails unless it is the same as your answer";
        self.warnings.push(warning.into());
        Ok(())
    }

    /// Where students hand in outputs, an answer is a solution.
    fn settle_outputs(&mut self, context: &Context, gives_answers: bool) -> Result<(), String> {
        if !self.problem.rules.is_output_only {
            return Ok(());
        }
        let cases = Judge::new(context, &self.whole).outline.cases;
        let earning = short_list(cases.iter().filter(|it| !it.hidden && it.points > 0.0).map(|it| it.name.clone()));
        if !earning.is_empty() && !gives_answers {
            return Err(format!(
                "students could hand in the kit's own answers, and earn the points of {earning}; \
                 hide those cases, or add --with-answers"
            ));
        }
        if cases.iter().any(|case| case.hidden) {
            self.warnings.push("students need the hidden cases' inputs to solve them, and the kit has none".into());
        }
        Ok(())
    }
}

fn comparison_in_place_of_checker(rules: &Rules, is_builtin: bool) -> Checker {
    let of_result = |signature: &Signature| {
        let bound = signature.has_float_result().then_some(crate::problem::FLOAT_RESULT_TOLERANCE);
        Checker::Value(signature.judged().clone(), Tolerance { absolute: bound, relative: bound })
    };
    rules.signature.as_ref().filter(|_| !is_builtin).map(of_result).unwrap_or_default()
}

/// The pattern names every field, so that a new one does not compile until it is known whether students may have it.
fn with_cases(whole: &Problem, mut cases: Vec<Case>, outline: &Outline) -> Problem {
    let Problem {
        id,
        name,
        path,
        rules,
        requirements,
        builtin,
        reference,
        generators,
        groups,
        cases: _,
        archive: _,
        validators: _,
        stress: _,
        unlisted: _,
        examples: _,
        warnings: _,
        package: _,
        is_kit: _,
    } = whole;
    cases.sort_by_key(|case| case.group);
    // A case is worth at home what it is worth to the teacher. If none is worth anything, they share 100.
    let worth: std::collections::HashMap<&str, f64> = outline.cases.iter().map(|it| (&*it.name, it.points)).collect();
    let has_points = (whole.package.is_some() || groups.iter().any(|group| group.points.is_some()))
        && cases.iter().any(|case| worth[&*case.name] > 0.0);
    let mut kept = Vec::new();
    for own in cases.chunk_by_mut(|a, b| a.group == b.group) {
        let Group { name, points, scoring, test_groups: _ } = groups[own[0].group].clone();
        let shares: Vec<f64> = own.iter().map(|case| worth[&*case.name]).collect();
        let deducts = scoring == Scoring::Deduct;
        let are_stated = has_points && (name.is_empty() || deducts || shares.iter().any(|&share| share != shares[0]));
        for (case, &share) in own.iter_mut().zip(&shares) {
            (case.group, case.points) = (kept.len(), are_stated.then_some(share));
        }
        let points = points.filter(|_| deducts).or(Some(shares.iter().sum())).filter(|_| has_points);
        kept.push(Group { name, points, scoring, test_groups: Vec::new() });
    }
    Problem {
        id: id.clone(),
        name: name.clone(),
        path: path.clone(),
        rules: rules.clone(),
        requirements: requirements.clone(),
        builtin: *builtin,
        reference: reference.clone(),
        generators: generators.clone(),
        groups: kept,
        cases,
        ..Problem::default()
    }
}

/// The provided files that are files of the reference, and not just the same as those.
pub fn provided_of_reference(problem: &Problem) -> impl Iterator<Item = &ProgramFile> {
    let provided: Vec<_> = problem.requirements.provided_files().collect();
    let own = problem.reference.iter().flat_map(|it| &it.files).filter_map(|file| file.path.canonicalize().ok());
    own.filter_map(move |own| provided.iter().copied().find(|it| it.path.canonicalize().is_ok_and(|path| path == own)))
}

fn left_out(whole: &Problem, kit: &Problem) -> Option<String> {
    let hidden = whole.cases.iter().filter(|case| case.hidden).count();
    let has_examples = whole.examples.is_some() || whole.package.as_ref().is_some_and(|it| !it.examples.is_empty());
    let reference = match short_list(provided_of_reference(whole).map(|file| &file.name)) {
        given if given.is_empty() => "the reference".to_owned(),
        given => format!("the reference (except {given})"),
    };
    let parts = [
        (hidden > 0, count(hidden, "hidden case")),
        (
            hidden + kit.cases.len() < whole.cases.len(),
            count(whole.cases.len() - hidden - kit.cases.len(), "visible test"),
        ),
        (whole.reference.is_some(), reference),
        (has_examples, "the example solutions".into()),
        (!whole.generators.is_empty(), count(whole.generators.len(), "generator")),
        (!whole.validators.is_empty(), count(whole.validators.len(), "validator")),
        (whole.grader().is_some(), "the grader".into()),
    ];
    let parts = short_list(parts.into_iter().filter(|(applies, _)| *applies).map(|(_, part)| part));
    (!parts.is_empty()).then(|| format!("left out: {parts}"))
}
