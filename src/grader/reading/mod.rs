//! From a run's output to the moves that it tells of. Nothing is judged here.
//!
//! [`move_line`] reads the line that the handout asks for, and gives an [`ObservedMove`] for each.
//! [`MoveFormat`] learns one program's own words for that line.

pub(super) mod limits;
mod move_format;
pub(crate) mod move_line;
pub(super) mod observed;
pub(super) mod share;

pub(crate) use limits::Limits;
pub(crate) use move_format::{KnownGame, MoveFormat};
pub(crate) use move_line::move_lines;
pub(crate) use observed::ObservedMove;
pub(crate) use share::Share;
