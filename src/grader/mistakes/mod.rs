//! The known ways to get a rule wrong. Each mistake has a sentence for the student, and can be
//! simulated in a game.
//!
//! A [`Mistake`] changes an option or replaces one step of a move. A [`GameWithMistakes`] plays a game with
//! some mistakes in it, [`Played::shows`] says whether they change a scenario's output, and
//! [`explain()`] finds the mistakes that reproduce a program's output.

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
