//! Judging another program's output by the dice that it says it rolled.
//!
//! Most students' programs cannot be told which rolls to use, so their output cannot be compared
//! with a file of expected output. Instead, the referee reads each roll from the output and plays
//! the same move.

pub(super) mod by_rolls;
pub(super) mod diagnosis;
mod fairness;
pub(super) mod fault;
pub(super) mod follower;
mod known_board;
pub(super) mod map;
mod repeats;
mod unreadable;
mod verdict;
pub(super) mod visit;

pub(crate) use fairness::{FairDie, Landing, Roll, Unfairness, new_rolls};
pub(crate) use fault::{Fault, TriedCause};
pub(crate) use known_board::{judge, judge_moves, mismatch};
pub(crate) use map::SeenBoard;
pub(crate) use repeats::{CLOCK_TICK, is_repeat, is_same_board};
pub(crate) use unreadable::Unreadable;
pub(crate) use verdict::{Evidence, Verdict, shows_on_any_board, unmet};

#[cfg(test)]
pub(super) mod tests;
