//! The folder in which a program runs. With `Stage::Copies`, each run starts from a clean copy of
//! the built files, whatever an earlier run wrote, and no two runs use a folder at the same time.

use std::fs::{self, File};
use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, SystemTime};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::confine::{self, Confinement, Invocation};
use super::process::Program;
use super::run::{Ending, Run};
use crate::support::threads::lock;

/// Each copied file gets a modification time this long after 1970. Any later write then changes
/// that time, so we can tell that the file was changed.
const LONG_AGO: Duration = Duration::from_secs(1_000_000_000);

pub(crate) enum Stage<'a> {
    /// Every run is in the same folder.
    InPlace(Program),
    Copies {
        confinement: &'a Confinement,
        /// The folder with the built files. `invocation` says how to run the program in that folder.
        original: &'a Path,
        invocation: Invocation,
        /// Copies that no run has changed, and that are not in use.
        spare: Mutex<Vec<RunFolder>>,
    },
}

pub(crate) struct RunFolder {
    folder: TempDir,
    program: Program,
    as_made: Vec<FileState>,
}

#[derive(PartialEq)]
struct FileState {
    path: PathBuf,
    changed: SystemTime,
    permissions: fs::Permissions,
}

impl Stage<'_> {
    /// Calls `once` to run the program. Paths in its error output are made relative to
    /// the student's work.
    pub(super) fn run(&self, once: impl FnOnce(&Program) -> Run) -> Run {
        let (confinement, original, invocation, spare) = match self {
            Self::InPlace(program) => {
                let folder = program.folder.as_deref().unwrap_or(Path::new("."));
                return without_prefix(
                    once(program),
                    &std::path::absolute(folder).unwrap_or_default(),
                );
            }
            Self::Copies { confinement, original, invocation, spare } => {
                (confinement, original, invocation, spare)
            }
        };
        let unchanged = lock(spare).pop();
        let copy =
            match unchanged.map_or_else(|| RunFolder::of(original, invocation, confinement), Ok) {
                Ok(copy) => copy,
                Err(error) => {
                    return Run::without_output(Ending::GraderFailed(format!(
                        "cannot copy it: {error}"
                    )));
                }
            };
        let root = copy.folder.path();
        let run = without_prefix(without_prefix(once(&copy.program), &root.join("work")), root);
        if state(root).is_ok_and(|now| now == copy.as_made) {
            lock(spare).push(copy);
        }
        run
    }
}

impl RunFolder {
    fn of(original: &Path, invocation: &Invocation, confinement: &Confinement) -> io::Result<Self> {
        let folder = tempfile::tempdir_in(&confinement.scratch)?;
        for entry in WalkDir::new(original).min_depth(1) {
            let entry = entry?;
            let path =
                folder.path().join(entry.path().strip_prefix(original).map_err(io::Error::other)?);
            if entry.file_type().is_dir() {
                fs::create_dir(path)?;
            } else if entry.file_type().is_file() {
                let _no_program_starts = super::group::pause_starts();
                fs::copy(entry.path(), &path)?;
                File::options()
                    .write(true)
                    .open(path)?
                    .set_modified(SystemTime::UNIX_EPOCH + LONG_AGO)?;
            }
        }
        confine::hand_over(folder.path())?;
        let program = confinement.program(invocation.moved(original, folder.path()), folder.path());
        Ok(Self { as_made: state(folder.path())?, folder, program })
    }
}

/// Lists the path, modification time and permissions of everything in `root`. The modification time
/// of a folder is ignored, because it changes even when a file is created and then deleted.
fn state(root: &Path) -> io::Result<Vec<FileState>> {
    let file = |entry: Result<walkdir::DirEntry, walkdir::Error>| {
        let entry = entry?;
        let about = entry.path().symlink_metadata()?;
        let changed = if about.is_dir() { SystemTime::UNIX_EPOCH } else { about.modified()? };
        Ok(FileState { path: entry.into_path(), changed, permissions: about.permissions() })
    };
    WalkDir::new(root).sort_by_file_name().into_iter().map(file).collect()
}

fn without_prefix(mut run: Run, folder: &Path) -> Run {
    if let (Ok(errors), Some(_)) = (str::from_utf8(&run.errors), folder.parent()) {
        run.errors = errors.replace(&format!("{}{MAIN_SEPARATOR}", folder.display()), "").into();
    }
    run
}
