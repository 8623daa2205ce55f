//! Keeping a program away from the network, the tests, the marks and other students' work.
//!
//! This uses bubblewrap, which only Linux has.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::tools;

/// What every program may read, where these exist.
const SYSTEM: [&str; 9] =
    ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/opt", "/nix/store"];
/// No file that a program writes may pass 64 MiB, in blocks of 512 bytes, and it dumps no core.
const WITH_LIMITS: &str = "ulimit -f 131072; ulimit -c 0; exec \"$@\"";

#[derive(Clone, Debug)]
pub(crate) struct Sandbox {
    bubblewrap: PathBuf,
}

impl Sandbox {
    /// Tries it out, and says why not if it does not work.
    pub(crate) fn new() -> Result<Self, String> {
        if !cfg!(target_os = "linux") {
            return Err("only Linux has one".into());
        }
        let bubblewrap =
            tools::find("bwrap".as_ref()).ok_or("install the package bubblewrap")?.path;
        let (sandbox, scratch) =
            (Self { bubblewrap }, tempfile::tempdir().map_err(|error| error.to_string())?);
        let words = sandbox.around(vec!["true".into()], scratch.path(), scratch.path(), &[], &[]);
        let tried = Command::new(&words[0]).args(&words[1..]).stdin(Stdio::null()).output();
        match tried.map_err(|error| error.to_string())? {
            tried if tried.status.success() => Ok(sandbox),
            tried => Err(with_remedy(String::from_utf8_lossy(&tried.stderr).trim())),
        }
    }

    /// The command that runs `words` in `folder`. It can write to `own` alone, and read the system
    /// and what is `shown`, but for any `secrets` in those.
    pub(super) fn around(
        &self,
        words: Vec<OsString>,
        own: &Path,
        folder: &Path,
        shown: &[PathBuf],
        secrets: &[PathBuf],
    ) -> Vec<OsString> {
        let mut all: Vec<OsString> = vec![self.bubblewrap.clone().into()];
        let mut add = |flags: &str, paths: &[&Path]| {
            all.extend(
                flags.split(' ').map(OsString::from).chain(paths.iter().map(OsString::from)),
            );
        };
        add(
            "--unshare-all --die-with-parent --new-session --cap-drop ALL --proc /proc --dev /dev",
            &[],
        );
        let is_extra = |path: &&Path| !SYSTEM.iter().any(|system| path.starts_with(system));
        let mut extra: Vec<&Path> = shown.iter().map(PathBuf::as_path).filter(is_extra).collect();
        extra.sort();
        extra.dedup_by(|inner, outer| inner.starts_with(outer));
        let readable: Vec<&Path> = SYSTEM.iter().map(Path::new).chain(extra).collect();
        let temporary = own.join("tmp");
        add("--bind-try", &[&temporary, Path::new("/tmp")]);
        add("--bind-try", &[&temporary, Path::new("/dev/shm")]);
        readable.iter().for_each(|path| add("--ro-bind-try", &[path, path]));
        for secret in secrets.iter().filter(|secret| {
            secret.exists() && readable.iter().any(|path| secret.starts_with(path))
        }) {
            match secret.is_dir() {
                true => add("--tmpfs", &[secret]),
                false => add("--ro-bind /dev/null", &[secret]),
            }
        }
        add("--bind", &[own, own]);
        add("--remount-ro /dev --remount-ro / --chdir", &[folder]);
        add("--", &[]);
        all.into_iter().chain(words).collect()
    }
}

/// Ubuntu has forbidden the namespaces that bubblewrap needs since 24.04.
fn with_remedy(error: &str) -> String {
    const REMEDY: &str = "on Ubuntu, allow it until the next restart with: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0";
    let is_forbidden = ["Permission denied", "not permitted", "No permissions"]
        .iter()
        .any(|sign| error.contains(sign));
    if is_forbidden { format!("{error}; {REMEDY}") } else { error.into() }
}

/// The command that runs `words` with a cap on the size of its files, where a shell can set one.
pub(super) fn with_limits(words: Vec<OsString>) -> Vec<OsString> {
    let shell = ["/bin/sh", "-c", WITH_LIMITS, "sh"].map(OsString::from);
    shell.into_iter().filter(|_| cfg!(unix)).chain(words).collect()
}
