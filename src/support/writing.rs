//! The one rule for changing a user's files: **we replace or delete only what we wrote, or what
//! the user named as a report.**
//!
//! Each function here asks its caller which of the two it is. `clippy.toml` forbids the standard
//! library's own ways to write and delete, so no other code can go around the rule. Only the
//! grader's temporary copies are excused.

#![allow(clippy::disallowed_methods, reason = "this is the place that keeps the rule")]

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::files::{FileId, Limit, folder_of, is_stdin, is_stream, resolved};

/// Writes a file that the user named for this output, in place of whatever is there.
#[cfg(feature = "grader")]
pub(crate) fn report(path: &Path, contents: &[u8]) -> io::Result<()> {
    write(path, contents, None)
}

/// Writes a file of ours. If `is_ours` does not know what is there now, that file is first moved to
/// the first free name of `other_names`, which is returned.
pub(crate) fn replace(
    path: &Path,
    contents: &[u8],
    is_ours: impl FnOnce(&[u8]) -> bool,
    other_names: impl IntoIterator<Item = PathBuf>,
) -> io::Result<Option<PathBuf>> {
    let must_be_kept = match (!is_stream(path)).then(|| Limit::GOLDEN.read_file(path)) {
        Some(Ok(old)) if old == contents => return Ok(None),
        Some(Ok(old)) => !old.is_empty() && !is_ours(&old),
        Some(Err(_)) => path.exists(),
        None => false,
    };
    if !must_be_kept {
        return write(path, contents, None).map(|()| None);
    }
    let free = other_names.into_iter().find(|name| name.symlink_metadata().is_err());
    let kept = free.ok_or_else(|| io::Error::other("ladders did not write it; move it away"))?;
    write(path, contents, Some(&kept)).map(|()| Some(kept))
}

/// Writes a new file with a random name in the system's temporary folder, and returns its path.
pub(crate) fn new_temporary_file(
    prefix: &str,
    suffix: &str,
    contents: &[u8],
) -> io::Result<PathBuf> {
    let mut file = tempfile::Builder::new().prefix(prefix).suffix(suffix).tempfile()?;
    file.write_all(contents)?;
    Ok(file.into_temp_path().keep()?)
}

/// `FILE.old`, `FILE.old2`, and so on.
pub(crate) fn old_names(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let path = if path.is_symlink() { resolved(path) } else { path.to_owned() };
    let numbers = std::iter::once(String::new()).chain((2..).map(|number| number.to_string()));
    numbers.map(move |number| {
        let mut name = path.clone().into_os_string();
        name.push(format!(".old{number}"));
        name.into()
    })
}

/// Deletes a file if `is_ours` knows what it holds, and then each folder between it and `top` that
/// is left empty.
#[cfg(feature = "grader")]
pub(crate) fn remove(
    path: &Path,
    top: &Path,
    is_ours: impl FnOnce(&[u8]) -> bool,
) -> io::Result<()> {
    if Limit::GOLDEN.read_file(path).is_ok_and(|old| is_ours(&old)) {
        fs::remove_file(path)?;
        remove_empty_folders(path, top);
    }
    Ok(())
}

/// Fills a new or empty folder with files, given by their names and texts. If one cannot be
/// written, the folder is left as it was found.
#[cfg(feature = "grader")]
pub(crate) fn new_folder(folder: &Path, files: &[(String, String)]) -> io::Result<()> {
    check_is_empty(folder)?;
    let top = folder.ancestors().find(|above| above.exists()).unwrap_or(Path::new(""));
    let mut made = Vec::new();
    let written = files.iter().try_for_each(|(name, text)| {
        let path = folder.join(name);
        made.push(path.clone());
        fs::create_dir_all(folder_of(&path))?;
        File::create_new(&path)?.write_all(text.as_bytes())
    });
    written.inspect_err(|_| {
        for path in &made {
            let _ = fs::remove_file(path);
            remove_empty_folders(path, top);
        }
    })
}

/// Checks that [`new_folder`] may fill a folder, so that a command can fail before it does its work.
#[cfg(feature = "grader")]
pub(crate) fn check_is_empty(folder: &Path) -> io::Result<()> {
    match folder.read_dir().map(|mut entries| entries.next()) {
        Ok(Some(_)) => Err(io::Error::other(
            "it is not empty; give a new folder, so that nothing is overwritten",
        )),
        Err(error) if folder.exists() => Err(error),
        _ => Ok(()),
    }
}

#[cfg(feature = "grader")]
fn remove_empty_folders(file: &Path, top: &Path) {
    for folder in file.ancestors().skip(1).take_while(|&folder| folder != top) {
        // This fails for a folder that still holds something.
        let _ = fs::remove_dir(folder);
    }
}

/// Checks that `path` can be written, so that a command can fail before it does its work.
pub(crate) fn can_be_written(path: &Path) -> io::Result<()> {
    let target = resolved(path);
    match fs::metadata(path) {
        _ if is_stdin(path) => Err(io::Error::other("give the name of a file, not `-`")),
        Ok(old) if old.is_dir() => Err(io::Error::other("it is a folder; give the name of a file")),
        Ok(_) if is_stream(path) => Ok(()),
        Ok(old) if old.permissions().readonly() => {
            Err(io::Error::other("it is read-only; give another name"))
        }
        Err(_) if !folder_of(&target).is_dir() => {
            Err(io::Error::other("its folder does not exist; make that first"))
        }
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => tempfile::tempfile_in(folder_of(&target)).map(drop),
    }
}

/// Writes beside `path` and then renames, so a reader finds the old file or the whole new one,
/// and a failure leaves the old one as it was. The old one is moved to `kept`, if that is given.
fn write(path: &Path, contents: &[u8], kept: Option<&Path>) -> io::Result<()> {
    can_be_written(path)?;
    if is_stream(path) {
        return add_to_stream(path, contents);
    }
    // A link is followed, so that it stays a link.
    let path = resolved(path);
    let mut new = tempfile::Builder::new()
        .prefix(".ladders-")
        .make_in(folder_of(&path), |name| File::create_new(name))?;
    new.as_file_mut().write_all(contents)?;
    if let Ok(old) = fs::metadata(&path) {
        new.as_file().set_permissions(old.permissions())?;
        new.as_file().sync_all()?;
    }
    if let Some(kept) = kept {
        fs::create_dir_all(folder_of(kept))?;
        fs::rename(&path, kept)?;
    }
    new.persist(path)?;
    Ok(())
}

/// A file that is open as one of our own streams is written through that. Opened again, it would
/// have two positions, and one write would overwrite another.
fn add_to_stream(path: &Path, contents: &[u8]) -> io::Result<()> {
    let (id, [output, errors]) = (FileId::of(path), FileId::printed_to());
    let mut stream: Box<dyn Write> = match id {
        Some(_) if id == output => Box::new(io::stdout()),
        Some(_) if id == errors => Box::new(io::stderr()),
        _ => Box::new(File::options().append(true).open(path)?),
    };
    stream.write_all(contents).and_then(|()| stream.flush())
}
