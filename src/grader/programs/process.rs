//! Running another program once, with limits on its time and its output.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::group::Group;
use super::limits::RunLimits;
use super::run::{Ending, Run, Stream};
use crate::support::files::Limit;
use crate::support::text::excerpt;

/// The number of bytes of standard error that are kept. Later bytes are counted but not stored.
const ERRORS_KEPT: usize = 1 << 20;
/// How long we keep reading output after the program has ended. Only a child process that has left
/// the program's process group can still be writing then.
const GRACE: Duration = Duration::from_secs(2);

/// A program, its arguments, and how to run it.
#[derive(Clone)]
pub(crate) struct Program {
    /// The program's name, followed by its arguments.
    pub(super) words: Vec<OsString>,
    /// The folder to run the program in. `None` means the current folder.
    pub(super) folder: Option<PathBuf>,
    /// All of the program's environment variables. With `None`, it inherits the grader's variables.
    pub(super) variables: Option<Vec<(&'static str, OsString)>>,
    /// The id of the user to run the program as. `None` means the same user as the grader.
    #[cfg_attr(not(unix), allow(dead_code, reason = "only Unix can change users"))]
    pub(super) user: Option<u32>,
    /// The pause after each line of input. If this is zero, all the input is sent at once.
    pub(super) feed_delay: Duration,
    /// The folder that the program may write in, if we must see what its sandbox refuses.
    pub(super) watched: Option<PathBuf>,
}

/// What a running program reads from and writes to: pipes, or a pseudo-terminal.
pub(super) trait Connection {
    /// Waits a moment for output, and says whether any came.
    fn receive(&mut self, caught: &mut Caught) -> io::Result<bool>;

    /// Called while the program is printing nothing. This method may send input to the program, or
    /// return a reason to stop the program.
    fn reply(&mut self, _caught: &mut Caught, _program: u32) -> io::Result<Option<Ending>> {
        Ok(None)
    }

    /// Called when output has come. Returns a reason to stop the program, if the output shows one.
    fn check(&mut self, _caught: &Caught) -> Option<Ending> {
        None
    }

    /// Whether more output may come from a program that has ended.
    fn has_more(&self) -> bool;
}

/// Acts as the user at the keyboard, and answers the questions that a program asks.
#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has a pseudo-terminal"))]
pub(crate) trait Person {
    /// Returns the line to type. `printed` is everything that the program printed since the
    /// previous answer. If there is no answer, `Err` holds the text of the question.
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
    /// Returns this program for another copy of the work: the folder `from` is replaced by `to` in
    /// every path.
    pub(super) fn moved(&self, from: &Path, to: &Path) -> Self {
        let (from, to) = (from.to_string_lossy(), to.to_string_lossy());
        let moved = |word: &OsStr| -> OsString {
            word.to_str().map_or(word.into(), |it| it.replace(&*from, &to).into())
        };
        let folder = |it: &Option<PathBuf>| it.as_ref().map(|it| moved(it.as_ref()).into());
        let variables = (self.variables.as_ref())
            .map(|all| all.iter().map(|(name, value)| (*name, moved(value))).collect());
        Self {
            words: self.words.iter().map(|word| moved(word)).collect(),
            folder: folder(&self.folder),
            watched: folder(&self.watched),
            variables,
            ..*self
        }
    }

    /// Calls `start`, which connects the program's input and output and starts the program. Then
    /// collects the output until the program ends or is stopped. `limit` is the timeout.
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
            // Use an absolute path, because operating systems disagree on whether `./game` is
            // relative to the old or the new current folder.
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
        (RunLimits::start(limit), Caught::default(), group.id());
    let ending = loop {
        let is_quiet = !connection.receive(&mut caught)?;
        let overrun = limits.check(program);
        if let Some(stream) = caught.flooded() {
            break Ending::Flooded(stream);
        } else if (is_quiet || overrun.is_some())
            && let Some(status) = group.exit_status()?
        {
            break Ending::Exited(status);
        } else if let Some(ending) = overrun {
            break ending;
        } else if !is_quiet && let Some(ending) = connection.check(&caught) {
            break ending;
        } else if is_quiet && let Some(ending) = connection.reply(&mut caught, program)? {
            break ending;
        }
    };
    let refusal = group.end();
    let grace_ends = limits.time_taken() + GRACE;
    while connection.has_more() && caught.flooded().is_none() && limits.time_taken() < grace_ends {
        connection.receive(&mut caught)?;
    }
    let ending = caught.flooded().map_or(ending, Ending::Flooded);
    Ok(Run { output: caught.output, errors: caught.errors, refusal, ..Run::without_output(ending) })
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

/// Whether a program failed to start because its file is missing or is not executable. Any other
/// cause, such as too many open files, is the machine's fault.
fn is_programs_fault(error: &io::Error) -> bool {
    use io::ErrorKind::{IsADirectory, NotADirectory, NotFound, PermissionDenied};
    /// The operating system's error code for a file that is not in a valid executable format.
    const BAD_FORMAT: i32 = if cfg!(windows) { 193 } else { 8 };
    matches!(error.kind(), NotFound | PermissionDenied | IsADirectory | NotADirectory)
        || error.raw_os_error() == Some(BAD_FORMAT)
}
