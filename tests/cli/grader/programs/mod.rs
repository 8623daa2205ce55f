//! Finding, building, confining and running students' programs.

mod every_system;
mod languages;
#[cfg(target_os = "linux")]
mod sandbox;
mod students_habits;
#[cfg(unix)]
mod unix_limits;
