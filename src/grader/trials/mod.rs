//! Running a student's program on the tests, and finding what the runs show.
//!
//! There are two halves:
//!
//! 1. `schedule` starts the program, and decides what is run again. It gives a list of
//!    `TestRun`s. That list only grows: no run is changed, or replaced by a later one.
//! 2. [`Trials::new`] is a pure function from that list to the results. `scripted` does this for
//!    tests that give the rolls, and `own_dice` for a program that rolls its own.
//!
//! `launches` does both for each way to start the student's program, and keeps the best.

mod bench;
pub(super) mod chance;
mod failure;
mod launches;
mod log;
mod outcome;
mod own_dice;
mod record;
mod results;
mod runner;
mod schedule;
mod scripted;
mod test_run;

pub(crate) use bench::Bench;
pub(crate) use failure::{
    BadEnding, Cause, Crash, Failure, HowRead, Pattern, SetupHint, Violation,
};
pub(crate) use launches::{ChosenProgram, keep, run, run_another};
pub(crate) use log::{KeptRun, RunEvent, RunLog, RunName, RunVerdict};
pub(crate) use outcome::{KnownMistake, TestOutcome, Unjudged};
pub(crate) use own_dice::{GamesResult, OwnDiceResults};
pub(crate) use record::RunRecord;
pub(crate) use results::{TestSummary, Trials};
pub(crate) use runner::Runner;
pub(crate) use scripted::{ScriptedResult, ScriptedResults};
#[cfg(test)]
pub(crate) use test_run::{Plan, TestRun};
