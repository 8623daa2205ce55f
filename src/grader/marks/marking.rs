//! Running every submission on every test, several at a time, and adding up the marks.

use std::cell::Cell;
use std::ffi::OsString;

use super::answers::{Answers, Asked};
use super::keep::Keep;
use super::open::Sample;
use super::report::{Marks, Remarks};
use super::test_case::{Judged, Outcome};
use super::{Answer, Feed, Scheme, TestCase, own_dice};
use crate::grader::class::{Submission, Unready};
use crate::grader::programs::{Launch, Run, Runner, Workshop};
use crate::support::threads::{self, Slots};

/// All that is to be run.
pub(crate) struct Marking<'a> {
    pub(crate) workshop: &'a Workshop,
    /// The program and its arguments. If there are none, each submission's own is found.
    pub(crate) command: &'a [OsString],
    pub(crate) tests: &'a [TestCase],
    /// How many games each test takes, if the program rolls its own dice.
    pub(crate) own_dice_runs: Option<usize>,
    pub(crate) scheme: Option<&'a Scheme>,
    pub(crate) keep: Option<&'a Keep>,
    pub(crate) answers: &'a [Answer],
    pub(crate) out_of: Option<f64>,
}

impl Marking<'_> {
    /// How many runs each submission has.
    pub(crate) fn runs_each(&self) -> usize {
        self.tests.len() * self.own_dice_runs.unwrap_or(1)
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
        // Others use the slots while a program with its own dice waits for the clock.
        let at_a_time = if self.own_dice_runs.is_some() { 4 * jobs } else { jobs };
        threads::map(at_a_time, &self.workshop.class.submissions, |submission| {
            let done = std::sync::atomic::AtomicUsize::new(0);
            let (judged, remarks) = self.judge(submission, &slots, &|| {
                done.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
                progress(1);
            });
            progress(self.runs_each().saturating_sub(done.into_inner()));
            let marks = Marks::new(submission, self.tests, &judged, remarks, self.scheme)
                .out_of(self.out_of);
            marked(&marks);
            marks
        })
    }

    fn judge(
        &self,
        submission: &Submission,
        slots: &Slots,
        progress: &(impl Fn() + Sync),
    ) -> (Vec<Judged>, Remarks) {
        let launch = match self.scheme.and_then(|scheme| scheme.command_for(submission)) {
            _ if !self.command.is_empty() => Launch::Given(self.command),
            Some(words) => Launch::Set(words),
            None => Launch::Found,
        };
        let ready = match self.workshop.prepare(submission, launch, slots) {
            Ok(ready) => ready,
            Err(unready) => return self.not_run(unready),
        };
        let runner = Runner::new(&ready.program, slots);
        let samples: Vec<Sample> = self.tests.iter().map(|_| Sample::default()).collect();
        let play = |index: usize, game: Option<usize>| {
            let test = &self.tests[index];
            let (run, judged) = self.play(test, &runner, &samples[index]);
            if let Some(keep) = self.keep {
                keep.write(submission, (index, test), game, &run, &judged.outcome);
            }
            progress();
            judged
        };
        let threads = slots.total().div_ceil(self.workshop.class.submissions.len());
        let (judged, mut remarks) = match self.own_dice_runs {
            Some(runs) => {
                own_dice::mark(self.tests, runs, threads, self.scheme.is_some(), |test, game| {
                    play(test, Some(game))
                })
            }
            None => {
                let mut judged = threads::map(threads, &spread_out(self.tests.len()), |&test| {
                    (test, play(test, None))
                });
                judged.sort_by_key(|&(test, _)| test);
                (judged.into_iter().map(|(_, judged)| judged).collect(), Remarks::default())
            }
        };
        remarks.doubts.extend(doubt(&judged, ready.guess.is_some()));
        remarks.cautions.extend(ready.guess);
        (judged, remarks)
    }

    fn play(&self, test: &TestCase, runner: &Runner, sample: &Sample) -> (Run, Judged) {
        let (run, asked) = self.start(test, runner);
        let Some(openness) = test.openness else {
            let judged = test.judge(&run);
            return (run, judged);
        };
        let mut judged = test.judge_openly(openness, &run, asked, "");
        let is_unread = matches!(judged.outcome, Outcome::NotJudged(_)) && run.ended_well();
        if is_unread && openness.any_wording {
            for _ in sample.without(&run).len()..Sample::GAMES - 1 {
                sample.add(&self.start(test, runner).0);
            }
            judged = test.judge_openly(openness, &run, asked, &sample.without(&run).join("\n"));
        }
        sample.add(&run);
        (run, judged)
    }

    /// Runs the program once. It comes back with what the program was told.
    fn start(&self, test: &TestCase, runner: &Runner) -> (Run, Asked) {
        let asked = Cell::new(Asked::default());
        let run = match test.openness {
            Some(openness) if openness.is_interactive => runner.run_with(|program, limit| {
                let mut answers = Answers::new(&test.game, openness.own_board, self.answers);
                let run = program.converse(&mut answers, limit);
                asked.set(answers.asked);
                run
            }),
            _ => {
                let wishes = test
                    .openness
                    .and_then(|openness| openness.own_board)
                    .filter(|_| test.feed == Feed::Yaml);
                asked.set(Asked {
                    players: true,
                    turns: false,
                    bounds: wishes.unwrap_or_default().bounds(),
                });
                runner.run(&test.input)
            }
        };
        (run, asked.get())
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

/// The tests' indexes, in an order whose first few are from all parts of the suite.
fn spread_out(tests: usize) -> Vec<usize> {
    let (mut order, stride) = (Vec::from_iter(0..tests), tests.div_ceil(5).max(1));
    order.sort_by_key(|index| index % stride);
    order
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
        let never_moved =
            judged.iter().flat_map(|judged| &judged.printed).all(|printed| !printed.has_moves());
        (was_a_guess && never_moved)
            .then(|| "It made no move, and may be the wrong one of several programs.".into())
    }
}
