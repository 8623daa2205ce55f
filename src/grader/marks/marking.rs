//! Marking every submission, several at a time.

use std::ffi::OsString;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::answers::Answer;
use super::judged::{Judged, Outcome};
use super::keep::Keep;
use super::notes::Notes;
use super::result::Marks;
use super::schedule::Schedule;
use super::scheme::Scheme;
use super::test_case::TestCase;
use super::trying::{self, Attempt, Extent};
use super::{own_dice, start};
use crate::grader::class::Submission;
use crate::grader::programs::{Launch, Runner, Slots, Way, Workshop};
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
            let marks = self.mark(submission, &slots, &|| {
                progress(usize::from(done.fetch_add(1, Ordering::Relaxed) < self.runs_each()));
            });
            progress(self.runs_each().saturating_sub(done.into_inner()));
            let is_confined = self.workshop.confinement.sandbox.is_some();
            let marks = Marks { is_confined, ..marks }.out_of(self.out_of);
            marked(&marks);
            marks
        })
    }

    /// Builds one student's programs, and marks the one that does best.
    fn mark(&self, submission: &Submission, slots: &Slots, progress: &(impl Fn() + Sync)) -> Marks {
        let launch = match self.scheme.and_then(|scheme| scheme.command_for(submission)) {
            _ if !self.command.is_empty() => Launch::Given(self.command),
            Some(words) => Launch::Set(words),
            None => Launch::Found,
        };
        let work = match self.workshop.prepare(submission, launch, slots) {
            Ok(work) => work,
            Err(unready) => return self.not_run(submission, unready.into()),
        };
        let run = |way: &Way, tests: &[TestCase], extent: Extent| {
            let stage = self.workshop.stage(&work, way);
            let schedule = Schedule {
                tests,
                runner: &Runner::new(&stage, self.workshop.timeout, slots),
                answers: self.answers,
                threads: slots.total().div_ceil(self.workshop.class.submissions.len()),
                is_by_topic: self.scheme.is_some(),
                after_run: &|number, run, outcome| {
                    self.keep.inspect(|keep| {
                        keep.write(submission, &tests[number.test], number, run, outcome)
                    });
                    progress();
                },
                has_fixed_seed: false.into(),
            };
            if extent == Extent::Whole { schedule.run() } else { schedule.sample() }
        };

        // If the game does not compile, a starter or a test beside it is not what is marked.
        let is_the_game = |attempt: &Attempt| {
            !work.unbuilt.iter().any(|it| it.is_likeliest)
                || attempt.judged.iter().any(Judged::has_moves)
        };
        let Some(attempt) =
            trying::best(&work, self.tests, |way, extent| run(way, self.tests, extent))
                .filter(is_the_game)
        else {
            return self.not_run(submission, Notes::unbuilt(&work));
        };
        let mut notes = Notes::default();
        notes.say_how_it_ran(&work, &attempt);
        let run_again = |tests: &[TestCase]| run(attempt.way, tests, Extent::Whole);
        // The runs that are kept must be those that were marked.
        let must_repeat = attempt.was_followed && self.keep.is_some();
        let mut judged = if must_repeat { run_again(self.tests) } else { attempt.judged };
        if let Some(restarted) = start::judge_again(self.tests, &judged, run_again) {
            notes.doubts.extend(restarted.doubt);
            return Marks::new(submission, &restarted.tests, &restarted.judged, notes, self.scheme);
        }
        own_dice::review(self.tests, &mut judged, self.scheme.is_some(), &mut notes);
        notes.doubt_lost_marks(&work, &judged);
        Marks::new(submission, self.tests, &judged, notes, self.scheme)
    }

    fn not_run(&self, submission: &Submission, notes: Notes) -> Marks {
        let not_started = |_| Outcome::NotStarted("see the note".into()).into();
        let judged: Vec<Judged> = self.tests.iter().map(not_started).collect();
        Marks::new(submission, self.tests, &judged, notes, self.scheme)
    }
}
