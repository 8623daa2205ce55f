//! Compiling one program, and saying whose fault it is if that fails.

use std::path::{MAIN_SEPARATOR, Path};
use std::time::Duration;

use super::confine::{Confinement, Invocation};
use super::languages::Candidate;
use super::run::{End, Ending};
use super::slots::Slots;
use super::stage::Stage;
use super::unready::Unready;
use crate::support::text::encoding::plain_text;
use crate::support::text::untrimmed_line;

const BUILD_LIMIT: Duration = Duration::from_secs(120);
const COMPILER_LINES: usize = 20;

/// Tries each of the candidate's build commands in the temporary folder `own`, until a command
/// works. If they all fail, returns the errors from the first command.
pub(super) fn build(
    candidate: &Candidate,
    own: &Path,
    confinement: &Confinement,
    slots: &Slots,
) -> Result<(), Unready> {
    let mut first_failure = None;
    for words in &candidate.builds {
        let compiler =
            Invocation { words: words.clone(), folder: own.join("work"), ..Invocation::default() };
        let stage = Stage::InPlace(confinement.program(compiler, own));
        let run = stage.run_tool(BUILD_LIMIT, slots);
        match run.end() {
            End::Well => return Ok(()),
            End::Badly if matches!(run.ending, Ending::Exited(_)) => {}
            End::Trouble(trouble) => return Err(Unready::Trouble(trouble)),
            End::Badly | End::NotStarted | End::AtQuestion => {
                return Err(Unready::BuildStopped(run.ending));
            }
        }
        let said = format!("{}{}", plain_text(&run.errors), plain_text(&run.output));
        first_failure
            .get_or_insert(said.replace(&format!("{}{MAIN_SEPARATOR}", own.display()), ""));
    }
    let Some(said) = first_failure else { return Ok(()) };
    // Leave out lines that start with an absolute path. They are about the compiler's own header
    // files, so they do not help the student, and they show the teacher's folder names.
    let is_theirs = |line: &&str| {
        !line
            .trim_start()
            .trim_start_matches("In file included ")
            .trim_start_matches("from ")
            .starts_with('/')
    };
    let is_about_our_flags = |line: &&str| line.contains("unrecognized command-line option");
    let lines =
        said.lines().filter(|it| is_theirs(it) && !is_about_our_flags(it)).take(COMPILER_LINES);
    Err(Unready::DoesNotCompile(
        lines.map(|line| untrimmed_line(&line.replace('\t', " "))).collect(),
    ))
}
