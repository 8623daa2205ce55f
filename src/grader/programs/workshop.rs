//! Preparing a submission to be run: copying its files, finding its programs, and building them.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;
use std::{fs, io};

use tempfile::TempDir;

use super::confine::{self, Confinement, Invocation};
use super::drip::Pace;
use super::fixes::{self, Fix};
use super::languages::{self, Candidate, Source, Toolchain};
use super::process::Program;
use super::slots::Slots;
use super::stage::{self, Stage};
use super::unready::Unready;
use super::{build, tools};
use crate::grader::class::{Attempts, Class, Language, Submission, Unpacker};
use crate::support::text::encoding::plain_text;

/// No more programs than this are tried in one submission.
const MOST_PROGRAMS: usize = 8;
/// The timeout for the small test program that checks a language's tools. `--timeout` does not
/// change this limit.
const TRIAL_LIMIT: Duration = Duration::from_secs(60);

/// The settings and cached tool checks that are used to prepare every submission.
pub(crate) struct Workshop {
    pub(crate) class: Class,
    pub(crate) confinement: Confinement,
    pub(crate) timeout: Duration,
    pub(crate) feed_delay: Duration,
    /// For each language, the problem with its tools, or `None` if they work. A language is checked
    /// the first time that it is needed, and the result is cached.
    tool_checks: BTreeMap<Language, OnceLock<Option<Unready>>>,
}

