//! `ladders grade`: another program, run on scenarios and scored.

mod class;
mod suite;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::flags::{Format, GameFlags, choice, threads};
use super::interrupt;
use super::outputs::Files;
use super::screen::Screen;
use super::status::{Error, Result, Status};
use crate::grader::marks::report::{self, Gradebook, Report};
use crate::grader::marks::{Answer, Feed, Judging, Keep, Marking};
use crate::grader::programs;
use crate::render::Look;
use crate::support::files::{resolved, write_atomically};
use crate::support::text::words::{self, Parsed};
use crate::support::threads::lock;

#[derive(clap::Args, Debug)]
#[command(after_help = "Without the sandbox, a program can do anything that you can.")]
#[command(group = clap::ArgGroup::new("rolls_its_own").args(["own_dice", "interactive"]).multiple(true))]
pub(super) struct Args {
    /// An assignment's folder, or scenario files, or folders of them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The program and its arguments, run with no shell [default: find it and build it]
    #[arg(value_name = "PROGRAM", last = true)]
    program: Vec<OsString>,
    /// The form of the program's input [default: yaml, or the assignment's]
    #[arg(long, value_name = "FORM", value_parser = choice::<Feed>())]
    feed: Option<Feed>,
    /// Pause after each line of input
    #[arg(long, value_name = "MS", default_value_t = 0)]
    feed_delay: u32,
    /// Compare the whole transcript, or only its moves [default: exact]
    #[arg(long = "match", value_name = "WHAT", value_parser = choice::<Judging>())]
    judging: Option<Judging>,
    /// Send no rolls, and referee the games
    #[arg(long)]
    own_dice: bool,
    /// Learn from the output how it tells of a roll and a square
    #[arg(long, requires = "rolls_its_own")]
    any_wording: bool,
    /// The program makes its own board; learn it from each game
    #[arg(long, requires = "rolls_its_own")]
    own_board: bool,
    /// Answer the program's questions on a terminal; implies --own-dice and --any-wording
    #[arg(long, conflicts_with_all = ["feed", "feed_delay"])]
    interactive: bool,
    /// Answer any question that holds WORDS with TEXT
    #[arg(long = "answer", value_name = "WORDS=TEXT", value_parser = answer)]
    answers: Vec<Answer>,
    /// Games for each scenario with --own-dice [default: 10]
    #[arg(long, value_name = "N", value_parser = |text: &str| words::number(text, 1..=100_000usize))]
    runs: Option<usize>,
    /// The time allowed for each run
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "10")]
    timeout: Duration,
    /// Programs to run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads::parse)]
    jobs: Option<usize>,
    /// Mark a class: a folder of students' work, or a course site's download
    #[arg(long, value_name = "DIR|ZIP")]
    submissions: Option<PathBuf>,
    /// Write the marks, feedback and a summary here
    #[arg(long, value_name = "DIR", requires = "submissions")]
    out: Option<PathBuf>,
    /// Scale the marks to this maximum
    #[arg(long, value_name = "N", value_parser = positive)]
    out_of: Option<f64>,
    /// Mark just this student, by name or id
    #[arg(long, value_name = "NAME", requires = "submissions")]
    only: Vec<String>,
    /// Keep programs from the network and your files [default: auto, or off with PROGRAM]
    #[arg(long, value_enum, value_name = "WHEN")]
    sandbox: Option<Confinement>,
    /// Keep each run's input, output, errors, status and verdict
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// Write Gradescope's results.json
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,
    /// Write the marks for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// What to print
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    game: GameFlags,
}

/// The values of `--sandbox`.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Confinement {
    Auto,
    On,
    Off,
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
        own_dice_runs: suite.own_dice_runs,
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
    let report = Report { submissions: marked };
    if let Some(reason) =
        report.not_started().filter(|_| args.submissions.is_none() && !args.program.is_empty())
    {
        return Err(Error::new(format!(
            "{reason}; check the program's name, and that it may be run"
        )));
    }

    // Each report is tried even if another fails, so that the marks are not lost.
    let printed = match args.format {
        Format::Text => screen.print(&text(args, &report, screen.results)),
        Format::Json => screen.print_json(&report),
    };
    let summary = args
        .only
        .is_empty()
        .then(|| report::summary(&report, Look { colour: false, ..screen.results }));
    let out = lock(&gradebook)
        .as_mut()
        .map_or(Ok(()), |gradebook| gradebook.finish(summary.as_deref()))
        .map_err(not_written);
    let csv = write(args.csv.as_deref(), || report::csv(&report));
    let gradescope =
        write(args.gradescope.as_deref(), || report::gradescope(&report.submissions[0]));
    let kept = keep
        .as_ref()
        .and_then(Keep::failure)
        .map_or(Ok(()), |(folder, error)| Err(Error::writing(folder, error)));
    printed
        .and(out)
        .and(csv)
        .and(gradescope)
        .and(kept)
        .map(|()| Status::passed_if(report.all_passed()))
}

/// With `--out`, each student's marks are in the files, and the summary is enough.
fn text(args: &Args, report: &Report, look: Look) -> String {
    match (args.submissions.is_some() && args.only.is_empty(), &args.out) {
        (false, _) => report::text(report, false, look),
        (true, None) => report::text(report, true, look) + &report::summary(report, look),
        (true, Some(_)) => report::summary(report, look),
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

fn answer(text: &str) -> Parsed<Answer> {
    let parts =
        text.split_once('=').filter(|(words, text)| !words.trim().is_empty() && text.len() <= 1000);
    let (words, text) =
        parts.ok_or("give some words of the question, `=`, and the answer, as in colour=red")?;
    Ok(Answer { words: words.trim().into(), text: text.into() })
}

fn positive(text: &str) -> Parsed<f64> {
    let number = text.parse().ok().filter(|&number| number > 0.0 && number <= 1e6);
    number.ok_or_else(|| "use a number above 0, such as 20 or 12.5".into())
}

fn write(path: Option<&Path>, contents: impl FnOnce() -> io::Result<Vec<u8>>) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    contents()
        .and_then(|bytes| write_atomically(path, &bytes))
        .map_err(|error| Error::writing(path, &error))
}

fn seconds(text: &str) -> Parsed<Duration> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0 && seconds <= 86_400.0);
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| "use a number above 0 and up to 86400, such as 10 or 0.5".into())
}
