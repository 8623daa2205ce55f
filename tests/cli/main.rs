//! The `ladders` command, tested through the real binary.

#[cfg(all(unix, feature = "grader"))]
mod assignment;
#[cfg(all(unix, feature = "grader"))]
mod autograder;
mod board;
mod check;
#[cfg(all(unix, feature = "grader"))]
mod class;
#[cfg(all(unix, feature = "grader"))]
mod docs;
#[cfg(all(unix, feature = "grader"))]
mod full;
#[cfg(all(unix, feature = "grader"))]
mod grade;
#[cfg(all(unix, feature = "grader"))]
mod languages;
mod odds;
#[cfg(all(unix, feature = "grader"))]
mod open;
mod options;
#[cfg(all(target_os = "linux", feature = "grader"))]
mod other_courses;
#[cfg(all(unix, feature = "grader"))]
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
#[cfg(all(unix, feature = "grader"))]
mod record;
mod replay;
#[cfg(all(target_os = "linux", feature = "grader"))]
mod sandbox;
#[cfg(feature = "grader")]
mod suites;
mod support;
mod teaching;
#[cfg(unix)]
mod terminal;
#[cfg(all(unix, feature = "grader"))]
mod upload;
