//! The flags that ask for reports, which `grade` and `report` share.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::console::{Console, is_stdout, send};
use super::headings::{FOR_CI, FOR_STUDENTS, FOR_YOU, GRADEBOOKS};
use super::inputs::{self, overwritten, refuse_shared_places, same_place};
use crate::error::{Error, ErrorKind, Result};
use crate::model::{Cancel, Problem, Run};
use crate::report::gradebook::{self, Sheet};
use crate::report::{Concealed, Remarks, Shown, feedback_zip, gradescope, html, json, junit, markdown, terminal};

/// What follows the report for people, each part under the name of its flag.
type Topics = Vec<(&'static str, Remarks)>;

#[derive(Debug, clap::Args)]
pub struct Outputs {
    /// Print every row and every failure, and every name in the notes on a gradebook
    #[arg(short, long, help_heading = FOR_YOU)]
    verbose: bool,
    /// Show the details of hidden cases in the terminal, JUnit and Markdown
    #[arg(long, help_heading = FOR_YOU)]
    show_hidden: bool,
    /// Write the teacher's report as one web page, hidden cases included
    #[arg(long, value_name = "FILE", help_heading = FOR_YOU)]
    html: Option<PathBuf>,
    /// Save the run as JSON, hidden cases included; `adjudge report` makes any other report of it
    #[arg(long, value_name = "FILE", help_heading = FOR_YOU)]
    json: Option<PathBuf>,
    /// Write a web page for each student into this folder
    #[arg(long, value_name = "DIR", help_heading = FOR_STUDENTS)]
    feedback: Option<PathBuf>,
    /// Write each student's feedback into a zip, under the names that the course site's bulk upload needs
    #[arg(long, value_name = "FILE", help_heading = FOR_STUDENTS)]
    feedback_zip: Option<PathBuf>,
    /// Write one student's results.json for Gradescope
    #[arg(long, value_name = "FILE", help_heading = FOR_STUDENTS)]
    gradescope: Option<PathBuf>,
    /// Write the grades for a spreadsheet, a row a student
    #[arg(long, value_name = "FILE", help_heading = GRADEBOOKS)]
    csv: Option<PathBuf>,
    /// Use semicolons and decimal commas in --csv, as Excel expects in much of Europe
    #[arg(long, requires = "csv", help_heading = GRADEBOOKS)]
    csv_semicolons: bool,
    /// Write the grades in the layout that Canvas imports
    #[arg(long, value_name = "FILE", help_heading = GRADEBOOKS)]
    canvas_csv: Option<PathBuf>,
    /// Fill in this sheet from Canvas, Moodle, Blackboard or Brightspace
    #[arg(long, value_name = "SHEET", requires = "gradebook_out", help_heading = GRADEBOOKS)]
    gradebook: Option<PathBuf>,
    /// Where the filled-in sheet goes, which may be the sheet itself
    #[arg(long, value_name = "FILE", requires = "gradebook", help_heading = GRADEBOOKS)]
    gradebook_out: Option<PathBuf>,
    /// The title of the column to fill in, if the sheet has several
    #[arg(long, value_name = "TITLE", requires = "gradebook", help_heading = GRADEBOOKS)]
    gradebook_column: Option<String>,
    /// Write JUnit XML for a CI server
    #[arg(long, value_name = "FILE", help_heading = FOR_CI)]
    junit: Option<PathBuf>,
    /// Write Markdown for a CI job summary
    #[arg(long, value_name = "FILE", help_heading = FOR_CI)]
    markdown: Option<PathBuf>,
    /// Read once, since it may come from a pipe.
    #[arg(skip)]
    sheet: OnceLock<Result<Option<Box<Sheet>>>>,
}

impl Outputs {
    /// Refuses, before anything runs, flags that cannot work.
    pub fn check(&self) -> Result<()> {
        if self.feedback.as_deref().is_some_and(is_stdout) {
            return Err(Error::input("--feedback writes a page for each student, so it needs a folder"));
        }
        refuse_shared_places(&self.targets().collect::<Vec<_>>())?;
        if let Some(sheet) = &self.gradebook {
            self.spare(sheet, "--gradebook-out")?;
        }
        self.sheet().map(drop)
    }

    /// Whether a report was asked for that only the teacher reads, and that shows everything.
    pub fn has_report_for_teacher(&self) -> bool {
        self.html.is_some() || self.json.is_some()
    }

    /// Refuses to write over `input`, except through the flag `but`.
    pub fn spare(&self, input: &Path, but: &str) -> Result<()> {
        match self.targets().find(|&(flag, path)| flag != but && !is_stdout(path) && same_place(path, input)) {
            Some((flag, _)) => Err(overwritten(input, flag)),
            None => Ok(()),
        }
    }

    /// Refuses to write over a file of the problems or of the `given` submissions.
    pub fn spare_graded(&self, problems: &[Problem], given: &[&PathBuf]) -> Result<()> {
        match self.targets().find(|&(_, path)| !is_stdout(path) && inputs::is_input(path, problems, given)) {
            Some((flag, path)) => Err(overwritten(path, flag)),
            None => Ok(()),
        }
    }

    /// Writes every report that was asked for, and prints the one for people.
    pub fn write(&self, run: &Run, cancel: &Cancel) -> Result<()> {
        self.write_with(run, cancel, |shown, width| terminal::render(shown, width, self.verbose))
    }

    /// Like [`Self::write`], but people get the list of grades that changed.
    pub fn write_changes(&self, old: &Run, new: &Run, cancel: &Cancel) -> Result<()> {
        self.write_with(new, cancel, |shown, width| terminal::changes(&Shown::new(old), shown, width, self.verbose))
    }

    /// Like [`Self::write`], but people get the short report of `grade --watch`, in at most `height` lines.
    pub fn write_brief(&self, run: &Run, cancel: &Cancel, height: Option<usize>) -> Result<()> {
        self.write_with(run, cancel, |shown, width| match self.verbose {
            true => terminal::render(shown, width, true),
            false => terminal::brief(shown, width, height),
        })
    }

    fn write_with(&self, run: &Run, cancel: &Cancel, for_people: impl Fn(&Shown, usize) -> String) -> Result<()> {
        let console = if self.targets().any(|(_, path)| is_stdout(path)) { Console::Stderr } else { Console::Stdout };
        let mut remarks = Vec::new();
        let shown = Shown::new(run);
        let mut outcomes = vec![
            send(&self.json, |out| json::write(run, out)),
            send(&self.csv, |out| gradebook::write_csv(run, self.csv_semicolons, out)),
            send(&self.canvas_csv, |out| gradebook::write_canvas(run, out)),
            self.fill_gradebook(run, &mut remarks),
            send(&self.html, |out| html::write(&shown, out)),
        ];
        // Students may read these in a CI log.
        let mut write_logs = |shown: &Shown| {
            outcomes.push(send(&self.junit, |out| junit::write(shown, out)));
            outcomes.push(send(&self.markdown, |out| markdown::write(shown, out)));
            for_people(shown, console.width())
        };
        let with_hidden = self.show_hidden.then(|| write_logs(&shown));
        let concealed = shown.conceal();
        let mut text = with_hidden.unwrap_or_else(|| write_logs(&concealed));
        outcomes.push(send(&self.gradescope, |out| gradescope::write(&concealed, out)));
        outcomes.extend(self.write_feedback(&concealed, cancel, &mut remarks));

        remarks.extend(self.canvas_csv.as_ref().map(|_| ("canvas-csv", gradebook::canvas_remarks(run))));
        for (topic, remarks) in remarks {
            text = format!("{text}\n{}", terminal::remarks(topic, &remarks.paragraphs(self.verbose), console.width()));
        }
        outcomes.push(console.print(&text));
        let failures: Vec<_> = outcomes.into_iter().filter_map(Result::err).collect();
        let causes = failures.iter().map(Error::to_string).collect::<Vec<_>>().join("\nerror: ");
        match failures.iter().any(|failure| failure.kind() == ErrorKind::Interrupted) {
            _ if failures.is_empty() => Ok(()),
            true => Err(Error::interrupted_with(causes)),
            false => Err(Error::judge(causes)),
        }
    }

    /// Feedback from an unfinished run would replace good files with ones that have no grade.
    fn write_feedback(&self, run: &Concealed, cancel: &Cancel, remarks: &mut Topics) -> Vec<Result<()>> {
        let is_wanted = self.feedback.is_some() || self.feedback_zip.is_some();
        if is_wanted && run.interrupted {
            return vec![Err(Error::interrupted_with("the run was interrupted, so no feedback was written"))];
        }
        let stopped = |what, path| Error::interrupted_with(format!("interrupted, so {what}")).at(path);
        let pages = self.feedback.as_deref().map(|folder| {
            html::write_feedback(run, folder, cancel)?;
            if cancel.is_requested() { Err(stopped("some pages may be missing or old", folder)) } else { Ok(()) }
        });
        let zip = self.feedback_zip.as_deref().map(|path| {
            let packed = feedback_zip::pack(run, cancel).map_err(|cause| Error::unwritable(path, cause))?;
            let packed = packed.ok_or_else(|| stopped("it was not written", path))?;
            send(&self.feedback_zip, |out| out.write_all(&packed.contents))?;
            remarks.push(("feedback-zip", packed.remarks));
            Ok(())
        });
        pages.into_iter().chain(zip).collect()
    }

    /// Each flag that was given, with the path that it writes to.
    pub fn targets(&self) -> impl Iterator<Item = (&'static str, &Path)> {
        let flags = [
            ("--json", &self.json),
            ("--html", &self.html),
            ("--junit", &self.junit),
            ("--markdown", &self.markdown),
            ("--feedback", &self.feedback),
            ("--feedback-zip", &self.feedback_zip),
            ("--gradescope", &self.gradescope),
            ("--csv", &self.csv),
            ("--canvas-csv", &self.canvas_csv),
            ("--gradebook-out", &self.gradebook_out),
        ];
        flags.into_iter().filter_map(|(flag, path)| Some((flag, path.as_deref()?)))
    }

    fn sheet(&self) -> Result<Option<&Sheet>> {
        let read = |path| Sheet::read(path, self.gradebook_column.as_deref()).map(Box::new);
        let sheet = self.sheet.get_or_init(|| self.gradebook.as_deref().map(read).transpose());
        sheet.as_ref().map(Option::as_deref).map_err(Error::clone)
    }

    fn fill_gradebook(&self, run: &Run, remarks: &mut Topics) -> Result<()> {
        let Some(sheet) = self.sheet()? else { return Ok(()) };
        let filled = gradebook::fill(sheet, run);
        remarks.push(("gradebook", filled.remarks));
        let unmatched = "no submission matches a student on the sheet, so --gradebook-out was not written";
        let contents = filled.contents.ok_or_else(|| Error::judge(unmatched))?;
        send(&self.gradebook_out, |out| out.write_all(&contents))
    }
}
