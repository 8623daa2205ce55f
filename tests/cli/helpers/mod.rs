//! What the tests share. Each test file imports all of it.

#[cfg(feature = "grader")]
mod assignments;
#[cfg(feature = "grader")]
mod classes;
#[cfg(unix)]
mod live_board;
#[cfg(unix)]
mod pty;
mod running;
#[cfg(feature = "grader")]
mod stand_ins;

#[cfg(feature = "grader")]
pub(crate) use assignments::*;
#[cfg(feature = "grader")]
pub(crate) use classes::*;
#[cfg(unix)]
pub(crate) use live_board::*;
#[cfg(unix)]
pub(crate) use pty::*;
pub(crate) use running::*;
#[cfg(feature = "grader")]
pub(crate) use stand_ins::*;
