//! Judging another program's output by the dice that it says it rolled.
//!
//! Few students' programs can be given their dice, so their output cannot be compared with a
//! golden file. The referee takes each roll from the output, and plays along.

pub(super) mod by_rolls;
pub(super) mod diagnosis;
mod fairness;
pub(super) mod fault;
pub(super) mod follower;
mod known_board;
pub(super) mod map;
mod repeats;
mod verdict;

pub(crate) use fairness::{FairDie, Landing, Roll, Unfairness, new_rolls};
pub(crate) use fault::{Fault, TriedCause};
pub(crate) use known_board::{judge, judge_moves, mismatch};
pub(crate) use map::SeenBoard;
pub(crate) use repeats::{CLOCK_TICK, is_repeat, is_same_board};
pub(crate) use verdict::{Evidence, Unreadable, Verdict, shows_on_any_board, unmet};

#[cfg(test)]
pub(super) mod tests;
