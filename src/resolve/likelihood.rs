//! What one start says against another.

use super::problems::Claim;
use super::start::{Evidence, Start};
use crate::model::Likelihood;
use crate::names;
use crate::source::{self, File};

/// How likely one start is, given that there is the other.
pub fn likelihood(
    one: &(Start, Evidence),
    other: &(Start, Evidence),
    files: &[&File],
    claims: &[Option<Claim>],
) -> Likelihood {
    let ((start, evidence), (rival, rival_evidence)) = (one, other);
    let (file, rival_file) = (files[start.file], files[rival.file]);
    let uses = |user: &Start, part: &Start| user.parts.used.contains(&part.file);
    // A test, or a script that builds the program, says nothing against any other start.
    let is_tool = |it: &Start| {
        let script = files[it.file];
        let is_its_own = |id: &str| script.language() == Some(id) || script.other_languages.iter().any(|it| it == id);
        let is_in_other_language = |&part: &usize| files[part].language().is_some_and(|id| !is_its_own(id));
        script.is_script() && it.parts.used.iter().any(is_in_other_language) || names::is_test(&script.name)
    };
    // A notebook beside a source file is mostly its draft, and `a.js` beside `a.ts` is the compiler's.
    let is_second_choice = |(it, evidence): &(Start, Evidence), (first, first_evidence): &(Start, Evidence)| {
        let (file, first_file) = (files[it.file], files[first.file]);
        let is_as_good = first_evidence > evidence || first_evidence == evidence && !uses(it, first);
        let is_draft = file.is_notebook() && !first_file.is_notebook() && first_file.language().is_some() && is_as_good;
        let is_made_of = |source: String| files.iter().any(|other| names::base(&other.name) == source);
        is_draft && !first_file.facts.may_be_library && !is_tool(first)
            || first_file.kind != file.kind && source::compiled_from(&file.name).is_some_and(is_made_of)
    };
    let stands_alone = file.facts.reads_input || *evidence == Evidence::HasFunction;
    let is_library = file.facts.may_be_library && *evidence != Evidence::HasFunction;
    let in_other_folder = || {
        let own = claims[rival.file].and_then(|claim| claim.folder).filter(|_| claims[start.file].is_none());
        own.is_some_and(|own| names::folder(&file.name).len() > names::folder(own.trim_end_matches('/')).len())
    };
    match () {
        // Within one file, reading input comes before the function, and the function before a `main` that tries it.
        _ if start.file == rival.file && evidence >= rival_evidence => Likelihood::Plausible,
        _ if start.file == rival.file && *evidence == Evidence::HasFunction => Likelihood::Unlikely,
        _ if start.file == rival.file => Likelihood::LastResort,
        _ if is_tool(rival) || rival_file.is_misnamed() || is_second_choice(other, one) => Likelihood::Plausible,
        // It only tests or builds the other.
        _ if is_tool(start) && (*evidence == Evidence::Runs || uses(start, rival)) => Likelihood::LastResort,
        // It is a part of the other, and at most has a demonstration of its own.
        _ if uses(rival, start) && (!stands_alone || is_library) => Likelihood::LastResort,
        _ if uses(rival, start) || is_tool(start) && (!stands_alone || file.is_script()) => Likelihood::Unlikely,
        // It may draw a chart, or it may read its input in a way that no fact shows.
        _ if *evidence == Evidence::Runs && *rival_evidence > Evidence::Runs => Likelihood::Unlikely,
        _ if file.is_misnamed() || in_other_folder() || is_second_choice(one, other) => Likelihood::Unlikely,
        _ => Likelihood::Plausible,
    }
}
