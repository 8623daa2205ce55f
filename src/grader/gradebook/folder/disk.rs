//! The files of a marks folder, each read and written so that a failure loses nothing.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::grader::class::{EditedFile, Language};
use crate::grader::programs::{Fix, Source};
use crate::support::files::Limit;
use crate::support::fingerprint::fingerprint;
use crate::support::writing::{self, can_be_written};

/// A file, and what is wrong with it.
pub(crate) struct FolderError {
    pub(crate) path: PathBuf,
    pub(crate) fault: String,
}

pub(super) type Result<T> = std::result::Result<T, FolderError>;

pub(super) fn blame<T, E: ToString>(path: &Path, result: std::result::Result<T, E>) -> Result<T> {
    result.map_err(|fault| FolderError { path: path.into(), fault: fault.to_string() })
}

/// Reads a whole file. Returns `None` if the file does not exist.
pub(super) fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    match Limit::CLASS_LIST.read_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => blame(path, other.map(Some)),
    }
}

/// Like [`writing::replace`], and makes the file's folder.
pub(super) fn replace(
    path: &Path,
    bytes: &[u8],
    is_ours: impl FnOnce(&[u8]) -> bool,
    other_names: impl IntoIterator<Item = PathBuf>,
) -> Result<Option<PathBuf>> {
    let written = path
        .parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| writing::replace(path, bytes, is_ours, other_names));
    blame(path, written.map_err(|error| format!("it cannot be written: {error}")))
}

/// Overwrites `marks.csv` or a file in `record/`. No backup is needed, because the file's old
/// contents have already been read into the record.
pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let is_same = fs::metadata(path).is_ok_and(|it| it.len() == bytes.len() as u64)
        && fs::read(path).is_ok_and(|old| old == bytes);
    let written = path.parent().map_or(Ok(()), fs::create_dir_all);
    let written =
        written.and_then(|()| if is_same { Ok(()) } else { writing::report(path, bytes) });
    blame(path, written.map_err(|error| format!("it cannot be written: {error}")))
}

/// Reads a file of the record with `parse`. The record grows all term, so its size has no limit.
pub(super) fn read_json<T>(
    path: &Path,
    parse: impl FnOnce(&[u8]) -> serde_json::Result<T>,
) -> Result<Option<T>> {
    let advice = |error| format!("it is damaged ({error}); put back a copy, or move it away");
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        bytes => blame(path, parse(&blame(path, bytes)?).map(Some).map_err(advice)),
    }
}

pub(super) fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write(path, &blame(path, serde_json::to_vec(value))?)
}

/// Returns an error if the file is open in a spreadsheet program. Excel locks the file, and
/// LibreOffice creates a lock file beside it.
pub(super) fn check_is_closed(path: &Path) -> Result<()> {
    if !path.exists() {
        return Ok(());
    }
    blame(path, can_be_written(path))?;
    let name = path.file_name().unwrap_or_default().display();
    let notes = [format!(".~lock.{name}#"), format!("~${name}")];
    let advice = match notes.iter().find(|note| path.with_file_name(note).exists()) {
        Some(note) => format!("close it there, or delete {note} if it is not open"),
        None if File::options().append(true).open(path).is_err() => "close it there".into(),
        None => return Ok(()),
    };
    blame(path, Err(format!("it is open in a spreadsheet; {advice}")))
}

/// Locks the marks folder against other runs, until the returned `File` is dropped or this process
/// ends.
pub(super) fn lock(path: &Path) -> Result<File> {
    let open = |()| File::options().create(true).truncate(false).write(true).open(path);
    let file = blame(path, path.parent().map_or(Ok(()), fs::create_dir_all).and_then(open))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            blame(path, Err("another `ladders grade` is using this folder; wait for it to end"))
        }
        // Some network drives have no locks.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

/// The fingerprint (hash) of each file that the grader wrote in a folder. The key is the file's
/// path, relative to that folder.
pub(super) type Written = BTreeMap<String, String>;

pub(super) fn fingerprints(files: &[EditedFile]) -> Written {
    files.iter().map(|it| (it.path.display().to_string(), fingerprint([&it.bytes]))).collect()
}

/// The source files in a student's `folder` that are new, or no longer match their fingerprints in
/// `written`.
pub(super) fn edited_sources(folder: &Path, written: &Written) -> Vec<EditedFile> {
    let files = walkdir::WalkDir::new(folder).into_iter().flatten();
    let edited = |file: walkdir::DirEntry| {
        let path = file.path().strip_prefix(folder).ok().filter(|it| Language::of(it).is_some())?;
        let bytes = read(file.path()).ok()??;
        let is_ours = written.get(&path.display().to_string()) == Some(&fingerprint([&bytes]));
        (!is_ours).then(|| EditedFile { path: path.into(), bytes })
    };
    files.filter_map(edited).collect()
}

/// Writes `sources` to `folder`, replacing the files listed in `written`. A file in the teacher's
/// `fixes` is not overwritten. Any other edited file is renamed before it is replaced, and the new
/// names are returned.
pub(super) fn write_sources(
    folder: &Path,
    sources: &[Source],
    fixes: &[Fix],
    written: &mut Written,
) -> Result<Vec<PathBuf>> {
    let (mut earlier, mut kept_aside) = (written.clone(), Vec::new());
    for source in sources {
        let (name, path) = (source.path.display().to_string(), folder.join(&source.path));
        let (ours, fix) = (earlier.remove(&name), fixes.iter().find(|fix| fix.path == source.path));
        if fix.is_none() {
            let is_ours = |old: &[u8]| Some(fingerprint([old])) == ours;
            kept_aside.extend(replace(
                &path,
                source.text.as_bytes(),
                is_ours,
                writing::old_names(&path),
            )?);
        }
        written.insert(name, fingerprint([fix.map_or(&source.text, |fix| &fix.before)]));
    }
    for (name, ours) in earlier {
        let path = folder.join(&name);
        blame(&path, writing::remove(&path, folder, |old| fingerprint([old]) == ours))?;
        written.remove(&name);
    }
    Ok(kept_aside)
}
