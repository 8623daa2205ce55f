//! All that is about other people's programs. This is the cargo feature `grader`.
//!
//! **Start reading at `cli::grade::run`.** This is the way from a zip to a mark:
//!
//! 1. `run` reads the tests, and `Class::open` finds out whose each file in the zip is.
//! 2. `cli::grade::record::update` opens the marks folder that `--out` names. `Marking::run` then
//!    has `Grader::grade` called for each student, on several threads.
//! 3. `Grader::grade`, in [`pipeline`], takes one submission through the stages in the table below.
//!    Each stage returns a plain value. The last one, `marks::score`, gives each topic's share.
//! 4. `gradebook::describe` puts that into words, and `Folder::add` stores it with each topic's share.
//! 5. `Row::new` gives the mark, from those shares, today's weights and scale, lateness and the
//!    teacher's edits.
//! 6. `Folder::write_reports` writes the rows to `marks.csv`.
//!
//! | stage | takes | gives |
//! |---|---|---|
//! | [`suite`] | an assignment, or scenarios | the tests, the marking scheme and the kind of task |
//! | [`class`] | a download | each student's files |
//! | [`programs`] | files | built programs, which it can run. It knows no rule of the game |
//! | [`trials`] | built programs, and the tests | the result of each test |
//! | [`live`] | a built program | what its live games showed |
//! | [`design`] | source files | what each class has |
//! | [`marks`] | all those results | the score, with findings and doubts as data |
//! | [`gradebook`] | scores, and the teacher's edits | every report and file |
//!
//! `trials` and `live` judge a run's output with the help of these:
//!
//! - [`reading`] finds the move lines, and [`compare`] finds where output differs from a transcript.
//! - [`referee`] says whether moves are legal, and [`mistakes`] explains those that are not.
//! - [`open`] does the same for programs written for another assignment, with their own output format.
//!
//! [`assignment`] writes the handout, tests and starter code.

pub(crate) mod assignment;
pub(crate) mod class;
pub(crate) mod compare;
pub(crate) mod design;
pub(crate) mod gradebook;
pub(crate) mod live;
pub(crate) mod marks;
pub(crate) mod mistakes;
pub(crate) mod open;
pub(crate) mod pipeline;
pub(crate) mod programs;
pub(crate) mod reading;
pub(crate) mod referee;
pub(crate) mod suite;
pub(crate) mod trials;

#[cfg(test)]
mod tests;
