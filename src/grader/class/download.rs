//! A folder or a zip that contains students' work. Its files can be listed without unpacking it.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use walkdir::WalkDir;
use zip::ZipArchive;

use super::archive::{self, Contents};
use super::unpack::{self, Unpacker, as_text};
use crate::support::files::Limit;
use crate::support::threads::lock;

pub(super) enum Download {
    Folder(PathBuf),
    Zip(Mutex<ZipArchive<File>>, Contents),
}

/// A file or a folder in a download.
#[derive(Clone, Debug)]
pub(super) struct Item {
    /// The path, relative to the top folder of the download.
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
        let files = archive::contents(&mut archive);
        Ok(Self::Zip(archive.into(), files))
    }

    /// Lists the items directly inside `folder`, sorted by name. Hidden files and `__MACOSX` are
    /// left out, because tools create them.
    pub(super) fn list(&self, folder: &Path) -> io::Result<Vec<Item>> {
        let item = |path: PathBuf, is_folder: bool| Item {
            name: as_text(path.file_name().unwrap_or_default()),
            path,
            is_folder,
        };
        let mut items: Vec<Item> = match self {
            Self::Folder(root) => (root.join(folder).read_dir()?)
                .map(|entry| entry.map(|it| item(folder.join(it.file_name()), it.path().is_dir())))
                .collect::<io::Result<_>>()?,
            Self::Zip(_, files) => (files.iter().filter(|(path, _)| path.parent() == Some(folder)))
                .map(|(path, index)| item(path.clone(), index.is_none()))
                .collect(),
        };
        items.retain(|item| !item.name.starts_with('.') && item.name != "__MACOSX");
        items.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(items)
    }

    /// The paths of all the files in `folder`, at any depth, relative to that folder.
    pub(super) fn files_in(&self, folder: &Path) -> Vec<PathBuf> {
        match self {
            Self::Folder(root) => {
                let top = root.join(folder);
                let entries = WalkDir::new(&top).into_iter().flatten();
                let files = entries.filter(|entry| entry.file_type().is_file());
                files.filter_map(|it| Some(it.path().strip_prefix(&top).ok()?.into())).collect()
            }
            Self::Zip(_, files) => (files.range(folder.to_owned()..))
                .map_while(|(path, index)| Some((path.strip_prefix(folder).ok()?, index)))
                .filter_map(|(path, index)| index.map(|_| path.into()))
                .collect(),
        }
    }

    pub(super) fn read(&self, file: &Path, limit: Limit) -> io::Result<Vec<u8>> {
        match self {
            Self::Folder(root) => limit.read_file(&root.join(file)),
            Self::Zip(archive, files) => limit
                .read(lock(archive).by_index(
                    files.get(file).copied().flatten().ok_or(io::ErrorKind::NotFound)?,
                )?),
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
                for (path, index) in files.range(item.to_owned()..) {
                    let Ok(inside) = path.strip_prefix(item) else { break };
                    if let Some(index) = *index {
                        unpacker.copy_from_zip(
                            &mut lock(archive),
                            index,
                            &unpack::joined(target, inside),
                        )?;
                    }
                }
                Ok(())
            }
        }
    }
}
