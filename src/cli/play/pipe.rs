//! Reads answers and commands from a "pipe". Here, that means any input that is not a terminal,
//! such as a file or another program's output.
//!
//! A script sends its lines at once, and needs no prompts. But the Run window of an IDE (a code
//! editor) is also a pipe, and the person who types there waits for a prompt. So we show a prompt
//! only if no input arrives within a short time.

use std::io::{self, BufRead, IsTerminal, Stdin};
use std::path::Path;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use super::lines::Lines;
use super::stop::{Answer, Stop};
use crate::cli::screen::Screen;
use crate::cli::status::Error;

/// How long to wait for input before showing the first prompt. This wait is longer than the later
/// ones, because a script that sends the input may still be starting.
const FIRST_WAIT: Duration = Duration::from_millis(400);
/// How long to wait for input before showing each later prompt. This wait is short. The input was
/// already slow to arrive once, so it probably comes from a person.
const LATER_WAIT: Duration = Duration::from_millis(20);

pub(super) struct Pipe {
    lines: Lines<Stdin>,
    wait: Duration,
    /// True while the input might be a scenario file instead of answers, as in
    /// `cat game.yaml | ladders`.
    pub(super) may_be_scenario: bool,
}

impl Pipe {
    pub(super) fn new() -> Self {
        Self { lines: Lines::new(io::stdin()), wait: FIRST_WAIT, may_be_scenario: false }
    }

    /// Returns the next line, or `None` at the end of the input. Shows `prompt` if the line is slow
    /// to arrive.
    pub(super) fn read_line(
        &mut self,
        prompt: impl FnOnce() -> String,
        screen: &Screen,
    ) -> Answer<Option<String>> {
        let shows_prompt = self.is_silent();
        if shows_prompt {
            screen.note(&prompt());
        }
        let line =
            self.check_for_scenario().and_then(|()| Ok(self.lines.next().map_err(unreadable)?));
        // Start a new line after the prompt. Usually the user's Enter key does this, but piped
        // input is not shown on the terminal.
        if shows_prompt && io::stderr().is_terminal() {
            screen.note("\n");
        }
        let line = line?;
        if line != Some(String::new()) {
            self.may_be_scenario = false;
        }
        Ok(line)
    }

    /// Returns the error [`Stop::Scenario`] if the input is a scenario file. If no input arrives
    /// within a short time, returns `Ok` instead of waiting longer.
    pub(super) fn stop_if_scenario(&mut self) -> Answer<()> {
        if self.may_be_scenario && !self.is_silent() { self.check_for_scenario() } else { Ok(()) }
    }

    /// Creates an error whose message includes the number of the last line that was read.
    pub(super) fn error(&self, message: &str) -> Error {
        Error::in_file(Path::new("-"), format!("line {}: {message}", self.lines.number()))
    }

    /// Creates the error to report when the input ends before `question` is answered.
    pub(super) fn missing_answer(&self, question: &str) -> Error {
        let line = self.lines.number() + 1;
        Error::new(format!(
            "standard input: line {line}: the input ends before the answer to `{question}`; add a line for each question, or pass --auto"
        ))
    }

    fn check_for_scenario(&mut self) -> Answer<()> {
        if self.may_be_scenario
            && let Some(bytes) = self.lines.scenario().map_err(unreadable)?
        {
            return Err(Stop::Scenario(bytes));
        }
        Ok(())
    }

    /// Returns true if no input arrives within the time `self.wait`. Returns false as soon as there
    /// is input to read, or the input has ended.
    fn is_silent(&mut self) -> bool {
        if self.lines.is_ready() {
            return false;
        }
        // Reading standard input has no timeout. So another thread waits for the input, and we wait
        // for that thread with a timeout. The thread does not remove any input, so we can still
        // read the input later.
        let (sender, arrived) = mpsc::channel();
        let _ = thread::Builder::new().spawn(move || {
            let _ = io::stdin().lock().fill_buf();
            let _ = sender.send(());
        });
        let is_silent = arrived.recv_timeout(self.wait) == Err(mpsc::RecvTimeoutError::Timeout);
        if is_silent {
            self.wait = LATER_WAIT;
        }
        is_silent
    }
}

fn unreadable(error: io::Error) -> Error {
    Error::reading(Path::new("-"), &error)
}
