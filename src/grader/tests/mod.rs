//! The stages together, on runs that are made up without starting a program.

mod hidden;
mod mistakes;
mod own_dice;
pub(super) mod recorded;
