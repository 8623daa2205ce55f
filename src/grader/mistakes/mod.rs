//! The ways to get a rule wrong, each with a sentence for the student, and each playable.
//!
//! A [`Mistake`] changes an option or replaces one step of a move. A [`GameWithMistakes`] plays a game with
//! some mistakes in it, [`Played::shows`] says whether a scenario would notice, and [`explain()`]
//! finds the mistakes that reproduce a program's output.

mod catalogue;
mod explain;
mod mistake;
mod played;
mod steps;
pub(super) mod wrong_game;

pub(crate) use catalogue::catalogue;
pub(crate) use explain::{Suspect, explain};
pub(crate) use mistake::Mistake;
pub(crate) use played::{Played, Shows};
pub(super) use steps::hold;
pub(crate) use wrong_game::GameWithMistakes;

#[cfg(test)]
mod tests;
