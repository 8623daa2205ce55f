//! Finds the students whose programs `grade` will run. This module also sets up the sandbox, which
//! limits what those programs can do to this computer.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::args::{Args, SandboxUse};
use crate::cli::screen::Screen;
use crate::cli::status::{Error, Result};
use crate::grader::class::{Class, Submission};
use crate::grader::gradebook::find_on_roster;
use crate::grader::programs::{self, Confinement, Workshop};
use crate::grader::suite::Suite;
use crate::support::files::resolved;
use crate::support::text::{composed, listing, quoted, words};

pub(super) fn workshop(
    args: &Args,
    class: Class,
    suite: &Suite,
    scratch: &Path,
    screen: &Screen,
) -> Result<Workshop> {
    let outputs =
        [&args.submissions, &args.roster, &args.out, &args.keep, &args.csv, &args.gradescope]
            .into_iter()
            .flatten();
    let secrets = suite
        .files
        .iter()
        .chain(outputs)
        .map(PathBuf::as_path)
        .chain([scratch])
        .map(resolved)
        .collect();
    let feed_delay = Duration::from_millis(args.feed_delay.into());
    let mut confinement = Confinement::new(secrets, resolved(scratch));
    confine(&mut confinement, args, screen)?;
    Ok(Workshop::new(class, confinement, args.timeout, feed_delay))
}

/// Starts the sandbox, unless it is turned off. If this computer has no sandbox, `--sandbox on`
/// gives an error. With `--sandbox auto`, the teacher is asked before the programs from
/// `--submissions` are run with no limits.
fn confine(confinement: &mut Confinement, args: &Args, screen: &Screen) -> Result<()> {
    let is_users_own = !args.program.is_empty() && args.submissions.is_none();
    let wanted =
        args.sandbox.unwrap_or(if is_users_own { SandboxUse::Off } else { SandboxUse::Auto });
    if wanted == SandboxUse::Off {
        return Ok(());
    }
    let Err(reason) = confinement.start_sandbox() else { return Ok(()) };
    let lack = format!("there is no sandbox here ({reason})");
    let danger = format!("{lack}, so the programs can do anything that you can");
    match wanted {
        SandboxUse::On => Err(Error::new(lack)),
        _ if confinement.confines() => Ok(()),
        _ if args.submissions.is_none() => {
            screen.warn(danger);
            Ok(())
        }
        _ if agrees(&danger, screen) => Ok(()),
        _ => Err(Error::new(format!(
            "{lack}, so nothing was run; to run the programs with your own rights, give --sandbox off"
        ))),
    }
}

/// Asks the user whether to run the programs without a sandbox. Returns true only if there is a
/// terminal and the user answers yes.
fn agrees(danger: &str, screen: &Screen) -> bool {
    if !io::stdin().is_terminal() || !io::stderr().is_terminal() {
        return false;
    }
    screen.warn(danger);
    screen.note("Run them anyway? [y/N] ");
    let answer = io::stdin().lines().next().and_then(io::Result::ok).unwrap_or_default();
    ["y", "yes"].contains(&answer.trim().to_lowercase().as_str())
}

pub(super) fn open(args: &Args, screen: &Screen) -> Result<Class> {
    let Some(path) = &args.submissions else {
        let words: Vec<_> = args.program.iter().map(|word| word.to_string_lossy()).collect();
        let folder =
            resolved(Path::new(".")).file_name().unwrap_or_default().to_string_lossy().into_owned();
        return Ok(Class::here(&if words.is_empty() { folder } else { words.join(" ") }));
    };
    let class = Class::open(path, &args.program, programs::is_one_program)
        .map_err(|error| Error::reading(path, &error))?;
    if let Some(first) = class.ignored.first() {
        let more = (class.ignored.len() > 1).then(|| format!("{} more", class.ignored.len() - 1));
        screen.warn(format!(
            "passed over {}, which is taken to be no student's work",
            listing([quoted(first)].into_iter().chain(more), "and")
        ));
    }
    Ok(class)
}

/// Returns the submissions to mark: the whole class, or only the student that `--only` names.
pub(super) fn wanted(args: &Args, class: &Class, suite: &Suite) -> Result<Vec<Submission>> {
    let mut students = class.submissions.clone();
    if args.only.len() > 1 {
        return Err(Error::new("--only takes one student; run the command once for each"));
    } else if let (Some(wanted), Some(path)) = (args.only.first(), &args.submissions) {
        students.retain(|one| {
            composed(&one.name) == composed(wanted) || one.id.as_ref() == Some(wanted)
        });
        if let Some(out) = args.out.as_ref().filter(|_| students.is_empty()) {
            students
                .extend(find_on_roster(wanted, class, suite, out, args.roster.as_deref()).cloned());
        }
        if students.is_empty() {
            let nearest =
                words::nearest(wanted, class.submissions.iter().map(|one| one.name.as_str()));
            let advice = nearest.map_or("give a name or an id from marks.csv".into(), |name| {
                format!("did you mean {}?", quoted(name))
            });
            return Err(Error::in_file(
                path,
                format!("there is no submission by {}; {advice}", quoted(wanted)),
            ));
        }
    }
    if args.gradescope.is_some() && students.len() > 1 {
        return Err(Error::new(
            "a Gradescope file holds one submission's marks; use --csv with --submissions",
        ));
    }
    Ok(students)
}
