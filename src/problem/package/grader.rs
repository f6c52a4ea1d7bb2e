//! The program under a package's `graders`.

use super::listing::listing;
use super::listing::may_be_program;
use super::loader::Loader;
use crate::model::Problem;

/// Gives the package its grader, if some group has `grading: custom`.
pub fn read(loader: &mut Loader<'_>, problem: &Problem) {
    let folder = loader.home.join("graders");
    let mut found = listing(&folder);
    found.retain(|path| may_be_program(path));
    let mut test_groups = problem.groups.iter().flat_map(|group| &group.test_groups);
    match (test_groups.any(|group| group.grader_arguments.is_some()), &found[..]) {
        (false, []) => {}
        (false, _) => loader.findings.warn(&folder, "is not used, as no testdata.yaml has `grading: custom`"),
        (true, []) => loader.findings.fault(&folder, "holds no grader, and a testdata.yaml has `grading: custom`"),
        (true, [path]) => loader.package.grader = loader.program(path),
        (true, _) => loader.findings.fault(&folder, "holds several programs, and a package has at most one grader"),
    }
}
