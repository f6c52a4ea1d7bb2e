//! Every student's feedback in one zip, under the names that the course site's bulk upload needs.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::{self, Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::feedback_text::Texts;
use super::html::{self, Pages};
use super::roster::StudentWork;
use super::{Concealed, Remarks, teams};
use crate::model::SubmissionResult;
use crate::model::{Cancel, Site, Student};
use crate::names;
use crate::submission::FEEDBACK_ZIP_COMMENT;
use crate::text::count;

const BY_NAME: &str = "No bulk upload reaches these, so their pages are named after them, for you to hand back";

const JOINED_BY_NAME: &str = "These have work in several Moodle assignments, so their pages are named after them; for \
                              a bulk upload, grade each assignment's download by itself";

pub struct Packed {
    pub contents: Vec<u8>,
    /// Where to upload it, and whom that does not reach.
    pub remarks: Remarks,
}

/// Where a site takes back one student's feedback.
struct Address<'a> {
    student: &'a Student,
    prefix: &'a str,
}

impl Address<'_> {
    /// Canvas shows the file under the name of the student's own upload, so a web page would open as source.
    fn is_text(&self) -> bool {
        self.student.site == Site::Canvas
    }

    fn path(&self) -> String {
        format!("{}feedback.{}", self.prefix, if self.is_text() { "txt" } else { "html" })
    }

    /// Equal for two that the site would deliver to one person. Moodle reads nothing but the number.
    fn recipient(&self) -> &str {
        if self.student.site == Site::Moodle { &self.student.id } else { self.prefix }
    }
}

/// `None` if it is cancelled.
pub fn pack(run: &Concealed, cancel: &Cancel) -> io::Result<Option<Packed>> {
    let (pages, texts) = (Pages::of(run), Texts::of(run));
    let people = teams::people(&pages.roster);
    let people: Vec<_> = people.iter().filter_map(|person| Some((person.own?, person.graded))).collect();
    let mut owners: HashMap<String, HashSet<&str>> = HashMap::new();
    for (own, _) in &people {
        addresses(own)
            .values()
            .for_each(|it| _ = owners.entry(it.recipient().to_owned()).or_default().insert(own.name));
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let (mut lists, mut reached) = (Remarks::default(), Vec::new());
    for (own, graded) in people.into_iter().filter(|(own, _)| !own.handed_in().any(SubmissionResult::is_example)) {
        if cancel.is_requested() {
            return Ok(None);
        }
        let mut addresses = addresses(own);
        // Two rows can have one number, if they come from different assignments. Neither may get the other's feedback.
        addresses.retain(|_, address| owners[address.recipient()].len() == 1);
        // Only a name joins two Moodle assignments, and namesakes must not see each other's code.
        let numbers = addresses.values().filter(|it| it.student.site == Site::Moodle).map(Address::recipient);
        let is_joined_by_name = numbers.collect::<HashSet<_>>().len() > 1;
        addresses.retain(|_, _| !is_joined_by_name);
        if addresses.is_empty() {
            lists.list(if is_joined_by_name { JOINED_BY_NAME } else { BY_NAME }, own.name);
            zip.start_file(html::file_name(own.name), SimpleFileOptions::default())?;
            pages.write(graded, &mut zip)?;
        }
        reached.extend(addresses.values().map(|address| address.student.site).take(1));
        for (path, address) in addresses {
            zip.start_file(path, SimpleFileOptions::default())?;
            match address.is_text() {
                true => zip.write_all(texts.text(&pages.roster, graded).as_bytes())?,
                false => pages.write(graded, &mut zip)?,
            }
        }
    }
    zip.set_comment(FEEDBACK_ZIP_COMMENT)?;
    Ok(Some(Packed { contents: zip.finish()?.into_inner(), remarks: instructions(&reached).then(lists) }))
}

/// By path. A student has one for each assignment that was graded.
fn addresses<'a>(entry: &StudentWork<'a>) -> BTreeMap<String, Address<'a>> {
    let all = entry.handed_in().filter_map(|result| {
        let address = Address { student: result.student.as_ref()?, prefix: result.feedback_prefix.as_deref()? };
        Some((address.path(), address))
    });
    // The prefix comes from an export or a saved run, and whoever unpacks the zip trusts its names.
    all.filter(|(path, _)| names::stays_inside(path) && !path.contains(['\\', '\0'])).collect()
}

/// `reached` has the site of each student whom an upload reaches.
fn instructions(reached: &[Site]) -> Remarks {
    let mut remarks = Remarks::default();
    for (site, form, place) in [
        (
            Site::Canvas,
            "text",
            "Canvas's \"Re-Upload Submissions\", which shows it under the name of the student's file",
        ),
        (Site::Moodle, "web pages", "Moodle's \"Upload multiple feedback files in a zip\""),
        (Site::Brightspace, "web pages", "Brightspace's \"Add Feedback Files\""),
    ] {
        let students = reached.iter().filter(|&&other| other == site).count();
        if students > 0 {
            remarks.say(format!("Wrote the feedback on {} as {form}, for {place}.", count(students, "submission")));
        }
    }
    if reached.contains(&Site::Moodle) {
        remarks.say(
            "If teams handed in, check the names that Moodle lists before you confirm: some versions take a team's \
             number for a student's.",
        );
    }
    remarks
}
