//! Writing an assignment, and marking by its topics.

#[cfg(target_os = "linux")]
mod autograder;
mod by_topic;
mod checkers;
mod full;
