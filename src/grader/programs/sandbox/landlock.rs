//! The sandbox that uses Landlock, a feature of Linux 5.13 and later that needs no root rights.
//!
//! With Landlock, a process can only restrict itself. So we start a new `ladders` process, which
//! gives up its rights and then calls `exec` to become the student's program. This way, no `unsafe`
//! code has to run between `fork` and `exec`.

use std::convert::Infallible;
use std::error::Error;
use std::ffi::OsString;
use std::io::IsTerminal;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{self, Command};

use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus, Scope,
    path_beneath_rules,
};
use rustix::process::{Resource, Rlimit, Signal, set_parent_process_death_signal, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

use super::{LARGEST_FILE, View, seccomp};

/// The first argument that tells a new `ladders` process to become a sandboxed program. The next
/// arguments are the folder that the program may write to, each path that it may read, `--`, and
/// the command to run.
const REQUEST: &str = "--become-a-confined-program";
/// The Landlock version that we ask for. An older kernel enforces only the restrictions that it
/// knows, and [`seccomp`] enforces the others.
const VERSION: ABI = ABI::V6;
const DEVICES: [&str; 5] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];
/// Language runtimes read these paths to choose their number of threads and their heap size. The
/// rest of `/proc` is not readable, because it has information about other programs.
const ABOUT_THE_MACHINE: [&str; 4] =
    ["/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu"];

pub(super) fn around(words: Vec<OsString>, view: &View) -> Vec<OsString> {
    let mut readable = Vec::new();
    view.readable.iter().for_each(|it| add_all_but(&view.hidden, &it.real, &mut readable));
    readable.sort();
    readable.dedup_by(|inner, outer| inner.starts_with(outer));
    let start = ["/proc/self/exe".into(), REQUEST.into(), view.own.into()];
    let readable = readable.into_iter().map(OsString::from);
    start.into_iter().chain(readable).chain(["--".into()]).chain(words).collect()
}

/// Adds `path` to `allowed`, except for the `hidden` paths. Landlock rules can allow a path but cannot
/// deny a path, so if a folder contains something hidden, its other entries are added one by one.
fn add_all_but(hidden: &[PathBuf], path: &Path, allowed: &mut Vec<PathBuf>) {
    if !hidden.iter().any(|it| it.starts_with(path)) {
        allowed.push(path.into());
    } else if !hidden.iter().any(|it| it == path) {
        // A symbolic link needs no rule, because Landlock checks the file that the link points to.
        let entries = path.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        entries.filter(|it| !it.is_symlink()).for_each(|it| add_all_but(hidden, &it, allowed));
    }
}

/// If this process was started by a command from [`around`], enters the sandbox, runs the requested
/// program and never returns. Otherwise, returns at once.
pub(crate) fn confine_if_asked() {
    let mut arguments = std::env::args_os().skip(1);
    if arguments.next().is_none_or(|first| first != REQUEST) {
        return;
    }
    let paths: Vec<OsString> = arguments.by_ref().take_while(|word| word != "--").collect();
    let Err(error) = become_confined(&paths, &Vec::from_iter(arguments));
    eprintln!("cannot start the program: {error}");
    // A shell gives this status for a program that it cannot start.
    process::exit(126);
}

fn become_confined(paths: &[OsString], words: &[OsString]) -> Result<Infallible, Box<dyn Error>> {
    let ([own, readable @ ..], [program, arguments @ ..]) = (paths, words) else {
        return Err("no program is given".into());
    };
    set_parent_process_death_signal(Some(Signal::KILL))?;
    // Errors are ignored: if the existing limit is already lower, that lower limit is kept.
    for (resource, most) in [(Resource::Fsize, LARGEST_FILE), (Resource::Core, 0)] {
        let _ = setrlimit(resource, Rlimit { current: Some(most), maximum: Some(most) });
    }
    restrict_files(own, readable)?;
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    seccomp::restrict_calls()?;
    Err(Command::new(program).args(arguments).exec().into())
}

fn restrict_files(own: &OsString, readable: &[OsString]) -> Result<(), Box<dyn Error>> {
    let (all, read) = (AccessFs::from_all(VERSION), AccessFs::from_read(VERSION));
    // A pipe needs no Landlock rule, but a terminal is a file and does. Allowing the terminal is
    // safe, because it is always a pseudo-terminal that the grader created.
    let terminal = std::io::stdin().is_terminal().then_some(["/dev/stdin", "/dev/tty"]);
    let status = Ruleset::default()
        .handle_access(all)?
        .scope(Scope::from_all(VERSION))?
        .create()?
        .add_rules(path_beneath_rules([own], all))?
        .add_rules(path_beneath_rules(
            DEVICES.into_iter().chain(terminal.into_iter().flatten()),
            all,
        ))?
        .add_rules(path_beneath_rules(readable, read))?
        .add_rules(path_beneath_rules(ABOUT_THE_MACHINE, read))?
        .restrict_self()?;
    match status.ruleset {
        RulesetStatus::NotEnforced => {
            Err("this kernel has no Landlock, or has it turned off".into())
        }
        _ => Ok(()),
    }
}
