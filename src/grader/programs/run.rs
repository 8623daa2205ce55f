//! What came of running a program once.

use std::process::ExitStatus;
use std::time::Duration;

use super::traceback;
use crate::support::text::encoding::plain_text;

/// A program's output, and how it ended.
pub(crate) struct Run {
    pub(crate) output: Vec<u8>,
    pub(crate) errors: Vec<u8>,
    pub(crate) ending: Ending,
    /// The answers that it was given at a terminal.
    pub(crate) typed: String,
}

#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has a pseudo-terminal"))]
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
    /// It pauses between its moves, and so needs another kind of limit.
    Sleeps,
}

/// What a program took too much of.
pub(crate) enum Excess {
    Memory,
    Processes,
}

/// What an [`Ending`] means for the one who judges the run.
pub(crate) enum End {
    Well,
    /// It crashed, gave an error status, or had to be stopped.
    Badly,
    NotStarted(String),
    /// It was stopped at a question that had no answer.
    AtQuestion(String),
    /// The grader or its machine is to blame, so the run says nothing of the program.
    Trouble(String),
}

#[derive(Clone, Copy)]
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
            (Ending::NotStarted(reason), _) => End::NotStarted(reason.clone()),
            (Ending::Unanswered(question), _) => End::AtQuestion(format!(
                "The program asks `{question}`, which could not be answered; see --answer."
            )),
            (Ending::KeptAsking(_), _) => End::AtQuestion(format!("The program {}.", self.ending)),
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
        matches!(
            self.ending,
            Ending::TimedOut { .. }
                | Ending::Flooded(_)
                | Ending::RanAway(_)
                | Ending::KeptAsking(_)
        )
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
    pub(super) fn grader_trouble(&self) -> Option<String> {
        const SHORTAGES: [&str; 6] = [
            "Too many open files",
            "Resource temporarily unavailable",
            "Cannot fork",
            "No space left on device",
            "unable to create native thread",
            "insufficient memory for the Java Runtime",
        ];
        match &self.ending {
            Ending::GivenUp => Some(
                "The program had to be stopped on five tests and finished none, so it was run no further."
                    .into(),
            ),
            Ending::GraderFailed(reason) => Some(format!("The grader failed ({reason}).")),
            Ending::TimedOut { was_held_up: true, .. } => {
                Some("The program timed out while the machine was busy.".into())
            }
            Ending::Exited(status) if !status.success() => {
                let errors = plain_text(&self.errors);
                let shortage = SHORTAGES.iter().find(|shortage| errors.contains(*shortage))?;
                Some(format!("The machine ran short while the program ran ({shortage})."))
            }
            _ => None,
        }
    }

    /// Whether the grader or its machine spoilt this run.
    pub(crate) fn is_our_failure(&self) -> bool {
        self.grader_trouble().is_some() && !matches!(self.ending, Ending::GivenUp)
    }

    pub(crate) fn ended_well(&self) -> bool {
        matches!(self.ending, Ending::Exited(status) if status.success())
    }

    /// The most telling lines of its standard error, made printable.
    pub(crate) fn error_lines(&self) -> Vec<String> {
        traceback::telling_lines(&plain_text(&self.errors))
    }
}

impl std::fmt::Display for Ending {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Exited(status) => match status.code() {
                // The sandbox, like a shell, reports a signal as 128 plus its number.
                Some(153) => {
                    f.write_str("exited with status 153, as when a file grows past 64 MiB")
                }
                Some(code @ (134 | 136 | 139)) => write!(f, "crashed (status {code})"),
                Some(code) => write!(f, "exited with status {code}"),
                None => write!(f, "crashed ({status})"),
            },
            Self::TimedOut { limit, pauses, .. } if *pauses > *limit / 2 => {
                let (limit, pauses) = (limit.as_secs_f64(), pauses.as_secs_f64());
                write!(
                    f,
                    "timed out after {limit} s, but --feed-delay needs {pauses:.1} s; raise --timeout"
                )
            }
            Self::TimedOut { limit, .. } => {
                write!(
                    f,
                    "timed out; look for an endless loop (the limit was {:.1} s)",
                    limit.as_secs_f64()
                )
            }
            Self::Flooded(stream) => {
                let stream = if matches!(stream, Stream::Output) { "output" } else { "error" };
                write!(
                    f,
                    "flooded standard {stream}, past the limit of 16 MiB; look for an endless loop"
                )
            }
            Self::RanAway(Excess::Memory) => {
                f.write_str("was stopped for using more than 2 GiB of memory")
            }
            Self::RanAway(Excess::Processes) => {
                f.write_str("was stopped for starting more than 256 processes")
            }
            Self::Unanswered(question) => write!(f, "was stopped at the question `{question}`"),
            Self::KeptAsking(answers) => write!(f, "was still asking after {answers} answers"),
            Self::Sleeps => f.write_str("was stopped for sleeping"),
            Self::GivenUp => f.write_str("was not run"),
            Self::NotStarted(reason) | Self::GraderFailed(reason) => {
                write!(f, "did not run ({reason})")
            }
        }
    }
}
