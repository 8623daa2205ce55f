//! Finding the program in a submission, and the commands that build and run it. The sources are
//! compiled directly, and a student's own build script is never run.
//!
//! To add a language, write a module like `java` or `python`, and list its toolchain in [`TOOLCHAINS`].

mod c;
mod java;
mod javascript;
mod lexer;
mod python;
mod rust;
mod source;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use walkdir::WalkDir;

use super::confine::Invocation;
use super::tools;
use super::unready::Unready;
use crate::grader::class::{Language, Unpacker};
use crate::support::threads::lock;
pub(crate) use lexer::Kind;
pub(crate) use source::Source;

const TOOLCHAINS: [&Toolchain; 6] =
    [&java::JAVA, &python::PYTHON, &c::CPP, &c::C, &javascript::JAVASCRIPT, &rust::RUST];

/// How programs in one language are found and built.
pub(super) struct Toolchain {
    pub(super) name: &'static str,
    pub(super) language: Language,
    /// The commands that this language needs. `package` says what to install to get them.
    pub(super) tools: &'static [&'static str],
    pub(super) package: &'static str,
    /// The file name and source code of a small test program that prints `ready`.
    pub(super) trial: (&'static str, &'static str),
    /// The function that finds all the programs in a project's source files.
    programs: fn(&Project) -> io::Result<Vec<Candidate>>,
}

/// A submission's sources in one language.
struct Project<'a> {
    toolchain: &'static Toolchain,
    sources: Vec<&'a Source>,
    /// `work` is the full path of the copy of the student's files. `out` is the full path of the
    /// folder for build output.
    work: &'a Path,
    out: &'a Path,
}

/// A program found in a submission. It may or may not be the game that should be marked.
pub(super) struct Candidate {
    pub(super) toolchain: &'static Toolchain,
    /// The path of the file in which the program starts, relative to the student's top folder.
    pub(super) name: String,
    /// The build commands. They are tried in order until a command succeeds.
    pub(super) builds: Vec<Vec<OsString>>,
    pub(super) run: Invocation,
    /// Other folders that the program may expect to be run in, relative to the student's top folder.
    pub(super) other_folders: Vec<PathBuf>,
    /// The source files that the program is made of.
    pub(super) files: Vec<PathBuf>,
    likelihood: Likelihood,
}

/// How much a program looks like the finished game. Fields are compared in order, so earlier fields
/// matter more. This only decides which program is tried first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Likelihood {
    is_the_game: bool,
    is_not_set_aside: bool,
    reads_input: bool,
    has_the_usual_name: bool,
    size: usize,
}

impl Candidate {
    /// Whether the program mentions the game and reads input.
    pub(super) fn may_be_the_game(&self) -> bool {
        self.likelihood.is_the_game && self.likelihood.reads_input
    }
}

impl Toolchain {
    /// The name and version of this language's compiler, as in `javac 17.0.9`.
    pub(super) fn compiler(&self) -> Option<String> {
        static KNOWN: Mutex<BTreeMap<Language, Option<String>>> = Mutex::new(BTreeMap::new());
        let ask = || tools::find(self.tools[0].as_ref())?.name_and_version();
        lock(&KNOWN).entry(self.language).or_insert_with(ask).clone()
    }
}

impl Project<'_> {
    /// Creates the candidate for a program that starts in the file `entry`. `parts` is all of the
    /// program's source files, including `entry`.
    fn candidate(
        &self,
        entry: &Source,
        parts: &[&Source],
        builds: Vec<Vec<OsString>>,
        run: Vec<OsString>,
    ) -> Candidate {
        const SET_ASIDE: [&str; 9] =
            ["test", "tests", "old", "backup", "copy", "draft", "example", "demo", "unzipped"];
        const READERS: [&str; 7] =
            ["input(", "stdin", "system.in", "system.console", "cin", "scanf", "readline"];
        let mentions = |words: &[&str]| {
            parts.iter().any(|part| words.iter().any(|word| part.lower_case.contains(word)))
        };
        let path = entry.path.to_string_lossy().to_lowercase();
        let likelihood = Likelihood {
            is_the_game: mentions(&["snake", "ladder", "dice"]),
            is_not_set_aside: !path
                .split(|c: char| !c.is_alphabetic())
                .any(|word| SET_ASIDE.contains(&word))
                && !entry.stem().ends_with("Test"),
            reads_input: mentions(&READERS),
            has_the_usual_name: ["main", "__main__"]
                .contains(&entry.stem().to_lowercase().as_str())
                && !mentions(&["your work starts here"]),
            size: parts.iter().map(|part| part.code.len()).sum::<usize>()
                * if mentions(&["rolled"]) { 100 } else { 1 },
        };
        // A program usually opens its data files relative to its project folder. So run it in the
        // folder above `src`, or else in the folder of the entry file.
        let above_src =
            entry.path.ancestors().find(|folder| folder.ends_with("src")).and_then(Path::parent);
        let folder = above_src.unwrap_or(entry.folder());
        let others = entry.folder().ancestors().filter(|other| *other != folder);
        let (words, tools) = (run, self.toolchain.tools.into());
        Candidate {
            toolchain: self.toolchain,
            name: entry.path.display().to_string(),
            builds,
            run: Invocation {
                words,
                folder: self.work.join(folder),
                tools,
                ..Invocation::default()
            },
            other_folders: others.map(Path::to_owned).collect(),
            files: parts.iter().map(|part| part.path.clone()).collect(),
            likelihood,
        }
    }

    /// Creates a folder for the build output of one program.
    fn build_folder(&self, entry: &Source, number: usize) -> io::Result<PathBuf> {
        let place = self.sources.iter().take_while(|other| other.path != entry.path).count();
        let folder = self.out.join(format!("{:?}-{place}-{number}", self.toolchain.language));
        std::fs::create_dir_all(&folder).map(|()| folder)
    }

    /// Returns `entry` and every file that it uses, directly or indirectly. The function `uses`
    /// returns the files that one source file uses directly.
    fn reached_from<'s>(
        &'s self,
        entry: &'s Source,
        uses: impl Fn(&'s Source) -> Vec<&'s Source>,
    ) -> Vec<&'s Source> {
        let (mut reached, mut next) = (vec![entry], 0);
        while let Some(&source) = reached.get(next) {
            for used in uses(source) {
                if reached.iter().all(|known| known.path != used.path) {
                    reached.push(used);
                }
            }
            next += 1;
        }
        reached
    }
}

