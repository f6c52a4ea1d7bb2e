//! Course sites: from a site's download to the grades and the feedback that it takes back.

#![cfg(unix)]

#[path = "../support/mod.rs"]
mod support;

// The tests of classes use the rest of it.
#[allow(dead_code)]
#[path = "../classes/fixtures.rs"]
mod fixtures;

mod autograder;
mod blackboard;
mod brightspace;
mod canvas;
mod course;
mod feedback_zip;
mod gradescope;
mod members;
mod moodle;
