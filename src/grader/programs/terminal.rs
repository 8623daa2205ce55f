//! Running a program on a pseudo-terminal, and answering it whenever it waits for a line.

use std::io::{self, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::process::Command;
use std::time::{Duration, Instant};

use pty_process::blocking::{Pts, Pty};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::termios::{self, LocalModes, OptionalActions, OutputModes};

use super::family::Family;
use super::group::Group;
use super::process::{Caught, Connection, Person, Program};
use super::run::{Ending, Run, Stream};
use crate::support::text::encoding::plain_text;

/// No program is given more answers than this.
const MOST_ANSWERS: usize = 20_000;
/// A terminal mixes standard output and standard error. So after a crash, up to this many bytes at
/// the end of the output are treated as the error message.
const LAST_WORDS: usize = 2000;

/// A program that is idle for `NAP`, and is not waiting for input, is sleeping. After `FEWEST_NAPS`
/// sleeps that add up to `LEAST_SLEEP`, we decide that the program pauses between moves. Its later
/// runs get `SLEEPERS_LIMIT` times the usual timeout.
const NAP: Duration = Duration::from_millis(20);
const FEWEST_NAPS: usize = 3;
const LEAST_SLEEP: Duration = Duration::from_secs(2);
const SLEEPERS_LIMIT: u32 = 90;

/// How long a program must print nothing before we assume that it is waiting for a line of input.
struct Patience {
    after_printing: Duration,
    /// The time to wait if the program has printed nothing since the last answer.
    in_silence: Duration,
}

impl Patience {
    const WHILE_READING: Self = Self::millis(0, 20);
    /// The waiting times when we cannot detect that the program is reading. They are shorter on
    /// Linux, where we can also check whether the program is idle.
    const OTHERWISE: Self =
        if cfg!(target_os = "linux") { Self::millis(10, 400) } else { Self::millis(60, 1500) };

    const fn millis(after_printing: u64, in_silence: u64) -> Self {
        Self {
            after_printing: Duration::from_millis(after_printing),
            in_silence: Duration::from_millis(in_silence),
        }
    }
}

struct Terminal<'a> {
    ours: Pty,
    /// The program's end of the terminal, opened in non-blocking mode.
    theirs: OwnedFd,
    person: &'a mut dyn Person,
    limit: Duration,
    may_sleep: bool,
    naps: usize,
    slept: Duration,
    is_asleep: bool,
    answers: usize,
    typed: &'a mut String,
    /// How many bytes of output the program had printed when the last answer was typed.
    answered: &'a mut usize,
    quiet_since: Instant,
}

impl Program {
    /// Runs the program for at most `limit`, with `person` at the keyboard.
    pub(crate) fn converse(
        &self,
        person: &mut dyn Person,
        limit: Duration,
        may_sleep: bool,
    ) -> Run {
        let (mut answered, mut typed) = (0, String::new());
        let mut run =
            self.supervise(if may_sleep { limit * SLEEPERS_LIMIT } else { limit }, |command| {
                let (ours, end, theirs) = open().map_err(|error| {
                    io::Error::other(format!("there is no pseudo-terminal here: {error}"))
                })?;
                let (answered, quiet_since) = (&mut answered, Instant::now());
                let group = self.start_on(end, &command)?;
                let terminal = Terminal {
                    ours,
                    theirs,
                    person,
                    limit,
                    may_sleep,
                    naps: 0,
                    slept: Duration::ZERO,
                    is_asleep: false,
                    answers: 0,
                    typed: &mut typed,
                    answered,
                    quiet_since,
                };
                Ok((group, terminal))
            });
        if matches!(run.ending, Ending::Exited(status) if !status.success()) {
            run.errors =
                run.output[answered.max(run.output.len().saturating_sub(LAST_WORDS))..].to_vec();
        }
        Run { typed, ..run }
    }

    /// Starts the program in a session of its own, so that `/dev/tty` is this terminal and not the teacher's.
    fn start_on(&self, terminal: Pts, command: &Command) -> io::Result<Group> {
        let mut on_terminal =
            pty_process::blocking::Command::new(command.get_program()).args(command.get_args());
        if let Some(variables) = &self.variables {
            on_terminal = on_terminal.env_clear().envs(variables.iter().cloned());
        }
        if let Some(folder) = &self.folder {
            on_terminal = on_terminal.current_dir(folder);
        }
        if let Some(user) = self.user {
            on_terminal = on_terminal.uid(user).gid(user);
        }
        let spawn = move || {
            on_terminal.spawn(terminal).map_err(|error| match error {
                pty_process::Error::Io(error) => error,
                other => io::Error::other(other),
            })
        };
        Group::led_by(spawn, self.watched.as_deref())
    }
}

