//! The files of a marks folder, each read and written so that a failure loses nothing.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::grader::programs::Source;
use crate::support::files::{Limit, can_be_written, write_atomically};

/// A file, and what is wrong with it.
pub(crate) struct FolderError {
    pub(crate) path: PathBuf,
    pub(crate) fault: String,
}

pub(super) type Result<T> = std::result::Result<T, FolderError>;

pub(super) fn blame<T, E: ToString>(path: &Path, result: std::result::Result<T, E>) -> Result<T> {
    result.map_err(|fault| FolderError { path: path.into(), fault: fault.to_string() })
}

/// `None` if there is no such file.
pub(super) fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    match Limit::GOLDEN.read_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => blame(path, other.map(Some)),
    }
}

/// A file that holds these bytes already is left alone.
pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    let written = path
        .parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| write_atomically(path, bytes));
    blame(path, written.map_err(|error| format!("it cannot be written: {error}")))
}

pub(super) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    let advice = |error| format!("it is damaged ({error}); put back a copy, or move it away");
    read(path)?.map(|bytes| blame(path, serde_json::from_slice(&bytes).map_err(advice))).transpose()
}

pub(super) fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write(path, &blame(path, serde_json::to_vec(value))?)
}

/// Refuses a table that a spreadsheet has open. Excel locks the file, and LibreOffice leaves a
/// note beside it.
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

/// Keeps other runs out of the folder until the file is dropped, or this run is killed.
pub(super) fn lock(path: &Path) -> Result<File> {
    let file = blame(
        path,
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create(path)),
    )?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            blame(path, Err("another `ladders grade` is using this folder; wait for it to end"))
        }
        // Some network drives have no locks.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

/// Makes `folder` hold these sources and nothing else.
pub(super) fn write_sources(folder: &Path, sources: &[Source]) -> Result<()> {
    let write = || -> io::Result<()> {
        if folder.exists() {
            fs::remove_dir_all(folder)?;
        }
        sources.iter().try_for_each(|source| {
            fs::create_dir_all(folder.join(source.folder()))?;
            fs::write(folder.join(&source.path), &source.text)
        })
    };
    blame(folder, write())
}
