//! Starting one program many times. A program that hangs gets a shorter timeout, or is not started
//! again. A run is repeated only if the machine was seen to disturb it, and both runs are returned.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::record::RunRecord;
use crate::grader::open::answers::{Answers, Talk};
use crate::grader::programs::{Ending, Pace, Run, Slots, Stage};
use crate::support::text::encoding::plain_text;
use crate::support::threads::lock;

/// A program is not started again if it has never finished, and had to be stopped this many times.
const MOST_STOPS: usize = 5;
/// Once a program has timed out, its timeout is cut to this many times its slowest finished run,
/// plus one second.
const SLACK: u32 = 10;

pub(crate) struct Runner<'a> {
    stage: &'a Stage<'a>,
    timeout: Duration,
    slots: &'a Slots,
    history: Mutex<History>,
}

#[derive(Clone, Copy, Default)]
struct History {
    /// How many runs went over their limit of time, memory or processes.
    stops: usize,
    has_timed_out: bool,
    /// Whether the program sleeps between moves. Such a program uses very little processor time, so
    /// it runs without taking a slot from `Slots`.
    sleeps: bool,
    slowest_finish: Option<Duration>,
    /// A student is told the timeout of a visible test, so no hidden run may change that number.
    slowest_visible_finish: Option<Duration>,
}

impl<'a> Runner<'a> {
    pub(super) fn new(stage: &'a Stage<'a>, timeout: Duration, slots: &'a Slots) -> Self {
        Self { stage, timeout, slots, history: Mutex::default() }
    }

    /// Sends the program its whole input.
    pub(crate) fn feed(
        &self,
        input: &Arc<str>,
        argument: Option<&str>,
        is_visible: bool,
    ) -> Vec<RunRecord> {
        let once = |limit| (self.stage.feed(input, argument, limit, self.timeout), ());
        self.run(is_visible, once).into_iter().map(|(record, ())| record).collect()
    }

    /// Types these lines one by one, and then presses Enter for as long as the program reads.
    pub(crate) fn type_in(&self, lines: &str, pace: Pace) -> Vec<RunRecord> {
        let once = |limit| (self.stage.type_in(lines, pace, limit), ());
        self.run(true, once).into_iter().map(|(record, ())| record).collect()
    }

    /// Reads the program's questions on a terminal, and answers them.
    pub(crate) fn converse<'g>(
        &self,
        answers: impl Fn() -> Answers<'g>,
        is_visible: bool,
    ) -> Vec<(RunRecord, Talk)> {
        self.run(is_visible, |limit| {
            let mut answers = answers();
            let run = self.stage.converse(&mut answers, limit, self.sleeps());
            answers.talk.confirm(&plain_text(&run.output), false);
            (run, answers.talk)
        })
    }

    /// Notes that the program printed a whole game before it hung. It is then started again, with
    /// a short timeout, however often it hangs.
    pub(crate) fn note_whole_game(&self, is_visible: bool) {
        /// A game takes less than this, once the program has started.
        const USUAL_GAME: Duration = Duration::from_millis(100);
        lock(&self.history).note_finish(USUAL_GAME, is_visible);
    }

    pub(crate) fn sleeps(&self) -> bool {
        lock(&self.history).sleeps
    }

    pub(crate) fn has_given_up(&self) -> bool {
        let history = lock(&self.history);
        history.slowest_finish.is_none() && history.stops >= MOST_STOPS
    }

    /// Calls `once` with a timeout, to run the program. Returns no run if we have given up on the
    /// program, and two if the machine disturbed the first.
    fn run<T>(&self, is_visible: bool, once: impl Fn(Duration) -> (Run, T)) -> Vec<(RunRecord, T)> {
        let timed = |is_alone: bool| {
            let limit = lock(&self.history).shorter_timeout(is_visible);
            let began = Instant::now();
            let (run, extra) = once(limit.map_or(self.timeout, |it| it.min(self.timeout)));
            let record = RunRecord::new(run, began, is_alone);
            lock(&self.history).add(&record, is_visible);
            (record, extra)
        };
        let first = || (!self.has_given_up()).then(|| timed(false));
        let mut runs =
            Vec::from_iter(if self.sleeps() { first() } else { self.slots.in_one(first) });
        if runs.iter().any(|(record, _)| record.run.was_disturbed()) {
            runs.push(self.slots.alone(|| timed(true)));
        }
        runs
    }
}

impl History {
    fn add(&mut self, record: &RunRecord, is_visible: bool) {
        match record.run.ending {
            Ending::Sleeps => self.sleeps = true,
            _ if !record.counts() => {}
            Ending::Exited(_) => self.note_finish(record.ended - record.began, is_visible),
            Ending::TimedOut { .. } => (self.stops, self.has_timed_out) = (self.stops + 1, true),
            Ending::RanAway(_) => self.stops += 1,
            _ => {}
        }
    }

    fn note_finish(&mut self, time: Duration, is_visible: bool) {
        self.slowest_finish = self.slowest_finish.max(Some(time));
        self.slowest_visible_finish = self.slowest_visible_finish.max(is_visible.then_some(time));
    }

    fn shorter_timeout(&self, is_visible: bool) -> Option<Duration> {
        let slowest = if is_visible { self.slowest_visible_finish } else { self.slowest_finish };
        slowest.filter(|_| self.has_timed_out).map(|it| it * SLACK + Duration::from_secs(1))
    }
}
