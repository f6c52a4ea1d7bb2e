//! Which submissions have one author: those of a team's members, and one student's in this class and in the archive.

use std::collections::HashMap;

use super::standing;
use crate::model::{Content, Site, Submission};
use crate::report::name_keys;

/// For each submission, the place of the first that has the same author. The first `in_class` are not archived.
pub fn of(submissions: &[&Submission], in_class: usize) -> Vec<usize> {
    let (mut links, mut firsts, mut rows) = (Vec::new(), HashMap::new(), HashMap::<_, Vec<_>>::new());
    for (place, submission) in submissions.iter().enumerate() {
        let student = submission.student.as_ref();
        // A folder's name says too little: `student01` and `team 3` are other people each year.
        let person = student.filter(|it| it.ids().next().is_some()).map(|it| format!("person {}", it.key()));
        let team = student.filter(|it| !it.team.is_empty() && place < in_class).map(|it| format!("team {}", it.team));
        // One file may be named on the command line, and lie in a class as well.
        let file = submission
            .files
            .iter()
            .find_map(|file| if let Content::File(path) = &file.content { path.canonicalize().ok() } else { None });
        let file = file.map(|path| format!("file {}", path.display()));
        links.extend(
            person
                .into_iter()
                .chain(team)
                .chain(file)
                .chain(older_moodle_team(submission))
                .map(|key| (*firsts.entry(key).or_insert(place), place)),
        );
        if place < in_class {
            name_keys::of_row(&submission.name, student).for_each(|key| rows.entry(key).or_default().push(place));
        }
    }
    for (place, submission) in submissions.iter().enumerate() {
        let keys = submission.overrides.student.members.iter().flat_map(|member| name_keys::either_way(member));
        links.extend(keys.filter_map(|key| rows.get(&key)).flatten().map(|&member| (place, member)));
    }
    standing::joined(submissions.len(), links)
}

/// Before version 4.1, Moodle gives each member a copy of the team's files, under the name `Team 1-Student A`. A name
/// may have a hyphen too, so the files must be the same as well.
fn older_moodle_team(submission: &Submission) -> Option<String> {
    let student = submission.student.as_ref().filter(|student| student.site == Site::Moodle)?;
    Some(format!("Moodle {} {}", student.name.split_once('-')?.0, crate::grade::digest_of_files(&submission.files)))
}
