//! Programs that were written for other courses.

#[cfg(unix)]
mod questions_and_words;
#[cfg(target_os = "linux")]
mod trying_answers;
