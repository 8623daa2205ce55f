//! Taking each submission from its files to its marks.

use std::ffi::OsString;
use std::sync::mpsc::SyncSender;

use super::class::Submission;
use super::design::{self, DesignReport};
use super::live;
use super::marks::{self, Marks, StageResults};
use super::open::answers::Answer;
use super::programs::{CommandSource, Fix, Slots, Source, Workshop};
use super::suite::{Suite, Task};
use super::trials::{self, Bench, ChosenProgram, RunEvent, RunLog};
use crate::rulebook::Topic;
use crate::support::fingerprint::fingerprint;
use crate::support::threads;

/// Grading a program that rolls its own dice includes waiting for the clock, which leaves the
/// processor free. So, for such a task, this many submissions are graded at once for each job.
const OWN_DICE_OVERLAP: usize = 4;

/// The settings and tools that are shared by the grading of every submission.
pub(crate) struct Grader<'a> {
    pub(crate) workshop: &'a Workshop,
    pub(crate) suite: &'a Suite,
    /// The command to run: a program and its arguments. If this is empty, the grader uses the
    /// command in the marking scheme, or else finds the program in each submission.
    pub(crate) command: &'a [OsString],
    pub(crate) answers: &'a [Answer],
    /// Whether each run's input and output are wanted, for `--keep`.
    pub(crate) keeps_runs: bool,
    /// How many programs may run at once.
    pub(crate) jobs: usize,
}

/// One submission that has been through every stage.
pub(crate) struct GradedSubmission<'a> {
    pub(crate) submission: &'a Submission,
    pub(crate) marks: Marks<'a>,
    pub(crate) sources: Vec<Source>,
    pub(crate) fixes: Vec<Fix>,
}

impl<'a> Grader<'a> {
    /// Takes one submission through the stages: build, tests, live games, design and score.
    /// `threads` is the number of threads that may be used for this submission.
    fn grade(
        &self,
        submission: &'a Submission,
        slots: &Slots,
        threads: usize,
        log: &RunLog,
    ) -> GradedSubmission<'a> {
        let Self { workshop, suite, answers, .. } = *self;
        let built = workshop.prepare(submission, self.command_source(submission), slots);
        let bench = Bench { workshop, suite, answers, built: &built, slots, threads, log };
        let stages = best_program(&bench);
        if let Some(chosen) = stages.chosen.as_ref().filter(|_| self.keeps_runs) {
            trials::keep(&bench, chosen);
            log.keep_live(stages.live.iter().flat_map(|live| &live.runs));
        }
        let marks = marks::score(suite, &built, stages);
        GradedSubmission { submission, marks, sources: built.sources, fixes: built.fixes }
    }

    /// Grades a class, several submissions at a time. Each run is reported on the channel `runs`
    /// when it ends, and each finished submission is sent on the channel `graded`.
    pub(crate) fn grade_class(
        &self,
        students: &'a [Submission],
        runs: SyncSender<RunEvent>,
        graded: SyncSender<GradedSubmission<'a>>,
    ) {
        let slots = Slots::new(self.jobs);
        let overlap = if self.suite.task.has_own_dice() { OWN_DICE_OVERLAP } else { 1 };
        let threads_each = self.jobs.div_ceil(students.len().max(1));
        let indexes = Vec::from_iter(0..students.len());
        threads::map(overlap * self.jobs, &indexes, |&index| {
            let log =
                RunLog::new(&students[index], self.runs_each(), self.keeps_runs, runs.clone());
            // Sending fails only if the receiver has panicked, which is reported there.
            let _ = graded.send(self.grade(&students[index], &slots, threads_each, &log));
        });
    }

    /// About how many runs each submission has, for a progress bar.
    pub(crate) fn runs_each(&self) -> usize {
        let live = if self.suite.task == Task::Full { live::GAMES } else { 0 };
        live + self.suite.tests.iter().map(|test| test.games()).sum::<usize>()
    }

    /// Where the command that runs a student's program comes from.
    pub(crate) fn command_source(&self, submission: &Submission) -> CommandSource<'a> {
        match self.suite.scheme.as_ref().and_then(|scheme| scheme.command_for(submission)) {
            _ if !self.command.is_empty() => CommandSource::Given(self.command),
            Some(words) => CommandSource::Set(words),
            None => CommandSource::Found,
        }
    }

    /// A fingerprint (hash) of everything that a result depends on, apart from the student's files.
    pub(crate) fn settings(&self) -> String {
        let Workshop { timeout, feed_delay, confinement, .. } = self.workshop;
        let Suite { description, task, starter, .. } = self.suite;
        let flags = format!(
            "{timeout:?} {feed_delay:?} {:?} {:?} {:?} {task:?} {description}",
            confinement.sandbox_name(),
            self.answers,
            self.command
        );
        let starter = starter.iter().map(|source| source.text.clone());
        fingerprint([env!("CARGO_PKG_VERSION").into(), flags].into_iter().chain(starter))
    }
}

/// Takes the student's programs through the tests, the live games and the design. Returns the results
/// of the program that earns most. An old draft may pass every test, and yet have no live game.
fn best_program<'a>(bench: &Bench<'a, '_>) -> StageResults<'a> {
    let Bench { suite, built, .. } = *bench;
    let design_of = |program: usize| {
        let read = || design::read(&built.sources_of(program), &suite.starter, suite.rules());
        suite.has_topic(Topic::Design).then(read)
    };
    let finish = |chosen: ChosenProgram<'a>| StageResults {
        live: live::play(bench, &chosen),
        design: design_of(chosen.program),
        chosen: Some(chosen),
    };
    let Some(first) = trials::run(bench) else { return StageResults::default() };
    let (tried, mut best) = (first.program, finish(first));
    let plays_live = best.live.as_ref().is_some_and(|live| live.has_started);
    let is_its_module = |program| plays_live && built.is_part_of(program, tried);
    for program in (0..built.programs.len()).filter(|&it| it != tried && !is_its_module(it)) {
        // No other program did better in the tests, so it must do better in something else.
        let share = |design: &Option<DesignReport>| design.as_ref().map(DesignReport::share);
        let may_earn_more = best.live.as_ref().is_some_and(|live| !live.faults.is_empty())
            || share(&design_of(program)) > share(&best.design);
        let other = may_earn_more.then(|| trials::run_another(bench, program)).flatten();
        if let Some(other) = other.map(finish).filter(|it| it.earned(suite) > best.earned(suite)) {
            best = other;
        }
    }
    best
}
