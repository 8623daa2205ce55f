//! From runs to a result for each student.
//!
//! `grade` makes a [`TestCase`] of each scenario. Start reading at [`Marking::run`]. For each
//! student it has the program built, and then:
//!
//! 1. `trying` chooses among its programs, and the ways to run them,
//! 2. `schedule` runs one on every test, and `judge` says what came of each run,
//! 3. `own_dice` adds what only many games together can show, and `notes` any doubt,
//! 4. `live` plays the full assignment's live games, and `design` reads the classes,
//! 5. `result` adds it all up, with the `topics` and a `reason` for each lost mark.

#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has a pseudo-terminal"))]
mod answers;
mod closing;
mod code;
mod design;
mod exact;
mod failure;
mod findings;
mod judge;
mod judged;
mod keep;
mod live;
mod marking;
mod notes;
mod own_dice;
mod printed;
mod reason;
mod result;
mod schedule;
mod scheme;
mod start;
mod test_case;
mod topics;
mod trying;
mod wording;

pub(crate) use answers::Answer;
pub(crate) use code::Code;
pub(crate) use keep::Keep;
pub(crate) use live::{Request, fitted};
pub(crate) use marking::Marking;
pub(crate) use reason::{Example, Reason};
pub(crate) use result::{Marks, Standing, TestMark};
pub(crate) use scheme::Scheme;
pub(crate) use test_case::{Feed, Matching, Mode, OwnDice, TestCase};
pub(crate) use topics::{TopicMark, hundredths};

#[cfg(test)]
mod tests;
