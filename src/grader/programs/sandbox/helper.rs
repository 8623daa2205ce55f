//! The first step of every sandboxed program.
//!
//! A process can only restrict itself. So we start a new `ladders` process, the helper, which gives
//! up its rights and then calls `exec` to become the next program. This way, no `unsafe` code has
//! to run between `fork` and `exec`.

use std::convert::Infallible;
use std::error::Error;
use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::os::fd::RawFd;
use std::os::unix::process::CommandExt;
use std::process::{self, Command};

use rustix::process::{Resource, Rlimit, setrlimit};

use super::{LARGEST_FILE, bubblewrap, landlock, seccomp};

/// If this process was started as a helper, enters the sandbox, runs the requested program and never
/// returns. Otherwise, returns at once.
pub(crate) fn confine_if_asked() {
    let mut arguments = std::env::args_os().skip(1);
    let enter = match arguments.next() {
        Some(first) if first == landlock::REQUEST => landlock::enter,
        Some(first) if first == bubblewrap::REQUEST => enter_bubblewrap,
        _ => return,
    };
    let Err(error) = become_confined(enter, &Vec::from_iter(arguments));
    eprintln!("cannot start the program: {error}");
    // A shell gives this status for a program that it cannot start.
    process::exit(126);
}

/// Restricts this process, and returns the command that it should become.
type Enter = fn(&[OsString]) -> Result<Command, Box<dyn Error>>;

fn become_confined(enter: Enter, arguments: &[OsString]) -> Result<Infallible, Box<dyn Error>> {
    close_inherited_files()?;
    // Errors are ignored: if the existing limit is already lower, that lower limit is kept.
    for (resource, most) in [(Resource::Fsize, LARGEST_FILE), (Resource::Core, 0)] {
        let _ = setrlimit(resource, Rlimit { current: Some(most), maximum: Some(most) });
    }
    Err(enter(arguments)?.exec().into())
}

/// Closes every file except standard input, output and error. No sandbox checks a file that is
/// already open, and the grader may have inherited some from the shell that started it.
fn close_inherited_files() -> io::Result<()> {
    const STANDARD_ERROR: RawFd = 2;
    let entries = std::fs::read_dir("/proc/self/fd")?.collect::<io::Result<Vec<_>>>()?;
    let numbers = entries.into_iter().filter_map(|it| it.file_name().to_str()?.parse().ok());
    for number in numbers.collect::<Vec<RawFd>>().into_iter().filter(|&it| it > STANDARD_ERROR) {
        // This fails for the list of files itself, which is closed by now.
        let _ = nix::unistd::close(number);
    }
    Ok(())
}

fn enter_bubblewrap(words: &[OsString]) -> Result<Command, Box<dyn Error>> {
    let (tool, arguments) = words.split_first().ok_or("no program is given")?;
    seccomp::refuse_keyrings()?;
    let mut command = Command::new(tool);
    // A new session disconnects a program from the teacher's terminal, so that it cannot type
    // commands there. A program on our pseudo-terminal already has a session of its own.
    command.args((!io::stdin().is_terminal()).then_some("--new-session")).args(arguments);
    Ok(command)
}
