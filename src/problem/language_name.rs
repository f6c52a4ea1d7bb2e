//! Finds the language that a problem's setting names.

use crate::language::Languages;
use crate::text;

/// The language's id, from any of its names. An unknown name is kept as it was written, and `warn` is called: another
/// machine's table may have that language.
pub fn resolve(languages: &Languages, name: &str, warn: impl FnOnce(String)) -> String {
    // The package format has these codes for a language with an extra library.
    let plain = match name {
        "python3numpy" => "python",
        "cgmp" => "c",
        "javaalgs4" => "java",
        other => other,
    };
    if let Some(id) = languages.catalog.id_of(name).or_else(|| languages.catalog.id_of(plain)) {
        return id.to_owned();
    }
    let advice = match text::closest(name, languages.catalog.ids()) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => "`adjudge doctor` lists the languages".to_owned(),
    };
    warn(format!("`{name}` is not a known language; {advice}"));
    name.to_owned()
}
