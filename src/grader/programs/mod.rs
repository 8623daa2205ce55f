//! Other people's programs: finding, building, confining and running them. Nothing
//! here knows a rule of the game.

mod group;
mod languages;
mod machine;
mod pipes;
mod process;
mod run;
mod runner;
mod sandbox;
mod slots;
#[cfg(unix)]
mod terminal;
mod tools;
mod workshop;

pub(crate) use group::end_all;
pub(crate) use process::Person;
pub(crate) use run::{End, Run};
pub(crate) use runner::Runner;
pub(crate) use sandbox::Sandbox;
pub(crate) use slots::Slots;
pub(crate) use workshop::{Launch, Workshop};
