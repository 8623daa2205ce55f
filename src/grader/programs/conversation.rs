//! Running a program on a pseudo-terminal, and answering it whenever it waits for a line.

use std::time::Duration;

use super::process::Program;
use super::run::{Ending, Run};

/// No program is given more answers than this.
#[cfg(unix)]
const MOST_ANSWERS: usize = 20_000;

/// Somebody at the keyboard.
pub(crate) trait Person {
    /// The line to type, given all that was printed since the last. `Err` quotes a question that
    /// has no answer.
    fn answer(&mut self, printed: &str) -> Result<String, String>;
}

impl Program {
    #[cfg(unix)]
    pub(crate) fn converse(&self, person: &mut dyn Person, limit: Duration) -> Run {
        unix::converse(self, person, limit).unwrap_or_else(|error| self.not_started(&error))
    }

    #[cfg(not(unix))]
    pub(crate) fn converse(&self, _: &mut dyn Person, _: Duration) -> Run {
        Run::without_output(Ending::GraderFailed("this system has no pseudo-terminal".into()))
    }
}

#[cfg(unix)]
mod unix {
    use std::fs::File;
    use std::io::{self, Read, Write};
    use std::os::fd::{AsFd, OwnedFd};
    use std::time::Duration;

    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::fs::{Mode, OFlags};
    use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
    use rustix::termios::{self, LocalModes, OptionalActions, OutputModes, Winsize};

    use super::{Ending, MOST_ANSWERS, Person, Program, Run};
    use crate::grader::programs::group::Group;
    use crate::grader::programs::machine::{self, Stopwatch};
    use crate::grader::programs::run::Stream;
    use crate::support::files::Limit;
    use crate::support::text::encoding::plain_text;

    /// How long a program must be quiet before it is taken to wait: if it has printed since the
    /// last answer, and if it has not. The first pair is for a program that is seen to be reading.
    const WHILE_READING: [Duration; 2] = [Duration::ZERO, Duration::from_millis(20)];
    const OTHERWISE: [Duration; 2] = if cfg!(target_os = "linux") {
        [Duration::from_millis(10), Duration::from_millis(400)]
    } else {
        [Duration::from_millis(60), Duration::from_millis(1500)]
    };

    struct Terminal {
        ours: File,
        /// The program's end, opened so that it never blocks.
        theirs: OwnedFd,
    }

    pub(super) fn converse(
        program: &Program,
        person: &mut dyn Person,
        limit: Duration,
    ) -> io::Result<Run> {
        let (mut terminal, end) = Terminal::open().map_err(|error| {
            io::Error::other(format!("there is no pseudo-terminal here: {error}"))
        })?;
        let mut command = program.command()?;
        command.stdin(end.try_clone()?).stdout(end.try_clone()?).stderr(end);
        let mut group = Group::spawn(&mut command)?;
        drop(command);

        let (mut clock, mut output) = (Stopwatch::start(), Vec::new());
        let (mut answered_to, mut answers, mut quiet_since) = (0, 0, Duration::ZERO);
        let ending = loop {
            let quiet = clock.read().saturating_sub(quiet_since);
            if terminal.receive(
                &mut output,
                (quiet / 8).clamp(Duration::from_micros(100), Duration::from_millis(10)),
            )? {
                quiet_since = clock.read();
            } else if let Some(status) = group.leader().try_wait()? {
                while output.len() <= Limit::OUTPUT.bytes()
                    && terminal.receive(&mut output, Duration::ZERO)?
                {}
                break Ending::Exited(status);
            } else if terminal.is_waiting(group.leader().id(), quiet, output.len() > answered_to)
                && !terminal.receive(&mut output, Duration::ZERO)?
            {
                answers += 1;
                match person.answer(&plain_text(&output[answered_to..])) {
                    Err(question) => break Ending::Unanswered(question),
                    Ok(_) if answers > MOST_ANSWERS => {
                        break Ending::TimedOut {
                            limit,
                            pauses: Duration::ZERO,
                            was_held_up: false,
                        };
                    }
                    Ok(line) => terminal.ours.write_all(format!("{line}\n").as_bytes())?,
                }
                // The answer is not echoed, so that it is not taken for the program's own words.
                output.push(b'\n');
                (answered_to, quiet_since) = (output.len(), clock.read());
            }
            if output.len() > Limit::OUTPUT.bytes() {
                break Ending::Flooded(Stream::Output);
            } else if clock.read() >= limit {
                let was_held_up = clock.has_stalled()
                    || (machine::wants_processor(group.leader().id()) && machine::is_busy());
                break Ending::TimedOut { limit, pauses: Duration::ZERO, was_held_up };
            }
        };
        // A terminal has one stream, so a crash's message is at the end of the output.
        let errors = if matches!(ending, Ending::Exited(status) if !status.success()) {
            output[answered_to.max(output.len().saturating_sub(2000))..].to_vec()
        } else {
            Vec::new()
        };
        Ok(Run { output, errors, ending })
    }

    impl Terminal {
        /// The terminal, and the end for the program.
        fn open() -> io::Result<(Self, OwnedFd)> {
            let ours = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
            rustix::io::fcntl_setfd(&ours, rustix::io::FdFlags::CLOEXEC)?;
            grantpt(&ours)?;
            unlockpt(&ours)?;
            let name = ptsname(&ours, Vec::new())?;
            let open = |flags| {
                rustix::fs::open(
                    name.as_c_str(),
                    OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC | flags,
                    Mode::empty(),
                )
            };
            let (end, theirs) = (open(OFlags::empty())?, open(OFlags::NONBLOCK)?);
            let mut settings = termios::tcgetattr(&end)?;
            settings.local_modes.remove(LocalModes::ECHO);
            settings.output_modes.remove(OutputModes::OPOST);
            termios::tcsetattr(&end, OptionalActions::Now, &settings)?;
            termios::tcsetwinsize(
                &end,
                Winsize { ws_row: 50, ws_col: 200, ws_xpixel: 0, ws_ypixel: 0 },
            )?;
            Ok((Self { ours: ours.into(), theirs }, end))
        }

        /// Adds what is printed within a time, and says whether anything was.
        fn receive(&mut self, output: &mut Vec<u8>, patience: Duration) -> io::Result<bool> {
            if !is_readable(&self.ours, patience) {
                return Ok(false);
            }
            let mut buffer = [0; 8192];
            let length = self.ours.read(&mut buffer)?;
            output.extend(&buffer[..length]);
            Ok(length > 0)
        }

        fn is_waiting(&self, leader: u32, quiet: Duration, has_printed: bool) -> bool {
            let patience = usize::from(!has_printed);
            if is_readable(&self.theirs, Duration::ZERO) {
                // The last answer has not been read yet.
                return false;
            }
            // Linux lets one reader at a time into a terminal, and turns away a second that may not
            // wait. So a read of no bytes fails just while the program is in a read of its own.
            let is_reading = cfg!(target_os = "linux")
                && rustix::io::read(&self.theirs, &mut [0u8; 0]) == Err(rustix::io::Errno::AGAIN);
            match is_reading {
                true => quiet >= WHILE_READING[patience],
                false => quiet >= OTHERWISE[patience] && machine::may_await_input(leader),
            }
        }
    }

    fn is_readable(file: impl AsFd, patience: Duration) -> bool {
        let timeout = Timespec::try_from(patience).unwrap_or_default();
        poll(&mut [PollFd::new(&file, PollFlags::IN)], Some(&timeout)).is_ok_and(|ready| ready > 0)
    }
}
