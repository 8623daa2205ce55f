//! Marking output: against a golden file, by the referee, or by running another program.

mod compare;
mod find;
pub(crate) mod golden;

pub(crate) use find::scenario_files;
