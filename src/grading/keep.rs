//! `--keep`: a folder for each run, with all that went in and came out.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::run::Run;
use super::{Submission, TestCase};

/// `ROOT/submission/007-scenario/game-3`, without the parts that do not apply. The number keeps
/// apart scenarios whose files have the same name.
pub(super) fn folder(
    root: &Path,
    submission: &Submission,
    number: usize,
    test: &TestCase,
    game: Option<usize>,
) -> PathBuf {
    let mut folder = root.to_owned();
    folder.extend(submission.folder.as_deref().and_then(Path::file_name));
    folder.push(format!("{number:03}-{}", test.stem.chars().take(50).collect::<String>()));
    folder.extend(game.map(|game| format!("game-{game}")));
    folder
}

pub(super) fn write(
    folder: &Path,
    test: &TestCase,
    run: &Run,
    failure: Option<&String>,
) -> io::Result<()> {
    let status = format!("{}\n", run.ending);
    let verdict = failure.map_or("passed\n".into(), |reason| format!("failed\n{reason}\n"));
    let files = [
        ("input.txt", test.input.as_bytes()),
        ("output.txt", &run.output),
        ("errors.txt", &run.errors),
        ("status.txt", status.as_bytes()),
        ("verdict.txt", verdict.as_bytes()),
    ];
    fs::create_dir_all(folder)
        .and_then(|()| {
            files.iter().try_for_each(|(name, contents)| fs::write(folder.join(name), contents))
        })
        .map_err(|error| io::Error::other(format!("cannot write to {}: {error}", folder.display())))
}
