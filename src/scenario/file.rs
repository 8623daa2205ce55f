//! Reading files with a limit, and writing them without risk.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

/// The most that is read from one source.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    mebibytes: usize,
    of: &'static str,
}

impl Limit {
    pub(crate) const SCENARIO: Self = Self { mebibytes: 1, of: "a scenario" };
    pub(crate) const OUTPUT: Self = Self { mebibytes: 16, of: "a program's output" };
    /// The longest game, with long names and a few lines to each move, stays below this.
    pub(crate) const GOLDEN: Self = Self { mebibytes: 64, of: "a golden file" };

    pub(crate) const fn bytes(self) -> usize {
        self.mebibytes << 20
    }

    /// The error for input that is past the limit.
    pub(crate) fn exceeded(self) -> io::Error {
        io::Error::other(format!(
            "it is larger than {} MiB, the limit for {}",
            self.mebibytes, self.of
        ))
    }

    /// Reads to the end, but stops one byte past the limit, so an endless pipe is refused.
    pub(crate) fn read(self, source: impl Read) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(8192);
        source.take(self.bytes() as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > self.bytes() {
            return Err(self.exceeded());
        }
        Ok(bytes)
    }

    /// Reads a file, or standard input if the path is `-`.
    pub(crate) fn read_file(self, path: &Path) -> io::Result<Vec<u8>> {
        if is_stdin(path) { self.read(io::stdin()) } else { self.read(File::open(path)?) }
    }
}

/// Whether a path is the `-` that stands for standard input.
pub(crate) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The folder that a file is in.
fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Finds the likely reasons for which writing to `path` would fail, before there is work to lose.
pub(crate) fn can_be_written(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        _ if is_stdin(path) => Err(io::Error::other("give the name of a file, not `-`")),
        Ok(old) if old.is_dir() => Err(io::Error::other("it is a folder; give the name of a file")),
        Ok(old) if old.permissions().readonly() => {
            Err(io::Error::other("it is read-only; give another name"))
        }
        Err(_) if !folder_of(path).is_dir() => {
            Err(io::Error::other("its folder does not exist; make that first"))
        }
        _ => Ok(()),
    }
}

/// Writes beside `path` and then renames, so a reader finds the old file or the whole new one,
/// and a failure leaves the old one as it was.
pub(crate) fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    can_be_written(path)?;
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe must be written to, not replaced.
        return fs::write(path, contents);
    }
    // A link is followed, so that it stays a link.
    let to_be_made =
        |_| fs::read_link(path).map_or(path.to_owned(), |target| folder_of(path).join(target));
    let path = fs::canonicalize(path).unwrap_or_else(to_be_made);
    let mut new = tempfile::Builder::new()
        .prefix(".ladders-")
        .make_in(folder_of(&path), |name| File::create_new(name))?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file_mut().write_all(contents)?;
    new.as_file().sync_all()?;
    new.persist(path)?;
    Ok(())
}
