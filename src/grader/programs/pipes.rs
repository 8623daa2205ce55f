//! Running a program on pipes. Each has a thread, so a program that reads late, or never, blocks
//! nothing here.

use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::process::Command;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::family::{self, Family};
use super::group;
use super::process::{Caught, Connection, Program};
use super::run::{Ending, Run, Stream};

/// Any pipe holds this much, so writing it cannot block.
const PIPE_HOLDS: usize = 4096;
/// How often a quiet program is checked on.
const TICK: Duration = Duration::from_millis(20);
/// How often a program that gets a line at a time is checked on.
const SHORT_TICK: Duration = Duration::from_millis(1);
/// Such a program gets its next line after this long, even if it never stops working.
const LONGEST_WAIT: Duration = Duration::from_millis(if family::IS_VISIBLE { 500 } else { 0 });

/// After its answers, a program can read this many empty lines. A new reader for each may take thousands.
const MOST_ENTERS: u64 = 32 << 20;

/// How quickly a program's questions are answered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pace {
    Brisk,
    Slow,
}

impl Pace {
    /// The pause after each line. It is longer where nothing shows that the program is waiting.
    pub(super) fn pause(self) -> Duration {
        let brisk = Duration::from_millis(if family::IS_VISIBLE { 2 } else { 30 });
        if self == Self::Brisk { brisk } else { 20 * brisk }
    }
}

struct Pipes {
    chunks: Receiver<(Stream, Vec<u8>)>,
    closed_at: Option<Instant>,
    drip: Option<Drip>,
}

/// Input that is given a line at a time, as at a keyboard.
struct Drip {
    ours: PipeWriter,
    theirs: PipeReader,
    lines: VecDeque<String>,
    delay: Duration,
    /// When the program was first seen to have read the last line.
    read_at: Option<Instant>,
    then_presses_enter: bool,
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

    pub(super) fn answer(&self, lines: &str, pace: Pace, limit: Duration) -> Run {
        let pause = pace.pause().max(self.feed_delay);
        self.supervise(limit + pause * lines.lines().count() as u32, |command| {
            let mut pipes = Pipes::connect(command, &lines.into(), pause)?;
            pipes.drip.iter_mut().for_each(|drip| drip.then_presses_enter = true);
            Ok(pipes)
        })
    }

    /// How long the pauses in feeding it `input` take.
    pub(super) fn pauses(&self, input: &str) -> Duration {
        self.feed_delay.mul_f64(input.lines().count() as f64)
    }
}

impl Pipes {
    fn connect(command: &mut Command, input: &Arc<str>, delay: Duration) -> io::Result<Self> {
        let (stdin, ours) = io::pipe()?;
        let drip = if delay.is_zero() {
            feed(ours, input.clone()).map(|()| None)?
        } else {
            let lines = input.split_inclusive('\n').map(String::from).collect();
            Some(Drip {
                ours,
                theirs: stdin.try_clone()?,
                lines,
                delay,
                read_at: None,
                then_presses_enter: false,
            })
        };
        let (sender, chunks) = mpsc::sync_channel(4);
        command.stdin(stdin).stdout(forwarded(Stream::Output, sender.clone())?);
        command.stderr(forwarded(Stream::Errors, sender)?);
        Ok(Self { chunks, closed_at: None, drip })
    }
}

impl Connection for Pipes {
    fn receive(&mut self, caught: &mut Caught) -> io::Result<bool> {
        let received =
            self.chunks.recv_timeout(if self.drip.is_some() { SHORT_TICK } else { TICK });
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

    /// A line that came too soon would be taken by the reader of the line before it.
    fn reply(&mut self, _: &mut Caught, program: u32) -> io::Result<Option<Ending>> {
        let Some(drip) = self.drip.as_mut().filter(|drip| !group::has_unread_input(&drip.theirs))
        else {
            return Ok(None);
        };
        let waited = drip.read_at.get_or_insert_with(Instant::now).elapsed();
        if waited >= drip.delay && (waited >= LONGEST_WAIT || Family::of(program).is_idle()) {
            drip.read_at = None;
            match drip.lines.pop_front() {
                Some(line) => drip.ours.write_all(line.as_bytes())?,
                None => {
                    if let Some(Drip { mut ours, .. }) =
                        self.drip.take().filter(|it| it.then_presses_enter)
                    {
                        let mut enters = io::repeat(b'\n').take(MOST_ENTERS);
                        thread::Builder::new().spawn(move || io::copy(&mut enters, &mut ours))?;
                    }
                }
            }
        }
        Ok(None)
    }

    fn has_more(&self) -> bool {
        self.closed_at.is_none()
    }
}

/// Writes the input and closes the pipe. A program need not read it, so errors are no matter.
fn feed(mut stdin: PipeWriter, input: Arc<str>) -> io::Result<()> {
    if input.len() <= PIPE_HOLDS {
        let _ = stdin.write_all(input.as_bytes());
        return Ok(());
    }
    thread::Builder::new().spawn(move || stdin.write_all(input.as_bytes())).map(drop)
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
