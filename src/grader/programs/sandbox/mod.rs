//! Keeping a program away from the network, the tests, the marks and other students' work.
//!
//! A [`View`] says which files a program may see. Linux has two ways to enforce a view:
//! [`bubblewrap`], which must be installed and allowed, and the kernel's own Landlock and seccomp.

mod bubblewrap;
#[cfg(target_os = "linux")]
mod call;
#[cfg(target_os = "linux")]
mod helper;
#[cfg(target_os = "linux")]
mod landlock;
#[cfg(target_os = "linux")]
mod seccomp;
#[cfg(target_os = "linux")]
mod tracer;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::tools;
#[cfg(target_os = "linux")]
pub(crate) use helper::confine_if_asked;
#[cfg(target_os = "linux")]
pub(super) use tracer::Tracer;

/// Every sandboxed program starts as a new `ladders` process.
const HELPER: &str = "/proc/self/exe";
/// The system folders that every program may read, if they exist on this machine.
const SYSTEM: [&str; 9] =
    ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/opt", "/nix/store"];
/// No file that a program writes may be larger than this.
const LARGEST_FILE: u64 = 64 << 20;

#[derive(Clone, Debug)]
pub(crate) enum Sandbox {
    Bubblewrap(PathBuf),
    #[cfg(target_os = "linux")]
    Landlock,
}

/// The files that one program may use.
pub(super) struct View<'a> {
    /// The program's temporary copy of the student's work. The program may write only in this folder.
    own: &'a Path,
    readable: Vec<Readable>,
    /// Paths that the program must not see, even inside a readable folder. All symbolic links in
    /// these paths are already resolved.
    hidden: Vec<PathBuf>,
}

/// A file or folder that can be read and run.
struct Readable {
    name: PathBuf,
    /// The path `name` with all symbolic links resolved. For example, `/bin` is often `/usr/bin`.
    real: PathBuf,
}

impl Sandbox {
    /// The sandboxes that may work here, the best first.
    pub(super) fn candidates() -> Vec<Self> {
        let bubblewrap = tools::find("bwrap".as_ref()).map(|tool| Self::Bubblewrap(tool.path));
        #[cfg(target_os = "linux")]
        return bubblewrap.into_iter().chain([Self::Landlock]).collect();
        #[cfg(not(target_os = "linux"))]
        Vec::from_iter(bubblewrap)
    }

    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Bubblewrap(_) => "bubblewrap",
            #[cfg(target_os = "linux")]
            Self::Landlock => "Landlock",
        }
    }

    /// Whether we must watch a program in this sandbox, to see what the sandbox refuses.
    pub(super) fn needs_watching(&self) -> bool {
        !matches!(self, Self::Bubblewrap(_))
    }

    /// Returns a command that runs the command `words` in `folder`, inside this sandbox. The
    /// program can see only the files in `view`.
    pub(super) fn around(&self, words: Vec<OsString>, view: &View, folder: &Path) -> Vec<OsString> {
        match self {
            Self::Bubblewrap(tool) => bubblewrap::around(tool, words, view, folder),
            #[cfg(target_os = "linux")]
            Self::Landlock => landlock::around(words, view),
        }
    }
}

impl<'a> View<'a> {
    /// Creates a view of the system folders and the `shown` and `named` paths, with the `secrets`
    /// hidden. An installed `ladders` could play the game for the student, so it is hidden too,
    /// unless it is in `named` (the paths that appear in the command).
    pub(super) fn new(
        own: &'a Path,
        mut shown: Vec<PathBuf>,
        named: &[PathBuf],
        secrets: &[PathBuf],
    ) -> Self {
        let real = |path: &Path| dunce::canonicalize(path).ok();
        shown.extend_from_slice(named);
        shown.retain(|path| !is_in_system(path));
        shown.sort();
        shown.dedup_by(|inner, outer| inner.starts_with(outer));
        let readable: Vec<Readable> = (SYSTEM.iter().map(PathBuf::from).chain(shown))
            .filter_map(|name| Some(Readable { real: real(&name)?, name }))
            .collect();

        let on_path = std::env::var_os("PATH").unwrap_or_default();
        let places = (readable.iter().map(|it| it.real.join("bin")))
            .chain(std::env::split_paths(&on_path))
            .chain(["/usr/local/bin".into()]);
        let named: Vec<PathBuf> = named.iter().filter_map(|path| real(path)).collect();
        let ourselves = (places.map(|folder| folder.join("ladders")))
            .chain(std::env::current_exe())
            .filter_map(|path| real(&path))
            .filter(|path| !named.contains(path));
        let mut hidden: Vec<PathBuf> =
            ourselves.chain(secrets.iter().filter(|it| it.exists()).cloned()).collect();
        hidden.sort();
        hidden.dedup_by(|inner, outer| inner.starts_with(outer));
        Self { own, readable, hidden }
    }
}

pub(super) fn is_in_system(path: &Path) -> bool {
    SYSTEM.iter().any(|system| path.starts_with(system))
}

/// For a program with no sandbox: wraps the command `words` in a shell script that limits the size of
/// written files and turns off core dumps. On systems other than Unix, the command is returned unchanged.
pub(super) fn with_limits(words: Vec<OsString>) -> Vec<OsString> {
    const BYTES_IN_A_BLOCK: u64 = 512;
    let script = format!("ulimit -f {}; ulimit -c 0; exec \"$@\"", LARGEST_FILE / BYTES_IN_A_BLOCK);
    let shell = ["/bin/sh", "-c", &script, "sh"].map(OsString::from);
    shell.into_iter().filter(|_| cfg!(unix)).chain(words).collect()
}
