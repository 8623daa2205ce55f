//! All that is about other people's programs. This is the cargo feature `grader`.
//!
//! `cli/grade/` drives it, and decides whom to mark again. A submission goes through once, in one direction:
//!
//! 1. [`class`] takes a download, and gives each student's files.
//! 2. [`programs`] builds the files, and runs the program. It knows no rule of the game.
//! 3. [`reading`] takes a run's output, and gives the moves that it tells of.
//! 4. [`referee`] gives a verdict on those moves, and [`mistakes`] explains it. Output that is
//!    exactly right skips this.
//! 5. [`marks`] turns the verdicts into a result for each student. It also drives steps 2 to 4.
//! 6. [`gradebook`] makes every report and file from the results.
//!
//! [`assignment`] writes the handout, tests and starter code for all of this.

pub(crate) mod assignment;
pub(crate) mod class;
pub(crate) mod gradebook;
pub(crate) mod marks;
pub(crate) mod mistakes;
pub(crate) mod programs;
pub(crate) mod reading;
pub(crate) mod referee;
