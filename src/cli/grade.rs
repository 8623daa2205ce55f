//! `ladders grade`: another program, run on scenarios and scored.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::flags::{Format, GameFlags, choice, threads};
use super::interrupt;
use super::load::{self, Source};
use super::screen::Screen;
use super::status::{Error, Result, Status, shown};
use crate::grading::report::{self, Report};
use crate::grading::{self, Feed, Judging, Marking, Program, Submission, TestCase};
use crate::scenario::file::{can_be_written, write_atomically};
use crate::scenario::words::{self, Parsed};

#[derive(clap::Args, Debug)]
#[command(after_help = "This is not a sandbox: PROGRAM can do anything that you can.")]
pub(super) struct Args {
    /// Scenario files, or folders of them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The program and its arguments, run with no shell
    #[arg(value_name = "PROGRAM", last = true, required = true)]
    program: Vec<OsString>,
    /// The form of the program's input
    #[arg(long, value_name = "FORM", value_parser = choice::<Feed>(), default_value = "yaml")]
    feed: Feed,
    /// Pause after each line of input
    #[arg(long, value_name = "MS", default_value_t = 0)]
    feed_delay: u32,
    /// Compare the whole transcript, or only its moves [default: exact]
    #[arg(long = "match", value_name = "WHAT", value_parser = choice::<Judging>())]
    judging: Option<Judging>,
    /// Send no rolls, and referee the games
    #[arg(long)]
    own_dice: bool,
    /// Games for each scenario with --own-dice [default: 10]
    #[arg(long, value_name = "N", requires = "own_dice", value_parser = |text: &str| words::number(text, 1..=100_000usize))]
    runs: Option<usize>,
    /// The time allowed for each run
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "10")]
    timeout: Duration,
    /// Programs to run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads::parse)]
    jobs: Option<usize>,
    /// Run PROGRAM inside each subfolder of DIR, and score each
    #[arg(long, value_name = "DIR")]
    submissions: Option<PathBuf>,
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

pub(super) fn run(args: &Args, screen: &Screen) -> Result<Status> {
    let tests = tests(args, screen)?;
    let submissions = submissions(args)?;
    // A report that cannot be written is found out now, not after the whole class has run.
    for path in args.gradescope.iter().chain(&args.csv) {
        can_be_written(path).map_err(|error| Error::writing(path, &error))?;
    }
    let program = Program {
        name: args.program[0].clone(),
        arguments: args.program[1..].to_vec(),
        timeout: args.timeout,
        feed_delay: Duration::from_millis(args.feed_delay.into()),
    };
    if tests.iter().any(|test| program.pauses(&test.input) >= program.timeout) {
        screen.warn(
            "the pauses of --feed-delay alone use up the time for some runs; raise --timeout",
        );
    }

    let marking = Marking {
        program: &program,
        submissions: &submissions,
        tests: &tests,
        own_dice_runs: args.own_dice.then_some(args.runs.unwrap_or(10)),
        keep: args.keep.as_deref(),
    };
    interrupt::before_exit(screen, || {
        grading::end_all();
        Ok(())
    });
    let bar = screen.progress_bar(marking.size() as u64, "runs");
    let marked = marking.run(threads::or_all_cores(args.jobs), || bar.inc(1));
    bar.finish_and_clear();
    interrupt::exit_if_signalled();
    let report = Report { submissions: marked.map_err(Error::new)? };

    // Each report is tried even if another fails, so that the marks are not lost.
    let printed = match args.format {
        Format::Text => {
            screen.print(&report::text(&report, args.submissions.is_some(), screen.results))
        }
        Format::Json => screen.print_json(&report),
    };
    let csv = write(args.csv.as_deref(), || report::csv(&report));
    let gradescope =
        write(args.gradescope.as_deref(), || report::gradescope(&report.submissions[0]));
    printed.and(csv).and(gradescope).map(|()| Status::passed_if(report.all_passed()))
}

/// Prepares every scenario. One bad file stops the grading, since marks out of less would be wrong.
fn tests(args: &Args, screen: &Screen) -> Result<Vec<TestCase>> {
    let judging = match (args.own_dice, args.judging) {
        (true, Some(Judging::Exact)) => {
            return Err(Error::new(
                "--own-dice has no one transcript to match; leave out --match exact",
            ));
        }
        (true, _) => Judging::OwnDice,
        (false, chosen) => chosen.unwrap_or(Judging::Exact),
    };
    let files: Vec<PathBuf> = load::find(&args.paths).collect::<Result<_>>()?;
    let mut tests: Vec<TestCase> = Vec::new();
    for file in &files {
        let scenario = Source::read(Some(file), &args.game.overrides())?.build(screen)?;
        let test = load::blame(Some(file), TestCase::new(&scenario, file, args.feed, judging))?;
        if args.feed == Feed::Plain && tests.first().is_some_and(|first| !first.has_rules_of(&test))
        {
            let fault = "the plain form cannot say so; grade them apart, or use --feed yaml";
            return Err(Error::in_file(
                file,
                format!("its rules differ from those of {}, and {fault}", shown(&files[0])),
            ));
        }
        if let Some(warning) = test.warning() {
            load::warn(screen, Some(file), &warning);
        }
        tests.push(test);
    }
    Ok(tests)
}

fn submissions(args: &Args) -> Result<Vec<Submission>> {
    let Some(class) = &args.submissions else {
        let words: Vec<_> = args.program.iter().map(|word| word.to_string_lossy()).collect();
        return Ok(vec![Submission { name: words.join(" "), folder: None }]);
    };
    let submissions = grading::submissions(class).map_err(|error| Error::reading(class, &error))?;
    if args.gradescope.is_some() && submissions.len() > 1 {
        return Err(Error::new(
            "a Gradescope file holds one submission's marks; use --csv with --submissions",
        ));
    }
    Ok(submissions)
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
