//! The sandbox that uses Landlock, a feature of Linux 5.13 and later that needs no root rights.

use std::error::Error;
use std::ffi::OsString;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::Command;

use landlock::{
    ABI, Access, AccessFs, LandlockStatus, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus,
    Scope, path_beneath_rules,
};
use rustix::process::{Signal, set_parent_process_death_signal};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

use super::{HELPER, View, seccomp};

/// The first argument that tells the helper to become a program under Landlock. The next
/// arguments are the folder that the program may write to, each path that it may read, `--`, and
/// the command to run.
pub(super) const REQUEST: &str = "--become-a-confined-program";
/// The Landlock version that we ask for. An older kernel enforces only the restrictions that it
/// knows, and [`seccomp`] enforces the others.
const VERSION: ABI = ABI::V6;
const DEVICES: [&str; 5] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];
/// Language runtimes read these paths to choose their number of threads and their heap size. The
/// rest of `/proc` is not readable, because it has information about other programs.
const ABOUT_THE_MACHINE: [&str; 4] =
    ["/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu"];
/// The files in `/proc/self` that a program may read, to learn how much memory and time it uses.
pub(super) const ABOUT_ITSELF: [&str; 3] = ["stat", "statm", "status"];

pub(super) fn around(words: Vec<OsString>, view: &View) -> Vec<OsString> {
    let mut readable = Vec::new();
    view.readable.iter().for_each(|it| add_all_but(&view.hidden, &it.real, &mut readable));
    readable.sort();
    readable.dedup_by(|inner, outer| inner.starts_with(outer));
    let start = [HELPER.into(), REQUEST.into(), view.own.into()];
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

/// Restricts this process as the arguments from [`around`] ask, and returns the command to become.
pub(super) fn enter(arguments: &[OsString]) -> Result<Command, Box<dyn Error>> {
    let mut parts = arguments.splitn(2, |word| word == "--");
    let (Some([own, readable @ ..]), Some([program, arguments @ ..])) =
        (parts.next(), parts.next())
    else {
        return Err("no program is given".into());
    };
    set_parent_process_death_signal(Some(Signal::KILL))?;
    // Some machines forbid debuggers. The sandbox still works there, but we see no refusals.
    let is_watched = super::call::CAN_BE_READ && nix::sys::ptrace::traceme().is_ok();
    let version = restrict_files(own, readable)?;
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    seccomp::restrict_calls(version, is_watched)?;
    let mut command = Command::new(program);
    command.args(arguments);
    Ok(command)
}

/// Returns the version of Landlock that the kernel enforces.
fn restrict_files(own: &OsString, readable: &[OsString]) -> Result<ABI, Box<dyn Error>> {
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
        .add_rules(path_beneath_rules(ABOUT_ITSELF.map(|it| format!("/proc/self/{it}")), read))?
        .restrict_self()?;
    match status.landlock {
        LandlockStatus::Available { effective_abi, .. }
            if status.ruleset != RulesetStatus::NotEnforced =>
        {
            Ok(effective_abi)
        }
        _ => Err("this kernel has no Landlock, or has it turned off".into()),
    }
}
