//! Marking output: against a golden file, by the referee, or by running another program.
//!
//! `grade` makes a [`TestCase`] of each scenario. [`Marking`] runs a [`Program`] on each, has the
//! test judge the output, and gives the marks for a [`report`].

mod blind_spots;
mod compare;
mod exact;
mod find;
pub(crate) mod golden;
mod group;
mod keep;
mod marking;
mod process;
pub(crate) mod referee;
pub(crate) mod report;
mod run;
mod test_case;

pub(crate) use compare::plain_text;
pub(crate) use find::{scenario_files, submissions};
pub(crate) use group::end_all;
pub(crate) use marking::{Marking, Submission};
pub(crate) use process::Program;
pub(crate) use test_case::{Feed, Judging, TestCase};
