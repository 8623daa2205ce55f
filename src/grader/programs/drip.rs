//! Sending input one line at a time, as a person at a keyboard does. Some programs make a new
//! buffered reader for each line. If a line came too soon, the previous reader would take it, and
//! the line would be lost.

use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::thread;
use std::time::{Duration, Instant};

use super::family::{self, Family, Thread};

/// A program gets its next line after this long, even if it never stops working.
const LONGEST_WAIT: Duration = Duration::from_millis(if family::IS_VISIBLE { 500 } else { 0 });
/// After its answers, a program can read this many empty lines. The number is large because a program
/// that makes a new buffered reader for each line uses up thousands of lines each time.
const MOST_ENTERS: u64 = 32 << 20;

/// How quickly a program's questions are answered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pace {
    Brisk,
    Slow,
}

impl Pace {
    /// The pause after each line. The pause is longer on systems other than Linux, where we cannot
    /// check whether the program is waiting for input.
    pub(super) fn pause(self) -> Duration {
        let brisk = Duration::from_millis(if family::IS_VISIBLE { 2 } else { 30 });
        if self == Self::Brisk { brisk } else { 20 * brisk }
    }
}

pub(super) struct Drip {
    ours: PipeWriter,
    #[cfg_attr(windows, expect(dead_code, reason = "it is held so that no write fails"))]
    theirs: PipeReader,
    lines: VecDeque<String>,
    delay: Duration,
    /// When we first saw that the program had read the most recently sent line.
    read_at: Option<Instant>,
    /// The thread that was working at the last check. Checking it again is much quicker than
    /// checking all the threads.
    working: Option<Thread>,
    pub(super) then_presses_enter: bool,
    #[cfg(windows)]
    flush: Option<thread::JoinHandle<io::Result<()>>>,
}

impl Drip {
    pub(super) fn new(ours: PipeWriter, theirs: PipeReader, input: &str, delay: Duration) -> Self {
        Self {
            ours,
            theirs,
            lines: input.split_inclusive('\n').map(String::from).collect(),
            delay,
            read_at: None,
            working: None,
            then_presses_enter: false,
            #[cfg(windows)]
            flush: None,
        }
    }

    /// Writes the next line if the program is ready for it. Returns `None` when all lines are done.
    pub(super) fn go_on(mut self, program: u32) -> io::Result<Option<Self>> {
        if self.read_at.is_none() && self.has_unread_input()? {
            return Ok(Some(self));
        }
        let waited = self.read_at.get_or_insert_with(Instant::now).elapsed();
        if !self.is_ready(program, waited) {
            return Ok(Some(self));
        }
        if let Some(line) = self.lines.pop_front() {
            self.ours.write_all(line.as_bytes())?;
            return Ok(Some(Self { read_at: None, ..self }));
        }
        if let Self { mut ours, then_presses_enter: true, .. } = self {
            let mut enters = io::repeat(b'\n').take(MOST_ENTERS);
            thread::Builder::new().spawn(move || io::copy(&mut enters, &mut ours))?;
        }
        Ok(None)
    }

    /// Whether the program is ready for a line. It read the previous line `waited` ago.
    fn is_ready(&mut self, program: u32, waited: Duration) -> bool {
        let has_paused = waited >= self.delay;
        if waited >= LONGEST_WAIT || (!has_paused && self.delay != Pace::Brisk.pause()) {
            return has_paused;
        }
        if self.working.as_ref().is_some_and(Thread::is_working) {
            return false;
        }
        let family = Family::of(program);
        self.working = family.working_thread();
        // The brisk pause is only there in case we cannot see that the program is reading.
        self.working.is_none() && (has_paused || family.reads_a_pipe())
    }

    /// Asks the pipe's reading end how many bytes are unread. On some systems, the writing end
    /// cannot report this number.
    #[cfg(unix)]
    fn has_unread_input(&mut self) -> io::Result<bool> {
        Ok(rustix::io::ioctl_fionread(&self.theirs)? > 0)
    }

    /// On Windows, flushing a pipe blocks until all its data has been read. So a thread flushes the
    /// pipe, and there is unread input until that thread finishes.
    #[cfg(windows)]
    fn has_unread_input(&mut self) -> io::Result<bool> {
        if self.flush.is_none() {
            let pipe = std::os::windows::io::OwnedHandle::from(self.ours.try_clone()?);
            let flush = move || std::fs::File::from(pipe).sync_all();
            self.flush = Some(thread::Builder::new().spawn(flush)?);
        }
        Ok(self.flush.take_if(|flush| flush.is_finished()).is_none())
    }
}
