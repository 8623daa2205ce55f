//! The result of running a program once.

use std::process::ExitStatus;
use std::time::Duration;

use super::refusal::Refusal;
use super::traceback;
use crate::support::text::encoding::plain_text;

/// A program's output, and how it ended.
#[derive(Clone)]
pub(crate) struct Run {
    pub(crate) output: Vec<u8>,
    pub(crate) errors: Vec<u8>,
    pub(crate) ending: Ending,
    /// The answers that the grader typed, if the program ran on a terminal.
    pub(crate) typed: String,
    pub(crate) refusal: Option<Refusal>,
}

#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has a pseudo-terminal"))]
#[derive(Clone, Debug)]
pub(crate) enum Ending {
    Exited(ExitStatus),
    /// `pauses` is the time that `--feed-delay` needs for the whole input.
    TimedOut {
        limit: Duration,
        pauses: Duration,
        /// Whether the machine was too busy to give the program its full time limit.
        was_held_up: bool,
        /// Whether the program was seen to be asleep, and not working, when it was stopped.
        was_asleep: bool,
    },
    Flooded(Stream),
    /// While the grader pressed Enter, the program printed this text again and again.
    Repeating(String),
    RanAway(Excess),
    /// There is no such program.
    NotStarted(String),
    /// The grader could not run the program, because of a problem with the machine.
    GraderFailed(String),
    /// The program asked this question, and the grader had no answer.
    Unanswered(String),
    /// The program was still asking questions after this many answers.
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

/// What an [`Ending`] means for the code that judges the run.
pub(crate) enum End {
    Well,
    /// The program crashed, exited with an error status, or had to be stopped.
    Badly,
    NotStarted,
    /// The program was stopped because the grader could not answer a question, or because the
    /// program never stopped asking.
    AtQuestion,
    /// The grader or its machine is to blame, so the run says nothing of the program.
    Trouble(Trouble),
}

/// Why a run says nothing about the program's game.
#[derive(Clone, Debug)]
pub(crate) enum Trouble {
    /// The grader could not copy or start the program. This holds the system's error message.
    GraderFailed(String),
    /// The program timed out while the machine was busy.
    BusyMachine,
    /// The machine ran out of a resource, such as memory or disk space. This holds the error message.
    Shortage(&'static str),
}

impl Ending {
    /// Whether the grader had to stop the program.
    pub(crate) fn was_stopped(&self) -> bool {
        matches!(
            self,
            Self::TimedOut { .. }
                | Self::Flooded(_)
                | Self::Repeating(_)
                | Self::RanAway(_)
                | Self::KeptAsking(_)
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
        Self { output: Vec::new(), errors: Vec::new(), ending, typed: String::new(), refusal: None }
    }

    /// Creates a run that printed `output` and exited successfully.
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

    /// What the sandbox refused this run, if the other sandbox would have allowed it.
    pub(crate) fn refusal(&self) -> Option<Refusal> {
        self.refusal
    }

    pub(crate) fn fell_asleep(&self) -> bool {
        matches!(self.ending, Ending::Sleeps)
    }

    /// Whether the program had to be stopped.
    pub(crate) fn was_stopped(&self) -> bool {
        self.ending.was_stopped()
    }

    /// Whether the program was killed from outside the grader, for example by the operating system
    /// when memory runs out.
    pub(super) fn was_killed(&self) -> bool {
        #[cfg(unix)]
        if let Ending::Exited(status) = self.ending {
            use std::os::unix::process::ExitStatusExt;
            let kill = rustix::process::Signal::KILL.as_raw();
            return status.signal() == Some(kill) || status.code() == Some(128 + kill);
        }
        false
    }

    /// Returns the problem with the grader or its machine, if there was a problem. Such a run tells
    /// us nothing about the student's program.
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

    /// The most useful lines of the program's standard error, made safe to print.
    pub(crate) fn error_lines(&self) -> Vec<String> {
        traceback::telling_lines(&plain_text(&self.errors))
    }
}
