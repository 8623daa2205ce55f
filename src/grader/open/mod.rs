//! Programs that were written to another brief. Such a program may ask its own questions, use its own
//! words, and make its own board.
//!
//! - [`answers`] answers its questions.
//! - `any_wording` finds its moves in its own words.
//! - `own_board` learns its board from the game, and judges the game on it.
//! - [`judge_freely`] puts the last two together.
//! - [`explain()`] finds the cause of illegal games, by trying.

#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has a pseudo-terminal"))]
pub(crate) mod answers;
mod any_wording;
mod by_squares;
mod explain;
mod judge;
mod known_board;
mod own_board;

pub(crate) use explain::{ReadGame, explain};
pub(crate) use judge::{Freedom, judge_freely};
pub(crate) use own_board::Bounds;

#[cfg(test)]
mod tests;
