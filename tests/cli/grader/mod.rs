//! `assignment`, `grade` and `referee`.

mod assignment;
mod class;
mod gradebook;
mod open;
mod programs;
mod scenarios;
mod shipped_scenarios;
