//! Whose programs `grade` runs, and where.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::args::{Args, SandboxUse};
use super::suite::Suite;
use crate::cli::screen::Screen;
use crate::cli::status::{Error, Result};
use crate::grader::class::{Class, Submission};
use crate::grader::programs::{self, Confinement, Sandbox, Workshop};
use crate::support::files::resolved;
use crate::support::text::{listing, quoted, words};

pub(super) fn workshop(
    args: &Args,
    suite: &Suite,
    scratch: &Path,
    screen: &Screen,
) -> Result<Workshop> {
    let class = class(args, screen)?;
    let sandbox = match args.sandbox.unwrap_or(if args.program.is_empty() {
        SandboxUse::Auto
    } else {
        SandboxUse::Off
    }) {
        SandboxUse::Off => None,
        SandboxUse::On => Some(
            Sandbox::new()
                .map_err(|reason| Error::new(format!("there is no sandbox here: {reason}")))?,
        ),
        SandboxUse::Auto => {
            let warn = |reason: &String| {
                screen.warn(format!("there is no sandbox here ({reason}), so the programs can do anything that you can"))
            };
            Sandbox::new().inspect_err(warn).ok()
        }
    };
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
    let confinement = Confinement { sandbox, secrets, scratch: resolved(scratch) };
    Ok(Workshop::new(class, confinement, args.timeout, feed_delay))
}

fn class(args: &Args, screen: &Screen) -> Result<Class> {
    let Some(path) = &args.submissions else {
        let words: Vec<_> = args.program.iter().map(|word| word.to_string_lossy()).collect();
        let folder =
            resolved(Path::new(".")).file_name().unwrap_or_default().to_string_lossy().into_owned();
        return Ok(Class::here(&if words.is_empty() { folder } else { words.join(" ") }));
    };
    let class = Class::open(path, !args.program.is_empty(), programs::is_one_program)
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

/// The students who are to be marked.
pub(super) fn wanted(args: &Args, class: &Class) -> Result<Vec<Submission>> {
    let mut students = class.submissions.clone();
    if args.only.len() > 1 {
        return Err(Error::new("--only takes one student; run the command once for each"));
    } else if let (Some(wanted), Some(path)) = (args.only.first(), &args.submissions) {
        students.retain(|one| one.name == *wanted || one.id.as_ref() == Some(wanted));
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
