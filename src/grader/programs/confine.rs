//! Turning a command into a program that can do little harm.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::process::Program;
use super::sandbox::{self, Sandbox, View};
use super::tools::{self, Tool};
use crate::support::text::encoding::plain_text;

/// The environment variable that holds the id of the user to run programs as. This only works if
/// the grader runs as root.
const USER_VARIABLE: &str = "LADDERS_USER";

/// A locale for UTF-8 that the system always has.
const LOCALE: &str = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };

/// The sandbox settings that are shared by every build and every run.
pub(crate) struct Confinement {
    sandbox: Option<Sandbox>,
    /// The full paths that no program may see.
    pub(crate) secrets: Vec<PathBuf>,
    /// The folder in which temporary copies of students' work are made.
    pub(crate) scratch: PathBuf,
}

/// A command, with the other settings needed to run it in a copy of a student's work.
#[derive(Clone, Default)]
pub(crate) struct Invocation {
    pub(super) words: Vec<OsString>,
    pub(super) variables: Vec<(&'static str, OsString)>,
    pub(super) folder: PathBuf,
    /// The compilers and interpreters whose libraries the command may need.
    pub(super) tools: Vec<&'static str>,
    pub(super) feed_delay: Duration,
}

impl Confinement {
    /// Creates the settings. There is no sandbox until [`Self::start_sandbox`] is called.
    pub(crate) fn new(secrets: Vec<PathBuf>, scratch: PathBuf) -> Self {
        Self { sandbox: None, secrets, scratch }
    }

    /// Tests each sandbox and uses the first that works. If none works, the error says why each failed.
    pub(crate) fn start_sandbox(&mut self) -> Result<(), String> {
        let mut faults = Vec::new();
        for sandbox in Sandbox::candidates() {
            let name = sandbox.name();
            self.sandbox = Some(sandbox);
            match self.try_sandbox() {
                Ok(()) => return Ok(()),
                Err(fault) => faults.push(format!("{name}: {fault}")),
            }
        }
        self.sandbox = None;
        Err(if faults.is_empty() { "only Linux has one".into() } else { faults.join("; ") })
    }

    /// Tests the sandbox with a script. The script must be able to write in its own folder, but
    /// must not be able to read or write a file outside that folder.
    fn try_sandbox(&self) -> io::Result<()> {
        const SCRIPT: &str = "echo > mine && ! (: < ../secret) 2> /dev/null &&
            { (echo > ../secret) 2> /dev/null; echo confined; }";
        let folder = tempfile::tempdir_in(&self.scratch)?;
        let (own, secret) = (folder.path().join("own"), folder.path().join("secret"));
        std::fs::create_dir_all(own.join("tmp"))?;
        std::fs::write(&secret, "")?;
        hand_over(folder.path())?;
        let words = ["/bin/sh".into(), "-c".into(), SCRIPT.into()].into();
        let script = Invocation { words, folder: own.clone(), ..Invocation::default() };
        let run = self.program(script, &own).run(&"".into(), Duration::from_secs(60));
        if plain_text(&run.output).trim() == "confined" && secret.metadata()?.len() == 0 {
            return Ok(());
        }
        let said = run.error_lines().pop();
        Err(io::Error::other(said.unwrap_or("it did not confine a trial program".into())))
    }

    pub(crate) fn has_sandbox(&self) -> bool {
        self.sandbox.is_some()
    }

    pub(crate) fn sandbox_name(&self) -> Option<&'static str> {
        self.sandbox.as_ref().map(Sandbox::name)
    }

    /// Whether programs have fewer rights than the user who grades them.
    pub(crate) fn confines(&self) -> bool {
        self.has_sandbox() || other_user().is_some()
    }

    /// Prepares a command to run in the temporary folder `own`, with only a few environment
    /// variables. The command runs in the sandbox, if there is a sandbox.
    pub(super) fn program(&self, invocation: Invocation, own: &Path) -> Program {
        let Invocation { mut words, variables, folder, tools, feed_delay } = invocation;
        let mut tools: Vec<Tool> = tools.iter().filter_map(|it| tools::find(it.as_ref())).collect();
        if let Some(tool) =
            Some(&words[0]).filter(|it| is_bare_name(it)).and_then(|it| tools::find(it))
        {
            words[0] = tool.path.clone().into();
            tools.push(tool);
        }
        let words = match &self.sandbox {
            Some(sandbox) => {
                let is_outside = |path: &PathBuf| {
                    path.is_absolute() && !path.starts_with(own) && !own.starts_with(path)
                };
                let named = Vec::from_iter(words.iter().map(PathBuf::from).filter(is_outside));
                let shown = tools.iter().flat_map(|tool| tool.folders.clone()).collect();
                sandbox.around(words, &View::new(own, shown, &named, &self.secrets), &folder)
            }
            None => sandbox::with_limits(words),
        };
        let inherited = ["SYSTEMROOT", "COMSPEC", "PATHEXT"]
            .into_iter()
            .filter_map(|name| Some((name, std::env::var_os(name)?)));
        let temporary =
            ["HOME", "TMPDIR", "TMP", "TEMP"].map(|name| (name, own.join("tmp").into()));
        let usual =
            [("PATH", search_path(&tools)), ("LC_ALL", LOCALE.into()), ("TERM", "xterm".into())];
        let of_tools = tools.into_iter().flat_map(|tool| tool.variables);
        let variables = inherited.chain(temporary).chain(usual).chain(of_tools).chain(variables);
        let variables = Some(variables.collect());
        let watched = self.sandbox.iter().any(Sandbox::needs_watching).then(|| own.into());
        Program { watched, words, folder: Some(folder), variables, user: other_user(), feed_delay }
    }
}

/// Returns the grader's `PATH`, with the real folders of these tools first. The original `PATH` may
/// lead only to a script that chooses a tool's version, and such a script needs the teacher's home
/// folder, which programs do not get.
fn search_path(tools: &[Tool]) -> OsString {
    let ours = std::env::var_os("PATH").unwrap_or_default();
    let first = tools.iter().filter_map(|tool| tool.path.parent());
    let first = first.filter(|folder| !sandbox::is_in_system(folder)).map(Path::to_owned);
    std::env::join_paths(first.chain(std::env::split_paths(&ours))).unwrap_or(ours.clone())
}

/// Whether a command is to be looked for on the `PATH`.
pub(super) fn is_bare_name(command: &OsString) -> bool {
    Path::new(command).iter().count() == 1
}

fn other_user() -> Option<u32> {
    std::env::var(USER_VARIABLE).ok()?.parse().ok()
}

/// If programs run as a different user, makes that user the owner of all the files in `own`.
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

/// If programs run as a different user, makes that user the owner of a pipe or a terminal, so that
/// a program can open it again as `/dev/stdin`.
#[cfg(unix)]
pub(super) fn hand_over_stream(stream: impl std::os::fd::AsFd) -> io::Result<()> {
    other_user().map_or(Ok(()), |user| std::os::unix::fs::fchown(stream, Some(user), Some(user)))
}
