//! Running every submission on every test, several at a time, and adding up the marks.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::TestCase;
use super::keep;
use super::process::Program;
use super::referee::Evidence;
use super::report::{Mark, Marks};
use super::run::Ending;
use crate::game::{Die, Keyword};
use crate::render::text::listing;

/// One student's work.
pub(crate) struct Submission {
    pub(crate) name: String,
    /// Where the program is run, if not in the current folder.
    pub(crate) folder: Option<PathBuf>,
}

/// All that is to be run.
pub(crate) struct Marking<'a> {
    pub(crate) program: &'a Program,
    pub(crate) submissions: &'a [Submission],
    pub(crate) tests: &'a [TestCase],
    /// How many games each test takes, if the program rolls its own dice.
    pub(crate) own_dice_runs: Option<usize>,
    pub(crate) keep: Option<&'a Path>,
}

/// The runs so far of one submission on one test.
#[derive(Clone, Default)]
struct Tally {
    /// The earliest run that failed, and why.
    failure: Option<(usize, String)>,
    evidence: Evidence,
}

impl Marking<'_> {
    /// How many runs there are in all.
    pub(crate) fn size(&self) -> usize {
        self.submissions.len() * self.tests.len() * self.runs()
    }

    /// Does the runs on `jobs` threads. The marks are in the order given, whichever ends first.
    pub(crate) fn run(&self, jobs: usize, progress: impl Fn() + Sync) -> io::Result<Vec<Marks>> {
        let tallies = Mutex::new(vec![Tally::default(); self.submissions.len() * self.tests.len()]);
        let next = AtomicUsize::new(0);
        let work = || {
            let mut jobs = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                .take_while(|&job| job < self.size());
            let done = jobs.try_for_each(|job| self.run_one(job, &tallies).map(|()| progress()));
            // An error stops the other threads too.
            done.inspect_err(|_| next.store(self.size(), Ordering::Relaxed))
        };
        thread::scope(|scope| {
            let workers: Vec<_> = (0..jobs.min(self.size()))
                .map(|_| thread::Builder::new().spawn_scoped(scope, work))
                .collect();
            workers
                .into_iter()
                .try_for_each(|worker| worker?.join().expect("a worker does not panic"))
        })?;

        let tallies = tallies.into_inner().unwrap_or_else(PoisonError::into_inner);
        let each = self.submissions.iter().zip(tallies.chunks(self.tests.len()));
        Ok(each.map(|(submission, tallies)| self.marks(submission, tallies)).collect())
    }

    fn runs(&self) -> usize {
        self.own_dice_runs.unwrap_or(1)
    }

    fn run_one(&self, job: usize, tallies: &Mutex<Vec<Tally>>) -> io::Result<()> {
        let (pair, run_index) = (job / self.runs(), job % self.runs());
        let (submission, test_index) =
            (&self.submissions[pair / self.tests.len()], pair % self.tests.len());
        let test = &self.tests[test_index];
        let tallies = || tallies.lock().unwrap_or_else(PoisonError::into_inner);
        let failed_earlier =
            |tally: &Tally| tally.failure.as_ref().is_some_and(|(failed, _)| *failed < run_index);
        // One illegal game settles a test, so a program that hangs is not waited for ten times.
        if failed_earlier(&tallies()[pair]) {
            return Ok(());
        }

        let run = self.program.run(submission.folder.as_deref(), &test.input);
        if let (Ending::NotStarted(reason), None) = (&run.ending, &submission.folder) {
            return Err(io::Error::other(format!(
                "{reason}; check the program's name, and that it may be run"
            )));
        }
        let judged = test.judge(&run);
        if let Some(root) = self.keep {
            let game = self.own_dice_runs.map(|_| run_index + 1);
            keep::write(
                &keep::folder(root, submission, test_index + 1, test, game),
                test,
                &run,
                judged.as_ref().err(),
            )?;
        }

        let tally = &mut tallies()[pair];
        match judged {
            Ok(evidence) => tally.evidence.merge(&evidence),
            Err(reason) if !failed_earlier(tally) => tally.failure = Some((run_index, reason)),
            Err(_) => {}
        }
        Ok(())
    }

    fn marks(&self, submission: &Submission, tallies: &[Tally]) -> Marks {
        let passed = self.tests.iter().zip(tallies).filter(|(_, tally)| tally.failure.is_none());
        // A program has one die, so its games on all the boards are evidence about it.
        let (mut by_die, mut all) = (BTreeMap::<Die, Evidence>::new(), Evidence::default());
        for (test, tally) in passed {
            by_die.entry(test.game.rules().die()).or_default().merge(&tally.evidence);
            all.merge(&tally.evidence);
        }

        let marks: Vec<Mark> = (self.tests.iter().zip(tallies))
            .map(|(test, tally)| {
                let die = test.game.rules().die();
                let failure = match (&tally.failure, self.own_dice_runs) {
                    (Some((index, reason)), Some(runs)) => {
                        Some(format!("Game {} of {runs}: {reason}", index + 1))
                    }
                    (Some((_, reason)), None) => Some(reason.clone()),
                    (None, Some(_)) => unfair_die(die, &by_die[&die]),
                    (None, None) => None,
                };
                Mark::new(test, failure)
            })
            .collect();

        // Full marks are worth only as much as the games happened to meet.
        let passed_by_own_dice =
            self.own_dice_runs.is_some() && marks.iter().all(|mark| mark.passed);
        let tests = self.tests.iter().filter(|_| passed_by_own_dice);
        let unmet: BTreeSet<_> = tests.flat_map(|test| all.unmet(&test.game)).collect();
        Marks::new(&submission.name, marks, unmet.into_iter().map(Keyword::word).collect())
    }
}

fn unfair_die(die: Die, evidence: &Evidence) -> Option<String> {
    let missing = evidence.missing_faces(die);
    (!missing.is_empty()).then(|| {
        format!(
            "The die never showed a {} in {} rolls, which a fair die does less than once in a billion.\nRule: A die shows every face from 1 to {}.\nHint: Check the ends of the random range: the upper one is often left out.",
            listing(&missing, "or"),
            evidence.rolls(),
            die.faces()
        )
    })
}
