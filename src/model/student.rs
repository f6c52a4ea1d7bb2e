//! A student, as a course site knows them.

use serde::{Deserialize, Serialize};

/// Who handed it in, as far as a course site's export tells.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Student {
    /// Empty under anonymous marking.
    pub name: String,
    pub site: Site,
    /// Canvas's user id or anonymous id, or Moodle's participant id.
    pub id: String,
    pub late: bool,
    pub anonymous: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Site {
    Canvas,
    Moodle,
}

impl Student {
    /// All its text that comes from an export.
    pub fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        [&mut self.name, &mut self.id].into_iter()
    }

    /// The ids by which the teacher may name the student.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        [self.id.as_str()].into_iter()
    }
}
