//! Playing a game, on a terminal and from a pipe.

#[cfg(unix)]
mod panel;
#[cfg(unix)]
mod picture;
mod piped;
#[cfg(unix)]
mod questions;
mod teaching;
