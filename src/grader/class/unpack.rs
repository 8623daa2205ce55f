//! Making a copy of one submission, with its zips unpacked, within limits. No name in an archive
//! leads outside the copy, and links are left out.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;
use zip::ZipArchive;

use super::archive;
use super::error::UnpackError;
use crate::support::files::resolved;
use crate::support::text::composed;

const MOST_FILES: usize = 20_000;
const MOST_BYTES: u64 = 200 << 20;
const MOST_DEPTH: usize = 3;
/// Folders that tools make. They can be large, and hold programs that are not the student's.
const CLUTTER: [&str; 5] = ["__MACOSX", "__pycache__", "site-packages", "CMakeFiles", "venv"];

/// The extensions of files that the grader cannot open or build: archives other than zip,
/// notebooks, and source files in unsupported languages.
const CANNOT_OPEN: &str = "rar 7z tar gz tgz bz2 xz zst ipynb pyw go kt cs rb php swift scala ts";

pub(super) type Result<T> = std::result::Result<T, UnpackError>;

pub(crate) struct Unpacker<'a> {
    root: &'a Path,
    /// Paths that must not be copied, such as test files inside the folder that is being marked.
    secrets: &'a [PathBuf],
    files: usize,
    bytes: u64,
    zips: Vec<PathBuf>,
    /// The files that may hold a program, and that cannot be opened or built here.
    pub(crate) unopened: Vec<PathBuf>,
}

impl<'a> Unpacker<'a> {
    pub(crate) fn new(root: &'a Path, secrets: &'a [PathBuf]) -> Self {
        Self { root, secrets, files: 0, bytes: 0, zips: Vec::new(), unopened: Vec::new() }
    }

    pub(crate) fn is_clutter(path: &Path) -> bool {
        path.iter()
            .map(|part| part.to_string_lossy())
            .any(|part| part.starts_with('.') || CLUTTER.contains(&&*part))
    }

    pub(crate) fn cannot_open(file: &Path) -> bool {
        let own = file.extension().unwrap_or_default();
        CANNOT_OPEN.split(' ').any(|extension| own.eq_ignore_ascii_case(extension))
    }

    pub(super) fn copy_from_disk(&mut self, source: &Path, target: &Path) -> Result<()> {
        let (source, secrets, root) = (resolved(source), self.secrets, resolved(self.root));
        let is_wanted = |entry: &walkdir::DirEntry| {
            let is_secret =
                secrets.iter().any(|secret| secret == entry.path()) || entry.path() == root;
            entry.depth() == 0 || !(is_secret || Self::is_clutter(Path::new(entry.file_name())))
        };
        for entry in WalkDir::new(&source).sort_by_file_name().into_iter().filter_entry(is_wanted) {
            let entry = entry.map_err(io::Error::from)?;
            if let (true, Ok(inside)) =
                (entry.file_type().is_file(), entry.path().strip_prefix(&source))
            {
                let file = File::open(entry.path())?;
                let is_program = is_executable(&file.metadata()?);
                self.write(file, &joined(target, inside), is_program)?;
            }
        }
        Ok(())
    }

    pub(super) fn copy_from_zip(
        &mut self,
        archive: &mut ZipArchive<impl Read + Seek>,
        index: usize,
        target: &Path,
    ) -> Result<()> {
        if Self::is_clutter(target) {
            return Ok(());
        }
        let file = archive.by_index(index).map_err(|error| unreadable(target, &error))?;
        let is_program = file.unix_mode().is_some_and(|mode| mode & 0o100 != 0);
        self.write(file, target, is_program)
    }

    /// Unpacks each zip in the copy into a folder with the zip's name. Zips inside zips are
    /// unpacked too.
    pub(super) fn unpack_zips(&mut self) -> Result<()> {
        for depth in 1.. {
            let zips = std::mem::take(&mut self.zips);
            if zips.is_empty() {
                break;
            } else if depth > MOST_DEPTH {
                return Err(UnpackError::ZipsTooDeep);
            }
            for zip in zips {
                let Ok(mut archive) = ZipArchive::new(File::open(self.root.join(&zip))?) else {
                    self.unopened.push(zip);
                    continue;
                };
                // Some students hand in both a folder and a zip of that folder, so the name may be
                // taken.
                let stem = zip.with_extension("");
                let folder = if self.root.join(&stem).exists() {
                    zip.with_extension("unzipped")
                } else {
                    stem
                };
                for (name, index) in archive::contents(&mut archive) {
                    index.map_or(Ok(()), |index| {
                        self.copy_from_zip(&mut archive, index, &folder.join(name))
                    })?;
                }
            }
        }
        Ok(())
    }

    #[cfg_attr(not(unix), allow(unused_variables))]
    fn write(&mut self, contents: impl Read, target: &Path, is_program: bool) -> Result<()> {
        self.files += 1;
        if self.files > MOST_FILES {
            return Err(UnpackError::TooManyFiles);
        }
        // Convert names to Unicode's composed form. A Mac can store an accented letter in two ways
        // and an import matches both, but on other systems the bytes must be the same.
        let allowed = |part: &OsStr| match composed(&as_text(part)) {
            name if cfg!(windows) => super::submission::as_windows_allows(&name),
            name => name,
        };
        let target: &PathBuf = &target.iter().map(allowed).collect();
        let path = self.root.join(target);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = File::create(&path)?;
        // Count the bytes while copying, because the file size that an archive reports may be false.
        let copied = io::copy(&mut contents.take(MOST_BYTES - self.bytes + 1), &mut file);
        self.bytes += copied.map_err(|error| match error.raw_os_error() {
            Some(_) => error.into(),
            // An error with no operating system error code means that the archive is damaged.
            None => unreadable(target, &error),
        })?;
        if self.bytes > MOST_BYTES {
            return Err(UnpackError::TooLarge);
        }
        #[cfg(unix)]
        if is_program {
            file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        }
        if crate::support::files::is_zip(target) {
            self.zips.push(target.to_owned());
        } else if Self::cannot_open(target) {
            self.unopened.push(target.to_owned());
        }
        Ok(())
    }
}

/// Converts a file name to a string. A byte that is not valid UTF-8 is written in hexadecimal, such
/// as `%E9`, so that different names stay different.
pub(super) fn as_text(name: &OsStr) -> String {
    let chunks = name.as_encoded_bytes().utf8_chunks();
    let spelled =
        |bytes: &[u8]| bytes.iter().map(|byte| format!("%{byte:02X}")).collect::<String>();
    chunks.map(|chunk| chunk.valid().to_owned() + &spelled(chunk.invalid())).collect()
}

/// Joins two paths. If `inside` is empty, this returns just `folder`, while `Path::join` would add
/// a slash at the end.
pub(super) fn joined(folder: &Path, inside: &Path) -> PathBuf {
    folder.iter().chain(inside).map(as_text).collect()
}

fn unreadable(file: &Path, error: &dyn std::error::Error) -> UnpackError {
    UnpackError::Damaged { file: file.into(), error: error.to_string() }
}

fn is_executable(file: &fs::Metadata) -> bool {
    #[cfg(unix)]
    return std::os::unix::fs::PermissionsExt::mode(&file.permissions()) & 0o100 != 0;
    #[cfg(not(unix))]
    return file.is_dir();
}
