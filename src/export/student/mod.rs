//! Writes the kit with which students check their work at home.
//!
//! Nothing is copied and then removed. `visible` makes a new problem of what students may have, and only that is written.
//! `secrets` then searches each of the teacher's files that goes in for what must stay out, and `reopen` checks that the
//! kit grades as the problem does.

mod contents;
mod latex;
mod markdown;
mod reopen;
mod secrets;
mod statement;
mod suites;
mod visible;

use std::path::PathBuf;

use self::contents::Contents;
use self::secrets::Secrets;
use self::visible::Visible;
use super::draft::Draft;
use super::{Destination, Exported};
use crate::error::{Error, Result};
use crate::grade::{Context, RunOptions};
use crate::model::{Listener, Problem};
use crate::text::{self, count, short_list};
use crate::work_folder::WorkFolder;
use crate::{files, names};

/// Keeps git from changing the line ends of files whose bytes decide a verdict.
const GIT_ATTRIBUTES: &str = ".gitattributes";

/// Where the teacher overrules what the export would decide.
#[derive(Debug, Default)]
pub struct KitChoices {
    /// Files and folders that students may have, whatever they seem to hold.
    pub allowed: Vec<PathBuf>,
    /// Outputs are compared with the stored answers, in place of a checker program.
    pub drops_checker: bool,
    /// An output-only problem's answers go in, although they earn points.
    pub gives_answers: bool,
}

/// Several problems each get a folder in the kit.
pub fn export(
    problems: &[Problem],
    to: &Destination,
    choices: &KitChoices,
    setup: &RunOptions,
    listener: Listener<'_>,
) -> Result<Exported> {
    let context = Context::open(setup, WorkFolder::create()?, problems, &[])?;
    let mut draft = Draft::new(context.folder.lasting_subfolder()?.join("kit"));
    let mut secrets = Secrets::new(&choices.allowed)?;
    let mut parts: Vec<Visible> = Vec::new();
    for problem in problems {
        let visible = Visible::of(problem, &context, choices, listener)?;
        secrets.add(&visible, &context)?;
        parts.push(visible);
    }
    let folder_of = |id: &str| if problems.len() > 1 { format!("{id}/") } else { String::new() };
    let (mut statements, mut refusals, mut has_files) = (Vec::new(), Vec::new(), false);
    for part in &mut parts {
        let folder = folder_of(&part.problem.id);
        let mut contents = Contents { draft: &mut draft, folder, secrets: &secrets, refusals: &mut refusals };
        has_files |= contents.write_problem(&part.problem, &context)?;
        statements.push(statement::write(part, &mut contents)?);
    }
    if !refusals.is_empty() {
        let advice = "Keep these apart from what students get. If they may have a file as it is, add --allow FILE.";
        let cause = format!("nothing was written, since students would get:\n  {}\n{advice}", refusals.join("\n  "));
        return Err(Error::input(cause));
    }
    draft.write("README.md", readme(&parts, statements.swap_remove(0)))?;
    if has_files {
        draft.write(GIT_ATTRIBUTES, "* -text\n")?;
    }
    let mut exported =
        Exported { files: draft.files().map(|(name, _)| name.to_owned()).collect(), ..Exported::default() };
    for part in &mut parts {
        let home = draft.root().join(folder_of(&part.problem.id));
        reopen::check(part, &home, &context, setup, listener)?;
        let about =
            |text: &String| if problems.len() > 1 { format!("{}: {text}", part.problem.id) } else { text.clone() };
        exported.notes.extend(part.notes.iter().map(about));
        exported.warnings.extend(part.warnings.iter().map(about));
    }
    let cases = parts.iter().flat_map(|part| &part.problem.cases).map(|case| &case.name);
    let suspects = short_list(cases.chain(&exported.files).filter(|name| suggests_a_secret(name)));
    if !suspects.is_empty() {
        exported.warnings.push(format!("students get {suspects}, whose names suggest that they should not"));
    }
    let passed_over = exported.files.iter().filter(|name| name.split('/').any(files::is_litter));
    let passed_over = short_list(passed_over.filter(|name| to.is_zip() && *name != GIT_ATTRIBUTES));
    if !passed_over.is_empty() {
        exported.warnings.push(format!("students must unpack the zip, since adjudge reads no {passed_over} from one"));
    }
    exported.warnings.extend(context.sandbox.warning());
    to.publish(&draft, &context.cancel)?;
    let cases = |of: fn(&Visible) -> &Problem| parts.iter().map(|part| of(part).cases.len()).sum::<usize>();
    exported.summary = format!("{} of {}", cases(|part| &part.problem), count(cases(|part| &part.whole), "case"));
    exported.summary.extend((parts.len() > 1).then(|| format!(", in {}", count(parts.len(), "problem"))));
    Ok(exported)
}

fn suggests_a_secret(name: &str) -> bool {
    name.to_lowercase().split(|c: char| !c.is_alphabetic()).any(|word| names::among(word, "hidden private secret"))
}

/// `statement` is the name of the first problem's.
fn readme(parts: &[Visible], statement: Option<String>) -> String {
    let (what, kit) = match parts {
        [Visible { problem, .. }] => {
            let task = statement.map(|name| format!("the task is in {name}, and ")).unwrap_or_default();
            let name = text::one_line(problem.name.as_bytes());
            (format!("{name}: {task}problem.yaml has {} to try your work on.", count(problem.cases.len(), "case")), ".")
        }
        _ => ("Each folder here is one problem. If you have a zip, unpack it to choose one.".to_owned(), "PROBLEM"),
    };
    let how = match parts.iter().all(|part| part.problem.rules.is_output_only) {
        true => {
            format!("`adjudge grade {kit} --program YOUR_FOLDER`, with NAME.out in that folder for each data/NAME.in")
        }
        false => {
            format!("`adjudge grade {kit} YOUR_FILE`, or `adjudge grade {kit} --program YOUR_FOLDER` for several files")
        }
    };
    format!(
        "{what}\nIn this folder, run {how}.\n\
         Add `--watch` to check again whenever you save. Your grade may depend on further cases.\n"
    )
}
