//! The sandbox that uses the tool bubblewrap. Each program gets its own file system, network and
//! process list, and so also its own `/tmp`.

use std::ffi::OsString;
use std::path::Path;

use super::{HELPER, Readable, View, is_in_system};

/// The first argument that tells the helper to become bubblewrap. The command comes next.
pub(super) const REQUEST: &str = "--become-bubblewrap";

pub(super) fn around(
    tool: &Path,
    words: Vec<OsString>,
    view: &View,
    folder: &Path,
) -> Vec<OsString> {
    let mut all: Vec<OsString> = vec![HELPER.into(), REQUEST.into(), tool.into()];
    let mut add = |flags: &str, paths: &[&Path]| {
        all.extend(flags.split(' ').map(OsString::from).chain(paths.iter().map(OsString::from)));
    };
    add("--unshare-all --die-with-parent --cap-drop ALL --proc /proc --dev /dev", &[]);
    let temporary = view.own.join("tmp");
    add("--bind-try", &[&temporary, Path::new("/tmp")]);
    add("--bind-try", &[&temporary, Path::new("/dev/shm")]);
    for Readable { name, real } in &view.readable {
        // On most systems `/bin` is a link into `/usr`. A link is quicker to make than a mount.
        if name != real && is_in_system(name) && real.starts_with("/usr") {
            add("--symlink", &[real, name]);
            continue;
        }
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
