//! The source of one submission, read and made into tokens.

use std::collections::HashSet;
use std::path::Path;

use crate::model::units::{KIB, show_size};
use crate::model::{Content, HandedFile, OUTPUTS, SourceFile, Submission, Work};
use crate::source::{self, Catalog, CodeToken, CodeTokens, Dialect};

/// Parsing takes some hundred bytes of memory for each byte, and no student writes more by hand.
const LARGEST_FILE: usize = 256 * KIB as usize;
const LARGEST_SUBMISSION: usize = 1024 * KIB as usize;

/// A source file that is yet to be read.
pub struct Location<'a> {
    pub name: String,
    pub path: &'a Path,
    /// The id of its language, where its name does not tell.
    pub language: Option<&'a str>,
    pub encoding: Option<&'a str>,
}

#[derive(Default)]
pub struct Code {
    pub files: Vec<(SourceFile, CodeTokens)>,
    pub notes: Vec<Note>,
}

/// Why a file is compared less well.
pub struct Note {
    pub file: String,
    /// The place that the file has in [`Code::files`], or would have had.
    pub place: usize,
    /// What follows the file's name in a sentence.
    pub cause: String,
}

/// The student's own source files, those of the likeliest program first. Drafts and tests count too, since any of them
/// can be copied.
pub fn of_submission<'a>(submission: &'a Submission, catalog: &Catalog) -> Vec<Location<'a>> {
    let (mut locations, mut seen) = (Vec::new(), HashSet::new());
    for candidate in submission.work.candidates().iter().filter(|it| it.language != OUTPUTS) {
        let mut own: Vec<_> = candidate.files.iter().filter(|file| !candidate.provided.contains(&file.name)).collect();
        own.sort_by_cached_key(|file| !candidate.used.contains(&file.name));
        for file in own {
            let is_entry = file.name == candidate.entry.file() && source::builder_of(&file.name).is_none();
            if (is_entry || is_code(&file.name, catalog)) && seen.insert(&file.path) {
                locations.push(Location {
                    name: format!("{}{}", candidate.folder, file.name),
                    path: &file.path,
                    language: is_entry.then_some(&*candidate.language),
                    encoding: candidate.encoding.as_deref(),
                });
            }
        }
    }
    // Source that cannot be graded, as in a language that the problem does not take, is still the student's.
    let is_refused = matches!(submission.work, Work::Unusable(_));
    if is_refused { of_files(&submission.files, catalog) } else { locations }
}

pub fn of_files<'a>(files: &'a [HandedFile], catalog: &Catalog) -> Vec<Location<'a>> {
    let location = |file: &'a HandedFile| match &file.content {
        Content::File(path) if is_code(&file.name, catalog) => {
            Some(Location { name: file.name.clone(), path, language: None, encoding: None })
        }
        _ => None,
    };
    files.iter().filter_map(location).collect()
}

fn is_code(name: &str, catalog: &Catalog) -> bool {
    catalog.is_source(name) || catalog.is_header(name)
}

impl Code {
    pub fn read(locations: &[Location], catalog: &Catalog) -> Self {
        let (mut code, mut room) = (Self::default(), LARGEST_SUBMISSION);
        for location in locations {
            let name = &location.name;
            let place = code.files.len();
            let mut note = |cause: String| code.notes.push(Note { file: name.clone(), place, cause });
            if room == 0 {
                note(format!(
                    "and any later file is past the {} that are compared of one submission",
                    show_size(LARGEST_SUBMISSION as u64)
                ));
                break;
            }
            let language = location.language.and_then(|id| catalog.called(id)).or(catalog.of_file(name));
            let dialect = language.map(|it| it.dialect).or(catalog.dialect_of(name)).unwrap_or(Dialect::Plain);
            let Some(mut text) = text_of(location, dialect) else {
                note("cannot be read as text, and is not compared".into());
                continue;
            };
            let most = room.min(LARGEST_FILE);
            let cut = text.len() > most;
            if cut {
                crate::text::shorten(&mut text, most);
                note(format!("is large, so only its first {} are compared", show_size(most as u64)));
            }
            room -= if cut { most } else { text.len() };
            let tokens = source::code_tokens(dialect, &text).unwrap_or_else(|| {
                if dialect != Dialect::Plain {
                    note("cannot be parsed, so it is compared only with others like it".into());
                }
                let all = source::plain_tokens(&text, language.map_or(&[], |it| &it.comments));
                CodeTokens { effective: all.clone(), all, error_line: None }
            });
            if let Some(line) = tokens.error_line.filter(|_| !cut) {
                note(format!("does not parse at line {line}, so code near there may not be matched"));
            }
            code.files
                .push((SourceFile { name: name.clone(), syntax: dialect.name(), graded: true, text, cut }, tokens));
        }
        code
    }

    /// Each file's tokens, without the statements that do nothing.
    pub fn effective(&self) -> Vec<&[CodeToken]> {
        self.files.iter().map(|(_, tokens)| &*tokens.effective).collect()
    }
}

/// Of a large file, enough to tell that it is over the limit.
fn text_of(location: &Location, dialect: Dialect) -> Option<String> {
    if source::has_notebook_name(&location.name) {
        return source::code_of(&location.name, location.path, dialect, location.encoding);
    }
    source::start_of(location.path, LARGEST_FILE, location.encoding).map(|(text, _)| text)
}
