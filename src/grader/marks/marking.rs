//! Marking every submission, several at a time.

use std::ffi::OsString;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::answers::Answer;
use super::judged::{Judged, Outcome};
use super::keep::Keep;
use super::own_dice;
use super::result::{Marks, Remarks};
use super::schedule::Schedule;
use super::scheme::Scheme;
use super::test_case::TestCase;
use crate::grader::class::{Submission, Unready};
use crate::grader::programs::{Launch, Runner, Slots, Workshop};
use crate::support::threads;

/// While a program with its own dice waits for the clock, others can use its slot. So this many
/// submissions are under way for each slot.
const OWN_DICE_OVERLAP: usize = 4;

/// All that is to be run.
pub(crate) struct Marking<'a> {
    pub(crate) workshop: &'a Workshop,
    /// The program and its arguments. If there are none, each submission's own is found.
    pub(crate) command: &'a [OsString],
    pub(crate) tests: &'a [TestCase],
    pub(crate) scheme: Option<&'a Scheme>,
    pub(crate) keep: Option<&'a Keep>,
    pub(crate) answers: &'a [Answer],
    pub(crate) out_of: Option<f64>,
}

impl Marking<'_> {
    /// How many runs each submission has.
    pub(crate) fn runs_each(&self) -> usize {
        self.tests.iter().map(TestCase::games).sum()
    }

    /// Runs `jobs` programs at a time. `progress` is told of runs that are done, and `marked` of
    /// each submission. The marks are in the order of the class, whichever ends first.
    pub(crate) fn run(
        &self,
        jobs: usize,
        progress: impl Fn(usize) + Sync,
        marked: impl Fn(&Marks) + Sync,
    ) -> Vec<Marks> {
        let slots = Slots::new(jobs);
        let has_own_dice = self.tests.iter().any(|test| test.own_dice().is_some());
        let at_a_time = if has_own_dice { OWN_DICE_OVERLAP * jobs } else { jobs };
        threads::map(at_a_time, &self.workshop.class.submissions, |submission| {
            let done = AtomicUsize::new(0);
            let judged = self.judge(submission, &slots, &|| {
                done.fetch_add(1, Ordering::Relaxed);
                progress(1);
            });
            progress(self.runs_each().saturating_sub(done.into_inner()));
            let (judged, remarks) = judged.unwrap_or_else(|unready| self.not_run(unready));
            let marks = Marks::new(submission, self.tests, &judged, remarks, self.scheme)
                .out_of(self.out_of);
            marked(&marks);
            marks
        })
    }

    /// Builds one student's program, and runs it on every test.
    fn judge(
        &self,
        submission: &Submission,
        slots: &Slots,
        progress: &(impl Fn() + Sync),
    ) -> Result<(Vec<Judged>, Remarks), Unready> {
        let launch = match self.scheme.and_then(|scheme| scheme.command_for(submission)) {
            _ if !self.command.is_empty() => Launch::Given(self.command),
            Some(words) => Launch::Set(words),
            None => Launch::Found,
        };
        let ready = self.workshop.prepare(submission, launch, slots)?;
        let schedule = Schedule {
            tests: self.tests,
            runner: &Runner::new(&ready.program, slots),
            answers: self.answers,
            threads: slots.total().div_ceil(self.workshop.class.submissions.len()),
            is_by_topic: self.scheme.is_some(),
            after_run: &|number, run, outcome| {
                if let Some(keep) = self.keep {
                    keep.write(submission, &self.tests[number.test], number, run, outcome);
                }
                progress();
            },
            has_fixed_seed: false.into(),
        };
        let (mut judged, mut remarks) = (schedule.run(), Remarks::default());
        if schedule.has_fixed_seed.into_inner() {
            remarks.doubts.push("The program plays the same game every time, even a second later, so its die could not be judged. Look for a fixed seed.".into());
        }
        own_dice::review(self.tests, &mut judged, self.scheme.is_some(), &mut remarks);
        remarks.doubts.extend(doubt(&judged, ready.guess.is_some()));
        remarks.cautions.extend(ready.guess);
        Ok((judged, remarks))
    }

    fn not_run(&self, unready: Unready) -> (Vec<Judged>, Remarks) {
        let judged =
            self.tests.iter().map(|_| Outcome::NotStarted("see the note".into()).into()).collect();
        let remarks = match unready {
            Unready::NotBuilt(reason) => Remarks { not_built: Some(reason), ..Remarks::default() },
            Unready::NeedsALook(reason) => Remarks { doubts: vec![reason], ..Remarks::default() },
        };
        (judged, remarks)
    }
}

/// A zero that may say more of how the program was run than of the program.
fn doubt(judged: &[Judged], was_a_guess: bool) -> Option<String> {
    let failures: Vec<_> =
        judged.iter().map(|judged| judged.outcome.failure()).collect::<Option<_>>()?;
    if failures.iter().all(|failure| failure.lacks_a_library()) {
        Some("It needs a library that is not here; install that, and grade it again.".into())
    } else if failures.iter().all(|failure| failure.is_unreadable()) {
        Some("It prints something, but no line that could be read as a move.".into())
    } else {
        let never_moved = judged
            .iter()
            .flat_map(|judged| &judged.printed)
            .all(|printed| printed.moves.is_empty());
        (was_a_guess && never_moved)
            .then(|| "It made no move, and may be the wrong one of several programs.".into())
    }
}
