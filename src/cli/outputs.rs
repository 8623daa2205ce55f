//! Checks that a command will not overwrite a file that it reads, or write two outputs to the same
//! file. The check is made before the command starts its work.

use std::collections::HashMap;
use std::path::Path;

use super::status::{Error, Result, shown};
use crate::support::files::{FileId, is_stream};
use crate::support::writing::can_be_written;

/// Records which files a command uses, and what each file is used for.
#[derive(Default)]
pub(super) struct Files(HashMap<FileId, String>);

impl Files {
    /// Records that the command reads the file at `path`, so that no output may overwrite that
    /// file.
    pub(super) fn reads(&mut self, path: &Path) {
        self.0
            .extend(FileId::of(path).map(|id| (id, format!("{} is read from there", shown(path)))));
    }

    /// Records that the command will write to `path`. `purpose` names the output, such as "the
    /// saved game". Returns an error if the command already uses that file for something else.
    pub(super) fn claims(&mut self, path: &Path, purpose: &str) -> Result<()> {
        let Some(id) = FileId::of(path) else { return Ok(()) };
        let printed = FileId::printed_to()
            .contains(&Some(id.clone()))
            .then_some("the printed output is sent there");
        // A stream, such as `/dev/stdout` (the program's own output), is not an ordinary file.
        // Writing to a stream overwrites nothing, so several outputs may share one stream.
        let is_stream = is_stream(path);
        if let Some(other) = self.0.get(&id).map(String::as_str).or(printed.filter(|_| !is_stream))
        {
            return Err(Error::new(format!(
                "cannot write {purpose} to {}, because {other}; choose another name",
                shown(path)
            )));
        }
        if !is_stream {
            self.0.insert(id, format!("{purpose} is written there"));
        }
        Ok(())
    }

    /// Records that the command will write to `path`, as [`Files::claims`] does. Also returns an
    /// error if the file cannot be written.
    pub(super) fn writes(&mut self, path: &Path, purpose: &str) -> Result<()> {
        self.claims(path, purpose)?;
        can_be_written(path).map_err(|error| Error::writing(path, &error))
    }
}
