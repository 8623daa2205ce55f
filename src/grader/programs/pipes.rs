//! Running a program with pipes for its input and output. The grader is never blocked by a program
//! that reads its input late, or not at all.

use std::io::{self, PipeReader, PipeWriter, Write};
use std::process::Command;
use std::sync::Arc;
use std::sync::mpsc::RecvTimeoutError;
use std::thread;
use std::time::{Duration, Instant};

use super::drip::{Drip, Pace};
use super::group::Group;
use super::outputs::Outputs;
use super::process::{Caught, Connection, Program};
use super::repeating::RepeatWatch;
use super::run::{Ending, Run, Stream};

/// Every pipe can buffer this many bytes, so writing an input of this size cannot block.
const PIPE_HOLDS: usize = 4096;
/// How often we check a program that is printing nothing.
const TICK: Duration = Duration::from_millis(20);
/// How soon we check a program that gets its input one line at a time. The longer it has printed
/// nothing, the less often we check it.
const SHORTEST_TICK: Duration = Duration::from_micros(100);
const SHORT_TICK: Duration = Duration::from_millis(1);

struct Pipes {
    outputs: Outputs,
    closed_at: Option<Instant>,
    drip: Option<Drip>,
    quiet_since: Instant,
    /// Set if we press Enter for as long as the program reads.
    repeats: Option<RepeatWatch>,
}

impl Program {
    /// Runs the program on `input`, for at most `limit`.
    pub(super) fn run(&self, input: &Arc<str>, limit: Duration) -> Run {
        let mut run = self.supervise(limit, |mut command| {
            let pipes = Pipes::connect(&mut command, input, self.feed_delay)?;
            Ok((Group::spawn(command, self.watched.as_deref())?, pipes))
        });
        if let Ending::TimedOut { pauses, .. } = &mut run.ending {
            *pauses = self.pauses(input);
        }
        run
    }

    pub(super) fn answer(&self, lines: &str, pace: Pace, limit: Duration) -> Run {
        let pause = pace.pause().max(self.feed_delay);
        self.supervise(limit + pause * lines.lines().count() as u32, |mut command| {
            let mut pipes = Pipes::connect(&mut command, &lines.into(), pause)?;
            pipes.drip.iter_mut().for_each(|drip| drip.then_presses_enter = true);
            pipes.repeats = Some(RepeatWatch::default());
            Ok((Group::spawn(command, self.watched.as_deref())?, pipes))
        })
    }

    /// The total time of the pauses when `input` is sent to the program one line at a time.
    pub(super) fn pauses(&self, input: &str) -> Duration {
        self.feed_delay.mul_f64(input.lines().count() as f64)
    }
}

impl Pipes {
    fn connect(command: &mut Command, input: &Arc<str>, delay: Duration) -> io::Result<Self> {
        let (stdin, ours) = pipe()?;
        let drip = if delay.is_zero() {
            feed(ours, input.clone()).map(|()| None)?
        } else {
            Some(Drip::new(ours, stdin.try_clone()?, input, delay))
        };
        let ((output, stdout), (errors, stderr)) = (pipe()?, pipe()?);
        command.stdin(stdin).stdout(stdout).stderr(stderr);
        let outputs = Outputs::new([(Stream::Output, output), (Stream::Errors, errors)])?;
        Ok(Self { outputs, closed_at: None, drip, quiet_since: Instant::now(), repeats: None })
    }
}

impl Connection for Pipes {
    fn receive(&mut self, caught: &mut Caught) -> io::Result<bool> {
        let tick = match self.drip {
            Some(_) => self.quiet_since.elapsed().clamp(SHORTEST_TICK, SHORT_TICK),
            None => TICK,
        };
        let received = self.outputs.receive(tick);
        match &received {
            Ok((stream, bytes)) => {
                caught.add(*stream, bytes);
                self.quiet_since = Instant::now();
            }
            Err(RecvTimeoutError::Timeout) => {}
            // The output pipes have closed, which usually means that the program is about to exit.
            // So wait very briefly at first, and longer each time.
            Err(_) => match self.closed_at.get_or_insert_with(Instant::now).elapsed() {
                waited if waited < Duration::from_micros(200) => thread::yield_now(),
                waited => thread::sleep(TICK.min(waited / 4)),
            },
        }
        Ok(received.is_ok())
    }

    fn reply(&mut self, _: &mut Caught, program: u32) -> io::Result<Option<Ending>> {
        if let Some(drip) = self.drip.take() {
            self.drip = drip.go_on(program)?;
        }
        Ok(None)
    }

    fn check(&mut self, caught: &Caught) -> Option<Ending> {
        self.repeats.as_mut()?.repeated_text(&caught.output).map(Ending::Repeating)
    }

    fn has_more(&self) -> bool {
        self.closed_at.is_none()
    }
}

fn pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let (reader, writer) = io::pipe()?;
    #[cfg(unix)]
    super::confine::hand_over_stream(&reader)?;
    Ok((reader, writer))
}

/// Writes the input and closes the pipe. Write errors are ignored, because a program may exit
/// without reading all of its input.
fn feed(mut stdin: PipeWriter, input: Arc<str>) -> io::Result<()> {
    if input.len() <= PIPE_HOLDS {
        let _ = stdin.write_all(input.as_bytes());
        return Ok(());
    }
    thread::Builder::new().spawn(move || stdin.write_all(input.as_bytes())).map(drop)
}
