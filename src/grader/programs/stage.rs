//! The folder in which a program runs. With `Stage::Copies`, each run gets a new copy of the built
//! files. A copy is never used twice, because a program has too many ways to hide a message in one:
//! names, links, dates, attributes, and even the order of the files.

use std::fs::{self, File};
use std::io;
use std::path::{MAIN_SEPARATOR, Path};
use std::time::{Duration, SystemTime};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::process::Program;
use super::refusal::Refusal;
use super::run::{Ending, Run};
use super::{confine, group};
use crate::support::text::encoding::plain_text;

/// Each copied file gets a modification time this long after 1970. With equal dates, a tool such as
/// `make` does the same in every run, whichever file was copied first.
const LONG_AGO: Duration = Duration::from_secs(1_000_000_000);

pub(crate) enum Stage<'a> {
    /// Every run is in the same folder.
    InPlace(Program),
    Copies {
        /// The folder in which the copies are made.
        scratch: &'a Path,
        /// The folder with the built files. `program` would run in that folder.
        original: &'a Path,
        program: Program,
    },
}

impl Stage<'_> {
    /// Calls `once` to run the program. Paths in its error output are made relative to
    /// the student's work.
    pub(super) fn run(&self, once: impl FnOnce(&Program) -> Run) -> Run {
        let (scratch, original, program) = match self {
            Self::InPlace(program) => {
                let folder = program.folder.as_deref().unwrap_or(Path::new("."));
                return without_prefix(
                    once(program),
                    &std::path::absolute(folder).unwrap_or_default(),
                );
            }
            Self::Copies { scratch, original, program } => (scratch, original, program),
        };
        let copy = match copy_of(original, scratch) {
            Ok(copy) => copy,
            Err(error) => {
                let ending = Ending::GraderFailed(format!("cannot copy it: {error}"));
                return Run::without_output(ending);
            }
        };
        let root = copy.path();
        let run = once(&program.moved(original, root));
        let mut run = without_prefix(without_prefix(run, &root.join("work")), root);
        if program.watched.is_some() && run.refusal.is_none() {
            run.refusal = Refusal::reported_in(&plain_text(&run.errors));
        }
        run
    }
}

/// Gives each file in `folder` the date that its copies will have. Python uses a compiled module
/// only if the source file has the same date as when it was compiled.
pub(super) fn set_dates(folder: &Path) {
    for entry in WalkDir::new(folder).into_iter().flatten().filter(|it| it.file_type().is_file()) {
        // If this fails, the program only starts a little more slowly.
        let file = File::options().write(true).open(entry.path());
        let _ = file.and_then(|file| file.set_modified(SystemTime::UNIX_EPOCH + LONG_AGO));
    }
}

fn copy_of(original: &Path, scratch: &Path) -> io::Result<TempDir> {
    let folder = tempfile::tempdir_in(scratch)?;
    for entry in WalkDir::new(original).min_depth(1) {
        let entry = entry?;
        let path =
            folder.path().join(entry.path().strip_prefix(original).map_err(io::Error::other)?);
        if entry.file_type().is_dir() {
            fs::create_dir(path)?;
        } else if entry.file_type().is_file() {
            copy_file(entry.path(), &path)?;
        }
    }
    confine::hand_over(folder.path())?;
    Ok(folder)
}

fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    let mut original = File::open(from)?;
    let permissions = original.metadata()?.permissions();
    #[cfg(unix)]
    let can_be_run = std::os::unix::fs::PermissionsExt::mode(&permissions) & 0o111 != 0;
    #[cfg(not(unix))]
    let can_be_run = false;
    let _no_program_starts = can_be_run.then(group::pause_starts);
    let mut copy = File::create_new(to)?;
    io::copy(&mut original, &mut copy)?;
    copy.set_modified(SystemTime::UNIX_EPOCH + LONG_AGO)?;
    copy.set_permissions(permissions)
}

fn without_prefix(mut run: Run, folder: &Path) -> Run {
    if let (Ok(errors), Some(_)) = (str::from_utf8(&run.errors), folder.parent()) {
        run.errors = errors.replace(&format!("{}{MAIN_SEPARATOR}", folder.display()), "").into();
    }
    run
}
