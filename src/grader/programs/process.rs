//! Running another program once, with limits on its time and its output.

use std::ffi::OsString;
use std::io;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::group::Group;
use super::limits::RunLimits;
use super::run::{Ending, Run, Stream};
use crate::support::files::Limit;
use crate::support::text::excerpt;

/// This much of standard error is kept. The rest is only counted.
const ERRORS_KEPT: usize = 1 << 20;
/// How long output may still come once the program has been ended. Only a process that has left its
/// group can keep it coming.
const GRACE: Duration = Duration::from_secs(2);

/// A program, its arguments, and how to run it.
#[derive(Clone)]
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
    /// The pause after each line of input, if it is to get a line at a time.
    pub(super) feed_delay: Duration,
}

/// What a running program reads from and writes to: pipes, or a pseudo-terminal.
pub(super) trait Connection {
    /// Waits a moment for output, and says whether any came.
    fn receive(&mut self, caught: &mut Caught) -> io::Result<bool>;

    /// Called while the program is quiet. It may answer the program, or give a reason to stop it.
    fn reply(&mut self, _caught: &mut Caught, _program: u32) -> io::Result<Option<Ending>> {
        Ok(None)
    }

    /// Whether more output may come from a program that has ended.
    fn has_more(&self) -> bool;
}

/// Somebody at the keyboard of a program that asks questions.
#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has a pseudo-terminal"))]
pub(crate) trait Person {
    /// The line to type, given all that was printed since the last. `Err` quotes a question that
    /// has no answer.
    fn answer(&mut self, printed: &str) -> Result<String, String>;
}

/// The output so far.
#[derive(Default)]
pub(super) struct Caught {
    pub(super) output: Vec<u8>,
    errors: Vec<u8>,
    error_bytes: usize,
}

impl Program {
    /// Has `start` connect the program's command and start it. Then watches over it until it ends, or
    /// for at most `limit`.
    pub(super) fn supervise<C: Connection>(
        &self,
        limit: Duration,
        start: impl FnOnce(Command) -> io::Result<(Group, C)>,
    ) -> Run {
        let started = self.command().and_then(start);
        let run = started.and_then(|(group, connection)| watch(group, connection, limit));
        run.unwrap_or_else(|error| {
            let name = excerpt(&self.words[0].to_string_lossy(), 200);
            let ending =
                if is_programs_fault(&error) { Ending::NotStarted } else { Ending::GraderFailed };
            Run::without_output(ending(format!("cannot start {name}: {error}")))
        })
    }

    #[cfg(not(unix))]
    pub(crate) fn converse(&self, _: &mut dyn Person, _: Duration, _: bool) -> Run {
        Run::without_output(Ending::GraderFailed("this system has no pseudo-terminal".into()))
    }

    fn command(&self) -> io::Result<Command> {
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
}

fn watch(mut group: Group, mut connection: impl Connection, limit: Duration) -> io::Result<Run> {
    let (mut limits, mut caught, program) =
        (RunLimits::start(limit), Caught::default(), group.leader().id());
    let ending = loop {
        let is_quiet = !connection.receive(&mut caught)?;
        let overrun = limits.check(program);
        if let Some(stream) = caught.flooded() {
            break Ending::Flooded(stream);
        } else if (is_quiet || overrun.is_some())
            && let Some(status) = group.leader().try_wait()?
        {
            break Ending::Exited(status);
        } else if let Some(ending) = overrun {
            break ending;
        } else if is_quiet && let Some(ending) = connection.reply(&mut caught, program)? {
            break ending;
        }
    };
    drop(group);
    let grace_ends = limits.time_taken() + GRACE;
    while connection.has_more() && caught.flooded().is_none() && limits.time_taken() < grace_ends {
        connection.receive(&mut caught)?;
    }
    let ending = caught.flooded().map_or(ending, Ending::Flooded);
    Ok(Run { output: caught.output, errors: caught.errors, ..Run::without_output(ending) })
}

impl Caught {
    pub(super) fn add(&mut self, stream: Stream, bytes: &[u8]) {
        match stream {
            Stream::Output => self.output.extend(bytes),
            Stream::Errors => {
                self.error_bytes += bytes.len();
                self.errors.extend(&bytes[..bytes.len().min(ERRORS_KEPT - self.errors.len())]);
            }
        }
    }

    fn flooded(&self) -> Option<Stream> {
        let is_over = |bytes: usize| bytes > Limit::OUTPUT.bytes();
        (is_over(self.output.len()).then_some(Stream::Output))
            .or(is_over(self.error_bytes).then_some(Stream::Errors))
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
