//! One student's work, before it is unpacked.

use std::collections::HashSet;
use std::path::PathBuf;

use super::attempts::Attempts;
use crate::support::text::is_control;

/// Windows reserves these file names for devices, whatever the extension is.
const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "COM", "LPT"];
/// The most characters of a student's name that are used in a file name. Even at four bytes for
/// each character, this leaves room for a suffix within the usual limit of 255 bytes.
const LONGEST_FILE_NAME: usize = 55;

#[derive(Clone, Debug, Default)]
pub(crate) struct Submission {
    pub(crate) name: String,
    pub(crate) id: Option<String>,
    pub(crate) is_late: bool,
    /// Greater for later work, if the site's file names give an order.
    pub(crate) order: Option<Order>,
    /// Set if the download has more than one attempt by this student.
    pub(crate) attempts: Option<Attempts>,
    /// The student's files as Canvas knows them. Empty for work from any other place.
    pub(crate) numbered_files: Vec<NumberedFile>,
    /// Source files that the teacher has edited. They are marked in place of the student's originals.
    pub(crate) edited_files: Vec<EditedFile>,
    /// The name to use for files about this student. It is valid on every operating system, and no
    /// other student has the same name.
    pub(crate) file_name: String,
    pub(super) parts: Vec<Part>,
}

/// Canvas's FILEID, or a time written as the number YYYYMMDDHHMMSS.
pub(crate) type Order = u64;

/// A file that was handed in on Canvas, with its FILEID.
#[derive(Clone, Debug)]
pub(crate) struct NumberedFile {
    pub(crate) id: Order,
    pub(crate) name: String,
}

#[derive(Clone, Debug)]
pub(crate) struct EditedFile {
    /// The file's path, relative to the student's top folder.
    pub(crate) path: PathBuf,
    pub(crate) bytes: Vec<u8>,
}

/// A file or a folder in the download, and its path in the student's copy.
#[derive(Clone, Debug, Default)]
pub(super) struct Part {
    pub(super) source: PathBuf,
    pub(super) target: PathBuf,
}

impl Submission {
    pub(super) fn new(name: &str, id: Option<String>, parts: Vec<Part>) -> Self {
        Self { name: name.into(), id, parts, ..Self::default() }
    }

    pub(crate) fn with_edited_files(&self, edited_files: Vec<EditedFile>) -> Self {
        Self { edited_files, ..self.clone() }
    }

    /// The path in the download of the submission's first file or folder.
    pub(crate) fn place(&self) -> String {
        self.parts.first().map_or(String::new(), |part| part.source.display().to_string())
    }

    /// Whether this submission is the current folder, and not part of a download of a whole class.
    pub(crate) fn is_here(&self) -> bool {
        self.file_name.is_empty()
    }
}

/// Sorts the submissions by name, and gives each a unique `file_name`. If two submissions have the
/// same name and id, a number is added to the second name.
pub(super) fn put_in_order(submissions: &mut [Submission]) {
    submissions.sort_by(|a, b| (&a.name, &a.id).cmp(&(&b.name, &b.id)));
    let (mut people, mut files) = (HashSet::new(), HashSet::new());
    for submission in submissions {
        let id = submission.id.clone();
        submission.name =
            first_free(&submission.name, |name| people.insert((name.to_owned(), id.clone())));
        submission.file_name =
            file_name(&submission.name, |name| files.insert(name.to_lowercase()));
    }
}

/// Turns a student's name into a file name that every operating system allows. If `is_free` returns
/// false for the name, a number is added.
pub(crate) fn file_name(student: &str, is_free: impl FnMut(&str) -> bool) -> String {
    let short: String = student.chars().take(LONGEST_FILE_NAME).collect();
    let guard = if short.starts_with(['.', '-']) || short.is_empty() { "_" } else { "" };
    first_free(&as_windows_allows(&format!("{guard}{short}")), is_free)
}

pub(super) fn as_windows_allows(name: &str) -> String {
    let mut safe = name.replace(|c| is_control(c) || "/\\:*?\"<>|".contains(c), "_");
    let stem = safe.split('.').next().unwrap_or_default().trim_end().to_uppercase();
    let is_device = stem.len() <= 4 && DEVICES.contains(&stem.trim_end_matches(char::is_numeric));
    if is_device {
        safe.insert(0, '_');
    }
    if safe.ends_with(['.', ' ']) {
        safe.push('_');
    }
    safe
}

fn first_free(name: &str, mut is_free: impl FnMut(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{name} ({number})"));
    [name.to_owned()].into_iter().chain(numbered).find(|name| is_free(name)).unwrap_or_default()
}
