//! The `ladders` command, tested through the real binary.

#[cfg(unix)]
mod assignment;
#[cfg(unix)]
mod autograder;
mod board;
mod check;
#[cfg(unix)]
mod class;
#[cfg(unix)]
mod docs;
#[cfg(unix)]
mod grade;
#[cfg(unix)]
mod languages;
mod odds;
#[cfg(unix)]
mod open;
mod options;
#[cfg(unix)]
mod panel;
#[cfg(unix)]
mod picture;
mod play;
#[cfg(unix)]
mod pty;
mod replay;
#[cfg(target_os = "linux")]
mod sandbox;
mod suites;
mod support;
mod teaching;
#[cfg(unix)]
mod terminal;
