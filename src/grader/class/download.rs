//! A folder or a zip of work, which can be listed without unpacking it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use zip::ZipArchive;

use super::unpack::{self, Unpacker};
use crate::support::files::Limit;
use crate::support::threads::lock;

pub(super) enum Download {
    Folder(PathBuf),
    /// The archive, and the index of each file in it.
    Zip(Mutex<ZipArchive<File>>, BTreeMap<PathBuf, usize>),
}

/// A file or a folder in a download.
#[derive(Clone, Debug)]
pub(super) struct Item {
    /// From the top of the download.
    pub(super) path: PathBuf,
    pub(super) name: String,
    pub(super) is_folder: bool,
}

impl Download {
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        if path.metadata()?.is_dir() {
            return Ok(Self::Folder(path.to_owned()));
        }
        let mut archive = ZipArchive::new(File::open(path)?).map_err(|error| {
            io::Error::other(format!(
                "it is not a folder or a whole zip ({error}); download it again"
            ))
        })?;
        let files = unpack::files_in(&mut archive).into_iter().collect();
        Ok(Self::Zip(archive.into(), files))
    }

    /// What is directly in one of its folders, in sorted order, without what no student made.
    pub(super) fn list(&self, folder: &Path) -> io::Result<Vec<Item>> {
        let mut names = BTreeMap::new();
        match self {
            Self::Folder(root) => {
                for entry in root.join(folder).read_dir()? {
                    let entry = entry?;
                    names.insert(entry.file_name(), entry.path().is_dir());
                }
            }
            Self::Zip(_, files) => {
                for inside in files.keys().filter_map(|path| path.strip_prefix(folder).ok()) {
                    names.extend(
                        inside
                            .iter()
                            .next()
                            .map(|name| (name.to_owned(), inside.iter().count() > 1)),
                    );
                }
            }
        }
        let items = names.into_iter().map(|(name, is_folder)| Item {
            path: folder.join(&name),
            name: name.to_string_lossy().into_owned(),
            is_folder,
        });
        Ok(items.filter(|item| !item.name.starts_with('.') && item.name != "__MACOSX").collect())
    }

    pub(super) fn read(&self, file: &Path, limit: Limit) -> io::Result<Vec<u8>> {
        match self {
            Self::Folder(root) => limit.read_file(&root.join(file)),
            Self::Zip(archive, files) => limit
                .read(lock(archive).by_index(*files.get(file).ok_or(io::ErrorKind::NotFound)?)?),
        }
    }

    /// Copies a file or a folder to `target`, which is a path inside the unpacker's folder.
    pub(super) fn copy(
        &self,
        item: &Path,
        target: &Path,
        unpacker: &mut Unpacker,
    ) -> unpack::Result<()> {
        match self {
            Self::Folder(root) => unpacker.copy_from_disk(&root.join(item), target),
            Self::Zip(archive, files) => {
                let from_item = files.range(item.to_owned()..);
                for (inside, &index) in from_item
                    .map_while(|(path, index)| Some((path.strip_prefix(item).ok()?, index)))
                {
                    unpacker.copy_from_zip(
                        &mut lock(archive),
                        index,
                        &unpack::joined(target, inside),
                    )?;
                }
                Ok(())
            }
        }
    }
}