/// The source files in a folder.
pub(crate) fn sources(work: &Path) -> io::Result<Vec<Source>> {
    /// No game has more source files than this.
    const MOST_SOURCES: usize = 1500;
    let names = files(work).filter(|file| Language::of(file).is_some()).take(MOST_SOURCES);
    names.filter_map(|file| Source::read(work, file).transpose()).collect()
}

/// Finds the programs in a copy of a student's work. The most likely game is first in the list.
pub(super) fn candidates(
    sources: &mut [Source],
    work: &Path,
    out: &Path,
) -> io::Result<Vec<Candidate>> {
    sources.iter_mut().try_for_each(|source| source.make_usual(work))?;
    let mut candidates = Vec::new();
    for toolchain in TOOLCHAINS {
        let sources =
            sources.iter().filter(|source| toolchain.language.has(&source.path)).collect();
        candidates.extend((toolchain.programs)(&Project { toolchain, sources, work, out })?);
    }
    candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.likelihood));
    Ok(candidates)
}

/// Whether the files in a folder make one program, and are not the work of several students.
pub(crate) fn is_one_program(folder: &Path) -> bool {
    let Ok(out) = tempfile::tempdir() else { return false };
    let mut sources = sources(folder).unwrap_or_default();
    let largest = candidates(&mut sources, folder, out.path())
        .into_iter()
        .flatten()
        .map(|it| it.files.len())
        .max();
    // The folder may also contain tests and old versions, but more than half of the source files
    // must belong to the largest program.
    let could_be_work =
        |file: &PathBuf| Language::of(file).is_some() || Unpacker::cannot_open(file);
    largest.is_some_and(|parts| 2 * parts > files(folder).filter(could_be_work).count())
}

/// Returns the reason why no program was found. Files that the grader cannot open are not the
/// student's fault, so that reason is checked first.
pub(super) fn nothing_found(work: &Path, unopened: &[PathBuf]) -> Unready {
    let files: Vec<PathBuf> = files(work).collect();
    if !unopened.is_empty() {
        Unready::Unopened(unopened.into())
    } else if files.is_empty() {
        Unready::NothingHandedIn
    } else if files.iter().any(|file| Language::of(file).is_some()) {
        Unready::NoMain
    } else {
        Unready::UnknownLanguage(files)
    }
}

/// Whether `compiler` is the name and version of a compiler that is installed on this machine.
pub(crate) fn is_installed(compiler: &str) -> bool {
    TOOLCHAINS.iter().any(|toolchain| toolchain.compiler().is_some_and(|it| it == compiler))
}

/// The commands that a script may need to build and run these sources.
pub(super) fn tools_for(sources: &[Source]) -> Vec<&'static str> {
    let is_needed = |it: &&Toolchain| sources.iter().any(|source| it.language.has(&source.path));
    TOOLCHAINS.into_iter().filter(is_needed).flat_map(|it| it.tools).copied().collect()
}

fn files(work: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(work).sort_by_file_name().into_iter().filter_entry(|entry| {
        entry.depth() == 0
            || !(entry.file_name() == "node_modules"
                || Unpacker::is_clutter(entry.file_name().as_ref()))
    });
    entries
        .flatten()
        .filter(|entry| entry.file_type().is_file())
        .filter_map(move |entry| Some(entry.path().strip_prefix(work).ok()?.to_owned()))
}

/// Builds a command: `words` split at spaces, followed by the arguments in `rest`.
fn command(words: &str, rest: impl IntoIterator<Item = impl Into<OsString>>) -> Vec<OsString> {
    words.split(' ').map(OsString::from).chain(rest.into_iter().map(Into::into)).collect()
}
