//! Grading programs that were written for a different assignment. Such a program may ask its own
//! questions, use its own words, and make its own board.
//!
//! - [`answers`] answers the program's questions.
//! - `any_wording` finds the program's moves, whatever words it prints them in.
//! - `own_board` learns the program's board from its output, and judges the game on that board.
//! - [`judge_freely`] combines `any_wording` and `own_board`.
//! - [`explain()`] finds why games are illegal, by trying each possible cause.

#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has a pseudo-terminal"))]
pub(crate) mod answers;
mod any_wording;
mod by_squares;
mod explain;
mod judge;
mod known_board;
mod own_board;

pub(crate) use any_wording::{NearbyWords, NumberExample, ReadingSummary};
pub(crate) use explain::{ReadGame, explain};
pub(crate) use judge::{Freedom, judge_freely};
pub(crate) use own_board::Bounds;

#[cfg(test)]
mod tests;
