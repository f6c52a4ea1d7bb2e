//! The statement without its comments, its images, and what a package attaches for solvers.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

use super::contents::Contents;
use crate::error::Result;
use crate::export::statement;
use crate::model::Problem;
use crate::text::short_list;
use crate::{names, submission};

const IMAGES: [&str; 7] = ["png", "jpg", "jpeg", "gif", "svg", "webp", "pdf"];

/// The first group is code or an escape, which stays whatever it holds. Any other match is a comment.
static MARKDOWN_COMMENT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?m)(^ *```(?s:.*?)^ *```|^ *~~~(?s:.*?)^ *~~~|`[^`\n]+`)|<!--(?s:.*?)(?:-->|\z)|^\[(?://|comment)\]:.*\n",
    )
});
static LATEX_COMMENT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?s)\\begin\{comment\}.*?(?:\\end\{comment\}|\z)|\\iffalse\b.*?(?:\\fi\b|\z)",
        r"|(\\begin\{(?:verbatim|lstlisting|minted)\}.*?\\end\{(?:verbatim|lstlisting|minted)\}|\\.)",
        // The sign itself stays, since it also joins its line to the next.
        r"|(%)[^\n]*",
    ))
});
static MARKDOWN_IMAGE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?:!\[[^\]\n]*\]\(|<img\b[^>]*\bsrc=["'])(<[^>\n]+>|[^)\s"']+)"#));
static LATEX_IMAGE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\\(?:includegraphics(?:\[[^\]]*\])?|illustration\{[^}]*\})\{([^}\n]+)\}"));

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the patterns of this file are valid")
}

/// Gives the name in the kit of the first statement, if there is any.
pub fn write(problem: &Problem, contents: &mut Contents<'_>, notes: &mut Vec<String>) -> Result<Option<String>> {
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
        let (comment, image) = match &*names::extension(name) {
            "md" => (&MARKDOWN_COMMENT, &MARKDOWN_IMAGE),
            "tex" => (&LATEX_COMMENT, &LATEX_IMAGE),
            _ => {
                contents.copy(name, path)?;
                continue;
            }
        };
        let text = comment.replace_all(&statement::read(path)?, "$1$2").into_owned();
        contents.write(name, &text, path)?;
        let images = image.captures_iter(&text).map(|parts| parts[1].trim_matches(['<', '>']).replace("%20", " "));
        copy_images(images, path.parent().unwrap_or(Path::new("")), contents, notes)?;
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

/// Each keeps the path by which the statement names it.
fn copy_images(
    named: impl Iterator<Item = String>,
    folder: &Path,
    contents: &mut Contents<'_>,
    notes: &mut Vec<String>,
) -> Result<()> {
    let mut missing = Vec::new();
    for written in named.filter(|written| !written.contains(':')) {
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
    if !missing.is_empty() {
        notes.push(format!(
            "left out, as they are no images in or below the statement's folder: {}",
            short_list(missing)
        ));
    }
    Ok(())
}
