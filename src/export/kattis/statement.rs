//! The statement, under `statement`.

use std::path::Path;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::error::Result;
use crate::export::draft::Draft;
use crate::export::file_names;
use crate::export::statement::{find, read};
use crate::model::{Problem, Signature, Type};
use crate::{names, text};

/// The format needs the statement's language, which a problem does not state.
const STEM: &str = "statement/problem.en";

pub fn write(problem: &Problem, draft: &mut Draft, notes: &mut Vec<String>) -> Result<()> {
    let found = find(&problem.path);
    let mut text = match &found {
        Some((path, "tex")) => {
            notes.push("the LaTeX statement is copied alone; add any files that it uses to `statement`".into());
            return draft.write(&format!("{STEM}.tex"), read(path)?);
        }
        Some((path, "pdf")) => {
            notes.push("the statement is a PDF, which the format allows and `verifyproblem` does not".into());
            return draft.copy(&format!("{STEM}.pdf"), path);
        }
        Some((path, _)) => {
            with_images(&for_package(&read(path)?), path.parent().unwrap_or(Path::new("")), draft, notes)?
        }
        None => {
            notes.push(format!("there is no statement in Markdown, LaTeX or PDF; write one in {STEM}.md"));
            "This problem has no statement.\n".to_owned()
        }
    };
    if let Some(signature) = problem.rules.signature.as_ref().filter(|_| problem.builtin.is_none()) {
        text += &input_and_output(signature);
    }
    draft.write(&format!("{STEM}.md"), text)
}

/// Without the title, which a judge adds, and without the languages of code blocks, which problemtools cannot typeset.
fn for_package(markdown: &str) -> String {
    let mut lines = markdown.trim_start().lines().peekable();
    lines.next_if(|line| line.starts_with("# "));
    let (mut text, mut open_fence) = (String::new(), None);
    for mut line in lines.skip_while(|line| line.trim().is_empty()) {
        let code = line.trim_start();
        let marks = ['`', '~'].map(|mark| code.len() - code.trim_start_matches(mark).len()).into_iter().max();
        let (fence, rest) = code.split_at(marks.unwrap_or(0));
        match open_fence {
            Some(open) if fence.starts_with(open) && rest.trim().is_empty() => open_fence = None,
            None if fence.len() >= 3 && !rest.contains('`') => {
                (open_fence, line) = (Some(fence), &line[..line.len() - rest.len()]);
            }
            _ => {}
        }
        text.extend([line, "\n"]);
    }
    text
}

/// Copies the images that the text shows, and gives the text with their names in the package.
fn with_images(markdown: &str, folder: &Path, draft: &mut Draft, notes: &mut Vec<String>) -> Result<String> {
    static IMAGE: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"(!\[[^\]\n]*\]\()(<[^>\n]+>|[^)\s]+)").ok());
    let Some(image) = &*IMAGE else { return Ok(markdown.to_owned()) };
    let (mut paths, mut missing) = (Vec::new(), Vec::new());
    let name_of = |index: usize, path: &str| format!("{}-{}", index + 1, file_names::of_file(names::base(path)));
    let text = image.replace_all(markdown, |parts: &Captures<'_>| {
        let path = parts[2].trim_matches(['<', '>']).replace("%20", " ");
        let is_image = ["png", "jpg", "jpeg", "svg"].contains(&&*names::extension(&path));
        if !is_image || !folder.join(&path).is_file() {
            missing.push(path);
            return parts[0].to_owned();
        }
        let index = paths.iter().position(|known| *known == path).unwrap_or(paths.len());
        paths.extend((index == paths.len()).then(|| path.clone()));
        format!("{}{}", &parts[1], name_of(index, &path))
    });
    for (index, path) in paths.iter().enumerate() {
        draft.copy(&format!("statement/{}", name_of(index, path)), &folder.join(path))?;
    }
    if !missing.is_empty() {
        notes.push(format!(
            "these images of the statement are no PNG, JPEG or SVG files here: {}",
            text::short_list(missing)
        ));
    }
    Ok(text.into_owned())
}

/// On another judge a solution is a whole program, so its author must know how values are read and printed.
fn input_and_output(signature: &Signature) -> String {
    let routines: Vec<_> = signature.routines().map(|routine| format!("`{routine}`")).collect();
    let (input, output) = match signature.is_class() {
        true => (
            format!(
                "the number of calls on a line, and then for each call its name on a line and its arguments. \
                 The first call makes the object. The calls are {}.",
                routines.join(", ")
            ),
            "the results of all calls as one JSON list, with `null` for a call that has no result",
        ),
        false => (
            format!("the arguments of {} in order.", routines[0]),
            if signature.returns == Type::Void {
                "the first argument as it ends up, as JSON"
            } else {
                "the result as JSON"
            },
        ),
    };
    let has_arrays =
        signature.routines().flat_map(|it| &it.parameters).any(|it| it.kind.depth() > 0 || it.kind.has_nodes());
    let forms = [
        (has_arrays, "An array is its length on a line, and then its items. Numbers or booleans share one line."),
        (signature.uses(&Type::Bool), "A `bool` is `true` or `false`."),
        (
            signature.uses(&Type::String) || signature.uses(&Type::Char),
            "A `string` or `char` in the input is its length in bytes, a space, and its UTF-8 bytes.",
        ),
        (signature.uses(&Type::List), "A `list` is written as an array."),
        (
            signature.uses(&Type::Tree),
            "A `tree` is written as an array in level order, with `null` for a missing child.",
        ),
    ];
    let forms: String = forms.iter().filter(|(applies, _)| *applies).map(|(_, form)| format!("\n{form}")).collect();
    format!(
        "\n## Input\n\nSubmit a whole program. It reads {input} Each argument ends with a line break.{forms}\n\n\
         ## Output\n\nPrint {output}.\n"
    )
}
