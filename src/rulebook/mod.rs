//! The rules in words: each rule's topic, sentence and smallest example, and when it is in force.
//!
//! `game/` says what a move does. Everything that a person reads about it comes from here.

mod brief;
mod events;
mod examples;
#[cfg(feature = "grader")]
mod marking;
mod met;
mod options;
mod rule;
mod sentences;
mod why;

pub(crate) use brief::in_brief;
#[cfg(feature = "grader")]
pub(crate) use marking::*;
#[cfg(any(test, feature = "grader"))]
pub(crate) use options::options_of;
pub(crate) use options::{RULE_KEYS, SETTINGS, Setting, spelled};
pub(crate) use rule::Rule;
pub(crate) use why::why;

#[cfg(test)]
mod tests;
