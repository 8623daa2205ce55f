//! From a submission to the ways in which it can be run: copy it, find its programs, and build them.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;
use std::{fs, io};

use tempfile::TempDir;

use super::confine::{self, Confinement, Invocation};
use super::drip::Pace;
use super::languages::{self, Candidate, Source, Toolchain};
use super::process::Program;
use super::runner::Runner;
use super::slots::Slots;
use super::stage::Stage;
use super::{build, tools};
use crate::grader::class::{Class, Language, Submission, Unpacker, Unready};
use crate::support::text::encoding::plain_text;

/// No more programs than this are tried in one submission.
const MOST_PROGRAMS: usize = 8;
/// The time for our own tiny program, whatever `--timeout` is.
const TRIAL_LIMIT: Duration = Duration::from_secs(60);

/// What all the submissions are prepared with.
pub(crate) struct Workshop {
    pub(crate) class: Class,
    pub(crate) confinement: Confinement,
    pub(crate) timeout: Duration,
    pub(crate) feed_delay: Duration,
    /// For each language, once it is needed: what is wrong with its tools, if anything.
    trials: BTreeMap<Language, OnceLock<Option<String>>>,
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

/// One student's work, unpacked and built.
#[derive(Default)]
pub(crate) struct Work {
    /// The likeliest first. There is at least one of these or of `unbuilt`.
    pub(crate) programs: Vec<Built>,
    pub(crate) unbuilt: Vec<Unbuilt>,
    pub(crate) sources: Vec<Source>,
    /// The files that may hold a program, and that cannot be opened or built here.
    pub(crate) unopened: Vec<PathBuf>,
    /// It has `work` for their files, `out` for what is built, and `tmp`.
    copy: Option<TempDir>,
}

pub(crate) struct Built {
    /// Where it starts, unless it is a command that the teacher gave.
    pub(crate) entry: Option<String>,
    pub(crate) compiler: Option<String>,
    /// The usual way first.
    pub(crate) ways: Vec<Way>,
}

pub(crate) struct Unbuilt {
    pub(crate) entry: String,
    pub(crate) reason: Unready,
    pub(crate) compiler: Option<String>,
    /// Whether it looked more like the game than any that was built.
    pub(crate) is_likeliest: bool,
}

/// One way to run a program.
pub(crate) struct Way {
    invocation: Invocation,
    pub(crate) oddity: Option<Oddity>,
}

/// How a way differs from the usual one.
pub(crate) enum Oddity {
    /// The folder that it is run in, from the top of the student's work.
    Folder(PathBuf),
    LineAtATime,
}

impl Workshop {
    pub(crate) fn new(
        class: Class,
        confinement: Confinement,
        timeout: Duration,
        feed_delay: Duration,
    ) -> Self {
        let trials = Language::ALL.map(|language| (language, OnceLock::new())).into();
        Self { class, confinement, timeout, feed_delay, trials }
    }

    pub(crate) fn prepare(
        &self,
        submission: &Submission,
        launch: Launch,
        slots: &Slots,
    ) -> Result<Work, Unready> {
        let command = |words: &[OsString], folder| Invocation {
            words: words.into(),
            folder,
            ..Invocation::default()
        };
        let only = |ways| vec![Built { entry: None, compiler: None, ways }];
        if let (Launch::Given(words), false, Some(folder)) =
            (launch, self.confinement.confines(), self.class.folder_of(submission))
        {
            // The current folder may hold anything, so it is not taken for the program's source.
            let sources =
                if submission.is_here() { Vec::new() } else { languages::sources(&folder)? };
            let programs = only(vec![self.way(command(words, folder), None)]);
            return Ok(Work { programs, sources, ..Work::default() });
        }
        if let Launch::Set([name, ..]) = launch
            && confine::is_bare_name(name)
            && tools::find(name).is_none()
        {
            let advice = "install it, or change the command in assignment.yaml";
            return Err(Unready::OurFailure(format!(
                "There is no {} here; {advice}.",
                name.display()
            )));
        }
        let copy = self.empty_copy()?;
        let files = copy.path().join("work");
        let mut unpacker = Unpacker::new(&files, &self.confinement.secrets);
        self.class.copy(submission, &mut unpacker)?;

        let mut work = Work {
            unopened: unpacker.unopened,
            sources: languages::sources(&files)?,
            ..Work::default()
        };
        let in_copy = |words: &[OsString]| Invocation {
            tools: languages::tools_for(&work.sources),
            ..command(words, innermost(&files))
        };
        match launch {
            Launch::Given(words) => {
                let usual = in_copy(&self.with_full_paths(words, submission));
                #[cfg(unix)]
                check_can_start(&usual)?;
                work.programs = only(vec![self.way(usual, None)])
            }
            Launch::Set(words) => work.programs = only(self.ways(in_copy(words), &[], &files)),
            Launch::Found => self.find_and_build(copy.path(), &mut work, slots)?,
        }
        Ok(Work { copy: Some(copy), ..work })
    }

    /// A command's paths start from the student's folder. Those that lead out of it would not be
    /// found from a copy, so they are given in full.
    fn with_full_paths(&self, words: &[OsString], submission: &Submission) -> Vec<OsString> {
        let Some(folder) = self.class.folder_of(submission) else { return words.into() };
        let in_full = |word: &OsString| {
            let outside = Path::new(word).starts_with("..").then(|| folder.join(word));
            outside.and_then(|it| dunce::canonicalize(it).ok()).map_or(word.clone(), Into::into)
        };
        words.iter().map(in_full).collect()
    }

