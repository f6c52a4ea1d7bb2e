//! A student, as a course site knows them.

use serde::{Deserialize, Serialize};

/// Who handed it in, as far as a course site's export tells.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Student {
    /// Empty under anonymous marking, and where the export has only an id.
    pub name: String,
    pub site: Site,
    /// Canvas's user id or anonymous id, Moodle's participant id or group id, Blackboard's username, Brightspace's user
    /// id, or the student number in Gradescope. Empty for Moodle's default group, which has none.
    pub id: String,
    pub late: bool,
    pub anonymous: bool,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub email: String,
    /// The team whose work it is, where the export tells that it is a team's.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub team: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Site {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Gradescope,
}

impl Student {
    pub fn new(site: Site, name: &str, id: &str) -> Self {
        Self {
            name: name.to_owned(),
            site,
            id: id.to_owned(),
            late: false,
            anonymous: false,
            email: String::new(),
            team: String::new(),
        }
    }

    /// All its text that comes from an export.
    pub fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        [&mut self.name, &mut self.id, &mut self.email, &mut self.team].into_iter()
    }

    /// The ids by which the teacher may name the student.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        let email = Some(self.email.as_str()).filter(|email| *email != self.id);
        [self.id.as_str()].into_iter().chain(email).filter(|id| !id.is_empty())
    }

    /// Equal only for one student, also between two downloads.
    pub fn key(&self) -> String {
        let Self { site, name, id, email, .. } = self;
        match site {
            // A student number is typed in by the teacher, and may be missing or repeated.
            Site::Gradescope if !email.is_empty() => format!("{site:?}/{}", email.to_lowercase()),
            // Moodle numbers its participants afresh for each assignment, and its groups apart from them.
            Site::Moodle | Site::Gradescope => format!("{site:?}/{name}/{id}"),
            Site::Canvas | Site::Blackboard | Site::Brightspace => format!("{site:?}/{id}"),
        }
    }
}
