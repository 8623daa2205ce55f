//! Scenario files, and the commands that read them.

mod board;
mod check;
mod options;
mod replay;