/// Opens a pseudo-terminal. Returns the grader's end, the program's end, and a non-blocking copy of the
/// program's end. Echo is turned off, or the typed answers would look like the program's output.
fn open() -> io::Result<(Pty, Pts, OwnedFd)> {
    let (ours, end) = pty_process::blocking::open().map_err(io::Error::other)?;
    ours.resize(pty_process::Size::new(50, 200)).map_err(io::Error::other)?;
    let mut settings = termios::tcgetattr(&end)?;
    settings.local_modes.remove(LocalModes::ECHO);
    settings.output_modes.remove(OutputModes::OPOST);
    termios::tcsetattr(&end, OptionalActions::Now, &settings)?;
    super::confine::hand_over_stream(&end)?;
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC | OFlags::NONBLOCK;
    let theirs = rustix::fs::open(rustix::pty::ptsname(&ours, Vec::new())?, flags, Mode::empty())?;
    Ok((ours, end, theirs))
}

impl Connection for Terminal<'_> {
    fn receive(&mut self, caught: &mut Caught) -> io::Result<bool> {
        // The longer the program has printed nothing, the less often we check it.
        let patience = self.quiet_since.elapsed() / 8;
        let patience = patience.clamp(Duration::from_micros(100), Duration::from_millis(10));
        let mut buffer = [0; 8192];
        let length =
            if is_readable(&self.ours, patience) { self.ours.read(&mut buffer)? } else { 0 };
        if length > 0 {
            caught.add(Stream::Output, &buffer[..length]);
            if std::mem::take(&mut self.is_asleep) {
                self.naps += 1;
                self.slept += self.quiet_since.elapsed();
            }
            self.quiet_since = Instant::now();
        }
        Ok(length > 0)
    }

    fn reply(&mut self, caught: &mut Caught, program: u32) -> io::Result<Option<Ending>> {
        let printed = &caught.output[*self.answered..];
        if !self.is_waiting(program, !printed.is_empty()) || self.has_more() {
            let (quiet, limit) = (self.quiet_since.elapsed(), self.limit);
            self.is_asleep = self.is_asleep || (quiet >= NAP && Family::of(program).is_idle());
            let pauses = self.naps >= FEWEST_NAPS && self.slept >= LEAST_SLEEP;
            return Ok(match self.may_sleep {
                true => (quiet > limit).then_some(Ending::TimedOut {
                    limit,
                    pauses: Duration::ZERO,
                    was_held_up: false,
                    was_asleep: self.is_asleep,
                }),
                false => pauses.then_some(Ending::Sleeps),
            });
        }
        self.is_asleep = false;
        self.answers += 1;
        match self.person.answer(&plain_text(printed)) {
            Err(question) => return Ok(Some(Ending::Unanswered(question))),
            Ok(_) if self.answers > MOST_ANSWERS => {
                return Ok(Some(Ending::KeptAsking(MOST_ANSWERS)));
            }
            Ok(line) => {
                let line = line + "\n";
                self.typed.push_str(&line);
                self.ours.write_all(line.as_bytes())?
            }
        }
        caught.add(Stream::Output, b"\n");
        (*self.answered, self.quiet_since) = (caught.output.len(), Instant::now());
        Ok(None)
    }

    fn has_more(&self) -> bool {
        is_readable(&self.ours, Duration::ZERO)
    }
}

impl Terminal<'_> {
    fn is_waiting(&self, program: u32, has_printed: bool) -> bool {
        if is_readable(&self.theirs, Duration::ZERO) {
            // The last answer has not been read yet.
            return false;
        }
        // Linux allows only one `read` on a terminal at a time, and a second, non-blocking `read`
        // fails with `EAGAIN`. So our read of zero bytes fails exactly when the program is blocked
        // in its own `read`.
        let is_reading = cfg!(target_os = "linux")
            && rustix::io::read(&self.theirs, &mut [0u8; 0]) == Err(rustix::io::Errno::AGAIN);
        let patience = if is_reading { Patience::WHILE_READING } else { Patience::OTHERWISE };
        let needed = if has_printed { patience.after_printing } else { patience.in_silence };
        self.quiet_since.elapsed() >= needed
            && (is_reading || Family::of(program).may_await_input())
    }
}

fn is_readable(file: impl AsFd, patience: Duration) -> bool {
    let timeout = Timespec::try_from(patience).unwrap_or_default();
    poll(&mut [PollFd::new(&file, PollFlags::IN)], Some(&timeout)).is_ok_and(|ready| ready > 0)
}
