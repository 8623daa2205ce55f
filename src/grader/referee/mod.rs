//! Judging another program's output by the dice that it says it rolled.
//!
//! Few students' programs can be given their dice, so their output cannot be compared with a
//! golden file. The referee takes each roll from the output, and plays along.

mod by_rolls;
mod by_squares;
mod diagnosis;
mod fairness;
mod fault;
mod follower;
mod known_board;
mod map;
mod open;
mod own_board;
mod variation;
mod verdict;
mod wording;

pub(crate) use fairness::{FairDie, Roll, new_rolls};
pub(crate) use fault::Fault;
pub(crate) use known_board::judge;
pub(crate) use map::SeenBoard;
pub(crate) use open::{Freedom, judge_freely};
pub(crate) use own_board::Bounds;
pub(crate) use variation::{mismatch, suspects};
pub(crate) use verdict::{Evidence, Unreadable, Verdict, shows_on_any_board, unmet};

#[cfg(test)]
mod tests;
