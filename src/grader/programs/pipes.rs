//! Running a program on pipes. Each has a thread, so a program that reads late, or never, blocks
//! nothing here.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use super::group;
use super::process::{Caught, Connection, Program};
use super::run::{Ending, Run, Stream};

/// Any pipe holds this much, so writing it cannot block.
const PIPE_HOLDS: usize = 4096;
/// How often a quiet program is checked on.
const TICK: Duration = Duration::from_millis(20);

struct Pipes {
    chunks: Receiver<(Stream, Vec<u8>)>,
    closed_at: Option<Instant>,
    /// The thread that feeds the input stops when this is dropped.
    _running: Arc<()>,
}

impl Program {
    /// Runs the program on `input`, for at most `limit`.
    pub(super) fn run(&self, input: &Arc<str>, limit: Duration) -> Run {
        let mut run =
            self.supervise(limit, |command| Pipes::connect(command, input, self.feed_delay));
        if let Ending::TimedOut { pauses, .. } = &mut run.ending {
            *pauses = self.pauses(input);
        }
        run
    }

    /// How long the pauses in feeding it `input` take.
    pub(super) fn pauses(&self, input: &str) -> Duration {
        self.feed_delay.mul_f64(input.lines().count() as f64)
    }
}

impl Pipes {
    fn connect(command: &mut Command, input: &Arc<str>, delay: Duration) -> io::Result<Self> {
        let ((stdin, to_stdin), running) = (io::pipe()?, Arc::new(()));
        let pacing = if delay.is_zero() { None } else { Some((delay, stdin.try_clone()?)) };
        feed(to_stdin, input.clone(), pacing, Arc::downgrade(&running))?;
        let (sender, chunks) = mpsc::sync_channel(4);
        command.stdin(stdin).stdout(forwarded(Stream::Output, sender.clone())?);
        command.stderr(forwarded(Stream::Errors, sender)?);
        Ok(Self { chunks, closed_at: None, _running: running })
    }
}

impl Connection for Pipes {
    fn receive(&mut self, caught: &mut Caught) -> io::Result<bool> {
        let received = self.chunks.recv_timeout(TICK);
        match &received {
            Ok((stream, bytes)) => caught.add(*stream, bytes),
            Err(RecvTimeoutError::Timeout) => {}
            // The pipes close just before the exit, so the wait starts short and grows.
            Err(_) => match self.closed_at.get_or_insert_with(Instant::now).elapsed() {
                waited if waited < Duration::from_micros(200) => thread::yield_now(),
                waited => thread::sleep(TICK.min(waited / 4)),
            },
        }
        Ok(received.is_ok())
    }

    fn has_more(&self) -> bool {
        self.closed_at.is_none()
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

/// A pipe whose bytes are sent on, until it closes or nobody is listening.
fn forwarded(stream: Stream, sender: SyncSender<(Stream, Vec<u8>)>) -> io::Result<PipeWriter> {
    let (mut pipe, far_end) = io::pipe()?;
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
    thread::Builder::new().spawn(read).map(|_| far_end)
}
