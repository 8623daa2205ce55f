//! Reading a program's standard output and standard error together, with a timeout.

use std::io::{self, PipeReader, Read};
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use super::run::Stream;

const CHUNK_BYTES: usize = 8192;

/// Some bytes that a program printed. `Disconnected` means that both pipes have closed.
type Received = Result<(Stream, Vec<u8>), RecvTimeoutError>;

/// The pipes that are still open. Unix can wait for several pipes at once, so no thread is needed.
#[cfg(unix)]
pub(super) struct Outputs(Vec<(Stream, PipeReader)>);

#[cfg(unix)]
impl Outputs {
    pub(super) fn new(pipes: [(Stream, PipeReader); 2]) -> io::Result<Self> {
        Ok(Self(pipes.into()))
    }

    pub(super) fn receive(&mut self, timeout: Duration) -> Received {
        use rustix::event::{PollFd, PollFlags, poll};
        while !self.0.is_empty() {
            let mut pipes =
                Vec::from_iter(self.0.iter().map(|it| PollFd::new(&it.1, PollFlags::IN)));
            // After an error, such as an interruption, no pipe is marked as ready.
            let _ = poll(&mut pipes, Some(&timeout.try_into().unwrap_or_default()));
            let ready = pipes.iter().position(|pipe| !pipe.revents().is_empty());
            let (stream, mut pipe) = self.0.remove(ready.ok_or(RecvTimeoutError::Timeout)?);
            if let Some(bytes) = next_chunk(&mut pipe) {
                // This pipe goes last, so that the other one gets its turn.
                self.0.push((stream, pipe));
                return Ok((stream, bytes));
            }
        }
        Err(RecvTimeoutError::Disconnected)
    }
}

/// A thread reads each pipe, until the pipe closes or this value is dropped.
#[cfg(not(unix))]
pub(super) struct Outputs(std::sync::mpsc::Receiver<(Stream, Vec<u8>)>);

#[cfg(not(unix))]
impl Outputs {
    pub(super) fn new(pipes: [(Stream, PipeReader); 2]) -> io::Result<Self> {
        let (sender, chunks) = std::sync::mpsc::sync_channel(4);
        for (stream, mut pipe) in pipes {
            let sender = sender.clone();
            std::thread::Builder::new().spawn(move || {
                while next_chunk(&mut pipe).is_some_and(|it| sender.send((stream, it)).is_ok()) {}
            })?;
        }
        Ok(Self(chunks))
    }

    pub(super) fn receive(&mut self, timeout: Duration) -> Received {
        self.0.recv_timeout(timeout)
    }
}

/// Waits for more bytes. Returns `None` if the pipe has closed.
fn next_chunk(pipe: &mut PipeReader) -> Option<Vec<u8>> {
    let mut buffer = [0; CHUNK_BYTES];
    loop {
        match pipe.read(&mut buffer) {
            Ok(length @ 1..) => return Some(buffer[..length].to_vec()),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            _ => return None,
        }
    }
}
