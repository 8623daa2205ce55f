//! From a run's output to the moves that it tells of. Nothing is judged here.
//!
//! [`move_line`] reads the line that the handout asks for. [`any_wording`] works out a program's
//! own way of telling a move. Both give [`ObservedMove`]s.

pub(crate) mod any_wording;
mod limits;
pub(crate) mod move_line;
mod observed;
mod share;

pub(crate) use limits::Limits;
pub(crate) use move_line::move_lines;
pub(crate) use observed::ObservedMove;
pub(crate) use share::Share;
