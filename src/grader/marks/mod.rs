//! Marking a program by its runs.
//!
//! `grade` makes a [`TestCase`] of each scenario. [`Marking`] runs a program on each, has the
//! test judge the output, and gives the marks for a [`report`].

mod answers;
mod exact;
mod failure;
mod findings;
mod keep;
mod marking;
mod open;
mod open_task;
mod own_dice;
pub(crate) mod report;
mod results;
mod scheme;
mod test_case;
mod topics;

pub(crate) use answers::Answer;
pub(crate) use keep::Keep;
pub(crate) use marking::Marking;
pub(crate) use open::Openness;
pub(crate) use scheme::Scheme;
pub(crate) use test_case::{Feed, Judging, TestCase};
