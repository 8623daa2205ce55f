//! The words that only handouts and marks need. They are built with the feature `grader`.

mod lines;
mod requirements;
mod steps;
mod topics;

pub(crate) use lines::{LineKind, TranscriptLine};
pub(crate) use requirements::Requirement;
pub(crate) use steps::{has_several_rolls, may_not_walk, steps, when_printed};
pub(crate) use topics::Topic;

pub(crate) use super::sentences::six_in_words;

/// The flag that sets an option, with its value.
pub(crate) fn flag(option: crate::game::RuleOption) -> String {
    let (key, value) = super::spelled(option);
    format!("--{} {value}", key.replace('_', "-"))
}
