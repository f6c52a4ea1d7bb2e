//! How much a student and a class may hand in. `docs/classes.md` states these to users.

use crate::archive::Budget;
use crate::model::units::{GIB, MIB};

/// One student's files, without litter and documents.
pub const STUDENT: Budget = Budget::new(128 * MIB, 5000, 24);
/// What is unpacked for one class, and the entries that its zip may list.
pub const CLASS: Budget = Budget::new(8 * GIB, 500_000, 0);
/// The students of one class, and the entries of any one folder.
pub const FOLDER_ENTRIES: usize = 50_000;
/// How many lone folders around a class are looked through.
pub const WRAPPERS: usize = 8;
/// How many sections of a class may lie one inside another.
pub const SECTIONS: usize = 3;
/// The largest file that is read to tell a class from a program.
pub const LARGEST_INSPECTED: u64 = MIB;
/// How many files of one folder are read for that.
pub const MOST_INSPECTED: usize = 100;
/// The file in which Gradescope lists its submissions, with all their results.
pub const METADATA: u64 = 512 * MIB;
/// The entries that a student's zip may list, litter included.
pub const ZIP_ENTRIES: usize = 100_000;
/// How many of a student's zips may lie one inside another.
pub const ZIP_NESTING: usize = 3;
/// A larger file that is no program is left out, so that it does not cost the student the limit.
pub const DATA_FILE: u64 = 32 * MIB;
/// A larger picture or the like is left out, as documents are.
pub const DOCUMENT_FILE: u64 = 4 * MIB;
/// The pictures and the like that are kept for one student. They do not count towards the student's limit.
pub const DOCUMENTS: Budget = Budget::new(16 * MIB, usize::MAX, 0);
