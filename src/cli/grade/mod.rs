//! `ladders grade` runs another program on scenarios, and gives that program a score.

mod args;
mod class;
mod marking;
mod outputs;
mod record;
mod suite;

use std::collections::HashMap;
use std::io;
use std::path::Path;

use super::flags::{Format, threads};
use super::interrupt;
use super::screen::Screen;
use super::status::{Error, Result, Status};
use crate::grader::gradebook::{self, FolderReport, Keep, Policy};
use crate::grader::marks::Standing;
use crate::grader::pipeline::Grader;
use crate::grader::programs;
use crate::support::writing;
pub(super) use args::Args;
use marking::Marking;

pub(super) fn run(args: &Args, screen: &Screen) -> Result<Status> {
    let suite = suite::prepare(args, screen)?;
    let scratch =
        scratch_folder().map_err(|error| Error::writing(&std::env::temp_dir(), &error))?;
    let class = class::open(args, screen)?;
    let students = class::wanted(args, &class, &suite)?;
    outputs::check(args, &suite.files)?;
    let workshop = class::workshop(args, class, &suite, scratch.path(), screen)?;
    if suite
        .tests
        .iter()
        .any(|test| workshop.feed_delay * test.input.lines().count() as u32 >= args.timeout)
    {
        screen.warn(
            "the pauses of --feed-delay alone use up the time for some runs; raise --timeout",
        );
    }
    let answers = match &args.out {
        Some(out) => gradebook::Folder::with_earlier_answers(out, &args.answers),
        None => args.answers.clone(),
    };
    let grader = Grader {
        workshop: &workshop,
        suite: &suite,
        command: &args.program,
        answers: &answers,
        keeps_runs: args.keep.is_some(),
        jobs: threads::or_all_cores(args.jobs),
    };
    let policy = Policy::new(&suite, args.out_of);
    let folder =
        args.out.as_ref().map(|path| record::open(path, args, &grader, &students)).transpose()?;
    let only = args.only.first().and(students.first());
    let keep = args
        .keep
        .as_ref()
        .map(|root| Keep::open(root, only).map_err(|error| Error::writing(root, &error)))
        .transpose()?;

    let copies = scratch.path().to_owned();
    interrupt::before_exit(screen, move || {
        programs::end_all();
        #[allow(clippy::disallowed_methods, reason = "these are our temporary copies")]
        let _ = std::fs::remove_dir_all(copies);
        Ok(())
    });
    let marking = Marking { grader: &grader, keep: keep.as_ref(), screen };
    let outcome = match folder {
        Some(folder) => record::update(folder, args, &marking, &students)?,
        None => {
            let mut results = HashMap::new();
            marking.run(&students, |graded, result| {
                drop(results.insert(graded.submission.file_name.clone(), result))
            });
            let in_order = students.iter().filter_map(|student| results.remove(&student.file_name));
            let rows = gradebook::rows(in_order.collect(), &policy);
            let summary = gradebook::text(&rows, true, screen.results)
                + &gradebook::summary(&rows, "the marks.csv that --out writes", screen.results);
            FolderReport { summary, rows, notes: String::new(), is_complete: true }
        }
    };
    let kept = keep
        .as_ref()
        .and_then(Keep::failure)
        .map_or(Ok(()), |(folder, error)| Err(Error::writing(folder, error)));
    report(args, &outcome, &policy, screen).and_then(|status| kept.map(|()| status))
}

/// Prints and writes the reports. Each report is tried even if another fails, so that the marks are
/// not lost.
fn report(args: &Args, outcome: &FolderReport, policy: &Policy, screen: &Screen) -> Result<Status> {
    let FolderReport { rows, summary, notes, is_complete } = outcome;
    let first = &rows[0].marks;
    if args.submissions.is_none() && !args.program.is_empty() && first.status == Standing::NotBuilt
    {
        return Err(Error::new(format!(
            "{}; check the program's name, and that it may be run",
            first.note
        )));
    }
    let shows_summary =
        matches!(args.format, Format::Text) && args.submissions.is_some() && args.only.is_empty();
    if !shows_summary {
        screen.note(notes);
    }
    let printed = match args.format {
        Format::Text if shows_summary => screen.print(summary),
        Format::Text => screen.print(&gradebook::text(rows, false, screen.results)),
        Format::Json => screen.print_json(&gradebook::json(rows)),
    };
    let csv = write(args.csv.as_deref(), || gradebook::csv(rows));
    let gradescope = write(args.gradescope.as_deref(), || gradebook::gradescope(&rows[0], policy));
    let has_passed = rows
        .iter()
        .all(|row| row.has_passed_everything() || row.marks.status == Standing::NotHandedIn);
    if !is_complete {
        screen.warn("some work could not be marked, so its earlier result stands; see summary.txt");
    }
    printed.and(csv).and(gradescope).map(|()| Status::passed_if(has_passed && *is_complete))
}

/// Creates the temporary folder for copies of the students' work. On Unix, the permissions `0o711`
/// let other user accounts open a subfolder whose name they know, but not list the folder's
/// contents.
fn scratch_folder() -> io::Result<tempfile::TempDir> {
    let folder = tempfile::Builder::new().prefix("ladders-").tempdir()?;
    #[cfg(unix)]
    std::fs::set_permissions(folder.path(), std::os::unix::fs::PermissionsExt::from_mode(0o711))?;
    Ok(folder)
}

fn write(path: Option<&Path>, contents: impl FnOnce() -> io::Result<Vec<u8>>) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    contents()
        .and_then(|bytes| writing::report(path, &bytes))
        .map_err(|error| Error::writing(path, &error))
}
