//! Parsing a program's output into moves. Nothing is judged here.
//!
//! [`move_line`] parses the move lines that the handout asks for, and returns an [`ObservedMove`]
//! for each line. [`MoveFormat`] learns one program's own wording for its move lines.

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
