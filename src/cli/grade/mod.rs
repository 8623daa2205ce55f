//! `ladders grade`: another program, run on scenarios and scored.

mod args;
mod class;
mod suite;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::flags::{Format, threads};
use super::interrupt;
use super::outputs::Files;
use super::screen::Screen;
use super::status::{Error, Result, Status};
use crate::grader::gradebook::{self, Gradebook};
use crate::grader::marks::{Keep, Marking, Marks, Standing};
use crate::grader::programs;
use crate::render::Look;
use crate::support::files::{resolved, write_atomically};
use crate::support::threads::lock;
pub(super) use args::Args;

/// `grade --format json`.
#[derive(serde::Serialize)]
struct Json<'a> {
    submissions: &'a [Marks],
}

pub(super) fn run(args: &Args, screen: &Screen) -> Result<Status> {
    let suite = suite::prepare(args, screen)?;
    let scratch =
        scratch_folder().map_err(|error| Error::writing(&std::env::temp_dir(), &error))?;
    let workshop = class::workshop(args, &suite, scratch.path(), screen)?;
    let (class, scheme) = (&workshop.class, suite.scheme.as_ref());
    check_outputs(args, &suite.files)?;
    let only = args.only.first().and(class.submissions.first());
    let keep = args
        .keep
        .as_ref()
        .map(|root| Keep::open(root, only).map_err(|error| Error::writing(root, &error)))
        .transpose()?;
    let gradebook = args
        .out
        .as_ref()
        .map(|folder| Gradebook::open(folder, scheme, class.site))
        .transpose()
        .map_err(not_written)?;
    let gradebook = Arc::new(Mutex::new(gradebook));
    if suite
        .tests
        .iter()
        .any(|test| workshop.feed_delay * test.input.lines().count() as u32 >= args.timeout)
    {
        screen.warn(
            "the pauses of --feed-delay alone use up the time for some runs; raise --timeout",
        );
    }

    let (marks_so_far, copies) = (gradebook.clone(), scratch.path().to_owned());
    interrupt::before_exit(screen, move || {
        programs::end_all();
        let mut gradebook = lock(&marks_so_far);
        let written = gradebook.take().map_or(Ok(()), |mut gradebook| gradebook.write_tables());
        let _ = std::fs::remove_dir_all(copies);
        written.map_err(not_written)
    });
    let marking = Marking {
        workshop: &workshop,
        command: &args.program,
        tests: &suite.tests,
        answers: &args.answers,
        scheme,
        keep: keep.as_ref(),
        out_of: args.out_of,
    };
    let bar = screen.progress_bar((class.submissions.len() * marking.runs_each()) as u64, "runs");
    let record = |marks: &_| lock(&gradebook).iter_mut().for_each(|gradebook| gradebook.add(marks));
    let marked = marking.run(threads::or_all_cores(args.jobs), |runs| bar.inc(runs as u64), record);
    bar.finish_and_clear();
    interrupt::exit_if_signalled();
    if args.submissions.is_none()
        && !args.program.is_empty()
        && marked[0].status == Standing::NotBuilt
    {
        return Err(Error::new(format!(
            "{}; check the program's name, and that it may be run",
            marked[0].note
        )));
    }

    // Each report is tried even if another fails, so that the marks are not lost.
    let printed = match args.format {
        Format::Text => screen.print(&text(args, &marked, screen.results)),
        Format::Json => screen.print_json(&Json { submissions: &marked }),
    };
    let summary = args
        .only
        .is_empty()
        .then(|| gradebook::summary(&marked, Look { colour: false, ..screen.results }));
    let out = lock(&gradebook)
        .as_mut()
        .map_or(Ok(()), |gradebook| gradebook.finish(summary.as_deref()))
        .map_err(not_written);
    let csv = write(args.csv.as_deref(), || gradebook::csv(&marked));
    let gradescope = write(args.gradescope.as_deref(), || gradebook::gradescope(&marked[0]));
    let kept = keep
        .as_ref()
        .and_then(Keep::failure)
        .map_or(Ok(()), |(folder, error)| Err(Error::writing(folder, error)));
    printed
        .and(out)
        .and(csv)
        .and(gradescope)
        .and(kept)
        .map(|()| Status::passed_if(marked.iter().all(Marks::is_full)))
}

/// With `--out`, each student's marks are in the files, and the summary is enough.
fn text(args: &Args, marked: &[Marks], look: Look) -> String {
    match (args.submissions.is_some() && args.only.is_empty(), &args.out) {
        (false, _) => gradebook::text(marked, false, look),
        (true, None) => gradebook::text(marked, true, look) + &gradebook::summary(marked, look),
        (true, Some(_)) => gradebook::summary(marked, look),
    }
}

/// The folder for the copies. Another user may pass through it to their own, but not list it.
fn scratch_folder() -> io::Result<tempfile::TempDir> {
    let folder = tempfile::Builder::new().prefix("ladders-").tempdir()?;
    #[cfg(unix)]
    std::fs::set_permissions(folder.path(), std::os::unix::fs::PermissionsExt::from_mode(0o711))?;
    Ok(folder)
}

/// Finds out now, and not after the whole class has run, if a report would be lost or do harm.
fn check_outputs(args: &Args, scenarios: &[PathBuf]) -> Result<()> {
    let mut files = Files::default();
    scenarios.iter().chain(&args.submissions).for_each(|scenario| files.reads(scenario));
    args.program
        .iter()
        .map(Path::new)
        .filter(|word| word.is_file())
        .for_each(|file| files.reads(file));

    let class = args.submissions.as_deref().map(resolved);
    let depth_in_class =
        |path: &Path| Some(resolved(path).strip_prefix(class.as_ref()?).ok()?.iter().count());
    for (path, flag) in [(&args.csv, "--csv"), (&args.gradescope, "--gradescope")] {
        let Some(path) = path else { continue };
        let is_zip_or_source = path.extension().is_none_or(|end| end != "csv" && end != "json");
        if path.exists() && depth_in_class(path).is_some_and(|depth| depth > 1 || is_zip_or_source)
        {
            files.reads(path);
        }
        files.writes(path, &format!("the {flag} report"))?;
    }
    for (folder, flag) in [(&args.keep, "--keep"), (&args.out, "--out")] {
        let Some(folder) = folder else { continue };
        if depth_in_class(folder).is_some() {
            return Err(Error::in_file(
                folder,
                format!(
                    "this would be mixed with the students' work; give {flag} a folder outside --submissions"
                ),
            ));
        }
        files.claims(folder, &format!("the {flag} folder"))?;
    }
    let mut in_out =
        args.out.iter().flat_map(|folder| Gradebook::FILES.map(|name| folder.join(name)));
    in_out.try_for_each(|path| files.claims(&path, "a file of --out"))
}

fn not_written((path, error): (PathBuf, io::Error)) -> Error {
    Error::writing(&path, &error)
}

fn write(path: Option<&Path>, contents: impl FnOnce() -> io::Result<Vec<u8>>) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    contents()
        .and_then(|bytes| write_atomically(path, &bytes))
        .map_err(|error| Error::writing(path, &error))
}
