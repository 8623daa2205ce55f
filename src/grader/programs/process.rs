//! Running another program once, with limits on its time and its output.

use std::ffi::OsString;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::path::{self, Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use super::group::{self, Group};
use super::machine::{self, Stopwatch};
use super::run::{Ending, Run, Stream};
use crate::support::files::Limit;
use crate::support::text::excerpt;

/// Any pipe holds this much, so writing it cannot block.
const PIPE_HOLDS: usize = 4096;
/// This much of standard error is kept. The rest is only counted.
const ERRORS_KEPT: usize = 1 << 20;
/// How often a quiet program is checked on.
const TICK: Duration = Duration::from_millis(20);
/// How long the pipes may stay open once the program has been ended. Only a process that has left
/// its group keeps them open so long.
const GRACE: Duration = Duration::from_secs(2);

/// A program, its arguments, and how to run it.
pub(crate) struct Program {
    /// Its name, and then its arguments.
    pub(super) words: Vec<OsString>,
    /// Where it is run, if not in the current folder.
    pub(super) folder: Option<PathBuf>,
    /// Its whole environment, unless it gets ours.
    pub(super) variables: Option<Vec<(&'static str, OsString)>>,
    /// Who it runs as, if not as us.
    #[cfg_attr(not(unix), allow(dead_code, reason = "only Unix can change users"))]
    pub(super) user: Option<u32>,
    pub(crate) timeout: Duration,
    pub(crate) feed_delay: Duration,
}

impl Program {
    /// Runs the program on `input`, for at most `limit`.
    pub(super) fn run(&self, input: &Arc<str>, limit: Duration) -> Run {
        self.try_run(input, limit).unwrap_or_else(|error| self.not_started(&error))
    }

    pub(super) fn not_started(&self, error: &io::Error) -> Run {
        let reason =
            format!("cannot start {}: {error}", excerpt(&self.words[0].to_string_lossy(), 200));
        let ending = match is_programs_fault(error) {
            true => Ending::NotStarted(reason),
            false => Ending::GraderFailed(reason),
        };
        Run::without_output(ending)
    }

    /// How long the pauses in feeding it `input` take.
    pub(super) fn pauses(&self, input: &str) -> Duration {
        self.feed_delay.mul_f64(input.lines().count() as f64)
    }

    pub(super) fn command(&self) -> io::Result<Command> {
        let mut command = match (&self.folder, Path::new(&self.words[0])) {
            // Platforms disagree on where `./game` is once the folder has changed.
            (Some(folder), name) if name.components().count() > 1 => {
                Command::new(path::absolute(folder.join(name))?)
            }
            (_, name) => Command::new(name),
        };
        command.args(&self.words[1..]);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        if let Some(variables) = &self.variables {
            command.env_clear().envs(variables.iter().cloned());
        }
        #[cfg(unix)]
        if let Some(user) = self.user {
            use std::os::unix::process::CommandExt;
            command.uid(user).gid(user);
        }
        Ok(command)
    }

    fn try_run(&self, input: &Arc<str>, limit: Duration) -> io::Result<Run> {
        let mut command = self.command()?;
        let (stdin, to_stdin) = io::pipe()?;
        let pacing = match self.feed_delay.is_zero() {
            true => None,
            false => Some((self.feed_delay, stdin.try_clone()?)),
        };
        command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = Group::spawn(&mut command)?;
        drop(command);
        let mut clock = Stopwatch::start();

        // Each pipe has a thread, so a program that reads late, or never, blocks nothing here.
        let (sender, chunks) = mpsc::sync_channel(4);
        let running = Arc::new(());
        feed(to_stdin, input.clone(), pacing, Arc::downgrade(&running))?;
        let Child { stdout, stderr, .. } = group.leader();
        if let (Some(stdout), Some(stderr)) = (stdout.take(), stderr.take()) {
            forward(stdout, Stream::Output, sender.clone())?;
            forward(stderr, Stream::Errors, sender)?;
        }

        let mut caught = Caught { chunks, output: Vec::new(), errors: Vec::new(), error_bytes: 0 };
        let exit = caught.until_exit(group.leader(), &mut clock, limit)?;
        let timed_out = exit.is_none() && caught.flooded().is_none();
        let was_working = timed_out && machine::wants_processor(group.leader().id());
        let has_stalled = clock.has_stalled();
        drop(group);
        let grace_ends = clock.read() + GRACE;
        while caught.flooded().is_none()
            && caught.receive() != Err(RecvTimeoutError::Disconnected)
            && clock.read() < grace_ends
        {}

        let ending = match (caught.flooded(), exit) {
            (Some(stream), _) => Ending::Flooded(stream),
            (None, Some(status)) => Ending::Exited(status),
            (None, None) => Ending::TimedOut {
                limit,
                pauses: self.pauses(input),
                was_held_up: has_stalled || (was_working && machine::is_busy()),
            },
        };
        Ok(Run { output: caught.output, errors: caught.errors, ending })
    }
}

/// Whether a program did not start because it is missing or is no program. Any other cause, such
/// as too many open files, lies with the machine.
fn is_programs_fault(error: &io::Error) -> bool {
    use io::ErrorKind::{IsADirectory, NotADirectory, NotFound, PermissionDenied};
    /// The system's number for a file that is not in the form of a program.
    const BAD_FORMAT: i32 = if cfg!(windows) { 193 } else { 8 };
    matches!(error.kind(), NotFound | PermissionDenied | IsADirectory | NotADirectory)
        || error.raw_os_error() == Some(BAD_FORMAT)
}

/// The output so far.
struct Caught {
    chunks: Receiver<(Stream, Vec<u8>)>,
    output: Vec<u8>,
    errors: Vec<u8>,
    error_bytes: usize,
}

impl Caught {
    /// Collects output until the program exits, floods or runs out of time.
    fn until_exit(
        &mut self,
        program: &mut Child,
        clock: &mut Stopwatch,
        timeout: Duration,
    ) -> io::Result<Option<ExitStatus>> {
        let mut closed_at = None;
        while self.flooded().is_none() {
            match self.receive() {
                Ok(()) if clock.read() < timeout => continue,
                // The pipes close just before the exit, so the wait starts short and grows.
                Err(RecvTimeoutError::Disconnected) => {
                    match closed_at.get_or_insert_with(Instant::now).elapsed() {
                        waited if waited < Duration::from_micros(200) => thread::yield_now(),
                        waited => thread::sleep(TICK.min(waited / 4)),
                    }
                }
                _ => {}
            }
            let (is_late, exit) = (clock.read() >= timeout, program.try_wait()?);
            if exit.is_some() || is_late {
                return Ok(exit);
            }
        }
        Ok(None)
    }

    fn receive(&mut self) -> Result<(), RecvTimeoutError> {
        match self.chunks.recv_timeout(TICK)? {
            (Stream::Output, chunk) => self.output.extend(chunk),
            (Stream::Errors, chunk) => {
                self.error_bytes += chunk.len();
                self.errors.extend(&chunk[..chunk.len().min(ERRORS_KEPT - self.errors.len())]);
            }
        }
        Ok(())
    }

    fn flooded(&self) -> Option<Stream> {
        let sizes = [(Stream::Output, self.output.len()), (Stream::Errors, self.error_bytes)];
        sizes
            .into_iter()
            .find(|&(_, bytes)| bytes > Limit::OUTPUT.bytes())
            .map(|(stream, _)| stream)
    }
}

/// Writes the input and closes the pipe. A program need not read it, so errors are no matter.
///
/// `pacing` is the pause after each line, and the program's end of the pipe.
fn feed(
    mut stdin: PipeWriter,
    input: Arc<str>,
    pacing: Option<(Duration, PipeReader)>,
    running: Weak<()>,
) -> io::Result<()> {
    if pacing.is_none() && input.len() <= PIPE_HOLDS {
        let _ = stdin.write_all(input.as_bytes());
        return Ok(());
    }
    let write = move || -> io::Result<()> {
        let Some((delay, far_end)) = pacing else { return stdin.write_all(input.as_bytes()) };
        let is_running = || running.strong_count() > 0;
        for line in input.split_inclusive('\n').take_while(|_| is_running()) {
            stdin.write_all(line.as_bytes())?;
            // Lines would pile up while a slow program starts, and its first reader take them all.
            while group::has_unread_input(&far_end) && is_running() {
                thread::sleep(Duration::from_millis(1));
            }
            thread::sleep(delay);
        }
        Ok(())
    };
    thread::Builder::new().spawn(write).map(drop)
}

/// Sends on what a pipe brings, until it closes or nobody is listening.
fn forward(
    mut pipe: impl Read + Send + 'static,
    stream: Stream,
    sender: SyncSender<(Stream, Vec<u8>)>,
) -> io::Result<()> {
    let read = move || {
        let mut buffer = [0; 8192];
        loop {
            match pipe.read(&mut buffer) {
                Ok(length @ 1..) if sender.send((stream, buffer[..length].to_vec())).is_ok() => {}
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => break,
            }
        }
    };
    thread::Builder::new().spawn(read).map(drop)
}
