//! The statement without its comments, its images, and what a package attaches for solvers.

use std::path::{Path, PathBuf};

use regex::Regex;

use super::contents::Contents;
use super::visible::Visible;
use super::{latex, markdown};
use crate::error::Result;
use crate::export::statement;
use crate::text::short_list;
use crate::{names, submission};

const IMAGES: [&str; 7] = ["png", "jpg", "jpeg", "gif", "svg", "webp", "pdf"];

/// A statement without its comments, and the files that it then names.
pub struct Stripped {
    pub text: String,
    pub images: Vec<String>,
    pub other_files: Vec<String>,
    /// What the teacher should check, as words to follow the statement's name.
    pub doubt: Option<&'static str>,
}

pub fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the patterns for statements are valid")
}

/// Gives the name in the kit of the first statement, if there is any.
pub fn write(visible: &mut Visible, contents: &mut Contents<'_>) -> Result<Option<String>> {
    let Visible { whole: problem, notes, warnings, .. } = visible;
    let mut found = match problem.package {
        Some(_) => of_package(&problem.path),
        None => Vec::from_iter(statement::find(&problem.path).map(|(path, kind)| (format!("statement.{kind}"), path))),
    };
    let is_readme = |path: &Path| path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"));
    match found.first() {
        None => notes.push("the kit has no statement, since there is no statement.md, .tex, .txt or .pdf".into()),
        Some((_, path)) if is_readme(path) && !contents.secrets.is_allowed(path) => {
            let path = path.display();
            notes
                .push(format!("the kit has no statement. {path} may be your own notes; to use it, add --allow {path}"));
            found.clear();
        }
        Some(_) => {}
    }
    for (name, path) in &found {
        let Stripped { text, images, other_files, doubt } = match &*names::extension(name) {
            "md" => markdown::strip(&statement::read(path)?),
            "tex" => latex::strip(&statement::read(path)?),
            _ => {
                contents.copy(name, path)?;
                continue;
            }
        };
        contents.write(name, &text, path)?;
        warnings.extend(doubt.map(|doubt| format!("the kit's {name} {doubt}")));
        let folder = path.parent().unwrap_or(Path::new(""));
        let mut missing = copy_images(&images, folder, contents)?;
        let exists = |name: &String| [name.clone(), format!("{name}.tex")].iter().any(|it| folder.join(it).is_file());
        missing.extend(other_files.into_iter().filter(|name| exists(name) && !contents.has(name)));
        if !missing.is_empty() {
            warnings.push(format!(
                "the kit lacks {}, which {name} refers to; only images in or below the statement's folder go in",
                short_list(missing)
            ));
        }
    }
    let attachments =
        problem.package.as_ref().and_then(|_| submission::program_at(&problem.path.join("attachments")).ok());
    for file in attachments.iter().flat_map(|folder| &folder.files) {
        contents.copy(&format!("attachments/{}", file.name), &file.path)?;
    }
    Ok(found.into_iter().next().map(|(name, _)| name))
}

/// One in each language, English first. The write-up of the solution may lie beside them.
fn of_package(home: &Path) -> Vec<(String, PathBuf)> {
    let mut folders = ["statement", "problem_statement"].into_iter().map(|name| home.join(name));
    let files = folders.find_map(|folder| submission::program_at(&folder).ok()).map(|it| it.files).unwrap_or_default();
    let renamed = files.into_iter().filter_map(|file| {
        let rest = file.name.strip_prefix("problem.")?;
        let is_statement = names::among(&names::extension(&file.name), "md tex pdf") && rest.split('.').count() <= 2;
        (is_statement && !rest.contains('/')).then(|| (format!("statement.{rest}"), file.path))
    });
    let mut found: Vec<_> = renamed.collect();
    found.sort_by_key(|(name, _)| !name.starts_with("statement.en."));
    found
}

/// Each keeps the path by which the statement names it. Gives those that were left out.
fn copy_images(named: &[String], folder: &Path, contents: &mut Contents<'_>) -> Result<Vec<String>> {
    let mut missing = Vec::new();
    for written in named.iter().filter(|written| !written.contains(':')) {
        let written = written.trim_start_matches("./");
        // LaTeX lets the extension be left out.
        let mut names =
            [written.to_owned()].into_iter().chain(IMAGES.map(|extension| format!("{written}.{extension}")));
        let is_image = |name: &String| {
            IMAGES.contains(&&*names::extension(name)) && names::stays_inside(name) && folder.join(name).is_file()
        };
        match names.find(is_image) {
            Some(name) if contents.has(&name) => {}
            Some(name) => contents.copy(&name, &folder.join(&name))?,
            None => missing.push(written.to_owned()),
        }
    }
    Ok(missing)
}
