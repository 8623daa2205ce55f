//! From a submission to a program that is ready to run: copy it, find the program, and build it.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use super::languages::{self, Candidate};
use super::process::Program;
use super::run::Ending;
use super::runner::Runner;
use super::sandbox::{self, Sandbox};
use super::slots::Slots;
use super::tools;
use crate::grader::class::{Class, Submission, Unpacker, Unready};
use crate::support::text::encoding::plain_text;
use crate::support::text::{listing, untrimmed_line};

const BUILD_LIMIT: Duration = Duration::from_secs(120);
const COMPILER_LINES: usize = 20;
/// Where there is no sandbox, the number of a user to run programs as. It takes root to use it.
const USER_VARIABLE: &str = "LADDERS_USER";

/// What all the submissions are prepared with.
pub(crate) struct Workshop {
    pub(crate) class: Class,
    pub(crate) sandbox: Option<Sandbox>,
    /// The full paths that no program may see.
    pub(crate) secrets: Vec<PathBuf>,
    /// The folder in which the copies are made.
    pub(crate) scratch: PathBuf,
    pub(crate) timeout: Duration,
    pub(crate) feed_delay: Duration,
}

/// Who says what to run.
#[derive(Clone, Copy)]
pub(crate) enum Launch<'a> {
    /// The command line. It runs in the submission's own folder if it can.
    Given(&'a [OsString]),
    /// The assignment.
    Set(&'a [OsString]),
    Found,
}

pub(crate) struct Ready {
    pub(crate) program: Program,
    /// What was chosen, if that was a guess.
    pub(crate) guess: Option<String>,
    _copy: Option<TempDir>,
}

impl Workshop {
    pub(crate) fn prepare(
        &self,
        submission: &Submission,
        launch: Launch,
        slots: &Slots,
    ) -> Result<Ready, Unready> {
        if let (Launch::Given(words), None, Some(folder)) =
            (launch, &self.sandbox, self.class.folder_of(submission))
        {
            let folder = Some(folder).filter(|_| !submission.file_name.is_empty());
            return Ok(Ready {
                program: self.program(words.to_vec(), folder),
                guess: None,
                _copy: None,
            });
        }
        if let Launch::Set([name, ..]) = launch
            && Path::new(name).components().count() == 1
            && tools::find(name).is_none()
        {
            let name = name.display();
            return Err(Unready::NeedsALook(format!(
                "There is no {name} here; install it, or change the command in assignment.yaml."
            )));
        }
        let copy = tempfile::tempdir_in(&self.scratch)?;
        let [work, out, temporary] = ["work", "out", "tmp"].map(|name| copy.path().join(name));
        [&work, &out, &temporary].into_iter().try_for_each(fs::create_dir)?;
        let mut unpacker = Unpacker::new(&work, &self.secrets);
        self.class.copy(submission, &mut unpacker)?;

        let (program, guess) = match launch {
            Launch::Given(words) | Launch::Set(words) => {
                hand_over(copy.path())?;
                (self.confined(words.to_vec(), &[], copy.path(), &innermost(&work)), None)
            }
            Launch::Found => self.find_and_build(copy.path(), &unpacker.damaged, slots)?,
        };
        Ok(Ready { program, guess, _copy: Some(copy) })
    }

    fn find_and_build(
        &self,
        own: &Path,
        damaged: &[String],
        slots: &Slots,
    ) -> Result<(Program, Option<String>), Unready> {
        let work = own.join("work");
        let candidates = languages::candidates(&work, &own.join("out"))?;
        let Some(best) = candidates.first() else {
            return Err(languages::nothing_found(&work, damaged));
        };
        hand_over(own)?;
        let others =
            listing(candidates.iter().skip(1).take(3).map(|other| other.entry.display()), "or");
        let guess = (!others.is_empty())
            .then(|| format!("Ran {}, and not {others}.", best.entry.display()));
        self.build(best, own, slots).map_err(|unready| match (unready, &guess) {
            (Unready::NotBuilt(reason), Some(_)) => Unready::NotBuilt(format!(
                "Chose {}, and not {others}. {reason}",
                best.entry.display()
            )),
            (unready, _) => unready,
        })?;
        Ok((self.confined(best.run.clone(), &best.variables, own, &work.join(&best.folder)), guess))
    }

    /// Tries each way to build it, and reports the first failure if none works.
    fn build(&self, candidate: &Candidate, own: &Path, slots: &Slots) -> Result<(), Unready> {
        let language = candidate.toolchain;
        if let Some(missing) =
            language.tools.iter().find(|tool| tools::find(tool.as_ref()).is_none())
        {
            let fault = format!(
                "This is {}, and there is no {missing} here; install {}, and grade it again.",
                language.name, language.package
            );
            return Err(Unready::NeedsALook(fault));
        }
        let mut first_failure = None;
        for words in &candidate.builds {
            let compiler = self.confined(words.clone(), &[], own, &own.join("work"));
            let compiler = Program { timeout: BUILD_LIMIT, feed_delay: Duration::ZERO, ..compiler };
            let run = Runner::new(&compiler, slots).run(&"".into());
            if run.ended_well() {
                return Ok(());
            } else if let Some(trouble) = run.grader_trouble() {
                return Err(Unready::NeedsALook(trouble));
            } else if !matches!(run.ending, Ending::Exited(_)) {
                return Err(Unready::NotBuilt(format!("The build {}.", run.ending)));
            }
            let said = format!("{}{}", plain_text(&run.errors), plain_text(&run.output));
            first_failure.get_or_insert(said.replace(&format!("{}/", own.display()), ""));
        }
        let Some(said) = first_failure else { return Ok(()) };
        let lines: String = said
            .lines()
            .take(COMPILER_LINES)
            .map(|line| format!("\n{}", untrimmed_line(&line.replace('\t', " "))))
            .collect();
        Err(match language.needs_a_library.iter().any(|sign| said.contains(sign)) {
            true => Unready::NeedsALook(format!("It needs a library that is not here:{lines}")),
            false => Unready::NotBuilt(format!("It does not compile:{lines}")),
        })
    }

    fn program(&self, words: Vec<OsString>, folder: Option<PathBuf>) -> Program {
        Program {
            words,
            folder,
            variables: None,
            user: None,
            timeout: self.timeout,
            feed_delay: self.feed_delay,
        }
    }

    /// A command in the copy `own`, with a few plain variables, and in the sandbox if there is one.
    fn confined(
        &self,
        mut words: Vec<OsString>,
        variables: &[(&'static str, OsString)],
        own: &Path,
        folder: &Path,
    ) -> Program {
        let tool = Some(&words[0])
            .filter(|name| Path::new(name).iter().count() == 1)
            .and_then(|name| tools::find(name));
        let is_outside =
            |path: &PathBuf| path.is_absolute() && path.is_file() && !path.starts_with(own);
        let mut shown: Vec<PathBuf> = words.iter().map(PathBuf::from).filter(is_outside).collect();
        if let Some(tool) = tool {
            words[0] = tool.path.into();
            shown.extend(tool.folders);
        }
        words = sandbox::with_limits(words);
        if let Some(sandbox) = &self.sandbox {
            words = sandbox.around(words, own, folder, &shown, &self.secrets);
        }
        let temporary = own.join("tmp");
        let usual = [
            ("LC_ALL", "C.UTF-8".into()),
            ("TERM", "xterm".into()),
            ("HOME", temporary.clone().into()),
            ("TMPDIR", temporary.into()),
        ];
        let inherited = ["PATH", "SYSTEMROOT"]
            .into_iter()
            .filter_map(|name| Some((name, std::env::var_os(name)?)));
        let variables = inherited.chain(usual).chain(variables.iter().cloned()).collect();
        Program {
            variables: Some(variables),
            user: other_user(),
            ..self.program(words, Some(folder.to_owned()))
        }
    }
}

/// The folder that holds the work, past any that only wrap it.
fn innermost(folder: &Path) -> PathBuf {
    let entries = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    match &entries
        .filter(|path| path.extension().is_none_or(|extension| extension != "zip"))
        .collect::<Vec<_>>()[..]
    {
        [only] if only.is_dir() && !only.ends_with("src") => innermost(only),
        _ => folder.to_owned(),
    }
}

fn other_user() -> Option<u32> {
    std::env::var(USER_VARIABLE).ok()?.parse().ok()
}

/// Gives the copy to the user that programs run as, if that is another.
#[cfg_attr(not(unix), allow(unused_variables))]
fn hand_over(own: &Path) -> std::io::Result<()> {
    #[cfg(unix)]
    if let user @ Some(_) = other_user() {
        for entry in walkdir::WalkDir::new(own) {
            std::os::unix::fs::lchown(entry?.path(), user, user)?;
        }
    }
    Ok(())
}
