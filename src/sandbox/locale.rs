//! Gives programs the locale `en_US.UTF-8`, whether or not the grader has it.
//!
//! glibc looks for locales in the folder that `LOCPATH` names. Ours is the system's `C.UTF-8` with American numbers,
//! money and dates written over it. Starting from the system's files keeps them in the format that its glibc reads.

use std::path::{Path, PathBuf};
use std::{fs, io};

use self::Value::{Byte, Text, WideText};
use super::environment::Variable;

const NAME: &str = "en_US.UTF-8";
const BASES: [&str; 2] = ["/usr/lib/locale/C.utf8", "/usr/lib/locale/C.UTF-8"];

enum Value {
    Text(&'static str),
    WideText(&'static str),
    /// A number of one byte.
    Byte(u8),
}

/// Each value comes with the number of its item in <langinfo.h>. Those numbers are part of glibc's ABI.
const NUMERIC: &[(usize, Value)] = &[
    (1, Text(",")),        // THOUSANDS_SEP
    (2, Text("\x03\x03")), // GROUPING
    (4, WideText(",")),    // _NL_NUMERIC_THOUSANDS_SEP_WC
];
const MONETARY: &[(usize, Value)] = &[
    (0, Text("USD ")),     // INT_CURR_SYMBOL
    (1, Text("$")),        // CURRENCY_SYMBOL
    (2, Text(".")),        // MON_DECIMAL_POINT
    (3, Text(",")),        // MON_THOUSANDS_SEP
    (4, Text("\x03\x03")), // MON_GROUPING
    (6, Text("-")),        // NEGATIVE_SIGN
    (7, Byte(2)),          // INT_FRAC_DIGITS
    (8, Byte(2)),          // FRAC_DIGITS
    (9, Byte(1)),          // P_CS_PRECEDES
    (10, Byte(0)),         // P_SEP_BY_SPACE
    (11, Byte(1)),         // N_CS_PRECEDES
    (12, Byte(0)),         // N_SEP_BY_SPACE
    (13, Byte(1)),         // P_SIGN_POSN
    (14, Byte(1)),         // N_SIGN_POSN
    (15, Text("-$")),      // CRNCYSTR
    (16, Byte(1)),         // INT_P_CS_PRECEDES
    (17, Byte(1)),         // INT_P_SEP_BY_SPACE
    (18, Byte(1)),         // INT_N_CS_PRECEDES
    (19, Byte(1)),         // INT_N_SEP_BY_SPACE
    (20, Byte(1)),         // INT_P_SIGN_POSN
    (21, Byte(1)),         // INT_N_SIGN_POSN
    (43, WideText(".")),   // _NL_MONETARY_DECIMAL_POINT_WC
    (44, WideText(",")),   // _NL_MONETARY_THOUSANDS_SEP_WC
];
const TIME: &[(usize, Value)] = &[
    (40, Text("%a %d %b %Y %r %Z")),     // D_T_FMT
    (41, Text("%m/%d/%Y")),              // D_FMT
    (42, Text("%r")),                    // T_FMT
    (92, WideText("%a %d %b %Y %r %Z")), // _NL_WD_T_FMT
    (93, WideText("%m/%d/%Y")),          // _NL_WD_FMT
    (94, WideText("%r")),                // _NL_WT_FMT
];
const CHANGES: [(&str, &[(usize, Value)]); 3] = [("LC_NUMERIC", NUMERIC), ("LC_MONETARY", MONETARY), ("LC_TIME", TIME)];

pub struct Locale {
    /// What programs must be able to read.
    pub folder: Option<PathBuf>,
    pub variables: Vec<Variable>,
}

impl Locale {
    /// Writes the locale below `work`. Where that cannot be done, programs get what the system has.
    pub fn create(work: &Path) -> Self {
        let folder = work.join("locales");
        // A colon would cut `LOCPATH` in two.
        let base = BASES.iter().map(Path::new).find(|base| base.is_dir() && !folder.to_string_lossy().contains(':'));
        if base.is_some_and(|base| write(base, &folder).is_ok()) {
            let variables = vec![("LANG".into(), NAME.into()), ("LOCPATH".into(), folder.clone().into())];
            return Self { folder: Some(folder), variables };
        }
        let name = if cfg!(target_vendor = "apple") { NAME } else { "C.UTF-8" };
        Self { folder: None, variables: vec![("LANG".into(), name.into())] }
    }
}

fn write(base: &Path, folder: &Path) -> io::Result<()> {
    let locale = folder.join(NAME);
    fs::create_dir_all(&locale)?;
    for category in fs::read_dir(base)? {
        let category = category?;
        let (from, to) = (category.path(), locale.join(category.file_name()));
        match CHANGES.iter().find(|(name, _)| category.file_name() == *name) {
            Some((_, values)) => fs::write(to, changed(fs::read(from)?, values).ok_or(io::ErrorKind::InvalidData)?)?,
            None => link(&from, &to)?,
        }
    }
    // glibc tries this name last for any other spelling, such as `en_US.utf8`.
    link(NAME.as_ref(), &folder.join("en_US"))
}

/// A category's file is a magic number, a count, an offset for each item, and then the values. New ones go at the end.
fn changed(mut file: Vec<u8>, values: &[(usize, Value)]) -> Option<Vec<u8>> {
    let count = u32::from_ne_bytes(*file.get(4..)?.first_chunk()?) as usize;
    for (item, value) in values {
        file.resize(file.len().next_multiple_of(4), 0);
        let offset = (file.len() as u32).to_ne_bytes();
        file.get_mut(8..8 + 4 * count)?.chunks_exact_mut(4).nth(*item)?.copy_from_slice(&offset);
        match value {
            Text(text) => file.extend(text.bytes()),
            WideText(text) => file.extend(text.chars().flat_map(|letter| u32::from(letter).to_ne_bytes())),
            Byte(byte) => file.push(*byte),
        }
        file.extend([0; 4]);
    }
    Some(file)
}

fn link(target: &Path, path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(target, path);
    #[cfg(not(unix))]
    fs::hard_link(target, path)
}
