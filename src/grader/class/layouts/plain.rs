//! An ordinary folder, not from a course website. Each student has a subfolder, a zip or a file,
//! which is named after the student.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::grader::class::download::Item;
use crate::grader::class::submission::{Part, Submission};

/// Returns the submissions, and the names of the files that are not students' work. `amy.py` and
/// `amy.pdf` belong to the same student.
pub(super) fn submissions(items: &[&Item], program: &[OsString]) -> (Vec<Submission>, Vec<String>) {
    let (mut students, mut ignored) = (BTreeMap::<&str, Vec<Part>>::new(), Vec::new());
    for item in items {
        let (stem, extension) = item.name.rsplit_once('.').unwrap_or((&item.name, ""));
        let (name, target) = match item.is_folder {
            true => (&item.name[..], PathBuf::new()),
            false
                if is_the_teachers(stem, extension)
                    || goes_with(program, &item.name, extension) =>
            {
                ignored.push(item.name.clone());
                continue;
            }
            false => (stem.strip_suffix(".tar").unwrap_or(stem), Path::new(&item.name).to_owned()),
        };
        students.entry(name).or_default().push(Part { source: item.path.clone(), target });
    }
    (
        students.into_iter().map(|(name, parts)| Submission::new(name, None, parts)).collect(),
        ignored,
    )
}

/// Whether a file is not a student's work: a README, a spreadsheet, a settings file, or a file that
/// Windows creates, such as `Thumbs.db`.
fn is_the_teachers(stem: &str, extension: &str) -> bool {
    let extensions = ["csv", "xlsx", "json", "yaml", "yml", "ini", "db"];
    stem.eq_ignore_ascii_case("readme") || extensions.contains(&&*extension.to_lowercase())
}

/// Whether a file goes with the command that the teacher gave: the command names it, or it is a
/// note. A file with no extension counts as a note.
fn goes_with(program: &[OsString], name: &str, extension: &str) -> bool {
    let is_note = ["", "txt", "md"].contains(&&*extension.to_lowercase());
    program.iter().any(|word| is_note || Path::new(word).ends_with(name))
}
