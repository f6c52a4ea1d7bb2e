//! The file in which `adjudge export` keeps a function problem's signature, which the format has no place for.

use super::keys::refuse_unknown_keys;
use super::loader::Loader;
use crate::model::Problem;
use crate::problem::settings;

pub const SIGNATURE_FILE: &str = "adjudge.yaml";
const KEYS: &str = "signature builtin mode implicit_imports";

/// Lets a submission be a function. The package's own solutions are whole programs, so they are read before this.
pub fn read(loader: &mut Loader<'_>, problem: &mut Problem) {
    let (path, languages) = (loader.home.join(SIGNATURE_FILE), loader.languages);
    let stated = loader.read_yaml(&path, |reader, root| {
        refuse_unknown_keys(reader, root, KEYS);
        settings::read(reader, root, false, languages)
    });
    if let Some(stated) = stated {
        problem.rules.signature = stated.rules.signature;
        problem.rules.needs_own_imports = stated.rules.needs_own_imports;
        problem.requirements.form = stated.requirements.form;
    }
}
