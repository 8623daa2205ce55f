//! Turning a command into a program that can do little harm.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::process::Program;
use super::sandbox::{self, Sandbox};
use super::tools;

/// Where there is no sandbox, the number of a user to run programs as. It takes root to use it.
const USER_VARIABLE: &str = "LADDERS_USER";

/// A locale for UTF-8 that the system always has.
const LOCALE: &str = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };

/// What holds for every build and run.
pub(crate) struct Confinement {
    pub(crate) sandbox: Option<Sandbox>,
    /// The full paths that no program may see.
    pub(crate) secrets: Vec<PathBuf>,
    /// The folder in which the copies are made.
    pub(crate) scratch: PathBuf,
}

/// A command, and all else that says how to run it in a copy of a student's work.
#[derive(Clone, Default)]
pub(crate) struct Invocation {
    pub(super) words: Vec<OsString>,
    pub(super) variables: Vec<(&'static str, OsString)>,
    pub(super) folder: PathBuf,
    /// The compilers whose libraries it may need.
    pub(super) tools: &'static [&'static str],
    pub(super) feed_delay: Duration,
}

impl Invocation {
    /// The same in another copy.
    pub(super) fn moved(&self, from: &Path, to: &Path) -> Self {
        let (from, to) = (from.to_string_lossy(), to.to_string_lossy());
        let moved = |word: &OsString| {
            word.to_str().map_or(word.clone(), |it| it.replace(&*from, &to).into())
        };
        Self {
            words: self.words.iter().map(moved).collect(),
            variables: self.variables.iter().map(|(name, value)| (*name, moved(value))).collect(),
            folder: moved(&self.folder.clone().into()).into(),
            ..*self
        }
    }
}

impl Confinement {
    /// A command in the copy `own`, with a few plain variables, and in the sandbox if there is one.
    pub(super) fn program(&self, invocation: Invocation, own: &Path) -> Program {
        let Invocation { mut words, variables, folder, tools, feed_delay } = invocation;
        let is_outside =
            |path: &PathBuf| path.is_absolute() && path.is_file() && !path.starts_with(own);
        let mut shown: Vec<PathBuf> = words.iter().map(PathBuf::from).filter(is_outside).collect();
        shown.extend(
            tools.iter().filter_map(|name| tools::find(name.as_ref())).flat_map(|it| it.folders),
        );
        if let Some(tool) =
            Some(&words[0]).filter(|name| is_bare_name(name)).and_then(|it| tools::find(it))
        {
            words[0] = tool.path.into();
            shown.extend(tool.folders);
        }
        words = sandbox::with_limits(words);
        if let Some(sandbox) = &self.sandbox {
            words = sandbox.around(words, own, &folder, &shown, &self.secrets);
        }
        let inherited = ["PATH", "SYSTEMROOT", "COMSPEC", "PATHEXT"]
            .into_iter()
            .filter_map(|name| Some((name, std::env::var_os(name)?)));
        let temporary =
            ["HOME", "TMPDIR", "TMP", "TEMP"].map(|name| (name, own.join("tmp").into()));
        let usual = [("LC_ALL", LOCALE.into()), ("TERM", "xterm".into())];
        let variables = Some(inherited.chain(temporary).chain(usual).chain(variables).collect());
        Program { words, folder: Some(folder), variables, user: other_user(), feed_delay }
    }
}

/// Whether a command is to be looked for on the `PATH`.
pub(super) fn is_bare_name(command: &OsString) -> bool {
    Path::new(command).iter().count() == 1
}

fn other_user() -> Option<u32> {
    std::env::var(USER_VARIABLE).ok()?.parse().ok()
}

/// Gives the copy to the user that programs run as, if that is another.
#[cfg_attr(not(unix), allow(unused_variables))]
pub(super) fn hand_over(own: &Path) -> io::Result<()> {
    #[cfg(unix)]
    if let user @ Some(_) = other_user() {
        for entry in walkdir::WalkDir::new(own) {
            std::os::unix::fs::lchown(entry?.path(), user, user)?;
        }
    }
    Ok(())
}
