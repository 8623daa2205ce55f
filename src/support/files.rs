//! Reading files with a limit, and finding out which file a path leads to.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// The most that is read from one source.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    mebibytes: usize,
    of: &'static str,
}

impl Limit {
    pub(crate) const SCENARIO: Self = Self { mebibytes: 1, of: "a scenario" };
    #[cfg(feature = "grader")]
    pub(crate) const OUTPUT: Self = Self { mebibytes: 16, of: "a program's output" };
    #[cfg(feature = "grader")]
    pub(crate) const CLASS_LIST: Self = Self { mebibytes: 64, of: "a list of a class" };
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

#[cfg(feature = "grader")]
pub(crate) fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// The folder that a file is in.
pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A file's identity, which is the same for every name or link that leads to it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FileId {
    /// The device and the inode.
    #[cfg(unix)]
    Existing(u64, u64),
    Named(PathBuf),
}

impl FileId {
    /// `None` for a device or a pipe, where one write does not undo another.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let path = if is_stdin(path) { Path::new("/dev/stdin") } else { path };
        match fs::metadata(path) {
            Ok(file) if !file.is_file() && !file.is_dir() => None,
            #[cfg(unix)]
            Ok(file) => {
                use std::os::unix::fs::MetadataExt;
                Some(Self::Existing(file.dev(), file.ino()))
            }
            _ => Some(Self::Named(resolved(path))),
        }
    }

    /// The files to which standard output and standard error have been sent.
    pub(crate) fn printed_to() -> [Option<Self>; 2] {
        ["/dev/stdout", "/dev/stderr"].map(|stream| Self::of(Path::new(stream)))
    }
}

/// A path and each that it links to in turn.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let next = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(40)
}

/// The full path with every link followed, even if the file is yet to be made.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    let end = links(path).last().unwrap_or_default();
    dunce::canonicalize(&end).unwrap_or_else(|_| match end.file_name() {
        Some(name) => resolved(folder_of(&end)).join(name),
        None => end.clone(),
    })
}

/// Whether a path is a device, a pipe or an open stream such as `/dev/stdout`. These are added
/// to, and never replaced.
pub(crate) fn is_stream(path: &Path) -> bool {
    let is_descriptor = |link: PathBuf| {
        let folder = resolved(folder_of(&link));
        folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev"))
    };
    FileId::of(path).is_none() || links(path).any(is_descriptor)
}