/// Where the command that runs a submission comes from.
#[derive(Clone, Copy)]
pub(crate) enum CommandSource<'a> {
    /// The command was given on the command line. With no sandbox, it runs in the submission's own
    /// folder.
    Given(&'a [OsString]),
    /// The command is set in `assignment.yaml`.
    Set(&'a [OsString]),
    /// No command was given, so the grader finds the program in the source files.
    Found,
}

/// One student's work, unpacked and built.
#[derive(Default)]
pub(crate) struct BuiltSubmission {
    /// The programs that were built, with the most likely game first. `programs` and `unbuilt` are
    /// never both empty.
    pub(crate) programs: Vec<BuiltProgram>,
    pub(crate) unbuilt: Vec<UnbuiltProgram>,
    /// The student's source files, after the teacher's `fixes` were applied.
    pub(crate) sources: Vec<Source>,
    pub(crate) fixes: Vec<Fix>,
    /// The files that may hold a program, and that cannot be opened or built here.
    pub(crate) unopened: Vec<PathBuf>,
    /// The programs that may be the game, and that were not tried because there are too many.
    pub(crate) untried: Vec<PathBuf>,
    pub(crate) attempts: Option<Attempts>,
    /// The temporary folder. It has `work` for the student's files, `out` for what is built, and `tmp`.
    copy: Option<TempDir>,
}

pub(crate) struct BuiltProgram {
    /// The file in which the program starts. `None` if the teacher gave the command to run.
    pub(crate) entry: Option<String>,
    pub(crate) compiler: Option<String>,
    /// The source files that the program is made of. [`BuiltSubmission::sources_of`] uses this list
    /// for Python and JavaScript programs.
    files: Vec<PathBuf>,
    /// The ways to run the program. The usual way is first, and the others are workarounds.
    pub(crate) launches: Vec<Launch>,
}

pub(crate) struct UnbuiltProgram {
    pub(crate) entry: String,
    pub(crate) reason: Unready,
    pub(crate) compiler: Option<String>,
    /// Whether this program looked more like the game than every program that was built.
    pub(crate) is_likeliest: bool,
}

/// One way to run a program.
pub(crate) struct Launch {
    invocation: Invocation,
    pub(crate) workaround: Option<Workaround>,
}

/// How a `Launch` differs from the usual way to run the program.
#[derive(Clone, Debug)]
pub(crate) enum Workaround {
    /// The program is run in this other folder. The path is relative to the student's top folder.
    Folder(PathBuf),
    LineAtATime,
}

impl BuiltSubmission {
    /// Whether the program `part` is only a module of the program `whole`. Both are indexes.
    pub(crate) fn is_part_of(&self, part: usize, whole: usize) -> bool {
        let (part, whole) = (&self.programs[part].files, &self.programs[whole].files);
        part.len() < whole.len() && part.iter().all(|file| whole.contains(file))
    }

    /// The source files of the program with this index. For Python and JavaScript, files that the
    /// program never imports are left out, because nothing checks that those files are valid code.
    pub(crate) fn sources_of(&self, program: usize) -> Vec<&Source> {
        let files = &self.programs[program].files;
        let is_script = |file: &PathBuf| {
            matches!(Language::of(file), Some(Language::Python | Language::JavaScript))
        };
        let counts =
            |source: &&Source| !files.iter().any(is_script) || files.contains(&source.path);
        self.sources.iter().filter(counts).collect()
    }
}

impl Workshop {
    pub(crate) fn new(
        class: Class,
        confinement: Confinement,
        timeout: Duration,
        feed_delay: Duration,
    ) -> Self {
        let tool_checks = Language::ALL.map(|language| (language, OnceLock::new())).into();
        Self { class, confinement, timeout, feed_delay, tool_checks }
    }

    /// Copies a submission, finds its programs and builds them.
    pub(crate) fn prepare(
        &self,
        submission: &Submission,
        source: CommandSource,
        slots: &Slots,
    ) -> BuiltSubmission {
        let built = self.try_to_prepare(submission, source, slots).unwrap_or_else(|reason| {
            let whole =
                UnbuiltProgram { entry: String::new(), reason, compiler: None, is_likeliest: true };
            BuiltSubmission { unbuilt: vec![whole], ..BuiltSubmission::default() }
        });
        BuiltSubmission { attempts: submission.attempts.clone(), ..built }
    }

    fn try_to_prepare(
        &self,
        submission: &Submission,
        source: CommandSource,
        slots: &Slots,
    ) -> Result<BuiltSubmission, Unready> {
        let command = |words: &[OsString], folder| Invocation {
            words: words.into(),
            folder,
            ..Invocation::default()
        };
        let only = |launches| {
            vec![BuiltProgram { entry: None, compiler: None, files: Vec::new(), launches }]
        };
        if let (CommandSource::Given(words), false, Some(folder)) =
            (source, self.confinement.confines(), self.class.folder_of(submission))
            && submission.edited_files.is_empty()
        {
            // The current folder may contain unrelated files, so we do not read source files from it.
            let sources =
                if submission.is_here() { Vec::new() } else { languages::sources(&folder)? };
            let programs = only(vec![self.launch(command(words, folder), None)]);
            return Ok(BuiltSubmission { programs, sources, ..BuiltSubmission::default() });
        }
        if let CommandSource::Set([name, ..]) = source
            && confine::is_bare_name(name)
            && tools::find(name).is_none()
        {
            return Err(Unready::CommandMissing(name.display().to_string()));
        }
        let copy = self.empty_copy()?;
        let files = copy.path().join("work");
        let mut unpacker = Unpacker::new(&files, &self.confinement.secrets);
        self.class.copy(submission, &mut unpacker)?;

        let mut work = BuiltSubmission {
            unopened: unpacker.unopened,
            sources: languages::sources(&files)?,
            ..BuiltSubmission::default()
        };
        work.fixes = fixes::apply(&submission.edited_files, &mut work.sources, &files)?;
        let in_copy = |words: &[OsString]| Invocation {
            tools: languages::tools_for(&work.sources),
            ..command(words, innermost(&files))
        };
        match source {
            CommandSource::Given(words) => {
                let usual = in_copy(&self.with_full_paths(words, submission));
                #[cfg(unix)]
                check_can_start(&usual)?;
                work.programs = only(vec![self.launch(usual, None)])
            }
            CommandSource::Set(words) => {
                work.programs = only(self.launches(in_copy(words), &[], &files))
            }
            CommandSource::Found => self.find_and_build(copy.path(), &mut work, slots)?,
        }
        Ok(BuiltSubmission { copy: Some(copy), ..work })
    }

    /// Makes each path in the command that starts with `..` absolute. Such a path is relative to
    /// the student's folder, so it would not be found from a temporary copy of that folder.
    fn with_full_paths(&self, words: &[OsString], submission: &Submission) -> Vec<OsString> {
        let Some(folder) = self.class.folder_of(submission) else { return words.into() };
        let in_full = |word: &OsString| {
            let outside = Path::new(word).starts_with("..").then(|| folder.join(word));
            outside.and_then(|it| dunce::canonicalize(it).ok()).map_or(word.clone(), Into::into)
        };
        words.iter().map(in_full).collect()
    }

    /// Returns the `Stage` for this launch: copies of the built files, or else the
    /// submission's own folder.
    pub(crate) fn stage<'a>(&'a self, work: &'a BuiltSubmission, launch: &Launch) -> Stage<'a> {
        let Some(copy) = &work.copy else {
            let Invocation { words, folder, feed_delay, .. } = launch.invocation.clone();
            return Stage::InPlace(Program {
                words,
                folder: Some(folder),
                variables: None,
                user: None,
                watched: None,
                feed_delay,
            });
        };
        Stage::Copies {
            scratch: &self.confinement.scratch,
            original: copy.path(),
            program: self.confinement.program(launch.invocation.clone(), copy.path()),
        }
    }

    fn empty_copy(&self) -> io::Result<TempDir> {
        let copy = tempfile::tempdir_in(&self.confinement.scratch)?;
        ["work", "out", "tmp"]
            .into_iter()
            .try_for_each(|name| fs::create_dir(copy.path().join(name)))?;
        Ok(copy)
    }

    fn find_and_build(
        &self,
        own: &Path,
        work: &mut BuiltSubmission,
        slots: &Slots,
    ) -> Result<(), Unready> {
        let files = own.join("work");
        let candidates = languages::candidates(&mut work.sources, &files, &own.join("out"))?;
        if candidates.is_empty() {
            let reason = languages::nothing_found(&files, &std::mem::take(&mut work.unopened));
            work.unbuilt.push(UnbuiltProgram {
                entry: String::new(),
                reason,
                compiler: None,
                is_likeliest: true,
            });
        }
        stage::set_dates(&files);
        confine::hand_over(own)?;
        let untried = candidates.iter().skip(MOST_PROGRAMS).filter(|it| it.may_be_the_game());
        work.untried = untried.map(|it| it.name.clone().into()).collect();
        for candidate in candidates.iter().take(MOST_PROGRAMS) {
            let proven = self.prove(candidate.toolchain, slots);
            let (entry, compiler) = (candidate.name.clone(), candidate.toolchain.compiler());
            match proven.and_then(|()| build::build(candidate, own, &self.confinement, slots)) {
                Ok(()) => {
                    let launches =
                        self.launches(candidate.run.clone(), &candidate.other_folders, &files);
                    work.programs.push(BuiltProgram {
                        entry: Some(entry),
                        compiler,
                        files: candidate.files.clone(),
                        launches,
                    });
                }
                Err(reason) => work.unbuilt.push(UnbuiltProgram {
                    entry,
                    reason,
                    compiler,
                    is_likeliest: work.programs.is_empty(),
                }),
            }
        }
        Ok(())
    }

    fn launch(&self, invocation: Invocation, workaround: Option<Workaround>) -> Launch {
        Launch {
            invocation: Invocation {
                feed_delay: self.feed_delay.max(invocation.feed_delay),
                ..invocation
            },
            workaround,
        }
    }

    fn launches(&self, usual: Invocation, other_folders: &[PathBuf], files: &Path) -> Vec<Launch> {
        let mut launches = vec![self.launch(usual.clone(), None)];
        for folder in other_folders {
            let elsewhere = Invocation { folder: files.join(folder), ..usual.clone() };
            launches.push(self.launch(elsewhere, Some(Workaround::Folder(folder.clone()))));
        }
        let slowly = Invocation { feed_delay: Pace::Brisk.pause(), ..usual };
        launches.extend(
            self.feed_delay.is_zero().then(|| self.launch(slowly, Some(Workaround::LineAtATime))),
        );
        launches
    }

    /// Checks a language's tools by building and running a small test program, so that no student
    /// is blamed for a broken compiler. The result is cached.
    fn prove(&self, toolchain: &Toolchain, slots: &Slots) -> Result<(), Unready> {
        let fault = self.tool_checks[&toolchain.language].get_or_init(|| {
            let Toolchain { name: language, package, tools, .. } = *toolchain;
            if let Some(tool) = tools.iter().find(|tool| tools::find(tool.as_ref()).is_none()) {
                return Some(Unready::ToolMissing { language, tool, package });
            }
            let cause = Box::new(self.try_out(toolchain, slots).err()?);
            Some(Unready::ToolBroken {
                language,
                package,
                has_sandbox: self.confinement.has_sandbox(),
                cause,
            })
        });
        fault.clone().map_or(Ok(()), Err)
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
        let run = stage.run_tool(TRIAL_LIMIT, slots);
        match run.ended_well() && plain_text(&run.output).trim() == "ready" {
            true => Ok(()),
            false => Err(Unready::TrialFailed { errors: run.error_lines(), ending: run.ending }),
        }
    }
}

/// Checks that the command's program exists and can be run. In a sandbox, a missing program would
/// look the same as a program that ran and failed.
#[cfg(unix)]
fn check_can_start(Invocation { words, folder, .. }: &Invocation) -> Result<(), Unready> {
    let can_start = match confine::is_bare_name(&words[0]) {
        true => tools::find(&words[0]).is_some(),
        false => rustix::fs::access(folder.join(&words[0]), rustix::fs::Access::EXEC_OK).is_ok(),
    };
    if can_start { Ok(()) } else { Err(Unready::NoSuchProgram(words[0].display().to_string())) }
}

/// Finds the folder that contains the student's work. While a folder has only one subfolder and
/// nothing else except zips, the search goes into that subfolder, unless it is called `src`.
fn innermost(folder: &Path) -> PathBuf {
    let entries = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    match &entries.filter(|path| !crate::support::files::is_zip(path)).collect::<Vec<_>>()[..] {
        [only] if only.is_dir() && !only.ends_with("src") => innermost(only),
        _ => folder.to_owned(),
    }
}
