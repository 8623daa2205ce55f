//! `--keep`: saves a folder for each run, with the run's input, output and verdict.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use walkdir::WalkDir;

use super::words;
use crate::grader::class::Submission;
use crate::grader::suite::{Audience, TestCase};
use crate::grader::trials::{KeptRun, RunName, RunVerdict, TestOutcome};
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
    /// Creates the folder, checks that it is writable, and deletes the runs saved by an earlier
    /// marking. If `only` is given, just that student's runs are deleted. No other file is changed.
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
            // These files are safe to delete: only a saved run has a folder with all five of them.
            FILES.iter().try_for_each(|name| writing::remove(&run.join(name), root, |_| true))?;
        }
        Ok(Self { root: root.to_owned(), failure: OnceLock::new() })
    }

    pub(crate) fn failure(&self) -> Option<&(PathBuf, io::Error)> {
        self.failure.get()
    }

    /// Saves one run in a folder such as `ROOT/submission/007-scenario/game-3`, leaving out the parts
    /// that do not apply. The test's number (`007`) separates scenarios whose files have the same name.
    pub(crate) fn write(
        &self,
        KeptRun { student, name, input, run, verdict }: &KeptRun,
        tests: &[TestCase],
    ) {
        /// This many characters of a scenario's file name are enough to recognise it.
        const LONGEST_STEM: usize = 50;
        let mut folder = self.root.join(student);
        match *name {
            RunName::Live(number) => folder.push(format!("live-{number:02}")),
            RunName::Test { test, game } => {
                let stem = tests[test].path.file_stem().unwrap_or_default().to_string_lossy();
                folder.push(format!(
                    "{:03}-{}",
                    test + 1,
                    String::from_iter(stem.chars().take(LONGEST_STEM))
                ));
                folder.extend(game.map(|game| format!("game-{game}")));
            }
        }
        let verdict = match verdict {
            RunVerdict::Live => "judged with the other live runs\n".into(),
            RunVerdict::SetAside => "set aside, because of the machine or of our answers\n".into(),
            RunVerdict::PassedThenFailed(judged) => {
                let (failure, game) = (TestOutcome::Failed(judged.0.clone().into()), &judged.1);
                let message = words::outcome(&failure, game, Audience::Teacher);
                format!("passed, but its ending costs marks in results\n{message}\n")
            }
            RunVerdict::Judged(judged) => {
                let message = words::outcome(&judged.0, &judged.1, Audience::Teacher);
                match judged.0 {
                    TestOutcome::Passed => "passed\n".into(),
                    TestOutcome::NotJudged(..) => format!("needs a look\n{message}\n"),
                    _ => format!("failed\n{message}\n"),
                }
            }
        };
        let status = format!("{}\n", words::ending(&run.ending));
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
