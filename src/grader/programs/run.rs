//! What came of running a program once.

use std::process::ExitStatus;
use std::time::Duration;

use super::traceback;
use crate::support::text::encoding::plain_text;

/// A program's output, and how it ended.
#[derive(Clone)]
pub(crate) struct Run {
    pub(crate) output: Vec<u8>,
    pub(crate) errors: Vec<u8>,
    pub(crate) ending: Ending,
    /// The answers that it was given at a terminal.
    pub(crate) typed: String,
}

#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has a pseudo-terminal"))]
#[derive(Clone, Debug)]
pub(crate) enum Ending {
    Exited(ExitStatus),
    /// `pauses` is the time that `--feed-delay` needs for the whole input.
    TimedOut {
        limit: Duration,
        pauses: Duration,
        /// The machine was too busy to give it that much time.
        was_held_up: bool,
    },
    Flooded(Stream),
    RanAway(Excess),
    /// There is no such program.
    NotStarted(String),
    /// The machine would not let the grader run it.
    GraderFailed(String),
    /// It was not run, having timed out on every test so far.
    GivenUp,
    /// It asked this, and there was no answer.
    Unanswered(String),
    /// It was still asking after this many answers.
    KeptAsking(usize),
    /// The program was stopped because it sleeps between moves. It needs a much longer timeout.
    Sleeps,
}

/// What a program took too much of.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Excess {
    Memory,
    Processes,
}

/// What an [`Ending`] means for the one who judges the run.
pub(crate) enum End {
    Well,
    /// It crashed, gave an error status, or had to be stopped.
    Badly,
    NotStarted,
    /// It was stopped at a question that had no answer.
    AtQuestion,
    /// The grader or its machine is to blame, so the run says nothing of the program.
    Trouble(Trouble),
}

/// Why a run says nothing about the program's game.
#[derive(Clone, Debug)]
pub(crate) enum Trouble {
    /// The program had timed out on every test so far, so it was not run.
    GivenUp,
    /// The grader could not copy or start it. This is the system's message.
    GraderFailed(String),
    /// It timed out while the machine was busy.
    BusyMachine,
    /// The machine ran out of something, as this message from the system says.
    Shortage(&'static str),
}

impl Ending {
    /// Whether the grader had to stop the program.
    pub(crate) fn was_stopped(&self) -> bool {
        matches!(
            self,
            Self::TimedOut { .. } | Self::Flooded(_) | Self::RanAway(_) | Self::KeptAsking(_)
        )
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Stream {
    Output,
    Errors,
}

impl Run {
    pub(super) fn without_output(ending: Ending) -> Self {
        Self { output: Vec::new(), errors: Vec::new(), ending, typed: String::new() }
    }

    /// A run that printed this and ended well.
    #[cfg(test)]
    pub(crate) fn printing(output: String) -> Self {
        Self {
            output: output.into(),
            ..Self::without_output(Ending::Exited(ExitStatus::default()))
        }
    }

    pub(crate) fn end(&self) -> End {
        match (&self.ending, self.grader_trouble()) {
            (Ending::NotStarted(_), _) => End::NotStarted,
            (Ending::Unanswered(_) | Ending::KeptAsking(_), _) => End::AtQuestion,
            (_, Some(trouble)) => End::Trouble(trouble),
            _ if self.ended_well() => End::Well,
            _ => End::Badly,
        }
    }

    pub(crate) fn start_of_output(&self, most: usize) -> &[u8] {
        &self.output[..self.output.len().min(most)]
    }

    pub(crate) fn fell_asleep(&self) -> bool {
        matches!(self.ending, Ending::Sleeps)
    }

    pub(super) fn has_timed_out(&self) -> bool {
        matches!(self.ending, Ending::TimedOut { .. })
    }

    /// Whether the program had to be stopped.
    pub(crate) fn was_stopped(&self) -> bool {
        self.ending.was_stopped()
    }

    /// Whether something else ended it, as the system does when memory runs out.
    pub(super) fn was_killed(&self) -> bool {
        #[cfg(unix)]
        if let Ending::Exited(status) = self.ending {
            use std::os::unix::process::ExitStatusExt;
            let kill = rustix::process::Signal::KILL.as_raw();
            return status.signal() == Some(kill) || status.code() == Some(128 + kill);
        }
        false
    }

    /// What went wrong with the grader or its machine, so that the run says nothing of the program.
    pub(super) fn grader_trouble(&self) -> Option<Trouble> {
        const SHORTAGES: [&str; 6] = [
            "Too many open files",
            "Resource temporarily unavailable",
            "Cannot fork",
            "No space left on device",
            "unable to create native thread",
            "insufficient memory for the Java Runtime",
        ];
        match &self.ending {
            Ending::GivenUp => Some(Trouble::GivenUp),
            Ending::GraderFailed(error) => Some(Trouble::GraderFailed(error.clone())),
            Ending::TimedOut { was_held_up: true, .. } => Some(Trouble::BusyMachine),
            Ending::Exited(status) if !status.success() => {
                let errors = plain_text(&self.errors);
                let shortage = SHORTAGES.iter().find(|shortage| errors.contains(*shortage))?;
                Some(Trouble::Shortage(shortage))
            }
            _ => None,
        }
    }

    pub(crate) fn ended_well(&self) -> bool {
        matches!(self.ending, Ending::Exited(status) if status.success())
    }

    /// The most telling lines of its standard error, made printable.
    pub(crate) fn error_lines(&self) -> Vec<String> {
        traceback::telling_lines(&plain_text(&self.errors))
    }
}
