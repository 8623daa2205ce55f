//! Other people's programs: finding, building, confining and running them. Nothing
//! here knows a rule of the game.

mod conversation;
mod group;
mod languages;
mod machine;
mod process;
mod run;
mod runner;
mod sandbox;
mod tools;
mod workshop;

pub(crate) use conversation::Person;
pub(crate) use group::end_all;
pub(crate) use process::Program;
pub(crate) use run::{Ending, Run};
pub(crate) use runner::Runner;
pub(crate) use sandbox::Sandbox;
pub(crate) use workshop::{Launch, Workshop};
