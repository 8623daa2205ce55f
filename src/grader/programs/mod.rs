//! Building a program from a student's files, and running that program. This module knows nothing
//! about the rules of the game.
//!
//! [`Workshop::prepare`] finds and builds the programs. A program then runs on a
//! [`Stage`], which provides the folder for each run.

#![allow(clippy::disallowed_methods, reason = "this writes only in our temporary copies")]

mod build;
mod confine;
mod drip;
mod family;
mod fixes;
mod group;
mod languages;
mod limits;
mod outputs;
mod pipes;
mod process;
mod refusal;
mod repeating;
mod run;
mod runner;
mod sandbox;
mod slots;
mod stage;
#[cfg(unix)]
mod terminal;
mod tools;
mod traceback;
mod unready;
mod workshop;

pub(crate) use confine::Confinement;
pub(crate) use drip::Pace;
pub(crate) use fixes::Fix;
pub(crate) use group::end_all;
pub(crate) use languages::{Kind, Source, is_installed, is_one_program, sources};
pub(crate) use process::Person;
pub(crate) use refusal::Refusal;
pub(crate) use run::{End, Ending, Excess, Run, Stream, Trouble};
#[cfg(target_os = "linux")]
pub(crate) use sandbox::confine_if_asked;
pub(crate) use slots::Slots;
pub(crate) use stage::Stage;
pub(crate) use traceback::missing_library;
pub(crate) use unready::{Blame, Unready};
pub(crate) use workshop::{BuiltSubmission, CommandSource, Workaround, Workshop};
