//! The sandbox that uses the tool bubblewrap. Each program gets its own file system, network and
//! process list, and so also its own `/tmp`.

use std::ffi::OsString;
use std::path::Path;

use super::{Readable, View};

/// This flag disconnects a program from the teacher's terminal. Without the flag, the program could
/// type commands into that terminal.
const NEW_SESSION: &str = "--new-session";

/// Removes `--new-session` from the start of the arguments. A program on a pseudo-terminal already
/// has its own session, and a new session would disconnect the program from that terminal.
#[cfg(unix)]
pub(crate) fn keeping_its_session<'a>(
    arguments: impl Iterator<Item = &'a std::ffi::OsStr>,
) -> impl Iterator<Item = &'a std::ffi::OsStr> {
    arguments.skip_while(|&word| word == NEW_SESSION)
}

pub(super) fn around(
    tool: &Path,
    words: Vec<OsString>,
    view: &View,
    folder: &Path,
) -> Vec<OsString> {
    let mut all: Vec<OsString> = vec![tool.into(), NEW_SESSION.into()];
    let mut add = |flags: &str, paths: &[&Path]| {
        all.extend(flags.split(' ').map(OsString::from).chain(paths.iter().map(OsString::from)));
    };
    add("--unshare-all --die-with-parent --cap-drop ALL --proc /proc --dev /dev", &[]);
    let temporary = view.own.join("tmp");
    add("--bind-try", &[&temporary, Path::new("/tmp")]);
    add("--bind-try", &[&temporary, Path::new("/dev/shm")]);
    for Readable { name, real } in &view.readable {
        add("--ro-bind", &[real, name]);
        for hidden in &view.hidden {
            let Ok(inside) = hidden.strip_prefix(real) else { continue };
            let place: std::path::PathBuf = name.iter().chain(inside).collect();
            add(if hidden.is_dir() { "--tmpfs" } else { "--ro-bind /dev/null" }, &[&place]);
        }
    }
    add("--bind", &[view.own, view.own]);
    add("--remount-ro /dev --remount-ro / --chdir", &[folder]);
    add("--", &[]);
    all.into_iter().chain(words).collect()
}
