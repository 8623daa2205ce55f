//! Running one program many times. A run is retried if the grader or its machine may have caused
//! the failure. A program that hangs gets a shorter timeout, or is not run again.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::drip::Pace;
use super::process::Program;
use super::run::{Ending, Run};
use super::slots::Slots;
use super::stage::Stage;
use crate::support::threads::lock;

/// A program is not run again if it has never finished, and has gone over its time, memory or
/// process limit this many times.
const MOST_TIMEOUTS: usize = 5;
/// Once a program is known to hang, its timeout is cut to this many times its slowest
/// finished run, plus one second.
const SLACK: u32 = 10;

pub(crate) struct Runner<'a> {
    stage: &'a Stage<'a>,
    timeout: Duration,
    slots: &'a Slots,
    record: Mutex<RunHistory>,
    argument: Option<&'static str>,
}

#[derive(Clone, Copy, Default)]
struct RunHistory {
    /// Whether the program has timed out even when no other program was running.
    hangs: bool,
    /// Whether the program sleeps between moves. Such a program uses very little processor time, so
    /// it runs without taking a slot from `Slots`.
    sleeps: bool,
    timeouts: usize,
    slowest_finish: Option<Duration>,
}

impl<'a> Runner<'a> {
    pub(crate) fn new(stage: &'a Stage<'a>, timeout: Duration, slots: &'a Slots) -> Self {
        Self { stage, timeout, slots, record: Mutex::default(), argument: None }
    }

    /// Returns this runner, set to add `argument` to the end of the program's command.
    pub(crate) fn with_argument(self, argument: Option<&'static str>) -> Self {
        Self { argument, ..self }
    }

    /// Types these lines one by one, and then presses Enter for as long as the program reads.
    pub(crate) fn answer(&self, lines: &str, pace: Pace) -> Run {
        self.run_with(|program, limit| program.answer(lines, pace, limit))
    }

    pub(crate) fn run(&self, input: &Arc<str>) -> Run {
        self.run_with(|program, limit| {
            let mut program = program.clone();
            program.words.extend(self.argument.map(Into::into));
            program.run(input, limit + program.pauses(input).min(self.timeout - limit))
        })
    }

    /// Records that the program printed a whole game before it hung. The runner then keeps running
    /// the program on other tests, with a short timeout, and does not give up.
    pub(crate) fn note_whole_game(&self) {
        /// A game takes less than this, once the program has started.
        const USUAL_GAME: Duration = Duration::from_millis(100);
        lock(&self.record).slowest_finish.get_or_insert(USUAL_GAME);
    }

    pub(crate) fn sleeps(&self) -> bool {
        lock(&self.record).sleeps
    }

    /// Calls `once` to run the program with a timeout. If the run may have failed because other
    /// programs were running at the same time, the program is run again alone.
    pub(crate) fn run_with(&self, once: impl Fn(&Program, Duration) -> Run) -> Run {
        let timed = || {
            let (began, record) = (Instant::now(), *lock(&self.record));
            let limit = match record.slowest_finish {
                None if record.timeouts >= MOST_TIMEOUTS => {
                    return Run::without_output(Ending::GivenUp);
                }
                Some(slowest) if record.hangs => {
                    self.timeout.min(slowest * SLACK + Duration::from_secs(1))
                }
                _ => self.timeout,
            };
            let run = self.stage.run(|program| once(program, limit));
            if let Ending::Exited(_) = run.ending {
                let slowest = &mut lock(&self.record).slowest_finish;
                *slowest = Some(began.elapsed()).max(*slowest);
            }
            run
        };
        if self.sleeps() {
            return timed();
        }
        let mut run = self.slots.in_one(timed);
        lock(&self.record).sleeps |= run.fell_asleep();
        let deserves_another = |run: &Run| match run.ending {
            Ending::GivenUp => false,
            Ending::TimedOut { .. } => run.grader_trouble().is_some() || !lock(&self.record).hangs,
            _ => run.grader_trouble().is_some() || run.was_killed(),
        };
        if deserves_another(&run) {
            // Call `deserves_another` again after waiting for all the slots. During the wait,
            // another run may have shown that the program hangs, and then no retry is needed.
            let second = self.slots.alone(|| {
                let second = deserves_another(&run).then(timed)?;
                lock(&self.record).hangs |= second.has_timed_out();
                Some(second)
            });
            run = second.unwrap_or(run);
        }
        lock(&self.record).timeouts +=
            usize::from(run.has_timed_out() || matches!(run.ending, Ending::RanAway(_)));
        run
    }
}
