//! The `ladders` command, tested through the real binary.

#![allow(clippy::disallowed_methods, reason = "these work in temporary folders")]

#[cfg(feature = "grader")]
mod assignment;
#[cfg(all(target_os = "linux", feature = "grader"))]
mod autograder;
mod board;
mod check;
#[cfg(feature = "grader")]
mod checkers;
#[cfg(feature = "grader")]
mod class;
#[cfg(all(unix, feature = "grader"))]
mod docs;
mod files;
#[cfg(feature = "grader")]
mod full;
#[cfg(feature = "grader")]
mod grade;
#[cfg(feature = "grader")]
mod judgement;
#[cfg(feature = "grader")]
mod languages;
mod odds;
#[cfg(all(unix, feature = "grader"))]
mod open;
mod options;
#[cfg(all(target_os = "linux", feature = "grader"))]
mod other_courses;
#[cfg(feature = "grader")]
mod own_doing;
#[cfg(unix)]
mod panel;
#[cfg(unix)]
mod picture;
mod play;
#[cfg(feature = "grader")]
mod portable;
#[cfg(unix)]
mod pty;
#[cfg(feature = "grader")]
mod record;
mod replay;
#[cfg(all(target_os = "linux", feature = "grader"))]
mod sandbox;
#[cfg(feature = "grader")]
mod stand_ins;
#[cfg(feature = "grader")]
mod suites;
#[cfg(all(unix, feature = "grader"))]
mod supervising;
mod support;
mod teaching;
#[cfg(feature = "grader")]
mod term;
#[cfg(unix)]
mod terminal;
#[cfg(feature = "grader")]
mod upload;
