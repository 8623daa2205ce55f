//! Marking every submission, several at a time.

use std::cell::Cell;
use std::ffi::OsString;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::answers::Answer;
use super::code::Code;
use super::judged::Judged;
use super::keep::Keep;
use super::live::Live;
use super::notes::Notes;
use super::result::Marks;
use super::schedule::Schedule;
use super::scheme::Scheme;
use super::test_case::TestCase;
use super::trying::{self, Attempt, Extent};
use super::{design, own_dice, start};
use crate::grader::class::{Language, Submission};
use crate::grader::programs::{Launch, Runner, Slots, Source, Stage, Way, Work, Workshop};
use crate::rulebook::Topic;
use crate::support::fingerprint::fingerprint;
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
    /// The starter code that students were given.
    pub(crate) starter: &'a [Source],
    /// What every result must say.
    pub(crate) caution: Option<&'a str>,
}

impl Marking<'_> {
    /// How many runs each submission has.
    pub(crate) fn runs_each(&self) -> usize {
        self.tests.iter().map(TestCase::games).sum()
    }

    /// A fingerprint of all that a student's result depends on, besides their files.
    pub(crate) fn settings(&self) -> String {
        let Workshop { timeout, feed_delay, confinement, .. } = self.workshop;
        let is_confined = confinement.has_sandbox();
        let weights = self.scheme.map(|scheme| (&scheme.marks, scheme.is_full));
        let flags = format!(
            "{timeout:?} {feed_delay:?} {is_confined} {:?} {:?} {weights:?}",
            self.answers, self.command
        );
        let tests = self.tests.iter().map(TestCase::description);
        let starter = self.starter.iter().map(|source| source.text.clone());
        fingerprint(
            [env!("CARGO_PKG_VERSION").into(), flags].into_iter().chain(tests).chain(starter),
        )
    }

    /// Who says what to run for a student.
    pub(crate) fn launch(&self, submission: &Submission) -> Launch<'_> {
        match self.scheme.and_then(|scheme| scheme.command_for(submission)) {
            _ if !self.command.is_empty() => Launch::Given(self.command),
            Some(words) => Launch::Set(words),
            None => Launch::Found,
        }
    }

    /// Runs `jobs` programs at a time. `progress` is told of runs that are done, and `marked` of
    /// each submission. The marks are in the order of `students`, whichever ends first.
    pub(crate) fn run(
        &self,
        students: &[Submission],
        jobs: usize,
        progress: impl Fn(usize) + Sync,
        marked: impl Fn(&Submission, &Marks, &[Source]) + Sync,
    ) -> Vec<Marks> {
        let slots = Slots::new(jobs);
        let has_own_dice = self.tests.iter().any(|test| test.own_dice().is_some());
        let at_a_time = if has_own_dice { OWN_DICE_OVERLAP * jobs } else { jobs };
        threads::map(at_a_time, students, |submission| {
            let done = AtomicUsize::new(0);
            let count_run =
                || progress(usize::from(done.fetch_add(1, Ordering::Relaxed) < self.runs_each()));
            let (marks, sources) =
                match self.workshop.prepare(submission, self.launch(submission), &slots) {
                    Ok(work) => (
                        self.mark(
                            submission,
                            &work,
                            &slots,
                            jobs.div_ceil(students.len()),
                            &count_run,
                        ),
                        work.sources,
                    ),
                    Err(unready) => (
                        Marks::not_run(submission, self.tests, unready.into(), self.scheme),
                        Vec::new(),
                    ),
                };
            progress(self.runs_each().saturating_sub(done.into_inner()));
            let ran_unconfined = !self.workshop.confinement.confines();
            let is_settled = marks.is_settled && matches!(self.launch(submission), Launch::Found);
            let marks = Marks {
                ran_unconfined,
                is_settled,
                code: Code::of(&sources, self.starter),
                ..marks
            };
            marked(submission, &marks, &sources);
            marks
        })
    }

    /// Marks the one of a student's programs that does best, with this many `threads`.
    fn mark(
        &self,
        submission: &Submission,
        work: &Work,
        slots: &Slots,
        threads: usize,
        progress: &(impl Fn() + Sync),
    ) -> Marks {
        let have_we_failed = AtomicBool::new(false);
        let run = |way: &Way, tests: &[TestCase], extent: Extent| {
            let stage = self.workshop.stage(work, way);
            let schedule = Schedule {
                tests,
                runner: &self.test_runner(&stage, slots),
                answers: self.answers,
                threads,
                is_by_topic: self.scheme.is_some(),
                after_run: &|number, run, outcome| {
                    self.keep.inspect(|keep| {
                        keep.write(submission, &tests[number.test], number, run, outcome)
                    });
                    have_we_failed.fetch_or(run.is_our_failure(), Ordering::Relaxed);
                    progress();
                },
                has_fixed_seed: false.into(),
                dialogue: Default::default(),
            };
            if extent == Extent::Whole { schedule.run() } else { schedule.sample() }
        };

        // If the game does not compile, a starter or a test beside it is not what is marked.
        let is_the_game = |attempt: &Attempt| {
            !work.unbuilt.iter().any(|it| it.is_likeliest)
                || attempt.judged.iter().any(Judged::has_moves)
        };
        let Some(attempt) =
            trying::best(work, self.tests, |way, extent| run(way, self.tests, extent))
                .filter(is_the_game)
        else {
            return Marks::not_run(submission, self.tests, Notes::unbuilt(work), self.scheme);
        };
        let mut notes = Notes::default();
        notes.say_how_it_ran(work, &attempt);
        let run_again = |tests: &[TestCase]| run(attempt.way, tests, Extent::Whole);
        // The runs that are kept must be those that were marked.
        let must_repeat = attempt.was_followed && self.keep.is_some();
        let mut judged = if must_repeat { run_again(self.tests) } else { attempt.judged };
        if let Some(scheme) = self.scheme {
            let stage = self.workshop.stage(work, attempt.way);
            if scheme.is_full
                && self.mark_live_game(submission, work, scheme, &stage, slots, &mut notes)
                && judged.iter().all(|it| !it.has_passed())
            {
                notes.doubts.push(
                    "It plays a live game, but passes no test when it is run with `replay`.".into(),
                );
            }
            if scheme.has(Topic::Design) {
                design::mark(&work.sources, self.starter, scheme.rules, &mut notes);
            }
        }
        notes.have_we_failed |= have_we_failed.load(Ordering::Relaxed);
        notes.cautions.extend(self.caution.map(String::from));
        if let Some(restarted) = start::judge_again(self.tests, &judged, run_again) {
            notes.doubts.extend(restarted.doubt);
            return Marks::new(submission, &restarted.tests, &restarted.judged, notes, self.scheme);
        }
        own_dice::review(self.tests, &mut judged, self.scheme.is_some(), &mut notes);
        notes.doubt_lost_marks(work, &judged);
        Marks::new(submission, self.tests, &judged, notes, self.scheme)
    }

    fn test_runner<'a>(&self, stage: &'a Stage, slots: &'a Slots) -> Runner<'a> {
        let argument = self.scheme.filter(|scheme| scheme.is_full).map(|_| "replay");
        Runner::new(stage, self.workshop.timeout, slots).with_argument(argument)
    }

    /// Says whether a game was played at all.
    fn mark_live_game(
        &self,
        submission: &Submission,
        work: &Work,
        scheme: &Scheme,
        stage: &Stage,
        slots: &Slots,
        notes: &mut Notes,
    ) -> bool {
        let (runs, have_we_failed) = (Cell::new(0), Cell::new(false));
        let live = Live {
            scheme,
            live: &Runner::new(stage, self.workshop.timeout, slots),
            is_java: work.sources.iter().any(|it| Language::of(&it.path) == Some(Language::Java)),
            replay: &self.test_runner(stage, slots),
            after_run: &|input, run| {
                let name = format!("live-{:02}", runs.replace(runs.get() + 1) + 1);
                have_we_failed.set(have_we_failed.get() || run.is_our_failure());
                let verdict = "judged with the other live runs\n";
                self.keep.inspect(|keep| {
                    keep.write_as(submission, Path::new(&name), input, run, verdict)
                });
            },
        };
        let has_played = live.mark(notes);
        notes.have_we_failed |= have_we_failed.get();
        has_played
    }
}
