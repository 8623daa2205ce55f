//! `--keep`: a folder for each run, with all that went in and came out.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use walkdir::WalkDir;

use super::judged::Outcome;
use super::schedule::RunNumber;
use super::test_case::TestCase;
use crate::grader::class::Submission;
use crate::grader::programs::Run;
use crate::support::writing;

/// The files of one run.
const FILES: [&str; 5] = ["input.txt", "output.txt", "errors.txt", "status.txt", "verdict.txt"];

/// The folder in which runs are kept.
pub(crate) struct Keep {
    root: PathBuf,
    /// The first write that failed. The marking goes on, so that the marks are not lost too.
    failure: OnceLock<(PathBuf, io::Error)>,
}

impl Keep {
    /// Makes the folder, checks that it can be written, and takes out the runs of an earlier
    /// marking: all of them, or those of `only` one student. Nothing else in it is touched.
    pub(crate) fn open(root: &Path, only: Option<&Submission>) -> io::Result<Self> {
        fs::create_dir_all(root)?;
        tempfile::tempfile_in(root)?;
        let folders = WalkDir::new(root.join(only.map_or("", |one| &one.file_name)))
            .min_depth(1)
            .max_depth(3)
            .into_iter()
            .flatten();
        let runs: Vec<PathBuf> =
            folders.map(walkdir::DirEntry::into_path).filter(|path| is_run(path)).collect();
        for run in runs {
            // Nothing else has a folder with these five files.
            FILES.iter().try_for_each(|name| writing::remove(&run.join(name), root, |_| true))?;
        }
        Ok(Self { root: root.to_owned(), failure: OnceLock::new() })
    }

    pub(crate) fn failure(&self) -> Option<&(PathBuf, io::Error)> {
        self.failure.get()
    }

    /// Writes `ROOT/submission/007-scenario/game-3`, without the parts that do not apply. The
    /// number keeps apart scenarios whose files have the same name.
    pub(super) fn write(
        &self,
        submission: &Submission,
        test: &TestCase,
        number: RunNumber,
        run: &Run,
        outcome: &Outcome,
    ) {
        let stem = test.path.file_stem().unwrap_or_default().to_string_lossy();
        let stem: String = stem.chars().take(50).collect();
        let mut name = PathBuf::from(format!("{:03}-{stem}", number.test + 1));
        name.extend(number.game.map(|game| format!("game-{game}")));
        let verdict = match outcome {
            Outcome::Passed => "passed\n".into(),
            Outcome::Failed(_) | Outcome::NotStarted(_) => {
                format!("failed\n{}\n", outcome.in_words(&test.game))
            }
            Outcome::NotJudged(reason) => format!("needs a look\n{reason}\n"),
        };
        self.write_as(
            submission,
            &name,
            if test.is_interactive() { &run.typed } else { &test.input },
            run,
            &verdict,
        );
    }

    pub(super) fn write_as(
        &self,
        submission: &Submission,
        name: &Path,
        input: &str,
        run: &Run,
        verdict: &str,
    ) {
        let (folder, status) =
            (self.root.join(&submission.file_name).join(name), format!("{}\n", run.ending));
        let contents =
            [input.as_bytes(), &run.output, &run.errors, status.as_bytes(), verdict.as_bytes()];
        let written = fs::create_dir_all(&folder).and_then(|()| {
            FILES
                .iter()
                .zip(contents)
                .try_for_each(|(name, bytes)| writing::report(&folder.join(name), bytes))
        });
        if let Err(error) = written {
            let _ = self.failure.set((folder, error));
        }
    }
}

fn is_run(folder: &Path) -> bool {
    !folder.is_symlink() && FILES.iter().all(|name| folder.join(name).is_file())
}
