//! Decides a student's program again, under what the teacher has stated about it.

use super::class::advice;
use crate::intake::HandIn;
use crate::model::split_entry;
use crate::model::{Stated, Submission};
use crate::resolve;
use crate::submission::program::Resolver;

/// `row` has the submission, and the place of its hand-in.
pub fn decide_again(
    row: &mut (Submission, Option<usize>),
    hand_ins: &[HandIn],
    problem: usize,
    mut stated: Stated,
    resolver: &Resolver,
) -> Result<(), String> {
    if stated == Stated::default() {
        return Ok(());
    }
    stated.language = stated.language.and_then(|name| resolver.catalog.id_of(&name).map(str::to_owned));
    let (stated, (submission, hand_in)) = (&stated, row);
    let Some(hand_in) = hand_in.map(|index| &hand_ins[index]) else {
        let nothing = format!("{} handed in nothing for {}", submission.name, resolver.ids[problem]);
        return stated.entry.as_ref().map_or(Ok(()), |_| Err(nothing));
    };
    let files = resolver.read(hand_in, stated);
    if let (Some(entry), Ok(files)) = (&stated.entry, &files) {
        let signature = resolver.signature(problem);
        let (name, how) = split_entry(entry);
        let Some(file) = resolve::find_entry(files, entry) else {
            let known = files.iter().filter(|file| file.path().is_some()).map(|file| &*file.name);
            return Err(format!("{} handed in no file `{name}`{}", submission.name, advice(name, known)));
        };
        let is_function = |how: &&str| {
            signature.and_then(|it| file.facts.function_for(it, file.dialect)).is_some_and(|it| it.is_called(how))
        };
        if let Some(how) = how.filter(|how| *how != "main" && !is_function(how) && !file.facts.has_main_in(how)) {
            return Err(format!("`{how}` is not `main`, the problem's function, or a class with a `main` in `{name}`"));
        }
        submission.notes.push(format!("the overrides make `{entry}` the entry"));
    }
    submission.work = resolver.resolve(hand_in, &files, problem, stated).unwrap_or_else(|| submission.work.clone());
    Ok(())
}
