//! Finding each student's files in a folder or a download. Every student who handed in anything is
//! found exactly once.

#![allow(clippy::disallowed_methods, reason = "this writes only in our temporary copies")]

mod archive;
mod attempts;
mod download;
mod error;
mod language;
mod layouts;
mod submission;
mod unpack;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

pub(crate) use attempts::Attempts;
pub(crate) use error::UnpackError;
pub(crate) use language::Language;
pub(crate) use layouts::{Site, numbered_file, order_of};
pub(crate) use submission::{EditedFile, NumberedFile, Order, Submission, file_name};
pub(crate) use unpack::Unpacker;

use crate::support::files::is_zip;
use crate::support::fingerprint::fingerprint;
use download::{Download, Item};
use submission::Part;

const MOST_SUBMISSIONS: usize = 5000;

pub(crate) struct Class {
    download: Download,
    pub(crate) site: Option<Site>,
    pub(crate) submissions: Vec<Submission>,
    /// The names of the files that were skipped because they are not a student's work.
    pub(crate) ignored: Vec<String>,
}

/// Says whether the files in a folder make one program.
pub(crate) type IsOneProgram = fn(&Path) -> bool;

impl Class {
    /// Creates a class whose only submission is the current folder.
    pub(crate) fn here(name: &str) -> Self {
        let submissions = vec![Submission::new(name, None, vec![Part::default()])];
        Self {
            download: Download::Folder(".".into()),
            site: None,
            submissions,
            ignored: Vec::new(),
        }
    }

    /// `program` is the command that the teacher gave to run each submission. It may be empty.
    pub(crate) fn open(
        path: &Path,
        program: &[OsString],
        is_one_program: IsOneProgram,
    ) -> io::Result<Self> {
        let download = Download::open(path)?;
        let items = students_level(&download, is_one_program)?;
        let layouts::Found { site, mut submissions, ignored } =
            layouts::read(&download, &items, program)?;
        submission::put_in_order(&mut submissions);
        match submissions.len() {
            0 => Err(io::Error::other(
                "it has no submissions; give each student a subfolder, a zip or a source file",
            )),
            1..=MOST_SUBMISSIONS => Ok(Self { download, site, submissions, ignored }),
            _ => Err(io::Error::other(
                "it has more than 5,000 submissions, which is the limit; mark them in parts",
            )),
        }
    }

    /// Copies a student's files into the unpacker's folder, and unpacks the zips among them.
    pub(crate) fn copy(
        &self,
        submission: &Submission,
        unpacker: &mut Unpacker,
    ) -> Result<(), UnpackError> {
        if submission.parts.is_empty() {
            return Err(UnpackError::NoFiles);
        }
        for Part { source, target } in &submission.parts {
            self.download.copy(source, target, unpacker)?;
        }
        unpacker.unpack_zips()
    }

    /// A hash of a student's files, or `None` if a file cannot be read. The files are first copied
    /// into a temporary folder inside `scratch`.
    pub(crate) fn fingerprint(&self, submission: &Submission, scratch: &Path) -> Option<String> {
        let copy = tempfile::tempdir_in(scratch).ok()?;
        self.copy(submission, &mut Unpacker::new(copy.path(), &[])).ok()?;
        let files = WalkDir::new(&copy).sort_by_file_name().into_iter().flatten();
        // Skip zips: their bytes include timestamps, and their contents are already unpacked here.
        let files = files.filter(|file| file.file_type().is_file() && !is_zip(file.path()));
        let each = files.map(|file| {
            let name = file.path().strip_prefix(&copy).ok()?.as_os_str().as_encoded_bytes();
            Some(fingerprint([name, &fs::read(file.path()).ok()?]))
        });
        // Any attempt may be the latest if the order is unknown, so one more attempt is new work.
        let unordered = submission.attempts.iter().filter(|it| !it.is_order_known);
        let each = each.chain(unordered.flat_map(|it| it.others.clone()).map(Some));
        each.collect::<Option<Vec<String>>>().map(fingerprint)
    }

    /// The submission's folder on disk. `None` if the submission is not a single folder on disk.
    pub(crate) fn folder_of(&self, submission: &Submission) -> Option<PathBuf> {
        match (&self.download, &submission.parts[..]) {
            (Download::Folder(root), [part]) => {
                Some(root.join(&part.source)).filter(|it| it.is_dir())
            }
            _ => None,
        }
    }
}

/// Lists the items that belong to the students. These are the download's top-level items, unless
/// the whole class is inside one outer folder. In that case, they are the items in that folder.
fn students_level(download: &Download, is_one_program: IsOneProgram) -> io::Result<Vec<Item>> {
    let top = download.list(Path::new(""))?;
    let [only @ Item { is_folder: true, .. }] = &top[..] else { return Ok(top) };
    let inside = download.list(&only.path)?;
    if layouts::is_from_a_site(&top) {
        return Ok(top);
    } else if layouts::is_from_a_site(&inside) {
        return Ok(inside);
    }
    let files = || inside.iter().filter(|item| !item.is_folder).map(|item| Path::new(&item.name));
    let makes_one_program = || {
        let Ok(copy) = tempfile::tempdir() else { return false };
        let copied = download.copy(&only.path, Path::new(""), &mut Unpacker::new(copy.path(), &[]));
        copied.is_ok() && is_one_program(copy.path())
    };
    let is_one_student = matches!(download, Download::Folder(_))
        || inside.is_empty()
        || inside.iter().any(|item| item.name == "src")
        || (!files().any(is_zip)
            && files().next().is_some()
            && (inside.len() == 1 || makes_one_program()));
    Ok(if is_one_student { top } else { inside })
}

#[cfg(test)]
mod tests;