    /// Where to run a program in one of its ways.
    pub(crate) fn stage<'a>(&'a self, work: &'a Work, way: &Way) -> Stage<'a> {
        let Some(copy) = &work.copy else {
            let Invocation { words, folder, feed_delay, .. } = way.invocation.clone();
            return Stage::InPlace(Program {
                words,
                folder: Some(folder),
                variables: None,
                user: None,
                feed_delay,
            });
        };
        let (confinement, invocation) = (&self.confinement, way.invocation.clone());
        Stage::Copies { confinement, original: copy.path(), invocation, spare: Mutex::default() }
    }

    fn empty_copy(&self) -> io::Result<TempDir> {
        let copy = tempfile::tempdir_in(&self.confinement.scratch)?;
        ["work", "out", "tmp"]
            .into_iter()
            .try_for_each(|name| fs::create_dir(copy.path().join(name)))?;
        Ok(copy)
    }

    fn find_and_build(&self, own: &Path, work: &mut Work, slots: &Slots) -> Result<(), Unready> {
        let files = own.join("work");
        let candidates = languages::candidates(&mut work.sources, &files, &own.join("out"))?;
        if candidates.is_empty() {
            let reason = languages::nothing_found(&files, &std::mem::take(&mut work.unopened));
            work.unbuilt.push(Unbuilt {
                entry: String::new(),
                reason,
                compiler: None,
                is_likeliest: true,
            });
        }
        confine::hand_over(own)?;
        for candidate in candidates.iter().take(MOST_PROGRAMS) {
            let proven = self.prove(candidate.toolchain, slots);
            let (entry, compiler) = (candidate.name.clone(), candidate.toolchain.compiler());
            match proven.and_then(|()| build::build(candidate, own, &self.confinement, slots)) {
                Ok(()) => {
                    let ways = self.ways(candidate.run.clone(), &candidate.other_folders, &files);
                    work.programs.push(Built { entry: Some(entry), compiler, ways });
                }
                Err(reason) => work.unbuilt.push(Unbuilt {
                    entry,
                    reason,
                    compiler,
                    is_likeliest: work.programs.is_empty(),
                }),
            }
        }
        Ok(())
    }

    fn way(&self, invocation: Invocation, oddity: Option<Oddity>) -> Way {
        Way {
            invocation: Invocation {
                feed_delay: self.feed_delay.max(invocation.feed_delay),
                ..invocation
            },
            oddity,
        }
    }

    fn ways(&self, usual: Invocation, other_folders: &[PathBuf], files: &Path) -> Vec<Way> {
        let mut ways = vec![self.way(usual.clone(), None)];
        for folder in other_folders {
            let elsewhere = Invocation { folder: files.join(folder), ..usual.clone() };
            ways.push(self.way(elsewhere, Some(Oddity::Folder(folder.clone()))));
        }
        let slowly = Invocation { feed_delay: Pace::Brisk.pause(), ..usual };
        ways.extend(self.feed_delay.is_zero().then(|| self.way(slowly, Some(Oddity::LineAtATime))));
        ways
    }

    /// Builds and runs a tiny program of ours, so that a broken compiler is blamed on nobody.
    fn prove(&self, toolchain: &Toolchain, slots: &Slots) -> Result<(), Unready> {
        let fault = self.trials[&toolchain.language].get_or_init(|| {
            let Toolchain { name, package, .. } = toolchain;
            if let Some(missing) = toolchain.tools.iter().find(|tool| tools::find(tool.as_ref()).is_none()) {
                return Some(format!("This is {name}, and there is no {missing} here; install {package}, and grade it again."));
            }
            let fault = self.try_out(toolchain, slots).err()?;
            let said = fault.reason();
            let sandbox = if self.confinement.has_sandbox() { " If it works for you, try --sandbox off." } else { "" };
            Some(format!("Even a right {name} program fails here; install {package}, and grade it again.{sandbox}\n{said}"))
        });
        fault.clone().map_or(Ok(()), |fault| Err(Unready::OurFailure(fault)))
    }

    fn try_out(&self, toolchain: &Toolchain, slots: &Slots) -> Result<(), Unready> {
        let copy = self.empty_copy()?;
        let (own, (file, source)) = (copy.path(), toolchain.trial);
        fs::write(own.join("work").join(file), source)?;
        let candidates = languages::candidates(
            &mut [Source::new(file.into(), source)],
            &own.join("work"),
            &own.join("out"),
        )?;
        let candidate: &Candidate = candidates.first().expect("our own program has a main");
        confine::hand_over(own)?;
        build::build(candidate, own, &self.confinement, slots)?;
        let stage = Stage::InPlace(self.confinement.program(candidate.run.clone(), own));
        let run = Runner::new(&stage, TRIAL_LIMIT, slots).run(&"".into());
        match run.ended_well() && plain_text(&run.output).trim() == "ready" {
            true => Ok(()),
            false => Err(Unready::OurFailure(format!(
                "It {}: {}",
                run.ending,
                run.error_lines().join(" ")
            ))),
        }
    }
}

/// In a sandbox, a program that is missing would look like one that ran and failed.
#[cfg(unix)]
fn check_can_start(Invocation { words, folder, .. }: &Invocation) -> Result<(), Unready> {
    let can_start = match confine::is_bare_name(&words[0]) {
        true => tools::find(&words[0]).is_some(),
        false => rustix::fs::access(folder.join(&words[0]), rustix::fs::Access::EXEC_OK).is_ok(),
    };
    let fault = || format!("cannot start {}: there is no such program", words[0].display());
    if can_start { Ok(()) } else { Err(Unready::NotBuilt(fault())) }
}

/// The folder that holds the work, past any that only wrap it.
fn innermost(folder: &Path) -> PathBuf {
    let entries = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    match &entries.filter(|path| !crate::support::files::is_zip(path)).collect::<Vec<_>>()[..] {
        [only] if only.is_dir() && !only.ends_with("src") => innermost(only),
        _ => folder.to_owned(),
    }
}
